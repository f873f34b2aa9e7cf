//! From UTF-8 bytes to a tree, in the same way for every section.

use html5ever::tendril::TendrilSink;
use scraper::{Html, HtmlTreeSink};
use tureen::{Document, Parser};

use crate::Result;

/// The encoding is given because a transcoded page still declares its old one.
pub fn tureen(bytes: impl AsRef<[u8]> + Into<Vec<u8>>) -> Result<Document> {
    Ok(Parser::new().encoding("utf-8")?.parse_bytes(bytes)?)
}

/// `Html::parse_document`, but with scripting off, so that it builds the same tree as the others.
pub fn scraper(bytes: &[u8]) -> Result<Html> {
    let mut options = html5ever::ParseOpts::default();
    options.tree_builder.scripting_enabled = false;
    let sink = HtmlTreeSink::new(Html::new_document());
    Ok(html5ever::parse_document(sink, options).one(str::from_utf8(bytes)?))
}
