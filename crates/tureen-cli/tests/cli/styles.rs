//! The flags and the settings for CSS and JSON. The library's own tests have the details.

use crate::{Folder, pipe};

const PAGE: &str = "<p style=\"a : b\">c</p><script type=importmap>[ 1,2 ]</script>";

#[test]
fn each_language_is_changed_only_on_request() {
    for (flags, css, json) in [
        ("scrub --minify", "a : b", "[ 1,2 ]"),
        ("scrub --minify-css", "a:b", "[ 1,2 ]"),
        ("scrub --minify-json", "a : b", ">[1,2]<"),
        ("fmt", "a : b", "[ 1,2 ]"),
        ("fmt --format-css", "\"a: b", "[ 1,2 ]"),
        ("fmt --format-json", "a : b", "\n  [1, 2]\n"),
    ] {
        let ran = pipe(PAGE, &Vec::from_iter(flags.split(' ')));
        assert!(ran.out.contains(css) && ran.out.contains(json), "{flags}: {}", ran.out);
        assert_eq!((ran.status, &*ran.err), (0, ""));
    }
}

#[test]
fn the_settings_hold_beside_the_flag_to_minify() {
    let settings = "[scrub]\nminify-css = true\nminify-json = true\nkeep-optional-tags = true\n\
        [fmt]\nformat-css = true\nformat-json = true\n";
    let folder = Folder::with(&[("tureen.toml", settings), ("a.html", PAGE)]);
    let minified = folder.run(&["scrub", "--minify", "a.html"]).out;
    assert_eq!(minified, "<p style=a:b>c</p><script type=importmap>[1,2]</script>");
    let formatted = folder.run(&["fmt", "--format-json=false", "a.html"]).out;
    assert!(formatted.contains("\"a: b\"") && formatted.contains("[ 1,2 ]"), "{formatted}");
}

#[test]
fn a_block_that_is_copied_is_a_warning_and_no_failure() {
    let ran = pipe("<style>\na { b c }\n</style>\n", &["fmt", "--format-css", "--check"]);
    assert!(ran.err.contains("line 2, column 5: the CSS is left as it is"), "{}", ran.err);
    assert_eq!(ran.status, 0);
}
