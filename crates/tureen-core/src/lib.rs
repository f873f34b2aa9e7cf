//! The parser behind [`tureen`](https://docs.rs/tureen), which is the crate to depend on unless
//! build time matters. Without features this one parses, selects and gives text.
//!
//! | feature | adds |
//! | --- | --- |
//! | `rewrite` | editing, visitors, formatting and scrubbing |
//! | `links` | the URLs of a page, and the links and addresses in its text |
//! | `check` | the checker |
//! | `regex` | `:text-matches()` in selectors |

#![warn(missing_docs, missing_debug_implementations)]
// The lower layers offer things that only a feature uses. `check` turns on all the others.
#![cfg_attr(not(feature = "check"), allow(dead_code, unused_imports))]

#[cfg(feature = "check")]
pub mod check;
mod css;
mod debug;
mod document;
#[cfg(feature = "rewrite")]
mod edit;
#[cfg(feature = "rewrite")]
mod embedded;
mod error;
#[cfg(feature = "links")]
mod extract;
#[cfg(feature = "rewrite")]
mod format;
#[cfg(feature = "links")]
mod links;
mod names;
mod probe;
mod reading;
pub mod render;
#[cfg(feature = "rewrite")]
mod rewrite;
mod scan;
#[cfg(feature = "rewrite")]
mod scrub;
mod select;
mod source;
mod spec;
mod tokenizer;
mod tree_builder;
#[cfg(feature = "rewrite")]
mod whitespace;

#[cfg(test)]
mod tests;

#[doc(hidden)]
pub use css::StyleDeclaration;
pub use document::{
    Attribute, Dialect, Direction, Document, Edge, Node, NodeId, ParseError, Parser, Quote, Token,
    TokenKind,
};
#[cfg(feature = "rewrite")]
pub use edit::{
    Codemod, Content, EditAction, EditError, EditErrorKind, EditWarning, Edited, Editor, NameError,
    Renames, ValueFrom, Visit, Visitor,
};
pub use error::Error;
#[cfg(feature = "rewrite")]
pub use format::{Formatter, Whitespace};
#[cfg(feature = "links")]
pub use links::Link;
pub use names::UnknownName;
pub use reading::UnsupportedLanguage;
#[doc(inline)]
pub use render::Pruned;
#[cfg(feature = "rewrite")]
pub use rewrite::{LeftAlone, Rewritten};
#[doc(hidden)]
pub use scan::find_any;
#[cfg(feature = "rewrite")]
pub use scrub::{Case, LineEnds, Quotes, Scrubber};
pub use select::{FirstMatches, Selector, SelectorError, Value, ValueSelector};
pub use source::sniff::EncodingSource;
pub use source::{Position, Unit};
pub use spec::Namespace;
#[cfg(feature = "links")]
pub use spec::attributes::ValueKind;
pub use tree_builder::QuirksMode;
pub use tree_builder::record::{NodeKind, Origin};

/// The iterators that documents and nodes return.
pub mod iter {
    pub use crate::document::{Ancestors, Attributes, Children, Descendants, Tokens, Traverse};
    #[cfg(feature = "links")]
    pub use crate::links::Links;
    pub use crate::select::Matches;
}
