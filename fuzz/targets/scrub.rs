//! Scrubbing keeps the tree, the rendered text and template syntax, and settles in one run.

#![no_main]

use tureen::{Case, LineEnds, Quotes, Scrubber};
use tureen_fuzz::input::Input;
use tureen_fuzz::kept::{self, Options};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut input = Input(bytes);
    let [
        minifies,
        tidy_tags,
        close_tags,
        changes_whitespace,
        drops_comments,
        changes_code,
        keeps_tags,
        is_xml,
    ] = input.flags();
    let scrubber = if minifies { Scrubber::minify() } else { Scrubber::new() }
        .case(input.one_of(&[Case::Lower, Case::Upper, Case::Keep]))
        .quotes(input.one_of(&[Quotes::Double, Quotes::Single, Quotes::Minimal, Quotes::Keep]))
        .line_ends(input.one_of(&[LineEnds::Keep, LineEnds::Lf, LineEnds::Crlf]))
        .tidy_tags(tidy_tags)
        .close_tags(close_tags)
        .collapse_whitespace(changes_whitespace)
        .strip_comments(drops_comments)
        .minify_css(changes_code)
        .minify_json(changes_code)
        .keep_optional_tags(keeps_tags)
        .xml(is_xml);
    let page = input.page();
    let Some(old) = page.parse() else { return };
    let new = page.reopen(&scrubber.scrub(&old).unwrap());

    kept::assert_source_kept(&old, &new);
    kept::assert_tree_kept(
        &page,
        &old,
        &new,
        Options { is_xml, changes_whitespace, drops_comments, changes_code },
    );
    assert_eq!(new.source(), scrubber.scrub(&new).unwrap().source(), "second run");
});
