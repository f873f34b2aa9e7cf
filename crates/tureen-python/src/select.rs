//! Selectors, which Python passes as strings. Each is parsed once.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use pyo3::prelude::*;
use tureen::{Selector, SelectorError};

use crate::errors::{guarded, raise};
use crate::offsets::count_characters;

const MOST_REMEMBERED: usize = 256;

thread_local! {
    static PARSED: RefCell<HashMap<String, Arc<Selector>>> = RefCell::default();
}

pub fn selector(py: Python<'_>, text: &str) -> PyResult<Arc<Selector>> {
    if let Some(known) = PARSED.with_borrow(|parsed| parsed.get(text).cloned()) {
        return Ok(known);
    }
    // `node.select("> a")` gives children.
    let parse = if text.starts_with('>') { Selector::parse_relative } else { Selector::parse };
    let selector = guarded(py, || parse(text))?;
    let selector = Arc::new(selector.map_err(|error| invalid(py, text, &error))?);
    PARSED.with_borrow_mut(|parsed| {
        if parsed.len() == MOST_REMEMBERED {
            parsed.clear();
        }
        parsed.insert(text.to_owned(), selector.clone());
    });
    Ok(selector)
}

fn invalid(py: Python<'_>, text: &str, error: &SelectorError) -> PyErr {
    let index = |offset: usize| count_characters(&text.as_bytes()[..offset.min(text.len())]);
    let (start, end) = (index(error.span().start), index(error.span().end));
    let shown = text.replace(char::is_control, " ");
    let (indent, carets) = (" ".repeat(start), "^".repeat((end - start).max(1)));
    let message = format!("{}\n  {shown}\n  {indent}{carets}", error.message());
    raise(py, "SelectorError", message, |it| it.setattr("span", (start, end)))
}
