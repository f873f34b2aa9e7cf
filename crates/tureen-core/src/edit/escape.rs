//! Writing a user's text so that it is read back as that text, in the document's encoding and
//! with its line ends.

use std::fmt::Write;

use encoding_rs::Encoding;

use super::{EditError, EditErrorKind};
use crate::reading::template::Pieces;
use crate::rewrite::splice::can_encode;
use crate::source::{Span, line_end_of};
use crate::tokenizer::Decoding;
use crate::{Dialect, Document, Node};

pub(super) struct Escaper {
    encoding: &'static Encoding,
    pub line_end: &'static str,
    /// Whether the document is read as a template, so that markup in a piece is none.
    is_template: bool,
    dialect: Option<Dialect>,
}

impl Escaper {
    pub fn new(document: &Document) -> Escaper {
        Escaper {
            encoding: document.source.encoding(),
            line_end: line_end_of(document.source()),
            is_template: document.parser.masks_templates,
            dialect: document.parser.template_dialect().or(document.parser.dialect),
        }
    }

    /// The template syntax in a text that is to be written.
    fn pieces_in(&self, text: &str) -> Vec<Span> {
        let has_opener = text.contains('{') || text.contains('<') || text.contains('@');
        if has_opener { Pieces::in_value(text, self.dialect) } else { Vec::new() }
    }

    /// Whether a quotation mark in a piece would end the value around it, for the file's reader.
    fn minds_quotes(&self, element: Node<'_>) -> bool {
        !self.is_template
            || matches!(self.dialect, Some(Dialect::Angular | Dialect::Vue))
            || self.is_blade_component(element)
    }

    /// Blade takes these tags apart before it looks for other syntax.
    fn is_blade_component(&self, element: Node<'_>) -> bool {
        let is_of_package = |name: &str| name.starts_with("livewire:") || name.starts_with("flux:");
        self.dialect == Some(Dialect::Blade)
            && (Dialect::Blade.is_component(element.name()) || is_of_package(element.name()))
    }

    /// Whether the whole value is PHP, as in `<x-alert :show="$a">`. `::show` is for Alpine.
    fn is_php(&self, element: Node<'_>, name: &str) -> bool {
        name.starts_with(':') && !name.starts_with("::") && self.is_blade_component(element)
    }

    /// The quotation mark for a value: `usual`, unless its template syntax needs the other.
    pub fn quote_for(&self, element: Node<'_>, name: &str, value: &str, usual: char) -> char {
        let holds_it = |piece: &Span| piece.of(value).contains(usual);
        let is_in_piece =
            || self.minds_quotes(element) && self.pieces_in(value).iter().any(holds_it);
        let needs_other = value.bytes().any(|it| char::from(it) == usual)
            && (self.is_php(element, name) || is_in_piece());
        match usual {
            _ if !needs_other => usual,
            '"' => '\'',
            _ => '"',
        }
    }

    /// Appends the value of the attribute `name`.
    pub fn value(
        &self,
        element: Node<'_>,
        name: &str,
        value: &str,
        quote: char,
        out: &mut String,
    ) -> Result<(), EditError> {
        if !self.is_php(element, name) {
            return self.text(element, value, Some(quote), out);
        }
        if value.contains(quote) {
            return Err(holds_own_quote(element));
        }
        *out += &self.raw(element, value)?;
        Ok(())
    }

    /// Whether braces and `@` are syntax wherever they stand, as in Angular's text.
    fn reserves_braces(&self, quote: Option<char>) -> bool {
        quote.is_none() && self.dialect == Some(Dialect::Angular)
    }

    /// Appends text, or with `quote` a value, for a place where references work. Template syntax
    /// is copied, as its engine knows no references. In a page that is no template, that holds
    /// only for a quoted value, from which nothing can break out.
    pub fn text(
        &self,
        node: Node<'_>,
        text: &str,
        quote: Option<char>,
        out: &mut String,
    ) -> Result<(), EditError> {
        if is_plain_ascii(text) {
            out.push_str(text);
            return Ok(());
        }
        let mark = quote.filter(|it| matches!(it, '"' | '\''));
        let pieces = if self.is_template || mark.is_some() { self.pieces_in(text) } else { vec![] };
        let (mut done, mut open_blocks) = (0, 0);
        for span in pieces {
            let piece = span.of(text);
            if self.reserves_braces(quote) && !is_angular_syntax(piece, &mut open_blocks) {
                if piece.contains("{{") {
                    let reason = "Angular allows no plain braces around `{{ }}`";
                    return Err(EditErrorKind::Template.at(node, reason));
                }
                continue;
            }
            // An end tag could end a `noscript` for a browser with scripts on.
            let is_plain = !piece.contains("</") && Decoding::Attribute.apply(piece) == piece;
            if !self.is_template && !is_plain {
                continue;
            }
            if self.minds_quotes(node) && mark.is_some_and(|mark| piece.contains(mark)) {
                return Err(holds_own_quote(node));
            }
            self.escape(node, &text[done..span.start as usize], quote, out)?;
            *out += &self.raw(node, piece)?;
            done = span.end as usize;
        }
        self.escape(node, &text[done..], quote, out)
    }

    fn escape(
        &self,
        node: Node<'_>,
        text: &str,
        quote: Option<char>,
        out: &mut String,
    ) -> Result<(), EditError> {
        for character in text.chars() {
            match character {
                '&' => *out += "&amp;",
                '<' => *out += "&lt;",
                '>' => *out += "&gt;",
                '"' if quote == Some('"') => *out += "&quot;",
                '\'' if quote == Some('\'') => *out += "&#39;",
                '{' | '}' | '@' if self.reserves_braces(quote) => {
                    _ = write!(out, "&#{};", u32::from(character));
                }
                '\r' => *out += "&#13;",
                '\n' => *out += self.line_end,
                '\0' => return Err(no_nul(node)),
                _ => self.character(node, character, out)?,
            }
        }
        Ok(())
    }

    pub fn character(
        &self,
        node: Node<'_>,
        character: char,
        out: &mut String,
    ) -> Result<(), EditError> {
        if can_encode(self.encoding, character) {
            out.push(character);
        } else if character.is_control() {
            // References to C1 controls are read as windows-1252.
            return Err(self.lacks(node, character));
        } else {
            _ = write!(out, "&#{};", u32::from(character));
        }
        Ok(())
    }

    /// Text for a place where nothing can be escaped. All its line ends become the file's.
    pub fn raw(&self, node: Node<'_>, text: &str) -> Result<String, EditError> {
        if text.contains('\0') {
            return Err(no_nul(node));
        }
        self.check_encodable(node, text)?;
        Ok(self.with_line_ends(text))
    }

    pub fn with_line_ends(&self, text: &str) -> String {
        normalize_line_ends(text).replace('\n', self.line_end)
    }

    pub fn check_encodable(&self, node: Node<'_>, text: &str) -> Result<(), EditError> {
        match text.chars().find(|&it| !it.is_ascii() && !can_encode(self.encoding, it)) {
            Some(character) => Err(self.lacks(node, character)),
            None => Ok(()),
        }
    }

    fn lacks(&self, node: Node<'_>, character: char) -> EditError {
        let encoding = self.encoding.name();
        let reason = format!("{encoding} has no {character:?}, and no reference works there");
        EditErrorKind::Encoding.at(node, reason)
    }
}

/// Whether the text is written as it is in every place, encoding and dialect, as most values are.
fn is_plain_ascii(text: &str) -> bool {
    let is_plain =
        |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b' ' | b','..=b'/' | b':' | b'_');
    text.bytes().all(is_plain)
}

pub(super) fn normalize_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Angular's lexer takes any braces for a piece, though its compiler accepts only an interpolation,
/// an ICU message, and the end of a block.
fn is_angular_syntax(piece: &str, open_blocks: &mut usize) -> bool {
    match piece.as_bytes() {
        [b'}'] => open_blocks.checked_sub(1).map(|fewer| *open_blocks = fewer).is_some(),
        [b'@', .., b'{'] => {
            *open_blocks += 1;
            true
        }
        [b'{', second, ..] if *second != b'{' => {
            let is_kind = |it: &str| matches!(it.trim(), "plural" | "select" | "selectordinal");
            piece.split(',').skip(1).any(is_kind)
        }
        _ => true,
    }
}

fn holds_own_quote(node: Node<'_>) -> EditError {
    let reason = "the template syntax holds the value's own quotation mark, and would break if \
                  that were escaped";
    EditErrorKind::Template.at(node, reason)
}

fn no_nul(node: Node<'_>) -> EditError {
    EditErrorKind::Unwritable.at(node, "HTML cannot hold the character NUL")
}
