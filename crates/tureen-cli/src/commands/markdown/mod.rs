//! `tureen markdown`

use std::io;
use std::num::NonZero;
use std::ops::Range;
use std::path::PathBuf;

use tureen::address::Url;
use tureen::content::{self, Chunk, Field, MainContent, Metadata};
use tureen::project::site::{Sites, parse_base};
use tureen::{Document, Selector};

use super::parse_selectors;
use crate::input::{Inputs, Page, Purpose};
use crate::json::Object;
use crate::out_dir::OutDir;
use crate::outcome::Result;
use crate::pipeline::Output;

/// Print pages as GitHub's Markdown, whole or in chunks
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tureen markdown --main page.html\n  \
    tureen markdown --front-matter --out-dir notes site/\n  \
    tureen markdown --main --chunks 2000 --json crawl.warc.gz")]
pub struct Markdown {
    /// Print only the main content, without menus, sidebars and notices
    #[arg(long)]
    main: bool,

    /// Print only the elements that match
    #[arg(long, value_name = "SELECTOR")]
    select: Vec<String>,

    /// Leave out the elements that match, and all that they hold
    #[arg(long, value_name = "SELECTOR")]
    without: Vec<String>,

    /// Also print what `hidden` or a `style` attribute hides
    #[arg(long)]
    hidden: bool,

    /// The address of the page or the folder, to resolve links and images against
    #[arg(long, value_name = "URL", value_parser = parse_base)]
    base: Option<Url>,

    /// Start with the page's title, authors, dates and the like as YAML
    #[arg(long, conflicts_with = "chunks")]
    front_matter: bool,

    /// Cut at headings and blocks into pieces of at most this many characters
    #[arg(long, value_name = "CHARS")]
    chunks: Option<NonZero<usize>>,

    /// Write a .md file for each page in this folder, instead of printing
    #[arg(long, value_name = "DIR", conflicts_with = "chunks")]
    out_dir: Option<PathBuf>,

    #[command(flatten)]
    inputs: Inputs,
}

impl Markdown {
    pub fn run(self) -> Result<u8> {
        let (select, without) = (parse_selectors(&self.select)?, parse_selectors(&self.without)?);
        let sites = Sites::new(self.inputs.paths(), None, self.base.clone())?;
        let out_dir =
            self.out_dir.as_deref().map(|it| OutDir::new(it, &self.inputs, Purpose::Read));
        let out_dir = out_dir.transpose()?.map(|it| it.with_extension("md"));
        let totals = self.inputs.each_page(&self.inputs.loader()?, |page, out| {
            let document = &page.document;
            let address = match page.record() {
                Some(record) => sites.address_of_record(record),
                None => sites.address_of(Some(page.input_name().as_ref()))?,
            };
            let metadata = (self.inputs.json || self.front_matter).then(|| match &address {
                Some(address) => Metadata::at(document, address),
                None => Metadata::of(document),
            });
            let mut markdown = self.markdown_of(document, without.as_ref()).base(address);
            if let Some(selector) = &select {
                if document.select_one(selector).is_none() {
                    return Ok(false);
                }
                markdown = markdown.select(selector);
            }
            match self.chunks {
                Some(size) => {
                    self.print_chunks(page, metadata.as_ref(), &markdown.chunks(size), out)?
                }
                None => {
                    self.print_whole(page, metadata.as_ref(), &markdown, out_dir.as_ref(), out)?
                }
            }
            Ok(true)
        })?;
        Ok(totals.status(select.is_none() || totals.found > 0))
    }

    fn markdown_of<'d>(
        &self,
        document: &'d Document,
        without: Option<&Selector>,
    ) -> content::Markdown<'d> {
        let (root, left_out) =
            (document.root(), without.into_iter().flat_map(|it| document.select(it)));
        match (self.main, self.hidden) {
            (false, _) => content::Markdown::of(root).hidden(self.hidden).without(left_out),
            (true, false) => MainContent::without(root, &left_out.collect()).markdown(),
            (true, true) => MainContent::with_hidden(root, &left_out.collect()).markdown(),
        }
    }

    fn print_whole(
        &self,
        page: &Page<'_>,
        metadata: Option<&Metadata<'_>>,
        markdown: &content::Markdown<'_>,
        out_dir: Option<&OutDir>,
        out: &mut Output<'_>,
    ) -> Result {
        let whole = self.inputs.json.then(|| markdown.whole());
        let mut text = match &whole {
            Some(whole) => whole.as_ref().map_or("", Chunk::markdown).to_owned(),
            None => markdown.write(),
        };
        if let Some(metadata) = metadata.filter(|_| self.front_matter) {
            text = metadata.with_front_matter(&text);
        }
        let line_end = if text.is_empty() { "" } else { "\n" };
        let file =
            out_dir.map(|it| it.write(page, [&text, line_end].concat().as_bytes())).transpose()?;
        if let Some(whole) = whole {
            let mut row = start_row(page, metadata, whole.map(|it| it.span()), out)?;
            if let Some(file) = file {
                row.text("file", &*file.to_string_lossy())?;
            }
            row.text("markdown", &*text)?;
            row.end_line()?;
        } else if file.is_none() && !text.is_empty() {
            out.line(&text)?;
            if page.is_one_of_several {
                out.line("")?;
            }
        }
        Ok(())
    }

    fn print_chunks(
        &self,
        page: &Page<'_>,
        metadata: Option<&Metadata<'_>>,
        chunks: &[Chunk],
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        for chunk in chunks {
            if self.inputs.json {
                let mut row = start_row(page, metadata, Some(chunk.span()), out)?;
                row.texts("headings", chunk.headings())?;
                row.text("markdown", chunk.markdown())?;
                row.end_line()?;
            } else {
                // A record's name is a stranger's text, and must not end the comment.
                let name = page.name().replace('>', "%3E");
                out.line(&format!(
                    "<!-- {name}:{} -->",
                    page.document.position(chunk.span().start)
                ))?;
                out.line(chunk.markdown())?;
                out.line("")?;
            }
        }
        Ok(())
    }
}

fn start_row<'w, W: io::Write>(
    page: &Page<'_>,
    metadata: Option<&Metadata<'_>>,
    span: Option<Range<usize>>,
    out: &'w mut W,
) -> io::Result<Object<'w, W>> {
    let mut row = Object::about(page, out)?;
    row.position(&page.document, span)?;
    row.text("title", metadata.and_then(Metadata::title).map(Field::value))?;
    row.text("date", metadata.and_then(Metadata::date).map(Field::value))?;
    Ok(row)
}
