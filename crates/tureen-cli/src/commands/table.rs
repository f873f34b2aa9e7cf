//! `tureen table`

use std::io;

use tureen::content::{self, CsvWriter, selected_tables};
use tureen::render::NodeSet;

use super::parse_selectors;
use crate::input::{Inputs, Page};
use crate::json::Object;
use crate::outcome::{Failure, Result};
use crate::pipeline::Output;

/// Print each table as rows of cells, with its spans filled in
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tureen table --csv --select '#prices' page.html\n  \
    tureen table --records --without sup page.html")]
pub struct Table {
    /// Print only the tables that match, and those in other elements that match
    #[arg(long, value_name = "SELECTOR")]
    select: Vec<String>,

    /// Leave out the elements that match, and all that they hold
    #[arg(long, value_name = "SELECTOR")]
    without: Vec<String>,

    /// Print CSV, with the path or URL first if there are several pages
    #[arg(long, conflicts_with_all = ["json", "records"])]
    csv: bool,

    /// In CSV, put no ' before a cell that a spreadsheet would run as a formula
    #[arg(long, requires = "csv")]
    raw_cells: bool,

    /// Print a JSON object for each row after the header, with the columns' names as its keys
    #[arg(long)]
    records: bool,

    #[command(flatten)]
    inputs: Inputs,
}

impl Table {
    pub fn run(self) -> Result<u8> {
        let (select, without) = (parse_selectors(&self.select)?, parse_selectors(&self.without)?);
        let totals = self.inputs.each_page(&self.inputs.loader()?, |page, out| {
            let document = &page.document;
            let left_out: NodeSet = without.iter().flat_map(|it| document.select(it)).collect();
            let view = document.without_nodes(&left_out);
            let tables = match &select {
                Some(selector) => selected_tables(&view, document.select(selector)),
                None => selected_tables(&view, [document.root()]),
            };
            let mut has_printed = false;
            for table in tables {
                match table {
                    Ok(table) => {
                        self.print(page, &table, std::mem::replace(&mut has_printed, true), out)?
                    }
                    Err(error) => {
                        let place = document.position(error.span().unwrap_or_default().start);
                        out.report(format!("{}:{place}", page.name()), Err(Failure::new(error)))?;
                    }
                }
            }
            if has_printed && page.is_one_of_several && !self.prints_json() {
                out.line("")?;
            }
            Ok(has_printed)
        })?;
        Ok(totals.status(totals.found > 0))
    }

    fn prints_json(&self) -> bool {
        self.inputs.json || self.records
    }

    fn print(
        &self,
        page: &Page<'_>,
        table: &content::Table<'_>,
        follows_another: bool,
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        if follows_another && !self.prints_json() {
            out.line("")?;
        }
        if self.inputs.json {
            self.print_json(page, table, out)
        } else if self.records {
            let names = table.column_names();
            table.rows().skip(table.header_rows()).try_for_each(|cells| {
                let mut record = Object::start(out)?;
                names.iter().zip(cells).try_for_each(|(name, cell)| record.text(name, cell))?;
                record.end_line()
            })
        } else if self.csv {
            let source = page.is_one_of_several.then(|| page.url().unwrap_or(page.name()));
            let rows = table.rows().map(|cells| source.into_iter().chain(cells));
            CsvWriter::new().raw_cells(self.raw_cells).write_records(out, rows)
        } else {
            let on_one_line =
                |cell: &str| cell.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
            table.rows().try_for_each(|cells| {
                out.line(&cells.map(on_one_line).collect::<Vec<_>>().join("\t"))
            })
        }
    }

    fn print_json(
        &self,
        page: &Page<'_>,
        table: &content::Table<'_>,
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        let mut row = Object::about(page, out)?;
        row.position(&page.document, table.node().span())?;
        row.text("caption", table.caption())?;
        row.number("header_rows", table.header_rows())?;
        let rows: Vec<Vec<&str>> = table.rows().map(Iterator::collect).collect();
        serde_json::to_writer(row.key("rows")?, &rows)?;
        if self.records {
            let names = table.column_names();
            row.objects("records", &rows[table.header_rows()..], |record, cells| {
                names.iter().zip(cells).try_for_each(|(name, &cell)| record.text(name, cell))
            })?;
        }
        row.end_line()
    }
}
