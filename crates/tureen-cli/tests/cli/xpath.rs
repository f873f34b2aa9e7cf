//! `xpath`.

use serde_json::json;

use crate::{Folder, pipe};

const MENU: &str = "<ul>\n<LI class=hot><A HREF='/a?b&amp;c'>Leek &amp; <sup>1</sup></A><!-- new -->\n\
    <li><a>Miso</a></ul>";

#[test]
fn each_form_of_output_and_its_status() {
    let cases: [(&[&str], i32, &str); 17] = [
        (&["//a"], 0, "<A HREF='/a?b&amp;c'>Leek &amp; <sup>1</sup></A>\n<a>Miso</a>\n"),
        (&["//a", "--inner"], 0, "Leek &amp; <sup>1</sup>\nMiso\n"),
        (&["//a[sup]", "--serialize"], 0, "<a href=\"/a?b&amp;c\">Leek &amp; <sup>1</sup></a>\n"),
        (&["-t", "//a | //comment()"], 0, "Leek & 1\n new \nMiso\n"),
        (&["//comment()"], 0, "<!-- new -->\n"),
        (&["//a/text() | //@href"], 0, "/a?b&c\nLeek & \nMiso\n"),
        (&["//@*", "--base", "https://soup.example/"], 0, "hot\nhttps://soup.example/a?b&c\n"),
        (&["//@*", "--count"], 0, "2\n"),
        (&["//a[. = $soup]", "--var", "soup=Miso"], 0, "<a>Miso</a>\n"),
        (&["/ul/li[1]/@class", "--as-written"], 0, "hot\n"),
        (&["string(//p)"], 0, "\n"),
        (&["-count(//p)"], 0, "0\n"),
        (&["//sup = 1"], 0, "true\n"),
        (&["//sup = 2"], 1, "false\n"),
        (&["//a", "--first", "-t"], 0, "Leek & 1\n"),
        (&["//p"], 1, ""),
        (&["//p", "-c"], 1, "0\n"),
    ];
    for (arguments, status, expected) in cases {
        let ran = pipe(MENU, &[&["xpath"], arguments].concat());
        assert_eq!((ran.status, &*ran.out, &*ran.err), (status, expected, ""), "{arguments:?}");
    }
}

#[test]
fn elements_are_printed_as_select_prints_them() {
    for flags in [&[][..], &["--json"], &["--json", "--inner"], &["-t"], &["-c", "--json"]] {
        let ran = |command: [&str; 2]| pipe(MENU, &[&command, flags].concat()).out;
        assert_eq!(ran(["xpath", "//*"]), ran(["select", "*"]), "{flags:?}");
    }
}

#[test]
fn values_in_json() {
    assert_eq!(
        pipe(MENU, &["xpath", "//@href | //sup/text()", "--json"]).rows(),
        [
            json!({"path": "-", "start": 28, "end": 38, "line": 2, "column": 24, "value": "/a?b&c"}),
            json!({"path": "-", "start": 56, "end": 57, "line": 2, "column": 52, "value": "1"}),
        ]
    );
    for (expression, value) in [
        ("count(//a)", json!(2)),
        ("1 div 4", json!(0.25)),
        ("1 div 0", json!("Infinity")),
        ("string(//sup)", json!("1")),
        ("not(//p)", json!(true)),
    ] {
        let rows = pipe(MENU, &["xpath", expression, "--json"]).rows();
        assert_eq!(rows, [json!({"path": "-", "value": value})]);
    }
}

#[test]
fn numbers_name_their_page_and_a_costly_page_does_not_stop_the_others() {
    let large = "<p>".repeat(500);
    let folder = Folder::with(&[("a.html", "<p>"), ("b.html", &large), ("c.html", "")]);
    let ran = folder.run(&["xpath", "count(//p)", "--max-steps=99", "a.html", "b.html", "c.html"]);
    assert_eq!((ran.status, &*ran.out), (2, "a.html:1\nc.html:0\n"));
    assert!(ran.err.contains("b.html: the expression takes over 99 steps"), "{}", ran.err);
}

#[test]
fn a_fault_is_shown_once_with_its_place() {
    let folder = Folder::with(&[("a.html", MENU), ("b.html", MENU)]);
    for (arguments, message) in [
        (&["//é[@a == 1]"][..], "XPath compares with one `=`\n  //é[@a == 1]\n         ^^\n"),
        (&["//p[$n]"], "the variable $n has no value\n  //p[$n]\n      ^^\n"),
        (&["--no-such"], "there is no flag --no-such; see --help\n"),
        (&["count(//a)", "-c"], "--count needs an expression that finds nodes\n"),
    ] {
        let ran = folder.run(&[&["xpath"], arguments, &["."]].concat());
        assert_eq!((ran.status, ran.err.matches(message).count()), (2, 1), "{}", ran.err);
    }
}

#[test]
fn hints_when_the_browser_s_tree_is_why_nothing_is_found() {
    let ran = pipe("<table><tr><td>1</table>", &["xpath", "//table/tr/td"]);
    assert_eq!((ran.status, &*ran.out), (1, ""));
    assert!(ran.err.ends_with("browsers add a tbody to a table; try //table/tbody/tr/td\n"));
    assert!(pipe("<tr><td>1", &["xpath", "//td"]).err.ends_with("try --as-written\n"));
    assert_eq!(pipe("<p>", &["xpath", "//table/tr"]).err, "");
}

#[test]
fn reads_what_is_hidden_and_leaves_out_what_it_is_told_to() {
    let page = "<ul><li class=ad>Ad<li>Leek<li hidden>Miso</ul>";
    for (arguments, status, out) in [
        (&["//ul", "-t", "--hidden", "--without=.ad"][..], 0, "Leek\nMiso\n"),
        (&["//li/text()", "--first", "--without=.ad"], 0, "Leek\n"),
        (&["//li", "-c", "--without=.ad"], 0, "2\n"),
        (&["//@class", "--without=.ad"], 1, ""),
        (&["count(//li)", "--without=.ad"], 2, ""),
    ] {
        let ran = pipe(page, &[&["xpath"], arguments].concat());
        assert_eq!((ran.status, &*ran.out), (status, out), "{arguments:?}");
    }
}
