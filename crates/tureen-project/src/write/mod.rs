//! Saving a changed document, or showing how it differs.
//!
//! Invariant: a file is whole at every moment, old or new, because a finished copy is renamed over
//! it. Whatever the copy cannot take over from the file is a reason to refuse.

#[cfg(not(target_os = "unknown"))]
mod access;
mod diff;
#[cfg(target_os = "unknown")]
mod hosted;
#[cfg(not(target_os = "unknown"))]
mod native;

use std::path::Path;

pub use self::diff::{diff_text, write_diff, write_file_diff};
#[cfg(target_os = "unknown")]
use self::hosted::replace;
#[cfg(not(target_os = "unknown"))]
use self::native::replace;
use crate::Error;

/// Replaces the content of a file in one step, so a full disk or a kill leaves it whole, old or
/// new. A symbolic link is followed. The file keeps its permissions and its group, and on Linux
/// its ACL and extended attributes.
///
/// For bytes that were made from the file's own, use [`update_file`].
///
/// # Errors
///
/// If the file does not exist, is not a regular file or may not be written, or if who may use it
/// cannot be kept. It is then left as it was.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(path, None, bytes)
}

/// As [`replace_file`], if the file still holds `old`.
///
/// # Errors
///
/// [`Error::ChangedMeanwhile`] if it does not, and those of [`replace_file`].
pub fn update_file(path: &Path, old: &[u8], new: &[u8]) -> Result<(), Error> {
    replace(path, Some(old), new)
}
