//! Where in the page each block came from.

use std::ops::Range;

use tureen_core::{Document, Node, NodeId, NodeKind, Unit};

use super::escape::starts_with_reference;
use super::inline::Anchor;
use super::marks::units;
use crate::spaces::is_blank;

/// The references that pages commonly use for blanks.
const BLANK_REFERENCES: [&str; 10] = [
    "&nbsp;", "&#160;", "&#xa0;", "&#32;", "&#10;", "&#13;", "&#8203;", "&ensp;", "&emsp;",
    "&thinsp;",
];

/// Text that the walk has collected, with at least one anchor.
#[derive(Clone, Copy)]
pub(super) struct Collected<'c> {
    pub text: &'c str,
    pub anchors: &'c [Anchor],
}

/// One end of a block.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub node: NodeId,
    /// Its offset in the input, if the block was cut within the node.
    pub offset: Option<usize>,
}

pub(super) struct Source {
    pub first: Place,
    pub last: Place,
    /// The words of a heading.
    pub title: Option<String>,
}

impl Source {
    pub fn between(first: impl Into<NodeId>, last: impl Into<NodeId>) -> Source {
        let whole = |node| Place { node, offset: None };
        Source { first: whole(first.into()), last: whole(last.into()), title: None }
    }

    pub fn with_title(self, title: Option<String>) -> Source {
        Source { title, ..self }
    }
}

impl Collected<'_> {
    /// The indexes of the anchors of the first and the last content in `range`.
    fn anchors_of(self, range: &Range<usize>) -> [usize; 2] {
        [range.start + 1, range.end]
            .map(|end| self.anchors.partition_point(|it| it.at < end).saturating_sub(1))
    }

    /// For a range that starts and ends with its nodes.
    pub fn source_of(self, range: &Range<usize>) -> Source {
        let [first, last] = self.anchors_of(range).map(|it| self.anchors[it].node);
        Source::between(first, last)
    }
}

/// Finds the pieces of one block in the source. Ask for them in order: it never looks back.
///
/// Collecting changes only blanks and references. So a cut after the nth visible character of a
/// node's text is after the nth of its source, with a reference counted as one.
pub(super) struct Locator<'c, 'd> {
    document: &'d Document,
    collected: Collected<'c>,
    whole: Range<usize>,
    cursor: Option<Cursor<'d>>,
}

/// The same point in the collected text and in the source of a text node.
struct Cursor<'d> {
    anchor: usize,
    at: usize,
    rest: &'d str,
    /// How many characters of the document come before `rest`.
    index: usize,
    has_references: bool,
    /// The markup still to come that the parser dropped from within the node, such as a stray end
    /// tag, as indexes of characters. The last comes first.
    gaps: Vec<Range<usize>>,
}

impl<'c, 'd> Locator<'c, 'd> {
    pub fn new(document: &'d Document, collected: Collected<'c>, whole: Range<usize>) -> Self {
        Locator { document, collected, whole, cursor: None }
    }

    pub fn source_of(&mut self, piece: &Range<usize>) -> Source {
        let [first, last] = self.collected.anchors_of(piece);
        let mut source = self.collected.source_of(piece);
        if piece.start > self.whole.start {
            source.first.offset = self.offset_of(first, piece.start, true);
        }
        if piece.end < self.whole.end {
            source.last.offset = self.offset_of(last, piece.end, false);
        }
        source
    }

    fn offset_of(&mut self, anchor: usize, at: usize, is_start: bool) -> Option<usize> {
        if self.cursor.as_ref().is_none_or(|it| it.anchor != anchor) {
            let Anchor { at, node } = self.collected.anchors[anchor];
            self.cursor = Cursor::at_start_of(self.document.node(node)?, anchor, at);
        }
        let cursor = self.cursor.as_mut()?;
        let passed = units(&self.collected.text[..at], cursor.at.min(at));
        for _ in passed.filter(|it| it.mark.is_none() && !it.text.starts_with(is_blank)) {
            cursor.pass_blanks();
            cursor.pass_one();
        }
        cursor.at = at;
        if is_start {
            cursor.pass_blanks();
        }
        Some(self.document.offset_of_index(cursor.index, Unit::Char))
    }
}

impl<'d> Cursor<'d> {
    fn at_start_of(node: Node<'d>, anchor: usize, at: usize) -> Option<Cursor<'d>> {
        let rest = node.source().filter(|_| node.kind() == NodeKind::Text)?;
        let index_at = |offset| node.document().index_at(offset, Unit::Char);
        let spans = node.spans();
        let gaps =
            spans.windows(2).rev().map(|it| index_at(it[0].end)..index_at(it[1].start)).collect();
        let index = index_at(spans.first()?.start);
        Some(Cursor { anchor, at, rest, index, has_references: node.data()? != rest, gaps })
    }

    /// The next character or reference.
    fn next(&self) -> &'d str {
        let is_reference =
            self.has_references && self.rest.starts_with('&') && starts_with_reference(self.rest);
        let length = match is_reference {
            true => self.rest.find(';').map(|it| it + 1),
            false => self.rest.chars().next().map(char::len_utf8),
        };
        &self.rest[..length.unwrap_or(0)]
    }

    fn pass_one(&mut self) {
        let passed = self.next();
        self.index += passed.chars().count();
        self.rest = &self.rest[passed.len()..];
    }

    fn pass_blanks(&mut self) {
        let is_passed = |it: &str| {
            it.starts_with(is_blank)
                || BLANK_REFERENCES.iter().any(|name| it.eq_ignore_ascii_case(name))
        };
        loop {
            if let Some(gap) = self.gaps.pop_if(|it| it.start <= self.index) {
                while self.index < gap.end && !self.rest.is_empty() {
                    self.pass_one();
                }
            } else if is_passed(self.next()) {
                self.pass_one();
            } else {
                return;
            }
        }
    }
}
