//! Cutting the source into the pieces that whitespace goes between.

use super::protected::Protected;
use super::{Whitespace, tags};
use crate::names::{Name, Traits};
use crate::source::Span;
use crate::template::{Blocks, Masked, Role};
use crate::tokenizer::{AttributeRecord, Lexeme};
use crate::tree_builder::record::NO_NODE;
use crate::whitespace::gaps::{Gap, gaps, is_shaped_between};
use crate::whitespace::{Spacing, is_space, leading_space};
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

/// What is to be done inside an atom.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Inside {
    Copied,
    /// A tag that changes only if it has to be broken.
    Tidy,
    Untidy,
}

#[derive(Clone, Copy)]
pub(super) struct Atom {
    pub span: Span,
    pub kind: Kind,
    /// What may be done with the whitespace before it.
    pub gap: Gap,
    /// Whether people put it on lines of its own, whatever the page's CSS allows.
    pub is_block: bool,
    pub inside: Inside,
    pub width: u32,
    pub token: u32,
    /// What it opens, continues or closes: a node's id, or past those, a piece's index.
    pub owner: u32,
}

/// The columns that text takes, with two for an East Asian character.
#[inline]
pub(super) fn width_of(text: &str) -> u32 {
    // Without an early exit, this is one pass of vector instructions.
    let is_plain =
        text.len() < 256 && text.bytes().fold(true, |all, byte| all & (byte as i8 >= 0x20));
    if is_plain { text.len() as u32 } else { width_of_any(text) }
}

fn width_of_any(text: &str) -> u32 {
    if memchr::memchr2(b'\n', b'\r', text.as_bytes()).is_some() {
        return ENDLESS;
    }
    let columns = |byte: u8| u8::from(byte & 0xC0 != 0x80) + u8::from(matches!(byte, 0xE3..=0xED));
    let sum = |chunk: &[u8]| u32::from(chunk.iter().map(|&byte| columns(byte)).sum::<u8>());
    text.as_bytes().chunks(64).map(sum).fold(0, u32::saturating_add)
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
    blocks: Blocks<'p>,
    next_piece: usize,
    next_attribute: usize,
}

pub(super) fn cut(page: &Masked<'_>, spacing: &Spacing, whitespace: Whitespace) -> Vec<Atom> {
    let document = &*page.document;
    let mut gaps = gaps(document, spacing);
    if whitespace == Whitespace::Strict {
        gaps.iter_mut().for_each(|gap| *gap = Gap::Kept.min(*gap));
    }
    let (nodes, blocks) = (nodes_of_tokens(document), Blocks::new(&page.pieces));
    let protected = Protected::find(page, &blocks);
    let atoms = Vec::with_capacity(2 * gaps.len());
    let mut cutter = Cutter { page, atoms, protected, blocks, next_piece: 0, next_attribute: 0 };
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
        let follows_template =
            self.atoms.last().is_some_and(|it| matches!(it.kind, Kind::Template(_)));
        let space = Span { start: gap_start, end: span.start };
        let is_held =
            follows_template && self.page.pieces.holds(self.page.text(), space, gap != Gap::Free);
        let gap = if is_held || self.protected.surrounds(gap_start) { Gap::Frozen } else { gap };
        let (token, owner) = (token.index, NO_NODE);
        self.atoms.push(Atom {
            span,
            kind,
            gap,
            is_block: false,
            inside: Inside::Copied,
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
        let (width, inside) = self.measure_tag(token, is_frozen);
        let atom = self.push_measured(token, span, kind, gap, width);
        atom.inside = inside;
        atom.owner = node;
        atom.is_block = name.is(Traits::BLOCK | Traits::TABLE_PART | Traits::HEAD_CONTENT)
            || matches!(name, Name::HEAD | Name::SOURCE | Name::TRACK | Name::PARAM | Name::AREA)
            || parent == Name::HEAD
            || parent.is(Traits::FOREIGN) && name.is(Traits::FOREIGN);
        if self.protected.surrounds(span.start + 1) {
            let width = width_of(span.of(self.page.text()));
            self.atoms
                .last_mut()
                .into_iter()
                .for_each(|it| (it.width, it.inside) = (width, Inside::Copied));
        }
    }

    fn measure_tag(&mut self, tag: Token<'_>, is_frozen: bool) -> (u32, Inside) {
        let (span, all) = (tag.text_span(), tag.document.tree.tape.written_attributes());
        let is_own = |it: &&AttributeRecord| (span.start..span.end).contains(&it.name.start);
        let count = all[self.next_attribute..].iter().take_while(is_own).count();
        let attributes = &all[self.next_attribute..][..count];
        self.next_attribute += count;
        let as_written = || width_of(span.of(self.page.text()));
        match is_frozen {
            true => (as_written(), Inside::Copied),
            false if tags::is_tidy(tag, attributes) => {
                (as_written(), if count > 0 { Inside::Tidy } else { Inside::Copied })
            }
            false => match tags::width(self.page, tag, attributes) {
                Some(width) => (width, Inside::Untidy),
                None => (as_written(), Inside::Copied),
            },
        }
    }

    fn words(&mut self, token: Token<'_>, first_gap: Gap, kind: Kind) {
        let (masked, pieces) = (token.document.source(), self.page.pieces.all());
        let (bytes, whole) = (masked.as_bytes(), token.text_span());
        let (mut at, end) = (whole.start as usize, whole.end as usize);
        let mut previous_end = None;
        loop {
            at += leading_space(&bytes[at..end]);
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
                    let opener = self.blocks.opener_of(self.next_piece).unwrap_or(self.next_piece);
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
