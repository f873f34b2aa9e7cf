//! Tables of data.
//!
//! GitHub's tables have one header row and no spans. A cell is written in the first column that it
//! covers, and rows and columns with nothing in them are dropped.

use std::ops::Range;

use tureen_core::Node;
use tureen_core::render::{Display, ElementName, ShownEdge};

use super::blocks::Kind;
use super::convert::{Collecting, Converter, Walk, skip};
use super::marks::Style;
use super::places::Collected;
use super::write::{Context, write_run};
use crate::style::{Hiding, declared, hiding};
use crate::tables::grid::{Area, Grid, Outline};

/// A cell that spans rows is written in each of them, if it has at most this many bytes.
const LONGEST_REPEATED: usize = 200;

struct Cell<'d> {
    node: Node<'d>,
    run: Range<usize>,
}

/// The cells of a row, each with its column.
type Row<'t, 'd> = Vec<(usize, &'t Cell<'d>)>;

/// A row as it is written.
pub(super) struct Line<'d> {
    pub text: String,
    /// A header that the page does not have comes from no `tr`.
    pub node: Option<Node<'d>>,
    /// The runs of the cells that start in it.
    pub runs: Vec<Range<usize>>,
}

impl<'d> Converter<'_, 'd> {
    /// Takes the walk to the end of the table. Tables in its cells become lines of those, so this
    /// does not recurse further.
    pub fn add_table(&mut self, walk: &mut Walk<'d, '_>) {
        let (mut outline, mut captions) = (Outline::new(), Vec::new());
        let depth = walk.depth();
        self.collecting = Collecting::Cell;
        while let Some(edge) = walk.next().filter(|_| walk.depth() >= depth) {
            match edge {
                ShownEdge::Enter(it) if self.is_passed_over(it.node(), walk) => {
                    skip(walk);
                    if it.display() == Display::Cell && hiding(it.node()) == Some(Hiding::Invisible)
                    {
                        outline.add_cell(it.node(), Cell { node: it.node(), run: 0..0 });
                    }
                }
                ShownEdge::Enter(it) if it.name() == ElementName::CAPTION => {
                    captions.push(self.read_cell(walk))
                }
                ShownEdge::Enter(it) if it.display() == Display::Cell => {
                    outline
                        .add_cell(it.node(), Cell { node: it.node(), run: self.read_cell(walk) });
                }
                ShownEdge::Enter(it) => outline.enter(it.node()),
                ShownEdge::Leave(it) if it.display() == Display::RowGroup => outline.end_group(),
                ShownEdge::Leave(_) => {}
                // Only a tree that is read as written has text between cells.
                ShownEdge::Text(_) => {
                    self.take(edge, walk);
                    captions.push(self.inline.end_run());
                }
            }
        }
        self.collecting = Collecting::Paragraph;
        for run in captions.into_iter().filter(|it| !it.is_empty()) {
            self.write_run(run, Kind::Paragraph);
        }
        self.write_table(&outline);
        self.inline.clear();
    }

    fn read_cell(&mut self, walk: &mut Walk<'d, '_>) -> Range<usize> {
        let depth = walk.depth();
        while let Some(edge) = walk.next() {
            self.take(edge, walk);
            if walk.depth() < depth {
                break;
            }
        }
        self.inline.end_run()
    }

    fn write_table(&mut self, outline: &Outline<Cell<'d>>) {
        // If the spans ask for too many slots, cells follow each other as if they had none.
        let grid = outline.place(&mut self.shared_slots);
        let rows = self.written_rows(outline, grid.as_ref());
        let Some(first) = rows.first() else { return };
        let written = rows.iter().flatten().filter(|(_, cell)| !cell.run.is_empty());
        let mut columns: Vec<usize> = written.map(|&(column, _)| column).collect();
        columns.sort_unstable();
        columns.dedup();

        let mut lines = Vec::with_capacity(rows.len() + 1);
        if !self.is_header(first) {
            lines.push(self.line_of(&[], &columns, true));
        }
        for row in &rows {
            lines.push(self.line_of(row, &columns, grid.is_some() || lines.is_empty()));
        }
        let mut rule = String::from("|");
        for column in &columns {
            let cell =
                first.binary_search_by_key(column, |&(it, _)| it).ok().map(|it| first[it].1.node);
            rule.extend([" ", cell.map_or("---", alignment), " |"]);
        }
        let collected = Collected { text: &self.inline.text, anchors: &self.inline.anchors };
        self.output.add_table(collected, &lines, &rule);
    }

    /// The rows that have something in them.
    fn written_rows<'t>(
        &self,
        outline: &'t Outline<Cell<'d>>,
        grid: Option<&Grid>,
    ) -> Vec<Row<'t, 'd>> {
        let mut rows = Vec::new();
        // The cells of earlier rows that may reach into this one.
        let mut reaching: Vec<(&Area, &Cell<'d>)> = Vec::new();
        for indexes in outline.ordered_rows() {
            let cells = &outline.cells[indexes.clone()];
            if cells.iter().all(|it| it.run.is_empty()) {
                continue;
            }
            let Some(areas) = grid.map(|it| &it.areas[indexes]) else {
                rows.push(cells.iter().enumerate().collect());
                continue;
            };
            reaching.retain(|(area, _)| area.rows.contains(&areas[0].rows.start));
            let own = areas.iter().zip(cells);
            let mut row: Row<'t, 'd> = own
                .clone()
                .chain(reaching.iter().copied())
                .map(|(area, cell)| (area.columns.start, cell))
                .collect();
            row.sort_by_key(|&(column, _)| column);
            if !(rows.is_empty() && self.is_header(&row)) {
                reaching.extend(own.filter(|(area, cell)| {
                    area.rows.len() > 1 && cell.run.len() <= LONGEST_REPEATED
                }));
            }
            rows.push(row);
        }
        rows
    }

    /// Many pages make their header from `td` in bold.
    fn is_header(&self, row: &Row<'_, 'd>) -> bool {
        row.iter().all(|(_, Cell { node, run })| {
            let text = &self.inline.text[run.clone()];
            let group = node.ancestors().nth(1).map(Node::element_name);
            node.element_name() == ElementName::TH
                || group == Some(ElementName::THEAD)
                || text.is_empty()
                || text.starts_with(Style::Strong.open()) && text.ends_with(Style::Strong.close())
        })
    }

    fn line_of(
        &mut self,
        row: &[(usize, &Cell<'d>)],
        columns: &[usize],
        is_padded: bool,
    ) -> Line<'d> {
        let mut line = Line {
            text: "|".into(),
            node: row.iter().filter_map(|(_, it)| it.node.parent()).max_by_key(|it| it.id()),
            runs: Vec::new(),
        };
        let mut cells = row.iter().filter(|(_, cell)| !cell.run.is_empty()).peekable();
        for column in columns {
            if !is_padded && cells.peek().is_none() {
                break;
            }
            if let Some((_, cell)) = cells.next_if(|(it, _)| it == column) {
                line.text.push(' ');
                write_run(
                    &self.inline.text[cell.run.clone()],
                    Context::Cell,
                    &mut self.output.emphases,
                    &mut line.text,
                );
                line.runs.extend((cell.node.parent() == line.node).then(|| cell.run.clone()));
            }
            line.text.push_str(" |");
        }
        line
    }
}

fn alignment(cell: Node<'_>) -> &'static str {
    let styled = cell
        .attribute("style")
        .and_then(|it| declared(&it, "text-align").map(str::to_ascii_lowercase));
    match styled.or_else(|| Some(cell.attribute("align")?.to_ascii_lowercase())).as_deref() {
        Some("left") => ":--",
        Some("center") => ":-:",
        Some("right") => "--:",
        _ => "---",
    }
}
