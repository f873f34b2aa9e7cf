//! What each gap between two atoms is to be, and how wide any stretch is on one line.

use super::atoms::{Atom, ENDLESS, Inside, Kind, line_ends, width_of};
use crate::reading::Reading;
use crate::reading::template::Role;
use crate::scan::Stretch;
use crate::source::{BOM, Span};
use crate::whitespace::gaps::Gap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fill {
    Frozen,
    Glued,
    Space,
    /// A space, or a line break if what follows does not fit.
    Soft,
    /// Just inside a tag: a line break if the element is spread over lines.
    Edge {
        has_space: bool,
        touches_block: bool,
        may_wrap: bool,
    },
    Line,
    BlankLine,
    /// One line end or two, and some indentation even at the outermost level.
    Indented {
        line_ends: u8,
    },
}

impl Fill {
    /// Whether it is a line break, whatever the width.
    pub fn is_line(self) -> bool {
        matches!(self, Fill::Line | Fill::BlankLine | Fill::Indented { .. })
    }
}

pub(super) struct Sequence {
    pub atoms: Vec<Atom>,
    /// The fill before each atom.
    pub fills: Vec<Fill>,
    /// The column at which each atom would start if the whole file were one line.
    columns: Vec<u64>,
    /// For each atom, the last of those that cannot be parted from it.
    tails: Vec<u32>,
    /// For each node, the atom of its end tag, or 0.
    end_tags: Vec<u32>,
    text_start: u32,
}

impl Sequence {
    #[inline]
    pub fn gap_before(&self, index: usize) -> Span {
        let start = index.checked_sub(1).map_or(self.text_start, |it| self.atoms[it].span.end);
        Span { start, end: self.atoms[index].span.start }
    }

    /// The width from the start of one atom to the next chance of a break after another.
    #[inline]
    pub fn width(&self, first: usize, last: usize) -> u64 {
        let last = self.tails[last] as usize;
        self.columns[last] + u64::from(self.atoms[last].width) - self.columns[first]
    }

    #[inline]
    pub fn end_tag_of(&self, start_tag: usize) -> Option<usize> {
        let atom = &self.atoms[start_tag];
        (atom.kind == Kind::Start)
            .then(|| self.end_tags[atom.owner as usize] as usize)
            .filter(|&end| end > start_tag)
    }
}

pub(super) fn decide(page: &Reading<'_>, atoms: Vec<Atom>) -> Sequence {
    let (text, count) = (page.text(), atoms.len());
    let text_start = if text.starts_with(BOM) { BOM.len() as u32 } else { 0 };
    let (fills, columns) = (Vec::with_capacity(count), Vec::with_capacity(count));
    let end_tags = vec![0; page.masked.node_count()];
    let mut sequence =
        Sequence { atoms, fills, columns, tails: vec![0; count], end_tags, text_start };
    let (mut column, keeps_lines) = (0, page.pieces.dialect.is_some());
    for index in 0..count {
        let (atom, gap) = (&sequence.atoms[index], sequence.gap_before(index));
        let written = Stretch::new(text, gap.range());
        let fill = match index.checked_sub(1) {
            Some(previous) => between(&sequence.atoms[previous], written, atom, keeps_lines),
            None if atom.gap == Gap::Free => Fill::Glued,
            None => Fill::Frozen,
        };
        column += u64::from(match fill {
            Fill::Frozen => width_of(text, gap),
            Fill::Glued => 0,
            Fill::Space | Fill::Soft => 1,
            Fill::Edge { touches_block: false, has_space, .. } => has_space.into(),
            Fill::Edge { .. } | Fill::Line | Fill::BlankLine | Fill::Indented { .. } => ENDLESS,
        });
        sequence.fills.push(fill);
        sequence.columns.push(column);
        column +=
            if atom.inside == Inside::Words { atom.span.len() as u64 } else { atom.width.into() };
        if atom.kind == Kind::End {
            sequence.end_tags[atom.owner as usize] = index as u32;
        }
    }
    for index in (0..count).rev() {
        let is_held =
            matches!(sequence.fills.get(index + 1), Some(Fill::Frozen | Fill::Glued | Fill::Space));
        // A comment after a block may run over the width.
        let is_held = is_held
            && !(sequence.atoms[index].is_block && sequence.atoms[index + 1].kind == Kind::Comment);
        sequence.tails[index] = if is_held { sequence.tails[index + 1] } else { index as u32 };
    }
    sequence
}

/// 0, 1, or 2 for more.
#[inline(always)]
fn line_ends_in(space: Stretch<'_>) -> usize {
    if let [] | [b' '] = space.bytes() {
        return 0;
    }
    match space.from(space.find(line_ends)) {
        rest if rest.is_empty() => 0,
        rest => {
            let length = if rest.bytes().starts_with(b"\r\n") { 2 } else { 1 };
            1 + usize::from(rest.from(rest.start + length).has(line_ends))
        }
    }
}

/// `keeps_lines` is for templates, whose authors lay out components and inline tags as blocks.
#[inline]
fn between(before: &Atom, written: Stretch<'_>, after: &Atom, keeps_lines: bool) -> Fill {
    use Kind::{Comment, End, EndOfInput, LineBreak, Lone, Start, Template};
    let is_free = after.gap == Gap::Free;
    if after.gap == Gap::Frozen {
        return Fill::Frozen;
    } else if written.is_empty() && !is_free {
        return Fill::Glued;
    }
    let lines = line_ends_in(written);
    let line = if lines > 1 { Fill::BlankLine } else { Fill::Line };
    let as_written = match lines {
        _ if written.is_empty() => Fill::Glued,
        0 => Fill::Space,
        _ => line,
    };
    let ends_block = before.is_block && before.kind != Start;
    let starts_block = after.is_block && after.kind != End;
    let is_statement = |kind| matches!(kind, Template(role) if role != Role::Output);
    let keeps_its_line = |kind| match kind {
        Template(Role::Output) => lines > 0,
        _ => matches!(kind, Comment | Template(_)),
    };
    match (before.kind, after.kind) {
        _ if after.gap == Gap::Indented => Fill::Indented { line_ends: lines as u8 },
        _ if after.gap == Gap::Shaped => as_written,
        (_, EndOfInput) => Fill::Line,
        (Start, _) | (_, End) => {
            let has_statement = is_statement(before.kind) || is_statement(after.kind);
            let is_beside_tag = match before.kind {
                Start => matches!(after.kind, Start | Lone | Comment),
                inner => matches!(inner, End | Lone),
            };
            let keeps_line = has_statement || keeps_lines && (!is_free || is_beside_tag);
            let touches_block = ends_block || starts_block || keeps_line && lines > 0;
            Fill::Edge { has_space: !is_free, touches_block, may_wrap: !has_statement }
        }
        // `</div><!-- /.card -->`
        (End | Lone | LineBreak, Comment) => as_written,
        _ if ends_block || starts_block || before.kind == LineBreak => line,
        _ if keeps_its_line(before.kind) || keeps_its_line(after.kind) => as_written,
        (End | Lone, Start | Lone | LineBreak) if lines > 0 => line,
        _ if lines > 1 => Fill::BlankLine,
        (_, LineBreak) if is_free => Fill::Glued,
        _ => Fill::Soft,
    }
}
