//! From a page's bytes to the bytes of a changed page, against the time of one parse.

use std::process::Command;
use std::time::Duration;

use lol_html::{HtmlRewriter, Settings, element};
use tureen::{Formatter, Scrubber, Selector};

use crate::pages::{self, Page};
use crate::race::{Entrant, race};
use crate::worker::Worker;
use crate::{Options, Result, parsers, tools};

fn parsing(pages: &[Page]) -> Entrant<'_> {
    Entrant::each("tureen, parse", pages, |page| parsers::tureen(page.bytes()))
}

pub fn edit(options: &Options) -> Result {
    let (pages, links) = (pages::load(&options.pages)?, Selector::parse("a[href]")?);
    let ours = |page: &Page| {
        let document = parsers::tureen(page.bytes())?;
        let mut editor = document.edit();
        for link in document.select(&links) {
            editor.set_attribute(link, "rel", "nofollow");
        }
        Ok(editor.apply()?)
    };
    let entrants = vec![
        Entrant::each("tureen, parse, edit and check", &pages, ours),
        Entrant::each("lol_html (no tree, no check)", &pages, lol_html).target(1.0),
        parsing(&pages),
    ];
    race(options, "Set `rel` on every link", pages::total_bytes(&pages), entrants)
}

fn lol_html(page: &Page) -> Result<Vec<u8>> {
    let handler = element!("a[href]", |link| Ok(link.set_attribute("rel", "nofollow")?));
    let settings = Settings::new().with_strict(false).append_element_content_handler(handler);
    let mut output = Vec::with_capacity(page.text.len());
    let mut rewriter = HtmlRewriter::new(settings, |bytes: &[u8]| output.extend_from_slice(bytes));
    rewriter.write(page.bytes())?;
    rewriter.end()?;
    Ok(output)
}

pub fn format(options: &Options) -> Result {
    let pages = pages::load(&options.pages)?;
    let format = |page: &Page| Ok(Formatter::new().format(&parsers::tureen(page.bytes())?)?);
    let mut entrants = vec![
        parsing(&pages),
        Entrant::each("tureen, parse, format and check", &pages, format).budget(12.0),
    ];
    if !options.only_tureen {
        let minify = |page: &Page| Ok(Scrubber::minify().scrub(&parsers::tureen(page.bytes())?)?);
        let copy = |page: &Page| tools::scratch_file(&page.name(), &page.text);
        let mut node = Command::new("node");
        node.env("NODE_PATH", tools::js_beautify()?).arg(tools::in_bench("node/beautify.js"));
        node.args(pages.iter().map(copy).collect::<Result<Vec<_>>>()?);
        let beautify = move || {
            let times = tools::output(&mut node)?;
            times.split_whitespace().map(|it| Ok(Duration::from_nanos(it.parse()?))).collect()
        };
        entrants.push(Entrant::each("tureen, parse, minify and check", &pages, minify));
        let files = pages.iter().map(copy).collect::<Result<Vec<_>>>()?;
        let mut peer = Worker::start("minify-html", &files)?;
        entrants.push(Entrant::new("minify-html (no check)", move || peer.time()));
        entrants.push(Entrant::new("js-beautify (scripts and styles too)", beautify));
    }
    race(options, "Format", pages::total_bytes(&pages), entrants)
}
