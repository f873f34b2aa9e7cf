//! Cutting the source into the pieces that whitespace goes between.

use super::protected::{Protected, openers};
use super::{Whitespace, tags};
use crate::names::{Name, Traits};
use crate::source::Span;
use crate::template::{Masked, Role};
use crate::tokenizer::Lexeme;
use crate::tree_builder::record::NO_NODE;
use crate::whitespace::gaps::{Gap, gaps, is_shaped_between};
use crate::whitespace::{Spacing, is_space};
use crate::written::nodes_of_tokens;
use crate::{Node, Token, probe};

/// The width of whatever spans lines.
pub(super) const ENDLESS: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    /// A word outside any element of a template. It may end up in a script, so its lines stay.
    LooseWord,
    /// The start tag of an element that can have content.
    Start,
    End,
    /// A void element, `<x/>`, or a tag that the parser ignores.
    Lone,
    LineBreak,
    Comment,
    Template(Role),
    /// Anything else that is copied.
    Verbatim,
    EndOfInput,
}

#[derive(Clone, Copy)]
pub(super) struct Atom {
    pub span: Span,
    pub kind: Kind,
    /// What may be done with the whitespace before it.
    pub gap: Gap,
    /// Whether people put it on lines of its own, whatever the page's CSS allows.
    pub is_block: bool,
    /// Whether it is a tag that may be tidied and broken.
    pub is_loose_tag: bool,
    pub width: u32,
    pub token: u32,
    /// What it opens, continues or closes: a node's id, or past those, a piece's index.
    pub owner: u32,
}

/// The columns that text takes, with two for an East Asian character.
#[inline]
pub(super) fn width_of(text: &str) -> u32 {
    let (mut width, mut has_line_end) = (0u32, false);
    for byte in text.bytes() {
        width += u32::from(byte & 0xC0 != 0x80) + u32::from(matches!(byte, 0xE3..=0xED));
        has_line_end |= matches!(byte, b'\n' | b'\r');
    }
    if has_line_end { ENDLESS } else { width }
}

/// A start tag that only one branch closes stays open in the tree.
fn is_at_top(text: Node<'_>) -> bool {
    let parent = text.document.record(text.record().parent);
    !parent.has_end_tag && !parent.name.has_optional_end()
}

struct Cutter<'p> {
    page: &'p Masked<'p>,
    atoms: Vec<Atom>,
    protected: Protected,
    openers: Vec<Option<usize>>,
    next_piece: usize,
}

pub(super) fn cut(page: &Masked<'_>, spacing: &Spacing, whitespace: Whitespace) -> Vec<Atom> {
    let document = &*page.document;
    let mut gaps = gaps(document, spacing);
    if whitespace == Whitespace::Strict {
        gaps.iter_mut().for_each(|gap| *gap = Gap::Kept.min(*gap));
    }
    let (nodes, openers) = (nodes_of_tokens(document), openers(page));
    let protected = Protected::find(page, &openers);
    let atoms = Vec::with_capacity(2 * gaps.len());
    let mut cutter = Cutter { page, atoms, protected, openers, next_piece: 0 };
    let has_logic = page.pieces.has_logic();
    for token in document.tokens() {
        probe::step();
        let index = token.index as usize;
        let (gap, is_frozen_after, node) =
            (gaps[index], gaps[index + 1] == Gap::Frozen, nodes[index]);
        match token.lexeme() {
            Lexeme::Bom => {}
            Lexeme::Text if gap != Gap::Frozen && !is_frozen_after => {
                let is_loose = has_logic && node != NO_NODE && is_at_top(document.at(node));
                cutter.words(token, gap, if is_loose { Kind::LooseWord } else { Kind::Word });
            }
            Lexeme::StartTag | Lexeme::EndTag => {
                cutter.tag(token, gap, node, gap == Gap::Frozen && is_frozen_after);
            }
            Lexeme::Comment
            | Lexeme::LegacyComment
            | Lexeme::BogusComment
            | Lexeme::Instruction => {
                cutter.push(token, token.text_span(), Kind::Comment, gap);
            }
            lexeme => {
                cutter.push(token, token.text_span(), Kind::Verbatim, gap).is_block =
                    lexeme == Lexeme::Doctype;
            }
        }
    }
    let (end, last) = (document.source().len(), document.token(document.tree.tape.newest()));
    cutter.push(last, Span::new(end, end), Kind::EndOfInput, gaps[gaps.len() - 1]);
    cutter.atoms
}

impl Cutter<'_> {
    #[inline]
    fn push(&mut self, token: Token<'_>, span: Span, kind: Kind, gap: Gap) -> &mut Atom {
        self.push_measured(token, span, kind, gap, width_of(span.of(self.page.text())))
    }

    #[inline]
    fn push_measured(
        &mut self,
        token: Token<'_>,
        span: Span,
        kind: Kind,
        gap: Gap,
        width: u32,
    ) -> &mut Atom {
        let gap_start = self.atoms.last().map_or(0, |last| last.span.end);
        let gap = if self.protected.surrounds(gap_start) { Gap::Frozen } else { gap };
        let (token, owner) = (token.index, NO_NODE);
        self.atoms.push(Atom {
            span,
            kind,
            gap,
            is_block: false,
            is_loose_tag: false,
            width,
            token,
            owner,
        });
        let last = self.atoms.len() - 1;
        &mut self.atoms[last]
    }

    fn tag(&mut self, token: Token<'_>, gap: Gap, node: u32, is_frozen: bool) {
        let (document, span) = (token.document, token.text_span());
        let element = (node != NO_NODE).then(|| document.at(node)).filter(|it| it.is_element());
        let name = match element {
            Some(element) => element.record().name,
            None => {
                token.name().and_then(|it| document.tree.tape.names.find(&it)).unwrap_or(Name::NONE)
            }
        };
        let kind = match element {
            _ if name == Name::BR => Kind::LineBreak,
            None => Kind::Lone,
            Some(_) if token.lexeme() == Lexeme::EndTag => Kind::End,
            Some(element) if name.is(Traits::VOID) || element.is_self_closed() => Kind::Lone,
            Some(_) => Kind::Start,
        };
        let parent = element.map_or(Name::NONE, |it| document.record(it.record().parent).name);
        let tidy_width = tags::width(self.page, token);
        let width = tidy_width.unwrap_or_else(|| width_of(span.of(self.page.text())));
        let atom = self.push_measured(token, span, kind, gap, width);
        atom.owner = node;
        atom.is_block = name.is(Traits::BLOCK | Traits::TABLE_PART | Traits::HEAD_CONTENT)
            || matches!(name, Name::HEAD | Name::SOURCE | Name::TRACK | Name::PARAM | Name::AREA)
            || parent == Name::HEAD
            || parent.is(Traits::FOREIGN) && name.is(Traits::FOREIGN);
        let is_loose =
            tidy_width.is_some() && !is_frozen && !self.protected.surrounds(span.start + 1);
        let last = self.atoms.len() - 1;
        self.atoms[last].is_loose_tag = is_loose;
        if !is_loose {
            self.atoms[last].width = width_of(span.of(self.page.text()));
        }
    }

    fn words(&mut self, token: Token<'_>, first_gap: Gap, kind: Kind) {
        let (masked, pieces) = (token.document.source(), self.page.pieces.all());
        let (bytes, whole) = (masked.as_bytes(), token.text_span());
        let (mut at, end) = (whole.start as usize, whole.end as usize);
        let mut previous_end = None;
        loop {
            at += bytes[at..end].iter().take_while(|&&byte| is_space(byte)).count();
            if at == end {
                return;
            }
            while pieces.get(self.next_piece).is_some_and(|it| (it.span.start as usize) < at) {
                self.next_piece += 1;
            }
            let piece = pieces.get(self.next_piece);
            let limit = piece.map_or(end, |it| end.min(it.span.start as usize));
            let gap = match previous_end {
                None => first_gap,
                Some(before) if is_shaped_between(&masked[..before], &masked[at..]) => Gap::Shaped,
                Some(_) => Gap::Kept,
            };
            let span = match piece.filter(|_| limit == at) {
                Some(piece) => {
                    let span = Span { end: piece.span.end.min(whole.end), ..piece.span };
                    let opener = self.openers[self.next_piece].unwrap_or(self.next_piece);
                    let owner = (token.document.node_count() + opener) as u32;
                    self.push(token, span, Kind::Template(piece.role), gap).owner = owner;
                    span
                }
                None => {
                    let length =
                        bytes[at..limit].iter().take_while(|&&byte| !is_space(byte)).count();
                    self.push(token, Span::new(at, at + length), kind, gap).span
                }
            };
            at = span.end as usize;
            previous_end = Some(at);
        }
    }
}
