//! Which subtags of a language tag are registered.
//!
//! <https://www.rfc-editor.org/rfc/rfc5646>

use super::language_subtags as registry;

/// Whether this is a registered language, such as `en`, or one for private use. Case is ignored.
pub(crate) fn is_known_primary(subtag: &str) -> bool {
    let place = |letter: &u8| usize::from(letter.to_ascii_lowercase() - b'a');
    let (first, second, bit) = match subtag.as_bytes() {
        letters if !letters.iter().all(u8::is_ascii_alphabetic) => return false,
        [b'q' | b'Q', b'a'..=b't' | b'A'..=b'T', _] => return true,
        [first, second] => (first, second, 26),
        [first, second, third] => (first, second, place(third)),
        _ => return false,
    };
    registry::LANGUAGES[place(first) * 26 + place(second)] >> bit & 1 == 1
}

// The functions below take lower case.

/// The language that an extended language follows: `zh` for `yue`.
pub(crate) fn prefix_of_extended(subtag: &str) -> Option<&'static str> {
    paired(registry::EXTENDED_LANGUAGES, subtag)
}

pub(crate) fn is_script(subtag: &str) -> bool {
    registry::SCRIPTS.binary_search(&subtag).is_ok() || ("qaaa"..="qabx").contains(&subtag)
}

pub(crate) fn is_region(subtag: &str) -> bool {
    let is_private = matches!(subtag.as_bytes(), [b'q', b'm'..=b'z'] | [b'x', b'a'..=b'z']);
    is_private || registry::REGIONS.binary_search(&subtag).is_ok()
}

pub(crate) fn is_variant(subtag: &str) -> bool {
    registry::VARIANTS.binary_search(&subtag).is_ok()
}

pub(crate) fn is_grandfathered(tag: &str) -> bool {
    registry::GRANDFATHERED.binary_search(&tag).is_ok()
}

/// If a language or a whole tag is deprecated, what replaces it. That may be nothing.
pub(crate) fn successor(tag: &str) -> Option<&'static str> {
    paired(registry::DEPRECATED, tag)
}

pub(crate) fn successor_of_region(subtag: &str) -> Option<&'static str> {
    paired(registry::DEPRECATED_REGIONS, subtag)
}

/// The script that need not be named for a language: `latn` for `en`.
pub(crate) fn implied_script(language: &str) -> Option<&'static str> {
    paired(registry::IMPLIED_SCRIPTS, language)
}

fn paired(pairs: &[(&'static str, &'static str)], key: &str) -> Option<&'static str> {
    pairs.binary_search_by(|pair| pair.0.cmp(key)).ok().map(|at| pairs[at].1)
}
