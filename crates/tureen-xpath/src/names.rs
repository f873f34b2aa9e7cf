//! Names and namespaces, of which a page has few.
//!
//! The parser puts each element in the namespace of HTML, SVG or MathML, whatever `xmlns` says.
//! A colon in a name is only a character, but for `xlink:` and `xml:` in SVG and MathML.

use std::borrow::Cow;

use tureen_core::{Namespace, Node};

use crate::value::Item;

const HTML: &str = "http://www.w3.org/1999/xhtml";
const SVG: &str = "http://www.w3.org/2000/svg";
const MATHML: &str = "http://www.w3.org/1998/Math/MathML";

/// The prefixes of attributes, with their URIs.
const ATTRIBUTE_PREFIXES: [(&str, &str); 2] =
    [("xlink", "http://www.w3.org/1999/xlink"), ("xml", "http://www.w3.org/XML/1998/namespace")];

/// The prefixes of EXSLT's functions, with their URIs.
const FUNCTION_PREFIXES: [(&str, &str); 2] =
    [("re", "http://exslt.org/regular-expressions"), ("set", "http://exslt.org/sets")];

pub(crate) fn namespace_of_prefix(prefix: &str) -> Option<Namespace> {
    match prefix {
        "html" | "xhtml" => Some(Namespace::Html),
        "svg" => Some(Namespace::Svg),
        "math" | "mathml" => Some(Namespace::MathMl),
        _ => None,
    }
}

/// The prefix that we know a URI by.
pub(crate) fn usual_prefix(uri: &str) -> Option<&'static str> {
    let elements = [("html", HTML), ("svg", SVG), ("math", MATHML)];
    let mut all = elements.into_iter().chain(ATTRIBUTE_PREFIXES).chain(FUNCTION_PREFIXES);
    all.find(|&(_, known)| known == uri).map(|(prefix, _)| prefix)
}

/// Whether a name is `prefix:` and more.
pub(crate) fn has_prefix(name: &str, prefix: &str) -> bool {
    name.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(':'))
}

#[inline]
fn is_foreign(element: Node<'_>) -> bool {
    element.element_name().namespace() != Namespace::Html
}

/// Whether an attribute of this name declares a namespace, and so is not on the attribute axis.
#[inline]
pub(crate) fn is_declaration(element: Node<'_>, name: &str) -> bool {
    is_foreign(element)
        && ["xmlns", "xmlns:xlink"].iter().any(|declaration| name.eq_ignore_ascii_case(declaration))
}

/// What `name()` gives.
pub(crate) fn name(item: Item<'_>) -> Cow<'_, str> {
    match item.attribute {
        Some(attribute) => attribute.name(),
        None if item.node.is_element() => Cow::Borrowed(item.node.name()),
        None => item.node.target().unwrap_or_default(),
    }
}

/// The prefix and the URI of an attribute that has a namespace.
fn attribute_namespace(item: Item<'_>) -> Option<(&'static str, &'static str)> {
    let name = item.attribute.filter(|_| is_foreign(item.node))?.name();
    ATTRIBUTE_PREFIXES.into_iter().find(|(prefix, _)| has_prefix(&name, prefix))
}

pub(crate) fn local_name(item: Item<'_>) -> Cow<'_, str> {
    match attribute_namespace(item) {
        Some((prefix, _)) => Cow::Owned(name(item)[prefix.len() + 1..].to_owned()),
        None => name(item),
    }
}

pub(crate) fn namespace_uri(item: Item<'_>) -> &'static str {
    match item.node.namespace() {
        _ if item.attribute.is_some() => attribute_namespace(item).map_or("", |(_, uri)| uri),
        Some(Namespace::Html) => HTML,
        Some(Namespace::Svg) => SVG,
        Some(Namespace::MathMl) => MATHML,
        _ => "",
    }
}
