//! Peak resident memory of a fresh process that reads and parses one large document, less that of
//! the same process on an empty one.

use crate::race::verdict;
use crate::worker::Worker;
use crate::{Options, Result, pages, tools};

const TARGET: f64 = 3.0;
const DENSE_BYTES: usize = 25_000_000;

pub fn run(options: &Options) -> Result {
    let pages = pages::load(&options.pages)?;
    let joined: String = pages.iter().filter(|it| it.was_utf8).map(|it| &*it.text).collect();
    measure(options, "the UTF-8 pages as one document", &joined)?;
    let has_about_30 = |page: &&pages::Page| {
        let tokens = tureen::Document::parse(&*page.text).map_or(0, |it| it.tokens().count());
        (25..40).contains(&(tokens * 1000 / page.text.len().max(1)))
    };
    let dense: String = pages.iter().filter(has_about_30).map(|it| &*it.text).collect();
    let repeated = dense.repeat(DENSE_BYTES.div_ceil(dense.len().max(1)));
    measure(options, "the pages with about 30 tokens in each kB, repeated", &repeated)
}

fn measure(options: &Options, title: &str, page: &str) -> Result {
    let full = [tools::scratch_file("joined", page)?];
    let empty = [tools::scratch_file("empty", "")?];
    let bytes = page.len() as f64;

    println!("\n## Memory ({title}, {:.1} MB)\n", bytes / 1e6);
    println!("| | peak MB | bytes for each input byte, source included | target |");
    println!("| --- | ---: | ---: | --- |");
    let parsers = ["tureen", "scraper", "selectolax"];
    for &parser in if options.only_tureen { &parsers[..1] } else { &parsers } {
        let peak_on = |files| Worker::start(parser, files)?.peak_bytes();
        let peak = peak_on(&full)? - peak_on(&empty)?;
        let ratio = peak / bytes;
        let target = if parser == "tureen" { verdict(TARGET, ratio <= TARGET) } else { "".into() };
        println!("| {parser} | {:.1} | {ratio:.2} | {target} |", peak / 1e6);
    }
    Ok(())
}
