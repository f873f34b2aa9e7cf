//! Writing out optional tags, and dropping them.

use super::gone::Gone;
use crate::reading::Reading;
use crate::reading::template::Role;
use crate::rewrite::splice::Splices;
use crate::spec::{Name, Traits};
use crate::whitespace::is_space;
use crate::{Document, Node, NodeKind, Origin};

/// In reverse tree order, which puts inner elements first.
fn with_optional_end(document: &Document) -> impl Iterator<Item = Node<'_>> {
    let nodes = (0..document.node_count() as u32).rev().map(|id| document.at(id));
    nodes.filter(|node| node.record().name.has_optional_end() && node.origin() == Origin::Written)
}

pub(super) fn close(page: &Reading<'_>, splices: &mut Splices) {
    let (document, tape) = (&*page.masked, &page.masked.tree.tape);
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

pub(super) fn drop_optional(page: &Reading<'_>, gone: &Gone, splices: &mut Splices) {
    // Whatever includes a snippet goes on after its end.
    let is_whole_page = page.masked.root().children().any(|it| {
        it.kind() == NodeKind::Doctype || it.start_tag().is_some_and(|_| it.name() == "html")
    });
    let has_template_syntax = page.pieces.are_in_markup();
    let end = page.masked.tree.tape.newest();
    let last_token = (0..end).rfind(|&token| !gone.has_token(token));
    let mut is_dropped = vec![false; end as usize];
    for element in with_optional_end(&page.masked) {
        if !is_whole_page && Some(element.record().close) == last_token {
            continue;
        }
        let is_outer = matches!(element.record().name, Name::HTML | Name::HEAD | Name::BODY);
        // What `<body>{{ content }}` prints may not start a body by itself.
        let keeps_start_tag = page.is_as_written() || is_outer && has_template_syntax;
        let start_tag =
            element.start_tag().filter(|_| !keeps_start_tag && is_implied(element, gone));
        let end_tag = element
            .end_tag()
            .filter(|_| !(is_outer && page.is_as_written()) && is_ended(element, gone));
        for tag in start_tag.into_iter().chain(end_tag) {
            is_dropped[tag.index as usize] = page.pieces.touching(tag.text_span()).is_empty();
        }
    }
    // In source order, the splices need no sorting.
    for token in (0..end).filter(|&token| is_dropped[token as usize]) {
        splices.replace(page.masked.tree.tape.span(token), "", 0);
    }
}

/// Whether the next token would end the element as its end tag does.
fn is_ended(element: Node<'_>, gone: &Gone) -> bool {
    let (record, tape) = (element.record(), &element.document.tree.tape);
    let (name, next) = (record.name, gone.token_after(record.close));
    match (gone.first_kept(element.next_sibling(), Node::next_sibling), element.parent()) {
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
fn is_implied(element: Node<'_>, gone: &Gone) -> bool {
    let record = element.record();
    let follows_table_part = || {
        let previous = gone.first_kept(element.previous_sibling(), Node::previous_sibling);
        previous.is_some_and(|it| it.record().name.is(Traits::TABLE_PART))
    };
    let is_bare = record.attributes.start == record.attributes.end;
    let is_in_place =
        || element.parent().is_some_and(|it| it.kind() == NodeKind::Document || it.is_element());
    is_bare
        && record.name != Name::TR
        && is_implied_by_content(element, gone)
        && is_in_place()
        && !follows_table_part()
}

fn is_implied_by_content(element: Node<'_>, gone: &Gone) -> bool {
    let record = element.record();
    match gone.first_kept(element.first_child(), Node::next_sibling) {
        None => matches!(record.name, Name::HEAD | Name::BODY),
        Some(child) if child.is_element() => record.name.is_implied_by(child.record().name),
        Some(child) => {
            let starts_with_word =
                || child.source().and_then(|it| it.bytes().next()).is_some_and(|it| !is_space(it));
            record.name == Name::BODY && child.kind() == NodeKind::Text && starts_with_word()
        }
    }
}
