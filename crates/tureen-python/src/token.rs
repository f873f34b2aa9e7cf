//! `tureen.Token` and `tureen.Attribute`

use pyo3::prelude::*;

use crate::document::Document;
use crate::offsets::Place;
use crate::value::value;

value! {
    /// A piece of the source. Each part of the input is in exactly one token.
    placed struct Token {
        /// `start-tag`, `end-tag`, `text`, `comment`, `doctype`, `processing-instruction`, `bom`
        /// or `unfinished`.
        kind: String,
        /// The token as written.
        source: String,
        /// The name of a tag or a doctype, or the target of a processing instruction.
        name: Option<String>,
        /// The decoded content of text, a comment or a processing instruction.
        data: Option<String>,
        /// A tag's attributes as written, duplicates included.
        attributes: Vec<Attribute>,
        /// Whether a tag ends in `/>`.
        is_self_closing: bool,
    }
}

impl Token {
    pub fn new(document: &Document, token: tureen::Token<'_>) -> Token {
        let Place { start, end, line, column } = document.place(token.span());
        Token {
            kind: token.kind().name().into(),
            source: token.source().into(),
            name: token.name().map(Into::into),
            data: token.data().map(Into::into),
            attributes: token.attributes().map(|it| Attribute::new(document, it)).collect(),
            is_self_closing: token.is_self_closing(),
            start,
            end,
            line,
            column,
        }
    }
}

value! {
    /// An attribute, with the way it is written.
    placed struct Attribute {
        /// The name: in lower case, or for SVG in its proper case.
        name: String,
        /// The decoded value, which is empty if none is written.
        value: String,
        /// The name as written.
        raw_name: String,
        /// The value as written, without its quotes.
        raw_value: String,
        /// `double`, `single`, `unquoted` or `no-value`.
        quote: String,
        /// The `(start, end)` of the name.
        name_span: (usize, usize),
        /// The `(start, end)` of the value, without its quotes.
        value_span: (usize, usize),
    }
}

impl Attribute {
    pub fn new(document: &Document, attribute: tureen::Attribute<'_>) -> Attribute {
        let Place { start, end, line, column } = document.place(attribute.span());
        Attribute {
            name: attribute.name().into(),
            value: attribute.value().into(),
            raw_name: attribute.raw_name().into(),
            raw_value: attribute.raw_value().into(),
            quote: attribute.quote().name().into(),
            name_span: document.span(attribute.name_span()),
            value_span: document.span(attribute.value_span()),
            start,
            end,
            line,
            column,
        }
    }
}
