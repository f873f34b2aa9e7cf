//! A quick test that spares nearly every tag a second, careful reading.

use super::attribute_filter::AttributeFilter;
use super::page::Page;
use crate::probe;
use crate::scan::window;
use crate::source::Span;
use crate::tokenizer::{AttributeRecord, Tag};

/// Comparing each attribute with the earlier ones is quadratic, so longer tags are read again.
const MOST_ATTRIBUTES: usize = 24;

/// What a word processor makes of quotes. To a browser they are part of the value.
pub const CURLY_MARKS: [char; 5] = ['“', '”', '‘', '’', '„'];

#[inline(always)]
fn is_odd_name(bytes: &[u8], name: Span) -> bool {
    let is_odd = |byte: &u8| matches!(byte, b'"' | b'\'' | b'<' | b'=' | 0);
    !is_like_letters(bytes, name) && bytes[name.range()].iter().any(is_odd)
}

/// Whether a name has at most 16 bytes, each like a letter (x1xxxxxx) or a hyphen (xxx01xxx).
#[inline(always)]
fn is_like_letters(bytes: &[u8], name: Span) -> bool {
    const LETTER_BITS: u64 = u64::from_ne_bytes([0x40; 8]);
    let others = |skipped: usize| {
        let word = u64::from_le_bytes(*window(bytes, name.start as usize + skipped)?);
        Some(!word & (word << 2 | !word << 3) & LETTER_BITS)
    };
    match name.len() {
        _ if probe::plain() => false,
        length @ ..=8 => others(0).is_some_and(|it| it.trailing_zeros() as usize / 8 >= length),
        length @ ..=16 => others(0) == Some(0) && others(length - 8) == Some(0),
        _ => false,
    }
}

/// Whether a tag plainly has no error, so that it need not be read again. `inside` starts at its
/// name. If so, its attributes are now in `filter`.
#[inline(always)]
pub fn is_regular(
    page: &Page<'_>,
    tag: Tag,
    is_end: bool,
    inside: Span,
    filter: &mut AttributeFilter,
) -> bool {
    let (text, bytes) = (page.masked, page.masked.as_bytes());
    let has_attributes = tag.attributes.start < tag.attributes.end;
    if tag.name.is_known() && !has_attributes && bytes[inside.end as usize - 2] > b'/' {
        return true;
    }
    let attributes = page.tape.attributes_in(tag.attributes);
    let name = page.tape.names.text(tag.name);
    if !tag.name.is_known() && name.contains(['<', '=', '\u{FFFD}'])
        || is_end && (tag.self_closing || has_attributes)
        || attributes.len() > MOST_ATTRIBUTES
    {
        return false;
    }
    let is_blank = |from: usize, to: usize| bytes[from..to].iter().all(u8::is_ascii_whitespace);
    let mut at = inside.start as usize + name.len();
    if at + 1 == inside.end as usize {
        return true;
    }
    for (index, attribute) in attributes.iter().enumerate() {
        let AttributeRecord { name, value, .. } = *attribute;
        let is_quoted = attribute.quote(text).is_some();
        let has_fine_value = is_quoted
            || value.start == name.end
            || !value.is_empty()
                && !value.of(text).contains(['"', '\'', '<', '=', '`'])
                && !value.of(text).starts_with(CURLY_MARKS);
        let start = name.start as usize;
        let is_repeat = |earlier: &AttributeRecord| {
            earlier.name.len() == name.len()
                && bytes[earlier.name.range()].eq_ignore_ascii_case(&bytes[name.range()])
        };
        let follows_blanks =
            start == at + 1 && bytes[at] == b' ' || start > at && is_blank(at, start);
        if !has_fine_value
            || !follows_blanks
            || is_odd_name(bytes, name)
            || !filter.insert(attribute) && attributes[..index].iter().any(is_repeat)
        {
            return false;
        }
        at = value.end as usize + usize::from(is_quoted);
    }
    let end = inside.end as usize - 1 - usize::from(tag.self_closing);
    at == end || is_blank(at, end)
}
