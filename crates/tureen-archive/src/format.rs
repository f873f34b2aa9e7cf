//! Telling the formats apart, by a file's name or by its first bytes.

use std::path::Path;

use crate::headers::{self, Headers};
use crate::source::Source;
use crate::{mail, warc};

/// The layout of an input, apart from any compression around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// No archive: the whole input is one HTML record.
    Page,
    /// A crawl: WARC, WET or WACZ.
    Warc,
    /// One MIME message: EML or MHTML.
    Mime,
    /// A mailbox of many messages.
    Mbox,
}

impl Format {
    /// The format that a file's name stands for, in any letter case and with or without `.gz` or
    /// `.zst`.
    ///
    /// ```
    /// use tureen_archive::Format;
    ///
    /// assert_eq!(Format::of_path("crawl.WARC.gz"), Some(Format::Warc));
    /// assert_eq!(Format::of_path("index.html.gz"), Some(Format::Page));
    /// assert_eq!(Format::of_path("backup.tar.gz"), None);
    /// ```
    pub fn of_path(path: impl AsRef<Path>) -> Option<Format> {
        let name = path.as_ref().file_name()?.to_string_lossy().to_ascii_lowercase();
        let name = name.strip_suffix(".gz").or_else(|| name.strip_suffix(".zst")).unwrap_or(&name);
        if name == "mbox" {
            return Some(Format::Mbox);
        }
        match name.rsplit_once('.')?.1 {
            "html" | "htm" | "xhtml" => Some(Format::Page),
            "warc" | "wet" | "wacz" => Some(Format::Warc),
            "mht" | "mhtml" | "eml" => Some(Format::Mime),
            "mbox" => Some(Format::Mbox),
            _ => None,
        }
    }

    /// The archive that the first bytes show beyond doubt, if any.
    pub(crate) fn sniff(source: &mut Source<'_>) -> Option<Format> {
        const LINE: usize = 1000;
        let start = source.peek(2 * LINE);
        if warc::starts_record(start) {
            Some(Format::Warc)
        } else if mail::starts_mailbox(start) {
            Some(Format::Mbox)
        } else if headers::starts_field(start) {
            let length = headers::peek_length(source).unwrap_or(0);
            is_message(&Headers::parse(source.peek(length))).then_some(Format::Mime)
        } else {
            None
        }
    }
}

/// Front matter and the output of CGI scripts have headers too, but not these.
fn is_message(headers: &Headers<'_>) -> bool {
    let has = |name| headers.text(name).is_some();
    has("MIME-Version")
        || headers.boundary().is_some()
        || has("From") && ["Content-Type", "Message-ID", "Received", "Date"].into_iter().any(has)
}
