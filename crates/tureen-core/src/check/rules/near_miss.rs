//! The word that a misspelt one was meant to be.

use std::borrow::Cow;

use crate::check::intent::spelling::is_one_typo_apart;

/// Most candidates are words of a standard. A page's ids live only as long as the page.
#[derive(Clone, Copy)]
pub struct NearMiss<Word = &'static str> {
    pub meant: Word,
    /// Whether nothing else can have been meant.
    pub is_sure: bool,
}

/// The first candidate that is one typo from `written`, or differs only in its hyphens, spaces or
/// letter case.
pub fn near_miss<'c>(
    written: &str,
    candidates: impl IntoIterator<Item = &'c str>,
) -> Option<NearMiss<&'c str>> {
    const SHORTEST: usize = 3;
    if written.len() < SHORTEST {
        return None;
    }
    let written = lower_case(written);
    let is_near = |it: &str| is_one_typo_apart(it, &written) || letters(it).eq(letters(&written));
    // One typo leaves the first or the last letter as it is, which rules most candidates out.
    let ends =
        |it: &str| [letters(it).next(), letters(it).next_back()].map(|it| it.map(|it| it | 0x20));
    let [first, last] = ends(&written);
    let shares_an_end = |[a, z]: [Option<u8>; 2]| a == first || z == last;
    let mut near = candidates.into_iter().filter(|it| {
        it.len() >= SHORTEST
            && it.len().abs_diff(written.len()) <= 2
            && shares_an_end(ends(it))
            && is_near(&lower_case(it))
    });
    let meant = near.next()?;
    Some(NearMiss { meant, is_sure: near.all(|it| it == meant) && is_slip(&written, meant) })
}

fn lower_case(word: &str) -> Cow<'_, str> {
    match word.bytes().any(|it| it.is_ascii_uppercase()) {
        true => word.to_ascii_lowercase().into(),
        false => word.into(),
    }
}

fn letters(word: &str) -> impl DoubleEndedIterator<Item = u8> {
    word.bytes().filter(|it| !matches!(it, b'-' | b'_' | b' '))
}

/// Swapped letters, or one wrong inside a long word. `src2` and `titles` may well be meant.
fn is_slip(written: &str, meant: &str) -> bool {
    let (written, meant) = (written.as_bytes(), meant.as_bytes());
    let sorted = |word: &[u8]| {
        let mut letters = word.to_vec();
        letters.sort_unstable();
        letters
    };
    let has_same_ends = written.first() == meant.first() && written.last() == meant.last();
    sorted(written) == sorted(meant) || meant.len() >= 6 && has_same_ends
}
