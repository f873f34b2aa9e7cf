//! The ids that `aria-*` attributes refer to.

use std::collections::HashSet;

use super::Inspection;
use super::declared::*;
use super::semantics::{Common, Flags, Node};
use crate::check::rules::wording::quote;
use crate::spec::aria::{Role, State, States, Value};

/// What `aria-errormessage` names is meant to come only with the error.
const REFERENCES: States = States::of(&[
    State::Activedescendant,
    State::Controls,
    State::Describedby,
    State::Details,
    State::Flowto,
    State::Labelledby,
    State::Owns,
]);

impl<'t> Inspection<'_, 't> {
    pub(super) fn references(&mut self) {
        let page = self.page;
        let is_on =
            self.context.runs(BROKEN_ARIA_REFERENCE) || self.context.runs(DANGLING_ARIA_REFERENCE);
        // The rest of a snippet's page, and what a template prints, may have any id.
        if !is_on || !page.is_whole_page || page.tree.is_template() {
            return;
        }
        let mut panel_labels = None;
        for node in page.nodes.iter().filter(|it| it.is(Flags::HAS_ARIA) && !it.is(Flags::DORMANT))
        {
            let lacks_panel = node.explicit == Some(Role::Tab)
                && node.is_true(State::Selected)
                && !self.has_panel(node, panel_labels.get_or_insert_with(|| self.panel_labels()));
            if lacks_panel && page.knows_all_ids() {
                let draft =
                    BROKEN_ARIA_REFERENCE.at(node.element.span(), "the selected tab has no panel");
                self.report
                    .push(draft.help("name an element with role=\"tabpanel\" in aria-controls"));
                continue;
            }
            for state in (node.states & REFERENCES).iter() {
                self.reference(node, state);
            }
        }
    }

    fn reference(&mut self, node: &Node<'t>, state: State) {
        let given = node.state(state);
        let ids = given.known().unwrap_or_default();
        let Some(id) = ids.split_ascii_whitespace().find(|id| self.page.by_id(id).is_none()) else {
            return;
        };
        // A script often makes a menu only when it opens.
        let is_closed =
            [State::Expanded, State::Selected].iter().any(|&it| node.state(it).is("false"));
        let is_bad_value = state.value() == Value::Id && id != ids.trim_ascii();
        if state == State::Controls && is_closed || is_bad_value || !self.page.knows_all_ids() {
            return;
        }
        let rule = if state == State::Activedescendant {
            BROKEN_ARIA_REFERENCE
        } else {
            DANGLING_ARIA_REFERENCE
        };
        let message = format!("{} names \"{}\", which is no element's id", state.name(), quote(id));
        let draft = rule.at(node.span_of(state.name()), message).about(state.name());
        self.report.push(match self.page.by_id(id.trim_start_matches('#')) {
            Some(_) => draft.help("write the id without the #"),
            None if state == State::Labelledby => {
                draft.help("for the words themselves, use aria-label")
            }
            None => draft,
        });
    }

    /// The ids that the tab panels are labelled by.
    fn panel_labels(&self) -> HashSet<String> {
        let panels = self.page.nodes.iter().filter(|it| it.explicit == Some(Role::Tabpanel));
        let mut ids = HashSet::new();
        for labels in panels.map(|panel| panel.state(State::Labelledby)) {
            ids.extend(
                labels.known().unwrap_or_default().split_ascii_whitespace().map(str::to_owned),
            );
        }
        ids
    }

    fn has_panel(&self, tab: &Node<'t>, panel_labels: &HashSet<String>) -> bool {
        let controls = tab.state(State::Controls);
        let mut ids = controls.known().unwrap_or_default().split_ascii_whitespace();
        let is_panel =
            |it: &Node<'t>| it.explicit == Some(Role::Tabpanel) || it.is(Flags::ROLE_UNKNOWN);
        controls.is_unknown()
            || ids.any(|id| self.page.by_id(id).is_some_and(is_panel))
            || tab.given(Common::Id).known().is_some_and(|id| panel_labels.contains(id))
    }
}
