//! `tureen.Metadata`, and the `metadata` of documents and nodes.

use std::ops::Range;
use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use serde_json::Value;
use tureen::address::Url;
use tureen::content::{Field, Item, Metadata as Found};

use crate::document::Document;
use crate::errors::detached;
use crate::node::Node;
use crate::pickle::{self, Reduced, State};
use crate::value::describe;

self_cell::self_cell!(
    struct Owned {
        owner: Arc<tureen::Document>,
        #[covariant]
        dependent: Found,
    }
);

/// What a page says about itself. A field is `None` where the page does not say.
#[pyclass(module = "tureen", frozen)]
pub struct Metadata {
    document: Py<Document>,
    found: Owned,
}

/// Recursion is bounded: the library reads neither JSON-LD nor microdata to any depth.
fn to_python<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Null => Ok(py.None().into_bound(py)),
        Value::Bool(truth) => truth.into_bound_py_any(py),
        Value::Number(number) => match number.as_i128() {
            Some(whole) => whole.into_bound_py_any(py),
            None => number.as_f64().into_bound_py_any(py),
        },
        Value::String(text) => text.into_bound_py_any(py),
        Value::Array(list) => {
            let items = list.iter().map(|item| to_python(py, item));
            Ok(PyList::new(py, items.collect::<PyResult<Vec<_>>>()?)?.into_any())
        }
        Value::Object(object) => {
            let fields = PyDict::new(py);
            for (name, value) in object {
                fields.set_item(name, to_python(py, value)?)?;
            }
            Ok(fields.into_any())
        }
    }
}

type Objects<'py> = PyResult<Vec<Bound<'py, PyAny>>>;

fn values<'a, 'py>(py: Python<'py>, items: impl IntoIterator<Item = &'a Item<'a>>) -> Objects<'py> {
    items.into_iter().map(|item| to_python(py, item.value())).collect()
}

impl Metadata {
    fn new(owner: &Bound<'_, Document>) -> PyResult<Metadata> {
        let document = owner.get();
        let found = detached(owner.py(), || {
            Owned::new(document.inner.clone(), |inner| {
                match document.url().and_then(|url| Url::parse(url).ok()) {
                    Some(address) => Found::at(inner, &address),
                    None => Found::of(inner),
                }
            })
        })?;
        Ok(Metadata { document: owner.clone().unbind(), found })
    }

    fn found(&self) -> &Found<'_> {
        self.found.borrow_dependent()
    }

    fn place<'py>(
        &self,
        py: Python<'py>,
        span: Option<Range<usize>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (place, fields) = (span.map(|span| self.document.get().place(span)), PyDict::new(py));
        let numbers = place.map(|it| [it.start, it.end, it.line, it.column]);
        for (index, name) in ["start", "end", "line", "column"].into_iter().enumerate() {
            fields.set_item(name, numbers.map(|numbers| numbers[index]))?;
        }
        Ok(fields)
    }

    fn plain_fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let fields = PyDict::new(py);
        for (name, field) in self.found().fields() {
            fields.set_item(name, field.map(Field::value))?;
        }
        fields.set_item("authors", self.authors())?;
        Ok(fields)
    }

    pub fn restore(state: &State<'_>) -> PyResult<Metadata> {
        Metadata::new(&state.get("document")?)
    }
}

#[pymethods]
impl Metadata {
    /// The title, without the site's name.
    #[getter]
    fn title(&self) -> Option<&str> {
        self.found().title().map(Field::value)
    }

    /// When it was published, or else the only date that it gives. It starts `YYYY-MM-DD`.
    #[getter]
    fn date(&self) -> Option<&str> {
        self.found().date().map(Field::value)
    }

    /// When it was last changed. It starts `YYYY-MM-DD`.
    #[getter]
    fn modified(&self) -> Option<&str> {
        self.found().modified().map(Field::value)
    }

    /// The page's own summary.
    #[getter]
    fn description(&self) -> Option<&str> {
        self.found().description().map(Field::value)
    }

    /// The name of the site or its publisher.
    #[getter]
    fn site(&self) -> Option<&str> {
        self.found().site().map(Field::value)
    }

    /// The language that the page declares, such as `pt-BR`.
    #[getter]
    fn language(&self) -> Option<&str> {
        self.found().language().map(Field::value)
    }

    /// The address that the page prefers for itself.
    #[getter]
    fn canonical(&self) -> Option<&str> {
        self.found().canonical().map(Field::value)
    }

    /// The address of the picture that stands for the page.
    #[getter]
    fn image(&self) -> Option<&str> {
        self.found().image().map(Field::value)
    }

    /// A name for each author.
    #[getter]
    fn authors(&self) -> Vec<&str> {
        self.found().authors().iter().map(Field::value).collect()
    }

    /// The objects of every JSON-LD script, with lists and `@graph` flattened.
    #[getter]
    fn json_ld<'py>(&self, py: Python<'py>) -> Objects<'py> {
        values(py, self.found().json_ld())
    }

    /// The top-level items of microdata, each with its `type` and `properties`.
    #[getter]
    fn microdata<'py>(&self, py: Python<'py>) -> Objects<'py> {
        values(py, self.found().microdata())
    }

    /// The first value of each Open Graph property. Tags and alternate locales are lists.
    #[getter]
    fn open_graph<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.found().open_graph_object())
    }

    /// The items of JSON-LD and microdata that have this type, such as `Product`, also those that
    /// stand inside an item of another type.
    #[pyo3(signature = (name, /))]
    fn of_type<'py>(&self, py: Python<'py>, name: &str) -> Objects<'py> {
        let all = self.found().json_ld().iter().chain(self.found().microdata());
        values(py, &Vec::from_iter(all.flat_map(|item| item.of_types(&[name]))))
    }

    /// The `start`, `end`, `line` and `column` behind each field that has a value. For `authors`,
    /// `json_ld` and `microdata` it has a list of them.
    #[getter]
    fn sources<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (found, sources) = (self.found(), PyDict::new(py));
        for (name, field) in found.fields() {
            if let Some(field) = field {
                sources.set_item(name, self.place(py, field.span())?)?;
            }
        }
        let spans_of = |items: &[Item<'_>]| items.iter().map(|it| it.node().span()).collect();
        let lists: [(_, Vec<_>); 3] = [
            ("authors", found.authors().iter().map(Field::span).collect()),
            ("json_ld", spans_of(found.json_ld())),
            ("microdata", spans_of(found.microdata())),
        ];
        for (name, spans) in lists {
            let places = spans.into_iter().map(|span| self.place(py, span));
            sources.set_item(name, places.collect::<PyResult<Vec<_>>>()?)?;
        }
        Ok(sources)
    }

    /// The JSON-LD and microdata that could not be read in full: a `message` and a place for each.
    #[getter]
    fn unread<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let report = |unread: &Field<'_>| {
            let fields = self.place(py, unread.span())?;
            fields.set_item("message", unread.value()).map(|()| fields)
        };
        self.found().unread().iter().map(report).collect()
    }

    /// Everything as a dictionary of plain values, as `tureen meta --json` prints it.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let fields = self.plain_fields(py)?;
        fields.set_item("json_ld", self.json_ld(py)?)?;
        fields.set_item("microdata", self.microdata(py)?)?;
        fields.set_item("open_graph", self.open_graph(py)?)?;
        fields.set_item("sources", self.sources(py)?)?;
        fields.set_item("unread", self.unread(py)?)?;
        Ok(fields)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        describe("Metadata", &self.plain_fields(py)?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let fields = PyDict::new(py);
        fields.set_item("document", &self.document)?;
        pickle::reduce("Metadata", fields)
    }
}

#[pymethods]
impl Document {
    /// What the page says about itself. Each use reads the page anew, so keep the result.
    #[getter]
    fn metadata(slf: &Bound<'_, Self>) -> PyResult<Metadata> {
        Metadata::new(slf)
    }
}

#[pymethods]
impl Node {
    /// The `metadata` of the node's document.
    #[getter]
    fn metadata(&self, py: Python<'_>) -> PyResult<Metadata> {
        Metadata::new(self.document.bind(py))
    }
}
