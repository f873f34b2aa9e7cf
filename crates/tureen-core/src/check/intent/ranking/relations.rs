//! Describing in numbers how well two items go together: as tags of one element, as parent and
//! child, or as siblings.

use super::habits::{Habits, Tie};
use crate::check::intent::page::{ItemId, Kind, Page};
use crate::check::intent::{scores, weights};
use crate::spec::Name;

/// Classes that share a start of this length are taken to be of one component.
const SHARED_START: usize = 4;

/// Whether a tie is in the tree from which the habits were counted, and so has counted itself.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Present,
    Proposed,
}

#[derive(Clone, Copy)]
pub struct Describer<'a, 'd> {
    pub page: &'a Page<'d>,
    pub habits: &'a Habits,
}

/// Grows with the count, from 0 towards 1.
pub fn saturating(count: u32) -> f32 {
    count as f32 / (count as f32 + 1.5)
}

/// Puts flags and then other numbers in one array.
fn joined<const N: usize>(flags: &[bool], numbers: &[f32]) -> [f32; N] {
    debug_assert_eq!(flags.len() + numbers.len(), N);
    std::array::from_fn(|at| {
        flags.get(at).map_or_else(|| numbers[at - flags.len()], |&it| it.into())
    })
}

impl<'d> Describer<'_, 'd> {
    pub fn class(self, item: ItemId) -> &'d str {
        scores::short_value(self.page, item, "class").unwrap_or_default().trim_ascii()
    }

    /// How often the page has such a tie elsewhere, and how many chances it had if it never does.
    pub fn habit(self, tie: Tie, first: ItemId, second: ItemId, standing: Standing) -> [f32; 4] {
        let times = self.habits.times(self.page, tie, first, second);
        let [a, b] = times.map(|it| it.saturating_sub(u32::from(standing == Standing::Present)));
        let chances = self.habits.others_like(first);
        let never = |times, chances| if times == 0 { saturating(chances) } else { 0.0 };
        [saturating(a), saturating(b), never(a, chances[0]), never(b, chances[1])]
    }

    pub fn end_tag(self, start: ItemId, end: ItemId, standing: Standing) -> [f32; 16] {
        let (page, open, close) = (self.page, self.page.layout(start), self.page.layout(end));
        let is_below = open.last_line != close.line;
        let both_start_lines = open.starts_line && close.starts_line;
        let is_level = open.indent == close.indent;
        let flags = [
            !is_below,
            both_start_lines && is_level,
            both_start_lines && is_level && self.have_same_blanks(start, end),
            both_start_lines && open.indent.abs_diff(close.indent) == 1,
            both_start_lines && open.indent < close.indent,
            both_start_lines && open.indent > close.indent,
            !open.starts_line && close.starts_line && is_level,
            !open.starts_line && close.starts_line && !is_level,
            is_below && !close.starts_line && open.indent <= close.indent,
            is_below && !close.starts_line && open.indent > close.indent,
            scores::is_named_by_comment(page, start, end),
            end.previous().is_some_and(|comment| scores::names(page, comment, start)),
        ];
        joined(&flags, &self.habit(Tie::EndTag, start, end, standing))
    }

    pub fn child(self, parent: ItemId, child: ItemId, standing: Standing) -> [f32; 18] {
        let (page, outer, inner) = (self.page, self.page.layout(parent), self.page.layout(child));
        let is_careless = page[child].kind == Kind::Opaque
            || matches!(page[child].name, Name::SCRIPT | Name::STYLE | Name::LINK)
            || inner.indent == 0;
        let is_laid_out = inner.starts_line && !is_careless;
        let by_names = scores::by_names(&page[parent], &page[child]);
        let (own, other) = (self.class(parent), self.class(child));
        let component = own.split_ascii_whitespace().next().filter(|it| it.len() >= SHARED_START);
        let flags = [
            inner.starts_line && inner.indent == outer.indent + self.habits.step,
            inner.starts_line && inner.indent > outer.indent,
            is_laid_out && inner.indent == outer.indent,
            is_laid_out && inner.indent < outer.indent,
            inner.starts_line && is_careless && inner.indent <= outer.indent,
            !inner.starts_line && inner.line == outer.last_line,
            by_names == weights::CHILD_NEVER_FITS,
            by_names == weights::CHILD_RARELY_FITS,
            !own.is_empty() && self.habits.are_alike(parent, child)[0],
            self.habits.are_alike(parent, child)[1],
            own != other && component.is_some_and(|it| other.contains(it)),
            share_start(own, other),
            is_row(own) && is_column(other),
            is_column(own) && is_column(other),
        ];
        joined(&flags, &self.habit(Tie::Child, parent, child, standing))
    }

    pub fn next_sibling(self, earlier: ItemId, item: ItemId, standing: Standing) -> [f32; 15] {
        let (page, before, here) = (self.page, self.page.layout(earlier), self.page.layout(item));
        let (own, other) = (self.class(earlier), self.class(item));
        let is_level = before.indent == here.indent;
        let flags = [
            before.starts_line && here.starts_line && is_level,
            before.starts_line && here.starts_line && self.have_same_blanks(earlier, item),
            !before.starts_line && here.starts_line && is_level,
            here.starts_line && here.indent > before.indent,
            here.starts_line && here.indent < before.indent,
            !here.starts_line && before.line == here.line,
            page[earlier].name == page[item].name,
            !own.is_empty() && self.habits.are_alike(earlier, item)[0],
            self.habits.are_alike(earlier, item)[1],
            share_start(own, other),
            is_column(own) && is_column(other),
        ];
        joined(&flags, &self.habit(Tie::NextSibling, earlier, item, standing))
    }

    /// Whether two items that start lines are indented alike, and not one by tabs and one by spaces.
    pub fn have_same_blanks(self, a: ItemId, b: ItemId) -> bool {
        let blanks = |item: ItemId| {
            let layout = self.page.layout(item);
            let line_start = self.page.line_starts()[layout.line as usize];
            (layout.indent, self.page[item].span.start - line_start)
        };
        blanks(a) == blanks(b)
    }
}

fn share_start(a: &str, b: &str) -> bool {
    a.as_bytes().get(..SHARED_START).is_some_and(|start| b.as_bytes().starts_with(start))
}

/// Rows and columns, as the grids of CSS frameworks call them.
fn is_row(class: &str) -> bool {
    class.split([' ', '-', '_']).any(|word| matches!(word, "row" | "grid" | "columns"))
}

fn is_column(class: &str) -> bool {
    class.split([' ', '-', '_']).any(|word| matches!(word, "col" | "column" | "cell"))
}
