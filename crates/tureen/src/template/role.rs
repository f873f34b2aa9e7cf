//! What each piece of template syntax does, as far as its first word tells.

use std::collections::HashMap;

use super::Piece;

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
        let inside = ["}}", "%}", "%>", "?>"].iter().find_map(|end| rest.strip_suffix(end));
        inside.unwrap_or(rest).trim_matches(['-', '+', '~']).trim_ascii()
    }

    /// The first word, such as `if` or `endfor`.
    pub fn keyword<'t>(&self, text: &'t str) -> &'t str {
        let code = self.code(text).trim_start_matches(['#', '/', '^', '}', ' ']);
        code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or("")
    }
}

pub(super) fn assign(text: &str, pieces: &mut [Piece]) {
    // In Jinja and Django any tag may be a block: it is one if an `end` tag answers it.
    let mut unanswered: HashMap<&str, Vec<usize>> = HashMap::new();
    for index in 0..pieces.len() {
        let piece = pieces[index];
        if piece.role == Role::Comment {
            continue;
        }
        let (code, keyword) = (piece.code(text), piece.keyword(text));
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
