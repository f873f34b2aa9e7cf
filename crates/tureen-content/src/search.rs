//! Searches that are made so often on a page that their speed matters.

use tureen_core::render::ElementName;
use tureen_core::{Node, NodeId};

/// The nodes of [`Node::subtree`] whose names pass `test`, which few should.
#[inline]
pub(crate) fn elements_in(
    top: Node<'_>,
    test: impl Fn(ElementName) -> bool + Copy,
) -> impl Iterator<Item = Node<'_>> {
    const STEP: usize = 16;
    let (document, range) = (top.document(), top.index_range());
    let chunks = document.element_names()[range.clone()].chunks(STEP).zip(range.step_by(STEP));
    // With no branch for each name, this compiles to vector instructions.
    let any =
        move |names: &[ElementName; STEP]| names.iter().fold(false, |any, &it| any | test(it));
    chunks
        .filter(move |(names, _)| names.first_chunk().is_none_or(any))
        .flat_map(move |(names, start)| names.iter().zip(start..).filter(move |(it, _)| test(**it)))
        .filter_map(move |(_, index)| document.node(NodeId::from_index(index)))
}

/// `str::contains` for a `text` of bounded length, without the cost of preparing a search.
pub(crate) fn contains(text: &str, part: &str) -> bool {
    let (text, part) = (text.as_bytes(), part.as_bytes());
    let (Some(&first), Some(&last)) = (part.first(), part.last()) else { return true };
    memchr::memchr_iter(first, text)
        .filter_map(|at| text.get(at..at + part.len()))
        .any(|it| it.last() == Some(&last) && it == part)
}

#[cfg(test)]
mod tests {
    use tureen_core::Document;

    use super::*;

    #[test]
    fn each_search_agrees_with_a_plain_one() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in (0..70).cycle().take(700) {
            let pieces = ["<b>", "<i>", "~", "\t", " ", "é", "a", "a", "aa", "aaaaaaaaaaaa"];
            let text: String = (0..length).map(|_| random.choice(pieces).unwrap()).collect();
            for part in ["", "a", "aé", "~a<b>"] {
                assert_eq!(contains(&text, part), text.contains(part), "{text:?} {part}");
            }
            for top in Document::parse(&text).unwrap().nodes().take(6) {
                let plain = top.subtree().filter(|it| it.element_name() == ElementName::B);
                assert!(elements_in(top, |it| it == ElementName::B).eq(plain), "{text:?}");
            }
        }
    }
}
