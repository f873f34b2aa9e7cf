//! The conditions that look at other nodes: combinators, `:has()`, `:contains()` and
//! `:nth-child(… of …)`.
//!
//! Each has a direct walk, which is quick for a few elements but quadratic for all of them, and
//! a table that one pass fills for the whole document. A condition switches to its table once
//! its walks have cost as much as the table would, so every query is linear.

use memchr::memmem::Finder;

use super::ast::{Axis, Compound, List};
use super::matcher::Matcher;
use crate::document::Rank;
use crate::{Node, NodeKind, probe};

/// What one such condition keeps during a query. Its `slot` is its place among the caches.
#[derive(Default)]
pub(super) struct RelationCache {
    /// The steps that its walks have taken so far.
    spent: usize,
    flags: Option<Vec<bool>>,
    ranks: Option<Vec<Rank>>,
}

impl<'d> Matcher<'d> {
    #[inline]
    fn table_pays(&self, slot: usize) -> bool {
        probe::use_index(self.slots[slot].spent > self.scope.document.node_count())
    }

    #[inline]
    fn charged<T>(&mut self, slot: usize, walk: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.work;
        let result = walk(self);
        self.slots[slot].spent += self.work - before;
        result
    }

    /// Answers by `walk`, or from the table that `tabulate` makes.
    #[inline]
    pub fn decide(
        &mut self,
        element: Node<'d>,
        slot: usize,
        walk: impl FnOnce(&mut Self) -> bool,
        tabulate: impl FnOnce(&mut Self) -> Vec<bool>,
    ) -> bool {
        if self.slots[slot].flags.is_none() && self.table_pays(slot) {
            self.slots[slot].flags = Some(tabulate(self));
        }
        match &self.slots[slot].flags {
            Some(flags) => flags[element.id as usize],
            None => self.charged(slot, walk),
        }
    }

    pub fn all_nodes(&self) -> impl DoubleEndedIterator<Item = Node<'d>> + use<'d> {
        self.scope.document.nodes().inspect(|_| probe::step())
    }

    pub fn is_related(
        &mut self,
        element: Node<'d>,
        axis: Axis,
        other: &Compound,
        slot: usize,
    ) -> bool {
        let walk = |this: &mut Self| this.walk(element, axis, other);
        self.decide(element, slot, walk, |this| this.tabulate(axis, other))
    }

    fn walk(&mut self, element: Node<'d>, axis: Axis, other: &Compound) -> bool {
        let step = match axis {
            Axis::Parent => return element.parent().is_some_and(|it| self.matches(other, it)),
            Axis::Ancestor => return element.ancestors().any(|it| self.matches(other, it)),
            Axis::Child => return element.children().any(|it| self.matches(other, it)),
            Axis::Descendant => return element.descendants().any(|it| self.matches(other, it)),
            Axis::Previous | Axis::Earlier => Node::previous_sibling,
            Axis::Next | Axis::Later => Node::next_sibling,
        };
        for sibling in std::iter::successors(step(element), |&node| step(node)) {
            if self.matches(other, sibling) {
                return true;
            }
            if sibling.is_element() && matches!(axis, Axis::Previous | Axis::Next) {
                break;
            }
        }
        false
    }

    /// Each node's answer follows from a neighbour's, so the order of the pass is what matters.
    #[inline(never)]
    fn tabulate(&mut self, axis: Axis, other: &Compound) -> Vec<bool> {
        let mut table = vec![false; self.scope.document.node_count()];
        let passes_on = |node: Node<'_>| match axis {
            Axis::Parent | Axis::Child => false,
            Axis::Previous | Axis::Next => !node.is_element(),
            _ => true,
        };
        let nodes: Vec<_> = match axis {
            Axis::Parent | Axis::Ancestor | Axis::Previous | Axis::Earlier => {
                self.all_nodes().collect()
            }
            _ => self.all_nodes().rev().collect(),
        };
        for node in nodes {
            if !(passes_on(node) && table[node.id as usize] || self.matches(other, node)) {
                continue;
            }
            let mut mark = |neighbour: Node<'_>| table[neighbour.id as usize] = true;
            match axis {
                Axis::Parent | Axis::Ancestor => node.children().for_each(mark),
                Axis::Previous | Axis::Earlier => node.next_sibling().into_iter().for_each(mark),
                Axis::Child | Axis::Descendant => node.parent().into_iter().for_each(mark),
                Axis::Next | Axis::Later => node.previous_sibling().into_iter().for_each(&mut mark),
            }
        }
        table
    }

    pub fn rank_among_matches(&mut self, element: Node<'d>, list: &List, slot: usize) -> Rank {
        let document = self.scope.document;
        if self.slots[slot].ranks.is_none() && self.table_pays(slot) {
            let group = |node: Node<'_>| self.matches_any(list, document.at(node.id)).then_some(0);
            self.slots[slot].ranks = Some(document.rank_all(group));
        }
        if let Some(ranks) = &self.slots[slot].ranks {
            return ranks[element.id as usize];
        }
        self.charged(slot, |this| {
            let mut rank = Rank::default();
            if !this.matches_any(list, element) {
                return rank;
            }
            for sibling in element.parent().into_iter().flat_map(Node::children) {
                this.work += 1;
                if sibling == element || this.matches_any(list, sibling) {
                    rank.from_start += u32::from(sibling.id <= element.id);
                    rank.from_end += u32::from(sibling.id >= element.id);
                }
            }
            rank
        })
    }

    pub fn contains(&mut self, element: Node<'d>, needle: &str, slot: usize) -> bool {
        let walk = |this: &mut Self| {
            let text = element.text_content();
            probe::steps(text.len() / 16);
            this.work += (element.record().end - element.id) as usize + text.len() / 16;
            text.contains(needle)
        };
        self.decide(element, slot, walk, |this| this.tabulate_contains(needle))
    }

    fn tabulate_contains(&self, needle: &str) -> Vec<bool> {
        let count = self.scope.document.node_count();
        let (mut table, mut starts) = (vec![false; count], vec![0; count + 1]);
        let finder = Finder::new(needle);
        // The contents of each template are a tree of their own.
        for root in self.all_nodes().filter(|node| node.parent().is_none()) {
            mark_containing(root, &finder, &mut starts, &mut table);
        }
        table
    }
}

/// Joins the text of a tree, in which each element's text is then one range.
fn mark_containing(root: Node<'_>, finder: &Finder<'_>, starts: &mut [usize], table: &mut [bool]) {
    let mut text = String::new();
    for node in root.descendants() {
        starts[node.id as usize] = text.len();
        if node.kind() == NodeKind::Text {
            node.append_text_data(&mut text);
        }
    }
    starts[root.record().end as usize] = text.len();

    let length = finder.needle().len();
    let find = |from| finder.find(&text.as_bytes()[from..]).map(|at| from + at);
    let mut next_match = find(0);
    for element in root.descendants().filter(|node| node.is_element()) {
        let (start, end) = (starts[element.id as usize], starts[element.record().end as usize]);
        if end - start >= length {
            next_match = next_match.and_then(|at| if at < start { find(start) } else { Some(at) });
            table[element.id as usize] = next_match.is_some_and(|at| at + length <= end);
        }
    }
}
