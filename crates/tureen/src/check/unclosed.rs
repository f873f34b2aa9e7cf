//! Saying that an element lacks its end tag, and where that belongs.

use super::branches::Branches;
use super::diagnostic::Finding;
use super::layout::{self, ALIGNED};
use super::page::{Kind, NONE, Page};
use super::pairing::{Tree, Unclosed};
use super::{rules, vocabulary};
use crate::names::Traits;

/// A deeper line is not copied into a fix, which keeps the output linear.
const DEEPEST_INDENT: u32 = 400;

pub(super) fn missing_end_tag(
    page: &Page<'_>,
    tree: &Tree,
    branches: &Branches,
    unclosed: &Unclosed,
) -> Finding {
    let element = unclosed.element;
    let message = format!("this {} is never closed", page.show(element));
    let mut finding = Finding::new(rules::UNCLOSED_ELEMENT, page.span(element), message)
        .label("opened here")
        .guess(unclosed.is_guess);
    for &rival in &unclosed.rivals {
        finding = finding.related(page.span(rival), "or it may be this one");
    }
    let next = tree.link(element).next;
    if let Some((end_tag, why)) = evidence(page, tree, unclosed) {
        finding = finding.related(page.span(end_tag), why);
    } else if next < page.len() && page.mark(next).kind == Kind::End && !unclosed.is_guess {
        let label = format!("{} comes while it is still open", page.show(next));
        finding = finding.related(page.span(next), label);
    }
    let is_sure = unclosed.is_clear
        && is_end_plain(page, tree, element)
        && branches.of(element) == branches.of(next);
    with_end_tag(finding, page, tree, element, is_sure)
}

/// For an end tag that HTML lets be left out, in a strict check.
pub(super) fn omitted_end_tag(
    page: &Page<'_>,
    tree: &Tree,
    branches: &Branches,
    element: u32,
    holds_fault: bool,
) -> Finding {
    let message = format!("this {} has no end tag of its own", page.show(element));
    let finding = Finding::new(rules::UNCLOSED_ELEMENT, page.span(element), message);
    let next = tree.link(element).next;
    let is_sure = branches.of(element) == branches.of(next) && !holds_fault;
    with_end_tag(finding.label("opened here"), page, tree, element, is_sure)
}

/// The end tag that a browser gives to the element, and why it seems to be another's.
fn evidence(page: &Page<'_>, tree: &Tree, unclosed: &Unclosed) -> Option<(u32, String)> {
    let owner = unclosed.owner.filter(|_| !unclosed.is_guess)?;
    let end_tag = Some(tree.link(owner).partner).filter(|&it| it != NONE && it > owner)?;
    let (shown, line) = (page.describe(owner), page.line_of(owner));
    let why = if layout::is_named_after(page, owner, end_tag) {
        format!("its comment names {shown} on line {line}, so it probably belongs to that one")
    } else if page.place(end_tag).starts_line && layout::fit(page, owner, end_tag) >= ALIGNED {
        format!("lines up with {shown} on line {line}, so it probably belongs to that one")
    } else {
        format!("probably belongs to {shown} on line {line}")
    };
    Some((end_tag, why))
}

/// Whether there is only one sensible place for the end tag.
fn is_end_plain(page: &Page<'_>, tree: &Tree, element: u32) -> bool {
    let link = tree.link(element);
    let (open, last) = (page.place(element), page.place(link.next - 1));
    let is_last_child = link.next == page.len() || page.mark(link.next).kind == Kind::End;
    let has_one_child = link.next == element + 1 || tree.link(element + 1).next == link.next;
    let fills_parent = is_last_child && has_one_child && link.parent.wrapping_add(1) == element;
    if fills_parent && !(page.name(element).is(Traits::FORMATTING) && last.last_line > open.line) {
        return true;
    }
    let is_indented = link.parent != NONE && page.place(link.parent).indent < open.indent;
    let is_followed_well = link.next == page.len() || {
        let after = page.place(link.next);
        let is_level =
            if is_last_child { after.indent < open.indent } else { after.indent == open.indent };
        after.starts_line && (is_level || is_last_child && link.parent == NONE)
    };
    let is_in_tidy_parent =
        link.parent == NONE || vocabulary::is_skeleton(page.name(link.parent)) || {
            let end_tag = tree.link(link.parent).partner;
            is_indented && (end_tag == NONE || layout::fit(page, link.parent, end_tag) >= ALIGNED)
        };
    if !open.starts_line || !is_followed_well || !is_in_tidy_parent {
        return false;
    }
    if last.last_line > open.last_line && link.next > element + 1 {
        let children = std::iter::successors(Some(element + 1), |&child| {
            Some(tree.links.get(child as usize)?.next)
        });
        let mut places =
            children.take_while(|&child| child < link.next).map(|child| page.place(child));
        let first = page.place(element + 1);
        return first.starts_line
            && first.indent > open.indent
            && places.all(|place| place.indent == first.indent || !place.starts_line);
    }
    // What starts a line of prose may end anywhere in it.
    let name = page.name(element);
    let is_prose = !name.is(Traits::BLOCK) && page.mark(link.next - 1).kind == Kind::Text;
    (is_indented || name.is(Traits::HEADING)) && !is_prose
}

/// Adds the help and the fix. The end tag gets a line of its own if the content has.
fn with_end_tag(
    finding: Finding,
    page: &Page<'_>,
    tree: &Tree,
    element: u32,
    is_sure: bool,
) -> Finding {
    let last = tree.link(element).next - 1;
    let (at, open) = (page.span(last).end, page.place(element));
    let (shown, line) = (page.show_end(element), page.line(at - 1));
    let end_tag = format!("</{}>", page.written_name(element));
    let ends_line = last + 1 == page.len() || page.place(last + 1).starts_line;
    let is_laid_out = open.starts_line
        && ends_line
        && last > element
        && page.place(element + 1).starts_line
        && !page.name(element).is(Traits::PREFORMATTED)
        && open.indent <= DEEPEST_INDENT;
    let hedge = if is_sure { "" } else { ", probably" };
    if !is_laid_out {
        let help = format!("add {shown}{hedge} on line {line}");
        return finding.help(help).insert(at, end_tag, is_sure);
    }
    let (line_end, indentation) = page.line_opening(page.line_of(element));
    let help = format!("add {shown}{hedge} after line {line}");
    finding.help(help).insert(at, [line_end, indentation, &end_tag].concat(), is_sure)
}
