//! Peak resident memory of a fresh process that reads and parses one large document, less that of
//! the same process on an empty one.

use crate::race::verdict;
use crate::worker::Worker;
use crate::{Options, Result, pages, tools};

const TARGET: f64 = 3.0;

pub fn run(options: &Options) -> Result {
    let pages = pages::load(&options.pages)?;
    let joined: String = pages.iter().filter(|it| it.was_utf8).map(|it| &*it.text).collect();
    let full = [tools::scratch_file("joined", &joined)?];
    let empty = [tools::scratch_file("empty", "")?];
    let bytes = joined.len() as f64;

    println!("\n## Memory (the UTF-8 pages as one document of {:.1} MB)\n", bytes / 1e6);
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
