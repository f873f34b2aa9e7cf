//! Replacing a file on a real operating system.

use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use super::access;
use crate::Error;

pub fn replace(path: &Path, old: Option<&[u8]>, new: &[u8]) -> Result<(), Error> {
    // The rename would replace a symbolic link, and would pass over a file's own permissions.
    let path = path.canonicalize()?;
    let folder = path.parent().filter(|_| path.is_file());
    let folder = folder.ok_or_else(|| Error::invalid("it is not a regular file"))?;
    File::options().append(true).open(&path)?;

    // The name is not made from the file's, which may be as long as a name can be.
    let copy = tempfile::Builder::new().prefix(".tureen-").tempfile_in(folder);
    let copy =
        copy.map_err(|error| failed("no copy can be made in its folder", error.kind().into()))?;
    // There, this is the one safe call that carries an ACL and extended attributes over.
    if cfg!(target_vendor = "apple") {
        fs::copy(&path, copy.path())?;
        copy.as_file().set_len(0)?;
    }
    copy.as_file().write_all(new)?;
    access::carry_over(&path, copy.as_file())?;
    copy.as_file().sync_all()?;

    // This comes last, to leave another program the least time to slip a change in.
    if let Some(old) = old
        && !holds(&path, old)?
    {
        return Err(Error::ChangedMeanwhile);
    }
    copy.persist(&path).map_err(io::Error::from)?;
    // The file is replaced by now, and not every system can sync a folder.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Compares the content, as a time stamp is too coarse and can be set back.
fn holds(path: &Path, mut expected: &[u8]) -> io::Result<bool> {
    let file = File::open(path)?;
    let before = file.metadata()?;
    let mut reader = BufReader::with_capacity(64 << 10, file);
    while let part @ [_, ..] = reader.fill_buf()? {
        let Some(rest) = expected.strip_prefix(part) else { return Ok(false) };
        let length = part.len();
        expected = rest;
        reader.consume(length);
    }
    let stamp = |metadata: &Metadata| (metadata.len(), metadata.modified().ok());
    Ok(expected.is_empty() && stamp(&before) == stamp(&path.metadata()?))
}

/// Says which step a system's error is about.
pub fn failed(what: &str, error: io::Error) -> Error {
    let kind = error.kind();
    Error::Io(io::Error::new(kind, format!("{what}: {}", Error::Io(error))))
}
