//! A document as the checker reads it: a flat list of the things that its author wrote.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::diagnostic::quote;
use super::layout::{self, Place};
use crate::names::Name;
use crate::source::{BOM, Span};
use crate::template::Pieces;
use crate::tokenizer::{AttributeRange, AttributeRecord, Tape, tag};
use crate::{Document, Parser, QuirksMode, TokenKind};

/// No mark. It compares as later than all of them.
pub(super) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Start,
    /// A start tag that needs no end tag.
    Empty,
    /// A start tag that ends in `/>` to no effect. It may or may not have an end tag.
    Slashed,
    End,
    /// Without the whitespace around it.
    Text,
    Doctype,
    /// A comment, template syntax, or anything else that has no part in the structure.
    Opaque,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub span: Span,
    pub kind: Kind,
    /// In the HTML namespace, even for a foreign element.
    pub name: Name,
    pub attributes: AttributeRange,
    /// In SVG or MathML.
    pub is_foreign: bool,
}

impl Mark {
    pub fn plain(kind: Kind, span: Span) -> Mark {
        let attributes = AttributeRange::default();
        Mark { span, kind, name: Name::NONE, attributes, is_foreign: false }
    }

    pub fn is_element(&self) -> bool {
        matches!(self.kind, Kind::Start | Kind::Empty | Kind::Slashed)
    }
}

pub(super) struct Page<'d> {
    pub text: &'d str,
    /// The text with its template syntax masked. The offsets are the same.
    pub masked: &'d str,
    pub pieces: &'d Pieces,
    pub parser: &'d Parser,
    /// Whether XML's syntax is fine: the caller or a declaration says so.
    pub is_xml: bool,
    /// Whether it is a whole page in which, as of old, a paragraph can hold a table.
    pub is_in_quirks_mode: bool,
    /// Holds the attributes and the names, and no tokens.
    pub tape: Tape,
    pub marks: Vec<Mark>,
    /// Whether the end of the file is inside a tag or a comment, which hides what is missing.
    pub is_cut_short: bool,
    /// From here on a browser sees the inside of a script or a style, whose end is only guessed.
    pub guessed_from: Option<u32>,
    line_starts: OnceCell<Vec<u32>>,
    places: OnceCell<Vec<Place>>,
}

impl<'d> Page<'d> {
    pub fn new(
        document: &'d Document,
        pieces: &'d Pieces,
        masked: Option<&'d str>,
        is_xml: bool,
    ) -> Page<'d> {
        let text = document.source();
        let mut tape = Tape::default();
        tape.attributes.reserve(document.tree.tape.attributes.len());
        let is_opening = |kind| matches!(kind, TokenKind::Doctype | TokenKind::StartTag);
        let first = document.tokens().find(|token| is_opening(token.kind()));
        let starts_as_page =
            first.and_then(|token| token.name()).is_some_and(|name| name == "html");
        Page {
            text,
            masked: masked.unwrap_or(text),
            pieces,
            parser: &document.parser,
            is_xml: is_xml || text.trim_start_matches(BOM).trim_ascii_start().starts_with("<?xml "),
            is_in_quirks_mode: document.quirks_mode() == QuirksMode::Quirks && starts_as_page,
            tape,
            marks: Vec::with_capacity(document.tree.tape.tokens.len()),
            is_cut_short: false,
            guessed_from: None,
            line_starts: OnceCell::new(),
            places: OnceCell::new(),
        }
    }

    #[inline]
    pub fn mark(&self, index: u32) -> &Mark {
        &self.marks[index as usize]
    }

    pub fn len(&self) -> u32 {
        self.marks.len() as u32
    }

    pub fn span(&self, index: u32) -> Span {
        self.mark(index).span
    }

    pub fn name(&self, index: u32) -> Name {
        self.mark(index).name
    }

    pub fn lower_case_name(&self, index: u32) -> &str {
        self.tape.names.text(self.name(index))
    }

    pub fn name_span(&self, index: u32) -> Span {
        let (tag, name) = (self.span(index), self.lower_case_name(index));
        let written = &self.masked.as_bytes()[tag.range()];
        let lead = written.iter().position(u8::is_ascii_alphabetic).unwrap_or(written.len());
        // A NUL is one byte as written, and three in the name.
        let is_as_written = name.len() > 64 || name.is_ascii();
        let end = if is_as_written { lead + name.len() } else { tag::name_end(written, lead) };
        let in_text = |at: usize| self.text.floor_char_boundary(tag.start as usize + at);
        Span::new(in_text(lead), in_text(end.min(written.len())))
    }

    pub fn written_name(&self, index: u32) -> &'d str {
        self.name_span(index).of(self.text)
    }

    /// For a message: `<div>`, `</div>` or `text`.
    pub fn show(&self, index: u32) -> String {
        match self.mark(index).kind {
            Kind::Text => "text".to_owned(),
            Kind::End => self.show_end(index),
            _ => ["<", &quote(self.written_name(index)), ">"].concat(),
        }
    }

    pub fn show_end(&self, index: u32) -> String {
        ["</", &quote(self.written_name(index)), ">"].concat()
    }

    /// A start tag with the attribute that best tells it from others.
    pub fn describe(&self, index: u32) -> String {
        let hint = |name| Some((name, layout::hint(self, index, name)?));
        let Some((name, value)) = hint("id").or_else(|| hint("class")) else {
            return self.show(index);
        };
        format!("<{} {name}=\"{}\">", quote(self.written_name(index)), quote(value))
    }

    pub fn attribute(&self, index: u32, name: &str) -> Option<&AttributeRecord> {
        self.tape.find(self.masked, self.mark(index).attributes, name)
    }

    pub fn value(&self, index: u32, name: &str) -> Option<Cow<'d, str>> {
        Some(self.attribute(index, name)?.decoded_value(self.text))
    }

    pub fn has_template_syntax(&self, span: Span) -> bool {
        !self.pieces.touching(span).is_empty()
    }

    pub fn is_template(&self) -> bool {
        !std::ptr::eq(self.text, self.masked)
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| layout::line_starts(self.text))
    }

    /// The line of an offset, from 1.
    pub fn line(&self, offset: u32) -> usize {
        self.line_starts().partition_point(|&start| start <= offset).max(1)
    }

    pub fn line_of(&self, index: u32) -> usize {
        self.line(self.span(index).start)
    }

    /// The line end that comes before a line, and the line's indentation.
    pub fn line_opening(&self, line: usize) -> (&'d str, &'d str) {
        let starts = self.line_starts();
        let before = starts.get(line.max(2) - 1).map_or("", |&start| &self.text[..start as usize]);
        let line_end = ["\r\n", "\r"].into_iter().find(|end| before.ends_with(end));
        let rest = &self.text[starts[line - 1] as usize..];
        let indentation = rest.len() - rest.trim_start_matches([' ', '\t']).len();
        (line_end.unwrap_or("\n"), &rest[..indentation])
    }

    /// Only for a page that has been read to its end.
    #[inline]
    pub fn place(&self, index: u32) -> Place {
        let all = || layout::places(self.text, self.line_starts(), &self.marks);
        self.places.get_or_init(all)[index as usize]
    }
}

/// Whether `bytes` start with `prefix`, in any case.
pub(super) fn starts_with(bytes: &[u8], prefix: &str) -> bool {
    bytes.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()))
}
