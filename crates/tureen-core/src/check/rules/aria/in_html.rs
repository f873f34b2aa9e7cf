//! What ARIA in HTML allows on an element where it stands, given its attributes.
//!
//! <https://w3c.github.io/html-aria/#docconformance>

use super::semantics::{Common, Flags, Node, Presence, Semantics};
use crate::spec::Name;
use crate::spec::aria::html::{self, InputType};
use crate::spec::aria::{Role, State, States};

/// The words that follow the element's tag in a message: what about it sets the limit.
pub type Circumstance = &'static str;

impl<'t> Semantics<'t> {
    /// The roles that the element may be given beside its own, unless it may be given any.
    pub fn limit_on_roles(&self, node: &Node<'t>) -> Option<(Circumstance, &'static [Role])> {
        if let Some(what) = self.bar_on_aria(node) {
            return Some((what, &[]));
        }
        let parent = self.parent(node);
        let limit: (_, &[Role]) = match node.name {
            Name::A if node.has(Common::Href) => (" with an href", html::other_roles(Name::A)?),
            Name::A => return None,
            Name::AREA if !node.has(Common::Href) => ("", &[Role::Button, Role::Link]),
            Name::DIV if parent?.name == Name::DL => (" in a <dl>", &[Role::Presentation]),
            Name::FIGURE if node.is(Flags::CAPTIONED) => (" with a caption", &[Role::DocExample]),
            Name::IMG if node.given(Common::Alt).is("") => (" with an empty alt", &[]),
            Name::IMG if self.is_nameless_image(node) => (" without alt", &[]),
            // The alt may turn out to be empty.
            Name::IMG if node.is_marked_decorative() && node.given(Common::Alt).is_unknown() => {
                return None;
            }
            Name::IMG => (" with a name", html::other_roles(Name::IMG)?),
            Name::INPUT if node.implicit == Some(Role::Combobox) => (" with a list", &[]),
            Name::INPUT => (" of this type", node.input?.other_roles()),
            Name::LI if parent?.role == Some(Role::List) => {
                (" in a list", &[Role::DocBiblioentry, Role::DocEndnote])
            }
            Name::SELECT if node.implicit == Some(Role::Listbox) => (" that shows a list", &[]),
            Name::SELECT if node.element.given("multiple").is_unknown() => return None,
            Name::SUMMARY if node.is(Flags::SUMMARY) => (" of a <details>", &[]),
            Name::TR | Name::TD | Name::TH if !self[node.table?].role?.is_table() => return None,
            Name::TH if self[node.table?].role == Some(Role::Table) => {
                (" in a table", &[Role::Cell, Role::Columnheader, Role::Rowheader])
            }
            Name::TH => (" in a grid", &[Role::Columnheader, Role::Gridcell, Role::Rowheader]),
            Name::TR | Name::TD => (" in a table", &[]),
            _ if node.implicit == Some(Role::Math) => ("", &[]),
            name => ("", html::other_roles(name)?),
        };
        Some(limit)
    }

    pub fn may_have_role(&self, node: &Node<'t>, role: Role) -> bool {
        let Some((_, others)) = self.limit_on_roles(node) else { return true };
        // On these even the element's own role may not be spelt out.
        let takes_none =
            self.bar_on_aria(node).is_some() || node.name == Name::IMG && others.is_empty();
        others.contains(&role) || Some(role) == node.implicit && !takes_none
    }

    /// Why the element takes neither a role nor a state, if that is so.
    fn bar_on_aria(&self, node: &Node<'t>) -> Option<Circumstance> {
        let is_in = |node: &Node<'t>, name| self.parent(node).is_some_and(|it| it.name == name);
        match node.name {
            Name::INPUT if node.input == Some(InputType::Hidden) => Some(" of type hidden"),
            Name::LABEL if self.labels_a_control(node) => Some(" that labels a control"),
            Name::BUTTON if is_in(node, Name::SELECT) => Some(" in a <select>"),
            Name::SELECTEDCONTENT => Some(" in a <select>"),
            _ => None,
        }
    }

    fn labels_a_control(&self, label: &Node<'t>) -> bool {
        let target = label.given(Common::For);
        label.is(Flags::HOLDS_CONTROL)
            || target.known().and_then(|id| self.by_id(id)).is_some_and(Node::is_labelable)
    }

    fn is_nameless_image(&self, image: &Node<'t>) -> bool {
        !image.may_have(Common::Alt) && !image.may_be_labelled()
    }

    /// The only states that the element may have, if it takes fewer than the global ones.
    pub fn limit_on_states(&self, node: &Node<'t>) -> Option<(Circumstance, States)> {
        if let Some(what) = self.bar_on_aria(node) {
            return Some((what, States::NONE));
        }
        match node.name {
            Name::IMG if self.is_nameless_image(node) => {
                Some((" without alt", State::Hidden.into()))
            }
            Name::IMG if node.own_name == Presence::Absent && !node.may_be_labelled() => {
                Some((" with an empty alt", State::Hidden.into()))
            }
            name if html::takes_no_states(name) => Some(("", States::NONE)),
            name if html::takes_only_hidden(name) => Some(("", State::Hidden.into())),
            _ => None,
        }
    }
}

/// How a state stands to an attribute of HTML that says the same.
pub enum Clash {
    /// The two may disagree, and a browser heeds only this attribute.
    Contradicts(&'static str),
    /// This attribute, which the element has or could have, says it already.
    Repeats(&'static str),
}

/// <https://w3c.github.io/html-aria/#docconformance-attr>
pub fn clash(node: &Node<'_>, state: State) -> Option<Clash> {
    let native = |name| node.element.given(name);
    let contradicts = |name| native(name).is_present().then_some(Clash::Contradicts(name));
    let value = node.state(state);
    let agrees_if = |name, agrees: bool| match value.known() {
        _ if !native(name).is_present() => None,
        Some(_) if agrees => Some(Clash::Repeats(name)),
        Some(_) => Some(Clash::Contradicts(name)),
        None => None,
    };
    let is_field = matches!(node.name, Name::INPUT | Name::SELECT | Name::TEXTAREA);
    let has_range = matches!(node.name, Name::METER | Name::PROGRESS)
        || matches!(node.input, Some(InputType::Range | InputType::Number | InputType::DateOrTime));
    let limit = |name| contradicts(name).or(Some(Clash::Repeats(name)));
    match state {
        State::Checked if matches!(node.input, Some(InputType::Checkbox | InputType::Radio)) => {
            Some(Clash::Contradicts("checked"))
        }
        State::Disabled if is_field || node.is(Flags::DISABLED) || node.name == Name::OPTION => {
            agrees_if("disabled", !value.is("false"))
        }
        State::Readonly if node.is(Flags::EDITABLE) && value.is("true") => {
            Some(Clash::Contradicts("contenteditable"))
        }
        State::Readonly if is_field => agrees_if("readonly", !value.is("false")),
        State::Required if is_field => agrees_if("required", !value.is("false")),
        State::Hidden if native("hidden").is("until-found") => {
            value.is("true").then_some(Clash::Contradicts("hidden=\"until-found\""))
        }
        State::Hidden => agrees_if("hidden", !value.is("false")),
        State::Placeholder if is_field => contradicts("placeholder"),
        State::Valuemax if has_range => limit("max"),
        State::Valuemin if has_range && node.name != Name::PROGRESS => limit("min"),
        State::Colspan => agrees_if(
            "colspan",
            native("colspan").integer().is_none_or(|it| Some(it) == value.integer()),
        ),
        State::Rowspan => agrees_if(
            "rowspan",
            native("rowspan").integer().is_none_or(|it| Some(it) == value.integer()),
        ),
        State::Expanded => contradicts("popovertarget").or_else(|| contradicts("command")),
        State::Selected if node.name == Name::OPTION => Some(Clash::Repeats("selected")),
        State::Multiselectable if node.name == Name::SELECT => Some(Clash::Repeats("multiple")),
        State::Haspopup if node.name == Name::INPUT => agrees_if("list", true),
        _ => None,
    }
}
