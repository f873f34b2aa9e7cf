//! `tureen._tureen`, the extension module behind the Python package.
//!
//! The doc comments of what Python sees are its docstrings. Their types are in `_tureen.pyi`.

mod address;
mod archive;
mod check;
mod codemod;
mod document;
mod edit;
mod errors;
mod extract;
mod find;
mod fork;
mod input;
mod links;
mod main_content;
mod markdown;
mod metadata;
mod names;
mod node;
mod offsets;
mod parse;
mod pickle;
mod ported;
mod project;
mod pruned;
mod sanitize;
mod scrape;
mod select;
mod tables;
mod token;
mod value;
mod walk;
mod without;
mod xpath;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the command line and returns its exit status. `launcher` starts the command again.
#[pyfunction]
#[pyo3(signature = (arguments, launcher=None))]
fn run_command(
    py: Python<'_>,
    arguments: Vec<OsString>,
    launcher: Option<Vec<OsString>>,
) -> PyResult<u8> {
    errors::detached_for_input(py, || {
        tureen_cli::run_launched_by(launcher.unwrap_or_default(), arguments)
    })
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
        codemod::{Codemod, read_edits},
        document::{Document, ParseIssue},
        edit::Editor,
        extract::{Find, extract},
        links::Link,
        main_content::MainContent,
        markdown::Chunk,
        metadata::Metadata,
        node::Node,
        parse::parse,
        pickle::restore,
        project::{
            BrokenLink, Settings, broken_links, file_kind, find_files, find_settings, parse_file,
            unsupported_language,
        },
        run_command,
        sanitize::{Policy, Removal, sanitize, sanitize_with_report},
        tables::{Cell, Table},
        token::{Attribute, Token},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        super::fork::register(module.py())
    }
}
