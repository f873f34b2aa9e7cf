//! Attributes that an element does not have, or no longer has.

use std::collections::HashMap;

use super::tag::Tag;
use super::values::{self, Flaw, list};
use super::{NEEDLESS_ATTRIBUTE, OBSOLETE_ATTRIBUTE, UNKNOWN_ATTRIBUTE};
use crate::Dialect;
use crate::check::draft::Draft;
use crate::check::intent::{Element, starts_with};
use crate::check::rule::RuleSet;
use crate::check::rules::near_miss::{NearMiss, near_miss};
use crate::check::rules::wording::quote;
use crate::spec::Name;
use crate::spec::allowed_attributes::{KnownAttribute, Standing, Syntax, own_attributes};
use crate::tokenizer::AttributeRecord;

/// How the attributes of frameworks start. None of HTML's own starts so.
#[rustfmt::skip]
const FRAMEWORK_PREFIXES: &[&str] = &[
    // Vue, Alpine, Angular, Ember and Lit.
    "@", ":", "#", ".", "[", "(", "*", "?", "v-", "x-", "ng-", "ng:", "ui-", "i18n",
    // htmx and its extensions.
    "hx-", "sse-", "ws-",
    // Livewire, Phoenix and Thymeleaf.
    "wire:", "phx-", "th:", "sec:", "layout:", "xmlns:th", "xmlns:sec", "xmlns:layout",
    // The tag helpers of ASP.NET.
    "asp-",
];

/// Those that mean something only to Vue's compiler.
const VUE_ATTRIBUTES: [&str; 7] =
    ["key", "ref", "ref_for", "ref_key", "slot-scope", "true-value", "false-value"];

/// Properties of the DOM that Vue and Svelte set when they are written as attributes.
const PROPERTIES: [&str; 5] =
    ["defaultValue", "defaultChecked", "indeterminate", "innerHTML", "textContent"];

/// What is often written for an attribute, though it is no typo.
const CONFUSED: [(&str, &str); 5] = [
    ("classname", "class"),
    ("htmlfor", "for"),
    ("value", "content"),
    ("href", "src"),
    ("src", "href"),
];

/// The standard lets a generator say with this that it has no text for an image.
pub const NO_ALT_EXCUSE: &str = "generator-unable-to-provide-required-alt";

const SIGNS_OF_BAD_QUOTING: [char; 8] = ['"', '\'', '<', '=', '“', '”', '‘', '’'];

/// Near misses are sought for this many attributes of a tag, since each search reads the tag.
const MOST_SEARCHES: usize = 16;

/// The attributes of one tag that the tables do not allow. Most tags have none.
#[derive(Default)]
pub struct Strangers<'t> {
    pub unknown: Vec<&'t AttributeRecord>,
    /// With advice.
    pub obsolete: Vec<(&'t AttributeRecord, &'static str)>,
}

/// What each unknown attribute of an element was meant to be. A page repeats its mistakes.
pub type Misses<'t> = HashMap<(Name, &'t str), Option<NearMiss>>;

impl<'t> Strangers<'t> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.unknown.is_empty() && self.obsolete.is_empty()
    }

    /// Tells whether the tag's attributes are as they were meant, so that conditions can be judged.
    #[inline(never)]
    pub fn report(
        mut self,
        tag: &mut Tag<'t, '_>,
        takes_any: bool,
        rules: &RuleSet,
        misses: &mut Misses<'t>,
    ) -> bool {
        let (element, text) = (tag.element, tag.element.tree().masked_text());
        self.unknown.retain(|record| {
            let name = record.name.of(text);
            !is_of_framework(element, name) && !rules.allows_attribute(name)
        });
        // A stray quotation mark turns words into attributes, and is reported as what it is.
        if self.unknown.iter().any(|it| it.name.of(text).contains(SIGNS_OF_BAD_QUOTING)) {
            return false;
        }
        // Any name may be a directive of Angular's, which then takes inputs of any name.
        let is_angular = dialect_of(element) == Some(Dialect::Angular);
        if !is_angular || self.unknown.is_empty() {
            for (record, advice) in self.obsolete {
                if !rules.allows_attribute(record.name.of(text)) {
                    obsolete(tag, record, advice);
                }
            }
        }
        // In Vue, `is` makes the element a component.
        let takes_any = takes_any || element.tree().has_components() && tag.has("is");
        let (mut is_as_meant, mut reported_to) = (true, None);
        for (count, record) in self.unknown.into_iter().enumerate() {
            let (name, is_searched) = (record.name.of(text), count < MOST_SEARCHES);
            if is_namespaced(tag, record, is_searched) || takes_any || name == NO_ALT_EXCUSE {
                continue;
            }
            // The words of `alt=a tall leek`, or of a sentence that strayed into the tag.
            let gap = reported_to.and_then(|end| text.get(end..record.name.start as usize));
            let is_word = tag.span_of(record) == record.name;
            reported_to = is_word.then_some(record.name.end as usize);
            if is_word && gap.is_some_and(|gap| gap.trim_ascii().is_empty()) {
                continue;
            }
            let search = || meant_attribute(element.name(), name);
            let miss = is_searched
                .then(|| *misses.entry((element.name(), name)).or_insert_with(search))
                .flatten()
                .filter(|miss| element.attribute(miss.meant).is_none());
            is_as_meant &= miss.is_none();
            if !is_angular
                || miss.is_some_and(|it| it.is_sure && !name.contains(char::is_uppercase))
            {
                tag.report.push(unknown(element, record, miss));
            }
        }
        is_as_meant
    }
}

fn dialect_of(element: Element<'_>) -> Option<Dialect> {
    element.tree().template_pieces().dialect
}

pub fn is_of_framework(element: Element<'_>, name: &str) -> bool {
    // Hyperscript's one attribute is `_`.
    name == "_"
        || name.len() > 1
            && FRAMEWORK_PREFIXES.iter().any(|prefix| starts_with(name.as_bytes(), prefix))
        || starts_with(name.as_bytes(), "data-") && name.len() > 5
        || starts_with(name.as_bytes(), "aria-")
        || name.eq_ignore_ascii_case("role")
        || element.tree().has_components() && is_property(element, name)
        || match dialect_of(element) {
            Some(Dialect::Vue) => VUE_ATTRIBUTES.contains(&name),
            Some(Dialect::Svelte) => name.contains(':') || name.starts_with("on"),
            _ => false,
        }
}

fn is_property(element: Element<'_>, name: &str) -> bool {
    PROPERTIES.contains(&name)
        || name == "value" && matches!(element.name(), Name::SELECT | Name::TEXTAREA | Name::OUTPUT)
}

/// Whether a framework gives a standard attribute a meaning under which this value is fine.
#[cold]
pub fn is_read_by_framework(element: Element<'_>, name: &str, value: &str, syntax: Syntax) -> bool {
    element.tree().has_components()
        && (syntax == Syntax::Boolean && value == "true" || matches!(name, "is" | "translate"))
}

/// Judges the attributes that come from XML. Tells whether this is one that may be there.
fn is_namespaced(tag: &mut Tag<'_, '_>, record: &AttributeRecord, is_judged: bool) -> bool {
    const XHTML: &str = "http://www.w3.org/1999/xhtml";
    let tree = tag.element.tree();
    let name = record.name.of(tree.masked_text());
    if name.eq_ignore_ascii_case("xml:lang") {
        if is_judged {
            xml_language(tag);
        }
    } else if name.eq_ignore_ascii_case("xmlns") {
        if is_judged && !tree.is_xml() {
            tag.judge("xmlns", |value| {
                values::require(value == XHTML, || format!("expected {XHTML}"))
            });
        }
    } else {
        return tree.is_xml() && name.contains(':');
    }
    true
}

fn xml_language(tag: &mut Tag<'_, '_>) {
    match tag.given("lang").known() {
        Some(language) => {
            tag.judge("xml:lang", |value| {
                values::require(value.eq_ignore_ascii_case(language), || {
                    format!("expected the same as `lang`, \"{}\"", quote(language))
                })
            });
        }
        None if tag.element.tree().is_xml() => {
            tag.judge(
                "xml:lang",
                |it| if it.is_empty() { Ok(()) } else { values::language::tag(it) },
            );
        }
        None if tag.has("xml:lang") => tag.need("lang", "as well: HTML ignores `xml:lang`"),
        None => {}
    }
}

fn meant_attribute(element: Name, name: &str) -> Option<NearMiss> {
    let is_candidate = |it: &&KnownAttribute| {
        it.name.len().abs_diff(name.len()) <= 1
            && matches!(it.on(element), Some(Standing::Allowed(_)))
    };
    let is_own = |meant| meant == "class" || own_attributes(element).any(|it| it == meant);
    let confused = CONFUSED.iter().find(|it| it.0.eq_ignore_ascii_case(name) && is_own(it.1));
    let confused = confused.map(|&(_, meant)| NearMiss { meant, is_sure: false });
    let candidates = KnownAttribute::all().iter().filter(is_candidate).map(|it| it.name);
    let miss = confused.or_else(|| near_miss(name, candidates.chain(["role"])))?;
    // An attribute of other elements, such as `size` for `sizes`, may be what its author meant.
    let is_sure = miss.is_sure && KnownAttribute::find(name).is_none();
    Some(NearMiss { is_sure, ..miss })
}

fn unknown(element: Element<'_>, record: &AttributeRecord, miss: Option<NearMiss>) -> Draft {
    const MOST_LISTED: usize = 8;
    let name = record.name.of(element.tree().text());
    let message = format!("{} has no attribute `{}`", element.show(), quote(name));
    let draft = UNKNOWN_ATTRIBUTE.at(record.name, message);
    if let Some(NearMiss { meant, is_sure }) = miss {
        let draft = draft.about(meant).help(format!("did you mean `{meant}`?"));
        return draft.replace(record.name, meant, is_sure);
    }
    if starts_with(name.as_bytes(), "area-") {
        let meant = format!("aria-{}", &name["area-".len()..]);
        return draft.help(format!("did you mean `{}`?", quote(&meant))).replace(
            record.name,
            meant,
            false,
        );
    }
    let homes = KnownAttribute::find(name).into_iter().flat_map(KnownAttribute::elements);
    let homes: Vec<_> = homes.map(|home| format!("<{home}>")).collect();
    if homes.is_empty() {
        return draft.help(match starts_with(name.as_bytes(), "data-") {
            true => "a name must follow `data-`",
            false => {
                "start a name of your own with `data-`, or list it in the `attributes` setting"
            }
        });
    }
    let own: Vec<_> = own_attributes(element.name()).map(|it| format!("`{it}`")).collect();
    let here = match own.len() {
        0 => format!("; {} takes only the global attributes", element.show()),
        1..=MOST_LISTED => format!("; {} takes {}", element.show(), list(&own, "and")),
        _ => String::new(),
    };
    draft.help(format!("it belongs on {}{here}", list(&homes, "or")))
}

/// The standard still allows a few obsolete attributes, but only with their default value.
fn obsolete(tag: &mut Tag<'_, '_>, record: &AttributeRecord, advice: &'static str) {
    let element = tag.element;
    let name = record.name.of(element.tree().text()).to_ascii_lowercase();
    let given = tag.given(&name);
    let default = match (element.name(), name.as_str()) {
        (Name::STYLE, "type") => Some("text/css"),
        (Name::SCRIPT, "charset") => Some("utf-8"),
        _ => None,
    };
    match (default, given.known()) {
        (Some(_), _) if element.name() == Name::SCRIPT && tag.lacks("src") => {
            tag.forbid(&name, "without `src`");
        }
        (Some(default), _) if given.is(default) => needless(tag, record, name == "type"),
        (Some(default), Some(_)) => {
            tag.report_flaw(record, Flaw::new(format!("only {default} is allowed")).help(advice));
        }
        (_, Some("")) if element.name() == Name::A && name == "name" => {
            tag.report_flaw(record, Flaw::new("it cannot be empty").help(advice));
        }
        (_, Some(value))
            if element.name() == Name::A
                && name == "name"
                && tag.given("id").known().is_some_and(|id| id != value) =>
        {
            tag.report_flaw(record, Flaw::new("it must be the same as the `id`").help(advice));
        }
        _ => {
            let message = format!("`{name}` on {} is obsolete", element.show());
            tag.report.push(OBSOLETE_ATTRIBUTE.at(tag.span_of(record), message).help(advice));
        }
    }
}

/// `is_removable` says that the page surely means the same without the attribute.
pub fn needless(tag: &mut Tag<'_, '_>, record: &AttributeRecord, is_removable: bool) {
    let span = tag.span_of(record);
    let written = quote(span.of(tag.element.tree().text()));
    let message = format!("{} does not need {written}", tag.element.show());
    let draft = NEEDLESS_ATTRIBUTE.at(span, message).help("leave it out");
    tag.report.push(if is_removable { tag.removing(draft, record) } else { draft });
}
