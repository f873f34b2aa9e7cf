//! The part of [`std::fs`] that the commands use.
#![allow(missing_docs, reason = "see the items of the same names in std")]

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::host;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileType {
    Regular,
    Folder,
    Link,
    Other,
}

impl FileType {
    pub fn is_file(self) -> bool {
        self == FileType::Regular
    }

    pub fn is_dir(self) -> bool {
        self == FileType::Folder
    }

    pub fn is_symlink(self) -> bool {
        self == FileType::Link
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Metadata {
    pub kind: FileType,
    pub length: u64,
}

impl Metadata {
    pub fn file_type(&self) -> FileType {
        self.kind
    }

    pub fn is_file(&self) -> bool {
        self.kind.is_file()
    }

    pub fn is_dir(&self) -> bool {
        self.kind.is_dir()
    }

    #[allow(clippy::len_without_is_empty)]
    pub fn len(&self) -> u64 {
        self.length
    }
}

#[derive(Debug)]
pub struct DirEntry {
    pub name: OsString,
    pub kind: FileType,
}

impl DirEntry {
    pub fn file_name(&self) -> OsString {
        self.name.clone()
    }

    pub fn file_type(&self) -> io::Result<FileType> {
        Ok(self.kind)
    }
}

#[derive(Debug)]
pub struct File {
    number: u32,
    path: PathBuf,
}

impl File {
    pub fn open(path: impl AsRef<Path>) -> io::Result<File> {
        File::with_mode(path.as_ref(), "r")
    }

    pub fn create_new(path: impl AsRef<Path>) -> io::Result<File> {
        File::with_mode(path.as_ref(), "wx")
    }

    fn with_mode(path: &Path, mode: &str) -> io::Result<File> {
        Ok(File { number: host()?.open(path, mode)?, path: path.to_owned() })
    }

    pub fn metadata(&self) -> io::Result<Metadata> {
        metadata(&self.path)
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        host()?.read(self.number, buffer)
    }
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        host()?.write(self.number, bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for File {
    fn drop(&mut self) {
        _ = host().map(|host| host.close(self.number));
    }
}

pub fn read(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.read_to_end(&mut bytes).map(|_| bytes)
}

pub fn write(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    File::with_mode(path.as_ref(), "w")?.write_all(bytes.as_ref())
}

pub fn exists(path: impl AsRef<Path>) -> io::Result<bool> {
    match metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        outcome => outcome.map(|_| true),
    }
}

pub fn create_dir_all(path: impl AsRef<Path>) -> io::Result<()> {
    host()?.create_folders(path.as_ref())
}

pub fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    host()?.remove(path.as_ref())
}

pub fn metadata(path: impl AsRef<Path>) -> io::Result<Metadata> {
    host()?.metadata(path.as_ref(), true)
}

pub fn symlink_metadata(path: impl AsRef<Path>) -> io::Result<Metadata> {
    host()?.metadata(path.as_ref(), false)
}

pub fn canonicalize(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    host()?.real_path(path.as_ref())
}

pub fn read_dir(path: impl AsRef<Path>) -> io::Result<impl Iterator<Item = io::Result<DirEntry>>> {
    Ok(host()?.list(path.as_ref())?.into_iter().map(Ok))
}
