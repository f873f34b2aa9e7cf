//! Whitespace that a browser would not mind changed, but a template's engine would.
//!

mod dropped_line_ends;

use super::gaps::Gap;
use super::{is_blank, leading_space, trim};
use crate::document::nodes_of_tokens;
use crate::reading::Reading;
use crate::reading::template::{Blocks, Piece, Role, Side};
use crate::scan::Stretch;
use crate::source::{BOM, Span};
use crate::tokenizer::Lexeme;
use crate::tree_builder::record::NO_NODE;
use crate::{Dialect, Node, probe};

const LOOPS: [&str; 6] = ["for", "foreach", "forelse", "each", "while", "range"];

#[derive(Default)]
pub(crate) struct Holds {
    /// The most that may be done with the whitespace that starts at each offset, in order.
    gaps: Vec<(u32, Gap)>,
    /// The texts whose lines must stay, in order.
    texts: Vec<Span>,
}

impl Holds {
    /// `gaps` are those between the tokens.
    pub fn find(page: &Reading<'_>, gaps: &[Gap]) -> Holds {
        if !page.is_template {
            return Holds::default();
        }
        let mut finder = Finder { page, gaps, holds: Holds::default() };
        finder.beside_pieces();
        finder.in_packed_loops();
        dropped_line_ends::hold(&mut finder);
        match page.pieces.dialect {
            Some(Dialect::Vue) => finder.between_tags(),
            Some(Dialect::Angular | Dialect::Svelte) => {}
            _ => finder.outside_elements(),
        }
        finder.holds.gaps.sort_unstable();
        finder.holds
    }

    /// What may be done with the whitespace that starts at `start`, given what a browser allows.
    #[inline]
    pub fn limit(&self, start: u32, gap: Gap) -> Gap {
        if self.gaps.is_empty() && self.texts.is_empty() { gap } else { self.search(start, gap) }
    }

    fn search(&self, start: u32, gap: Gap) -> Gap {
        let held = self.gaps.get(self.gaps.partition_point(|it| it.0 < start));
        let held = held.filter(|it| it.0 == start).map_or(gap, |it| it.1.min(gap));
        let text = self.texts.get(self.texts.partition_point(|text| text.end <= start));
        let keeps_lines = held == Gap::Kept && text.is_some_and(|text| text.start < start);
        if keeps_lines { Gap::Shaped } else { held }
    }
}

/// Whether a text is outside all elements. A start tag that only one branch closes stays open in
/// the tree.
fn is_at_top(text: Node<'_>) -> bool {
    let parent = text.document.record(text.record().parent);
    !parent.has_end_tag && !parent.name.has_optional_end()
}

/// What follows the first line end, if the whitespace starts with one.
fn after_line_end(space: &str) -> Option<&str> {
    space.strip_prefix("\r\n").or_else(|| space.strip_prefix(['\n', '\r']))
}

struct Finder<'f> {
    page: &'f Reading<'f>,
    gaps: &'f [Gap],
    holds: Holds,
}

/// The whitespace on one side of a piece, and whether a browser never shows it.
#[derive(Clone, Copy)]
struct Space {
    span: Span,
    is_free: bool,
}

impl Finder<'_> {
    fn hold(&mut self, space: Span, gap: Gap) {
        self.holds.gaps.push((space.start, gap));
    }

    fn around(&self, piece: &Piece) -> [Space; 2] {
        let (text, tape) = (self.page.masked.source(), &self.page.masked.tree.tape);
        let (start, end) = (piece.span.start as usize, piece.span.end as usize);
        let before = Span::new(text[..start].trim_ascii_end().len(), start);
        let after = Span::new(end, end + leading_space(&text.as_bytes()[end..]));
        let token = tape.token_at(piece.span.start);
        let (whole, is_text) = (tape.span(token), tape.lexeme(token) == Lexeme::Text);
        let is_free = |gap: u32| is_text && self.gaps[gap as usize] == Gap::Free;
        [
            Space { span: before, is_free: before.start == whole.start && is_free(token) },
            Space { span: after, is_free: after.end == whole.end && is_free(token + 1) },
        ]
    }

    fn beside_pieces(&mut self) {
        let (page, tape) = (self.page, &self.page.masked.tree.tape);
        for piece in page.pieces.all().iter().filter(|it| !it.is_enclosed) {
            probe::step();
            let [before, after] = self.around(piece);
            for (side, space) in [(piece.before, before.span), (piece.after, after.span)] {
                match side {
                    Side::Fixed => self.hold(space, Gap::Frozen),
                    Side::NeedsLineEnd => self.hold(space, Gap::Shaped),
                    Side::PrintsNothing => self.keep_what_is_printed(space),
                    _ => {}
                }
            }
            // `<p>{{ text }}</p>` is how one writes for a linked sheet's `white-space: pre-wrap`.
            let token = tape.token_at(piece.span.start);
            if piece.role == Role::Output
                && tape.span(token) == piece.span
                && tape.lexeme(token.saturating_sub(1)) == Lexeme::StartTag
                && tape.lexeme(token + 1) == Lexeme::EndTag
            {
                self.hold(before.span, Gap::Frozen);
                self.hold(after.span, Gap::Frozen);
            }
        }
    }

    /// `{% for a in b %}<li>⏎…⏎</li>{% endfor %}` is how one writes for a linked sheet that makes
    /// the items inline: the body has lines, but none between one round and the next.
    fn in_packed_loops(&mut self) {
        let (page, blocks) = (self.page, Blocks::new(&self.page.pieces));
        let line_of = |piece: &Piece| {
            page.original.source.line_starts().partition_point(|&start| start <= piece.span.start)
        };
        for (opener, closer) in blocks.indexes() {
            let [opener, closer] = [opener, closer].map(|index| &page.pieces.all()[index]);
            let ([_, first], [last, _]) = (self.around(opener), self.around(closer));
            if LOOPS.contains(&opener.keyword(page.text()))
                && first.span.is_empty()
                && last.span.is_empty()
                && line_of(opener) < line_of(closer)
            {
                self.hold(first.span, Gap::Frozen);
                self.hold(last.span, Gap::Frozen);
            }
        }
    }

    /// For whitespace whose first line end is dropped: the rest must stay empty, or not empty.
    fn keep_what_is_printed(&mut self, space: Span) {
        let is_indented =
            after_line_end(space.of(self.page.text())).is_some_and(|it| !it.is_empty());
        self.hold(space, if is_indented { Gap::Indented } else { Gap::Frozen });
    }

    /// Vue drops whitespace between two elements if it has a line end, and otherwise prints a space.
    fn between_tags(&mut self) {
        let document = &*self.page.masked;
        let nodes = nodes_of_tokens(document);
        for text in document.tokens().filter(|it| it.lexeme() == Lexeme::Text) {
            let is_inner =
                |node: Node<'_>| node.previous_sibling().and(node.next_sibling()).is_some();
            let node = nodes[text.index as usize];
            if self.gaps[text.index as usize] == Gap::Kept
                && is_blank(text.source())
                && node != NO_NODE
                && is_inner(document.at(node))
            {
                self.hold(text.text_span(), Gap::Shaped);
            }
        }
    }

    /// Text outside all elements may end up in a script or a mail, so its lines stay. And a part of
    /// a page may be printed in mid-line, where whitespace at its ends would show.
    fn outside_elements(&mut self) {
        let document = &*self.page.masked;
        let nodes = nodes_of_tokens(document);
        for text in document.tokens().filter(|it| it.lexeme() == Lexeme::Text) {
            let node = nodes[text.index as usize];
            if node != NO_NODE && is_at_top(document.at(node)) {
                let words = trim(Stretch::new(document.source(), text.text_span().range()));
                self.holds.texts.push(Span::new(words.start, words.end));
            }
        }
        let text = document.source();
        let start = if text.starts_with(BOM) { BOM.len() } else { 0 };
        if self.gaps[usize::from(start > 0)] != Gap::Free {
            self.hold(Span::new(start, start), Gap::Frozen);
        }
        // A block that is still open goes on after the end of the file.
        let end = text.trim_ascii_end().len();
        if self.gaps[self.gaps.len() - 1] != Gap::Free || !text[..end].ends_with('>') {
            self.hold(Span::new(end, end), Gap::Frozen);
        }
    }
}
