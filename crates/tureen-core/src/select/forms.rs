//! The states of links and form controls, as they are when a page has just loaded.
//!
//! <https://html.spec.whatwg.org/multipage/semantics-other.html#pseudo-classes>

use std::collections::{HashMap, HashSet};

use super::ast::State;
use super::form_owner::FormOwners;
use super::matcher::Matcher;
use super::simple::cost_of_reading;
use crate::spec::Name;
use crate::tree_builder::is_drop_down;
use crate::tree_builder::record::NO_NODE;
use crate::{Document, Namespace, Node};

/// The input types in which nothing can be typed.
const NOT_TYPED_IN: &[&str] = &[
    "hidden", "range", "color", "checkbox", "radio", "file", "submit", "image", "reset", "button",
];
const DATES: &[&str] = &["date", "month", "week", "time", "datetime-local"];

/// Names from SVG and MathML that a custom element cannot have.
#[rustfmt::skip]
const RESERVED_NAMES: &[&str] = &[
    "annotation-xml", "color-profile", "font-face", "font-face-format", "font-face-name",
    "font-face-src", "font-face-uri", "missing-glyph",
];

fn has_type(input: Node<'_>, types: &[&str]) -> bool {
    input
        .attribute("type")
        .is_some_and(|found| types.iter().any(|it| found.eq_ignore_ascii_case(it)))
}

impl<'d> Matcher<'d> {
    pub fn is_in_state(&mut self, element: Node<'d>, state: State) -> bool {
        let name = element.record().name;
        let has = |attribute| element.has_attribute(attribute);
        self.work += cost_of_reading(element);
        let forms = || element.document.forms.get_or_init(|| Forms::new(element.document));
        let states = || forms().states[element.id as usize];
        let is_control = matches!(name, Name::INPUT | Name::SELECT | Name::TEXTAREA);
        let can_be_disabled = is_control
            || matches!(name, Name::BUTTON | Name::OPTGROUP | Name::OPTION | Name::FIELDSET);
        let is_toggle = || name == Name::INPUT && has_type(element, &["checkbox", "radio"]);
        let is_text_field =
            || name == Name::TEXTAREA || name == Name::INPUT && !has_type(element, NOT_TYPED_IN);
        let is_required = || {
            has("required")
                && !has_type(
                    element,
                    &["hidden", "range", "color", "submit", "image", "reset", "button"],
                )
        };
        let is_editable = || match name {
            Name::INPUT | Name::TEXTAREA => {
                is_text_field() && !has("readonly") && !states().disabled
            }
            _ => states().editable,
        };
        match state {
            State::Link if name == Name::A.within(Namespace::Svg) => {
                has("href") || has("xlink:href")
            }
            State::Link => matches!(name, Name::A | Name::AREA) && has("href"),
            State::Defined => {
                let is_custom =
                    element.name().contains('-') && !RESERVED_NAMES.contains(&element.name());
                name.namespace() != Namespace::Html || !is_custom && !has("is")
            }
            State::Paused => matches!(name, Name::AUDIO | Name::VIDEO),
            State::Muted => matches!(name, Name::AUDIO | Name::VIDEO) && has("muted"),
            State::Open => matches!(name, Name::DETAILS | Name::DIALOG) && has("open"),
            State::Checked => matches!(name, Name::INPUT | Name::OPTION) && states().checked,
            State::Default if name == Name::OPTION => has("selected"),
            State::Default if is_toggle() => has("checked"),
            State::Default => matches!(name, Name::INPUT | Name::BUTTON) && states().submits,
            State::Indeterminate if name == Name::PROGRESS => !has("value"),
            State::Indeterminate => name == Name::INPUT && states().undecided,
            State::Disabled => can_be_disabled && states().disabled,
            State::Enabled => can_be_disabled && !states().disabled,
            State::Required => is_control && is_required(),
            State::Optional => name == Name::BUTTON || is_control && !is_required(),
            State::ReadWrite => name.namespace() == Namespace::Html && is_editable(),
            State::ReadOnly => name.namespace() == Namespace::Html && !is_editable(),
            State::PlaceholderShown => {
                let is_empty = match name {
                    Name::INPUT => element.attribute("value").is_none_or(|value| value.is_empty()),
                    _ => element.first_child().is_none(),
                };
                is_text_field() && !has_type(element, DATES) && has("placeholder") && is_empty
            }
        }
    }
}

/// What depends on more than the element itself.
#[derive(Clone, Copy, Default)]
struct ControlState {
    disabled: bool,
    /// Whether an option or a group is disabled, leaving its `select` aside.
    disabled_itself: bool,
    editable: bool,
    checked: bool,
    /// A radio button whose group has none checked.
    undecided: bool,
    /// The default button of its form.
    submits: bool,
}

#[derive(Clone)]
pub(crate) struct Forms {
    states: Vec<ControlState>,
}

/// What an element hands down to its children.
#[derive(Clone, Copy)]
struct Inherited {
    form: u32,
    select: u32,
    optgroup: u32,
    /// Whether it is in a disabled `fieldset`, and whether a first `legend` here would be.
    in_disabled_fieldset: (bool, bool),
}

impl Forms {
    fn new(document: &Document) -> Forms {
        let states = vec![ControlState::default(); document.node_count()];
        let mut survey = Survey { states, owners: FormOwners::new(document), ..Survey::default() };
        let outside = Inherited {
            form: NO_NODE,
            select: NO_NODE,
            optgroup: NO_NODE,
            in_disabled_fieldset: (false, false),
        };
        let mut inherited_by_node = vec![outside; document.node_count()];
        for element in document.nodes().filter(|node| node.is_element()) {
            crate::probe::step();
            let around = inherited_by_node[element.record().parent as usize];
            inherited_by_node[element.id as usize] = survey.visit(element, around);
        }
        survey.finish()
    }
}

/// The one pass over the document that works out the state of every control.
#[derive(Default)]
struct Survey<'d> {
    states: Vec<ControlState>,
    owners: FormOwners<'d>,
    forms_with_default: HashSet<u32>,
    /// The buttons of each form and name, and the last of them that is checked.
    radio_groups: HashMap<(u32, String), (Vec<u32>, Option<u32>)>,
    /// For each single-choice `select`: its choice so far, and whether it makes one by default.
    selects: HashMap<u32, (Option<u32>, bool)>,
}

impl Survey<'_> {
    fn visit(&mut self, element: Node<'_>, mut around: Inherited) -> Inherited {
        let (id, name) = (element.id, element.record().name);
        let parent = element.document.at(element.record().parent);
        let inherited = self.states[parent.id as usize];
        let is_first_legend =
            name == Name::LEGEND && element.rank_among_same_name().from_start == 1;
        let in_disabled_fieldset = if is_first_legend {
            around.in_disabled_fieldset.1
        } else {
            around.in_disabled_fieldset.0
        };
        let has_disabled = element.has_attribute("disabled");
        if name == Name::OPTGROUP && around.optgroup != NO_NODE {
            around.select = NO_NODE;
        }
        let states_of = |node: u32| self.states.get(node as usize).copied().unwrap_or_default();
        let disabled_itself =
            has_disabled || name == Name::OPTION && states_of(around.optgroup).disabled_itself;
        let disabled = disabled_itself
            || match name {
                Name::OPTION | Name::OPTGROUP => states_of(around.select).disabled,
                _ => in_disabled_fieldset,
            };
        let states = &mut self.states[id as usize];
        (states.disabled_itself, states.disabled) = (disabled_itself, disabled);
        let editable = element.attribute("contenteditable").map(|it| it.to_ascii_lowercase());
        states.editable = match editable.as_deref() {
            _ if name.namespace() != Namespace::Html => false,
            Some("" | "true" | "plaintext-only") => true,
            Some("false") => false,
            _ => inherited.editable,
        };
        around.in_disabled_fieldset =
            (in_disabled_fieldset || name == Name::FIELDSET && has_disabled, in_disabled_fieldset);
        match name {
            Name::FORM => around.form = id,
            Name::DATALIST => (around.select, around.optgroup) = (NO_NODE, NO_NODE),
            Name::OPTGROUP => around.optgroup = id,
            Name::SELECT => {
                (around.select, around.optgroup) = (id, NO_NODE);
                if !element.has_attribute("multiple") {
                    self.selects
                        .insert(id, (None, is_drop_down(element.attribute("size").as_deref())));
                }
            }
            Name::OPTION => {
                self.option(element, around);
                (around.select, around.optgroup) = (NO_NODE, NO_NODE);
            }
            Name::INPUT | Name::BUTTON => self.input_or_button(element, around.form),
            _ => {}
        }
        around
    }

    fn option(&mut self, option: Node<'_>, around: Inherited) {
        let states = &mut self.states[option.id as usize];
        let is_selected = option.has_attribute("selected");
        match self.selects.get_mut(&around.select) {
            Some((choice, chooses))
                if is_selected || *chooses && choice.is_none() && !states.disabled_itself =>
            {
                *choice = Some(option.id);
            }
            Some(_) => {}
            None => states.checked = is_selected,
        }
    }

    fn input_or_button(&mut self, element: Node<'_>, around: u32) {
        let form = self.owners.of(element, around);
        let is_input = element.record().name == Name::INPUT;
        let states = &mut self.states[element.id as usize];
        let submits = match is_input {
            true => has_type(element, &["submit", "image"]),
            false if has_type(element, &["submit", "button", "reset"]) => {
                has_type(element, &["submit"])
            }
            false => {
                !element.has_attribute("command")
                    && !element.has_attribute("commandfor")
                    && element.parent().is_none_or(|parent| parent.record().name != Name::SELECT)
            }
        };
        states.submits = submits && form != NO_NODE && self.forms_with_default.insert(form);
        if !is_input || !has_type(element, &["checkbox", "radio"]) {
            return;
        }
        let (is_radio, is_checked) =
            (has_type(element, &["radio"]), element.has_attribute("checked"));
        match element.attribute("name").filter(|name| is_radio && !name.is_empty()) {
            Some(name) => {
                let (members, checked) =
                    self.radio_groups.entry((form, name.into_owned())).or_default();
                members.push(element.id);
                *checked = is_checked.then_some(element.id).or(*checked);
            }
            None => (states.checked, states.undecided) = (is_checked, is_radio && !is_checked),
        }
    }

    fn finish(mut self) -> Forms {
        for (members, checked) in self.radio_groups.into_values() {
            for member in members {
                let states = &mut self.states[member as usize];
                (states.checked, states.undecided) = (checked == Some(member), checked.is_none());
            }
        }
        for choice in self.selects.into_values().filter_map(|(choice, _)| choice) {
            self.states[choice as usize].checked = true;
        }
        Forms { states: self.states }
    }
}
