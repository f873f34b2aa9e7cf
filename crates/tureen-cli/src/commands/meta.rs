//! `tureen meta`

use std::borrow::Cow;
use std::io::{self, Write};

use tureen::Document;
use tureen::address::Url;
use tureen::content::{Field, Item, Metadata};
use tureen::project::site::{Sites, parse_base};

use crate::input::{Inputs, Page};
use crate::json::Object;
use crate::outcome::Result;
use crate::pipeline::Output;

/// Print what a page says about itself: title, authors, dates, JSON-LD and more
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tureen meta page.html\n  \
    tureen meta --json crawl.warc.gz\n  tureen meta --type Recipe page.html")]
pub struct Meta {
    /// Keep only the JSON-LD and microdata of this type, such as Product. Without --json, print
    /// just those items, one to a line. Exit with 1 if there is none
    #[arg(long = "type", value_name = "TYPE")]
    types: Vec<String>,

    /// The address of the page or the folder; a record of an archive has its own
    #[arg(long, value_name = "URL", value_parser = parse_base)]
    base: Option<Url>,

    #[command(flatten)]
    inputs: Inputs,
}

impl Meta {
    pub fn run(self) -> Result<u8> {
        let sites = Sites::new(self.inputs.paths(), None, self.base.clone())?;
        let totals = self.inputs.each_page(&self.inputs.loader()?, |page, out| {
            let document = &page.document;
            let address = match page.record() {
                Some(record) => sites.address_of_record(record),
                None if self.base.is_some() => sites.address_of(page.path())?,
                None => None,
            };
            let found = match &address {
                Some(address) => Metadata::at(document, address),
                None => Metadata::of(document),
            };
            for unread in found.unread() {
                let position = document.position(unread.span().map_or(0, |span| span.start));
                let place = format!("{}:{}:{}", page.name(), position.line(), position.column());
                out.note(place, unread.value());
            }
            let wanted = [("json_ld", found.json_ld()), ("microdata", found.microdata())]
                .map(|(name, items)| (name, self.wanted(items)));
            let mut items = wanted.iter().flat_map(|(_, items)| items.iter());
            let is_found = self.types.is_empty() || items.clone().next().is_some();
            if self.inputs.json {
                self.print_row(page, &found, &wanted, out)?;
            } else if self.types.is_empty() {
                print_fields(page, &found, out)?;
            } else {
                items.try_for_each(|item| out.line(&item.value().to_string()))?;
            }
            Ok(is_found)
        })?;
        Ok(totals.status(self.types.is_empty() || totals.found > 0))
    }

    fn wanted<'a, 'd>(&self, items: &'a [Item<'d>]) -> Cow<'a, [Item<'d>]> {
        match self.types.is_empty() {
            true => items.into(),
            false => items.iter().flat_map(|item| item.of_types(&self.types)).collect(),
        }
    }

    fn print_row(
        &self,
        page: &Page<'_>,
        found: &Metadata<'_>,
        wanted: &Lists<'_, '_>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let (document, mut row) = (&page.document, Object::about(page, out)?);
        for (name, field) in found.fields() {
            row.text(name, field.map(Field::value))?;
        }
        let authors: Vec<_> = found.authors().iter().map(|it| it.value().to_owned()).collect();
        row.texts("authors", &authors)?;
        for (name, items) in wanted {
            let values: Vec<_> = items.iter().map(Item::value).collect();
            serde_json::to_writer(row.key(name)?, &values)?;
        }
        serde_json::to_writer(row.key("open_graph")?, &found.open_graph_object())?;
        self.print_sources(document, found, wanted, row.key("sources")?)?;
        row.objects("unread", found.unread(), |object, unread| {
            object.text("message", unread.value())?;
            object.position(document, unread.span())
        })?;
        row.end_line()
    }

    fn print_sources(
        &self,
        document: &Document,
        found: &Metadata<'_>,
        wanted: &Lists<'_, '_>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let mut sources = Object::start(out)?;
        for (name, field) in found.fields() {
            if let Some(field) = field {
                let mut source = Object::start(sources.key(name)?)?;
                source.position(document, field.span())?;
                source.end()?;
            }
        }
        sources
            .objects("authors", found.authors(), |it, name| it.position(document, name.span()))?;
        for (name, items) in wanted {
            let spans = items.iter().map(|item| item.node().span());
            sources.objects(name, spans, |it, span| it.position(document, span))?;
        }
        sources.end()
    }
}

/// The items of JSON-LD and of microdata, each under its name in a row.
type Lists<'a, 'd> = [(&'static str, Cow<'a, [Item<'d>]>); 2];

fn print_fields(page: &Page<'_>, found: &Metadata<'_>, out: &mut Output<'_>) -> io::Result<()> {
    let prefix = if page.is_one_of_several { format!("{}: ", page.name()) } else { String::new() };
    let authors = found.authors().iter().map(|author| ("author", Some(author)));
    for (name, field) in found.fields().take(1).chain(authors).chain(found.fields().skip(1)) {
        if let Some(field) = field {
            out.line(&format!("{prefix}{name}: {}", field.value()))?;
        }
    }
    Ok(())
}
