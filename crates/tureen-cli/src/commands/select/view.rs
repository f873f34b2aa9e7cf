//! Reading nodes in the same way with and without `--without`.

use std::borrow::Cow;

use tureen::{Node, Pruned};

pub struct View<'d>(pub Option<Pruned<'d>>);

impl<'d> View<'d> {
    pub fn keeps(&self, node: Node<'d>) -> bool {
        self.0.as_ref().is_none_or(|pruned| pruned.keeps(node))
    }

    pub fn text(&self, node: Node<'d>) -> Cow<'_, str> {
        self.0.as_ref().map_or_else(|| node.text(), |pruned| pruned.text(node))
    }

    /// The node as written. One that has no source is serialized.
    pub fn source(&self, node: Node<'d>, inner: bool) -> Cow<'d, str> {
        let source = match (&self.0, inner) {
            (None, false) => node.source().map(Cow::Borrowed),
            (None, true) => node.inner_source().map(Cow::Borrowed),
            (Some(pruned), false) => pruned.source(node).map(Cow::Owned),
            (Some(pruned), true) => pruned.inner_source(node).map(Cow::Owned),
        };
        source.unwrap_or_else(|| self.serialization(node, inner).into())
    }

    pub fn serialization(&self, node: Node<'d>, inner: bool) -> String {
        match (&self.0, inner) {
            (None, false) => node.outer_html(),
            (None, true) => node.inner_html(),
            (Some(pruned), false) => pruned.outer_html(node),
            (Some(pruned), true) => pruned.inner_html(node),
        }
    }
}
