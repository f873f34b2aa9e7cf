//! Faults that the rules of two groups both find, such as a missing `alt`.

use std::collections::HashSet;

use self::Where::{About, AtWrapperInList, InPage, InTag, Labelled, Overlapping};
use super::declared::*;
use crate::check::Rule;
use crate::check::draft::Draft;
use crate::check::intent::{Element, IntendedTree};
use crate::check::rule::RuleSet;
use crate::check::rules::attributes::{
    INVALID_AUTOCOMPLETE, INVALID_LANGUAGE, MISSING_ATTRIBUTE, UNKNOWN_ATTRIBUTE,
};
use crate::check::rules::children::{MISSING_CHILD, MISSING_TEXT};
use crate::check::rules::content_models::{ELEMENT_NOT_ALLOWED, FORBIDDEN_DESCENDANT};
use crate::check::rules::id_references::{MISSING_TARGET, WRONG_TARGET};
use crate::check::rules::skeleton::REPEATED_ELEMENT;
use crate::spec::Name;
use crate::spec::aria::State;

/// Where the other diagnostic is, if it has the same cause.
#[derive(Clone, Copy)]
enum Where {
    Overlapping,
    InTag,
    /// In the same tag, with this [subject](Draft::subject).
    About(&'static str),
    /// At the `div` of `<ul><div><li>`, if this one is at the `li`.
    AtWrapperInList,
    /// In the same tag, if this one is about `aria-labelledby`.
    Labelled,
    /// Anywhere, with this subject. Only for a rule that reports once in a page.
    InPage(&'static str),
}

/// The first rule gives way to the second. An error never gives way to a warning.
const GIVES_WAY: &[(Rule, Rule, Where)] = &[
    (UNNAMED_IMAGE, MISSING_ATTRIBUTE, About("alt")),
    (UNNAMED_IMAGE_LINK, MISSING_ATTRIBUTE, About("alt")),
    (UNNAMED_IMAGE_BUTTON, MISSING_ATTRIBUTE, About("alt")),
    (UNNAMED_LINK, MISSING_ATTRIBUTE, About("alt")),
    (UNNAMED_BUTTON, MISSING_ATTRIBUTE, About("value")),
    (ROLE_NOT_ALLOWED, MISSING_ATTRIBUTE, About("alt")),
    (ARIA_ATTRIBUTE_NOT_ALLOWED, MISSING_ATTRIBUTE, About("alt")),
    (UNNAMED_IMAGE, UNKNOWN_ATTRIBUTE, About("alt")),
    (UNNAMED_IMAGE_LINK, UNKNOWN_ATTRIBUTE, About("alt")),
    (UNKNOWN_LANGUAGE, INVALID_LANGUAGE, Overlapping),
    (UNKNOWN_PAGE_LANGUAGE, INVALID_LANGUAGE, Overlapping),
    (UNKNOWN_INPUT_PURPOSE, INVALID_AUTOCOMPLETE, Overlapping),
    (UNTITLED_PAGE, MISSING_TEXT, Overlapping),
    (UNTITLED_PAGE, MISSING_CHILD, InPage("title")),
    (BROKEN_HEADERS, MISSING_TARGET, Overlapping),
    (BROKEN_HEADERS, WRONG_TARGET, Overlapping),
    (MISPLACED_ROLE, ELEMENT_NOT_ALLOWED, Overlapping),
    (ROLE_HAS_WRONG_CHILD, ELEMENT_NOT_ALLOWED, Overlapping),
    (ROLE_HAS_WRONG_CHILD, ROLE_NOT_ALLOWED, Overlapping),
    (ROLE_HAS_WRONG_CHILD, ELEMENT_NOT_ALLOWED, AtWrapperInList),
    (MISNESTED_ROLE, ELEMENT_NOT_ALLOWED, Overlapping),
    (MISNESTED_ROLE, ROLE_NOT_ALLOWED, Overlapping),
    (ROLE_LACKS_PARENT, ROLE_NOT_ALLOWED, Overlapping),
    (DECORATIVE_BUT_EXPOSED, ROLE_NOT_ALLOWED, Overlapping),
    (DECORATIVE_BUT_EXPOSED, ARIA_ATTRIBUTE_NOT_ALLOWED, InTag),
    (DISCOURAGED_ARIA, ROLE_NOT_ALLOWED, Overlapping),
    (DANGLING_ARIA_REFERENCE, ARIA_ATTRIBUTE_NOT_ALLOWED, Overlapping),
    (DANGLING_ARIA_REFERENCE, UNNAMED_FIELD, Labelled),
    (DANGLING_ARIA_REFERENCE, UNNAMED_BUTTON, Labelled),
    (DANGLING_ARIA_REFERENCE, UNNAMED_LINK, Labelled),
    (DANGLING_ARIA_REFERENCE, UNNAMED_IMAGE, Labelled),
    (FOCUSABLE_IN_CONTROL, FORBIDDEN_DESCENDANT, Overlapping),
    (DUPLICATE_LANDMARK, REPEATED_ELEMENT, Overlapping),
    (NESTED_LANDMARK, FORBIDDEN_DESCENDANT, Overlapping),
    (NESTED_LANDMARK, ELEMENT_NOT_ALLOWED, Overlapping),
];

/// Drops each diagnostic of this family whose cause another has reported. They are in source order.
pub fn merge(tree: &IntendedTree<'_>, rules: &RuleSet, drafts: &mut Vec<Draft>) {
    if drafts.iter().all(|draft| draft.rule.is_default()) {
        return;
    }
    // The controls that a label's wrong `for` was meant to name.
    let wrong_labels = drafts.iter().filter(|it| {
        it.subject == Some("label") && it.rule == MISSING_TARGET && rules.has(MISSING_TARGET)
    });
    let meant: HashSet<_> = wrong_labels.flat_map(|it| &it.related).map(|it| it.0.start).collect();
    let is_repeat = |draft: &Draft| {
        if meant.contains(&draft.span.start)
            && [UNNAMED_FIELD, UNNAMED_BUTTON].contains(&draft.rule)
        {
            return true;
        }
        let mut rows = GIVES_WAY.iter().filter(|row| row.0 == draft.rule);
        rows.any(|&(_, cause, place)| {
            let item = tree.item_at(draft.span.start);
            let tag = match place {
                AtWrapperInList => match item.and_then(|it| it.parent()).filter(is_in_list) {
                    Some(wrapper) => wrapper.span(),
                    None => return false,
                },
                _ => item.map_or(draft.span, |it| it.span()),
            };
            let before = |offset| drafts.partition_point(|it| it.span.start < offset);
            let near = match place {
                InPage(_) => &drafts[..],
                _ => &drafts[before(tag.start)..before(tag.end)],
            };
            let mut others = near.iter().filter(|it| it.rule == cause && rules.has(cause));
            others.any(|other| match place {
                Overlapping => {
                    other.span.start < draft.span.end && draft.span.start < other.span.end
                }
                InTag | AtWrapperInList => true,
                About(subject) | InPage(subject) => other.subject == Some(subject),
                Labelled => draft.subject == Some(State::Labelledby.name()),
            })
        })
    };
    let mut repeats = drafts.iter().map(is_repeat).collect::<Vec<_>>().into_iter();
    drafts.retain(|_| repeats.next() != Some(true));
}

fn is_in_list(element: &Element<'_>) -> bool {
    element.parent().is_some_and(|it| matches!(it.name(), Name::UL | Name::OL | Name::MENU))
}
