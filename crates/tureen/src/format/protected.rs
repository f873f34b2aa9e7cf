//! The parts of a file that are copied because the author or a template engine wants them so.

use crate::source::Span;
use crate::template::{Blocks, Masked, Role};
use crate::tokenizer::Lexeme;
use crate::{Node, Token};

const IGNORE_COMMENTS: [&str; 2] = ["tureen-fmt-ignore", "prettier-ignore"];

/// Answers for rising offsets.
pub(super) struct Protected {
    /// By their starts, the last first.
    spans: Vec<Span>,
}

impl Protected {
    pub fn find(page: &Masked<'_>, blocks: &Blocks<'_>) -> Protected {
        let mut spans: Vec<_> = blocks.literal(page.text()).collect();
        spans.extend(ignored(page, blocks));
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

/// The element or the block of a template that comes next after each ignore comment.
fn ignored(page: &Masked<'_>, blocks: &Blocks<'_>) -> Vec<Span> {
    let document = &*page.document;
    let in_html = document.tokens().filter(|it| it.lexeme() == Lexeme::Comment);
    let in_template = page.pieces.all().iter().filter(|it| it.role == Role::Comment);
    let comments = in_html.map(Token::text_span).chain(in_template.map(|it| it.span));
    let mut marks = comments.filter(|span| is_ignore_comment(span.of(page.text()))).peekable();
    if marks.peek().is_none() {
        return Vec::new();
    }
    let nodes = (0..document.node_count() as u32).map(|id| document.at(id));
    let elements = nodes.filter(|it| it.is_element()).filter_map(Node::outer);
    let mut targets: Vec<_> = elements.chain(blocks.all().map(|(_, span)| span)).collect();
    targets.sort_unstable_by_key(|span| span.start);
    let next = |mark: Span| targets.get(targets.partition_point(|it| it.start < mark.end)).copied();
    // An element with no end tag takes in the whitespace after it, which the layout puts there.
    let trimmed = |span: Span| Span {
        end: span.start + span.of(page.text()).trim_ascii_end().len() as u32,
        ..span
    };
    marks.filter_map(next).map(trimmed).collect()
}

fn is_ignore_comment(comment: &str) -> bool {
    let is_sign = |it: char| it.is_ascii_punctuation() || it.is_ascii_whitespace();
    IGNORE_COMMENTS.contains(&comment.trim_matches(is_sign))
}
