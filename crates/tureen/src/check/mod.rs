//! Finding the mistakes in a page, a snippet or a template, each once and at its cause.
//!
//! ```
//! use tureen::{Document, check::Checker};
//!
//! let page = "<div>\n  <div class=card>\n    <p>Soup</p>\n</div>\n";
//! let document = Document::parse(page)?;
//!
//! let found = Checker::new().check(&document);
//! assert_eq!((found[0].code(), found[0].line()), ("unclosed-element", 2));
//!
//! let fixed = Checker::new().fix(&document)?;
//! assert_eq!(fixed.source(), "<div>\n  <div class=card>\n    <p>Soup</p>\n  </div>\n</div>\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Each stage mends its reading of the page as the author would, so the next sees no echo:
// `lexer` reads tags, `branches` picks a path through template logic, `pairing` matches the tags,
// `blame` moves each mismatch to its cause, and the rest report on the mended tree.
mod addresses;
mod blame;
mod branches;
mod diagnostic;
mod elements;
mod layout;
mod lexer;
mod mismatch;
mod page;
mod pairing;
mod placement;
mod prose;
mod recover;
mod rules;
mod silence;
mod syntax;
mod unclosed;
mod vocabulary;

use std::fmt;

use self::branches::Branches;
use self::diagnostic::Finding;
pub use self::diagnostic::{Diagnostic, Fix, Label, Severity};
use self::page::Page;
pub use self::rules::Rule;
use crate::Document;
use crate::splice::{SpliceError, Splices};
use crate::template::Pieces;

/// Fixes that overlap wait for the next pass, and one fix can uncover another.
const FIX_PASSES: usize = 4;

/// Checks documents, and applies the fixes that are sure.
///
/// ```
/// use tureen::check::{Checker, Rule};
///
/// let document = tureen::Document::parse("<ul><li><font>Leek</font></ul>")?;
/// let checker = Checker::new().ignore(Rule::from_code("obsolete-element").unwrap());
/// assert!(checker.check(&document).is_empty());
/// assert_eq!(checker.strict(true).check(&document).len(), 1);
/// # Ok::<(), tureen::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Checker {
    is_strict: bool,
    is_xml: bool,
    ignored: Vec<&'static str>,
}

impl Checker {
    /// A checker for HTML, with every rule on.
    pub fn new() -> Checker {
        Checker::default()
    }

    /// Wants every element that is not void closed by its own end tag, even where HTML lets it
    /// be left out.
    pub fn strict(mut self, strict: bool) -> Checker {
        self.is_strict = strict;
        self
    }

    /// Says that the document is served as XML, where `<div/>` and CDATA sections are fine and
    /// no end tag is optional.
    pub fn xml(mut self, xml: bool) -> Checker {
        self.is_xml = xml;
        self
    }

    /// Neither reports nor fixes what this rule finds.
    pub fn ignore(mut self, rule: Rule) -> Checker {
        self.ignored.push(rule.code());
        self
    }

    /// The document's mistakes, in source order. Bad input is never a failure.
    #[must_use]
    pub fn check(&self, document: &Document) -> Vec<Diagnostic> {
        self.find(document, |page, finding| finding.publish(document, page))
    }

    /// The document with every sure fix applied. All other bytes are kept.
    ///
    /// # Errors
    ///
    /// If the file's encoding cannot be edited, or the result passes a limit of the parser.
    pub fn fix(&self, document: &Document) -> Result<Document, FixError> {
        let mut fixed: Option<Document> = None;
        for _ in 0..FIX_PASSES {
            let current = fixed.as_ref().unwrap_or(document);
            let splices = self.sure_splices(current);
            if splices.list.is_empty() {
                break;
            }
            fixed = Some(splices.apply(current).map_err(FixError)?);
        }
        Ok(fixed.unwrap_or_else(|| document.clone()))
    }

    fn sure_splices(&self, document: &Document) -> Splices {
        let edits = self.find(document, |_, finding| finding.edit.filter(|edit| edit.is_sure));
        // Of two end tags for one place, that of the element which started later goes first.
        let mut edits: Vec<_> = edits.into_iter().flatten().rev().collect();
        edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
        let (mut splices, mut free_from) = (Splices::default(), 0);
        for edit in edits {
            if edit.span.start >= free_from {
                splices.replace(edit.span, &edit.text, 0);
                free_from = edit.span.end;
            }
        }
        splices
    }

    fn find<T>(&self, document: &Document, finish: impl Fn(&Page<'_>, Finding) -> T) -> Vec<T> {
        let pieces = Pieces::of(document);
        let masked = pieces.mask(document.source());
        let mut page = Page::new(document, &pieces, masked.as_deref(), self.is_xml);
        let mut found = Vec::new();
        lexer::read(&mut page, &mut found);
        syntax::in_characters(&page, document, &mut found);

        let branches = Branches::follow(&mut page);
        let mut tree = pairing::pair(&page);
        blame::assign(&page, &mut tree);
        mismatch::report(&page, &tree, &branches, self.is_strict || self.is_xml, &mut found);
        placement::report(&page, &tree, &branches, &mut found);
        elements::report(&page, &tree, &branches, &mut found);

        for edit in found.iter_mut().filter_map(|finding| finding.edit.as_mut()) {
            edit.is_sure &= page.guessed_from.is_none_or(|from| edit.span.start < from);
        }
        found.sort_by_key(|finding| finding.span.start);
        prose::merge(&mut found);
        silence::apply(&page, &tree, &mut found);
        found.retain(|finding| !self.ignored.contains(&finding.rule.code()));
        found.into_iter().map(|finding| finish(&page, finding.sparing(&pieces))).collect()
    }
}

impl Document {
    /// The [as-written tree](Document::as_written), provided that the markup has no error and
    /// every element that is not void has its own end tag.
    ///
    /// ```
    /// use tureen::Document;
    ///
    /// assert!(Document::parse("<ul><li>Leek</li></ul>")?.as_written_strict().is_ok());
    /// let error = Document::parse("<ul><li>Leek</ul>")?.as_written_strict().unwrap_err();
    /// assert_eq!((error.code(), error.span()), ("unclosed-element", 4..8));
    /// # Ok::<(), tureen::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first error that a [strict](Checker::strict) check finds. Warnings do not count.
    pub fn as_written_strict(&self) -> Result<Document, Diagnostic> {
        let found = Checker::new().strict(true).check(self);
        let error = found.into_iter().find(|it| it.severity() == Severity::Error);
        error.map_or_else(|| Ok(self.as_written()), Err)
    }
}

/// Why [`Checker::fix`] could not write its fixes into a document.
#[derive(Debug)]
pub struct FixError(SpliceError);

impl fmt::Display for FixError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            SpliceError::Limit(error) => write!(f, "the fixed document would be refused: {error}"),
            SpliceError::Stateful => {
                f.write_str("a file in this encoding cannot be edited; convert it to UTF-8")
            }
            SpliceError::Misread => f.write_str(
                "the fixed file would be read in another encoding; declare the encoding at its top",
            ),
        }
    }
}

impl std::error::Error for FixError {}

#[cfg(test)]
mod tests;
