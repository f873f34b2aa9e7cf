//! Numbers as XPath reads, writes and rounds them.
//!
//! <https://www.w3.org/TR/xpath-10/#section-Number-Functions>

/// XPath's whitespace, which unlike HTML's has no form feed.
pub(crate) fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\r' | '\n')
}

/// Digits with a point and a minus sign at most. Anything else is NaN, even `+1` and `1e3`.
pub(crate) fn parse(text: &str) -> f64 {
    let text = text.trim_matches(is_space);
    let digits = text.strip_prefix('-').unwrap_or(text);
    if digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') {
        text.parse().unwrap_or(f64::NAN)
    } else {
        f64::NAN
    }
}

/// The fewest digits that tell the number from all others, and never an exponent.
pub(crate) fn format(number: f64) -> String {
    match number {
        f64::INFINITY => "Infinity".to_owned(),
        f64::NEG_INFINITY => "-Infinity".to_owned(),
        // Negative zero too.
        0.0 => "0".to_owned(),
        _ => number.to_string(),
    }
}

/// A half goes up, so -2.5 gives -2.
pub(crate) fn round(number: f64) -> f64 {
    let below = number.floor();
    (if number - below >= 0.5 { below + 1.0 } else { below }).copysign(number)
}

pub(crate) fn is_true(number: f64) -> bool {
    number != 0.0 && !number.is_nan()
}
