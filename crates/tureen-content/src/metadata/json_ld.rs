//! Reads JSON-LD as it is found on real pages, which is often not quite JSON.

use serde_json::{Map, Value};
use tureen_core::Node;

use super::text::unescaped;
use super::{Field, Item};

pub(super) fn is_json_ld(script: Node<'_>) -> bool {
    script.attribute("type").is_some_and(|it| {
        let essence = it.split(';').next().unwrap_or_default();
        essence.trim_ascii().eq_ignore_ascii_case("application/ld+json")
    })
}

/// Adds the script's objects to `items`, and says why if some of it cannot be read.
pub(super) fn read<'d>(script: Node<'d>, items: &mut Vec<Item<'d>>) -> Option<Field<'d>> {
    let text = script.text_content();
    if let Ok(value) = serde_json::from_str(&text) {
        flatten(value, script, items);
        return None;
    }
    let is_escaped = !text.contains('"') && text.contains("&quot;");
    let mended = if is_escaped { mend(&unescaped(&text)) } else { mend(&text) };
    for value in serde_json::Deserializer::from_str(&mended).into_iter() {
        match value {
            Ok(value) => flatten(value, script, items),
            Err(error) => {
                // The line and column are those of the mended text, and would mislead.
                let message = error.to_string();
                let cause = message.split(" at line ").next().unwrap_or_default();
                return Some(Field::new(format!("this JSON-LD cannot be read: {cause}"), script));
            }
        }
    }
    None
}

/// The members of a `@graph` share its `@context`, so each is given a copy if that is a URL.
fn flatten<'d>(value: Value, node: Node<'d>, items: &mut Vec<Item<'d>>) {
    let mut pending = vec![(value, None::<String>)];
    while let Some((value, context)) = pending.pop() {
        match value {
            Value::Array(list) => {
                pending.extend(list.into_iter().rev().map(|it| (it, context.clone())));
            }
            Value::Object(mut object) => {
                let own =
                    object.get("@context").and_then(Value::as_str).filter(|it| it.len() < 100);
                let context = own.map(String::from).or(context);
                if let Some(graph) = object.shift_remove("@graph") {
                    pending.push((graph, context.clone()));
                }
                if object.keys().any(|key| key != "@context" && key != "@id") {
                    if let Some(context) = context {
                        object.entry("@context").or_insert(context.into());
                    }
                    items.push(Item { value: object.into(), node });
                }
            }
            _ => {}
        }
    }
}

/// Drops comments, CDATA markers and needless commas, and escapes what strings may not hold.
fn mend(text: &str) -> String {
    let (mut json, mut rest) = (String::with_capacity(text.len()), text);
    let (mut depth, mut owes_comma) = (0usize, false);
    while let Some(character) = rest.chars().next() {
        let marker =
            ["<![CDATA[", "]]>", "<!--", "-->"].into_iter().find(|it| rest.starts_with(it));
        let past = |end: &str| rest[2..].split_once(end).map_or("", |(_, after)| after);
        rest = match (character, marker) {
            (_, Some(marker)) => &rest[marker.len()..],
            ('/', _) if rest.starts_with("/*") => past("*/"),
            // On a minified page, no line end follows `//<![CDATA[`.
            ('/', _) if rest.starts_with("//<![CDATA[") => &rest[2..],
            ('/', _) if rest.starts_with("//") => past("\n"),
            (',' | ';', _) => {
                owes_comma = depth > 0 && !json.ends_with(['[', '{']);
                &rest[1..]
            }
            ('}' | ']', _) => {
                json.extend((depth > 0).then_some(character));
                (depth, owes_comma) = (depth.saturating_sub(1), false);
                &rest[1..]
            }
            _ if character.is_whitespace() || character == '\u{FEFF}' => {
                &rest[character.len_utf8()..]
            }
            _ => {
                let follows_value = depth > 0 && json.ends_with(['"', '}', ']']);
                let lacks_comma = follows_value && matches!(character, '"' | '{');
                if std::mem::take(&mut owes_comma) || lacks_comma {
                    json.push(',');
                }
                json.push(character);
                depth += usize::from(matches!(character, '{' | '['));
                let after = &rest[character.len_utf8()..];
                if character == '"' { mend_string(after, &mut json) } else { after }
            }
        };
    }
    json
}

/// Copies a string from after its opening quote, and returns what follows it.
fn mend_string<'t>(text: &'t str, json: &mut String) -> &'t str {
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        let rest = characters.as_str();
        match character {
            '"' if ends_string(rest) => break,
            '"' => json.push_str("\\\""),
            '\\' => match rest.as_bytes() {
                [b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', ..] => {
                    json.push('\\');
                    json.extend(characters.next());
                }
                [b'u', after @ ..]
                    if after.len() > 3 && after[..4].iter().all(u8::is_ascii_hexdigit) =>
                {
                    json.push('\\');
                }
                [b'\'' | b'&', ..] => {}
                _ => json.push_str("\\\\"),
            },
            '\0'..='\u{1F}' => json.push_str(&format!("\\u{:04x}", u32::from(character))),
            _ => json.push(character),
        }
    }
    json.push('"');
    characters.as_str()
}

/// A quote that no JSON syntax follows is one that the author forgot to escape.
fn ends_string(after_quote: &str) -> bool {
    let rest = after_quote.trim_start();
    match rest.as_bytes() {
        [] | [b':' | b'}' | b']', ..] | [b'/', b'/' | b'*', ..] => true,
        [b'"', ..] => after_quote[..after_quote.len() - rest.len()].contains('\n'),
        [b',', ..] => {
            let next = rest[1..].trim_start();
            !next.starts_with(char::is_alphabetic)
                || ["true", "false", "null"].iter().any(|word| next.starts_with(word))
        }
        _ => false,
    }
}

/// A property may hold one value or a list of them.
pub(super) fn each(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// A property of an object of JSON-LD or of microdata.
pub(super) fn property<'v>(object: &'v Value, name: &str) -> &'v [Value] {
    let own = |object: &'v Map<String, Value>| object.get(name);
    let value =
        object.as_object().and_then(|it| own(it).or_else(|| it.get("properties")?.get(name)));
    value.map_or(&[], each)
}

pub(super) fn short_type(name: &str) -> &str {
    name.rsplit(['/', '#', ':']).next().unwrap_or(name)
}

pub(super) fn types(object: &Value) -> impl Iterator<Item = &str> {
    let types = object.get("@type").or_else(|| object.get("type")).map_or(&[][..], each);
    types.iter().filter_map(Value::as_str).map(short_type)
}
