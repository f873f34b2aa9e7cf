//! What a piece of an unknown language does, as far as its first word tells.

use std::collections::HashMap;

use super::{Piece, Side};
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Prints a value.
    Output,
    Comment,
    /// Any other statement, such as an include.
    Statement,
    /// Starts a condition, a loop or a block.
    Opens,
    /// Starts another branch of the innermost block, as `else` does.
    Branches,
    Closes,
}

const BRANCHES: [&str; 11] = [
    "else",
    "elif",
    "elsif",
    "elseif",
    "empty",
    "when",
    "plural",
    "pluralize",
    "rescue",
    "ensure",
    "default",
];

impl Piece {
    /// What is between the delimiters, without the marks that control whitespace.
    fn code<'t>(&self, text: &'t str) -> &'t str {
        let written = self.span.of(text);
        let is_php = written.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("<?php"));
        let rest = &written[if is_php { 5 } else { 2 }..];
        let inside = ["}}", "%}", "%>", "?>", "#>"].iter().find_map(|end| rest.strip_suffix(end));
        inside.unwrap_or(rest).trim_matches(['-', '+', '~']).trim_ascii()
    }

    /// The first word of the code. `$if` and `.range` have none.
    fn first_word<'t>(&self, text: &'t str) -> &'t str {
        super::lexer::first_word(self.code(text).trim_start_matches(['#', '/', '^', '}', ' ']))
    }
}

/// Gives the pieces their roles.
pub(super) fn assign(text: &str, mut pieces: Vec<Piece>) -> Vec<Piece> {
    guess_roles(text, &mut pieces);
    let mut pieces = with_whole_comments(text, pieces);
    keep_whole_blocks(&mut pieces);
    for piece in &mut pieces {
        if ["?>", "-%>", "#}", "%}"].iter().any(|closer| piece.span.of(text).ends_with(closer)) {
            piece.after = Side::DropsLineEnd;
        }
    }
    pieces
}

/// Makes one piece of each `{% comment %}` block.
fn with_whole_comments(text: &str, pieces: Vec<Piece>) -> Vec<Piece> {
    let (mut merged, mut opener) = (Vec::<Piece>::with_capacity(pieces.len()), None);
    for piece in pieces {
        match (piece.role, opener) {
            (Role::Opens, None) if piece.keyword(text) == "comment" => opener = Some(merged.len()),
            (Role::Closes, Some(first)) if piece.keyword(text) == "endcomment" => {
                merged.truncate(first + 1);
                let span = Span { end: piece.span.end, ..merged[first].span };
                let is_enclosed = merged[first].is_enclosed && piece.is_enclosed;
                merged[first] = Piece { span, role: Role::Comment, is_enclosed, ..piece };
                opener = None;
                continue;
            }
            _ => {}
        }
        merged.push(piece);
    }
    merged
}

/// Makes plain statements of those that seem to open or close a block, and have no partner.
fn keep_whole_blocks(pieces: &mut [Piece]) {
    // The opener and the branches of each open block.
    let mut open: Vec<Vec<usize>> = Vec::new();
    let mut is_paired = vec![false; pieces.len()];
    for (index, piece) in pieces.iter().enumerate() {
        match (piece.role, open.last_mut()) {
            (Role::Opens, _) => open.push(vec![index]),
            (Role::Branches, Some(block)) => block.push(index),
            (Role::Closes, Some(_)) => {
                for member in open.pop().into_iter().flatten().chain([index]) {
                    is_paired[member] = true;
                }
            }
            _ => {}
        }
    }
    for (piece, is_paired) in pieces.iter_mut().zip(is_paired) {
        match piece.role {
            Role::Output | Role::Comment | Role::Statement => {}
            _ if !is_paired => piece.role = Role::Statement,
            role => {
                piece.closes = u32::from(role != Role::Opens);
                piece.opens = u32::from(role != Role::Closes);
            }
        }
    }
}

fn guess_roles(text: &str, pieces: &mut [Piece]) {
    // In Jinja and Django any tag may be a block: it is one if an `end` tag answers it.
    let mut unanswered: HashMap<&str, Vec<usize>> = HashMap::new();
    for index in 0..pieces.len() {
        let piece = pieces[index];
        if piece.role == Role::Comment {
            continue;
        }
        let (code, keyword) = (piece.code(text), piece.first_word(text));
        pieces[index].role = match &piece.span.of(text)[..2] {
            "<!" => Role::Output,
            "{{" if code.starts_with("{{") => Role::Output,
            "{{" => in_braces(code, keyword),
            "{%" if BRANCHES.contains(&keyword) => Role::Branches,
            "{%" => match keyword.strip_prefix("end") {
                Some(opener) => {
                    if let Some(open) = unanswered.get_mut(opener).and_then(Vec::pop) {
                        pieces[open].role = Role::Opens;
                    }
                    Role::Closes
                }
                None => {
                    let is_complete = keyword == "set" && code.contains('=')
                        || keyword == "trans" && code.contains(['"', '\'']);
                    if !is_complete {
                        unanswered.entry(keyword).or_default().push(index);
                    }
                    Role::Statement
                }
            },
            _ => in_code(code, keyword),
        };
    }
}

/// Handlebars and Go.
fn in_braces(code: &str, keyword: &str) -> Role {
    let has_arguments = code.starts_with(keyword) && code[keyword.len()..].starts_with([' ', '(']);
    match keyword {
        _ if code == "^" => Role::Branches,
        _ if code.starts_with(['#', '^']) => Role::Opens,
        _ if code.starts_with('/') || code == "end" => Role::Closes,
        "else" => Role::Branches,
        "if" | "range" | "with" | "define" | "block" if has_arguments && is_go(code) => Role::Opens,
        "template" | "partial" | "partialCached" if has_arguments && is_go(code) => Role::Statement,
        _ if code.starts_with('>') || code.starts_with('$') && code.contains(":=") => {
            Role::Statement
        }
        _ => Role::Output,
    }
}

/// Tells `{{ range .Pages }}` from a variable of that name with a filter: `{{ range | upper }}`.
fn is_go(code: &str) -> bool {
    code.split_ascii_whitespace().nth(1).is_none_or(|second| !second.starts_with('|'))
}

/// Ruby, PHP and JavaScript.
fn in_code(code: &str, keyword: &str) -> Role {
    let has_block_arguments = code.ends_with('|') && code.contains(" do |");
    let opens = code.ends_with(['{', ':']) || code.ends_with(" do") || has_block_arguments;
    let is_whole = code.ends_with([';', '}']) || code.ends_with(" end");
    match keyword {
        _ if code.starts_with('#') && !code.contains('\n') => Role::Comment,
        _ if code.starts_with('=') => {
            if opens {
                Role::Opens
            } else {
                Role::Output
            }
        }
        _ if code.starts_with('}') => {
            if opens {
                Role::Branches
            } else {
                Role::Closes
            }
        }
        "end" | "endif" | "endfor" | "endforeach" | "endwhile" | "endswitch" => Role::Closes,
        "case" if code.ends_with(':') => Role::Branches,
        _ if BRANCHES.contains(&keyword) => Role::Branches,
        _ if opens => Role::Opens,
        "if" | "unless" | "case" | "while" | "until" | "for" | "begin" if !is_whole => Role::Opens,
        "echo" | "print" => Role::Output,
        _ => Role::Statement,
    }
}
