//! Reading a page without some elements, or with its URLs resolved.

use std::rc::Rc;

use serde::Deserialize;
use serde_json::json;
use tureen::address::Url;
use tureen::iter::Links;
use tureen::project::records::{Filter, View};
use tureen::{Document, Node};
use wasm_bindgen::prelude::*;

use crate::failure::Result;
use crate::options;
use crate::page::{Page, index, list};
use crate::query::{selector, value_selector};

#[derive(Clone, Default, Deserialize, PartialEq)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Reading {
    without: Option<String>,
    hidden: bool,
    inline_styles: bool,
    absolute: bool,
    base: Option<String>,
}

self_cell::self_cell!(
    pub struct KeptView {
        owner: Rc<Document>,
        #[not_covariant]
        dependent: View,
    }
);

/// Making a view reads the whole document, and a loop asks for the same one for each node.
pub type LastView = Option<(Reading, KeptView)>;

pub fn links_at<'d>(document: &'d Document, address: Option<&Url>) -> Links<'d> {
    address.map_or_else(|| document.links(), |address| document.links_at(address))
}

impl Page {
    fn new_view(&self, reading: &Reading) -> Result<KeptView> {
        let without = reading.without.as_deref().map(selector).transpose()?;
        let filter = Filter::new().without(without.as_deref().cloned());
        let filter = filter.hidden(reading.hidden).inline_styles(reading.inline_styles);
        let address = self.address(reading.base.as_deref())?;
        let is_absolute = reading.absolute || reading.base.is_some();
        Ok(KeptView::new(self.document.clone(), |document| {
            let links = is_absolute.then(|| links_at(document, address.as_ref()));
            View::new(filter.apply(document), links)
        }))
    }

    fn read<T>(
        &self,
        node: usize,
        reading: Reading,
        read: impl for<'d> FnOnce(&View<'d>, Node<'d>) -> T,
    ) -> Result<T> {
        let view = match self.last_view.take() {
            Some((last, view)) if last == reading => view,
            _ => self.new_view(&reading)?,
        };
        let id = self.node(node).id();
        let answer = view.with_dependent(|document, view| {
            read(view, document.node(id).expect("the id came from this document"))
        });
        self.last_view.replace(Some((reading, view)));
        Ok(answer)
    }
}

#[wasm_bindgen]
impl Page {
    pub fn inner_text(&self, node: usize, options: &str) -> Result<String> {
        self.read(node, options::read(options)?, |view, node| view.text(node).into_owned())
    }

    pub fn resolved(&self, node: usize, name: &str, options: &str) -> Result<Option<String>> {
        self.read(node, options::read(options)?, |view, node| view.url(node, name).map(Into::into))
    }

    /// Up to `most` of the strings that a selector such as `a::attr(href)` finds.
    pub fn values(&self, node: usize, text: &str, most: usize, options: &str) -> Result<String> {
        let selector = value_selector(text)?;
        self.read(node, options::read(options)?, |view, node| {
            list(node.values(&selector).take(most).map(|value| {
                let url = value.attribute().and_then(|it| view.url(value.node(), &it.name()));
                url.unwrap_or_else(|| value.value()).into()
            }))
        })
    }

    pub fn links(&self, node: usize, options: &str) -> Result<String> {
        let reading = Reading { absolute: true, ..options::read(options)? };
        self.read(node, reading, |view, node| {
            list(view.links(node).iter().map(|link| {
                let record = json!({
                    "url": link.url(),
                    "value": link.value(),
                    "raw": link.raw(),
                    "element": link.element().name(),
                    "attribute": link.attribute().map(|it| it.name()),
                    "text": link.text(),
                    "node": index(link.element()),
                });
                self.placed(link.span(), record)
            }))
        })
    }
}
