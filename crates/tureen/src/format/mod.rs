//! Laying a page out, by changing only whitespace that cannot show.
//!
//! The source is cut into [`atoms`] that are never changed: tags, words, comments. Each gap
//! between two is a [`joints`] of some kind, and the [`printer`] fills each in turn.
//!
//! Invariant: the layout depends only on what the printer preserves, so a second run changes
//! nothing. It may turn a space into a line break that is kept from then on, but only inside
//! something that did not fit on a line anyway.

mod atoms;
mod joints;
mod printer;
mod protected;
mod tags;

use crate::reparse::{self, Applied, Tolerance};
use crate::splice::line_end_of;
use crate::template::Masked;
use crate::whitespace::Spacing;
use crate::{Document, Error};

/// Where a [`Formatter`] may add and remove whitespace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Whitespace {
    /// Where the default stylesheet and the page's own CSS say that it cannot show.
    Css,
    /// Nowhere: whitespace that is there is only reshaped, which is safe under any `display`.
    Strict,
}

/// Lays out pages, snippets and templates, and never changes what they show.
///
/// It adds and drops no tags. `pre`, `textarea`, scripts, styles, comments, attribute values and
/// template syntax are copied, and so is the element after `<!-- tureen-fmt-ignore -->`.
///
/// ```
/// let document = tureen::Document::parse("<ul><li>Leek <b>soup</b><li>Miso</ul>")?;
/// let formatted = tureen::Formatter::new().format(&document)?;
/// assert_eq!(formatted.source(), "<ul>\n  <li>Leek <b>soup</b>\n  <li>Miso\n</ul>\n");
/// # Ok::<(), tureen::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Formatter {
    width: usize,
    indent: usize,
    tabs: bool,
    whitespace: Whitespace,
    xml: bool,
}

impl Default for Formatter {
    fn default() -> Formatter {
        Formatter::new()
    }
}

impl Formatter {
    /// Lines of 100 columns, and two spaces for each level.
    pub fn new() -> Formatter {
        Formatter { width: 100, indent: 2, tabs: false, whitespace: Whitespace::Css, xml: false }
    }

    /// Sets the width that lines should keep to. A deeply indented line still gets half of it.
    pub fn width(self, columns: usize) -> Formatter {
        Formatter { width: columns.min(1 << 30), ..self }
    }

    /// Sets the columns for each level, at most 16. With tabs, that is the width of one.
    pub fn indent(self, columns: usize) -> Formatter {
        Formatter { indent: columns.min(16), ..self }
    }

    /// Indents with tabs.
    pub fn tabs(self, tabs: bool) -> Formatter {
        Formatter { tabs, ..self }
    }

    /// Sets where whitespace may come and go.
    pub fn whitespace(self, whitespace: Whitespace) -> Formatter {
        Formatter { whitespace, ..self }
    }

    /// Reads the document as XML does: `<x/>` is empty, and CDATA sections are copied.
    pub fn xml(self, xml: bool) -> Formatter {
        Formatter { xml, ..self }
    }

    /// Makes the formatted document, in the same encoding and with the same line ends.
    ///
    /// The result is parsed and compared with the original. A region that would differ stays as
    /// it is, and the rest is still formatted.
    ///
    /// # Errors
    ///
    /// Only if the result passes one of the parser's limits.
    pub fn format(&self, document: &Document) -> Result<Document, Error> {
        let formatted = match self.pass(document)? {
            Applied { document: Some(partial), is_complete: false } => {
                reparse::settle(partial, |document| Ok(self.pass(document)?.document))?
            }
            applied => applied.document,
        };
        Ok(formatted.unwrap_or_else(|| document.clone()))
    }

    fn pass(&self, document: &Document) -> Result<Applied, Error> {
        let page = Masked::new(document, self.xml)?;
        let spacing = Spacing::new(&page.document);
        let atoms = atoms::cut(&page, &spacing, self.whitespace);
        let splices = printer::print(&page, &joints::join(&page, atoms), self);
        let mut applied = reparse::apply(&page, splices, Tolerance::Whitespace(&spacing))?;
        // In a file of mixed line ends, another may have become the first.
        let line_end = applied.document.as_ref().map(|it| line_end_of(it.source()));
        applied.is_complete &= line_end.is_none_or(|it| it == page.line_end);
        // A new line break beside a statement is kept next time, and can spread what is around it.
        applied.is_complete &= applied.document.is_none() || !page.pieces.has_logic();
        Ok(applied)
    }
}

#[cfg(test)]
mod tests;
