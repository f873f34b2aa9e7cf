//! `tureen check` with a baseline.

use serde_json::{Value, json};

use crate::{Folder, Ran, pipe};

const OLD: &str =
    "<div>\n<p id=\"a\">Leek <tt class=\"a b\">hot</tt></p>\n<p id=\"a\">Miso</p>\n</div>\n";

fn check(folder: &Folder, arguments: &[&str]) -> Ran {
    folder.run(&[&["check", "--format=short"], arguments].concat())
}

fn stored(folder: &Folder) -> Value {
    serde_json::from_slice(&std::fs::read(folder.path("known.json")).unwrap()).unwrap()
}

/// A project whose two pages have their faults accepted.
fn adopted() -> Folder {
    let settings = "[check]\nbaseline = 'known.json'\ndeny-warnings = true";
    let folder = Folder::with(&[("tureen.toml", settings), ("site/a.html", OLD), ("b.html", OLD)]);
    let ran = check(&folder, &["."]);
    assert!(ran.status == 2 && ran.err.matches("--update-baseline makes it").count() == 1);
    let ran = check(&folder, &["--update-baseline", "."]);
    assert_eq!(ran.err, "known.json: 4 known faults, 4 of them new\n");
    assert_eq!((ran.status, &*ran.out), (0, ""));
    folder
}

#[test]
fn known_faults_pass_however_the_file_is_laid_out_or_saved() {
    let folder = adopted();
    let faults =
        json!({ "duplicate-id": { "p: id=a": 1 }, "obsolete-element": { "<tt class=a b>": 1 } });
    let files = json!({ "b.html": faults, "site/a.html": faults });
    assert_eq!(stored(&folder), json!({ "version": 1, "files": files }));

    let moved = "<h1>Żurek</h1>\r\n<div><P\r\n  ID=a>Soup <TT\r\n class='a\r\n b'\r\n>cold</TT><p id = 'a'></div>";
    let utf16 = format!("\u{FEFF}{moved}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let known = std::fs::read_to_string(folder.path("known.json")).unwrap();
    folder.write("known.json", format!("\u{FEFF}{}", known.replace('\n', "\r\n")));
    for bytes in [Vec::from(OLD), moved.into(), utf16] {
        folder.write("site/a.html", bytes);
        let mut from_below = crate::tureen(&["check", "a.html"]);
        let ran = Ran::of(from_below.current_dir(folder.path("site")));
        assert_eq!((ran.status, &*ran.out), (0, ""));
        assert!(ran.err.ends_with("known.json: 2 known faults\n"), "{}", ran.err);
    }
    assert_eq!(check(&folder, &["--no-baseline", "."]).out.lines().count(), 4);
}

#[test]
fn a_new_fault_fails_even_if_it_equals_a_known_one() {
    let folder = adopted();
    folder.write("b.html", format!("{OLD}<tt>a</tt>"));
    let ran = check(&folder, &["."]);
    assert!(ran.status == 1 && ran.out.lines().count() == 1 && ran.out.contains("b.html:5:1"));

    folder.write("b.html", format!("{OLD}<p id=a>"));
    let ran = check(&folder, &["."]);
    assert_eq!((ran.status, ran.out.lines().count()), (1, 2));
    assert!(ran.err.ends_with("3 known faults; 1 more reported, as a new one looks the same\n"));

    folder.write("c.html", OLD);
    assert_eq!(check(&folder, &["c.html"]).out.lines().count(), 2);
}

#[test]
fn pruning_drops_what_is_gone_and_adds_nothing() {
    let folder = adopted();
    std::fs::remove_file(folder.path("b.html")).unwrap();
    folder.write("site/a.html", "<p id=a><p id=a><big>a</big>");
    let before = stored(&folder);
    assert!(check(&folder, &["."]).err.ends_with("; 3 gone, which --prune-baseline drops\n"));
    assert_eq!(stored(&folder), before);
    assert_eq!(check(&folder, &["--prune-baseline", "."]).status, 1);
    assert_eq!(
        stored(&folder)["files"],
        json!({ "site/a.html": { "duplicate-id": { "p: id=a": 1 } } })
    );
}

#[test]
fn an_update_keeps_the_entries_of_other_files_and_of_rules_that_are_off() {
    let folder = adopted();
    let before = stored(&folder);
    folder.write("b.html", "<p>Leek");
    check(&folder, &["--update-baseline", "--ignore=duplicate-id", "b.html"]);
    let files = &stored(&folder)["files"];
    assert_eq!(files["site/a.html"], before["files"]["site/a.html"]);
    assert_eq!(files["b.html"], json!({ "duplicate-id": { "p: id=a": 1 } }));
}

#[test]
fn paths_start_from_the_baselines_folder() {
    let folder = Folder::with(&[("site/a.html", OLD), ("ci/readme.txt", "")]);
    assert_eq!(check(&folder, &["--update-baseline", "site"]).status, 2);
    check(&folder, &["--baseline=ci/known.json", "--update-baseline", "site"]);
    let known = std::fs::read_to_string(folder.path("ci/known.json")).unwrap();
    assert!(known.contains("\"../site/a.html\""));
    assert_eq!(check(&folder, &["--baseline=ci/known.json", "./site/../site/a.html"]).status, 0);
}

#[test]
fn what_is_no_baseline_is_refused_and_never_overwritten() {
    let folder = adopted();
    for (text, cause) in [
        ("<p>Leek", "it is not a baseline"),
        (r#"{"name":"shop"}"#, "it is not a baseline"),
        (r#"{"version":1,"name":"shop"}"#, "it is not a baseline"),
        (r#"{"version":2,"files":[]}"#, "of version 2"),
    ] {
        folder.write("known.json", text);
        let ran = check(&folder, &["--update-baseline", "."]);
        assert!(ran.status == 2 && ran.err.contains(cause), "{}", ran.err);
        assert_eq!(std::fs::read_to_string(folder.path("known.json")).unwrap(), text);
    }
    let ran = pipe(OLD, &["check", "--baseline=known.json", "--update-baseline"]);
    assert!(ran.status == 2 && ran.err.contains("--stdin-filename"));
}
