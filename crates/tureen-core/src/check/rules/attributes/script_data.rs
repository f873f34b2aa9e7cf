//! The JSON in a script that is an import map or speculation rules.
//!
//! The parser refuses JSON that nests more than 128 deep, which bounds the recursion here.

use serde_json::{Map, Value};

use super::tag::Tag;
use super::values::{self, Verdict, list, urls};
use super::{INVALID_IMPORT_MAP, INVALID_SPECULATION_RULES};
use crate::check::Rule;
use crate::check::rules::wording::quote;
use crate::source::Span;
use crate::spec::attribute_rows::REFERRER_POLICIES;

type Object = Map<String, Value>;

/// What is wrong, and the key under which it is.
struct Fault<'j> {
    key: &'j str,
    why: String,
}

type Outcome<'j, T = ()> = Result<T, Fault<'j>>;

pub fn import_map(tag: &mut Tag<'_, '_>) {
    judge(tag, INVALID_IMPORT_MAP, "import map", whole_import_map);
}

pub fn speculation_rules(tag: &mut Tag<'_, '_>) {
    judge(tag, INVALID_SPECULATION_RULES, "speculation rules", rule_set);
}

fn judge(tag: &mut Tag<'_, '_>, rule: Rule, what: &str, judge: fn(&Object) -> Outcome<'_>) {
    let tree = tag.element.tree();
    let is_known = |content: &Span| !tree.has_template_syntax(*content) && tag.lacks("src");
    let Some(content) = tag.content().filter(is_known) else { return };
    let (json, mut span) = (content.of(tree.text()), tag.element.span());
    let why = match serde_json::from_str(json) {
        Ok(Value::Object(object)) => {
            let Err(Fault { key, why }) = judge(&object) else { return };
            // The parser keeps no places, so a key is marked only if it is written just once.
            let written = format!("\"{key}\"");
            if let Some(at) = json.find(&written).filter(|&at| json.rfind(&written) == Some(at)) {
                let start = content.start as usize + at;
                span = Span::new(start, start + written.len());
            }
            format!("\"{}\" {why}", quote(key))
        }
        Ok(_) => "expected a JSON object".to_owned(),
        Err(error) => format!("this is not JSON: {error} of the script"),
    };
    tag.report.push(rule.at(span, format!("in the {what}, {why}")));
}

fn require<'j>(holds: bool, key: &'j str, why: &str) -> Outcome<'j> {
    if holds { Ok(()) } else { Err(fault(key, why)) }
}

fn fault<'j>(key: &'j str, why: &str) -> Fault<'j> {
    Fault { key, why: why.to_owned() }
}

fn valid(key: &str, verdict: Verdict) -> Outcome<'_> {
    verdict.map_err(|flaw| Fault { key, why: format!("is not valid: {}", flaw.why) })
}

fn object<'j>(key: &'j str, value: &'j Value) -> Outcome<'j, &'j Object> {
    value.as_object().ok_or_else(|| fault(key, "must hold an object"))
}

fn string<'j>(key: &'j str, value: &'j Value) -> Outcome<'j, &'j str> {
    value.as_str().ok_or_else(|| fault(key, "must hold a string"))
}

fn array<'j>(key: &'j str, value: &'j Value) -> Outcome<'j, &'j [Value]> {
    value.as_array().map(Vec::as_slice).ok_or_else(|| fault(key, "must hold an array"))
}

fn filled_array<'j>(key: &'j str, value: &'j Value) -> Outcome<'j, &'j [Value]> {
    let items = array(key, value)?;
    require(!items.is_empty(), key, "cannot be empty").map(|()| items)
}

fn filled_strings<'j>(key: &'j str, values: &'j [Value]) -> Outcome<'j> {
    let is_filled = |value: &Value| value.as_str().is_some_and(|it| !it.is_empty());
    require(values.iter().all(is_filled), key, "takes only strings that are not empty")
}

fn only_keys<'j>(object: &'j Object, known: &[&str]) -> Outcome<'j> {
    match object.keys().find(|key| !known.contains(&key.as_str())) {
        Some(key) => Err(fault(key, &format!("is unknown here: expected {}", list(known, "or")))),
        None => Ok(()),
    }
}

fn one_of<'j>(key: &'j str, value: &'j Value, keywords: &[&str]) -> Outcome<'j> {
    let is_known = keywords.contains(&string(key, value)?);
    require(is_known, key, &format!("must be {}", list(keywords, "or")))
}

/// <https://html.spec.whatwg.org/multipage/webappapis.html#import-map-authoring-requirements>
fn whole_import_map(map: &Object) -> Outcome<'_> {
    only_keys(map, &["imports", "scopes", "integrity"])?;
    for (section, value) in map {
        let entries = object(section, value)?;
        if section == "imports" {
            specifiers(entries)?;
            continue;
        }
        for (url, value) in entries {
            valid(url, urls::url(url))?;
            if section == "scopes" {
                require(url.contains(['/', ':', '.']), url, "must be a URL, and not a bare name")?;
                specifiers(object(url, value)?)?;
            } else {
                valid(url, values::integrity(string(url, value)?))?;
            }
        }
    }
    Ok(())
}

fn specifiers(entries: &Object) -> Outcome<'_> {
    for (name, value) in entries {
        require(!name.is_empty(), name, "is no name for a module")?;
        let url = string(name, value)?;
        let is_path = ["/", "./", "../"].iter().any(|start| url.starts_with(start));
        let why = "must lead to a whole URL, or to one that starts with /, ./ or ../";
        require(is_path || urls::scheme_of(url).is_some(), name, why)?;
        valid(name, urls::url(url))?;
        let why = "ends with a slash, so its URL must too";
        require(!name.ends_with('/') || url.ends_with('/'), name, why)?;
    }
    Ok(())
}

/// <https://html.spec.whatwg.org/multipage/speculative-loading.html#speculation-rules>
fn rule_set(set: &Object) -> Outcome<'_> {
    only_keys(set, &["prefetch", "prerender", "tag"])?;
    require(set.keys().any(|key| key != "tag"), "prefetch", "or \"prerender\" is needed")?;
    for (key, value) in set {
        if key == "tag" {
            string(key, value)?;
            continue;
        }
        for rule in array(key, value)? {
            speculation_rule(rule.as_object().ok_or_else(|| fault(key, "takes only objects"))?)?;
        }
    }
    Ok(())
}

fn speculation_rule(rule: &Object) -> Outcome<'_> {
    #[rustfmt::skip]
    only_keys(rule, &["source", "urls", "where", "eagerness", "relative_to", "referrer_policy",
        "requires", "tag", "expects_no_vary_search", "target_hint"])?;
    for (key, value) in rule {
        match key.as_str() {
            "source" => one_of(key, value, &["list", "document"])?,
            "urls" => filled_strings(key, filled_array(key, value)?)?,
            "where" => predicate(key, value)?,
            "eagerness" => one_of(key, value, &["immediate", "eager", "moderate", "conservative"])?,
            "relative_to" => one_of(key, value, &["ruleset", "document"])?,
            "referrer_policy" => one_of(key, value, REFERRER_POLICIES)?,
            "requires" => filled_strings(key, array(key, value)?)?,
            _ => _ = string(key, value)?,
        }
    }
    let (has_urls, has_where) = (rule.contains_key("urls"), rule.contains_key("where"));
    require(!(has_urls && has_where), "where", "cannot be in one rule with \"urls\"")?;
    match rule.get("source").and_then(Value::as_str) {
        Some("list") => require(has_urls, "urls", "is needed where the source is \"list\""),
        Some(_) => require(has_where, "where", "is needed where the source is \"document\""),
        None => require(has_urls || has_where, "urls", "or \"where\" is needed in each rule"),
    }
}

fn predicate<'j>(parent: &'j str, value: &'j Value) -> Outcome<'j> {
    const KINDS: [&str; 5] = ["and", "or", "not", "href_matches", "selector_matches"];
    let clauses = object(parent, value)?;
    only_keys(clauses, &[&KINDS[..], &["relative_to"]].concat())?;
    let mut tests = clauses.iter().filter(|(key, _)| *key != "relative_to");
    let (Some((key, value)), None) = (tests.next(), tests.next()) else {
        return Err(fault(parent, &format!("takes exactly one of {}", list(&KINDS, "or"))));
    };
    // A pattern of URLs can also be given by its parts.
    let is_by_parts = |value: &Value| key == "href_matches" && value.is_object();
    match (key.as_str(), value) {
        ("and" | "or", _) => filled_array(key, value)?.iter().try_for_each(|it| predicate(key, it)),
        ("not", _) => predicate(key, value),
        _ => {
            let one = std::slice::from_ref(value);
            let patterns = if value.is_array() { filled_array(key, value)? } else { one };
            let mut strings = patterns.iter().filter(|it| !is_by_parts(it));
            strings.try_for_each(|it| filled_strings(key, std::slice::from_ref(it)))
        }
    }
}
