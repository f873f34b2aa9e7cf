//! Copying nodes, within a budget.
//!
//! Reopened formatting elements and `selectedcontent` can make the standard's tree quadratic in
//! the input. Counting the bytes that copies repeat keeps its serialization linear as well.

use super::Builder;
use super::draft::Place;
use super::record::{NodeKind, NodeRecord, Origin};
use crate::{Error, probe};

#[derive(Clone, Copy)]
struct Amount {
    nodes: usize,
    bytes: usize,
}

pub(super) struct Budget {
    spent: Amount,
    limit: Amount,
}

impl Budget {
    pub fn new(input_length: usize) -> Budget {
        let limit = Amount {
            nodes: 1_000_000 + input_length / 2,
            bytes: input_length.saturating_mul(16).saturating_add(64 << 20),
        };
        Budget { spent: Amount { nodes: 0, bytes: 0 }, limit }
    }
}

impl Builder<'_> {
    fn charge(&mut self, bytes: usize) {
        probe::step();
        let Budget { spent, limit } = &mut self.copies;
        spent.nodes += 1;
        spent.bytes = spent.bytes.saturating_add(bytes);
        if spent.nodes > limit.nodes || spent.bytes > limit.bytes {
            self.failure = Some(Error::TooManyCopies { nodes: limit.nodes, bytes: limit.bytes });
        }
    }

    /// A record for a copy of anything but text. It shares the original's tokens.
    pub(super) fn copy_of(&mut self, node: u32) -> NodeRecord {
        let original = self.tree[node];
        if original.origin == Origin::Implied {
            self.charge(0);
            return original;
        }
        self.charge(self.tape.span(original.open).len());
        NodeRecord { origin: Origin::Cloned, ..original }
    }

    fn copy_text_into(&mut self, node: u32, parent: u32) -> u32 {
        let runs: Vec<_> = self.tree.runs(node).collect();
        let first = NodeRecord { origin: Origin::Cloned, ..NodeRecord::text(runs[0]) };
        let copy = self.tree.append(parent, first);
        runs.iter().for_each(|run| self.charge(run.span.len()));
        runs[1..].iter().for_each(|&run| self.tree.extend_text(copy, run));
        copy
    }

    /// Replaces the children of `target` with deep copies of those of `source`.
    pub(super) fn replace_children_with_copies(&mut self, target: u32, source: u32) {
        self.tree.disturb();
        self.patches.expect_disorder();
        let holder =
            self.tree.append(super::record::NO_NODE, NodeRecord::new(NodeKind::Fragment, 0));
        let mut pending = vec![(source, holder)];
        while let Some((original, parent)) = pending.pop() {
            let mut next = self.tree.first_child(original);
            while let Some(child) = next.filter(|_| self.failure.is_none()) {
                if self.tree[child].kind == NodeKind::Text {
                    self.copy_text_into(child, parent);
                } else {
                    let record = self.copy_of(child);
                    pending.push((child, self.tree.append(parent, record)));
                }
                next = self.tree.next_sibling(child);
            }
        }
        // The source may be inside the target, so the old children go only now.
        while let Some(child) = self.tree.first_child(target) {
            self.tree.detach(child);
        }
        self.move_children(holder, target);
        self.tree.detach(holder);
    }

    pub(super) fn move_children(&mut self, from: u32, to: u32) {
        while let Some(child) = self.tree.first_child(from) {
            self.tree.move_to(child, Place::last_in(to));
        }
    }
}
