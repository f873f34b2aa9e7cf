//! An HTML parser that gives two things from one pass: the tree that a browser builds, and every
//! byte of the source, each mapped to the other.
//!
//! ```
//! use tureen::{Document, Selector};
//!
//! let page = "<ul><li><A HREF='/leek'>Leek &amp; potato</A><li>Miso</ul>";
//! let document = Document::parse(page)?;
//!
//! let link = document.select_one(&Selector::parse("li > a[href]")?).unwrap();
//! assert_eq!(link.attribute("href").as_deref(), Some("/leek"));
//! assert_eq!(link.text(), "Leek & potato");
//! assert_eq!(link.outer_html(), r#"<a href="/leek">Leek &amp; potato</a>"#);
//! assert_eq!(&page[link.span().unwrap()], "<A HREF='/leek'>Leek &amp; potato</A>");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Start with [`Document`], or with [`Parser`] for options. Bad markup is never an error, and
//! time and memory are linear in the input. A span is a half-open range of bytes in the input as
//! it was given, whatever its encoding.

#![warn(missing_docs, missing_debug_implementations)]

pub mod check;
mod document;
mod edit;
mod error;
mod extract;
mod format;
mod links;
mod names;
mod opaque;
mod parser;
mod probe;
mod pruned;
mod reparse;
mod scan;
mod scrub;
mod select;
mod source;
mod splice;
mod template;
mod text;
mod tokenizer;
mod tree_builder;
mod whitespace;
mod written;

#[cfg(test)]
mod tests;

pub use document::{Attribute, Document, Edge, Node, NodeId, ParseError, Quote, Token, TokenKind};
pub use edit::{Content, EditError, EditErrorKind, Editor};
pub use error::Error;
pub use format::{Formatter, Whitespace};
pub use links::Link;
pub use names::Namespace;
pub use parser::Parser;
pub use pruned::Pruned;
pub use scrub::{Case, LineEnds, Quotes, Scrubber};
pub use select::{FirstMatches, Selector, SelectorError};
pub use source::Position;
pub use source::sniff::EncodingSource;
pub use tree_builder::QuirksMode;
pub use tree_builder::record::{NodeKind, Origin};
#[doc(inline)]
pub use tureen_address as address;
pub use written::{Visit, Visitor};

/// The iterators that documents and nodes return.
pub mod iter {
    pub use crate::document::{Ancestors, Attributes, Children, Descendants, Tokens, Traverse};
    pub use crate::links::Links;
    pub use crate::select::Matches;
}
