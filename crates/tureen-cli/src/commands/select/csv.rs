//! Records as one CSV table, with one header for all the pages of a run.

use std::io::{self, Write};
use std::sync::OnceLock;

use tureen::content::CsvWriter;
use tureen::project::records::{Field, FieldValue};

use crate::input::Page;
use crate::pipeline::Output;
use crate::terminal::Stdout;

pub struct Table<'a> {
    writer: CsvWriter,
    fields: &'a [Field],
    /// Whether the first column names the page. The first page tells, as one file or standard
    /// input may turn out to be an archive.
    names_pages: OnceLock<bool>,
}

impl<'a> Table<'a> {
    pub fn new(fields: &'a [Field], raw_cells: bool) -> Table<'a> {
        Table {
            writer: CsvWriter::new().raw_cells(raw_cells),
            fields,
            names_pages: OnceLock::new(),
        }
    }

    /// Prints the header unless that is done, and tells whether it has a column for the page.
    /// Other jobs wait for it here, so no record can come before it.
    pub fn start(&self, has_several_pages: bool) -> io::Result<bool> {
        let mut printed = Ok(());
        let names_pages = *self.names_pages.get_or_init(|| {
            let names = self.fields.iter().map(Field::name);
            let mut page = String::from("page");
            while names.clone().any(|name| name == page) {
                page.insert(0, '_');
            }
            let header =
                has_several_pages.then_some(&*page).into_iter().chain(names.map(|it| it as &str));
            let mut out = Stdout::new();
            printed = self.writer.write_records(&mut out, [header]).and_then(|()| out.flush());
            has_several_pages
        });
        printed.map(|()| names_pages)
    }

    pub fn record(
        &self,
        page: &Page<'_>,
        values: &[FieldValue],
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        let name =
            self.start(page.is_one_of_several)?.then(|| page.url().unwrap_or(page.name()).into());
        let cells = name.into_iter().chain(values.iter().map(FieldValue::to_cell));
        self.writer.write_records(out, [cells])
    }
}
