//! Reading nodes with parts left out and URLs resolved.

use std::borrow::Cow;
use std::sync::OnceLock;

use tureen_core::iter::Links;
use tureen_core::render::{NodeSet, ShownEdge};
use tureen_core::{Document, Link, Node, NodeKind, Pruned};

use super::custom_urls;

/// A way to read the nodes of one document.
#[derive(Debug)]
pub struct View<'d> {
    pruned: Option<Pruned<'d>>,
    links: Option<Links<'d>>,
    is_serializing: bool,
    /// All of `links`, in tree order.
    listed: OnceLock<Vec<Link<'d>>>,
    /// The nodes whose text is not blank.
    with_text: OnceLock<NodeSet>,
}

impl<'d> View<'d> {
    /// With `pruned`, what that leaves out is not read. With `links`, the URLs in attributes are
    /// resolved as those links are.
    pub fn new(pruned: Option<Pruned<'d>>, links: Option<Links<'d>>) -> View<'d> {
        let (listed, with_text) = Default::default();
        View { pruned, links, is_serializing: false, listed, with_text }
    }

    /// Makes [`View::source`] serialize. A document from [`Pruned::to_document`] needs this, as its
    /// source still has what was left out.
    #[must_use]
    #[doc(hidden)]
    pub fn serializing(self, is_serializing: bool) -> View<'d> {
        View { is_serializing, ..self }
    }

    /// The decoded value of an attribute.
    ///
    /// Where no standard says that it holds a URL, it is resolved if its name does (`data-src`,
    /// `data-lazy-url`), or if it is a custom attribute, a `value` or a `content` that is plainly a
    /// path (`/menu`, `soup.jpg`).
    pub fn attribute(&self, node: Node<'d>, name: &str) -> Option<Cow<'_, str>> {
        self.resolved(node, name, false)
    }

    /// Like [`View::attribute`], for one that the caller takes for a URL: any custom attribute is
    /// resolved, and any other that is plainly a path.
    pub fn url(&self, node: Node<'d>, name: &str) -> Option<Cow<'_, str>> {
        self.resolved(node, name, true)
    }

    fn resolved(&self, node: Node<'d>, name: &str, is_meant_as_url: bool) -> Option<Cow<'d, str>> {
        let value = node.attribute(name)?;
        let Some(links) = &self.links else { return Some(value) };
        let guess = || custom_urls::kind_of(&name.to_ascii_lowercase(), &value, is_meant_as_url);
        match node.value_kind(name).or_else(guess) {
            Some(kind) => links.resolve(node, name, kind),
            None => Some(value),
        }
    }

    /// The links of a node and of all that it holds, if the view was given links.
    pub fn links(&self, node: Node<'d>) -> &[Link<'d>] {
        let all = self.links.iter().flat_map(Links::clone);
        let listed =
            self.listed.get_or_init(|| all.filter(|it| self.keeps(it.element())).collect());
        let place = |index| listed.partition_point(|link| link.element().id().index() < index);
        &listed[place(node.index_range().start)..place(node.index_range().end)]
    }

    /// Whether [`View::text`] is more than whitespace, without putting that text together.
    pub(super) fn has_text(&self, node: Node<'d>) -> bool {
        self.with_text.get_or_init(|| self.find_nodes_with_text(node.document())).contains(node)
    }

    /// A node that is shown has the text that shows in it, and any other has all its text.
    fn find_nodes_with_text(&self, document: &'d Document) -> NodeSet {
        let root = document.root();
        let walk = self.pruned.as_ref().map_or_else(|| root.shown(), |pruned| pruned.shown(root));
        let entered = |edge| match edge {
            ShownEdge::Enter(it) | ShownEdge::Text(it) => Some(it.node()),
            ShownEdge::Leave(_) => None,
        };
        let shown: NodeSet = walk.filter_map(entered).collect();
        let (mut with_any, mut with_shown) = (NodeSet::new(), NodeSet::new());
        // Going backwards reaches each node before its parent.
        for node in document.nodes().rev().filter(|&node| self.keeps(node)) {
            let is_filled = node.kind() == NodeKind::Text && !node.text_content().trim().is_empty();
            if is_filled || with_any.contains(node) {
                with_any.extend(node.parent().into_iter().chain([node]));
            }
            if is_filled && shown.contains(node) || with_shown.contains(node) {
                with_shown.extend(node.parent().into_iter().chain([node]));
            }
        }
        with_any.iter().filter(|&id| with_shown.contains(id) || !shown.contains(id)).collect()
    }

    /// Whether the node is not left out.
    pub fn keeps(&self, node: Node<'d>) -> bool {
        self.pruned.as_ref().is_none_or(|pruned| pruned.keeps(node))
    }

    /// The text that a reader sees.
    pub fn text(&self, node: Node<'d>) -> Cow<'_, str> {
        self.pruned.as_ref().map_or_else(|| node.text(), |pruned| pruned.text(node))
    }

    /// The node as written, or with `inner` its content. One that has no source is serialized.
    pub fn source(&self, node: Node<'d>, inner: bool) -> Cow<'d, str> {
        let source = match (&self.pruned, inner) {
            _ if self.is_serializing => None,
            (None, false) => node.source().map(Cow::Borrowed),
            (None, true) => node.inner_source().map(Cow::Borrowed),
            (Some(pruned), false) => pruned.source(node).map(Cow::Owned),
            (Some(pruned), true) => pruned.inner_source(node).map(Cow::Owned),
        };
        source.unwrap_or_else(|| self.serialization(node, inner).into())
    }

    /// A browser's `outerHTML`, or with `inner` its `innerHTML`.
    pub fn serialization(&self, node: Node<'d>, inner: bool) -> String {
        match (&self.pruned, inner) {
            (None, false) => node.outer_html(),
            (None, true) => node.inner_html(),
            (Some(pruned), false) => pruned.outer_html(node),
            (Some(pruned), true) => pruned.inner_html(node),
        }
    }
}
