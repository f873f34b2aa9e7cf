//! The stable names of the public enums, as JSON and Python spell them.

use crate::{ErrorKind, Format, Kind};

impl Format {
    /// The stable name, such as `warc`.
    pub fn name(self) -> &'static str {
        match self {
            Format::Warc => "warc",
            Format::Mime => "mime",
            Format::Mbox => "mbox",
            Format::Page => "page",
        }
    }
}

impl Kind {
    /// The stable name, such as `page-text`.
    pub fn name(self) -> &'static str {
        match self {
            Kind::Html => "html",
            Kind::PageText => "page-text",
            Kind::Text => "text",
            Kind::Other => "other",
            Kind::Correspondents => "correspondents",
        }
    }
}

impl ErrorKind {
    /// The stable name, such as `too-large`.
    pub fn name(self) -> &'static str {
        match self {
            ErrorKind::Truncated => "truncated",
            ErrorKind::Corrupt => "corrupt",
            ErrorKind::TooLarge => "too-large",
            ErrorKind::Unsupported => "unsupported",
            ErrorKind::Io => "io",
        }
    }
}
