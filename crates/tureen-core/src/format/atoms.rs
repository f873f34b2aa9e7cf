//! Cutting the source into the pieces that whitespace goes between.

use super::protected::Protected;
use super::{Whitespace, tags};
use crate::document::nodes_of_markup;
use crate::reading::Reading;
use crate::reading::template::{Blocks, Role, indentation_at};
use crate::rewrite::LaterAttributes;
use crate::scan::{Chunk, Stretch};
use crate::source::{BOM, Span};
use crate::spec::{Name, Traits};
use crate::tokenizer::Lexeme;
use crate::tree_builder::record::NO_NODE;
use crate::whitespace::gaps::{Gap, gaps, is_shaped_between};
use crate::whitespace::holds::Holds;
use crate::whitespace::{Spacing, spaces, trim_start};
use crate::{Token, probe};

/// The width of whatever spans lines.
pub(super) const ENDLESS: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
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
    /// Several words of ASCII with single spaces between them, and one more such word to come. The
    /// atom has the width of the first. Most words of a page are in one of these.
    Words,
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

/// The columns that a part of the text takes, with two for an East Asian character or an emoji.
#[inline(always)]
pub(super) fn width_of(text: &str, span: Span) -> u32 {
    let is_plain = !Stretch::new(text, span.range()).has(|it| it.not_ascii_from(b' '));
    if is_plain { span.len() as u32 } else { width_of_any(text, span) }
}

fn width_of_any(text: &str, span: Span) -> u32 {
    if Stretch::new(text, span.range()).has(line_ends) {
        return ENDLESS;
    }
    let width = simple_width_of(text, span);
    let width = width.unwrap_or_else(|| unicode_width::UnicodeWidthStr::width(span.of(text)));
    width.min(ENDLESS as usize - 1) as u32
}

#[inline(always)]
pub(super) fn line_ends(chunk: Chunk<'_>) -> u32 {
    chunk.any_of(*b"\n\r")
}

fn simple_width_of(text: &str, span: Span) -> Option<usize> {
    let (mut rest, mut width) = (Stretch::new(text, span.range()), span.len());
    while !rest.is_empty() {
        // A tab counts as one column, as does any other control character.
        rest.start = rest.find(|it| it.not_ascii_from(0));
        for character in text[rest.start..rest.end].chars().take_while(|it| !it.is_ascii()) {
            width = width + simple_width(character)? - character.len_utf8();
            rest.start += character.len_utf8();
        }
    }
    Some(width)
}

/// The width of a common character that its neighbours cannot change. It spares the full tables.
#[inline]
pub(super) fn simple_width(character: char) -> Option<usize> {
    match character {
        '\0'..='\u{AC}' | '\u{AE}'..='\u{2FF}' | 'Ͱ'..='҂' | '‐'..='‧' => Some(1),
        'ぁ'..='ゖ' | 'ァ'..='ー' | '一'..='鿿' | '가'..='힣' | '、' | '。' => Some(2),
        _ => None,
    }
}

/// Whether it is several lines of PHP or Ruby that start a line. The others are copied, so the
/// first must not move either.
fn is_block_of_code(text: &str, piece: Span) -> bool {
    let code = piece.of(text);
    (code.starts_with('<') || code.starts_with("@php"))
        && code.split("%>").next().is_some_and(|first_piece| first_piece.contains('\n'))
        && indentation_at(text, piece.start as usize).is_some()
}

struct Cutter<'p> {
    page: &'p Reading<'p>,
    atoms: Vec<Atom>,
    protected: Protected,
    holds: Holds,
    blocks: Blocks<'p>,
    /// After the byte-order mark.
    text_start: u32,
    next_piece: usize,
    attributes: LaterAttributes<'p>,
}

pub(super) fn cut(
    page: &Reading<'_>,
    spacings: &[Spacing],
    whitespace: Whitespace,
    blocks: Blocks<'_>,
    protected: Protected,
) -> Vec<Atom> {
    let document = &*page.masked;
    let mut gaps = gaps(page, spacings);
    let holds = Holds::find(page, &gaps);
    if whitespace == Whitespace::Strict {
        gaps.iter_mut().for_each(|gap| *gap = Gap::Kept.min(*gap));
    }
    let nodes = nodes_of_markup(document);
    let atoms = Vec::with_capacity(2 * gaps.len());
    let text_start = if page.text().starts_with(BOM) { BOM.len() as u32 } else { 0 };
    let mut cutter = Cutter {
        page,
        text_start,
        atoms,
        protected,
        holds,
        blocks,
        next_piece: 0,
        attributes: LaterAttributes::new(document),
    };
    for token in document.tokens() {
        probe::step();
        let index = token.index as usize;
        let (gap, is_frozen_after, node) =
            (gaps[index], gaps[index + 1] == Gap::Frozen, nodes[index]);
        match token.lexeme() {
            Lexeme::Bom => {}
            Lexeme::Text if gap != Gap::Frozen && !is_frozen_after => {
                let words = trim_start(Stretch::new(document.source(), token.text_span().range()));
                if !words.is_empty() {
                    cutter.words(token, words.start, gap);
                }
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
    #[inline(always)]
    fn push(&mut self, token: Token<'_>, span: Span, kind: Kind, gap: Gap) -> &mut Atom {
        self.push_measured(token, span, kind, gap, width_of(self.page.text(), span))
    }

    #[inline(always)]
    fn push_measured(
        &mut self,
        token: Token<'_>,
        span: Span,
        kind: Kind,
        gap: Gap,
        width: u32,
    ) -> &mut Atom {
        let gap_start = self.atoms.last().map_or(0, |last| last.span.end);
        let gap = match self.protected.surrounds(gap_start) {
            true => Gap::Frozen,
            false => self.holds.limit(gap_start.max(self.text_start), gap),
        };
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
        if self.protected.surrounds(span.start + 1)
            && let Some(atom) = self.atoms.last_mut()
        {
            (atom.width, atom.inside) = (width_of(self.page.text(), span), Inside::Copied);
        }
    }

    #[inline(always)]
    fn measure_tag(&mut self, tag: Token<'_>, is_frozen: bool) -> (u32, Inside) {
        let span = tag.text_span();
        let attributes = self.attributes.of(span);
        let written = Stretch::new(self.page.text(), span.range());
        if attributes.is_empty() && !written.has(|it| it.not_ascii_from(b' ' + 1)) {
            return (span.len() as u32, Inside::Copied);
        }
        let as_written = || width_of(self.page.text(), span);
        match is_frozen || !self.page.pieces.all().is_empty() && self.page.pieces.bind_tag(tag) {
            true => (as_written(), Inside::Copied),
            false if tags::is_tidy(tag, attributes) => {
                (as_written(), if attributes.is_empty() { Inside::Copied } else { Inside::Tidy })
            }
            false => match tags::width(self.page, tag, attributes) {
                Some(width) => (width, Inside::Untidy),
                None => (as_written(), Inside::Copied),
            },
        }
    }

    /// The first word starts at `at`.
    #[inline(never)]
    fn words(&mut self, token: Token<'_>, mut at: usize, first_gap: Gap) {
        let (masked, pieces) = (token.document.source(), self.page.pieces.all());
        let whole = token.text_span();
        let end = whole.end as usize;
        let mut previous_end = None;
        while at < end {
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
                    let gap =
                        if is_block_of_code(self.page.text(), span) { Gap::Frozen } else { gap };
                    self.push(token, span, Kind::Template(piece.role), gap).owner = owner;
                    span
                }
                None => self.word(token, Stretch::new(masked, at..limit), gap),
            };
            previous_end = Some(span.end as usize);
            at = trim_start(Stretch::new(masked, span.end as usize..end)).start;
        }
    }

    /// Takes the first word of `rest`, and any that can be one atom with it.
    #[inline(always)]
    fn word(&mut self, token: Token<'_>, rest: Stretch<'_>, gap: Gap) -> Span {
        let (word, space) = (rest.until(rest.find(spaces)), |it: Chunk<'_>| it.any_of(*b" "));
        let mut span = Span::new(word.start, word.end);
        let may_join = !self.page.is_template && self.protected.is_past() && !probe::plain();
        let candidates = if may_join { rest } else { word };
        // A reference may be a zero-width space, beside which a line break is no space.
        let plain_end = candidates
            .find(|it| it.not_ascii_from(b' ') | it.any_of(*b"&") | space(it) & space(it.ahead(1)));
        if plain_end < word.end {
            return self.push(token, span, Kind::Word, gap).span;
        }
        let mut inside = Inside::Copied;
        if plain_end > word.end {
            let last_word = rest.until(plain_end - 1).find_end(space);
            if last_word > word.end + 1 {
                (span.end, inside) = (last_word as u32 - 1, Inside::Words);
            }
        }
        self.push_measured(token, span, Kind::Word, gap, word.len() as u32).inside = inside;
        span
    }
}
