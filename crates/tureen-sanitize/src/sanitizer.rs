//! Cleaning until the output is proved.
//!
//! A clean tree does not always give clean text: `<table>` without its tags spills its rows, and a
//! `style` that comes back in another namespace holds tags instead of text. So the output is parsed
//! and cleaned again until that changes nothing.
//!
//! The output is always parsed. If that gives the very tree that was written, node for node, and
//! the pass wrote nothing that another could judge differently, the next pass is bound to change
//! nothing and is saved. Builds with debug assertions make it all the same, and compare.
//!
//! Invariant: what is returned parses to a tree in which a pass finds no fault, and from which it
//! writes the same text again; or else it is escaped text with no tag at all.

use std::fmt;

use tureen_core::render::ElementName;
use tureen_core::{Document, Error, Namespace, Parser};

use crate::error::refuse;
use crate::pass::{Found, Run, Stage, Written};
use crate::{Policy, PolicyError, Preset, Removal, encoding, ignored};

/// How often the output is parsed before its markup is given up. Most inputs need one parse, and
/// the limit keeps the time linear for all.
const MOST_ROUNDS: usize = 8;

pub(crate) type Filter<'f> = &'f dyn Fn(&str, &str, &str) -> Option<String>;

/// A [`Policy`] with the options of a run. It is cheap to make.
///
/// ```
/// use tureen::sanitize::{Policy, Reason, Sanitizer};
///
/// let policy = Policy::default();
/// let clean = Sanitizer::new(&policy).report(true).sanitize("<a href='tel:555'>Call</a>")?;
/// assert_eq!(clean.html(), "<a>Call</a>");
/// let removal = &clean.removals()[0];
/// assert_eq!((removal.name(), removal.reason()), ("href", Reason::Scheme));
/// assert_eq!(removal.span(), Some(3..17));
/// # Ok::<(), tureen::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Sanitizer<'s> {
    policy: &'s Policy,
    /// `None` for a whole page.
    context: Option<&'s str>,
    filter: Option<Filter<'s>>,
    reports: bool,
    max_size: usize,
}

impl<'s> Sanitizer<'s> {
    /// A sanitizer for snippets, which reads each as the content of a `div`.
    pub fn new(policy: &'s Policy) -> Sanitizer<'s> {
        let max_size = Parser::DEFAULT_MAX_SIZE;
        Sanitizer { policy, context: Some("div"), filter: None, reports: false, max_size }
    }

    /// Reads and writes a whole page instead, as `Document.parseHTML` does.
    pub fn document(self) -> Self {
        Sanitizer { context: None, ..self }
    }

    /// Reads a snippet as the content of another element, such as `tbody` for rows.
    ///
    /// # Errors
    ///
    /// If `element` is not an HTML element whose content is markup, as that of `script` is not.
    pub fn fragment(self, element: &'s str) -> Result<Self, PolicyError> {
        use ElementName as Name;
        _ = Parser::new().fragment(element).map_err(PolicyError::new)?;
        let name = Name::known(Namespace::Html, element).unwrap_or(Name::DIV);
        if element.contains(char::is_whitespace)
            || name.is_raw_text()
            || name.is_void()
            || Name::SVG == name.in_namespace(Namespace::Svg)
            || Name::MATH == name.in_namespace(Namespace::MathMl)
            || matches!(name, Name::TEXTAREA | Name::TITLE | Name::NOSCRIPT | Name::PLAINTEXT)
            || matches!(name, Name::HTML | Name::HEAD | Name::FRAMESET | Name::COLGROUP)
        {
            refuse!("sanitized markup is not safe, or not kept, as the content of {element:?}");
        }
        Ok(Sanitizer { context: Some(element), ..self })
    }

    /// Lists what is removed, in [`Sanitized::removals`].
    pub fn report(self, report: bool) -> Self {
        Sanitizer { reports: report, ..self }
    }

    /// Asks `filter` about each attribute whose name the policy allows. It gets the element's name,
    /// the attribute's name and the value, and gives the value to keep, or `None`. The policy then
    /// judges that value, so a filter cannot let through what the policy would not.
    pub fn filter_attributes(self, filter: &'s dyn Fn(&str, &str, &str) -> Option<String>) -> Self {
        Sanitizer { filter: Some(filter), ..self }
    }

    /// Refuses input of more than this many bytes. See [`Parser::max_size`].
    pub fn max_size(self, bytes: usize) -> Self {
        Sanitizer { max_size: bytes, ..self }
    }

    /// Sanitizes text.
    ///
    /// # Errors
    ///
    /// Only if the input passes one of the parser's limits.
    pub fn sanitize(&self, html: &str) -> Result<Sanitized, Error> {
        let parser = self.parser()?.max_size(self.max_size);
        self.run(parser.parse(html)?, parser)
    }

    /// Sanitizes bytes in any web encoding. `encoding` is a label, as an HTTP header gives it.
    /// Without one it is found as [`Parser::parse_bytes`] finds it, except that a snippet whose
    /// bytes are valid UTF-8 is read so, whatever a `meta` in it says. Spans index the bytes.
    ///
    /// # Errors
    ///
    /// If the input passes one of the parser's limits, or no encoding has that label.
    pub fn sanitize_bytes(&self, html: &[u8], encoding: Option<&str>) -> Result<Sanitized, Error> {
        let mut parser = self.parser()?.max_size(self.max_size);
        if let Some(label) = encoding {
            parser = parser.encoding(label)?;
        }
        let mut input = parser.parse_bytes(html)?;
        if let Some(label) = self.context.and_then(|_| encoding::overruling(&input, html)) {
            input = parser.clone().encoding(label)?.parse_bytes(html)?;
        }
        self.run(input, parser)
    }

    /// Scripts are off, as they are for `setHTML`, so that the content of `noscript` is cleaned.
    fn parser(&self) -> Result<Parser, Error> {
        self.context.map_or(Ok(Parser::new()), |context| Parser::new().fragment(context))
    }

    fn run(&self, input: Document, parser: Parser) -> Result<Sanitized, Error> {
        // Escaping can make the output longer than the limit on the input.
        let parser = parser.max_size(usize::MAX);
        let tables = &*self.policy.0;
        let mut run = Run {
            filter: self.filter,
            removals: self.reports.then(|| ignored::removals(&input).collect()),
            declares_utf8: self.context.is_none(),
            ..Run::new(tables, self.context)
        };
        let first = self.first_pass(&mut run, &parser, &input)?;
        drop(input);
        let html = match self.settle(&mut run, &parser, first)? {
            Ok(html) => html,
            Err(unstable) => {
                let text = run.pass(&parser.parse(unstable)?, Stage::Unstable);
                match self.settle(&mut run, &parser, text)? {
                    Ok(html) => html,
                    Err(unstable) => text_only(&parser.parse(unstable)?),
                }
            }
        };
        let mut removals = run.removals.unwrap_or_default();
        removals.sort_by_key(|removal| removal.span().map_or(usize::MAX, |span| span.start));
        Ok(Sanitized { html, removals })
    }

    fn first_pass(
        &self,
        run: &mut Run<'_>,
        parser: &Parser,
        input: &Document,
    ) -> Result<Written, Error> {
        // In a whole page, text in place of a tag could start the body early.
        let escapes = run.tables.escapes && self.context.is_some();
        let Some(escaped) = escapes.then(|| ignored::escaped(input)).flatten() else {
            return Ok(run.pass(input, Stage::Input));
        };
        // The places in the report are those of the input as it was given.
        if self.reports {
            run.pass(input, Stage::Input);
        }
        let removals = run.removals.take();
        let written = run.pass(&parser.parse(escaped)?, Stage::Input);
        run.removals = removals;
        Ok(written)
    }

    /// Gives the proved output, or as an inner error the last one that was tried.
    fn settle(
        &self,
        run: &mut Run<'_>,
        parser: &Parser,
        mut written: Written,
    ) -> Result<Result<String, String>, Error> {
        for _ in 0..MOST_ROUNDS {
            let output = parser.parse(written.html)?;
            if let Some(removals) = &mut run.removals {
                let ignored = ignored::removals(&output);
                removals.extend(ignored.map(|removal| Removal { place: None, ..removal }));
            }
            let changes = |it: &Written| it.found.fault || it.html != output.source();
            if written.found.cause_for_another_pass || !written.trace.matches(&output) {
                written = run.pass(&output, Stage::Output);
                if changes(&written) {
                    continue;
                }
            } else {
                debug_assert!(!changes(&run.pass(&output, Stage::Output)), "{}", output.source());
            }
            match self.fault_in_other_readings(run, parser, output.source(), written.found)? {
                Some(mended) => written = mended,
                None => return Ok(Ok(output.into_source())),
            }
        }
        Ok(Err(written.html))
    }

    /// Parses the output in the other ways that a browser may, and gives what is left of it if one
    /// of them shows a fault. Each is skipped where it is bound to give the same tree.
    fn fault_in_other_readings(
        &self,
        run: &mut Run<'_>,
        parser: &Parser,
        html: &str,
        found: Found,
    ) -> Result<Option<Written>, Error> {
        let mut parsers = vec![];
        // Inside a form a `<form>` is ignored, which can move what follows to another namespace.
        if found.form && found.foreign_content && self.context.is_some() {
            parsers.push(parser.clone().fragment("form")?);
        }
        // Whether scripts are on matters to a parser only when it meets a `<noscript>`.
        if found.noscript {
            parsers.extend(parsers.first().cloned().map(|parser| parser.scripting(true)));
            parsers.push(parser.clone().scripting(true));
        }
        for parser in parsers {
            let other = run.pass(&parser.parse(html)?, Stage::Output);
            if other.found.fault {
                return Ok(Some(other));
            }
        }
        Ok(None)
    }
}

/// The last resort, which writes no tag and so needs no proof.
fn text_only(document: &Document) -> String {
    Run::new(&Policy::preset(Preset::Text).0, None).pass(document, Stage::Unstable).html
}

impl fmt::Debug for Sanitizer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sanitizer").field("context", &self.context).finish_non_exhaustive()
    }
}

/// What a [`Sanitizer`] gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sanitized {
    html: String,
    removals: Vec<Removal>,
}

impl Sanitized {
    /// The safe markup.
    pub fn html(&self) -> &str {
        &self.html
    }

    /// The safe markup, without a copy.
    pub fn into_html(self) -> String {
        self.html
    }

    /// What was removed, in the order of the input. It is empty without [`Sanitizer::report`].
    pub fn removals(&self) -> &[Removal] {
        &self.removals
    }
}
