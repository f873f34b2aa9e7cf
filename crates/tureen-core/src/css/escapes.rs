//! Reading and writing CSS's backslash escapes.
//!
//! <https://drafts.csswg.org/css-syntax/#consume-escaped-code-point>

use std::fmt::Write;

use crate::document::mapped::{Mapped, MappedBuilder};

const MOST_HEX_DIGITS: usize = 6;

pub(super) fn is_newline(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r' | b'\x0C')
}

/// What the escape at the start of `text` stands for, and its length. A backslash before a line
/// end, or before the end of the text, stands for nothing.
pub(super) fn read(text: &str) -> (Option<char>, usize) {
    let one_space = |rest: &[u8]| match rest {
        [b'\r', b'\n', ..] => 2,
        _ => usize::from(rest.first().is_some_and(u8::is_ascii_whitespace)),
    };
    let bytes = text.as_bytes();
    let digits = bytes[1..].iter().take(MOST_HEX_DIGITS).take_while(|it| it.is_ascii_hexdigit());
    let end = 1 + digits.count();
    if let Ok(code) = u32::from_str_radix(&text[1..end], 16) {
        let character = char::from_u32(code).filter(|_| code != 0);
        return (character.or(Some(char::REPLACEMENT_CHARACTER)), end + one_space(&bytes[end..]));
    }
    match text[1..].chars().next() {
        Some(next) if !is_newline(bytes[1]) => (Some(next), 1 + next.len_utf8()),
        _ => (None, 1 + one_space(&bytes[1..])),
    }
}

/// The text with its escapes read.
#[inline]
pub(super) fn unescaped(written: Mapped<'_>) -> Mapped<'_> {
    if !written.text.contains('\\') {
        return written;
    }
    let (mut decoded, mut at, text) = (MappedBuilder::default(), 0, &*written.text);
    while let Some(gap) = text[at..].find('\\') {
        decoded.push_copied(&text[at..at + gap], at);
        at += gap;
        let (character, length) = read(&text[at..]);
        decoded.push_escape(&String::from_iter(character), at..at + length);
        at += length;
    }
    decoded.push_copied(&text[at..], at);
    decoded.finish(&written.map)
}

/// Writes a part of a URL for a string with this quote, or for a bare `url()`.
pub(crate) fn escaped_url(
    text: &str,
    quote: Option<u8>,
    can_write: impl Fn(char) -> bool,
) -> String {
    let mut written = String::with_capacity(text.len());
    for character in text.chars() {
        let would_end_it = match quote {
            Some(quote) => character == char::from(quote),
            None => matches!(character, ' ' | '"' | '\'' | '(' | ')'),
        };
        // No backslash hides `</style>` or `]]>` from the HTML parser.
        if matches!(character, '<' | '>') || !can_write(character) {
            _ = write!(written, "\\{:x} ", u32::from(character));
        } else {
            written.extend((would_end_it || character == '\\').then_some('\\'));
            written.push(character);
        }
    }
    written
}
