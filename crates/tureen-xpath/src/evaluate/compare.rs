//! Comparisons. One with nodes holds if it holds for any of them.
//!
//! <https://www.w3.org/TR/xpath-10/#booleans>

use std::collections::HashSet;

use super::{BYTES_READ, BYTES_WRITTEN, Evaluator, Focus, once};
use crate::error::Result;
use crate::number;
use crate::plan::{Expression, Operation};
use crate::syntax::Comparison;
use crate::value::{Item, Kind};

/// All that a comparison needs of the nodes on its right, so that it need not try each pair.
pub(super) enum Summary {
    Strings(HashSet<String>),
    /// Both are NaN if no node is a number.
    Numbers {
        least: f64,
        greatest: f64,
    },
}

impl Summary {
    fn holds(&self, comparison: Comparison, left: &str) -> bool {
        match self {
            Summary::Strings(all) if comparison == Comparison::Equal => all.contains(left),
            Summary::Strings(all) => all.len() > usize::from(all.contains(left)),
            Summary::Numbers { least, greatest } => {
                let left = number::parse(left);
                comparison.holds(left, *least) || comparison.holds(left, *greatest)
            }
        }
    }
}

impl<'d> Evaluator<'_, 'd> {
    #[inline]
    pub(super) fn compare(
        &self,
        comparisons: &[Comparison],
        operands: &[Expression],
        focus: &Focus<'d>,
    ) -> Result<bool> {
        let mut result = self.compare_two(comparisons[0], &operands[0], &operands[1], focus)?;
        for (&comparison, right) in comparisons[1..].iter().zip(&operands[2..]) {
            result = self.compare_boolean(comparison, result, right, focus)?;
        }
        Ok(result)
    }

    fn compare_two(
        &self,
        comparison: Comparison,
        left: &Expression,
        right: &Expression,
        focus: &Focus<'d>,
    ) -> Result<bool> {
        match (left.kind, right.kind) {
            (Kind::Boolean, _) => {
                self.compare_boolean(comparison, self.boolean(left, focus)?, right, focus)
            }
            (_, Kind::Boolean) => self.compare_two(comparison.swapped(), right, left, focus),
            (Kind::Nodes, Kind::Nodes) => self.compare_nodes(comparison, left, right, focus),
            (Kind::Nodes, Kind::String) if comparison.is_equality() => {
                let right = self.string(right, focus)?;
                self.any_value(left, focus, |left| {
                    // Strings of different lengths differ without being read.
                    self.spend(if left.len() == right.len() {
                        left.len() / BYTES_READ
                    } else {
                        0
                    })?;
                    Ok(comparison.holds(left, &right))
                })
            }
            (Kind::Nodes, _) => {
                let right = self.number(right, focus)?;
                self.any_value(left, focus, |left| {
                    Ok(comparison.holds(self.parse_number(left)?, right))
                })
            }
            (Kind::String, Kind::String) if comparison.is_equality() => {
                Ok(comparison.holds(self.string(left, focus)?, self.string(right, focus)?))
            }
            _ => Ok(comparison.holds(self.number(left, focus)?, self.number(right, focus)?)),
        }
    }

    fn compare_boolean(
        &self,
        comparison: Comparison,
        left: bool,
        right: &Expression,
        focus: &Focus<'d>,
    ) -> Result<bool> {
        Ok(if comparison.is_equality() || right.kind == Kind::Nodes {
            comparison.holds(left, self.boolean(right, focus)?)
        } else {
            comparison.holds(f64::from(left), self.number(right, focus)?)
        })
    }

    fn compare_nodes(
        &self,
        comparison: Comparison,
        left: &Expression,
        right: &Expression,
        focus: &Focus<'d>,
    ) -> Result<bool> {
        let summarize = |nodes| self.summarize(comparison, &self.nodes(nodes, focus)?);
        let any_holds = |comparison, nodes, summary: &Summary| {
            self.any_value(nodes, focus, |value| {
                self.spend(value.len() / BYTES_READ)?;
                Ok(summary.holds(comparison, value))
            })
        };
        match right.operation {
            Operation::Constant(slot) => any_holds(
                comparison,
                left,
                once(&self.constants[slot].summary, || summarize(right))?,
            ),
            _ if left.is_single() => any_holds(comparison.swapped(), right, &summarize(left)?),
            _ => any_holds(comparison, left, &summarize(right)?),
        }
    }

    fn summarize(&self, comparison: Comparison, items: &[Item<'d>]) -> Result<Summary> {
        let (mut strings, mut least, mut greatest) = (HashSet::new(), f64::NAN, f64::NAN);
        for &item in items {
            let value = self.string_value(item)?;
            if comparison.is_equality() {
                self.spend(value.len() / BYTES_WRITTEN)?;
                strings.insert(value.into_owned());
            } else {
                let number = self.parse_number(&value)?;
                (least, greatest) = (least.min(number), greatest.max(number));
            }
        }
        Ok(match comparison.is_equality() {
            true => Summary::Strings(strings),
            false => Summary::Numbers { least, greatest },
        })
    }

    /// Whether `test` holds for the string value of any of the nodes.
    #[inline]
    fn any_value(
        &self,
        nodes: &Expression,
        focus: &Focus<'d>,
        test: impl Fn(&str) -> Result<bool>,
    ) -> Result<bool> {
        if nodes.is_single() {
            return self
                .single(nodes, focus)
                .map_or(Ok(false), |item| test(&self.string_value(item)?));
        }
        for &item in self.nodes(nodes, focus)?.iter() {
            if test(&self.string_value(item)?)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn parse_number(&self, text: &str) -> Result<f64> {
        self.spend(text.len() / BYTES_READ)?;
        Ok(number::parse(text))
    }
}
