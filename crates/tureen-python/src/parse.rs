//! `tureen.parse`, and the options that a document remembers for its pickle.

use std::borrow::Cow;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use tureen::address::Url;
use tureen::project::Hints;
use tureen::{Dialect, Parser};

use crate::document::Document;
use crate::errors::{bad_option, detached, from_parser};
use crate::input::{Input, encoding_label};
use crate::names::named;
use crate::pickle::State;
use crate::without::LeftOut;

#[derive(Clone, Default)]
pub struct Options {
    pub url: Option<String>,
    pub encoding: Option<String>,
    pub fragment: Option<String>,
    pub scripting: bool,
    pub as_written: bool,
    pub as_template: bool,
    /// What the caller, a name or a media type said. One that the content shows is found again.
    pub dialect: Option<Dialect>,
    pub for_reading: bool,
    pub for_editing: bool,
    pub legacy_comments: bool,
    pub max_size: Option<usize>,
    /// The arguments of each call of `Document.without` that led here.
    pub without: Vec<(Option<LeftOut>, bool)>,
    /// Why it cannot be changed or checked, if its file's name shows an unsupported language.
    pub refusal: Option<String>,
}

impl Options {
    /// The options with which the command line would read such a file or record.
    pub fn for_reading(self, hints: Hints<'_>) -> Options {
        Options {
            encoding: self.encoding.or_else(|| hints.encoding().map(Into::into)),
            fragment: hints.context().map(Into::into),
            dialect: self.dialect.or(hints.dialect()),
            for_reading: true,
            ..self
        }
    }

    fn parser(&self) -> Result<Parser, tureen::Error> {
        let mut parser = Parser::new()
            .scripting(self.scripting)
            .as_written(self.as_written)
            .legacy_comments(self.legacy_comments)
            .max_size(self.max_size.unwrap_or(Parser::DEFAULT_MAX_SIZE));
        if let Some(label) = &self.encoding {
            parser = parser.encoding(label)?;
        }
        if let Some(context) = &self.fragment {
            parser = parser.fragment(context)?;
        }
        if let Some(dialect) = self.dialect {
            parser = parser.dialect(dialect);
        }
        Ok(parser)
    }

    fn build(&self, bytes: &[u8]) -> Result<tureen::Document, tureen::Error> {
        let mut document = self.parser()?.parse_bytes(bytes)?;
        if self.for_reading {
            document = document.for_reading();
        }
        if self.for_editing
            && let Cow::Owned(meant) = document.for_editing()?
        {
            document = meant;
        }
        if self.as_template
            && let Some(template) = document.as_template()?
        {
            document = template;
        }
        Ok(document)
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
        let parsed = detached(py, || self.build(bytes))?;
        Ok(Document::new(parsed.map_err(|error| from_parser(py, error))?, self, is_text))
    }

    pub fn store(&self, fields: &Bound<'_, PyDict>) -> PyResult<()> {
        fields.set_item("url", &self.url)?;
        fields.set_item("encoding", &self.encoding)?;
        fields.set_item("fragment", &self.fragment)?;
        fields.set_item("scripting", self.scripting)?;
        fields.set_item("as_written", self.as_written)?;
        fields.set_item("as_template", self.as_template)?;
        fields.set_item("dialect", self.dialect.map(Dialect::name))?;
        fields.set_item("for_reading", self.for_reading)?;
        fields.set_item("for_editing", self.for_editing)?;
        fields.set_item("legacy_comments", self.legacy_comments)?;
        fields.set_item("without", self.without.clone())?;
        fields.set_item("refusal", &self.refusal)?;
        fields.set_item("max_size", self.max_size)
    }

    pub fn restore(state: &State<'_>) -> PyResult<Options> {
        let added_flag = |name| state.get::<Option<bool>>(name).map(|flag| flag == Some(true));
        Ok(Options {
            url: state.get("url")?,
            encoding: state.get("encoding")?,
            fragment: state.get("fragment")?,
            scripting: state.get("scripting")?,
            as_written: state.get("as_written")?,
            as_template: added_flag("as_template")?,
            dialect: named("dialect", state.get::<Option<String>>("dialect")?.as_deref())?,
            for_reading: added_flag("for_reading")?,
            for_editing: added_flag("for_editing")?,
            legacy_comments: state.get("legacy_comments")?,
            max_size: state.get("max_size")?,
            without: state.get::<Option<_>>("without")?.unwrap_or_default(),
            refusal: state.get("refusal")?,
        })
    }
}

pub fn check_url(url: Option<&str>) -> PyResult<()> {
    let Some(url) = url else { return Ok(()) };
    Url::parse(url).map(drop).map_err(|why| bad_option(format!("url {url:?}: {why}")))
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
/// dialect: what it is written in, such as `html`, `xhtml` or `jinja`. Without it, the content tells.
#[pyfunction]
#[pyo3(signature = (
    data, /, *, url=None, encoding=None, fragment=None, scripting=false, as_written=false,
    legacy_comments=false, max_size=None, dialect=None,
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
    dialect: Option<&str>,
) -> PyResult<Document> {
    check_url(url.as_deref())?;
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
        legacy_comments,
        max_size,
        dialect: named("dialect", dialect)?,
        ..Options::default()
    };
    options.parse_input(data.py(), &Input::new(data)?)
}
