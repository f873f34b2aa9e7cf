//! Plain text, which is streamed and so has no size limit.

use std::io::{self, Read};
use std::path::Path;

use tureen_archive::{Format, Reader, Records};

use super::files;
use crate::outcome::{Failure, Result};
use crate::pipeline::Output;
use crate::progress::Progress;

/// Enough for the headers of a mail.
const HEAD_BYTES: u64 = 64 << 10;

/// Takes the input's name and its bytes, and tells whether it found what the command looks for.
pub type TextWork<'w> = dyn Fn(&str, &mut dyn Read, &mut Output<'_>) -> Result<bool> + Sync + 'w;

pub type Stream = Box<dyn Read + Send>;

pub enum Content {
    Text(Stream),
    Archive(Box<Records<'static>>),
}

/// For an input that is not named as a page or an archive.
pub fn classify(
    records: Records<'static>,
    path: Option<&Path>,
    reader: &Reader,
) -> Result<Content> {
    let is_named_as_text = path.is_some_and(files::is_text);
    if records.format() == Format::Page || is_named_as_text && records.format() != Format::Mbox {
        return Ok(Content::Text(Box::new(records.into_unread())));
    }
    if records.format() != Format::Mime {
        return Ok(Content::Archive(Box::new(records)));
    }
    // A pasted message has headers too, but nothing to decode, and its `From:` is part of the text.
    let (mut head, mut rest) = (Vec::new(), records.into_unread());
    let read = rest.by_ref().take(HEAD_BYTES).read_to_end(&mut head);
    read.map_err(|error| Failure::from_system(&error))?;
    let is_encoded = String::from_utf8_lossy(&head).to_ascii_lowercase().contains("content-type:");
    let whole = io::Cursor::new(head).chain(rest);
    Ok(match is_encoded {
        true => Content::Archive(Box::new(reader.read(whole))),
        false => Content::Text(Box::new(whole)),
    })
}

/// Moves the progress bar as it is read.
pub struct Counted<'p> {
    pub stream: Stream,
    pub progress: &'p Progress<'p>,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer).inspect(|&length| self.progress.add_bytes(length as u64))
    }
}
