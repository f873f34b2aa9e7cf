//! PHP: code ends at a `?>` outside strings and block comments, or with the file. The line end
//! after a `?>` is dropped.

use crate::probe;
use crate::reading::template::lexer::{Lexer, after, first_word, is_in_word, string_end};
use crate::reading::template::nesting::{Block, Step};
use crate::reading::template::{Role, Side};

/// The statements that can open a block with a colon, which `end` and their name closes.
const CONTROL: [&str; 6] = ["if", "foreach", "for", "while", "switch", "declare"];

/// What prints a word or a few, in PHP and in WordPress. So do the functions that start with `the_`.
#[rustfmt::skip]
const PRINTING: [&str; 9] =
    ["echo", "print", "printf", "_e", "_ex", "esc_html_e", "esc_attr_e", "bloginfo", "p"];

/// Where the code starts, if the `<?` at `start` opens any. With short tags on, all but XML's do.
fn code_start(text: &str, start: usize) -> Option<usize> {
    let rest = &text.as_bytes()[start + 2..];
    match rest.get(..3) {
        Some(word) if word.eq_ignore_ascii_case(b"php") => Some(start + 5),
        Some(b"xml") => None,
        _ => Some(start + 2),
    }
}

pub(in crate::reading::template) fn read_piece(
    lexer: &mut Lexer<'_>,
    start: usize,
) -> Option<usize> {
    let text = lexer.text;
    let from = code_start(text, start)?;
    let previous = lexer.pieces.last().copied();
    lexer.push(start, text.len(), Role::Statement);
    let statement = read_code(lexer, from, text.len());
    let end = statement.end;
    let first = statement.first.unwrap_or_default();
    let piece = lexer.newest();
    piece.span.end = end as u32;
    piece.role = match first {
        _ if text[from..].starts_with('=') => Role::Output,
        _ if PRINTING.contains(&first) || first.starts_with("the_") => Role::Output,
        "" => Role::Comment,
        _ => Role::Statement,
    };
    piece.after = if statement.awaits_case { Side::PrintsNothing } else { Side::DropsLineEnd };
    // `<?php } ?>` and `<?php else { ?>` are one statement only while nothing is printed between.
    let ends_in_brace = |code: &str| code.trim_end_matches("?>").trim_ascii_end().ends_with('}');
    if ["else", "elseif", "catch", "finally"].contains(&first)
        && previous.is_some_and(|it| ends_in_brace(it.span.of(text)))
    {
        piece.before = Side::Fixed;
    }
    Some(end)
}

/// What is known of a stretch of code.
#[derive(Default)]
pub(super) struct Statements<'t> {
    end: usize,
    /// The first token that is no comment.
    first: Option<&'t str>,
    /// Whether it ends between a `switch` and its first `case`.
    awaits_case: bool,
}

/// Reads up to `?>` or `limit`, and notes the blocks as those of the newest piece.
pub(super) fn read_code<'t>(lexer: &mut Lexer<'t>, from: usize, limit: usize) -> Statements<'t> {
    let text = &lexer.text[..limit];
    let (mut statements, mut at, mut previous) = (Statements::default(), from, "");
    // For each open parenthesis, the word before it, and the same for the one that just closed.
    let (mut parentheses, mut head) = (Vec::new(), "");
    while at < limit && !text[at..].starts_with("?>") {
        probe::step();
        let end = token_end(text, at).unwrap_or_else(|| {
            lexer.has_guessed = true;
            limit
        });
        let token = &text[std::mem::replace(&mut at, end)..end];
        if token.trim_ascii().is_empty() || is_comment(token) {
            continue;
        }
        statements.first.get_or_insert(token);
        let named = |name: &str| CONTROL.into_iter().find(|it| it.eq_ignore_ascii_case(name));
        let starts_statement = matches!(previous, "" | ";" | "{" | "}" | ":");
        match token {
            "(" => parentheses.push(previous),
            ")" => head = parentheses.pop().unwrap_or_default(),
            "{" => lexer.step(Step::Open(Block::known("}"))),
            "}" => lexer.step(Step::Close(Block::known("}"))),
            ":" => match (previous, named(head)) {
                (")", Some(name)) => lexer.step(Step::Open(Block::known(name))),
                (")", None) if head.eq_ignore_ascii_case("elseif") => lexer.step(Step::Branch),
                _ if previous.eq_ignore_ascii_case("else") => lexer.step(Step::Branch),
                _ => {}
            },
            "case" | "default" if starts_statement => lexer.step(Step::Branch),
            _ if starts_statement
                && token.get(..3).is_some_and(|it| it.eq_ignore_ascii_case("end")) =>
            {
                if let Some(name) = named(&token[3..]) {
                    lexer.step(Step::Close(Block::known(name)));
                }
            }
            _ => {}
        }
        statements.awaits_case =
            matches!((previous, token), (")", "{" | ":")) && named(head) == Some("switch");
        previous = token;
    }
    Statements { end: limit.min(at + 2), ..statements }
}

fn is_comment(token: &str) -> bool {
    matches!(token.as_bytes(), [b'/', b'/' | b'*', ..] | [b'#', ..])
}

/// `None` for a string or a comment that never ends.
fn token_end(text: &str, at: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    match bytes[at..] {
        [b'\'', ..] => string_end(bytes, at),
        [b'"' | b'`', ..] => interpolated_end(bytes, at),
        [b'/', b'*', ..] => after(bytes, at + 2, b"*/"),
        // An attribute, as in `#[Pure]`.
        [b'#', b'[', ..] => Some(at + 2),
        [b'/', b'/', ..] | [b'#', ..] => {
            let ends = |&it: &usize| matches!(bytes[it..], [b'\n' | b'\r', ..] | [b'?', b'>', ..]);
            Some((at..bytes.len()).find(ends).unwrap_or(bytes.len()))
        }
        [b'<', b'<', b'<', ..] => here_document_end(text, at + 3),
        [b':', b':', ..] | [b'-', b'>', ..] => Some(at + 2 + first_word(&text[at + 2..]).len()),
        [byte, ..] if byte == b'$' || is_in_word(byte) => {
            let word = at + usize::from(byte == b'$');
            Some(word + first_word(&text[word..]).len())
        }
        _ => Some(at + 1),
    }
}

/// The end of a string that can hold `{$code["with"]["strings"]}`.
fn interpolated_end(bytes: &[u8], start: usize) -> Option<usize> {
    let (mut at, mut braces) = (start + 1, 0usize);
    loop {
        probe::step();
        match *bytes.get(at..)? {
            [] => return None,
            [b'"' | b'\'', ..] if braces > 0 => at = string_end(bytes, at)? - 1,
            [b'\\', ..] => at += 1,
            [byte, ..] if byte == bytes[start] => return Some(at + 1),
            [b'{', next, ..] if braces > 0 || next == b'$' => braces += 1,
            [b'}', ..] => braces = braces.saturating_sub(1),
            _ => {}
        }
        at += 1;
    }
}

/// The end of `<<<NAME`, `<<<"NAME"` or `<<<'NAME'`, which is the next line to start with the name.
fn here_document_end(text: &str, from: usize) -> Option<usize> {
    let name = first_word(text[from..].trim_start_matches([' ', '\t', '"', '\'']));
    if name.is_empty() {
        return Some(from);
    }
    memchr::memchr_iter(b'\n', &text.as_bytes()[from..]).find_map(|line_end| {
        let line = text[from + line_end + 1..].trim_start_matches([' ', '\t']);
        (first_word(line) == name).then(|| text.len() - line.len() + name.len())
    })
}

/// The end of the arguments whose `(` is at `start`.
pub(super) fn arguments_end(text: &str, start: usize) -> Option<usize> {
    let (mut at, mut depth) = (start, 0usize);
    loop {
        probe::step();
        let byte = *text.as_bytes().get(at)?;
        depth = depth + usize::from(byte == b'(') - usize::from(byte == b')');
        at = token_end(text, at)?;
        if depth == 0 {
            return Some(at);
        }
    }
}
