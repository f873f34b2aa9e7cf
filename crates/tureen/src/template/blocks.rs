//! How the statements of a template nest.

use super::{Piece, Pieces, Role};
use crate::source::Span;

/// The content of these is a key for translation, is filtered as text, or is no template at all.
#[rustfmt::skip]
const LITERAL: [&str; 13] = [
    "blocktrans", "blocktranslate", "trans", "raw", "verbatim", "markdown", "filter", "set",
    "capture", "highlight", "code", "codeblock", "schema",
];

/// A block that is named with one of these may be put into a script or a style.
const CODE_WORDS: [&str; 12] = [
    "js",
    "javascript",
    "javascripts",
    "script",
    "scripts",
    "json",
    "css",
    "style",
    "styles",
    "stylesheet",
    "extrajs",
    "extrastyle",
];

const CONTROL: [&str; 8] = ["if", "unless", "for", "foreach", "each", "range", "while", "with"];

fn is_literal(opener: &Piece, text: &str) -> bool {
    let keyword = opener.keyword(text);
    let mut words = opener.span.of(text).split(|it: char| !it.is_ascii_alphanumeric());
    let holds_markup = text[opener.span.end as usize..].trim_ascii_start().starts_with('<');
    LITERAL.contains(&keyword)
        || !holds_markup && !CONTROL.contains(&keyword) && words.any(|it| CODE_WORDS.contains(&it))
}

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
        // Each block's opener, and the start of its current branch.
        let mut open: Vec<(usize, usize)> = Vec::new();
        for (index, piece) in pieces.all().iter().enumerate() {
            let ended =
                matches!(piece.role, Role::Branches | Role::Closes).then(|| open.pop()).flatten();
            let opener = ended.map(|(opener, _)| opener);
            match piece.role {
                Role::Opens => open.push((index, index)),
                Role::Branches => open.extend(opener.map(|opener| (opener, index))),
                _ => {}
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
        let branch_at = |offset| {
            let before = self.pieces.all().partition_point(|piece| piece.span.start < offset);
            self.branches[..before].last().copied().flatten()
        };
        branch_at(span.start) == branch_at(span.end)
    }

    /// Each block's opener and whole span, in the order of their ends.
    pub fn all(&self) -> impl Iterator<Item = (Piece, Span)> {
        let all = self.pieces.all();
        let closers = all.iter().zip(&self.openers).filter(|(piece, _)| piece.role == Role::Closes);
        closers.filter_map(move |(closer, opener)| {
            let opener = all[(*opener)?];
            Some((opener, Span { end: closer.span.end, ..opener.span }))
        })
    }

    /// The blocks whose content must stay byte for byte, in the order of their ends.
    pub fn literal(&self, text: &str) -> impl Iterator<Item = Span> {
        self.all().filter(|(opener, _)| is_literal(opener, text)).map(|(_, span)| span)
    }
}
