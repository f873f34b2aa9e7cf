//! What lines, indentation and comments say about which tags belong together.
//!
//! Counting decides whether there is an error. These scores only decide where. They are
//! rough weights of evidence, and `tests/check_seeded.rs` measures any change to them.

use super::page::{Kind, Mark, NONE, Page};
use super::vocabulary;
use crate::names::{Name, Traits};
use crate::probe;
use crate::source::BOM;

const TAB_WIDTH: u32 = 4;
/// Longer comments and class lists are not compared.
const LONGEST_HINT: usize = 120;

/// The score of two tags that stand one below the other.
pub(super) const ALIGNED: i32 = 40;

#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub line: u32,
    pub last_line: u32,
    /// That of its first line.
    pub indent: u32,
    pub starts_line: bool,
}

fn width(blanks: &str) -> u32 {
    blanks
        .bytes()
        .fold(0, |sum, blank| sum.saturating_add(if blank == b'\t' { TAB_WIDTH } else { 1 }))
}

pub(super) fn line_starts(text: &str) -> Vec<u32> {
    let bytes = text.as_bytes();
    let mut starts = vec![if text.starts_with(BOM) { BOM.len() as u32 } else { 0 }];
    let ends = memchr::memchr2_iter(b'\n', b'\r', bytes);
    let ends = ends.filter(|&at| !bytes[at..].starts_with(b"\r\n"));
    starts.extend(ends.map(|at| at as u32 + 1));
    starts
}

pub(super) fn places(text: &str, line_starts: &[u32], marks: &[Mark]) -> Vec<Place> {
    let mut line = 0;
    let mut line_of = |offset: u32| {
        while line_starts.get(line + 1).is_some_and(|&next| next <= offset) {
            line += 1;
        }
        line as u32
    };
    let (mut measured, mut indent, mut first) = (u32::MAX, 0, 0);
    let place = |mark: &Mark| {
        probe::step();
        let line = line_of(mark.span.start);
        if line != measured {
            let start = line_starts[line as usize] as usize;
            let is_blank = |byte: &u8| matches!(byte, b' ' | b'\t');
            let end = start + text[start..].bytes().take_while(is_blank).count();
            (measured, indent, first) = (line, width(&text[start..end]), end as u32);
        }
        let last_line = line_of(mark.span.end - 1);
        Place { line, last_line, indent, starts_line: first == mark.span.start }
    };
    marks.iter().map(place).collect()
}

/// How much an end tag looks like that of a start tag.
pub(super) fn fit(page: &Page<'_>, start: u32, end: u32) -> i32 {
    let (open, close) = (page.place(start), page.place(end));
    let by_layout = match (open.starts_line, close.starts_line) {
        _ if open.last_line == close.line => ALIGNED,
        (true, true) if open.indent == close.indent => ALIGNED,
        (false, true) if open.indent == close.indent => 24,
        (true, true) if open.indent.abs_diff(close.indent) == 1 => 8,
        (false, true) => 4,
        (_, false) if open.indent <= close.indent => 16,
        _ => 0,
    };
    by_layout + if is_named_after(page, start, end) { 48 } else { 0 }
}

/// Whether a comment such as `<!-- /.card -->` follows the end tag and names the start tag.
pub(super) fn is_named_after(page: &Page<'_>, start: u32, end: u32) -> bool {
    let Some(next) = page.marks.get(end as usize + 1) else { return false };
    if next.kind != Kind::Opaque || next.span.len() > LONGEST_HINT {
        return false;
    }
    let Some(comment) = next.span.of(page.text).strip_prefix("<!--") else { return false };
    let comment = comment.trim_end_matches(['-', '>']);
    let words = comment.split(|c: char| !c.is_alphanumeric() && c != '-' && c != '_');
    ["id", "class"].iter().filter_map(|name| hint(page, start, name)).any(|value| {
        let is_word = |name: &str| words.clone().any(|word| word.eq_ignore_ascii_case(name));
        value.split_ascii_whitespace().any(is_word)
    })
}

pub(super) fn hint<'d>(page: &Page<'d>, element: u32, name: &str) -> Option<&'d str> {
    let attributes = page.mark(element).attributes;
    let attribute =
        (attributes.end - attributes.start <= 16).then(|| page.attribute(element, name));
    Some(attribute??.value.of(page.text)).filter(|value| (1..=LONGEST_HINT).contains(&value.len()))
}

/// How much a mark looks like a child of an element.
pub(super) fn nesting(page: &Page<'_>, parent: u32, child: u32) -> i32 {
    let (outer, inner) = (page.place(parent), page.place(child));
    // Comments, scripts and included snippets often ignore the indentation around them.
    let is_free = page.mark(child).kind == Kind::Opaque
        || page.name(child) == Name::SCRIPT
        || inner.indent == 0 && outer.indent > 0;
    let by_layout = match inner.starts_line && inner.indent <= outer.indent {
        false => 0,
        true if is_free => -4,
        true => -8,
    };
    by_layout + if are_twins(page, parent, child) { -8 } else { 0 }
}

/// How much a mark looks like the next sibling of another.
pub(super) fn following(page: &Page<'_>, earlier: u32, mark: u32) -> i32 {
    let (before, here) = (page.place(earlier), page.place(mark));
    let by_layout = match (before.starts_line, here.starts_line) {
        (true, true) if before.indent == here.indent => 16,
        (false, true) if before.indent == here.indent => 8,
        (_, false) if before.line == here.line => 12,
        (_, false) => 4,
        _ => 0,
    };
    by_layout + if are_twins(page, earlier, mark) { 12 } else { 0 }
}

/// How much a mark looks like the first child of an element.
pub(super) fn leading(page: &Page<'_>, parent: u32, child: u32) -> i32 {
    match page.place(child) {
        Place { starts_line: false, .. } => 4,
        Place { indent, .. } if indent > page.place(parent).indent => 16,
        _ => 0,
    }
}

/// What an element's own layout is worth as evidence: where it is careless, a misfit means little.
pub(super) fn tidiness(page: &Page<'_>, parent: u32, element: u32) -> i32 {
    let place = page.place(element);
    let is_stepped = match parent {
        NONE => element + 1 < page.len() && page.place(element + 1).indent > place.indent,
        _ => place.indent > page.place(parent).indent,
    };
    // An attribute on a line of its own is indented by anything that indents reliably.
    let after_name =
        &page.text[page.name_span(element).end as usize..page.span(element).end as usize];
    let blanks = &after_name[..after_name.len() - after_name.trim_ascii_start().len()];
    if blanks.rsplit_once(['\n', '\r']).is_some_and(|(_, indent)| width(indent) <= place.indent) {
        return -ALIGNED;
    }
    if place.starts_line && is_stepped { 20 } else { 0 }
}

fn are_twins(page: &Page<'_>, a: u32, b: u32) -> bool {
    page.name(a) == page.name(b)
        && page.mark(b).is_element()
        && hint(page, a, "class").is_some_and(|class| Some(class) == hint(page, b, "class"))
}

/// Zero, or less for a child that HTML does not expect in such a parent.
pub(super) fn suitability(parent: &Mark, child: &Mark) -> i32 {
    const NEVER: i32 = -120;
    const RARELY: i32 = -16;
    if !child.is_element() && child.kind != Kind::Text {
        return 0;
    }
    let is_script = matches!(child.name, Name::SCRIPT | Name::STYLE | Name::TEMPLATE);
    let is_part = child.name.is(Traits::TABLE_PART);
    let is_option = matches!(child.name, Name::OPTION | Name::OPTGROUP);
    let is_list = matches!(parent.name, Name::UL | Name::OL | Name::MENU);
    let is_root = matches!(child.name, Name::SVG | Name::MATH);
    match parent.name {
        _ if is_script => 0,
        name if vocabulary::holds_only_table_parts(name) != is_part => NEVER,
        Name::SELECT if !is_option => RARELY,
        Name::SELECT | Name::DATALIST | Name::OPTGROUP => 0,
        _ if is_option || is_list != (child.name == Name::LI) => RARELY,
        Name::SVG if is_root || child.kind == Kind::Text => RARELY,
        Name::FOREIGNOBJECT => 0,
        _ if child.is_element() && !is_root && parent.is_foreign != child.is_foreign => NEVER,
        name if name == child.name && vocabulary::cannot_nest(name) => NEVER,
        name if vocabulary::holds_only_phrasing(name) && child.name.is(Traits::BLOCK) => RARELY,
        _ => 0,
    }
}
