//! The words of ARIA that fit an element, for an editor to offer.

use super::semantics::{Flags, Node, Semantics};
use crate::check::intent::Element;
use crate::spec::aria::{Role, State, States, html};

fn with_node<'t, T>(
    element: Element<'t>,
    read: impl FnOnce(&Semantics<'t>, &Node<'t>) -> Vec<T>,
) -> Vec<T> {
    let page = Semantics::of(element.tree());
    page.nodes
        .iter()
        .find(|node| node.element == element)
        .map_or_else(Vec::new, |node| read(&page, node))
}

/// The roles that the element may be given where it stands, other than its own and deprecated ones.
pub fn roles(element: Element<'_>) -> Vec<&'static str> {
    with_node(element, |page, node| {
        let fits = |&role: &Role| {
            Some(role) != node.implicit && !role.is_deprecated() && page.may_have_role(node, role)
        };
        Role::ALL.iter().copied().filter(fits).flat_map(Role::names).collect()
    })
}

/// The `aria-*` attributes that the element takes with its role, other than deprecated ones.
pub fn attributes(element: Element<'_>) -> Vec<&'static str> {
    with_node(element, |page, node| {
        let cannot_be_named = node.explicit.is_none() && html::prohibits_naming(node.name);
        let prohibited = node.role.map_or(States::NONE, |role| role.facts().prohibits);
        let allowed = match page.limit_on_states(node) {
            Some((_, allowed)) => allowed,
            None if node.is(Flags::ROLE_UNKNOWN) => States::of(State::ALL),
            None if cannot_be_named => States::GLOBAL.without(States::NAMING),
            None => (States::GLOBAL | node.supported_states()).without(prohibited),
        };
        allowed.iter().filter(|it| !it.is_deprecated()).map(State::name).collect()
    })
}

/// The keywords of an `aria-*` attribute. It has none if its value is a text, a number or ids.
pub fn keywords(attribute: &str) -> &'static [&'static str] {
    State::from_name(attribute).map_or(&[], State::keywords)
}
