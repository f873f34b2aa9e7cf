//! The name that a mistyped one was probably meant to be.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

/// Among more names than this none is suggested, so that the work stays linear.
const MOST_CANDIDATES: usize = 1000;
/// In a shorter name, one wrong letter is as likely to make another word.
const SHORTEST_WITH_TYPO: usize = 3;

/// The only candidate that differs from `name` in letter case, or else in its extension, or else
/// by one typo.
pub fn nearest<'c>(
    name: &str,
    candidates: impl ExactSizeIterator<Item = &'c str>,
) -> Option<&'c str> {
    if candidates.len() > MOST_CANDIDATES {
        return None;
    }
    let lower = name.to_lowercase();
    let could_be_near = |it: &&str| *it != name && stem(it).len().abs_diff(stem(name).len()) <= 8;
    let candidates: Vec<_> =
        candidates.filter(could_be_near).map(|it| (it, it.to_lowercase())).collect();
    let tests: [fn(&str, &str) -> bool; 3] = [|a, b| a == b, |a, b| stem(a) == stem(b), is_typo];
    let matches = tests.iter().map(|is_near| {
        Vec::from_iter(candidates.iter().filter(|(_, it)| is_near(&lower, it)).map(|(it, _)| *it))
    });
    match *matches.into_iter().find(|found| !found.is_empty())? {
        [only] => Some(only),
        _ => None,
    }
}

/// Names, filed so that those near another are found without looking at them all. Two names that
/// are one slip apart become the same once a character is taken from one or both.
#[derive(Debug)]
pub struct NearNames(HashMap<String, Vec<Arc<str>>>);

impl NearNames {
    /// A key that so many names share tells nothing.
    const MOST_FOR_A_KEY: usize = 64;
    /// A name has as many keys as characters, so a long one is only matched whole.
    const LONGEST_WITH_TYPO: usize = 64;

    pub fn new<'n>(names: impl Iterator<Item = &'n str>) -> NearNames {
        let mut by_key: HashMap<_, Vec<_>> = HashMap::new();
        for name in names.map(Arc::<str>::from) {
            for key in NearNames::keys(&name) {
                by_key.entry(key).or_default().push(name.clone());
            }
        }
        by_key.retain(|_, names| names.len() <= NearNames::MOST_FOR_A_KEY);
        NearNames(by_key)
    }

    /// See [`nearest`].
    pub fn nearest(&self, name: &str) -> Option<&str> {
        let keys = NearNames::keys(name);
        let filed = keys.iter().filter_map(|key| self.0.get(key)).flatten();
        nearest(name, BTreeSet::from_iter(filed.map(|it| &**it)).into_iter())
    }

    fn keys(name: &str) -> BTreeSet<String> {
        let lower = name.to_lowercase();
        let without = |(at, c): (usize, char)| [&lower[..at], &lower[at + c.len_utf8()..]].concat();
        let may_have_typo = lower.len() <= NearNames::LONGEST_WITH_TYPO;
        // A digit is never a slip.
        let slips = lower.char_indices().filter(|(_, c)| may_have_typo && !c.is_numeric());
        slips.map(without).chain([stem(&lower).to_owned(), lower.clone()]).collect()
    }
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).map_or(name, |(stem, _)| stem)
}

/// Whether one character is wrong, missing or extra, or two are swapped. `page2` is no slip for
/// `page3`, so a digit is never one.
fn is_typo(wrong: &str, right: &str) -> bool {
    let same = |(a, b): &(char, char)| a == b;
    let start: usize =
        wrong.chars().zip(right.chars()).take_while(same).map(|it| it.0.len_utf8()).sum();
    let (a, b) = (&wrong[start..], &right[start..]);
    let end: usize =
        a.chars().rev().zip(b.chars().rev()).take_while(same).map(|it| it.0.len_utf8()).sum();
    let (a, b) = (&a[..a.len() - end], &b[..b.len() - end]);
    let is_one_slip = match (a.chars().count(), b.chars().count()) {
        (0..=1, 0..=1) => true,
        (2, 2) => a.chars().eq(b.chars().rev()),
        _ => false,
    };
    is_one_slip
        && stem(wrong).chars().count() >= SHORTEST_WITH_TYPO
        && !a.chars().chain(b.chars()).any(char::is_numeric)
}

#[cfg(test)]
mod tests {
    use super::{NearNames, nearest};

    #[test]
    fn only_a_clear_near_miss_is_suggested() {
        let names = ["leek.html", "Żurek.html", "page3.html", "a.html", "pot", "pit", "logo.svg"];
        for (wrong, right) in [
            ("lek.html", Some("leek.html")),
            ("leke.html", Some("leek.html")),
            ("leek", Some("leek.html")),
            ("żurek.HTML", Some("Żurek.html")),
            ("zurek.html", Some("Żurek.html")),
            ("logo.png", Some("logo.svg")),
            ("page2.html", None),
            ("b.html", None),
            ("pat", None),
            ("miso.html", None),
        ] {
            assert_eq!(nearest(wrong, names.into_iter()), right, "{wrong}");
            assert_eq!(NearNames::new(names.into_iter()).nearest(wrong), right, "{wrong}");
        }
    }
}
