//! Selectors and XPath.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use serde::Deserialize;
use serde_json::{Value, json};
use tureen::xpath::{self, Item, Variables, XPath, XPathError};
use tureen::{NodeKind, Selector, SelectorError, ValueSelector};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};
use crate::options;
use crate::page::{Page, index, list};

const MOST_REMEMBERED: usize = 256;

thread_local! {
    static SELECTORS: RefCell<HashMap<String, Rc<Selector>>> = RefCell::default();
}

/// Parses a selector once. It may be relative, as in `> a`.
pub fn selector(text: &str) -> Result<Rc<Selector>> {
    SELECTORS.with_borrow_mut(|known| {
        if let Some(selector) = known.get(text) {
            return Ok(selector.clone());
        }
        let selector = Rc::new(Selector::parse_relative(text).map_err(|it| invalid(text, &it))?);
        if known.len() == MOST_REMEMBERED {
            known.clear();
        }
        known.insert(text.to_owned(), selector.clone());
        Ok(selector)
    })
}

pub fn value_selector(text: &str) -> Result<ValueSelector> {
    ValueSelector::parse(text).map_err(|error| invalid(text, &error))
}

fn invalid(text: &str, error: &SelectorError) -> Failure {
    Failure::in_query("SelectorError", error.message(), text, error.span())
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct XPathOptions {
    namespaces: BTreeMap<String, String>,
    variables: BTreeMap<String, Variable>,
    as_nodes: bool,
    max_steps: Option<u64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Variable {
    Boolean(bool),
    /// As text, since JSON has no NaN or infinity.
    Number(String),
    String(String),
    Nodes(Vec<usize>),
}

#[wasm_bindgen]
impl Page {
    pub fn select(&self, node: usize, text: &str) -> Result<Vec<usize>> {
        Ok(self.node(node).select(&*selector(text)?).map(index).collect())
    }

    pub fn select_one(&self, node: usize, text: &str) -> Result<Option<usize>> {
        Ok(self.node(node).select_one(&*selector(text)?).map(index))
    }

    pub fn matches(&self, node: usize, text: &str) -> Result<bool> {
        Ok(self.node(node).matches(&*selector(text)?))
    }

    pub fn closest(&self, node: usize, text: &str) -> Result<Option<usize>> {
        Ok(self.node(node).closest(&*selector(text)?).map(index))
    }

    /// A number or a boolean as it is, and anything else as JSON.
    pub fn xpath(&self, node: usize, expression: &str, options: &str) -> Result<JsValue> {
        let invalid = |error: XPathError| match error.is_limit() {
            true => Failure::limit(error),
            false => Failure::in_query("XPathError", error.message(), expression, error.span()),
        };
        let options: XPathOptions = options::read(options)?;
        let prefixes = Vec::from_iter(options.namespaces.iter().map(|(a, b)| (&**a, &**b)));
        let mut xpath = XPath::parse_with_namespaces(expression, &prefixes).map_err(invalid)?;
        if let Some(steps) = options.max_steps {
            xpath = xpath.max_steps(steps);
        }
        let variables = (options.variables.iter())
            .fold(Variables::new(), |all, (name, value)| all.with(name, self.variable(value)));
        Ok(match xpath.evaluate_with(self.node(node), &variables).map_err(invalid)? {
            xpath::Value::Nodes(items) => {
                list(items.into_iter().map(|item| self.item(item, options.as_nodes))).into()
            }
            xpath::Value::String(text) => Value::from(text).to_string().into(),
            xpath::Value::Number(number) => number.into(),
            other => other.boolean().into(),
        })
    }
}

impl Page {
    fn variable(&self, variable: &Variable) -> xpath::Value<'_> {
        match variable {
            Variable::Boolean(value) => (*value).into(),
            Variable::Number(text) => text.parse().unwrap_or(f64::NAN).into(),
            Variable::String(text) => text.clone().into(),
            Variable::Nodes(nodes) => {
                xpath::Value::Nodes(nodes.iter().map(|&it| self.node(it).into()).collect())
            }
        }
    }

    fn item(&self, item: Item<'_>, as_nodes: bool) -> Value {
        let is_value = item.attribute().is_some() || item.node().kind() == NodeKind::Text;
        match item.attribute() {
            _ if is_value && !as_nodes => item.value().into(),
            Some(attribute) => {
                let mut record = self.attribute_record(attribute);
                record["node"] = json!(index(item.node()));
                record
            }
            None => index(item.node()).into(),
        }
    }
}
