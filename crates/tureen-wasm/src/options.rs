//! Reading the options of a call, which come as JSON.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use tureen::address::Url;

use crate::failure::{Failure, Result};

/// Through a `Value`, as an error would otherwise name a line of JSON that the user never wrote.
pub fn read<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_value(parse(json)?).map_err(Failure::bad_option)
}

fn parse(json: &str) -> Result<Value> {
    serde_json::from_str(json).map_err(Failure::bad_option)
}

/// Reads options that are a table of `tureen.toml` with its keys in camel case, and `xml`.
pub fn settings<T: DeserializeOwned>(json: &str) -> Result<(T, bool)> {
    let mut options: Map<String, Value> = read(json)?;
    let is_xml = options.remove("xml").map(serde_json::from_value).transpose();
    let is_xml = is_xml.map_err(Failure::bad_option)?.unwrap_or(false);
    let table = options.into_iter().map(|(key, value)| (kebab_case(&key), value)).collect();
    let settings = serde_json::from_value(Value::Object(table));
    Ok((settings.map_err(|error| Failure::bad_option(with_camel_keys(&error)))?, is_xml))
}

fn kebab_case(key: &str) -> String {
    let words = key.chars().flat_map(|letter| {
        letter.is_ascii_uppercase().then_some('-').into_iter().chain([letter.to_ascii_lowercase()])
    });
    words.collect()
}

/// The message about an unknown key lists the known ones, which it must spell as the user does.
fn with_camel_keys(error: &serde_json::Error) -> String {
    let message = error.to_string();
    if !message.starts_with("unknown field") {
        return message;
    }
    let mut parts = message.split('-');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |mut joined, part| {
        let mut letters = part.chars();
        joined.extend(letters.next().map(|it| it.to_ascii_uppercase()).into_iter().chain(letters));
        joined
    })
}

/// The value of an option that is one of the names of an enum.
pub fn named<T: FromStr<Err: Display>>(option: &str, name: &str) -> Result<T> {
    name.parse().map_err(|why| Failure::bad_option(format!("{option} {why}")))
}

pub fn url(option: &str, text: Option<&str>) -> Result<Option<Url>> {
    let invalid = |text, why| Failure::bad_option(format!("{option} {text:?}: {why}"));
    text.map(|text| Url::parse(text).map_err(|why| invalid(text, why))).transpose()
}
