//! The parts of a file that are copied because the author or a template engine wants them so.

use super::ignore_comments::{Spared, spared};
use crate::reading::Reading;
use crate::reading::template::Blocks;
use crate::source::Span;

pub(super) struct Protected {
    /// By their starts, the last first.
    spans: Vec<Span>,
    is_whole_file: bool,
}

impl Protected {
    /// Also gives the comments that seem meant to spare something, and do not.
    pub fn find(page: &Reading<'_>, blocks: &Blocks<'_>) -> (Protected, Vec<Span>) {
        let Spared { mut spans, is_whole_file, unknown } = spared(page, blocks);
        spans.extend(&page.pieces.literals);
        spans.sort_unstable_by_key(|span| std::cmp::Reverse(span.start));
        (Protected { spans, is_whole_file }, unknown)
    }

    /// Whether nothing is protected after the last offset that was asked about.
    #[inline]
    pub fn is_past(&self) -> bool {
        self.spans.is_empty() && !self.is_whole_file
    }

    /// Whether the bytes on both sides of `offset` are protected. Call this with offsets in rising
    /// order: it never looks back.
    #[inline]
    pub fn surrounds(&mut self, offset: u32) -> bool {
        while self.spans.pop_if(|span| span.end <= offset).is_some() {}
        self.is_whole_file || self.spans.last().is_some_and(|span| span.start < offset)
    }
}
