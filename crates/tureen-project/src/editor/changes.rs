//! The small changes that turn one text into another, so that an editor keeps its cursor, marks and
//! folds.

use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp, capture_diff_slices_deadline};
use tureen_core::check::assist::Change;

/// After this, the changes are still right, but may not be the smallest.
const TIMEOUT: Duration = Duration::from_secs(1);

/// The changes are in order and apart, and none starts or ends inside a CRLF.
///
/// Words are matched first, and then what lies between two matches is compared. A formatter
/// changes little but whitespace, so the two lists of words are nearly the same, which is the case
/// that a diff is quick for.
pub fn between(old: &str, new: &str) -> Vec<Change> {
    let ((old_starts, old_words), (new_starts, new_words)) = (words(old), words(new));
    let deadline = Some(Instant::now() + TIMEOUT);
    let (mut changes, mut old_end, mut new_end) = (Vec::new(), 0, 0);
    for step in capture_diff_slices_deadline(Algorithm::Myers, &old_words, &new_words, deadline) {
        let DiffOp::Equal { old_index, new_index, len } = step else { continue };
        for (in_old, in_new) in (old_index..).zip(new_index..).take(len) {
            let (old_start, new_start) = (old_starts[in_old], new_starts[in_new]);
            changes.extend(change(old, old_end..old_start, &new[new_end..new_start]));
            let length = old_words[in_old].len();
            (old_end, new_end) = (old_start + length, new_start + length);
        }
    }
    changes.extend(change(old, old_end..old.len(), &new[new_end..]));
    changes
}

/// Each run of letters and digits, and each other character that is no whitespace, with its start.
fn words(text: &str) -> (Vec<usize>, Vec<&str>) {
    let mut rest = text;
    let next = || {
        rest = rest.trim_ascii_start();
        let run = rest.len() - rest.trim_start_matches(char::is_alphanumeric).len();
        let (start, word) =
            (text.len() - rest.len(), &rest[..run.max(rest.chars().next()?.len_utf8())]);
        rest = &rest[word.len()..];
        Some((start, word))
    };
    std::iter::from_fn(next).unzip()
}

/// Line ends that both start with are left out, so that only the indentation after them changes.
fn change(old: &str, mut span: Range<usize>, mut text: &str) -> Option<Change> {
    if old[span.clone()] == *text {
        return None;
    }
    let first_line_end =
        |text: &str| ["\r\n", "\n", "\r"].into_iter().find(|it| text.starts_with(it));
    while let Some(line_end) = first_line_end(text)
        && first_line_end(&old[span.clone()]) == Some(line_end)
    {
        span.start += line_end.len();
        text = &text[line_end.len()..];
    }
    Some(Change { span, text: text.to_owned() })
}

/// From the start of the first line that `span` touches to the end of the last, without its line
/// end. A span that ends at the start of a line does not touch that line.
pub fn whole_lines(text: &str, span: Range<usize>) -> Range<usize> {
    let start = text[..span.start].rfind(['\r', '\n']).map_or(0, |at| at + 1);
    let last = span.start + text[span].trim_end_matches(['\r', '\n']).len();
    start..text[last..].find(['\r', '\n']).map_or(text.len(), |at| last + at)
}

/// Whether a change is the business of these lines. The whitespace that leads up to a line is that
/// line's, as it has its indentation.
pub fn is_within(change: &Change, text: &str, lines: &Range<usize>) -> bool {
    let Range { start, end } = change.span;
    let is_blank_before = text[start..lines.start.clamp(start, end)].trim_ascii().is_empty();
    let ends_text = end == text.len() && start <= lines.end;
    is_blank_before && lines.start <= end && (end <= lines.end || ends_text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spans_and_texts(old: &str, new: &str) -> Vec<(Range<usize>, String)> {
        let changes = between(old, new);
        assert_eq!(Change::apply(&changes, old), new);
        changes.into_iter().map(|it| (it.span, it.text)).collect()
    }

    #[test]
    fn only_what_differs_is_changed() {
        assert_eq!(spans_and_texts("<p>é\n", "<p>é\n"), []);
        assert_eq!(
            spans_and_texts("<ul>\r\n<li>a", "<ul>\r\n  <li>a\r\n"),
            [(6..6, "  ".into()), (11..11, "\r\n".into())]
        );
        assert_eq!(
            spans_and_texts("a{b:c} é", "a{b:c;}é"),
            [(5..5, ";".into()), (6..7, "".into())]
        );
        assert_eq!(spans_and_texts("", "a"), [(0..0, "a".into())]);
    }

    #[test]
    fn a_crlf_is_never_split() {
        assert_eq!(spans_and_texts("a\r\nb", "a\rb"), [(1..3, "\r".into())]);
        assert_eq!(spans_and_texts("a\rb", "a\r\nb"), [(1..2, "\r\n".into())]);
    }
}
