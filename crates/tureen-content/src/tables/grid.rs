//! Giving each cell its slots, by the standard's algorithm for forming a table.
//!
//! Spans let a few bytes ask for millions of slots, so the size is checked before any is filled.
//!
//! <https://html.spec.whatwg.org/multipage/tables.html#forming-a-table>

use std::ops::Range;

use tureen_core::Node;
use tureen_core::render::ElementName;

const MOST_COLUMNS_IN_SPAN: usize = 1000;
const MOST_ROWS_IN_SPAN: usize = 65_534;

/// A table may have this many slots for each cell and row that it writes out.
pub(super) const SLOTS_FOR_EACH_PART: usize = 16;
/// How many slots beyond that all the tables of one call share.
pub(crate) const SHARED_SLOTS: usize = 1_000_000;

/// The parts of a table in source order, with a `T` for each cell.
pub(crate) struct Outline<T> {
    pub cells: Vec<T>,
    spans: Vec<Spans>,
    /// The cells of each row.
    rows: Vec<Range<usize>>,
    groups: Vec<Group>,
    is_in_group: bool,
    /// How many columns the `colgroup` elements declare.
    declared_columns: usize,
}

struct Spans {
    columns: usize,
    /// 0 reaches to the end of the row group.
    rows: usize,
}

struct Group {
    name: ElementName,
    rows: Range<usize>,
}

/// The slots that a cell covers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Area {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

#[derive(Default)]
pub(crate) struct Grid {
    pub width: usize,
    pub height: usize,
    /// How many rows at the top are from `thead`.
    pub head_rows: usize,
    /// For each cell of the outline.
    pub areas: Vec<Area>,
}

impl<T> Outline<T> {
    pub fn new() -> Outline<T> {
        let (cells, spans, rows, groups) = Default::default();
        Outline { cells, spans, rows, groups, is_in_group: false, declared_columns: 0 }
    }

    /// Notes the start of any element of the table but a cell.
    pub fn enter(&mut self, element: Node<'_>) {
        match element.element_name() {
            name @ (ElementName::THEAD | ElementName::TBODY | ElementName::TFOOT) => {
                self.start_group(name);
            }
            ElementName::TR => self.start_row(),
            ElementName::COLGROUP if self.groups.is_empty() => {
                let span = |it| column_span(it, "span");
                let columns = element.children().filter(|it| it.element_name() == ElementName::COL);
                self.declared_columns +=
                    columns.map(span).reduce(|a, b| a + b).unwrap_or(span(element));
            }
            _ => {}
        }
    }

    /// Notes the end of a row group. Rows that stand in none form one of their own.
    pub fn end_group(&mut self) {
        self.is_in_group = false;
    }

    pub fn add_cell(&mut self, element: Node<'_>, cell: T) {
        if self.rows.is_empty() {
            self.start_row();
        }
        let rows = non_negative(element, "rowspan").unwrap_or(1).min(MOST_ROWS_IN_SPAN);
        self.spans.push(Spans { columns: column_span(element, "colspan"), rows });
        self.cells.push(cell);
        if let Some(row) = self.rows.last_mut() {
            row.end = self.cells.len();
        }
    }

    fn start_group(&mut self, name: ElementName) {
        self.groups.push(Group { name, rows: self.rows.len()..self.rows.len() });
        self.is_in_group = true;
    }

    fn start_row(&mut self) {
        if !self.is_in_group {
            self.start_group(ElementName::TBODY);
        }
        self.rows.push(self.cells.len()..self.cells.len());
        if let Some(group) = self.groups.last_mut() {
            group.rows.end = self.rows.len();
        }
    }

    /// The row groups from top to bottom, and whether each is the head. A `thead` that comes
    /// after other rows is moved up only if it is the first, as in a browser.
    fn ordered_groups(&self) -> impl Iterator<Item = (&Group, bool)> {
        let is_head = |group: &Group| group.name == ElementName::THEAD;
        let is_foot = |group: &&Group| group.name == ElementName::TFOOT;
        let (before, rest) =
            self.groups.split_at(self.groups.iter().position(is_head).unwrap_or(0));
        let (head, after) = rest.split_at(rest.iter().take_while(|it| is_head(it)).count());
        let body = before.iter().chain(after).filter(move |it| !is_foot(it));
        let others = body.chain(self.groups.iter().filter(is_foot));
        head.iter().map(|it| (it, true)).chain(others.map(|it| (it, false)))
    }

    /// The cells of each row, from top to bottom.
    pub fn ordered_rows(&self) -> impl Iterator<Item = Range<usize>> {
        self.ordered_groups().flat_map(|(group, _)| self.rows[group.rows.clone()].iter().cloned())
    }

    /// `None` if the table has too many slots. Those beyond its own come out of `shared_slots`.
    pub fn place(&self, shared_slots: &mut usize) -> Option<Grid> {
        let own_slots = SLOTS_FOR_EACH_PART * (self.cells.len() + self.rows.len());
        let most_slots = own_slots + *shared_slots;
        let areas = vec![Area::default(); self.cells.len()];
        let mut grid = Grid { width: self.declared_columns, areas, ..Grid::default() };
        for (group, is_head) in self.ordered_groups() {
            self.place_group(&self.rows[group.rows.clone()], &mut grid, most_slots)?;
            if is_head {
                grid.head_rows = grid.height;
            }
        }
        // Cells may overlap, and so cover more slots than there are.
        let covered = grid.areas.iter().map(|it| it.rows.len().saturating_mul(it.columns.len()));
        let slots = covered.fold(0, usize::saturating_add).max(grid.slots());
        *shared_slots = shared_slots.checked_sub(slots.saturating_sub(own_slots))?;
        Some(grid)
    }

    fn place_group(&self, rows: &[Range<usize>], grid: &mut Grid, most_slots: usize) -> Option<()> {
        const END_OF_GROUP: usize = usize::MAX;
        // For each column, the first row that no cell above reaches into.
        let mut free_from: Vec<usize> = Vec::new();
        let top = grid.height;
        grid.height += rows.len();
        for (row, cells) in (top..).zip(rows) {
            let mut column = 0;
            for cell in cells.clone() {
                while free_from.get(column).is_some_and(|&free| free > row) {
                    column += 1;
                }
                let spans = &self.spans[cell];
                let columns = column..column + spans.columns;
                grid.width = grid.width.max(columns.end);
                grid.height = grid.height.max(row + spans.rows);
                if grid.slots() > most_slots {
                    return None;
                }
                let end = if spans.rows == 0 { END_OF_GROUP } else { row + spans.rows };
                if end > row + 1 {
                    free_from.resize(free_from.len().max(columns.end), 0);
                    free_from[columns.clone()].iter_mut().for_each(|free| *free = end.max(*free));
                }
                column = columns.end;
                grid.areas[cell] = Area { rows: row..end, columns };
            }
        }
        for cell in rows.iter().flat_map(Range::clone) {
            let end = &mut grid.areas[cell].rows.end;
            *end = grid.height.min(*end);
        }
        Some(())
    }
}

impl Grid {
    fn slots(&self) -> usize {
        self.width.saturating_mul(self.height)
    }
}

fn column_span(element: Node<'_>, attribute: &str) -> usize {
    non_negative(element, attribute).unwrap_or(1).clamp(1, MOST_COLUMNS_IN_SPAN)
}

fn non_negative(element: Node<'_>, attribute: &str) -> Option<usize> {
    integer(element, attribute).filter(|&it| it >= 0).map(|it| it as usize)
}

/// The number that an attribute starts with: `2px` is 2.
///
/// <https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#rules-for-parsing-integers>
#[inline]
pub(crate) fn integer(element: Node<'_>, attribute: &str) -> Option<i32> {
    let value = element.attribute(attribute)?;
    let value = value.trim_ascii_start();
    let sign = if value.starts_with('-') { -1 } else { 1 };
    let digits =
        value.strip_prefix(['+', '-']).unwrap_or(value).chars().map_while(|it| it.to_digit(10));
    let magnitude =
        digits.map(|it| it as i32).reduce(|all, it| all.saturating_mul(10).saturating_add(it));
    Some(sign * magnitude?)
}
