//! Following one path through a template's conditions.
//!
//! Where several branches each leave tags unbalanced, only one of them runs, so the loose tags of
//! the others are hidden. Where separate conditions open and close an element, counting proves
//! nothing, and a mismatch that they could explain is not reported.

use std::collections::HashMap;

use super::page::{Kind, Page};
use super::vocabulary;
use crate::names::Name;
use crate::probe;
use crate::template::{Piece, Role};

/// Blocks whose content is written out exactly once, or is a template of its own.
const UNCONDITIONAL: [&str; 6] = ["block", "autoescape", "spaceless", "filter", "raw", "verbatim"];
/// Loose tags beyond these are not carried out of a block, which keeps deep nesting linear.
const MOST_LOOSE: usize = 32;

#[derive(Default)]
pub(super) struct Branches {
    /// For each mark, the branch that it starts in. Empty without logic, and 0 outside all blocks.
    of_mark: Vec<u32>,
    /// For each branch, the first mark after it.
    ends: Vec<u32>,
    /// For each mark, whether it is a tag that its own branch does not balance.
    is_loose: Vec<bool>,
    doubts: HashMap<Name, Doubt>,
}

/// The loose tags of one name.
#[derive(Default)]
struct Doubt {
    count: u32,
    /// Start tags less end tags.
    surplus: i32,
    /// Template code prints such a tag, or branches disagree about it.
    is_unknowable: bool,
}

#[derive(Default)]
struct Block {
    branch: u32,
    is_conditional: bool,
    /// The tags of the current branch that are unbalanced so far.
    loose: Vec<u32>,
    /// Those of the first branch that had any.
    chosen: Vec<u32>,
}

impl Branches {
    pub fn follow(page: &mut Page<'_>) -> Branches {
        let mut branches = Branches::default();
        branches.note_printed_tags(page);
        if !page.pieces.has_logic() {
            return branches;
        }
        branches.is_loose = vec![false; page.marks.len()];
        branches.ends.push(u32::MAX);
        let mut blocks = vec![Block::default()];
        let mut pieces = page.pieces.all().iter().peekable();
        for index in 0..=page.len() {
            let start = page.marks.get(index as usize).map_or(u32::MAX, |mark| mark.span.start);
            while let Some(piece) = pieces.next_if(|piece| piece.span.start < start) {
                branches.take_piece(page, &mut blocks, piece, index);
            }
            let Some(block) = blocks.last_mut() else { break };
            branches.of_mark.push(block.branch);
            if index < page.len() {
                block.take_tag(page, index);
            }
        }
        branches
    }

    fn note_printed_tags(&mut self, page: &Page<'_>) {
        let code =
            page.pieces.all().iter().filter(|it| !it.is_enclosed && it.role != Role::Comment);
        for after_sign in code.flat_map(|piece| piece.span.of(page.text).split('<').skip(1)) {
            let mut words =
                after_sign.trim_start_matches('/').split(|c: char| !c.is_alphanumeric());
            let word = words.next().unwrap_or_default().to_ascii_lowercase();
            if let Some(name) = page.tape.names.find(&word) {
                self.doubts.entry(name).or_default().is_unknowable = true;
            }
        }
    }

    fn take_piece(&mut self, page: &mut Page<'_>, blocks: &mut Vec<Block>, piece: &Piece, at: u32) {
        let fresh = self.ends.len() as u32;
        match (piece.role, &mut blocks[..]) {
            (Role::Opens, _) => {
                let is_conditional = !UNCONDITIONAL.contains(&piece.keyword(page.text));
                blocks.push(Block { branch: fresh, is_conditional, ..Block::default() });
                self.ends.push(u32::MAX);
            }
            (Role::Branches, [_, .., block]) => {
                self.end_branch(page, block, at);
                block.branch = fresh;
                self.ends.push(u32::MAX);
            }
            (Role::Closes, [.., outer, block]) => {
                self.end_branch(page, block, at);
                for &tag in block.chosen.iter().take(MOST_LOOSE) {
                    if block.is_conditional
                        && !std::mem::replace(&mut self.is_loose[tag as usize], true)
                    {
                        let doubt = self.doubts.entry(page.name(tag)).or_default();
                        doubt.count += 1;
                        doubt.surplus += if page.mark(tag).kind == Kind::End { -1 } else { 1 };
                    }
                    outer.take_tag(page, tag);
                }
                blocks.pop();
            }
            _ => {}
        }
    }

    fn end_branch(&mut self, page: &mut Page<'_>, block: &mut Block, at: u32) {
        self.ends[block.branch as usize] = at;
        let loose = std::mem::take(&mut block.loose);
        if block.chosen.is_empty() {
            block.chosen = loose;
            return;
        }
        let shape = |tag: &u32| (page.name(*tag), page.mark(*tag).kind);
        if !loose.is_empty() && !loose.iter().map(shape).eq(block.chosen.iter().map(shape)) {
            for &tag in loose.iter().chain(block.chosen.iter().take(MOST_LOOSE)) {
                self.doubts.entry(page.name(tag)).or_default().is_unknowable = true;
            }
        }
        for tag in loose {
            page.marks[tag as usize].kind = Kind::Opaque;
        }
    }

    /// Whether the template's logic could make up for this tag's lack of a partner.
    pub fn excuses(&self, page: &Page<'_>, tag: u32) -> bool {
        self.doubts.get(&page.name(tag)).is_some_and(|doubt| {
            let is_loose = self.is_loose.get(tag as usize) == Some(&true);
            doubt.is_unknowable || doubt.count > 1 && (is_loose || doubt.surplus != 0)
        })
    }

    /// Whether logic may open or close elements of this name.
    pub fn is_in_doubt(&self, name: Name) -> bool {
        self.doubts.contains_key(&name)
    }

    pub fn of(&self, mark: u32) -> u32 {
        self.of_mark.get(mark as usize).copied().unwrap_or(0)
    }

    /// Whether the earlier mark is written out whenever the later one is.
    pub fn accompanies(&self, earlier: u32, later: u32) -> bool {
        self.ends.get(self.of(earlier) as usize).is_none_or(|&end| later < end)
    }
}

impl Block {
    fn take_tag(&mut self, page: &Page<'_>, index: u32) {
        probe::step();
        let mark = page.mark(index);
        if mark.kind == Kind::End {
            let is_start = |tag: u32| page.mark(tag).kind == Kind::Start;
            let near = self.loose.iter().rev().take(MOST_LOOSE);
            let mut open = near.take_while(|&&tag| is_start(tag));
            if let Some(depth) = open.position(|&tag| page.name(tag) == mark.name) {
                return self.loose.truncate(self.loose.len() - 1 - depth);
            }
        }
        let is_repeat =
            |last: &u32| page.name(*last) == mark.name && page.mark(*last).kind == mark.kind;
        if vocabulary::has_optional_end(mark.name) && self.loose.last().is_some_and(is_repeat) {
            self.loose.pop();
        }
        if matches!(mark.kind, Kind::Start | Kind::End) {
            self.loose.push(index);
        }
    }
}
