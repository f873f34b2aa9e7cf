//! The parts of a file that are copied because the author or a template engine wants them so.

use crate::source::Span;
use crate::template::{Masked, Role};
use crate::tokenizer::Lexeme;
use crate::{Node, NodeKind};

const IGNORE_COMMENTS: [&str; 2] = ["tureen-fmt-ignore", "prettier-ignore"];

/// The content of these is a key for translation, or is not read as a template.
const LITERAL_BLOCKS: [&str; 6] =
    ["blocktrans", "blocktranslate", "trans", "comment", "raw", "verbatim"];

/// For each piece that branches or closes a block, the index of the piece that opened it.
pub(super) fn openers(page: &Masked<'_>) -> Vec<Option<usize>> {
    let mut open = Vec::new();
    let pieces = page.pieces.all().iter().enumerate();
    let opener = |(index, piece): (usize, &crate::template::Piece)| match piece.role {
        Role::Opens => {
            open.push(index);
            None
        }
        Role::Branches => open.last().copied(),
        Role::Closes => open.pop(),
        _ => None,
    };
    pieces.map(opener).collect()
}

/// Answers for rising offsets.
pub(super) struct Protected {
    /// By their starts, the last first.
    spans: Vec<Span>,
}

impl Protected {
    pub fn find(page: &Masked<'_>, openers: &[Option<usize>]) -> Protected {
        let (document, pieces) = (&*page.document, page.pieces.all());
        let mut spans = Vec::new();
        let mut is_waiting = false;
        for node in (0..document.node_count() as u32).map(|id| document.at(id)) {
            match node.kind() {
                NodeKind::Comment => is_waiting |= is_ignore_comment(node),
                NodeKind::Element if is_waiting => {
                    is_waiting = node.outer().is_none();
                    spans.extend(node.outer());
                }
                _ => {}
            }
        }
        for (piece, opener) in pieces.iter().zip(openers).filter(|it| it.0.role == Role::Closes) {
            if let Some(opener) = opener.map(|index| pieces[index])
                && LITERAL_BLOCKS.contains(&opener.keyword(page.text()))
            {
                spans.push(Span { start: opener.span.start, end: piece.span.end });
            }
        }
        spans.sort_unstable_by_key(|span| std::cmp::Reverse(span.start));
        Protected { spans }
    }

    /// Whether the bytes on both sides of `offset` are protected.
    #[inline]
    pub fn surrounds(&mut self, offset: u32) -> bool {
        while self.spans.pop_if(|span| span.end <= offset).is_some() {}
        self.spans.last().is_some_and(|span| span.start < offset)
    }
}

fn is_ignore_comment(comment: Node<'_>) -> bool {
    let token = comment.opening_token();
    token.lexeme() == Lexeme::Comment
        && token.data().is_some_and(|data| IGNORE_COMMENTS.contains(&data.trim_ascii()))
}
