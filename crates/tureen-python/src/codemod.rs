//! `tureen.read_edits`, and the `Codemod` that it gives.

use std::path::PathBuf;

use pyo3::prelude::*;
use tureen::project;

use crate::document::Document;
use crate::edit::{check_on_error, refusal, report};
use crate::errors::{bad_option, detached, from_project};

/// The edits of a file, from `read_edits`.
#[pyclass(module = "tureen", frozen)]
pub struct Codemod(tureen::Codemod);

#[pymethods]
impl Codemod {
    /// Make all the edits in one pass, as `tureen edit --edits` does, and give the new document.
    ///
    /// What is left alone, merged or for a person to do gives a `LeftAloneWarning`. Raises
    /// `EditError` if any edit cannot be made as it was meant.
    ///
    /// on_error: skip each refused edit instead, and call this with its `EditError`.
    #[pyo3(signature = (document, /, *, on_error=None))]
    fn apply(
        &self,
        document: Bound<'_, Document>,
        on_error: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Document> {
        check_on_error(on_error)?;
        document.get().require_understood()?;
        let document = Document::for_editing(document)?;
        let (inner, skips) = (&document.get().inner, on_error.is_some());
        let outcome = detached(document.py(), || match skips {
            true => Ok(self.0.apply_skipping(inner)),
            false => self.0.apply(inner),
        })?;
        let edited = outcome.map_err(|error| refusal(&document, &error))?;
        report(&document, edited.warnings(), edited.refused(), on_error)?;
        Ok(document.get().successor(edited.into_document()))
    }
}

/// Read a TOML file of edits, as `tureen edit --edits` takes.
///
/// Raises `ValueError`, with the line, if it is not valid.
#[pyfunction]
#[pyo3(signature = (path, /))]
pub fn read_edits(py: Python<'_>, path: PathBuf) -> PyResult<Codemod> {
    project::read_edits(&path).map(Codemod).map_err(|error| match error {
        // It names the file itself.
        project::Error::Invalid(message) => bad_option(message),
        _ => from_project(py, error, &path),
    })
}
