//! One document from an archive.

use std::fmt;
use std::sync::Arc;

use crate::headers::{self, Headers};

/// What a record holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// HTML or XHTML.
    Html,
    /// The plain text that was extracted from a page, as in a WET file.
    PageText,
    /// Any other plain text, such as that of a mail, a table or a contact.
    Text,
    /// Anything else: images, stylesheets, attachments.
    Other,
    /// A mail's `From`, `Sender`, `Reply-To`, `To`, `Cc` and `Bcc` and their `Resent-` forms, one
    /// on each line of a plain text. It is named `headers-1`, and comes before the mail's parts.
    Correspondents,
}

impl Kind {
    pub(crate) fn of(media_type: &str) -> Kind {
        match media_type {
            "text/html" | "application/xhtml+xml" => Kind::Html,
            "text/plain"
            | "text/csv"
            | "text/tab-separated-values"
            | "text/markdown"
            | "text/vcard"
            | "text/x-vcard"
            | "text/calendar"
            | "message/delivery-status" => Kind::Text,
            _ => Kind::Other,
        }
    }
}

/// A WARC record or a MIME part, with its transfer encoding and compression undone.
#[derive(Clone, PartialEq, Eq)]
pub struct Record {
    pub(crate) name: String,
    pub(crate) offset: u64,
    pub(crate) url: Option<String>,
    pub(crate) kind: Kind,
    pub(crate) media_type: String,
    pub(crate) charset: Option<String>,
    pub(crate) status: Option<u16>,
    pub(crate) heads: Heads,
    pub(crate) bytes: Vec<u8>,
}

/// A record's blocks of headers, which are parsed again only when someone asks.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Heads {
    pub own: Box<[u8]>,
    /// The parts of one message share this.
    pub outer: Arc<[u8]>,
    pub date: Option<String>,
    pub is_mail: bool,
}

impl Heads {
    fn fields(&self, block: &[u8]) -> Vec<(String, String)> {
        let decode = |(name, value): (String, String)| match self.is_mail && value.contains("=?") {
            true => (name, headers::decode_words(&value)),
            false => (name, value),
        };
        Headers::parse(block).written().map(decode).collect()
    }
}

impl Record {
    /// What tells the record from the others in its archive.
    ///
    /// It is the `WARC-Record-ID` without its angle brackets, `part-2` in MHTML and EML, and
    /// `message-3/part-2` in a mailbox. Parts of every kind are counted, from 1.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where the record's headers start in the archive.
    ///
    /// For a record that starts a gzip member or a Zstandard frame, as in a usual `.warc.gz`, it is
    /// that one's offset in the compressed file. For other compressed records it counts
    /// decompressed bytes. In a WACZ, the offset at which the WARC file starts is added.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The address that the content came from, which is the base for its links.
    pub fn url(&self) -> Option<&str> {
        self.url.as_deref()
    }

    /// What the record holds.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The media type in lower case and without parameters, such as `text/html`.
    pub fn media_type(&self) -> &str {
        &self.media_type
    }

    /// The charset that the headers declare, as written. It may name no known encoding.
    ///
    /// In mail, a Windows code page such as `cp932` is given by its web name, `Shift_JIS`.
    /// ISO-2022-JP and UTF-16 are named even if the part is silent, and UTF-7 comes as UTF-8.
    pub fn charset(&self) -> Option<&str> {
        self.charset.as_deref()
    }

    /// The status code, if the record is an HTTP response.
    pub fn status(&self) -> Option<u16> {
        self.status
    }

    /// When the page was fetched or the message sent, such as `2024-05-01T09:30:00Z`: the
    /// `WARC-Date`, or a message's `Date` with its time zone.
    pub fn date(&self) -> Option<&str> {
        self.heads.date.as_deref()
    }

    /// The names and values of the content's own headers, in order: those of the HTTP response,
    /// or of the MIME part. They describe the content as it was stored, before it was decoded.
    pub fn headers(&self) -> Vec<(String, String)> {
        self.heads.fields(&self.heads.own)
    }

    /// The headers of what holds the content: the WARC record, or the message with its `Subject`.
    pub fn outer_headers(&self) -> Vec<(String, String)> {
        self.heads.fields(&self.heads.outer)
    }

    /// The content, still in its own character encoding.
    pub fn data(&self) -> &[u8] {
        &self.bytes
    }

    /// Takes the content without a copy, and leaves the rest of the record.
    pub fn take_data(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.bytes)
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Record")
            .field("name", &self.name)
            .field("offset", &self.offset)
            .field("url", &self.url)
            .field("media_type", &self.media_type)
            .field("length", &self.bytes.len())
            .finish_non_exhaustive()
    }
}
