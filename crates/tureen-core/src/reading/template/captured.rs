//! Text that looks like prose, and that PHP takes for a string or prints into a script.

use super::lexer::first_word;
use super::{Piece, Role};
use crate::probe;
use crate::source::Span;

/// The elements whose content is code, or shows as it is written.
pub(super) const VERBATIM_ELEMENTS: [&str; 4] = ["pre", "textarea", "script", "style"];

/// The stretches of a file of PHP or Blade that must be copied.
pub(super) fn in_php(text: &str, pieces: &[Piece]) -> Vec<Span> {
    let is_php = |piece: &&Piece| {
        let written = piece.span.of(text);
        piece.role != Role::Comment && (written.starts_with("<?") || written.starts_with("@php"))
    };
    let mut spans = buffered(text, pieces.iter().filter(is_php));
    spans.extend(in_printed_elements(text, pieces.iter().filter(is_php)));
    spans
}

/// From each `ob_start()` to the call that reads or ends its buffer. A buffer that is left open is
/// only sent as the page.
fn buffered<'p>(text: &str, pieces: impl Iterator<Item = &'p Piece>) -> Vec<Span> {
    let (mut spans, mut open) = (Vec::new(), Vec::new());
    for piece in pieces {
        let words = piece.span.of(text).split(|it: char| !it.is_alphanumeric() && it != '_');
        for word in words.filter(|it| it.get(..3).is_some_and(|it| it.eq_ignore_ascii_case("ob_")))
        {
            let start = match &*word.to_ascii_lowercase() {
                "ob_start" => {
                    open.push(piece.span.start);
                    None
                }
                "ob_get_contents" => open.last().copied(),
                "ob_get_clean" | "ob_get_flush" | "ob_end_clean" | "ob_end_flush" => open.pop(),
                _ => None,
            };
            let earlier = start.filter(|&start| start < piece.span.start);
            spans.extend(earlier.map(|start| Span { start, ..piece.span }));
        }
    }
    spans
}

/// From each `echo "<script>"` to its end tag, printed or written, or else to the end of the file.
fn in_printed_elements<'p>(text: &str, pieces: impl Iterator<Item = &'p Piece>) -> Vec<Span> {
    let (mut spans, mut done) = (Vec::new(), 0);
    for piece in pieces.filter(|it| !it.is_enclosed) {
        let code = piece.span.of(text);
        if piece.role != Role::Output && !code.contains("echo") && !code.contains("print") {
            continue;
        }
        for (at, _) in code.match_indices('<') {
            let (name, start) = (first_word(&code[at + 1..]), piece.span.start as usize + at);
            let is_tag = VERBATIM_ELEMENTS.iter().any(|it| it.eq_ignore_ascii_case(name))
                && !code[at + 1 + name.len()..].starts_with('-');
            if is_tag && start >= done {
                done = end_tag_end(text, start, name).unwrap_or(text.len());
                if done > piece.span.end as usize {
                    spans.push(Span::new(piece.span.start as usize, done));
                }
            }
        }
    }
    spans
}

/// The end of the name in the next `</name` or `<\/name`.
fn end_tag_end(text: &str, from: usize, name: &str) -> Option<usize> {
    text[from..].match_indices('<').find_map(|(at, _)| {
        probe::step();
        let rest = text[from + at + 1..].trim_start_matches('\\').strip_prefix('/')?;
        first_word(rest).eq_ignore_ascii_case(name).then(|| text.len() - rest.len() + name.len())
    })
}
