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

pub use lines::{Position, Unit};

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
    lines: lines::LineIndex,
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
        Source { text, original, encoding, offsets: OnceLock::new(), lines: Default::default() }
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

    pub fn into_text(self) -> String {
        self.text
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

    /// The start, in the text, of the character at an offset in the file, or the end of the text.
    #[inline]
    pub fn text_offset(&self, file_offset: usize) -> usize {
        let offset = file_offset.min(self.bytes().len()) as u32;
        let offset = self.offsets().map_or(offset, |map| map.to_text(offset));
        self.text.floor_char_boundary(offset as usize)
    }

    fn file_offset(&self, text_offset: usize) -> usize {
        self.file_range(Span::new(text_offset, text_offset)).start
    }

    /// Where each line starts in the text. The first starts after any byte-order mark.
    pub fn line_starts(&self) -> &[u32] {
        self.lines.line_starts(&self.text)
    }

    pub fn position(&self, file_offset: usize) -> Position {
        self.position_in(file_offset, Unit::Char)
    }

    pub fn position_in(&self, file_offset: usize, unit: Unit) -> Position {
        self.lines.position(&self.text, self.text_offset(file_offset), unit)
    }

    pub fn offset_at(&self, line: usize, column: usize, unit: Unit) -> Option<usize> {
        Some(self.file_offset(self.lines.offset_at(&self.text, line, column, unit)?))
    }

    #[inline]
    pub fn index_at(&self, file_offset: usize, unit: Unit) -> usize {
        self.lines.index_at(&self.text, self.text_offset(file_offset), unit)
    }

    pub fn offset_of_index(&self, index: usize, unit: Unit) -> usize {
        self.file_offset(self.lines.offset_of_index(&self.text, index, unit))
    }
}

/// The line end that a text uses: that of its first line.
pub(crate) fn line_end_of(text: &str) -> &'static str {
    match memchr::memchr2(b'\r', b'\n', text.as_bytes()).map(|at| &text.as_bytes()[at..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', rest @ ..]) if memchr::memchr(b'\n', rest).is_none() => "\r",
        _ => "\n",
    }
}
