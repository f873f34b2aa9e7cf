//! Prints rs-trafilatura's answer for each page on standard input, as lines of JSON.

use rs_trafilatura::{Options, extract_with_options};
use serde_json::{Value, json};

fn main() -> std::io::Result<()> {
    for line in std::io::stdin().lines() {
        let page: Value = serde_json::from_str(&line?)?;
        let html = page["html"].as_str().unwrap_or_default();
        let options = Options { url: page["url"].as_str().map(String::from), ..Options::default() };
        let answer = match std::panic::catch_unwind(|| extract_with_options(html, &options)) {
            Ok(Ok(found)) => json!({
                "text": found.content_text,
                "title": found.metadata.title,
                "author": found.metadata.author,
                "date": found.metadata.date.map(|date| date.to_rfc3339()),
            }),
            _ => json!({ "text": "" }),
        };
        println!("{answer}");
    }
    Ok(())
}
