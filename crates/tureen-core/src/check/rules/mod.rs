//! The rules, one family in each file.
//!
//! To add a rule, give it an entry in its family's `declare_rules!`, report it from one of the
//! [`Family`] methods, and write `crates/tureen/tests/fixtures/check/CODE.html`. A new family is a
//! file like `ids.rs`, and is named twice below. A rule that is new since the first release is
//! `off by default`, and its family goes at the end of the list.

pub(super) mod aria;
mod attributes;
mod blocks;
mod characters;
mod comments;
mod conformance;
mod css_properties;
mod doctypes;
mod end_tags;
mod ids;
mod ignore_comments;
mod merge_conflicts;
mod names;
mod placement;
mod references;
mod self_closing;
mod tags;
mod unclosed;
mod urls;

// What the families share.
mod given;
mod less_than_in_text;
mod near_miss;
mod not_html;
mod page_part;
mod walk;
mod wording;

use self::conformance::{
    children, content_models, foreign_attributes, forms, id_references, mathml, normalization,
    skeleton, table_model,
};
use self::walk::{Context, Family, Report, families};
use super::draft::Draft;
use super::intent::{IntendedTree, Item, Kind};
use super::rule::RuleSet;
use crate::Dialect;
use crate::spec::Name;

// This is the order of `Rule::all`, and of diagnostics that start at one place.
families! {
    unclosed::UnclosedElements,
    end_tags::EndTags,
    self_closing::SelfClosing,
    placement::Placement,
    merge_conflicts::MergeConflicts,
    ids::Ids,
    names::Names,
    ignore_comments::IgnoreComments,
    urls::Urls,
    tags::Tags,
    comments::Comments,
    references::References,
    characters::Characters,
    doctypes::Doctypes,
    blocks::TemplateBlocks,
    content_models::ContentModels,
    children::Children,
    skeleton::Skeleton,
    table_model::TableModel,
    forms::Forms,
    id_references::IdReferences,
    mathml::MathMl,
    foreign_attributes::ForeignAttributes,
    normalization::Normalization,
    attributes::Attributes,
    css_properties::CssProperties,
    aria::Aria,
}

/// Whether it is a warning about what the HTML Standard forbids, and so an error if the
/// conformance group is enabled. The W3C's ruby extension still allows `rb` and `rtc`.
pub(super) fn breaks_conformance(tree: &IntendedTree<'_>, draft: &Draft) -> bool {
    let is_ruby = |item: Item<'_>| matches!(item.name(), Name::RB | Name::RTC);
    [names::UNKNOWN_ELEMENT, doctypes::MISSING_DOCTYPE, doctypes::NON_CONFORMING_DOCTYPE]
        .contains(&draft.rule)
        || draft.rule == names::OBSOLETE_ELEMENT
            && !tree.item_at(draft.span.start).is_some_and(is_ruby)
}

/// What the rules that are on find, in source order.
pub(super) fn run(tree: &IntendedTree<'_>, rules: &RuleSet, is_strict: bool) -> Vec<Draft> {
    // No file of these dialects passed the first release, so they need no opting in.
    let mut rules = rules.clone();
    if tree.has_components() || tree.template_pieces().dialect == Some(Dialect::Blade) {
        blocks::RULES.iter().for_each(|&rule| rules.enable(rule));
    }
    let mut drafts = walk(Context { tree, rules: &rules, is_strict });
    for draft in &mut drafts {
        restrain_fix(tree, draft);
    }
    less_than_in_text::merge(&mut drafts);
    attributes::merge(&mut drafts);
    aria::merge(tree, &rules, &mut drafts);
    ignore_comments::silence(tree, &mut drafts);
    drafts.retain(|draft| rules.has(draft.rule));
    not_html::silence(tree, &mut drafts);
    drafts
}

/// Drops a fix that would change template syntax or copy a control character from a garbled name,
/// and makes one a mere suggestion where the reading of the page is a guess, or may not be HTML.
fn restrain_fix(tree: &IntendedTree<'_>, draft: &mut Draft) {
    let is_garbled = |it: char| it.is_control() && !it.is_ascii_whitespace();
    draft.fix.take_if(|fix| {
        fix.edits
            .iter()
            .any(|(span, text)| tree.has_template_syntax(*span) || text.contains(is_garbled))
    });
    if let Some(fix) = &mut draft.fix {
        fix.is_sure &= !fix
            .edits
            .iter()
            .any(|(span, _)| tree.is_guessed_at(span.start) || may_be_no_markup(tree, span.start));
    }
}

/// Whether the place is in a message, in a block of text, or in a template's text outside all
/// elements, which may end up in a script.
fn may_be_no_markup(tree: &IntendedTree<'_>, offset: u32) -> bool {
    let is_loose_text = || {
        let item = tree.item_at(offset).or_else(|| tree.item_at(offset.checked_sub(1)?));
        item.is_some_and(|it| it.kind() == Kind::Text && it.parent().is_none())
    };
    tree.is_template() && (tree.template_pieces().is_in_literal(offset) || is_loose_text())
}

#[cfg(test)]
mod tests;
