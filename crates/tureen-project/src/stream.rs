//! Telling plain text from an archive, for input whose name says neither page nor archive.

use std::fmt;
use std::io::{self, Read};
use std::path::Path;

use tureen_archive::{Format, Reader, Records};

use crate::{Error, FileKind};

/// Enough for the headers of a mail.
const HEAD_BYTES: u64 = 64 << 10;

/// An input of any size, to be searched as it is read.
#[doc(hidden)]
pub enum Stream {
    /// Plain text, unzipped.
    Text(Box<dyn Read + Send>),
    /// The records of an archive.
    Archive(Box<Records<'static>>),
}

impl Stream {
    /// Decides what `records` are, before any is taken. `reader` is the one that opened them, and
    /// `path` their file, if there is one.
    ///
    /// # Errors
    ///
    /// If the start of the input cannot be read.
    pub fn classify(
        records: Records<'static>,
        path: Option<&Path>,
        reader: &Reader,
    ) -> Result<Stream, Error> {
        let is_named_as_text = path.and_then(FileKind::of) == Some(FileKind::Text);
        match records.format() {
            Format::Mbox => Ok(Stream::Archive(Box::new(records))),
            format if format == Format::Page || is_named_as_text => {
                Ok(Stream::Text(Box::new(records.into_unread())))
            }
            Format::Mime => Stream::of_message(records, reader),
            _ => Ok(Stream::Archive(Box::new(records))),
        }
    }

    /// A pasted message has headers too, but nothing to decode, and its `From:` is part of the text.
    fn of_message(records: Records<'static>, reader: &Reader) -> Result<Stream, Error> {
        let (mut head, mut rest) = (Vec::new(), records.into_unread());
        rest.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        let is_encoded =
            String::from_utf8_lossy(&head).to_ascii_lowercase().contains("content-type:");
        let whole = io::Cursor::new(head).chain(rest);
        Ok(match is_encoded {
            true => Stream::Archive(Box::new(reader.read(whole))),
            false => Stream::Text(Box::new(whole)),
        })
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Stream::Text(_) => f.write_str("Text"),
            Stream::Archive(records) => f.debug_tuple("Archive").field(records).finish(),
        }
    }
}
