//! Values that are a keyword, a name, or a set of those.

use std::collections::HashSet;

use super::super::SUSPICIOUS_VALUE;
use super::{Flaw, Verdict, list, require, urls};
use crate::check::rules::near_miss::{NearMiss, near_miss};
use crate::check::rules::wording::quote;
use crate::spec::attribute_rows::{COMMANDS, LINK_TYPES, SANDBOX_FLAGS, TARGETS};
use crate::spec::{Name, allowed_attributes};

pub fn is_among(word: &str, keywords: &[&str]) -> bool {
    keywords.iter().any(|it| it.eq_ignore_ascii_case(word))
}

pub fn keyword(value: &str, keywords: &[&'static str]) -> Verdict {
    if is_among(value, keywords) {
        return Ok(());
    }
    let flaw = Flaw::new(format!("expected {}", list(keywords, "or")));
    Err(flaw.respelt(value, value, near_miss(value, keywords.iter().copied())))
}

pub fn keywords(value: &str, keywords: &[&'static str]) -> Verdict {
    if let Some(word) = value.split_ascii_whitespace().find(|it| !is_among(it, keywords)) {
        let flaw = Flaw::new(format!("\"{}\" is not {}", quote(word), list(keywords, "or")));
        return Err(flaw.respelt(value, word, near_miss(word, keywords.iter().copied())));
    }
    unique(&value.to_ascii_lowercase())
}

pub fn non_empty(value: &str) -> Verdict {
    require(!value.is_empty(), || "it cannot be empty")
}

pub fn one_line(value: &str) -> Verdict {
    require(memchr::memchr2(b'\n', b'\r', value.as_bytes()).is_none(), || "it must be one line")
}

pub fn boolean(value: &str, name: &str) -> Verdict {
    if value.is_empty() || value.eq_ignore_ascii_case(name) {
        return Ok(());
    }
    let flaw = Flaw::new("it takes no value, and is on whenever it is there");
    Err(match is_among(value, &["true", "1", "yes", "on"]) {
        true => flaw.help(format!("write only `{name}`")).meant(name.to_ascii_lowercase(), true),
        false => flaw.help(format!("write only `{name}` for on, and leave it out for off")),
    })
}

/// No word may come twice.
pub fn unique(value: &str) -> Verdict {
    /// So few words are compared with one another, which needs no set.
    const FEW: usize = 8;
    let words = || value.split_ascii_whitespace();
    let repeated = if words().nth(FEW).is_none() {
        words().enumerate().find(|&(at, word)| words().take(at).any(|it| it == word)).map(|it| it.1)
    } else {
        let mut seen = HashSet::new();
        words().find(|&word| !seen.insert(word))
    };
    repeated.map_or(Ok(()), |word| Err(Flaw::new(format!("\"{}\" is there twice", quote(word)))))
}

/// One or more different words, each of which passes `judge`.
pub fn each_of_some(value: &str, judge: fn(&str) -> Verdict) -> Verdict {
    non_empty(value.trim_ascii())?;
    value.split_ascii_whitespace().try_for_each(judge).map_err(Flaw::in_part)?;
    unique(value)
}

pub fn id(value: &str) -> Verdict {
    non_empty(value)?;
    require(!value.bytes().any(|it| it.is_ascii_whitespace()), || "it cannot hold whitespace")
}

pub fn hash_name(value: &str) -> Verdict {
    let flaw = || Flaw::new("expected # and the name of a <map>");
    match value.strip_prefix('#') {
        Some(name) if !name.is_empty() => Ok(()),
        None if !value.is_empty() => Err(flaw().meant(format!("#{value}"), false)),
        _ => Err(flaw()),
    }
}

pub fn control_name(value: &str) -> Verdict {
    non_empty(value)?;
    require(value != "isindex", || "that name is reserved")
}

pub fn frame_name(value: &str) -> Verdict {
    non_empty(value)?;
    require(!value.starts_with('_'), || "a name cannot start with an underscore")?;
    let looks_like_markup = value.contains('<') && value.contains(['\t', '\n']);
    require(!looks_like_markup, || "a name cannot hold both < and a line end or a tab")
}

pub fn target(value: &str) -> Verdict {
    if is_among(value, TARGETS) {
        return Ok(());
    }
    if value.starts_with('_') {
        return keyword(value, TARGETS);
    }
    if value.eq_ignore_ascii_case("blank") {
        let flaw = Flaw::new("this names one window, which all such links share");
        return Err(flaw.of(SUSPICIOUS_VALUE).meant("_blank", false));
    }
    frame_name(value)
}

pub fn access_keys(value: &str) -> Verdict {
    let is_key = |word: &str| word.chars().count() == 1;
    require(value.split_ascii_whitespace().all(is_key), || "each key is one character")?;
    unique(value)
}

/// <https://html.spec.whatwg.org/multipage/custom-elements.html#valid-custom-element-name>
pub fn custom_element_name(value: &str) -> Verdict {
    #[rustfmt::skip]
    const RESERVED: [&str; 8] = ["annotation-xml", "color-profile", "font-face", "font-face-src",
        "font-face-uri", "font-face-format", "font-face-name", "missing-glyph"];
    let is_barred =
        |it: char| it.is_ascii_uppercase() || it.is_ascii_whitespace() || "/>\0".contains(it);
    let is_name = value.starts_with(|it: char| it.is_ascii_lowercase())
        && value.contains('-')
        && !value.contains(is_barred);
    require(
        is_name,
        || "expected a name in lower case that starts with a letter and has a hyphen",
    )?;
    require(!RESERVED.contains(&value), || "SVG or MathML has that name")
}

pub fn command(value: &str) -> Verdict {
    if value.starts_with("--") {
        return Ok(());
    }
    keyword(value, COMMANDS).map_err(|flaw| match flaw.meant {
        Some(_) => flaw,
        None => flaw.help("a command of your own starts with --"),
    })
}

/// Anyone may register a type, so one that the standard lacks is reported only as a near miss.
pub fn link_types(value: &str, element: Name) -> Verdict {
    /// Registered types that are one letter from the standard's.
    const REGISTERED: [&str; 5] = ["licence", "prerender", "follow", "dofollow", "authors"];
    for word in value.split_ascii_whitespace() {
        match LINK_TYPES.iter().find(|row| is_among(word, row.0)) {
            Some((_, elements)) => require(elements.contains(&element), || {
                let place =
                    if elements.contains(&Name::LINK) { "<link>" } else { "<a> and <area>" };
                format!("\"{word}\" is for {place}")
            })?,
            None if word.len() < 5 || is_among(word, &REGISTERED) => {}
            None => {
                if let Some(miss) = near_miss(word, allowed_attributes::link_types(element)) {
                    let flaw = Flaw::new(format!("\"{}\" is no type of link", quote(word)));
                    let miss = NearMiss { is_sure: false, ..miss };
                    return Err(flaw.of(SUSPICIOUS_VALUE).respelt(value, word, Some(miss)));
                }
            }
        }
    }
    unique(value)
}

pub fn sandbox(value: &str) -> Verdict {
    keywords(value, SANDBOX_FLAGS)?;
    let has = |flag| value.split_ascii_whitespace().any(|it| it.eq_ignore_ascii_case(flag));
    let has_both = has("allow-top-navigation") && has("allow-top-navigation-by-user-activation");
    require(!has_both, || "allow-top-navigation overrides its narrower form; keep one of them")
}

/// <https://www.w3.org/TR/sri/#the-integrity-attribute>
pub fn integrity(value: &str) -> Verdict {
    value.split_ascii_whitespace().try_for_each(|word| {
        require(
            is_hash(word.split('?').next().unwrap_or(word)),
            || "expected sha256-, sha384- or sha512- and a hash in base64",
        )
    })
}

pub fn is_hash(word: &str) -> bool {
    word.split_once('-').is_some_and(|(algorithm, hash)| {
        is_among(algorithm, &["sha256", "sha384", "sha512"]) && is_base64(hash)
    })
}

/// In either alphabet.
pub fn is_base64(word: &str) -> bool {
    let digits = word.trim_end_matches('=');
    let is_digit = |it: u8| it.is_ascii_alphanumeric() || b"+/-_".contains(&it);
    !digits.is_empty() && word.len() - digits.len() <= 2 && digits.bytes().all(is_digit)
}

pub fn property_name(word: &str) -> Verdict {
    if !word.contains([':', '.']) {
        return Ok(());
    }
    urls::absolute(word).map_err(|_| Flaw::new("a name with a dot or a colon must be a whole URL"))
}

pub fn rdfa_prefixes(value: &str) -> Verdict {
    let words: Vec<_> = value.split_ascii_whitespace().collect();
    let is_pair =
        |pair: &[&str]| matches!(pair, [name, _] if name.len() > 1 && name.ends_with(':'));
    require(words.chunks(2).all(is_pair), || "expected pairs such as \"og: https://ogp.me/ns#\"")
}
