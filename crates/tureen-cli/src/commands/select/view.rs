//! Reading nodes as `--without` and `--absolute` say.

use std::borrow::Cow;
use std::collections::HashMap;

use tureen::iter::Links;
use tureen::{Node, Pruned};

pub struct View<'d> {
    pruned: Option<Pruned<'d>>,
    /// For each attribute that is one URL, by its offset, the resolved URL.
    urls: HashMap<usize, String>,
}

impl<'d> View<'d> {
    pub fn new(pruned: Option<Pruned<'d>>, links: Option<Links<'d>>) -> View<'d> {
        let urls = links.into_iter().flatten().filter_map(|link| {
            let attribute =
                link.attribute().filter(|it| it.value().trim() == link.value().trim())?;
            Some((attribute.span().start, link.url().into_owned()))
        });
        View { pruned, urls: urls.collect() }
    }

    pub fn attribute(&self, node: Node<'d>, name: &str) -> Option<Cow<'_, str>> {
        let attribute = node.find_attribute(name)?;
        let url = (!self.urls.is_empty()).then(|| self.urls.get(&attribute.span().start));
        Some(url.flatten().map_or_else(|| attribute.value(), Cow::from))
    }

    pub fn keeps(&self, node: Node<'d>) -> bool {
        self.pruned.as_ref().is_none_or(|pruned| pruned.keeps(node))
    }

    pub fn text(&self, node: Node<'d>) -> Cow<'_, str> {
        self.pruned.as_ref().map_or_else(|| node.text(), |pruned| pruned.text(node))
    }

    /// The node as written. One that has no source is serialized.
    pub fn source(&self, node: Node<'d>, inner: bool) -> Cow<'d, str> {
        let source = match (&self.pruned, inner) {
            (None, false) => node.source().map(Cow::Borrowed),
            (None, true) => node.inner_source().map(Cow::Borrowed),
            (Some(pruned), false) => pruned.source(node).map(Cow::Owned),
            (Some(pruned), true) => pruned.inner_source(node).map(Cow::Owned),
        };
        source.unwrap_or_else(|| self.serialization(node, inner).into())
    }

    pub fn serialization(&self, node: Node<'d>, inner: bool) -> String {
        match (&self.pruned, inner) {
            (None, false) => node.outer_html(),
            (None, true) => node.inner_html(),
            (Some(pruned), false) => pruned.outer_html(node),
            (Some(pruned), true) => pruned.inner_html(node),
        }
    }
}
