//! Counts the start tags of a file by name.
//!
//! `cargo run -p tureen --example count_tags examples/menu.html`

use std::borrow::Cow;
use std::collections::BTreeMap;

use tureen::{Document, Token, Visit, Visitor};

#[derive(Default)]
struct Counts<'d>(BTreeMap<Cow<'d, str>, usize>);

impl<'d> Visitor<'d> for Counts<'d> {
    fn start_tag(&mut self, tag: Token<'d>, _: &mut Visit<'d>) {
        *self.0.entry(tag.name().unwrap_or_default()).or_default() += 1;
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: count_tags FILE")?;
    let document = Document::parse_bytes(std::fs::read(path)?)?;
    let mut counts = Counts::default();
    document.visit_tokens(&mut counts);
    counts.0.iter().for_each(|(name, count)| println!("{count:>6} {name}"));
    Ok(())
}
