//! Which whitespace cannot show. Editing, scrubbing and formatting all ask here.
//!
//! Whitespace may come or go only at the edge of a block. The default stylesheet names the
//! blocks, and the page's own CSS can only take one away ([`css`]). Unknown and custom elements
//! are inline, and no edge is seen through an inline element, as it may draw an icon.
//!
//! [`Spacing`] answers for places in the tree, and [`gaps`] for places between tokens.

mod css;
pub(crate) mod gaps;
mod shape;
mod statements;

use std::ops::Range;

use self::shape::{Outside, Shape};
use crate::{Document, Node, NodeKind, probe};

/// The whitespace that CSS collapses, which leaves out the form feed.
pub(crate) const fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\t' | b'\r')
}

/// The length of the whitespace at the start. Indentation is taken eight spaces at a time.
#[inline]
pub(crate) fn leading_space(bytes: &[u8]) -> usize {
    let mut at = 0;
    while bytes.get(at).is_some_and(|&byte| is_space(byte)) {
        at += 1;
        if let Some(&word) = bytes[at..].first_chunk() {
            at += (u64::from_le_bytes(word) ^ u64::from_le_bytes([b' '; 8])).trailing_zeros()
                as usize
                / 8;
        }
    }
    at
}

/// The lengths of the whitespace at the start and at the end. If all is blank, it is at the start.
#[inline]
pub(crate) fn margins(text: &str) -> (usize, usize) {
    let bytes = text.as_bytes();
    let leading = leading_space(bytes);
    (leading, bytes[leading..].iter().rev().take_while(|&&byte| is_space(byte)).count())
}

/// The ranges of a text's whitespace.
pub(crate) fn runs_of_space(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        let start = at + bytes[at..].iter().position(|&byte| is_space(byte))?;
        at = start + bytes[start..].iter().take_while(|&&byte| is_space(byte)).count();
        Some(start..at)
    })
}

#[inline]
pub(crate) fn is_blank(text: &str) -> bool {
    leading_space(text.as_bytes()) == text.len()
}

#[derive(Clone, Copy, Default)]
struct Facts {
    shape: Shape,
    is_free_before: bool,
    is_free_after: bool,
    is_free_at_end: bool,
    /// Whether the next thing after the node is the edge of a block.
    precedes_edge: bool,
}

pub(crate) struct Spacing(Vec<Facts>);

impl Spacing {
    pub fn new(document: &Document) -> Spacing {
        let doubts = css::doubts(document);
        let mut spacing = Spacing(vec![Facts::default(); document.node_count()]);
        spacing.0[0].shape = Shape::ROOT;
        let mut children = Vec::new();
        for parent in 0..document.node_count() as u32 {
            let end = document.record(parent).end;
            let next = |&child: &u32| Some(document.record(child).end).filter(|&next| next < end);
            children.clear();
            children.extend(std::iter::successors(Some(parent + 1).filter(|&it| it < end), next));
            let shape = spacing.0[parent as usize].shape;
            for &child in &children {
                probe::step();
                spacing.0[child as usize].shape =
                    shape.of_child(document.at(child), doubts[child as usize]);
            }
            if !children.is_empty() {
                spacing.mark_children(document.at(parent), &children);
            }
        }
        spacing
    }

    fn mark_children(&mut self, parent: Node<'_>, children: &[u32]) {
        let Facts { shape, precedes_edge, .. } = self.0[parent.id as usize];
        // Whitespace in an empty element is left to `:empty`.
        let has_content = parent.id == 0
            || shape.has_only_blocks
            || children.iter().any(|&child| {
                parent.document.at(child).is_element()
                    || self.0[child as usize].shape.outside != Outside::Skipped
            });
        if shape.preserves || !has_content {
            return;
        }
        let pass = |at_edge: bool, child: Shape| match child.outside {
            Outside::Block => true,
            Outside::Skipped => at_edge,
            Outside::Inline => false,
        };
        let mut follows_edge = shape.has_block_edges;
        for &child in children {
            let facts = &mut self.0[child as usize];
            facts.is_free_before = follows_edge;
            follows_edge = pass(follows_edge, facts.shape);
            facts.is_free_after = follows_edge;
        }
        let ends_with_block =
            shape.is_plain_inline && precedes_edge && !parent.record().has_end_tag;
        let mut precedes_edge = shape.has_block_edges || ends_with_block;
        self.0[parent.id as usize].is_free_at_end = follows_edge || precedes_edge;
        for &child in children.iter().rev() {
            let facts = &mut self.0[child as usize];
            facts.precedes_edge = precedes_edge;
            facts.is_free_after |= precedes_edge;
            precedes_edge = pass(precedes_edge, facts.shape);
            facts.is_free_before |= precedes_edge;
        }
    }

    /// Whether all whitespace in a text, or directly in an element, may show as it is written.
    pub fn preserves(&self, node: Node<'_>) -> bool {
        self.0[node.id as usize].shape.preserves
    }

    fn is_blank(&self, text: Node<'_>) -> bool {
        self.0[text.id as usize].shape.outside == Outside::Skipped
    }

    /// Whether whitespace may come or go just before the node, or at the start of a text.
    pub fn is_free_before(&self, node: Node<'_>) -> bool {
        self.0[node.id as usize].is_free_before
    }

    pub fn is_free_after(&self, node: Node<'_>) -> bool {
        self.0[node.id as usize].is_free_after
    }

    /// The same for the place after the last child.
    pub fn is_free_at_end(&self, parent: Node<'_>) -> bool {
        let facts = self.0[parent.id as usize];
        let is_empty = parent.record().end == parent.id + 1;
        facts.is_free_at_end
            || is_empty && (parent.id == 0 || facts.shape.has_only_blocks && !facts.shape.preserves)
    }

    fn is_free_at_start(&self, parent: Node<'_>) -> bool {
        match parent.document.at(parent.id + 1) {
            first if !parent.contains(first) => self.is_free_at_end(parent),
            contents if contents.kind() == NodeKind::Fragment => self.is_free_at_start(contents),
            first => self.is_free_before(first),
        }
    }
}
