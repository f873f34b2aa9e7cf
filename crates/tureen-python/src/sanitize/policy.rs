//! `tureen.Policy`: from its keywords, which are nh3's where nh3 has one, to the library's builder.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyList, PyMapping, PyString};
use pyo3::{PyTraverseError, PyVisit};
use tureen::sanitize::{self, PolicyBuilder, Preset, RelativeUrls};

use crate::errors::bad_option;
use crate::input::{Input, strings};
use crate::pickle::{Reduced, State, reduce};
use crate::value::describe;

/// What `sanitize` keeps: a preset, and changes to it. A contradiction raises `ValueError`.
///
/// preset: `rich`, `standard` or `text`.
/// tags, add_tags: the elements to keep, in place of the preset's or beside them.
/// clean_content_tags, unwrap_tags: those to remove with their content, or without it.
/// disallowed: what becomes of all others: `unwrap`, `escape` or `remove`.
/// attributes, add_attributes, remove_attributes: names for each element, or for `*`.
/// generic_attribute_prefixes: such as `data-`, on every element.
/// tag_attribute_values, set_tag_attribute_values: the values to allow, or the one to force.
/// allowed_classes: the words of `class` to keep, for each element.
/// link_rel: the `rel` to force on each `a`.
/// url_schemes, url_hosts, resource_hosts: where URLs may lead; the last is for all but links.
/// url_relative: `keep`, `remove`, or a URL to resolve against.
/// id_prefix: goes before each `id` and `name`, and before what refers to them.
/// filter_style_properties: the CSS properties to keep, where `style` is allowed.
/// attribute_filter: gets the element, attribute and value; returns the value to keep, or `None`.
/// strip_comments: `False` keeps comments.
/// linkify: make links of the URLs and email addresses in text.
/// unsafe: let the other keywords allow what can run script.
#[pyclass(module = "tureen", frozen)]
pub struct Policy {
    pub(super) inner: sanitize::Policy,
    pub(super) filter: Option<Py<PyAny>>,
    /// What it was made from, for its pickle: the keywords, or `json`.
    source: Option<Py<PyDict>>,
}

#[pymethods]
impl Policy {
    #[new]
    #[pyo3(signature = (preset="rich", **options))]
    fn new(py: Python<'_>, preset: &str, options: Option<&Bound<'_, PyDict>>) -> PyResult<Policy> {
        let source = PyDict::new(py);
        source.set_item("preset", preset)?;
        for (key, value) in options.into_iter().flatten().filter(|(_, value)| !value.is_none()) {
            source.set_item(key, copied(&value, DEEPEST_OPTION)?)?;
        }
        Policy::from_source(source)
    }

    /// Read the content of a policy file, such as a configuration for the standard's `setHTML`.
    #[staticmethod]
    #[pyo3(signature = (json, /))]
    fn from_json(json: &Bound<'_, PyAny>) -> PyResult<Policy> {
        let source = PyDict::new(json.py());
        source.set_item("json", &*Input::new(json)?.bytes()?)?;
        Policy::from_source(source)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        describe("Policy", &self.source(py))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let fields = PyDict::new(py);
        fields.set_item("source", self.source(py))?;
        reduce("Policy", fields)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.filter)?;
        visit.call(&self.source)
    }
}

impl Policy {
    pub fn restore(state: &State<'_>) -> PyResult<Policy> {
        Policy::from_source(state.get("source")?)
    }

    fn source<'py>(&self, py: Python<'py>) -> Bound<'py, PyDict> {
        self.source.as_ref().map_or_else(|| PyDict::new(py), |source| source.bind(py).clone())
    }

    fn from_source(source: Bound<'_, PyDict>) -> PyResult<Policy> {
        let inner = match (source.get_item("preset")?, source.get_item("json")?) {
            (Some(preset), _) => {
                let mut builder = sanitize::Policy::builder(preset_named(&preset)?);
                for (key, value) in &source {
                    builder = apply(builder, key.extract()?, &value)?;
                }
                builder.build()
            }
            (None, json) => {
                let json: Option<Vec<u8>> = json.map(|it| it.extract()).transpose()?;
                sanitize::Policy::from_json(json.unwrap_or_default())
            }
        };
        let filter = source.get_item("attribute_filter")?.map(Bound::unbind);
        Ok(Policy { inner: inner.map_err(bad_option)?, filter, source: Some(source.unbind()) })
    }

    /// Calls `work` with the policy that the arguments of `sanitize` stand for.
    pub(super) fn with<T>(
        policy: Option<&Bound<'_, PyAny>>,
        options: Option<&Bound<'_, PyDict>>,
        work: impl FnOnce(&Policy) -> PyResult<T>,
    ) -> PyResult<T> {
        let options = options.filter(|options| !options.is_empty());
        if let Some(built) = policy.and_then(|policy| policy.cast::<Policy>().ok()) {
            if options.is_some() {
                return Err(PyTypeError::new_err("give a Policy or its keywords, not both"));
            }
            return work(built.get());
        }
        let keyword = options.map(|options| options.get_item("preset")).transpose()?.flatten();
        if keyword.is_some() && policy.is_some() {
            return Err(PyTypeError::new_err("give policy or preset, not both"));
        }
        let preset = keyword.as_ref().or(policy).map(preset_named).transpose()?.unwrap_or_default();
        match options.filter(|options| options.len() > usize::from(keyword.is_some())) {
            Some(options) => work(&Policy::new(options.py(), preset.name(), Some(options))?),
            None => {
                let inner = sanitize::Policy::preset(preset).clone();
                work(&Policy { inner, filter: None, source: None })
            }
        }
    }
}

fn preset_named(name: &Bound<'_, PyAny>) -> PyResult<Preset> {
    let wrong = |_| PyTypeError::new_err("expected a Policy or the name of a preset");
    name.extract::<&str>()
        .map_err(wrong)?
        .parse()
        .map_err(|why| bad_option(format!("preset {why}")))
}

/// `tag_attribute_values` has sets in dictionaries in a dictionary.
const DEEPEST_OPTION: u8 = 3;

/// A copy in plain lists and dictionaries, which later changes to the caller's do not reach.
fn copied<'py>(value: &Bound<'py, PyAny>, depth: u8) -> PyResult<Bound<'py, PyAny>> {
    if depth == 0 || value.is_instance_of::<PyString>() || value.is_callable() {
        return Ok(value.clone());
    }
    if let Ok(mapping) = value.cast::<PyMapping>() {
        let copy = PyDict::new(value.py());
        for key in mapping.keys()? {
            copy.set_item(&key, copied(&mapping.get_item(&key)?, depth - 1)?)?;
        }
        return Ok(copy.into_any());
    }
    let Ok(items) = value.try_iter() else { return Ok(value.clone()) };
    Ok(PyList::new(value.py(), items.collect::<PyResult<Vec<_>>>()?)?.into_any())
}

fn apply(builder: PolicyBuilder, key: &str, value: &Bound<'_, PyAny>) -> PyResult<PolicyBuilder> {
    let py = value.py();
    setting(builder, key, value).map_err(|error| {
        PyErr::from_type(error.get_type(py), format!("{key}: {}", error.value(py)))
    })
}

fn setting(builder: PolicyBuilder, key: &str, value: &Bound<'_, PyAny>) -> PyResult<PolicyBuilder> {
    let flag = || PyResult::Ok(value.cast::<PyBool>()?.is_true());
    let allow = |builder: PolicyBuilder, element: &str, names: &Bound<'_, PyAny>| {
        if names.is_callable() {
            return Err(PyTypeError::new_err("list the names, and pass attribute_filter"));
        }
        Ok(builder.allow_attributes(element, strings(names)?))
    };
    Ok(match key {
        "preset" => builder,
        "attribute_filter" if value.is_callable() => builder,
        "tags" => builder.without_preset_elements().allow_elements(strings(value)?),
        "add_tags" => builder.allow_elements(strings(value)?),
        "clean_content_tags" => builder.remove_elements(strings(value)?),
        "unwrap_tags" => builder.unwrap_elements(strings(value)?),
        "disallowed" => builder.disallowed(value.extract::<&str>()?.parse().map_err(bad_option)?),
        "attributes" => for_each(builder.without_preset_attributes(), value, allow)?,
        "add_attributes" => for_each(builder, value, allow)?,
        "remove_attributes" => for_each(builder, value, |builder, element, names| {
            Ok(builder.remove_attributes(element, strings(names)?))
        })?,
        "generic_attribute_prefixes" => {
            builder.allow_attributes("*", strings(value)?.into_iter().map(|prefix| prefix + "*"))
        }
        "tag_attribute_values" => for_each(builder, value, |builder, element, attributes| {
            for_each(builder, attributes.cast::<PyDict>()?, |builder, name, values| {
                Ok(builder.allow_values(element, name, strings(values)?))
            })
        })?,
        "set_tag_attribute_values" => for_each(builder, value, |builder, element, attributes| {
            for_each(builder, attributes.cast::<PyDict>()?, |builder, name, value| {
                Ok(builder.force_attribute(element, name, value.extract()?))
            })
        })?,
        "allowed_classes" => for_each(builder, value, |builder, element, classes| {
            Ok(builder.allow_classes(element, strings(classes)?))
        })?,
        "link_rel" => builder.force_attribute("a", "rel", value.extract()?),
        "url_schemes" => builder.url_schemes(strings(value)?),
        "url_hosts" => builder.hosts(strings(value)?),
        "resource_hosts" => builder.resource_hosts(strings(value)?),
        "url_relative" => builder.relative_urls(relative_urls(value)?),
        "id_prefix" => builder.id_prefix(value.extract()?),
        "filter_style_properties" => builder.css_properties(strings(value)?),
        "strip_comments" => builder.comments(!flag()?),
        "linkify" => builder.linkify(flag()?),
        "unsafe" => builder.allow_unsafe(flag()?),
        _ => return Err(PyTypeError::new_err(advice(key))),
    })
}

fn advice(key: &str) -> &'static str {
    match key {
        "attribute_filter" => "expected a function",
        "protocols" => "no such keyword; use url_schemes",
        "strip" => "no such keyword; tags are stripped unless disallowed='escape'",
        "css_sanitizer" => "no such keyword; use filter_style_properties",
        _ => "no such keyword; see help(tureen.Policy)",
    }
}

/// Goes through a dictionary by name. Anything else stands for the entry `*`, as in bleach.
fn for_each(
    builder: PolicyBuilder,
    value: &Bound<'_, PyAny>,
    set: impl Fn(PolicyBuilder, &str, &Bound<'_, PyAny>) -> PyResult<PolicyBuilder>,
) -> PyResult<PolicyBuilder> {
    let Ok(entries) = value.cast::<PyDict>() else { return set(builder, "*", value) };
    entries.iter().try_fold(builder, |builder, (name, value)| set(builder, name.extract()?, &value))
}

/// Also takes nh3's spellings.
fn relative_urls(value: &Bound<'_, PyAny>) -> PyResult<RelativeUrls> {
    let words = strings(value)?;
    let text = match *words.iter().map(String::as_str).collect::<Vec<_>>() {
        ["pass_through"] => "keep",
        ["deny"] => "remove",
        [text] | ["rewrite_with_base", text] => text,
        _ => return Err(bad_option("expected 'keep', 'remove' or a URL")),
    };
    text.parse().map_err(bad_option)
}
