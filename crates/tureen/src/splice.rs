//! Replacing ranges of a document's text, and copying every other byte of its file.
//!
//! Untouched text is never encoded again: Shift_JIS and Big5 have duplicate codes, and U+FFFD
//! forgets the bytes that it stands for.

use std::ops::Range;

use encoding_rs::{Encoding, ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE};

use crate::source::{Span, same};
use crate::{Document, EncodingSource, Error};

#[derive(Clone, Debug)]
pub(crate) struct Splice {
    pub span: Span,
    text: Range<usize>,
    /// Whatever its maker wants to blame for it.
    pub cause: u32,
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
    pub fn replace(&mut self, span: Span, text: &str, cause: u32) {
        let start = self.inserted.len();
        if !text.is_empty() {
            self.inserted.push_str(text);
        }
        self.list.push(Splice { span, text: start..self.inserted.len(), cause });
    }

    pub fn insert(&mut self, at: u32, text: &str, cause: u32) {
        self.replace(Span { start: at, end: at }, text, cause);
    }

    /// Replaces a part of `source`, unless it is `text` already.
    #[inline]
    pub fn make(&mut self, source: &str, span: Span, text: &str) {
        if !same(&source.as_bytes()[span.range()], text) {
            self.replace(span, text, 0);
        }
    }

    pub fn text_of(&self, splice: &Splice) -> &str {
        &self.inserted[splice.text.clone()]
    }

    /// Insertions at one place keep the order in which they were made.
    pub fn sort(&mut self) {
        self.list.sort_by_key(|splice| (splice.span.start, splice.span.end));
    }

    /// The first two splices that overlap, once they are sorted.
    pub fn overlap(&self) -> Option<&[Splice]> {
        self.list.windows(2).find(|pair| pair[1].span.start < pair[0].span.end)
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
        let mut bytes = Vec::with_capacity(source.bytes().len() + self.inserted.len());
        let mut copied = 0;
        for splice in &self.list {
            let replaced = source.file_range(splice.span);
            bytes.extend_from_slice(&source.bytes()[copied..replaced.start]);
            encode(self.text_of(splice), encoding, &mut bytes);
            copied = replaced.end;
        }
        bytes.extend_from_slice(&source.bytes()[copied..]);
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

    fn spliced_text(&self, text: &str) -> String {
        let mut spliced = String::with_capacity(text.len() + self.inserted.len());
        let mut copied = 0;
        for splice in &self.list {
            spliced.extend([&text[copied..splice.span.start as usize], self.text_of(splice)]);
            copied = splice.span.end as usize;
        }
        spliced + &text[copied..]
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

/// The line end that a text uses: that of its first line.
pub(crate) fn line_end_of(text: &str) -> &'static str {
    match memchr::memchr2(b'\r', b'\n', text.as_bytes()).map(|at| &text.as_bytes()[at..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', rest @ ..]) if memchr::memchr(b'\n', rest).is_none() => "\r",
        _ => "\n",
    }
}
