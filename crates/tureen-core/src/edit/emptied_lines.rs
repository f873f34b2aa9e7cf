//! Taking away the lines that a removed node stood alone on.
//!
//! The line end before them stays, so there is still whitespace wherever there was some.

use std::cell::LazyCell;

use super::extents::leading_line_end;
use crate::Document;
use crate::rewrite::splice::Splices;
use crate::source::{BOM, Span};
use crate::whitespace::Spacing;

const INDENTATION: [char; 2] = [' ', '\t'];

/// Widens the sorted splices that remove nodes. Returns the whitespace that they gain, in order.
pub(super) fn take_emptied(
    document: &Document,
    removed: &[(u32, Span)],
    splices: &mut Splices,
) -> Vec<Span> {
    let spacing = LazyCell::new(|| Spacing::new(document));
    let list = &mut splices.list;
    let mut taken = Vec::new();
    for &(node, span) in removed {
        let Some(lines) = whole_lines(document.source(), span) else { continue };
        let Ok(index) =
            list.binary_search_by_key(&(span.start, span.end), |it| (it.span.start, it.span.end))
        else {
            continue;
        };
        let keeps_apart = |it: Span| match it.is_empty() {
            true => it.end < lines.start || it.start > span.end.max(lines.end - 1),
            false => it.end <= lines.start || it.start >= lines.end,
        };
        let neighbours = [index.wrapping_sub(1), index + 1].map(|at| list.get(at));
        let is_alone = neighbours.into_iter().flatten().all(|it| keeps_apart(it.span));
        if is_alone
            && lines != span
            && !spacing.preserves(document.at(document.record(node).parent))
        {
            list[index].span = lines;
            taken.push(Span { start: lines.start, end: span.start });
            taken.push(Span { start: span.end.min(lines.end), end: lines.end });
        }
    }
    taken.retain(|span| !span.is_empty());
    taken.sort_unstable_by_key(|span| span.start);
    taken
}

fn whole_lines(text: &str, node: Span) -> Option<Span> {
    let before = text[..node.start as usize].trim_end_matches(INDENTATION);
    if node.is_empty() || !(before.is_empty() || before == BOM || before.ends_with(['\n', '\r'])) {
        return None;
    }
    // An element with no end tag holds the indentation of the next line.
    let content = node.of(text).trim_end_matches(INDENTATION);
    if content.ends_with(['\n', '\r']) {
        return Some(Span::new(before.len(), node.start as usize + content.len()));
    }
    let after = text[node.end as usize..].trim_start_matches(INDENTATION);
    let line_end = leading_line_end(after);
    (line_end > 0 || after.is_empty())
        .then(|| Span::new(before.len(), text.len() - after.len() + line_end))
}
