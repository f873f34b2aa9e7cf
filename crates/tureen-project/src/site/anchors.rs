//! The fragments that lead somewhere in a page.
//!
//! <https://html.spec.whatwg.org/multipage/browsing-the-web.html#the-indicated-part-of-the-document>

use std::collections::HashSet;
use std::sync::OnceLock;

use percent_encoding::percent_decode_str;
use tureen_core::{Document, Namespace};

use super::near::NearNames;

#[derive(Debug)]
pub struct Anchors {
    names: HashSet<Box<str>>,
    /// Made when the first name is missed.
    near: OnceLock<NearNames>,
}

impl Anchors {
    pub fn of(document: &Document) -> Anchors {
        let mut names = HashSet::new();
        for node in document.root().descendants().filter(|node| node.is_element()) {
            names.extend(node.attribute("id").map(Box::from));
            if node.name() == "a" && node.namespace() == Some(Namespace::Html) {
                names.extend(node.attribute("name").map(Box::from));
            }
        }
        Anchors { names, near: OnceLock::new() }
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name)
            || self.names.contains(&*percent_decode_str(name).decode_utf8_lossy())
    }

    /// The name that a missing one was probably meant to be.
    pub fn nearest(&self, name: &str) -> Option<&str> {
        let name = percent_decode_str(name).decode_utf8_lossy();
        self.near.get_or_init(|| NearNames::new(self.names.iter().map(|it| &**it))).nearest(&name)
    }
}

/// The name that a fragment needs an element to have. The top of the page needs none, nor does a
/// search for text (`:~:text=`) or a route for a script (`#!`, `#/`).
pub fn name_in(fragment: &str) -> Option<&str> {
    let name = fragment.split(":~:").next()?;
    let is_top = percent_decode_str(name).decode_utf8_lossy().eq_ignore_ascii_case("top");
    (!name.is_empty() && !is_top && !name.starts_with(['!', '/'])).then_some(name)
}
