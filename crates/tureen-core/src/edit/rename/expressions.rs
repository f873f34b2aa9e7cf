//! Which strings in a template's code are classes.
//!
//! In `kind == 'a' ? 'b' : 'c'`, only `b` and `c` are. This knows the few forms that JavaScript,
//! PHP, Ruby, Jinja and Twig have for choosing among strings. Anything else counts as computed.

use crate::Dialect;
use crate::source::Span;

/// Each level of an expression is read again, so a longer one counts as computed.
const LONGEST: usize = 4096;

const DELIMITERS: [(&str, &str); 7] = [
    ("{{{", "}}}"),
    ("{{", "}}"),
    ("{!!", "!!}"),
    ("<%=", "%>"),
    ("<?=", "?>"),
    ("<?php echo", "?>"),
    ("@class(", ")"),
];

/// Written classes that an expression may give.
pub(super) struct Literal {
    /// Without its quotes.
    pub span: Span,
    pub is_quoted: bool,
    /// In `{ hot: a }` and `['hot' => $a]`, a second key of the same name would replace it.
    pub is_key: bool,
}

#[derive(Default)]
pub(super) struct Results {
    pub literals: Vec<Literal>,
    /// Whether it may also give classes that are not written in it.
    pub is_computed: bool,
}

#[derive(Clone, Copy)]
struct Token<'t> {
    text: &'t str,
    start: usize,
    /// The number of brackets around it. A bracket is outside its own pair.
    depth: usize,
}

/// The expression of a piece that prints one.
pub(super) fn code_in(piece: Span, text: &str, dialect: Option<Dialect>) -> Option<Span> {
    let delimiters = if dialect == Some(Dialect::Svelte) { &[("{", "}")][..] } else { &DELIMITERS };
    delimiters.iter().find_map(|(opener, closer)| {
        let inside = piece.of(text).strip_prefix(opener)?.strip_suffix(closer)?;
        let code = inside.trim_start_matches(['-', '~']);
        let start = piece.start as usize + opener.len() + inside.len() - code.len();
        let code = code.trim_end_matches(['-', '~']).trim_ascii_end().trim_end_matches(';');
        Some(Span::new(start, start + code.len()))
    })
}

pub(super) fn results_of(code: Span, text: &str, dialect: Option<Dialect>) -> Results {
    let is_ruby = dialect == Some(Dialect::Erb);
    let Some(tokens) = (code.len() <= LONGEST).then(|| tokenize(code, text, is_ruby)).flatten()
    else {
        return Results { literals: Vec::new(), is_computed: true };
    };
    let (mut results, mut due) = (Results::default(), vec![&tokens[..]]);
    while let Some(expression) = due.pop() {
        match choices(expression) {
            Some(choices) => due.extend(choices),
            None => results.take(expression, &mut due),
        }
    }
    results.literals.sort_unstable_by_key(|it| it.span.start);
    results
}

/// `None` if a string or a bracket is left open.
fn tokenize(code: Span, text: &str, is_ruby: bool) -> Option<Vec<Token<'_>>> {
    let is_in_name = |it: char| it.is_alphanumeric() || "_$".contains(it) || is_ruby && it == '?';
    let (mut tokens, mut depth, mut rest) = (Vec::new(), 0usize, code.of(text).trim_start());
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '\'' | '"' | '`' => string_length(rest)?,
            _ if is_in_name(first) => rest.find(|it| !is_in_name(it)).unwrap_or(rest.len()),
            _ if ["&&", "||", "??", "?.", "=>", "::"].iter().any(|it| rest.starts_with(it)) => 2,
            _ => first.len_utf8(),
        };
        depth = depth.checked_sub(usize::from(")]}".contains(first)))?;
        tokens.push(Token { text: &rest[..length], start: code.end as usize - rest.len(), depth });
        depth += usize::from("([{".contains(first));
        rest = rest[length..].trim_start();
    }
    (depth == 0).then_some(tokens)
}

fn string_length(rest: &str) -> Option<usize> {
    let (bytes, mut at) = (rest.as_bytes(), 1);
    while *bytes.get(at)? != bytes[0] {
        at += 1 + usize::from(bytes[at] == b'\\');
    }
    Some(at + 1)
}

type Tokens<'e, 't> = &'e [Token<'t>];

/// Splits at the first of the operators that is in no bracket.
fn split<'e, 't>(tokens: Tokens<'e, 't>, operators: &[&str]) -> Option<[Tokens<'e, 't>; 2]> {
    let depth = tokens.first()?.depth;
    let at = tokens.iter().position(|it| it.depth == depth && operators.contains(&it.text))?;
    Some([&tokens[..at], &tokens[at + 1..]])
}

/// The parts of which an operator gives one.
fn choices<'e, 't>(tokens: Tokens<'e, 't>) -> Option<Vec<Tokens<'e, 't>>> {
    // Handlebars' `if` comes first, and is a helper.
    if let Some([chosen @ [_, ..], rest]) = split(tokens, &["if", "unless"]) {
        return Some(split(rest, &["else"]).map(|it| it[1]).into_iter().chain([chosen]).collect());
    }
    if let Some([condition, rest]) = split(tokens, &["?"]) {
        let (depth, mut inner_choices) = (tokens[0].depth, 0);
        let colon = rest.iter().position(|it| {
            inner_choices += i32::from(it.depth == depth && it.text == "?");
            inner_choices -= i32::from(it.depth == depth && it.text == ":");
            inner_choices < 0
        });
        return Some(match colon {
            Some(0) => vec![condition, &rest[1..]],
            Some(at) => vec![&rest[..at], &rest[at + 1..]],
            None => vec![rest],
        });
    }
    if let Some(both) = split(tokens, &["||", "??", "or"]) {
        return Some(both.into());
    }
    split(tokens, &["&&", "and"]).map(|[_, last]| vec![last])
}

/// The items between a pair of brackets.
fn items<'e, 't>(inside: Tokens<'e, 't>) -> impl Iterator<Item = Tokens<'e, 't>> {
    let depth = inside.first().map(|it| it.depth);
    inside.split(move |it| it.text == "," && Some(it.depth) == depth).filter(|it| !it.is_empty())
}

impl Results {
    /// For an expression with no operator that chooses.
    fn take<'e, 't>(&mut self, tokens: Tokens<'e, 't>, due: &mut Vec<Tokens<'e, 't>>) {
        let (first, inside) = match tokens {
            [] | [Token { text: "null" | "undefined" | "false" | "nil" | "none", .. }] => return,
            [first, inside @ .., last]
                if ")]}".contains(last.text) && inside.iter().all(|it| it.depth > first.depth) =>
            {
                (first.text, inside)
            }
            _ => return self.take_literal(tokens, false),
        };
        match first {
            "(" => due.push(inside),
            "[" => items(inside).for_each(|item| match split(item, &["=>"]) {
                Some([key, _]) if key.len() == 1 && is_string(key[0].text) => {
                    self.take_literal(key, true);
                }
                Some(_) => self.is_computed = true,
                None => due.push(item),
            }),
            "{" => items(inside).for_each(|item| match split(item, &[":"]) {
                Some([key, _]) => self.take_literal(key, true),
                None => self.is_computed = true,
            }),
            _ => self.is_computed = true,
        }
    }

    fn take_literal(&mut self, tokens: Tokens<'_, '_>, is_key: bool) {
        // With an escape, a reference or a value put in, a string is not what it spells.
        let is_as_spelled = |text: &str| !text.contains(['\\', '&', '$', '{', '<']);
        match tokens {
            [only] if is_as_spelled(only.text) && (is_key || is_string(only.text)) => {
                let (is_quoted, end) = (is_string(only.text), only.start + only.text.len());
                let quote = usize::from(is_quoted);
                let span = Span::new(only.start + quote, end - quote);
                self.literals.push(Literal { span, is_quoted, is_key });
            }
            _ => self.is_computed = true,
        }
    }
}

fn is_string(token: &str) -> bool {
    token.starts_with(['\'', '"', '`'])
}
