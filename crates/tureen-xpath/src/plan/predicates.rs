//! Planning predicates, so that nesting them adds to the cost and does not multiply it.
//!
//! A step's filters run a few times for each node at most, since the step gets an index once it
//! has visited that many. No index covers the other predicates, so their costly parts remember
//! their value for each node.

use super::{Expression, Operation, Planner, Reach, Stages, Step, next_slot};
use crate::error::Result;
use crate::function::Function;
use crate::syntax::{Axis, Comparison, Syntax};
use crate::value::Kind;

impl Planner<'_, '_> {
    /// `(nodes)[predicate]`
    pub(super) fn filter(
        &mut self,
        nodes: Vec<Expression>,
        written: &[Syntax],
    ) -> Result<Expression> {
        let mut stages = Stages::default();
        for predicate in written {
            let predicate = self.plan(predicate)?;
            self.add_stage(&mut stages, predicate);
        }
        Ok(Expression::new(Operation::Filter(stages), nodes))
    }

    pub(super) fn add_predicate(&mut self, step: &mut Step, predicate: Expression) {
        if step.has_stages() || predicate.uses_position || predicate.kind == Kind::Number {
            return self.add_stage(&mut step.stages, predicate);
        }
        let predicate = self.truth(predicate);
        step.filters.push(self.keeping_values(predicate, step.axis == Axis::Attribute));
    }

    fn add_stage(&mut self, stages: &mut Stages, predicate: Expression) {
        let predicate = if predicate.kind == Kind::Number {
            let position = Expression::leaf(Operation::Call(Function::Position));
            self.comparison(Comparison::Equal, vec![position, predicate])
        } else {
            self.truth(predicate)
        };
        if stages.predicates.is_empty() {
            stages.reach = reach(&predicate);
        }
        stages.predicates.push(self.keeping_values(predicate, true));
    }

    /// Wraps the largest parts that are the same for all nodes, and with `for_each_node` also the
    /// largest costly ones that depend on the node alone.
    fn keeping_values(&mut self, mut part: Expression, for_each_node: bool) -> Expression {
        if part.is_constant() {
            let is_trivial =
                part.operands.is_empty() && !matches!(part.operation, Operation::Variable(_));
            if is_trivial {
                return part;
            }
            let slot = next_slot(&mut self.slots.constants);
            return Expression::new(Operation::Constant(slot), vec![part]);
        }
        let is_remembered = for_each_node && !part.uses_position && part.walks > 1;
        let operands = std::mem::take(&mut part.operands).into_iter();
        part.operands =
            operands.map(|it| self.keeping_values(it, for_each_node && !is_remembered)).collect();
        if is_remembered {
            let slot = next_slot(&mut self.slots.remembered);
            return Expression::new(Operation::Remembered(slot), vec![part]);
        }
        part
    }
}

fn reach(predicate: &Expression) -> Reach {
    let (Operation::Compare(comparisons), [left, right]) =
        (&predicate.operation, &*predicate.operands)
    else {
        return Reach::All;
    };
    match (comparisons[0], &right.operation) {
        _ if !left.is_call(Function::Position) => Reach::All,
        (Comparison::Equal, Operation::Call(Function::Last)) => Reach::Last,
        (
            Comparison::Equal | Comparison::Less | Comparison::LessOrEqual,
            Operation::Number(most),
        ) => Reach::First(*most as usize),
        _ => Reach::All,
    }
}
