//! Svelte: each `{` in text or in a tag starts JavaScript, which ends at the brace that matches it.

use super::component::ComponentLanguage;
use crate::probe;
use crate::reading::template::Role;
use crate::reading::template::lexer::{Lexer, after, first_word, is_in_word, string_end};
use crate::reading::template::nesting::{Block, Step};

const BLOCKS: [&str; 5] = ["if", "each", "await", "key", "snippet"];

pub(super) struct Svelte;

impl ComponentLanguage for Svelte {
    const OPENERS: &'static [&'static str] = &["<", "{"];

    fn read_text(lexer: &mut Lexer<'_>, start: usize) -> Option<usize> {
        let code = lexer.text[start + 1..].trim_ascii_start();
        let name = first_word(code.get(1..).unwrap_or_default());
        let step = match code.as_bytes().first()? {
            b'#' => Some(Step::Open(Block::known(name))),
            b':' => Some(Step::Branch),
            b'/' if BLOCKS.contains(&name) => Some(Step::Close(Block::known(name))),
            _ => None,
        };
        // The slash of `{/if}` starts no regular expression.
        let from = lexer.text.len() - code.len() + usize::from(step.is_some());
        let end = piece_end(lexer, from)?;
        let is_statement = step.is_some() || code.starts_with('@') && name != "html";
        lexer.push(start, end, if is_statement { Role::Statement } else { Role::Output });
        if let Some(step) = step {
            lexer.step(step);
        }
        Some(end)
    }

    fn read_in_tag(lexer: &mut Lexer<'_>, start: usize, _: Option<usize>) -> Option<usize> {
        let end = piece_end(lexer, start + 1)?;
        lexer.push(start, end, Role::Output);
        Some(end)
    }
}

/// What cannot be read as JavaScript is still copied, if a `}` comes before any other `{`.
fn piece_end(lexer: &mut Lexer<'_>, code: usize) -> Option<usize> {
    lexer.scan(code, expression_end).or_else(|| {
        let end = lexer.end_of("}", code)?;
        lexer.find("{", code).is_none_or(|next| next >= end).then_some(end)
    })
}

/// The end of the `}` that closes the JavaScript which starts at `at`.
fn expression_end(bytes: &[u8], mut at: usize) -> Option<usize> {
    // What closes each open brace and template string.
    let (mut closers, mut follows_value) = (vec![b'}'], false);
    while let Some(&closer) = closers.last() {
        probe::step();
        let byte = *bytes.get(at)?;
        let mut end = at + 1;
        match (closer, &bytes[at..]) {
            _ if byte == closer => _ = closers.pop(),
            (b'`', [b'\\', ..]) => end += 1,
            (b'`', [b'$', b'{', ..]) => {
                closers.push(b'}');
                (at, follows_value) = (at + 2, false);
                continue;
            }
            (b'`', _) => {}
            (_, [b'{', ..]) => closers.push(b'}'),
            (_, [b'`', ..]) => closers.push(b'`'),
            (_, [b'"' | b'\'', ..]) => end = string_end(bytes, at)?,
            (_, [b'/', second @ (b'/' | b'*'), ..]) => {
                at = after(bytes, at + 2, if *second == b'/' { b"\n" } else { b"*/" })?;
                continue;
            }
            (_, [b'/', ..]) if !follows_value || bytes[..at].ends_with(b"return ") => {
                end = pattern_end(bytes, at)?;
            }
            _ => {}
        }
        if !byte.is_ascii_whitespace() {
            // `a! / b` and `a++ / b` divide.
            let is_postfix = follows_value
                && (byte == b'!'
                    || bytes[at..].starts_with(b"++")
                    || bytes[at..].starts_with(b"+ /"));
            follows_value =
                end > at + 1 || is_in_word(byte) || b")]}`$".contains(&byte) || is_postfix;
        }
        at = end;
    }
    Some(at)
}

/// The end of a regular expression, in whose classes a slash needs no escape.
fn pattern_end(bytes: &[u8], start: usize) -> Option<usize> {
    let (mut at, mut is_in_class) = (start + 1, false);
    loop {
        probe::step();
        match *bytes.get(at)? {
            b'\\' => at += 1,
            b'[' => is_in_class = true,
            b']' => is_in_class = false,
            b'/' if !is_in_class => return Some(at + 1),
            _ => {}
        }
        at += 1;
    }
}
