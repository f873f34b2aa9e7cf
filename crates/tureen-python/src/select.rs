//! Selectors, which Python passes as strings. Each is parsed once.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;
use std::thread::LocalKey;

use pyo3::prelude::*;
use tureen::{Selector, SelectorError, ValueSelector};

use crate::errors::{guarded, raise};
use crate::offsets::count_characters;

const MOST_REMEMBERED: usize = 256;

type Parsed<T> = RefCell<HashMap<String, Arc<T>>>;

thread_local! {
    static SELECTORS: Parsed<Selector> = RefCell::default();
    static VALUE_SELECTORS: Parsed<ValueSelector> = RefCell::default();
}

/// It may be relative: `node.select("> a")` gives children, and `"+ dd"` the next sibling.
pub fn selector(py: Python<'_>, text: &str) -> PyResult<Arc<Selector>> {
    remembered(py, &SELECTORS, text, Selector::parse_relative)
}

pub fn value_selector(py: Python<'_>, text: &str) -> PyResult<Arc<ValueSelector>> {
    remembered(py, &VALUE_SELECTORS, text, ValueSelector::parse)
}

fn remembered<T>(
    py: Python<'_>,
    parsed: &'static LocalKey<Parsed<T>>,
    text: &str,
    parse: fn(&str) -> Result<T, SelectorError>,
) -> PyResult<Arc<T>> {
    if let Some(known) = parsed.with_borrow(|parsed| parsed.get(text).cloned()) {
        return Ok(known);
    }
    let selector = guarded(py, || parse(text))?;
    let selector = Arc::new(selector.map_err(|error| invalid(py, text, &error))?);
    parsed.with_borrow_mut(|parsed| {
        if parsed.len() == MOST_REMEMBERED {
            parsed.clear();
        }
        parsed.insert(text.to_owned(), selector.clone());
    });
    Ok(selector)
}

pub fn invalid(py: Python<'_>, text: &str, error: &SelectorError) -> PyErr {
    let index = |offset: usize| count_characters(&text.as_bytes()[..offset.min(text.len())]);
    let (start, end) = (index(error.span().start), index(error.span().end));
    let shown = text.replace(char::is_control, " ");
    let (indent, carets) = (" ".repeat(start), "^".repeat((end - start).max(1)));
    let hint = if ValueSelector::parse(text).is_ok() { "; get() and getall() take it" } else { "" };
    let message = format!("{}{hint}\n  {shown}\n  {indent}{carets}", error.message());
    raise(py, "SelectorError", message, |it| it.setattr("span", (start, end)))
}
