//! The public ways to a document's other readings.

use std::borrow::Cow;
use std::ops::Range;

use super::meant::{has_implied_body, is_ruined_as_html, is_well_nested};
use super::template::Pieces;
use super::{Reading, noscript};
use crate::{Dialect, Document, Error, Parser};

impl Document {
    /// The document to read text, elements and links from, when nothing is known of its file.
    ///
    /// That is the document itself, with one exception. If it starts with an XML declaration, is
    /// well nested, and has a `<title/>` or a `<script/>` that would swallow the rest as HTML,
    /// it is read as [XHTML](Dialect::Xhtml).
    ///
    /// ```
    /// let page = r#"<?xml version="1.0"?><html><head><title/></head><body>Leek</body></html>"#;
    /// assert_eq!(tureen::Document::parse(page)?.for_reading().text(), "Leek");
    /// # Ok::<(), tureen::Error>(())
    /// ```
    #[must_use]
    pub fn for_reading(self) -> Document {
        if !self.is_xml() || !is_ruined_as_html(&self) {
            return self;
        }
        let xml = self.parsed_again(&self.parser.clone().dialect(Dialect::Xhtml));
        xml.ok().filter(is_well_nested).unwrap_or(self)
    }

    /// The document as its author meant it, which is the one to select in for an edit.
    ///
    /// A [template](Document::as_template) has its syntax in one piece, XHTML has its empty
    /// elements, a snippet of rows keeps its cells, and a `noscript` holds all that is written in
    /// it. For most pages it is the document itself.
    ///
    /// ```
    /// let snippet = tureen::Document::parse("<tr><td>Leek</td></tr>")?;
    /// let cells = "td".parse()?;
    /// assert_eq!(snippet.select(&cells).count(), 0);
    /// assert_eq!(snippet.for_editing()?.select(&cells).count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Only if a limit is passed.
    pub fn for_editing(&self) -> Result<Cow<'_, Document>, Error> {
        let reading = Reading::new(self, false)?;
        if !reading.is_template && !reading.pieces.are_in_markup() {
            return Ok(reading.masked);
        }
        let mut parser = reading.masked.parser.clone();
        parser.masks_templates = reading.is_template;
        parser.recognized = reading.pieces.dialect;
        self.parsed_again(&parser).map(Cow::Owned)
    }

    /// The same source read as a template, or `None` if its markup holds no template syntax.
    ///
    /// Each complete `{{ }}`, `{% %}`, `{# #}`, `<% %>`, `<?php ?>` or `<?= ?>` is then one piece
    /// of a text, a value or a name, wherever a browser would split it, and so is the syntax of
    /// the document's [dialect](Document::dialect). If any is more than a
    /// value to print, the tree is the [as-written](Document::as_written) one. Edit this
    /// document, and not the browser's reading, to change a template.
    ///
    /// ```
    /// let document = tureen::Document::parse(r#"<a href="{% url "menu" %}">"#)?;
    /// let template = document.as_template()?.unwrap();
    /// let link = template.root().first_child().unwrap();
    /// assert_eq!(link.attribute("href").unwrap(), r#"{% url "menu" %}"#);
    /// # Ok::<(), tureen::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Only if a limit is passed.
    pub fn as_template(&self) -> Result<Option<Document>, Error> {
        let pieces = Pieces::of(self);
        if !pieces.are_in_markup() && !pieces.has_components() {
            return Ok(None);
        }
        let mut parser = self.parser.clone();
        parser.masks_templates = true;
        parser.recognized = pieces.dialect;
        parser.as_written |= pieces.needs_written_tree() || has_implied_body(self);
        self.parsed_again(&parser).map(Some)
    }

    /// Whether any template syntax lies in a span of the input, in whole or in part.
    ///
    /// ```
    /// let document = tureen::Document::parse("<a href='/{{ page }}'>Menu</a>")?;
    /// assert!(document.has_template_syntax(9..20) && !document.has_template_syntax(22..26));
    /// # Ok::<(), tureen::Error>(())
    /// ```
    pub fn has_template_syntax(&self, span: Range<usize>) -> bool {
        let spans = self.template_spans.get_or_init(|| {
            let pieces = Pieces::of(self);
            Vec::from_iter(pieces.all().iter().map(|piece| self.source.file_range(piece.span)))
        });
        let first = spans.get(spans.partition_point(|piece| piece.end <= span.start));
        first.is_some_and(|piece| piece.start < span.end)
    }

    /// Whether this tree was built as a browser with scripts off builds it.
    pub(crate) fn may_leak_noscript(&self) -> bool {
        let parser = &self.parser;
        !(parser.scripting || parser.builds_as_written() || parser.contains_noscript)
    }

    /// Whether what is written in a `noscript` has an effect outside it in this tree.
    pub(crate) fn leaks_noscript(&self) -> bool {
        self.may_leak_noscript() && noscript::leaks(self)
    }

    /// The reading in which each `noscript` holds what is written in it.
    pub(crate) fn with_noscript_contained(&self) -> Result<Document, Error> {
        let mut parser = self.parser.clone();
        parser.contains_noscript = true;
        self.parsed_again(&parser)
    }

    pub(crate) fn parsed_again(&self, parser: &Parser) -> Result<Document, Error> {
        parser.parse_source(self.source.clone(), self.encoding_source())
    }
}
