//! Scrubbing what lies between the tags: comments, whitespace and line ends.

use crate::source::Span;
use crate::splice::Splices;
use crate::template::Masked;
use crate::tokenizer::Lexeme;
use crate::whitespace::gaps::{Gap, gaps, is_shaped_between};
use crate::whitespace::{Spacing, runs_of_space};

/// Whether something other than a browser of today reads the comment.
fn is_directive(data: &str) -> bool {
    const INCLUDES: [&str; 10] =
        ["include", "echo", "exec", "config", "set", "if", "elif", "else", "endif", "flastmod"];
    let starts_with = |start: &str| {
        data.trim_ascii_start().get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
    };
    let include = data.strip_prefix('#').and_then(|rest| rest.split_ascii_whitespace().next());
    starts_with("[if")
        || starts_with("[endif")
        || starts_with("<![endif")
        || include.is_some_and(|word| INCLUDES.contains(&word))
}

/// Whether text could make a tag, a reference or a CRLF with whatever is joined to it.
fn is_open_ended(text: &str) -> bool {
    let stem = text.trim_end_matches(|it: char| it.is_ascii_alphanumeric() || it == '#');
    text.ends_with(['<', '\r']) || stem.ends_with('&')
}

pub(super) fn strip_comments(page: &Masked<'_>, splices: &mut Splices) {
    for comment in page.document.tokens().filter(|token| token.lexeme() == Lexeme::Comment) {
        let span = comment.text_span();
        if is_open_ended(&page.text()[..span.start as usize]) {
            continue;
        }
        if !is_directive(&comment.data().unwrap_or_default())
            && page.pieces.touching(span).is_empty()
        {
            splices.replace(span, "", 0);
        }
    }
}

pub(super) fn collapse_whitespace(page: &Masked<'_>, spacing: &Spacing, splices: &mut Splices) {
    let gaps = gaps(&page.document, spacing);
    for token in page.document.tokens().filter(|token| token.lexeme() == Lexeme::Text) {
        let (before, after) = (gaps[token.index as usize], gaps[token.index as usize + 1]);
        if before.min(after) == Gap::Frozen {
            continue;
        }
        let (written, offset) = (token.source(), token.text_span().start as usize);
        for run in runs_of_space(written) {
            let gap = match (run.start, written.len() - run.end) {
                (0, _) => before,
                (_, 0) => after,
                _ if is_shaped_between(&written[..run.start], &written[run.end..]) => Gap::Shaped,
                _ => Gap::Kept,
            };
            let collapsed = match gap {
                Gap::Free => "",
                Gap::Shaped if written[run.clone()].contains(['\n', '\r']) => page.line_end,
                _ => " ",
            };
            let span = Span::new(offset + run.start, offset + run.end);
            if !page.pieces.holds(page.text(), span, gap != Gap::Free) {
                splices.make(page.text(), span, collapsed);
            }
        }
    }
}

pub(super) fn set_line_ends(page: &Masked<'_>, line_end: &str, splices: &mut Splices) {
    let bytes = page.text().as_bytes();
    for at in memchr::memchr2_iter(b'\r', b'\n', bytes) {
        let span = match (bytes[..at].last(), &bytes[at..]) {
            (Some(b'\r'), [b'\n', ..]) => continue,
            (_, [b'\r', b'\n', ..]) => Span::new(at, at + 2),
            _ => Span::new(at, at + 1),
        };
        if page.pieces.touching(span).is_empty() {
            splices.make(page.text(), span, line_end);
        }
    }
}
