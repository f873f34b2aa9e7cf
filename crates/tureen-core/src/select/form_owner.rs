//! The form that a control belongs to, which need not be one of its ancestors.
//!
//! In `<table><form><tr><td><input>` the form is empty, yet it owns the input: the parser ties
//! each control to the last form whose end tag it has not seen. The tree does not record that,
//! so it is read off the source.
//!
//! <https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#form-owner>

use std::borrow::Cow;
use std::collections::HashMap;

use crate::spec::Name;
use crate::tree_builder::record::NO_NODE;
use crate::{Document, Node, TokenKind};

#[derive(Default)]
pub(super) struct FormOwners<'d> {
    /// The first element with each id if it is a form, or else [`NO_NODE`].
    by_id: HashMap<Cow<'d, str>, u32>,
    /// The offsets at which the parser's form pointer changes, in order, and its new values.
    pointer: Vec<(usize, u32)>,
}

fn start(element: Node<'_>) -> Option<usize> {
    Some(element.start_tag()?.span().start)
}

impl<'d> FormOwners<'d> {
    pub fn new(document: &'d Document) -> FormOwners<'d> {
        let mut owners = FormOwners::default();
        for element in document.root().descendants().filter(|node| node.is_element()) {
            let is_form = element.record().name == Name::FORM;
            if let Some(id) = element.attribute("id") {
                owners.by_id.entry(id).or_insert(if is_form { element.id } else { NO_NODE });
            }
            if is_form {
                owners.pointer.extend(start(element).map(|offset| (offset, element.id)));
            }
        }
        let ends = document.tokens().filter(|token| {
            token.kind() == TokenKind::EndTag && token.name().is_some_and(|name| name == "form")
        });
        owners.pointer.extend(ends.map(|token| (token.span().start, NO_NODE)));
        owners.pointer.sort();
        owners
    }

    /// `ancestor` is the nearest form around the control. [`NO_NODE`] stands for none.
    pub fn of(&self, control: Node<'_>, ancestor: u32) -> u32 {
        if let Some(id) = control.attribute("form") {
            return self.by_id.get(&*id).copied().unwrap_or(NO_NODE);
        }
        let offset = start(control).unwrap_or(0);
        match self.pointer[..self.pointer.partition_point(|&(at, _)| at < offset)] {
            [.., (_, form)] if form != NO_NODE => form,
            _ => ancestor,
        }
    }
}
