//! Count the matches of a selector on pages that are already parsed.

use crate::pages::{self, Page};
use crate::race::{Entrant, race};
use crate::{Options, Result, parsers};

const SELECTORS: [&str; 3] = ["a[href]", "div > p", ".content"];

pub fn run(options: &Options) -> Result {
    let pages = pages::load(&options.pages)?;
    let documents = parse_all(&pages, |it| parsers::tureen(it))?;
    let peers = if options.only_tureen { Vec::new() } else { parse_all(&pages, parsers::scraper)? };
    for text in SELECTORS {
        let selector = tureen::Selector::parse(text)?;
        let peer_selector = scraper::Selector::parse(text)?;
        let count = |document: &tureen::Document| document.select(&selector).count();
        let peer_count = |document: &scraper::Html| document.select(&peer_selector).count();
        let entrants = vec![
            Entrant::each("tureen", &documents, |it| Ok(count(it))),
            Entrant::each("scraper", &peers, |it| Ok(peer_count(it))).target(2.0),
        ];
        race(options, &format!("Select `{text}`"), pages::total_bytes(&pages), entrants)?;

        println!("\n{} matches.", documents.iter().map(count).sum::<usize>());
        for ((page, document), peer) in pages.iter().zip(&documents).zip(&peers) {
            let (ours, theirs) = (count(document), peer_count(peer));
            if ours != theirs {
                println!("- {}: tureen finds {ours}, scraper {theirs}", page.name());
            }
        }
    }
    Ok(())
}

fn parse_all<T>(pages: &[Page], parse: fn(&[u8]) -> Result<T>) -> Result<Vec<T>> {
    pages.iter().map(|page| parse(page.bytes())).collect()
}
