//! Parse, then read every attribute value and text, so that work put off by the parser is counted.

use std::hint::black_box;

use tureen::{Edge, NodeKind};

use crate::pages::{self, Page};
use crate::race::{Entrant, race};
use crate::{Options, Result, parsers};

pub fn run(options: &Options) -> Result {
    let pages = pages::load(&options.pages)?;
    let entrants = vec![
        Entrant::each("tureen", &pages, tureen),
        Entrant::each("scraper", &pages, scraper).target(8.0),
    ];
    race(options, "Parse and read", pages::total_bytes(&pages), entrants)?;
    if !options.only_tureen {
        let total =
            |read: fn(&Page) -> Result<usize>| pages.iter().map(read).sum::<Result<usize>>();
        println!("\nBytes read: tureen {}, scraper {}.", total(tureen)?, total(scraper)?);
    }
    Ok(())
}

fn tureen(page: &Page) -> Result<usize> {
    let document = parsers::tureen(page.bytes())?;
    let mut bytes = 0;
    for edge in document.root().traverse().with_template_contents() {
        let Edge::Enter(node) = edge else { continue };
        bytes += match node.kind() {
            NodeKind::Element => node.attributes().map(|it| read(&it.value())).sum(),
            NodeKind::Text => node.data().map_or(0, |text| read(&text)),
            _ => 0,
        };
    }
    Ok(bytes)
}

fn scraper(page: &Page) -> Result<usize> {
    let document = parsers::scraper(page.bytes())?;
    let lengths = document.tree.root().descendants().map(|node| match node.value() {
        scraper::Node::Element(element) => element.attrs().map(|(_, value)| read(value)).sum(),
        scraper::Node::Text(text) => read(text),
        _ => 0,
    });
    Ok(lengths.sum())
}

fn read(text: &str) -> usize {
    black_box(text).len()
}
