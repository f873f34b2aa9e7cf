//! Policy files: the JSON of the standard's `SanitizerConfig`, with keys for our other settings.
//!
//! Without a `preset`, the standard's keys mean what they do for `setHTML` ([`standard`]). With
//! one, they are changes to that preset.

mod repeats;
mod standard;

use serde_json::{Map, Value};

use self::repeats::NoRepeats;
use crate::error::refuse;
use crate::{PolicyBuilder, PolicyError};

type Result<T> = std::result::Result<T, PolicyError>;

const KEYS: &str = "preset elements removeElements replaceWithChildrenElements attributes \
    removeAttributes processingInstructions removeProcessingInstructions comments dataAttributes \
    javascriptURLs disallowed values classes forceAttributes urlSchemes hosts resourceHosts \
    relativeURLs idPrefix cssProperties linkify unsafe";

pub(crate) fn read(json: &[u8]) -> Result<PolicyBuilder> {
    let (text, ..) = encoding_rs::UTF_8.decode(json);
    let value: Value = serde_json::from_str(&text)
        .map_err(|error| PolicyError::new(format_args!("the policy is not JSON: {error}")))?;
    serde_json::from_str::<NoRepeats>(&text).map_err(PolicyError::new)?;
    let config = object(&value).map_err(within("the policy"))?;
    check_keys(config, KEYS)?;
    let mut builder = match config.get("preset") {
        Some(preset) => {
            let preset = string(preset).and_then(str::parse).map_err(within("preset"))?;
            standard::change_preset(PolicyBuilder::of_preset(preset), config)?
        }
        None => PolicyBuilder::new(standard::draft(config)?),
    };
    for (key, value) in config {
        builder = apply(builder, key, value).map_err(within(key))?;
    }
    Ok(builder)
}

fn apply(mut builder: PolicyBuilder, key: &str, value: &Value) -> Result<PolicyBuilder> {
    Ok(match key {
        "comments" => builder.comments(boolean(value)?),
        "javascriptURLs" => {
            builder.draft.keeps_javascript_urls = boolean(value)?;
            builder
        }
        "disallowed" => builder.disallowed(string(value)?.parse()?),
        "classes" => object(value)?.iter().try_fold(builder, |builder, (element, classes)| {
            Ok(builder.allow_classes(element, strings(classes)?))
        })?,
        "values" | "forceAttributes" => {
            for (element, attributes) in object(value)? {
                for (name, value) in object(attributes)? {
                    builder = match key {
                        "values" => builder.allow_values(element, name, strings(value)?),
                        _ => builder.force_attribute(element, name, string(value)?),
                    };
                }
            }
            builder
        }
        "urlSchemes" => builder.url_schemes(strings(value)?),
        "hosts" => builder.hosts(strings(value)?),
        "resourceHosts" => builder.resource_hosts(strings(value)?),
        "relativeURLs" => builder.relative_urls(string(value)?.parse()?),
        "idPrefix" => builder.id_prefix(string(value)?),
        "cssProperties" => builder.css_properties(strings(value)?),
        "linkify" => builder.linkify(boolean(value)?),
        "unsafe" => builder.allow_unsafe(boolean(value)?),
        _ => builder,
    })
}

/// A browser ignores an unknown key, but a mistyped `elements` would then allow everything.
fn check_keys(object: &Map<String, Value>, known: &str) -> Result<()> {
    let known: Vec<_> = known.split_ascii_whitespace().collect();
    let Some(key) = object.keys().find(|key| !known.contains(&key.as_str())) else { return Ok(()) };
    let letters = key.replace(['_', '-'], "");
    match known.iter().find(|it| it.eq_ignore_ascii_case(&letters)) {
        Some(meant) => refuse!("unknown key {key:?}; write {meant:?}"),
        None => refuse!("unknown key {key:?}; the keys are {}", known.join(", ")),
    }
}

fn within(key: &str) -> impl Fn(PolicyError) -> PolicyError {
    move |error| PolicyError::new(format_args!("{key}: {error}"))
}

fn expected(wanted: &str, found: &Value) -> PolicyError {
    let found = match found {
        Value::Array(_) => "a list".to_owned(),
        Value::Object(_) => "an object".to_owned(),
        other => other.to_string(),
    };
    PolicyError::new(format_args!("expected {wanted}, not {found}"))
}

fn object(value: &Value) -> Result<&Map<String, Value>> {
    value.as_object().ok_or_else(|| expected("an object", value))
}

fn list(value: &Value) -> Result<&[Value]> {
    value.as_array().map(Vec::as_slice).ok_or_else(|| expected("a list", value))
}

fn string(value: &Value) -> Result<&str> {
    value.as_str().ok_or_else(|| expected("a string", value))
}

fn strings(value: &Value) -> Result<Vec<&str>> {
    list(value)?.iter().map(string).collect()
}

fn boolean(value: &Value) -> Result<bool> {
    value.as_bool().ok_or_else(|| expected("true or false", value))
}
