//! Whether a table's headers and cells find each other.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap, HashSet};
use std::ops::Range;

use super::Inspection;
use super::declared::*;
use super::semantics::{Common, Flags, Node, NodeId, Presence};
use crate::check::rules::given::Given;
use crate::check::rules::wording::quote;
use crate::probe;
use crate::spec::Name;
use crate::spec::aria::{Role, RoleTraits, State};

struct Cell<'a, 't> {
    node: &'a Node<'t>,
    columns: Range<u64>,
    rows: Range<u64>,
}

fn is_header(node: &Node<'_>) -> bool {
    matches!(node.role, Some(Role::Columnheader | Role::Rowheader))
}

impl<'a, 't> Inspection<'a, 't> {
    pub(super) fn tables(&mut self) {
        let page = self.page;
        if !page.nodes.iter().any(|it| is_header(it) || it.writes(Common::Headers)) {
            return;
        }
        // The open tables, each with its rows and cells so far.
        let mut open: Vec<(&Node<'t>, Vec<&Node<'t>>)> = Vec::new();
        for node in &page.nodes {
            probe::step();
            while let Some((table, parts)) = open.pop_if(|(table, _)| table.end <= node.id) {
                self.table(table, &parts);
            }
            if node.name == Name::TABLE || node.role.is_some_and(Role::is_table) {
                open.push((node, Vec::new()));
            } else if let Some((_, parts)) =
                open.last_mut().filter(|_| is_row(node) || is_cell(node))
            {
                parts.push(node);
            }
        }
        for (table, parts) in open {
            self.table(table, &parts);
        }
    }

    fn table(&mut self, table: &Node<'t>, parts: &[&'a Node<'t>]) {
        if !table.role.is_some_and(Role::is_table)
            || !table.is_shown()
            || table.is(Flags::OFF_SCREEN)
        {
            return;
        }
        // A template, a component or a script may add cells, or the tags may not be where they seem.
        let tree = self.page.tree;
        let is_unsure = |it: &&Node<'t>| {
            it.is(Flags::ROLE_UNKNOWN | Flags::DORMANT) || it.element.is_at_fault()
        };
        if tree.has_components()
            || tree.has_template_syntax(table.element.whole_span())
            || parts.iter().chain([&table]).any(is_unsure)
        {
            return;
        }
        let is_sound = table.name != Name::TABLE || self.headers_attributes(parts);
        // A script is to fill in a `tbody` that has no rows.
        let after_last =
            parts.last().and_then(|it| self.page.nodes[..table.end.index()].get(it.end.index()));
        let is_partial = table.is(Flags::BUSY)
            || after_last.is_some_and(|it| it.name == Name::TBODY)
            || parts.iter().any(|it| it.states.has(State::Colindex));
        if is_sound && !is_partial && parts.iter().any(|it| is_header(it)) {
            self.headers_without_cells(parts);
        }
    }

    /// Says whether each `headers` names other cells of the table.
    fn headers_attributes(&mut self, parts: &[&Node<'t>]) -> bool {
        let cells = || parts.iter().filter(|it| matches!(it.name, Name::TD | Name::TH));
        let (mut ids, mut is_sound) = (None, true);
        for cell in cells().filter(|it| it.writes(Common::Headers)) {
            let ids: &HashMap<_, NodeId> = ids.get_or_insert_with(|| {
                let with_id = |it: &&Node<'t>| match it.given(Common::Id) {
                    Given::Known(id) => Some((id, it.id)),
                    _ => None,
                };
                cells().rev().filter_map(with_id).collect()
            });
            let headers = cell.given(Common::Headers);
            let mut names = headers.known().unwrap_or_default().split_ascii_whitespace();
            if let Some(id) = names.find(|&id| ids.get(id).is_none_or(|&it| it == cell.id)) {
                let what =
                    if ids.contains_key(id) { "the cell itself" } else { "no cell of this table" };
                let message = format!("headers names \"{}\", which is {what}", quote(id));
                self.report.push(BROKEN_HEADERS.at(cell.span_of("headers"), message));
                is_sound = false;
            }
        }
        is_sound
    }

    /// A cell with `headers` has those alone. Any other has the headers of its columns and rows.
    fn headers_without_cells(&mut self, parts: &[&'a Node<'t>]) {
        let cells = lay_out(parts);
        let lists: Vec<_> =
            parts.iter().map(|it| it.given(Common::Headers)).filter(Given::is_present).collect();
        let named: HashSet<_> =
            lists.iter().filter_map(Given::known).flat_map(str::split_ascii_whitespace).collect();
        let takes_any = |cell: &&Cell<'_, '_>| !cell.node.writes(Common::Headers);
        let columns = Stretches::of(cells.iter().filter(takes_any).map(|it| &it.columns));
        let rows = Stretches::of(cells.iter().filter(takes_any).map(|it| &it.rows));
        let data_rows =
            Stretches::of(cells.iter().filter(|it| !is_header(it.node)).map(|it| &it.rows));
        let mut unused = cells.iter().filter(|cell| is_header(cell.node)).filter(|cell| {
            let (node, itself) = (cell.node, usize::from(takes_any(cell)));
            // A `th` that does not say what it heads may head its column, or the data beside it.
            let is_free = node.explicit.is_none() && node.element.attribute("scope").is_none();
            let may_head_column = is_free || node.role == Some(Role::Columnheader);
            let may_head_row = !may_head_column || is_free && data_rows.count(&cell.rows) > 0;
            let is_used = may_head_column && columns.count(&cell.columns) > itself
                || may_head_row && rows.count(&cell.rows) > itself
                || node.given(Common::Id).known().is_some_and(|id| named.contains(id))
                || ["rowgroup", "colgroup"].iter().any(|it| node.element.given("scope").is(it));
            !is_used
                && node.is_shown()
                && !node.is(Flags::OFF_SCREEN)
                && self.page.name(node) == Presence::Present
        });
        let Some(first) = unused.next() else { return };
        let message = match unused.count() {
            0 => format!("{} heads no cell", first.node.show()),
            more => {
                format!("{} heads no cell, nor do {more} more in this table", first.node.show())
            }
        };
        let draft = HEADER_WITHOUT_CELLS.at(first.node.element.span(), message);
        self.report
            .push(draft.help("add the missing cells, or make it a plain cell or a <caption>"));
    }
}

fn is_row(node: &Node<'_>) -> bool {
    node.name == Name::TR || node.role == Some(Role::Row)
}

fn is_cell(node: &Node<'_>) -> bool {
    matches!(node.name, Name::TD | Name::TH) || node.has_role(RoleTraits::CELL)
}

/// Gives each cell its columns and rows. It keeps the stretches of columns that no cell from above
/// reaches into, and never a slot for each column, of which one attribute can ask for a thousand.
fn lay_out<'a, 't>(parts: &[&'a Node<'t>]) -> Vec<Cell<'a, 't>> {
    let mut free = BTreeMap::from([(0, u64::MAX)]);
    let mut taken: BinaryHeap<Reverse<(u64, u64, u64)>> = BinaryHeap::new();
    let (mut cells, mut row, mut column, mut group) = (Vec::with_capacity(parts.len()), 0, 0, None);
    for &node in parts {
        probe::step();
        if is_row(node) {
            // No cell reaches out of its group of rows.
            let is_new_group =
                std::mem::replace(&mut group, node.parent) != node.parent && node.name == Name::TR;
            (row, column) = (row + if is_new_group { MOST_ROWS } else { 1 }, 0);
            while let Some(&Reverse((_, start, end))) = taken.peek().filter(|it| it.0.0 <= row) {
                let known_end = free.entry(start).or_insert(end);
                *known_end = end.max(*known_end);
                taken.pop();
            }
            continue;
        }
        if free.range(..=column).next_back().is_none_or(|(_, &end)| end <= column) {
            column = free.range(column..).next().map_or(column, |(&start, _)| start);
        }
        let (width, height) = size(node);
        let columns = column..column + width;
        if height > 1 {
            while let Some((&start, &end)) =
                free.range(..columns.end).next_back().filter(|it| *it.1 > column)
            {
                probe::step();
                free.remove(&start);
                free.extend(
                    [(start, column), (columns.end, end)].into_iter().filter(|it| it.0 < it.1),
                );
            }
            taken.push(Reverse((row + height, columns.start, columns.end)));
        }
        column = columns.end;
        cells.push(Cell { node, columns, rows: row..row + height });
    }
    cells
}

const MOST_COLUMNS: u64 = 1000;
const MOST_ROWS: u64 = 65534;

/// How many columns and rows a cell covers.
fn size(cell: &Node<'_>) -> (u64, u64) {
    if cell.element.attributes().is_empty() {
        return (1, 1);
    }
    let number = |name, state| {
        let number = cell.element.given(name).integer().or_else(|| cell.state(state).integer());
        number.and_then(|it| u64::try_from(it).ok()).unwrap_or(1)
    };
    let height = Some(number("rowspan", State::Rowspan)).filter(|&it| it > 0).unwrap_or(MOST_ROWS);
    (number("colspan", State::Colspan).clamp(1, MOST_COLUMNS), height.min(MOST_ROWS))
}

/// Ranges of columns or of rows.
struct Stretches {
    starts: Vec<u64>,
    ends: Vec<u64>,
}

impl Stretches {
    fn of<'r>(ranges: impl Iterator<Item = &'r Range<u64>>) -> Stretches {
        let (mut starts, mut ends): (Vec<_>, Vec<_>) = ranges.map(|it| (it.start, it.end)).unzip();
        starts.sort_unstable();
        ends.sort_unstable();
        Stretches { starts, ends }
    }

    /// How many of them overlap this one.
    fn count(&self, range: &Range<u64>) -> usize {
        self.starts.partition_point(|&it| it < range.end)
            - self.ends.partition_point(|&it| it <= range.start)
    }
}
