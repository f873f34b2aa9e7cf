//! `tureen.extract`: the links and email addresses in text and in pages.

use pyo3::prelude::*;
use tureen::address::{self, Extractor, Kind, Seen};

use crate::document::Document;
use crate::errors::{bad_option, detached};
use crate::input::{Input, encoding_label, strings};
use crate::names::one_of;
use crate::offsets::{CharacterCounter, Place};
use crate::value::value;

value! {
    /// A link or an email address that `extract` found.
    placed struct Find {
        /// `url` or `email`.
        kind: String,
        /// The link as a browser rebuilds it, or the address in normal form. `None` if dropped.
        value: Option<String>,
        /// The text as written.
        text: String,
        /// Whether it has a value. Only `explain=True` gives those that do not.
        kept: bool,
        /// Why it was dropped, such as `unknown-tld`.
        reason: Option<String>,
    }
}

impl Find {
    fn new(find: &address::Find, Place { start, end, line, column }: Place) -> Find {
        Find {
            kind: find.kind().name().into(),
            value: find.value().map(Into::into),
            text: find.text().into(),
            kept: find.is_kept(),
            reason: find.reason().map(|reason| reason.code().into()),
            start,
            end,
            line,
            column,
        }
    }
}

pub struct Search {
    extractor: Extractor,
    kind: Option<Kind>,
    keeps_repeats: bool,
    keeps_dropped: bool,
    seen: Seen,
}

impl Search {
    pub fn new(
        kind: Option<&str>,
        all: bool,
        explain: bool,
        any_tld: bool,
        schemes: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Search> {
        let mut extractor = Extractor::new().any_tld(any_tld);
        for scheme in schemes.map(strings).transpose()?.unwrap_or_default() {
            extractor = extractor.scheme(&scheme).map_err(bad_option)?;
        }
        let kind = kind
            .map(|name| one_of("kind", name, &[Kind::Url, Kind::Email], Kind::name))
            .transpose()?;
        Ok(Search {
            extractor,
            kind,
            keeps_repeats: all,
            keeps_dropped: explain,
            seen: Seen::new(),
        })
    }

    fn wants(&mut self, find: &address::Find) -> bool {
        self.kind.is_none_or(|kind| kind == find.kind())
            && (self.keeps_dropped || find.is_kept())
            && (self.keeps_repeats || self.seen.insert(find))
    }

    pub fn in_document(mut self, document: &Document) -> Vec<Find> {
        let candidates = document.inner.extract_candidates(&self.extractor);
        let wanted = candidates.iter().filter(|find| self.wants(find));
        wanted.map(|find| Find::new(find, document.place(find.span()))).collect()
    }

    fn in_text(mut self, bytes: &[u8], is_text: bool) -> std::io::Result<Vec<Find>> {
        let mut counter = CharacterCounter::default();
        let mut index = |offset| if is_text { counter.index_at(bytes, offset) } else { offset };
        let mut finds = Vec::new();
        for located in self.extractor.stream(bytes) {
            let located = located?;
            let (find, line, column) = (located.find(), located.line(), located.column());
            if self.wants(find) {
                let (start, end) = (index(find.span().start), index(find.span().end));
                finds.push(Find::new(find, Place { start, end, line, column }));
            }
        }
        Ok(finds)
    }
}

/// The links and email addresses in plain text, each once, in order. For HTML, use
/// `parse(page).extract()`.
///
/// kind: `url` or `email`, for only those.
/// all: keep repeats.
/// explain: add the dropped candidates, each with its reason.
/// any_tld: keep addresses whose top-level domain is neither real nor reserved.
/// schemes: those to keep besides `http` and `https`.
/// encoding: that of bytes with no byte-order mark; UTF-8 by default.
/// syntax: `csv` or `asciidoc`, for text in which a link ends with its cell or before its label.
#[pyfunction]
#[pyo3(signature = (
    text, /, *, kind=None, all=false, explain=false, any_tld=false, schemes=None, encoding=None,
    syntax="text",
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
pub fn extract(
    text: &Bound<'_, PyAny>,
    kind: Option<&str>,
    all: bool,
    explain: bool,
    any_tld: bool,
    schemes: Option<&Bound<'_, PyAny>>,
    encoding: Option<&str>,
    syntax: &str,
) -> PyResult<Vec<Find>> {
    let (py, input) = (text.py(), Input::new(text)?);
    let (bytes, is_text) = (input.bytes()?, input.is_text());
    let mut search = Search::new(kind, all, explain, any_tld, schemes)?;
    search.extractor = search.extractor.syntax(syntax.parse().map_err(bad_option)?);
    if let Some(label) = encoding.filter(|_| !is_text) {
        let label = encoding_label(py, label);
        search.extractor = search.extractor.encoding(&label).map_err(bad_option)?;
    }
    Ok(detached(py, || search.in_text(&bytes, is_text))??)
}
