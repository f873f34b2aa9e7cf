//! The stored form of documents and results.
//!
//! Every pickle is the call `tureen._restore(version, class name, {field name: value})`. A
//! document is its source and options, and is parsed again; no internal layout is stored.
//!
//! Invariant: every later release opens it. So a field is never renamed, a new one is optional,
//! and any other change takes a new version with a reader for each old one.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::address::{Address, Allowlist, Difference, Readings, Rfc3986, Url, Urlsplit};
use crate::archive::Record;
use crate::check::{Diagnostic, Fix, Label};
use crate::document::{Document, ParseIssue};
use crate::errors::raise;
use crate::extract::Find;
use crate::links::Link;
use crate::main_content::MainContent;
use crate::markdown::Chunk;
use crate::metadata::Metadata;
use crate::node::Node;
use crate::project::BrokenLink;
use crate::sanitize::{Policy, Removal};
use crate::tables::Table;
use crate::token::{Attribute, Token};

const VERSION: u32 = 1;

pub type Reduced<'py> = (Bound<'py, PyAny>, (u32, &'static str, Bound<'py, PyDict>));

pub fn reduce<'py>(class: &'static str, fields: Bound<'py, PyDict>) -> PyResult<Reduced<'py>> {
    Ok((fields.py().import("tureen")?.getattr("_restore")?, (VERSION, class, fields)))
}

/// The fields of a pickle.
pub struct State<'py>(Bound<'py, PyDict>);

impl<'py> State<'py> {
    pub fn py(&self) -> Python<'py> {
        self.0.py()
    }

    /// A field that an older release did not write is `None`.
    pub fn get<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<T> {
        let value =
            self.0.get_item(name)?.unwrap_or_else(|| self.py().None().into_bound(self.py()));
        value.extract().map_err(Into::into)
    }
}

/// Rebuilds what was pickled.
#[pyfunction]
pub fn restore(version: u32, name: &str, fields: Bound<'_, PyDict>) -> PyResult<Py<PyAny>> {
    let (py, state) = (fields.py(), State(fields));
    macro_rules! restore_one_of {
        ($($class:ident),*) => {
            $(if version == VERSION && name == stringify!($class) {
                return $class::restore(&state)?.into_py_any(py);
            })*
        };
    }
    restore_one_of!(Document, Node, Token, Attribute, ParseIssue, Find, Record);
    restore_one_of!(Link, BrokenLink, Diagnostic, Label, Fix);
    restore_one_of!(MainContent, Metadata, Chunk, Table, Policy, Removal);
    restore_one_of!(Address, Allowlist, Difference, Readings, Rfc3986, Url, Urlsplit);
    let message =
        format!("this {name} was pickled by a later release of tureen; upgrade to read it");
    Err(raise(py, "Error", message, |_| Ok(())))
}
