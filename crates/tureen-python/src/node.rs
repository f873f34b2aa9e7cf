//! `tureen.Node`

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyString, PyType};
use tureen::NodeId;

use crate::document::Document;
use crate::errors::{guarded, raise};
use crate::pickle::{self, Reduced, State};
use crate::pruned::Reading;
use crate::select;
use crate::token::{Attribute, Token};
use crate::value::short_repr;
use crate::walk::{Route, Traverse, Walk};

type Text<'py> = Bound<'py, PyString>;

/// An element, a text, a comment or another node of a `Document`, which it keeps alive.
///
/// `node["href"]` is an attribute and `"href" in node` tests for one, on a text too: its `str` is
/// `data`. Iteration gives the children. `str(node)` is the node as written, or its `outer_html` if
/// the parser implied it.
#[pyclass(module = "tureen", frozen)]
pub struct Node {
    /// The document that the node belongs to.
    #[pyo3(get)]
    pub document: Py<Document>,
    id: NodeId,
}

impl Node {
    pub fn new(document: &Bound<'_, Document>, id: NodeId) -> Node {
        Node { document: document.clone().unbind(), id }
    }

    pub fn inner(&self) -> tureen::Node<'_> {
        self.document.get().inner.node(self.id).expect("the id came from this document")
    }

    /// Wraps another node of the same document.
    pub fn related(&self, py: Python<'_>, node: tureen::Node<'_>) -> Node {
        Node::new(self.document.bind(py), node.id())
    }

    pub fn copy(&self, py: Python<'_>) -> Node {
        Node::new(self.document.bind(py), self.id)
    }

    fn position(&self) -> Option<tureen::Position> {
        Some(self.document.get().inner.position(self.inner().span()?.start))
    }

    pub fn restore(state: &State<'_>) -> PyResult<Node> {
        let document: Bound<'_, Document> = state.get("document")?;
        let (index, name): (usize, String) = (state.get("index")?, state.get("name")?);
        let node = document.get().tree_order().get(index).map(|&id| Node::new(&document, id));
        node.filter(|node| node.name() == name).ok_or_else(|| {
            let message = format!("the pickled {name} node is not in this release's tree");
            raise(state.py(), "Error", message, |_| Ok(()))
        })
    }
}

#[pymethods]
impl Node {
    /// `element`, `text`, `comment`, `doctype`, `processing-instruction`, `stray-end-tag`,
    /// `document` or `fragment`.
    #[getter]
    fn kind(&self) -> &'static str {
        self.inner().kind().name()
    }

    /// An element's name, such as `a`. That of any other node starts with `#`, such as `#text`.
    #[getter]
    fn name(&self) -> &str {
        self.inner().name()
    }

    /// An element's name, and `None` for any other node.
    #[getter]
    fn tag(&self) -> Option<&str> {
        self.inner().is_element().then(|| self.name())
    }

    /// An element's namespace: `html`, `svg` or `math`.
    #[getter]
    fn namespace(&self) -> Option<&'static str> {
        self.inner().namespace().map(tureen::Namespace::name)
    }

    /// Whether the node was `written`, or `implied` or `cloned` by the parser.
    #[getter]
    fn origin(&self) -> &'static str {
        self.inner().origin().name()
    }

    /// The decoded content of a text, a comment or a processing instruction, or the name in a
    /// doctype or a stray end tag.
    #[getter]
    fn data(&self) -> Option<Cow<'_, str>> {
        self.inner().data()
    }

    /// A read-only dictionary of the decoded attributes. To change one, use `Document.edit`.
    #[getter]
    pub fn attributes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let attributes =
            CLASS.import(py, "tureen", "_Attributes")?.call0()?.cast_into::<PyDict>()?;
        self.inner().attributes().try_for_each(|it| attributes.set_item(it.name(), it.value()))?;
        Ok(attributes)
    }

    /// The same as `attributes`.
    #[getter]
    fn attrs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.attributes(py)
    }

    /// An attribute with its place and the way it is written, or `None`.
    #[pyo3(signature = (name, /))]
    fn find_attribute(&self, name: &str) -> Option<Attribute> {
        self.inner().find_attribute(name).map(|it| Attribute::new(self.document.get(), it))
    }

    /// The text that a reader sees, as a browser's `innerText`: blocks start lines, whitespace
    /// collapses, and scripts and hidden elements are left out.
    // Named `text`, its wrapper would clash with that of `get_text`.
    #[getter(text)]
    fn shown_text(&self, py: Python<'_>) -> PyResult<Cow<'_, str>> {
        guarded(py, || self.inner().text())
    }

    /// All text below the node as it stands, scripts included: the DOM's `textContent`.
    #[getter]
    fn text_content(&self, py: Python<'_>) -> PyResult<Cow<'_, str>> {
        guarded(py, || self.inner().text_content())
    }

    /// `text`, without the elements that match a selector.
    #[pyo3(signature = (selector, /))]
    pub fn text_without(&self, py: Python<'_>, selector: &str) -> PyResult<String> {
        self.read_text(py, Reading { without: Some(selector.to_owned()), ..Reading::default() })
    }

    /// The node as a browser serializes it.
    #[getter]
    fn outer_html(&self, py: Python<'_>) -> PyResult<String> {
        guarded(py, || self.inner().outer_html())
    }

    /// The children as a browser serializes them.
    #[getter]
    fn inner_html(&self, py: Python<'_>) -> PyResult<String> {
        guarded(py, || self.inner().inner_html())
    }

    /// The node as written. One that the parser implied or cloned has `None`.
    #[getter]
    fn source<'py>(&self, py: Python<'py>) -> PyResult<Option<Text<'py>>> {
        let written = self.inner().span().zip(self.inner().source());
        written.map(|(span, text)| self.document.get().excerpt(py, span, text)).transpose()
    }

    /// What is written between an element's tags.
    #[getter]
    fn inner_source<'py>(&self, py: Python<'py>) -> PyResult<Option<Text<'py>>> {
        let written = self.inner().inner_span().zip(self.inner().inner_source());
        written.map(|(span, text)| self.document.get().excerpt(py, span, text)).transpose()
    }

    /// `(start, end)`, which slice the `str` or `bytes` that was parsed, or `None` with no source.
    #[getter]
    fn span(&self) -> Option<(usize, usize)> {
        self.inner().span().map(|span| self.document.get().span(span))
    }

    /// The `(start, end)` of what lies between an element's tags.
    #[getter]
    fn inner_span(&self) -> Option<(usize, usize)> {
        self.inner().inner_span().map(|span| self.document.get().span(span))
    }

    /// Like `span`, with one for each piece of a text that is put together from several.
    #[getter]
    fn spans(&self) -> Vec<(usize, usize)> {
        self.inner().spans().into_iter().map(|span| self.document.get().span(span)).collect()
    }

    /// Where the node starts in the input.
    #[getter]
    fn start(&self) -> Option<usize> {
        self.span().map(|(start, _)| start)
    }

    /// Where the node ends in the input.
    #[getter]
    fn end(&self) -> Option<usize> {
        self.span().map(|(_, end)| end)
    }

    /// The line on which the node starts, from 1.
    #[getter]
    fn line(&self) -> Option<usize> {
        self.position().map(tureen::Position::line)
    }

    /// The column at which the node starts, from 1, in characters.
    #[getter]
    fn column(&self) -> Option<usize> {
        self.position().map(tureen::Position::column)
    }

    /// An element's start tag, if the source has one.
    #[getter]
    fn start_tag(&self) -> Option<Token> {
        self.inner().start_tag().map(|tag| Token::new(self.document.get(), tag))
    }

    /// An element's end tag, if the source has one.
    #[getter]
    fn end_tag(&self) -> Option<Token> {
        self.inner().end_tag().map(|tag| Token::new(self.document.get(), tag))
    }

    /// The descendants that match a CSS selector, in tree order. `:scope` is this node, and
    /// `> a`, `+ dd` and `~ dd` lead to its children, its next sibling and its later siblings.
    #[pyo3(signature = (selector, /))]
    pub fn select(&self, py: Python<'_>, selector: &str) -> PyResult<Vec<Node>> {
        let selector = select::selector(py, selector)?;
        guarded(py, || self.inner().select(&selector).map(|it| self.related(py, it)).collect())
    }

    /// The first descendant that matches a CSS selector, or `None`.
    #[pyo3(signature = (selector, /))]
    pub fn select_one(&self, py: Python<'_>, selector: &str) -> PyResult<Option<Node>> {
        let selector = select::selector(py, selector)?;
        guarded(py, || self.inner().select_one(&selector).map(|it| self.related(py, it)))
    }

    /// Whether this node matches a CSS selector.
    #[pyo3(signature = (selector, /))]
    fn matches(&self, py: Python<'_>, selector: &str) -> PyResult<bool> {
        let selector = select::selector(py, selector)?;
        guarded(py, || self.inner().matches(&selector))
    }

    /// This node or its nearest ancestor that matches a CSS selector, or `None`.
    #[pyo3(signature = (selector, /))]
    fn closest(&self, py: Python<'_>, selector: &str) -> PyResult<Option<Node>> {
        let selector = select::selector(py, selector)?;
        guarded(py, || self.inner().closest(&selector).map(|it| self.related(py, it)))
    }

    /// The parent. The root has none.
    #[getter]
    fn parent(&self, py: Python<'_>) -> Option<Node> {
        self.inner().parent().map(|it| self.related(py, it))
    }

    /// The children, as a list: elements, text and comments alike.
    #[getter]
    pub fn children(&self, py: Python<'_>) -> Vec<Node> {
        self.inner().children().map(|it| self.related(py, it)).collect()
    }

    /// The first child.
    #[getter]
    fn first_child(&self, py: Python<'_>) -> Option<Node> {
        self.inner().first_child().map(|it| self.related(py, it))
    }

    /// The last child.
    #[getter]
    fn last_child(&self, py: Python<'_>) -> Option<Node> {
        self.inner().last_child().map(|it| self.related(py, it))
    }

    /// The next child of the same parent.
    #[getter]
    fn next_sibling(&self, py: Python<'_>) -> Option<Node> {
        self.inner().next_sibling().map(|it| self.related(py, it))
    }

    /// The previous child of the same parent.
    #[getter]
    fn previous_sibling(&self, py: Python<'_>) -> Option<Node> {
        self.inner().previous_sibling().map(|it| self.related(py, it))
    }

    /// The next sibling that is an element.
    #[getter]
    fn next_element_sibling(&self, py: Python<'_>) -> Option<Node> {
        self.inner().next_element_sibling().map(|it| self.related(py, it))
    }

    /// The previous sibling that is an element.
    #[getter]
    fn previous_element_sibling(&self, py: Python<'_>) -> Option<Node> {
        self.inner().previous_element_sibling().map(|it| self.related(py, it))
    }

    /// The contents of a `template`. As in a browser, walks and selectors do not enter them.
    #[getter]
    fn template_contents(&self, py: Python<'_>) -> Option<Node> {
        self.inner().template_contents().map(|it| self.related(py, it))
    }

    /// An iterator over the parent, its parent, and so on up to the root.
    #[getter]
    fn ancestors(&self, py: Python<'_>) -> Walk {
        Walk::new(self.copy(py), Route::Ancestors)
    }

    /// An iterator over everything below the node, in tree order.
    #[getter]
    pub fn descendants(&self, py: Python<'_>) -> Walk {
        Walk::new(self.copy(py), Route::Descendants)
    }

    /// Yield `("enter", node)` and later `("leave", node)` for this node and each one below it.
    fn traverse(&self, py: Python<'_>) -> Traverse {
        Traverse::new(self.copy(py))
    }

    pub fn __iter__(&self, py: Python<'_>) -> Walk {
        Walk::new(self.copy(py), Route::Children)
    }

    fn __getitem__(&self, name: &str) -> PyResult<Cow<'_, str>> {
        self.inner().attribute(name).ok_or_else(|| PyKeyError::new_err(name.to_owned()))
    }

    fn __contains__(&self, name: &str) -> bool {
        self.inner().has_attribute(name)
    }

    fn __eq__(&self, other: &Node) -> bool {
        self.inner() == other.inner()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.document.as_ptr(), self.id).hash(&mut hasher);
        hasher.finish()
    }

    fn __str__<'py>(&self, py: Python<'py>) -> PyResult<Text<'py>> {
        let source = if self.document.get().is_view() { None } else { self.source(py)? };
        source.map_or_else(|| Ok(PyString::new(py, &self.outer_html(py)?)), Ok)
    }

    fn __bytes__(&self, py: Python<'_>) -> PyResult<Cow<'_, [u8]>> {
        Ok(match self.inner().span().filter(|_| !self.document.get().is_view()) {
            Some(span) => self.document.get().bytes()[span].into(),
            None => self.outer_html(py)?.into_bytes().into(),
        })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let node = self.inner();
        let shown = node.start_tag().map(|tag| tag.source().into()).or_else(|| node.data());
        let shown = shown.map(|it| short_repr(&PyString::new(py, &it))).transpose()?;
        let place = self.position().map_or(format!("({})", self.origin()), |it| format!("at {it}"));
        let parts = [Some(node.name().to_owned()), shown, Some(place)];
        Ok(format!("<Node {}>", parts.into_iter().flatten().collect::<Vec<_>>().join(" ")))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let fields = PyDict::new(py);
        fields.set_item("document", &self.document)?;
        fields.set_item("index", self.document.get().tree_index(self.id))?;
        fields.set_item("name", self.name())?;
        pickle::reduce("Node", fields)
    }
}
