//! The input: its bytes, its text, and the way between the two.
//!
//! Everything is parsed as UTF-8. Input that is anything else, or is invalid, keeps its
//! original bytes beside the text. Inside the crate an offset is a `u32` into the text; the
//! public API gives `usize` offsets into the file.

mod lines;
mod offsets;
pub(crate) mod sniff;

use std::ops::Range;
use std::sync::OnceLock;

use encoding_rs::{Encoding, UTF_8};

pub use lines::Position;

use crate::scan;

pub(crate) const BOM: &str = "\u{FEFF}";

/// A half-open range of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    #[inline(always)]
    pub fn new(start: usize, end: usize) -> Span {
        Span { start: start as u32, end: end as u32 }
    }

    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    #[inline(always)]
    pub fn of(self, text: &str) -> &str {
        &text[self.range()]
    }
}

/// `a == b`. An empty string may point at unmapped memory, where glibc's `memcmp` is very slow.
#[inline(always)]
pub(crate) fn same(a: impl AsRef<[u8]>, b: impl AsRef<[u8]>) -> bool {
    match (a.as_ref(), b.as_ref()) {
        ([], other) | (other, []) => other.is_empty(),
        ([a], [b]) => a == b,
        (a, b) => a == b,
    }
}

#[derive(Clone)]
pub(crate) struct Source {
    /// Starts with U+FEFF if the file has a byte-order mark.
    text: String,
    /// The file's bytes, if they are not those of the text.
    original: Option<Vec<u8>>,
    encoding: &'static Encoding,
    offsets: OnceLock<offsets::OffsetMap>,
    lines: OnceLock<lines::LineIndex>,
}

impl Source {
    pub fn from_text(text: String) -> Source {
        Source::new(text, None, UTF_8)
    }

    pub fn decode(bytes: Vec<u8>, encoding: &'static Encoding) -> Source {
        let same_as_utf8 = encoding == UTF_8 || encoding.is_ascii_compatible() && bytes.is_ascii();
        let bytes = match if same_as_utf8 { scan::into_utf8(bytes) } else { Err(bytes) } {
            Ok(text) => return Source::new(text, None, encoding),
            Err(bytes) => bytes,
        };
        let text = encoding.decode_without_bom_handling(&bytes).0.into_owned();
        Source::new(text, Some(bytes), encoding)
    }

    fn new(text: String, original: Option<Vec<u8>>, encoding: &'static Encoding) -> Source {
        Source { text, original, encoding, offsets: OnceLock::new(), lines: OnceLock::new() }
    }

    #[inline(always)]
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn bytes(&self) -> &[u8] {
        self.original.as_deref().unwrap_or(self.text.as_bytes())
    }

    /// Whether the file's bytes are those of the text.
    pub fn is_valid_utf8(&self) -> bool {
        self.original.is_none()
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.original.unwrap_or(self.text.into_bytes())
    }

    pub fn encoding(&self) -> &'static Encoding {
        self.encoding
    }

    /// A lone escape sequence in ISO-2022-JP is the only input that has bytes and no text.
    pub fn is_only_an_escape(&self) -> bool {
        self.text.is_empty() && !self.bytes().is_empty()
    }

    fn offsets(&self) -> Option<&offsets::OffsetMap> {
        let bytes = self.original.as_ref()?;
        Some(self.offsets.get_or_init(|| offsets::OffsetMap::new(bytes, self.encoding)))
    }

    /// Where a span of the text lies in the file.
    #[inline]
    pub fn file_range(&self, span: Span) -> Range<usize> {
        match self.offsets() {
            None => span.range(),
            Some(_) if self.is_only_an_escape() => 0..self.bytes().len(),
            Some(map) => map.to_file(span.start) as usize..map.to_file(span.end) as usize,
        }
    }

    pub fn position(&self, file_offset: usize) -> Position {
        let offset = file_offset.min(self.bytes().len()) as u32;
        let offset = self.offsets().map_or(offset, |map| map.to_text(offset));
        let index = self.lines.get_or_init(|| lines::LineIndex::new(&self.text));
        index.position(&self.text, self.text.floor_char_boundary(offset as usize))
    }
}
