//! `tureen links`

mod broken;
mod moved;

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::PathBuf;

use tureen::address::Url;
use tureen::project::report::printable_url;
use tureen::project::site::{Sites, parse_base};
use tureen::{Document, Link};

use crate::input::{Inputs, Page};
use crate::json::Object;
use crate::outcome::{Failure, Result};
use crate::rewrite::Rewrite;

/// List the URLs that pages refer to, find the broken ones, or move them
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tureen links --base https://shop.example/menu page.html\n  \
    tureen links --broken site/\n  \
    tureen links --rewrite http://old.example/ https://shop.example/ --write site/\n\n\
    To take the style sheets of a folder too, add --glob '*.{html,css}'.")]
pub struct Links {
    /// The address of the page or the folder; a record of an archive has its own
    #[arg(long, value_name = "URL", value_parser = parse_base)]
    base: Option<Url>,

    /// List only the links to a missing file or fragment in the folder, and exit with 1 if any
    #[arg(long, conflicts_with = "moved")]
    broken: bool,

    /// The site's top folder, when only some of its pages are given
    #[arg(long, value_name = "FOLDER", conflicts_with = "moved")]
    root: Option<PathBuf>,

    /// Replace FROM with TO at the start of each URL that is written with it
    #[arg(long = "rewrite", num_args = 2, value_names = ["FROM", "TO"])]
    #[arg(action = clap::ArgAction::Set)]
    moved: Vec<String>,

    #[command(flatten)]
    checking: broken::Options,

    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    rewrite: Rewrite,
}

impl Links {
    pub fn run(self) -> Result<u8> {
        if let [from, to] = &self.moved[..] {
            return moved::run(&self.inputs, &self.rewrite, from, to);
        }
        if !self.rewrite.prints() {
            return Err(Failure::new(
                "--out-dir, --write, --diff and --check need --rewrite FROM TO",
            ));
        }
        let loader = self.inputs.loader()?;
        if self.broken {
            return self.checking.run(&self.inputs, &loader, self.root, self.base);
        }
        let sites = Sites::new(self.inputs.paths(), self.root.as_deref(), self.base)?;
        let totals = self.inputs.each_page(&loader, |page, out| {
            let document = with_whole_urls(page)?;
            for link in page.links(&document, &sites)? {
                if self.inputs.json {
                    row(page, &link, &link.url(), out)?.end_line()?;
                } else {
                    out.write_all(printable_url(&link.url()).as_bytes())?;
                    out.write_all(b"\n")?;
                }
            }
            Ok(true)
        })?;
        Ok(totals.status(true))
    }
}

/// A file may be a template, whose URLs a browser would cut. A record has been rendered already.
fn with_whole_urls<'p>(page: &'p Page<'_>) -> Result<Cow<'p, Document>> {
    match page.record() {
        Some(_) => Ok(Cow::Borrowed(&page.document)),
        None => Ok(page.document.for_editing()?),
    }
}

fn row<'w, W: Write>(
    page: &Page<'_>,
    link: &Link<'_>,
    url: &str,
    out: &'w mut W,
) -> io::Result<Object<'w, W>> {
    let mut row = Object::about(page, out)?;
    row.position(&page.document, Some(link.span()))?;
    row.text("url", url)?;
    row.text("raw", link.raw())?;
    row.text("element", link.element().name())?;
    row.text("attribute", link.attribute().map(|it| it.name()).as_deref())?;
    row.text("text", &*link.text())?;
    Ok(row)
}
