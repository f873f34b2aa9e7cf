//! Selectors that end in `::text` or `::attr(name)`, as Scrapy's parsel has them.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::ast::{Compound, Part, Reach};
use super::path::Path;
use super::{Selector, SelectorError, parse};
use crate::{Attribute, Document, Node};

/// A selector that can give text nodes and attributes as well as elements.
///
/// | selector | gives |
/// | --- | --- |
/// | `a` | each `a` element |
/// | `a::text` | each text node that is a child of an `a` |
/// | `a ::text` | each text node inside an `a`, however deep |
/// | `a::attr(href)` | the `href` of each `a` that has one |
///
/// ```
/// use tureen::{Document, ValueSelector};
///
/// let document = Document::parse("<a href=/leek>Leek <b>soup</b></a>")?;
/// let selector = ValueSelector::parse("a::attr(href), a ::text")?;
/// let values: Vec<_> = document.values(&selector).map(|it| it.value()).collect();
/// assert_eq!(values, ["/leek", "Leek ", "soup"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct ValueSelector {
    source: String,
    groups: Vec<Group>,
}

/// The selectors of a list that read the same part of their matches.
#[derive(Clone)]
struct Group {
    part: Part,
    from_root: Selector,
    from_element: Selector,
}

impl ValueSelector {
    /// Parses a selector, which may be [relative](Selector::parse_relative).
    ///
    /// # Errors
    ///
    /// As for [`Selector::parse`].
    pub fn parse(selector: &str) -> Result<ValueSelector, SelectorError> {
        let (items, counts) = parse::parse_values(selector)?;
        let mut groups: Vec<Group> = Vec::new();
        for item in items {
            let index = groups.iter().position(|it| it.part == item.part).unwrap_or_else(|| {
                let empty = Selector {
                    source: selector.to_owned(),
                    variant: groups.len() + 1,
                    list: Vec::new(),
                    reaches: Vec::new(),
                    counts: counts.clone(),
                };
                groups.push(Group {
                    part: item.part,
                    from_root: empty.clone(),
                    from_element: empty,
                });
                groups.len() - 1
            });
            groups[index].from_root.add(item.from_root);
            item.from_element.into_iter().for_each(|it| groups[index].from_element.add(it));
        }
        Ok(ValueSelector { source: selector.to_owned(), groups })
    }

    /// Whether it has no `::text` and no `::attr()`.
    #[doc(hidden)]
    pub fn gives_only_elements(&self) -> bool {
        self.groups.iter().all(|group| group.part == Part::Element)
    }
}

impl Selector {
    fn add(&mut self, compound: Compound) {
        self.reaches.push(Path::of(&compound).map_or(Reach::Inside, |path| path.reach()));
        self.list.push(compound);
    }
}

impl FromStr for ValueSelector {
    type Err = SelectorError;

    fn from_str(selector: &str) -> Result<ValueSelector, SelectorError> {
        ValueSelector::parse(selector)
    }
}

impl fmt::Display for ValueSelector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)
    }
}

impl fmt::Debug for ValueSelector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ValueSelector").field(&self.source).finish()
    }
}

/// An element, a text node or an attribute that a [`ValueSelector`] found.
#[derive(Clone, Copy, Debug)]
pub struct Value<'d> {
    node: Node<'d>,
    attribute: Option<Attribute<'d>>,
}

impl<'d> Value<'d> {
    /// The element or the text node, or for an attribute its element.
    pub fn node(self) -> Node<'d> {
        self.node
    }

    /// The attribute, if it is one.
    pub fn attribute(self) -> Option<Attribute<'d>> {
        self.attribute
    }

    /// The decoded text or attribute, with its whitespace, or an element's [`Node::outer_html`].
    pub fn value(self) -> Cow<'d, str> {
        let decoded = self.attribute.map(Attribute::value).or_else(|| self.node.data());
        decoded.unwrap_or_else(|| self.node.outer_html().into())
    }

    /// The place of the node, or of the attribute's value.
    pub fn span(self) -> Option<Range<usize>> {
        self.attribute.map(Attribute::value_span).or_else(|| self.node.span())
    }
}

impl Group {
    fn selector(&self, scope: Node<'_>) -> &Selector {
        if scope.is_element() { &self.from_element } else { &self.from_root }
    }

    fn value<'d>(&self, node: Node<'d>) -> Value<'d> {
        match &self.part {
            Part::Attribute(name) => Value { node, attribute: node.find_attribute(name) },
            Part::Element | Part::Text => Value { node, attribute: None },
        }
    }
}

impl<'d> Node<'d> {
    /// What the selector finds in this node, in tree order.
    ///
    /// As in parsel, and unlike [`Node::select`], the selector sees this element and nothing
    /// above it: `a::text` on an `a` gives its own text, and `ul a` does not find the `ul` around it.
    pub fn values(self, selector: &ValueSelector) -> impl Iterator<Item = Value<'d>> {
        let search = |group| self.select(Group::selector(group, self)).peekable();
        let mut searches: Vec<_> = selector.groups.iter().map(|it| (it, search(it))).collect();
        std::iter::from_fn(move || {
            let heads = searches
                .iter_mut()
                .filter_map(|(group, matches)| Some((group.value(*matches.peek()?), matches)));
            let place =
                |value: Value<'_>| (value.node.id, value.attribute.map(|it| it.record.name.start));
            let (value, matches) = heads.min_by_key(|&(value, _)| place(value))?;
            matches.next();
            Some(value)
        })
    }
}

impl Document {
    /// What the selector finds in the document, in tree order. See [`ValueSelector`].
    pub fn values(&self, selector: &ValueSelector) -> impl Iterator<Item = Value<'_>> {
        self.root().values(selector)
    }
}
