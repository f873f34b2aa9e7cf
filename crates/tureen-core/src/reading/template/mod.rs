//! Template syntax, which a browser splits in the wrong places.
//!
//! Each complete `{{ }}`, `{% %}`, `<?php ?>`, `@if (…)` or the like is one opaque piece. To read
//! the markup around the pieces, we parse a copy in which they are masked by filler of the same
//! length, so every offset holds for the real text too.
//!
//! Where the dialect is known, its own lexer in [`languages`] finds the pieces. [`find`] knows the
//! common delimiters and no language. It serves when nothing [shows](recognize) a dialect, and for
//! a [`second`] language in a file, such as the `{{ }}` that a page of PHP leaves for a script.

mod blocks;
mod captured;
mod components;
mod find;
mod languages;
mod lexer;
mod literal;
mod mask;
mod nesting;
mod recognize;
mod role;
mod second;

use std::sync::Arc;

pub(crate) use self::blocks::Blocks;
pub(crate) use self::components::is_angular_attribute;
use self::lexer::Lexer;
pub(crate) use self::lexer::{indentation_at, stands_alone};
pub(crate) use self::nesting::BlockFault;
pub(super) use self::recognize::Markup;
pub(crate) use self::role::Role;
use super::written::tape_of;
use crate::source::Span;
use crate::tokenizer::Tape;
use crate::{Attribute, Dialect, Document, Parser, Token};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub span: Span,
    pub role: Role,
    /// How many blocks it closes, and how many it then opens. An `else` does one of each.
    pub closes: u32,
    pub opens: u32,
    pub before: Side,
    pub after: Side,
    /// In a script, a style or a comment, where it cannot affect the markup.
    pub is_enclosed: bool,
    /// Whether it was found by its delimiters alone, and so may be no template syntax at all.
    is_guessed: bool,
}

/// What the engine does with the whitespace on one side of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Printed,
    /// It drops all of it, as after `-%}`.
    Trimmed,
    /// It drops a line end that comes straight after the piece, or may be set to.
    DropsLineEnd,
    /// The same, but only if the piece has its line to itself, whose indentation then goes too.
    DropsOwnLine,
    /// It drops a line end, and it is an error to print anything there: after `<?php switch ($a): ?>`.
    PrintsNothing,
    /// The code means something else without a line end there.
    NeedsLineEnd,
    /// Every character counts.
    Fixed,
}

impl Piece {
    fn new(span: Span, role: Role) -> Piece {
        let (closes, opens, is_enclosed, is_guessed) = Default::default();
        let (before, after) = (Side::Printed, Side::Printed);
        Piece { span, role, closes, opens, before, after, is_enclosed, is_guessed }
    }

    /// The first word, such as `if` or `endfor`.
    pub fn keyword<'t>(&self, text: &'t str) -> &'t str {
        let written = self.span.of(text);
        let code = written.strip_prefix("<?php").unwrap_or(written);
        lexer::first_word(code.trim_start_matches(|it: char| !it.is_ascii_alphabetic()))
    }

    /// Whether whitespace beside it is a part of its syntax.
    fn needs_its_whitespace(&self) -> bool {
        let is_needed =
            |side| matches!(side, Side::PrintsNothing | Side::NeedsLineEnd | Side::Fixed);
        is_needed(self.before) || is_needed(self.after)
    }
}

/// A stretch whose content must stay byte for byte. Its first and last byte are not its content.
#[derive(Clone, Copy, Debug)]
struct Literal {
    span: Span,
    /// Whether it is the key to a translation.
    is_message: bool,
}

/// The template syntax of a document.
#[derive(Clone, Default)]
pub(crate) struct Pieces {
    /// In order.
    all: Vec<Piece>,
    /// Whether it is a part of a page whose scripts have pieces, which no served page is.
    is_partial: bool,
    /// The language of the template, if that is known.
    pub dialect: Option<Dialect>,
    /// Empty unless the language's own lexer has understood all the code.
    pub block_faults: Vec<BlockFault>,
    /// The outermost literal stretches, in order, and the same for only the messages.
    pub literals: Vec<Span>,
    pub messages: Vec<Span>,
}

impl Pieces {
    pub fn of(document: &Document) -> Arc<Pieces> {
        let find = || Pieces::find(document.source(), &document.tree.tape, &document.parser, false);
        document.pieces.get_or_init(|| Arc::new(find())).clone()
    }

    /// `tape` is that of the text as it stands. To XML a CDATA section is opaque everywhere, so it
    /// counts as a piece.
    pub fn find(text: &str, tape: &Tape, parser: &Parser, is_xml: bool) -> Pieces {
        if parser.dialect == Some(Dialect::Html) && !is_xml {
            return Pieces::default();
        }
        if let Some(dialect) = parser.template_dialect() {
            return Pieces::in_dialect(text, dialect, parser, is_xml);
        }
        // XML or a template may be read as it is written, where `<script/>` encloses nothing and a
        // comment may end sooner. So those tokens go before `tape`.
        let guess = |tape: &Tape| Pieces::guess(text, tape, parser, is_xml);
        let as_written = || guess(&tape_of(text, parser));
        let mut pieces = match (!is_xml && !parser.takes_for_xml(text)).then(|| guess(tape)) {
            None => as_written(),
            Some(first) if first.is_template(text) => {
                // What only a browser has in the markup, as in an SVG's `xmp`, must be masked too.
                let mut second = as_written();
                for piece in &mut second.all {
                    piece.is_enclosed &= find::is_enclosed(tape, piece.span);
                }
                if second.is_template(text) { second } else { first }
            }
            Some(plain) => plain,
        };
        if let Some(dialect) = pieces.dialect {
            return Pieces::in_dialect(text, dialect, parser, is_xml);
        }
        literal::find(text, &mut pieces, Vec::new());
        pieces
    }

    /// Only the language if the content shows one, and else the pieces that their delimiters show.
    fn guess(text: &str, tape: &Tape, parser: &Parser, is_xml: bool) -> Pieces {
        let markup = Markup::new(text, tape);
        let guessed = find::pieces(&markup, is_xml);
        if let dialect @ Some(_) = recognize::dialect(&markup, &guessed) {
            return Pieces { dialect, ..Pieces::default() };
        }
        let all = role::assign(text, guessed);
        let is_partial = parser.context.is_none()
            && all.iter().any(|it| it.span.of(text).starts_with("{{"))
            && !markup.is_whole_page();
        Pieces { all, is_partial, ..Pieces::default() }
    }

    /// The pieces of a text that is no document, such as the new value of an attribute.
    pub fn in_value(value: &str, dialect: Option<Dialect>) -> Vec<Span> {
        let pieces = match dialect {
            Some(Dialect::Html) => Vec::new(),
            Some(dialect) if dialect.is_template() => Pieces::lex(value, dialect).0.all,
            _ => find::pieces(&Markup::new(value, &tape_of("", &Parser::new())), false),
        };
        pieces.iter().map(|piece| piece.span).collect()
    }

    /// What the dialect's own lexer finds.
    fn lex(text: &str, dialect: Dialect) -> (Pieces, Vec<Literal>) {
        let mut lexer = Lexer::new(text);
        lexer.pieces.extend(find::front_matter(text));
        let start = lexer.pieces.first().map_or(0, |front| front.span.end as usize);
        languages::read(dialect, &mut lexer, start);
        let mut block_faults = nesting::pair(text, &mut lexer.pieces, lexer.events);
        block_faults.retain(|_| !lexer.has_guessed);
        let (all, dialect) = (lexer.pieces, Some(dialect));
        (Pieces { all, dialect, block_faults, ..Pieces::default() }, lexer.literals)
    }

    fn in_dialect(text: &str, dialect: Dialect, parser: &Parser, is_xml: bool) -> Pieces {
        let (mut pieces, literals) = Pieces::lex(text, dialect);
        let is_printed = !dialect.has_components();
        if is_printed {
            literal::join_blocks_of_code(text, &mut pieces);
        }
        // A `.vue` file goes straight to its compiler, but a server may print a snippet with `v-if`.
        if !parser.dialect.is_some_and(Dialect::has_components) {
            if matches!(dialect, Dialect::Angular | Dialect::Vue) {
                pieces.give_way_to_server(text, parser);
            }
            let masked = pieces.mask(text);
            let masked = masked.as_deref().unwrap_or(text);
            let tape = tape_of(masked, parser);
            for piece in pieces.all.iter_mut().filter(|_| is_printed) {
                piece.is_enclosed = find::is_enclosed(&tape, piece.span);
            }
            pieces.add_guessed(text, masked, &tape, is_xml);
        }
        literal::find(text, &mut pieces, literals);
        pieces
    }

    pub fn without_cdata(mut self, text: &str) -> Pieces {
        self.all.retain(|it| !(it.is_guessed && it.span.of(text).starts_with("<![")));
        self
    }

    pub fn all(&self) -> &[Piece] {
        &self.all
    }

    /// The pieces that share a byte with `span`, or for an empty span, the one around it.
    pub fn touching(&self, span: Span) -> &[Piece] {
        let first = self.all.partition_point(|piece| piece.span.end <= span.start);
        let count = self.all[first..].partition_point(|piece| piece.span.start < span.end);
        &self.all[first..first + count]
    }

    /// The piece that has bytes on both sides of `offset`.
    pub fn around(&self, offset: u32) -> Option<&Piece> {
        self.touching(Span { start: offset, end: offset }).first()
    }

    /// Whether a tag must be copied: whitespace in it is syntax, or a value ends in another branch
    /// than it starts in, so that what looks like the rest of the tag may still be in the value.
    pub fn bind_tag(&self, tag: Token<'_>) -> bool {
        let is_split = |attribute: Attribute<'_>| {
            let mut inside = self.touching(attribute.record.value).iter();
            let depth =
                inside.try_fold(0u32, |depth, it| Some(depth.checked_sub(it.closes)? + it.opens));
            attribute.record.quote(tag.document.source()).is_some() && depth != Some(0)
        };
        let inside = self.touching(tag.text_span());
        !inside.is_empty()
            && (inside.iter().any(Piece::needs_its_whitespace) || tag.attributes().any(is_split))
    }

    /// Whether `offset` is in the content of a block that must stay as it is.
    pub fn is_in_literal(&self, offset: u32) -> bool {
        surrounds(&self.literals, offset)
    }

    /// Whether `offset` is in a message that is looked up for its translation.
    pub fn is_in_message(&self, offset: u32) -> bool {
        surrounds(&self.messages, offset)
    }

    fn in_markup(&self) -> impl Iterator<Item = &Piece> {
        self.all.iter().filter(|piece| !piece.is_enclosed)
    }

    /// Whether any piece stands outside scripts, styles and comments.
    pub fn are_in_markup(&self) -> bool {
        self.in_markup().next().is_some()
    }

    /// Whether the language is known, or the markup has pieces other than XML's CDATA sections.
    pub fn is_template(&self, text: &str) -> bool {
        self.dialect.is_some()
            || self.is_partial
            || self.in_markup().any(|it| !it.span.of(text).starts_with("<!["))
    }

    /// Whether it is a file of Angular, Vue or Svelte.
    pub fn has_components(&self) -> bool {
        self.dialect.is_some_and(Dialect::has_components)
    }

    /// Whether the markup has logic, so that the browser's tree of it means little.
    pub fn has_logic(&self) -> bool {
        self.in_markup().any(|piece| piece.role != Role::Output)
    }

    /// Whether only the as-written tree stands for it.
    pub fn needs_written_tree(&self) -> bool {
        self.has_components() || self.has_logic()
    }
}

/// Whether one of the spans, which are in order and apart, has bytes on both sides of `offset`.
fn surrounds(spans: &[Span], offset: u32) -> bool {
    let next = spans.get(spans.partition_point(|span| span.end <= offset));
    next.is_some_and(|span| span.start < offset)
}

#[cfg(test)]
mod tests;
