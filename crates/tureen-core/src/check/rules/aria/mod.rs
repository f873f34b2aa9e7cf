//! ARIA's conformance rules and the accessibility rules. They are one family because they read
//! one [`Semantics`], which is worked out once for the page.
//!
//! Some faults belong to both groups, such as a misspelt role. Each group has a rule of its own for
//! those, since the two differ at the edges: the ACT rules pass over what is hidden. Where both
//! rules are on and both apply, [`Inspection::report_first`] reports only one. `same_cause.rs` does
//! that for the rules of other families.

mod declared;
mod focus;
mod in_html;
mod names;
mod outline;
mod page;
mod references;
mod relations;
mod roles;
mod same_cause;
mod semantics;
mod states;
mod tables;
pub(in crate::check) mod vocabulary;
mod wording;

pub(in crate::check) use self::declared::RULES;
pub(super) use self::same_cause::merge;
use self::semantics::{Common, Flags, NodeId, Semantics};
use super::{Context, Family, Report};
use crate::check::draft::Draft;
use crate::check::{Group, Rule};
use crate::probe;

pub struct Aria<'t> {
    context: Context<'t>,
}

impl<'t> Family<'t> for Aria<'t> {
    fn new(context: Context<'t>) -> Self {
        Aria { context }
    }

    fn finish(&mut self, report: &mut Report) {
        let context = self.context;

        let page = Semantics::of(context.tree);
        let mut inspection = Inspection { page: &page, context, report, image_of_link: None };
        let runs_accessibility =
            RULES.iter().any(|&it| it.group() == Group::Accessibility && context.runs(it));
        for node in &page.nodes {
            probe::step();
            // To a component, `role` and `aria-next-label` may be properties of its own.
            let is_component = || {
                node.element.is_component()
                    || node.is(Flags::COMPONENT) && context.tree.is_template()
            };
            if (node.writes(Common::Role) || node.is(Flags::HAS_ARIA)) && !is_component() {
                inspection.role_attribute(node);
                inspection.states(node);
            }
            inspection.decorative(node);
            if runs_accessibility {
                inspection.name(node);
                inspection.page_feature(node);
            }
        }
        inspection.references();
        inspection.relations();
        inspection.focus();
        if runs_accessibility {
            inspection.whole_page();
            inspection.tables();
            inspection.outline();
        }
    }
}

/// The rules at work on one page. Each file of the family adds its methods.
struct Inspection<'a, 't> {
    page: &'a Semantics<'t>,
    context: Context<'t>,
    report: &'a mut Report,
    /// The image that was last reported together with its link.
    image_of_link: Option<NodeId>,
}

impl Inspection<'_, '_> {
    /// Reports a fault under the first of the rules that applies and is on, and says if one did.
    fn report_first(
        &mut self,
        rules: [(Rule, bool); 2],
        draft: impl FnOnce(Rule) -> Draft,
    ) -> bool {
        let first = rules.into_iter().find(|&(rule, applies)| applies && self.context.runs(rule));
        self.report.extend(first.map(|(rule, _)| draft(rule)));
        first.is_some()
    }
}

#[cfg(test)]
mod tests;
