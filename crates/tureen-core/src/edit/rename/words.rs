//! The words of a class list or of an attribute's name, among a template's statements.
//!
//! `a {% if b %}c{% else %}d{% endif %}` has three whole words. In `a-{% if b %}c{% endif %}` neither
//! is whole, as in some branch no space stands between them.

use super::patterns::OpenSides;
use crate::reading::template::{Piece, Pieces, Role, Side};
use crate::source::Span;

#[derive(Clone, Copy)]
pub(super) struct Word {
    pub span: Span,
    /// Whether it is a piece that may print something.
    pub is_code: bool,
    pub open: OpenSides,
}

#[derive(Clone, Copy)]
enum Item {
    Space,
    Text(Span),
    Code(Span),
    Statement { closes: u32, opens: u32 },
}

pub(super) fn words_in(span: Span, text: &str, pieces: &Pieces) -> Vec<Word> {
    let inside = pieces.touching(span);
    let (mut items, mut start, mut previous) = (Vec::new(), span.start, None::<&Piece>);
    for next in inside.iter().map(Some).chain([None]) {
        let end = next.map_or(span.end, |it| it.span.start).max(start);
        let mut between = Span { start, end };
        if previous.is_some_and(|it| it.after == Side::Trimmed) {
            between.start = end - between.of(text).trim_ascii_start().len() as u32;
        }
        if next.is_some_and(|it| it.before == Side::Trimmed) {
            between.end = between.start + between.of(text).trim_ascii_end().len() as u32;
        }
        push_text(between, text, &mut items);
        items.extend(next.and_then(item_of));
        (start, previous) = (next.map_or(end, |it| it.span.end.min(span.end)), next);
    }
    join(&items)
}

/// The words of a text with no template syntax, whose ends may go on in what is around it.
pub(super) fn plain_words_in(span: Span, text: &str, around: OpenSides) -> Vec<Word> {
    let mut words = words_in(span, text, &Pieces::default());
    for word in &mut words {
        word.open.start = around.start && word.span.start == span.start;
        word.open.end = around.end && word.span.end == span.end;
    }
    words
}

fn item_of(piece: &Piece) -> Option<Item> {
    match (piece.role, piece.closes, piece.opens) {
        (Role::Comment, ..) => None,
        (_, 0, 0) => Some(Item::Code(piece.span)),
        (_, closes, opens) => Some(Item::Statement { closes, opens }),
    }
}

fn push_text(span: Span, text: &str, items: &mut Vec<Item>) {
    let bytes = &text.as_bytes()[span.range()];
    let mut start = span.start as usize;
    for run in bytes.chunk_by(|a, b| a.is_ascii_whitespace() == b.is_ascii_whitespace()) {
        let word = Item::Text(Span::new(start, start + run.len()));
        items.push(if run[0].is_ascii_whitespace() { Item::Space } else { word });
        start += run.len();
    }
}

fn join(items: &[Item]) -> Vec<Word> {
    let mirrored = |item: &Item| match *item {
        Item::Statement { closes, opens } => Item::Statement { closes: opens, opens: closes },
        other => other,
    };
    let starts = touch_what_precedes(items.iter().copied());
    let ends = touch_what_precedes(items.iter().rev().map(mirrored));
    let sides = starts.into_iter().zip(ends.into_iter().rev());
    let word = |(item, (start, end)): (&Item, _)| match *item {
        Item::Text(span) => Some(Word { span, is_code: false, open: OpenSides { start, end } }),
        Item::Code(span) => Some(Word { span, is_code: true, open: OpenSides { start, end } }),
        Item::Space | Item::Statement { .. } => None,
    };
    items.iter().zip(sides).filter_map(word).collect()
}

/// For each item, whether some way through the branches prints a word straight before it.
fn touch_what_precedes(items: impl Iterator<Item = Item>) -> Vec<bool> {
    struct Block {
        is_in_word_at_start: bool,
        ends_a_branch_in_word: bool,
    }
    let (mut is_in_word, mut blocks) = (false, Vec::<Block>::new());
    let step = |item| {
        let touches = is_in_word;
        match item {
            Item::Space => is_in_word = false,
            Item::Text(_) | Item::Code(_) => is_in_word = true,
            Item::Statement { closes: 0, opens } => blocks.extend(
                (0..opens)
                    .map(|_| Block { is_in_word_at_start: touches, ends_a_branch_in_word: false }),
            ),
            Item::Statement { closes, opens: 0 } => {
                for block in blocks.drain(blocks.len().saturating_sub(closes as usize)..) {
                    is_in_word |= block.is_in_word_at_start || block.ends_a_branch_in_word;
                }
            }
            // The block may have started at an earlier attribute.
            Item::Statement { .. } => {
                let outside = Block { is_in_word_at_start: false, ends_a_branch_in_word: false };
                let mut block = blocks.pop().unwrap_or(outside);
                block.ends_a_branch_in_word |= touches;
                is_in_word = block.is_in_word_at_start;
                blocks.push(block);
            }
        }
        touches
    };
    items.map(step).collect()
}
