//! Moves the images of a site to another host, and prints the file with no other byte changed.
//!
//! `cargo run -p tureen --example rewrite_images examples/menu.html https://img.shop.example`

use std::io::Write;

use tureen::{Document, Selector};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, path, host] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: rewrite_images FILE ORIGIN".into());
    };
    let document = Document::parse_bytes(std::fs::read(path)?)?;
    let mut editor = document.edit();
    for image in document.select(&Selector::parse("img[src^='/']:not([src^='//'])")?) {
        let source = image.attribute("src").unwrap_or_default();
        editor.set_attribute(image, "src", &format!("{host}{source}"));
    }
    Ok(std::io::stdout().write_all(editor.apply()?.as_bytes())?)
}
