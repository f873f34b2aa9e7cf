//! Formatting changes only whitespace that cannot show, and settles in one run.

#![no_main]

use tureen::{Formatter, Whitespace};
use tureen_fuzz::input::Input;
use tureen_fuzz::kept::{self, Options};
use tureen_fuzz::outline::ink;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut input = Input(bytes);
    let [tabs, is_strict, .., is_xml] = input.flags();
    let formatter = Formatter::new()
        .width(input.one_of(&[100, 40, 20, 10, 0]))
        .indent(input.one_of(&[2, 4, 0, 16]))
        .tabs(tabs)
        .whitespace(if is_strict { Whitespace::Strict } else { Whitespace::Css })
        .xml(is_xml);
    let page = input.page();
    let Some(old) = page.parse() else { return };
    let new = page.reopen(&formatter.format(&old).unwrap());

    // Inside a tag, a form feed is whitespace too.
    let [before, after] = [&old, &new].map(|it| ink(it.source()).replace('\x0C', ""));
    assert_eq!(before, after, "more than whitespace changed");
    kept::assert_source_kept(&old, &new);
    let options = Options { is_xml, changes_whitespace: true, drops_comments: false };
    kept::assert_tree_kept(&page, &old, &new, options);
    assert_eq!(new.source(), formatter.format(&new).unwrap().source(), "second run");
});
