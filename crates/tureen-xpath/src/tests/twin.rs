//! The plain twin of the planner and the evaluator: the standard's definitions, applied to the
//! syntax with no rewriting, no index and no use of the order of ids.

use tureen_core::{Node, NodeKind};

use crate::function::Function;
use crate::syntax::{Axis, Comparison, Form, Start, Step, Syntax, Test};
use crate::{Item, Value, Variables, names};

pub struct Twin<'v, 'd> {
    context: Node<'d>,
    variables: &'v Variables<'d>,
    /// Every node and attribute of the tree, in order. The rest of this file names them by their place.
    all: Vec<Item<'d>>,
    /// The ancestors of each, nearest first.
    above: Vec<Vec<usize>>,
}

#[derive(Clone, Copy)]
struct Focus {
    at: usize,
    position: usize,
    size: usize,
}

impl<'v, 'd> Twin<'v, 'd> {
    pub fn new(context: Node<'d>, variables: &'v Variables<'d>) -> Twin<'v, 'd> {
        let root = context.ancestors().last().unwrap_or(context);
        let mut all = Vec::new();
        for node in [root].into_iter().chain(root.descendants()) {
            all.push(node.into());
            let attributes =
                node.attributes().filter(|it| !names::is_declaration(node, &it.name()));
            all.extend(attributes.map(|it| Item::of_attribute(node, it)));
        }
        let mut twin = Twin { context, variables, all, above: Vec::new() };
        let above = |item: &Item<'d>| {
            let owner = item.attribute.map(|_| item.node);
            owner.into_iter().chain(item.node.ancestors()).map(|it| twin.place(it.into())).collect()
        };
        twin.above = twin.all.iter().map(above).collect();
        twin
    }

    pub fn evaluate(&self, syntax: &Syntax) -> Value<'d> {
        self.value(syntax, Focus { at: self.place(self.context.into()), position: 1, size: 1 })
    }

    fn place(&self, item: Item<'d>) -> usize {
        self.all.iter().position(|&it| it == item).unwrap()
    }

    fn places(&self, value: &Value<'d>) -> Vec<usize> {
        let Value::Nodes(items) = value else { panic!("{value:?} is not nodes") };
        items.iter().map(|&it| self.place(it)).collect()
    }

    fn set(&self, mut places: Vec<usize>) -> Value<'d> {
        places.sort_unstable();
        places.dedup();
        Value::Nodes(places.into_iter().map(|at| self.all[at]).collect())
    }

    fn value(&self, syntax: &Syntax, focus: Focus) -> Value<'d> {
        let values = Vec::from_iter(syntax.operands().iter().map(|it| self.value(it, focus)));
        match &syntax.form {
            Form::Number(number) => (*number).into(),
            Form::Literal(text) => text.clone().into(),
            Form::Variable(name) => self.variables.get(name).unwrap().clone(),
            Form::Or(_) => values.iter().any(Value::boolean).into(),
            Form::And(_) => values.iter().all(Value::boolean).into(),
            Form::Compare(comparisons, _) => (comparisons.iter().zip(&values[1..]))
                .fold(values[0].clone(), |left, (&it, right)| compare(it, &left, right).into()),
            Form::Arithmetic(operators, _) => (operators.iter().zip(&values[1..]))
                .fold(values[0].number(), |left, (it, right)| it.apply(left, right.number()))
                .into(),
            Form::Negate(_) => (-values[0].number()).into(),
            Form::Union(_) => self.set(values.iter().flat_map(|it| self.places(it)).collect()),
            Form::Call(function, _) => self.call(*function, &values, focus),
            Form::Filter(_, predicates) => {
                self.set(self.filter(self.places(&values[0]), predicates))
            }
            Form::Path(start, steps) => {
                let start = match start {
                    Start::Context => vec![focus.at],
                    Start::Root => vec![0],
                    Start::Nodes(_) => self.places(&values[0]),
                };
                steps.iter().fold(self.set(start), |from, step| {
                    self.set(
                        self.places(&from).into_iter().flat_map(|it| self.step(step, it)).collect(),
                    )
                })
            }
        }
    }

    fn call(&self, function: Function, arguments: &[Value<'d>], focus: Focus) -> Value<'d> {
        let items = || self.places(&arguments[0]).into_iter().map(|at| self.all[at]);
        match function {
            Function::True => true.into(),
            Function::False => false.into(),
            Function::Position => (focus.position as f64).into(),
            Function::Last => (focus.size as f64).into(),
            Function::Boolean => arguments[0].boolean().into(),
            Function::Not => (!arguments[0].boolean()).into(),
            Function::String => (*arguments[0].string()).into(),
            Function::Count => (items().count() as f64).into(),
            Function::Sum => {
                items().map(|it| Value::from(&*it.value()).number()).sum::<f64>().into()
            }
            Function::Name => (*items().next().map(names::name).unwrap_or_default()).into(),
            Function::Id => {
                let with_id = |id: &str| {
                    self.all.iter().position(|it| it.node.attribute("id").as_deref() == Some(id))
                };
                self.set(items().filter_map(|it| with_id(&it.value())).collect())
            }
            _ => unreachable!("{function:?} is not generated"),
        }
    }

    fn filter(&self, places: Vec<usize>, predicates: &[Syntax]) -> Vec<usize> {
        predicates.iter().fold(places, |places, predicate| {
            let size = places.len();
            let is_kept = |&(at, position): &(usize, usize)| match self
                .value(predicate, Focus { at, position, size })
            {
                Value::Number(number) => number == position as f64,
                value => value.boolean(),
            };
            places.into_iter().zip(1..).filter(is_kept).map(|(at, _)| at).collect()
        })
    }

    fn step(&self, step: &Step, from: usize) -> Vec<usize> {
        let passes = |&to: &usize| self.is_on(step.axis, from, to) && passes(step, self.all[to]);
        let mut places = Vec::from_iter((0..self.all.len()).filter(passes));
        if step.axis.is_reverse() {
            places.reverse();
        }
        self.filter(places, &step.predicates)
    }

    fn is_on(&self, axis: Axis, from: usize, to: usize) -> bool {
        let is_node = |at: usize| self.all[at].attribute.is_none();
        let holds = |outer: usize, inner: usize| self.above[inner].contains(&outer);
        let parent = |at: usize| self.above[at].first().copied();
        let is_sibling = is_node(from) && is_node(to) && parent(from) == parent(to);
        match axis {
            Axis::Itself => to == from,
            Axis::Parent => parent(from) == Some(to),
            Axis::Child => is_node(to) && parent(to) == Some(from),
            Axis::Attribute => !is_node(to) && parent(to) == Some(from),
            Axis::Ancestor => holds(to, from),
            Axis::AncestorOrSelf => to == from || holds(to, from),
            Axis::Descendant => is_node(to) && holds(from, to),
            Axis::DescendantOrSelf => to == from || (is_node(to) && holds(from, to)),
            Axis::Following => is_node(to) && to > from && !holds(from, to),
            Axis::Preceding => is_node(to) && to < from && !holds(to, from),
            Axis::FollowingSibling => is_sibling && to > from,
            Axis::PrecedingSibling => is_sibling && to < from,
            Axis::Namespace => false,
        }
    }
}

fn passes(step: &Step, item: Item<'_>) -> bool {
    let kind = item.attribute.is_none().then(|| item.node.kind());
    let is_named = step.axis == Axis::Attribute || kind == Some(NodeKind::Element);
    match &step.test {
        Test::Node => true,
        Test::Text => kind == Some(NodeKind::Text),
        Test::Comment => kind == Some(NodeKind::Comment),
        Test::AnyName(namespace) => {
            is_named && namespace.is_none_or(|it| item.node.namespace() == Some(it))
        }
        Test::Name(None, name) => is_named && names::name(item).eq_ignore_ascii_case(name),
        test => unreachable!("{test:?} is not generated"),
    }
}

fn compare(comparison: Comparison, left: &Value<'_>, right: &Value<'_>) -> bool {
    use Value::{Boolean, Nodes, Number};
    let string = |item: &Item<'_>| Value::from(&*item.value());
    match (left, right) {
        (Nodes(_), Boolean(_)) | (Boolean(_), Nodes(_)) => {
            comparison.holds(left.boolean(), right.boolean())
        }
        (Nodes(items), _) => items.iter().any(|it| compare(comparison, &string(it), right)),
        (_, Nodes(items)) => items.iter().any(|it| compare(comparison, left, &string(it))),
        _ if !comparison.is_equality() => comparison.holds(left.number(), right.number()),
        (Boolean(_), _) | (_, Boolean(_)) => comparison.holds(left.boolean(), right.boolean()),
        (Number(_), _) | (_, Number(_)) => comparison.holds(left.number(), right.number()),
        _ => comparison.holds(left.string(), right.string()),
    }
}
