//! Raising the exceptions that `tureen/__init__.py` defines.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// An exception of the package's class `name`, with the attributes that `fill` sets.
pub fn raise(
    py: Python<'_>,
    name: &str,
    message: impl Display,
    fill: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<()>,
) -> PyErr {
    let build = || {
        let exception = py.import("tureen")?.call_method1(name, (message.to_string(),))?;
        fill(&exception).map(|()| exception)
    };
    build().map_or_else(|failure| failure, PyErr::from_value)
}

pub fn bad_option(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn from_parser(py: Python<'_>, error: tureen::Error) -> PyErr {
    match error {
        tureen::Error::UnknownEncoding(_) | tureen::Error::InvalidContext(_) => bad_option(error),
        _ => raise(py, "LimitError", error, |_| Ok(())),
    }
}

/// Turns a panic into a `tureen.Error`. PyO3's own exception for one escapes `except Exception`,
/// so a single page could end a long run.
pub fn guarded<T>(py: Python<'_>, work: impl FnOnce() -> T) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let cause = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        raise(py, "Error", format!("a bug in tureen: {cause}"), |_| Ok(()))
    })
}

/// Like [`guarded`], and lets other Python threads run meanwhile.
pub fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    guarded(py, || py.detach(work))
}
