//! Values, text and records: what a scraper takes from documents and nodes.

use std::borrow::Cow;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyList, PyString};
use tureen::project::records::{Field, FieldValue, View, read_records};
use tureen::{Value, project};

use crate::document::Document;
use crate::errors::{bad_option, detached, guarded};
use crate::input::strings;
use crate::node::Node;
use crate::pruned::Reading;
use crate::select;

/// As Python's `str.strip()`, which takes four control characters for whitespace too.
fn stripped(text: &str) -> &str {
    text.trim_matches(|it: char| it.is_whitespace() || ('\x1C'..='\x1F').contains(&it))
}

fn resolved<'d>(value: Value<'d>, view: &View<'d>) -> String {
    let url = value.attribute().and_then(|it| view.url(value.node(), &it.name()));
    url.unwrap_or_else(|| value.value()).into_owned()
}

impl Node {
    /// Up to `most` of the values that a selector finds.
    fn values(
        &self,
        py: Python<'_>,
        selector: &str,
        absolute: bool,
        most: usize,
    ) -> PyResult<Vec<Cow<'_, str>>> {
        let selector = select::value_selector(py, selector)?;
        if !absolute {
            return guarded(py, || {
                self.inner().values(&selector).take(most).map(Value::value).collect()
            });
        }
        let view = self.document.get().view(py, Reading { absolute, ..Reading::default() })?;
        guarded(py, || {
            view.read(self.inner().id(), |view, node| {
                node.values(&selector).take(most).map(|it| resolved(it, view).into()).collect()
            })
        })
    }

    fn first_value(
        &self,
        py: Python<'_>,
        selector: &str,
        default: Option<Py<PyAny>>,
        absolute: bool,
    ) -> PyResult<Py<PyAny>> {
        match self.values(py, selector, absolute, 1)?.pop() {
            Some(value) => value.into_py_any(py),
            None => default.into_py_any(py),
        }
    }

    fn each_string(&self, py: Python<'_>, strip: bool, mut take: impl FnMut(&str)) -> PyResult<()> {
        guarded(py, || {
            for data in self.inner().strings().filter_map(tureen::Node::data) {
                match stripped(&data) {
                    _ if !strip => take(&data),
                    "" => {}
                    rest => take(rest),
                }
            }
        })
    }

    fn string_iterator<'py>(
        &self,
        py: Python<'py>,
        strip: bool,
    ) -> PyResult<Bound<'py, PyIterator>> {
        let mut strings = Vec::new();
        self.each_string(py, strip, |it| strings.push(PyString::new(py, it)))?;
        PyList::new(py, strings)?.try_iter()
    }

    pub fn read_text(&self, py: Python<'_>, reading: Reading) -> PyResult<String> {
        let (view, id) = (self.document.get().view(py, reading)?, self.inner().id());
        detached(py, || view.read(id, |view, node| view.text(node).into_owned()))
    }
}

/// The node that a method of a document or of a node starts from.
pub trait Start: Sized {
    fn node(slf: &Bound<'_, Self>) -> Node;
}

impl Start for Document {
    fn node(slf: &Bound<'_, Document>) -> Node {
        Document::root(slf)
    }
}

impl Start for Node {
    fn node(slf: &Bound<'_, Node>) -> Node {
        slf.get().copy(slf.py())
    }
}

macro_rules! reading_methods {
    ($($class:ident),*) => {$(
        #[pymethods]
        impl $class {
            /// The strings that a selector finds, as parsel's `css(selector).getall()` gives them.
            ///
            /// `a::text` gives the text nodes that are children of an `a`, `a ::text` those at any
            /// depth, `a::attr(href)` an attribute, and `a` the serialized element. The selector
            /// sees this node and nothing above it. Without one, the list has just this node's markup.
            ///
            /// absolute: resolve the URLs in attributes, as `links()` does.
            #[pyo3(signature = (selector=None, /, *, absolute=false))]
            fn getall<'py>(slf: &Bound<'py, Self>, selector: Option<&str>, absolute: bool) -> PyResult<Bound<'py, PyAny>> {
                let (py, node) = (slf.py(), Start::node(slf));
                match selector {
                    Some(selector) => node.values(py, selector, absolute, usize::MAX)?.into_bound_py_any(py),
                    None => node.alone_in_list(py)?.call_method0("getall"),
                }
            }

            /// The `strings`, joined, as BeautifulSoup's `get_text` gives them. Unlike `text`, it
            /// has no layout, and has hidden text too.
            ///
            /// strip: join the `stripped_strings` instead.
            #[pyo3(signature = (separator="", strip=false))]
            fn get_text(slf: &Bound<'_, Self>, separator: &str, strip: bool) -> PyResult<String> {
                let (mut text, mut before) = (String::new(), "");
                Start::node(slf).each_string(slf.py(), strip, |it| {
                    text.extend([std::mem::replace(&mut before, separator), it]);
                })?;
                Ok(text)
            }

            /// An iterator over the text nodes below, as `str`. As in BeautifulSoup, those in a
            /// `script`, `style`, `rt` or `rp` below are left out.
            #[getter]
            fn strings<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyIterator>> {
                Start::node(slf).string_iterator(slf.py(), false)
            }

            /// The `strings` that are not blank, without whitespace at their ends.
            #[getter]
            fn stripped_strings<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyIterator>> {
                Start::node(slf).string_iterator(slf.py(), true)
            }

            /// `text`, with options.
            ///
            /// hidden: also lay out what is folded or hidden, such as a closed `details`.
            /// inline_styles: leave out elements whose `style` attribute says `display: none`.
            /// without: leave out the elements that match this selector.
            #[pyo3(signature = (*, hidden=false, inline_styles=false, without=None))]
            fn inner_text(slf: &Bound<'_, Self>, hidden: bool, inline_styles: bool, without: Option<String>) -> PyResult<String> {
                let reading = Reading { hidden, inline_styles, without, ..Reading::default() };
                Start::node(slf).read_text(slf.py(), reading)
            }
        }
    )*};
}

reading_methods!(Document, Node);

#[pymethods]
impl Node {
    /// The decoded value of an attribute, or `default`. One with no value gives `""`.
    ///
    /// Given a selector with `::text` or `::attr(name)`, it is the first of `getall`.
    ///
    /// absolute: resolve it as a URL, as `links()` does.
    // The name is required. It has a default only so that parsel's `get()` is told what to call.
    #[pyo3(signature = (name=None, /, default=None, *, absolute=false))]
    #[pyo3(text_signature = "($self, name, /, default=None, *, absolute=False)")]
    fn get(
        &self,
        py: Python<'_>,
        name: Option<&str>,
        default: Option<Py<PyAny>>,
        absolute: bool,
    ) -> PyResult<Py<PyAny>> {
        let Some(name) = name else {
            return Err(PyTypeError::new_err(
                "a node's get() needs an attribute's name; for its markup, use outer_html",
            ));
        };
        match self.inner().attribute(name) {
            Some(_) if absolute => {
                let view =
                    self.document.get().view(py, Reading { absolute, ..Reading::default() })?;
                let id = self.inner().id();
                guarded(py, || view.read(id, |view, node| view.url(node, name).map(String::from)))?
                    .into_py_any(py)
            }
            Some(value) => value.into_py_any(py),
            None if name.contains("::text") || name.contains("::attr(") => {
                self.first_value(py, name, default, absolute)
            }
            None => default.into_py_any(py),
        }
    }

    /// The text that is in none of the node's child elements, on one line.
    #[getter]
    fn own_text(&self) -> String {
        self.inner().own_text()
    }

    /// The words of the `class` attribute, in order and each once.
    #[getter]
    fn classes(&self) -> Vec<String> {
        self.inner().classes()
    }

    /// A short selector that matches this element alone, by ids and classes where it can.
    ///
    /// Other nodes have `None`, and so have the contents of a `template` and an element that would
    /// take more than 256 steps. In a view from `without`, it is a selector for the whole page.
    #[getter]
    fn css_path(&self, py: Python<'_>) -> PyResult<Option<String>> {
        guarded(py, || self.document.get().in_whole_page(self.inner()).css_path())
    }
}

#[pymethods]
impl Document {
    /// The first of `getall(selector)`, or `default`.
    #[pyo3(signature = (selector, /, default=None, *, absolute=false))]
    fn get(
        slf: &Bound<'_, Self>,
        selector: &str,
        default: Option<Py<PyAny>>,
        absolute: bool,
    ) -> PyResult<Py<PyAny>> {
        Document::root(slf).first_value(slf.py(), selector, default, absolute)
    }

    /// A dictionary for each element that matches, as `tureen select --field` makes them.
    ///
    /// fields: for each name a selector such as `h2`, `a@href`, `+ dd` or `p::html`, or a list of
    ///     them to try in turn. A name that ends in `[]` gives a list. A missing field is `None`.
    /// absolute: resolve URLs against `<base>` and `url`.
    /// base: stands in for `url`, and implies `absolute`.
    /// hidden, inline_styles, without: as for `inner_text`.
    #[pyo3(signature = (
        selector, fields, /, *, absolute=false, base=None, hidden=false, inline_styles=false,
        without=None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn records<'py>(
        &self,
        selector: &str,
        fields: &Bound<'py, PyAny>,
        absolute: bool,
        base: Option<String>,
        hidden: bool,
        inline_styles: bool,
        without: Option<String>,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let py = fields.py();
        let (selector, fields) = (select::selector(py, selector)?, parse_fields(fields)?);
        let view = self.view(py, Reading { without, hidden, inline_styles, absolute, base })?;
        let rows: Vec<_> = detached(py, || {
            view.read(self.inner.root().id(), |view, root| {
                read_records(root.document(), &selector, &fields, view).map(|it| it.1).collect()
            })
        })?;
        let names: Vec<_> = fields.iter().map(|field| PyString::new(py, field.name())).collect();
        let to_dict = |values: Vec<FieldValue>| {
            let record = PyDict::new(py);
            for (name, value) in names.iter().zip(values) {
                match value {
                    FieldValue::One(value) => record.set_item(name, value)?,
                    FieldValue::List(values) => record.set_item(name, values)?,
                    _ => record.set_item(name, py.None())?,
                }
            }
            Ok(record)
        };
        rows.into_iter().map(to_dict).collect()
    }
}

/// From a mapping, or from definitions as the command line takes them.
fn parse_fields(fields: &Bound<'_, PyAny>) -> PyResult<Vec<Field>> {
    let mut definitions = Vec::new();
    match fields.getattr_opt("items")? {
        None => definitions = strings(fields)?,
        Some(items) => {
            for item in items.call0()?.try_iter()? {
                let (name, selectors): (String, Bound<'_, PyAny>) = item?.extract()?;
                let selectors = strings(&selectors)?;
                if name.contains('=') || selectors.is_empty() {
                    let rule = "needs a selector, and a name without `=`";
                    return Err(bad_option(format!("the field {name:?} {rule}")));
                }
                definitions.extend(selectors.iter().map(|selector| format!("{name}={selector}")));
            }
        }
    }
    Field::parse_all(&definitions).map_err(|error| match error {
        project::Error::Selector(text, error) => select::invalid(fields.py(), &text, &error),
        _ => bad_option(error),
    })
}
