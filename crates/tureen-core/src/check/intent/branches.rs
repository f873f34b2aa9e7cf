//! Following one path through a template's conditions.
//!
//! In `{% if a %}<div class=a>{% else %}<div>{% endif %}` only one branch runs, so the unbalanced
//! tags of the others are hidden. In `{% if a %}<b>{% endif %}…{% if a %}</b>{% endif %}` counting
//! proves nothing, and a mismatch that such conditions could explain is not reported.

use std::collections::HashMap;

use super::page::{ItemId, Kind, Page};
use crate::probe;
use crate::reading::template::{Piece, Role};
use crate::spec::Name;

/// Blocks whose content is written out exactly once, or is a template of its own.
const UNCONDITIONAL: [&str; 6] = ["block", "autoescape", "spaceless", "filter", "raw", "verbatim"];
const EXITS: [&str; 4] = ["return;", "exit;", "die;", "continue;"];
/// Unbalanced tags beyond these are not carried out of a block, which keeps deep nesting linear.
const MOST_UNBALANCED: usize = 32;

/// One branch of one block. The default stands for what is outside all blocks.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct BranchId(u32);

#[derive(Default)]
pub struct Branches {
    /// The branch in which each item starts, and the end of the page. Empty without logic.
    of_item: Vec<BranchId>,
    /// For each branch, the first item after it.
    ends: Vec<Option<ItemId>>,
    /// For each item, whether it is a tag that its own branch does not balance.
    is_unbalanced: Vec<bool>,
    conditional: HashMap<Name, ConditionalTags>,
}

/// The tags of one name that a condition writes without their partners.
#[derive(Default)]
struct ConditionalTags {
    count: u32,
    /// Start tags less end tags.
    surplus: i32,
    /// Template code prints such a tag, or branches disagree about it.
    is_unknowable: bool,
}

#[derive(Default)]
struct Block {
    branch: BranchId,
    is_conditional: bool,
    /// The tags of the current branch that are unbalanced so far.
    unbalanced: Vec<ItemId>,
    /// Those of the first branch that had any.
    chosen: Vec<ItemId>,
}

impl Branches {
    pub fn follow(page: &mut Page<'_>) -> Branches {
        let mut branches = Branches::default();
        // The code of a component cannot print half an element.
        if !page.pieces.has_components() {
            branches.note_printed_tags(page);
        }
        if !page.pieces.has_logic() {
            return branches;
        }
        branches.is_unbalanced = vec![false; page.items.len()];
        let mut blocks = vec![Block { branch: branches.start_branch(), ..Block::default() }];
        let mut pieces = page.pieces.all().iter().peekable();
        for id in page.ids().chain([page.end()]) {
            let start = page.items.get(id.index()).map(|item| item.span.start);
            while let Some(piece) = pieces.next_if(|it| start.is_none_or(|at| it.span.start < at)) {
                branches.take_piece(page, &mut blocks, piece, id);
            }
            let Some(block) = blocks.last_mut() else { break };
            branches.of_item.push(block.branch);
            if id < page.end() {
                block.take_tag(page, id);
            }
        }
        branches
    }

    /// `<?php echo '<div>' ?>` may open or close any number of `div`s.
    fn note_printed_tags(&mut self, page: &Page<'_>) {
        let code =
            page.pieces.all().iter().filter(|it| !it.is_enclosed && it.role != Role::Comment);
        for after_sign in code.flat_map(|piece| piece.span.of(page.text).split('<').skip(1)) {
            let mut words =
                after_sign.trim_start_matches('/').split(|c: char| !c.is_alphanumeric());
            let word = words.next().unwrap_or_default().to_ascii_lowercase();
            if let Some(name) = page.tape.names.find(&word) {
                self.conditional.entry(name).or_default().is_unknowable = true;
            }
        }
    }

    fn start_branch(&mut self) -> BranchId {
        self.ends.push(None);
        BranchId(self.ends.len() as u32 - 1)
    }

    fn take_piece(
        &mut self,
        page: &mut Page<'_>,
        blocks: &mut Vec<Block>,
        piece: &Piece,
        at: ItemId,
    ) {
        // In `<?php if ($a): ?></div><?php return; endif ?>`, what follows never sees that tag.
        let leaves = |word: &&str| piece.span.of(page.text).contains(word);
        if let [_, .., block] = &mut blocks[..]
            && !block.unbalanced.is_empty()
            && EXITS.iter().any(leaves)
        {
            while let Some(tag) = block.unbalanced.pop_if(|it| page[*it].kind == Kind::End) {
                page.items[tag].kind = Kind::Opaque;
            }
        }
        // The last block that it closes and the first that it opens are one, as for an `else`.
        let is_branch = piece.closes > 0 && piece.opens > 0;
        for _ in u32::from(is_branch)..piece.closes {
            self.close_block(page, blocks, at);
        }
        if is_branch && let [_, .., block] = &mut blocks[..] {
            self.end_branch(page, block, at);
            block.branch = self.start_branch();
        }
        for _ in u32::from(is_branch)..piece.opens {
            let is_conditional = !UNCONDITIONAL.contains(&piece.keyword(page.text));
            let branch = self.start_branch();
            blocks.push(Block { branch, is_conditional, ..Block::default() });
        }
    }

    fn close_block(&mut self, page: &mut Page<'_>, blocks: &mut Vec<Block>, at: ItemId) {
        let [.., outer, block] = &mut blocks[..] else { return };
        self.end_branch(page, block, at);
        for &tag in block.chosen.iter().take(MOST_UNBALANCED) {
            if block.is_conditional && !std::mem::replace(&mut self.is_unbalanced[tag], true) {
                let tags = self.conditional.entry(page[tag].name).or_default();
                tags.count += 1;
                tags.surplus += if page[tag].kind == Kind::End { -1 } else { 1 };
            }
            outer.take_tag(page, tag);
        }
        blocks.pop();
    }

    fn end_branch(&mut self, page: &mut Page<'_>, block: &mut Block, at: ItemId) {
        self.ends[block.branch.0 as usize] = Some(at);
        let unbalanced = std::mem::take(&mut block.unbalanced);
        if block.chosen.is_empty() {
            block.chosen = unbalanced;
            return;
        }
        let shape = |&tag: &ItemId| (page[tag].name, page[tag].kind);
        let agree = unbalanced.iter().map(shape).eq(block.chosen.iter().map(shape));
        if !unbalanced.is_empty() && !agree {
            for &tag in unbalanced.iter().chain(block.chosen.iter().take(MOST_UNBALANCED)) {
                self.conditional.entry(page[tag].name).or_default().is_unknowable = true;
            }
        }
        for tag in unbalanced {
            page.items[tag].kind = Kind::Opaque;
        }
    }

    /// Whether the template's logic could make up for this tag's lack of a partner.
    pub fn may_supply_partner(&self, page: &Page<'_>, tag: ItemId) -> bool {
        self.conditional.get(&page[tag].name).is_some_and(|tags| {
            let is_unbalanced = self.is_unbalanced.get(tag.index()) == Some(&true);
            tags.is_unknowable || tags.count > 1 && (is_unbalanced || tags.surplus != 0)
        })
    }

    /// Whether logic may open or close elements of this name.
    pub fn may_open_or_close(&self, name: Name) -> bool {
        self.conditional.contains_key(&name)
    }

    pub fn of(&self, item: ItemId) -> BranchId {
        self.of_item.get(item.index()).copied().unwrap_or_default()
    }

    /// Whether the earlier item is written out whenever the later one is.
    pub fn accompanies(&self, earlier: ItemId, later: ItemId) -> bool {
        let end = self.ends.get(self.of(earlier).0 as usize).copied().flatten();
        end.is_none_or(|end| later < end)
    }
}

impl Block {
    fn take_tag(&mut self, page: &Page<'_>, id: ItemId) {
        probe::step();
        let tag = &page[id];
        if tag.kind == Kind::End {
            let near = self.unbalanced.iter().rev().take(MOST_UNBALANCED);
            let mut open = near.take_while(|&&it| page[it].kind == Kind::Start);
            if let Some(depth) = open.position(|&it| page[it].name == tag.name) {
                return self.unbalanced.truncate(self.unbalanced.len() - 1 - depth);
            }
        }
        // In `<li>a<li>b` only the second is still open.
        let is_repeat = |&last: &ItemId| page[last].name == tag.name && page[last].kind == tag.kind;
        if tag.name.has_optional_end() && self.unbalanced.last().is_some_and(is_repeat) {
            self.unbalanced.pop();
        }
        if matches!(tag.kind, Kind::Start | Kind::End) {
            self.unbalanced.push(id);
        }
    }
}
