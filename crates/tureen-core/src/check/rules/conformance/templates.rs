//! What a template or a framework leaves open about the elements of a page.

use std::collections::HashMap;
use std::hash::Hash;

use crate::check::intent::{Element, Item, Kind};
use crate::check::rules::ids::is_conditional;
use crate::reading::template::{Piece, Role};
use crate::spec::Name;

/// How many ancestors, or attributes, one question looks at.
pub const REACH: usize = 64;

/// The prefixes of tags that a server replaces: Thymeleaf, JSP, JSF, ASP.NET, edge includes.
#[rustfmt::skip]
const SERVER_PREFIXES: [&str; 15] = [
    "th", "layout", "sec", "c", "fmt", "jsp", "spring", "form", "f", "h", "ui", "asp", "esi",
    "wicket", "tal",
];

/// The starts of the attributes with which a framework repeats, replaces or fills an element.
#[rustfmt::skip]
const DIRECTIVES: [&str; 16] = [
    "v-", "x-", "ng-", "data-ng-", "th:", "data-th-", "layout:", "asp-", "tal:", "data-bind", "*",
    "[", ":is", "bind:", "use:", "wire:",
];

/// The first words of the blocks whose content is printed where it stands.
#[rustfmt::skip]
const IN_PLACE: [&str; 20] = [
    "if", "unless", "for", "foreach", "forelse", "each", "range", "while", "with", "case", "switch",
    "block", "isset", "auth", "guest", "can", "await", "key", "spaceless", "ifchanged",
];

/// Whether a server, a compiler or a framework puts something else in the element's place.
#[inline]
pub fn is_replaced(element: Element<'_>) -> bool {
    match element.name() {
        Name::TEMPLATE => element.tree().has_components() || has_directive(element),
        Name::SLOT => element.tree().has_components(),
        _ if element.tree().is_xml() && has_other_namespace(element) => true,
        name => !name.is_known() && is_replaced_by_name(element),
    }
}

/// XML may hold any vocabulary, which is for some other program.
fn has_other_namespace(element: Element<'_>) -> bool {
    let ours = ["/1999/xhtml", "/2000/svg", "/1998/Math/MathML"];
    element.value("xmlns").is_some_and(|uri| !ours.into_iter().any(|end| uri.ends_with(end)))
}

fn is_replaced_by_name(element: Element<'_>) -> bool {
    let (tree, name) = (element.tree(), element.lower_case_name());
    if let Some((prefix, _)) = name.split_once(':') {
        return tree.is_template() || tree.is_xml() || SERVER_PREFIXES.contains(&prefix);
    }
    element.is_component()
        || tree.has_components() && !element.name().is_only_foreign(name)
        || name.starts_with("ng-")
        || name.contains('-') && has_directive(element)
}

pub fn has_directive(element: Element<'_>) -> bool {
    let text = element.tree().text();
    element.attributes().iter().take(REACH).any(|attribute| {
        let name = attribute.name.of(text);
        !name.bytes().all(|it| it.is_ascii_alphabetic())
            && DIRECTIVES.iter().any(|start| name.starts_with(start))
    })
}

/// Whether an attribute swaps the element for another, as in `<tr is="vue:row">`.
pub fn is_swapped(element: Element<'_>) -> bool {
    let swaps = ["th:replace", "th:remove", "data-th-replace", "v-is", ":is"];
    swaps.into_iter().any(|name| element.attribute(name).is_some())
        || element.value("is").is_some_and(|it| it.starts_with("vue:"))
}

/// The piece of template syntax that the item is or starts with, unless that is a comment.
#[inline]
pub fn piece_of<'t>(item: Item<'t>) -> Option<&'t Piece> {
    if item.kind() != Kind::Opaque || !item.tree().is_template() {
        return None;
    }
    let piece = item.tree().template_pieces().touching(item.span()).first();
    piece.filter(|piece| piece.role != Role::Comment && !item.source().starts_with("<!--"))
}

/// Whether the item may turn into any content: a piece of template syntax, a component, or a
/// comment that a server or Knockout acts on.
pub fn is_placeholder(item: Item<'_>) -> bool {
    match item.as_element() {
        Some(element) => is_replaced(element),
        None => {
            let is_command = |start| item.source().starts_with(start);
            piece_of(item).is_some()
                || item.kind() == Kind::Opaque && ["<!--#", "<!-- ko "].into_iter().any(is_command)
        }
    }
}

/// Whether it is an empty element in a `template`, which a script fills in each copy.
pub fn is_blank_to_fill(element: Element<'_>) -> bool {
    !element.children().any(super::children::is_content)
        && element.ancestors().take(REACH).any(|it| it.name() == Name::TEMPLATE && !is_replaced(it))
}

/// Whether the block that the piece opens is a condition or a loop. Any other, such as a macro or
/// a helper, may print its content elsewhere or inside further elements.
pub fn prints_in_place(piece: &Piece, text: &str) -> bool {
    IN_PLACE.contains(&piece.keyword(text)) || piece.span.of(text).contains(".each")
}

/// Whether the page has `earlier` whenever it has `later`.
pub fn go_together(earlier: Item<'_>, later: Item<'_>) -> bool {
    let outwards = earlier.as_element().into_iter().chain(earlier.ancestors()).take(REACH);
    let is_optional = |it| is_conditional(it) || is_replaced(it) || is_swapped(it);
    // A component may show only one of its children.
    let is_in_component = earlier.parent().is_some_and(is_replaced);
    earlier.accompanies(later)
        && !is_in_component
        && !outwards.take_while(|it| it.ends_before(later)).any(is_optional)
}

/// The first element for each key, of those of which a page may have only one.
pub struct Firsts<'t, K>(HashMap<K, Element<'t>>);

impl<'t, K: Eq + Hash> Firsts<'t, K> {
    pub fn new() -> Self {
        Firsts(HashMap::new())
    }

    /// Notes the element, and gives the earlier one with this key that is surely there too.
    pub fn repeated_by(&mut self, key: K, element: Element<'t>) -> Option<Element<'t>> {
        let first = self.0.entry(key).or_insert(element);
        if *first != element && go_together(**first, *element) {
            return Some(*first);
        }
        *first = element;
        None
    }
}

/// The open `template` elements. The content of each is a tree of its own.
#[derive(Default)]
pub struct Trees<'t>(Vec<Element<'t>>);

impl<'t> Trees<'t> {
    /// Call this for each element in order. It gives the `template` that the element is in.
    #[inline]
    pub fn enter(&mut self, element: Element<'t>) -> Option<Element<'t>> {
        while self.0.pop_if(|template| template.ends_before(*element)).is_some() {}
        let around = self.0.last().copied();
        if element.name() == Name::TEMPLATE && !is_replaced(element) {
            self.0.push(element);
        }
        around
    }
}
