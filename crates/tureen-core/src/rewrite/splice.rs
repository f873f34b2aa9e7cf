//! Replacing ranges of a document's text, and copying every other byte of its file.
//!
//! Untouched text is never encoded again: Shift_JIS and Big5 have duplicate codes, and U+FFFD
//! forgets the bytes that it stands for.

use std::ops::Range;

use encoding_rs::{Encoding, ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE};

use crate::scan::window;
use crate::source::{Source, Span, same};
use crate::{Document, EncodingSource, Error};

#[derive(Clone, Debug)]
pub(crate) struct Splice {
    pub span: Span,
    /// Where its text is in `inserted`.
    text_start: usize,
    text_length: u32,
    /// Whatever its maker wants to blame for it.
    pub cause: u32,
}

impl Splice {
    #[inline(always)]
    fn text_range(&self) -> Range<usize> {
        self.text_start..self.text_start + self.text_length as usize
    }
}

#[derive(Clone, Default)]
pub(crate) struct Splices {
    pub list: Vec<Splice>,
    inserted: String,
}

#[derive(Debug)]
pub(crate) enum SpliceError {
    Limit(Error),
    /// The meaning of a byte depends on the escape sequences before it.
    Stateful,
    /// The new bytes would be read as other characters.
    Misread,
}

impl Splices {
    #[inline(always)]
    pub fn replace(&mut self, span: Span, text: &str, cause: u32) {
        let (text_start, text_length) = (self.inserted.len(), text.len() as u32);
        if !text.is_empty() {
            self.inserted.push_str(text);
        }
        self.list.push(Splice { span, text_start, text_length, cause });
    }

    pub fn insert(&mut self, at: u32, text: &str, cause: u32) {
        self.replace(Span { start: at, end: at }, text, cause);
    }

    /// Replaces a part of `source`, unless it is `text` already.
    #[inline(always)]
    pub fn make(&mut self, source: &str, span: Span, text: &str) {
        if !same(&source.as_bytes()[span.range()], text) {
            self.replace(span, text, 0);
        }
    }

    #[inline]
    pub fn text_of(&self, splice: &Splice) -> &str {
        &self.inserted[splice.text_range()]
    }

    /// Insertions at one place keep the order in which they were made.
    pub fn sort(&mut self) {
        self.list
            .sort_by_key(|splice| u64::from(splice.span.start) << 32 | u64::from(splice.span.end));
    }

    /// The first two splices that overlap, once they are sorted.
    pub fn overlap(&self) -> Option<&[Splice]> {
        self.list.windows(2).find(|pair| pair[1].span.start < pair[0].span.end)
    }

    /// Where an offset of the spliced text was before. One inside new text is at its splice.
    pub fn offset_before(&self, offset: u32) -> u32 {
        let (mut old, mut new) = (0, 0);
        for splice in &self.list {
            let new_start = new + (splice.span.start - old);
            if offset <= new_start {
                break;
            }
            (old, new) = (splice.span.end, new_start + splice.text_length);
            if offset < new {
                return splice.span.start;
            }
        }
        old + (offset - new)
    }

    /// Parses the spliced file as the document was parsed. The splices must be sorted and apart.
    pub fn apply(&self, document: &Document) -> Result<Document, SpliceError> {
        let (source, parser) = (&document.source, &document.parser);
        let encoding = source.encoding();
        let is_plain = encoding == UTF_8 && source.is_valid_utf8();
        let was_text = document.encoding_source() == EncodingSource::Caller;
        if is_plain && was_text && parser.encoding.is_none() {
            return parser.parse(self.spliced_text(source.text())).map_err(SpliceError::Limit);
        }
        let bytes = match is_plain {
            true => self.spliced_utf8(source.text()),
            false => self.spliced_file(source),
        };
        // The encoding is sniffed again, as a splice may have changed what declares it.
        let result = parser.parse_bytes(bytes).map_err(SpliceError::Limit)?;
        let reads_alike = is_plain && result.source.encoding() == UTF_8
            || result.source() == self.spliced_text(source.text());
        match reads_alike {
            true => Ok(result),
            false if is_stateful(document) => Err(SpliceError::Stateful),
            false => Err(SpliceError::Misread),
        }
    }

    fn spliced_file(&self, source: &Source) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(source.bytes().len() + self.inserted.len());
        let mut copied = 0;
        for splice in &self.list {
            let replaced = source.file_range(splice.span);
            bytes.extend_from_slice(&source.bytes()[copied..replaced.start]);
            encode(self.text_of(splice), source.encoding(), &mut bytes);
            copied = replaced.end;
        }
        bytes.extend_from_slice(&source.bytes()[copied..]);
        bytes
    }

    fn spliced_utf8(&self, text: &str) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(text.len() + self.inserted.len() + SHORT);
        let mut copied = 0;
        for splice in &self.list {
            append(&mut bytes, text.as_bytes(), copied..splice.span.start as usize);
            append(&mut bytes, self.inserted.as_bytes(), splice.text_range());
            copied = splice.span.end as usize;
        }
        bytes.extend_from_slice(&text.as_bytes()[copied..]);
        bytes
    }

    fn spliced_text(&self, text: &str) -> String {
        self.spliced_part(text, Span::new(0, text.len()))
    }

    /// What becomes of a part of `text` that holds all the splices.
    pub fn spliced_part(&self, text: &str, part: Span) -> String {
        let mut spliced = String::with_capacity(part.len() + self.inserted.len());
        let mut copied = part.start as usize;
        for splice in &self.list {
            spliced.extend([&text[copied..splice.span.start as usize], self.text_of(splice)]);
            copied = splice.span.end as usize;
        }
        spliced + &text[copied..part.end as usize]
    }
}

/// Most of what is copied between splices is shorter than this.
const SHORT: usize = 64;

/// To copy a fixed length and cut it back is quicker than a call that copies any length.
#[inline(always)]
fn append(bytes: &mut Vec<u8>, from: &[u8], range: Range<usize>) {
    match window::<SHORT>(from, range.start) {
        Some(more) if range.len() <= SHORT => {
            let length = bytes.len() + range.len();
            bytes.extend_from_slice(more);
            bytes.truncate(length);
        }
        _ if range.is_empty() => {}
        _ => bytes.extend_from_slice(&from[range]),
    }
}

pub(crate) fn is_stateful(document: &Document) -> bool {
    document.source.encoding() == ISO_2022_JP && document.as_bytes().contains(&0x1B)
}

fn encode(text: &str, encoding: &'static Encoding, bytes: &mut Vec<u8>) {
    if encoding == UTF_16LE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else if encoding == UTF_8 {
        bytes.extend_from_slice(text.as_bytes());
    } else {
        bytes.extend_from_slice(&encoding.encode(text).0);
    }
}

/// Whether a character comes back as itself from a file in this encoding.
pub(crate) fn can_encode(encoding: &'static Encoding, character: char) -> bool {
    if character.is_ascii() || encoding.output_encoding() == UTF_8 {
        return true;
    } else if encoding == ISO_2022_JP {
        return false;
    }
    let mut buffer = [0; 4];
    let text = &*character.encode_utf8(&mut buffer);
    encoding.decode_without_bom_handling(&encoding.encode(text).0).0 == text
}
