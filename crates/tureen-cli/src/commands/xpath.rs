//! `tureen xpath`

use std::io::{self, Write};
use std::path::Path;

use tureen::address::Url;
use tureen::project::records::{Filter, View, has_dropped_table_parts};
use tureen::project::report::printable;
use tureen::project::site::{Sites, parse_base};
use tureen::xpath::{Item, Value, Variables, XPath, XPathError};
use tureen::{Document, NodeKind};

use super::select::{Printer, Shown};
use crate::input::{Inputs, Page};
use crate::json::Object;
use crate::outcome::{Failure, Result};
use crate::pipeline::Output;

/// Print the elements or values that an XPath 1.0 expression finds
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tureen xpath '//a/@href' site/\n  \
    tureen xpath '//dt[. = $term]/following-sibling::dd[1]' --var term=Price -t page.html\n  \
    tureen xpath 'count(//img[not(@alt)])' site/")]
pub struct Xpath {
    /// An XPath expression; has-class(), re:test(), matches() and others work too
    #[arg(allow_hyphen_values = true)]
    expression: String,

    /// Print only what is between an element's tags
    #[arg(long, conflicts_with = "instead")]
    inner: bool,

    /// Print a browser's outerHTML instead of the source
    #[arg(long, conflicts_with = "instead")]
    serialize: bool,

    /// Print the text that a reader sees in each element
    #[arg(short, long, group = "instead")]
    text: bool,

    /// Print how many nodes are found
    #[arg(short, long, group = "instead")]
    count: bool,

    /// Stop at the first node of each page
    #[arg(long)]
    first: bool,

    /// Leave the text of elements out of JSON rows
    #[arg(long, requires = "json", conflicts_with = "text")]
    no_text: bool,

    /// Give $NAME a string as its value
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_variable)]
    var: Vec<(String, String)>,

    /// Resolve the attributes that are URLs, against <base> and a record's own address
    #[arg(long)]
    absolute: bool,

    /// The address of the page or the folder; implies --absolute
    #[arg(long, value_name = "URL", value_parser = parse_base)]
    base: Option<Url>,

    #[command(flatten)]
    shown: Shown,

    /// Search the tags as they are written, with nothing implied or moved
    #[arg(long)]
    as_written: bool,

    /// Give up on a page after this many steps [default: 100 million, and 16 for each byte]
    #[arg(long, value_name = "COUNT")]
    max_steps: Option<u64>,

    #[command(flatten)]
    inputs: Inputs,
}

fn parse_variable(text: &str) -> std::result::Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("it has no `=`")?;
    Ok((name.trim_start_matches('$').to_owned(), value.to_owned()))
}

impl Xpath {
    pub fn run(self) -> Result<u8> {
        let filter = self.shown.filter()?;
        let xpath = self.parse(&filter)?;
        let loader = self.inputs.loader_as_written(self.as_written)?;
        let sites = (self.absolute || self.base.is_some())
            .then(|| Sites::new(self.inputs.paths(), None, self.base.clone()))
            .transpose()?;
        let totals = self.inputs.each_page(&loader, |page, out| {
            let document = &page.document;
            let value = xpath.evaluate_with(document.root(), &self.variables()).map_err(failed)?;
            let is_found = match &value {
                Value::Nodes(items) => {
                    self.print_items(page, items, &filter, sites.as_ref(), out)? > 0
                }
                _ => {
                    self.print_scalar(page, &value, out)?;
                    !matches!(value, Value::Boolean(false))
                }
            };
            if !value.boolean()
                && let Some(hint) = self.hint(&xpath, document)
            {
                out.note(page.name(), format!("hint: {hint}"));
            }
            Ok(is_found)
        })?;
        Ok(totals.status(totals.found > 0))
    }

    /// Tries the expression on an empty page, so that a fault in it is reported once.
    fn parse(&self, filter: &Filter) -> Result<XPath> {
        // An expression may start with a minus sign, so clap takes any unknown flag for one.
        if self
            .expression
            .strip_prefix('-')
            .is_some_and(|rest| rest.chars().all(|it| it == '-' || it.is_alphabetic()))
        {
            return Err(Failure::new(format!("there is no flag {}; see --help", self.expression)));
        }
        let invalid = |error: XPathError| {
            let hint = match Path::new(&self.expression).is_file() {
                true => "\nhint: the expression comes first, and then the files",
                false => "",
            };
            Failure::new(format!("invalid XPath: {error}{hint}"))
        };
        let xpath = XPath::parse(&self.expression).map_err(invalid)?;
        let empty = Document::parse("")?;
        let value = xpath.evaluate_with(empty.root(), &self.variables()).map_err(invalid)?;
        if self.count && !matches!(value, Value::Nodes(_)) {
            return Err(Failure::new("--count needs an expression that finds nodes"));
        }
        if filter.apply(&empty).is_some() && !matches!(value, Value::Nodes(_)) {
            let flags = "--without, --hidden and --inline-styles";
            return Err(Failure::new(format!("{flags} need an expression that finds nodes")));
        }
        Ok(self.max_steps.into_iter().fold(xpath, XPath::max_steps))
    }

    fn variables<'d>(&self) -> Variables<'d> {
        self.var.iter().fold(Variables::new(), |all, (name, value)| all.with(name, &**value))
    }

    /// Why nothing was found, if the browser's tree is the cause.
    fn hint(&self, xpath: &XPath, document: &Document) -> Option<String> {
        if self.as_written {
            return None;
        }
        if let Some(mended) = xpath.tbody_hint(document.root(), &self.variables()) {
            return Some(format!("browsers add a tbody to a table; try {}", printable(&mended)));
        }
        let written = has_dropped_table_parts(document).then(|| document.as_written())?;
        let helps = xpath.evaluate_with(written.root(), &self.variables()).ok()?.boolean();
        helps.then(|| "a page drops tags such as <tr> outside a table; try --as-written".to_owned())
    }

    /// Prints the items that the filter keeps, and counts them.
    fn print_items<'d>(
        &self,
        page: &'d Page<'_>,
        items: &[Item<'d>],
        filter: &Filter,
        sites: Option<&Sites>,
        out: &mut Output<'_>,
    ) -> Result<usize> {
        let &Xpath { inner, serialize, text, no_text, .. } = self;
        let json = self.inputs.json;
        let printer = Printer { json, inner, serialize, text, no_text, ..Printer::default() };
        let links = sites.map(|it| page.links(&page.document, it)).transpose()?;
        let view = View::new(filter.apply(&page.document), links);
        let kept = items.iter().filter(|item| view.keeps(item.node()));
        let items = Vec::from_iter(kept.take(if self.first { 1 } else { usize::MAX }));
        if self.count {
            printer.count(page, items.len(), out)?;
            return Ok(items.len());
        }
        for item in &items {
            let node = item.node();
            let value = match (item.attribute(), node.kind()) {
                (Some(attribute), _) if sites.is_some() => {
                    view.attribute(node, &attribute.name()).unwrap_or_default()
                }
                (Some(_), _) | (_, NodeKind::Text) => item.value(),
                (_, NodeKind::Element | NodeKind::Document | NodeKind::Fragment) => {
                    printer.element(page, node, &[], &view, out)?;
                    continue;
                }
                _ if json || text || inner => item.value(),
                _ => printer.markup(node, &view),
            };
            printer.value(page, item.span(), &value, out)?;
        }
        Ok(items.len())
    }

    fn print_scalar(
        &self,
        page: &Page<'_>,
        value: &Value<'_>,
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        let text = value.string();
        if self.inputs.json {
            let mut row = Object::about(page, out)?;
            match value {
                Value::Boolean(truth) => row.boolean("value", *truth)?,
                Value::Number(it) if it.is_finite() => write!(row.key("value")?, "{text}")?,
                // JSON has no NaN and no infinity.
                _ => row.text("value", &*text)?,
            }
            row.end_line()
        } else if page.is_one_of_several && !matches!(value, Value::String(_)) {
            writeln!(out, "{}:{text}", page.name())
        } else {
            out.line(&text)
        }
    }
}

fn failed(error: XPathError) -> Failure {
    Failure::new(format!("{error}{}", if error.is_limit() { "; see --max-steps" } else { "" }))
}
