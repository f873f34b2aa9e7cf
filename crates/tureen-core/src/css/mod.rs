//! Reading CSS. There is one tokenizer, whose tokens keep their places, and all else stands on it.
//!
//! - [`Tokens`] gives every token, or skips quickly to the kinds that the caller wants.
//! - [`rules`] gives the rules of a style sheet, and [`declarations`] those of a `style` attribute.
//! - [`urls`] gives the URLs in either.
//! - `outline` gives each token its part in the grammar, for those who change the whitespace.
//!
//! `cssparser` would give the same tokens, and the tests hold ours to that. It cannot skip, though,
//! and style sheets are a good part of many pages, of which only a few tokens matter here.

mod escapes;
mod hidden;
#[cfg(feature = "rewrite")]
pub(crate) mod outline;
mod rules;
mod style;
mod tokens;
mod urls;

pub(crate) use escapes::escaped_url;
pub(crate) use rules::{Declaration, Statement, declarations, rules};
pub use style::StyleDeclaration;
pub(crate) use style::is_style_sheet;
pub(crate) use tokens::{Kind, Token, Tokens};
pub(crate) use urls::{Context, urls};

#[cfg(test)]
mod tests;
