//! Blade: `@directive(arguments)`, `{{ }}` and `{!! !!}`, which end at their first closer, and PHP.
//! A directive becomes a piece of PHP, and so drops the line end after it.

use super::php;
use crate::reading::template::lexer::{Lexer, first_word, is_in_word};
use crate::reading::template::nesting::{Block, Step};
use crate::reading::template::{Literal, Role, Side};
use crate::source::Span;

/// Each becomes an `if`, so `@endif` closes any of them, and so do their own ends.
#[rustfmt::skip]
const CONDITIONS: [&str; 15] = [
    "if", "unless", "isset", "empty", "auth", "guest", "env", "production", "can", "cannot",
    "canany", "hassection", "sectionmissing", "hasstack", "once",
];
const LOOPS: [&str; 5] = ["for", "foreach", "forelse", "while", "switch"];
const SECTION_ENDS: [&str; 4] = ["stop", "show", "append", "overwrite"];
/// With a second argument for their content, these have no end.
const WITH_CONTENT: [&str; 4] = ["section", "push", "prepend", "slot"];
const PRINTING: [&str; 5] = ["lang", "choice", "json", "js", "class"];

pub(super) fn read(lexer: &mut Lexer<'_>, start: usize) {
    lexer.read_each(start, &["@", "{{", "{!!", "<?"], |lexer, start| {
        match lexer.text.as_bytes()[start] {
            b'<' => php::read_piece(lexer, start),
            b'@' => read_directive(lexer, start),
            _ => read_echo(lexer, start, start),
        }
    });
    // The components of Laravel's mail take Markdown.
    let text = lexer.text;
    if ["<x-mail::", "@component('mail::", "@component(\"mail::"].iter().any(|it| text.contains(it))
    {
        lexer.literals.push(Literal { span: Span::new(0, text.len()), is_message: false });
    }
}

/// `opener` is after `start` for `@{{ }}`, which is left for the browser.
fn read_echo(lexer: &mut Lexer<'_>, start: usize, opener: usize) -> Option<usize> {
    let (closer, role) = match lexer.text.as_bytes()[opener..] {
        [b'{', b'{', b'-', b'-', ..] => ("--}}", Role::Comment),
        [b'{', b'{', b'{', ..] => ("}}}", Role::Output),
        [b'{', b'{', ..] => ("}}", Role::Output),
        [b'{', b'!', b'!', ..] => ("!!}", Role::Output),
        _ => return None,
    };
    let end = lexer.end_of(closer, opener + closer.len())?;
    lexer.push(start, end, role);
    Some(end)
}

fn read_directive(lexer: &mut Lexer<'_>, start: usize) -> Option<usize> {
    let text = lexer.text;
    let (name, before) = (first_word(&text[start + 1..]), text[..start].bytes().next_back());
    let mut end = start + 1 + name.len();
    if name.is_empty() {
        return if text[end..].starts_with('@') {
            Some(end + 1)
        } else {
            read_echo(lexer, start, end)
        };
    }
    // An address, or an attribute of Alpine's or Vue's such as `@click.away="…"`.
    let is_attribute =
        matches!(text.as_bytes()[end..], [b'=', ..] | [b'.' | b'-' | b':', b'a'..=b'z', ..]);
    let lower_case = name.to_ascii_lowercase();
    let is_core = lower_case.starts_with("end") || lower_case == "else";
    if before.is_some_and(|it| it.is_ascii() && is_in_word(it)) || is_attribute && !is_core {
        return None;
    }
    let rest = text[end..].trim_start_matches([' ', '\t']);
    let mut arguments = None;
    if rest.starts_with('(') {
        let opening = text.len() - rest.len();
        if let Some(closing) = lexer.scan(opening, |_, at| php::arguments_end(text, at)) {
            (end, arguments) = (closing, Some(&text[opening + 1..closing - 1]));
        }
    } else if before == Some(b'/') {
        return None;
    }
    let role = if PRINTING.contains(&name) { Role::Output } else { Role::Statement };
    lexer.push(start, end, role).after = Side::DropsLineEnd;
    if name == "php" && arguments.is_none() {
        return read_php_block(lexer, end).or(Some(end));
    }
    if let Some(step) = step_of(name, &lower_case, arguments) {
        lexer.step(step);
    }
    if name == "verbatim" { lexer.find("@endverbatim", end).or(Some(end)) } else { Some(end) }
}

fn read_php_block(lexer: &mut Lexer<'_>, from: usize) -> Option<usize> {
    let Some(closer) = lexer.find("@endphp", from) else {
        lexer.step(Step::Open(Block::known("php")));
        return None;
    };
    php::read_code(lexer, from, closer);
    let end = closer + "@endphp".len();
    lexer.newest().span.end = end as u32;
    Some(end)
}

fn step_of<'t>(name: &'t str, lower_case: &str, arguments: Option<&str>) -> Option<Step<'t>> {
    let block = |name: &'t str, lower_case: &str| match LOOPS.iter().find(|it| **it == lower_case) {
        Some(name) => Block::known(name),
        None if CONDITIONS.contains(&lower_case) => Block::known("if"),
        None => Block { name, is_known: false },
    };
    Some(match (lower_case, arguments) {
        ("empty", None) | ("case" | "default", _) => Step::Branch,
        _ if lower_case.starts_with("else") => Step::Branch,
        _ if SECTION_ENDS.contains(&lower_case) => Step::Close(block("section", "section")),
        _ if lower_case.starts_with("end") => Step::Close(block(&name[3..], &lower_case[3..])),
        (_, Some(arguments)) if WITH_CONTENT.contains(&lower_case) && arguments.contains(',') => {
            return None;
        }
        ("lang", Some(_)) => return None,
        _ => Step::Open(block(name, lower_case)),
    })
}
