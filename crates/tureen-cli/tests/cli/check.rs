//! `tureen check`

use serde_json::{Value, json};

use crate::{Folder, Ran, pipe, tureen};

const SHOP: &str =
    "<div class=\"menu\">\n  <div class=\"card\">\n    <p>Soup of the day</p>\n</div>\n";
const MENDED: &str =
    "<div class=\"menu\">\n  <div class=\"card\">\n    <p>Soup of the day</p>\n  </div>\n</div>\n";

#[test]
fn people_see_what_the_manual_shows_however_the_file_is_saved() {
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/checks.md");
    let manual = std::fs::read_to_string(manual).unwrap();
    let shown = manual.split_once("check examples/shop.html\n").unwrap().1;
    let shown = shown.split_once("1 error;").unwrap().0;
    let shown = shown.replace("examples/", "");
    let marked = format!("\u{FEFF}{}", SHOP.replace('\n', "\r\n"));
    let utf16 = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [SHOP.into(), marked.clone().into_bytes(), utf16] {
        let folder = Folder::with(&[]);
        folder.write("shop.html", bytes);
        let ran = folder.run(&["check", "shop.html"]);
        assert_eq!((ran.status, ran.out.trim_end()), (1, shown.trim_end()));
        assert_eq!(ran.err, "1 error; --fix mends 1\n");
    }
}

#[test]
fn only_errors_fail_unless_warnings_are_denied() {
    let ran = pipe(MENDED, &["check"]);
    assert_eq!((ran.status, &*ran.out, &*ran.err), (0, "", ""));
    assert_eq!(pipe("<tt>a</tt>", &["check"]).status, 0);
    assert_eq!(pipe("<tt>a</tt>", &["check", "--deny-warnings"]).status, 1);
    assert_eq!(pipe("<p>a", &["check", "--strict"]).status, 1);
    assert_eq!(pipe(SHOP, &["check", "--ignore", "duplicate-id,unclosed-element"]).status, 0);
    let ran = pipe(SHOP, &["check", "--ignore", "unclosed"]);
    assert!(ran.status == 2 && ran.err.contains("--list-rules"));
    assert!(pipe("", &["check", "--list-rules"]).out.starts_with("unclosed-element\terror\t"));
    let rules = pipe("", &["check", "--list-rules", "--json"]).out;
    assert!(rules.starts_with(r#"{"code":"unclosed-element","severity":"error","summary":"#));
}

#[test]
fn formats_for_programs() {
    let folder = Folder::with(&[("a, b.html", SHOP), ("c.html", "<tt>a</tt>")]);
    let format = |format| folder.run(&["check", "--format", format, "a, b.html"]).out;
    assert_eq!(
        format("short"),
        "a, b.html:2:3: error[unclosed-element]: this <div> is never closed\n"
    );
    assert_eq!(
        format("github"),
        "::error file=a%2C b.html,line=2,endLine=2,col=3,endColumn=21,title=unclosed-element::\
         this <div> is never closed%0Ahelp: add </div> after line 3\n"
    );

    let row = &folder.run(&["check", "--json", "a, b.html"]).rows()[0];
    let fields = ["code", "severity", "start", "end", "line", "column", "guess"].map(|it| &row[it]);
    assert_eq!(json!(fields), json!(["unclosed-element", "error", 21, 39, 2, 3, false]));
    assert_eq!((&row["related"][0]["line"], &row["fix"]["sure"]), (&json!(4), &json!(true)));

    let log: Value =
        serde_json::from_str(&folder.run(&["check", "--format=sarif", "."]).out).unwrap();
    let results = &log["runs"][0]["results"];
    let place = &results[0]["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "a%2C%20b.html");
    assert_eq!(
        (&place["region"]["startLine"], &results[1]["level"]),
        (&json!(2), &json!("warning"))
    );
    let log: Value = serde_json::from_str(&pipe("", &["check", "--format=sarif"]).out).unwrap();
    assert_eq!(log["runs"][0]["results"], json!([]));
}

#[test]
fn fixing_prints_diffs_checks_or_writes() {
    let ran = pipe(&format!("{SHOP}<p id=a><p id=a>"), &["check", "--fix"]);
    assert_eq!((ran.status, ran.out), (1, format!("{MENDED}<p id=a><p id=a>")));
    assert!(ran.err.contains("duplicate-id") && !ran.err.contains("unclosed-element"));

    let folder = Folder::with(&[("a.html", SHOP), ("b.html", MENDED)]);
    assert_eq!(folder.run(&["check", "--fix", "."]).status, 2);
    assert_eq!(folder.run(&["check", "--write", "."]).status, 2);
    assert!(folder.run(&["check", "--fix", "--diff", "."]).out.contains("\n+  </div>\n"));
    let ran = folder.run(&["check", "--fix", "--check", "a.html", "b.html"]);
    assert_eq!((ran.status, &*ran.out), (1, "a.html\n"));
    assert_eq!(std::fs::read_to_string(folder.path("a.html")).unwrap(), SHOP);
    assert_eq!(folder.run(&["check", "--fix", "--write", "."]).status, 0);
    assert_eq!(std::fs::read_to_string(folder.path("a.html")).unwrap(), MENDED);
}

#[test]
fn settings_come_from_the_nearest_file_and_flags_win() {
    let settings = "[check]\nstrict = true\nignore = [\"stray-end-tag\"]";
    let folder = Folder::with(&[("tureen.toml", settings), ("site/a.html", "<p>a</b>")]);
    assert_eq!(folder.run(&["check", "site"]).status, 1);
    assert_eq!(folder.run(&["check", "--strict=false", "site"]).status, 0);
    for (settings, named) in [("stritc = true", "stritc"), ("ignore = [\"soup\"]", "soup")] {
        folder.write("site/tureen.toml", format!("[check]\n{settings}"));
        let ran = folder.run(&["check", "site"]);
        assert!(ran.status == 2 && ran.err.contains(named), "{}", ran.err);
    }
}

#[test]
fn an_xhtml_file_follows_xml() {
    let folder = Folder::with(&[("a.xhtml", "<div/>"), ("b.xhtml", "<p>a")]);
    assert_eq!(["a.xhtml", "b.xhtml"].map(|name| folder.run(&["check", name]).status), [0, 1]);
}

#[test]
fn a_page_cannot_drive_the_terminal() {
    let page = "<x\x1b[2J id='\x07\u{9b}\u{202e}'><p id='\x07\u{9b}\u{202e}'></\x1b]0;a>";
    for format in ["human", "short", "github"] {
        let out = pipe(page, &["check", "--format", format]).out;
        assert!(out.contains("duplicate-id"));
        assert!(!out.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202e}'), "{out:?}");
    }
}

#[test]
fn colour_follows_the_terminal_and_the_environment() {
    let has_colour = |flag: &str, variables: &[(&str, &str)]| {
        let mut command = tureen(&["check", flag]);
        command.env_clear().envs(variables.iter().copied()).write_stdin(SHOP);
        Ran::of(&mut command).out.contains('\x1b')
    };
    assert!(!has_colour("--color=auto", &[]) && has_colour("--color=always", &[]));
    assert!(has_colour("--color=auto", &[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour("--color=auto", &[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn snippets_of_one_long_line_stay_short_and_point_right() {
    let out = pipe(&"<p id=a>汤\t".repeat(3000), &["check"]).out;
    assert!(out.len() < 3000 * 1000 && out.lines().all(|line| line.chars().count() < 200));
    let out = pipe("汤\t<i/>", &["check"]).out;
    assert!(out.contains("1 | 汤    <i/>\n  |       ^^^^\n"), "{out}");
}

#[test]
fn a_rule_is_explained_and_a_near_miss_is_suggested() {
    let ran = pipe("", &["check", "--explain", "misnested-tag"]);
    assert!(ran.status == 0 && ran.out.starts_with("error[misnested-tag]: two elements overlap\n"));
    assert!(
        ran.out.contains("Bad:\n\n    <b><i>Leek</b></i>\n\nGood:\n\n    <b><i>Leek</i></b>\n")
    );

    let log: Value = serde_json::from_str(&pipe("", &["check", "--format=sarif"]).out).unwrap();
    let rules = log["runs"][0]["tool"]["driver"]["rules"].as_array().unwrap();
    let described = rules.iter().find(|rule| rule["id"] == "misnested-tag").unwrap();
    assert_eq!(described["help"]["text"], ran.out);

    let row = pipe("", &["check", "--explain=misnested-tag", "--json"]).out;
    assert!(row.contains(r#""group":"markup","default":true,"act":[],"wcag":[],"reason":"#));
    assert!(pipe("", &["check", "--list-rules", "--json"]).out.contains(&row));

    for (wrong, near) in [
        ("misnestde-tag", "misnested-tag"),
        ("Misnested_Tag", "misnested-tag"),
        ("tag-misnested", "misnested-tag"),
        ("acessibility", "accessibility"),
    ] {
        let ran = pipe("", &["check", "--explain", wrong]);
        assert!(ran.status == 2 && ran.err.contains(&format!("did you mean {near}?")), "{wrong}");
    }
}

#[test]
fn statistics_count_by_rule() {
    let folder = Folder::with(&[
        ("a.html", &format!("{SHOP}<tt>a</tt>")),
        ("b.html", "<tt>a</tt><big>b</big>"),
    ]);
    let ran = folder.run(&["check", "--statistics", "."]);
    let table = [
        "count  pages  fixable  severity  code",
        "    3      2        0  warning   obsolete-element",
        "    1      1        1  error     unclosed-element",
    ];
    assert_eq!((ran.status, Vec::from_iter(ran.out.lines())), (1, table.into()));
    assert_eq!(ran.err, "1 error and 3 warnings; --fix mends 1\n");
    let rows = folder.run(&["check", "--statistics", "--json", "b.html"]).out;
    assert!(
        rows.ends_with("\"count\":2,\"pages\":1,\"fixable\":0}\n") && rows.lines().count() == 1
    );
}

#[test]
fn settings_and_flags_give_severities() {
    let settings = "[check.severity]\nobsolete-element = 'error'\nmarkup = 'warning'\n\n\
        [[overrides]]\nfiles = ['mail/**']\ncheck.severity.obsolete-element = 'warning'";
    let page = "<tt id=a>a</tt><p id=a>";
    let folder =
        Folder::with(&[("tureen.toml", settings), ("a.html", page), ("mail/a.html", page)]);
    let levels = |arguments: &[&str]| {
        let ran = folder.run(&[&["check", "--format=short"], arguments].concat());
        (ran.status, Vec::from_iter(ran.out.lines().map(|line| line.contains(": error["))))
    };
    assert_eq!(levels(&["a.html"]), (1, vec![true, false]));
    assert_eq!(levels(&["mail/a.html"]), (0, vec![false, false]));
    assert_eq!(levels(&["mail/a.html", "--severity=duplicate-id=error"]), (1, vec![false, true]));
    assert_eq!(levels(&["a.html", "--ignore=markup"]), (0, vec![]));

    for (line, cause) in [("duplicate-di = 'error'", "duplicate-id?"), ("all = 'off'", "'warning'")]
    {
        folder.write("tureen.toml", format!("[check.severity]\nmarkup = 'error'\n{line}"));
        let ran = folder.run(&["check", "a.html"]);
        assert!(ran.status == 2 && ran.err.contains("tureen.toml:3:"), "{}", ran.err);
        assert!(ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn a_comment_silences_a_group() {
    assert_eq!(
        pipe("<!-- tureen-ignore markup --><tt><p id=a><p id=a></p></tt>", &["check"]).out,
        ""
    );
    assert_eq!(
        pipe("<!-- tureen-ignore accessibility --><p id=a></p><p id=a>", &["check"]).status,
        1
    );
}

#[test]
fn own_attributes_come_from_settings_and_flags() {
    let settings = "[check]\nenable = ['conformance']\nattributes = ['up-*']";
    let page = "<p up-follow>a</p><p soup>b</p>\n<!-- tureen-ignore unknown-attribute --><p leek>c";
    let folder = Folder::with(&[("tureen.toml", settings), ("a.html", page)]);
    let ran = folder.run(&["check", "--format=short", "a.html"]);
    assert!(ran.out.starts_with("a.html:1:22: error[unknown-attribute]"), "{}", ran.out);
    assert_eq!(ran.out.lines().count(), 1);
    assert_eq!(folder.run(&["check", "--attributes=soup", "a.html"]).status, 0);
}

#[test]
fn a_flag_about_a_rule_that_is_off_gets_a_note() {
    let notes = |flags: &[&str]| pipe("<p>Leek", &[&["check"], flags].concat()).err;
    assert!(notes(&["--severity=accessibility=error"]).contains("accessibility is off"));
    let ignored = notes(&["--enable=unknown-attribute", "--ignore=conformance"]);
    assert!(ignored.contains("unknown-attribute is off"));
    assert_eq!(notes(&["--enable=all", "--ignore=conformance", "--severity=all=error"]), "");
}
