//! What `fmt` and `scrub` say about the places that they do not change.

use crate::Folder;

/// The `span` outlives its form, so whitespace after `</form>` would land in it.
const UNSAFE_PLACE: &str = "<div><form><span></form></div>\n";

#[test]
fn a_place_that_is_left_alone_is_a_warning() {
    let folder = Folder::with(&[("a.html", UNSAFE_PLACE)]);
    let ran = folder.run(&["fmt", "--write", "a.html"]);
    assert_eq!(ran.status, 0);
    assert!(ran.err.contains("a.html: warning: line 2, column 22: left"), "{}", ran.err);
    let rows = folder.run(&["fmt", "--json", "a.html"]).rows();
    assert_eq!(rows[0]["left_alone"][0]["line"], 2);
    assert_eq!(folder.run(&["fmt", "--check", "a.html"]).status, 0);
}

#[test]
fn check_fails_on_a_file_that_was_given_up_on() {
    let folder = Folder::with(&[("a.html", &UNSAFE_PLACE.repeat(600))]);
    assert!(folder.run(&["fmt", "--write", "a.html"]).err.contains("gave up"));
    let ran = folder.run(&["fmt", "--check", "a.html"]);
    assert!(ran.status == 1 && ran.err.contains("gave up"), "{}", ran.err);
}
