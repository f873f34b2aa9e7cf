//! `tureen.sanitize`, its report, and `tureen.Policy`.

mod policy;

use std::cell::RefCell;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tureen::sanitize::{Sanitized, Sanitizer};

pub use self::policy::Policy;
use crate::errors::{bad_option, detached, from_parser, guarded};
use crate::input::{Input, encoding_label};
use crate::offsets::CharacterCounter;
use crate::value::value;

/// For fewer bytes than this, letting other threads run costs more than the work.
const WORTH_DETACHING: usize = 2048;

value! {
    /// One thing that `sanitize_with_report` removed. Its names are the author's text.
    struct Removal {
        /// `element` (with its content), `tags`, `attribute`, `class`, `declaration`, `comment`,
        /// `processing-instruction` or `doctype`.
        kind: String,
        /// The name of the element, attribute, class or CSS property.
        name: String,
        /// The element that had the attribute, class or declaration.
        element: Option<String>,
        /// A stable code such as `not-allowed`, `unsafe` or `scheme`.
        reason: String,
        /// All of that as a phrase.
        message: String,
        /// Where it starts, as an index into the `str` or `bytes` that was read. What the parser
        /// implied, or showed only when the output was parsed again, has no place.
        start: Option<usize>,
        /// Where it ends.
        end: Option<usize>,
        /// The line on which it starts, from 1.
        line: Option<usize>,
        /// The column at which it starts, from 1, in characters.
        column: Option<usize>,
    }

    /// `(start, end)`
    #[getter]
    fn span(&self) -> Option<(usize, usize)> {
        self.start.zip(self.end)
    }
}

/// The options of one call.
#[derive(Clone, Copy, Default)]
struct Call<'c> {
    document: bool,
    fragment: Option<&'c str>,
    encoding: Option<&'c str>,
    max_size: Option<usize>,
    report: bool,
}

impl<'c> Call<'c> {
    fn sanitizer(self, policy: &'c tureen::sanitize::Policy) -> PyResult<Sanitizer<'c>> {
        let max_size = self.max_size.unwrap_or(tureen::Parser::DEFAULT_MAX_SIZE);
        let sanitizer = Sanitizer::new(policy).report(self.report).max_size(max_size);
        match (self.fragment, self.document) {
            (Some(_), true) => Err(bad_option("give document or fragment, not both")),
            (Some(context), false) => sanitizer.fragment(context).map_err(bad_option),
            (None, true) => Ok(sanitizer.document()),
            (None, false) => Ok(sanitizer),
        }
    }

    fn run(self, py: Python<'_>, input: &Input<'_>, policy: &Policy) -> PyResult<Sanitized> {
        let label = self.encoding.map(|label| encoding_label(py, label));
        let bytes = input.bytes()?;
        // A `str` is decoded already, whatever the caller or a `<meta>` says.
        let (text, label) = match input {
            Input::Text(text) => (text.to_str().ok(), Some("utf-8")),
            Input::Bytes(_) => (None, label.as_deref()),
        };
        let clean = |sanitizer: Sanitizer<'_>| match text {
            Some(text) => sanitizer.sanitize(text),
            None => sanitizer.sanitize_bytes(&bytes, label),
        };
        let inner = &policy.inner;
        let result = match &policy.filter {
            Some(filter) => with_filter(filter.bind(py), self.sanitizer(inner)?, clean)?,
            None if bytes.len() < WORTH_DETACHING => {
                guarded(py, || self.sanitizer(inner).map(clean))??
            }
            None => detached(py, || self.sanitizer(inner).map(clean))??,
        };
        result.map_err(|error| from_parser(py, error))
    }
}

/// The first exception that the filter raises is raised in place of the result.
fn with_filter<T>(
    filter: &Bound<'_, PyAny>,
    sanitizer: Sanitizer<'_>,
    work: impl FnOnce(Sanitizer<'_>) -> T,
) -> PyResult<T> {
    let raised = RefCell::new(None);
    let ask = |element: &str, name: &str, value: &str| {
        if raised.borrow().is_some() {
            return None;
        }
        let answer = filter.call1((element, name, value)).and_then(|answer| {
            let wrong = |_| PyTypeError::new_err("attribute_filter must return a str or None");
            answer.extract::<Option<String>>().map_err(wrong)
        });
        answer.unwrap_or_else(|error| raised.replace(Some(error)).and(None))
    };
    let result = guarded(filter.py(), || work(sanitizer.filter_attributes(&ask)))?;
    raised.take().map_or(Ok(result), Err)
}

/// Make untrusted HTML safe to show as the content of an element. The result is always a `str`.
///
/// The output is parsed again, with scripts on and off, until it holds only what the policy allows.
/// Raises `LimitError` if the input passes a limit.
///
/// policy: a `Policy`, or the name of a preset: `rich` (the default), `standard` or `text`.
/// document: read and write a whole page.
/// fragment: the element that the snippet is the content of, if that is not a `div`.
/// encoding, max_size: as for `parse`.
/// options: the keywords of `Policy`. For many calls, build the policy once.
#[pyfunction]
#[pyo3(signature = (
    html, /, policy=None, *, document=false, fragment=None, encoding=None, max_size=None, **options
))]
pub fn sanitize(
    html: &Bound<'_, PyAny>,
    policy: Option<&Bound<'_, PyAny>>,
    document: bool,
    fragment: Option<&str>,
    encoding: Option<&str>,
    max_size: Option<usize>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<String> {
    let call = Call { document, fragment, encoding, max_size, report: false };
    let input = Input::new(html)?;
    Policy::with(policy, options, |policy| Ok(call.run(html.py(), &input, policy)?.into_html()))
}

/// Like `sanitize`, and also give a `Removal` for each thing that was removed, in source order.
#[pyfunction]
#[pyo3(signature = (
    html, /, policy=None, *, document=false, fragment=None, encoding=None, max_size=None, **options
))]
pub fn sanitize_with_report(
    html: &Bound<'_, PyAny>,
    policy: Option<&Bound<'_, PyAny>>,
    document: bool,
    fragment: Option<&str>,
    encoding: Option<&str>,
    max_size: Option<usize>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<(String, Vec<Removal>)> {
    let call = Call { document, fragment, encoding, max_size, report: true };
    let input = Input::new(html)?;
    let clean = Policy::with(policy, options, |policy| call.run(html.py(), &input, policy))?;
    let removals = removals(&clean, &input)?;
    Ok((clean.into_html(), removals))
}

fn removals(clean: &Sanitized, input: &Input<'_>) -> PyResult<Vec<Removal>> {
    // Elements can overlap, so the ends are not in order, and the counter needs them to be.
    let spans = clean.removals().iter().filter_map(|removal| removal.span());
    let mut offsets: Vec<_> = spans.flat_map(|span| [span.start, span.end]).collect();
    offsets.sort_unstable();
    let (bytes, mut counter) = (input.bytes()?, CharacterCounter::default());
    let count = |&offset| if input.is_text() { counter.index_at(&bytes, offset) } else { offset };
    let indexes: Vec<_> = offsets.iter().map(count).collect();
    let index = |offset| indexes[offsets.partition_point(|&it| it < offset)];
    let all = clean.removals().iter().map(|removal| Removal {
        kind: removal.kind().name().into(),
        name: removal.name().into(),
        element: removal.element().map(Into::into),
        reason: removal.reason().code().into(),
        message: removal.to_string(),
        start: removal.span().map(|span| index(span.start)),
        end: removal.span().map(|span| index(span.end)),
        line: removal.position().map(|it| it.line()),
        column: removal.position().map(|it| it.column()),
    });
    Ok(all.collect())
}

#[pymethods]
impl Policy {
    /// `tureen.sanitize(html, self)`, by the name that bleach's and nh3's `Cleaner` has for it.
    #[pyo3(signature = (html, /))]
    fn clean(&self, html: &Bound<'_, PyAny>) -> PyResult<String> {
        Ok(Call::default().run(html.py(), &Input::new(html)?, self)?.into_html())
    }
}
