//! Running a plan on a document.
//!
//! There is a method for each of the four types. Each takes any expression, and converts.
//!
//! Invariants: a list of items is in tree order and has none twice; all items are in the tree of the
//! first context node; and all work is counted in steps, so that the limit on them bounds the time.

mod axes;
mod compare;
mod functions;
mod index;
mod nodes;
mod steps;
mod strings;
mod text;

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::ops::Range;

use tureen_core::render::ElementName;
use tureen_core::{Document, Node, NodeId};

use self::compare::Summary;
use self::steps::StepState;
use self::text::Texts;
use crate::error::{Result, XPathError};
use crate::number;
use crate::pattern::Patterns;
use crate::plan::{Expression, Operation, Plan};
use crate::value::{Item, Kind, Order, Value, Variables, sort_items};

/// The bytes of text that one step reads.
const BYTES_READ: usize = 16;
/// The bytes that one step writes or keeps. It is low, so that the limit also bounds the memory.
const BYTES_WRITTEN: usize = 2;

#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    pub max_steps: u64,
    /// How many nodes a walk visits in all before it gets an index.
    pub patience: usize,
}

impl Tuning {
    pub fn new(document: &Document, max_steps: Option<u64>) -> Tuning {
        Tuning {
            max_steps: max_steps.unwrap_or(100_000_000 + 16 * document.source().len() as u64),
            // An index costs one pass over the tree, so a step that makes one pass needs none.
            patience: 2 * document.nodes().len(),
        }
    }
}

/// What `.`, `position()` and `last()` are.
struct Focus<'d> {
    item: Item<'d>,
    position: usize,
    size: usize,
}

impl<'d> Focus<'d> {
    #[inline]
    fn on(item: Item<'d>) -> Focus<'d> {
        Focus { item, position: 1, size: 1 }
    }
}

#[derive(Default)]
struct Constant<'d> {
    value: OnceCell<Value<'d>>,
    summary: OnceCell<Summary>,
}

pub(crate) struct Evaluator<'p, 'd> {
    context: Node<'d>,
    patterns: &'p Patterns,
    tuning: Tuning,
    spent: Cell<u64>,
    root: OnceCell<Node<'d>>,
    names: OnceCell<&'d [ElementName]>,
    variables: Vec<Vec<Item<'d>>>,
    steps: Vec<StepState>,
    constants: Vec<Constant<'d>>,
    remembered: RefCell<HashMap<(usize, Order), Value<'d>>>,
    ids: OnceCell<HashMap<Cow<'d, str>, Node<'d>>>,
    texts: Texts,
}

impl<'p, 'd> Evaluator<'p, 'd> {
    /// Gives the value, and the steps that it took.
    pub fn run(
        plan: &Plan,
        context: Node<'d>,
        variables: &Variables<'d>,
        patterns: &'p Patterns,
        tuning: Tuning,
    ) -> Result<(Value<'d>, u64)> {
        let mut evaluator = Evaluator {
            context,
            patterns,
            tuning,
            spent: Cell::new(0),
            root: OnceCell::new(),
            names: OnceCell::new(),
            variables: Vec::new(),
            steps: (0..plan.slots.steps).map(|_| StepState::default()).collect(),
            constants: (0..plan.slots.constants).map(|_| Constant::default()).collect(),
            remembered: RefCell::default(),
            ids: OnceCell::new(),
            texts: Texts::default(),
        };
        for (name, span) in &plan.slots.variables {
            let Some(Value::Nodes(items)) = variables.get(name) else {
                unreachable!("the plan was made with these variables")
            };
            let items = evaluator.checked(items.clone(), span)?;
            evaluator.variables.push(items);
        }
        let value = evaluator.value(&plan.expression, &Focus::on(context.into()))?;
        Ok((value, evaluator.spent.get()))
    }

    /// Makes the nodes of a variable meet the invariants.
    fn checked(&self, mut items: Vec<Item<'d>>, span: &Range<usize>) -> Result<Vec<Item<'d>>> {
        sort_items(&mut items);
        let mut previous = self.root();
        for item in &items {
            // The climb ends at what holds the item before, which is known to be in the tree.
            let mut lineage = std::iter::once(item.node).chain(item.node.ancestors());
            if !lineage.any(|node| node.contains(previous)) {
                let message = "this variable has a node from another document or template";
                return Err(XPathError::new(message, span.clone()));
            }
            previous = item.node;
        }
        Ok(items)
    }

    #[inline]
    fn spend(&self, steps: usize) -> Result<()> {
        self.spent.set(self.spent.get() + steps as u64);
        if self.spent.get() > self.tuning.max_steps { Err(self.too_costly()) } else { Ok(()) }
    }

    #[cold]
    fn too_costly(&self) -> XPathError {
        let limit = self.tuning.max_steps;
        XPathError::limit(format!("the expression takes over {limit} steps on this page"), None)
    }

    /// The top of the context's tree, which may be the contents of a template.
    fn root(&self) -> Node<'d> {
        *self.root.get_or_init(|| self.context.ancestors().last().unwrap_or(self.context))
    }

    #[inline]
    fn node_at(&self, index: usize) -> Node<'d> {
        self.context.document().node(NodeId::from_index(index)).expect("the index is of this tree")
    }

    fn value(&self, expression: &Expression, focus: &Focus<'d>) -> Result<Value<'d>> {
        Ok(match expression.kind {
            Kind::Nodes => Value::Nodes(self.nodes(expression, focus)?.into_owned()),
            Kind::String => Value::String(self.string(expression, focus)?.into_owned()),
            Kind::Number => Value::Number(self.number(expression, focus)?),
            Kind::Boolean => Value::Boolean(self.boolean(expression, focus)?),
        })
    }

    fn boolean(&self, expression: &Expression, focus: &Focus<'d>) -> Result<bool> {
        self.spend(1)?;
        let operands = &*expression.operands;
        match (expression.kind, &expression.operation) {
            (Kind::Nodes, _) => self.finds_any(expression, focus),
            (Kind::String, _) => Ok(!self.string(expression, focus)?.is_empty()),
            (Kind::Number, _) => self.number(expression, focus).map(number::is_true),
            (_, Operation::Boolean(truth)) => Ok(*truth),
            (_, Operation::Or) => self.any_is(true, operands, focus),
            (_, Operation::And) => Ok(!self.any_is(false, operands, focus)?),
            (_, Operation::Compare(comparisons)) => self.compare(comparisons, operands, focus),
            (_, Operation::Call(function)) => self.boolean_call(*function, operands, focus),
            (_, Operation::Search(search)) => self.is_match(search, operands, focus),
            _ => self.kept(expression, focus).map(|value| value.boolean()),
        }
    }

    #[inline]
    fn any_is(&self, wanted: bool, operands: &[Expression], focus: &Focus<'d>) -> Result<bool> {
        for operand in operands {
            if self.boolean(operand, focus)? == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn number(&self, expression: &Expression, focus: &Focus<'d>) -> Result<f64> {
        self.spend(1)?;
        let operands = &*expression.operands;
        match (expression.kind, &expression.operation) {
            (Kind::Nodes | Kind::String, _) => Ok(number::parse(&self.string(expression, focus)?)),
            (Kind::Boolean, _) => self.boolean(expression, focus).map(f64::from),
            (_, Operation::Number(number)) => Ok(*number),
            (_, Operation::Negate) => Ok(-self.number(&operands[0], focus)?),
            (_, Operation::Arithmetic(operators)) => {
                let mut result = self.number(&operands[0], focus)?;
                for (operator, operand) in operators.iter().zip(&operands[1..]) {
                    result = operator.apply(result, self.number(operand, focus)?);
                }
                Ok(result)
            }
            (_, Operation::Call(function)) => self.number_call(*function, operands, focus),
            _ => self.kept(expression, focus).map(|value| value.number()),
        }
    }

    /// Counts the steps for the caller to read the result once.
    #[inline(always)]
    fn string<'e>(&'e self, expression: &'e Expression, focus: &Focus<'d>) -> Result<Cow<'e, str>> {
        let text = match &expression.operation {
            Operation::String(text) => Cow::Borrowed(&**text),
            _ => self.computed_string(expression, focus)?,
        };
        self.spend(1 + text.len() / BYTES_READ)?;
        Ok(text)
    }

    fn computed_string<'e>(
        &'e self,
        expression: &'e Expression,
        focus: &Focus<'d>,
    ) -> Result<Cow<'e, str>> {
        let operands = &*expression.operands;
        Ok(match (expression.kind, &expression.operation) {
            (Kind::Nodes, _) => match self.first(expression, focus)? {
                Some(item) => self.string_value(item)?,
                None => Cow::Borrowed(""),
            },
            (Kind::Number | Kind::Boolean, _) => {
                Cow::Owned(self.value(expression, focus)?.string().into_owned())
            }
            (_, Operation::Call(function)) => self.string_call(*function, operands, focus)?,
            (_, Operation::Search(search)) => self.replace(search, operands, focus)?.into(),
            _ => match self.kept(expression, focus)? {
                Cow::Borrowed(value) => value.string(),
                Cow::Owned(value) => Cow::Owned(value.string().into_owned()),
            },
        })
    }

    /// The value of a part that the plan says to work out once, or once for each node.
    fn kept(&self, wrapper: &Expression, focus: &Focus<'d>) -> Result<Cow<'_, Value<'d>>> {
        let work_out = || {
            let value = self.value(&wrapper.operands[0], focus)?;
            self.spend(bytes_in(&value) / BYTES_WRITTEN).map(|()| value)
        };
        match wrapper.operation {
            Operation::Constant(slot) => {
                once(&self.constants[slot].value, work_out).map(Cow::Borrowed)
            }
            Operation::Remembered(slot) => {
                let key = (slot, focus.item.order());
                let known = self.remembered.borrow().get(&key).cloned();
                if let Some(value) = known {
                    self.spend(bytes_in(&value) / BYTES_READ)?;
                    return Ok(Cow::Owned(value));
                }
                let value = work_out()?;
                self.remembered.borrow_mut().insert(key, value.clone());
                Ok(Cow::Owned(value))
            }
            _ => unreachable!("the method for each type runs all other operations of that type"),
        }
    }
}

fn bytes_in(value: &Value<'_>) -> usize {
    size_of::<Value<'_>>()
        + match value {
            Value::Nodes(items) => size_of_val(&**items),
            Value::String(text) => text.len(),
            _ => 0,
        }
}

/// Fills a cell at first need, by work that may fail.
fn once<T>(cell: &OnceCell<T>, work_out: impl FnOnce() -> Result<T>) -> Result<&T> {
    if let Some(known) = cell.get() {
        return Ok(known);
    }
    let value = work_out()?;
    Ok(cell.get_or_init(|| value))
}
