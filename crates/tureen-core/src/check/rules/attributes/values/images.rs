//! `srcset` and `sizes`.
//!
//! <https://html.spec.whatwg.org/multipage/images.html#srcset-attributes>

use super::super::{INVALID_IMAGE_SOURCE, NONCONFORMING_URL};
use super::media::Reader;
use super::numbers::{is_digits, parse_float};
use super::{Flaw, Verdict, require, urls, words};
use crate::check::rules::wording::quote;

/// Tells whether the images are told apart by their widths. With sizes they must be.
pub fn source_set(value: &str, has_sizes: bool) -> Verdict<bool> {
    candidates(value, has_sizes).map_err(|flaw| match flaw.rule {
        rule if rule == NONCONFORMING_URL => flaw.in_part(),
        _ => flaw.in_part().of(INVALID_IMAGE_SOURCE),
    })
}

fn candidates(value: &str, has_sizes: bool) -> Verdict<bool> {
    let (mut rest, mut numbers, mut are_widths) = (Some(value), Vec::new(), None);
    while let Some(text) = rest.map(str::trim_ascii_start) {
        let end = text.bytes().position(|it| it.is_ascii_whitespace()).unwrap_or(text.len());
        // A URL may hold commas, so only one at its end parts it from the next.
        let (url, descriptor);
        (url, descriptor, rest) = match (text[..end].strip_suffix(','), text[end..].split_once(','))
        {
            (Some(url), _) => (url, "", Some(&text[end..])),
            (None, Some((descriptor, rest))) => (&text[..end], descriptor, Some(rest)),
            (None, None) => (&text[..end], &text[end..], None),
        };
        let is_empty = url.is_empty() || url.starts_with(',') || url.ends_with(',');
        require(!is_empty, || "an entry is empty: expected a URL before and after each comma")?;
        if !urls::is_plain(url) {
            urls::url(url)?;
        }
        let (number, is_width) = read_descriptor(descriptor.trim_ascii())?;
        require(
            is_width || !has_sizes,
            || "with sizes given, each image needs a width such as 800w",
        )?;
        require(
            *are_widths.get_or_insert(is_width) == is_width,
            || "either each image has a width such as 800w, or none has",
        )?;
        numbers.push(number);
    }
    numbers.sort_unstable_by(f64::total_cmp);
    let (is_width, same) = (are_widths == Some(true), numbers.windows(2).find(|it| it[0] == it[1]));
    match same {
        Some(pair) => Err(Flaw::new(format!(
            "two images are {}{}",
            pair[0],
            if is_width { 'w' } else { 'x' }
        ))),
        None => Ok(is_width),
    }
}

/// The number, and whether it is a width and not a density.
fn read_descriptor(descriptor: &str) -> Verdict<(f64, bool)> {
    let width = descriptor.strip_suffix('w').filter(|it| is_digits(it));
    let number = width.or(descriptor.strip_suffix('x')).or(descriptor.is_empty().then_some("1"));
    match number.and_then(parse_float) {
        Some(number) if number > 0.0 => Ok((number, width.is_some())),
        _ => Err(Flaw::new(format!(
            "\"{}\" is neither a width such as 800w nor a density such as 2x",
            quote(descriptor)
        ))),
    }
}

pub fn starts_with_auto(sizes: &str) -> bool {
    sizes.split(',').next().is_some_and(|it| it.trim_ascii().eq_ignore_ascii_case("auto"))
}

pub fn sizes(value: &str, may_be_lazy: bool) -> Verdict {
    source_sizes(value, may_be_lazy).map_err(|flaw| flaw.in_part().of(INVALID_IMAGE_SOURCE))
}

fn source_sizes(mut value: &str, may_be_lazy: bool) -> Verdict {
    if starts_with_auto(value) {
        require(may_be_lazy, || "auto is only for an image with loading=\"lazy\"")?;
        let Some((_, rest)) = value.split_once(',') else { return Ok(()) };
        value = rest;
    }
    let mut reader = Reader::new(value);
    loop {
        let has_condition = reader.is_at_condition();
        if has_condition {
            reader.condition(true)?;
        }
        reader.size()?;
        if !reader.comma_or_end()? {
            return Ok(());
        }
        require(has_condition, || "only the last size can be without a condition")?;
    }
}

/// The `sizes` of a `link`.
pub fn icon_sizes(value: &str) -> Verdict {
    let is_side = |side: &str| is_digits(side) && !side.starts_with('0');
    let is_size = |word: &str| {
        word.eq_ignore_ascii_case("any")
            || word.split_once(['x', 'X']).is_some_and(|(a, b)| is_side(a) && is_side(b))
    };
    words::non_empty(value.trim_ascii())?;
    require(
        value.split_ascii_whitespace().all(is_size),
        || "expected any, or sizes such as 32x32",
    )?;
    words::unique(value)
}
