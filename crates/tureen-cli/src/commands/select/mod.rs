//! `tureen select`

mod field;
mod view;

use std::borrow::Cow;
use std::io::{self, Write};

use tureen::address::Url;
use tureen::{Document, Node, Parser, Selector, Token, TokenKind};

use self::field::Reader;
use self::view::View;
use super::addresses::{Addresses, parse_base};
use super::{parse_selector, parse_selectors};
use crate::input::{Inputs, Page};
use crate::json::Object;
use crate::outcome::Result;
use crate::pipeline::Output;

/// Print the elements that match a CSS selector, as they are written
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tureen select 'a[href]' -a href site/\n  \
    tureen select article --field title=h2 --field url=a@href --json page.html\n  \
    tureen select html --field title=title --field 'links[]=a@href' --json site/")]
pub struct Select {
    /// A CSS selector; :contains("text") works too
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
    /// match itself, 'NAME=> a' a child, 'NAME=+ dd' the next sibling and 'NAME[]=a' a list. A
    /// repeated NAME is a fallback
    #[arg(long, value_name = "NAME=SELECTOR[@ATTRIBUTE]", group = "instead")]
    field: Vec<String>,

    /// Resolve the URLs that -a and --field print, against <base> and a record's own address
    #[arg(long)]
    absolute: bool,

    /// The address of the page or the folder; implies --absolute
    #[arg(long, value_name = "URL", value_parser = parse_base)]
    base: Option<Url>,

    /// Leave out the elements that match this, and all that they hold
    #[arg(long, value_name = "SELECTOR")]
    without: Vec<String>,

    /// Match against the tags as they are written, with nothing implied or moved
    #[arg(long)]
    as_written: bool,

    #[command(flatten)]
    inputs: Inputs,
}

impl Select {
    pub fn run(self) -> Result<u8> {
        let selector = parse_selector(&self.selector)?;
        let without = parse_selectors(&self.without)?;
        let fields = field::parse_all(&self.field)?;
        let parser = self.inputs.parser()?.as_written(self.as_written);
        let addresses = (self.absolute || self.base.is_some())
            .then(|| Addresses::new(self.inputs.paths(), None, self.base.clone()))
            .transpose()?;
        let totals = self.inputs.each_page(&parser, |page, out| {
            let document = &page.document;
            let links = addresses.as_ref().map(|it| it.links(page)).transpose()?;
            let view = View::new(without.as_ref().map(|it| document.without(it)), links);
            let fields: Vec<_> = fields.iter().map(|it| it.reader(document, &view)).collect();
            let mut count = 0;
            for node in document.select(&selector).filter(|&node| view.keeps(node)) {
                count += 1;
                match (self.count, self.inputs.json) {
                    (true, _) => {}
                    (_, true) => self.print_json(page, node, &view, &fields, out)?,
                    (_, false) => self.print_plain(node, &view, &fields, out)?,
                }
            }
            if self.count {
                self.print_count(page, count, out)?;
            }
            if count == 0
                && let Some(flag) = self.flag_that_helps(document, &selector)
            {
                let hint = "hint: a page drops tags such as <tr> outside a table";
                out.note(page.name(), format!("{hint}; try {flag}"));
            }
            Ok(count > 0)
        })?;
        Ok(totals.status(totals.found > 0))
    }

    fn markup<'d>(&self, node: Node<'d>, view: &View<'d>) -> Cow<'d, str> {
        match self.serialize {
            true => view.serialization(node, self.inner).into(),
            false => view.source(node, self.inner),
        }
    }

    fn print_plain<'d>(
        &self,
        node: Node<'d>,
        view: &View<'d>,
        fields: &[Reader<'_, 'd>],
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        if let Some(name) = &self.attribute {
            view.attribute(node, name).map_or(Ok(()), |value| out.line(&value))
        } else if self.text {
            out.line(&view.text(node))
        } else if fields.is_empty() {
            out.line(&self.markup(node, view))
        } else {
            let cell = |reader: &Reader<'_, 'd>| {
                let value = match reader.field.is_list {
                    true => reader.values(node).join(" | "),
                    false => reader.value(node).unwrap_or_default(),
                };
                value.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
            };
            out.line(&fields.iter().map(cell).collect::<Vec<_>>().join("\t"))
        }
    }

    fn print_json<'d>(
        &self,
        page: &Page<'_>,
        node: Node<'d>,
        view: &View<'d>,
        fields: &[Reader<'_, 'd>],
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        if self.attribute.as_ref().is_some_and(|name| !node.has_attribute(name)) {
            return Ok(());
        }
        let mut row = Object::about(page, out)?;
        row.position(&page.document, node.span())?;
        row.text("tag", node.name())?;
        row.attributes(node.attributes())?;
        row.text("text", &*view.text(node))?;
        if self.inner || self.serialize {
            row.text("html", &*self.markup(node, view))?;
        }
        if !fields.is_empty() {
            let mut record = Object::start(row.key("fields")?)?;
            for reader in fields {
                match reader.field.is_list {
                    true => record.texts(&reader.field.name, &reader.values(node))?,
                    false => record.text(&reader.field.name, reader.value(node).as_deref())?,
                }
            }
            record.end()?;
        }
        row.end_line()
    }

    fn print_count(&self, page: &Page<'_>, count: usize, out: &mut Output<'_>) -> io::Result<()> {
        if self.inputs.json {
            let mut row = Object::about(page, out)?;
            row.number("count", count)?;
            row.end_line()
        } else if page.is_one_of_several {
            writeln!(out, "{}:{count}", page.name())
        } else {
            writeln!(out, "{count}")
        }
    }

    /// The flag with which the selector would match, if parts of a table were dropped.
    fn flag_that_helps(&self, document: &Document, selector: &Selector) -> Option<&'static str> {
        const TABLE_PARTS: [&str; 9] =
            ["caption", "col", "colgroup", "tbody", "td", "tfoot", "th", "thead", "tr"];
        // A whole page is no snippet, and is not worth a second look.
        if self.as_written || document.head().is_some_and(|head| head.start_tag().is_some()) {
            return None;
        }
        let start_tags = document.tokens().filter(|token| token.kind() == TokenKind::StartTag);
        let mut before_table =
            start_tags.filter_map(Token::name).take_while(|name| name != "table");
        before_table.find(|name| TABLE_PARTS.contains(&&**name))?;
        let matches = |other: Document| other.select_one(selector).is_some();
        let as_snippet = || Parser::new().fragment("template")?.parse(document.source());
        if self.inputs.fragment.is_none() && as_snippet().is_ok_and(matches) {
            return Some("--fragment");
        }
        matches(document.as_written()).then_some("--as-written")
    }
}
