//! Lines and columns, and offsets in characters and UTF-16, worked out when someone asks.
//!
//! Counting from the start of the line would be quadratic on a minified page, so the index holds
//! the count at every `STRIDE`th byte. A column is the difference of two counts. All offsets here
//! are in the text, not the file.

use std::sync::OnceLock;

use super::BOM;
use crate::probe;
use crate::scan::{self, LineEnds};

const STRIDE: usize = 64;

/// What an offset or a column counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unit {
    /// Bytes of the text as UTF-8.
    Utf8,
    /// UTF-16 code units, as JavaScript and most editors count.
    Utf16,
    /// Characters, as Python counts.
    Char,
}

/// A line and a column, both counted from 1.
///
/// LF, CRLF and a lone CR each end a line. Columns count characters, unless you asked for
/// another [`Unit`], and a byte-order mark has no column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    line: u32,
    column: u32,
}

impl Position {
    /// The line, from 1.
    pub fn line(self) -> usize {
        self.line as usize
    }

    /// The column, from 1.
    pub fn column(self) -> usize {
        self.column as usize
    }
}

impl std::fmt::Display for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

impl Unit {
    /// How many units the character that starts with `byte` takes, or 0 if none starts with it.
    #[inline(always)]
    fn width(self, byte: u8) -> u8 {
        let starts_character = byte & 0xC0 != 0x80;
        let needs_surrogates = byte >= 0xF0;
        match self {
            Unit::Utf8 => 1,
            Unit::Char => u8::from(starts_character),
            Unit::Utf16 => u8::from(starts_character) + u8::from(needs_surrogates),
        }
    }

    /// The units in at most `STRIDE` bytes. Their sum fits a byte, which lets the loop use vectors.
    #[inline]
    fn count(self, bytes: &[u8]) -> usize {
        probe::steps(bytes.len());
        usize::from(bytes.iter().map(|&byte| self.width(byte)).sum::<u8>())
    }
}

/// Each table is built on first use. Every call must be given the same text.
#[derive(Clone, Default)]
pub(super) struct LineIndex {
    line_starts: OnceLock<Vec<u32>>,
    characters: OnceLock<Vec<u32>>,
    utf16_units: OnceLock<Vec<u32>>,
}

impl LineIndex {
    pub fn line_starts(&self, text: &str) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let mut starts = vec![if text.starts_with(BOM) { BOM.len() as u32 } else { 0 }];
            scan::for_each(text.as_bytes(), LineEnds, |at| {
                if !text.as_bytes()[at..].starts_with(b"\r\n") {
                    starts.push(at as u32 + 1);
                }
            });
            starts
        })
    }

    /// The units before every `STRIDE`th byte, or nothing if each byte is one unit.
    #[inline]
    fn counts(&self, text: &str, unit: Unit) -> &[u32] {
        let table = match unit {
            Unit::Utf8 => return &[],
            Unit::Char => &self.characters,
            Unit::Utf16 => &self.utf16_units,
        };
        table.get_or_init(|| {
            if text.is_ascii() {
                return Vec::new();
            }
            let mut total = 0;
            let totals = text.as_bytes().chunks_exact(STRIDE).map(|chunk| {
                total += unit.count(chunk) as u32;
                total
            });
            std::iter::once(0).chain(totals).collect()
        })
    }

    /// The units before `offset`, which must be between two characters.
    #[inline]
    pub fn index_at(&self, text: &str, offset: usize, unit: Unit) -> usize {
        let stride = offset / STRIDE;
        let Some(&before) = self.counts(text, unit).get(stride) else { return offset };
        before as usize + unit.count(&text.as_bytes()[stride * STRIDE..offset])
    }

    /// The start of the character that holds unit number `index`, or the end of the text.
    pub fn offset_of_index(&self, text: &str, index: usize, unit: Unit) -> usize {
        let counts = self.counts(text, unit);
        let Some(stride) = counts.partition_point(|&it| it as usize <= index).checked_sub(1) else {
            return text.floor_char_boundary(index);
        };
        let mut count = counts[stride] as usize;
        let holds_index = |&at: &usize| {
            probe::step();
            count += usize::from(unit.width(text.as_bytes()[at]));
            count > index
        };
        (stride * STRIDE..text.len()).find(holds_index).unwrap_or(text.len())
    }

    pub fn position(&self, text: &str, offset: usize, unit: Unit) -> Position {
        let starts = self.line_starts(text);
        let line = starts.partition_point(|&start| start as usize <= offset).max(1);
        let line_start = self.index_at(text, starts[line - 1] as usize, unit);
        let before = self.index_at(text, offset, unit).saturating_sub(line_start);
        Position { line: line as u32, column: before as u32 + 1 }
    }

    pub fn offset_at(&self, text: &str, line: usize, column: usize, unit: Unit) -> Option<usize> {
        let starts = self.line_starts(text);
        let start = *starts.get(line.checked_sub(1)?)? as usize;
        let end = starts.get(line).map_or(text.len(), |&next| {
            let next = next as usize;
            next - if text[..next].ends_with("\r\n") { 2 } else { 1 }
        });
        let index = self.index_at(text, start, unit).saturating_add(column.checked_sub(1)?);
        Some(self.offset_of_index(text, index, unit).min(end))
    }
}
