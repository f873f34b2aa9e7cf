//! Raising the exceptions that `tureen/__init__.py` defines.

use std::fmt::Display;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use tureen::project;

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

/// `path` is the file or folder that the caller named.
pub fn from_project(py: Python<'_>, error: project::Error, path: &Path) -> PyErr {
    let message = format!("{}: {error}", path.display());
    match error {
        project::Error::InFile(path, cause) => from_project(py, *cause, &path),
        project::Error::Io(error) => naming_file(py, error, path.to_owned()),
        project::Error::Parse(tureen::Error::TooLarge { .. }) => {
            raise(py, "LimitError", message, |_| Ok(()))
        }
        project::Error::Parse(error) => from_parser(py, error),
        project::Error::Archive(error) if error.kind() == tureen_archive::ErrorKind::TooLarge => {
            raise(py, "LimitError", message, |_| Ok(()))
        }
        project::Error::Archive(error) => from_archive(py, &error),
        _ => bad_option(message),
    }
}

pub fn from_archive(py: Python<'_>, error: &tureen_archive::Error) -> PyErr {
    raise(py, "ArchiveError", error, |exception| {
        exception.setattr("kind", error.kind().name())?;
        exception.setattr("offset", error.offset())
    })
}

/// The error as Python's `open` would raise it.
pub fn naming_file(py: Python<'_>, error: io::Error, path: PathBuf) -> PyErr {
    let Some(number) = error.raw_os_error().filter(|_| cfg!(unix)) else {
        return io::Error::new(error.kind(), format!("{}: {error}", path.display())).into();
    };
    match py.import("os").and_then(|os| os.call_method1("strerror", (number,))) {
        Ok(message) => PyOSError::new_err((number, message.unbind(), path.into_os_string())),
        Err(failure) => failure,
    }
}

/// Gives a warning of the package's class `name`. A filter may turn it into an exception.
pub fn warn(py: Python<'_>, name: &str, message: &str) -> PyResult<()> {
    let category = py.import("tureen")?.getattr(name)?;
    py.import("warnings")?.call_method1("warn", (message, category)).map(drop)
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
    guarded(py, || crate::fork::detach(py, work))
}

/// Like [`detached`], for work that may wait on a pipe, and that a fork therefore cannot wait for.
pub fn detached_for_input<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    guarded(py, || py.detach(work))
}
