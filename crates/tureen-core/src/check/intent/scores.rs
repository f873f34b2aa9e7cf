//! What lines, indentation, comments and names say about which tags belong together.
//!
//! Counting decides whether there is an error. These scores only decide where.

use super::layout::{self, Layout};
use super::page::{ItemId, ItemRecord, Kind, Page};
use super::weights;
use crate::spec::{Name, Traits};

/// Longer comments and class lists are not compared, which keeps the cost of a score bounded.
const LONGEST_HINT: usize = 120;
/// For the same reason, a tag with more attributes is not searched.
const MOST_ATTRIBUTES: u32 = 16;

/// How much an end tag looks like that of a start tag.
pub fn as_end_tag(page: &Page<'_>, start: ItemId, end: ItemId) -> i32 {
    let (open, close) = (page.layout(start), page.layout(end));
    let by_layout = match (open.starts_line, close.starts_line) {
        _ if open.last_line == close.line => weights::ALIGNED,
        (true, true) if open.indent == close.indent => weights::ALIGNED,
        (false, true) if open.indent == close.indent => weights::END_ALIGNED_WITH_LINE,
        (true, true) if open.indent.abs_diff(close.indent) == 1 => weights::END_NEARLY_ALIGNED,
        (false, true) => weights::END_OF_INLINE_START,
        (_, false) if open.indent <= close.indent => weights::END_AFTER_CONTENT,
        _ => 0,
    };
    by_layout
        + if is_named_by_comment(page, start, end) { weights::END_NAMED_BY_COMMENT } else { 0 }
}

/// Whether the evidence for a pair is as good as that of two tags one below the other.
pub fn lines_up(page: &Page<'_>, start: ItemId, end: ItemId) -> bool {
    as_end_tag(page, start, end) >= weights::ALIGNED
}

/// Whether a comment such as `<!-- /.card -->` follows the end tag and names the start tag.
pub fn is_named_by_comment(page: &Page<'_>, start: ItemId, end: ItemId) -> bool {
    page.following(end).is_some_and(|next| names(page, next, start))
}

/// Whether an item is a comment that has the id or a class of the start tag among its words.
pub fn names(page: &Page<'_>, item: ItemId, start: ItemId) -> bool {
    if page[item].kind != Kind::Opaque || page[item].span.len() > LONGEST_HINT {
        return false;
    }
    let Some(comment) = page[item].span.of(page.text).strip_prefix("<!--") else { return false };
    let comment = comment.trim_end_matches(['-', '>']);
    let words = comment.split(|c: char| !c.is_alphanumeric() && c != '-' && c != '_');
    ["id", "class"].iter().filter_map(|name| short_value(page, start, name)).any(|value| {
        let is_word = |name: &str| words.clone().any(|word| word.eq_ignore_ascii_case(name));
        value.split_ascii_whitespace().any(is_word)
    })
}

/// An attribute's value as written, unless it is empty, or costly to find or to compare.
pub fn short_value<'d>(page: &Page<'d>, element: ItemId, name: &str) -> Option<&'d str> {
    if !(1..=MOST_ATTRIBUTES).contains(&page.attribute_count(element)) {
        return None;
    }
    let value = page.attribute(element, name)?.value.of(page.text);
    (1..=LONGEST_HINT).contains(&value.len()).then_some(value)
}

/// How much an item looks like a child of an element.
pub fn as_child(page: &Page<'_>, parent: ItemId, child: ItemId) -> i32 {
    let (outer, inner) = (page.layout(parent), page.layout(child));
    let often_ignores_indentation = page[child].kind == Kind::Opaque
        || page[child].name == Name::SCRIPT
        || inner.indent == 0 && outer.indent > 0;
    let by_layout = match inner.starts_line && inner.indent <= outer.indent {
        false => 0,
        true if often_ignores_indentation => weights::CARELESS_CHILD_NOT_INDENTED,
        true => weights::CHILD_NOT_INDENTED,
    };
    by_layout + if look_alike(page, parent, child) { weights::CHILD_LOOKS_ALIKE } else { 0 }
}

/// How much an item looks like the next sibling of another.
pub fn as_next_sibling(page: &Page<'_>, earlier: ItemId, item: ItemId) -> i32 {
    let (before, here) = (page.layout(earlier), page.layout(item));
    let by_layout = match (before.starts_line, here.starts_line) {
        (true, true) if before.indent == here.indent => weights::SIBLING_ALIGNED,
        (false, true) if before.indent == here.indent => weights::SIBLING_ALIGNED_WITH_LINE,
        (_, false) if before.line == here.line => weights::SIBLING_ON_SAME_LINE,
        (_, false) => weights::SIBLING_INLINE,
        _ => 0,
    };
    by_layout + if look_alike(page, earlier, item) { weights::SIBLING_LOOKS_ALIKE } else { 0 }
}

/// How much an item looks like the first child of an element.
pub fn as_first_child(page: &Page<'_>, parent: ItemId, child: ItemId) -> i32 {
    match page.layout(child) {
        Layout { starts_line: false, .. } => weights::FIRST_CHILD_INLINE,
        inner if inner.indent > page.layout(parent).indent => weights::FIRST_CHILD_INDENTED,
        _ => 0,
    }
}

/// What an element's own layout is worth as evidence: where it is careless, a misfit means little.
pub fn tidiness(page: &Page<'_>, parent: Option<ItemId>, element: ItemId) -> i32 {
    let own = page.layout(element);
    let is_stepped = match parent {
        Some(parent) => own.indent > page.layout(parent).indent,
        None => page.following(element).is_some_and(|next| page.layout(next).indent > own.indent),
    };
    // An attribute on a line of its own is indented by anything that indents reliably.
    let after_name =
        &page.text[page.name_span(element).end as usize..page[element].span.end as usize];
    let blanks = &after_name[..after_name.len() - after_name.trim_ascii_start().len()];
    let attribute_indent = blanks.rsplit_once(['\n', '\r']).map(|(_, it)| layout::width(it));
    if attribute_indent.is_some_and(|indent| indent <= own.indent) {
        return weights::CARELESS_ELEMENT;
    }
    if own.starts_line && is_stepped { weights::TIDY_ELEMENT } else { 0 }
}

fn look_alike(page: &Page<'_>, a: ItemId, b: ItemId) -> bool {
    let class = |element| short_value(page, element, "class");
    page[a].name == page[b].name
        && page[b].is_element()
        && class(a).is_some_and(|own| Some(own) == class(b))
}

/// Zero, or less for a child that HTML does not expect in such a parent.
pub fn by_names(parent: &ItemRecord, child: &ItemRecord) -> i32 {
    use weights::{CHILD_NEVER_FITS as NEVER, CHILD_RARELY_FITS as RARELY};
    if !child.is_element() && child.kind != Kind::Text {
        return 0;
    }
    let is_script = matches!(child.name, Name::SCRIPT | Name::STYLE | Name::TEMPLATE);
    let is_part = child.name.is(Traits::TABLE_PART);
    let is_option = matches!(child.name, Name::OPTION | Name::OPTGROUP);
    let is_list = matches!(parent.name, Name::UL | Name::OL | Name::MENU);
    let is_root = child.name.opens_namespace().is_some();
    match parent.name {
        _ if is_script => 0,
        name if name.holds_only_table_parts() != is_part => NEVER,
        Name::SELECT if !is_option => RARELY,
        Name::SELECT | Name::DATALIST | Name::OPTGROUP => 0,
        _ if is_option || is_list != (child.name == Name::LI) => RARELY,
        Name::SVG if is_root || child.kind == Kind::Text => RARELY,
        Name::FOREIGNOBJECT => 0,
        _ if child.is_element() && !is_root && parent.is_foreign != child.is_foreign => NEVER,
        name if name == child.name && name.cannot_nest() => NEVER,
        name if holds_only_phrasing(name) && child.name.is(Traits::BLOCK) => RARELY,
        _ => 0,
    }
}

/// Whether a block inside it is unusual. Authors do put blocks in `a` and `font`.
fn holds_only_phrasing(name: Name) -> bool {
    name.is(Traits::HEADING)
        || name.is(Traits::FORMATTING) && !matches!(name, Name::A | Name::FONT)
        || matches!(name, Name::SPAN | Name::LABEL | Name::BUTTON | Name::SUB | Name::SUP)
}
