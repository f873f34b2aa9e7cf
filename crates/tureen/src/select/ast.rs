//! A selector, parsed.
//!
//! Combinators are turned into conditions on the subject, so that there is only one kind of
//! thing to match: `a > b` is "a `b` whose parent is an `a`", and `a:has(> b)` is "an `a` with
//! a child that is a `b`".

use crate::tokenizer::NameKey;

pub(super) type List = Vec<Compound>;

/// Conditions that one element must all meet, the cheapest first.
pub(super) type Compound = Vec<Condition>;

#[derive(Clone, Default)]
pub(super) struct Counts {
    /// The conditions that look at other nodes. Each has a slot for its table.
    pub slots: usize,
    /// The lower-case names of the type selectors.
    pub names: Vec<String>,
}

#[derive(Clone)]
pub(super) enum Condition {
    /// An index into [`Counts::names`].
    Type(usize),
    Attribute(AttributeTest),
    State(State),
    Never,
    Scope,
    Root,
    Empty,
    Nth(Nth),
    Is(List),
    Not(List),
    Related {
        axis: Axis,
        other: Compound,
        slot: usize,
    },
    Contains {
        text: String,
        slot: usize,
    },
    Lang {
        ranges: Vec<String>,
        slot: usize,
    },
    Dir {
        rtl: bool,
        slot: usize,
    },
}

impl Condition {
    pub fn cost(&self) -> u8 {
        match self {
            Condition::Type(_) | Condition::Never | Condition::Scope | Condition::Root => 0,
            Condition::Attribute(_) | Condition::Empty => 1,
            Condition::Related { axis: Axis::Descendant, .. } | Condition::Contains { .. } => 3,
            _ => 2,
        }
    }
}

/// Where another element stands, seen from the subject.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Axis {
    Parent,
    Ancestor,
    Previous,
    Earlier,
    Child,
    Descendant,
    Next,
    Later,
}

impl Axis {
    pub fn reversed(self) -> Axis {
        match self {
            Axis::Parent => Axis::Child,
            Axis::Ancestor => Axis::Descendant,
            Axis::Previous => Axis::Next,
            Axis::Earlier => Axis::Later,
            Axis::Child => Axis::Parent,
            Axis::Descendant => Axis::Ancestor,
            Axis::Next => Axis::Previous,
            Axis::Later => Axis::Earlier,
        }
    }
}

#[derive(Clone)]
pub(super) struct AttributeTest {
    pub name: String,
    pub key: NameKey,
    /// `[*|href]`, which also finds `xlink:href`.
    pub any_namespace: bool,
    pub operator: Operator,
    pub value: String,
    pub case: Case,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    Exists,
    Equals,
    HasWord,
    DashPrefix,
    Prefix,
    Suffix,
    Substring,
}

/// When letter case in a value is ignored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Case {
    Never,
    Always,
    OnHtmlElements,
    InQuirksMode,
}

/// `:nth-child(an+b)` and its relatives.
#[derive(Clone)]
pub(super) struct Nth {
    pub step: i32,
    pub offset: i32,
    pub from_end: bool,
    pub among: Among,
}

#[derive(Clone)]
pub(super) enum Among {
    Elements,
    Namesakes,
    Matches { list: List, slot: usize },
}

/// The states that follow from the markup alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Link,
    Defined,
    Open,
    Checked,
    Default,
    Indeterminate,
    Disabled,
    Enabled,
    Required,
    Optional,
    ReadWrite,
    ReadOnly,
    PlaceholderShown,
}
