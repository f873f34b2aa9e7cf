//! The signs of what a file is written in: the caller's word, its name or media type, its content.

use std::sync::Arc;

use super::meant::{is_ruined_as_html, is_well_nested};
use super::template::Pieces;
use crate::source::BOM;
use crate::{Dialect, Document, Parser};

impl Dialect {
    /// Whether an engine or a compiler reads the file before a browser does.
    pub(crate) fn is_template(self) -> bool {
        !matches!(self, Dialect::Html | Dialect::Xhtml)
    }

    /// Whether a compiler parses the markup itself, with names that keep their case and tags that
    /// can close themselves.
    pub(crate) fn has_components(self) -> bool {
        matches!(self, Dialect::Angular | Dialect::Vue | Dialect::Svelte)
    }

    /// The dialect that a `Content-Type` calls for. `text/html` calls for none.
    pub fn of_media_type(media_type: &str) -> Option<Dialect> {
        let essence = media_type.split(';').next()?.trim_ascii().to_ascii_lowercase();
        // <https://mimesniff.spec.whatwg.org/#xml-mime-type>
        let is_xml =
            essence.ends_with("+xml") || matches!(&*essence, "text/xml" | "application/xml");
        is_xml.then_some(Dialect::Xhtml)
    }
}

impl Document {
    /// The dialect that the [parser](crate::Parser::dialect) was given, or else the one that the
    /// content shows: XHTML after an XML declaration, or a language of templates by its syntax.
    ///
    /// ```
    /// use tureen::{Dialect, Document};
    ///
    /// assert_eq!(Document::parse("{% load static %}<p>Leek")?.dialect(), Dialect::Django);
    /// assert_eq!(Document::parse("<p>Write to @leek {soon}")?.dialect(), Dialect::Html);
    /// # Ok::<(), tureen::Error>(())
    /// ```
    pub fn dialect(&self) -> Dialect {
        match self.parser.dialect {
            Some(given) => given,
            None if self.is_xml() => Dialect::Xhtml,
            None => Pieces::of(self).dialect.unwrap_or(Dialect::Html),
        }
    }

    /// Whether it is XML, or a template that makes XML.
    pub(super) fn is_xml(&self) -> bool {
        self.parser.takes_for_xml(self.source())
    }
}

impl Parser {
    pub(super) fn takes_for_xml(&self, text: &str) -> bool {
        match self.dialect {
            Some(Dialect::Html) => false,
            given => given == Some(Dialect::Xhtml) || declares_xml(text),
        }
    }
}

/// XML allows nothing before its declaration, but a blank line from a template is common.
fn declares_xml(text: &str) -> bool {
    let rest = text.trim_start_matches(BOM).trim_ascii_start().strip_prefix("<?xml");
    rest.is_some_and(|rest| rest.starts_with(|it: char| it.is_ascii_whitespace() || it == '-'))
}

/// What a document's source is written in.
pub(crate) struct Language {
    /// Its template syntax.
    pub pieces: Arc<Pieces>,
    /// Whether it is meant to be well-formed XML, if only by its own declaration.
    pub is_xml: bool,
    /// Whether only XML parsers will read it, as its name, its media type or the caller says.
    pub is_served_as_xml: bool,
}

impl Language {
    /// `is_xml` is the caller's word, as from `Formatter::xml`.
    pub fn of(document: &Document, is_xml: bool) -> Language {
        let pieces = Pieces::of(document);
        Language {
            is_xml: is_xml
                || document.is_xml() && !is_xml_in_name_only(document, &pieces)
                || prints_xml(document, &pieces),
            pieces,
            is_served_as_xml: is_xml || document.parser.dialect == Some(Dialect::Xhtml),
        }
    }

    /// The same, with each CDATA section of XML as one more piece that must be copied.
    pub(super) fn for_rewriting(document: &Document, is_xml: bool) -> Language {
        let language = Language::of(document, is_xml);
        if !language.is_xml {
            return language;
        }
        let pieces = Pieces::find(document.source(), &document.tree.tape, &document.parser, true);
        Language { pieces: Arc::new(pieces), ..language }
    }
}

/// Whether no XML parser can read the page that declares XML, so that its `<title/>` does swallow
/// the rest.
fn is_xml_in_name_only(document: &Document, pieces: &Pieces) -> bool {
    let as_xml = || document.parsed_again(&document.parser.clone().dialect(Dialect::Xhtml));
    document.parser.dialect.is_none()
        && !pieces.is_template(document.source())
        && is_ruined_as_html(document)
        && as_xml().is_ok_and(|xml| !is_well_nested(&xml))
}

/// Whether a template makes a feed or other XML. PHP has to print the declaration from its code.
fn prints_xml(document: &Document, pieces: &Pieces) -> bool {
    let has_element = |name| document.tree.tape.names.find(name).is_some();
    pieces.dialect.is_some_and(|dialect| !dialect.has_components())
        && (["rss", "feed", "urlset"].into_iter().any(has_element)
            || pieces.all().iter().any(|it| it.span.of(document.source()).contains("<?xml v")))
}
