//! What can go wrong, and where.

use std::{fmt, io};

/// A place in an archive that could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    offset: u64,
    message: String,
}

/// The kind of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The data ends too early.
    Truncated,
    /// The data breaks the rules of its format.
    Corrupt,
    /// A record is over [`Reader::max_size`](crate::Reader::max_size).
    TooLarge,
    /// A body is in an encoding that is not known.
    Unsupported,
    /// The underlying reader failed. Nothing follows this error.
    Io,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, offset: u64, message: impl fmt::Display) -> Error {
        Error { kind, offset, message: message.to_string() }
    }

    pub(crate) fn too_large(offset: u64, limit: usize) -> Error {
        Error::new(
            ErrorKind::TooLarge,
            offset,
            format!("larger than the size limit of {limit} bytes"),
        )
    }

    /// For the failure of a decoder.
    pub(crate) fn undecodable(offset: u64, what: &str, cause: &io::Error) -> Error {
        match cause.kind() {
            io::ErrorKind::UnexpectedEof => {
                Error::new(ErrorKind::Truncated, offset, format!("the {what} ends early"))
            }
            _ => Error::new(ErrorKind::Corrupt, offset, format!("the {what} cannot be decoded")),
        }
    }

    pub(crate) fn at(self, offset: u64) -> Error {
        Error { offset, ..self }
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Where the bad record starts, counted as for [`Record::offset`](crate::Record::offset).
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The cause in words, without the offset.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self.kind {
            ErrorKind::Truncated => "truncated record",
            ErrorKind::Corrupt => "corrupt record",
            ErrorKind::TooLarge | ErrorKind::Unsupported => "skipped record",
            ErrorKind::Io => "cannot read",
        };
        write!(f, "{what} at offset {}: {}", self.offset, self.message)
    }
}

impl std::error::Error for Error {}
