//! One of BeautifulSoup's filters, on a name, an attribute or a text.

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyFloat, PyInt, PyString};

pub enum Rule<'py> {
    Equals(String),
    Present(bool),
    /// The `search` method of a compiled pattern.
    Pattern(Bound<'py, PyAny>),
    Function(Bound<'py, PyAny>),
}

impl<'py> Rule<'py> {
    /// The rules of which a value must pass one.
    pub fn list(filter: &Bound<'py, PyAny>) -> PyResult<Vec<Rule<'py>>> {
        if let Some(rule) = Rule::one(filter)? {
            return Ok(vec![rule]);
        }
        let items = filter.try_iter().map_err(|_| not_a_filter(filter))?;
        items
            .map(|item| item.and_then(|it| Rule::one(&it)?.ok_or_else(|| not_a_filter(&it))))
            .collect()
    }

    fn one(filter: &Bound<'py, PyAny>) -> PyResult<Option<Rule<'py>>> {
        Ok(Some(if let Ok(text) = filter.cast::<PyString>() {
            Rule::Equals(crate::input::lossy(text)?.into_owned())
        } else if filter.is_none() || filter.is_instance_of::<PyBool>() {
            Rule::Present(filter.is_truthy()?)
        } else if filter.is_instance_of::<PyInt>() || filter.is_instance_of::<PyFloat>() {
            Rule::Equals(filter.str()?.extract()?)
        } else if filter.is_instance_of::<PyBytes>() {
            Rule::Equals(filter.call_method0("decode")?.extract()?)
        } else if filter.is_callable() {
            Rule::Function(filter.clone())
        } else if let Some(search) = filter.getattr_opt(intern!(filter.py(), "search"))? {
            Rule::Pattern(search)
        } else {
            return Ok(None);
        }))
    }

    /// `None` is a missing attribute.
    pub fn accepts(&self, value: Option<&str>) -> PyResult<bool> {
        match self {
            Rule::Equals(wanted) => Ok(value == Some(wanted)),
            Rule::Present(is_wanted) => Ok(value.is_some() == *is_wanted),
            Rule::Pattern(search) => Ok(value.is_some() && !search.call1((value,))?.is_none()),
            Rule::Function(function) => function.call1((value,))?.is_truthy(),
        }
    }
}

fn not_a_filter(value: &Bound<'_, PyAny>) -> PyErr {
    let kinds = "a string, a compiled pattern, a function, a bool or a list of these";
    PyTypeError::new_err(format!("a filter is {kinds}, not {}", value.get_type()))
}

/// Like `Iterator::any`, for a test that can raise.
pub fn any<T>(
    items: impl IntoIterator<Item = T>,
    test: impl FnMut(T) -> PyResult<bool>,
) -> PyResult<bool> {
    items.into_iter().map(test).find(|it| !matches!(it, Ok(false))).unwrap_or(Ok(false))
}
