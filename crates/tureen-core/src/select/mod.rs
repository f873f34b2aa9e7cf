//! CSS selectors: Selectors Level 4, and what scrapers add to them, such as `:contains("text")`.

mod all_matches;
mod ast;
mod candidates;
mod class_index;
mod css_path;
mod first_matches;
mod form_owner;
mod forms;
mod language;
mod matcher;
mod own_text;
mod parse;
mod path;
mod query;
mod relations;
mod repeated;
mod simple;
mod values;

use std::ops::Range;
use std::str::FromStr;

pub use self::first_matches::FirstMatches;
pub use self::query::Matches;
pub use self::values::{Value, ValueSelector};

/// A parsed CSS selector, or a list of them. Parse it once and use it on any number of documents.
///
/// ```
/// let error = tureen::Selector::parse("li:frist-child").unwrap_err();
/// assert_eq!(error.span(), 2..14);
/// ```
#[derive(Clone)]
pub struct Selector {
    source: String,
    /// Tells apart the selectors that a [`ValueSelector`] makes of one source. Others have 0.
    variant: usize,
    list: ast::List,
    /// Where the matches of each member of the list are sought.
    reaches: Vec<ast::Reach>,
    /// How many relations and how many type selectors the list has.
    counts: ast::Counts,
}

/// Why a selector is not valid, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SelectorError {
    message: String,
    span: Range<usize>,
}

impl SelectorError {
    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The bytes of the selector that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

impl std::fmt::Display for SelectorError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "invalid selector at byte {}: {}", self.span.start, self.message)
    }
}

impl std::error::Error for SelectorError {}

impl Selector {
    /// Parses a selector.
    ///
    /// # Errors
    ///
    /// If it is not valid, even inside `:is()` or `:where()`, where a browser would skip the
    /// bad part. Also if it nests more than 32 deep or chains more than 256 compound selectors.
    pub fn parse(selector: &str) -> Result<Selector, SelectorError> {
        parse::parse(selector, false)
    }

    /// Parses a selector that may start with a combinator: `> a, + b` is `:scope > a, :scope + b`.
    ///
    /// # Errors
    ///
    /// As for [`Selector::parse`].
    pub fn parse_relative(selector: &str) -> Result<Selector, SelectorError> {
        parse::parse(selector, true)
    }
}

impl FromStr for Selector {
    type Err = SelectorError;

    fn from_str(selector: &str) -> Result<Selector, SelectorError> {
        Selector::parse(selector)
    }
}

impl std::fmt::Display for Selector {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.source)
    }
}

impl std::fmt::Debug for Selector {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Selector").field(&self.source).finish()
    }
}

#[cfg(test)]
mod tests;
