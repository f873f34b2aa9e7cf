//! The index of one step: its members are all the nodes that pass its test and its filters.
//!
//! It gives the nearest member on a route, the farthest and their number in logarithmic time, and
//! each further one in constant time. That keeps `//p[preceding::h2[1] = 'Soups']` linear.

use std::ops::Range;

use tureen_core::Node;

use super::axes::Route;
use crate::error::Result;
use crate::syntax::Axis;

pub(super) struct Index {
    /// The group and the id of each member, sorted. For the axes of children and siblings the
    /// group is the parent's id, and for the others it is 0.
    keys: Vec<(u32, u32)>,
    /// For each member, on the ancestor and preceding axes.
    links: Vec<Links>,
    /// On those axes, for each node from the root on, the innermost member that is or holds it.
    innermost: Vec<Option<Member>>,
    root: usize,
}

/// A place in [`Index::keys`].
type Member = u32;

#[derive(Clone, Copy)]
struct Links {
    /// The index after its subtree.
    end: u32,
    /// The innermost other member that holds it.
    above: Option<Member>,
    /// The outermost member that is or holds it.
    top: Member,
    /// How many members are or hold it.
    depth: u32,
    /// The last member before it that does not hold it.
    before: Option<Member>,
    /// The least `end` of all members up to this one.
    least_end: u32,
}

fn id(node: Node<'_>) -> u32 {
    node.id().index() as u32
}

impl Index {
    /// `members` are in tree order.
    pub fn new(axis: Axis, root: Node<'_>, members: &[Node<'_>]) -> Index {
        let mut keys: Vec<_> = match axis {
            Axis::Child | Axis::FollowingSibling | Axis::PrecedingSibling => {
                members.iter().filter_map(|&it| Some((id(it.parent()?), id(it)))).collect()
            }
            _ => members.iter().map(|&it| (0, id(it))).collect(),
        };
        keys.sort_unstable();
        let mut index =
            Index { keys, links: Vec::new(), innermost: Vec::new(), root: root.id().index() };
        if matches!(axis, Axis::Ancestor | Axis::AncestorOrSelf | Axis::Preceding) {
            index.link(root, members);
        }
        index
    }

    fn link(&mut self, root: Node<'_>, members: &[Node<'_>]) {
        for node in root.subtree() {
            let above = node.parent().and_then(|parent| self.innermost_at(parent));
            let member = self.links.len() as Member;
            if members.get(member as usize) != Some(&node) {
                self.innermost.push(above);
                continue;
            }
            let end = node.index_range().end as u32;
            let (outer, last) = (above.map(|it| self.links(it)), self.links.last());
            self.links.push(Links {
                end,
                above,
                top: outer.map_or(member, |it| it.top),
                depth: outer.map_or(0, |it| it.depth) + 1,
                before: self.last_outside(member, id(node)),
                least_end: last.map_or(end, |it| it.least_end.min(end)),
            });
            self.innermost.push(Some(member));
        }
    }

    fn links(&self, member: Member) -> Links {
        self.links[member as usize]
    }

    fn id_of(&self, member: Member) -> usize {
        self.keys[member as usize].1 as usize
    }

    fn innermost_at(&self, node: Node<'_>) -> Option<Member> {
        self.innermost[node.id().index() - self.root]
    }

    /// The last of the first `count` members that does not hold the node `id`, which is after them.
    fn last_outside(&self, count: Member, id: u32) -> Option<Member> {
        let last = count.checked_sub(1)?;
        let links = self.links(last);
        if links.end > id { links.before } else { Some(last) }
    }

    /// The members of a group whose ids are in a range.
    fn within(&self, group: u32, ids: Range<usize>) -> Range<Member> {
        let place =
            |id: usize| self.keys.partition_point(|&key| key < (group, id as u32)) as Member;
        place(ids.start)..place(ids.end)
    }

    /// The members on a route that is one run of the keys. For the preceding axis it is the members
    /// before the node, ancestors included.
    fn run(&self, route: &Route<'_>) -> Range<Member> {
        match route {
            Route::Range(range) => self.within(0, range.clone()),
            Route::Children { parent, range } => self.within(id(*parent), range.clone()),
            Route::SiblingsBefore(node) => {
                node.parent().map_or(0..0, |parent| self.within(id(parent), 0..node.id().index()))
            }
            Route::Preceding(node) => self.within(0, 0..node.id().index()),
            Route::Nowhere | Route::Lineage { .. } => 0..0,
        }
    }

    /// Visits the ids of the members on a route, nearest first. Returns how many it visited.
    pub fn walk(
        &self,
        route: &Route<'_>,
        mut visit: impl FnMut(usize) -> Result<bool>,
    ) -> Result<usize> {
        use std::iter::successors;
        let mut follow = |members: &mut dyn Iterator<Item = Member>| {
            let mut visited = 0;
            for member in members {
                visited += 1;
                if !visit(self.id_of(member))? {
                    break;
                }
            }
            Ok(visited)
        };
        match *route {
            Route::Lineage { from, floor } => {
                let lineage = successors(self.innermost_at(from), |&it| self.links(it).above);
                follow(&mut lineage.take_while(|&it| self.id_of(it) >= floor))
            }
            Route::Preceding(node) => {
                let nearest = self.last_outside(self.run(route).end, id(node));
                follow(&mut successors(nearest, |&it| self.last_outside(it, id(node))))
            }
            Route::SiblingsBefore(_) => follow(&mut self.run(route).rev()),
            _ => follow(&mut self.run(route)),
        }
    }

    /// The id of the last member that [`Index::walk`] would visit, on a route with no floor.
    pub fn farthest(&self, route: &Route<'_>) -> Option<usize> {
        let member = match *route {
            Route::Lineage { from, .. } => self.innermost_at(from).map(|it| self.links(it).top),
            Route::Preceding(node) => {
                let first_ended = self.links.partition_point(|it| it.least_end > id(node));
                (first_ended < self.links.len()).then_some(first_ended as Member)
            }
            Route::SiblingsBefore(_) => self.run(route).next(),
            _ => self.run(route).next_back(),
        };
        member.map(|it| self.id_of(it))
    }

    /// How many members are on a route with no floor.
    pub fn count(&self, route: &Route<'_>) -> usize {
        let depth = |node| self.innermost_at(node).map_or(0, |it| self.links(it).depth as usize);
        match *route {
            Route::Lineage { from, .. } => depth(from),
            Route::Preceding(node) => self.run(route).len() - node.parent().map_or(0, depth),
            _ => self.run(route).len(),
        }
    }
}
