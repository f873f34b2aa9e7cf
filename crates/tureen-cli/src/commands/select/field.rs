//! `--field NAME=SELECTOR[@ATTRIBUTE]`: one value to scrape from each match.

use std::cell::RefCell;

use tureen::{Document, FirstMatches, Node, Selector};

use super::view::View;
use crate::commands::point_at;
use crate::outcome::{Failure, Result};

pub struct Field {
    pub name: String,
    /// `None` stands for the match itself.
    selector: Option<Selector>,
    attribute: Option<String>,
}

pub fn parse_all(flags: &[String]) -> Result<Vec<Field>> {
    let mut fields: Vec<Field> = Vec::new();
    for flag in flags {
        let field = Field::parse(flag)?;
        if fields.iter().any(|earlier| earlier.name == field.name) {
            return Err(Failure::new(format!("two fields are named {:?}", field.name)));
        }
        fields.push(field);
    }
    Ok(fields)
}

impl Field {
    fn parse(flag: &str) -> Result<Field> {
        let is_name = |name: &str| !name.trim().is_empty() && !name.contains(['[', ']', '(', ')']);
        let Some((name, rest)) = flag.split_once('=').filter(|(name, _)| is_name(name)) else {
            return Err(Failure::new(format!(
                "--field {flag:?} needs the form NAME=SELECTOR or NAME=SELECTOR@ATTRIBUTE"
            )));
        };
        // An `@` may also stand in the selector, as in `a[href*="@"]` or `.\@md`.
        let (selector, attribute) = match rest.rsplit_once('@') {
            Some((selector, attribute)) if is_name(attribute) && !selector.ends_with('\\') => {
                (selector.trim(), Some(attribute.trim().to_owned()))
            }
            _ => (rest.trim(), None),
        };
        let parse = || Selector::parse_relative(selector).map_err(|it| point_at(&it, selector));
        let selector = (!selector.is_empty()).then(parse).transpose()?;
        Ok(Field { name: name.trim().to_owned(), selector, attribute })
    }

    pub fn reader<'a, 'd>(&'a self, document: &'d Document, view: &'a View<'d>) -> Reader<'a, 'd> {
        let accepts = move |node: Node<'d>| {
            view.keeps(node) && self.attribute.as_ref().is_none_or(|name| node.has_attribute(name))
        };
        let matches = self.selector.as_ref().map(|it| document.first_matches(it, accepts));
        Reader { field: self, view, matches, last: RefCell::new(None) }
    }
}

/// A field on one page.
pub struct Reader<'a, 'd> {
    pub field: &'a Field,
    view: &'a View<'d>,
    matches: Option<FirstMatches<'a, 'd>>,
    /// Nested records often share a match, which can take long to read for a short value.
    last: RefCell<Option<(Node<'d>, Option<String>)>>,
}

impl<'d> Reader<'_, 'd> {
    /// The value of the first element from `record` that has one.
    pub fn value(&self, record: Node<'d>) -> Option<String> {
        let node = self.matches.as_ref().map_or(Some(record), |matches| matches.get(record))?;
        let known = self.last.take().filter(|(last, _)| *last == node);
        let value = known.map_or_else(|| self.read(node), |(_, value)| value);
        self.last.replace(Some((node, value.clone())));
        value
    }

    fn read(&self, node: Node<'d>) -> Option<String> {
        Some(match &self.field.attribute {
            Some(name) => node.attribute(name)?.into_owned(),
            None => self.view.text(node).trim().to_owned(),
        })
    }
}
