//! Judging the value of an attribute that is allowed by its name.

use std::borrow::Cow;

use tureen_core::render::ElementName;
use tureen_core::{Attribute, Namespace, Node, ValueKind};

use crate::policy::{Rule, Tables};
use crate::urls::{Purpose, UrlRules, percent_encoded, split_scheme};
use crate::{Reason, RemovalKind, script, style};

#[inline]
pub(crate) fn lower_case(name: Cow<'_, str>) -> Cow<'_, str> {
    if name.bytes().any(|it| it.is_ascii_uppercase()) {
        name.to_ascii_lowercase().into()
    } else {
        name
    }
}

/// What it takes to judge any value of one attribute on one element.
#[derive(Clone, Copy)]
pub(crate) enum Check {
    Nothing,
    /// Only the rules for URLs have a say.
    Url,
    All,
}

/// Works the check out at the first need, and keeps it with the rule.
#[inline]
pub(crate) fn check_for(
    tables: &Tables,
    rule: &Rule,
    element: Node<'_>,
    attribute: Attribute<'_>,
) -> Check {
    let known = rule.allowed.position(attribute.raw_name()).and_then(|at| rule.checks.get(at));
    let work_out = || {
        let name = &*lower_case(attribute.name());
        let is_special = match name {
            "class" => rule.classes.is_some(),
            "id" | "name" => !tables.urls.id_prefix.is_empty(),
            _ => name == "attributename" || element.element_name() == ElementName::META,
        };
        let is_set = rule.forced_value(name).is_some() || rule.values.contains_key(name);
        match kind_of(tables, element, name) {
            _ if is_special || is_set || !rule.allows(name) => Check::All,
            None => Check::Nothing,
            Some(ValueKind::Url) => Check::Url,
            Some(_) => Check::All,
        }
    };
    known.map_or(Check::All, |check| *check.get_or_init(work_out))
}

/// What the attribute holds. Where URLs are limited, a name that holds one on some element is taken
/// to hold one on all, since a custom element may pass its `href` on to a link.
#[inline]
pub(crate) fn kind_of(tables: &Tables, element: Node<'_>, name: &str) -> Option<ValueKind> {
    element.value_kind(name).or_else(|| match name {
        _ if !tables.urls.is_strict() => None,
        "action" | "altimg" | "background" | "cite" | "codebase" | "dynsrc" | "formaction"
        | "href" | "longdesc" | "lowsrc" | "poster" | "src" | "usemap" | "xlink:href"
        | "xml:base" => Some(ValueKind::Url),
        "attributionsrc" | "ping" => Some(ValueKind::UrlList),
        "srcset" => Some(ValueKind::Srcset),
        // What an animation gives to `fill` or the like.
        "by" | "from" | "to" | "values" if element.namespace() == Some(Namespace::Svg) => {
            Some(ValueKind::CssValue)
        }
        _ => None,
    })
}

#[inline]
pub(crate) fn runs_script(
    tables: &Tables,
    element: Node<'_>,
    name: &str,
    kind: Option<ValueKind>,
    value: &str,
) -> bool {
    let keeps_urls = tables.urls.keeps_javascript_urls;
    match kind {
        Some(ValueKind::Script | ValueKind::Html) => !tables.is_unsafe,
        Some(ValueKind::Url)
            if script::navigates(element, name) || script::embeds(element, name) =>
        {
            !keeps_urls && split_scheme(value).is_some_and(|(scheme, _)| scheme == "javascript")
        }
        _ => {
            !keeps_urls && script::animates_url(element, name, value)
                || !tables.is_unsafe && script::hides_markup(element, name, value)
        }
    }
}

/// The value to write in place of `value`, if that is another one. `removed` is told of each
/// class or CSS declaration that is left out of it.
#[inline]
pub(crate) fn checked(
    tables: &Tables,
    rule: &Rule,
    (element, name, value): (Node<'_>, &str, &str),
    removed: impl FnMut(RemovalKind, &str, Reason),
) -> Result<Option<String>, Reason> {
    let changed = rewritten(tables, rule, (element, name, value), removed)?;
    let written = changed.as_deref().unwrap_or(value);
    // A listed value also counts in the form in which it is written, as an id is with its prefix.
    let becomes_it = |listed: &String| {
        let listed = rewritten(tables, rule, (element, name, listed), |_, _, _| {});
        listed.is_ok_and(|it| it.as_deref() == Some(written))
    };
    match check_listed(rule, name, written) {
        Err(reason) if !rule.values[name].iter().any(becomes_it) => Err(reason),
        _ => Ok(changed),
    }
}

/// [`checked`], but for the rule's list of values.
#[inline]
fn rewritten(
    tables: &Tables,
    rule: &Rule,
    (element, name, value): (Node<'_>, &str, &str),
    mut removed: impl FnMut(RemovalKind, &str, Reason),
) -> Result<Option<String>, Reason> {
    let kind = kind_of(tables, element, name);
    if runs_script(tables, element, name, kind, value) {
        return Err(Reason::Unsafe);
    }
    let urls = &tables.urls;
    Ok(match (kind, name, &tables.css_properties, &rule.classes) {
        (Some(ValueKind::Css), _, Some(properties), _) => {
            let removed = |name: &str, reason| removed(RemovalKind::Declaration, name, reason);
            Some(not_empty(style::cleaned(value, properties, urls, removed))?)
        }
        (_, "class", _, Some(classes)) => {
            let words = value.split_ascii_whitespace();
            let (kept, others): (Vec<_>, _) = words.partition(|class| classes.contains(class));
            others.iter().for_each(|class| removed(RemovalKind::Class, class, Reason::NotAllowed));
            Some(not_empty(kept.join(" "))?)
        }
        (Some(ValueKind::IdReferences), ..) if !urls.id_prefix.is_empty() => {
            let ids = value.split_ascii_whitespace();
            let ids: Vec<_> = ids.map(|id| urls.prefixed(id).unwrap_or(id.to_owned())).collect();
            Some(ids.join(" "))
        }
        (Some(ValueKind::IdReference), ..) | (_, "id", ..) => urls.prefixed(value),
        (_, "name", ..) if element.element_name() != ElementName::META => urls.prefixed(value),
        (Some(kind), ..) => checked_urls(tables, element, name, kind, value)?,
        _ => None,
    })
}

fn not_empty(value: String) -> Result<String, Reason> {
    if value.is_empty() { Err(Reason::Value) } else { Ok(value) }
}

/// Checks the value against those that the rule lists for this attribute, if it lists any.
#[inline]
pub(crate) fn check_listed(rule: &Rule, name: &str, value: &str) -> Result<(), Reason> {
    match rule.values.get(name) {
        Some(values) if !values.iter().any(|it| it == value) => Err(Reason::Value),
        _ => Ok(()),
    }
}

#[inline]
pub(crate) fn checked_urls(
    tables: &Tables,
    element: Node<'_>,
    name: &str,
    kind: ValueKind,
    value: &str,
) -> Result<Option<String>, Reason> {
    if !tables.urls.is_strict() {
        return Ok(None);
    }
    if kind == ValueKind::CssValue && !style::shows_its_urls(value) {
        return Err(Reason::Value);
    }
    let purpose = match name {
        "action" | "formaction" => Purpose::Form,
        "cite" => Purpose::Link,
        _ if script::navigates(element, name) => Purpose::Link,
        "background" | "imagesrcset" | "poster" => Purpose::Media,
        _ if kind == ValueKind::CssValue || loads_media(element) => Purpose::Media,
        _ => Purpose::Resource,
    };
    with_checked_urls(&tables.urls, kind, value, purpose)
}

fn loads_media(element: Node<'_>) -> bool {
    match element.name() {
        "audio" | "feImage" | "image" | "img" | "input" | "source" | "track" | "video" => true,
        "link" => {
            let relations = words(element, "rel");
            let is_icon = |it: &String| it.ends_with("icon") || it == "shortcut";
            !relations.is_empty() && relations.iter().all(is_icon)
        }
        _ => false,
    }
}

/// The keywords in an attribute such as `rel`, in lower case.
pub(crate) fn words(element: Node<'_>, name: &str) -> Vec<String> {
    let value = element.attributes().find(|it| it.name() == name).map(|it| it.value());
    value.unwrap_or_default().split_ascii_whitespace().map(str::to_ascii_lowercase).collect()
}

/// Checks each URL in a value, and gives the value anew if any of them changes.
#[inline]
pub(crate) fn with_checked_urls(
    urls: &UrlRules,
    kind: ValueKind,
    value: &str,
    purpose: Purpose,
) -> Result<Option<String>, Reason> {
    if kind == ValueKind::Url {
        return urls.check(value, purpose);
    }
    let (mut changed, mut copied) = (String::new(), 0);
    for (range, url) in kind.urls(value) {
        if let Some(url) = urls.check(&url, purpose)? {
            // These would end the URL in a list or in CSS.
            let url = percent_encoded(&url, |it| it <= ' ' || "\"'()\\".contains(it));
            changed.extend([&value[copied..range.start], &url]);
            copied = range.end;
        }
    }
    Ok((!changed.is_empty()).then(|| changed + &value[copied..]))
}
