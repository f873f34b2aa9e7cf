//! WebAssembly, where the program around us stands in for the operating system.
//!
//! Each item here has the name and the behaviour of one in `std`. Paths are Unix's.

pub mod fs;
mod git;
pub mod io;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use tureen_archive::{Reader, Records};

pub use self::git::gitconfig_excludes_path;

/// The calls that an operating system would answer. Files 0, 1 and 2 are the standard streams.
#[allow(missing_docs, reason = "most are the system calls of the same names")]
pub trait Host: Sync {
    /// The mode is that of C's `fopen`: `r`, `w` or `wx`.
    fn open(&self, path: &Path, mode: &str) -> io::Result<u32>;
    fn read(&self, file: u32, buffer: &mut [u8]) -> io::Result<usize>;
    fn write(&self, file: u32, bytes: &[u8]) -> io::Result<usize>;
    fn close(&self, file: u32);
    fn is_terminal(&self, file: u32) -> bool;
    fn metadata(&self, path: &Path, follows_link: bool) -> io::Result<fs::Metadata>;
    fn list(&self, folder: &Path) -> io::Result<Vec<fs::DirEntry>>;
    fn real_path(&self, path: &Path) -> io::Result<PathBuf>;
    fn create_folders(&self, path: &Path) -> io::Result<()>;
    /// Saves `bytes` in a new file beside `original`, with its owners and permissions. It fails if
    /// `original` may not be written.
    fn write_beside(&self, original: &Path, bytes: &[u8]) -> io::Result<PathBuf>;
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    fn remove(&self, path: &Path) -> io::Result<()>;
    /// An environment variable.
    fn variable(&self, name: &str) -> Option<String>;
    /// The time since some fixed moment.
    fn now(&self) -> Duration;
}

static HOST: OnceLock<&'static dyn Host> = OnceLock::new();

/// Until this is called there are no files, as in `std`.
pub fn set_host(host: &'static dyn Host) {
    _ = HOST.set(host);
}

pub(crate) fn host() -> io::Result<&'static dyn Host> {
    HOST.get().copied().ok_or_else(|| io::ErrorKind::Unsupported.into())
}

/// An environment variable that is set and not empty.
pub fn variable(name: &str) -> Option<String> {
    host().ok()?.variable(name).filter(|value| !value.is_empty())
}

/// As [`std::env::current_dir`].
pub fn current_dir() -> io::Result<PathBuf> {
    fs::canonicalize(".")
}

/// As [`std::path::absolute`].
pub fn absolute(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    Ok(current_dir()?.join(path).components().collect())
}

/// As [`Path::is_absolute`], which on this target is always false.
pub fn is_absolute(path: impl AsRef<Path>) -> bool {
    path.as_ref().has_root()
}

/// As [`Reader::open`].
pub fn open_archive(reader: &Reader, path: &Path) -> io::Result<Records<'static>> {
    let file = fs::File::open(path)?;
    let length = file.metadata()?.len();
    reader.read_named(path, file, length)
}

/// As [`std::time::Instant`].
#[derive(Clone, Copy, Debug)]
pub struct Instant(Duration);

#[allow(missing_docs)]
impl Instant {
    pub fn now() -> Instant {
        Instant(host().map(|host| host.now()).unwrap_or_default())
    }

    pub fn elapsed(&self) -> Duration {
        Instant::now().0.saturating_sub(self.0)
    }
}
