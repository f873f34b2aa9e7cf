//! Go's templates: an action ends at the first `}}` outside a string, and `end` closes any block.

use crate::reading::template::lexer::{Lexer, after, first_word, string_end};
use crate::reading::template::nesting::{Block, Step};
use crate::reading::template::{Role, Side};

pub(super) fn read(lexer: &mut Lexer<'_>, start: usize) {
    lexer.read_each(start, &["{{"], |lexer, start| {
        let rest = &lexer.text[start + 2..];
        // `{{-3}}` is a number.
        let trimmed = rest.strip_prefix('-').filter(|it| it.starts_with(char::is_whitespace));
        let code = trimmed.unwrap_or(rest).trim_ascii_start();
        let from = lexer.text.len() - code.len();
        let end = if code.starts_with("/*") {
            let comment_end = lexer.end_of("*/", from + 2)?;
            let end = lexer.end_of("}}", comment_end)?;
            lexer.push(start, end, Role::Comment);
            end
        } else {
            let first = lexer.end_of("}}", from)?;
            let end = lexer.scan(from, action_end).unwrap_or(first);
            lexer.push(start, end, Role::Output);
            read_action(lexer, &code[..end - 2 - from]);
            end
        };
        lexer.note_trimming(b'-', 2);
        Some(end)
    });
}

fn action_end(bytes: &[u8], mut at: usize) -> Option<usize> {
    while !bytes[at..].starts_with(b"}}") {
        crate::probe::step();
        at = match *bytes.get(at)? {
            b'"' | b'\'' => string_end(bytes, at)?,
            // A backslash is no escape in a raw string.
            b'`' => after(bytes, at + 1, b"`")?,
            _ => at + 1,
        };
    }
    Some(at + 2)
}

fn read_action(lexer: &mut Lexer<'_>, code: &str) {
    let after_variable = code.strip_prefix('$').map(|it| it[first_word(it).len()..].trim_start());
    let is_assignment =
        after_variable.is_some_and(|it| it.starts_with('=') || it.starts_with(":="));
    match first_word(code) {
        word if code[word.len()..].trim_ascii_start().starts_with('|') => return,
        "if" | "range" | "with" | "define" | "block" => lexer.step(Step::Open(Block::known("end"))),
        "else" => lexer.step(Step::Branch),
        "end" => lexer.step(Step::Close(Block::known("end"))),
        "template" | "partial" | "partialCached" | "break" | "continue" | "return" => {}
        _ if is_assignment => {}
        // The content of a shortcode of Hugo's may be read as Markdown, where layout has meaning.
        _ if code.contains(".Inner") && !code.contains("markdownify") => {
            let piece = lexer.newest();
            return (piece.before, piece.after) = (Side::Fixed, Side::Fixed);
        }
        _ => return,
    }
    lexer.newest().role = Role::Statement;
}
