//! The `aria-*` attributes: their names, their values, and whether the element takes them.

use super::Inspection;
use super::declared::*;
use super::in_html::{Clash, clash};
use super::semantics::{Common, Flags, Node};
use super::wording::{either, either_role};
use crate::check::Rule;
use crate::check::draft::Draft;
use crate::check::intent::starts_with;
use crate::check::rules::near_miss::{NearMiss, near_miss};
use crate::check::rules::wording::quote;
use crate::spec::Name;
use crate::spec::aria::{Role, State, States, Value, html};
use crate::tokenizer::AttributeRecord;

impl<'t> Inspection<'_, 't> {
    pub(super) fn states(&mut self, node: &Node<'t>) {
        if !node.is(Flags::HAS_ARIA) {
            return;
        }
        let (text, mut seen) = (self.page.tree.text(), States::NONE);
        for (attribute, given) in node.element.given_attributes() {
            let name = attribute.name.of(text);
            if !starts_with(name.as_bytes(), "aria-") {
                continue;
            }
            match State::from_name(name) {
                // A browser ignores a repeated attribute, which is reported as that.
                Some(state) if seen.has(state) => {}
                Some(state) => {
                    seen = seen | state.into();
                    let is_barred = self.state_on_element(node, state);
                    let is_invalid =
                        given.known().is_some_and(|it| self.value(node, state, attribute, it));
                    if !is_barred && !is_invalid && given.is_present() {
                        self.needless_state(node, state);
                    }
                }
                None => {
                    let rules = [(UNKNOWN_ARIA_ATTRIBUTE, true), (UNDEFINED_ARIA_ATTRIBUTE, true)];
                    self.report_first(rules, |rule| unknown_name(rule, node, attribute));
                }
            }
        }
    }

    /// Says whether it reported the value.
    fn value(
        &mut self,
        node: &Node<'t>,
        state: State,
        attribute: &AttributeRecord,
        value: &str,
    ) -> bool {
        let Some(is_unusable) = value_fault(state, value) else { return false };
        let (name, span) = (state.name(), attribute.span(self.page.tree.masked_text()));
        if value.is_empty() {
            let draft =
                DISCOURAGED_ARIA.at(span, format!("{name} has no value, so it does nothing"));
            let is_needed = node.explicit.is_some_and(|role| role.facts().needs.has(state));
            self.report.extend(
                (!is_needed).then(|| draft.help(format!("its value is {}", expected(state)))),
            );
            return false;
        }
        let rules =
            [(INVALID_ARIA_VALUE, true), (UNUSABLE_ARIA_VALUE, is_unusable && !node.is_mathml())];
        self.report_first(rules, |rule| {
            let draft = rule.at(span, format!("\"{}\" is not a value of {name}", quote(value)));
            let draft = draft.help(format!("its value is {}", expected(state)));
            match near_miss(value, state.keywords().iter().copied()) {
                Some(NearMiss { meant: word, is_sure }) => {
                    draft.replace(attribute.value, word, is_sure)
                }
                None => draft,
            }
        })
    }

    /// Says whether it reported that the element does not take the state.
    fn state_on_element(&mut self, node: &Node<'t>, state: State) -> bool {
        let span = || node.span_of(state.name());
        if node.is(Flags::ROLE_INVALID) || self.has_wrong_role(node) {
            // What the role was meant to be may well take it.
            return false;
        }
        if let Some((what, allowed)) = self.page.limit_on_states(node)
            && !allowed.has(state)
            && self.context.runs(ARIA_ATTRIBUTE_NOT_ALLOWED)
        {
            let message = format!("{}{what} cannot have {}", node.element.show(), state.name());
            let help = if allowed.is_empty() { "no aria-* attribute" } else { "only aria-hidden" };
            let draft =
                ARIA_ATTRIBUTE_NOT_ALLOWED.at(span(), message).help(format!("it takes {help}"));
            self.report.push(node.suggest_removing(draft));
            return true;
        }
        if node.is(Flags::ROLE_UNKNOWN) || node.role == Some(Role::Generic) && node.has_directive()
        {
            return self.name_on_custom_element(node, state);
        }
        let is_exposed = node.is_exposed() && !node.is_mathml();
        let is_prohibited =
            node.role.is_some_and(|it| it.facts().prohibits.has(state) && !it.was_nameable());
        let is_naming = States::NAMING.has(state);
        if is_prohibited
            || is_naming && node.explicit.is_none() && html::prohibits_naming(node.name)
        {
            let rules = [
                (ARIA_ATTRIBUTE_NOT_ALLOWED, is_naming),
                (PROHIBITED_ARIA_ATTRIBUTE, is_prohibited && is_exposed),
            ];
            return self.report_first(rules, |rule| prohibited(rule, node, state));
        }
        let is_value =
            matches!(state, State::Valuenow | State::Valuemin | State::Valuemax | State::Valuetext);
        let is_fixed =
            is_value && node.role == Some(Role::Separator) && !node.may_have(Common::Tabindex);
        let allowed = States::GLOBAL | States::ONCE_GLOBAL | node.supported_states();
        if allowed.has(state) && !is_fixed {
            return false;
        }
        let took = |states: fn(Role) -> States| node.role.is_some_and(|it| states(it).has(state));
        let rules = [
            (ARIA_ATTRIBUTE_NOT_ALLOWED, !is_fixed && !took(Role::took_of_old)),
            (UNSUPPORTED_ARIA_ATTRIBUTE, is_exposed && !took(Role::took_until_now)),
        ];
        self.report_first(rules, |rule| unsupported(rule, node, state))
    }

    fn has_wrong_role(&self, node: &Node<'t>) -> bool {
        node.explicit.is_some_and(|role| !self.page.may_have_role(node, role))
            && self.context.runs(ROLE_NOT_ALLOWED)
    }

    /// A custom element is generic until its script gives it a role.
    fn name_on_custom_element(&mut self, node: &Node<'t>, state: State) -> bool {
        let is_prohibited = States::NAMING.has(state)
            && node.is(Flags::COMPONENT)
            && node.element.lower_case_name().contains('-')
            && !node.may_have(Common::Role);
        self.report
            .extend(is_prohibited.then(|| prohibited(ARIA_ATTRIBUTE_NOT_ALLOWED, node, state)));
        is_prohibited
    }

    /// A state that the element takes, but that is of no use on it or that HTML contradicts.
    fn needless_state(&mut self, node: &Node<'t>, state: State) {
        let (name, tag, span) = (state.name(), || node.show(), || node.span_of(state.name()));
        let discouraged = |message: String| DISCOURAGED_ARIA.at(span(), message);
        let is_going = |role: Role| {
            (States::ONCE_GLOBAL | role.took_of_old()).without(node.supported_states()).has(state)
                || role.facts().prohibits.has(state) && node.explicit.is_some()
        };
        let draft = match clash(node, state) {
            _ if node.is(Flags::COMPONENT) => return,
            Some(Clash::Contradicts(native)) => CONFLICTING_ARIA
                .at(span(), format!("{name} on {} conflicts with {native}", tag()))
                .help(format!("browsers go by {native} alone; remove {name}")),
            Some(Clash::Repeats(native)) => {
                discouraged(format!("{name} on {} does the work of {native}", tag()))
                    .help(format!("use {native} alone"))
            }
            None if state == State::Hidden && node.name == Name::BODY && node.is_true(state) => {
                CONFLICTING_ARIA.at(span(), "aria-hidden on <body> would hide the whole page")
            }
            None if state.is_deprecated() => discouraged(format!("{name} is deprecated")),
            None if state == State::Disabled
                && node.name == Name::A
                && node.has(Common::Href)
                && node.is_true(state) =>
            {
                let draft =
                    discouraged("a link with aria-disabled can still be followed".to_owned());
                return self.report.push(draft.help("remove the href while it is disabled"));
            }
            None if node.role.is_some_and(is_going) && !node.is(Flags::ROLE_INVALID) => {
                discouraged(format!("{name} is deprecated on {}", tag()))
            }
            None => return,
        };
        self.report.push(node.suggest_removing(draft));
    }
}

/// If the value is not valid, whether a browser can make nothing of it either.
fn value_fault(state: State, value: &str) -> Option<bool> {
    let word_fault = |word: &str| {
        let is_like = |keyword: &&str| keyword.eq_ignore_ascii_case(word.trim_ascii());
        (!state.keywords().contains(&word)).then(|| !state.keywords().iter().any(is_like))
    };
    let mut words = value.split_ascii_whitespace();
    match state.value() {
        Value::Text => None,
        _ if value.trim_ascii().is_empty() => Some(!value.is_empty()),
        Value::Ids => None,
        Value::Id => words.nth(1).map(|_| true),
        Value::Integer => match value.trim_ascii().parse::<i64>() {
            Ok(number) => (number < state.minimum()).then_some(false),
            Err(_) => Some(true),
        },
        Value::Number => (!value.trim_ascii().parse().is_ok_and(f64::is_finite)).then_some(true),
        Value::Keyword(_) => word_fault(value),
        Value::Keywords(_) => words.filter_map(word_fault).max(),
    }
}

/// What the state's value may be.
pub(super) fn expected(state: State) -> String {
    match state.value() {
        Value::Text => "a text".to_owned(),
        Value::Id => "the id of one element".to_owned(),
        Value::Ids => "a list of ids".to_owned(),
        Value::Integer => format!("a whole number from {}", state.minimum()),
        Value::Number => "a number".to_owned(),
        Value::Keyword(words) => either(words.iter().copied()),
        Value::Keywords(words) => format!("any of {}", either(words.iter().copied())),
    }
}

/// The attribute that a name which ARIA does not define probably stands for.
pub(super) fn meant_attribute(name: &str) -> Option<NearMiss> {
    match name {
        "aria-role" => Some(NearMiss { meant: "role", is_sure: false }),
        "aria-title" | "aria-name" => Some(NearMiss { meant: "aria-label", is_sure: false }),
        _ => {
            let mut names = State::ALL.iter().map(|state| state.name());
            // `aria-labelled` is the start of one.
            let is_longer = |it: &&str| name.len() >= "aria-col".len() && it.starts_with(name);
            near_miss(name, names.clone())
                .or_else(|| Some(NearMiss { meant: names.find(is_longer)?, is_sure: false }))
        }
    }
}

fn unknown_name(rule: Rule, node: &Node<'_>, attribute: &AttributeRecord) -> Draft {
    let name = attribute.name.of(node.element.tree().text());
    let draft = rule.at(attribute.name, format!("ARIA has no attribute {}", quote(name)));
    let Some(NearMiss { meant: word, is_sure }) = meant_attribute(name) else {
        return draft.help("browsers ignore it; for an attribute of your own, use data-*");
    };
    let is_there =
        State::from_name(word).map_or(node.writes(Common::Role), |it| node.states.has(it));
    let draft = draft.help(format!("did you mean {word}?"));
    if is_there { draft } else { draft.replace(attribute.name, word, is_sure) }
}

fn prohibited(rule: Rule, node: &Node<'_>, state: State) -> Draft {
    let (name, tag) = (state.name(), node.show());
    let draft = rule.at(node.span_of(name), format!("{tag} cannot have {name}"));
    draft.help(match (node.name, node.explicit) {
        (Name::A, None) => "without an href it is no link, and screen readers may skip its name",
        (_, None) => "give it a role that can be named, such as group or img, or use plain text",
        (_, Some(_)) => "this role cannot be named; use plain text, or another role",
    })
}

fn unsupported(rule: Rule, node: &Node<'_>, state: State) -> Draft {
    const MOST_ROLES: usize = 8;
    let name = state.name();
    let draft = rule.at(node.span_of(name), format!("{} does not take {name}", node.show()));
    let roles = Role::ALL.iter().copied().filter(|role| role.facts().takes.has(state));
    let roles: Vec<_> = roles.filter(|role| !role.name().contains('-')).collect();
    draft.help(match node.role {
        Some(Role::Separator) if roles.contains(&Role::Separator) => {
            "a separator has a value only if it can take the focus".to_owned()
        }
        Some(Role::Button) if matches!(state, State::Checked | State::Selected) => {
            "a button that stays on has aria-pressed".to_owned()
        }
        Some(Role::Link) if state == State::Selected => {
            "a link to this page has aria-current".to_owned()
        }
        _ if roles.len() > MOST_ROLES => {
            format!("it is for roles such as {}", either_role(roles.into_iter().take(MOST_ROLES)))
        }
        _ => format!("it is for the role {}", either_role(roles)),
    })
}
