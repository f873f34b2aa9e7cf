//! `tureen.read_archive`: records streamed from a path, bytes or a file object.

use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use pyo3::exceptions::{PyIsADirectoryError, PyOSError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};
use tureen_archive::{Kind, Reader, Records};

use crate::document::Document;
use crate::errors::{detached, raise};
use crate::input::{Input, encoding_label, strings};
use crate::names::{Named, with_named};
use crate::parse::{Options, PLAIN_TEXT};
use crate::value::value;

value! {
    /// A WARC record or a part of a message, with its transfer encoding and compression undone.
    struct Record {
        /// The `WARC-Record-ID`; `part-2` in MHTML and EML; `message-3/part-2` in a mailbox.
        name: String,
        /// The address that the content came from.
        url: Option<String>,
        /// Where its headers start in the archive.
        offset: u64,
        /// The HTTP status, for a response.
        status: Option<u16>,
        /// `html`, `page-text` (as in a WET file), `text` or `other`.
        kind: String,
        /// The media type without parameters, such as `text/html`.
        media_type: String,
        /// The charset that the headers declare; in mail, `cp932` and the like by their web names.
        charset: Option<String>,
        /// The content, still in its own character encoding.
        data: Vec<u8>,
    }

    /// Parse the content, with the declared charset and the record's URL as the base for links.
    ///
    /// Plain text becomes one text node. The options are those of `tureen.parse`.
    #[pyo3(signature = (*, encoding=None, scripting=false, max_size=None))]
    fn parse(
        &self,
        py: Python<'_>,
        encoding: Option<&str>,
        scripting: bool,
        max_size: Option<usize>,
    ) -> PyResult<Document> {
        let encoding = encoding.map(|label| encoding_label(py, label));
        let options = Options {
            url: self.url.clone(),
            encoding: encoding.or_else(|| self.charset.clone().filter(|it| is_decodable(it))),
            fragment: (self.kind != Kind::Html.name()).then(|| PLAIN_TEXT.to_owned()),
            scripting,
            max_size,
            ..Options::default()
        };
        options.parse(py, &self.data, false)
    }
}

/// Without such a label, the page's own `<meta>` or its bytes decide.
fn is_decodable(label: &str) -> bool {
    encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).is_some()
}

impl From<tureen_archive::Record> for Record {
    fn from(mut record: tureen_archive::Record) -> Record {
        Record {
            name: record.name().into(),
            url: record.url().map(Into::into),
            offset: record.offset(),
            status: record.status(),
            kind: record.kind().name().into(),
            media_type: record.media_type().into(),
            charset: record.charset().map(Into::into),
            data: record.take_data(),
        }
    }
}

/// Reads a Python file object.
struct File {
    file: Py<PyAny>,
    /// What `read` raised, which the caller should get as it is: it may be a Ctrl-C.
    failure: Arc<OnceLock<PyErr>>,
}

impl File {
    fn fill(&self, py: Python<'_>, buffer: &mut [u8]) -> PyResult<usize> {
        let chunk = self.file.bind(py).call_method1("read", (buffer.len(),))?;
        let Some(Input::Bytes(chunk)) = Input::in_memory(&chunk)? else {
            return Err(PyTypeError::new_err("open the archive in binary mode"));
        };
        let chunk = chunk.as_bytes();
        let too_much = || PyValueError::new_err("read() gave more than was asked for");
        buffer.get_mut(..chunk.len()).ok_or_else(too_much)?.copy_from_slice(chunk);
        Ok(chunk.len())
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Python::attach(|py| self.fill(py, buffer)).map_err(|failure| {
            _ = self.failure.set(failure);
            io::ErrorKind::Other.into()
        })
    }
}

/// An iterator over the records of an archive, and a context manager. Made by `read_archive`.
#[pyclass(module = "tureen", frozen)]
pub struct Archive {
    /// Locked only without the GIL, which its holder may need in order to read.
    records: Mutex<Option<Records<'static>>>,
    failure: Arc<OnceLock<PyErr>>,
    on_error: Option<Py<PyAny>>,
    /// `warc`, `mime`, `mbox`, or `page` for input that is no archive and so is one record.
    #[pyo3(get)]
    format: &'static str,
}

impl Archive {
    fn records(&self) -> MutexGuard<'_, Option<Records<'static>>> {
        self.records.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn check_file(&self, py: Python<'_>) -> PyResult<()> {
        self.failure.get().map_or(Ok(()), |failure| Err(failure.clone_ref(py)))
    }

    fn report(&self, py: Python<'_>, error: &tureen_archive::Error) -> PyResult<()> {
        self.check_file(py)?;
        let exception = raise(py, "ArchiveError", error, |exception| {
            exception.setattr("kind", error.kind().name())?;
            exception.setattr("offset", error.offset())
        });
        match &self.on_error {
            Some(on_error) => on_error.call1(py, (exception,)).map(drop),
            None => Err(exception),
        }
    }
}

#[pymethods]
impl Archive {
    /// Stop reading, and close the file if it was given as a path.
    fn close(&self, py: Python<'_>) -> PyResult<()> {
        detached(py, || self.records().take()).map(drop)
    }

    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Record>> {
        loop {
            py.check_signals()?;
            match detached(py, || self.records().as_mut()?.next())? {
                Some(Ok(record)) => return Ok(Some(record.into())),
                Some(Err(error)) => self.report(py, &error)?,
                None => return self.close(py).map(|()| None),
            }
        }
    }

    fn __enter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(&self, py: Python<'_>, _exception: &Bound<'_, PyAny>) -> PyResult<()> {
        self.close(py)
    }

    fn __repr__(&self) -> String {
        format!("<Archive {}>", self.format)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.on_error)
    }
}

/// Stream the records of a WARC, WET, MHTML, EML or mbox file, plain or gzipped.
///
/// `source` is a path, bytes or a binary file object. Memory does not grow with the archive.
///
/// kinds: the records to give, of `html`, `page-text`, `text` and `other`; by default the first two.
/// on_error: is called with the `ArchiveError` of each bad record, and reading goes on. Without
/// it the error is raised, and the iterator can still be resumed.
/// format: `warc`, `mime`, `mbox` or `page`. By default the content and the name tell.
/// max_size: the limit for one record in bytes, 1 GiB by default.
#[pyfunction]
#[pyo3(signature = (source, /, *, kinds=None, on_error=None, format=None, max_size=None))]
pub fn read_archive(
    source: &Bound<'_, PyAny>,
    kinds: Option<&Bound<'_, PyAny>>,
    on_error: Option<Bound<'_, PyAny>>,
    format: Option<&str>,
    max_size: Option<usize>,
) -> PyResult<Archive> {
    if on_error.as_ref().is_some_and(|it| !it.is_callable()) {
        return Err(PyTypeError::new_err(
            "on_error must be callable, such as print or a list's append",
        ));
    }
    let kinds = match kinds.map(strings).transpose()? {
        Some(names) => {
            names.iter().map(|it| Kind::from_name("a kind", it)).collect::<PyResult<_>>()?
        }
        None => vec![Kind::Html, Kind::PageText],
    };
    let reader = max_size.into_iter().fold(Reader::new().kinds(kinds), Reader::max_size);
    let failure = Arc::default();
    let records = open(&with_named(reader, "format", format, Reader::format)?, source, &failure)?;
    let archive = Archive {
        format: records.format().name(),
        records: Mutex::new(Some(records)),
        failure,
        on_error: on_error.map(Bound::unbind),
    };
    archive.check_file(source.py()).map(|()| archive)
}

fn open(
    reader: &Reader,
    source: &Bound<'_, PyAny>,
    failure: &Arc<OnceLock<PyErr>>,
) -> PyResult<Records<'static>> {
    let py = source.py();
    let file = if source.hasattr("read")? {
        source.clone()
    } else if let Some(Input::Bytes(bytes)) = Input::in_memory(source)? {
        py.import("io")?.call_method1("BytesIO", (bytes,))?
    } else {
        let path: PathBuf = source.extract()?;
        if path.is_dir() {
            return Err(PyIsADirectoryError::new_err(format!("{} is a folder", path.display())));
        }
        return detached(py, || reader.open(&path))?.map_err(|error| naming_file(py, error, path));
    };
    let file = File { file: file.unbind(), failure: failure.clone() };
    detached(py, || reader.read(file))
}

/// The error as Python's `open` would raise it.
fn naming_file(py: Python<'_>, error: io::Error, path: PathBuf) -> PyErr {
    let Some(number) = error.raw_os_error().filter(|_| cfg!(unix)) else { return error.into() };
    match py.import("os").and_then(|os| os.call_method1("strerror", (number,))) {
        Ok(message) => PyOSError::new_err((number, message.unbind(), path.into_os_string())),
        Err(failure) => failure,
    }
}
