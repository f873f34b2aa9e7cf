//! Which attributes an HTML element takes and needs, and what their values must look like.
//!
//! Each attribute is first judged alone, by the tables of `spec/allowed_attributes.rs`: its name in
//! `names.rs` and its value in `values/`. Then come the conditions among one element's attributes,
//! a file for each kind of element. `role` and `aria-*` are another family's, and SVG and MathML
//! are not judged.

mod embedded;
mod forms;
mod item_graph;
mod metadata;
mod microdata;
mod names;
mod rules;
mod script_data;
mod tag;
mod text;
mod values;

pub(in crate::check) use self::names::is_of_framework;
pub(in crate::check) use self::rules::*;
pub(in crate::check) use self::values::autofill::is_autofill_detail_list;

use std::collections::HashSet;

use self::microdata::Microdata;
use self::names::{Misses, Strangers};
use self::tag::Tag;
use super::tags::UNCLOSED_QUOTE;
use super::{Context, Family, Report};
use crate::check::draft::Draft;
use crate::check::intent::Element;
use crate::spec::allowed_attributes::{KnownAttribute, Standing, Syntax};
use crate::spec::{self, Name};
use crate::tokenizer::AttributeRecord;

pub struct Attributes<'t> {
    context: Context<'t>,
    /// By [`Name::index`], so that each name is judged once.
    kinds: Vec<Option<ElementKind>>,
    /// For each known attribute, the number of the last tag that had it.
    last_seen: Vec<u32>,
    misses: Misses<'t>,
    microdata: Microdata<'t>,
    /// The outermost `template` element so far.
    template: Option<Element<'t>>,
}

#[derive(Clone, Copy, PartialEq)]
enum ElementKind {
    Standard,
    /// It takes any attribute, though the global ones keep their meaning.
    Custom,
    /// A component, or an element that is reported as obsolete or unknown.
    Unjudged,
}

impl<'t> Family<'t> for Attributes<'t> {
    fn new(context: Context<'t>) -> Self {
        Attributes {
            context,
            kinds: vec![None; Name::KNOWN_COUNT],
            last_seen: vec![0; KnownAttribute::MOST],
            misses: Misses::new(),
            microdata: Microdata::default(),
            template: None,
        }
    }

    #[inline]
    fn element(&mut self, element: Element<'t>, report: &mut Report) {
        let kind = self.kind_of(element);
        if kind == ElementKind::Unjudged || element.is_foreign() {
            // It can still be an item, whose properties are inside it.
            return self.microdata.note_scope(element);
        }
        let reported = report.0.len();
        let mut tag = Tag { element, report };
        let (mut strangers, mut has_microdata) = (Strangers::default(), false);
        let tree = element.tree();
        let has_pieces = tree.is_template() && tree.has_template_syntax(element.span());
        for record in element.attributes() {
            crate::probe::step();
            if is_always_fine(record, tree.masked_text().as_bytes())
                || has_pieces && tree.has_template_syntax(record.name)
            {
                continue;
            }
            has_microdata |= record.opening.eq_ignore_ascii_case(b"item");
            let known = KnownAttribute::find(record.name.of(tree.masked_text()));
            if known.is_some_and(|known| self.is_repeated(known, element)) {
                continue;
            }
            match known.and_then(|known| known.on(element.name())) {
                Some(Standing::Allowed(Syntax::Text)) => {}
                Some(Standing::Allowed(syntax)) => {
                    if !(has_pieces && tree.has_template_syntax(record.value)) {
                        judge_value(&mut tag, record, syntax, kind);
                    }
                }
                Some(Standing::Obsolete(advice)) => strangers.obsolete.push((record, advice)),
                None => strangers.unknown.push(record),
            }
        }
        let takes_any = kind == ElementKind::Custom || element.name() == Name::EMBED;
        // What a misspelt or garbled attribute was meant to be is not missing as well.
        if strangers.is_empty()
            || strangers.report(&mut tag, takes_any, self.context.rules, &mut self.misses)
        {
            conditions(&mut tag);
        }
        if has_microdata {
            self.microdata.element(&mut tag);
        }
        if self.is_filled_in_by_script(element)
            || element.tree().is_template() && element.is_unfinished()
        {
            report.0.extract_if(reported.., |draft| draft.rule == MISSING_ATTRIBUTE).for_each(drop);
        }
        if report.0.len() > reported + 1 {
            drop_moot(report, reported);
        }
    }

    fn finish(&mut self, report: &mut Report) {
        self.microdata.finish(self.context.tree, report);
    }
}

impl<'t> Attributes<'t> {
    /// Whether it is in a `template` element, as in `<template><img alt></template>`. Call this
    /// with elements in source order.
    #[inline]
    fn is_filled_in_by_script(&mut self, element: Element<'t>) -> bool {
        let is_inside = self.template.is_some_and(|it| !it.ends_before(*element));
        if !is_inside && element.name() == Name::TEMPLATE {
            self.template = Some(element).filter(|it| it.attribute("shadowrootmode").is_none());
        }
        is_inside
    }

    #[inline]
    fn kind_of(&mut self, element: Element<'_>) -> ElementKind {
        let index = element.name().index();
        if index >= self.kinds.len() {
            self.kinds.resize(index + 1, None);
        }
        *self.kinds[index].get_or_insert_with(|| kind_of(element))
    }

    /// A browser ignores a repeated attribute, which is reported as that.
    #[inline]
    fn is_repeated(&mut self, known: &KnownAttribute, element: Element<'_>) -> bool {
        let number = element.id().index() as u32 + 1;
        std::mem::replace(&mut self.last_seen[known.number], number) == number
    }
}

#[cold]
fn kind_of(element: Element<'_>) -> ElementKind {
    let (name, has_components) = (element.lower_case_name(), element.tree().has_components());
    // A compiler gives these its own attributes, such as `lang="ts"` and `scoped`.
    let is_compiled =
        matches!(element.name(), Name::SCRIPT | Name::STYLE | Name::TEMPLATE | Name::SLOT);
    if element.is_component()
        || has_components && is_compiled
        || spec::obsolete_advice(name).is_some()
    {
        ElementKind::Unjudged
    } else if element.name().is_html() {
        ElementKind::Standard
    } else if name.contains('-') && !name.contains(':') && !has_components {
        ElementKind::Custom
    } else {
        ElementKind::Unjudged
    }
}

/// An attribute that lacks its closing quote has no value to judge. The drafts are in order.
pub(super) fn merge(drafts: &mut Vec<Draft>) {
    drafts.dedup_by(|later, first| {
        later.span.start == first.span.start
            && first.rule == UNCLOSED_QUOTE
            && RULES.contains(&later.rule)
    });
}

/// Of the drafts from `first` on, drops those about the value of an attribute that has to go.
#[cold]
fn drop_moot(report: &mut Report, first: usize) {
    let drafts = report.0.split_off(first);
    let must_go = |draft: &Draft| draft.rule == INAPPLICABLE_ATTRIBUTE;
    let going: HashSet<_> =
        drafts.iter().filter(|it| must_go(it)).map(|it| it.span.start).collect();
    report.extend(drafts.into_iter().filter(|it| must_go(it) || !going.contains(&it.span.start)));
}

/// Half of all attributes are `class` or `data-*`, and need no search.
#[inline]
fn is_always_fine(record: &AttributeRecord, text: &[u8]) -> bool {
    let fifth = || text[record.name.start as usize + 4];
    match (&record.opening, record.name.len()) {
        (b"clas", 5) => fifth() == b's',
        (b"data", 6..) | (b"aria", 5..) => fifth() == b'-',
        (b"role", 4) => true,
        _ => false,
    }
}

#[inline]
fn judge_value(tag: &mut Tag<'_, '_>, record: &AttributeRecord, syntax: Syntax, kind: ElementKind) {
    let tree = tag.element.tree();
    let (name, written) = (record.name.of(tree.text()), record.value.of(tree.text()));
    if matches!(syntax, Syntax::Url | Syntax::NonEmptyUrl) && values::urls::is_plain(written) {
        return;
    }
    if syntax == Syntax::CustomElementName && kind == ElementKind::Custom {
        return tag.forbid("is", "on a custom element");
    }
    let value = record.decoded_value(tree.text());
    if let Err(flaw) = values::judge(syntax, &value, name, tag.element.name())
        && !names::is_read_by_framework(tag.element, name, &value, syntax)
    {
        tag.report_flaw(record, flaw);
    }
}

#[inline]
fn conditions(tag: &mut Tag<'_, '_>) {
    match tag.element.name() {
        Name::A => text::anchor(tag),
        Name::AREA => embedded::area(tag),
        Name::BASE => tag.need_either("href", "target"),
        Name::BDO => tag.need("dir", "to say which way its text runs"),
        Name::BUTTON => forms::button(tag),
        Name::DATA => tag.need("value", "to give its text in a form for programs"),
        Name::DIALOG => tag.forbid("tabindex", "here: a dialog is not itself a control"),
        Name::IMG => embedded::image(tag),
        Name::INPUT => forms::input(tag),
        Name::LI => text::list_item(tag),
        Name::LINK => metadata::link(tag),
        Name::MAP => embedded::map(tag),
        Name::META => metadata::meta(tag),
        Name::METER => forms::meter(tag),
        Name::OBJECT => tag.need("data", "to say what it shows"),
        Name::PROGRESS => forms::progress(tag),
        Name::SCRIPT => metadata::script(tag),
        Name::SELECT => forms::autocomplete(tag, "select"),
        Name::SOURCE => embedded::source(tag),
        Name::TEXTAREA => forms::textarea(tag),
        Name::TIME => text::time(tag),
        Name::TRACK => embedded::track(tag),
        _ => {}
    }
}

#[cfg(test)]
mod tests;
