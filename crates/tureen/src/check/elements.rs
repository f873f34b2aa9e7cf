//! What is wrong with single elements: their names, ids and URLs.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::branches::Branches;
use super::diagnostic::{Finding, quote};
use super::page::{NONE, Page};
use super::pairing::Tree;
use super::{addresses, rules, vocabulary};
use crate::names::{Name, Traits};
use crate::probe;

/// With these, a framework shows only one of several elements.
const CONDITIONS: [&str; 6] = ["v-if", "v-else-if", "v-else", "*ngif", "ng-if", "th:if"];

pub(super) fn report(page: &Page<'_>, tree: &Tree, branches: &Branches, found: &mut Vec<Finding>) {
    let mut ids: HashMap<(u32, Cow<'_, str>), u32> = HashMap::new();
    let mut templates: Vec<u32> = Vec::new();
    // What a name deserves is worked out once.
    let mut verdicts: Vec<Option<Verdict>> = Vec::new();
    for (mark, index) in page.marks.iter().zip(0..).filter(|(mark, _)| mark.is_element()) {
        probe::step();
        if !mark.is_foreign {
            let slot = mark.name.key() >> 2;
            verdicts.resize(verdicts.len().max(slot + 1), None);
            let verdict = *verdicts[slot].get_or_insert_with(|| Verdict::on(page, index));
            if !matches!(verdict, Verdict::Fine) {
                found.extend(verdict.finding(page, tree, index));
            }
        }
        addresses::report(page, index, mark, found);
        while templates.pop_if(|template| tree.link(*template).next <= index).is_some() {}
        if let Some(id) = page.attribute(index, "id")
            && !id.value.is_empty()
            && !page.has_template_syntax(id.value)
        {
            // The content of a `template` is a document of its own.
            let scope = templates.last().copied().unwrap_or(NONE);
            match ids.entry((scope, id.decoded_value(page.text))) {
                Entry::Vacant(entry) => _ = entry.insert(index),
                Entry::Occupied(first) if branches.accompanies(*first.get(), index) => {
                    found.extend(duplicate_id(page, *first.get(), index));
                }
                Entry::Occupied(mut first) => _ = first.insert(index),
            }
        }
        if mark.name == Name::TEMPLATE {
            templates.push(index);
        }
    }
}

fn duplicate_id(page: &Page<'_>, first: u32, second: u32) -> Option<Finding> {
    if CONDITIONS.iter().any(|name| page.attribute(second, name).is_some()) {
        return None;
    }
    let id = page.attribute(second, "id")?;
    let (value, line) = (quote(id.value.of(page.text)), page.line_of(first));
    let message = format!("the id \"{value}\" is already used on line {line}");
    let finding = Finding::new(rules::DUPLICATE_ID, id.span(page.masked), message);
    let finding = finding.related(page.span(first), "first used here");
    Some(finding.help("links, labels and scripts find only the first; rename one, or use a class"))
}

#[derive(Clone, Copy)]
enum Verdict {
    Fine,
    Obsolete(&'static str),
    /// Holds the element that was probably meant.
    Unknown(Option<Name>),
}

impl Verdict {
    fn on(page: &Page<'_>, element: u32) -> Verdict {
        let text = page.lower_case_name(element);
        if let Some(advice) = vocabulary::successor(text) {
            return Verdict::Obsolete(advice);
        }
        if vocabulary::is_html(page.name(element)) || text.contains(['-', ':']) || page.is_xml {
            return Verdict::Fine;
        }
        let names = &page.tape.names;
        let similar = Name::known().filter(|&name| {
            vocabulary::is_html(name) && vocabulary::is_one_slip_apart(names.text(name), text)
        });
        Verdict::Unknown(
            similar.max_by_key(|&name| (names.text(name).len(), name.is(Traits::BLOCK))),
        )
    }

    fn finding(self, page: &Page<'_>, tree: &Tree, element: u32) -> Option<Finding> {
        let (rule, problem, help) = match self {
            Verdict::Fine => return None,
            Verdict::Obsolete(advice) => (rules::OBSOLETE_ELEMENT, " is obsolete", advice.into()),
            Verdict::Unknown(_) if is_misspelling(page, tree, element) => return None,
            Verdict::Unknown(meant) => {
                let help = meant
                    .map_or(Cow::from("a custom element needs a hyphen in its name"), |name| {
                        format!("did you mean <{}>?", page.tape.names.text(name)).into()
                    });
                (rules::UNKNOWN_ELEMENT, " is not an HTML element", help)
            }
        };
        Some(Finding::new(rule, page.span(element), page.show(element) + problem).help(help))
    }
}

/// Whether its end tag has another name, which is reported already.
fn is_misspelling(page: &Page<'_>, tree: &Tree, element: u32) -> bool {
    let end = tree.link(element).partner;
    end != NONE && page.name(end) != page.name(element)
}
