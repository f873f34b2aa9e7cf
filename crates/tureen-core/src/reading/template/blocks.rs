//! How the statements of a template nest.

use super::{Pieces, Role};
use crate::source::Span;

pub(crate) struct Blocks<'p> {
    pieces: &'p Pieces,
    /// For each piece that branches or closes a block, the piece that opened it.
    openers: Vec<Option<usize>>,
    /// After each piece, the one that started the branch which the text is in.
    branches: Vec<Option<usize>>,
}

impl<'p> Blocks<'p> {
    pub fn new(pieces: &'p Pieces) -> Blocks<'p> {
        let mut blocks = Blocks { pieces, openers: Vec::new(), branches: Vec::new() };
        // Each block's opener, and the start of its current branch. Of several blocks that one
        // piece opens, only the outermost counts as its own.
        let mut open: Vec<(Option<usize>, usize)> = Vec::new();
        for (index, piece) in pieces.all().iter().enumerate() {
            let kept = open.len().saturating_sub(piece.closes as usize);
            let opener = open.drain(kept..).find_map(|(opener, _)| opener);
            for depth in 0..piece.opens {
                let own = if piece.closes == 0 { Some(index) } else { opener };
                open.push((own.filter(|_| depth == 0), index));
            }
            blocks.openers.push(opener);
            blocks.branches.push(open.last().map(|&(_, branch)| branch));
        }
        blocks
    }

    pub fn opener_of(&self, piece: usize) -> Option<usize> {
        self.openers[piece]
    }

    /// Whether a span ends in the branch that it starts in, and so holds only whole blocks.
    pub fn is_balanced(&self, span: Span) -> bool {
        self.branch_at(span.start) == self.branch_at(span.end)
    }

    /// The piece that starts the innermost branch around an offset.
    pub fn branch_at(&self, offset: u32) -> Option<usize> {
        let before = self.pieces.all().partition_point(|piece| piece.span.start < offset);
        self.branches[..before].last().copied().flatten()
    }

    /// The pieces that open and close each block, in the order of their ends.
    pub fn indexes(&self) -> impl Iterator<Item = (usize, usize)> {
        let closers =
            (0..self.openers.len()).filter(|&it| self.pieces.all[it].role == Role::Closes);
        closers.filter_map(|closer| Some((self.openers[closer]?, closer)))
    }

    /// The whole span of each block, in the order of their ends.
    pub fn all(&self) -> impl Iterator<Item = Span> {
        let all = self.pieces.all();
        self.indexes()
            .map(|(opener, closer)| Span { end: all[closer].span.end, ..all[opener].span })
    }
}
