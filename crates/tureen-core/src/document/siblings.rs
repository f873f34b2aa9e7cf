//! What a node's record leaves out about its siblings, worked out for all nodes at first need.

use std::sync::OnceLock;

use super::{Document, Node};
use crate::probe;

/// An element's place among some of its siblings, counted from 1 at either end.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rank {
    pub from_start: u32,
    pub from_end: u32,
}

#[derive(Clone, Default)]
pub(super) struct SiblingIndex {
    /// Each node's previous sibling. A first child has the last child here.
    previous: OnceLock<Vec<u32>>,
    among_elements: OnceLock<Vec<Rank>>,
    among_same_name: OnceLock<Vec<Rank>>,
}

impl Document {
    /// The previous sibling, or for a first child the last one.
    pub(super) fn previous_in_ring<'d>(&'d self, node: Node<'d>) -> Node<'d> {
        let previous = self.siblings.previous.get_or_init(|| {
            let mut previous = vec![0; self.node_count()];
            for (id, record) in self.tree.nodes.iter().enumerate().skip(1) {
                let is_last = record.end == self.record(record.parent).end;
                previous[if is_last { record.parent + 1 } else { record.end } as usize] = id as u32;
            }
            probe::steps(previous.len());
            previous
        });
        self.at(previous[node.id as usize])
    }

    /// The rank of every element among the siblings that `group` gives the same number. Where it
    /// gives none, the rank is 0.
    pub(crate) fn rank_all(&self, mut group: impl FnMut(Node<'_>) -> Option<usize>) -> Vec<Rank> {
        let mut ranks = vec![Rank::default(); self.node_count()];
        let mut counts = Vec::new();
        let mut members = Vec::new();
        for parent in self.nodes() {
            for child in parent.children().filter(|child| child.is_element()) {
                let Some(group) = group(child) else { continue };
                counts.resize(counts.len().max(group + 1), 0);
                counts[group] += 1;
                ranks[child.id as usize].from_start = counts[group];
                members.push((child.id as usize, group));
            }
            for &(id, group) in &members {
                ranks[id].from_end = counts[group] + 1 - ranks[id].from_start;
            }
            members.drain(..).for_each(|(_, group)| counts[group] = 0);
        }
        ranks
    }
}

impl Node<'_> {
    pub(crate) fn rank_among_elements(self) -> Rank {
        let rank_all = || self.document.rank_all(|_| Some(0));
        self.document.siblings.among_elements.get_or_init(rank_all)[self.id as usize]
    }

    pub(crate) fn rank_among_same_name(self) -> Rank {
        let rank_all = || self.document.rank_all(|node| Some(node.record().name.key()));
        self.document.siblings.among_same_name.get_or_init(rank_all)[self.id as usize]
    }
}
