//! From UTF-8 bytes in memory to a full tree, with validation and dropping on the clock.

use std::hint::black_box;
use std::time::Duration;

use lol_html::{HtmlRewriter, Settings, element};

use crate::pages::{self, Page};
use crate::race::{Entrant, race, timed};
use crate::worker::Worker;
use crate::{Options, Result, parsers, tools};

pub fn run(options: &Options) -> Result {
    let pages = pages::load(&options.pages)?;
    let mut entrants = conformant(options, &pages)?;
    entrants.extend([
        Entrant::new("tureen, given a `Vec`", || pages.iter().map(time_from_vec).collect()),
        Entrant::each("astral-tl (not the browser's tree)", &pages, astral_tl).target(1.0),
        Entrant::each("lol_html (no tree)", &pages, lol_html),
    ]);
    race(options, "Parse", pages::total_bytes(&pages), entrants)
}

/// The parsers that build the browser's tree. Ours is first, and copies its input.
pub fn conformant<'p>(options: &Options, pages: &'p [Page]) -> Result<Vec<Entrant<'p>>> {
    let mut entrants = vec![Entrant::each("tureen", pages, |page| parsers::tureen(page.bytes()))];
    if !options.only_tureen {
        let copy = |page: &Page| tools::scratch_file(&page.name(), &page.text);
        let files = pages.iter().map(copy).collect::<Result<Vec<_>>>()?;
        for (name, parser) in [("selectolax (lexbor)", "selectolax"), ("turbohtml", "turbohtml")] {
            let mut worker = Worker::start(parser, &files)?;
            entrants.push(Entrant::new(name, move || worker.time()).target(4.5));
        }
        let scraper = |page: &Page| parsers::scraper(page.bytes());
        entrants.push(Entrant::each("scraper (html5ever)", pages, scraper));
    }
    Ok(entrants)
}

fn time_from_vec(page: &Page) -> Result<Duration> {
    let bytes = page.bytes().to_vec();
    timed(|| parsers::tureen(bytes))
}

fn astral_tl(page: &Page) -> Result<tl::VDom<'_>> {
    Ok(tl::parse(str::from_utf8(page.bytes())?, tl::ParserOptions::default())?)
}

fn lol_html(page: &Page) -> Result {
    let handler = element!("*", |element| {
        black_box(element);
        Ok(())
    });
    let settings = Settings::new().with_strict(false).append_element_content_handler(handler);
    let mut rewriter = HtmlRewriter::new(settings, |_: &[u8]| {});
    rewriter.write(page.bytes())?;
    Ok(rewriter.end()?)
}
