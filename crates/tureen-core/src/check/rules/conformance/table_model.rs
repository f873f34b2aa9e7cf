//! Whether a table's cells cover its grid, with no overlap and no empty row or column.
//!
//! The grid is never built: a few bytes can span millions of slots. Only the cells that reach into
//! later rows are kept, as runs of columns.
//!
//! <https://html.spec.whatwg.org/multipage/tables.html#forming-a-table>

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::templates;
use crate::check::draft::Draft;
use crate::check::intent::{Element, Kind};
use crate::check::rule::declare_rules;
use crate::check::rules::given::Given;
use crate::check::rules::{Context, Family, Report};
use crate::spec::{Name, Traits};

declare_rules! {
    Conformance, off by default;
    Error "overlapping-cells" as OVERLAPPING_CELLS: "two cells of a table cover the same place" {
        reason: "A cell that spans columns runs into one that spans rows from above. A browser \
            draws one over the other.",
        bad: "<table><tr><td>a<td rowspan=2>b<tr><td colspan=2>c</table>",
        good: "<table><tr><td>a<td rowspan=2>b<tr><td>c</table>",
    }
    Error "table-gap" as TABLE_GAP: "no cell starts in this row or column of a table" {
        reason: "A row or a column in which no cell starts has no size, but a screen reader still \
            counts it. Mostly a colspan or a rowspan is too large.",
        bad: "<table><tr><td colspan=3>Soups<tr><td>Leek<td>4</table>",
        good: "<table><tr><td colspan=2>Soups<tr><td>Leek<td>4</table>",
    }
    Error "wrong-row-width" as WRONG_ROW_WIDTH: "this row does not have the columns that `<col>` declares" {
        reason: "The styles of `<col>` and `<colgroup>` go to columns by position, so they land on the \
            wrong cells if the numbers differ.",
        bad: "<table><col><col><tr><td>Leek<td>4<td>hot</table>",
        good: "<table><col><col><tr><td>Leek<td>4</table>",
    }
    Warning "uneven-rows" as UNEVEN_ROWS: "this row is not as wide as the first of its table" {
        reason: "A lost cell shifts the rest of its row under the wrong headers.",
        bad: "<table><tr><td>Leek<td>4<tr><td>Pea</table>",
        good: "<table><tr><td>Leek<td>4<tr><td>Pea<td>3</table>",
    }
}

const MOST_COLUMNS_IN_SPAN: u64 = 1000;
const MOST_ROWS_IN_SPAN: u64 = 65534;

pub struct TableModel;

impl<'t> Family<'t> for TableModel {
    fn new(_: Context<'t>) -> Self {
        TableModel
    }

    #[inline]
    fn element(&mut self, element: Element<'t>, report: &mut Report) {
        if element.name() == Name::TABLE {
            let mut grid = Grid::default();
            match grid.read(element) {
                Ok(()) => report.extend(grid.judge()),
                Err(Stop::Mistake(draft)) => report.push(*draft),
                Err(Stop::Unknown) => {}
            }
        }
    }
}

/// Why a table is not read to its end. After one mistake, the places of later cells mean little.
enum Stop {
    Mistake(Box<Draft>),
    /// A template decides its shape, or another rule reports its markup.
    Unknown,
}

impl From<Draft> for Stop {
    fn from(draft: Draft) -> Stop {
        Stop::Mistake(Box::new(draft))
    }
}

#[derive(Default)]
struct Grid<'t> {
    /// How many columns `col` and `colgroup` declare.
    declared_width: u64,
    first_row_width: Option<u64>,
    /// The first row whose width is not the declared one, or else that of the first row.
    odd_row: Option<(Element<'t>, u64)>,
    /// Each cell or column that made the table wider, with the width after it.
    wideners: Vec<(Element<'t>, u64)>,
    /// A cell starts in every column before this one, and in each of `later_starts`.
    first_without_cell: u64,
    later_starts: BTreeSet<u64>,
    /// The number of the current row in its group.
    row: u64,
    /// The cells that reach down from earlier rows, by the row after them and their first column.
    hanging: BTreeMap<(u64, u64), (Element<'t>, u64)>,
    covered: Runs,
}

impl<'t> Grid<'t> {
    fn read(&mut self, table: Element<'t>) -> Result<(), Stop> {
        for part in parts(table) {
            let part = part?;
            match part.name() {
                Name::CAPTION => {}
                Name::COL => self.declare(part)?,
                Name::COLGROUP if parts(part).next().is_none() => self.declare(part)?,
                Name::COLGROUP => parts(part).try_for_each(|column| self.declare(column?))?,
                Name::TR => self.read_row(part)?,
                name if name.is_row_group() => {
                    self.end_group()?;
                    parts(part).try_for_each(|row| self.read_row(row?))?;
                    self.end_group()?;
                }
                _ => return Err(Stop::Unknown),
            }
        }
        self.end_group()
    }

    fn width(&self) -> u64 {
        self.wideners.last().map_or(0, |&(_, width)| width)
    }

    fn declare(&mut self, column: Element<'t>) -> Result<(), Stop> {
        if self.first_row_width.is_some() {
            return Err(Stop::Unknown);
        }
        self.declared_width += span(column, "span", 1..MOST_COLUMNS_IN_SPAN + 1)?;
        self.wideners.push((column, self.declared_width));
        Ok(())
    }

    fn read_row(&mut self, row: Element<'t>) -> Result<(), Stop> {
        if row.name() != Name::TR || templates::is_swapped(row) {
            return Err(Stop::Unknown);
        }
        let mut column = 0;
        for cell in parts(row) {
            column = self.place(cell?, self.covered.next_free(column))?;
        }
        if column == 0 {
            let draft = TABLE_GAP.at(row.span(), "no cell starts in this row");
            return Err(draft
                .help("remove the row, and lower any rowspan that reaches into it")
                .into());
        }
        let width = column.max(self.covered.end());
        let first_width = *self.first_row_width.get_or_insert(width);
        if width != if self.declared_width > 0 { self.declared_width } else { first_width } {
            self.odd_row.get_or_insert((row, width));
        }
        self.row += 1;
        while let Some(entry) = self.hanging.first_entry().filter(|it| it.key().0 <= self.row) {
            let ((_, start), (_, end)) = entry.remove_entry();
            self.covered.remove(start..end);
        }
        Ok(())
    }

    /// Gives the column after the cell.
    fn place(&mut self, cell: Element<'t>, start: u64) -> Result<u64, Stop> {
        if !matches!(cell.name(), Name::TD | Name::TH) {
            return Err(Stop::Unknown);
        }
        let end = start + span(cell, "colspan", 1..MOST_COLUMNS_IN_SPAN + 1)?;
        if end > start + 1 && self.covered.starts_in(start..end) {
            let draft =
                OVERLAPPING_CELLS.at(cell.span(), "this cell runs into one from an earlier row");
            let mut others = self.hanging.iter().filter(|(key, _)| (start..end).contains(&key.1));
            let other = others.next().map_or(cell, |(_, &(other, _))| other);
            return Err(draft.related(other.span(), "its rowspan reaches this row").into());
        }
        let height = span(cell, "rowspan", 0..MOST_ROWS_IN_SPAN + 1)?;
        if height != 1 {
            // With a rowspan of 0, it reaches to the end of its group.
            let after = if height == 0 { u64::MAX } else { self.row + height };
            self.hanging.insert((after, start), (cell, end));
            self.covered.insert(start..end);
        }
        if end > self.width() {
            self.wideners.push((cell, end));
        }
        if start == self.first_without_cell {
            self.first_without_cell += 1;
            while self.later_starts.remove(&self.first_without_cell) {
                self.first_without_cell += 1;
            }
        } else if start > self.first_without_cell {
            self.later_starts.insert(start);
        }
        Ok(end)
    }

    fn end_group(&mut self) -> Result<(), Stop> {
        if let Some((&(after, _), (cell, _))) = self.hanging.first_key_value()
            && after != u64::MAX
        {
            let draft =
                TABLE_GAP.at(cell.span(), "this cell reaches past the last row of its group");
            return Err(draft.help(format!("lower its rowspan by {}", after - self.row)).into());
        }
        (self.row, self.hanging, self.covered) = Default::default();
        Ok(())
    }

    fn judge(&self) -> Option<Draft> {
        let is_not = |row: Element<'_>, width: u64, wanted: u64, source: &str| {
            let columns = if width == 1 { "column" } else { "columns" };
            (row.span(), format!("this row has {width} {columns}, but {source} {wanted}"))
        };
        if let Some((row, width)) = self.odd_row.filter(|_| self.declared_width > 0) {
            let (span, message) =
                is_not(row, width, self.declared_width, "<col> and <colgroup> declare");
            return Some(WRONG_ROW_WIDTH.at(span, message));
        }
        if let Some((cause, _)) = self.wideners.iter().find(|it| it.1 > self.first_without_cell) {
            let message = format!(
                "no cell starts in column {}, which this {} spans",
                self.first_without_cell + 1,
                cause.show()
            );
            return Some(
                TABLE_GAP
                    .at(cause.span(), message)
                    .help("lower the spans that reach into that column"),
            );
        }
        let (row, width) = self.odd_row?;
        let (span, message) = is_not(row, width, self.first_row_width?, "the first has");
        Some(UNEVEN_ROWS.at(span, message))
    }
}

/// The parts of a table that are directly in this one.
fn parts<'t>(parent: Element<'t>) -> impl Iterator<Item = Result<Element<'t>, Stop>> {
    let is_open = parent.is_at_fault() || templates::has_directive(parent);
    let children = parent.children().filter_map(|child| {
        crate::probe::step();
        match child.as_element() {
            _ if child.is_at_fault() || templates::is_placeholder(child) => {
                Some(Err(Stop::Unknown))
            }
            Some(part) if part.name().is(Traits::TABLE_PART) => Some(Ok(part)),
            Some(_) if matches!(child.name(), Name::SCRIPT | Name::TEMPLATE) => None,
            None if child.kind() != Kind::End => None,
            _ => Some(Err(Stop::Unknown)),
        }
    });
    is_open.then_some(Err(Stop::Unknown)).into_iter().chain(children)
}

#[inline]
fn span(element: Element<'_>, attribute: &str, valid: Range<u64>) -> Result<u64, Stop> {
    if element.attributes().is_empty() {
        return Ok(1);
    }
    let number = match element.given(attribute) {
        _ if templates::has_directive(element) => None,
        Given::Absent => Some(1),
        Given::Known(value) => value.parse().ok(),
        Given::Computed | Given::Maybe => None,
    };
    number.filter(|it| valid.contains(it)).ok_or(Stop::Unknown)
}

/// Columns as runs that neither touch nor overlap, so that one step gets past many cells. Each
/// run's end is stored under its start.
#[derive(Default)]
struct Runs(BTreeMap<u64, u64>);

impl Runs {
    fn last_from(&self, column: u64) -> Option<Range<u64>> {
        self.0.range(..=column).next_back().map(|(&start, &end)| start..end)
    }

    fn next_free(&self, column: u64) -> u64 {
        self.last_from(column).map_or(column, |run| run.end.max(column))
    }

    fn end(&self) -> u64 {
        self.0.last_key_value().map_or(0, |(_, &end)| end)
    }

    fn starts_in(&self, columns: Range<u64>) -> bool {
        self.0.range(columns).next().is_some()
    }

    /// The columns must be free.
    fn insert(&mut self, columns: Range<u64>) {
        let end = self.0.remove(&columns.end).unwrap_or(columns.end);
        let before = self.last_from(columns.start).filter(|run| run.end == columns.start);
        self.0.insert(before.map_or(columns.start, |run| run.start), end);
    }

    /// The columns must be in one run.
    fn remove(&mut self, columns: Range<u64>) {
        let Some(run) = self.last_from(columns.start) else { return };
        self.0.remove(&run.start);
        let rests = [run.start..columns.start, columns.end..run.end];
        self.0.extend(rests.into_iter().filter(|it| !it.is_empty()).map(|it| (it.start, it.end)));
    }
}
