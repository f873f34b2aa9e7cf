//! Ids, and the attributes that refer to them.

use std::ops::Range;

use percent_encoding::percent_decode_str;

use super::urls::{each_url, kind_of, value_of};
use super::{has_cursor, start_tags, with_tree};
use crate::Document;
use crate::check::intent::{Element, IntendedTree};
use crate::source::Span;
use crate::spec::Name;
use crate::spec::attributes::ValueKind;
use crate::tokenizer::AttributeRecord;

/// One place where an id is given or referred to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// The id, decoded.
    pub name: String,
    /// Without any `#`.
    pub span: Range<usize>,
    /// Whether it is an `id`, or the `name` of an `a` or a `map`.
    pub is_target: bool,
}

/// Every mention of the id at the cursor, in order.
pub fn mentions(document: &Document, cursor: usize) -> Vec<Mention> {
    with_tree(document, |tree| mentions_at(tree, cursor))
}

/// The id to which a URL with this fragment leads.
pub fn anchor(document: &Document, fragment: &str) -> Option<Range<usize>> {
    with_tree(document, |tree| target(tree, &percent_decode_str(fragment).decode_utf8_lossy()))
}

pub(super) fn mentions_at(tree: &IntendedTree<'_>, cursor: usize) -> Vec<Mention> {
    let Some(element) = tree.last_item_before(cursor).and_then(super::start_tag) else {
        return Vec::new();
    };
    let is_at_cursor = |it: &Mention| {
        let has_sign = tree.text()[..it.span.start].ends_with('#');
        has_cursor(Span::new(it.span.start - usize::from(has_sign), it.span.end), cursor)
    };
    let Some(own) = mentions_in(element).into_iter().find(is_at_cursor) else { return Vec::new() };
    start_tags(tree).flat_map(mentions_in).filter(|it| it.name == own.name).collect()
}

pub(super) fn target(tree: &IntendedTree<'_>, name: &str) -> Option<Range<usize>> {
    let mut all = start_tags(tree).flat_map(mentions_in);
    all.find(|it| it.is_target && it.name == name).map(|it| it.span)
}

/// Those that have no template syntax, and so are known.
pub(super) fn mentions_in(element: Element<'_>) -> Vec<Mention> {
    let mut found = Vec::new();
    for attribute in element.attributes().iter().filter(|it| !it.value.is_empty()) {
        in_attribute(element, attribute, &mut |name, span, is_target| {
            if !name.is_empty() && !element.tree().has_template_syntax(span) {
                found.push(Mention { name: name.to_owned(), span: span.range(), is_target });
            }
        });
    }
    found
}

fn in_attribute(
    element: Element<'_>,
    attribute: &AttributeRecord,
    found: &mut impl FnMut(&str, Span, bool),
) {
    let name = attribute.name.of(element.tree().masked_text());
    let value = value_of(element, attribute);
    let names_anchor =
        matches!(element.name(), Name::A | Name::MAP) && name.eq_ignore_ascii_case("name");
    if names_anchor || name.eq_ignore_ascii_case("id") {
        return found(&value.text, value.span(), true);
    }
    match kind_of(element, attribute) {
        Some(ValueKind::IdReference) => found(&value.text, value.span(), false),
        Some(ValueKind::IdReferences) => {
            let mut start = 0;
            for word in value.text.split(|it: char| it.is_ascii_whitespace()) {
                found(word, value.span_of(start..start + word.len()), false);
                start += word.len() + 1;
            }
        }
        Some(_) => each_url(element, attribute, |url| {
            if let Some(fragment) = url.text.strip_prefix('#') {
                let name = percent_decode_str(fragment).decode_utf8_lossy();
                found(&name, url.span_of(1..url.text.len()), false);
            }
        }),
        None => {
            // Libraries take a selector, as in `data-bs-target="#menu"` and `hx-target="#menu"`.
            let lower_case = name.to_ascii_lowercase();
            let takes_selector = lower_case.starts_with("data-") || lower_case.starts_with("hx-");
            let is_plain =
                |id: &&str| id.chars().all(|it| it.is_alphanumeric() || "-_".contains(it));
            let is_meant = |id: &&str| lower_case == "usemap" || takes_selector && is_plain(id);
            if let Some(id) = value.text.strip_prefix('#').filter(is_meant) {
                found(id, value.span_of(1..value.text.len()), false);
            }
        }
    }
}
