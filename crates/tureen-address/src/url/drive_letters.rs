//! The `url` crate lets no `..` remove a segment such as `c:`, which the standard asks only of
//! `file:` URLs. So such segments are disguised while the path is worked out.

use url::{ParseError, Url};

use super::SKIPPED;

/// A private-use character, as the parser writes it in a path.
const DISGUISE: &str = "%EF%A3%BF";

pub(super) fn parse(base: Option<&Url>, text: &str) -> Result<Url, ParseError> {
    let url = Url::options().base_url(base).parse(text)?;
    let has_drive = || url.path().split('/').any(|segment| is_drive_letter(segment.as_bytes()));
    if !url.path().contains([':', '|']) || url.scheme() == "file" || !has_drive() {
        return Ok(url);
    }
    Ok(parse_disguised(base, text, &url).unwrap_or(url))
}

fn parse_disguised(base: Option<&Url>, text: &str, plain: &Url) -> Option<Url> {
    if plain.cannot_be_a_base() || plain.path().contains(DISGUISE) {
        return None;
    }
    let base = base.cloned().map(|mut base| {
        base.set_path(&disguise(base.path()));
        base
    });
    let text = text.replace(SKIPPED, "");
    let (start, rest) = text.split_at(text.find(['?', '#']).unwrap_or(text.len()));
    let disguised = Url::options().base_url(base.as_ref()).parse(&(disguise(start) + rest)).ok()?;
    let mut url = plain.clone();
    url.set_path(&disguised.path().replace(DISGUISE, ""));
    Some(url)
}

fn disguise(text: &str) -> String {
    let mut disguised = String::with_capacity(text.len());
    for segment in text.split_inclusive(['/', '\\']) {
        let name = segment.trim_end_matches(['/', '\\']);
        // At the very start, `c:` is a scheme.
        let is_scheme = disguised.is_empty() && name.ends_with(':');
        disguised += name;
        if is_drive_letter(name.as_bytes()) && !is_scheme {
            disguised += DISGUISE;
        }
        disguised += &segment[name.len()..];
    }
    disguised
}

fn is_drive_letter(segment: &[u8]) -> bool {
    matches!(segment, [letter, b':' | b'|'] if letter.is_ascii_alphabetic())
}
