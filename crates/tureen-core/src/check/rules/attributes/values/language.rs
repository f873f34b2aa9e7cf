//! Language tags.
//!
//! <https://www.rfc-editor.org/rfc/rfc5646#section-2.1>

use std::collections::HashSet;
use std::iter::Peekable;
use std::str::Split;

use super::super::{INVALID_LANGUAGE, SUSPICIOUS_VALUE};
use super::{Flaw, Verdict, require};
use crate::spec::languages;

type Subtags<'v> = Peekable<Split<'v, char>>;

/// Codes of countries that are often written for their languages, and the reverse.
#[rustfmt::skip]
const CONFUSED: [(&str, &str); 8] = [("jp", "ja"), ("cn", "zh"), ("cz", "cs"), ("dk", "da"),
    ("gr", "el"), ("ua", "uk"), ("us", "en-US"), ("en-uk", "en-GB")];

pub fn tag(value: &str) -> Verdict {
    let lower = value.to_ascii_lowercase();
    let Err(flaw) = registered(&lower) else { return advisable(&lower) };
    let (flaw, hyphenated) = (flaw.of(INVALID_LANGUAGE), value.trim_ascii().replace('_', "-"));
    Err(match CONFUSED.iter().find(|pair| pair.0 == lower) {
        Some((_, meant)) => flaw.meant(*meant, false),
        None if registered(&hyphenated.to_ascii_lowercase()).is_ok() => {
            flaw.meant(hyphenated, true)
        }
        None => flaw,
    })
}

fn is_letters(subtag: &str, length: usize) -> bool {
    subtag.len() == length && subtag.bytes().all(|it| it.is_ascii_alphabetic())
}

fn registered(tag: &str) -> Verdict {
    let is_subtag =
        |it: &str| (1..=8).contains(&it.len()) && it.bytes().all(|it| it.is_ascii_alphanumeric());
    require(tag.split('-').all(is_subtag), || "expected a language tag, such as en or pt-BR")?;
    if languages::is_grandfathered(tag) {
        return Ok(());
    }
    let mut subtags = tag.split('-').peekable();
    if let Some(language) = subtags.next_if(|&it| it != "x") {
        let known = |holds, subtag: &str, what: &str| {
            require(holds, || format!("\"{subtag}\" is no registered {what}"))
        };
        known(languages::is_known_primary(language), language, "language")?;
        if let Some(it) = subtags.next_if(|it| is_letters(it, 3)) {
            known(
                languages::prefix_of_extended(it) == Some(language),
                it,
                "form of that language",
            )?;
        }
        if let Some(it) = subtags.next_if(|it| is_letters(it, 4)) {
            known(languages::is_script(it), it, "script")?;
        }
        if let Some(it) = subtags.next_if(|it| (2..=3).contains(&it.len())) {
            known(languages::is_region(it), it, "region")?;
        }
        let mut variants = HashSet::new();
        while let Some(it) = subtags.next_if(|it| it.len() > 1) {
            known(languages::is_variant(it), it, "variant, or is out of order")?;
            require(variants.insert(it), || format!("\"{it}\" is there twice"))?;
        }
    }
    extensions(subtags)
}

/// Each is one letter and its subtags. All that follows an `x` is private.
fn extensions(mut subtags: Subtags<'_>) -> Verdict {
    let mut letters = HashSet::new();
    while let Some(letter) = subtags.next() {
        let has_subtag = subtags.peek().is_some_and(|it| letter == "x" || it.len() > 1);
        require(has_subtag, || format!("a subtag must follow \"{letter}\""))?;
        require(letters.insert(letter), || format!("\"{letter}\" is there twice"))?;
        while subtags.next_if(|it| letter == "x" || it.len() > 1).is_some() {}
    }
    Ok(())
}

fn advisable(tag: &str) -> Verdict {
    let mut subtags = tag.split('-').take_while(|it| it.len() > 1);
    let (language, second) = (subtags.next().unwrap_or_default(), subtags.next());
    let region = second.into_iter().chain(subtags.next()).find(|it| it.len() == 2);
    let deprecated =
        [tag, language].into_iter().find_map(|it| Some((it, languages::successor(it)?)));
    let deprecated =
        deprecated.or_else(|| Some((region?, languages::successor_of_region(region?)?)));
    let flaw = match deprecated {
        Some((old, "")) => Flaw::new(format!("\"{old}\" is deprecated")),
        Some((old, new)) => Flaw::new(format!("\"{old}\" is deprecated in favour of \"{new}\"")),
        None if second.is_some() && second == languages::implied_script(language) => {
            Flaw::new("that is the language's usual script, and should be left out")
        }
        None => return Ok(()),
    };
    Err(flaw.of(SUSPICIOUS_VALUE))
}
