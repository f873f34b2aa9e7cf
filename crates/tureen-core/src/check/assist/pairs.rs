//! What belongs together: the two tags of an element, the statements of a template's block, and an
//! id with its references.

use std::ops::Range;

use super::{has_cursor, ids, items_at, start_tag, with_tree};
use crate::Document;
use crate::check::intent::{Element, IntendedTree, Item, Kind};
use crate::reading::template::Blocks;
use crate::source::Span;
use crate::spec::Name;

/// The places to highlight for the cursor, in order.
pub fn matching(document: &Document, cursor: usize) -> Vec<Range<usize>> {
    with_tree(document, |tree| {
        let spans = match named_at(tree, cursor) {
            Some(element) => name_spans(element),
            None => statements_of_block(tree, cursor),
        };
        if spans.is_empty() {
            return ids::mentions_at(tree, cursor).into_iter().map(|it| it.span).collect();
        }
        spans.into_iter().map(Span::range).collect()
    })
}

/// The names in the two tags of the element at the cursor, if typing in one should change both.
pub fn linked_names(document: &Document, cursor: usize) -> Option<[Range<usize>; 2]> {
    with_tree(document, |tree| {
        let element = named_at(tree, cursor).filter(|&it| !may_have_other_tags(it))?;
        let end_tag = element.end_tag()?;
        let is_alike = element.written_name() == end_tag.written_name();
        is_alike.then(|| [element.name_span().range(), end_tag.name_span().range()])
    })
}

/// The element that has the cursor on its name, in either tag.
pub(super) fn named_at<'t>(tree: &'t IntendedTree<'t>, cursor: usize) -> Option<Element<'t>> {
    let is_on_name = |item: &Item<'_>| {
        // The `<` counts, as that is where a cursor lands on a line.
        let opening = || Span { start: item.span().start, end: item.name_span().end };
        item.name() != Name::NONE
            && has_cursor(opening(), cursor)
            && !tree.has_template_syntax(opening())
    };
    let tag = items_at(tree, cursor).find(is_on_name)?;
    tag.closed_element().or(start_tag(tag))
}

pub(super) fn name_spans(element: Element<'_>) -> Vec<Span> {
    [Some(*element), element.end_tag()].into_iter().flatten().map(Item::name_span).collect()
}

/// Whether a template writes one of the element's tags in several ways, so that the two which are
/// paired are not all: `{% if a %}<p class=a>{% else %}<p>{% endif %}…</p>`.
pub(super) fn may_have_other_tags(element: Element<'_>) -> bool {
    let is_in_other_branch =
        |it: Item<'_>| it.kind() == Kind::Opaque && it.name() == element.name();
    match element.end_tag() {
        Some(end_tag) if element.is_in_same_branch(end_tag) => false,
        Some(_) => element.tree().items().any(is_in_other_branch),
        None => element.kind() == Kind::Opaque || element.logic_may_supply_partner(),
    }
}

/// The `if`, `else` and `endif` of the block that has the cursor on one of them.
fn statements_of_block(tree: &IntendedTree<'_>, cursor: usize) -> Vec<Span> {
    let (pieces, blocks) = (tree.template_pieces().all(), Blocks::new(tree.template_pieces()));
    let Some(at) = pieces.iter().position(|it| it.span.range().contains(&cursor)) else {
        return Vec::new();
    };
    let opener = blocks.opener_of(at).unwrap_or(at);
    let own =
        (opener..pieces.len()).filter(|&it| it == opener || blocks.opener_of(it) == Some(opener));
    let spans: Vec<_> = own.map(|it| pieces[it].span).collect();
    if spans.len() > 1 { spans } else { Vec::new() }
}
