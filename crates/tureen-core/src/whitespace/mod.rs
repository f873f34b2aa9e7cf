//! Which whitespace cannot show. Editing, scrubbing and formatting all ask here.
//!
//! Whitespace may come or go only at the edge of a block. The default stylesheet names the
//! blocks, and the page's own CSS can only take one away ([`css`]). Unknown and custom elements
//! are inline, and no edge is seen through an inline element, as it may draw an icon.
//!
//! [`Spacing`] answers for places in the tree, and [`gaps`] for places between tokens. In a
//! template, [`holds`] has what the engine needs besides.

mod conventions;
mod css;
pub(crate) mod gaps;
pub(crate) mod holds;
mod shape;
mod verbatim;

use self::css::ElementEffects;
use self::shape::{Outside, Shape};
pub(crate) use self::verbatim::Verbatim;
use crate::reading::Reading;
use crate::scan::{Chunk, Stretch};
use crate::{Document, Node, NodeKind, probe};

/// The whitespace that CSS collapses, which leaves out the form feed.
pub(crate) const fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\t' | b'\r')
}

/// The bytes of a chunk for which [`is_space`] holds.
#[inline(always)]
pub(crate) fn spaces(chunk: Chunk<'_>) -> u32 {
    chunk.any_of(*b" \n\t\r")
}

#[inline(always)]
pub(crate) fn trim_start(text: Stretch<'_>) -> Stretch<'_> {
    text.from(text.find(|chunk| !spaces(chunk)))
}

/// The text without the whitespace at its ends. If all is blank, that is its end.
#[inline(always)]
pub(crate) fn trim(text: Stretch<'_>) -> Stretch<'_> {
    let text = trim_start(text);
    text.until(text.find_end(|chunk| !spaces(chunk)))
}

/// The length of the whitespace at the start.
pub(crate) fn leading_space(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|&&byte| is_space(byte)).count()
}

#[inline]
pub(crate) fn is_blank(text: &str) -> bool {
    text.bytes().all(is_space)
}

/// Whether the node is a text that is written as whitespace alone.
#[inline(always)]
pub(crate) fn is_blank_text(node: Node<'_>) -> bool {
    let (record, text) = (node.record(), node.document.source());
    record.kind == NodeKind::Text
        && match record.only_run() {
            Some(run) => trim_start(Stretch::new(text, run.span.range())).is_empty(),
            None => node.runs().all(|run| is_blank(run.span.of(text))),
        }
}

#[derive(Clone, Copy, Default)]
struct NodeSpacing {
    shape: Shape,
    is_free_before: bool,
    is_free_after: bool,
    /// Whether the next thing after the node is the edge of a block.
    precedes_edge: bool,
    /// Whether whitespace directly in it can be free at all. In an empty element it is left to
    /// `:empty`.
    has_free_places: bool,
    /// Whether its content ends where a line does.
    ends_at_edge: bool,
    /// Whether an edge comes just before the child that the forward pass is at, and just after the
    /// one that the backward pass is at.
    has_edge_behind: bool,
    has_edge_ahead: bool,
}

impl NodeSpacing {
    #[inline(always)]
    fn new(node: Node<'_>, shape: Shape) -> NodeSpacing {
        let ends_at_edge = shape.has_block_edges && !may_end_elsewhere(node);
        NodeSpacing {
            shape,
            has_free_places: shape.has_only_blocks && !shape.preserves,
            ends_at_edge,
            has_edge_behind: shape.has_block_edges,
            has_edge_ahead: ends_at_edge,
            ..NodeSpacing::default()
        }
    }
}

/// What a page's own CSS does to each of its trees. Keep it between the passes over one page, so long
/// as they leave its elements and its CSS alone: it takes the longest to work out.
#[derive(Default)]
pub(crate) struct KnownStyles(Vec<ElementEffects>);

pub(crate) struct Spacing(Vec<NodeSpacing>);

impl Spacing {
    /// One for each of [`Reading::trees`].
    pub fn of_each_tree(
        reading: &Reading<'_>,
        verbatim: &Verbatim,
        styles: &mut KnownStyles,
    ) -> Vec<Spacing> {
        // A template may be printed in mid-line. A compiler trims the ends of a component.
        let is_inline = reading.is_template && !reading.pieces.has_components();
        let root = if is_inline { Shape::PART_OF_LINE } else { Shape::ROOT };
        if styles.0.len() != reading.trees().count() {
            styles.0 = reading.trees().map(|_| ElementEffects::default()).collect();
        }
        let of_tree =
            |(tree, effects)| Spacing::in_root(tree, reading.text(), root, verbatim, effects);
        reading.trees().zip(&mut styles.0).map(of_tree).collect()
    }

    pub fn new(document: &Document) -> Spacing {
        let (verbatim, mut effects) = Default::default();
        Spacing::in_root(document, document.source(), Shape::ROOT, &verbatim, &mut effects)
    }

    /// `text` is the document's source, unmasked.
    fn in_root(
        document: &Document,
        text: &str,
        root: Shape,
        verbatim: &Verbatim,
        effects: &mut ElementEffects,
    ) -> Spacing {
        let mut doubts = effects.of(document).iter().copied();
        let has_conventions = conventions::may_apply(document, text);
        let mut spacing = Spacing(Vec::with_capacity(document.node_count()));
        spacing
            .0
            .push(NodeSpacing { has_free_places: true, ..NodeSpacing::new(document.root(), root) });
        let mut unclosed = Vec::new();
        for (id, record) in (0..).zip(&document.tree.nodes).skip(1) {
            probe::step();
            let (node, parent) = (document.at(id), record.parent as usize);
            let around = spacing.0[parent].shape;
            if record.kind != NodeKind::Element {
                spacing.add(node, around.of_other_child(node));
                continue;
            }
            let mut shape = around.of_element(node, doubts.next().unwrap_or_default());
            shape.preserves |= has_conventions && conventions::preserves(node, text)
                || verbatim.preserves(node, text);
            if shape.is_plain_inline && !record.has_end_tag && !may_end_elsewhere(node) {
                unclosed.push(node);
            }
            spacing.add(node, shape);
        }
        (1..document.node_count() as u32).rev().for_each(|id| spacing.look_ahead(document.at(id)));
        unclosed.into_iter().for_each(|inline| spacing.look_past_end(inline));
        spacing
    }

    /// Adds the next node in tree order, and notes whether an edge comes before it.
    #[inline(always)]
    fn add(&mut self, node: Node<'_>, shape: Shape) {
        let parent = &mut self.0[node.record().parent as usize];
        let is_free_before = parent.has_edge_behind;
        let is_free_after = shape.outside.passes(is_free_before);
        parent.has_edge_behind = is_free_after;
        parent.has_free_places |=
            (node.is_element() | (shape.outside != Outside::Skipped)) & !parent.shape.preserves;
        self.0.push(NodeSpacing { is_free_before, is_free_after, ..NodeSpacing::new(node, shape) });
    }

    /// Notes whether an edge comes after the node. Call this for siblings from last to first.
    #[inline(always)]
    fn look_ahead(&mut self, node: Node<'_>) {
        let outside = self.0[node.id as usize].shape.outside;
        let parent = &mut self.0[node.record().parent as usize];
        let (after, before) = (parent.has_edge_ahead, outside.passes(parent.has_edge_ahead));
        parent.has_edge_ahead = before;
        let may_be_free = parent.has_free_places;
        let own = &mut self.0[node.id as usize];
        own.precedes_edge = may_be_free & after;
        own.is_free_after = may_be_free & (own.is_free_after | after);
        own.is_free_before = may_be_free & (own.is_free_before | before);
    }

    /// An inline element with no end tag ends with the block around it: `<p><b>a </p>`.
    fn look_past_end(&mut self, inline: Node<'_>) {
        let own = &mut self.0[inline.id as usize];
        if own.precedes_edge {
            (own.ends_at_edge, own.has_edge_ahead) = (true, true);
            let children: Vec<_> = inline.children().collect();
            children.into_iter().rev().for_each(|child| self.look_ahead(child));
        }
    }

    /// Whether all whitespace in a text, or directly in an element, may show as it is written.
    #[inline]
    pub fn preserves(&self, node: Node<'_>) -> bool {
        self.0[node.id as usize].shape.preserves
    }

    /// The same as [`is_blank_text`], from memory.
    #[inline]
    pub fn is_blank(&self, node: Node<'_>) -> bool {
        node.kind() == NodeKind::Text && self.0[node.id as usize].shape.outside == Outside::Skipped
    }

    /// Whether whitespace may come or go just before the node, or at the start of a text.
    #[inline]
    pub fn is_free_before(&self, node: Node<'_>) -> bool {
        self.0[node.id as usize].is_free_before
    }

    #[inline]
    pub fn is_free_after(&self, node: Node<'_>) -> bool {
        self.0[node.id as usize].is_free_after
    }

    /// The same for the place after the last child.
    #[inline]
    pub fn is_free_at_end(&self, parent: Node<'_>) -> bool {
        let own = self.0[parent.id as usize];
        let is_empty = parent.record().end == parent.id + 1;
        own.has_free_places && (is_empty || own.has_edge_behind || own.ends_at_edge)
    }

    #[inline]
    fn is_free_at_start(&self, mut parent: Node<'_>) -> bool {
        while parent.record().end > parent.id + 1 {
            match parent.document.at(parent.id + 1) {
                contents if contents.kind() == NodeKind::Fragment => parent = contents,
                first => return self.is_free_before(first),
            }
        }
        self.is_free_at_end(parent)
    }
}

/// In a template, an element with no end tag may be in another branch than what seems to end it.
#[inline(always)]
fn may_end_elsewhere(node: Node<'_>) -> bool {
    let record = node.record();
    !record.has_end_tag
        && node.is_element()
        && !record.name.has_optional_end()
        && node.document.parser.template_dialect().is_some()
}
