//! Reading the fields of many records in one document.

use std::borrow::Cow;
use std::cell::RefCell;

use tureen_core::{Document, FirstMatches, Node};

use super::field::{Field, Part, Source};
use super::view::View;

/// What a [`Field`] holds in one record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FieldValue {
    /// No element is there to read.
    Missing,
    /// The first value that is not blank, or else the first that is.
    One(String),
    /// The values of all the elements that have one, for a field that is a [list](Field::is_list).
    List(Vec<String>),
}

impl FieldValue {
    /// As the cell of a table: a missing value is empty, and a list is parted by ` | `.
    #[doc(hidden)]
    pub fn to_cell(&self) -> Cow<'_, str> {
        match self {
            FieldValue::Missing => "".into(),
            FieldValue::One(value) => value.into(),
            FieldValue::List(values) => values.join(" | ").into(),
        }
    }
}

/// A field on one page.
#[derive(Debug)]
#[doc(hidden)]
pub struct FieldReader<'a, 'd> {
    field: &'a Field,
    view: &'a View<'d>,
    sources: Vec<SourceReader<'a, 'd>>,
    /// Nested records often share a match, which can take long to read for a short value.
    last: RefCell<Option<((usize, Node<'d>), String)>>,
}

#[derive(Debug)]
struct SourceReader<'a, 'd> {
    source: &'a Source,
    /// The elements whose value is not blank, and those that have one at all. `None` stands for
    /// the record itself.
    matches: Option<(FirstMatches<'a, 'd>, FirstMatches<'a, 'd>)>,
}

impl Field {
    /// Prepares to read this field from many matches in one document.
    #[doc(hidden)]
    pub fn reader<'a, 'd>(
        &'a self,
        document: &'d Document,
        view: &'a View<'d>,
    ) -> FieldReader<'a, 'd> {
        let prepare = |source: &'a Source| {
            let matches = source.selector.as_ref().map(|selector| {
                let filled = document.first_matches(selector, |it| source.part.is_filled(it, view));
                (filled, document.first_matches(selector, |it| source.part.is_present(it, view)))
            });
            SourceReader { source, matches }
        };
        let sources = self.sources.iter().map(prepare).collect();
        FieldReader { field: self, view, sources, last: RefCell::new(None) }
    }
}

impl Part {
    fn is_present<'d>(&self, node: Node<'d>, view: &View<'d>) -> bool {
        view.keeps(node) && !matches!(self, Part::Attribute(name) if !node.has_attribute(name))
    }

    /// This is asked of every candidate, so it must not read all that the node holds.
    fn is_filled<'d>(&self, node: Node<'d>, view: &View<'d>) -> bool {
        let is_blank = |text: Cow<'_, str>| text.trim().is_empty();
        view.keeps(node)
            && match self {
                Part::Text => view.has_text(node),
                Part::OwnText => !is_blank(node.own_text().into()),
                Part::Attribute(name) => !node.attribute(name).is_none_or(is_blank),
                Part::InnerHtml => {
                    node.children().any(|it| view.keeps(it) && !it.data().is_some_and(is_blank))
                }
                Part::OuterHtml => true,
            }
    }

    fn read<'d>(&self, node: Node<'d>, view: &View<'d>) -> String {
        match self {
            Part::Text => view.text(node).trim().to_owned(),
            Part::OwnText => node.own_text(),
            Part::Attribute(name) => view.attribute(node, name).unwrap_or_default().into_owned(),
            Part::InnerHtml => view.source(node, true).trim().to_owned(),
            Part::OuterHtml => view.source(node, false).into_owned(),
        }
    }
}

impl<'d> FieldReader<'_, 'd> {
    /// The field that it reads.
    pub fn field(&self) -> &Field {
        self.field
    }

    /// The field in `record`: its [values](FieldReader::values) if it is a list, and else its
    /// [value](FieldReader::value).
    pub fn read(&self, record: Node<'d>) -> FieldValue {
        match self.field.is_list() {
            true => FieldValue::List(self.values(record)),
            false => self.value(record).map_or(FieldValue::Missing, FieldValue::One),
        }
    }

    /// The first value from `record` that is not blank, or else the first that is.
    pub fn value(&self, record: Node<'d>) -> Option<String> {
        let place = self.first(record)?;
        let value = match self.last.take() {
            Some((last, value)) if last == place => value,
            _ => self.sources[place.0].source.part.read(place.1, self.view),
        };
        self.last.replace(Some((place, value.clone())));
        Some(value)
    }

    /// The values of all the elements from `record` that have one. A fallback is tried if there
    /// are none, or only blank ones.
    pub fn values(&self, record: Node<'d>) -> Vec<String> {
        let Some((index, first)) = self.first(record) else { return Vec::new() };
        let SourceReader { source, matches } = &self.sources[index];
        let nodes = matches.as_ref().map_or(vec![first], |(_, present)| present.all(record));
        nodes.into_iter().map(|node| source.part.read(node, self.view)).collect()
    }

    /// Which source to read, and its first element.
    fn first(&self, record: Node<'d>) -> Option<(usize, Node<'d>)> {
        let find = |must_be_filled: bool| {
            self.sources.iter().enumerate().find_map(|(index, SourceReader { source, matches })| {
                let node = match (matches, must_be_filled) {
                    (Some((filled, _)), true) => filled.get(record),
                    (Some((_, present)), false) => present.get(record),
                    (None, true) => source.part.is_filled(record, self.view).then_some(record),
                    (None, false) => source.part.is_present(record, self.view).then_some(record),
                };
                Some((index, node?))
            })
        };
        find(true).or_else(|| find(false))
    }
}
