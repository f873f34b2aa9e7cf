//! What an expression gives and takes.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use tureen_core::{Attribute, Node, NodeKind};

use crate::number;

/// What XPath calls a node: a node of the tree, or an attribute of an element.
#[derive(Clone, Copy)]
pub struct Item<'d> {
    pub(crate) node: Node<'d>,
    pub(crate) attribute: Option<Attribute<'d>>,
}

/// Sorts the items of one document in tree order.
pub(crate) type Order = (usize, usize);

impl<'d> Item<'d> {
    /// The node, or for an attribute its element.
    pub fn node(self) -> Node<'d> {
        self.node
    }

    /// The attribute, if the item is one.
    pub fn attribute(self) -> Option<Attribute<'d>> {
        self.attribute
    }

    /// What `string()` gives: an attribute's value, the data of text or a comment, or all the text
    /// below an element, scripts included.
    #[inline]
    pub fn value(self) -> Cow<'d, str> {
        match (self.attribute, self.node.kind()) {
            (Some(attribute), _) => attribute.value(),
            (_, NodeKind::Doctype | NodeKind::StrayEndTag) => Cow::Borrowed(""),
            _ => self.node.text_content(),
        }
    }

    /// The place in the input of the node, or of the attribute's value. A node that the parser
    /// implied or cloned has none.
    pub fn span(self) -> Option<Range<usize>> {
        self.attribute.map_or_else(|| self.node.span(), |attribute| Some(attribute.value_span()))
    }

    #[inline]
    pub(crate) fn of_attribute(element: Node<'d>, attribute: Attribute<'d>) -> Item<'d> {
        Item { node: element, attribute: Some(attribute) }
    }

    /// An attribute's name is a slice of the source, so its address gives the order of an element's
    /// attributes. Its span would too, but in a legacy encoding that takes a look-up.
    #[inline]
    pub(crate) fn order(&self) -> Order {
        (self.node.id().index(), self.attribute.map_or(0, |it| it.raw_name().as_ptr().addr()))
    }
}

/// Puts items in tree order, each once.
pub(crate) fn sort_items(items: &mut Vec<Item<'_>>) {
    if !items.is_sorted_by(|a, b| a.order() < b.order()) {
        // The stable sort merges the runs that are in order already.
        items.sort_by_key(Item::order);
        items.dedup_by_key(|item| item.order());
    }
}

impl<'d> From<Node<'d>> for Item<'d> {
    #[inline]
    fn from(node: Node<'d>) -> Item<'d> {
        Item { node, attribute: None }
    }
}

impl PartialEq for Item<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node && self.order() == other.order()
    }
}

impl Eq for Item<'_> {}

impl fmt::Debug for Item<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.attribute {
            Some(attribute) => write!(f, "{attribute:?} of {:?}", self.node),
            None => self.node.fmt(f),
        }
    }
}

/// The value of an expression or of a variable.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'d> {
    /// Nodes and attributes. In a result they are in tree order, each once.
    Nodes(Vec<Item<'d>>),
    /// A string.
    String(String),
    /// A number, which may be infinite or NaN.
    Number(f64),
    /// True or false.
    Boolean(bool),
}

/// The type of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Nodes,
    String,
    Number,
    Boolean,
}

impl Value<'_> {
    /// What `string()` gives. For nodes it is the [value](Item::value) of the first.
    pub fn string(&self) -> Cow<'_, str> {
        match self {
            Value::Nodes(items) => items.first().map(|item| item.value()).unwrap_or_default(),
            Value::String(text) => Cow::Borrowed(text),
            Value::Number(number) => Cow::Owned(number::format(*number)),
            Value::Boolean(truth) => Cow::Borrowed(if *truth { "true" } else { "false" }),
        }
    }

    /// What `number()` gives: NaN for text that is no plain number.
    pub fn number(&self) -> f64 {
        match self {
            Value::Number(number) => *number,
            Value::Boolean(truth) => f64::from(*truth),
            _ => number::parse(&self.string()),
        }
    }

    /// What `boolean()` gives: false for no nodes, the empty string, zero and NaN.
    pub fn boolean(&self) -> bool {
        match self {
            Value::Nodes(items) => !items.is_empty(),
            Value::String(text) => !text.is_empty(),
            Value::Number(number) => number::is_true(*number),
            Value::Boolean(truth) => *truth,
        }
    }

    pub(crate) fn kind(&self) -> Kind {
        match self {
            Value::Nodes(_) => Kind::Nodes,
            Value::String(_) => Kind::String,
            Value::Number(_) => Kind::Number,
            Value::Boolean(_) => Kind::Boolean,
        }
    }
}

macro_rules! value_from {
    ($($type:ty => $convert:expr,)*) => {$(
        impl<'d> From<$type> for Value<'d> {
            fn from(value: $type) -> Value<'d> {
                $convert(value)
            }
        }
    )*};
}

value_from! {
    &str => |text: &str| Value::String(text.to_owned()),
    String => Value::String,
    f64 => Value::Number,
    i32 => |number: i32| Value::Number(number.into()),
    bool => Value::Boolean,
    Node<'d> => |node: Node<'d>| Value::Nodes(vec![node.into()]),
    Vec<Item<'d>> => Value::Nodes,
}

/// The values of an expression's variables. A value is never read as XPath, so it needs no quoting.
///
/// ```
/// use tureen::xpath::{Variables, XPath};
///
/// let document = tureen::Document::parse("<p>Tom's \"yum\"<p>Miso")?;
/// let variables = Variables::new().with("name", "Tom's \"yum\"").with("n", 1);
/// let next = XPath::parse("//p[. = $name]/following::p[$n]")?;
/// assert_eq!(next.evaluate_with(document.root(), &variables)?.string(), "Miso");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Variables<'d>(BTreeMap<String, Value<'d>>);

impl<'d> Variables<'d> {
    /// No variables.
    pub fn new() -> Variables<'d> {
        Variables::default()
    }

    /// Gives `$name` a value. Nodes must be from the tree that the expression runs on.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Value<'d>>) -> Variables<'d> {
        self.0.insert(name.to_owned(), value.into());
        self
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Value<'d>> {
        self.0.get(name)
    }
}
