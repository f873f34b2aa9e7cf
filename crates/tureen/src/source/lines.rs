//! Lines and columns, worked out when someone asks.
//!
//! Counting from the start of the line would be quadratic on a minified page, so the index
//! holds the position of every `STRIDE`th byte instead.

use super::BOM;
use crate::probe;

const STRIDE: usize = 64;

/// A line and a column, both counted from 1.
///
/// LF, CRLF and a lone CR each end a line. Columns count characters, and a byte-order mark is
/// not one.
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

    fn advance(mut self, text: &str, from: usize, to: usize) -> Position {
        let bytes = text.as_bytes();
        let from = if text.starts_with(BOM) { from.max(BOM.len()) } else { from };
        probe::steps(to.saturating_sub(from));
        for at in from..to {
            match bytes[at] {
                b'\r' if bytes.get(at + 1) == Some(&b'\n') => self.column += 1,
                b'\n' | b'\r' => self = Position { line: self.line + 1, column: 1 },
                byte => self.column += u32::from(byte & 0xC0 != 0x80),
            }
        }
        self
    }
}

impl std::fmt::Display for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

#[derive(Clone)]
pub(super) struct LineIndex(Vec<Position>);

impl LineIndex {
    pub fn new(text: &str) -> LineIndex {
        let mut marks = vec![Position { line: 1, column: 1 }];
        for mark in 0..text.len() / STRIDE {
            marks.push(marks[mark].advance(text, mark * STRIDE, (mark + 1) * STRIDE));
        }
        LineIndex(marks)
    }

    pub fn position(&self, text: &str, offset: usize) -> Position {
        let mark = if probe::plain() { 0 } else { offset / STRIDE };
        self.0[mark].advance(text, mark * STRIDE, offset)
    }
}
