//! Reading a document with some parts left out.

use std::borrow::Cow;
use std::sync::OnceLock;

use crate::source::Span;
use crate::text::Rendering;
use crate::{Document, Node, Selector};

/// A view of a document in which some elements, and all that they hold, are left out.
///
/// ```
/// use tureen::{Document, Selector};
///
/// let document = Document::parse("<body><p>Borscht<sup>[1]</sup></p>")?;
/// let pruned = document.without(&Selector::parse("sup")?);
/// let body = document.body().unwrap();
/// assert_eq!(pruned.text(body), "Borscht");
/// assert_eq!(pruned.inner_source(body).unwrap(), "<p>Borscht</p>");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Its methods are those of [`Node`], and panic if given a node of another document.
pub struct Pruned<'d> {
    document: &'d Document,
    omitted: Vec<bool>,
    /// The source of the omitted nodes, sorted and disjoint.
    cuts: Vec<Span>,
    rendering: OnceLock<Rendering>,
}

impl Document {
    /// A view without the elements that match `selector`.
    pub fn without(&self, selector: &Selector) -> Pruned<'_> {
        let mut omitted = vec![false; self.node_count()];
        let mut cuts = Vec::new();
        for element in self.select(selector) {
            if omitted[element.id as usize] {
                continue;
            }
            for node in (element.id..element.record().end).map(|id| self.at(id)) {
                omitted[node.id as usize] = true;
                cuts.extend(node.outer().or(node.end_tag().map(|tag| tag.text_span())));
            }
        }
        cuts.sort_by_key(|cut| cut.start);
        cuts.dedup_by(|next, cut| {
            let overlaps = next.start <= cut.end;
            cut.end = cut.end.max(if overlaps { next.end } else { 0 });
            overlaps
        });
        Pruned { document: self, omitted, cuts, rendering: OnceLock::new() }
    }
}

impl<'d> Pruned<'d> {
    fn own(&self, node: Node<'d>) -> Node<'d> {
        assert!(std::ptr::eq(node.document, self.document), "the node is from another document");
        node
    }

    fn omits(&self) -> impl Fn(u32) -> bool {
        |id| self.omitted[id as usize]
    }

    /// Whether the node is in the view.
    pub fn keeps(&self, node: Node<'d>) -> bool {
        !self.omits()(self.own(node).id)
    }

    /// See [`Node::text`].
    pub fn text(&self, node: Node<'d>) -> Cow<'_, str> {
        let rendering = self.rendering.get_or_init(|| Rendering::new(self.document, self.omits()));
        let shown = rendering.text_of(self.own(node));
        shown.map_or_else(|| node.text_content_without(self.omits()), Cow::Borrowed)
    }

    /// See [`Node::outer_html`].
    pub fn outer_html(&self, node: Node<'d>) -> String {
        self.own(node).serialize(true, self.omits())
    }

    /// See [`Node::inner_html`].
    pub fn inner_html(&self, node: Node<'d>) -> String {
        self.own(node).serialize(false, self.omits())
    }

    /// See [`Node::source`].
    pub fn source(&self, node: Node<'d>) -> Option<String> {
        self.own(node).outer().map(|span| self.cut(span))
    }

    /// See [`Node::inner_source`].
    pub fn inner_source(&self, node: Node<'d>) -> Option<String> {
        self.own(node).inner().map(|span| self.cut(span))
    }

    fn cut(&self, mut rest: Span) -> String {
        let text = self.document.source();
        let mut kept = String::new();
        let first = self.cuts.partition_point(|cut| cut.start < rest.start);
        let end = rest.end;
        for cut in self.cuts[first..].iter().take_while(|cut| cut.start < end) {
            kept.push_str(Span { end: cut.start, ..rest }.of(text));
            rest.start = cut.end.min(end);
        }
        kept + rest.of(text)
    }
}
