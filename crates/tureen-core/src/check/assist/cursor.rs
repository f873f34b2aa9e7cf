//! Which part of a tag is being typed.
//!
//! Only what comes before the cursor can be trusted, as the tag may have no end yet. So it is read
//! from its `<` up to the cursor, with the tokenizer's own parts.

use super::{raw_text, start_tag};
use crate::check::intent::{IntendedTree, Kind};
use crate::source::Span;
use crate::spec::Name;
use crate::tokenizer::AttributeRecord;
use crate::tokenizer::tag::{self, Part};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// After `<` or `</`, and any part of a name.
    TagName,
    /// Where the attribute that starts at this offset is being named.
    AttributeName(usize),
    /// The value ends at the cursor.
    Value(AttributeRecord),
}

/// The offset of the `<` of the tag that is being typed, and the cursor's place in that tag.
pub fn read(tree: &IntendedTree<'_>, cursor: usize) -> Option<(usize, Place)> {
    if tree.template_pieces().around(cursor as u32).is_some() {
        return None;
    }
    let typed = &tree.masked_text().as_bytes()[..cursor];
    let open = opening(tree, cursor)?;
    let is_end_tag = typed.get(open + 1) == Some(&b'/');
    let name_start = open + 1 + usize::from(is_end_tag);
    if typed.get(name_start).is_some_and(|first| !first.is_ascii_alphabetic()) {
        return None;
    }
    match tag::name_end(typed, name_start) {
        end if end == cursor => Some((open, Place::TagName)),
        _ if is_end_tag => None,
        end => Some((open, among_attributes(typed, end)?)),
    }
}

/// The `<` that may have started a tag which is still open at the cursor.
fn opening(tree: &IntendedTree<'_>, cursor: usize) -> Option<usize> {
    let text = tree.masked_text();
    // A tag that the end of the file cuts short is no item.
    let after = |end: usize| text[end..cursor].find('<').map(|at| end + at);
    let Some(item) = tree.last_item_before(cursor) else { return after(0) };
    let Span { start, end } = item.span();
    let is_past = cursor >= end as usize;
    if is_past && start_tag(item).and_then(raw_text).is_some() && item.source().ends_with('>') {
        // In a script, only an end tag is markup.
        return text[end as usize..cursor].rfind("</").map(|at| end as usize + at);
    }
    if is_past && let Some(open) = after(end as usize) {
        return Some(open);
    }
    let is_tag = item.name() != Name::NONE || item.span().of(text).starts_with("</");
    match item.kind() {
        _ if is_past && item.source().ends_with('>') => None,
        // A `<` with no name after it is text, and a `/` after that may be a text of its own.
        Kind::Text if !is_tag => {
            let before = text[..cursor].strip_suffix('/').unwrap_or(&text[..cursor]);
            before.strip_suffix('<').map(str::len)
        }
        _ => is_tag.then_some(start as usize),
    }
}

fn among_attributes(typed: &[u8], mut at: usize) -> Option<Place> {
    loop {
        let (part, end) = tag::next_part(typed, at, &mut |_, _| {});
        match part {
            Part::End { .. } => return None,
            Part::EndOfInput => {
                let is_apart = typed.last().is_some_and(u8::is_ascii_whitespace);
                return is_apart.then_some(Place::AttributeName(typed.len()));
            }
            Part::Attribute(it) if it.name.end as usize == typed.len() => {
                return Some(Place::AttributeName(it.name.start as usize));
            }
            Part::Attribute(it) if it.value.end as usize == typed.len() => {
                return Some(Place::Value(it));
            }
            Part::Attribute(_) => at = end,
        }
    }
}

/// Whether the start tag at `open` has a `>` of its own, and takes in no other tag on its way there.
pub fn is_finished(text: &str, open: usize, cursor: usize) -> bool {
    let mut at = tag::name_end(text.as_bytes(), open + 1);
    loop {
        match tag::next_part(text.as_bytes(), at, &mut |_, _| {}) {
            (Part::Attribute(_), end) => at = end,
            (Part::End { .. }, end) => return end > cursor && !text[cursor..end].contains('<'),
            (Part::EndOfInput, _) => return false,
        }
    }
}
