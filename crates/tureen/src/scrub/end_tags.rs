//! Writing out optional tags, and dropping them.

use crate::names::{Name, Traits};
use crate::splice::Splices;
use crate::template::{Masked, Role};
use crate::whitespace::is_space;
use crate::{Document, Node, NodeKind, Origin};

/// In reverse tree order, which puts inner elements first.
fn with_optional_end(document: &Document) -> impl Iterator<Item = Node<'_>> {
    let nodes = (0..document.node_count() as u32).rev().map(|id| document.at(id));
    nodes.filter(|node| node.record().name.has_optional_end() && node.origin() == Origin::Written)
}

pub(super) fn close(page: &Masked<'_>, splices: &mut Splices) {
    let (document, tape) = (&*page.document, &page.document.tree.tape);
    let is_logic = |role| matches!(role, Role::Opens | Role::Branches | Role::Closes);
    let logic: Vec<_> =
        page.pieces.all().iter().filter(|it| is_logic(it.role) && !it.is_enclosed).collect();
    let may_close_at_end = logic.is_empty() && !document.ends_inside_markup();
    for element in
        with_optional_end(document).filter(|it| !it.record().has_end_tag && !it.is_self_closed())
    {
        let (record, Some(inner)) = (element.record(), element.inner()) else { continue };
        // Where an element ends depends on the branch taken, and a part of a page may go on.
        let next_logic = logic.get(logic.partition_point(|piece| piece.span.start < inner.start));
        let is_in_doubt = next_logic.is_some_and(|piece| piece.span.start < inner.end)
            || record.close == tape.newest() && !may_close_at_end;
        let name = element.opening_token().tag_name_span().unwrap_or_default().of(page.text());
        if !is_in_doubt {
            splices.insert(end_of_content(element).max(inner.end), &format!("</{name}>"), 0);
        }
    }
}

/// The text that ends a `head` can start with whitespace that is still in it.
fn end_of_content(element: Node<'_>) -> u32 {
    let last = element.last_child().filter(|_| element.record().name == Name::HEAD);
    last.and_then(Node::outer).map_or(0, |span| span.end)
}

pub(super) fn drop_optional(page: &Masked<'_>, splices: &mut Splices) {
    // Whatever includes a snippet goes on after its end.
    let is_whole_page = page.document.root().children().any(|it| {
        it.kind() == NodeKind::Doctype || it.start_tag().is_some_and(|_| it.name() == "html")
    });
    for element in with_optional_end(&page.document) {
        if !is_whole_page && element.record().close + 1 == page.document.tree.tape.newest() {
            continue;
        }
        let is_outer = matches!(element.record().name, Name::HTML | Name::HEAD | Name::BODY);
        let start_tag =
            element.start_tag().filter(|_| !page.is_as_written() && is_implied(element));
        let end_tag =
            element.end_tag().filter(|_| !(is_outer && page.is_as_written()) && is_ended(element));
        for span in start_tag.into_iter().chain(end_tag).map(|tag| tag.text_span()) {
            if page.pieces.touching(span).is_empty() {
                splices.replace(span, "", 0);
            }
        }
    }
}

/// Whether the next token would end the element as its end tag does.
fn is_ended(element: Node<'_>) -> bool {
    let (record, tape) = (element.record(), &element.document.tree.tape);
    let (name, next) = (record.name, record.close + 1);
    match (element.next_sibling(), element.parent()) {
        (Some(sibling), _) => {
            sibling.is_element()
                && sibling.record().open == next
                && name.is_ended_by_sibling(sibling.record().name)
        }
        _ if name == Name::HTML => next == tape.newest(),
        (None, Some(parent)) => {
            parent.record().close == next && name.is_ended_with(parent.record().name)
        }
        (None, None) => false,
    }
}

/// Whether the parser would supply the element for its first child.
fn is_implied(element: Node<'_>) -> bool {
    let record = element.record();
    let follows_namesake =
        element.previous_sibling().is_some_and(|it| it.record().name.is(Traits::TABLE_PART));
    let is_bare = element.attributes().next().is_none();
    let is_in_place =
        element.parent().is_some_and(|it| it.kind() == NodeKind::Document || it.is_element());
    if !is_bare || !is_in_place || follows_namesake || record.name == Name::TR {
        return false;
    }
    match element.first_child() {
        None => matches!(record.name, Name::HEAD | Name::BODY),
        Some(child) if child.is_element() => record.name.is_implied_by(child.record().name),
        Some(child) => {
            let starts_with_word =
                child.source().and_then(|it| it.bytes().next()).is_some_and(|it| !is_space(it));
            record.name == Name::BODY && child.kind() == NodeKind::Text && starts_with_word
        }
    }
}
