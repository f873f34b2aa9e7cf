//! `tureen select`

mod csv;
mod print;
mod shown;
mod unmatched;

use tureen::address::Url;
use tureen::project::records::{Field, FieldValue, View, has_dropped_table_parts, read_records};
use tureen::project::site::{Sites, parse_base};
use tureen::{Document, Node, Parser, Selector, ValueSelector};

use self::csv::Table;
pub(super) use self::print::Printer;
pub(super) use self::shown::Shown;
use self::unmatched::Unmatched;
use super::{parse_selector, point_at};
use crate::input::{Inputs, Page};
use crate::outcome::{Failure, Result};
use crate::pipeline::Output;

/// Print the elements that match a CSS selector, as they are written
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tureen select 'a[href]' -a href site/\n  \
    tureen select 'h2::text, a::attr(href)' page.html\n  \
    tureen select article --field title=h2 --field url=a@href --json page.html\n  \
    tureen select html --field title=title --field 'links[]=a@href' --json site/")]
pub struct Select {
    /// A CSS selector; :contains("text"), ::text and ::attr(NAME) work too
    selector: String,

    /// Print only what is between the tags
    #[arg(long, conflicts_with = "instead")]
    inner: bool,

    /// Print a browser's outerHTML instead of the source
    #[arg(long, conflicts_with = "instead")]
    serialize: bool,

    /// Print the text that a reader sees
    #[arg(short, long, group = "instead")]
    text: bool,

    /// Print this attribute's value, for the matches that have it
    #[arg(short, long, value_name = "NAME", group = "instead")]
    attribute: Option<String>,

    /// Print how many elements match
    #[arg(short, long, group = "instead")]
    count: bool,

    /// Scrape a value from inside each match; repeat it for a record. NAME=@ATTRIBUTE reads the
    /// match itself, 'NAME=> a' a child, 'NAME=+ dd' the next sibling and 'NAME[]=a' a list.
    /// 'NAME=p::html' reads markup. A repeated NAME is a fallback
    #[arg(long, value_name = "NAME=SELECTOR[@ATTRIBUTE]", group = "instead")]
    field: Vec<String>,

    /// Print the fields as CSV, with a header
    #[arg(long, requires = "field", conflicts_with_all = ["json", "text", "attribute", "count", "inner", "serialize"])]
    csv: bool,

    /// In CSV, put no ' before a cell that a spreadsheet would run as a formula
    #[arg(long, requires = "csv")]
    raw_cells: bool,

    /// Stop at the first match of each page
    #[arg(long)]
    first: bool,

    /// Leave the text of the whole match out of JSON rows
    #[arg(long, requires = "json", conflicts_with = "text")]
    no_text: bool,

    /// Resolve the URLs that -a, ::attr() and --field print, against <base> and a record's own address
    #[arg(long)]
    absolute: bool,

    /// The address of the page or the folder; implies --absolute
    #[arg(long, value_name = "URL", value_parser = parse_base)]
    base: Option<Url>,

    #[command(flatten)]
    shown: Shown,

    /// Match against the tags as they are written, with nothing implied or moved
    #[arg(long)]
    as_written: bool,

    #[command(flatten)]
    inputs: Inputs,
}

enum Query {
    Elements(Selector),
    Values(ValueSelector),
}

impl Query {
    fn has_match(&self, document: &Document) -> bool {
        match self {
            Query::Elements(selector) => document.select_one(selector).is_some(),
            Query::Values(selector) => document.values(selector).next().is_some(),
        }
    }
}

impl Select {
    pub fn run(self) -> Result<u8> {
        let (query, filter) = (self.query()?, self.shown.filter()?);
        let fields = Field::parse_all(&self.field)?;
        let (printer, unmatched) = (self.printer(&fields), Unmatched::new(&fields));
        let table = self.csv.then(|| Table::new(&fields, self.raw_cells));
        let loader = self.inputs.loader_as_written(self.as_written)?;
        let sites = (self.absolute || self.base.is_some())
            .then(|| Sites::new(self.inputs.paths(), None, self.base.clone()))
            .transpose()?;
        let totals = self.inputs.each_page(&loader, |page, out| {
            let document = &page.document;
            let links = sites.as_ref().map(|sites| page.links(document, sites)).transpose()?;
            let view = View::new(filter.apply(document), links);
            let count = match &query {
                Query::Elements(it) => {
                    let records = read_records(document, it, &fields, &view)
                        .inspect(|(_, values)| unmatched.see_record(values));
                    self.elements(page, records, &view, &printer, table.as_ref(), out)?
                }
                Query::Values(it) => self.values(page, it, &view, &printer, out)?,
            };
            if self.count {
                printer.count(page, count, out)?;
            }
            if count == 0
                && let Some(flag) = self.flag_that_helps(document, &query)
            {
                let hint = "hint: a page drops tags such as <tr> outside a table";
                out.note(page.name(), format!("{hint}; try {flag}"));
            }
            Ok(count > 0)
        })?;
        if let Some(table) = table {
            table.start(self.inputs.may_be_several())?;
        }
        if totals.found > 0 && !totals.is_cut_short {
            unmatched.print_hints();
        }
        Ok(totals.status(totals.found > 0))
    }

    fn query(&self) -> Result<Query> {
        let text = &self.selector;
        match ValueSelector::parse(text) {
            Ok(values) if values.gives_only_elements() => parse_selector(text).map(Query::Elements),
            Ok(_) if self.attribute.is_some() || !self.field.is_empty() => Err(Failure::new(
                "-a and --field read elements, so the selector cannot end in ::text or ::attr()",
            )),
            Ok(values) => Ok(Query::Values(values)),
            Err(error) if text.contains("::") => Err(point_at(&error, text)),
            Err(_) => parse_selector(text).map(Query::Elements),
        }
    }

    fn printer<'a>(&'a self, fields: &'a [Field]) -> Printer<'a> {
        let Select { inner, serialize, text, no_text, .. } = *self;
        let (json, attribute) = (self.inputs.json, self.attribute.as_deref());
        Printer { json, inner, serialize, text, no_text, attribute, fields }
    }

    /// Prints the matches of one page, and counts them.
    fn elements<'d>(
        &self,
        page: &'d Page<'_>,
        records: impl Iterator<Item = (Node<'d>, Vec<FieldValue>)>,
        view: &View<'d>,
        printer: &Printer<'_>,
        table: Option<&Table<'_>>,
        out: &mut Output<'_>,
    ) -> Result<usize> {
        let mut count = 0;
        for (node, values) in records {
            count += 1;
            match table {
                _ if self.count => {}
                Some(table) => table.record(page, &values, out)?,
                None => printer.element(page, node, &values, view, out)?,
            }
            if self.first && printer.attribute.is_none_or(|name| node.has_attribute(name)) {
                break;
            }
        }
        Ok(count)
    }

    /// Prints the values of one page, and counts them.
    fn values<'d>(
        &self,
        page: &'d Page<'_>,
        selector: &ValueSelector,
        view: &View<'d>,
        printer: &Printer<'_>,
        out: &mut Output<'_>,
    ) -> Result<usize> {
        let values = page.document.values(selector).filter(|it| view.keeps(it.node()));
        let values = values.take(if self.first { 1 } else { usize::MAX });
        if self.count {
            return Ok(values.count());
        }
        let mut count = 0;
        for value in values {
            count += 1;
            let node = value.node();
            let text = match value.attribute() {
                Some(attribute) => view.url(node, &attribute.name()).unwrap_or_default(),
                None if node.is_element() && self.text => view.text(node),
                None if node.is_element() => printer.markup(node, view),
                None => value.value(),
            };
            printer.value(page, value.span(), &text, out)?;
        }
        Ok(count)
    }

    /// The flag with which the selector would match, if parts of a table were dropped.
    fn flag_that_helps(&self, document: &Document, query: &Query) -> Option<&'static str> {
        if self.as_written || !has_dropped_table_parts(document) {
            return None;
        }
        let matches = |other: Document| query.has_match(&other);
        let as_snippet = || Parser::new().fragment("template")?.parse(document.source());
        if self.inputs.fragment.is_none() && as_snippet().is_ok_and(matches) {
            return Some("--fragment");
        }
        matches(document.as_written()).then_some("--as-written")
    }
}
