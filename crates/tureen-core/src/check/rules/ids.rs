//! The `id` attribute.

use std::borrow::Cow;
use std::collections::HashMap;

use super::wording::quote;
use super::{Context, Family, Report};
use crate::check::draft::Draft;
use crate::check::intent::{Element, ItemId};
use crate::check::rule::declare_rules;
use crate::spec::Name;
use crate::tokenizer::AttributeRecord;

declare_rules! {
    Markup, on by default;
    Error "duplicate-id" as DUPLICATE_ID: "two elements have the same id" {
        reason: "Links, labels and scripts find only the first element that has an id.",
        bad: "<p id=soup><p id=soup>",
        good: "<p id=leek><p id=miso>",
    }
}

/// With these, a framework shows only one of several elements. So it does with Angular's `*`.
const CONDITIONS: [&str; 6] = ["v-if", "v-else-if", "v-else", "ng-if", "ng-switch-when", "th:if"];
/// How many ancestors, and how many attributes of each, are asked for a condition.
const REACH: usize = 32;

pub struct Ids<'t> {
    /// The first element to have each id, in the page or in one `template` element.
    first_with: HashMap<(Option<ItemId>, Cow<'t, str>), Element<'t>>,
    /// The open `template` elements. The content of each is a document of its own.
    templates: Vec<Element<'t>>,
}

impl<'t> Family<'t> for Ids<'t> {
    fn new(Context { tree, .. }: Context<'t>) -> Self {
        // Growing the table would hash each id again. Few pages have more ids than this.
        let room = tree.items().size_hint().0 / 16;
        Ids { first_with: HashMap::with_capacity(room), templates: Vec::new() }
    }

    #[inline]
    fn element(&mut self, element: Element<'t>, report: &mut Report) {
        let tree = element.tree();
        while self.templates.pop_if(|template| template.ends_before(*element)).is_some() {}
        if let Some(id) = element.attribute("id")
            && !id.value.is_empty()
            && !tree.has_template_syntax(id.value)
            && !element.is_component()
        {
            let key = (self.templates.last().map(|it| it.id()), id.decoded_value(tree.text()));
            let first = self.first_with.entry(key).or_insert(element);
            if !first.accompanies(*element) {
                *first = element;
            } else if *first != element {
                report.extend(duplicate(*first, element, id));
            }
        }
        if element.name() == Name::TEMPLATE {
            self.templates.push(element);
        }
    }
}

pub(super) fn is_conditional(element: Element<'_>) -> bool {
    let names = element.attributes().iter().take(REACH).map(|it| it.name.of(element.tree().text()));
    let is_condition = |name: &str| CONDITIONS.iter().any(|it| it.eq_ignore_ascii_case(name));
    element.lower_case_name() == "ng-template"
        || names.into_iter().any(|name| name.starts_with('*') || is_condition(name))
}

fn duplicate(first: Element<'_>, second: Element<'_>, id: &AttributeRecord) -> Option<Draft> {
    let outwards = [second].into_iter().chain(second.ancestors()).take(REACH);
    if outwards.take_while(|it| first.is_before(**it)).any(is_conditional) {
        return None;
    }
    let tree = second.tree();
    let (value, line) = (quote(id.value.of(tree.text())), first.line());
    let message = format!("the id \"{value}\" is already used on line {line}");
    let draft = DUPLICATE_ID.at(id.span(tree.masked_text()), message);
    let draft = draft.related(first.span(), "first used here");
    Some(draft.help("links, labels and scripts find only the first; rename one, or use a class"))
}
