//! The headings and landmarks by which people find their way around a page.

use std::collections::HashMap;

use super::Inspection;
use super::declared::*;
use super::semantics::{Common, Flags, Node};
use crate::probe;
use crate::source::Span;
use crate::spec::aria::{Role, RoleTraits, State};
use crate::spec::{Name, Traits};

impl<'t> Inspection<'_, 't> {
    pub(super) fn outline(&mut self) {
        self.headings();
        self.landmarks();
    }

    /// Whether the file shows all that is on the page.
    fn is_complete(&self) -> bool {
        let page = self.page;
        page.is_whole_page
            && !page.tree.is_template()
            && !page.tree.is_cut_short()
            && !page.nodes.iter().any(|it| it.is(Flags::ROLE_UNKNOWN) && it.is_shown())
    }

    fn headings(&mut self) {
        let page = self.page;
        let (mut first, mut has_top) = (None, false);
        let mut previous: Option<(&Node<'t>, i64)> = None;
        for node in page.nodes.iter().filter(|it| it.is_exposed()) {
            probe::step();
            if node.is(Flags::ROLE_UNKNOWN) {
                // A component may have headings of its own.
                previous = None;
            } else if node.role == Some(Role::Heading) {
                let level = level(node);
                if let Some(((before, above), level)) = previous.zip(level)
                    && level - 1 > above
                    && self.follows_directly(before, node)
                {
                    let message =
                        format!("this heading has level {level}, after one of level {above}");
                    let draft = SKIPPED_HEADING_LEVEL.at(node.element.span(), message);
                    let draft = draft.related(before.element.span(), "the heading before it");
                    self.report
                        .push(draft.help(format!("use level {}, and CSS for its size", above + 1)));
                }
                previous = level.map(|level| (node, level));
                (first, has_top) =
                    (first.or(Some(node)), has_top || level.is_none_or(|it| it == 1));
            }
        }
        if let Some(first) = first.filter(|_| !has_top && self.is_complete()) {
            let draft = MISSING_TOP_HEADING
                .at(first.element.span(), "the page has headings, but none of level 1");
            self.report.push(draft.help("say in an <h1> what the page is about"));
        }
    }

    /// Whether a template prints nothing between the two, and always both.
    fn follows_directly(&self, before: &Node<'t>, node: &Node<'t>) -> bool {
        let end = node.element.span().start;
        let start = before.element.whole_span().end.min(end);
        !self.page.tree.has_template_syntax(Span { start, end })
    }

    fn landmarks(&mut self) {
        let page = self.page;
        let mut first_with: HashMap<(Role, String), Option<&Node<'t>>> = HashMap::new();
        let (mut outermost, mut first, mut has_main) = (None::<&Node<'t>>, None, false);
        for node in
            page.nodes.iter().filter(|it| it.has_role(RoleTraits::LANDMARK) && is_landmark(it))
        {
            let Some(role) = node.role else { continue };
            let is_single = matches!(role, Role::Main | Role::Banner | Role::Contentinfo);
            outermost.take_if(|it| it.end <= node.id);
            (first, has_main) = (first.or(Some(node)), has_main || role == Role::Main);
            if let Some(outer) = outermost
                .filter(|it| is_single && it.role != node.role && !it.element.is_at_fault())
            {
                let message = format!("{} is inside the landmark {}", node.show(), outer.show());
                let draft = NESTED_LANDMARK
                    .at(node.element.span(), message)
                    .related(outer.element.span(), "opened here");
                self.report.push(draft.help("it stands for the whole page, so move it out"));
            } else if let Some(label) = if is_single { Some(String::new()) } else { label(node) } {
                // It is taken out once it is reported, so that a row of like landmarks gets one warning.
                let earlier = first_with.entry((role, label)).or_insert(Some(node));
                let is_with = |it: &mut &Node<'t>| {
                    it.id != node.id
                        && !page.tree.has_components()
                        && it.element.accompanies(*node.element)
                };
                if let Some(earlier) = earlier.take_if(is_with) {
                    self.duplicate_landmark(earlier, node, role, is_single);
                }
            }
            outermost.get_or_insert(node);
        }
        if let Some(first) = first.filter(|_| !has_main && self.is_complete()) {
            let draft = MISSING_MAIN_LANDMARK
                .at(first.element.span(), "the page has landmarks, but no <main>");
            self.report.push(
                draft.help("put the page's own content in a <main>, so that people can jump to it"),
            );
        }
    }

    fn duplicate_landmark(
        &mut self,
        earlier: &Node<'t>,
        node: &Node<'t>,
        role: Role,
        is_single: bool,
    ) {
        let (message, help) = match is_single {
            true => ("the page has one {} landmark already", "keep one"),
            false => (
                "nothing tells this {} landmark from an earlier one",
                "give each an aria-label of its own",
            ),
        };
        let draft = DUPLICATE_LANDMARK.at(node.element.span(), message.replace("{}", role.name()));
        self.report.push(draft.related(earlier.element.span(), "the earlier one").help(help));
    }
}

/// It is `None` if it is computed.
fn level(heading: &Node<'_>) -> Option<i64> {
    const DEFAULT: i64 = 2;
    let given = heading.state(State::Level);
    let digit = heading
        .element
        .lower_case_name()
        .strip_prefix('h')
        .filter(|_| heading.name.is(Traits::HEADING));
    let own = digit.and_then(|it| it.parse().ok()).unwrap_or(DEFAULT);
    (!given.is_unknown()).then(|| given.integer().filter(|&it| it > 0).unwrap_or(own))
}

/// Whether an element with a landmark's role surely is one.
fn is_landmark(node: &Node<'_>) -> bool {
    node.is_exposed()
        && match (node.role, node.name) {
            (Some(Role::Form | Role::Region), _) => label(node).is_some_and(|it| !it.is_empty()),
            _ if node.explicit.is_some() => true,
            // In an article these are no landmarks, and a partial may be in one.
            (_, Name::HEADER | Name::FOOTER | Name::ASIDE) => {
                !node.is(Flags::IN_SECTION | Flags::ANCESTRY_UNKNOWN)
            }
            _ => true,
        }
}

/// What tells a landmark from others of its role, unless it is computed.
fn label(landmark: &Node<'_>) -> Option<String> {
    let sources = [
        landmark.state(State::Labelledby),
        landmark.state(State::Label),
        landmark.given(Common::Title),
    ];
    let first = sources.iter().find(|it| !it.is_absent() && !it.is(""));
    first.map_or(Some(String::new()), |it| Some(it.known()?.trim().to_lowercase()))
}
