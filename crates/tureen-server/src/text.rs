//! A buffer's text, and the way between its offsets and the protocol's positions.

use std::ops;

use gen_lsp_types::{Position, Range, TextEdit};
use ropey::Rope;
use tureen::check::assist::Change;
use tureen::{Document, Unit};

/// What a position's column counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Encoding {
    #[default]
    Utf16,
    Utf8,
}

/// It is a rope because an editor reports a formatted page as thousands of changes.
pub struct Text {
    rope: Rope,
    encoding: Encoding,
}

impl Text {
    pub fn new(text: &str, encoding: Encoding) -> Text {
        Text { rope: Rope::from_str(text), encoding }
    }

    pub fn to_flat(&self) -> String {
        String::from(&self.rope)
    }

    /// Without a range, the whole text is replaced.
    pub fn replace(&mut self, range: Option<Range>, text: &str) {
        let span = range.map_or(0..self.rope.len_bytes(), |range| self.span(range));
        let [start, end] = [span.start, span.end].map(|it| self.rope.byte_to_char(it));
        self.rope.remove(start..end);
        self.rope.insert(start, text);
    }

    /// As the protocol asks, a position past the end of its line, or of the text, is that end. One
    /// inside a character is the character's start.
    pub fn offset(&self, position: Position) -> usize {
        let (number, column) = (position.line as usize, position.character as usize);
        let Some(line) = self.rope.get_line(number) else { return self.rope.len_bytes() };
        let backwards = line.chars_at(line.len_chars()).reversed();
        let length =
            line.len_chars() - backwards.take_while(|it| matches!(it, '\r' | '\n')).count();
        let characters = match self.encoding {
            Encoding::Utf8 => line.try_byte_to_char(column),
            Encoding::Utf16 => line.try_utf16_cu_to_char(column),
        };
        self.rope.line_to_byte(number) + line.char_to_byte(characters.unwrap_or(length).min(length))
    }

    pub fn span(&self, range: Range) -> ops::Range<usize> {
        let [start, end] = [range.start, range.end].map(|it| self.offset(it));
        start.min(end)..start.max(end)
    }
}

/// The way back, from offsets to positions. A page may have thousands of diagnostics at each
/// keystroke, and its document's index of lines answers with fewer searches than the rope.
#[derive(Clone, Copy)]
pub struct Positions<'d> {
    pub document: &'d Document,
    pub encoding: Encoding,
}

impl Positions<'_> {
    /// A byte-order mark has no column, as an editor takes it away when it opens a file.
    pub fn in_saved_file(self, offset: usize) -> Position {
        let position = self.document.position_in(offset, self.unit());
        Position::new(position.line() as u32 - 1, position.column() as u32 - 1)
    }

    /// A byte-order mark that the editor has sent is a character like any other.
    fn position(self, offset: usize) -> Position {
        let mut position = self.in_saved_file(offset);
        if position.line == 0 {
            position.character = self.document.index_at(offset, self.unit()) as u32;
        }
        position
    }

    fn unit(self) -> Unit {
        if self.encoding == Encoding::Utf8 { Unit::Utf8 } else { Unit::Utf16 }
    }

    pub fn range(self, span: ops::Range<usize>) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    pub fn edits(self, changes: Vec<Change>) -> Vec<TextEdit> {
        changes.into_iter().map(|it| TextEdit::new(self.range(it.span), it.text)).collect()
    }
}
