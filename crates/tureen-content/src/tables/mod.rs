//! Tables as grids of strings.

pub(crate) mod grid;
mod read;

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use tureen_core::render::{ElementName, NodeSet};
use tureen_core::{Node, Pruned};

use self::grid::{Area, SHARED_SLOTS, SLOTS_FOR_EACH_PART};
use self::read::{Draft, Piece};
use crate::spaces::{is_blank, on_one_line};

/// Spans and nesting repeat text. The slots of one call may hold this many bytes of it, and
/// [`TEXT_FOR_EACH_BYTE`] times the size of the page.
const SHARED_TEXT: usize = 16 << 20;
const TEXT_FOR_EACH_BYTE: usize = 32;

const NO_CELL: u32 = u32::MAX;

/// Every table in `node`, or that `node` is, in tree order. A nested table comes after the one
/// around it.
///
/// ```
/// let page = "<table><tr><th>Soup<th>Code<tr><td>Miso<td rowspan=2>007<tr><td>Pho</table>";
/// let document = tureen::Document::parse(page)?;
/// let table = tureen::content::tables(document.root()).remove(0)?;
/// let rows: Vec<Vec<&str>> = table.rows().map(Iterator::collect).collect();
/// assert_eq!(rows, [["Soup", "Code"], ["Miso", "007"], ["Pho", "007"]]);
/// assert_eq!(table.cell(2, 1).unwrap().node().source(), Some("<td rowspan=2>007"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A table whose spans make it far larger than its markup is an error, which costs no other table.
pub fn tables(node: Node<'_>) -> Vec<Result<Table<'_>, TableTooLarge>> {
    read_all(&tables_within(node).collect::<Vec<_>>(), &NodeSet::new())
}

/// Like [`tables`], for the nodes that a selector has matched, in a view with parts left out.
///
/// A table among `nodes` gives itself and not those nested in it. Any other node gives the tables
/// in it. The nodes must be in tree order.
pub fn selected_tables<'d>(
    view: &Pruned<'d>,
    nodes: impl IntoIterator<Item = Node<'d>>,
) -> Vec<Result<Table<'d>, TableTooLarge>> {
    let (mut wanted, mut searched_to) = (Vec::new(), 0);
    for node in nodes {
        if node.id().index() < searched_to {
            continue;
        } else if node.element_name() == ElementName::TABLE {
            wanted.push(node);
        } else {
            wanted.extend(tables_within(node));
            searched_to = node.index_range().end;
        }
    }
    wanted.retain(|&table| view.keeps(table));
    read_all(&wanted, view.left_out())
}

fn tables_within(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let all = std::iter::once(node).chain(node.descendants());
    all.filter(|it| it.element_name() == ElementName::TABLE)
}

fn read_all<'d>(wanted: &[Node<'d>], left_out: &NodeSet) -> Vec<Result<Table<'d>, TableTooLarge>> {
    let page_size = wanted.first().map_or(0, |it| it.document().source().len());
    let text = page_size.saturating_mul(TEXT_FOR_EACH_BYTE).saturating_add(SHARED_TEXT);
    let mut budget = Budget { slots: SHARED_SLOTS, text };
    // Reading a table also reads those in it, which wait here for their turn.
    let mut drafts = HashMap::new();
    let table_of = |&node: &Node<'d>| {
        if !drafts.contains_key(&node.id()) {
            let (text, found) = read::read(node, left_out);
            let text = Arc::new(text);
            drafts.extend(found.into_iter().map(|it| (it.node.id(), (it, Arc::clone(&text)))));
        }
        let (draft, text) = drafts.remove(&node.id())?;
        Some(Table::new(draft, text, &mut budget))
    };
    wanted.iter().filter_map(table_of).collect()
}

/// What is left for the tables still to come.
struct Budget {
    slots: usize,
    text: usize,
}

/// A table as a grid, by the HTML Standard's table model. See [`tables`].
///
/// Header rows come first and footer rows last. Rows and cells that are hidden are not in it.
#[derive(Clone)]
pub struct Table<'d> {
    node: Node<'d>,
    text: Arc<String>,
    caption: Option<Piece<'d>>,
    cells: Vec<Piece<'d>>,
    areas: Vec<Area>,
    /// Row by row, the index of the cell that covers each slot.
    slots: Vec<u32>,
    width: usize,
    height: usize,
    header_rows: usize,
}

impl<'d> Table<'d> {
    fn new(
        draft: Draft<'d>,
        text: Arc<String>,
        budget: &mut Budget,
    ) -> Result<Self, TableTooLarge> {
        let Draft { node, caption, outline, .. } = draft;
        let too_large = |limit| TableTooLarge { span: node.span(), limit };
        let mut shared_slots = budget.slots;
        let grid = outline.place(&mut shared_slots).ok_or_else(|| too_large(Limit::Slots))?;
        let sizes = outline.cells.iter().zip(&grid.areas).map(|(cell, area)| {
            cell.text.len().saturating_mul(area.rows.len() * area.columns.len())
        });
        let size =
            sizes.fold(caption.as_ref().map_or(0, |it| it.text.len()), usize::saturating_add);
        budget.text = budget.text.checked_sub(size).ok_or_else(|| too_large(Limit::Text))?;
        budget.slots = shared_slots;

        let (width, height, areas) = (grid.width, grid.height, grid.areas);
        let mut slots = vec![NO_CELL; width * height];
        // Where cells overlap, the earlier one is written last.
        for (index, area) in areas.iter().enumerate().rev() {
            for row in area.rows.clone() {
                slots[row * width..][area.columns.clone()].fill(index as u32);
            }
        }
        let (cells, header_rows) = (outline.cells, grid.head_rows);
        let mut table =
            Table { node, text, caption, cells, areas, slots, width, height, header_rows };
        // A `thead` that was never closed holds the data too.
        let ends_in_data = || table.cell(height - 1, width - 1).is_some_and(|it| !it.is_header());
        if header_rows == 0 || header_rows == height {
            let leading = table.leading_rows_of_headers();
            if header_rows == 0 || leading > 0 && ends_in_data() {
                table.header_rows = leading;
            }
        }
        Ok(table)
    }

    /// Without a `thead`, the header is the rows of `th` at the top, after an empty corner.
    fn leading_rows_of_headers(&self) -> usize {
        let is_header = |&row: &usize| {
            let cells = (0..self.width).filter_map(|column| self.cell(row, column));
            let mut cells =
                cells.skip_while(|it| !it.is_header() && it.text().is_empty()).peekable();
            cells.peek().is_some() && cells.all(Cell::is_header)
        };
        let is_one_cell =
            |row| self.cell(row, 0).is_some_and(|it| it.columns().len() == self.width);
        match (0..self.height).take_while(is_header).count() {
            // A table that uses `th` for all its cells still has data.
            all if all == self.height => all.min(1),
            // Below the names of the columns, a heading across them all opens a group of rows.
            count @ 2.. if is_one_cell(count - 1) && !is_one_cell(count - 2) => count - 1,
            count => count,
        }
    }

    fn text_of(&self, piece: &Piece<'d>) -> &str {
        self.text[piece.text.clone()].trim_matches(is_blank)
    }

    /// The `table` element.
    pub fn node(&self) -> Node<'d> {
        self.node
    }

    /// The text of its `caption`.
    pub fn caption(&self) -> Option<&str> {
        self.caption.as_ref().map(|it| self.text_of(it))
    }

    /// How many columns it has.
    pub fn width(&self) -> usize {
        self.width
    }

    /// How many rows it has, with those of the header.
    pub fn height(&self) -> usize {
        self.height
    }

    /// How many rows at the top are the header: those of `thead`, or else those made of `th`.
    pub fn header_rows(&self) -> usize {
        self.header_rows
    }

    /// The cell that covers a slot, counted from 0.
    pub fn cell(&self, row: usize, column: usize) -> Option<Cell<'_, 'd>> {
        let index = (row < self.height && column < self.width)
            .then(|| self.slots[row * self.width + column])?;
        (index != NO_CELL).then_some(Cell { table: self, index: index as usize })
    }

    /// The text of each slot of each row. A cell's text is in every slot that it covers, and a
    /// slot with no cell is empty.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = &str>> {
        (0..self.height).map(move |row| {
            (0..self.width).map(move |column| self.cell(row, column).map_or("", Cell::text))
        })
    }

    /// A name for each column, by which the rows after the header become records.
    ///
    /// A name is the header cells above the column, joined by spaces, or if they are empty, the
    /// column's number from 0. The second `Price` is `Price.1`, so no two are the same.
    pub fn column_names(&self) -> Vec<String> {
        let name_of = |column: usize| {
            let cells = (0..self.header_rows).filter_map(|row| self.cell(row, column));
            let mut texts: Vec<_> = cells.map(Cell::text).filter(|it| !it.is_empty()).collect();
            texts.dedup();
            if texts.is_empty() { column.to_string() } else { on_one_line(&texts.join(" ")) }
        };
        let mut names: Vec<_> = (0..self.width).map(name_of).collect();
        let written: HashSet<_> = names.iter().cloned().collect();
        let mut last_suffix: HashMap<String, usize> = HashMap::new();
        for name in &mut names {
            match last_suffix.get_mut(name) {
                None => _ = last_suffix.insert(name.clone(), 0),
                Some(suffix) => {
                    let stem = name.clone();
                    while written.contains(name) {
                        *suffix += 1;
                        *name = format!("{stem}.{suffix}");
                    }
                }
            }
        }
        names
    }
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} of {} rows and {} columns", self.node, self.height, self.width)
    }
}

/// A `td` or `th` in a [`Table`].
#[derive(Clone, Copy)]
pub struct Cell<'t, 'd> {
    table: &'t Table<'d>,
    index: usize,
}

impl<'t, 'd> Cell<'t, 'd> {
    /// The text that a reader sees, with a line feed where a line ends.
    pub fn text(self) -> &'t str {
        self.table.text_of(&self.table.cells[self.index])
    }

    /// The element, for its links, its attributes and its place in the source.
    pub fn node(self) -> Node<'d> {
        self.table.cells[self.index].node
    }

    /// Whether it is a `th`.
    pub fn is_header(self) -> bool {
        self.node().element_name() == ElementName::TH
    }

    /// The rows that it covers.
    pub fn rows(self) -> Range<usize> {
        self.table.areas[self.index].rows.clone()
    }

    /// The columns that it covers.
    pub fn columns(self) -> Range<usize> {
        self.table.areas[self.index].columns.clone()
    }
}

impl fmt::Debug for Cell<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} in {:?}", self.text(), self.node())
    }
}

/// A table whose grid would be far larger than its markup.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableTooLarge {
    span: Option<Range<usize>>,
    limit: Limit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Limit {
    Slots,
    Text,
}

impl TableTooLarge {
    /// The table's place in the input.
    pub fn span(&self) -> Option<Range<usize>> {
        self.span.clone()
    }
}

impl fmt::Display for TableTooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the table is too large for its markup: ")?;
        match self.limit {
            Limit::Slots => write!(
                f,
                "the limit is {SLOTS_FOR_EACH_PART} slots for each of its cells and rows, and \
                 {SHARED_SLOTS} more for all the tables of a page"
            ),
            Limit::Text => write!(
                f,
                "spans and nesting repeat its text past the limit of {} MiB and \
                 {TEXT_FOR_EACH_BYTE} times the size of the page",
                SHARED_TEXT >> 20
            ),
        }
    }
}

impl std::error::Error for TableTooLarge {}
