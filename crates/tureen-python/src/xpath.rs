//! `xpath()` and `css()` on documents and nodes. The classes of their results are in `tureen/_xpath.py`.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyType};
use tureen::NodeKind;
use tureen::project::records::View;
use tureen::xpath::{Value, Variables, XPath, XPathError};

use crate::document::Document;
use crate::errors::{bad_option, detached, guarded, raise};
use crate::node::Node;
use crate::offsets::count_characters;
use crate::pruned::Reading;
use crate::select;
use crate::token::Attribute;

const MOST_REMEMBERED: usize = 256;

/// The URI of each prefix.
type Namespaces = BTreeMap<String, String>;

thread_local! {
    static PARSED: RefCell<HashMap<String, (Namespaces, XPath)>> = RefCell::default();
}

#[pymethods]
impl Document {
    /// What an XPath 1.0 expression gives, with the root as `.`. See `Node.xpath`.
    #[pyo3(signature = (expression, /, namespaces=None, *, as_nodes=false, absolute=false, max_steps=None, **variables))]
    fn xpath<'py>(
        slf: &Bound<'py, Self>,
        expression: &str,
        namespaces: Option<Namespaces>,
        as_nodes: bool,
        absolute: bool,
        max_steps: Option<u64>,
        variables: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        Document::root(slf).xpath(
            slf.py(),
            expression,
            namespaces,
            as_nodes,
            absolute,
            max_steps,
            variables,
        )
    }

    /// What a CSS selector finds, as an `XPathList`. See `Node.css`.
    #[pyo3(signature = (selector, /, *, absolute=false))]
    fn css<'py>(
        slf: &Bound<'py, Self>,
        selector: &str,
        absolute: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        Document::root(slf).css(slf.py(), selector, absolute)
    }
}

#[pymethods]
impl Node {
    /// What an XPath 1.0 expression gives, with this node as `.`. Raises `XPathError`.
    ///
    /// A path gives an `XPathList`, with a `str` for each attribute or text and a `Node` for the
    /// rest. Other expressions give a `str`, a `float` or a `bool`. Each further keyword is the
    /// value of a `$variable`: one of those three, a node or a list of nodes.
    ///
    /// namespaces: more prefixes, each with its URI.
    /// as_nodes: give text as a `Node` and an attribute as an `Attribute`, which have positions.
    /// absolute: resolve the attributes that are URLs, as `links()` does.
    /// max_steps: the work after which it raises `LimitError`.
    #[pyo3(signature = (expression, /, namespaces=None, *, as_nodes=false, absolute=false, max_steps=None, **variables))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn xpath<'py>(
        &self,
        py: Python<'py>,
        expression: &str,
        namespaces: Option<Namespaces>,
        as_nodes: bool,
        absolute: bool,
        max_steps: Option<u64>,
        variables: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let xpath = parsed(py, expression, namespaces.unwrap_or_default())?;
        let xpath = max_steps.into_iter().fold(xpath, XPath::max_steps);
        let given = variables.into_iter().flatten().map(Variable::new);
        let given = given.collect::<PyResult<Vec<_>>>()?;
        let variables =
            given.iter().fold(Variables::new(), |all, it| all.with(&it.name, it.value()));

        let context = self.inner();
        let evaluate = || xpath.evaluate_with(context, &variables);
        // Letting other threads run costs more than a query on a small part of the page.
        let value =
            if context.parent().is_none() { detached(py, evaluate) } else { guarded(py, evaluate) };
        match value?.map_err(|error| invalid(py, expression, &error))? {
            Value::Nodes(items) if !(as_nodes && absolute) => {
                let form = match (as_nodes, absolute) {
                    (true, _) => Form::Nodes,
                    (_, true) => Form::Resolved(|view, node, name| view.attribute(node, name)),
                    _ => Form::Strings,
                };
                self.list(py, items.iter().map(|it| (it.node(), it.attribute())), form)
            }
            _ if absolute => {
                Err(bad_option("absolute=True needs a path such as //a/@href, and no as_nodes"))
            }
            Value::String(text) => {
                static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
                CLASS.import(py, "tureen._xpath", "StringResult")?.call1((text,))
            }
            Value::Number(number) => {
                static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
                CLASS.import(py, "tureen._xpath", "NumberResult")?.call1((number,))
            }
            other => other.boolean().into_bound_py_any(py),
        }
    }

    /// What a CSS selector finds, as an `XPathList`: nodes, or strings for `::text` and `::attr()`.
    ///
    /// As in parsel, and unlike `select`, the selector sees this node and nothing above it.
    ///
    /// absolute: resolve the URLs in attributes, as `getall` does.
    #[pyo3(signature = (selector, /, *, absolute=false))]
    fn css<'py>(
        &self,
        py: Python<'py>,
        selector: &str,
        absolute: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let selector = select::value_selector(py, selector)?;
        let found = guarded(py, || Vec::from_iter(self.inner().values(&selector)))?;
        let form = match absolute {
            true => Form::Resolved(|view, node, name| view.url(node, name)),
            false => Form::Strings,
        };
        self.list(py, found.iter().map(|it| (it.node(), it.attribute())), form)
    }
}

/// A node, or an element and one of its attributes.
type Found<'d> = (tureen::Node<'d>, Option<tureen::Attribute<'d>>);

/// How a list gives attributes and text.
#[derive(Clone, Copy)]
enum Form {
    Nodes,
    Strings,
    /// As strings, with each attribute read through a view that resolves URLs.
    Resolved(for<'v, 'd> fn(&'v View<'d>, tureen::Node<'d>, &str) -> Option<Cow<'v, str>>),
}

impl Node {
    /// An `XPathList` of this node, for the methods that a node shares with one.
    pub fn alone_in_list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.list(py, std::iter::once((self.inner(), None)), Form::Strings)
    }

    fn attribute_value<'d>(
        &self,
        py: Python<'_>,
        element: tureen::Node<'d>,
        attribute: tureen::Attribute<'d>,
        form: Form,
    ) -> PyResult<Cow<'d, str>> {
        let Form::Resolved(read) = form else { return Ok(attribute.value()) };
        let view =
            self.document.get().view(py, Reading { absolute: true, ..Reading::default() })?;
        let resolved = guarded(py, || {
            view.read(element.id(), |view, it| read(view, it, &attribute.name()).map(String::from))
        })?;
        Ok(resolved.map_or_else(|| attribute.value(), Cow::Owned))
    }

    fn list<'py, 'd>(
        &self,
        py: Python<'py>,
        found: impl Iterator<Item = Found<'d>> + Clone,
        form: Form,
    ) -> PyResult<Bound<'py, PyAny>> {
        static NODES: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        static VALUES: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let is_value = |(node, attribute): Found<'d>| {
            !matches!(form, Form::Nodes) && (attribute.is_some() || node.kind() == NodeKind::Text)
        };
        let class = match found.clone().any(is_value) {
            true => VALUES.import(py, "tureen._xpath", "ValueList")?,
            false => NODES.import(py, "tureen._xpath", "XPathList")?,
        };
        let list = class.call0()?.cast_into::<PyList>()?;
        for (node, attribute) in found {
            match (attribute, is_value((node, attribute))) {
                (Some(attribute), true) => {
                    list.append(self.attribute_value(py, node, attribute, form)?)?
                }
                (Some(attribute), false) => {
                    list.append(Attribute::new(self.document.get(), attribute))?
                }
                (None, true) => list.append(node.data())?,
                (None, false) => list.append(self.related(py, node))?,
            }
        }
        Ok(list.into_any())
    }
}

fn parsed(py: Python<'_>, text: &str, namespaces: Namespaces) -> PyResult<XPath> {
    let known = PARSED.with_borrow(|parsed| {
        parsed.get(text).filter(|(used, _)| *used == namespaces).map(|(_, xpath)| xpath.clone())
    });
    if let Some(known) = known {
        return Ok(known);
    }
    let pairs = Vec::from_iter(namespaces.iter().map(|(prefix, uri)| (&**prefix, &**uri)));
    let xpath = guarded(py, || XPath::parse_with_namespaces(text, &pairs))?;
    let xpath = xpath.map_err(|error| invalid(py, text, &error))?;
    PARSED.with_borrow_mut(|parsed| {
        if parsed.len() == MOST_REMEMBERED {
            parsed.clear();
        }
        parsed.insert(text.to_owned(), (namespaces, xpath.clone()));
    });
    Ok(xpath)
}

fn invalid(py: Python<'_>, text: &str, error: &XPathError) -> PyErr {
    let index = |offset: usize| count_characters(&text.as_bytes()[..offset]);
    let span = (index(error.span().start), index(error.span().end));
    match error.is_limit() {
        true => raise(py, "LimitError", error, |_| Ok(())),
        false => raise(py, "XPathError", error, |it| it.setattr("span", span)),
    }
}

/// A keyword argument. It holds on to its nodes, which its value borrows from.
struct Variable<'py> {
    name: String,
    scalar: Option<Value<'static>>,
    nodes: Vec<Bound<'py, Node>>,
}

impl<'py> Variable<'py> {
    fn new((name, given): (Bound<'py, PyAny>, Bound<'py, PyAny>)) -> PyResult<Variable<'py>> {
        let mut variable = Variable { name: name.extract()?, scalar: None, nodes: Vec::new() };
        if given.is_instance_of::<PyBool>() {
            variable.scalar = Some(Value::Boolean(given.extract()?));
        } else if given.is_instance_of::<PyInt>() || given.is_instance_of::<PyFloat>() {
            variable.scalar = Some(Value::Number(given.extract()?));
        } else if given.is_instance_of::<PyString>() {
            variable.scalar = Some(Value::String(given.extract()?));
        } else if let Ok(node) = given.cast::<Node>() {
            variable.nodes.push(node.clone());
        } else {
            let wanted = "a str, a number, a bool, a node or a list of nodes";
            let refusal = |_| PyTypeError::new_err(format!("${name} must be {wanted}"));
            variable.nodes = given.extract().map_err(refusal)?;
        }
        Ok(variable)
    }

    fn value(&self) -> Value<'_> {
        let nodes = || Value::Nodes(self.nodes.iter().map(|it| it.get().inner().into()).collect());
        self.scalar.clone().unwrap_or_else(nodes)
    }
}
