use serde_json::json;

use crate::{Folder, pipe};

const COMMENT: &str = "<p id=a>Leek\n<x-y>soup</x-y><img src=a.png onerror=b>";

#[test]
fn presets_print_a_snippet_with_no_line_end() {
    for (arguments, expected) in [
        (&["sanitize"][..], "<p>Leek\nsoup<img src=\"a.png\"></p>"),
        (&["sanitize", "--preset", "Standard"], "<p>Leek\n</p>"),
        (&["sanitize", "--preset", "text"], "Leek\nsoup"),
        (
            &["sanitize", "--preset", "standard", "--document"],
            "<html><head></head><body><p>Leek\n</p></body></html>",
        ),
    ] {
        let ran = pipe(COMMENT, arguments);
        assert_eq!((ran.status, &*ran.out, &*ran.err), (0, expected, ""), "{arguments:?}");
    }
    assert_eq!(pipe("<td>a", &["sanitize", "--fragment=tr"]).out, "<td>a</td>");
}

#[test]
fn the_report() {
    let ran = pipe(COMMENT, &["sanitize", "--report"]);
    assert_eq!(
        ran.err,
        "tureen: -:1:4: removed the attribute \"id\" of <p>: it is not allowed\n\
         tureen: -:2:1: removed the tags of <x-y>: it is not allowed\n\
         tureen: -:2:31: removed the attribute \"onerror\" of <img>: it can run script\n"
    );
    let row = &pipe(COMMENT, &["sanitize", "--report", "--json"]).rows()[0];
    assert_eq!(row["html"], ran.out);
    assert_eq!(
        row["removals"][2],
        json!({"kind": "attribute", "name": "onerror", "element": "img", "reason": "unsafe",
               "start": 43, "end": 52, "line": 2, "column": 31})
    );
}

#[test]
fn every_file_is_read_as_a_browser_reads_html() {
    let folder = Folder::with(&[("a.xhtml", "<script/><b>a</b>"), ("b.html", "{{ a<b }}>c")]);
    folder.write("c.html", b"<meta charset=koi8-r>\xD3\xD5\xD0");
    let ran = folder.run(&["sanitize", "a.xhtml", "b.html", "c.html"]);
    assert_eq!((ran.status, &*ran.out), (0, "\n{{ a<b>c</b>\nсуп\n"));
}

#[test]
fn policy_files() {
    let folder = Folder::with(&[
        ("a.html", COMMENT),
        ("good.json", r#"{"removeElements": ["img"]}"#),
        ("bad.json", r#"{"elements": [], "removeElements": []}"#),
    ]);
    let run = |policy| folder.run(&["sanitize", "--policy", policy, "a.html"]);
    assert_eq!(run("good.json").out, "<p id=\"a\">Leek\n<x-y>soup</x-y></p>");
    for name in ["bad.json", "missing.json"] {
        let ran = run(name);
        assert_eq!((ran.status, &*ran.out), (2, ""));
        assert!(ran.err.contains(name), "{}", ran.err);
    }
    assert_eq!(folder.run(&["sanitize", "--fragment=script", "a.html"]).status, 2);
}
