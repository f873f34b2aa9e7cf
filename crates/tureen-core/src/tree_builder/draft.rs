//! The tree while it is being built.
//!
//! Nearly every node is appended to the innermost open element, which keeps ids in tree order
//! for free. So appending only notes the parent. Sibling links are worked out when a rule first
//! moves a node, and such a tree is put back in order at the end.

use super::record::{Link, NO_NODE, NodeKind, NodeRecord, ROOT};
use crate::probe;
use crate::tokenizer::Run;

/// How far back to look for a last child before paying for links.
const LOOK_BACK: usize = 8;

/// A place for a new node: in `parent`, before `before` or else last.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub parent: u32,
    pub before: Option<u32>,
}

impl Place {
    pub fn last_in(parent: u32) -> Place {
        Place { parent, before: None }
    }
}

/// The root is nobody's child or sibling, so its id stands for "none".
#[derive(Clone, Copy, Default)]
struct Family {
    first: u32,
    last: u32,
    previous: u32,
    next: u32,
}

fn some(id: u32) -> Option<u32> {
    (id != ROOT).then_some(id)
}

pub(crate) struct Draft {
    nodes: Vec<NodeRecord>,
    runs: Vec<Link>,
    /// Covers a prefix of `nodes`. The nodes after it were all appended.
    families: Vec<Family>,
    /// How many nodes there were when the stack first stopped being the path to the last node.
    disturbed_at: Option<usize>,
    moved: bool,
}

impl std::ops::Index<u32> for Draft {
    type Output = NodeRecord;

    #[inline(always)]
    fn index(&self, id: u32) -> &NodeRecord {
        &self.nodes[id as usize]
    }
}

impl std::ops::IndexMut<u32> for Draft {
    #[inline(always)]
    fn index_mut(&mut self, id: u32) -> &mut NodeRecord {
        &mut self.nodes[id as usize]
    }
}

impl Draft {
    pub fn new(root: NodeRecord, input_length: usize) -> Draft {
        let mut nodes = Vec::with_capacity(input_length / 28 + 16);
        nodes.push(root);
        Draft { nodes, runs: vec![], families: vec![], disturbed_at: None, moved: probe::plain() }
    }

    #[inline(always)]
    pub fn len(&self) -> u32 {
        self.nodes.len() as u32
    }

    /// Call before adding to anything but the current node, or changing the stack in mid-way.
    pub fn disturb(&mut self) {
        self.disturbed_at.get_or_insert(self.nodes.len());
    }

    #[inline(always)]
    pub fn append(&mut self, parent: u32, record: NodeRecord) -> u32 {
        let id = self.len();
        self.nodes.push(NodeRecord { parent, end: id + 1, ..record });
        id
    }

    #[inline]
    pub fn insert(&mut self, place: Place, record: NodeRecord) -> u32 {
        if place.before.is_none() {
            return self.append(place.parent, record);
        }
        let id = self.append(NO_NODE, record);
        self.move_to(id, place);
        id
    }

    /// Adds to the text node just before `place`, or else makes one.
    #[inline]
    pub fn insert_text(&mut self, place: Place, run: Run) {
        match self.text_before(place) {
            Some(id) => self.extend_text(id, run),
            None => _ = self.insert(place, NodeRecord::text(run)),
        }
    }

    /// Whether it is plain to see that the last child of `parent`, the current node, is not text.
    #[inline(always)]
    pub fn ends_with_non_text(&self, parent: u32) -> bool {
        let last = &self[self.len() - 1];
        let is_text = (last.kind == NodeKind::Text) & (last.parent == parent);
        self.disturbed_at.is_none() & !self.moved & !is_text
    }

    #[inline]
    fn text_before(&mut self, place: Place) -> Option<u32> {
        let previous = match place.before {
            Some(before) => some(self.family(before).previous)?,
            None if self.disturbed_at.is_none() && !self.moved => self.len() - 1,
            None => self.last_child(place.parent)?,
        };
        let record = &self[previous];
        (record.kind == NodeKind::Text && record.parent == place.parent).then_some(previous)
    }

    pub fn extend_text(&mut self, id: u32, run: Run) {
        let record = &mut self.nodes[id as usize];
        if let Some(first) = record.only_run() {
            if first.span.end == run.span.start && first.decoding == run.decoding {
                record.close = run.span.end;
                return;
            }
            let link = self.runs.len() as u32;
            (record.open, record.close, record.decoding) = (link, link, None);
            self.runs.push(Link { run: first, next: u32::MAX });
        }
        let link = self.runs.len() as u32;
        self.runs[record.close as usize].next = link;
        record.close = link;
        self.runs.push(Link { run, next: u32::MAX });
    }

    pub fn runs(&self, id: u32) -> impl Iterator<Item = Run> {
        self[id].runs(&self.runs)
    }

    fn last_child(&mut self, parent: u32) -> Option<u32> {
        let mut unlinked = (self.families.len() as u32..self.len()).rev().take(LOOK_BACK);
        match unlinked.find(|&id| id == parent || self[id].parent == parent) {
            Some(id) => (id != parent).then_some(id),
            None => some(self.family(parent).last),
        }
    }

    pub fn first_child(&mut self, id: u32) -> Option<u32> {
        some(self.family(id).first)
    }

    pub fn next_sibling(&mut self, id: u32) -> Option<u32> {
        some(self.family(id).next)
    }

    /// The node after `id` in tree order, within `scope`.
    pub fn next_within(&mut self, mut id: u32, scope: u32) -> Option<u32> {
        if let Some(child) = self.first_child(id) {
            return Some(child);
        }
        while id != scope {
            if let Some(next) = self.next_sibling(id) {
                return Some(next);
            }
            id = self[id].parent;
        }
        None
    }

    pub fn detach(&mut self, id: u32) {
        probe::step();
        self.moved = true;
        let Family { previous, next, .. } = self.family(id);
        let parent = std::mem::replace(&mut self[id].parent, NO_NODE);
        if parent != NO_NODE {
            self.join(parent, previous, next);
        }
        let family = &mut self.families[id as usize];
        (family.previous, family.next) = (ROOT, ROOT);
    }

    pub fn move_to(&mut self, id: u32, place: Place) {
        self.detach(id);
        self[id].parent = place.parent;
        let next = place.before.unwrap_or(ROOT);
        let previous = match place.before {
            Some(before) => self.family(before).previous,
            None => self.family(place.parent).last,
        };
        self.join(place.parent, previous, id);
        self.join(place.parent, id, next);
    }

    /// Makes two children of `parent` neighbours. Either may be "none".
    #[inline(always)]
    fn join(&mut self, parent: u32, left: u32, right: u32) {
        match left {
            ROOT => self.families[parent as usize].first = right,
            _ => self.families[left as usize].next = right,
        }
        match right {
            ROOT => self.families[parent as usize].last = left,
            _ => self.families[right as usize].previous = left,
        }
    }

    #[inline]
    fn family(&mut self, id: u32) -> Family {
        if self.families.len() < self.nodes.len() {
            self.link_appended();
        }
        self.families[id as usize]
    }

    fn link_appended(&mut self) {
        let first = self.families.len() as u32;
        self.families.resize(self.nodes.len(), Family::default());
        for id in first..self.len() {
            probe::step();
            let parent = self[id].parent;
            if parent != NO_NODE {
                let last = std::mem::replace(&mut self.families[parent as usize].last, id);
                self.join(parent, last, id);
            }
        }
    }

    /// The nodes in tree order, without those that were detached, and the runs of their text.
    pub fn finish(mut self) -> (Vec<NodeRecord>, Vec<Link>) {
        self[ROOT].end = self.len();
        if self.moved || self.disturbed_at.is_some_and(|from| !self.mend_ends(from as u32)) {
            self.put_in_tree_order();
        }
        (self.nodes, self.runs)
    }

    /// Sets `end` anew wherever it may be stale. Fails if ids turn out not to be in tree order.
    fn mend_ends(&mut self, from: u32) -> bool {
        for id in from..=self.len() {
            let parent = self.nodes.get(id as usize).map_or(ROOT, |record| record.parent);
            let mut ended = id - 1;
            while ended > parent {
                probe::step();
                self[ended].end = id;
                ended = self[ended].parent;
            }
            if ended != parent {
                return false;
            }
        }
        true
    }

    /// It works in place, since a second vector of nodes would be a third of the peak memory.
    fn put_in_tree_order(&mut self) {
        let mut new_ids = self.number_in_tree_order();
        self.families = Vec::new();
        let count = self[ROOT].end;
        for node in &mut self.nodes {
            node.parent = new_ids.get(node.parent as usize).copied().unwrap_or(NO_NODE);
        }
        for id in 0..new_ids.len() {
            // Each swap takes one node to its place. A detached node has none, and is pushed on.
            while new_ids[id] != id as u32 && new_ids[id] != NO_NODE {
                probe::step();
                let place = new_ids[id] as usize;
                self.nodes.swap(id, place);
                new_ids.swap(id, place);
            }
        }
        self.nodes.truncate(count as usize);
    }

    /// The id that each node is to have, or `NO_NODE`. It also sets each `end` by those ids.
    fn number_in_tree_order(&mut self) -> Vec<u32> {
        self.link_appended();
        let mut new_ids = vec![NO_NODE; self.nodes.len()];
        let (mut id, mut count) = (ROOT, 0);
        loop {
            probe::step();
            new_ids[id as usize] = count;
            count += 1;
            if let Some(child) = some(self.families[id as usize].first) {
                id = child;
                continue;
            }
            loop {
                self[id].end = count;
                match some(self.families[id as usize].next) {
                    Some(next) => break id = next,
                    None if id == ROOT => return new_ids,
                    None => id = self[id].parent,
                }
            }
        }
    }
}
