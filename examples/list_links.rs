//! Prints the line, the address and the text of each link.
//!
//! `cargo run -p tureen --example list_links examples/menu.html`

use tureen::{Document, Selector};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: list_links FILE")?;
    let document = Document::parse_bytes(std::fs::read(path)?)?;
    for link in document.select(&Selector::parse("a")?) {
        if let Some(href) = link.find_attribute("href") {
            let line = document.position(href.span().start).line();
            println!("{line}\t{}\t{}", href.value(), link.text());
        }
    }
    Ok(())
}
