//! `tureen._tureen`, the extension module behind the Python package.
//!
//! The doc comments of what Python sees are its docstrings. Their types are in `_tureen.pyi`.

mod address;
mod archive;
mod check;
mod document;
mod edit;
mod errors;
mod extract;
mod input;
mod links;
mod names;
mod node;
mod offsets;
mod parse;
mod pickle;
mod pruned;
mod select;
mod token;
mod value;
mod walk;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the command line and returns its exit status.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> PyResult<u8> {
    errors::detached(py, || tureen_cli::run(std::iter::once("tureen".into()).chain(arguments)))
}

#[pymodule]
mod _tureen {
    #[pymodule_export]
    use super::{
        address::{
            Address, Allowlist, Difference, Readings, Rfc3986, Url, Urlsplit, inspect_url,
            is_email, parse_email,
        },
        archive::{Archive, Record, read_archive},
        check::{Diagnostic, Fix, Label},
        document::{Document, ParseIssue},
        edit::Editor,
        extract::{Find, extract},
        links::Link,
        node::Node,
        parse::parse,
        pickle::restore,
        run_command,
        token::{Attribute, Token},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
