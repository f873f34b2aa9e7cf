//! What labels, options and other controls ask of one another.

use super::children::is_content;
use super::skeleton::REPEATED_ELEMENT;
use super::templates::{self, Firsts, REACH, Trees, go_together};
use crate::check::Rule;
use crate::check::draft::Draft;
use crate::check::intent::{Element, ItemId};
use crate::check::rule::declare_rules;
use crate::check::rules::given::Given;
use crate::check::rules::wording::quote;
use crate::check::rules::{Context, Family, Report};
use crate::spec::Name;
use crate::spec::content::Categories;

use super::content_models::FORBIDDEN_DESCENDANT;

declare_rules! {
    Conformance, off by default;
    Error "ambiguous-label" as AMBIGUOUS_LABEL: "this label holds a control that it does not label" {
        reason: "A label names one control: that of its for attribute, or else the first inside \
            it. Any other control in it looks labelled, but has no name.",
        bad: "<label>Name <input name=first> <input name=last></label>",
        good: "<label>First <input name=first></label> <label>Last <input name=last></label>",
    }
    Error "exclusive-attribute" as EXCLUSIVE_ATTRIBUTE: "only one of these elements may have this attribute" {
        reason: "One element can have the focus, one option of a drop-down be selected, one track \
            be the default and one `<details>` of a group be open. A browser overrules the others.",
        bad: "<label>Soup <select><option selected>Leek<option selected>Pea</select></label>",
        good: "<label>Soup <select><option selected>Leek<option>Pea</select></label>",
    }
    Error "missing-placeholder-option" as MISSING_PLACEHOLDER_OPTION:
        "this required drop-down has no option that stands for no choice" {
        reason: "A drop-down always has an option selected. Unless the first has an empty value, \
            required has no effect, and the user may send a choice that they never made.",
        bad: "<label>Soup <select required><option>Leek</select></label>",
        good: "<label>Soup <select required><option value=\"\">Choose<option>Leek</select></label>",
    }
}

/// A set of elements of which only one may have some attribute, or be there at all.
#[derive(PartialEq, Eq, Hash)]
enum Set {
    /// By the dialog, popover or `template` that it is in.
    Autofocus(Option<ItemId>),
    Selected(ItemId),
    /// By the media element and the kind.
    DefaultTrack(ItemId, &'static str),
    /// By the media element, and the kind, language and label.
    Track(ItemId, [Option<String>; 3]),
    /// By the `template` that it is in, and the name.
    Open(Option<ItemId>, String),
}

pub struct Forms<'t> {
    trees: Trees<'t>,
    firsts: Firsts<'t, Set>,
    /// The open dialogs and popovers, each of which may have an element with `autofocus`.
    focus_roots: Vec<Element<'t>>,
    /// The latest label, and what its `for` says.
    label: Option<(Element<'t>, Given<'t>)>,
    control_in_label: Option<Element<'t>>,
    /// The latest `select`, unless it may have `multiple`.
    select: Option<Element<'t>>,
}

impl<'t> Family<'t> for Forms<'t> {
    const ALSO_REPORTS: &'static [Rule] = &[REPEATED_ELEMENT, FORBIDDEN_DESCENDANT];

    fn new(_: Context<'t>) -> Self {
        let (trees, focus_roots, label, control_in_label, select) = Default::default();
        Forms { trees, firsts: Firsts::new(), focus_roots, label, control_in_label, select }
    }

    #[inline]
    fn element(&mut self, element: Element<'t>, report: &mut Report) {
        let template = self.trees.enter(element);
        report.extend(self.autofocus(element, template));
        if Categories::of(element.name()).has(Categories::LABELABLE) {
            report.extend(self.control(element, template));
        }
        match element.name() {
            Name::LABEL if !element.is_at_fault() => {
                (self.label, self.control_in_label) = (Some((element, element.given("for"))), None);
            }
            Name::SELECT if !element.is_at_fault() => {
                self.select = Some(element).filter(|it| it.lacks("multiple"));
                report.extend(self.select.and_then(missing_placeholder));
            }
            Name::OPTION if has(element, "selected") => {
                let select = self.select.filter(|&it| is_inside(element, it, template));
                let set = select.map(|it| Set::Selected(it.id()));
                report.extend(set.and_then(|it| {
                    self.exclusive(it, element, "selected", "option of a <select> without multiple")
                }));
            }
            Name::TRACK => report.extend(self.track(element)),
            Name::DETAILS => report.extend(self.details(element, template)),
            _ => {}
        }
    }
}

/// Whether the attribute is surely there. What a template prints for a boolean may take it away.
#[inline(always)]
fn has(element: Element<'_>, attribute: &str) -> bool {
    element.attribute(attribute).is_some() && element.given(attribute).known().is_some()
}

/// Whether `element`, which comes later and is in `template`, is in `outer` and in the same tree.
fn is_inside(element: Element<'_>, outer: Element<'_>, template: Option<Element<'_>>) -> bool {
    !outer.ends_before(*element) && template.is_none_or(|it| it.is_before(*outer))
}

/// Whether a user can give the element a label.
pub fn is_labelable(element: Element<'_>) -> bool {
    Categories::of(element.name()).has(Categories::LABELABLE)
        && !(element.name() == Name::INPUT && element.given("type").is("hidden"))
}

/// Whether a `select` shows one option at a time. `None` if a template decides that.
pub fn is_drop_down(select: Element<'_>) -> Option<bool> {
    match (select.given("size"), select.given("multiple")) {
        (Given::Known(size), _) => size.trim_ascii().parse::<u32>().ok().map(|size| size <= 1),
        (Given::Absent, Given::Absent) => Some(true),
        (Given::Absent, Given::Known(_)) => Some(false),
        _ => None,
    }
}

impl<'t> Forms<'t> {
    fn exclusive(
        &mut self,
        set: Set,
        element: Element<'t>,
        attribute: &str,
        among: &str,
    ) -> Option<Draft> {
        let first = self.firsts.repeated_by(set, element)?;
        let span = element.attribute(attribute)?.span(element.tree().masked_text());
        let draft = EXCLUSIVE_ATTRIBUTE.at(span, format!("only one {among} may have {attribute}"));
        Some(draft.related(first.span(), "this has it too"))
    }

    #[inline]
    fn autofocus(&mut self, element: Element<'t>, template: Option<Element<'t>>) -> Option<Draft> {
        let name = element.name();
        // A component or a custom element may be a dialog.
        if name == Name::DIALOG || !name.is_known() || element.attribute("popover").is_some() {
            while self.focus_roots.pop_if(|root| root.ends_before(*element)).is_some() {}
            self.focus_roots.push(element);
        }
        if !has(element, "autofocus") {
            return None;
        }
        while self.focus_roots.pop_if(|root| root.ends_before(*element)).is_some() {}
        let root = self.focus_roots.last().map(|it| it.id()).max(template.map(|it| it.id()));
        self.exclusive(
            Set::Autofocus(root),
            element,
            "autofocus",
            "element of a page, dialog or popover",
        )
    }

    fn control(&mut self, control: Element<'t>, template: Option<Element<'t>>) -> Option<Draft> {
        let (label, target) =
            self.label.as_ref().filter(|it| is_inside(control, it.0, template))?;
        if control.name() == Name::INPUT && control.given("type").may_be("hidden")
            || control.parent().is_some_and(|it| it.name() == Name::SELECT)
        {
            return None;
        }
        let (shown, id) = (control.show(), control.given("id"));
        let earlier = self.control_in_label.replace(control);
        let draft = match target.known() {
            Some(target) if id.is_absent() || id.known().is_some_and(|id| id != target) => {
                let message =
                    format!("this {shown} is in a label that is for \"{}\"", quote(target));
                AMBIGUOUS_LABEL
                    .at(control.span(), message)
                    .help("give it that id, or move it out of the label")
            }
            Some(_) => return None,
            None => {
                earlier.filter(|it| go_together(**it, *control))?;
                let message = format!("this {shown} is not the first control in its label");
                AMBIGUOUS_LABEL
                    .at(control.span(), message)
                    .help("give each control a label of its own")
            }
        };
        Some(draft.related(label.span(), "the label starts here"))
    }

    fn track(&mut self, track: Element<'t>) -> Option<Draft> {
        let media = track.parent()?.id();
        let [kind, language, label] = ["kind", "srclang", "label"].map(|it| track.given(it));
        let group = match kind.known().map(str::to_ascii_lowercase).as_deref() {
            _ if kind.is_unknown() => return None,
            None | Some("subtitles" | "captions") => Some("subtitles"),
            Some("descriptions") => Some("descriptions"),
            Some("chapters") => Some("chapters"),
            Some(_) => None,
        };
        let set = group.filter(|_| has(track, "default")).map(|it| Set::DefaultTrack(media, it));
        let second_default =
            set.and_then(|it| self.exclusive(it, track, "default", "<track> of a kind"));
        if second_default.is_some() || language.is_unknown() || label.is_unknown() {
            return second_default;
        }
        let kind = Some(kind.known().unwrap_or("subtitles").to_ascii_lowercase());
        let traits =
            [kind, language.known().map(str::to_ascii_lowercase), label.known().map(str::to_owned)];
        let first = self.firsts.repeated_by(Set::Track(media, traits), track)?;
        let draft = REPEATED_ELEMENT
            .at(track.span(), "another <track> has the same kind, srclang and label");
        Some(draft.related(first.span(), "the first is here").help("give each a label of its own"))
    }

    fn details(&mut self, details: Element<'t>, template: Option<Element<'t>>) -> Option<Draft> {
        let name = details.given("name");
        let group = name.known().filter(|it| !it.is_empty())?;
        let mut outwards = details.ancestors().take(REACH).take_while(|&it| Some(it) != template);
        let is_in_group = |it: &Element<'_>| {
            it.name() == Name::DETAILS && it.attributes().len() <= REACH && it.given("name") == name
        };
        if let Some(outer) = outwards.find(is_in_group) {
            let message = "<details> is not allowed inside another of the same name";
            let draft = FORBIDDEN_DESCENDANT
                .at(details.span(), message)
                .related(outer.span(), "it is inside this");
            return Some(draft.help("opening it would close the outer one; give it another name"));
        }
        let set = has(details, "open")
            .then(|| Set::Open(template.map(|it| it.id()), group.to_owned()))?;
        self.exclusive(set, details, "open", "<details> of a name")
    }
}

fn missing_placeholder(select: Element<'_>) -> Option<Draft> {
    if !has(select, "required") || is_drop_down(select) != Some(true) {
        return None;
    }
    let inside = std::iter::successors(select.next(), |it| it.next())
        .take_while(|&it| !select.ends_before(it));
    let mut stops = inside.filter(|&it| {
        it.as_element().is_some() && matches!(it.name(), Name::OPTION | Name::SELECT)
            || templates::is_placeholder(it)
    });
    let place = match stops.next() {
        None if templates::has_directive(select) => return None,
        None => select,
        Some(first) => {
            let option = first.as_element().filter(|it| it.name() == Name::OPTION)?;
            let has_value = match option.given("value") {
                Given::Known(value) => !value.is_empty(),
                Given::Absent => option.children().any(is_content),
                Given::Computed | Given::Maybe => return None,
            };
            let is_in_group = option.parent().is_some_and(|it| it.name() == Name::OPTGROUP);
            Some(option)
                .filter(|&it| (has_value || is_in_group) && !templates::has_directive(it))?
        }
    };
    let message = "the first option of a required <select> must have an empty value";
    let draft = MISSING_PLACEHOLDER_OPTION.at(place.span(), message);
    Some(draft.help("start with an option such as <option value=\"\">Choose one</option>"))
}
