//! Places where the Tab key stops, and of which assistive technology is told nothing.

use super::Inspection;
use super::declared::*;
use super::semantics::{Common, Flags, Node, Semantics};
use crate::probe;
use crate::spec::Name;
use crate::spec::aria::{Role, RoleTraits};

impl<'t> Inspection<'_, 't> {
    pub(super) fn focus(&mut self) {
        let page = self.page;
        let mut has_styles = None;
        // The outermost open element of each kind, and whether something in it has been reported.
        let mut hider: Option<(&Node<'t>, bool)> = None;
        let mut control: Option<(&Node<'t>, bool)> = None;
        for node in &page.nodes {
            probe::step();
            hider.take_if(|(outer, _)| outer.end <= node.id);
            control.take_if(|(outer, _)| outer.end <= node.id);
            if node.is(Flags::ARIA_HIDDEN) {
                let (outer, is_reported) = hider.get_or_insert((node, false));
                // A closed dialog has `aria-hidden`, and a class by which a style sheet hides it.
                let mut may_be_unseen = || {
                    outer.id != node.id
                        && page.parent(node).is_some_and(|it| it.is(Flags::MAY_BE_STYLED_AWAY))
                        && *has_styles.get_or_insert_with(|| may_have_style_sheet(page))
                };
                if !*is_reported && keeps_focus(node) && !may_be_unseen() {
                    *is_reported = true;
                    self.focusable_but_hidden(node, outer);
                }
            } else if let Some((outer, is_reported @ false)) = &mut control {
                *is_reported = node.is(Flags::FOCUSABLE) && self.focusable_in_control(node, outer);
            }
            // A menu item's children are not presentational, so it gives way to one whose are.
            let is_flat = |it: &Node<'t>| it.has_role(RoleTraits::PRESENTATIONAL_CHILDREN);
            if is_flat(node) && control.is_none_or(|(outer, _)| !is_flat(outer))
                || control.is_none() && matches!(node.explicit, Some(Role::Menuitem | Role::Link))
            {
                control = Some((node, node.element.is_at_fault()));
            }
        }
    }

    fn focusable_but_hidden(&mut self, node: &Node<'t>, outer: &Node<'t>) {
        let message = format!("the Tab key stops at {}, which aria-hidden hides", node.show());
        let mut draft = FOCUSABLE_BUT_HIDDEN.at(node.element.span(), message);
        if outer.id != node.id {
            draft = draft.related(outer.span_of("aria-hidden"), "hidden here");
        }
        self.report.push(draft.help("use inert or hidden instead, or add tabindex=\"-1\""));
    }

    /// Says whether it reported the node.
    fn focusable_in_control(&mut self, node: &Node<'t>, outer: &Node<'t>) -> bool {
        let is_lost = node.is(Flags::FLATTENED) && keeps_focus(node);
        // The content models have their say on what a link or a button holds.
        let is_discouraged =
            outer.explicit.is_some() && !matches!(outer.name, Name::A | Name::BUTTON);
        self.report_first(
            [(FOCUSABLE_IN_CONTROL, is_lost), (DISCOURAGED_ARIA, is_discouraged)],
            |rule| {
                let message = format!("{} takes the focus inside {}", node.show(), outer.show());
                let draft = rule
                    .at(node.element.span(), message)
                    .related(outer.element.span(), "opened here");
                draft.help(
                    "screen readers take the outer one for a single thing; put them side by side",
                )
            },
        )
    }
}

/// Whether the Tab key stops at it, with no handler to pass the focus on, as a dialog's edges do.
#[inline]
fn keeps_focus(node: &Node<'_>) -> bool {
    node.is_tab_stop()
        && !node.is(Flags::COMPONENT)
        && !node.element.is_at_fault()
        && ["onfocus", "@focus", "(focus)", "on:focus"]
            .iter()
            .all(|it| node.element.attribute(it).is_none())
}

fn may_have_style_sheet(page: &Semantics<'_>) -> bool {
    let is_style_sheet = |node: &Node<'_>| match node.name {
        Name::STYLE | Name::SCRIPT => true,
        Name::LINK => node.has(Common::Href),
        _ => false,
    };
    !page.is_whole_page || page.tree.is_template() || page.nodes.iter().any(is_style_sheet)
}
