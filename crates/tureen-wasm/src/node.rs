//! The properties of a node, which each method takes as its index.

use serde_json::Value;
use tureen::Namespace;
use wasm_bindgen::prelude::*;

use crate::page::{Page, index};

#[wasm_bindgen]
impl Page {
    pub fn kind(&self, node: usize) -> String {
        self.node(node).kind().name().into()
    }

    pub fn name(&self, node: usize) -> String {
        self.node(node).name().into()
    }

    pub fn namespace(&self, node: usize) -> Option<String> {
        self.node(node).namespace().map(Namespace::name).map(Into::into)
    }

    pub fn origin(&self, node: usize) -> String {
        self.node(node).origin().name().into()
    }

    pub fn data(&self, node: usize) -> Option<String> {
        self.node(node).data().map(Into::into)
    }

    pub fn attribute(&self, node: usize, name: &str) -> Option<String> {
        self.node(node).attribute(name).map(Into::into)
    }

    pub fn attributes(&self, node: usize) -> String {
        Value::from_iter(self.node(node).attributes().map(|it| (it.name(), it.value()))).to_string()
    }

    pub fn find_attribute(&self, node: usize, name: &str) -> String {
        Value::from(self.node(node).find_attribute(name).map(|it| self.attribute_record(it)))
            .to_string()
    }

    pub fn classes(&self, node: usize) -> Vec<String> {
        self.node(node).classes()
    }

    pub fn css_path(&self, node: usize) -> Option<String> {
        self.node(node).css_path()
    }

    pub fn text(&self, node: usize) -> String {
        self.node(node).text().into()
    }

    pub fn text_content(&self, node: usize) -> String {
        self.node(node).text_content().into()
    }

    pub fn own_text(&self, node: usize) -> String {
        self.node(node).own_text()
    }

    pub fn strings(&self, node: usize) -> Vec<String> {
        self.node(node).strings().filter_map(tureen::Node::data).map(Into::into).collect()
    }

    pub fn outer_html(&self, node: usize) -> String {
        self.node(node).outer_html()
    }

    pub fn inner_html(&self, node: usize) -> String {
        self.node(node).inner_html()
    }

    pub fn source(&self, node: usize) -> Option<String> {
        self.node(node).source().map(Into::into)
    }

    pub fn inner_source(&self, node: usize) -> Option<String> {
        self.node(node).inner_source().map(Into::into)
    }

    pub fn span(&self, node: usize) -> Option<Vec<usize>> {
        self.node(node).span().map(|span| self.slice(span).into())
    }

    pub fn inner_span(&self, node: usize) -> Option<Vec<usize>> {
        self.node(node).inner_span().map(|span| self.slice(span).into())
    }

    pub fn spans(&self, node: usize) -> String {
        Value::from_iter(self.node(node).spans().into_iter().map(|it| self.slice(it))).to_string()
    }

    pub fn start_tag(&self, node: usize) -> String {
        Value::from(self.node(node).start_tag().map(|tag| self.token(tag))).to_string()
    }

    pub fn end_tag(&self, node: usize) -> String {
        Value::from(self.node(node).end_tag().map(|tag| self.token(tag))).to_string()
    }

    pub fn parent(&self, node: usize) -> Option<usize> {
        self.node(node).parent().map(index)
    }

    pub fn first_child(&self, node: usize) -> Option<usize> {
        self.node(node).first_child().map(index)
    }

    pub fn last_child(&self, node: usize) -> Option<usize> {
        self.node(node).last_child().map(index)
    }

    pub fn next_sibling(&self, node: usize) -> Option<usize> {
        self.node(node).next_sibling().map(index)
    }

    pub fn previous_sibling(&self, node: usize) -> Option<usize> {
        self.node(node).previous_sibling().map(index)
    }

    pub fn next_element_sibling(&self, node: usize) -> Option<usize> {
        self.node(node).next_element_sibling().map(index)
    }

    pub fn previous_element_sibling(&self, node: usize) -> Option<usize> {
        self.node(node).previous_element_sibling().map(index)
    }

    pub fn template_contents(&self, node: usize) -> Option<usize> {
        self.node(node).template_contents().map(index)
    }

    pub fn children(&self, node: usize) -> Vec<usize> {
        self.node(node).children().map(index).collect()
    }

    pub fn ancestors(&self, node: usize) -> Vec<usize> {
        self.node(node).ancestors().map(index).collect()
    }

    pub fn descendants(&self, node: usize) -> Vec<usize> {
        self.node(node).descendants().map(index).collect()
    }
}
