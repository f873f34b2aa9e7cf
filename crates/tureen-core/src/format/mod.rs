//! Laying a page out, by changing only whitespace that cannot show.
//!
//! The source is cut into [`atoms`] that are never changed: tags, words, comments. [`fills`] decides
//! what may fill the gap between each two: nothing, a space, a line break, or either of the last
//! two. The [`printer`] then goes through the gaps with the column at hand, and chooses.
//!
//! A second run changes nothing. For a plain page that is by construction, as the layout depends
//! only on what the printer preserves. Where it may not be, the pass is repeated until it holds.

mod atoms;
mod embedded;
mod fills;
mod ignore_comments;
mod printer;
mod protected;
mod runaway;
mod tags;

use self::protected::Protected;
use crate::embedded::Languages;
use crate::reading::Reading;
use crate::reading::template::Blocks;
use crate::rewrite::{self, Applied, MayChange, Reason};
use crate::source::line_end_of;
use crate::whitespace::{KnownStyles, Spacing, Verbatim};
use crate::{Document, Error, Rewritten};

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
/// template syntax are copied, and so is the element after `<!-- tureen-fmt-ignore -->`. With
/// `-start` and `-end` that comment spares a range, and with `-file` everything.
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
    embedded: Languages,
    whitespace: Whitespace,
    xml: bool,
    verbatim: Verbatim,
}

impl Default for Formatter {
    fn default() -> Formatter {
        Formatter::new()
    }
}

impl Formatter {
    /// The most that [`Formatter::indent`] takes.
    pub const MAX_INDENT: usize = 16;

    /// Lines of 100 columns, and two spaces for each level.
    pub fn new() -> Formatter {
        Formatter {
            width: 100,
            indent: 2,
            tabs: false,
            embedded: Languages::default(),
            whitespace: Whitespace::Css,
            xml: false,
            verbatim: Verbatim::default(),
        }
    }

    /// Sets the width that lines should keep to. A deeply indented line still gets half of it.
    pub fn width(self, columns: usize) -> Formatter {
        Formatter { width: columns.min(1 << 30), ..self }
    }

    /// Sets the columns for each level, at most 16. With tabs, that is the width of one.
    pub fn indent(self, columns: usize) -> Formatter {
        Formatter { indent: columns.min(Formatter::MAX_INDENT), ..self }
    }

    /// Indents with tabs.
    pub fn tabs(self, tabs: bool) -> Formatter {
        Formatter { tabs, ..self }
    }

    /// Sets where whitespace may come and go.
    pub fn whitespace(self, whitespace: Whitespace) -> Formatter {
        Formatter { whitespace, ..self }
    }

    /// Copies the template blocks whose openers start with these words, such as `mjml` for
    /// `{% mjml %}`, or `block subject` for only that block.
    pub fn verbatim_blocks(
        mut self,
        names: impl IntoIterator<Item = impl Into<String>>,
    ) -> Formatter {
        self.verbatim.blocks = names.into_iter().map(Into::into).collect();
        self
    }

    /// Keeps the whitespace in elements with these classes, as a linked sheet may make it show.
    pub fn verbatim_classes(
        mut self,
        names: impl IntoIterator<Item = impl Into<String>>,
    ) -> Formatter {
        self.verbatim.classes = names.into_iter().map(Into::into).collect();
        self
    }

    /// Reads the document as XML does: `<x/>` is empty, and CDATA sections are copied.
    pub fn xml(self, xml: bool) -> Formatter {
        Formatter { xml, ..self }
    }

    /// Makes the formatted document, in the same encoding and with the same line ends.
    ///
    /// The result is parsed and compared with the original. A region that would differ stays as
    /// it is, and the rest is still formatted. [`Formatter::format_with_report`] also tells where
    /// those are.
    ///
    /// # Errors
    ///
    /// Only if the result passes one of the parser's limits.
    pub fn format(&self, document: &Document) -> Result<Document, Error> {
        self.format_with_report(document).map(Rewritten::into_document)
    }

    /// Like [`Formatter::format`], with the places that were left alone.
    ///
    /// # Errors
    ///
    /// Only if the result passes one of the parser's limits.
    pub fn format_with_report(&self, document: &Document) -> Result<Rewritten, Error> {
        let passes = [Formatter::pass, Formatter::embedded_pass];
        let passes = &passes[..1 + usize::from(self.embedded.any())];
        rewrite::settle(
            document,
            passes,
            |document| self.verbatim.read(document, self.xml),
            |_| None,
            |pass, page| pass(self, page),
        )
    }

    fn pass(&self, page: &Reading<'_>) -> Result<Applied, Error> {
        let spacings = Spacing::of_each_tree(page, &self.verbatim, &mut KnownStyles::default());
        let blocks = Blocks::new(&page.pieces);
        let (protected, unknown) = Protected::find(page, &blocks);
        let atoms = atoms::cut(page, &spacings, self.whitespace, blocks, protected);
        let (splices, runaway_tags) = printer::print(page, &fills::decide(page, atoms), self);
        let mut applied = rewrite::apply(page, splices, MayChange::Whitespace(&spacings))?;
        applied.left.extend(unknown.into_iter().map(|it| (it, Reason::UnknownComment)));
        applied.left.extend(runaway_tags);
        // In a file of mixed line ends, another may have become the first.
        let keeps_line_end = applied
            .change
            .as_ref()
            .is_none_or(|(formatted, _)| line_end_of(formatted.source()) == page.line_end);
        // A new line break beside a statement is kept next time, and can spread what is around it.
        applied.is_final = keeps_line_end && !page.is_template;
        Ok(applied)
    }
}

#[cfg(test)]
mod tests;
