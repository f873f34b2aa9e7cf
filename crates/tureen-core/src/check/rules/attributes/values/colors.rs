//! Colours.

use cssparser::color::parse_named_color;

use super::words::is_among;
use super::{Verdict, require};

#[rustfmt::skip]
const FUNCTIONS: [&str; 13] = ["rgb", "rgba", "hsl", "hsla", "hwb", "lab", "lch", "oklab", "oklch",
    "color", "color-mix", "light-dark", "contrast-color"];

/// The colours of CSS that stand for no fixed one.
#[rustfmt::skip]
const KEYWORDS: [&str; 21] = ["transparent", "currentcolor", "accentcolor", "accentcolortext",
    "activetext", "buttonborder", "buttonface", "buttontext", "canvas", "canvastext", "field",
    "fieldtext", "graytext", "highlight", "highlighttext", "linktext", "mark", "marktext",
    "selecteditem", "selecteditemtext", "visitedtext"];

fn is_hex(value: &str, lengths: &[usize]) -> bool {
    value.strip_prefix('#').is_some_and(|digits| {
        lengths.contains(&digits.len()) && digits.bytes().all(|it| it.is_ascii_hexdigit())
    })
}

/// The one form that every browser's colour picker reads.
pub fn simple(value: &str) -> Verdict {
    require(is_hex(value, &[6]), || "expected # and six hex digits, such as #1a7f37")
}

/// Any colour of CSS. What a function holds is not judged.
pub fn css(value: &str) -> Verdict {
    let value = value.trim_ascii();
    let is_color = match value.split_once('(') {
        Some((name, rest)) => is_among(name, &FUNCTIONS) && rest.len() > 1 && rest.ends_with(')'),
        None => {
            is_hex(value, &[3, 4, 6, 8])
                || parse_named_color(value).is_ok()
                || is_among(value, &KEYWORDS)
        }
    };
    require(is_color, || "expected a colour, such as #1a7f37, green or rgb(26 127 55)")
}
