//! What can go wrong between a file and its document.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use tureen_core::{SelectorError, UnsupportedLanguage};

/// Why a file, a setting or an option cannot be used.
///
/// A function that is given one path leaves it out of the message, as the caller knows it.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read or written.
    Io(io::Error),
    /// The parser refused the input or an option.
    Parse(tureen_core::Error),
    /// A compressed page cannot be unpacked.
    Archive(tureen_archive::Error),
    /// The selector of a field, as it was written, is not valid.
    Selector(String, SelectorError),
    /// A page is outside the folder that was named as its site's root.
    OutsideRoot,
    /// A page is in no known site, so its links cannot be followed.
    NoSite,
    /// A file is in a language that cannot be checked or changed as HTML.
    Unsupported(UnsupportedLanguage),
    /// A file is no longer as it was read, so writing it would lose someone's change.
    ChangedMeanwhile,
    /// A setting, an option or an input is not what it must be. The message says why.
    Invalid(String),
    /// The cause is in this file, which the caller did not name.
    InFile(PathBuf, Box<Error>),
}

impl Error {
    pub(crate) fn invalid(cause: impl fmt::Display) -> Error {
        Error::Invalid(cause.to_string())
    }

    pub(crate) fn in_file(self, path: &Path) -> Error {
        Error::InFile(path.to_owned(), Box::new(self))
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        Error::Io(error)
    }
}

impl From<tureen_core::Error> for Error {
    fn from(error: tureen_core::Error) -> Error {
        Error::Parse(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Io(error) => {
                let message = error.to_string();
                f.write_str(message.split(" (os error").next().unwrap_or(&message))
            }
            Error::Parse(error) => error.fmt(f),
            Error::Archive(error) => f.write_str(error.message()),
            Error::Selector(text, error) => {
                write!(f, "invalid selector {text:?}: {}", error.message())
            }
            Error::OutsideRoot => f.write_str("it is outside the site's root"),
            Error::NoSite => f.write_str("it is in no site's folder"),
            Error::Unsupported(language) => language.fmt(f),
            Error::ChangedMeanwhile => f.write_str("it has changed since it was read"),
            Error::Invalid(message) => f.write_str(message),
            Error::InFile(path, cause) => write!(f, "{}: {cause}", path.display()),
        }
    }
}

impl std::error::Error for Error {}
