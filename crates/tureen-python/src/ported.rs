//! The names that code written for BeautifulSoup or parsel calls on a node.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::node::Node;
use crate::walk::{Route, Walk};

#[pymethods]
impl Node {
    /// Whether the node has this attribute, as `name in node` tells.
    #[pyo3(signature = (name, /))]
    fn has_attr(&self, name: &str) -> bool {
        self.inner().has_attribute(name)
    }

    /// An iterator over the later siblings: elements, text and comments alike.
    #[getter]
    fn next_siblings(&self, py: Python<'_>) -> Walk {
        Walk::new(self.copy(py), Route::NextSiblings)
    }

    /// An iterator over the earlier siblings, the nearest first.
    #[getter]
    fn previous_siblings(&self, py: Python<'_>) -> Walk {
        Walk::new(self.copy(py), Route::PreviousSiblings)
    }

    /// `data.strip(chars)`, for a text or a comment. An element raises `TypeError`.
    #[pyo3(signature = (chars=None, /))]
    fn strip<'py>(&self, py: Python<'py>, chars: Option<&str>) -> PyResult<Bound<'py, PyAny>> {
        let Some(data) = self.inner().data() else {
            let name = self.inner().name();
            let message = format!("this {name} node is not a text; use get_text().strip()");
            return Err(PyTypeError::new_err(message));
        };
        PyString::new(py, &data).call_method1("strip", (chars,))
    }

    /// The same as `attributes`.
    #[getter]
    fn attrib<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.attributes(py)
    }

    /// `outer_html`, or the `data` of a text.
    fn extract<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.alone_in_list(py)?.call_method0("get")
    }

    /// What a regular expression finds in `extract()`: its groups, or else its whole matches.
    #[pyo3(signature = (regex, replace_entities=true))]
    fn re<'py>(
        &self,
        regex: &Bound<'py, PyAny>,
        replace_entities: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.alone_in_list(regex.py())?.call_method1("re", (regex, replace_entities))
    }

    /// The first of `re`, or `default`.
    #[pyo3(signature = (regex, default=None, replace_entities=true))]
    fn re_first<'py>(
        &self,
        regex: &Bound<'py, PyAny>,
        default: Option<Py<PyAny>>,
        replace_entities: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.alone_in_list(regex.py())?.call_method1("re_first", (regex, default, replace_entities))
    }
}
