//! `tureen.Link`: every URL that a page refers to.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyWeakrefReference;
use tureen::NodeId;
use tureen::address::Url;
use tureen::iter::Links;

use crate::address::base_url;
use crate::document::Document;
use crate::edit::refusal;
use crate::errors::{detached, guarded, raise};
use crate::node::Node;
use crate::offsets::Place;
use crate::pruned::Reading;
use crate::value::value;

enum Owner {
    /// A crawler that gathers the links of many pages must not keep the pages in memory.
    Weak(Py<PyWeakrefReference>),
    Strong(Py<Document>),
}

/// The element of a link. It is no part of the link's value, so all of these are equal.
#[derive(Clone, Default)]
struct Holder(Option<(Arc<Owner>, NodeId)>);

impl PartialEq for Holder {
    fn eq(&self, _: &Holder) -> bool {
        true
    }
}

impl Eq for Holder {}

impl Hash for Holder {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

fn weakly(document: &Bound<'_, Document>) -> PyResult<Arc<Owner>> {
    Ok(Arc::new(Owner::Weak(PyWeakrefReference::new(document)?.unbind())))
}

value! {
    /// A URL in a page. Its place is that of the URL alone, without the quotes around it.
    holding(holder: Holder)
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

    /// The element that holds it. The links of `Document.links` do not keep their document
    /// alive, so this raises `Error` once that is gone, and for a link from a pickle.
    #[getter]
    fn node(&self, py: Python<'_>) -> PyResult<Node> {
        let find = |(owner, id): &(Arc<Owner>, NodeId)| match &**owner {
            Owner::Strong(document) => Some(Node::new(document.bind(py), *id)),
            Owner::Weak(it) => Some(Node::new(it.bind(py).upgrade()?.cast().ok()?, *id)),
        };
        self.holder.0.as_ref().and_then(find).ok_or_else(|| {
            let message = "the link's document is gone; keep it in a variable while you use `node`";
            raise(py, "Error", message, |_| Ok(()))
        })
    }
}

impl Link {
    fn new(document: &Document, owner: &Arc<Owner>, link: &tureen::Link<'_>) -> Link {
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
            holder: Holder(Some((owner.clone(), link.element().id()))),
        }
    }
}

pub fn links_at<'d>(document: &'d tureen::Document, address: Option<&Url>) -> Links<'d> {
    address.map_or_else(|| document.links(), |address| document.links_at(address))
}

fn links_of(document: &Document, base: Option<Url>) -> Links<'_> {
    links_at(&document.inner, document.address(base).as_ref())
}

pub fn list(owner: &Bound<'_, Document>, base: Option<&str>) -> PyResult<Vec<Link>> {
    let (document, base, weak) = (owner.get(), base_url(base)?, weakly(owner)?);
    let convert = |link| Link::new(document, &weak, &link);
    detached(owner.py(), || links_of(document, base).map(convert).collect())
}

#[pymethods]
impl Node {
    /// The `Document.links` of this node and of all that it holds.
    #[pyo3(signature = (*, base=None))]
    fn links(&self, py: Python<'_>, base: Option<String>) -> PyResult<Vec<Link>> {
        let document = self.document.get();
        let view = document.view(py, Reading { absolute: true, base, ..Reading::default() })?;
        let owner = Arc::new(Owner::Strong(self.document.clone_ref(py)));
        guarded(py, || {
            view.read(self.inner().id(), |view, node| {
                view.links(node).iter().map(|link| Link::new(document, &owner, link)).collect()
            })
        })
    }
}

pub fn rewrite(
    owner: &Bound<'_, Document>,
    change: &Bound<'_, PyAny>,
    base: Option<&str>,
) -> PyResult<Document> {
    let (py, document, base) = (owner.py(), owner.get(), base_url(base)?);
    let (weak, mut failure) = (weakly(owner)?, None);
    let rewritten = guarded(py, || {
        links_of(document, base).rewrite(|link| {
            if failure.is_some() {
                return None;
            }
            let answer =
                change.call1((Link::new(document, &weak, link),)).and_then(|it| it.extract());
            answer.unwrap_or_else(|error| {
                failure = Some(error);
                None
            })
        })
    })?;
    failure.map_or(Ok(()), Err)?;
    rewritten.map(|it| document.successor(it)).map_err(|error| refusal(owner, &error))
}
