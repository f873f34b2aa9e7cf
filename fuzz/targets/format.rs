//! Formatting changes only whitespace that cannot show, and settles in one run.

#![no_main]

use tureen::{Formatter, Whitespace};
use tureen_fuzz::input::Input;
use tureen_fuzz::kept::{self, Options};
use tureen_fuzz::outline::ink;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut input = Input(bytes);
    let [tabs, is_strict, changes_code, .., is_xml] = input.flags();
    let formatter = Formatter::new()
        .width(input.one_of(&[100, 40, 20, 10, 0]))
        .indent(input.one_of(&[2, 4, 0, 16]))
        .tabs(tabs)
        .whitespace(if is_strict { Whitespace::Strict } else { Whitespace::Css })
        .format_css(changes_code)
        .format_json(changes_code)
        .xml(is_xml);
    let page = input.page();
    let Some(old) = page.parse() else { return };
    let new = page.reopen(&formatter.format(&old).unwrap());

    // Inside a tag, a form feed is whitespace too. A style may gain semicolons and quotes, and in
    // it a reference may stand for a space.
    let may_differ: &[char] = if changes_code { &['\x0C', ';', '"'] } else { &['\x0C'] };
    if !(changes_code && old.source().contains('&')) {
        let [before, after] = [&old, &new].map(|it| ink(it.source()).replace(may_differ, ""));
        assert_eq!(before, after, "more than whitespace changed");
    }
    kept::assert_source_kept(&old, &new);
    let options = Options { is_xml, changes_whitespace: true, drops_comments: false, changes_code };
    kept::assert_tree_kept(&page, &old, &new, options);
    assert_eq!(new.source(), formatter.format(&new).unwrap().source(), "second run");
});
