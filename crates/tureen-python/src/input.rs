//! Python's `str` and `bytes` as bytes that Rust can read.
//!
//! A `str` may hold lone surrogates, which UTF-8 cannot. Each becomes the first three bytes of a
//! four-byte sequence. The parser reads that as one U+FFFD, and edits copy it as it is, so the
//! surrogate can be put back afterwards.

use std::borrow::Cow;

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyMemoryView, PyString};

const SURROGATE_LEAD: u8 = 0xED;
const STAND_IN_LEAD: u8 = 0xF1;

/// What a user passes as a page or a text.
pub enum Input<'py> {
    Text(Bound<'py, PyString>),
    Bytes(Bound<'py, PyBytes>),
}

impl<'py> Input<'py> {
    /// Also copies any buffer, and reads a file object to its end.
    pub fn new(data: &Bound<'py, PyAny>) -> PyResult<Input<'py>> {
        if let Some(input) = Input::in_memory(data)? {
            return Ok(input);
        }
        let read = data.getattr_opt(intern!(data.py(), "read"))?;
        let content = read.map(|read| Input::in_memory(&read.call0()?)).transpose()?;
        if let Some(input) = content.flatten() {
            return Ok(input);
        }
        let given = data.get_type().name()?;
        let hint = if data.hasattr("__fspath__")? { "; pass path.read_bytes()" } else { "" };
        Err(PyTypeError::new_err(format!("expected str, bytes or a file, not {given}{hint}")))
    }

    pub fn in_memory(data: &Bound<'py, PyAny>) -> PyResult<Option<Input<'py>>> {
        Ok(if let Ok(bytes) = data.cast::<PyBytes>() {
            Some(Input::Bytes(bytes.clone()))
        } else if let Ok(text) = data.cast::<PyString>() {
            Some(Input::Text(text.clone()))
        } else if let Ok(view) = PyMemoryView::from(data) {
            Some(Input::Bytes(view.call_method0("tobytes")?.cast_into()?))
        } else {
            None
        })
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Input::Text(_))
    }

    pub fn bytes(&self) -> PyResult<Cow<'_, [u8]>> {
        match self {
            Input::Bytes(bytes) => Ok(bytes.as_bytes().into()),
            Input::Text(text) => match text.to_str() {
                Ok(valid) => Ok(valid.as_bytes().into()),
                Err(_) => with_stand_ins(text).map(Cow::Owned),
            },
        }
    }
}

/// The text with U+FFFD for each lone surrogate.
pub fn lossy<'t>(text: &'t Bound<'_, PyString>) -> PyResult<Cow<'t, str>> {
    match text.to_str() {
        Ok(valid) => Ok(valid.into()),
        Err(_) => Ok(String::from_utf8_lossy(&with_stand_ins(text)?).into_owned().into()),
    }
}

fn with_stand_ins(text: &Bound<'_, PyString>) -> PyResult<Vec<u8>> {
    // Through the type, as a subclass may have an `encode` of its own.
    let encode = text.py().get_type::<PyString>().getattr("encode")?;
    let encoded = encode.call1((text, "utf-8", "surrogatepass"))?;
    let mut bytes = encoded.cast::<PyBytes>()?.as_bytes().to_vec();
    for at in 0..bytes.len() {
        if matches!(bytes[at..], [SURROGATE_LEAD, 0xA0..=0xBF, ..]) {
            bytes[at] = STAND_IN_LEAD;
        }
    }
    Ok(bytes)
}

/// Undoes [`Input::bytes`] for a `str`, or for a part of one.
pub fn to_str<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyString>> {
    if let Ok(valid) = PyString::from_bytes(py, bytes) {
        return Ok(valid);
    }
    let mut restored = Vec::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        restored.extend_from_slice(chunk.valid().as_bytes());
        if let [STAND_IN_LEAD, high, low] = *chunk.invalid() {
            restored.extend([SURROGATE_LEAD, high, low]);
        }
    }
    Ok(PyBytes::new(py, &restored)
        .call_method1("decode", ("utf-8", "surrogatepass"))?
        .cast_into()?)
}

/// The strings of an iterable. A lone `str` counts as one, not as its characters.
pub fn strings(values: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
    if values.is_instance_of::<PyString>() {
        return Ok(vec![values.extract()?]);
    }
    values.try_iter()?.map(|value| value?.extract()).collect()
}

/// Translates the names of Python's codecs, such as `latin-1` and `euc_kr`, which are not web labels.
pub fn encoding_label(py: Python<'_>, label: &str) -> String {
    let is_known = |label: &str| tureen::Parser::new().encoding(label).is_ok();
    if is_known(label) {
        return label.to_owned();
    }
    let lookup = || py.import("codecs")?.call_method1("lookup", (label,))?.getattr("name");
    let name = lookup().map(|name| name.to_string().replace('_', "-")).unwrap_or_default();
    let name = match name.as_str() {
        "utf-8-sig" => "utf-8",
        "utf-16-le" => "utf-16le",
        "utf-16-be" => "utf-16be",
        "cp874" => "windows-874",
        "cp932" => "shift_jis",
        "cp949" => "euc-kr",
        "cp950" | "big5hkscs" => "big5",
        "iso2022-jp" => "iso-2022-jp",
        "mac-roman" => "macintosh",
        name => name,
    };
    if is_known(name) { name } else { label }.to_owned()
}
