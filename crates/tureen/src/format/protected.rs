//! The parts of a file that are copied because the author or a template engine wants them so.

use crate::source::Span;
use crate::template::{Blocks, Masked};
use crate::tokenizer::Lexeme;
use crate::{Node, NodeKind};

const IGNORE_COMMENTS: [&str; 2] = ["tureen-fmt-ignore", "prettier-ignore"];

/// Answers for rising offsets.
pub(super) struct Protected {
    /// By their starts, the last first.
    spans: Vec<Span>,
}

impl Protected {
    pub fn find(page: &Masked<'_>, blocks: &Blocks<'_>) -> Protected {
        let document = &*page.document;
        let mut spans: Vec<_> = blocks.literal(page.text()).collect();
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
