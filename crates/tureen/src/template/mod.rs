//! Template syntax, which a browser splits in the wrong places.
//!
//! Each complete `{{ }}`, `{% %}`, `{# #}`, `<% %>`, `<?php ?>` or `<?= ?>` is one opaque piece.
//! To read the markup around the pieces, we parse a copy in which they are masked by filler of
//! the same length, so every offset holds for the real text too.

mod blocks;
mod find;
mod role;

use std::borrow::Cow;
use std::sync::Arc;

pub(crate) use self::blocks::Blocks;
pub(crate) use self::role::Role;
use crate::names::{Interner, Name, Traits};
use crate::source::{Source, Span};
use crate::tokenizer::{Lexeme, Tape};
use crate::{Document, Error, Namespace, Node, Origin};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub span: Span,
    pub role: Role,
    /// In a script, a style or a comment, where it cannot affect the markup.
    pub is_enclosed: bool,
}

/// The pieces of a document, in order.
#[derive(Clone, Default)]
pub(crate) struct Pieces(Vec<Piece>);

impl Pieces {
    pub fn of(document: &Document) -> Pieces {
        Pieces::find(document.source(), &document.tree.tape, false)
    }

    /// To XML a CDATA section is opaque everywhere, so it counts as a piece.
    pub fn find(text: &str, tape: &Tape, is_xml: bool) -> Pieces {
        let mut pieces = find::pieces(text, tape, is_xml);
        role::assign(text, &mut pieces);
        Pieces(with_whole_comments(text, pieces))
    }

    pub fn all(&self) -> &[Piece] {
        &self.0
    }

    /// The pieces that share a byte with `span`, or for an empty span, the one around it.
    pub fn touching(&self, span: Span) -> &[Piece] {
        let first = self.0.partition_point(|piece| piece.span.end <= span.start);
        let count = self.0[first..].partition_point(|piece| piece.span.start < span.end);
        &self.0[first..first + count]
    }

    /// The piece that has bytes on both sides of `offset`.
    pub fn around(&self, offset: u32) -> Option<&Piece> {
        self.touching(Span { start: offset, end: offset }).first()
    }

    /// Whether a template engine would take changed whitespace at `space` differently.
    pub fn holds(&self, text: &str, space: Span, could_show: bool) -> bool {
        let Some(piece) =
            self.touching(Span { start: space.start.saturating_sub(1), end: space.start }).last()
        else {
            return false;
        };
        let written = piece.span.of(text);
        // PHP and ERB can swallow one newline, and front matter needs its own.
        let swallows =
            piece.role == Role::Output && (written.ends_with("?>") || written.ends_with("-%>"));
        swallows && could_show || !written.starts_with(['{', '<'])
    }

    fn in_markup(&self) -> impl Iterator<Item = &Piece> {
        self.0.iter().filter(|piece| !piece.is_enclosed)
    }

    /// Whether the markup has logic, so that the browser's tree of it means little.
    pub fn has_logic(&self) -> bool {
        self.in_markup().any(|piece| piece.role != Role::Output)
    }

    pub fn mask(&self, text: &str) -> Option<String> {
        self.in_markup().next()?;
        let mut masked = String::with_capacity(text.len());
        for piece in self.in_markup() {
            masked.push_str(&text[masked.len()..piece.span.start as usize]);
            masked.push(first_filler(&masked, &text[piece.span.end as usize..], piece.role));
            masked.extend(std::iter::repeat_n('_', piece.span.len() - 1));
        }
        masked.push_str(&text[masked.len()..]);
        Some(masked)
    }
}

/// Makes one piece of each `{% comment %}` block.
fn with_whole_comments(text: &str, pieces: Vec<Piece>) -> Vec<Piece> {
    let (mut merged, mut opener) = (Vec::<Piece>::with_capacity(pieces.len()), None);
    for piece in pieces {
        match (piece.role, opener) {
            (Role::Opens, None) if piece.keyword(text) == "comment" => opener = Some(merged.len()),
            (Role::Closes, Some(first)) if piece.keyword(text) == "endcomment" => {
                merged.truncate(first + 1);
                let span = Span { end: piece.span.end, ..merged[first].span };
                let is_enclosed = merged[first].is_enclosed && piece.is_enclosed;
                (merged[first], opener) = (Piece { span, role: Role::Comment, is_enclosed }, None);
                continue;
            }
            _ => {}
        }
        merged.push(piece);
    }
    merged
}

/// `<{{ tag }}>` is a tag, `<h{{ level }}>` is one name, and `<div{{ attributes }}>` is a `div`.
fn first_filler(before: &str, after: &str, role: Role) -> char {
    let stem = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '-');
    let name = &before[stem.len()..];
    if !stem.ends_with('<') && !stem.ends_with("</") {
        return '_';
    }
    if name.is_empty() {
        let next = memchr::memchr2(b'<', b'>', after.as_bytes());
        return if next.is_some_and(|at| after.as_bytes()[at] == b'>') { 'x' } else { '_' };
    }
    let is_known = Interner::default().find(&name.to_ascii_lowercase()).is_some();
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic());
    if is_name && (is_known || role != Role::Output) { ' ' } else { '_' }
}

impl Document {
    /// The same source read as a template, or `None` if its markup holds no template syntax.
    ///
    /// Each complete `{{ }}`, `{% %}`, `{# #}`, `<% %>`, `<?php ?>` or `<?= ?>` is then one piece
    /// of a text, a value or a name, wherever a browser would split it. If any is more than a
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
        if pieces.in_markup().next().is_none() {
            return Ok(None);
        }
        let mut parser = self.parser.clone();
        parser.masks_templates = true;
        // A value printed in the head or before it would start the body.
        let is_implied = |body: Node<'_>| body.origin() == Origin::Implied;
        parser.as_written |= pieces.has_logic() || self.body().is_some_and(is_implied);
        parser.parse_source(self.source.clone(), self.encoding_source()).map(Some)
    }
}

/// A document read with its template syntax masked.
pub(crate) struct Masked<'d> {
    pub original: &'d Document,
    pub pieces: Pieces,
    pub is_xml: bool,
    pub line_end: &'static str,
    /// The browser's tree, unless the markup has logic or is XML: then the as-written tree.
    /// Its source is the masked text, and its spans index the original's text.
    pub document: Cow<'d, Document>,
}

impl<'d> Masked<'d> {
    pub fn new(original: &'d Document, is_xml: bool) -> Result<Masked<'d>, Error> {
        let pieces = Pieces::find(original.source(), &original.tree.tape, is_xml);
        let line_end = crate::splice::line_end_of(original.source());
        let mut parser = original.parser.clone();
        parser.masks_templates = false;
        parser.as_written |= is_xml || pieces.has_logic();
        let needs_table = parser.context.is_none() && starts_inside_table(original);
        if needs_table {
            parser.context = Some((Namespace::Html, "template".into()));
        }
        let source = match pieces.mask(original.source()) {
            Some(masked) => Arc::new(Source::from_text(masked)),
            None if needs_table || parser.as_written != original.parser.as_written => {
                original.source.clone()
            }
            None => {
                return Ok(Masked {
                    original,
                    pieces,
                    is_xml,
                    line_end,
                    document: Cow::Borrowed(original),
                });
            }
        };
        let document = Cow::Owned(parser.parse_source(source, original.encoding_source())?);
        Ok(Masked { original, pieces, is_xml, line_end, document })
    }

    /// The real text.
    pub fn text(&self) -> &'d str {
        self.original.source()
    }

    pub fn is_as_written(&self) -> bool {
        self.document.parser.as_written
    }
}

/// Whether the document is a snippet of rows or cells, whose tags a whole page would drop.
fn starts_inside_table(document: &Document) -> bool {
    let is_tag = |lexeme| matches!(lexeme, Lexeme::StartTag | Lexeme::Doctype);
    let first = document.tokens().find(|token| is_tag(token.lexeme()));
    let name = first.and_then(|token| document.tree.tape.names.find(&token.name()?));
    name.is_some_and(|name: Name| name.is(Traits::TABLE_PART))
}

#[cfg(test)]
mod tests;
