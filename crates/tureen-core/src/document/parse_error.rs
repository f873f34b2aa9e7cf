//! The parse errors of a document.

use std::ops::Range;

use super::Document;
use crate::source::Span;
use crate::tokenizer::errors;

/// A place where the markup breaks the standard's rules. The tree is built all the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    code: &'static str,
    span: Range<usize>,
}

impl ParseError {
    /// The standard's code for the error, such as `duplicate-attribute`.
    ///
    /// The standard names no errors of tree construction. Those are `missing-doctype`,
    /// `non-conforming-doctype`, `unexpected-doctype`, `unexpected-start-tag`,
    /// `unexpected-end-tag`, `unexpected-text`, `unclosed-element`, `misnested-tag` and
    /// `misplaced-in-table`.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// The markup at fault. For an unclosed element, that is its start tag.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

impl std::fmt::Display for ParseError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} at bytes {:?}", self.code, self.span)
    }
}

impl Document {
    /// The parse errors, in source order. Each call reads the document again.
    ///
    /// ```
    /// let document = tureen::Document::parse("<!doctype html><p id=a id=b></i>")?;
    /// let errors: Vec<_> = document.errors().iter().map(|it| (it.code(), it.span())).collect();
    /// assert_eq!(errors, [("duplicate-attribute", 23..25), ("unexpected-end-tag", 28..32)]);
    /// # Ok::<(), tureen::Error>(())
    /// ```
    pub fn errors(&self) -> Vec<ParseError> {
        let tape = &self.tree.tape;
        let mut found = Vec::new();
        errors::find(self.source(), tape, &mut |code, span| found.push((code, span)));
        found.extend(self.tree.errors.iter().map(|&(code, token)| {
            (code, Span { start: tape.start(token), end: tape.start(tape.newest().min(token + 1)) })
        }));
        found.sort_by_key(|(_, span)| span.start);
        found.dedup();
        let in_file = |(code, span)| ParseError { code, span: self.source.file_range(span) };
        found.into_iter().map(in_file).collect()
    }
}
