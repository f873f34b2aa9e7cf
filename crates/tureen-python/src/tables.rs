//! `tables()`, `tureen.Table` and `tureen.Cell`.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString};
use tureen::content::{self, CsvWriter, selected_tables};
use tureen::{NodeId, Selector};

use crate::document::Document;
use crate::errors::{detached, raise};
use crate::node::Node;
use crate::pickle::{self, Reduced, State};
use crate::select::selector;
use crate::value::short_repr;

/// A table as a grid of strings, with header rows first and footer rows last.
///
/// A cell that spans is in every slot that it covers, and a slot with no cell is `""`.
#[pyclass(module = "tureen", frozen)]
pub struct Table {
    /// The `table` element, which has its place in the source.
    #[pyo3(get)]
    node: Py<Node>,
    /// The text of its `caption`.
    #[pyo3(get)]
    caption: Option<String>,
    /// How many rows at the top are the header: those of `thead`, or else those made of `th`.
    #[pyo3(get)]
    header_rows: usize,
    /// A different name for each column: its header, or else its number from 0.
    #[pyo3(get)]
    columns: Vec<String>,
    cells: Vec<CellData>,
    /// For each row, the index in `cells` of each slot.
    slots: Vec<Vec<Option<u32>>>,
    /// The selector that it was read with, for a pickle to read it again.
    without: Option<String>,
}

struct CellData {
    text: String,
    node: NodeId,
    is_header: bool,
    /// The first row and column, and how many of each it covers.
    area: [usize; 4],
}

/// A `td` or `th` of a `Table`.
#[pyclass(module = "tureen", frozen, get_all)]
pub struct Cell {
    /// The text that a reader sees.
    text: String,
    /// The element, for its links, its attributes and its place in the source.
    node: Py<Node>,
    /// Whether it is a `th`.
    is_header: bool,
    /// The first row that it covers, from 0.
    row: usize,
    /// The first column that it covers, from 0.
    column: usize,
    /// How many rows it covers.
    rowspan: usize,
    /// How many columns it covers.
    colspan: usize,
}

#[pymethods]
impl Cell {
    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let text = short_repr(&PyString::new(py, &self.text))?;
        Ok(format!("<Cell {text} at row {}, column {}>", self.row, self.column))
    }
}

impl Table {
    fn new(node: Py<Node>, table: &content::Table<'_>, without: Option<&str>) -> Table {
        let mut slots: Vec<Vec<Option<u32>>> = vec![vec![None; table.width()]; table.height()];
        let mut cells = Vec::new();
        for (row, column) in
            (0..table.height()).flat_map(|row| (0..table.width()).map(move |it| (row, it)))
        {
            let Some(cell) = table.cell(row, column) else { continue };
            let (rows, columns) = (cell.rows(), cell.columns());
            if (row, column) == (rows.start, columns.start) {
                slots[row][column] = Some(cells.len() as u32);
                let (text, area) = (cell.text().into(), [row, column, rows.len(), columns.len()]);
                cells.push(CellData {
                    text,
                    node: cell.node().id(),
                    is_header: cell.is_header(),
                    area,
                });
            }
            slots[row][column] = slots[rows.start][columns.start];
        }
        let (caption, without) = (table.caption().map(String::from), without.map(String::from));
        Table {
            node,
            caption,
            header_rows: table.header_rows(),
            columns: table.column_names(),
            cells,
            slots,
            without,
        }
    }

    fn texts(&self, first_row: usize) -> Vec<Vec<&str>> {
        let text = |slot: &Option<u32>| slot.map_or("", |it| &self.cells[it as usize].text);
        self.slots[first_row..].iter().map(|row| row.iter().map(text).collect()).collect()
    }

    pub fn restore(state: &State<'_>) -> PyResult<Table> {
        let (node, without): (Bound<'_, Node>, Option<String>) =
            (state.get("node")?, state.get("without")?);
        let document = node.get().document.bind(state.py());
        let tables = read(document, node.get().inner(), None, without.as_deref())?;
        tables
            .into_iter()
            .next()
            .ok_or_else(|| raise(state.py(), "Error", "the pickled node is no table", |_| Ok(())))
    }
}

#[pymethods]
impl Table {
    /// The text of each slot of each row.
    #[getter]
    fn rows(&self) -> Vec<Vec<&str>> {
        self.texts(0)
    }

    /// `(start, end)` of the `table` element.
    #[getter]
    fn span(&self) -> Option<(usize, usize)> {
        let node = self.node.get();
        Some(node.document.get().span(node.inner().span()?))
    }

    /// The cell that covers a slot, counted from 0, or `None` if none does. Raises `IndexError`.
    #[pyo3(signature = (row, column, /))]
    fn cell(&self, py: Python<'_>, row: isize, column: isize) -> PyResult<Option<Cell>> {
        let from_start = |index: isize, length: usize| {
            if index < 0 { length.wrapping_add_signed(index) } else { index as usize }
        };
        let cells = self.slots.get(from_start(row, self.slots.len()));
        let slot = cells.and_then(|it| it.get(from_start(column, it.len())));
        let Some(index) =
            slot.ok_or_else(|| PyIndexError::new_err("the slot is outside the table"))?
        else {
            return Ok(None);
        };
        let CellData { ref text, node, is_header, area: [row, column, rowspan, colspan] } =
            self.cells[*index as usize];
        let node = Py::new(py, Node::new(self.node.get().document.bind(py), node))?;
        Ok(Some(Cell { text: text.clone(), node, is_header, row, column, rowspan, colspan }))
    }

    /// A dictionary for each row after the header, with `columns` as its keys.
    fn records<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let names: Vec<_> = self.columns.iter().map(|it| PyString::new(py, it)).collect();
        self.texts(self.header_rows)
            .into_iter()
            .map(|row| names.iter().zip(row).into_py_dict(py))
            .collect()
    }

    /// All the rows as CSV. A cell that a spreadsheet would run gets a `'`, unless `raw_cells`.
    #[pyo3(signature = (*, raw_cells=false))]
    fn to_csv(&self, raw_cells: bool) -> PyResult<String> {
        let mut output = Vec::new();
        CsvWriter::new().raw_cells(raw_cells).write_records(&mut output, self.texts(0))?;
        Ok(String::from_utf8_lossy(&output).into_owned())
    }

    /// The rows after the header as a pandas `DataFrame` of strings.
    fn to_pandas<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let keywords = [("columns", &self.columns)].into_py_dict(py)?;
        keywords.set_item("dtype", py.get_type::<PyString>())?;
        py.import("pandas")?.call_method(
            "DataFrame",
            (self.texts(self.header_rows),),
            Some(&keywords),
        )
    }

    /// The rows after the header as a Polars `DataFrame` of strings.
    fn to_polars<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let schema =
            self.columns.iter().map(|name| (name, py.get_type::<PyString>())).into_py_dict(py)?;
        let keywords = [("schema", schema)].into_py_dict(py)?;
        keywords.set_item("orient", "row")?;
        py.import("polars")?.call_method(
            "DataFrame",
            (self.texts(self.header_rows),),
            Some(&keywords),
        )
    }

    fn __repr__(&self) -> String {
        format!("<Table of {} rows and {} columns>", self.slots.len(), self.columns.len())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let fields = [("node", &self.node)].into_py_dict(py)?;
        fields.set_item("without", &self.without)?;
        pickle::reduce("Table", fields)
    }
}

fn read(
    owner: &Bound<'_, Document>,
    node: tureen::Node<'_>,
    select: Option<&str>,
    without: Option<&str>,
) -> PyResult<Vec<Table>> {
    let (py, document) = (owner.py(), node.document());
    let parse = |text: Option<&str>| text.map(|it| selector(py, it)).transpose();
    let (wanted, left_out) = (parse(select)?, parse(without)?);
    let tables = detached(py, || {
        let matches =
            |selector: Option<&Selector>| selector.map(|it| node.select(it).collect::<Vec<_>>());
        let view =
            document.without_nodes(&matches(left_out.as_deref()).into_iter().flatten().collect());
        selected_tables(&view, matches(wanted.as_deref()).unwrap_or_else(|| vec![node]))
    })?;
    let wrap = |table: Result<content::Table<'_>, content::TableTooLarge>| match table {
        Ok(table) => {
            Ok(Table::new(Py::new(py, Node::new(owner, table.node().id()))?, &table, without))
        }
        Err(error) => {
            let line = document.position(error.span().unwrap_or_default().start).line();
            Err(raise(py, "LimitError", format!("line {line}: {error}"), |_| Ok(())))
        }
    };
    tables.into_iter().map(wrap).collect()
}

#[pymethods]
impl Document {
    /// Every table in tree order, nested ones too. Raises `LimitError` for one with huge spans.
    ///
    /// select: only the tables that match this selector, and those in other elements that match.
    /// without: leave out the elements that match this one, such as `"sup"`.
    #[pyo3(signature = (select=None, *, without=None))]
    fn tables(
        slf: &Bound<'_, Self>,
        select: Option<&str>,
        without: Option<&str>,
    ) -> PyResult<Vec<Table>> {
        read(slf, slf.get().inner.root(), select, without)
    }
}

#[pymethods]
impl Node {
    /// The tables in this node, or if it is a `table`, that one. See `Document.tables`.
    #[pyo3(signature = (select=None, *, without=None))]
    fn tables(
        &self,
        py: Python<'_>,
        select: Option<&str>,
        without: Option<&str>,
    ) -> PyResult<Vec<Table>> {
        read(self.document.bind(py), self.inner(), select, without)
    }
}
