//! Each element's parent in the accessibility tree.
//!
//! It is not always the parent in the page: a plain `div` or an element with `role=presentation`
//! has no place in that tree, and `aria-owns` adopts elements from anywhere.

use super::{Common, Flags, Node, NodeId, Presence, Semantics};
use crate::probe;
use crate::spec::aria::{Role, State};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Page,
    Node(NodeId),
    /// It is in another file, or a template decides.
    Unknown,
}

impl Node<'_> {
    /// Whether its children are taken for those of its parent.
    #[inline]
    pub fn is_transparent(&self) -> bool {
        match self.role {
            None | Some(Role::Generic | Role::Presentation) => !self.must_be_exposed(),
            Some(Role::GraphicsDocument) => {
                self.explicit.is_none() && self.own_name == Presence::Absent
            }
            Some(Role::Document) => self.explicit.is_none(),
            _ => false,
        }
    }
}

impl Semantics<'_> {
    /// The owner of each node.
    pub fn owners(&self) -> Vec<Owner> {
        let adopters = self.adopters();
        let mut owners: Vec<Owner> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            probe::step();
            let adopter = adopters.get(node.id.index()).copied().flatten();
            owners.push(adopter.unwrap_or_else(|| match self.parent(node) {
                _ if node.is(Flags::PARENT_UNKNOWN) || node.element.is_at_fault() => Owner::Unknown,
                None => Owner::Page,
                Some(parent) if parent.is_transparent() => owners[parent.id.index()],
                Some(parent) if parent.element.is_at_fault() => Owner::Unknown,
                Some(parent) => Owner::Node(parent.id),
            }));
        }
        owners
    }

    /// For each node, the first element whose `aria-owns` names it. Empty if there is none at all.
    pub fn adopters(&self) -> Vec<Option<Owner>> {
        let (mut adopters, mut has_unknown) = (Vec::new(), false);
        for node in self.nodes.iter().filter(|node| node.states.has(State::Owns)) {
            let ids = node.state(State::Owns);
            adopters.resize(self.nodes.len(), None);
            has_unknown |= ids.is_unknown();
            for id in ids.known().unwrap_or_default().split_ascii_whitespace() {
                // Nothing can own itself or its ancestor.
                if let Some(owned) = self.by_id(id).filter(|it| !(it.id..it.end).contains(&node.id))
                {
                    adopters[owned.id.index()].get_or_insert(Owner::Node(node.id));
                }
            }
        }
        if has_unknown {
            for node in self.nodes.iter().filter(|node| node.may_have(Common::Id)) {
                adopters[node.id.index()].get_or_insert(Owner::Unknown);
            }
        }
        adopters
    }
}
