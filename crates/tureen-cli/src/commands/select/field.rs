//! `--field NAME=SELECTOR[@ATTRIBUTE]`: one value to scrape from each match.

use tureen::{Document, Node, Selector};

use super::view::View;
use crate::commands::parse_selector;
use crate::outcome::{Failure, Result};

pub struct Field {
    pub name: String,
    /// `None` stands for the match itself.
    selector: Option<Selector>,
    /// Whether what the selector matches depends on where the search starts.
    is_scoped: bool,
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
        let selector = match selector {
            _ if selector.starts_with('>') => format!(":scope {selector}"),
            _ if selector.eq_ignore_ascii_case(":scope") => String::new(),
            _ => selector.to_owned(),
        };
        Ok(Field {
            name: name.trim().to_owned(),
            is_scoped: selector.to_ascii_lowercase().contains(":scope")
                || selector.contains(['&', '\\']),
            selector: (!selector.is_empty()).then(|| parse_selector(&selector)).transpose()?,
            attribute,
        })
    }

    pub fn reader<'a, 'd>(&'a self, document: &'d Document, view: &'a View<'d>) -> Reader<'a, 'd> {
        let everywhere = self.selector.as_ref().filter(|_| !self.is_scoped).map(|selector| {
            document.select(selector).filter(|&node| self.accepts(node, view)).collect()
        });
        Reader { field: self, view, everywhere }
    }

    fn accepts<'d>(&self, node: Node<'d>, view: &View<'d>) -> bool {
        view.keeps(node) && self.attribute.as_ref().is_none_or(|name| node.has_attribute(name))
    }
}

/// A field on one page.
pub struct Reader<'a, 'd> {
    pub field: &'a Field,
    view: &'a View<'d>,
    /// All that the selector matches, so that nested records do not search the same nodes again.
    everywhere: Option<Vec<Node<'d>>>,
}

impl<'d> Reader<'_, 'd> {
    /// The value of the first element in `record` that has one.
    pub fn value(&self, record: Node<'d>) -> Option<String> {
        let node = match (&self.everywhere, &self.field.selector) {
            (Some(nodes), _) => {
                let after = nodes.partition_point(|node| node.id() <= record.id());
                *nodes.get(after).filter(|&&node| record.contains(node))?
            }
            (None, Some(selector)) => {
                record.select(selector).find(|&node| self.field.accepts(node, self.view))?
            }
            (None, None) => record,
        };
        Some(match &self.field.attribute {
            Some(name) => node.attribute(name)?.into_owned(),
            None => self.view.text(node).trim().to_owned(),
        })
    }
}
