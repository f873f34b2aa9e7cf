//! Whitespace after a statement whose line end the engine drops.
//!
//! In `a{% endif %}⏎!` the line end prints nothing, and indenting the `!` would print a space. That
//! does not show where the output is *spaced*: where it surely ends in whitespace or at the edge of
//! a block, whichever branches were taken. A walk over the pieces works out where that is.

use super::{Finder, LOOPS, Space, after_line_end};
use crate::probe;
use crate::reading::template::{Blocks, Piece, Role, Side, stands_alone};
use crate::source::Span;
use crate::tokenizer::Lexeme;
use crate::whitespace::gaps::Gap;
use crate::whitespace::{is_blank, leading_space};

/// The content of these and of loops is printed where it stands. That of others may go anywhere.
const CONDITIONS: [&str; 4] = ["if", "unless", "case", "switch"];

pub(super) fn hold(finder: &mut Finder<'_>) {
    let pieces = &finder.page.pieces;
    if !pieces.all().iter().any(|it| !matches!(it.after, Side::Printed | Side::Trimmed)) {
        return;
    }
    let mut walk = Walk {
        text: finder.page.text(),
        blocks: Blocks::new(pieces),
        edges: vec![BlockEdges { starts_spaced: false, ends_spaced: true }; pieces.all().len()],
    };
    // The start of a loop also follows its end, which the first walk finds out about.
    walk.run(finder);
    walk.run(finder);
}

#[derive(Clone, Copy)]
struct BlockEdges {
    /// Whether the output is spaced before each branch, and after each.
    starts_spaced: bool,
    ends_spaced: bool,
}

struct Walk<'w> {
    text: &'w str,
    blocks: Blocks<'w>,
    /// For each piece that opens a block.
    edges: Vec<BlockEdges>,
}

impl Walk<'_> {
    fn run(&mut self, finder: &mut Finder<'_>) {
        // The state after the last piece, and after the whitespace behind it.
        let (mut is_spaced, mut is_spaced_after_gap, mut previous_end) = (false, false, None);
        let pieces = finder.page.pieces.all().iter().enumerate();
        for (index, piece) in pieces.filter(|(_, it)| !it.is_enclosed) {
            probe::step();
            let [before, after] = finder.around(piece);
            if previous_end != Some(before.span.start) {
                // The indentation of the first line may be dropped.
                let is_printed = before.span.start > 0 || before.span.of(self.text).contains('\n');
                is_spaced = before.is_free;
                is_spaced_after_gap = is_spaced || !before.span.is_empty() && is_printed;
            }
            let enters_spaced =
                if piece.before == Side::Trimmed { is_spaced } else { is_spaced_after_gap };
            is_spaced = self.pass(index, piece, enters_spaced) || after.is_free;
            let drops_line_end = match piece.after {
                Side::DropsLineEnd | Side::PrintsNothing => true,
                Side::DropsOwnLine | Side::NeedsLineEnd => {
                    // Whether it has its line to itself must not change, if that can show.
                    if !is_spaced || !enters_spaced && !before.span.is_empty() {
                        finder.hold(before.span, Gap::Shaped);
                        finder.hold(after.span, Gap::Shaped);
                    }
                    // Ruby's own ERB, unlike Erubi, drops it after `-%>` wherever that stands.
                    stands_alone(self.text, piece.span) || piece.span.of(self.text).ends_with("-%>")
                }
                _ => false,
            };
            if drops_line_end && !is_spaced && !precedes_spaced_script(finder, after) {
                finder.keep_what_is_printed(after.span);
            }
            is_spaced_after_gap = is_spaced || self.prints_space(piece, after, drops_line_end);
            previous_end = Some(piece.span.end);
        }
    }

    /// Whether the output is spaced after a piece, given whether it is before.
    fn pass(&mut self, index: usize, piece: &Piece, mut is_spaced: bool) -> bool {
        let may_print = match piece.role {
            Role::Output | Role::Statement => true,
            Role::Comment => false,
            _ => piece.opens > 1 || piece.closes > 1 || has_other_code(piece.span.of(self.text)),
        };
        if let Some(opener) = self.blocks.opener_of(index) {
            let edges = &mut self.edges[opener];
            edges.ends_spaced &= is_spaced && !may_print;
            is_spaced = edges.starts_spaced && (piece.opens > 0 || edges.ends_spaced);
        } else if piece.role == Role::Opens {
            let (keyword, edges) = (piece.keyword(self.text), &mut self.edges[index]);
            let is_in_place =
                CONDITIONS.contains(&keyword) || LOOPS.contains(&keyword) && edges.ends_spaced;
            is_spaced &= is_in_place && !may_print;
            edges.starts_spaced = is_spaced;
        } else if piece.closes > 0 {
            return false;
        }
        is_spaced && !may_print
    }

    /// Whether any of the whitespace after a piece is sure to be printed.
    fn prints_space(&self, piece: &Piece, after: Space, drops_line_end: bool) -> bool {
        let space = after.span.of(self.text);
        match piece.after {
            Side::Trimmed => false,
            // The indentation before the next statement may be dropped too.
            _ if drops_line_end => {
                let rest = match piece.after {
                    Side::DropsOwnLine | Side::NeedsLineEnd => {
                        after_line_end(space.trim_start_matches([' ', '\t']))
                    }
                    _ => after_line_end(space),
                };
                rest.map_or(!space.is_empty(), |rest| rest.contains(['\n', '\r']))
            }
            _ => !space.is_empty(),
        }
    }
}

/// Whether a piece of PHP or Ruby has more statements than the one that opens or closes a block.
fn has_other_code(piece: &str) -> bool {
    let code = piece.trim_end_matches(['?', '%', '>', '-']).trim_ascii_end().trim_end_matches(';');
    piece.starts_with('<') && code.contains(';') || piece.starts_with("<%") && code.contains('\n')
}

/// Whether a script, a style or a link comes next, which shows nothing, and after it whitespace
/// that is printed. More whitespace before it then changes nothing.
fn precedes_spaced_script(finder: &Finder<'_>, space: Space) -> bool {
    let (document, tape) = (&finder.page.masked, &finder.page.masked.tree.tape);
    let first = tape.token_at(space.span.end);
    if first >= tape.newest() || tape.start(first) != space.span.end {
        return false;
    }
    let last = match (tape.lexeme(first), document.token(first).name().as_deref()) {
        (Lexeme::StartTag, Some("link" | "meta")) => Some(first),
        (Lexeme::StartTag, Some("script" | "style")) => {
            (first..tape.newest()).take(3).find(|&it| tape.lexeme(it) == Lexeme::EndTag)
        }
        _ => None,
    };
    last.is_some_and(|last| {
        let end = tape.span(last).end;
        let rest = &finder.page.text()[end as usize..];
        let next = end + leading_space(rest.as_bytes()) as u32;
        let pieces = finder.page.pieces.touching(Span { start: end, end: next + 1 });
        // Jinja drops the last line end of a file.
        rest.starts_with(['\n', '\r'])
            && !is_blank(rest)
            && pieces.iter().all(|it| it.before != Side::Trimmed)
    })
}
