//! Telling a table of data from one that only arranges the page.

use tureen_core::render::ElementName;
use tureen_core::{Node, NodeId, NodeKind};

/// A cell with more bytes of text than this holds prose.
const LONG_CELL: usize = 500;
/// A cell with more line ends than this holds a column of the page.
const MANY_LINES: usize = 10;
/// In a table of one row, a cell with more bytes than this is no value.
const SHORT_CELL: usize = 40;

/// About how many bytes of source a nested table has for each byte of its text.
const MARKUP_FOR_EACH_BYTE: usize = 4;

/// What a table holds. Nested tables are not looked into, so each node is surveyed once.
#[derive(Default)]
struct Survey {
    has_header: bool,
    /// A table, a heading, code or a control: what a row of Markdown cannot hold.
    has_structure: bool,
    has_link_or_image: bool,
    has_prose: bool,
    longest_cell: usize,
    cells: usize,
    rows: usize,
    /// Rows with text, and those among them that have it in several cells.
    written_rows: usize,
    paired_rows: usize,
    /// In the current row and cell.
    written_cells: usize,
    cell_length: usize,
    cell_lines: usize,
}

pub(super) fn is_layout(table: Node<'_>) -> bool {
    if table.attribute("role").is_some_and(|it| matches!(&*it, "presentation" | "none")) {
        return true;
    }
    let survey = Survey::of(table);
    if survey.cells < 2 {
        return true;
    }
    if survey.has_header {
        return survey.has_structure && survey.longest_cell > LONG_CELL;
    }
    let is_bar = survey.rows == 1 && (survey.has_link_or_image || survey.longest_cell > SHORT_CELL);
    // Most rows have one thing in them, beside a bullet or a spacer.
    let is_list = survey.paired_rows == 0 || 2 * survey.paired_rows < survey.written_rows;
    survey.has_structure || survey.has_prose || is_bar || is_list
}

impl Survey {
    fn of(table: Node<'_>) -> Survey {
        let mut survey = Survey::default();
        let mut indexes = table.index_range();
        indexes.start += 1;
        while let Some(node) =
            indexes.next().and_then(|it| table.document().node(NodeId::from_index(it)))
        {
            if !survey.note(node) {
                indexes.start = node.index_range().end;
            }
        }
        survey
    }

    /// Tells whether to look into the node.
    fn note(&mut self, node: Node<'_>) -> bool {
        use ElementName as E;
        match node.element_name() {
            E::NONE if node.kind() == NodeKind::Text => {
                self.note_text(
                    crate::spaces::split_blanks(&node.data().unwrap_or_default()).1.len(),
                );
            }
            E::SCRIPT | E::STYLE | E::TEMPLATE | E::SELECT => return false,
            E::TABLE => {
                self.has_structure = true;
                let length = node.source().map_or(0, str::len) / MARKUP_FOR_EACH_BYTE;
                self.longest_cell = self.longest_cell.max(length);
                return false;
            }
            E::THEAD => self.has_header = true,
            E::CAPTION => {
                self.has_header = true;
                return false;
            }
            E::TR => (self.rows, self.written_cells) = (self.rows + 1, 0),
            name @ (E::TD | E::TH) => {
                self.has_header |= name == E::TH;
                (self.cells, self.cell_length, self.cell_lines) = (self.cells + 1, 0, 0);
            }
            E::BR | E::P | E::LI | E::DIV => self.cell_lines += 1,
            E::A | E::IMG => self.has_link_or_image = true,
            E::PRE | E::BLOCKQUOTE | E::HR | E::TEXTAREA => self.has_structure = true,
            E::INPUT => {
                self.has_structure |= node.attribute("type").is_none_or(|it| it != "checkbox")
            }
            name => self.has_structure |= name.is_heading(),
        }
        true
    }

    fn note_text(&mut self, length: usize) {
        if length > 0 && self.cell_length == 0 {
            self.written_cells += 1;
            self.written_rows += usize::from(self.written_cells == 1);
            self.paired_rows += usize::from(self.written_cells == 2);
        }
        self.cell_length += length;
        self.longest_cell = self.longest_cell.max(self.cell_length);
        self.has_prose |=
            self.cell_lines > MANY_LINES || self.cell_length > LONG_CELL && self.cell_lines > 1;
    }
}
