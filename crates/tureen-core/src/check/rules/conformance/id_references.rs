//! Attributes that name another element of the page.

use std::borrow::Cow;
use std::collections::HashMap;

use super::forms::is_labelable;
use super::skeleton;
use super::templates::{self, REACH, Trees};
use crate::check::draft::Draft;
use crate::check::intent::{Element, IntendedTree, Item, ItemId};
use crate::check::rule::declare_rules;
use crate::check::rules::near_miss::near_miss;
use crate::check::rules::wording::quote;
use crate::check::rules::{Context, Family, Report};
use crate::spec::Name;

declare_rules! {
    Conformance, off by default;
    Error "missing-target" as MISSING_TARGET: "no element has the id or the name that this refers to" {
        reason: "A label, a list of suggestions or a button whose target is not there does nothing, \
            and gives no sign of that.",
        bad: "<!doctype html><title>Order</title><label for=suop>Soup</label><input id=soup>",
        good: "<label for=soup>Soup</label><input id=soup>",
    }
    Error "wrong-target" as WRONG_TARGET: "this refers to an element of the wrong kind" {
        reason: "Each of these attributes works only with one kind of element: for with a control, \
            list with a `<datalist>`, form with a `<form>`, and headers with a `<th>` of the same table.",
        bad: "<label for=soup>Soup</label><div id=soup><input></div>",
        good: "<label for=soup>Soup</label><div><input id=soup></div>",
    }
}

/// Each search for a near miss reads every id, so only the first few misses get one.
const MOST_SUGGESTIONS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Anything,
    Control,
    Form,
    Datalist,
    Popover,
    /// A header of this table.
    Header(Option<ItemId>),
    Map,
}

struct Reference<'t> {
    element: Element<'t>,
    attribute: &'static str,
    wanted: Wanted,
    /// The `template` that it is in.
    tree: Option<ItemId>,
}

/// By the `template` that it is in, whether it is the name of a `map`, and the id or name.
type Key<'t> = (Option<ItemId>, bool, Cow<'t, str>);

pub struct IdReferences<'t> {
    tree: &'t IntendedTree<'t>,
    trees: Trees<'t>,
    references: Vec<Reference<'t>>,
}

impl<'t> Family<'t> for IdReferences<'t> {
    fn new(Context { tree, .. }: Context<'t>) -> Self {
        IdReferences { tree, trees: Trees::default(), references: Vec::new() }
    }

    #[inline]
    fn element(&mut self, element: Element<'t>, _: &mut Report) {
        let tree = self.trees.enter(element).map(|it| it.id());
        let mut note = |attribute: &'static str, wanted| {
            if element.attribute(attribute).is_some() {
                self.references.push(Reference { element, attribute, wanted, tree });
            }
        };
        let name = element.name();
        match name {
            Name::LABEL => note("for", Wanted::Control),
            Name::OUTPUT => note("for", Wanted::Anything),
            Name::INPUT => note("list", Wanted::Datalist),
            Name::BUTTON => note("commandfor", Wanted::Anything),
            Name::IMG => note("usemap", Wanted::Map),
            Name::TD | Name::TH if element.attribute("headers").is_some() => {
                note("headers", Wanted::Header(table_of(element)))
            }
            _ => {}
        }
        if matches!(name, Name::BUTTON | Name::INPUT) {
            note("popovertarget", Wanted::Popover);
        }
        if matches!(
            name,
            Name::BUTTON
                | Name::FIELDSET
                | Name::INPUT
                | Name::OBJECT
                | Name::OUTPUT
                | Name::SELECT
                | Name::TEXTAREA
        ) {
            note("form", Wanted::Form);
        }
    }

    fn finish(&mut self, report: &mut Report) {
        if self.references.is_empty() {
            return;
        }
        let mut targets = Targets::of(self.tree);
        for reference in &self.references {
            let given = reference.element.given(reference.attribute);
            let Some(value) = given.known() else { continue };
            report.extend(match reference.wanted {
                // A value with no `#` has the wrong syntax, which another rule reports.
                Wanted::Map => {
                    value.strip_prefix('#').and_then(|name| targets.judge(reference, name))
                }
                _ if reference.attribute == "headers"
                    || reference.element.name() == Name::OUTPUT =>
                {
                    value.split_ascii_whitespace().find_map(|id| targets.judge(reference, id))
                }
                _ => targets.judge(reference, value),
            });
        }
    }
}

fn table_of(cell: Element<'_>) -> Option<ItemId> {
    cell.ancestors().take(REACH).find(|it| it.name() == Name::TABLE).map(|it| it.id())
}

struct Targets<'t> {
    tree: &'t IntendedTree<'t>,
    /// `None` if several elements have the id, which is a mistake of its own or a template's choice.
    by_key: HashMap<Key<'t>, Option<Element<'t>>>,
    /// The elements outside any `template` that have an id or are a `map`, in source order.
    named: Vec<Element<'t>>,
    /// Whether these are all that the page will have. It is worked out at the first miss.
    is_complete: Option<bool>,
    suggestions: usize,
}

impl<'t> Targets<'t> {
    fn of(tree: &'t IntendedTree<'t>) -> Self {
        let (mut by_key, mut named, mut trees) = (HashMap::new(), Vec::new(), Trees::default());
        for element in tree.items().filter_map(Item::as_element) {
            let template = trees.enter(element).map(|it| it.id());
            let mut add = |is_map, value| {
                by_key
                    .entry((template, is_map, value))
                    .and_modify(|it| *it = None)
                    .or_insert(Some(element));
                named.extend(template.is_none().then_some(element));
            };
            if let Some(id) = element.value("id") {
                add(false, id);
            }
            if element.name() == Name::MAP
                && let Some(name) = element.value("name")
            {
                add(true, name);
            }
        }
        Targets { tree, by_key, named, is_complete: None, suggestions: 0 }
    }

    fn judge(&mut self, reference: &Reference<'t>, id: &str) -> Option<Draft> {
        let Reference { element, attribute, wanted, tree } = *reference;
        let span = element.attribute(attribute)?.span(self.tree.masked_text());
        let by_key: &HashMap<Key<'_>, _> = &self.by_key;
        let target = by_key.get(&(tree, wanted == Wanted::Map, Cow::Borrowed(id))).copied();
        // An empty value has the wrong syntax, and a label around a control is an `ambiguous-label`.
        let is_explained = || id.is_empty() || wanted == Wanted::Control && holds_control(element);
        match target {
            Some(target) => {
                let target = target?;
                let needed = unmet(wanted, target).filter(|_| !is_explained())?;
                let is_hidden = target.name() == Name::INPUT && wanted == Wanted::Control;
                let shown = if is_hidden { "a hidden <input>".to_owned() } else { target.show() };
                let message =
                    format!("{attribute} must name {needed}, but \"{}\" is {}", quote(id), shown);
                Some(WRONG_TARGET.at(span, message).related(target.span(), "this has that id"))
            }
            // A copy of a `template` may be put beside its target.
            None if tree.is_some() || is_explained() || !self.is_complete() => None,
            None => {
                let message = match wanted {
                    Wanted::Map => format!("no <map> has the name \"{}\"", quote(id)),
                    _ => format!("no element has the id \"{}\"", quote(id)),
                };
                let mut draft = MISSING_TARGET.at(span, message);
                if wanted == Wanted::Control {
                    draft = draft.about("label");
                }
                Some(if let Some(control) = control_without_id(reference, id) {
                    let draft = draft.related(control.span(), "this has that name, but no id");
                    draft.help(format!("add id=\"{}\" to the control", quote(id)))
                } else if let Some((target, meant)) = self.meant_target(id, wanted) {
                    let draft = draft.related(target.span(), "this was probably meant");
                    draft.help(format!("did you mean \"{}\"?", quote(meant)))
                } else {
                    draft
                })
            }
        }
    }

    fn is_complete(&mut self) -> bool {
        let tree = self.tree;
        *self.is_complete.get_or_insert_with(|| {
            let may_add_ids = |item: Item<'_>| {
                templates::is_placeholder(item)
                    || item
                        .as_element()
                        .is_some_and(|it| it.given("id").is_unknown() || templates::is_swapped(it))
            };
            skeleton::is_page(tree)
                && !tree.is_template()
                && !tree.is_cut_short()
                && !tree.items().any(may_add_ids)
        })
    }

    /// The element that would do as the target and is named nearly so, with that id or name.
    fn meant_target(&mut self, id: &str, wanted: Wanted) -> Option<(Element<'t>, &'t str)> {
        self.suggestions += 1;
        if self.suggestions > MOST_SUGGESTIONS {
            return None;
        }
        let mut candidates = self.named.iter().filter_map(|&element| {
            let name = match wanted {
                Wanted::Map => element.attribute("name").filter(|_| element.name() == Name::MAP),
                _ => element.attribute("id").filter(|_| unmet(wanted, element).is_none()),
            };
            Some((element, name?.value.of(self.tree.text())))
        });
        let meant = near_miss(id, candidates.clone().map(|(_, name)| name))?.meant;
        candidates.find(|&(_, name)| name == meant)
    }
}

/// The control near a label, in `<label for=mail>Mail</label><input name=mail>`.
fn control_without_id<'t>(label: &Reference<'t>, id: &str) -> Option<Element<'t>> {
    const NEAR: usize = 16;
    let after = std::iter::successors(label.element.next(), |it| it.next()).take(NEAR);
    let before = std::iter::successors(label.element.previous(), |it| it.previous()).take(NEAR);
    let is_meant = |it: &Element<'_>| {
        it.attributes().len() <= REACH
            && it.attribute("name").is_some_and(|name| name.value.of(it.tree().text()) == id)
            && it.lacks("id")
            && is_labelable(*it)
    };
    let mut near = after.chain(before).filter_map(Item::as_element);
    (label.wanted == Wanted::Control).then(|| near.find(is_meant))?
}

fn holds_control(label: Element<'_>) -> bool {
    let inside = std::iter::successors(label.next(), |it| it.next()).take(REACH);
    inside.take_while(|&it| !label.ends_before(it)).filter_map(Item::as_element).any(is_labelable)
}

/// What the target should have been, if it is not.
fn unmet(wanted: Wanted, target: Element<'_>) -> Option<&'static str> {
    // Many references may name one element, so each reads only a short tag.
    if target.attributes().len() > REACH || templates::is_replaced(target) {
        return None;
    }
    let (fits, needed) = match wanted {
        Wanted::Anything | Wanted::Map => return None,
        // A custom element may be a form control.
        Wanted::Control => {
            (is_labelable(target) || target.lower_case_name().contains('-'), "a form control")
        }
        Wanted::Form => (target.name() == Name::FORM, "a <form>"),
        Wanted::Datalist => (target.name() == Name::DATALIST, "a <datalist>"),
        Wanted::Popover => (!target.lacks("popover"), "an element with popover"),
        Wanted::Header(table) => {
            (target.name() == Name::TH && table_of(target) == table, "a <th> of the same table")
        }
    };
    (!fits).then_some(needed)
}
