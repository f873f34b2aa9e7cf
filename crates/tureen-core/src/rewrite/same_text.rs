//! Whether two texts differ only in whitespace that cannot show.

use crate::Node;
use crate::scan::Stretch;
use crate::source::same;
use crate::whitespace::{Spacing, is_space, trim, trim_start};

/// The text as it is written, in `buffer` if it is not in one piece. `&#32;` is never touched, so
/// it does not count as whitespace.
#[inline(always)]
pub(super) fn as_written<'t>(text: Node<'t>, buffer: &'t mut String) -> Stretch<'t> {
    match text.record().only_run() {
        Some(run) => Stretch::new(text.document.source(), run.span.range()),
        None => {
            append_written(text, buffer);
            Stretch::new(buffer, 0..buffer.len())
        }
    }
}

pub(super) fn append_written(text: Node<'_>, written: &mut String) {
    written.extend(text.runs().map(|run| run.span.of(text.document.source())));
}

/// `old` is what is written in the texts from `first` to `last`.
#[inline(always)]
pub(super) fn looks_the_same(
    [first, last]: [Node<'_>; 2],
    old: Stretch<'_>,
    new: Stretch<'_>,
    spacing: &Spacing,
) -> bool {
    if spacing.preserves(first) {
        return same(old.bytes(), new.bytes());
    }
    let (old_words, new_words) = (trim(old), trim(new));
    let starts_alike = (old_words.start == old.start) == (new_words.start == new.start);
    let ends_alike = (old_words.end == old.end) == (new_words.end == new.end);
    (starts_alike | spacing.is_free_before(first)) & (ends_alike | spacing.is_free_after(last))
        && (old_words.is_empty() && new_words.is_empty() || same_words(old_words, new_words))
}

fn same_words(mut a: Stretch<'_>, mut b: Stretch<'_>) -> bool {
    loop {
        let common = a.common_length(b);
        if common == a.len() || common == b.len() {
            return a.len() == b.len();
        }
        let follows_space = common > 0 && is_space(a.bytes()[common - 1]);
        let (rest_a, rest_b) = (a.from(a.start + common), b.from(b.start + common));
        (a, b) = (trim_start(rest_a), trim_start(rest_b));
        let (a_has_space, b_has_space) = (a.start > rest_a.start, b.start > rest_b.start);
        if !(a_has_space && b_has_space || follows_space && (a_has_space || b_has_space)) {
            return false;
        }
    }
}
