//! Integers and floating-point numbers, as HTML writes them: no plus sign, spaces or units.

use super::{Flaw, Verdict, require};

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit())
}

pub fn integer(value: &str) -> Verdict {
    require(is_digits(value.strip_prefix('-').unwrap_or(value)), || "expected a whole number")
}

pub fn count(value: &str, least: u32, most: u32) -> Verdict {
    if is_digits(value) && (least..=most).contains(&value.parse().unwrap_or(u32::MAX)) {
        return Ok(());
    }
    let flaw = Flaw::new(match most {
        u32::MAX => format!("expected a whole number of {least} or more, with no unit"),
        _ => format!("expected a whole number from {least} to {most}"),
    });
    // A browser reads the digits, and stops at the unit.
    let digits = value.trim_ascii().trim_end_matches("px");
    Err(if digits != value && count(digits, least, most).is_ok() {
        flaw.meant(digits, true)
    } else if value.ends_with('%') || value == "auto" {
        flaw.help("use CSS for a size that is not in pixels")
    } else {
        flaw
    })
}

pub fn parse_float(value: &str) -> Option<f64> {
    let unsigned = value.strip_prefix('-').unwrap_or(value);
    let digits = unsigned.split(['e', 'E']).next()?;
    let is_valid = match digits.split_once('.') {
        Some((whole, fraction)) => (whole.is_empty() || is_digits(whole)) && is_digits(fraction),
        None => is_digits(digits),
    };
    is_valid.then(|| value.parse().ok())?
}

pub fn float(value: &str) -> Verdict {
    require(parse_float(value).is_some(), || "expected a number, such as 12 or -0.5")
}

pub fn non_negative(value: &str) -> Verdict {
    require(parse_float(value).is_some_and(|it| it >= 0.0), || "expected a number of 0 or more")
}

pub fn positive(value: &str) -> Verdict {
    require(parse_float(value).is_some_and(|it| it > 0.0), || "expected a number above 0")
}
