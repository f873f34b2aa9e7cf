//! The `role` attribute: its words, and whether the element may have that role.

use super::Inspection;
use super::declared::*;
use super::semantics::{Common, Flags, Node};
use super::wording::either_role;
use crate::check::Rule;
use crate::check::draft::Draft;
use crate::check::rules::near_miss::{NearMiss, near_miss};
use crate::check::rules::wording::quote;
use crate::source::Span;
use crate::spec::Name;
use crate::spec::aria::html::InputType;
use crate::spec::aria::{ABSTRACT_ROLES, Role, State, html};

impl<'t> Inspection<'_, 't> {
    pub(super) fn role_attribute(&mut self, node: &Node<'t>) {
        if !node.writes(Common::Role) {
            return;
        }
        let given = node.given(Common::Role);
        let Some(value) = given.known() else { return };

        self.role_words(node, value);
        if let Some(role) = node.explicit
            && !node.is(Flags::ROLE_UNKNOWN)
            && !self.role_on_element(node, role)
        {
            self.needless_role(node, role);
            self.required_states(node, role);
        }
    }

    fn role_words(&mut self, node: &Node<'t>, value: &str) {
        let is_wrong = |word: &&str| {
            Role::from_name(word).is_none() || word.bytes().any(|it| it.is_ascii_uppercase())
        };
        if value.trim_ascii().is_empty() {
            let draft = INVALID_ROLE.at(node.span_of("role"), "the role is empty");
            self.report.push(node.suggest_removing(draft.help("name a role, or remove it")));
        } else if let Some(word) = value.split_ascii_whitespace().find(is_wrong) {
            let is_lost = node.is(Flags::ROLE_INVALID) && node.is_shown() && !node.is_mathml();
            let rules = [(INVALID_ROLE, true), (UNRECOGNIZED_ROLE, is_lost)];
            self.report_first(rules, |rule| wrong_word(rule, node, value, word));
        }
    }

    /// Says whether it reported that the element cannot have the role.
    fn role_on_element(&mut self, node: &Node<'t>, role: Role) -> bool {
        if self.page.may_have_role(node, role) || !self.context.runs(ROLE_NOT_ALLOWED) {
            return false;
        }
        let (what, others) = self.page.limit_on_roles(node).unwrap_or_default();
        let (tag, name) = (node.element.show(), node.spelling_of(role));
        let message = format!("{tag}{what} cannot have the role \"{name}\"");
        let draft = ROLE_NOT_ALLOWED.at(node.span_of("role"), message);
        let plain: Vec<_> = others.iter().copied().filter(|it| !it.name().contains('-')).collect();
        self.report.push(match (node.name, plain.is_empty()) {
            (Name::IMG, true) => node.suggest_removing(draft.help(
                "for a decorative image alt=\"\" is enough; any other needs its words in alt",
            )),
            (_, true) => node.suggest_removing(draft.help("remove the role, or put it on a <div>")),
            (_, false) => draft.help(format!("it may have the role {}", either_role(plain))),
        });
        true
    }

    fn needless_role(&mut self, node: &Node<'t>, role: Role) {
        let span = || node.span_of("role");
        if role.is_deprecated() {
            let message = format!("the role \"{}\" is deprecated", role.name());
            let draft = DISCOURAGED_ARIA.at(span(), message);
            self.report.push(draft.help("use a plain list and its items"));
        }
        // Elsewhere these have no role, or another one.
        let depends_on_place = matches!(node.name, Name::HEADER | Name::FOOTER | Name::LI);
        // The role is a guess where the place, the `href` or the table is not to be seen.
        let is_guessed = depends_on_place && node.is(Flags::ANCESTRY_UNKNOWN)
            || matches!(node.name, Name::A | Name::AREA) && !node.has(Common::Href)
            || matches!(node.name, Name::TD | Name::TH) && node.table.is_none();
        // Safari drops the role of a list that has no markers, unless it is spelt out.
        if Some(role) == node.implicit
            && !matches!(role, Role::Presentation | Role::List)
            && !is_guessed
            && node.given(Common::Role).is(role.name())
        {
            let message =
                format!("{} has the role \"{}\" already", node.element.show(), role.name());
            self.report.push(node.suggest_removing(REDUNDANT_ROLE.at(span(), message)));
        }
    }

    fn required_states(&mut self, node: &Node<'t>, role: Role) {
        if Some(role) == node.implicit
            || node.role != Some(role)
            || self.page.is_outermost_in_vue(node)
            || node.has_directive()
        {
            return;
        }
        let is_missing = |state: State| node.state(state).is_absent() || node.state(state).is("");
        let is_native = |state| match state {
            State::Checked => matches!(node.input, Some(InputType::Checkbox | InputType::Radio)),
            State::Level => node.implicit == Some(Role::Heading),
            // A separator has a value only if it can be moved.
            State::Valuenow => {
                matches!(role, Role::Separator | Role::DocPagebreak) && node.tab_index().is_none()
                    || matches!(node.name, Name::METER | Name::PROGRESS)
                    || matches!(node.input, Some(InputType::Range | InputType::Number))
            }
            _ => false,
        };
        let is_toggle = role == Role::Button && node.input == Some(InputType::Checkbox);
        // Each with whether it is a matter of conformance, and of the ACT rule, which follows ARIA 1.2.
        let missing = match role.facts().needs.iter().find(|&it| is_missing(it) && !is_native(it)) {
            Some(state) => Some((state, true, true)),
            None if is_toggle => Some((State::Pressed, true, false)),
            None if role == Role::Combobox && node.is_true(State::Expanded) => {
                Some((State::Controls, false, true))
            }
            None => None,
        };
        let Some((state, is_required, is_needed)) = missing.filter(|it| is_missing(it.0)) else {
            return;
        };
        let is_needed = is_needed && node.is_exposed() && !node.is_mathml();
        self.report_first(
            [(MISSING_ARIA_ATTRIBUTE, is_required), (ROLE_LACKS_STATE, is_needed)],
            |rule| {
                let draft = rule
                    .at(node.span_of("role"), format!("{} needs {}", node.show(), state.name()));
                draft.help(format!("its value is {}", super::states::expected(state)))
            },
        );
    }

    /// An element that is to be left out of the accessibility tree, and is not.
    #[inline]
    pub(super) fn decorative(&mut self, node: &Node<'t>) {
        if !node.is_marked_decorative() || node.is(Flags::ROLE_UNKNOWN) || !node.must_be_exposed() {
            return;
        }
        let mark = match node.explicit {
            Some(role) => format!("role=\"{}\"", node.spelling_of(role)),
            None => "alt=\"\"".to_owned(),
        };
        let rules = [
            (DECORATIVE_BUT_EXPOSED, node.is_exposed()),
            (DISCOURAGED_ARIA, node.explicit.is_some()),
        ];
        self.report_first(rules, |rule| {
            let reason = match node.global_states().iter().next() {
                Some(state) => format!("has {}", state.name()),
                None => "can take the focus".to_owned(),
            };
            let message = format!("browsers ignore {mark}, since {} {reason}", node.element.show());
            let span = node.span_of(if node.explicit.is_some() { "role" } else { "alt" });
            rule.at(span, message).help("keep one of the two")
        });
    }
}

fn wrong_word(rule: Rule, node: &Node<'_>, value: &str, word: &str) -> Draft {
    let span = node.span_of("role");
    if ABSTRACT_ROLES.contains(&word) {
        let draft = rule.at(span, format!("\"{word}\" is an abstract role, which browsers ignore"));
        return draft.help(match word {
            "section" => "use a concrete role such as region or group",
            _ => "use a concrete role such as button, textbox or listbox",
        });
    }
    if Role::from_name(word).is_some() {
        let draft = rule.at(span, format!("the role \"{word}\" is not in lower case"));
        return replace_word(draft, node, value, word, word.to_ascii_lowercase(), true);
    }
    let draft = rule.at(span, format!("\"{}\" is not a role", quote(word)));
    let names = Role::ALL.iter().map(|role| role.name()).chain(Role::SYNONYMS.map(|it| it.0));
    // Authors often write the name of the element that has the role.
    let of_element = || {
        let name = crate::render::ElementName::known(crate::Namespace::Html, word)?.0;
        let role = html::own_role(name).filter(|&role| role != Role::Generic)?;
        Some(NearMiss { meant: role.name(), is_sure: false })
    };
    match of_element().or_else(|| near_miss(word, names)) {
        Some(NearMiss { meant, is_sure }) => {
            let draft = draft.help(format!("did you mean \"{meant}\"?"));
            replace_word(draft, node, value, word, meant.to_owned(), is_sure)
        }
        None => draft.help("browsers ignore it; for a hook of your own, use a class or data-role"),
    }
}

fn replace_word(
    draft: Draft,
    node: &Node<'_>,
    value: &str,
    word: &str,
    with: String,
    is_sure: bool,
) -> Draft {
    let written = node.element.attribute("role").map(|it| it.value);
    // Character references shift the offsets.
    match written.filter(|it| it.of(node.element.tree().text()) == value) {
        Some(Span { start, .. }) => {
            let start = start as usize + (word.as_ptr().addr() - value.as_ptr().addr());
            draft.replace(Span::new(start, start + word.len()), with, is_sure)
        }
        None => draft,
    }
}
