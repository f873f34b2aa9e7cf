//! A selector, parsed.
//!
//! Combinators are turned into conditions on the subject, so that there is only one kind of
//! thing to match: `a > b` is "a `b` whose parent is an `a`", and `a:has(> b)` is "an `a` with
//! a child that is a `b`".

use super::own_text::TextTest;
use crate::tokenizer::NameKey;

pub(super) type List = Vec<Compound>;

/// Conditions that one element must all meet, the cheapest first.
pub(super) type Compound = Vec<Condition>;

#[derive(Clone, Default)]
pub(super) struct Counts {
    /// The conditions that look at other nodes. Each has a slot for its table.
    pub slots: usize,
    /// The names of the type selectors, in lower case and as written.
    pub names: Vec<(String, String)>,
}

/// Where the matches of a selector lie, seen from the element that is asked for them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Itself,
    Inside,
    /// In or among its later siblings.
    Later,
}

/// What is read of a match.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) enum Part {
    #[default]
    Element,
    Text,
    Attribute(String),
}

#[derive(Clone)]
pub(super) enum Condition {
    /// The subject of `::text` is a text node. This comes first in its compound.
    Text,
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
    OwnText(TextTest),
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
            Condition::Is(list)
                if list.iter().flatten().any(|it| matches!(it, Condition::Contains { .. })) =>
            {
                3
            }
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
    /// `::attr(xlink\:href)`, which knows no namespaces.
    pub is_by_full_name: bool,
    pub operator: Operator,
    pub value: String,
    pub case: Case,
}

impl AttributeTest {
    /// `[name]`, for a name in lower case.
    pub fn exists(name: &str) -> AttributeTest {
        AttributeTest {
            name: name.to_owned(),
            key: NameKey::of(name),
            any_namespace: false,
            is_by_full_name: false,
            operator: Operator::Exists,
            value: String::new(),
            case: Case::Never,
        }
    }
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
    SameName,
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
    Paused,
    Muted,
}
