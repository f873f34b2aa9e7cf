//! The lists of the standard's `SanitizerConfig`, and its rules for a valid one.
//!
//! <https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#sanitizer-configuration>

use std::collections::HashSet;

use serde_json::{Map, Value};
use tureen_core::render::Action;
use tureen_core::{Document, Namespace};

use super::{Result, boolean, check_keys, list, object, string, within};
use crate::builder::Draft;
use crate::error::refuse;
use crate::names::{AttributeKey, ElementKey, On};
use crate::{PolicyBuilder, PolicyError};

const HTML: &str = "http://www.w3.org/1999/xhtml";
const ELEMENT_NAMESPACES: [(&str, Namespace); 3] = [
    (HTML, Namespace::Html),
    ("http://www.w3.org/2000/svg", Namespace::Svg),
    ("http://www.w3.org/1998/Math/MathML", Namespace::MathMl),
];
/// With the prefix that a tag has for each.
const ATTRIBUTE_NAMESPACES: [(&str, &str); 3] = [
    ("http://www.w3.org/1999/xlink", "xlink:"),
    ("http://www.w3.org/XML/1998/namespace", "xml:"),
    ("http://www.w3.org/2000/xmlns/", "xmlns:"),
];

type Object = Map<String, Value>;

/// An element, an attribute or a processing instruction in one of the lists.
#[derive(Clone, Copy)]
struct Item<'j> {
    name: &'j str,
    /// Empty for none.
    namespace: &'j str,
    /// All that is said about it, unless it is only a string.
    fields: Option<&'j Object>,
}

impl<'j> Item<'j> {
    /// Reads an entry of the list `key`.
    fn read(value: &'j Value, key: &str) -> Result<Item<'j>> {
        let (field, namespace, known) = match key {
            "elements" => ("name", HTML, "name namespace attributes removeAttributes"),
            "attributes" | "removeAttributes" => ("name", "", "name namespace"),
            "processingInstructions" | "removeProcessingInstructions" => ("target", "", "target"),
            _ => ("name", HTML, "name namespace"),
        };
        if let Value::String(name) = value {
            return Ok(Item { name, namespace, fields: None });
        }
        let fields = object(value)?;
        check_keys(fields, known)?;
        let Some(name) = fields.get(field) else { refuse!("an entry has no {field:?}") };
        let namespace = match fields.get("namespace") {
            None => namespace,
            Some(Value::Null) => "",
            Some(given) => string(given)?,
        };
        Ok(Item { name: string(name)?, namespace, fields: Some(fields) })
    }

    fn identity(&self) -> (&'j str, &'j str) {
        (self.name, self.namespace)
    }

    fn list(&self, key: &str) -> Result<Option<Vec<Item<'j>>>> {
        self.fields.map_or(Ok(None), |fields| items(fields, key)).map_err(within(self.name))
    }

    /// `None` if no parser makes an element of that namespace.
    fn element(&self) -> Option<ElementKey> {
        let (_, namespace) = ELEMENT_NAMESPACES.iter().find(|(it, _)| *it == self.namespace)?;
        let is_pattern = *namespace == Namespace::Html && self.name.ends_with('*');
        let pattern = is_pattern.then(|| ElementKey::parse(self.name).ok()).flatten();
        Some(pattern.unwrap_or_else(|| ElementKey::new(Some(*namespace), self.name)))
    }

    /// A browser would take `h*` or `svg a` for a name, and then find no such element.
    fn check_element_name(&self) -> Result<()> {
        let name = self.name;
        if name.contains(char::is_whitespace) {
            refuse!("{name:?} names no element; without a preset, give a name and a namespace");
        }
        if name.contains('*') && self.element().is_none_or(|key| key.prefix().is_none()) {
            refuse!("{name:?} names no element; a * is only for custom elements, as in \"my-*\"");
        }
        Ok(())
    }

    /// `None` if no parser makes an attribute of that namespace.
    fn attribute(&self) -> Option<AttributeKey> {
        if self.namespace.is_empty() {
            let has_prefix = ATTRIBUTE_NAMESPACES.iter().any(|(_, it)| self.name.starts_with(it));
            let is_html = has_prefix || self.name == "xmlns";
            let only = if is_html { Some(Namespace::Html) } else { spelled_so_in(self.name) };
            let on = only.map_or(On::AnyElement, On::Only);
            return Some(AttributeKey { on, ..AttributeKey::new(self.name) });
        }
        let (_, prefix) = ATTRIBUTE_NAMESPACES.iter().find(|(it, _)| *it == self.namespace)?;
        let name = [if self.name == "xmlns" { "" } else { prefix }, self.name].concat();
        Some(AttributeKey { on: On::Foreign, ..AttributeKey::new(&name) })
    }

    /// The element as [`PolicyBuilder`] names it.
    fn element_name(&self) -> Result<String> {
        let is_explicit = self.fields.is_some_and(|fields| fields.contains_key("namespace"));
        match self.element().and_then(|key| key.namespace) {
            _ if !is_explicit => Ok(self.name.to_owned()),
            Some(namespace) => Ok(format!("{} {}", namespace.name(), self.name)),
            None => refuse!("no element has the namespace {:?}", self.namespace),
        }
    }

    fn is_data_attribute(&self) -> bool {
        self.namespace.is_empty() && self.name.starts_with("data-")
    }
}

/// The namespace in which a parser gives an attribute this mixed-case name, if there is one.
fn spelled_so_in(name: &str) -> Option<Namespace> {
    if !name.contains(|it: char| it.is_ascii_uppercase()) {
        return None;
    }
    let sample = Document::parse(format!("<svg {name}></svg><math {name}>")).ok()?;
    sample.nodes().find(|node| node.attributes().any(|it| it.name() == name))?.namespace()
}

/// The list `key`, if there is one.
fn items<'j>(object: &'j Object, key: &str) -> Result<Option<Vec<Item<'j>>>> {
    let read = |value| {
        let items: Vec<_> =
            list(value)?.iter().map(|it| Item::read(it, key)).collect::<Result<_>>()?;
        if matches!(key, "attributes" | "removeAttributes") {
            // The parser makes attributes of most odd names, but these are meant as patterns or lists.
            let mut odd = items.iter().filter(|item| item.name.contains(['*', ' ']));
            odd.try_for_each(|item| AttributeKey::parse(item.name).map(drop))?;
        }
        let mut seen = HashSet::new();
        match items.iter().find(|item| !seen.insert(item.identity())) {
            Some(item) => refuse!("{:?} is listed twice", item.name),
            None => Ok(items),
        }
    };
    object.get(key).map(read).transpose().map_err(within(key))
}

/// The list of what to allow or that of what to remove, and whether it is the second.
fn either<'j>(
    object: &'j Object,
    [allow, remove]: [&str; 2],
) -> Result<Option<(Vec<Item<'j>>, bool)>> {
    match (items(object, allow)?, items(object, remove)?) {
        (Some(_), Some(_)) => refuse!("{allow} and {remove} cannot both be given"),
        (Some(allowed), None) => Ok(Some((allowed, false))),
        (None, removed) => Ok(removed.map(|removed| (removed, true))),
    }
}

fn check_apart(first: &[Item<'_>], second: &[Item<'_>], lists: &str) -> Result<()> {
    let first: HashSet<_> = first.iter().map(Item::identity).collect();
    match second.iter().find(|item| first.contains(&item.identity())) {
        Some(item) => refuse!("{:?} is in both {lists}", item.name),
        None => Ok(()),
    }
}

fn keys(items: &[Item<'_>]) -> Vec<AttributeKey> {
    items.iter().filter_map(Item::attribute).collect()
}

fn data_attributes(config: &Object) -> Result<Option<bool>> {
    config.get("dataAttributes").map(boolean).transpose().map_err(within("dataAttributes"))
}

fn instructions(config: &Object) -> Result<(Vec<String>, bool)> {
    let lists = either(config, ["processingInstructions", "removeProcessingInstructions"])?;
    let (items, are_removed) = lists.unwrap_or_default();
    Ok((items.iter().map(|item| item.name.to_owned()).collect(), are_removed))
}

/// The attributes of every element.
struct Globals<'j> {
    items: Vec<Item<'j>>,
    are_removed: bool,
    allow_data: bool,
}

impl Globals<'_> {
    fn check_data(&self, allowed: &[Item<'_>]) -> Result<()> {
        match allowed.iter().find(|item| self.allow_data && item.is_data_attribute()) {
            Some(item) => refuse!("{:?} is listed, though dataAttributes allows it", item.name),
            None => Ok(()),
        }
    }

    fn check_element(
        &self,
        allowed: Option<&[Item<'_>]>,
        removed: Option<&[Item<'_>]>,
    ) -> Result<()> {
        const LISTS: &str = "this element's list and that for all elements";
        if self.are_removed && allowed.is_some() && removed.is_some() {
            refuse!("attributes and removeAttributes go together only with attributes for all");
        }
        let (allowed, removed) = (allowed.unwrap_or_default(), removed.unwrap_or_default());
        check_apart(&self.items, allowed, LISTS)?;
        self.check_data(allowed)?;
        if self.are_removed {
            return check_apart(&self.items, removed, LISTS);
        }
        let is_global =
            |item: &&Item<'_>| self.items.iter().any(|it| it.identity() == item.identity());
        match removed.iter().find(|item| !is_global(item)) {
            Some(item) => {
                refuse!("{:?} is removed, but is not among the attributes for all", item.name)
            }
            None => Ok(()),
        }
    }
}

/// The settings that `setHTML` would have with this configuration.
pub(super) fn draft(config: &Object) -> Result<Draft> {
    let mut draft = Draft { instructions: instructions(config)?, ..Draft::default() };
    let globals = set_globals(&mut draft, config)?;
    let (elements, are_removed) =
        either(config, ["elements", "removeElements"])?.unwrap_or((Vec::new(), true));
    if are_removed && config.contains_key("disallowed") {
        refuse!("disallowed needs elements or a preset: without them, all elements are allowed");
    }
    draft.others = are_removed.then_some(Action::Keep);
    for element in &elements {
        let (allowed, removed) = (element.list("attributes")?, element.list("removeAttributes")?);
        globals
            .check_element(allowed.as_deref(), removed.as_deref())
            .map_err(within(element.name))?;
        let Some(key) = element.element() else { continue };
        draft.given.insert(key.clone(), if are_removed { Action::Drop } else { Action::Keep });
        let lists = draft.each.entry(key).or_default();
        lists.is_exclusive = globals.are_removed && allowed.is_some();
        lists.allowed = keys(&allowed.unwrap_or_default());
        lists.removed = keys(&removed.unwrap_or_default());
    }
    let unwrapped = items(config, "replaceWithChildrenElements")?.unwrap_or_default();
    elements.iter().chain(&unwrapped).try_for_each(Item::check_element_name)?;
    check_apart(&elements, &unwrapped, "replaceWithChildrenElements and another list of elements")?;
    for key in unwrapped.iter().filter_map(Item::element) {
        // The root of each namespace has the namespace's name.
        if key.namespace.is_some_and(|namespace| namespace.name() == key.name) {
            refuse!("replaceWithChildrenElements: {key} cannot be replaced with its children");
        }
        draft.given.insert(key, Action::Unwrap);
    }
    Ok(draft)
}

fn set_globals<'j>(draft: &mut Draft, config: &'j Object) -> Result<Globals<'j>> {
    let (items, are_removed) =
        either(config, ["attributes", "removeAttributes"])?.unwrap_or((Vec::new(), true));
    let allow_data = data_attributes(config)?;
    if are_removed && allow_data.is_some() {
        refuse!("dataAttributes needs a list of attributes: without one, all are allowed");
    }
    let globals = Globals { items, are_removed, allow_data: allow_data == Some(true) };
    globals.check_data(&globals.items)?;
    if are_removed {
        draft.every.allowed.push(AttributeKey::new("*"));
        draft.every.removed = keys(&globals.items);
    } else {
        draft.every.allowed = keys(&globals.items);
        draft.every.allowed.extend(globals.allow_data.then(|| AttributeKey::new("data-*")));
    }
    Ok(globals)
}

/// Takes the standard's lists as additions to a preset and removals from it.
pub(super) fn change_preset(mut builder: PolicyBuilder, config: &Object) -> Result<PolicyBuilder> {
    let names = |items: Option<Vec<Item<'_>>>| -> Vec<String> {
        keys(&items.unwrap_or_default()).into_iter().map(|key| key.name).collect()
    };
    let elements = |key| -> std::result::Result<Vec<String>, PolicyError> {
        items(config, key)?.unwrap_or_default().iter().map(Item::element_name).collect()
    };
    for element in items(config, "elements")?.unwrap_or_default() {
        let name = element.element_name()?;
        builder = builder
            .allow_elements([&name])
            .allow_attributes(&name, names(element.list("attributes")?))
            .remove_attributes(&name, names(element.list("removeAttributes")?));
    }
    builder.draft.instructions = instructions(config)?;
    Ok(builder
        .remove_elements(elements("removeElements")?)
        .unwrap_elements(elements("replaceWithChildrenElements")?)
        .allow_attributes("*", names(items(config, "attributes")?))
        .allow_attributes("*", (data_attributes(config)? == Some(true)).then_some("data-*"))
        .remove_attributes("*", names(items(config, "removeAttributes")?)))
}
