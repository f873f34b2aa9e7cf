//! `tureen.Editor`. Rust's editor borrows its document, so this one records calls and replays them.

use std::fmt::Display;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;
use tureen::{Content, EditErrorKind, NodeId};

use crate::document::Document;
use crate::errors::{detached, raise};
use crate::names::Named;
use crate::node::Node;

type Change = dyn for<'e, 'd> Fn(&'e mut tureen::Editor<'d>, tureen::Node<'d>) -> &'e mut tureen::Editor<'d>
    + Send
    + Sync;
type Insertion = for<'e, 'd> fn(
    &'e mut tureen::Editor<'d>,
    tureen::Node<'d>,
    Content<'_>,
) -> &'e mut tureen::Editor<'d>;
type Queue = Vec<(Vec<NodeId>, Arc<Change>)>;

type This<'py> = Bound<'py, Editor>;
type Target<'a> = &'a Bound<'a, PyAny>;

/// A batch of edits, from `Document.edit`. Nothing is checked or changed until `apply()`.
///
/// Each method takes a target, which is a node of that document, several nodes or a CSS selector,
/// and returns the editor, so calls chain. Content is either `text=`, which is escaped, or `html=`.
#[pyclass(module = "tureen", frozen)]
pub struct Editor {
    document: Py<Document>,
    queue: Mutex<Queue>,
}

impl Editor {
    pub fn new(document: Py<Document>) -> Editor {
        Editor { document, queue: Mutex::default() }
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn nodes(&self, target: &Bound<'_, PyAny>) -> PyResult<Vec<NodeId>> {
        let py = target.py();
        if let Ok(selector) = target.cast::<PyString>() {
            let matches = Document::root(self.document.bind(py)).select(py, selector.to_str()?)?;
            return Ok(matches.iter().map(|node| node.inner().id()).collect());
        }
        // A node or a document can be iterated too, but is not meant as its children.
        let is_one = target.is_instance_of::<Node>() || target.is_instance_of::<Document>();
        match target.try_iter() {
            Ok(nodes) if !is_one => nodes.map(|node| self.own_node(&node?)).collect(),
            _ => Ok(vec![self.own_node(target)?]),
        }
    }

    fn own_node(&self, node: &Bound<'_, PyAny>) -> PyResult<NodeId> {
        let Ok(node) = node.cast::<Node>() else {
            let given = node.get_type().name()?;
            return Err(PyTypeError::new_err(format!(
                "expected a node or a selector, not {given}"
            )));
        };
        if !node.get().document.is(&self.document) {
            return Err(PyValueError::new_err("the node is from another document"));
        }
        Ok(node.get().inner().id())
    }
}

pub fn refusal(document: &Bound<'_, Document>, error: &tureen::EditError) -> PyErr {
    edit_error(document.py(), error, error.kind(), Node::new(document, error.node()))
}

/// For a change to the whole document that cannot be written.
pub fn unwritable(document: &Bound<'_, Document>, cause: impl Display) -> PyErr {
    edit_error(document.py(), cause, EditErrorKind::Unwritable, Document::root(document))
}

fn edit_error(py: Python<'_>, cause: impl Display, kind: EditErrorKind, node: Node) -> PyErr {
    raise(py, "EditError", cause, |exception| {
        exception.setattr("kind", kind.name())?;
        exception.setattr("node", node)
    })
}

fn record<'py>(editor: This<'py>, target: Target<'_>, change: Arc<Change>) -> PyResult<This<'py>> {
    let nodes = editor.get().nodes(target)?;
    editor.get().queue().push((nodes, change));
    Ok(editor)
}

fn insertion(text: Option<String>, html: Option<String>, put: Insertion) -> PyResult<Arc<Change>> {
    Ok(match (text, html) {
        (Some(text), None) => Arc::new(move |editor, node| put(editor, node, Content::Text(&text))),
        (None, Some(html)) => Arc::new(move |editor, node| put(editor, node, Content::Html(&html))),
        _ => return Err(PyTypeError::new_err("give either text= or html=")),
    })
}

#[pymethods]
impl Editor {
    /// Set an attribute, in its own quotes if they can hold the value. A new one comes last.
    #[pyo3(signature = (target, name, value, /))]
    fn set_attribute<'py>(
        slf: This<'py>,
        target: Target<'_>,
        name: String,
        value: String,
    ) -> PyResult<This<'py>> {
        record(slf, target, Arc::new(move |editor, node| editor.set_attribute(node, &name, &value)))
    }

    /// Remove an attribute, and any duplicates of it.
    #[pyo3(signature = (target, name, /))]
    fn remove_attribute<'py>(
        slf: This<'py>,
        target: Target<'_>,
        name: String,
    ) -> PyResult<This<'py>> {
        record(slf, target, Arc::new(move |editor, node| editor.remove_attribute(node, &name)))
    }

    /// Add a class, or several with spaces between them.
    #[pyo3(signature = (target, name, /))]
    fn add_class<'py>(slf: This<'py>, target: Target<'_>, name: String) -> PyResult<This<'py>> {
        record(slf, target, Arc::new(move |editor, node| editor.add_class(node, &name)))
    }

    /// Remove a class, or several. The attribute goes with its last class.
    #[pyo3(signature = (target, name, /))]
    fn remove_class<'py>(slf: This<'py>, target: Target<'_>, name: String) -> PyResult<This<'py>> {
        record(slf, target, Arc::new(move |editor, node| editor.remove_class(node, &name)))
    }

    /// Give an element another name, and keep its attributes and content.
    #[pyo3(signature = (target, name, /))]
    fn rename<'py>(slf: This<'py>, target: Target<'_>, name: String) -> PyResult<This<'py>> {
        record(slf, target, Arc::new(move |editor, node| editor.rename(node, &name)))
    }

    /// Replace the content of an element, a text or a comment with text.
    #[pyo3(signature = (target, text, /))]
    fn set_text<'py>(slf: This<'py>, target: Target<'_>, text: String) -> PyResult<This<'py>> {
        record(slf, target, Arc::new(move |editor, node| editor.set_text(node, &text)))
    }

    /// Replace the content of an element with markup.
    #[pyo3(signature = (target, html, /))]
    fn set_inner_html<'py>(
        slf: This<'py>,
        target: Target<'_>,
        html: String,
    ) -> PyResult<This<'py>> {
        record(slf, target, Arc::new(move |editor, node| editor.set_inner_html(node, &html)))
    }

    /// Put a node inside markup such as `<div class=a>`.
    #[pyo3(signature = (target, html, /))]
    fn wrap<'py>(slf: This<'py>, target: Target<'_>, html: String) -> PyResult<This<'py>> {
        record(slf, target, Arc::new(move |editor, node| editor.wrap(node, &html)))
    }

    /// Insert before a node. Insertions at one place stand in the order of the calls.
    #[pyo3(signature = (target, /, *, text=None, html=None))]
    fn insert_before<'py>(
        slf: This<'py>,
        target: Target<'_>,
        text: Option<String>,
        html: Option<String>,
    ) -> PyResult<This<'py>> {
        record(
            slf,
            target,
            insertion(text, html, |editor, node, new| editor.insert_before(node, new))?,
        )
    }

    /// Insert after a node.
    #[pyo3(signature = (target, /, *, text=None, html=None))]
    fn insert_after<'py>(
        slf: This<'py>,
        target: Target<'_>,
        text: Option<String>,
        html: Option<String>,
    ) -> PyResult<This<'py>> {
        record(
            slf,
            target,
            insertion(text, html, |editor, node, new| editor.insert_after(node, new))?,
        )
    }

    /// Insert before the first child.
    #[pyo3(signature = (target, /, *, text=None, html=None))]
    fn prepend<'py>(
        slf: This<'py>,
        target: Target<'_>,
        text: Option<String>,
        html: Option<String>,
    ) -> PyResult<This<'py>> {
        record(slf, target, insertion(text, html, |editor, node, new| editor.prepend(node, new))?)
    }

    /// Insert after the last child.
    #[pyo3(signature = (target, /, *, text=None, html=None))]
    fn append<'py>(
        slf: This<'py>,
        target: Target<'_>,
        text: Option<String>,
        html: Option<String>,
    ) -> PyResult<This<'py>> {
        record(slf, target, insertion(text, html, |editor, node, new| editor.append(node, new))?)
    }

    /// Replace a node, which covers any edits inside it.
    #[pyo3(signature = (target, /, *, text=None, html=None))]
    fn replace<'py>(
        slf: This<'py>,
        target: Target<'_>,
        text: Option<String>,
        html: Option<String>,
    ) -> PyResult<This<'py>> {
        record(slf, target, insertion(text, html, |editor, node, new| editor.replace(node, new))?)
    }

    /// Remove an element's tags and keep its content.
    #[pyo3(signature = (target, /))]
    fn unwrap<'py>(slf: This<'py>, target: Target<'_>) -> PyResult<This<'py>> {
        record(slf, target, Arc::new(|editor, node| editor.unwrap(node)))
    }

    /// Remove a node, and its lines if it stands alone on them.
    #[pyo3(signature = (target, /))]
    fn remove<'py>(slf: This<'py>, target: Target<'_>) -> PyResult<This<'py>> {
        record(slf, target, Arc::new(|editor, node| editor.remove(node)))
    }

    /// Make the new document, in which the rest of the source is as it was.
    ///
    /// Raises `EditError` if any edit cannot be made as it was meant.
    fn apply(&self, py: Python<'_>) -> PyResult<Document> {
        let (document, queue) = (self.document.get(), self.queue().clone());
        let edited = detached(py, || {
            let mut editor = document.inner.edit();
            for (ids, change) in &queue {
                for node in ids.iter().filter_map(|&id| document.inner.node(id)) {
                    _ = change(&mut editor, node);
                }
            }
            editor.apply()
        })?;
        edited
            .map(|it| document.successor(it))
            .map_err(|error| refusal(self.document.bind(py), &error))
    }

    fn __repr__(&self) -> String {
        let count: usize = self.queue().iter().map(|(nodes, _)| nodes.len()).sum();
        format!("<Editor with {count} edit{}>", if count == 1 { "" } else { "s" })
    }
}
