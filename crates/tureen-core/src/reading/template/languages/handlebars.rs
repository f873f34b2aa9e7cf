//! Handlebars and Mustache. A statement that stands alone on a line takes the line with it.

use crate::reading::template::lexer::{
    Lexer, after, first_word, indentation_at, stands_alone, string_end,
};
use crate::reading::template::nesting::{Block, Step};
use crate::reading::template::{Role, Side};

pub(super) fn read(lexer: &mut Lexer<'_>, start: usize) {
    lexer.read_each(start, &["{{", "<:", "</:"], |lexer, start| {
        let text = lexer.text;
        if text[start..].starts_with('<') {
            return read_named_block(lexer, start);
        }
        let end = read_mustache(lexer, start)?;
        let piece = lexer.newest();
        if piece.role != Role::Output {
            piece.after = Side::DropsOwnLine;
        }
        // The indentation of a partial is added to each of its lines, even in a `pre`.
        let is_flush = indentation_at(text, start) == Some(0) && stands_alone(text, piece.span);
        if is_flush && text[start..].starts_with("{{>") {
            piece.before = Side::Fixed;
        }
        lexer.note_trimming(b'~', 2);
        Some(end)
    });
}

/// Ember's `<:header>` and `</:header>`, which are no tags to HTML.
fn read_named_block(lexer: &mut Lexer<'_>, start: usize) -> Option<usize> {
    let (opener, rest) = lexer.text[start..].split_once(':')?;
    let block =
        Block { name: Some(first_word(rest)).filter(|it| !it.is_empty())?, is_known: false };
    let length = rest.find(['<', '>'])?;
    crate::probe::steps(length);
    // In `<:a {% if b > c %}`, the bracket is another language's.
    let has_other_syntax = ["{%", "{#"].iter().any(|it| rest[..length].contains(it));
    if has_other_syntax || rest[length..].starts_with('<') {
        return None;
    }
    let end = lexer.text.len() - rest.len() + length + 1;
    lexer.push(start, end, Role::Statement);
    lexer.step(if opener == "<" { Step::Open(block) } else { Step::Close(block) });
    Some(end)
}

fn read_mustache(lexer: &mut Lexer<'_>, start: usize) -> Option<usize> {
    let text = lexer.text;
    let code = text[start + 2..].strip_prefix('~').unwrap_or(&text[start + 2..]);
    let from = text.len() - code.len();
    let first = lexer.end_of("}}", from)?;
    let (end, role) = match code.as_bytes() {
        _ if text[..start].ends_with('\\') && !text[..start].ends_with("\\\\") => {
            (first, Role::Output)
        }
        [b'!', b'-', b'-', ..] => {
            let ends = ["--}}", "--~}}"].into_iter().filter_map(|it| lexer.end_of(it, from + 1));
            (ends.min().unwrap_or(first), Role::Comment)
        }
        [b'!', ..] => (first, Role::Comment),
        [b'{', b'{', ..] => {
            let end_tag = lexer.end_of("{{{{/", from)?;
            (lexer.end_of("}}}}", end_tag)?, Role::Output)
        }
        _ => {
            let end = lexer.scan(from, mustache_end).unwrap_or(first);
            lexer.push(start, end, Role::Output);
            read_statement(lexer, text[from..end - 2].trim_end_matches('~'));
            return Some(end);
        }
    };
    lexer.push(start, end, role);
    Some(end)
}

fn mustache_end(bytes: &[u8], mut at: usize) -> Option<usize> {
    let mut is_triple = bytes.get(at) == Some(&b'{');
    while is_triple || !bytes[at..].starts_with(b"}}") {
        crate::probe::step();
        let byte = *bytes.get(at)?;
        is_triple &= byte != b'}';
        at = match byte {
            // Mustache has no strings, and so a name can hold an apostrophe.
            b'"' | b'\'' if !bytes[at - 1].is_ascii_alphanumeric() => string_end(bytes, at)?,
            b'[' => after(bytes, at, b"]")?,
            _ => at + 1,
        };
    }
    Some(at + 2)
}

fn read_statement<'t>(lexer: &mut Lexer<'t>, code: &'t str) {
    let code = code.trim_ascii();
    let name = code.trim_start_matches(['#', '^', '/', '>', '*', '<', '$']).trim_ascii_start();
    let name = name.split(char::is_whitespace).next().unwrap_or_default().trim_matches(['"', '\'']);
    // A partial whose name is computed, as in `{{#> (icon)}}`, ends with `{{/undefined}}`.
    let name = if name.starts_with('(') { "undefined" } else { name };
    match code.as_bytes() {
        [b'^'] => lexer.step(Step::Branch),
        [b'#' | b'^', ..] => lexer.step(Step::Open(Block::known(name))),
        // Mustache's inheritance. To Handlebars, `{{$price}}` is a value.
        [b'<' | b'$', ..] => return lexer.step(Step::Open(Block { name, is_known: false })),
        [b'/', ..] => lexer.step(Step::Close(Block::known(name))),
        [b'>' | b'*' | b'=', ..] => {}
        _ if name == "else" => lexer.step(Step::Branch),
        _ => return,
    }
    lexer.newest().role = Role::Statement;
}
