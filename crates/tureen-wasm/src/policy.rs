//! From the options of `new Policy()`, which are Python's, to the library's builder.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use tureen::sanitize::{Policy, PolicyBuilder, Preset};

use crate::failure::{Failure, Result};
use crate::options;

type Names = Vec<String>;
type ByName<T> = BTreeMap<String, T>;
/// The message of an error, which does not yet name the option.
type Outcome<T> = std::result::Result<T, String>;

pub fn from_options(json: &str) -> Result<Policy> {
    let mut options: Map<String, Value> = options::read(json)?;
    let preset = options.shift_remove("preset").map(named::<Preset>).transpose();
    let preset = preset.map_err(|why| Failure::bad_option(format!("preset: {why}")))?;
    if options.is_empty() {
        return Ok(Policy::preset(preset.unwrap_or_default()).clone());
    }
    let mut builder = Policy::builder(preset.unwrap_or_default());
    for (key, value) in options {
        builder = set(builder, &key, value)
            .map_err(|why| Failure::bad_option(format!("{key}: {why}")))?;
    }
    builder.build().map_err(Failure::bad_option)
}

fn set(builder: PolicyBuilder, key: &str, value: Value) -> Outcome<PolicyBuilder> {
    let allow = |builder: PolicyBuilder, element: &str, names: Names| {
        builder.allow_attributes(element, names)
    };
    Ok(match key {
        "tags" => builder.without_preset_elements().allow_elements(names(value)?),
        "addTags" => builder.allow_elements(names(value)?),
        "cleanContentTags" => builder.remove_elements(names(value)?),
        "unwrapTags" => builder.unwrap_elements(names(value)?),
        "disallowed" => builder.disallowed(named(value)?),
        "attributes" => for_each(builder.without_preset_attributes(), value, allow)?,
        "addAttributes" => for_each(builder, value, allow)?,
        "removeAttributes" => for_each(builder, value, |builder, element, names: Names| {
            builder.remove_attributes(element, names)
        })?,
        "genericAttributePrefixes" => {
            builder.allow_attributes("*", names(value)?.into_iter().map(|prefix| prefix + "*"))
        }
        "tagAttributeValues" => {
            for_each(builder, value, |builder, element, all: ByName<Names>| {
                all.iter()
                    .fold(builder, |it, (name, values)| it.allow_values(element, name, values))
            })?
        }
        "setTagAttributeValues" => for_each(builder, value, |it, element, all: ByName<String>| {
            all.iter().fold(it, |it, (name, value)| it.force_attribute(element, name, value))
        })?,
        "allowedClasses" => for_each(builder, value, |builder, element, classes: Names| {
            builder.allow_classes(element, classes)
        })?,
        "linkRel" => builder.force_attribute("a", "rel", &read::<String>(value)?),
        "urlSchemes" => builder.url_schemes(names(value)?),
        "urlHosts" => builder.hosts(names(value)?),
        "resourceHosts" => builder.resource_hosts(names(value)?),
        "urlRelative" => builder.relative_urls(named(value)?),
        "idPrefix" => builder.id_prefix(&read::<String>(value)?),
        "filterStyleProperties" => builder.css_properties(names(value)?),
        "stripComments" => builder.comments(!read::<bool>(value)?),
        "linkify" => builder.linkify(read(value)?),
        "unsafe" => builder.allow_unsafe(read(value)?),
        _ => return Err("there is no such option".into()),
    })
}

fn read<T: DeserializeOwned>(value: Value) -> Outcome<T> {
    serde_json::from_value(value).map_err(|error| error.to_string())
}

fn names(value: Value) -> Outcome<Names> {
    read(value)
}

fn named<T: std::str::FromStr<Err: ToString>>(value: Value) -> Outcome<T> {
    read::<String>(value)?.parse().map_err(|why: T::Err| why.to_string())
}

/// Goes through an object by element. Anything else stands for the entry `*`.
fn for_each<T: DeserializeOwned>(
    builder: PolicyBuilder,
    value: Value,
    set: impl Fn(PolicyBuilder, &str, T) -> PolicyBuilder,
) -> Outcome<PolicyBuilder> {
    let Value::Object(entries) = value else { return Ok(set(builder, "*", read(value)?)) };
    entries
        .into_iter()
        .try_fold(builder, |it, (element, value)| Ok(set(it, &element, read(value)?)))
}
