//! Attribute tests, which ids and classes are too.

use std::borrow::Cow;

use super::ast::{AttributeTest, Case, Operator};
use crate::spec::foreign::namespaced_attribute;
use crate::{Attribute, Namespace, Node, QuirksMode, probe};

impl AttributeTest {
    /// Adds to `work` what the test cost.
    #[inline(always)]
    pub fn passes(&self, element: Node<'_>, work: &mut usize) -> bool {
        let record = element.record();
        let namespace = record.name.namespace();
        *work += (record.attributes.end - record.attributes.start) as usize / 4;
        if !self.key.is_ascii {
            *work += cost_of_reading(element);
        }
        if namespace != Namespace::Html && !self.is_by_full_name {
            return self.passes_in_foreign(element, namespace, work);
        }
        element.find_keyed(&self.name, self.key).is_some_and(|it| self.accepts(element, it, work))
    }

    #[cold]
    fn passes_in_foreign(&self, element: Node<'_>, namespace: Namespace, work: &mut usize) -> bool {
        if !self.any_namespace {
            return element.find_attribute(&self.name).is_some_and(|attribute| {
                namespaced_attribute(namespace, &self.name).is_none()
                    && self.accepts(element, attribute, work)
            });
        }
        *work += cost_of_reading(element);
        element.attributes().any(|attribute| {
            let name = attribute.name();
            namespaced_attribute(namespace, &name).unwrap_or(&name).eq_ignore_ascii_case(&self.name)
                && self.accepts(element, attribute, work)
        })
    }

    #[inline(always)]
    fn accepts(&self, element: Node<'_>, attribute: Attribute<'_>, work: &mut usize) -> bool {
        self.operator == Operator::Exists || self.accepts_value(element, attribute, work)
    }

    fn accepts_value(&self, element: Node<'_>, attribute: Attribute<'_>, work: &mut usize) -> bool {
        let value = attribute.value();
        // The written length, as any number of bytes can decode to one character.
        let cost = attribute.record.value.len() / 16;
        probe::steps(cost);
        *work += cost;
        let ignores_case = match self.case {
            Case::Never => false,
            Case::Always => true,
            Case::OnHtmlElements => element.namespace() == Some(Namespace::Html),
            Case::InQuirksMode => element.document.quirks_mode() == QuirksMode::Quirks,
        };
        if ignores_case {
            self.operator.holds(&lower_case(&value), &lower_case(&self.value))
        } else {
            self.operator.holds(&value, &self.value)
        }
    }
}

/// The most that it takes to read an element's name and decode all its attributes.
pub(super) fn cost_of_reading(node: Node<'_>) -> usize {
    let (record, tape) = (node.record(), &node.document.tree.tape);
    let attributes = tape.attributes_in(record.attributes).iter();
    let bytes: usize = attributes.map(|it| 4 + it.name.len() + it.value.len()).sum();
    let cost = 1 + (bytes + tape.names.text(record.name).len()) / 16;
    probe::steps(cost);
    cost
}

fn lower_case(text: &str) -> Cow<'_, str> {
    match text.bytes().any(|byte| byte.is_ascii_uppercase()) {
        true => text.to_ascii_lowercase().into(),
        false => text.into(),
    }
}

impl Operator {
    #[inline]
    fn holds(self, value: &str, wanted: &str) -> bool {
        match self {
            Operator::Exists => true,
            Operator::Equals => value == wanted,
            Operator::HasWord => {
                value.len() >= wanted.len() && value.split_ascii_whitespace().any(|it| it == wanted)
            }
            Operator::DashPrefix => value
                .strip_prefix(wanted)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('-')),
            _ if wanted.is_empty() => false,
            Operator::Prefix => value.starts_with(wanted),
            Operator::Suffix => value.ends_with(wanted),
            Operator::Substring => value.contains(wanted),
        }
    }
}
