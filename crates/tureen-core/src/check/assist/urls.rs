//! The URLs that are written in a page.
//!
//! [`Document::links`] gives those that a browser finds, and so loses the ones that a missing quote
//! or `-->` hides.

use std::ops::Range;

use super::{raw_text, start_tags, with_tree};
use crate::Document;
use crate::check::intent::Element;
use crate::css;
use crate::document::mapped::{Mapped, SourceMap};
use crate::links::urls_in;
use crate::spec::Name;
use crate::spec::attributes::{self, ValueKind};
use crate::tokenizer::{AttributeRecord, Decoding, Run};

/// See [`urls`].
#[derive(Debug, Default)]
pub struct Urls {
    /// The place of each, and its text, decoded and not resolved.
    pub all: Vec<(Range<usize>, String)>,
    /// The `href` of the first `base`.
    pub base: Option<String>,
}

/// The URLs in attributes and styles that have no template syntax, in order.
pub fn urls(document: &Document) -> Urls {
    with_tree(document, |tree| {
        let mut urls = Urls::default();
        for element in start_tags(tree) {
            let mut found = Vec::new();
            let mut add = |url: Mapped<'_>| {
                if !url.text.is_empty() && !tree.has_template_syntax(url.span()) {
                    found.push((url.span().range(), url.text.into_owned()));
                }
            };
            element.attributes().iter().for_each(|it| each_url(element, it, &mut add));
            if let Some(span) = raw_text(element).filter(|_| element.name() == Name::STYLE) {
                let run = Run { span, decoding: Decoding::Raw };
                let sheet = Mapped::of_run(tree.masked_text(), &SourceMap::default(), run);
                css::urls(&sheet, css::Context::Sheet, |url, _| add(url));
            }
            if element.name() == Name::BASE {
                urls.base = urls.base.or(found.pop().map(|(_, url)| url));
            } else {
                urls.all.append(&mut found);
            }
        }
        urls
    })
}

pub(super) fn each_url<'t>(
    element: Element<'t>,
    attribute: &AttributeRecord,
    mut found: impl FnMut(Mapped<'t>),
) {
    if let Some(kind) = kind_of(element, attribute).filter(|_| !attribute.value.is_empty()) {
        urls_in(kind, value_of(element, attribute), |url, _| found(url));
    }
}

pub(super) fn kind_of(element: Element<'_>, attribute: &AttributeRecord) -> Option<ValueKind> {
    let name = attribute.name.of(element.tree().masked_text());
    let owner = element.name().within(element.namespace());
    attributes::value_kind(owner, name.as_bytes(), |other| element.value(other))
}

/// The decoded value, with filler in place of its template syntax.
pub(super) fn value_of<'t>(element: Element<'t>, attribute: &AttributeRecord) -> Mapped<'t> {
    let run = Run { span: attribute.value, decoding: Decoding::Attribute };
    Mapped::of_run(element.tree().masked_text(), &SourceMap::default(), run)
}
