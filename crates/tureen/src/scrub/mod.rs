//! Normalizing how a page is written, without changing what it is.
//!
//! Each option is a pass that makes splices, and [`reparse`] keeps those that leave the tree alone.

mod end_tags;
mod tags;
mod text;

use crate::reparse::{self, Tolerance};
use crate::source::{BOM, Span};
use crate::splice::Splices;
use crate::template::{Blocks, Masked};
use crate::whitespace::Spacing;
use crate::{Document, Error};

/// The letter case of the names of tags and attributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Case {
    /// As written.
    Keep,
    /// Lower case, but the proper case for SVG names such as `viewBox`.
    Lower,
    /// Upper case.
    Upper,
}

/// The quotation marks around attribute values. A value that holds the mark keeps its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Quotes {
    /// As written.
    Keep,
    /// `name="value"`
    Double,
    /// `name='value'`
    Single,
    /// None where none are needed.
    Minimal,
}

/// What lines end with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LineEnds {
    /// As written.
    Keep,
    /// A line feed.
    Lf,
    /// A carriage return and a line feed.
    Crlf,
}

/// Normalizes or minifies markup and keeps its tree. It is not a sanitizer: scripts stay.
///
/// Template syntax is never touched, and whatever cannot be changed safely is left alone.
///
/// ```
/// use tureen::{Document, Scrubber};
///
/// let document = Document::parse("<UL>\n  <LI  CLASS='a'>Leek</LI>\n</UL>")?;
/// assert_eq!(Scrubber::new().scrub(&document)?.source(), "<ul>\n  <li class=\"a\">Leek</li>\n</ul>");
/// assert_eq!(Scrubber::minify().scrub(&document)?.source(), "<ul><li class=a>Leek</ul>");
/// # Ok::<(), tureen::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Scrubber {
    case: Case,
    quotes: Quotes,
    tidy_tags: bool,
    close_tags: bool,
    collapse_whitespace: bool,
    strip_comments: bool,
    line_ends: LineEnds,
    /// Whether optional tags, slashes and empty values go.
    shortens: bool,
    xml: bool,
    /// Whether the result must still be well-formed XML.
    is_strict: bool,
}

impl Default for Scrubber {
    fn default() -> Scrubber {
        Scrubber::new()
    }
}

impl Scrubber {
    /// Lower case, double quotes, and single spaces inside tags.
    pub fn new() -> Scrubber {
        Scrubber {
            case: Case::Lower,
            quotes: Quotes::Double,
            tidy_tags: true,
            close_tags: false,
            collapse_whitespace: false,
            strip_comments: false,
            line_ends: LineEnds::Keep,
            shortens: false,
            xml: false,
            is_strict: false,
        }
    }

    /// Every option that saves bytes. It also drops optional tags, the slash of `<br/>` and `=""`.
    pub fn minify() -> Scrubber {
        Scrubber { shortens: true, ..Scrubber::new() }
            .quotes(Quotes::Minimal)
            .collapse_whitespace(true)
            .strip_comments(true)
            .line_ends(LineEnds::Lf)
    }

    /// Sets the case of names. Those of frameworks, such as `[ngModel]` and `@keyUp`, stay.
    pub fn case(self, case: Case) -> Scrubber {
        Scrubber { case, ..self }
    }

    /// Sets the quotation marks.
    pub fn quotes(self, quotes: Quotes) -> Scrubber {
        Scrubber { quotes, ..self }
    }

    /// Puts one space between attributes, and none around `=` or before `>`.
    pub fn tidy_tags(self, tidy_tags: bool) -> Scrubber {
        Scrubber { tidy_tags, ..self }
    }

    /// Writes out the optional end tags of `p`, `li` and the rest.
    pub fn close_tags(self, close_tags: bool) -> Scrubber {
        Scrubber { close_tags, ..self }
    }

    /// Drops whitespace that cannot show, and makes one space of each other run.
    pub fn collapse_whitespace(self, collapse_whitespace: bool) -> Scrubber {
        Scrubber { collapse_whitespace, ..self }
    }

    /// Drops comments, but not conditional comments, server-side includes or template syntax.
    pub fn strip_comments(self, strip_comments: bool) -> Scrubber {
        Scrubber { strip_comments, ..self }
    }

    /// Sets the line ends.
    pub fn line_ends(self, line_ends: LineEnds) -> Scrubber {
        Scrubber { line_ends, ..self }
    }

    /// Keeps the document well-formed XML: names keep their case, and quotes and tags stay.
    /// That much holds by itself after an XML declaration.
    pub fn xml(self, xml: bool) -> Scrubber {
        Scrubber { xml, ..self }
    }

    /// Makes the scrubbed document, which a second run would not change.
    ///
    /// # Errors
    ///
    /// Only if the result passes one of the parser's limits.
    pub fn scrub(&self, document: &Document) -> Result<Document, Error> {
        let declares_xml = document.source().trim_start_matches(BOM).starts_with("<?xml");
        let options = Scrubber { is_strict: self.xml || declares_xml, ..self.clone() };
        let scrubbed = match options.round(document)? {
            Some(first) => reparse::settle(first, |document| options.round(document))?,
            None => None,
        };
        Ok(scrubbed.unwrap_or_else(|| document.clone()))
    }

    /// One pass can open the way for another, as a dropped comment does for an optional tag.
    fn round(&self, document: &Document) -> Result<Option<Document>, Error> {
        let mut latest = None;
        for pass in self.passes() {
            let next =
                self.run(pass, &Masked::new(latest.as_ref().unwrap_or(document), self.xml)?)?;
            latest = next.or(latest);
        }
        Ok(latest)
    }

    fn passes(&self) -> impl Iterator<Item = Pass> {
        let passes = [
            (self.strip_comments, Pass::StripComments),
            (self.collapse_whitespace, Pass::CollapseWhitespace),
            (self.close_tags, Pass::CloseTags),
            (self.shortens && !self.close_tags && !self.is_strict, Pass::DropTags),
            (true, Pass::Tags),
            (self.line_ends == LineEnds::Lf, Pass::LineEnds("\n")),
            (self.line_ends == LineEnds::Crlf, Pass::LineEnds("\r\n")),
        ];
        passes.into_iter().filter_map(|(is_on, pass)| is_on.then_some(pass))
    }

    fn run(&self, pass: Pass, page: &Masked<'_>) -> Result<Option<Document>, Error> {
        let spacing;
        let (mut splices, mut tolerance) = (Splices::default(), Tolerance::Exact);
        match pass {
            Pass::StripComments => {
                text::strip_comments(page, &mut splices);
                tolerance = Tolerance::Comments;
            }
            Pass::CollapseWhitespace => {
                spacing = Spacing::new(&page.document);
                text::collapse_whitespace(page, &spacing, &mut splices);
                tolerance = Tolerance::Whitespace(&spacing);
            }
            Pass::CloseTags => end_tags::close(page, &mut splices),
            Pass::DropTags => end_tags::drop_optional(page, &mut splices),
            Pass::Tags => tags::normalize(page, self, &mut splices),
            Pass::LineEnds(line_end) => text::set_line_ends(page, line_end, &mut splices),
        }
        spare_literal_blocks(page, &mut splices);
        Ok(reparse::apply(page, splices, tolerance)?.document)
    }
}

fn spare_literal_blocks(page: &Masked<'_>, splices: &mut Splices) {
    let mut outermost: Vec<Span> = Vec::new();
    for block in Blocks::new(&page.pieces).literal(page.text()) {
        while outermost.pop_if(|inner| inner.start > block.start).is_some() {}
        outermost.push(block);
    }
    splices.list.retain(|splice| {
        let next = outermost.get(outermost.partition_point(|block| block.end <= splice.span.start));
        next.is_none_or(|block| block.start >= splice.span.start)
    });
}

#[derive(Clone, Copy)]
enum Pass {
    StripComments,
    CollapseWhitespace,
    CloseTags,
    DropTags,
    Tags,
    LineEnds(&'static str),
}

#[cfg(test)]
mod tests;
