//! Walking away from a node, one neighbour at a time.

use super::{Document, Node};
use crate::{NodeKind, probe};

/// The way that [`Node::walk`] and [`Node::nearest`] go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// To the parent, and on up.
    Ancestors,
    /// To all that starts after the node starts, which begins with its own descendants.
    Following,
    /// Backwards to all that starts before the node, its ancestors included.
    Preceding,
    /// To the later children of the same parent.
    NextSiblings,
    /// Backwards to the earlier children of the same parent.
    PreviousSiblings,
}

impl Direction {
    pub(crate) const COUNT: usize = 5;

    /// Whether it leads to higher ids.
    pub(crate) fn is_forward(self) -> bool {
        matches!(self, Direction::Following | Direction::NextSiblings)
    }
}

impl<'d> Node<'d> {
    /// The nodes in one direction, the nearest first. It neither enters nor leaves the contents
    /// of a `template`.
    pub fn walk(self, direction: Direction) -> impl Iterator<Item = Node<'d>> {
        let mut node = self;
        std::iter::from_fn(move || {
            node = node.neighbour(direction)?;
            Some(node)
        })
    }

    pub(crate) fn neighbour(self, direction: Direction) -> Option<Node<'d>> {
        probe::step();
        match direction {
            Direction::Ancestors => self.parent(),
            Direction::NextSiblings => self.next_sibling(),
            Direction::PreviousSiblings => self.previous_sibling(),
            Direction::Following => self.first_child().or_else(|| {
                let next = self.record().end;
                (next < self.tree_root().record().end).then(|| self.document.at(next))
            }),
            Direction::Preceding => {
                let tree = self.parent()?.tree_root();
                let mut before = self.document.at(self.id - 1);
                while before.tree_root() != tree {
                    before = self.document.at(before.tree_root().record().parent);
                }
                Some(before)
            }
        }
    }

    /// The root of the document, or of the contents of the template that the node is in.
    pub(crate) fn tree_root(self) -> Node<'d> {
        let roots = self.document.tree_roots.get_or_init(|| find_tree_roots(self.document));
        self.document.at(roots[self.id as usize])
    }
}

fn find_tree_roots(document: &Document) -> Vec<u32> {
    let mut roots = Vec::with_capacity(document.node_count());
    for (record, id) in document.tree.nodes.iter().zip(0..) {
        let is_root = id == 0 || record.kind == NodeKind::Fragment;
        roots.push(if is_root { id } else { roots[record.parent as usize] });
    }
    roots
}
