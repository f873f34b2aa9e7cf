//! Conditions on links, list items and `time`.

use super::INVALID_DATE;
use super::tag::{Tag, has_placeholder};
use super::values::dates;
use crate::check::intent::Kind;
use crate::check::rules::conformance::is_blank_to_fill;
use crate::check::rules::wording::quote;
use crate::spec::Name;
use crate::tokenizer::Decoding;

/// What describes a link, and so means nothing without one.
const OF_A_LINK: [&str; 7] =
    ["target", "download", "ping", "rel", "hreflang", "type", "referrerpolicy"];

/// For `a` and `area`.
#[inline]
pub fn anchor(tag: &mut Tag<'_, '_>) {
    if !tag.lacks("href") {
        return;
    }
    // To RDFa, `rel` relates any two things.
    let is_rdfa = tag.has("resource") || tag.has("about");
    if let Some(name) = OF_A_LINK.iter().find(|&&it| tag.has(it) && !(is_rdfa && it == "rel")) {
        tag.need("href", &format!("for its `{name}` to mean anything"));
    }
}

#[inline]
pub fn list_item(tag: &mut Tag<'_, '_>) {
    if tag.element.attribute("value").is_some()
        && tag.element.parent().is_some_and(|it| matches!(it.name(), Name::UL | Name::MENU))
    {
        tag.forbid("value", "outside <ol>, where it is the item's number");
    }
}

/// Without `datetime`, the text itself must be in the format for programs.
pub fn time(tag: &mut Tag<'_, '_>) {
    let (element, tree) = (tag.element, tag.element.tree());
    let Some(content) = tag.content().filter(|_| tag.lacks("datetime")) else { return };
    if element.children().any(|child| child.as_element().is_some()) {
        return tag.need("datetime", "since it holds more than text");
    }
    let texts = element.children().filter(|child| child.kind() == Kind::Text);
    let written: String = texts.map(|text| text.source()).collect();
    // A directive such as `x-text` may fill an empty one.
    let may_be_filled = written.is_empty() && (tree.is_template() || !element.is_literal());
    if tree.has_template_syntax(content) || has_placeholder(&written) || may_be_filled {
        return;
    }
    if let Err(flaw) = dates::any(&Decoding::Attribute.apply(&written))
        && flaw.rule == INVALID_DATE
        && !is_blank_to_fill(element)
    {
        let message = format!("the text \"{}\" of <time>: {}", quote(&written), flaw.why);
        let draft = INVALID_DATE.at(element.span(), message);
        tag.report.push(draft.help("keep the text for people, and add `datetime` for programs"));
    }
}
