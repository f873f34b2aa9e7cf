//! `tureen.parse`, and the options that a document remembers for its pickle.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use tureen::Parser;
use tureen::address::Url;

use crate::document::Document;
use crate::errors::{bad_option, detached, from_parser};
use crate::input::{Input, encoding_label};
use crate::pickle::State;

/// The fragment context in which all input is one text node.
pub const PLAIN_TEXT: &str = "plaintext";

#[derive(Clone, Default)]
pub struct Options {
    pub url: Option<String>,
    pub encoding: Option<String>,
    pub fragment: Option<String>,
    pub scripting: bool,
    pub as_written: bool,
    pub as_template: bool,
    pub legacy_comments: bool,
    pub max_size: Option<usize>,
}

impl Options {
    fn parser(&self) -> Result<Parser, tureen::Error> {
        let parser = Parser::new()
            .scripting(self.scripting)
            .as_written(self.as_written)
            .legacy_comments(self.legacy_comments)
            .max_size(self.max_size.unwrap_or(Parser::DEFAULT_MAX_SIZE));
        let parser = self.encoding.iter().try_fold(parser, |it, label| it.encoding(label))?;
        self.fragment.iter().try_fold(parser, |it, context| it.fragment(context))
    }

    pub fn parse_input(mut self, py: Python<'_>, input: &Input<'_>) -> PyResult<Document> {
        if input.is_text() {
            self.parser().map(drop).map_err(|error| from_parser(py, error))?;
            // A `str` is decoded already, whatever the caller or a `<meta>` says.
            self.encoding = Some("utf-8".to_owned());
        }
        self.parse(py, &input.bytes()?, input.is_text())
    }

    pub fn parse(self, py: Python<'_>, bytes: &[u8], is_text: bool) -> PyResult<Document> {
        let parsed = detached(py, || {
            let document = self.parser()?.parse_bytes(bytes)?;
            let template = if self.as_template { document.as_template()? } else { None };
            Ok(template.unwrap_or(document))
        })?;
        Ok(Document::new(parsed.map_err(|error| from_parser(py, error))?, self, is_text))
    }

    pub fn store(&self, fields: &Bound<'_, PyDict>) -> PyResult<()> {
        fields.set_item("url", &self.url)?;
        fields.set_item("encoding", &self.encoding)?;
        fields.set_item("fragment", &self.fragment)?;
        fields.set_item("scripting", self.scripting)?;
        fields.set_item("as_written", self.as_written)?;
        fields.set_item("as_template", self.as_template)?;
        fields.set_item("legacy_comments", self.legacy_comments)?;
        fields.set_item("max_size", self.max_size)
    }

    pub fn restore(state: &State<'_>) -> PyResult<Options> {
        Ok(Options {
            url: state.get("url")?,
            encoding: state.get("encoding")?,
            fragment: state.get("fragment")?,
            scripting: state.get("scripting")?,
            as_written: state.get("as_written")?,
            as_template: state.get::<Option<bool>>("as_template")?.unwrap_or(false),
            legacy_comments: state.get("legacy_comments")?,
            max_size: state.get("max_size")?,
        })
    }
}

#[derive(FromPyObject)]
pub enum Fragment {
    #[pyo3(annotation = "bool")]
    AnyContext(bool),
    #[pyo3(annotation = "str")]
    Context(String),
}

/// Parse a page as a browser does, from `str`, bytes or a file object. Other threads run meanwhile.
///
/// Bad markup is never an error. Raises `LimitError` if the input passes a limit.
///
/// url: the page's own address, which is the base for `links()`.
/// encoding: that of bytes, as an HTTP header gives it. Without it, it is found as in a browser.
/// fragment: `True` for any snippet, or the name of the element that it is the content of.
/// scripting: read the content of `noscript` as text. No script is ever run.
/// as_written: build the author's tree instead. See `Document.as_written`.
/// legacy_comments: in that tree, also end comments at `-- >` and `->`.
/// max_size: the size limit in bytes, 1 GiB by default.
#[pyfunction]
#[pyo3(signature = (
    data, /, *, url=None, encoding=None, fragment=None, scripting=false, as_written=false,
    legacy_comments=false, max_size=None,
))]
#[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
pub fn parse(
    data: &Bound<'_, PyAny>,
    url: Option<String>,
    encoding: Option<&str>,
    fragment: Option<Fragment>,
    scripting: bool,
    as_written: bool,
    legacy_comments: bool,
    max_size: Option<usize>,
) -> PyResult<Document> {
    if let Some(url) = &url {
        Url::parse(url).map_err(|why| bad_option(format!("url {url:?}: {why}")))?;
    }
    let encoding = encoding.map(|label| encoding_label(data.py(), label));
    let fragment = fragment.and_then(|fragment| match fragment {
        Fragment::AnyContext(is_on) => is_on.then(|| "template".to_owned()),
        Fragment::Context(name) => Some(name),
    });
    let options = Options {
        url,
        encoding,
        fragment,
        scripting,
        as_written,
        as_template: false,
        legacy_comments,
        max_size,
    };
    options.parse_input(data.py(), &Input::new(data)?)
}
