//! `tureen.Link`: every URL that a page refers to.

use pyo3::prelude::*;
use tureen::address::Url;
use tureen::iter::Links;

use crate::address::base_url;
use crate::document::Document;
use crate::edit::refusal;
use crate::errors::{detached, guarded};
use crate::offsets::Place;
use crate::value::value;

value! {
    /// A URL in a page. Its place is that of the URL alone, without the quotes around it.
    placed struct Link {
        /// The URL that a browser asks for, or `value` if it is invalid or has no base.
        url: String,
        /// The URL decoded, but not resolved.
        value: String,
        /// The URL as written.
        raw: String,
        /// The name of the element that holds it.
        element: String,
        /// The name of the attribute that holds it. One in a `style` element has `None`.
        attribute: Option<String>,
        /// The text of an `a` or the `alt` of an image, on one line.
        text: String,
    }
}

impl Link {
    fn new(document: &Document, link: &tureen::Link<'_>) -> Link {
        let Place { start, end, line, column } = document.place(link.span());
        Link {
            url: link.url().into(),
            value: link.value().into(),
            raw: link.raw().into(),
            element: link.element().name().into(),
            attribute: link.attribute().map(|it| it.name().into()),
            text: link.text(),
            start,
            end,
            line,
            column,
        }
    }
}

/// An archive may give any text as a page's address, so one that is no URL is passed over.
fn links_of(document: &Document, base: Option<Url>) -> Links<'_> {
    match base.or_else(|| Url::parse(document.url()?).ok()) {
        Some(address) => document.inner.links_at(&address),
        None => document.inner.links(),
    }
}

pub fn list(py: Python<'_>, document: &Document, base: Option<&str>) -> PyResult<Vec<Link>> {
    let base = base_url(base)?;
    detached(py, || links_of(document, base).map(|link| Link::new(document, &link)).collect())
}

pub fn rewrite(
    owner: &Bound<'_, Document>,
    change: &Bound<'_, PyAny>,
    base: Option<&str>,
) -> PyResult<Document> {
    let (py, document, base) = (owner.py(), owner.get(), base_url(base)?);
    let mut failure = None;
    let rewritten = guarded(py, || {
        links_of(document, base).rewrite(|link| {
            if failure.is_some() {
                return None;
            }
            let answer = change.call1((Link::new(document, link),)).and_then(|it| it.extract());
            answer.unwrap_or_else(|error| {
                failure = Some(error);
                None
            })
        })
    })?;
    failure.map_or(Ok(()), Err)?;
    rewritten.map(|it| document.successor(it)).map_err(|error| refusal(owner, &error))
}
