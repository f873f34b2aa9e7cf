//! MIME types.
//!
//! <https://mimesniff.spec.whatwg.org/#valid-mime-type>

use super::words::is_among;
use super::{Flaw, Verdict, require};
use crate::check::rules::wording::quote;

#[rustfmt::skip]
const JAVASCRIPT: [&str; 16] = [
    "text/javascript", "application/javascript", "application/ecmascript",
    "application/x-ecmascript", "application/x-javascript", "text/ecmascript", "text/javascript1.0",
    "text/javascript1.1", "text/javascript1.2", "text/javascript1.3", "text/javascript1.4",
    "text/javascript1.5", "text/jscript", "text/livescript", "text/x-ecmascript",
    "text/x-javascript",
];

pub fn is_javascript(value: &str) -> bool {
    is_among(value.trim_ascii(), &JAVASCRIPT)
}

/// What follows the token at the start of `text`, if there is one.
fn after_token(text: &str) -> Option<&str> {
    let is_in_token = |it: &u8| it.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(it);
    let length = text.bytes().take_while(is_in_token).count();
    (length > 0).then(|| &text[length..])
}

fn after_essence(text: &str) -> Option<&str> {
    after_token(after_token(text)?.strip_prefix('/')?)
}

fn after_parameter(text: &str) -> Option<&str> {
    let name = text.trim_ascii_start().strip_prefix(';')?.trim_ascii_start();
    let value = after_token(name)?.strip_prefix('=')?;
    let Some(quoted) = value.strip_prefix('"') else { return after_token(value) };
    let mut characters = quoted.chars();
    loop {
        match characters.next()? {
            '"' => return Some(characters.as_str()),
            '\\' => _ = characters.next(),
            _ => {}
        }
    }
}

pub fn mime_type(value: &str) -> Verdict {
    let no_type = || Flaw::new("expected a MIME type, such as text/html");
    let mut rest = after_essence(value).ok_or_else(no_type)?;
    while !rest.is_empty() {
        let no_parameter =
            || Flaw::new("only parameters such as ;charset=utf-8 can follow the type");
        rest = after_parameter(rest).ok_or_else(no_parameter)?;
    }
    Ok(())
}

/// The value of `accept`.
pub fn file_types(value: &str) -> Verdict {
    let entries = value.split(',').map(str::trim_ascii).filter(|_| !value.is_empty());
    entries.into_iter().try_for_each(|entry| {
        require(entry.starts_with('.') || after_essence(entry) == Some(""), || {
            format!(
                "\"{}\" is neither a type such as image/* nor an ending such as .png",
                quote(entry)
            )
        })
    })
}
