//! An expression in the form that is run.
//!
//! The type of each part is known here, and what it depends on. That allows three kinds of rewriting:
//!
//! - `paths.rs` joins `//` to the step after it, and turns a path that only has to find something
//!   into single steps, which stop at their first find.
//! - `operators.rs` does the same for a path that is compared with a constant.
//! - `predicates.rs` marks the parts of a predicate whose values are worth keeping.

mod operators;
mod paths;
mod predicates;

use std::ops::Range;
use std::sync::Arc;

use regex::Regex;
use tureen_core::render::ElementName;

use crate::error::{Result, XPathError};
use crate::function::Function;
use crate::pattern::Patterns;
use crate::syntax::{Axis, Comparison, Form, Operator, Syntax, Test};
use crate::value::{Kind, Value, Variables};

pub(crate) struct Plan {
    pub expression: Expression,
    pub slots: Slots,
}

/// What an evaluation keeps some state for. Each part of the plan knows its own number.
#[derive(Default)]
pub(crate) struct Slots {
    pub steps: usize,
    pub constants: usize,
    pub remembered: usize,
    /// The variables that hold nodes, each with a place where it is used.
    pub variables: Vec<(String, Range<usize>)>,
}

pub(crate) struct Expression {
    pub operation: Operation,
    /// The parts that have the same context as the whole.
    pub operands: Vec<Expression>,
    pub kind: Kind,
    /// Whether the value depends on the context node.
    uses_node: bool,
    /// Whether it depends on `position()` or `last()`.
    uses_position: bool,
    /// How many steps it holds at any depth, and lists that it counts positions in.
    walks: usize,
    height: usize,
}

pub(crate) enum Operation {
    Boolean(bool),
    Number(f64),
    String(String),
    /// A variable that holds nodes. The values of the others are written into the plan.
    Variable(usize),
    Context,
    Root,
    /// `@name`, which is too common to go the way of other paths.
    Attribute(String),
    /// Starts from its operand.
    Path(Vec<Step>),
    Filter(Stages),
    Union,
    Or,
    And,
    /// If only one side of the first comparison is nodes, it is the left.
    Compare(Vec<Comparison>),
    Arithmetic(Vec<Operator>),
    Negate,
    /// The first operand of `has-class` and `lang` is the attribute that they read.
    Call(Function),
    /// A call whose second and third operands are a regular expression and its flags.
    Search(Search),
    /// Its operand, which is worked out once.
    Constant(usize),
    /// Its operand, which is worked out once for each context node.
    Remembered(usize),
}

pub(crate) struct Search {
    /// `None` if the pattern is only known when the plan runs.
    pub regex: Option<Arc<Regex>>,
    pub span: Range<usize>,
}

pub(crate) struct Step {
    pub axis: Axis,
    pub test: Test,
    /// The name in the test, if it is known without a document.
    pub known_name: Option<ElementName>,
    /// The predicates before the first that asks for a position. They depend on the node alone.
    pub filters: Vec<Expression>,
    /// The other predicates.
    pub stages: Stages,
    pub slot: usize,
}

/// Predicates that are each applied to the list that the one before leaves.
#[derive(Default)]
pub(crate) struct Stages {
    pub predicates: Vec<Expression>,
    pub reach: Reach,
}

/// The part of a list outside of which the first predicate is sure to be false.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Reach {
    #[default]
    All,
    First(usize),
    Last,
}

impl Plan {
    pub fn new(syntax: &Syntax, variables: &Variables<'_>, patterns: &Patterns) -> Result<Plan> {
        let mut planner = Planner { variables, patterns, slots: Slots::default() };
        Ok(Plan { expression: planner.plan(syntax)?, slots: planner.slots })
    }
}

impl Expression {
    fn new(operation: Operation, operands: Vec<Expression>) -> Expression {
        use Operation::*;
        let kind = match &operation {
            Boolean(_) | Or | And | Compare(_) => Kind::Boolean,
            Number(_) | Arithmetic(_) | Negate => Kind::Number,
            String(_) => Kind::String,
            Variable(_) | Context | Root | Attribute(_) | Path(_) | Filter(_) | Union => {
                Kind::Nodes
            }
            Call(function) => function.kind(),
            // Only `re:replace` has a fourth operand.
            Search(_) if operands.len() > 3 => Kind::String,
            Search(_) => Kind::Boolean,
            Constant(_) | Remembered(_) => operands[0].kind,
        };
        let (own_walks, predicates) = match &operation {
            Path(steps) => (
                steps.len() + steps.iter().filter(|step| step.has_stages()).count(),
                steps.iter().flat_map(Step::predicates).collect(),
            ),
            Filter(stages) => (1, stages.predicates.iter().collect()),
            _ => (0, Vec::new()),
        };
        let parts = || operands.iter().chain(predicates.iter().copied());
        Expression {
            kind,
            uses_node: matches!(operation, Context | Attribute(_))
                || operands.iter().any(|it| it.uses_node),
            uses_position: matches!(operation, Call(Function::Position | Function::Last))
                || operands.iter().any(|it| it.uses_position),
            walks: own_walks + parts().map(|it| it.walks).sum::<usize>(),
            height: 1 + parts().map(|it| it.height).max().unwrap_or(0),
            operation,
            operands,
        }
    }

    fn leaf(operation: Operation) -> Expression {
        Expression::new(operation, Vec::new())
    }

    fn is_constant(&self) -> bool {
        !self.uses_node && !self.uses_position
    }

    fn is_call(&self, function: Function) -> bool {
        matches!(self.operation, Operation::Call(called) if called == function)
    }

    /// Whether it gives one node at most, and takes no walk to find it.
    pub fn is_single(&self) -> bool {
        matches!(self.operation, Operation::Context | Operation::Root | Operation::Attribute(_))
    }
}

impl Step {
    fn predicates(&self) -> impl Iterator<Item = &Expression> {
        self.filters.iter().chain(&self.stages.predicates)
    }

    pub fn has_stages(&self) -> bool {
        !self.stages.predicates.is_empty()
    }
}

struct Planner<'p, 'd> {
    variables: &'p Variables<'d>,
    patterns: &'p Patterns,
    slots: Slots,
}

/// Takes the next number of a counter.
fn next_slot(count: &mut usize) -> usize {
    std::mem::replace(count, *count + 1)
}

impl Planner<'_, '_> {
    fn plan(&mut self, syntax: &Syntax) -> Result<Expression> {
        let wants_nodes = match &syntax.form {
            Form::Union(_) | Form::Filter(..) | Form::Path(..) => true,
            Form::Call(function, _) => function.takes_nodes(),
            _ => false,
        };
        let mut operands = Vec::with_capacity(syntax.operands().len());
        for written in syntax.operands() {
            let operand = self.plan(written)?;
            if wants_nodes && operand.kind != Kind::Nodes {
                return Err(not_nodes(operand.kind, written));
            }
            operands.push(operand);
        }
        match &syntax.form {
            Form::Path(start, steps) => self.path(start, operands.pop(), steps),
            Form::Filter(_, predicates) => self.filter(operands, predicates),
            _ => self.operation(syntax, operands),
        }
    }

    fn variable(&mut self, name: &str, span: &Range<usize>) -> Result<Operation> {
        let missing =
            || XPathError::new(format!("the variable ${name} has no value"), span.clone());
        Ok(match self.variables.get(name).ok_or_else(missing)? {
            Value::String(text) => Operation::String(text.clone()),
            Value::Number(number) => Operation::Number(*number),
            Value::Boolean(truth) => Operation::Boolean(*truth),
            Value::Nodes(_) => {
                let known = &mut self.slots.variables;
                let slot = known.iter().position(|it| it.0 == name).unwrap_or_else(|| {
                    known.push((name.to_owned(), span.clone()));
                    known.len() - 1
                });
                Operation::Variable(slot)
            }
        })
    }
}

pub(crate) fn not_nodes(found: Kind, syntax: &Syntax) -> XPathError {
    let found = match found {
        Kind::String => "a string",
        Kind::Number => "a number",
        _ => "a boolean",
    };
    XPathError::new(format!("expected nodes, but this is {found}"), syntax.span.clone())
}
