//! The syntax of a second language in a file, beside the pieces of its own.

use std::iter::once;

use super::{Markup, Piece, Pieces, find, role};
use crate::Parser;
use crate::reading::written::tape_of;
use crate::source::Span;
use crate::tokenizer::Tape;

impl Pieces {
    /// Drops each piece of Angular or Vue that is only a scrap of a server's, which reads the file
    /// first: the value in `:items={{ all }}`, or the last brace in `<p {% if a > b %}>`.
    pub(super) fn give_way_to_server(&mut self, text: &str, parser: &Parser) {
        let is_brace = |it: &Piece| it.span.of(text) == "}";
        let is_value = |it: &Piece| {
            let before = &text[..it.span.start as usize];
            before.strip_suffix(['"', '\'']).unwrap_or(before).trim_ascii_end().ends_with('=')
        };
        // All the others have the better claim to their bytes.
        let all = self.all.iter().filter(|it| !is_brace(it) && !is_value(it)).copied().collect();
        let masked = Pieces { all, ..Pieces::default() }.mask(text);
        let masked = masked.as_deref().unwrap_or(text);
        let served = find::pieces(&Markup::new(masked, &tape_of(masked, parser)), false);
        let mut dropped = Vec::new();
        for span in served.iter().filter(|it| !it.is_enclosed).map(|it| it.span) {
            let own = self.touching(span);
            // The framework's code holds all of it, or only has a string for each end.
            if own.last().is_some_and(|it| span.end <= it.span.end && !is_brace(it)) {
                continue;
            }
            let is_in_closer = |it: &Piece| span.end <= it.span.start + 2 && is_brace(it);
            let scraps = own.iter().filter(|it| it.span.start <= span.start || is_in_closer(it));
            dropped.extend(scraps.map(|it| it.span.start));
        }
        if !dropped.is_empty() {
            self.all.retain(|it| dropped.binary_search(&it.span.start).is_err());
            self.block_faults.clear();
        }
    }

    /// Adds the pieces that their delimiters show. `masked` has filler for the language's own, and
    /// `tape` is that of `masked`.
    pub(super) fn add_guessed(&mut self, text: &str, masked: &str, tape: &Tape, is_xml: bool) {
        let (markup, mut guessed) = (Markup::new(masked, tape), Vec::new());
        for piece in find::pieces(&markup, is_xml) {
            let own = self.touching(piece.span);
            if can_hold(text, tape, &piece, own) {
                guessed.push(piece);
                continue;
            }
            // Its opener was only a mention, which must not hide the real pieces after it.
            let starts = once(piece.span.start + 1).chain(own.iter().map(|it| it.span.end));
            let ends = own.iter().map(|it| it.span.start).chain([piece.span.end]);
            for (start, end) in starts.zip(ends).filter(|(start, end)| start < end) {
                guessed.extend(find::pieces_within(&markup, Span { start, end }, is_xml));
            }
        }
        if guessed.is_empty() {
            return;
        }
        self.all.extend(role::assign(text, guessed));
        self.all.sort_by_key(|piece| piece.span.start);
        self.all.dedup_by(|inner, outer| inner.span.start < outer.span.end);
    }
}

/// Whether a guessed piece takes in the language's `own` that it touches. It must be complete, and
/// they belong to no block. A CDATA section takes in any, and so does Underscore's `<# #>`.
fn can_hold(text: &str, tape: &Tape, piece: &Piece, own: &[Piece]) -> bool {
    let written = piece.span.of(text);
    let is_complete = !written.starts_with("<?") || written.ends_with("?>");
    let has_no_block = own.iter().all(|it| it.opens == 0 && it.closes == 0);
    own.is_empty()
        || written.starts_with("<![")
        || !find::is_enclosed(tape, piece.span)
            && (is_complete && has_no_block || written.starts_with("<#"))
}
