//! Decoded text that remembers where each piece of it stands in the source.

use tureen_address::Find;

use crate::Document;
use crate::source::Span;
use crate::tokenizer::Run;

/// A stretch that is either copied as it is, or is all that one reference gives.
struct Piece {
    text_start: usize,
    text_end: usize,
    source: Span,
    is_copied: bool,
}

pub(super) struct MappedText<'d> {
    document: &'d Document,
    text: String,
    pieces: Vec<Piece>,
}

impl<'d> MappedText<'d> {
    pub fn new(document: &'d Document) -> MappedText<'d> {
        MappedText { document, text: String::new(), pieces: Vec::new() }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Keeps what comes next from joining the last word.
    pub fn part(&mut self) {
        if !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }

    pub fn push(&mut self, run: Run) {
        // Text that the parser moved out of order cannot be part of one span with the last.
        if self.pieces.last().is_some_and(|last| last.source.end > run.span.start) {
            self.part();
        }
        let start = run.span.start as usize;
        let (mut read, mut text_start) = (0, self.text.len());
        let mut is_copied = true;
        let mut mark = |now_read: usize, text_end: usize| {
            if text_end > text_start {
                let source = Span::new(start + read, start + now_read);
                self.pieces.push(Piece { text_start, text_end, source, is_copied });
            }
            (read, text_start, is_copied) = (now_read, text_end, !is_copied);
        };
        run.decoding.append_mapped(run.span.of(self.document.source()), &mut self.text, &mut mark);
        mark(run.span.len(), self.text.len());
    }

    /// Moves a find from this text to the input.
    pub fn place(&self, find: Find) -> Find {
        let span = find.span();
        let piece_at = |at| &self.pieces[self.pieces.partition_point(|it| it.text_end <= at)];
        let (first, last) = (piece_at(span.start), piece_at(span.end - 1));
        let before = if first.is_copied { span.start - first.text_start } else { 0 };
        let after = if last.is_copied { last.text_end - span.end } else { 0 };
        let source =
            Span::new(first.source.start as usize + before, last.source.end as usize - after);
        find.with_span(self.document.source.file_range(source))
    }
}
