//! `--field NAME=SELECTOR[@ATTRIBUTE]`: what to scrape from each match.

use std::cell::RefCell;

use tureen::{Document, FirstMatches, Node, Selector};

use super::view::View;
use crate::commands::point_at;
use crate::outcome::{Failure, Result};

pub struct Field {
    pub name: String,
    pub is_list: bool,
    /// Tried in turn, until one has a value.
    sources: Vec<Source>,
}

struct Source {
    /// `None` stands for the match itself.
    selector: Option<Selector>,
    attribute: Option<String>,
}

pub fn parse_all(flags: &[String]) -> Result<Vec<Field>> {
    let mut fields: Vec<Field> = Vec::new();
    for flag in flags {
        let field = Field::parse(flag)?;
        match fields.iter_mut().find(|earlier| earlier.name == field.name) {
            Some(earlier) if earlier.is_list == field.is_list => {
                earlier.sources.extend(field.sources)
            }
            Some(_) => {
                let name = field.name;
                return Err(Failure::new(format!(
                    "the field {name:?} is both a list and one value"
                )));
            }
            None => fields.push(field),
        }
    }
    Ok(fields)
}

impl Field {
    fn parse(flag: &str) -> Result<Field> {
        let is_name = |name: &str| !name.trim().is_empty() && !name.contains(['[', ']', '(', ')']);
        let (written, rest) = flag.split_once('=').unwrap_or_default();
        let list_name = written.trim_end().strip_suffix("[]");
        let (name, is_list) = (list_name.unwrap_or(written), list_name.is_some());
        if !is_name(name) {
            return Err(Failure::new(format!(
                "--field {flag:?} needs the form NAME=SELECTOR or NAME=SELECTOR@ATTRIBUTE"
            )));
        }
        // An `@` may also stand in the selector, as in `a[href*="@"]` or `.\@md`.
        let (selector, attribute) = match rest.rsplit_once('@') {
            Some((selector, attribute)) if is_name(attribute) && !selector.ends_with('\\') => {
                (selector.trim(), Some(attribute.trim().to_owned()))
            }
            _ => (rest.trim(), None),
        };
        if is_list && selector.starts_with(['+', '~']) {
            return Err(Failure::new(format!("--field {flag:?}: a list is read inside the match")));
        }
        let parse = || Selector::parse_relative(selector).map_err(|it| point_at(&it, selector));
        let selector = (!selector.is_empty()).then(parse).transpose()?;
        let sources = vec![Source { selector, attribute }];
        Ok(Field { name: name.trim().to_owned(), is_list, sources })
    }

    pub fn reader<'a, 'd>(&'a self, document: &'d Document, view: &'a View<'d>) -> Reader<'a, 'd> {
        let first_matches = |source: &'a Source| {
            let selector = source.selector.as_ref().filter(|_| !self.is_list)?;
            Some(document.first_matches(selector, move |node| source.accepts(node, view)))
        };
        let matches = self.sources.iter().map(first_matches).collect();
        Reader { field: self, view, matches, last: RefCell::new(None) }
    }
}

impl Source {
    fn accepts<'d>(&self, node: Node<'d>, view: &View<'d>) -> bool {
        view.keeps(node) && self.attribute.as_ref().is_none_or(|name| node.has_attribute(name))
    }

    fn read<'d>(&self, node: Node<'d>, view: &View<'d>) -> Option<String> {
        Some(match &self.attribute {
            Some(name) => view.attribute(node, name)?.into_owned(),
            None => view.text(node).trim().to_owned(),
        })
    }
}

/// A field on one page.
pub struct Reader<'a, 'd> {
    pub field: &'a Field,
    view: &'a View<'d>,
    /// One for each source.
    matches: Vec<Option<FirstMatches<'a, 'd>>>,
    /// Nested records often share a match, which can take long to read for a short value.
    last: RefCell<Option<((usize, Node<'d>), String)>>,
}

impl<'d> Reader<'_, 'd> {
    /// The value of the first element from `record` that has one.
    pub fn value(&self, record: Node<'d>) -> Option<String> {
        self.matches.iter().enumerate().find_map(|(index, matches)| {
            let node = matches.as_ref().map_or(Some(record), |matches| matches.get(record))?;
            let value = match self.last.take() {
                Some((place, value)) if place == (index, node) => value,
                _ => self.field.sources[index].read(node, self.view)?,
            };
            self.last.replace(Some(((index, node), value.clone())));
            Some(value)
        })
    }

    /// The values of all the elements in `record` that have one.
    pub fn values(&self, record: Node<'d>) -> Vec<String> {
        let read_all = |source: &Source| -> Vec<_> {
            let inside = source.selector.iter().flat_map(|selector| record.select(selector));
            let nodes = inside.chain(source.selector.is_none().then_some(record));
            let kept = nodes.filter(|&node| self.view.keeps(node));
            kept.filter_map(|node| source.read(node, self.view)).collect()
        };
        self.field.sources.iter().map(read_all).find(|it| !it.is_empty()).unwrap_or_default()
    }
}
