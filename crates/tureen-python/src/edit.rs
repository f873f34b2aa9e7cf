//! `tureen.Editor`. Rust's editor borrows its document, so this one records calls and replays them.

use std::fmt::Display;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;
use tureen::project::report::describe_warning;
use tureen::{Content, EditError, EditErrorKind, EditWarning, NodeId, Renames, ValueFrom};

use crate::document::Document;
use crate::errors::{bad_option, detached, raise, warn};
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
/// and returns the editor, so calls chain. Content is `text=`, which is escaped, `html=`, or
/// nodes to `copy=` or `move=`, given as a target is. A copy may come from another document.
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
        targets(self.document.bind(target.py()), target)
    }
}

/// The nodes of a document that a selector, a node or several nodes stand for.
pub fn targets(document: &Bound<'_, Document>, target: &Bound<'_, PyAny>) -> PyResult<Vec<NodeId>> {
    let py = target.py();
    if let Ok(selector) = target.cast::<PyString>() {
        let matches = Document::root(document).select(py, selector.to_str()?)?;
        return Ok(matches.iter().map(|node| node.inner().id()).collect());
    }
    // A node or a document can be iterated too, but is not meant as its children.
    let is_one = target.is_instance_of::<Node>() || target.is_instance_of::<Document>();
    match target.try_iter() {
        Ok(nodes) if !is_one => nodes.map(|node| own_node(document, &node?)).collect(),
        _ => Ok(vec![own_node(document, target)?]),
    }
}

fn own_node(document: &Bound<'_, Document>, node: &Bound<'_, PyAny>) -> PyResult<NodeId> {
    let Ok(node) = node.cast::<Node>() else {
        let given = node.get_type().name()?;
        return Err(PyTypeError::new_err(format!("expected a node or a selector, not {given}")));
    };
    if !node.get().document.is(document) {
        return Err(PyValueError::new_err("the node is from another document"));
    }
    Ok(node.get().inner().id())
}

pub fn refusal(document: &Bound<'_, Document>, error: &EditError) -> PyErr {
    edit_error(document.py(), error, error.kind(), Node::new(document, error.node()))
}

pub fn check_on_error(on_error: Option<&Bound<'_, PyAny>>) -> PyResult<()> {
    match on_error.is_none_or(|it| it.is_callable()) {
        true => Ok(()),
        false => Err(PyTypeError::new_err("on_error must be a function, such as print")),
    }
}

/// Tells what the edits of a document left alone, and hands those that were skipped to `on_error`.
pub fn report(
    document: &Bound<'_, Document>,
    warnings: &[EditWarning],
    refused: &[EditError],
    on_error: Option<&Bound<'_, PyAny>>,
) -> PyResult<()> {
    if let Some(on_error) = on_error {
        for error in refused {
            on_error.call1((refusal(document, error),))?;
        }
    }
    if warnings.is_empty() {
        return Ok(());
    }
    let lines = warnings.iter().map(|it| describe_warning(&document.get().inner, it));
    warn(document.py(), "LeftAloneWarning", &Vec::from_iter(lines).join("\n"))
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

impl Editor {
    /// The nodes of `copy=` or `move=`.
    fn content_nodes(&self, content: Target<'_>, is_move: bool) -> PyResult<Vec<Node>> {
        let py = content.py();
        if is_move || content.is_instance_of::<PyString>() {
            let document = self.document.bind(py);
            return Ok(self
                .nodes(content)?
                .into_iter()
                .map(|id| Node::new(document, id))
                .collect());
        }
        let copy = |node: &Bound<'_, PyAny>| Ok(node.cast::<Node>()?.get().copy(py));
        match content.cast::<Node>() {
            Ok(node) => Ok(vec![node.get().copy(py)]),
            Err(_) => content.try_iter()?.map(|node| copy(&node?)).collect(),
        }
    }
}

fn inserting_nodes(nodes: Vec<Node>, is_move: bool, put: Insertion) -> Arc<Change> {
    Arc::new(move |editor, target| {
        for node in nodes.iter().map(Node::inner) {
            _ = put(
                editor,
                target,
                if is_move { Content::Move(node) } else { Content::Copy(node) },
            );
        }
        editor
    })
}

macro_rules! insertions {
    ($(#[doc = $doc:tt] $name:ident;)*) => {
        #[pymethods]
        impl Editor {$(
            #[doc = $doc]
            #[pyo3(signature = (target, /, *, text=None, html=None, copy=None, r#move=None))]
            fn $name<'py>(
                slf: This<'py>,
                target: Target<'_>,
                text: Option<String>,
                html: Option<String>,
                copy: Option<Target<'_>>,
                r#move: Option<Target<'_>>,
            ) -> PyResult<This<'py>> {
                let put: Insertion = |editor, node, content| editor.$name(node, content);
                let change: Arc<Change> = match (text, html, copy, r#move) {
                    (Some(text), None, None, None) => {
                        Arc::new(move |editor, node| put(editor, node, Content::Text(&text)))
                    }
                    (None, Some(html), None, None) => {
                        Arc::new(move |editor, node| put(editor, node, Content::Html(&html)))
                    }
                    (None, None, Some(nodes), None) | (None, None, None, Some(nodes)) => {
                        let is_move = r#move.is_some();
                        inserting_nodes(slf.get().content_nodes(nodes, is_move)?, is_move, put)
                    }
                    _ => return Err(PyTypeError::new_err("give either text=, html=, copy= or move=")),
                };
                record(slf, target, change)
            }
        )*}
    };
}

insertions! {
    /// Insert before a node. Insertions at one place stand in the order of the calls.
    insert_before;
    /// Insert after a node.
    insert_after;
    /// Insert before the first child.
    prepend;
    /// Insert after the last child.
    append;
    /// Replace a node, which covers any edits inside it.
    replace;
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

    /// Set an attribute from the element: `source` is `text`, `slug`, or `@name` for an attribute.
    /// A slug that becomes an `id` is made unique in the page.
    #[pyo3(signature = (target, name, source, /))]
    fn set_attribute_from<'py>(
        slf: This<'py>,
        target: Target<'_>,
        name: String,
        source: &str,
    ) -> PyResult<This<'py>> {
        let source: ValueFrom = source.parse().map_err(bad_option)?;
        record(
            slf,
            target,
            Arc::new(move |editor, node| editor.set_attribute_from(node, &name, source.clone())),
        )
    }

    /// Rename an attribute in its place. A `*` in `old` is carried to `new`.
    #[pyo3(signature = (target, old, new, /))]
    fn rename_attribute<'py>(
        slf: This<'py>,
        target: Target<'_>,
        old: &str,
        new: &str,
    ) -> PyResult<This<'py>> {
        let renames = Renames::new().attribute(old, new).map_err(bad_option)?;
        record(slf, target, Arc::new(move |editor, node| editor.rename_names(node, &renames)))
    }

    /// Rename a class in its place, also in a template's branches. A `*` in `old` is carried to `new`.
    #[pyo3(signature = (target, old, new, /))]
    fn rename_class<'py>(
        slf: This<'py>,
        target: Target<'_>,
        old: &str,
        new: &str,
    ) -> PyResult<This<'py>> {
        let renames = Renames::new().class(old, new).map_err(bad_option)?;
        record(slf, target, Arc::new(move |editor, node| editor.rename_names(node, &renames)))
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
    /// Raises `EditError` if any edit cannot be made as it was meant. Each call parses the
    /// result, so queue a loop's edits and apply them once. What a rename or a value from the
    /// element merges or leaves alone gives a `LeftAloneWarning`.
    ///
    /// on_error: skip each refused edit instead, and call this with its `EditError`.
    #[pyo3(signature = (*, on_error=None))]
    fn apply(&self, py: Python<'_>, on_error: Option<&Bound<'_, PyAny>>) -> PyResult<Document> {
        let (document, queue) = (self.document.get(), self.queue().clone());
        check_on_error(on_error)?;
        let skips = on_error.is_some();
        let (outcome, warnings) = detached(py, || {
            let mut editor = document.inner.edit();
            for (ids, change) in &queue {
                for node in ids.iter().filter_map(|&id| document.inner.node(id)) {
                    _ = change(&mut editor, node);
                }
            }
            let outcome = match skips {
                true => Ok(editor.apply_skipping()),
                false => editor.apply().map(|it| (it, Vec::new())),
            };
            (outcome, editor.warnings())
        })?;
        let (edited, refused) = outcome.map_err(|error| refusal(self.document.bind(py), &error))?;
        report(self.document.bind(py), &warnings, &refused, on_error)?;
        Ok(document.successor(edited))
    }

    fn __repr__(&self) -> String {
        let count: usize = self.queue().iter().map(|(nodes, _)| nodes.len()).sum();
        format!("<Editor with {count} edit{}>", if count == 1 { "" } else { "s" })
    }
}
