//! A real operating system.

pub use std::env::current_dir;
use std::path::Path;
pub use std::path::absolute;
pub use std::time::Instant;
pub use std::{fs, io};

pub use ignore::gitignore::gitconfig_excludes_path;
use tureen_archive::{Reader, Records};

/// As [`Path::is_absolute`].
pub fn is_absolute(path: impl AsRef<Path>) -> bool {
    path.as_ref().is_absolute()
}

/// As [`Reader::open`].
pub fn open_archive(reader: &Reader, path: &Path) -> io::Result<Records<'static>> {
    reader.open(path)
}
