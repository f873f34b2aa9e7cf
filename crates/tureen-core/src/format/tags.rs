//! The whitespace inside a tag.

use super::atoms::{ENDLESS, line_ends, width_of};
use crate::Token;
use crate::reading::Reading;
use crate::reading::template::Role;
use crate::scan::Stretch;
use crate::source::Span;
use crate::tokenizer::{AttributeRecord, Lexeme};
use crate::whitespace::is_blank;

/// What a stretch of a tag is to become.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Copied,
    Replaced(&'static str),
    /// One space, or a line break if the tag is too long.
    Separator,
    /// Beside template syntax, the author's line breaks stay.
    LineBreak,
    /// In a component, so does the one before the `>`.
    LastLineBreak,
}

/// Calls `take` for each stretch. Gives `None` if there is more than whitespace between attributes.
pub(super) fn for_each_part(
    page: &Reading<'_>,
    tag: Token<'_>,
    attributes: &[AttributeRecord],
    mut take: impl FnMut(Span, Part),
) -> Option<()> {
    let (masked, whole) = (tag.document.source(), tag.text_span());
    let is_opaque = |span| !page.pieces.touching(span).is_empty();
    let has_logic = is_opaque(whole) && attributes.iter().any(|it| is_opaque(it.name));
    let mut end = tag.tag_name_span()?.end;
    // An attribute on each line is the usual style for components, however short the tag is.
    let has_line_end = |span: Span| Stretch::new(masked, span.range()).has(line_ends);
    let is_listed = page.pieces.has_components()
        && attributes
            .first()
            .is_some_and(|it| has_line_end(Span { start: end, end: it.name.start }));
    let is_on_one_line = has_logic && !has_line_end(whole);
    let (mut pieces, mut open_blocks) = (page.pieces.touching(whole).iter().peekable(), 0u32);
    take(Span { start: whole.start, end }, Part::Copied);
    for attribute in attributes {
        let (span, gap) = (attribute.span(masked), Span { start: end, end: attribute.name.start });
        let mut follows_statement = false;
        while let Some(piece) = pieces.next_if(|it| it.span.end <= gap.start) {
            open_blocks = open_blocks.saturating_sub(piece.closes) + piece.opens;
            follows_statement = piece.span.end == gap.start && piece.role != Role::Output;
        }
        // An engine may drop all of a line break between two statements.
        let may_break = open_blocks == 0 && !(follows_statement && is_opaque(attribute.name));
        let part = match gap.of(masked) {
            between if !is_blank(between) => return None,
            _ if has_logic && (gap.is_empty() || is_opaque(gap)) => Part::Copied,
            _ if (has_logic || is_listed) && has_line_end(gap) => Part::LineBreak,
            _ if is_on_one_line && may_break => Part::Separator,
            _ if has_logic || is_listed => Part::Replaced(" "),
            _ => Part::Separator,
        };
        take(gap, part);
        let value_start = attribute.value.start - u32::from(attribute.quote(masked).is_some());
        let equals = Span { start: attribute.name.end, end: value_start };
        if equals.len() > 1 {
            take(attribute.name, Part::Copied);
            take(equals, Part::Replaced("="));
            take(Span { start: value_start, end: span.end }, Part::Copied);
        } else {
            take(span, Part::Copied);
        }
        end = span.end;
    }
    let has_slash =
        tag.lexeme() == Lexeme::StartTag && end < whole.end - 1 && whole.of(masked).ends_with("/>");
    let closer = Span { start: whole.end - 1 - u32::from(has_slash), end: whole.end };
    let trailing = Span { start: end, end: closer.start };
    is_blank(trailing.of(masked)).then_some(())?;
    let tidy = Part::Replaced(if has_slash && !trailing.is_empty() { " " } else { "" });
    take(trailing, if is_listed && has_line_end(trailing) { Part::LastLineBreak } else { tidy });
    take(closer, Part::Copied);
    Some(())
}

/// Whether the tag is written as it would be on one line. Most are, and this is quick to tell.
#[inline]
pub(super) fn is_tidy(tag: Token<'_>, attributes: &[AttributeRecord]) -> bool {
    let (text, whole) = (tag.document.source(), tag.text_span());
    let bytes = text.as_bytes();
    let Some(first) = attributes.first() else {
        return !bytes[whole.range()].iter().any(u8::is_ascii_whitespace);
    };
    let mut end = first.name.start - 1;
    let follows_name = !bytes[end as usize - 1].is_ascii_whitespace();
    let is_neat = |attribute: &AttributeRecord| {
        let (gap, span) = (end, attribute.span(text));
        end = span.end;
        let quote = span.end - attribute.value.end;
        bytes[gap as usize] == b' '
            && span.start == gap + 1
            && attribute.value.start <= attribute.name.end + 1 + quote
    };
    follows_name
        && tag.lexeme() == Lexeme::StartTag
        && attributes.iter().all(is_neat)
        && matches!(
            bytes[end as usize..whole.end as usize],
            [b'>'] | [b'/', b'>'] | [b' ', b'/', b'>']
        )
}

/// The width of a tidied tag on one line, if it can be tidied.
pub(super) fn width(
    page: &Reading<'_>,
    tag: Token<'_>,
    attributes: &[AttributeRecord],
) -> Option<u32> {
    let mut total = 0u32;
    for_each_part(page, tag, attributes, |span, part| {
        total = total.saturating_add(match part {
            Part::Copied => width_of(page.text(), span),
            Part::Replaced(text) => text.len() as u32,
            Part::Separator => 1,
            Part::LineBreak | Part::LastLineBreak => ENDLESS,
        });
    })?;
    Some(total)
}
