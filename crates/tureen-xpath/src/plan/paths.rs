//! Planning paths.

use tureen_core::Namespace;
use tureen_core::render::ElementName;

use super::{Expression, Operation, Planner, Stages, Step, next_slot};
use crate::error::Result;
use crate::syntax::{self, Axis, Start, Test};

/// Rewriting makes no part of a plan higher than this, since running it recurses.
const HIGHEST: usize = 128;

impl Step {
    /// Whether it is `axis::node()` and no more.
    fn is_bare(&self, axis: Axis) -> bool {
        self.axis == axis && self.test == Test::Node && self.predicates().next().is_none()
    }
}

impl Planner<'_, '_> {
    /// `nodes` is what the path starts from, unless that is the context or the root.
    pub(super) fn path(
        &mut self,
        start: &Start,
        nodes: Option<Expression>,
        written: &[syntax::Step],
    ) -> Result<Expression> {
        let mut steps = Vec::new();
        for written in written {
            let mut step = self.step(written.axis, written.test.clone());
            for predicate in &written.predicates {
                let predicate = self.plan(predicate)?;
                self.add_predicate(&mut step, predicate);
            }
            self.push_step(&mut steps, step);
        }
        let origin =
            if matches!(start, Start::Root) { Operation::Root } else { Operation::Context };
        Ok(path_from(nodes.unwrap_or_else(|| Expression::leaf(origin)), steps))
    }

    fn step(&mut self, axis: Axis, test: Test) -> Step {
        let known_name = match &test {
            Test::Name(_, name) => ElementName::known(Namespace::Html, name),
            _ => None,
        };
        let slot = next_slot(&mut self.slots.steps);
        Step { axis, test, known_name, filters: Vec::new(), stages: Stages::default(), slot }
    }

    /// Adds a step, in such a way that `//` does not list every node.
    fn push_step(&mut self, steps: &mut Vec<Step>, step: Step) {
        if step.is_bare(Axis::Itself) {
            return;
        }
        let Some(slashes) = steps.last_mut().filter(|it| it.is_bare(Axis::DescendantOrSelf)) else {
            return steps.push(step);
        };
        match step.axis {
            Axis::Child if !step.has_stages() => {
                *slashes = Step { axis: Axis::Descendant, ..step };
                return;
            }
            // `//li[2]` is `/descendant::li/../li[2]`.
            Axis::Child => {
                *slashes = self.step(Axis::Descendant, step.test.clone());
                steps.push(self.step(Axis::Parent, Test::Node));
            }
            Axis::Attribute => slashes.test = Test::AnyName(None),
            _ => {}
        }
        steps.push(step);
    }

    /// Adds a predicate to the last step of a path.
    pub(super) fn with_predicate(&mut self, path: Expression, predicate: Expression) -> Expression {
        let Operation::Path(mut steps) = path.operation else { unreachable!("this takes a path") };
        self.add_predicate(steps.last_mut().expect("a path has a step"), predicate);
        Expression::new(Operation::Path(steps), path.operands)
    }

    /// Turns `a/b/c` into `a[b[c]]`, which finds something just as often. Each step then stops at
    /// its first find, and its index can hold the answer for the rest of the path.
    pub(super) fn as_single_steps(&mut self, path: Expression) -> Expression {
        // Each step adds a path, a call of `boolean` and perhaps a wrapper that remembers.
        const LEVELS_FOR_A_STEP: usize = 3;
        match path.operation {
            Operation::Path(mut steps)
                if matches!(path.operands[0].operation, Operation::Context)
                    && path.height + LEVELS_FOR_A_STEP * steps.len() <= HIGHEST =>
            {
                let from_context = |steps| path_from(Expression::leaf(Operation::Context), steps);
                while steps.len() > 1 {
                    let rest = from_context(steps.split_off(steps.len() - 1));
                    self.add_predicate(steps.last_mut().expect("one is left"), rest);
                }
                from_context(steps)
            }
            _ => path,
        }
    }
}

fn path_from(start: Expression, steps: Vec<Step>) -> Expression {
    match (&start.operation, &*steps) {
        (_, []) => start,
        (
            Operation::Context,
            [step @ Step { axis: Axis::Attribute, test: Test::Name(_, name), .. }],
        ) if step.predicates().next().is_none() => {
            Expression::leaf(Operation::Attribute(name.clone()))
        }
        _ => Expression::new(Operation::Path(steps), vec![start]),
    }
}
