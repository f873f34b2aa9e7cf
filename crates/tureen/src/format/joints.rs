//! What each gap between two atoms is to be, and how wide any stretch is on one line.

use super::atoms::{Atom, ENDLESS, Kind, width_of};
use crate::source::{BOM, Span};
use crate::template::{Masked, Role};
use crate::whitespace::gaps::Gap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Joint {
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
}

pub(super) struct Row {
    pub atoms: Vec<Atom>,
    /// The joint before each atom.
    pub joints: Vec<Joint>,
    /// The column at which each atom would start if the whole file were one line.
    columns: Vec<u64>,
    /// For each atom, the last of those that cannot be parted from it.
    tails: Vec<u32>,
    /// For each node, the atom of its end tag, or 0.
    end_tags: Vec<u32>,
    text_start: u32,
}

impl Row {
    pub fn gap_before(&self, index: usize) -> Span {
        let start = index.checked_sub(1).map_or(self.text_start, |it| self.atoms[it].span.end);
        Span { start, end: self.atoms[index].span.start }
    }

    /// The width from the start of one atom to the next chance of a break after another.
    pub fn width(&self, first: usize, last: usize) -> u64 {
        let last = self.tails[last] as usize;
        self.columns[last] + u64::from(self.atoms[last].width) - self.columns[first]
    }

    pub fn end_tag_of(&self, start_tag: usize) -> Option<usize> {
        let atom = self.atoms[start_tag];
        (atom.kind == Kind::Start)
            .then(|| self.end_tags[atom.owner as usize] as usize)
            .filter(|&end| end > start_tag)
    }
}

pub(super) fn join(page: &Masked<'_>, atoms: Vec<Atom>) -> Row {
    let (text, count) = (page.text(), atoms.len());
    let text_start = if text.starts_with(BOM) { BOM.len() as u32 } else { 0 };
    let (joints, columns) = (Vec::with_capacity(count), Vec::with_capacity(count));
    let end_tags = vec![0; page.document.node_count()];
    let mut row = Row { atoms, joints, columns, tails: vec![0; count], end_tags, text_start };
    let mut column = 0;
    for index in 0..count {
        let (atom, written) = (&row.atoms[index], row.gap_before(index).of(text));
        let joint = match index.checked_sub(1) {
            Some(previous) => between(&row.atoms[previous], written, atom),
            None if atom.gap == Gap::Free => Joint::Glued,
            None => Joint::Frozen,
        };
        column += u64::from(match joint {
            Joint::Frozen => width_of(written),
            Joint::Glued => 0,
            Joint::Space | Joint::Soft => 1,
            Joint::Edge { touches_block: false, has_space, .. } => has_space.into(),
            Joint::Edge { .. } | Joint::Line | Joint::BlankLine => ENDLESS,
        });
        row.joints.push(joint);
        row.columns.push(column);
        column += u64::from(atom.width);
        if atom.kind == Kind::End {
            row.end_tags[atom.owner as usize] = index as u32;
        }
    }
    for index in (0..count).rev() {
        let is_held =
            matches!(row.joints.get(index + 1), Some(Joint::Frozen | Joint::Glued | Joint::Space));
        // A comment after a block may run over the width.
        let is_held =
            is_held && !(row.atoms[index].is_block && row.atoms[index + 1].kind == Kind::Comment);
        row.tails[index] = if is_held { row.tails[index + 1] } else { index as u32 };
    }
    row
}

/// 0, 1, or 2 for more.
#[inline]
fn line_ends_in(space: &str) -> usize {
    let bytes = space.as_bytes();
    let Some(first) = bytes.iter().position(|&byte| byte == b'\n' || byte == b'\r') else {
        return 0;
    };
    let rest = &bytes[first + 1 + usize::from(bytes[first..].starts_with(b"\r\n"))..];
    1 + usize::from(rest.iter().fold(false, |any, &byte| any | (byte == b'\n') | (byte == b'\r')))
}

#[inline]
fn between(before: &Atom, written: &str, after: &Atom) -> Joint {
    use Kind::{Comment, End, EndOfInput, LineBreak, Lone, LooseWord, Start, Template};
    let (lines, is_free) = (line_ends_in(written), after.gap == Gap::Free);
    let line = if lines > 1 { Joint::BlankLine } else { Joint::Line };
    let as_written = match written {
        "" => Joint::Glued,
        _ if lines > 0 => line,
        _ => Joint::Space,
    };
    let ends_block = before.is_block && before.kind != Start;
    let starts_block = after.is_block && after.kind != End;
    let is_statement = |kind| matches!(kind, Template(role) if role != Role::Output);
    let keeps_its_line = |kind| match kind {
        Template(Role::Output) => lines > 0,
        _ => matches!(kind, Comment | LooseWord | Template(_)),
    };
    match (before.kind, after.kind) {
        _ if after.gap == Gap::Frozen => Joint::Frozen,
        _ if written.is_empty() && !is_free => Joint::Glued,
        _ if after.gap == Gap::Shaped => as_written,
        (_, EndOfInput) => Joint::Line,
        (Start, _) | (_, End) => {
            let has_statement = is_statement(before.kind) || is_statement(after.kind);
            let touches_block = ends_block || starts_block || has_statement && lines > 0;
            Joint::Edge { has_space: !is_free, touches_block, may_wrap: !has_statement }
        }
        // `</div><!-- /.card -->`
        (End | Lone | LineBreak, Comment) => as_written,
        _ if ends_block || starts_block || before.kind == LineBreak => line,
        _ if keeps_its_line(before.kind) || keeps_its_line(after.kind) => as_written,
        (End | Lone, Start | Lone | LineBreak) if lines > 0 => line,
        _ if lines > 1 => Joint::BlankLine,
        (_, LineBreak) if is_free => Joint::Glued,
        _ => Joint::Soft,
    }
}
