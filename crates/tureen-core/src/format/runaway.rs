//! Tags that take in what follows them for lack of a quote or a `>`.
//!
//! A browser reads `<a href="/a class="b c">` as the attributes `href`, `b` and `c"`. To lay it out
//! that way would keep the tree, but break up the value that was meant. So such a tag is copied.

use std::cell::LazyCell;

use crate::reading::Reading;
use crate::reading::template::Role;
use crate::rewrite::Reason;
use crate::source::Span;
use crate::tokenizer::{AttributeRecord, tag};

/// What the tag lacks, if it has run away.
pub(super) fn lack(
    page: &Reading<'_>,
    whole: Span,
    attributes: &[AttributeRecord],
) -> Option<Reason> {
    let text = page.masked.source();
    let bytes = text.as_bytes();
    // The quote that was to close the later value ends up in a name, or in a bare value.
    let last_with_stray_quote = LazyCell::new(|| {
        attributes.iter().rposition(|it| {
            let end = if it.quote(text).is_some() { it.name.end } else { it.value.end };
            bytes[it.name.start as usize..end as usize].iter().any(|byte| b"\"'".contains(byte))
        })
    });
    let lacks_quote = |&(index, attribute): &(usize, &AttributeRecord)| {
        let value = &bytes[attribute.value.range()];
        let runs_on = || !tag::ends_name(bytes[attribute.value.end as usize + 1]);
        let took_opening_quote =
            || value.trim_ascii_end().ends_with(b"=") && value.iter().any(u8::is_ascii_whitespace);
        let took_bracket = || value.iter().find(|byte| b"<>".contains(byte)) == Some(&b'>');
        attribute.quote(text).is_some()
            && (took_opening_quote() || runs_on() && took_bracket())
            && last_with_stray_quote.is_some_and(|last| last > index)
    };
    if let Some((_, attribute)) = attributes.iter().enumerate().find(lacks_quote) {
        return Some(Reason::LacksQuote { name: attribute.name });
    } else if memchr::memchr(b'<', &bytes[whole.range()][1..]).is_none() {
        return None;
    }
    let holds_markup = |name: Span| {
        let opens =
            |at: usize| bytes[at + 1].is_ascii_alphabetic() || b"/!".contains(&bytes[at + 1]);
        name.range().any(|at| bytes[at] == b'<' && opens(at))
    };
    let mut names = attributes.iter().map(|it| it.name).chain([tag::name_span(text, whole)]);
    // With logic, each branch may hold its own start of the tag.
    let has_logic = || page.pieces.touching(whole).iter().any(|it| it.role != Role::Output);
    (names.any(holds_markup) && !has_logic()).then_some(Reason::LacksBracket)
}
