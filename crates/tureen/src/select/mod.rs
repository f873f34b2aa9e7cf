//! CSS selectors: Selectors Level 4, and `:contains("text")`.

mod ast;
mod candidates;
mod firsts;
mod form_owner;
mod forms;
mod language;
mod matcher;
mod parse;
mod relations;
mod simple;
mod words;

use std::ops::Range;
use std::str::FromStr;

use self::candidates::Candidates;
pub use self::firsts::FirstMatches;
pub(crate) use self::forms::Forms;
use self::matcher::Matcher;
pub(crate) use self::words::Words;
use crate::{Document, Node};

/// A parsed CSS selector, or a list of them. Parse it once and use it on any number of documents.
///
/// ```
/// let error = tureen::Selector::parse("li:frist-child").unwrap_err();
/// assert_eq!(error.span(), 2..14);
/// ```
#[derive(Clone)]
pub struct Selector {
    source: String,
    list: ast::List,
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
        let (list, counts) = parse::parse(selector, false)?;
        Ok(Selector { source: selector.to_owned(), list, counts })
    }

    /// Parses a selector that may start with a combinator: `> a, + b` is `:scope > a, :scope + b`.
    ///
    /// # Errors
    ///
    /// As for [`Selector::parse`].
    pub fn parse_relative(selector: &str) -> Result<Selector, SelectorError> {
        let (list, counts) = parse::parse(selector, true)?;
        Ok(Selector { source: selector.to_owned(), list, counts })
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

/// The elements that match a selector, in tree order. See [`Node::select`].
pub struct Matches<'d, 's> {
    candidates: Candidates<'d>,
    selector: &'s Selector,
    matcher: Matcher<'d>,
}

impl<'d> Iterator for Matches<'d, '_> {
    type Item = Node<'d>;

    fn next(&mut self) -> Option<Node<'d>> {
        let Matches { candidates, selector, matcher } = self;
        let document = matcher.scope.document;
        candidates.map(|id| document.at(id)).find(|&node| matcher.matches_any(&selector.list, node))
    }
}

impl<'d> Node<'d> {
    /// The descendants that match, like `querySelectorAll`. `:scope` is this node.
    pub fn select<'s>(self, selector: &'s Selector) -> Matches<'d, 's> {
        let matcher = Matcher::new(selector, self);
        Matches { candidates: Candidates::new(&selector.list, &matcher), selector, matcher }
    }

    /// The first descendant that matches.
    pub fn select_one(self, selector: &Selector) -> Option<Node<'d>> {
        self.select(selector).next()
    }

    /// Whether this node matches.
    pub fn matches(self, selector: &Selector) -> bool {
        Matcher::new(selector, self).matches_any(&selector.list, self)
    }

    /// This node or its nearest ancestor that matches.
    pub fn closest(self, selector: &Selector) -> Option<Node<'d>> {
        let mut matcher = Matcher::new(selector, self);
        let mut lineage = std::iter::once(self).chain(self.ancestors());
        lineage.find(|&node| matcher.matches_any(&selector.list, node))
    }
}

impl Document {
    /// The elements that match, in tree order.
    pub fn select<'s>(&self, selector: &'s Selector) -> Matches<'_, 's> {
        self.root().select(selector)
    }

    /// The first element that matches.
    pub fn select_one(&self, selector: &Selector) -> Option<Node<'_>> {
        self.root().select_one(selector)
    }
}
