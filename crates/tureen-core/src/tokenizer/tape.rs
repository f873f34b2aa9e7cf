//! What the tokenizer writes down: tokens, attributes and names.
//!
//! Invariant: tokens tile the text. Each ends where the next one starts, and a sentinel after
//! the last marks the end of the text.

use std::borrow::Cow;

use super::Decoding;
use crate::probe;
use crate::source::Span;
use crate::spec::Interner;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub(crate) enum Lexeme {
    Bom,
    Doctype,
    StartTag,
    EndTag,
    /// Text in the data state.
    Text,
    /// The content of `title` or `textarea`.
    Rcdata,
    /// The content of `style`, `plaintext` and the like.
    RawText,
    Script,
    Cdata,
    Comment,
    /// A comment that only old tools would end here.
    LegacyComment,
    BogusComment,
    Instruction,
    /// `</>`, or a tag or processing instruction that the input cuts short. It emits nothing.
    Unfinished,
    /// The sentinel.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TokenRecord {
    pub start: u32,
    pub lexeme: Lexeme,
}

/// ```text
///  href = "a.html"        hidden
///  ^--^    ^----^         ^----^|
///  name    value          name  an empty value, right after the name
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AttributeRecord {
    pub name: Span,
    pub value: Span,
    /// The four bytes at the start of the name, so that most searches need not read the source.
    pub opening: [u8; 4],
}

/// What a search for an attribute works out from the name that it looks for.
#[derive(Clone, Copy, Default)]
pub(crate) struct NameKey {
    opening: u32,
    /// The bits of the opening that must agree: those of the name, but for letter case.
    mask: u32,
    /// Whether the name is free of U+FFFD, which may be written as NUL.
    pub is_ascii: bool,
}

impl NameKey {
    #[inline(always)]
    pub fn of(name: &str) -> NameKey {
        let byte = |at: usize| name.as_bytes().get(at).copied();
        let bits = |byte: u8| if byte.is_ascii_alphabetic() { !0x20 } else { !0 };
        NameKey {
            opening: u32::from_ne_bytes(std::array::from_fn(|at| byte(at).unwrap_or(0))),
            mask: u32::from_ne_bytes(std::array::from_fn(|at| byte(at).map_or(0, bits))),
            is_ascii: name.is_ascii(),
        }
    }
}

const _: () = assert!(size_of::<TokenRecord>() == 8 && size_of::<AttributeRecord>() == 20);

impl AttributeRecord {
    #[inline(always)]
    pub(super) fn new(bytes: &[u8], name: Span, value: Span) -> AttributeRecord {
        let opening =
            std::array::from_fn(|at| bytes.get(name.start as usize + at).map_or(0, |it| *it));
        AttributeRecord { name, value, opening }
    }

    /// Whether the attribute has this name, in any case.
    #[inline(always)]
    pub fn is_named(&self, text: &str, name: &str, key: NameKey) -> bool {
        probe::step();
        if !key.is_ascii || probe::plain() {
            return super::decode_name(self.name.of(text)).eq_ignore_ascii_case(name);
        }
        let opens_alike = (u32::from_ne_bytes(self.opening) ^ key.opening) & key.mask == 0;
        let written = || &text.as_bytes()[self.name.range()];
        opens_alike & (self.name.len() == name.len())
            && (name.len() <= self.opening.len()
                || written()[4..].eq_ignore_ascii_case(&name.as_bytes()[4..]))
    }

    /// A first look, which does not read the source.
    #[cfg(feature = "links")]
    #[inline(always)]
    pub fn may_hold_urls(&self) -> bool {
        crate::spec::attributes::may_hold_urls(self.opening[0], self.name.len())
    }

    #[inline]
    pub fn decoded_value<'t>(&self, text: &'t str) -> Cow<'t, str> {
        Decoding::Attribute.apply(self.value.of(text))
    }

    /// The quotation mark around the value.
    #[inline]
    pub fn quote(&self, text: &str) -> Option<u8> {
        let before = text.as_bytes()[self.value.start as usize - 1];
        (self.value.start > self.name.end && matches!(before, b'"' | b'\'')).then_some(before)
    }

    /// From the name to the end of the value, with its closing quotation mark.
    #[inline]
    pub fn span(&self, text: &str) -> Span {
        Span { start: self.name.start, end: self.value.end + u32::from(self.quote(text).is_some()) }
    }
}

/// The indexes of some attributes on the tape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default)]
pub(crate) struct AttributeRange {
    pub start: u32,
    pub end: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Tape {
    pub tokens: Vec<TokenRecord>,
    /// In source order, duplicates included. Copies made by [`Tape::join`] come last.
    pub attributes: Vec<AttributeRecord>,
    joined: usize,
    pub names: Interner,
}

impl Tape {
    /// A tape with room for a typical page of `length` bytes.
    pub fn for_length(length: usize) -> Tape {
        Tape {
            tokens: Vec::with_capacity(length / 20 + 16),
            attributes: Vec::with_capacity(length / 48 + 8),
            ..Tape::default()
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, lexeme: Lexeme, start: usize) {
        self.tokens.push(TokenRecord { start: start as u32, lexeme });
    }

    /// Gives a finished tape of no tokens one that stands for bytes with no text.
    pub fn add_empty_token(&mut self) {
        self.tokens.insert(0, TokenRecord { start: 0, lexeme: Lexeme::Unfinished });
    }

    /// The index of the token that is being handled.
    #[inline(always)]
    pub fn newest(&self) -> u32 {
        self.tokens.len() as u32 - 1
    }

    #[inline]
    pub fn start(&self, token: u32) -> u32 {
        self.tokens[token as usize].start
    }

    #[inline]
    pub fn lexeme(&self, token: u32) -> Lexeme {
        self.tokens[token as usize].lexeme
    }

    #[inline]
    pub fn span(&self, token: u32) -> Span {
        Span { start: self.start(token), end: self.start(token + 1) }
    }

    /// The token that holds the byte at `offset`, or the sentinel.
    pub fn token_at(&self, offset: u32) -> u32 {
        self.tokens.partition_point(|token| token.start <= offset) as u32 - 1
    }

    /// [`Tape::token_at`], which is quick if the token comes soon after the one in `last`.
    #[inline]
    pub fn token_after(&self, last: &mut u32, offset: u32) -> u32 {
        let near = self.tokens[*last as usize..].iter().take(16).position(|it| it.start > offset);
        *last = match near {
            Some(after @ 1..) => *last + after as u32 - 1,
            _ => self.token_at(offset),
        };
        *last
    }

    #[inline(always)]
    pub fn attributes_in(&self, range: AttributeRange) -> &[AttributeRecord] {
        &self.attributes[range.start as usize..range.end as usize]
    }

    /// The attributes of all tags, in source order.
    pub fn written_attributes(&self) -> &[AttributeRecord] {
        &self.attributes[..self.attributes.len() - self.joined]
    }

    /// The attributes written in a tag.
    pub fn attributes_of(&self, token: u32) -> AttributeRange {
        let written = self.written_attributes();
        let first_after = |at| written.partition_point(|record| record.name.start < at) as u32;
        let span = self.span(token);
        AttributeRange { start: first_after(span.start), end: first_after(span.end) }
    }

    /// The first attribute of a name wins, so duplicates need not be removed.
    #[inline(always)]
    pub fn find(&self, text: &str, range: AttributeRange, name: &str) -> Option<&AttributeRecord> {
        let key = NameKey::of(name);
        self.attributes_in(range).iter().find(|record| record.is_named(text, name, key))
    }

    /// Makes a tape that was written from a masked copy of `text` fit `text` itself.
    pub fn unmask(&mut self, text: &str) {
        for record in &mut self.attributes {
            *record = AttributeRecord::new(text.as_bytes(), record.name, record.value);
        }
    }

    /// Copies the attributes of several tags into one range. Only for a finished tape.
    pub fn join(&mut self, ranges: impl IntoIterator<Item = AttributeRange>) -> AttributeRange {
        let start = self.attributes.len();
        for range in ranges {
            self.attributes.extend_from_within(range.start as usize..range.end as usize);
        }
        self.joined += self.attributes.len() - start;
        AttributeRange { start: start as u32, end: self.attributes.len() as u32 }
    }
}
