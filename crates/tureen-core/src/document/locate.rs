//! Finding the position, the token and the node at an offset.
//!
//! An offset counts the bytes of the input, in whatever encoding it has, as spans do. One that
//! falls inside a character stands for the start of that character.

use super::{Document, Node, Token, nodes_of_tokens};
use crate::source::Span;
use crate::tree_builder::record::{NO_NODE, ROOT};
use crate::{NodeKind, Origin, Position, Unit, probe};

impl Document {
    /// Like [`Document::position`], with the column counted in `unit`.
    ///
    /// ```
    /// use tureen::{Document, Unit};
    ///
    /// let document = Document::parse("<p>\r\n🥣<b>hot</b>")?;
    /// assert_eq!(document.position_in(9, Unit::Utf16).to_string(), "2:3");
    /// assert_eq!(document.offset_at(2, 3, Unit::Utf16), Some(9));
    /// assert_eq!(document.node_at(9).unwrap().name(), "b");
    /// # Ok::<(), tureen::Error>(())
    /// ```
    pub fn position_in(&self, offset: usize, unit: Unit) -> Position {
        self.source.position_in(offset, unit)
    }

    /// The byte offset of a line and a column, both counted from 1. It is `None` if either is 0
    /// or there is no such line. As in an editor, a column past the end of its line is that end.
    pub fn offset_at(&self, line: usize, column: usize, unit: Unit) -> Option<usize> {
        self.source.offset_at(line, column, unit)
    }

    /// How many units of [`Document::source`] come before a byte offset: the index that slices the
    /// same text in Python ([`Unit::Char`]) or JavaScript ([`Unit::Utf16`]). A byte-order mark counts.
    #[inline]
    pub fn index_at(&self, offset: usize, unit: Unit) -> usize {
        self.source.index_at(offset, unit)
    }

    /// The reverse of [`Document::index_at`]. An index past the end gives the end of the input.
    pub fn offset_of_index(&self, index: usize, unit: Unit) -> usize {
        self.source.offset_of_index(index, unit)
    }

    /// The token that holds the byte at `offset`, or `None` at and past the end of the input.
    pub fn token_at(&self, offset: usize) -> Option<Token<'_>> {
        let last = (offset < self.as_bytes().len()).then(|| self.tree.tape.newest() - 1)?;
        Some(self.token(self.tree.tape.token_at(self.source.text_offset(offset) as u32).min(last)))
    }

    /// The node that the byte at `offset` belongs to, or `None` at and past the end of the input.
    ///
    /// A tag belongs to its element. What the parser drops, such as a stray end tag, belongs to the
    /// innermost element that is written around it, or else to the root.
    pub fn node_at(&self, offset: usize) -> Option<Node<'_>> {
        let token = self.token_at(offset)?;
        let owners = Owners::new(self);
        let text = owners.text_at(self.source.text_offset(offset) as u32);
        Some(self.at(text.unwrap_or(owners.of_tokens[token.index as usize])))
    }
}

/// The node that each part of the source belongs to. The tree cannot be searched for that, as the
/// parser moves nodes out of source order: `<table><tr>a` puts the text before the table.
struct Owners {
    /// For each token, its node. For text and for dropped tokens, the element around it.
    of_tokens: Vec<u32>,
    /// The runs of text in source order, with their nodes. One token can give several.
    of_text: Vec<(Span, u32)>,
}

impl Owners {
    fn new(document: &Document) -> Owners {
        let mut of_tokens = nodes_of_tokens(document);
        let mut open: Vec<u32> = Vec::new();
        probe::steps(of_tokens.len());
        for (owner, token) in of_tokens.iter_mut().zip(0..) {
            while open.pop_if(|element| document.record(*element).close <= token).is_some() {}
            match (*owner != NO_NODE).then(|| document.record(*owner)) {
                Some(it) if it.kind == NodeKind::Element && it.open == token => open.push(*owner),
                Some(it) if it.kind != NodeKind::Text => {}
                _ => *owner = open.last().copied().unwrap_or(ROOT),
            }
        }
        let mut of_text: Vec<_> = (0..document.node_count() as u32)
            .map(|id| document.at(id))
            .filter(|node| node.kind() == NodeKind::Text && node.origin() == Origin::Written)
            .flat_map(|node| node.runs().map(move |run| (run.span, node.id)))
            .collect();
        of_text.sort_by_key(|(span, _)| (span.start, span.end));
        Owners { of_tokens, of_text }
    }

    fn text_at(&self, offset: u32) -> Option<u32> {
        let earlier = self.of_text.partition_point(|(span, _)| span.start <= offset);
        let &(span, node) = self.of_text[..earlier].last()?;
        (offset < span.end).then_some(node)
    }
}
