//! Angular: `{{ }}`, blocks such as `@if (a) { }`, `@let`, ICU messages, and bindings.

use super::component::ComponentLanguage;
use crate::reading::template::Role;
use crate::reading::template::lexer::{Lexer, closer_end, first_word, string_end};
use crate::reading::template::nesting::{Block, Step};

#[rustfmt::skip]
const BLOCKS: [&str; 11] = [
    "if", "else", "for", "empty", "switch", "case", "default", "defer", "placeholder", "loading",
    "error",
];

pub(super) struct Angular;

impl ComponentLanguage for Angular {
    const OPENERS: &'static [&'static str] = &["<", "{", "}", "@"];
    /// The last is no message, but its content is as fixed.
    const MESSAGE_ATTRIBUTES: &'static [&'static str] =
        &["i18n", "translate", "ngPreserveWhitespaces"];

    fn read_text(lexer: &mut Lexer<'_>, start: usize) -> Option<usize> {
        let end = match lexer.text.as_bytes()[start..] {
            [b'{', b'{', ..] => {
                let first = lexer.end_of("}}", start)?;
                lexer.scan(start + 2, interpolation_end).unwrap_or(first)
            }
            [b'{', ..] => icu_message_end(lexer, start)?,
            [b'@', ..] => return read_block(lexer, start),
            _ => {
                lexer.push(start, start + 1, Role::Statement);
                // Before Angular had blocks, a brace was only text.
                let is_known =
                    lexer.events.first().is_some_and(|it| matches!(it.step, Step::Open(_)));
                lexer.step(Step::Close(Block { name: "}", is_known }));
                return Some(start + 1);
            }
        };
        lexer.push(start, end, Role::Output);
        Some(end)
    }

    fn read_in_tag(lexer: &mut Lexer<'_>, start: usize, quote_end: Option<usize>) -> Option<usize> {
        lexer.text[start..].starts_with("{{").then_some(())?;
        let end = lexer.end_of("}}", start).filter(|&end| quote_end.is_none_or(|it| end <= it))?;
        lexer.push(start, end, Role::Output);
        Some(end)
    }

    fn is_code(attribute: &str) -> bool {
        attribute.starts_with(['[', '(', '*'])
    }
}

fn interpolation_end(bytes: &[u8], mut at: usize) -> Option<usize> {
    while !bytes[at..].starts_with(b"}}") {
        crate::probe::step();
        at = match *bytes.get(at)? {
            b'"' | b'\'' | b'`' => string_end(bytes, at)?,
            _ => at + 1,
        };
    }
    Some(at + 2)
}

/// `{count, plural, =0 {none} other {<b>some</b>}}` is one message, markup and all.
fn icu_message_end(lexer: &mut Lexer<'_>, start: usize) -> Option<usize> {
    lexer.scan(start, |bytes, start| {
        let mut depth = 0usize;
        let length = bytes[start..].iter().position(|&byte| {
            crate::probe::step();
            depth = depth + usize::from(byte == b'{') - usize::from(byte == b'}');
            depth == 0
        })?;
        Some(start + length + 1)
    })
}

fn read_block(lexer: &mut Lexer<'_>, start: usize) -> Option<usize> {
    let text = lexer.text;
    let name = first_word(&text[start + 1..]);
    let mut rest = text[start + 1 + name.len()..].trim_ascii_start();
    if name == "let" && text[start + 4..].starts_with(char::is_whitespace) {
        let end = lexer.scan(start, |bytes, at| closer_end(bytes, at, b";"))?;
        lexer.push(start, end, Role::Statement);
        return Some(end);
    }
    BLOCKS.contains(&name).then_some(())?;
    // `@else if`
    rest = rest[first_word(rest).len()..].trim_ascii_start();
    if rest.starts_with('(') {
        let parameters = text.len() - rest.len() + 1;
        let end = lexer.scan(parameters, |bytes, at| closer_end(bytes, at, b")"))?;
        rest = &text[end..];
        // One case can fall through to the next: `@case (1) @case (2) { }`.
        if !rest.trim_ascii_start().starts_with('{') {
            lexer.push(start, end, Role::Statement);
            return Some(end);
        }
    }
    let end = text.len() - rest.trim_ascii_start().strip_prefix('{')?.len();
    lexer.push(start, end, Role::Statement);
    lexer.step(Step::Open(Block::known("}")));
    Some(end)
}
