//! The flat view of a document: its tokens, in source order.

use std::borrow::Cow;
use std::ops::Range;

use super::{Attributes, Document};
use crate::source::Span;
use crate::tokenizer::{
    AttributeRecord, Content, Decoding, DoctypeFields, Lexeme, Run, decode_name, markup, tag,
};
use crate::tree_builder::record::NO_NODE;
use crate::{NodeKind, Origin};

/// What a [`Token`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TokenKind {
    /// A byte-order mark.
    Bom,
    /// `<!doctype html>`
    Doctype,
    /// `<a href=x>`
    StartTag,
    /// `</a>`
    EndTag,
    /// Text, the content of `script` and the like, or a CDATA section.
    Text,
    /// `<!-- comment -->`, and markup that the standard treats as one, such as `<?xml ?>`.
    Comment,
    /// `<?target data?>`
    ProcessingInstruction,
    /// Markup that a browser drops: `</>`, or a tag or processing instruction that the end of
    /// the input cuts short.
    Unfinished,
}

/// A piece of the source. Each byte of the input is in exactly one token.
///
/// ```
/// let document = tureen::Document::parse("<B >Leek</i>")?;
/// let sources: Vec<_> = document.tokens().map(|token| token.source()).collect();
/// assert_eq!(sources, ["<B >", "Leek", "</i>"]);
/// assert_eq!(document.tokens().next().unwrap().name().as_deref(), Some("b"));
/// # Ok::<(), tureen::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Token<'d> {
    pub(crate) document: &'d Document,
    pub(crate) index: u32,
}

impl<'d> Token<'d> {
    #[inline]
    pub(crate) fn lexeme(self) -> Lexeme {
        self.document.tree.tape.lexeme(self.index)
    }

    #[inline]
    pub(crate) fn text_span(self) -> Span {
        self.document.tree.tape.span(self.index)
    }

    /// What the token is.
    pub fn kind(self) -> TokenKind {
        match self.lexeme() {
            Lexeme::Bom => TokenKind::Bom,
            Lexeme::Doctype => TokenKind::Doctype,
            Lexeme::StartTag => TokenKind::StartTag,
            Lexeme::EndTag => TokenKind::EndTag,
            Lexeme::Text | Lexeme::Rcdata | Lexeme::RawText | Lexeme::Script | Lexeme::Cdata => {
                TokenKind::Text
            }
            Lexeme::Comment | Lexeme::LegacyComment | Lexeme::BogusComment => TokenKind::Comment,
            Lexeme::Instruction => TokenKind::ProcessingInstruction,
            Lexeme::Unfinished | Lexeme::End => TokenKind::Unfinished,
        }
    }

    /// The token's place in the input.
    pub fn span(self) -> Range<usize> {
        self.document.source.file_range(self.text_span())
    }

    /// The token as written.
    #[inline]
    pub fn source(self) -> &'d str {
        self.text_span().of(self.document.source())
    }

    /// The token's bytes in the input, in the input's encoding.
    pub fn as_bytes(self) -> &'d [u8] {
        &self.document.as_bytes()[self.span()]
    }

    pub(crate) fn tag_name_span(self) -> Option<Span> {
        let is_tag = matches!(self.lexeme(), Lexeme::StartTag | Lexeme::EndTag);
        let mut span = is_tag.then(|| tag::name_span(self.document.source(), self.text_span()))?;
        // In `<div{% if a %}`, the first byte of the statement was masked as a space.
        if self.document.parser.masks_templates
            && let Some(first) = self.attributes().next()
        {
            span.end = span.end.min(first.record.name.start - 1);
        }
        Some(span)
    }

    /// The name of a tag or a doctype, in lower case, or the target of a processing instruction.
    pub fn name(self) -> Option<Cow<'d, str>> {
        match self.lexeme() {
            Lexeme::Doctype => {
                DoctypeFields::read(self.source(), &mut |_| {}).name.map(decode_name)
            }
            Lexeme::Instruction => Some(markup::instruction_parts(self.source()).0.into()),
            _ => Some(decode_name(self.tag_name_span()?.of(self.document.source()))),
        }
    }

    /// The place of a tag's name.
    pub fn name_span(self) -> Option<Range<usize>> {
        Some(self.document.source.file_range(self.tag_name_span()?))
    }

    /// A tag's attributes as written, duplicates included.
    pub fn attributes(self) -> Attributes<'d> {
        Attributes::as_written(self.document, self.document.tree.tape.attributes_of(self.index))
    }

    /// Whether a tag ends in `/>`. The slash of `<a href=x/>` is part of the value.
    pub fn is_self_closing(self) -> bool {
        let (tape, is_tag) = (&self.document.tree.tape, self.tag_name_span().is_some());
        is_tag
            && self.source().ends_with("/>")
            && self.ends_in_slash(tape.attributes_in(tape.attributes_of(self.index)))
    }

    /// [`Token::is_self_closing`], for a tag whose attributes are at hand.
    #[inline]
    pub(crate) fn ends_in_slash(self, attributes: &[AttributeRecord]) -> bool {
        let before_end = self.text_span().end - 2;
        self.document.source().as_bytes()[before_end as usize] == b'/'
            && attributes.last().is_none_or(|last| last.value.end <= before_end)
    }

    /// The decoded content of text, a comment or a processing instruction.
    pub fn data(self) -> Option<Cow<'d, str>> {
        let text = self.document.source();
        Some(match self.kind() {
            TokenKind::Text => Run::of_token(text, self.lexeme(), self.text_span()).decode(text),
            TokenKind::Comment => {
                Decoding::Raw.apply(markup::comment_data(self.lexeme(), self.source()).0)
            }
            TokenKind::ProcessingInstruction => {
                Decoding::Instruction.apply(markup::instruction_parts(self.source()).1)
            }
            _ => return None,
        })
    }
}

impl std::fmt::Debug for Token<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} {:?} at {:?}", self.kind(), self.source(), self.span())
    }
}

/// Tokens in source order. See [`Document::tokens`].
#[derive(Clone)]
pub struct Tokens<'d> {
    document: &'d Document,
    indexes: Range<u32>,
}

impl<'d> Iterator for Tokens<'d> {
    type Item = Token<'d>;

    #[inline]
    fn next(&mut self) -> Option<Token<'d>> {
        self.indexes.next().map(|index| self.document.token(index))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indexes.size_hint()
    }
}

impl DoubleEndedIterator for Tokens<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.indexes.next_back().map(|index| self.document.token(index))
    }
}

impl ExactSizeIterator for Tokens<'_> {}

impl Document {
    /// The tokens, which tile the input with no gap or overlap.
    ///
    /// ```
    /// let document = tureen::Document::parse("<P  class=a>soup</x>")?;
    /// let pieces: Vec<_> = document.tokens().map(|token| token.source()).collect();
    /// assert_eq!(pieces, ["<P  class=a>", "soup", "</x>"]);
    /// # Ok::<(), tureen::Error>(())
    /// ```
    pub fn tokens(&self) -> Tokens<'_> {
        Tokens { document: self, indexes: 0..self.tree.tape.newest() }
    }

    /// Whether anything added at the end would become part of the last token.
    pub(crate) fn ends_inside_markup(&self) -> bool {
        self.tokens().next_back().is_some_and(|last| match last.lexeme() {
            Lexeme::Bom | Lexeme::Text | Lexeme::EndTag | Lexeme::Instruction => false,
            Lexeme::StartTag => {
                let name = last.name().and_then(|name| self.tree.tape.names.find(&name));
                name.is_some_and(|name| Content::of(name, self.parser.scripting) != Content::Data)
            }
            Lexeme::Comment => {
                markup::comment_data(Lexeme::Comment, last.source()).1 == Some("eof-in-comment")
            }
            Lexeme::Doctype | Lexeme::BogusComment | Lexeme::LegacyComment => {
                !last.source().ends_with('>')
            }
            _ => true,
        })
    }

    #[inline]
    pub(crate) fn token(&self, index: u32) -> Token<'_> {
        Token { document: self, index }
    }
}

/// For each token, the id of the node that it belongs to, or [`NO_NODE`] if the parser ignores it.
pub(crate) fn nodes_of_tokens(document: &Document) -> Vec<u32> {
    let (tape, mut nodes, mut last) = (&document.tree.tape, nodes_of_markup(document), 0);
    for (id, record) in (0..).zip(&document.tree.nodes) {
        if record.kind == NodeKind::Text && record.origin == Origin::Written {
            for run in record.runs(&document.tree.runs) {
                nodes[tape.token_after(&mut last, run.span.start) as usize] = id;
            }
        }
    }
    nodes
}

/// [`nodes_of_tokens`] without the texts, which take the longest to find.
pub(crate) fn nodes_of_markup(document: &Document) -> Vec<u32> {
    let mut nodes = vec![NO_NODE; document.tree.tape.tokens.len()];
    for (id, record) in (0..).zip(&document.tree.nodes).skip(1) {
        if matches!(record.kind, NodeKind::Fragment | NodeKind::Text) {
            continue;
        }
        if record.origin == Origin::Written {
            nodes[record.open as usize] = id;
        }
        if record.has_end_tag && nodes[record.close as usize] == NO_NODE {
            nodes[record.close as usize] = id;
        }
    }
    nodes
}
