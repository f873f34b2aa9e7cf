//! An expression as it is written, with the abbreviations spelled out.
//!
//! Invariant: the tree's height is bounded, since the parser limits nesting and keeps chains such
//! as `a or b or c` flat. So everything that takes a tree may recurse.
//!
//! <https://www.w3.org/TR/xpath-10/>

mod cursor;
mod expression;
mod path;

use std::ops::Range;

use tureen_core::Namespace;

pub(crate) use expression::parse;

use crate::function::Function;

pub(crate) struct Syntax {
    pub form: Form,
    pub span: Range<usize>,
}

pub(crate) enum Form {
    Number(f64),
    Literal(String),
    Variable(String),
    Or(Vec<Syntax>),
    And(Vec<Syntax>),
    /// An operator stands between each two operands. They apply from left to right.
    Compare(Vec<Comparison>, Vec<Syntax>),
    /// Likewise.
    Arithmetic(Vec<Operator>, Vec<Syntax>),
    Negate(Box<Syntax>),
    Union(Vec<Syntax>),
    Call(Function, Vec<Syntax>),
    /// `(nodes)[predicate]`
    Filter(Box<Syntax>, Vec<Syntax>),
    Path(Start, Vec<Step>),
}

impl Syntax {
    /// The parts that have the same context as the whole, which predicates do not.
    pub fn operands(&self) -> &[Syntax] {
        match &self.form {
            Form::Or(all) | Form::And(all) | Form::Union(all) => all,
            Form::Compare(_, all) | Form::Arithmetic(_, all) | Form::Call(_, all) => all,
            Form::Negate(one) | Form::Filter(one, _) | Form::Path(Start::Nodes(one), _) => {
                std::slice::from_ref(one)
            }
            Form::Number(_) | Form::Literal(_) | Form::Variable(_) | Form::Path(..) => &[],
        }
    }
}

pub(crate) enum Start {
    Context,
    Root,
    Nodes(Box<Syntax>),
}

pub(crate) struct Step {
    pub axis: Axis,
    pub test: Test,
    pub predicates: Vec<Syntax>,
    /// Where it starts in the expression.
    pub offset: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    Ancestor,
    AncestorOrSelf,
    Attribute,
    Child,
    Descendant,
    DescendantOrSelf,
    Following,
    FollowingSibling,
    /// Always empty, as in browsers: their trees have no namespace nodes.
    Namespace,
    Parent,
    Preceding,
    PrecedingSibling,
    Itself,
}

impl Axis {
    /// Whether positions count against tree order.
    pub fn is_reverse(self) -> bool {
        use Axis::*;
        matches!(self, Ancestor | AncestorOrSelf | Preceding | PrecedingSibling)
    }
}

/// Names are in lower case, and are those of attributes on the attribute axis and of elements on
/// the others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    Node,
    Text,
    Comment,
    ProcessingInstruction(Option<String>),
    /// `*` or `svg:*`
    AnyName(Option<Namespace>),
    /// `a`, `svg:a` or `o:p`
    Name(Option<Namespace>, String),
    /// `o:*`
    Prefix(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Comparison {
    pub fn is_equality(self) -> bool {
        matches!(self, Comparison::Equal | Comparison::NotEqual)
    }

    /// The comparison that says the same with its sides swapped.
    pub fn swapped(self) -> Comparison {
        match self {
            Comparison::Less => Comparison::Greater,
            Comparison::LessOrEqual => Comparison::GreaterOrEqual,
            Comparison::Greater => Comparison::Less,
            Comparison::GreaterOrEqual => Comparison::LessOrEqual,
            Comparison::Equal | Comparison::NotEqual => self,
        }
    }

    pub fn holds<T: PartialOrd>(self, left: T, right: T) -> bool {
        match self {
            Comparison::Equal => left == right,
            Comparison::NotEqual => left != right,
            Comparison::Less => left < right,
            Comparison::LessOrEqual => left <= right,
            Comparison::Greater => left > right,
            Comparison::GreaterOrEqual => left >= right,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Operator {
    pub fn apply(self, left: f64, right: f64) -> f64 {
        match self {
            Operator::Add => left + right,
            Operator::Subtract => left - right,
            Operator::Multiply => left * right,
            Operator::Divide => left / right,
            Operator::Remainder => left % right,
        }
    }
}
