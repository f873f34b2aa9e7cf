//! The syntax of a second language in a file, beside the pieces of its own.

use super::{Piece, Pieces, find, role};
use crate::tokenizer::Tape;

impl Pieces {
    /// Drops each piece of a component that takes only one end of a server's, as Vue's value does
    /// in `:items={{ all }}`. The server reads the file first. `tape` is that of the real text.
    pub(super) fn give_way_to_server(&mut self, text: &str, tape: &Tape) {
        let mut dropped = Vec::new();
        for served in find::pieces(text, tape, false).iter().filter(|it| !it.is_enclosed) {
            let own = self.touching(served.span);
            let takes_start = |it: &Piece| it.span.start <= served.span.start;
            let takes_end = |it: &Piece| served.span.end <= it.span.end;
            // The first brace of `@if (a) {{{ b }}}` or of `{#if a}` is the block's.
            if own.first().is_some_and(|it| it.opens > 0 && takes_start(it)) {
                continue;
            }
            let cutting = own.iter().filter(|it| takes_start(it) != takes_end(it));
            dropped.extend(cutting.map(|it| it.span.start));
        }
        if !dropped.is_empty() {
            self.all.retain(|it| dropped.binary_search(&it.span.start).is_err());
            self.block_faults.clear();
        }
    }

    /// Adds those that lie between the language's own pieces, or are complete and take in some that
    /// belong to no block. A CDATA section takes in any, and so does the `<# #>` of an Underscore
    /// template.
    pub(super) fn add_guessed(&mut self, text: &str, tape: &Tape, mut guessed: Vec<Piece>) {
        guessed.retain(|piece| {
            let (written, own) = (piece.span.of(text), self.touching(piece.span));
            let is_complete = !written.starts_with("<?") || written.ends_with("?>");
            let has_no_block = own.iter().all(|it| it.opens == 0 && it.closes == 0);
            own.is_empty()
                || written.starts_with("<![")
                || !find::is_enclosed(tape, piece.span)
                    && (is_complete && has_no_block || written.starts_with("<#"))
        });
        if guessed.is_empty() {
            return;
        }
        self.all.extend(role::assign(text, guessed));
        self.all.sort_by_key(|piece| piece.span.start);
        self.all.dedup_by(|inner, outer| inner.span.start < outer.span.end);
    }
}
