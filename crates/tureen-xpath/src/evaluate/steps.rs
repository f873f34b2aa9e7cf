//! One step of a path.
//!
//! A step walks the tree until it has visited more nodes than an index would cost. From then on it
//! walks the index, which holds only the nodes that pass its test and its filters.

use std::cell::{Cell, OnceCell};
use std::collections::HashSet;

use tureen_core::render::ElementName;
use tureen_core::{Namespace, Node};

use super::axes::{Matcher, Route, Visit};
use super::index::Index;
use super::nodes::{Union, attribute_named};
use super::{Evaluator, Focus, once};
use crate::error::Result;
use crate::names::{has_prefix, is_declaration};
use crate::plan::{Reach, Stages, Step};
use crate::syntax::{Axis, Test};
use crate::value::{Item, sort_items};

#[derive(Default)]
pub(super) struct StepState {
    visited: Cell<usize>,
    index: OnceCell<Box<Index>>,
    /// The name in the test as this document has it, if it is not a known one.
    name: OnceCell<Option<ElementName>>,
}

impl<'d> Evaluator<'_, 'd> {
    /// Everything that the step leads to from any of `starts`.
    pub(super) fn step(&self, step: &Step, starts: &[Item<'d>]) -> Result<Vec<Item<'d>>> {
        if step.has_stages() {
            return self.step_with_positions(step, starts);
        }
        if let (Axis::Attribute, Test::Name(_, name), []) = (step.axis, &step.test, &*step.filters)
        {
            self.spend(starts.len())?;
            let mut found = Vec::with_capacity(starts.len());
            for &owner in starts {
                if let Some(attribute) = attribute_named(owner, name) {
                    found.push(attribute);
                }
            }
            return Ok(found);
        }
        let (mut found, mut is_sorted) = (Vec::<Item<'d>>::new(), true);
        for_each_walk(step.axis, starts, |from, floor| {
            let before = found.len();
            self.walk(step, from, floor, &mut |item| {
                found.push(item);
                Ok(true)
            })?;
            if step.axis.is_reverse() {
                found[before..].reverse();
            }
            // Each walk is in order, so only the place where two meet can be out of order.
            if before > 0 && before < found.len() {
                is_sorted &= found[before - 1].order() < found[before].order();
            }
            Ok(())
        })?;
        if !is_sorted {
            sort_items(&mut found);
        }
        Ok(found)
    }

    /// Positions count from each start, so each needs a walk of its own.
    fn step_with_positions(&self, step: &Step, starts: &[Item<'d>]) -> Result<Vec<Item<'d>>> {
        let (mut union, mut items) = (Union::default(), Vec::new());
        for &from in starts {
            items.clear();
            if step.stages.reach == Reach::Last {
                items.extend(self.farthest(step, from)?);
            } else {
                let most =
                    if let Reach::First(most) = step.stages.reach { most } else { usize::MAX };
                self.walk(step, from, 0, &mut |item| {
                    items.push(item);
                    Ok(items.len() < most)
                })?;
            }
            self.apply_stages(&step.stages, &mut items)?;
            if step.axis.is_reverse() {
                items.reverse();
            }
            union.add(&items);
        }
        Ok(union.finish())
    }

    pub(super) fn apply_stages(&self, stages: &Stages, items: &mut Vec<Item<'d>>) -> Result<()> {
        for predicate in &stages.predicates {
            self.spend(1)?;
            let (size, mut kept) = (items.len(), 0);
            for index in 0..size {
                let item = items[index];
                if self.boolean(predicate, &Focus { item, position: index + 1, size })? {
                    items[kept] = item;
                    kept += 1;
                }
            }
            items.truncate(kept);
        }
        Ok(())
    }

    pub(super) fn nearest(&self, step: &Step, from: Item<'d>) -> Result<Option<Item<'d>>> {
        let mut nearest = None;
        self.walk(step, from, 0, &mut |item| {
            nearest = Some(item);
            Ok(false)
        })?;
        Ok(nearest)
    }

    pub(super) fn farthest(&self, step: &Step, from: Item<'d>) -> Result<Option<Item<'d>>> {
        if let Some((index, route)) = self.indexed_route(step, from)? {
            return Ok(index.farthest(&route).map(|id| self.node_at(id).into()));
        }
        let mut farthest = None;
        self.walk(step, from, 0, &mut |item| {
            farthest = Some(item);
            Ok(true)
        })?;
        Ok(farthest)
    }

    pub(super) fn count_along(&self, step: &Step, from: Item<'d>) -> Result<usize> {
        if let Some((index, route)) = self.indexed_route(step, from)? {
            return Ok(index.count(&route));
        }
        let mut count = 0;
        self.walk(step, from, 0, &mut |_| {
            count += 1;
            Ok(true)
        })?;
        Ok(count)
    }

    /// The step's index and the route in it, if they hold all that the step leads to.
    fn indexed_route(&self, step: &Step, from: Item<'d>) -> Result<Option<(&Index, Route<'d>)>> {
        if step.axis == Axis::Attribute || leads_to_own_attribute(step, from) {
            return Ok(None);
        }
        Ok(self.index(step)?.map(|index| (index, self.route(step.axis, from, 0))))
    }

    /// Visits what passes the step's test and filters, nearest first. It leaves out the ancestors
    /// whose indexes are below `floor`.
    fn walk(
        &self,
        step: &Step,
        from: Item<'d>,
        floor: usize,
        visit: &mut Visit<'_, 'd>,
    ) -> Result<()> {
        let mut filtered = |item| if self.passes(step, item)? { visit(item) } else { Ok(true) };
        if step.axis == Axis::Attribute {
            return self.walk_attributes(&step.test, from, &mut filtered);
        }
        if leads_to_own_attribute(step, from) && !filtered(from)? {
            return Ok(());
        }
        let (route, spent_before) = (self.route(step.axis, from, floor), self.spent.get());
        let visited = match self.index(step)? {
            Some(index) => index.walk(&route, |id| visit(self.node_at(id).into()))?,
            None if step.filters.is_empty() => self.walk_tree(route, self.matcher(step), visit)?,
            None => self.walk_tree(route, self.matcher(step), &mut filtered)?,
        };
        // Walks upwards meet in the same few nodes, whose text is the longest. So for them the
        // work of the filters counts too.
        let is_upwards = matches!(step.axis, Axis::Parent | Axis::Ancestor | Axis::AncestorOrSelf);
        let filtering = if is_upwards { self.spent.get() - spent_before } else { 0 };
        let total = &self.steps[step.slot].visited;
        total.set(total.get().saturating_add(visited + filtering as usize));
        self.spend(1 + visited)
    }

    #[inline]
    fn passes(&self, step: &Step, item: Item<'d>) -> Result<bool> {
        Ok(!self.any_is(false, &step.filters, &Focus::on(item))?)
    }

    fn walk_attributes(
        &self,
        test: &Test,
        from: Item<'d>,
        visit: &mut Visit<'_, 'd>,
    ) -> Result<()> {
        self.spend(1)?;
        let prefix = match test {
            Test::Name(_, name) => {
                return attribute_named(from, name).map_or(Ok(()), |item| visit(item).map(drop));
            }
            _ if from.attribute.is_some() => return Ok(()),
            Test::Node | Test::AnyName(_) => None,
            Test::Prefix(prefix) => Some(prefix),
            Test::Text | Test::Comment | Test::ProcessingInstruction(_) => return Ok(()),
        };
        for attribute in from.node.attributes() {
            self.spend(1)?;
            let is_wanted = !is_declaration(from.node, attribute.raw_name())
                && prefix.is_none_or(|prefix| has_prefix(&attribute.name(), prefix));
            if is_wanted && !visit(Item::of_attribute(from.node, attribute))? {
                break;
            }
        }
        Ok(())
    }

    #[inline]
    fn matcher<'s>(&self, step: &'s Step) -> Matcher<'s> {
        let Test::Name(namespace, name) = &step.test else { return Matcher::Other(&step.test) };
        let in_document = || self.context.document().element_name(Namespace::Html, name);
        let name = step.known_name.or_else(|| *self.steps[step.slot].name.get_or_init(in_document));
        match (name, namespace) {
            (None, _) => Matcher::Nothing,
            (Some(name), None) => Matcher::Spelling(name),
            (Some(name), Some(namespace)) => Matcher::Name(name.in_namespace(*namespace)),
        }
    }

    /// The step's index, once it is worth having.
    #[inline]
    fn index(&self, step: &Step) -> Result<Option<&Index>> {
        let state = &self.steps[step.slot];
        if state.visited.get() < self.tuning.patience {
            return Ok(None);
        }
        Ok(Some(once(&state.index, || self.build_index(step))?))
    }

    #[cold]
    fn build_index(&self, step: &Step) -> Result<Box<Index>> {
        let (root, mut members) = (self.root(), Vec::<Node<'d>>::new());
        let visited =
            self.walk_tree(Route::Range(root.index_range()), self.matcher(step), &mut |item| {
                if self.passes(step, item)? {
                    members.push(item.node);
                }
                Ok(true)
            })?;
        self.spend(2 * visited)?;
        Ok(Box::new(Index::new(step.axis, root, &members)))
    }
}

/// Whether the step starts from an attribute and its test lets that attribute through.
#[inline]
fn leads_to_own_attribute(step: &Step, from: Item<'_>) -> bool {
    from.attribute.is_some()
        && step.test == Test::Node
        && matches!(step.axis, Axis::Itself | Axis::AncestorOrSelf | Axis::DescendantOrSelf)
}

/// Chooses walks that cover the axes of all `starts` and hardly overlap, so that together they take
/// linear time. `walk` gets a start, and the index below which ancestors have been visited.
fn for_each_walk<'d>(
    axis: Axis,
    starts: &[Item<'d>],
    mut walk: impl FnMut(Item<'d>, usize) -> Result<()>,
) -> Result<()> {
    let mut starts = starts.iter().copied();
    match axis {
        _ if starts.len() == 1 => starts.try_for_each(|from| walk(from, 0)),
        Axis::Descendant | Axis::DescendantOrSelf => {
            let mut covered = 0;
            starts.try_for_each(|from| {
                let range = from.node.index_range();
                if from.attribute.is_none() {
                    if range.start < covered {
                        return Ok(());
                    }
                    covered = range.end;
                }
                walk(from, 0)
            })
        }
        Axis::Ancestor | Axis::AncestorOrSelf => {
            let mut previous = 0;
            starts.try_for_each(|from| {
                walk(from, std::mem::replace(&mut previous, from.node.id().index()))
            })
        }
        Axis::Following => starts
            .min_by_key(|&from| super::axes::first_after(from))
            .map_or(Ok(()), |from| walk(from, 0)),
        Axis::Preceding => starts.next_back().map_or(Ok(()), |from| walk(from, 0)),
        Axis::FollowingSibling | Axis::PrecedingSibling => {
            let mut parents = HashSet::new();
            let walk_once = |from: Item<'d>| {
                let is_new =
                    from.attribute.is_none() && parents.insert(from.node.parent().map(Node::id));
                if is_new { walk(from, 0) } else { Ok(()) }
            };
            match axis {
                Axis::FollowingSibling => starts.try_for_each(walk_once),
                _ => starts.rev().try_for_each(walk_once),
            }
        }
        _ => starts.try_for_each(|from| walk(from, 0)),
    }
}
