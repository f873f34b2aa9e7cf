//! Files, standard streams and the clock, for the code that `tureen check` and `tureen fmt` run.
//!
//! The npm package runs those commands as WebAssembly, where `std` has no files and throws output
//! away. So that code takes `fs`, `io` and the questions about a path from here. On a real system
//! they are `std`'s own, and in WebAssembly they ask a `Host`.
//!
//! This is not stable API.

#[cfg(target_os = "unknown")]
mod hosted;
#[cfg(not(target_os = "unknown"))]
mod native;

use std::path::Path;

#[cfg(target_os = "unknown")]
pub use self::hosted::*;
#[cfg(not(target_os = "unknown"))]
pub use self::native::*;

/// As [`Path::exists`].
pub fn exists(path: impl AsRef<Path>) -> bool {
    fs::metadata(path).is_ok()
}

/// As [`Path::is_file`].
pub fn is_file(path: impl AsRef<Path>) -> bool {
    fs::metadata(path).is_ok_and(|it| it.is_file())
}

/// As [`Path::is_dir`].
pub fn is_dir(path: impl AsRef<Path>) -> bool {
    fs::metadata(path).is_ok_and(|it| it.is_dir())
}

/// As [`Path::is_symlink`].
pub fn is_symlink(path: impl AsRef<Path>) -> bool {
    fs::symlink_metadata(path).is_ok_and(|it| it.file_type().is_symlink())
}
