//! `tureen.MainContent`, and the `main` method of documents and nodes.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use tureen::content::MainContent as Found;
use tureen::render::NodeSet;

use crate::document::Document;
use crate::errors::detached;
use crate::node::Node;
use crate::pickle::{self, Reduced, State};
use crate::select;
use crate::value::short_repr;

self_cell::self_cell!(
    struct Owned {
        owner: Arc<tureen::Document>,
        #[covariant]
        dependent: Found,
    }
);

/// What a page is there for, without its menus, sidebars and notices. Made by `main()`.
///
/// `str()` gives its text.
#[pyclass(module = "tureen", frozen)]
pub struct MainContent {
    /// The node that was searched.
    pub top: Node,
    without: Option<String>,
    found: Owned,
}

impl MainContent {
    fn new(py: Python<'_>, top: &Node, without: Option<String>) -> PyResult<MainContent> {
        let selector = without.as_deref().map(|text| select::selector(py, text)).transpose()?;
        let (document, id) = (top.document.get().inner.clone(), top.inner().id());
        let found = detached(py, || {
            Owned::new(document, |document| {
                let left_out = selector.map(|it| document.select(&it).collect());
                let top = document.node(id).expect("the id came from this document");
                Found::without(top, &left_out.unwrap_or_else(NodeSet::new))
            })
        })?;
        Ok(MainContent { top: top.related(py, top.inner()), without, found })
    }

    pub fn inner(&self) -> &Found<'_> {
        self.found.borrow_dependent()
    }

    pub fn restore(state: &State<'_>) -> PyResult<MainContent> {
        let top: Bound<'_, Node> = state.get("node")?;
        MainContent::new(state.py(), top.get(), state.get("without")?)
    }
}

#[pymethods]
impl MainContent {
    /// The text, with a line for each block.
    #[getter]
    fn text(&self, py: Python<'_>) -> PyResult<String> {
        detached(py, || self.inner().text())
    }

    /// The content as HTML, inside the elements that hold it. It is not sanitized.
    #[getter]
    fn html(&self, py: Python<'_>) -> PyResult<String> {
        detached(py, || self.inner().html())
    }

    /// The outermost nodes that are content through and through, each with its place in the source.
    #[getter]
    fn nodes(&self, py: Python<'_>) -> PyResult<Vec<Node>> {
        let nodes = detached(py, || self.inner().nodes())?;
        Ok(nodes.into_iter().map(|node| self.top.related(py, node)).collect())
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        self.text(py)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("<MainContent {}>", short_repr(&PyString::new(py, &self.text(py)?))?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let fields = PyDict::new(py);
        fields.set_item("node", self.top.related(py, self.top.inner()))?;
        fields.set_item("without", &self.without)?;
        pickle::reduce("MainContent", fields)
    }
}

#[pymethods]
impl Document {
    /// The main content. What matches the selector `without` is left out first.
    #[pyo3(signature = (*, without=None))]
    fn main(slf: &Bound<'_, Self>, without: Option<String>) -> PyResult<MainContent> {
        MainContent::new(slf.py(), &Node::new(slf, slf.get().inner.root().id()), without)
    }
}

#[pymethods]
impl Node {
    /// The main content within this node. What matches the selector `without` is left out first.
    #[pyo3(signature = (*, without=None))]
    fn main(&self, py: Python<'_>, without: Option<String>) -> PyResult<MainContent> {
        MainContent::new(py, self, without)
    }
}
