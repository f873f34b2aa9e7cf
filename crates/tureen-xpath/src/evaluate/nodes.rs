//! Expressions that give nodes: all of them, the first, their number, or whether there are any.
//!
//! For a path of one step, the last three need no list.

use std::borrow::Cow;

use super::{Evaluator, Focus};
use crate::error::Result;
use crate::names::is_declaration;
use crate::plan::{Expression, Operation, Reach, Stages, Step};
use crate::value::{Item, Value, sort_items};

/// Collects lists of items that may overlap, in memory that grows only with the distinct ones.
#[derive(Default)]
pub(super) struct Union<'d> {
    items: Vec<Item<'d>>,
    distinct: usize,
}

impl<'d> Union<'d> {
    pub fn add(&mut self, items: &[Item<'d>]) {
        const SLACK: usize = 4096;
        self.items.extend_from_slice(items);
        if self.items.len() > 2 * self.distinct + SLACK {
            sort_items(&mut self.items);
            self.distinct = self.items.len();
        }
    }

    pub fn finish(mut self) -> Vec<Item<'d>> {
        sort_items(&mut self.items);
        self.items
    }
}

impl<'d> Evaluator<'_, 'd> {
    /// Counts the steps for the caller to go through the result once.
    pub(super) fn nodes(
        &self,
        expression: &Expression,
        focus: &Focus<'d>,
    ) -> Result<Cow<'_, [Item<'d>]>> {
        let items = self.nodes_uncounted(expression, focus)?;
        self.spend(1 + items.len())?;
        Ok(items)
    }

    fn nodes_uncounted(
        &self,
        expression: &Expression,
        focus: &Focus<'d>,
    ) -> Result<Cow<'_, [Item<'d>]>> {
        let operands = &*expression.operands;
        Ok(Cow::Owned(match &expression.operation {
            _ if expression.is_single() => Vec::from_iter(self.single(expression, focus)),
            Operation::Variable(slot) => return Ok(Cow::Borrowed(&self.variables[*slot])),
            Operation::Path(steps) => {
                let mut items = self.nodes(&operands[0], focus)?;
                for step in steps {
                    self.spend(1)?;
                    items = Cow::Owned(self.step(step, &items)?);
                }
                return Ok(items);
            }
            Operation::Filter(stages) => self.filter(&operands[0], stages, focus)?,
            Operation::Union => {
                let mut union = Union::default();
                for operand in operands {
                    union.add(&self.nodes(operand, focus)?);
                }
                union.finish()
            }
            Operation::Call(function) => self.nodes_call(*function, operands, focus)?,
            _ => match self.kept(expression, focus)? {
                Cow::Borrowed(Value::Nodes(items)) => return Ok(Cow::Borrowed(items)),
                Cow::Owned(Value::Nodes(items)) => items,
                _ => unreachable!("the plan has checked that these are nodes"),
            },
        }))
    }

    /// The item of an expression that [is single](Expression::is_single).
    #[inline(always)]
    pub(super) fn single(&self, expression: &Expression, focus: &Focus<'d>) -> Option<Item<'d>> {
        match &expression.operation {
            Operation::Attribute(name) => attribute_named(focus.item, name),
            Operation::Root => Some(self.root().into()),
            _ => Some(focus.item),
        }
    }

    fn filter(
        &self,
        nodes: &Expression,
        stages: &Stages,
        focus: &Focus<'d>,
    ) -> Result<Vec<Item<'d>>> {
        let mut items = match stages.reach {
            Reach::First(1) => Vec::from_iter(self.first(nodes, focus)?),
            _ => self.nodes(nodes, focus)?.into_owned(),
        };
        self.apply_stages(stages, &mut items)?;
        Ok(items)
    }

    /// The step and its start, if the expression is one step from one item, without positions.
    #[inline]
    fn lone_step<'e>(
        &self,
        path: &'e Expression,
        focus: &Focus<'d>,
    ) -> Option<(&'e Step, Item<'d>)> {
        let Operation::Path(steps) = &path.operation else { return None };
        match (&**steps, &path.operands[0]) {
            ([step], start) if start.is_single() && !step.has_stages() => {
                Some((step, self.single(start, focus)?))
            }
            _ => None,
        }
    }

    /// The first in tree order.
    #[inline]
    pub(super) fn first(&self, nodes: &Expression, focus: &Focus<'d>) -> Result<Option<Item<'d>>> {
        if nodes.is_single() {
            return Ok(self.single(nodes, focus));
        }
        match self.lone_step(nodes, focus) {
            Some((step, from)) if step.axis.is_reverse() => self.farthest(step, from),
            Some((step, from)) => self.nearest(step, from),
            None => Ok(self.nodes_uncounted(nodes, focus)?.first().copied()),
        }
    }

    #[inline]
    pub(super) fn finds_any(&self, nodes: &Expression, focus: &Focus<'d>) -> Result<bool> {
        Ok(match self.lone_step(nodes, focus) {
            Some((step, from)) => self.nearest(step, from)?.is_some(),
            None => self.first(nodes, focus)?.is_some(),
        })
    }

    pub(super) fn count(&self, nodes: &Expression, focus: &Focus<'d>) -> Result<usize> {
        match self.lone_step(nodes, focus) {
            Some((step, from)) => self.count_along(step, from),
            None => Ok(self.nodes_uncounted(nodes, focus)?.len()),
        }
    }
}

#[inline(always)]
pub(super) fn attribute_named<'d>(owner: Item<'d>, name: &str) -> Option<Item<'d>> {
    let attribute = owner.node.find_attributes([name])[0]?;
    (owner.attribute.is_none() && !is_declaration(owner.node, name))
        .then(|| Item::of_attribute(owner.node, attribute))
}
