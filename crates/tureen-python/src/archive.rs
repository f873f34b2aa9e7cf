//! `tureen.read_archive`: records streamed from a path, bytes or a file object.

use std::hash::{Hash, Hasher};
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use pyo3::exceptions::{PyIsADirectoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};
use tureen::project::Hints;
use tureen_archive::{Format, Kind, Reader, Records};

use crate::document::Document;
use crate::errors::{bad_option, detached_for_input, from_archive, naming_file};
use crate::input::{Input, encoding_label, strings};
use crate::names::one_of;
use crate::parse::Options;
use crate::value::value;

const FORMATS: [Format; 4] = [Format::Warc, Format::Mime, Format::Mbox, Format::Page];

fn kind_named(name: &str) -> PyResult<Kind> {
    one_of("a kind", name, &[Kind::Html, Kind::PageText, Kind::Text, Kind::Other], Kind::name)
}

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
        /// When the page was fetched or the message sent, such as `2024-05-01T09:30:00Z`.
        date: Option<String>,
        /// The `(name, value)` pairs of the HTTP response or the MIME part.
        headers: Headers,
        /// Those of the WARC record, or of the message with its `Subject`.
        outer_headers: Headers,
    }

    /// The first header of this name in any letter case, of `headers` and then `outer_headers`.
    fn header(&self, name: &str) -> Option<String> {
        let mut all = [&self.headers, &self.outer_headers].into_iter().flat_map(Headers::pairs);
        all.find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Parse the content, with the declared charset and the record's URL as the base for links.
    ///
    /// XHTML is read as XHTML, and plain text becomes one text node. The options are those of
    /// `tureen.parse`.
    #[pyo3(signature = (*, encoding=None, scripting=false, max_size=None))]
    fn parse(
        &self,
        py: Python<'_>,
        encoding: Option<&str>,
        scripting: bool,
        max_size: Option<usize>,
    ) -> PyResult<Document> {
        let kind = kind_named(&self.kind)?;
        let hints = Hints::of_headers(kind, &self.media_type, self.charset.as_deref());
        let encoding = encoding.map(|label| encoding_label(py, label));
        let given =
            Options { url: self.url.clone(), encoding, scripting, max_size, ..Options::default() };
        given.for_reading(hints).parse(py, &self.data, false)
    }
}

impl From<tureen_archive::Record> for Record {
    fn from(mut record: tureen_archive::Record) -> Record {
        let data = record.take_data();
        let record = Arc::new(record);
        Record {
            name: record.name().into(),
            url: record.url().map(Into::into),
            offset: record.offset(),
            status: record.status(),
            kind: record.kind().name().into(),
            media_type: record.media_type().into(),
            charset: record.charset().map(Into::into),
            data,
            date: record.date().map(Into::into),
            headers: Headers::Own(record.clone()),
            outer_headers: Headers::Outer(record),
        }
    }
}

/// A list of headers that is made only when Python asks for it, as most programs never do.
#[derive(Clone)]
pub enum Headers {
    Own(Arc<tureen_archive::Record>),
    Outer(Arc<tureen_archive::Record>),
    Unpickled(Vec<(String, String)>),
}

impl Headers {
    fn pairs(&self) -> Vec<(String, String)> {
        match self {
            Headers::Own(record) => record.headers(),
            Headers::Outer(record) => record.outer_headers(),
            Headers::Unpickled(pairs) => pairs.clone(),
        }
    }
}

impl PartialEq for Headers {
    fn eq(&self, other: &Headers) -> bool {
        self.pairs() == other.pairs()
    }
}

impl Eq for Headers {}

impl Hash for Headers {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.pairs().hash(state);
    }
}

impl<'py> IntoPyObject<'py> for Headers {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.pairs().into_pyobject(py)
    }
}

impl FromPyObject<'_, '_> for Headers {
    type Error = PyErr;

    /// The first release pickled no headers.
    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Headers> {
        Ok(Headers::Unpickled(value.extract::<Option<_>>()?.unwrap_or_default()))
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
        let exception = from_archive(py, error);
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
        detached_for_input(py, || self.records().take()).map(drop)
    }

    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Record>> {
        loop {
            py.check_signals()?;
            match detached_for_input(py, || self.records().as_mut()?.next())? {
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

/// Stream the records of a WARC, WET, WACZ, MHTML, EML or mbox file, plain or compressed.
///
/// `source` is a path, bytes or a binary file object. Memory does not grow with the archive.
///
/// kinds: the records to give, of `html`, `page-text`, `text` and `other`; by default the first two.
/// on_error: is called with the `ArchiveError` of each bad record, and reading goes on. Without
/// it the error is raised, and the iterator can still be resumed.
/// format: `warc`, `mime`, `mbox` or `page`. By default the content and the name tell.
/// max_size: the limit for one record in bytes, 1 GiB by default.
/// status: in a crawl, only the records with this HTTP status: `200`, or a string such as `"2xx,404"`.
#[pyfunction]
#[pyo3(signature = (source, /, *, kinds=None, on_error=None, format=None, max_size=None, status=None))]
pub fn read_archive(
    source: &Bound<'_, PyAny>,
    kinds: Option<&Bound<'_, PyAny>>,
    on_error: Option<Bound<'_, PyAny>>,
    format: Option<&str>,
    max_size: Option<usize>,
    status: Option<&Bound<'_, PyAny>>,
) -> PyResult<Archive> {
    if on_error.as_ref().is_some_and(|it| !it.is_callable()) {
        return Err(PyTypeError::new_err(
            "on_error must be callable, such as print or a list's append",
        ));
    }
    let kinds = match kinds.map(strings).transpose()? {
        Some(names) => names.iter().map(|it| kind_named(it)).collect::<PyResult<_>>()?,
        None => vec![Kind::Html, Kind::PageText],
    };
    let mut reader = Reader::new().kinds(kinds);
    if let Some(bytes) = max_size {
        reader = reader.max_size(bytes);
    }
    if let Some(status) = status {
        reader = reader.statuses(status.str()?.to_cow()?.parse().map_err(bad_option)?);
    }
    if let Some(name) = format {
        reader = reader.format(one_of("format", name, &FORMATS, Format::name)?);
    }
    let failure = Arc::default();
    let records = open(&reader, source, &failure)?;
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
        return detached_for_input(py, || reader.open(&path))?
            .map_err(|error| naming_file(py, error, path));
    };
    let file = File { file: file.unbind(), failure: failure.clone() };
    detached_for_input(py, || reader.read(file))
}
