//! The latest views of a document: without some elements, or with its URLs resolved.
//!
//! Making one reads the whole document, and Python asks for it again for each node of a loop.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use tureen::NodeId;
use tureen::address::Url;
use tureen::project::records::{Filter, View};

use crate::address::base_url;
use crate::document::Document;
use crate::errors::guarded;
use crate::select;

const MOST_REMEMBERED: usize = 8;

/// The keywords that say how to read a document.
#[derive(Clone, Default, PartialEq)]
pub struct Reading {
    pub without: Option<String>,
    pub hidden: bool,
    pub inline_styles: bool,
    pub absolute: bool,
    /// Stands in for the document's `url`, and implies `absolute`.
    pub base: Option<String>,
}

impl Reading {
    pub fn filter(&self, py: Python<'_>) -> PyResult<Filter> {
        let without = self.without.as_ref().map(|it| select::selector(py, it)).transpose()?;
        let filter = Filter::new().without(without.as_deref().cloned());
        Ok(filter.hidden(self.hidden).inline_styles(self.inline_styles))
    }
}

self_cell::self_cell!(
    pub struct KeptView {
        owner: Arc<tureen::Document>,
        #[not_covariant]
        dependent: View,
    }
);

impl KeptView {
    pub fn read<T>(
        &self,
        id: NodeId,
        read: impl for<'d> FnOnce(&View<'d>, tureen::Node<'d>) -> T,
    ) -> T {
        self.with_dependent(|document, view| {
            read(view, document.node(id).expect("the id came from this document"))
        })
    }
}

#[derive(Default)]
pub struct Views(Mutex<VecDeque<(Reading, Arc<KeptView>)>>);

impl Document {
    pub fn view(&self, py: Python<'_>, reading: Reading) -> PyResult<Arc<KeptView>> {
        let views = || self.views.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = {
            let mut views = views();
            views.iter().position(|it| it.0 == reading).and_then(|index| views.remove(index))
        };
        let view = match known {
            Some((_, view)) => view,
            None => Arc::new(self.new_view(py, &reading)?),
        };
        let mut views = views();
        views.push_front((reading, view.clone()));
        views.truncate(MOST_REMEMBERED);
        Ok(view)
    }

    fn new_view(&self, py: Python<'_>, reading: &Reading) -> PyResult<KeptView> {
        let (filter, base) = (reading.filter(py)?, base_url(reading.base.as_deref())?);
        let is_absolute = reading.absolute || base.is_some();
        let address = self.address(base);
        guarded(py, || {
            KeptView::new(self.inner.clone(), |document| {
                let links = is_absolute.then(|| crate::links::links_at(document, address.as_ref()));
                View::new(filter.apply(document), links).serializing(self.is_view())
            })
        })
    }

    /// An archive may give any text as a page's address, so one that is no URL is passed over.
    pub fn address(&self, base: Option<Url>) -> Option<Url> {
        base.or_else(|| Url::parse(self.url()?).ok())
    }
}
