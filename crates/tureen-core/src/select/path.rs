//! A selector as a way from `:scope` to its subject, followed for every element at once.
//!
//! Searching from each of many nested elements is quadratic. So the selector is read from right
//! to left instead, and one pass for each combinator passes the earliest match on to the elements
//! that lead to it.

use super::ast::{Among, Axis, Compound, Condition, Nth, Reach};
use super::matcher::Matcher;
use crate::Node;
use crate::tree_builder::record::NO_NODE;

/// What one element on the way must meet, and where the next one stands.
pub(super) struct PathStep {
    pub conditions: Compound,
    pub next: Option<Axis>,
}

/// The steps from the subject, which is the first, back to `:scope`, which is the last.
pub(super) struct Path(pub Vec<PathStep>);

impl Path {
    /// `None` if `:scope` stands inside a pseudo-class, as in `:not(:scope > a)`.
    pub fn of(mut compound: &Compound) -> Option<Path> {
        if !uses_scope(compound) {
            let subject = PathStep { conditions: compound.clone(), next: Some(Axis::Ancestor) };
            return Some(Path(vec![subject, PathStep { conditions: Compound::new(), next: None }]));
        }
        let is_scope = |condition: &Condition| matches!(condition, Condition::Scope);
        let mut steps = Vec::new();
        while !compound.iter().any(is_scope) {
            let [own @ .., Condition::Related { axis, other, .. }] = &compound[..] else {
                return None;
            };
            steps.push(PathStep { conditions: own.to_vec(), next: Some(*axis) });
            compound = other;
        }
        let conditions = compound.iter().filter(|it| !is_scope(it)).cloned().collect();
        steps.push(PathStep { conditions, next: None });
        steps.iter().all(|step| !uses_scope(&step.conditions)).then_some(Path(steps))
    }

    /// Where it leads. The combinator beside `:scope` decides that.
    pub fn reach(&self) -> Reach {
        match self.0.iter().rev().find_map(|step| step.next) {
            None => Reach::Itself,
            Some(Axis::Previous | Axis::Earlier) => Reach::Later,
            Some(_) => Reach::Inside,
        }
    }
}

pub(super) fn uses_scope(compound: &Compound) -> bool {
    compound.iter().any(|condition| match condition {
        Condition::Scope => true,
        Condition::Related { other, .. } => uses_scope(other),
        Condition::Is(list)
        | Condition::Not(list)
        | Condition::Nth(Nth { among: Among::Matches { list, .. }, .. }) => {
            list.iter().any(uses_scope)
        }
        _ => false,
    })
}

impl<'d> Matcher<'d> {
    /// For each node, the first subject that any of the paths leads to from it, or [`NO_NODE`].
    pub fn first_subjects(
        &mut self,
        paths: &[Path],
        accepts: &dyn Fn(Node<'d>) -> bool,
    ) -> Vec<u32> {
        let mut table = vec![NO_NODE; self.scope.document.node_count()];
        for path in paths {
            let earliest = self.follow(path, accepts, |_| {});
            table.iter_mut().zip(earliest).for_each(|(old, new)| *old = new.min(*old));
        }
        table
    }

    /// For each node, the first subject that `path` leads to from it. `on_step` is given the
    /// same for each part of the path, from the subject alone to the whole.
    pub fn follow(
        &mut self,
        path: &Path,
        accepts: &dyn Fn(Node<'d>) -> bool,
        mut on_step: impl FnMut(&[u32]),
    ) -> Vec<u32> {
        let mut earliest: Vec<u32> = self.all_nodes().map(|node| node.id).collect();
        for (index, PathStep { conditions, next }) in path.0.iter().enumerate() {
            for (node, first) in self.all_nodes().zip(&mut earliest).filter(|it| *it.1 != NO_NODE) {
                if !(self.matches(conditions, node) && (index > 0 || accepts(node))) {
                    *first = NO_NODE;
                }
            }
            on_step(&earliest);
            if let Some(axis) = *next {
                earliest = self.pass_along(&earliest, axis);
            }
        }
        earliest
    }

    /// Gives each node the least value among the nodes that have it on `axis`.
    fn pass_along(&self, values: &[u32], axis: Axis) -> Vec<u32> {
        let mut least = vec![NO_NODE; values.len()];
        for node in self.all_nodes().rev() {
            let (neighbour, passes_on) = match axis {
                Axis::Parent | Axis::Ancestor => (node.parent(), axis == Axis::Ancestor),
                _ => (node.previous_sibling(), axis == Axis::Earlier || !node.is_element()),
            };
            let Some(neighbour) = neighbour else { continue };
            let passed = if passes_on { least[node.id as usize] } else { NO_NODE };
            let entry = &mut least[neighbour.id as usize];
            *entry = values[node.id as usize].min(passed).min(*entry);
        }
        least
    }
}
