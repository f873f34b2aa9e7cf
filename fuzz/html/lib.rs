//! What the HTML targets share. It uses only the public API, so it repeats none of the library's
//! own verification.

pub mod edits;
pub mod input;
pub mod kept;
pub mod model;
pub mod outline;

use std::ops::Range;

use tureen::Document;

/// Asserts that a span slices the input, and in UTF-8 that it splits no character.
#[track_caller]
pub fn assert_slices(document: &Document, span: Range<usize>) {
    assert!(document.as_bytes().get(span.clone()).is_some(), "{span:?} is out of range");
    if document.as_bytes() == document.source().as_bytes() {
        assert!(document.source().get(span.clone()).is_some(), "{span:?} splits a character");
    }
}

/// Whether the source holds any of `words`, which are in lower case.
pub fn mentions(source: &str, words: &[&str]) -> bool {
    let source = source.to_ascii_lowercase();
    words.iter().any(|word| source.contains(word))
}
