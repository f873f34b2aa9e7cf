//! Which roles may own which.
//!
//! Conformance asks that a tab be somewhere within a tab list. The ACT rules ask more: that it be
//! the list's own child in the accessibility tree, and that the list have no other children.

use std::collections::HashSet;

use super::Inspection;
use super::declared::*;
use super::semantics::{Flags, Node, NodeId, Owner, Presence};
use super::wording::either_role;
use crate::check::Rule;
use crate::check::draft::Draft;
use crate::check::rules::conformance::printed_elsewhere;
use crate::probe;
use crate::spec::aria::{Role, html};
use crate::spec::{Name, Traits};

/// How many groups within groups are looked through for the menu or the tree that they are in.
const GROUP_REACH: usize = 32;

/// Which roles and elements are around a node, as the nodes are visited in order.
struct Surroundings {
    /// For each role, the outermost open element that has it.
    with_role: Vec<Option<(NodeId, NodeId)>>,
    heading: Option<NodeId>,
    link_or_button: Option<NodeId>,
    /// The nodes before this one are within one that `aria-owns` has moved.
    adopted_until: usize,
}

impl Surroundings {
    fn with_role(&self, role: Role, node: &Node<'_>) -> Option<NodeId> {
        self.with_role[role as usize].filter(|&(_, end)| node.id < end).map(|(id, _)| id)
    }
}

impl<'t> Inspection<'_, 't> {
    pub(super) fn relations(&mut self) {
        let rules = [MISPLACED_ROLE, ROLE_LACKS_PARENT, ROLE_HAS_WRONG_CHILD, MISNESTED_ROLE];
        let runs = rules.map(|rule| self.context.runs(rule));
        let has_roles = self.page.nodes.iter().any(|node| node.explicit.is_some());
        let (runs_conformance, runs_accessibility) =
            (runs[0] && has_roles, runs[1..].contains(&true));
        if !runs_conformance && !runs_accessibility {
            return;
        }
        let owners = self.page.owners();
        let reported =
            if runs_conformance { self.misplaced_roles(&owners) } else { HashSet::new() };
        if runs_accessibility {
            self.ownership(&owners, &reported);
        }
    }

    fn owner(&self, node: &Node<'t>, owners: &[Owner]) -> Option<&Node<'t>> {
        match owners[node.id.index()] {
            Owner::Node(id) => Some(&self.page[id]),
            _ => None,
        }
    }

    /// The owner, or what owns the groups that own the node, if its role limits what it may own.
    #[inline]
    fn container(&self, node: &Node<'t>, owners: &[Owner]) -> Option<(NodeId, Role)> {
        let owner = self.owner(node, owners)?;
        if owner.role != Some(Role::Group) {
            let has_limit =
                |role: &Role| !role.facts().children.is_empty() && *role != Role::Suggestion;
            return Some((owner.id, owner.role.filter(has_limit)?));
        }
        let mut outwards =
            std::iter::successors(Some(owner), |it| self.owner(it, owners)).take(GROUP_REACH);
        let container = outwards.find(|it| it.role != Some(Role::Group))?;
        Some((container.id, container.role.filter(|role| role.may_own(Role::Group))?))
    }

    /// Returns the nodes that it reported.
    fn misplaced_roles(&mut self, owners: &[Owner]) -> HashSet<NodeId> {
        let (page, mut reported) = (self.page, HashSet::new());
        let adopters = page.adopters();
        let with_role = vec![None; Role::ALL.len()];
        let mut around =
            Surroundings { with_role, heading: None, link_or_button: None, adopted_until: 0 };
        for node in &page.nodes {
            probe::step();
            if adopters.get(node.id.index()).is_some_and(Option::is_some) {
                around.adopted_until = around.adopted_until.max(node.end.index());
            }
            if (node.explicit.is_some() || node.name.is(Traits::HEADING))
                && let Some(role) = node.role.filter(|&it| page.may_have_role(node, it))
                && let Some(draft) = self.misplaced(node, role, &around, owners)
            {
                self.report.push(draft);
                reported.insert(node.id);
            }
            if let Some(role) = node.role.filter(|&role| around.with_role(role, node).is_none()) {
                around.with_role[role as usize] = Some((node.id, node.end));
            }
            let is_outside = |outer: Option<NodeId>| outer.is_none_or(|it| page[it].end <= node.id);
            if node.name.is(Traits::HEADING) && is_outside(around.heading) {
                around.heading = Some(node.id);
            }
            let is_link = node.name == Name::A && node.implicit == Some(Role::Link);
            if (is_link || node.name == Name::BUTTON) && is_outside(around.link_or_button) {
                around.link_or_button = Some(node.id);
            }
        }
        reported
    }

    fn misplaced(
        &self,
        node: &Node<'t>,
        role: Role,
        around: &Surroundings,
        owners: &[Owner],
    ) -> Option<Draft> {
        let page = self.page;
        let open = |id: Option<NodeId>| {
            id.map(|id| &page[id]).filter(|it| node.id < it.end && !it.element.is_at_fault())
        };
        let cannot_be_in = |outer: &Node<'t>| {
            let message = format!("{} cannot be inside {}", node.show(), outer.show());
            MISPLACED_ROLE
                .at(node.element.span(), message)
                .related(outer.element.span(), "opened here")
        };
        if role == Role::Heading {
            let flattens = [Role::Button, Role::Img].map(|it| open(around.with_role(it, node)));
            let outer = flattens
                .into_iter()
                .flatten()
                .find(|it| it.explicit.is_some() && it.name != Name::BUTTON)?;
            return Some(
                cannot_be_in(outer).help("it is no heading there; put the heading around it"),
            );
        }
        node.explicit?;
        if let Some(heading) = open(around.heading).filter(|_| html::is_too_big_for_heading(role)) {
            return Some(
                cannot_be_in(heading)
                    .help("a heading holds only phrases; move it after the heading"),
            );
        }
        // An element that takes the focus is barred there whatever its role.
        if let Some(outer) = open(around.link_or_button)
            && html::is_interactive(role)
            && !node.is(Flags::FOCUSABLE)
        {
            return Some(
                cannot_be_in(outer).help("one control cannot hold another; put them side by side"),
            );
        }
        if Some(role) != node.implicit && lacks_context(node, role, around) {
            return Some(lacks_parent(MISPLACED_ROLE, node));
        }
        let (container, container_role) = self.container(node, owners)?;
        let owner = self.owner(node, owners)?;
        // Of a container's wrong children, the standard forbids only these outright.
        let is_forbidden = node.name == Name::LI
            || owner.explicit == Some(Role::Rowgroup)
            || owner.explicit == Some(Role::Group) && container_role != Role::Listbox
            || (container_role, role) == (Role::List, Role::Group)
                && page[container].explicit.is_some();
        let is_wrong =
            !node.is_transparent() && !container_role.may_own(role) && !role.is_deprecated();
        (is_forbidden && is_wrong).then(|| wrong_child(MISPLACED_ROLE, node, &page[container]))
    }

    /// The two ACT rules. What breaks both is reported once, as misnested.
    fn ownership(&mut self, owners: &[Owner], reported: &HashSet<NodeId>) {
        let page = self.page;
        let is_orphan = |node: &Node<'t>| match (node.explicit, owners[node.id.index()]) {
            (None, _) | (_, Owner::Unknown) => false,
            (Some(role), owner) => {
                let owner_role = if let Owner::Node(id) = owner { page[id].role } else { None };
                let parents = role.facts().parents;
                !parents.is_empty()
                    && node.role != node.implicit
                    && node.is_exposed()
                    && !node.is_mathml()
                    && owner_role.is_none_or(|it| !parents.contains(&it))
            }
        };
        let orphans: Vec<_> = page.nodes.iter().filter(|node| is_orphan(node)).collect();
        let mut wrong = self.wrong_children(owners);
        wrong.sort_by_key(|&(child, _)| child);
        let find_wrong =
            |id: NodeId| wrong.binary_search_by_key(&id, |it| it.0).ok().map(|at| wrong[at]);
        let mut misnested = HashSet::new();
        for orphan in orphans {
            // As the `li` in `<ul role=tablist><li><a role=tab>`.
            let in_the_way = self.owner(orphan, owners).and_then(|it| find_wrong(it.id));
            let fits = |&(_, container): &(NodeId, NodeId)| {
                page[container]
                    .role
                    .zip(orphan.role)
                    .is_some_and(|(outer, role)| outer.may_own(role))
            };
            let cause = find_wrong(orphan.id).or(in_the_way.filter(fits));
            match cause.filter(|_| self.context.runs(MISNESTED_ROLE)) {
                Some((child, _)) => drop(misnested.insert(child)),
                None if reported.contains(&orphan.id) => {}
                None => {
                    let mut draft = lacks_parent(ROLE_LACKS_PARENT, orphan);
                    if let Some(owner) = self.owner(orphan, owners) {
                        draft = draft.related(owner.element.span(), "it belongs to this instead");
                    }
                    self.report.push(draft);
                }
            }
        }
        wrong.retain(|(child, _)| !reported.contains(child));
        // A container fails once, at its first misnested child if it has one.
        wrong.sort_by_key(|&(child, container)| (container, !misnested.contains(&child)));
        for children in wrong.chunk_by(|a, b| a.1 == b.1) {
            let (child, container) = children[0];
            let rule =
                if misnested.contains(&child) { MISNESTED_ROLE } else { ROLE_HAS_WRONG_CHILD };
            let draft = wrong_child(rule, &page[child], &page[container]);
            self.report.push(match children.len() {
                1 => draft,
                count => draft.label(format!("one of {count} that do not belong there")),
            });
        }
    }

    /// Each element that its container may not own, with that container.
    fn wrong_children(&self, owners: &[Owner]) -> Vec<(NodeId, NodeId)> {
        let page = self.page;
        let (mut wrong, mut empty_boxes) = (Vec::new(), Vec::new());
        let mut has_content = vec![false; page.nodes.len()];
        // The nodes before this one are within a wrong child that has no place of its own in the tree.
        let mut covered_until = 0;
        for node in &page.nodes {
            probe::step();
            let Some((container, role)) = self.container(node, owners) else { continue };
            let is_unknown = node.is(Flags::ROLE_UNKNOWN | Flags::ROLE_INVALID)
                || node.text == Presence::Unknown;
            if is_unknown || !node.is_transparent() {
                has_content[container.index()] = true;
            }
            let outer = &page[container];
            if node.is(Flags::ROLE_UNKNOWN | Flags::ROLE_INVALID)
                || !node.is_exposed()
                || !outer.is_exposed()
                || outer.is(Flags::BUSY)
                || node.id.index() < covered_until
            {
                continue;
            }
            if !node.is_transparent() {
                let is_own_rule = outer.name == Name::SELECT && node.name == Name::HR;
                let is_item = role == Role::List && node.role.is_some_and(Role::is_deprecated);
                if !is_own_rule && !is_item && node.role.is_none_or(|it| !role.may_own(it)) {
                    wrong.push((node.id, container));
                }
            } else if node.text == Presence::Present && node.role != Some(Role::Presentation) {
                wrong.push((node.id, container));
                (has_content[container.index()], covered_until) = (true, node.end.index());
            } else if node.role == Some(Role::Generic) && page.descendants(node).is_empty() {
                empty_boxes.push((node.id, container));
            }
        }
        // An empty `div` among the items is an ornament. In place of them it is what the container owns.
        let is_bare = |container: NodeId| {
            page[container].text != Presence::Unknown && !page.tree.is_template()
        };
        for (node, container) in empty_boxes {
            if is_bare(container) && !std::mem::replace(&mut has_content[container.index()], true) {
                wrong.push((node, container));
            }
        }
        // A helper or a macro may put an item around what its block holds.
        if page.tree.is_template() && !wrong.is_empty() {
            let moved = printed_elsewhere(page.tree);
            wrong.retain(|&(child, container)| {
                let outwards = std::iter::successors(Some(&page[child]), |it| page.parent(it));
                let mut between = outwards.take(GROUP_REACH).take_while(|it| it.id != container);
                !between.any(|it| moved.contains(&it.element.id()))
            });
        }
        wrong
    }
}

/// Whether no ancestor at all has a role that this one needs.
fn lacks_context(node: &Node<'_>, role: Role, around: &Surroundings) -> bool {
    let parents = role.facts().parents;
    // A group stands between a menu and its items, and does not replace the menu.
    let may_be_group = matches!(role, Role::Treeitem | Role::Caption);
    let is_around = |&parent: &Role| {
        (parent != Role::Group || may_be_group) && around.with_role(parent, node).is_some()
    };
    !parents.is_empty()
        && !node.is(Flags::ANCESTRY_UNKNOWN)
        && node.id.index() >= around.adopted_until
        && !parents.iter().any(is_around)
}

fn lacks_parent(rule: Rule, node: &Node<'_>) -> Draft {
    let parents =
        node.role.iter().flat_map(|it| it.facts().parents).copied().filter(|&it| it != Role::Group);
    let message =
        format!("{} must belong to an element with the role {}", node.show(), either_role(parents));
    rule.at(node.element.span(), message)
        .help("put it in one, or name its id in that one's aria-owns")
}

fn wrong_child(rule: Rule, node: &Node<'_>, container: &Node<'_>) -> Draft {
    let allowed = either_role(container.role.iter().flat_map(|it| it.facts().children).copied());
    let message = format!("{} cannot hold {}", container.show(), node.show());
    let help = match node.explicit {
        None if node.name == Name::LI => {
            format!("give it role=\"none\" if it only wraps an item, or else the role {allowed}")
        }
        _ => format!("what it holds must have the role {allowed}"),
    };
    rule.at(node.element.span(), message)
        .related(container.element.span(), "opened here")
        .help(help)
}
