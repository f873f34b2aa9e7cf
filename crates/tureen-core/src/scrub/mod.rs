//! Normalizing how a page is written, without changing what it is.
//!
//! Each option is a pass that makes splices, and [`rewrite`] keeps those that leave the tree alone.
//! That costs a parse for each pass, so minifying first tries them all [at once](Scrubber::at_once).

mod comments;
mod end_tags;
mod gone;
mod tags;
mod text;

use std::cell::RefCell;

use self::gone::Gone;
use crate::embedded::{self, Languages};
use crate::reading::Reading;
use crate::rewrite::splice::Splices;
use crate::rewrite::{self, Applied, MayChange};
use crate::whitespace::{KnownStyles, Spacing, Verbatim};
use crate::{Dialect, Document, Error, Rewritten, probe};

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

impl LineEnds {
    fn text(self) -> Option<&'static str> {
        match self {
            LineEnds::Keep => None,
            LineEnds::Lf => Some("\n"),
            LineEnds::Crlf => Some("\r\n"),
        }
    }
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
    keep_optional_tags: bool,
    embedded: Languages,
    xml: bool,
    verbatim: Verbatim,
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
            keep_optional_tags: false,
            embedded: Languages::default(),
            xml: false,
            verbatim: Verbatim::default(),
        }
    }

    /// Every option that saves bytes of markup. It also drops optional tags, the slash of `<br/>`
    /// and `=""`. [`Scrubber::minify_css`] and [`Scrubber::minify_json`] stay off.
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

    /// Drops comments, but not those that a server, a framework or a template engine reads.
    pub fn strip_comments(self, strip_comments: bool) -> Scrubber {
        Scrubber { strip_comments, ..self }
    }

    /// Keeps the tags that [`Scrubber::minify`] would drop, such as `</td>` and `<body>`. Mail
    /// clients need them.
    pub fn keep_optional_tags(self, keep_optional_tags: bool) -> Scrubber {
        Scrubber { keep_optional_tags, ..self }
    }

    /// Drops the whitespace and the comments that the CSS in `style` elements and attributes does
    /// not need. A block with template syntax or a syntax error is copied, and is among the places
    /// that [`Scrubber::scrub_with_report`] tells of.
    ///
    /// ```
    /// let document = tureen::Document::parse("<style> a > b { color: red; } </style>")?;
    /// let minified = tureen::Scrubber::new().minify_css(true).scrub(&document)?;
    /// assert_eq!(minified.source(), "<style>a>b{color:red}</style>");
    /// # Ok::<(), tureen::Error>(())
    /// ```
    pub fn minify_css(mut self, minify_css: bool) -> Scrubber {
        self.embedded.css = minify_css;
        self
    }

    /// Drops the whitespace of the JSON in scripts: JSON-LD, import maps and data.
    pub fn minify_json(mut self, minify_json: bool) -> Scrubber {
        self.embedded.json = minify_json;
        self
    }

    /// Sets the line ends.
    pub fn line_ends(self, line_ends: LineEnds) -> Scrubber {
        Scrubber { line_ends, ..self }
    }

    /// Copies the template blocks whose openers start with these words, such as `mjml` for
    /// `{% mjml %}`, or `block subject` for only that block.
    pub fn verbatim_blocks(
        mut self,
        names: impl IntoIterator<Item = impl Into<String>>,
    ) -> Scrubber {
        self.verbatim.blocks = names.into_iter().map(Into::into).collect();
        self
    }

    /// Keeps the whitespace in elements with these classes, as a linked sheet may make it show.
    pub fn verbatim_classes(
        mut self,
        names: impl IntoIterator<Item = impl Into<String>>,
    ) -> Scrubber {
        self.verbatim.classes = names.into_iter().map(Into::into).collect();
        self
    }

    /// Keeps the document well-formed XML: names keep their case, and quotes and tags stay.
    /// That much holds by itself after an XML declaration.
    pub fn xml(self, xml: bool) -> Scrubber {
        Scrubber { xml, ..self }
    }

    /// Makes the scrubbed document, which a second run would not change.
    /// [`Scrubber::scrub_with_report`] also tells what it had to leave alone.
    ///
    /// # Errors
    ///
    /// Only if the result passes one of the parser's limits.
    pub fn scrub(&self, document: &Document) -> Result<Document, Error> {
        self.scrub_with_report(document).map(Rewritten::into_document)
    }

    /// Like [`Scrubber::scrub`], with the places that were left alone.
    ///
    /// # Errors
    ///
    /// Only if the result passes one of the parser's limits.
    pub fn scrub_with_report(&self, document: &Document) -> Result<Rewritten, Error> {
        let (known, passes) = (RefCell::new(Known::default()), self.passes());
        let settle = |tries_at_once: bool| {
            rewrite::settle(
                document,
                &passes,
                |document| self.verbatim.read(document, self.xml),
                |page| tries_at_once.then(|| self.at_once(page, &mut known.borrow_mut()))?,
                |pass, page| self.run(pass, page, &mut known.borrow_mut()),
            )
        };
        let rewritten = settle(true)?;
        // Which splices are withdrawn along with a faulty one depends on what was done before.
        if known.take().was_done_at_once && !rewritten.left_alone().is_empty() {
            return settle(false);
        }
        Ok(rewritten)
    }

    /// One pass can open the way for another, as a dropped comment does for an optional tag.
    fn passes(&self) -> Vec<Pass> {
        let passes = [
            (self.strip_comments, Pass::StripComments),
            (self.embedded.any(), Pass::MinifyEmbedded),
            (self.collapse_whitespace, Pass::CollapseWhitespace),
            (self.close_tags, Pass::CloseTags),
            (self.drops_tags(), Pass::DropTags),
            (true, Pass::Tags),
        ];
        let passes = passes.into_iter().filter_map(|(is_on, pass)| is_on.then_some(pass));
        passes.chain(self.line_ends.text().map(Pass::LineEnds)).collect()
    }

    fn drops_tags(&self) -> bool {
        self.shortens && !self.close_tags && !self.keep_optional_tags
    }

    /// Plans every pass on one tree, each looking past the tokens that those before it remove, and
    /// verifies them with one parse. If that shows a fault, nothing is changed, and the passes find
    /// the place one by one. They run afterwards in any case, and mostly have nothing left to do.
    fn at_once(&self, page: &Reading<'_>, known: &mut Known) -> Option<(Document, Splices)> {
        let is_plain_page = !page.is_template && !page.is_xml && page.pieces.literals.is_empty();
        let has_other_passes = self.close_tags || self.embedded.any();
        if !self.collapse_whitespace || has_other_passes || !is_plain_page || probe::plain() {
            return None;
        }
        let (mut splices, mut gone) = (Splices::default(), Gone::default());
        if self.strip_comments {
            comments::strip(page, &mut splices);
        }
        let comments = Vec::from_iter(splices.list.iter().map(|it| it.span.start));
        gone.update(&page.masked, &splices);
        let spacings = Spacing::of_each_tree(page, &self.verbatim, &mut known.styles);
        text::collapse_whitespace(page, &spacings, &gone, &mut splices);
        gone.update(&page.masked, &splices);
        if self.drops_tags() {
            end_tags::drop_optional(page, &gone, &mut splices);
            gone.update(&page.masked, &splices);
        }
        let are_tags_final = tags::normalize(page, self, &gone, &mut splices);
        splices.sort();
        if let Some(line_end) = self.line_ends.text() {
            text::set_remaining_line_ends(page, line_end, &mut splices);
        }
        if splices.list.is_empty() {
            return None;
        }
        let change =
            rewrite::apply_whole(page, splices, MayChange::Minified(&spacings, &comments))?;
        (known.was_done_at_once, known.are_tags_final) = (true, are_tags_final);
        Some(change)
    }

    fn run(&self, pass: Pass, page: &Reading<'_>, known: &mut Known) -> Result<Applied, Error> {
        let gone = Gone::default();
        let spacings;
        let (mut splices, mut may_change) = (Splices::default(), MayChange::Nothing);
        match pass {
            Pass::StripComments => {
                comments::strip(page, &mut splices);
                may_change = MayChange::Comments;
            }
            Pass::CollapseWhitespace => {
                spacings = Spacing::of_each_tree(page, &self.verbatim, &mut known.styles);
                text::collapse_whitespace(page, &spacings, &gone, &mut splices);
                may_change = MayChange::Whitespace(&spacings);
            }
            Pass::MinifyEmbedded => {
                known.styles = KnownStyles::default();
                let is_spared = |offset| page.pieces.is_in_literal(offset);
                return embedded::change(page, self.embedded, None, is_spared);
            }
            Pass::CloseTags => end_tags::close(page, &mut splices),
            Pass::DropTags if needs_every_tag(page) => {}
            Pass::DropTags => end_tags::drop_optional(page, &gone, &mut splices),
            Pass::Tags if known.are_tags_final => {}
            Pass::Tags => _ = tags::normalize(page, self, &gone, &mut splices),
            Pass::LineEnds(line_end) => text::set_line_ends(page, line_end, &mut splices),
        }
        // The content of some blocks must stay, such as that of `{% blocktrans %}`.
        splices.list.retain(|splice| match pass {
            Pass::LineEnds(_) => !page.pieces.is_in_message(splice.span.start),
            _ => !page.pieces.is_in_literal(splice.span.start),
        });
        let applied = rewrite::apply(page, splices, may_change)?;
        known.are_tags_final &= applied.change.is_none();
        Ok(applied)
    }
}

/// Whether a parser that is stricter than a browser's may read the file. Ember's is one.
fn needs_every_tag(page: &Reading<'_>) -> bool {
    page.is_xml || page.pieces.has_components() || page.pieces.dialect == Some(Dialect::Handlebars)
}

/// What the passes over one page have found out, and need not work out again.
#[derive(Default)]
struct Known {
    styles: KnownStyles,
    was_done_at_once: bool,
    /// Whether [`Pass::Tags`] would find nothing to do.
    are_tags_final: bool,
}

#[derive(Clone, Copy)]
enum Pass {
    StripComments,
    MinifyEmbedded,
    CollapseWhitespace,
    CloseTags,
    DropTags,
    Tags,
    LineEnds(&'static str),
}

#[cfg(test)]
mod tests;
