//! Every match from any element, at a cost that grows only with the number of matches.
//!
//! A path is cut at its first descendant combinator: `> ul + p a b` into `> ul + p` and ` a b`.
//! The first part is walked, and only over elements that are known to lead to a match. For the
//! second, each subject is listed under the deepest element from which it can be reached, so
//! that the matches from an element are those that are listed under its subtree.

use super::ast::Axis;
use super::matcher::Matcher;
use super::path::Path;
use crate::tree_builder::record::NO_NODE;
use crate::{Document, Node, probe};

pub(super) struct AllMatches(Vec<PathIndex>);

struct PathIndex {
    /// For each node, whether the path leads anywhere from it.
    has_matches: Vec<bool>,
    /// The steps before the first descendant combinator, starting at the scope.
    hops: Vec<Hop>,
    /// The subjects of the rest of the path, sorted.
    below: Option<Vec<Listed>>,
}

struct Hop {
    /// Where the element before stands, seen from the one that this step finds.
    axis: Axis,
    /// For each node, the first of itself and its later siblings that leads to a match.
    next_useful: Vec<u32>,
    /// In `~ a ~ b`, the first `a` leads to every `b` that a later one does.
    needs_only_first: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Listed {
    /// The contents of a template lie in its range of ids, but are a tree of their own.
    tree: u32,
    under: u32,
    subject: u32,
}

impl AllMatches {
    pub fn new<'d>(
        matcher: &mut Matcher<'d>,
        paths: &[Path],
        accepts: &dyn Fn(Node<'d>) -> bool,
    ) -> AllMatches {
        AllMatches(paths.iter().map(|path| PathIndex::new(matcher, path, accepts)).collect())
    }

    /// The ids of the matches from `scope`, in tree order.
    pub fn ids_from(&self, scope: Node<'_>) -> Vec<u32> {
        let mut ids: Vec<u32> = self.0.iter().flat_map(|path| path.ids_from(scope)).collect();
        probe::steps(ids.len());
        ids.sort_unstable();
        ids.dedup();
        ids
    }
}

impl PathIndex {
    fn new<'d>(
        matcher: &mut Matcher<'d>,
        path: &Path,
        accepts: &dyn Fn(Node<'d>) -> bool,
    ) -> PathIndex {
        let document = matcher.scope.document;
        // For each step, the nodes that meet it and lead on to a subject.
        let mut useful: Vec<Vec<bool>> = Vec::new();
        matcher.follow(path, accepts, |earliest| {
            useful.push(earliest.iter().map(|&id| id != NO_NODE).collect());
        });
        let has_matches = useful.pop().unwrap_or_default();
        let axes: Vec<Axis> = path.0.iter().filter_map(|step| step.next).collect();
        let cut = axes.iter().rposition(|&axis| axis == Axis::Ancestor).map_or(0, |at| at + 1);
        let hop = |step: usize| Hop {
            axis: axes[step],
            next_useful: next_useful_siblings(document, &useful[step]),
            needs_only_first: axes[..step].iter().rev().find(|&&axis| axis != Axis::Previous)
                == Some(&Axis::Earlier),
        };
        let hops = (cut..axes.len()).rev().map(hop).collect();
        let below = (cut > 0).then(|| list_subjects(document, &useful[..cut], &axes[..cut - 1]));
        PathIndex { has_matches, hops, below }
    }

    fn ids_from(&self, scope: Node<'_>) -> Vec<u32> {
        let mut reached = Vec::from_iter(self.has_matches[scope.id as usize].then_some(scope));
        for hop in &self.hops {
            reached = reached.into_iter().flat_map(|node| hop.targets(node)).collect();
        }
        let Some(listed) = &self.below else { return reached.iter().map(|it| it.id).collect() };
        let inside = |node: Node<'_>| {
            let tree = node.tree_root().id;
            let place = |id: u32| listed.partition_point(|it| (it.tree, it.under) < (tree, id));
            listed[place(node.id)..place(node.record().end)].iter().map(|it| it.subject)
        };
        reached.into_iter().flat_map(inside).collect()
    }
}

impl Hop {
    fn targets<'d>(&self, node: Node<'d>) -> impl Iterator<Item = Node<'d>> {
        let useful_from = |start: Option<Node<'d>>| {
            probe::step();
            let (start, id) = start.map(|it| (it, self.next_useful[it.id as usize]))?;
            (id != NO_NODE).then(|| start.document.at(id))
        };
        let start =
            if self.axis == Axis::Parent { node.first_child() } else { node.next_sibling() };
        let is_single = self.needs_only_first || self.axis == Axis::Previous;
        std::iter::successors(useful_from(start), move |it| useful_from(it.next_sibling()))
            .take(if is_single { 1 } else { usize::MAX })
    }
}

fn next_useful_siblings(document: &Document, useful: &[bool]) -> Vec<u32> {
    let mut table = vec![NO_NODE; useful.len()];
    for node in document.nodes().rev() {
        table[node.id as usize] = match useful[node.id as usize] {
            true => node.id,
            false => node.next_sibling().map_or(NO_NODE, |next| table[next.id as usize]),
        };
    }
    table
}

/// `useful` starts with the subject's step, and `axes` lead from each step to the next.
fn list_subjects(document: &Document, useful: &[Vec<bool>], axes: &[Axis]) -> Vec<Listed> {
    // All that a subject can be reached from are its ancestors, so the deepest has the highest id.
    let mut deepest: Vec<Option<u32>> = document.nodes().map(|it| Some(it.parent()?.id)).collect();
    for (step, useful) in useful.iter().enumerate().rev() {
        if let Some(&axis) = axes.get(step) {
            deepest = highest_on_axis(document, &deepest, axis);
        }
        deepest.iter_mut().zip(useful).for_each(|(id, &is_useful)| *id = id.filter(|_| is_useful));
    }
    let list = |(node, under): (Node<'_>, Option<u32>)| {
        Some(Listed { under: under?, tree: node.tree_root().id, subject: node.id })
    };
    let mut listed: Vec<_> = document.nodes().zip(deepest).filter_map(list).collect();
    listed.sort_unstable();
    listed
}

/// Gives each node the highest value among the nodes that it has on `axis`.
fn highest_on_axis(document: &Document, values: &[Option<u32>], axis: Axis) -> Vec<Option<u32>> {
    let mut highest = vec![None; values.len()];
    for node in document.nodes() {
        probe::step();
        let neighbour = match axis {
            Axis::Parent | Axis::Ancestor => node.parent(),
            _ => node.previous_sibling(),
        };
        let Some(neighbour) = neighbour else { continue };
        let passes_on = matches!(axis, Axis::Ancestor | Axis::Earlier) || !neighbour.is_element();
        let passed = highest[neighbour.id as usize].filter(|_| passes_on);
        highest[node.id as usize] = values[neighbour.id as usize].max(passed);
    }
    highest
}
