//! Reading a document with some parts left out.

use std::borrow::Cow;
use std::sync::OnceLock;

use crate::source::Span;
use crate::text::Rendering;
use crate::{Document, Node, NodeKind, Origin, Selector};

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
    cuts: OnceLock<Vec<Span>>,
    rendering: OnceLock<Rendering>,
    text_nodes: OnceLock<Vec<u32>>,
}

impl Document {
    /// A view without the elements that match `selector`.
    pub fn without(&self, selector: &Selector) -> Pruned<'_> {
        let mut omitted = vec![false; self.node_count()];
        for element in self.select(selector) {
            if !omitted[element.id as usize] {
                omitted[element.id as usize..element.record().end as usize].fill(true);
            }
        }
        let (cuts, rendering, text_nodes) = Default::default();
        Pruned { document: self, omitted, cuts, rendering, text_nodes }
    }
}

/// The source that stands for the node itself, and not for what it holds.
fn own_source(node: Node<'_>) -> Vec<Span> {
    match (node.kind(), node.origin()) {
        (NodeKind::Element, origin) => {
            let start_tag = node.start_tag().filter(|_| origin == Origin::Written);
            start_tag.into_iter().chain(node.end_tag()).map(|tag| tag.text_span()).collect()
        }
        (NodeKind::Document | NodeKind::Fragment, _) | (_, Origin::Cloned) => Vec::new(),
        (NodeKind::Text, _) => node.runs().map(|run| run.span).collect(),
        _ => node.outer().into_iter().collect(),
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
        shown.map_or_else(
            || node.text_content_without(self.omits(), &self.text_nodes),
            Cow::Borrowed,
        )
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

    /// The spans of the omitted nodes, less whatever the parser has moved out of them.
    fn find_cuts(&self) -> Vec<Span> {
        let (mut spans, mut kept) = (Vec::new(), Vec::new());
        for node in (0..self.document.node_count() as u32).map(|id| self.document.at(id)) {
            match self.keeps(node) {
                true => kept.extend(own_source(node)),
                false => spans.extend(node.outer().or(node.end_tag().map(|tag| tag.text_span()))),
            }
        }
        spans.sort_by_key(|span| span.start);
        kept.sort_by_key(|span| span.start);
        let (mut cuts, mut kept, mut done) = (Vec::new(), kept.into_iter().peekable(), 0);
        for span in spans {
            done = span.start.max(done);
            while let Some(piece) = kept.next_if(|piece| piece.start < span.end) {
                cuts.extend((done < piece.start).then_some(Span { start: done, end: piece.start }));
                done = piece.end.max(done);
            }
            cuts.extend((done < span.end).then_some(Span { start: done, end: span.end }));
            done = span.end.max(done);
        }
        cuts
    }

    fn cut(&self, mut rest: Span) -> String {
        let (text, cuts) = (self.document.source(), self.cuts.get_or_init(|| self.find_cuts()));
        let mut kept = String::new();
        let first = cuts.partition_point(|cut| cut.end <= rest.start);
        let end = rest.end;
        for cut in cuts[first..].iter().take_while(|cut| cut.start < end) {
            kept.push_str(Span { end: cut.start.max(rest.start), ..rest }.of(text));
            rest.start = cut.end.min(end);
        }
        kept + rest.of(text)
    }
}
