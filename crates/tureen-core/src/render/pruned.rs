//! Reading a document with some parts left out.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::text::Rendering;
use super::{Action, NodeSet, Policy, Reveal, Shown};
use crate::source::Span;
use crate::{Document, Node, NodeId, NodeKind, Origin, Selector};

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
/// [`Document::without`] makes one from a selector, and [`Document::without_nodes`] and
/// [`Document::only_nodes`] from a [`NodeSet`]. Its methods are those of [`Node`], and panic if
/// given a node of another document.
pub struct Pruned<'d> {
    document: &'d Document,
    /// With each node, this has all that the node holds.
    omitted: NodeSet,
    reveal: Reveal,
    /// The source of the omitted nodes, sorted and disjoint.
    cuts: OnceLock<Vec<Span>>,
    rendering: OnceLock<Rendering>,
    text_nodes: OnceLock<Vec<u32>>,
}

impl Document {
    /// A view without the elements that match `selector`.
    pub fn without(&self, selector: &Selector) -> Pruned<'_> {
        self.without_nodes(&self.select(selector).collect())
    }

    /// A view without these nodes and what they hold. [`NodeSet`] has an example.
    pub fn without_nodes(&self, nodes: &NodeSet) -> Pruned<'_> {
        Pruned::new(self, nodes.with_descendants(self), Reveal::NOTHING)
    }

    /// A view of only these nodes, what they hold, and the elements around them.
    ///
    /// ```
    /// use tureen::{Document, Selector};
    ///
    /// let document = Document::parse("<ul>Soups<li>Miso<li class=hot>Pho</ul>")?;
    /// let hot = document.only_nodes(&document.select(&Selector::parse(".hot")?).collect());
    /// assert_eq!(hot.inner_html(document.body().unwrap()), r#"<ul><li class="hot">Pho</li></ul>"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn only_nodes(&self, nodes: &NodeSet) -> Pruned<'_> {
        let mut kept = nodes.with_descendants(self);
        kept.insert(self.root());
        // Going backwards reaches each node before its parent.
        for node in self.nodes().skip(1).rev() {
            if kept.contains(node) {
                kept.insert(NodeId(node.record().parent));
            }
        }
        let omitted = self.nodes().filter(|&node| !kept.contains(node)).collect();
        Pruned::new(self, omitted, Reveal::NOTHING)
    }
}

/// The policy that drops a set of nodes.
struct Without<'s>(&'s NodeSet);

impl<'d> Policy<'d> for Without<'_> {
    #[inline]
    fn action(&mut self, node: Node<'d>) -> Action {
        if self.0.contains(node) { Action::Drop } else { Action::Keep }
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
    fn new(document: &'d Document, omitted: NodeSet, reveal: Reveal) -> Pruned<'d> {
        let (cuts, rendering, text_nodes) = Default::default();
        Pruned { document, omitted, reveal, cuts, rendering, text_nodes }
    }

    /// Makes its text and its walks include what a reader can unfold. See [`Shown::with_folded`].
    #[must_use]
    pub fn with_folded(self) -> Pruned<'d> {
        Pruned::new(self.document, self.omitted, self.reveal.or(Reveal::FOLDED))
    }

    /// Makes its text and its walks include hidden elements. See [`Shown::with_hidden`].
    #[must_use]
    pub fn with_hidden(self) -> Pruned<'d> {
        Pruned::new(self.document, self.omitted, self.reveal.or(Reveal::HIDDEN))
    }

    /// The document that this is a view of.
    pub fn document(&self) -> &'d Document {
        self.document
    }

    /// The view as a document of its own, on which every way of reading works, selectors included.
    ///
    /// It has the same source, so positions are those of the original, and [`Node::source`] still
    /// has what is left out. It is only for reading: as its tree is not that of its source, it
    /// cannot be edited, formatted or scrubbed.
    ///
    /// ```
    /// let document = tureen::Document::parse("<nav><a>Home</a></nav><a>Leek</a>")?;
    /// let rest = document.without(&"nav".parse()?).to_document();
    /// assert_eq!(rest.select_one(&"a".parse()?).unwrap().span(), Some(22..33));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_document(&self) -> Document {
        self.document.pruned(self.omits())
    }

    /// Every node that is not in the view.
    pub fn left_out(&self) -> &NodeSet {
        &self.omitted
    }

    /// See [`Node::shown`].
    pub fn shown(&self, node: Node<'d>) -> Shown<'d, '_> {
        self.own(node).shown().without(&self.omitted).revealing(self.reveal)
    }

    fn own(&self, node: Node<'d>) -> Node<'d> {
        assert!(std::ptr::eq(node.document, self.document), "the node is from another document");
        node
    }

    fn omits(&self) -> impl Fn(u32) -> bool {
        |id| self.omitted.contains(NodeId(id))
    }

    /// Whether the node is in the view.
    pub fn keeps(&self, node: Node<'d>) -> bool {
        !self.omits()(self.own(node).id)
    }

    /// See [`Node::text`].
    pub fn text(&self, node: Node<'d>) -> Cow<'_, str> {
        let shown = self.rendering().text_of(self.own(node));
        shown.map_or_else(
            || node.text_content_without(self.omits(), &self.text_nodes),
            Cow::Borrowed,
        )
    }

    fn rendering(&self) -> &Rendering {
        let render = || Rendering::new(self.document, self.shown(self.document.root()));
        self.rendering.get_or_init(render)
    }

    /// The innermost element around each place where a reader sees `text`, in tree order.
    ///
    /// Letter case is ignored, and so are soft hyphens. Any run of whitespace equals any other.
    ///
    /// ```
    /// let document = tureen::Document::parse("<div><p>Leek&nbsp;<b>soup</b><p>Miso</div>")?;
    /// let whole = document.without_nodes(&Default::default());
    /// assert_eq!(whole.elements_showing("leek soup")[0].name(), "p");
    /// # Ok::<(), tureen::Error>(())
    /// ```
    #[doc(hidden)]
    pub fn elements_showing(&self, text: &str) -> Vec<Node<'d>> {
        self.rendering().elements_showing(self.document, text)
    }

    /// See [`Node::outer_html`].
    pub fn outer_html(&self, node: Node<'d>) -> String {
        self.own(node).outer_html_with(&mut Without(&self.omitted))
    }

    /// See [`Node::inner_html`].
    pub fn inner_html(&self, node: Node<'d>) -> String {
        self.own(node).inner_html_with(&mut Without(&self.omitted))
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
        for node in self.document.nodes() {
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
