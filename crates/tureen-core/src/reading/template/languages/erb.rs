//! ERB: a piece ends at the first `%>` that is not written `%%>`, even in a string of Ruby's.
//! Erubi, which Rails uses, drops the whole line of a statement that stands alone.

use super::ruby;
use crate::reading::template::lexer::{Lexer, first_word};
use crate::reading::template::{Role, Side};

pub(super) fn read(lexer: &mut Lexer<'_>, start: usize) {
    lexer.read_each(start, &["<%"], |lexer, start| {
        let text = lexer.text;
        let end = piece_end(lexer, start)?;
        let inside = &text[start + 2..end - 2];
        let code = inside.trim_start_matches(['=', '-', '_']).trim_end_matches(['-', '_']);
        let role = match inside.as_bytes() {
            [b'#', ..] | [b'-', b'-', ..] => Role::Comment,
            [b'=' | b'%', ..] => Role::Output,
            _ if code.trim_ascii().starts_with('#') && !code.contains('\n') => Role::Comment,
            _ => Role::Statement,
        };
        let piece = lexer.push(start, end, role);
        if role != Role::Output {
            piece.after = Side::DropsOwnLine;
        } else if inside.ends_with(['-', '_']) {
            piece.after = Side::DropsLineEnd;
        }
        if inside.starts_with(['#', '%']) || inside.starts_with("--") {
            return Some(end);
        }
        // Unless the piece has its line to itself, the code that follows goes into its comment.
        if ruby::read(lexer, code).ends_in_comment {
            let piece = lexer.newest();
            (piece.before, piece.after) = (Side::NeedsLineEnd, Side::NeedsLineEnd);
        }
        // Nothing may be printed between `case` and its first `when`.
        let code = code.trim_ascii();
        if first_word(code) == "case" && !code.contains("when") {
            let piece = lexer.newest();
            (piece.before, piece.after) = (Side::NeedsLineEnd, Side::PrintsNothing);
        } else if first_word(code) == "when" {
            lexer.newest().before = Side::NeedsLineEnd;
            lexer.newest().after = Side::NeedsLineEnd;
        }
        Some(end)
    });
}

fn piece_end(lexer: &mut Lexer<'_>, start: usize) -> Option<usize> {
    // JSP and ASP have comments that can hold other pieces.
    if lexer.text[start..].starts_with("<%--")
        && let Some(end) = lexer.end_of("--%>", start + 4)
    {
        return Some(end);
    }
    let first = lexer.find("%>", start + 2)?;
    let unescaped = |bytes: &[u8], from: usize| {
        let mut closers = memchr::memmem::find_iter(&bytes[from..], "%>").map(|at| from + at);
        closers.find(|&at| {
            crate::probe::step();
            at == start + 2 || bytes[at - 1] != b'%'
        })
    };
    Some(lexer.scan(first, unescaped).unwrap_or(first) + 2)
}
