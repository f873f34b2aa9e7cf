//! Which elements are open at a place.

use std::collections::{HashMap, HashSet};

use super::{raw_text, start_tags};
use crate::check::intent::{Element, IntendedTree, Kind, indentation_width};
use crate::reading::template::Blocks;
use crate::source::Span;

/// How many of the open elements have a say in what may be typed.
const REACH: usize = 64;

/// The elements that are open at an offset between two items, from the innermost outwards.
pub fn open_elements<'t>(
    tree: &'t IntendedTree<'t>,
    offset: usize,
) -> impl Iterator<Item = Element<'t>> {
    let innermost = tree.last_item_before(offset).and_then(|before| {
        let is_open = |it: &Element<'_>| {
            it.kind() == Kind::Start || it.end_tag().is_some() || raw_text(*it).is_some()
        };
        match before.closed_element() {
            // The `</i>` of `<b><i></b></i>` is outside its element's parent.
            Some(closed) if closed.last_item() == before => closed.parent(),
            Some(_) => before.parent(),
            None => before.as_element().filter(is_open).or(before.parent()),
        }
    });
    std::iter::successors(innermost, |element| element.parent())
}

/// The elements that are open where a tag is typed, from the innermost outwards.
///
/// The checker ends an element that has no end tag where that was likeliest lost. An author who is
/// still typing has not lost it, so here it stays open until the indentation has left it. And where
/// the checker follows a template's first branch, this follows the one that the author is in.
pub fn open_to_author<'t>(
    tree: &'t IntendedTree<'t>,
    offset: usize,
    is_end_tag: bool,
) -> Vec<Element<'t>> {
    let meant: HashSet<_> = open_elements(tree, offset).map(|it| it.id()).collect();
    let others = earlier_branches(tree, offset);
    let own_branch_start = others.iter().map(|it| it.end).min().unwrap_or(u32::MAX);
    let (mut open, mut ids) = (Vec::new(), meant.clone());
    for element in start_tags(tree).take_while(|it| (it.span().start as usize) < offset) {
        let is_in_open = || element.parent().is_none_or(|it| ids.contains(&it.id()));
        let is_passed_over = element.kind() == Kind::Opaque
            && element.name().is_known()
            && element.span().start >= own_branch_start;
        if meant.contains(&element.id()) || is_passed_over || lacks_end_tag(element) && is_in_open()
        {
            ids.insert(element.id());
            open.push(element);
        }
    }
    let (line, indent) = (tree.line(offset as u32), indentation_before(tree.text(), offset));
    let is_left = |element: Element<'_>| {
        let own = element.layout();
        let is_outdented = indent < own.indent || indent == own.indent && !is_end_tag;
        // A page with no indentation says nothing by it.
        let is_evident = own.indent > 0 || element.next().is_some_and(|it| it.layout().indent > 0);
        lacks_end_tag(element) && own.last_line as usize + 1 < line && is_outdented && is_evident
    };
    let is_in_other_branch = |element: Element<'_>| {
        others.iter().any(|it| it.range().contains(&(element.span().start as usize)))
    };
    open.into_iter()
        .rev()
        .take(REACH)
        .filter(|&it| !is_left(it) && !is_in_other_branch(it))
        .collect()
}

fn lacks_end_tag(element: Element<'_>) -> bool {
    element.kind() == Kind::Start
        && element.end_tag().is_none()
        && !element.name().has_optional_end()
}

/// That of the offset's line, but for any blanks after the offset.
fn indentation_before(text: &str, offset: usize) -> u32 {
    let line = text[..offset].rsplit(['\r', '\n']).next().unwrap_or_default();
    indentation_width(&line[..line.len() - line.trim_ascii_start().len()])
}

/// For each block of a template around the offset, the branches before the one that holds it.
fn earlier_branches(tree: &IntendedTree<'_>, offset: usize) -> Vec<Span> {
    let (pieces, blocks) = (tree.template_pieces().all(), Blocks::new(tree.template_pieces()));
    let mut by_opener = HashMap::new();
    for (index, piece) in
        pieces.iter().enumerate().take_while(|(_, it)| (it.span.start as usize) < offset)
    {
        let Some(opener) = blocks.opener_of(index) else { continue };
        if piece.opens > 0 {
            by_opener
                .insert(opener, Span { start: pieces[opener].span.start, end: piece.span.start });
        } else {
            by_opener.remove(&opener);
        }
    }
    by_opener.into_values().collect()
}
