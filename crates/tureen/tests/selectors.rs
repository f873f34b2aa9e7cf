//! Selectors. Where Chromium 156 knows the selector, the expected matches are its own.

use std::path::Path;

use serde_json::Value;
use tureen::{Document, Selector};

fn ids(document: &Document, selector: &str) -> Vec<String> {
    let parsed = Selector::parse(selector).unwrap_or_else(|error| panic!("{selector}: {error}"));
    document.select(&parsed).map(|it| it.attribute("id").unwrap_or_default().into_owned()).collect()
}

/// Each case is a selector and the ids of its matches.
#[track_caller]
fn check(markup: &str, cases: &[(&str, &str)]) {
    let document = Document::parse(markup).unwrap();
    for &(selector, expected) in cases {
        assert_eq!(ids(&document, selector).join(" "), expected, "{selector} in {markup}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn web_platform_tests() {
    let suite = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/suites/selectors");
    let read = |name| std::fs::read(suite.join(name)).unwrap();
    let document = Document::parse_bytes(read("content.html")).unwrap();
    let cases: Value = serde_json::from_slice(&read("selectors.json")).unwrap();
    let [valid, invalid] = ["valid", "invalid"].map(|kind| cases[kind].as_array().unwrap());
    assert_eq!((valid.len(), invalid.len()), (187, 32));

    for case in valid {
        let selector = case["selector"].as_str().unwrap();
        assert_eq!(Value::from(ids(&document, selector)), case["expect"], "{selector}");
    }
    for case in invalid {
        let selector = case["selector"].as_str().unwrap();
        assert!(Selector::parse(selector).is_err(), "{selector}");
    }
}

#[test]
fn level_4() {
    check(
        "<ul id=a><li id=b class=x><i id=c></i><li id=d><li id=e class=x title=Soup></ul><p id=f><p id=g>",
        &[
            (":is(ul, p)", "a f g"),
            ("ul > :where(.x, i)", "b e"),
            ("li:not(.x, :has(*))", "d"),
            (":is()", ""),
            ("body :has(i)", "a b"),
            ("body :has(> i)", "b"),
            (":has(+ .x)", "d"),
            ("ul:has(~ p + p)", "a"),
            (":nth-child(2 of .x)", "e"),
            ("li:nth-last-child(-n+2)", "d e"),
            ("[title=soup i]", "e"),
            ("[title=soup]", ""),
            (":scope > body > p", "f g"),
        ],
    );
}

#[test]
fn quirks_mode_ignores_case_in_ids_and_classes() {
    check("<p id=a class=Soup>", &[(".soup", "a"), ("#A", "a"), ("[class=soup]", "")]);
    check(
        "<!doctype html><p id=a class=Soup>",
        &[(".soup", ""), ("#A", ""), ("P[CLASS=Soup]", "a")],
    );
}

#[test]
fn foreign_names() {
    check(
        "<svg id=a viewBox=0 type=A><foreignObject id=b /><a id=c xlink:href=x /></svg><a id=d href=x type=A>",
        &[
            ("foreignObject", "b"),
            ("[viewBox]", "a"),
            ("[href]", "d"),
            ("[*|href]", "c d"),
            ("*|a", "c d"),
            ("|a", ""),
            ("[type=a]", "d"),
            (":any-link", "c d"),
        ],
    );
}

#[test]
fn disabled_controls() {
    check(
        "<fieldset id=a disabled><legend><input id=b></legend><legend><input id=c></legend></fieldset>",
        &[(":disabled", "a c"), (":enabled", "b")],
    );
    check(
        "<select id=a disabled><optgroup id=b><option id=c></select>",
        &[(":disabled", "a b c"), (":checked", "c")],
    );
    check(
        "<select><optgroup id=a disabled><div><option id=b></div></optgroup><option id=c></select>",
        &[(":disabled", "a b"), (":checked", "c")],
    );
}

#[test]
fn checked_controls() {
    check(
        "<input id=a type=radio name=n checked><input id=b type=radio name=n checked><input id=c type=radio>",
        &[(":checked", "b"), (":default", "a b"), (":indeterminate", "c")],
    );
    check(
        "<select><option id=a><option id=b></select><select size=2><option id=c></select>",
        &[(":checked", "a")],
    );
    check("<select><optgroup><div><optgroup><option id=a></select>", &[(":checked", "")]);
}

#[test]
fn default_buttons() {
    check(
        "<form><select><button id=a></button></select><button id=b commandfor=x></button><button id=c>",
        &[(":default", "c")],
    );
    check(
        "<table><form><td><input id=a type=submit></table></form><input id=b type=submit>",
        &[(":default", "a")],
    );
    check("<button id=a form=f></button><form id=f><button id=b>", &[(":default", "a")]);
}

#[test]
fn fields() {
    check(
        "<input id=a required placeholder=x><textarea id=b readonly></textarea><button id=c>",
        &[
            (":required", "a"),
            (":optional", "b c"),
            (":read-write", "a"),
            (":placeholder-shown", "a"),
        ],
    );
    check(
        "<div id=a contenteditable><b id=b></b><svg><foreignObject><i id=c>",
        &[(":read-write", "a b")],
    );
}

#[test]
fn custom_elements() {
    check(
        "<x-y id=a></x-y><font-face id=b></font-face><p id=c is=x-z>",
        &[(":not(:defined)", "a c")],
    );
}

#[test]
fn language_and_direction() {
    check(
        "<p id=a lang=de-AT><b id=b></b><i id=c lang=en></i><math lang=fr><mi id=d>",
        &[("[id]:lang(de)", "a b d"), (":lang(fr)", "")],
    );
    check("<p id=a dir=auto>א<b id=b></b><i id=c dir=ltr>", &[(":dir(rtl)", "a b")]);
}

#[test]
fn contains() {
    check(
        "<p id=a>Leek <b id=b>&amp; pot</b>ato<p id=c>Miso<!-- Leek -->",
        &[
            ("p:contains(Leek)", "a"),
            ("p:contains(leek)", ""),
            ("[id]:contains('& pot')", "a b"),
            ("[id]:contains('potato')", "a"),
            ("p:not(:contains(Leek))", "c"),
            ("p:contains('')", "a c"),
            ("p:contains(atoMiso)", ""),
        ],
    );
}

#[test]
fn errors_point_at_the_fault() {
    let cases = [
        ("li:frist-child", ":frist-child"),
        ("p::nothing", "::nothing"),
        ("a > > b", ">"),
        ("a,", ""),
        ("#1st", "#1st"),
        ("svg|a", "svg|"),
        ("[href=/a]", "/"),
        ("[a=b c]", "c"),
        ("a[b!=c]", "!"),
        (":is(a, :nope)", ":nope"),
        (":has(:has(a))", ":has("),
        (":nth-child(x)", "x"),
        (":not(::before)", "::before"),
        ("input:invalid", ":invalid"),
        ("é:è", ":è"),
    ];
    for (selector, fault) in cases {
        let error = Selector::parse(selector).unwrap_err();
        assert_eq!(&selector[error.span()], fault, "{selector}: {error}");
    }
}

#[test]
fn limits_are_errors() {
    for selector in [":not(".repeat(10_000), "a ".repeat(10_000)] {
        assert!(Selector::parse(&selector).unwrap_err().message().contains("limit"));
    }
}

#[test]
fn common_slips_are_told_how_to_mend() {
    let cases = [
        ("li:nth-child", "`:nth-child` needs an argument in parentheses"),
        ("li:first-child()", "`:first-child` takes no parentheses"),
        ("o:p", r"unknown pseudo-class `:p` (a colon in a name is written `\:`)"),
        ("div.2col", r#"`.` needs a name; write [class~="2col"]"#),
    ];
    for (selector, message) in cases {
        assert_eq!(Selector::parse(selector).unwrap_err().message(), message);
    }
}

#[test]
fn xhtml_has_a_root_and_its_cdata_is_text() {
    let page = "<html id='top'><body><p id='p'><![CDATA[a < b]]></p></body></html>";
    let document = tureen::Parser::new().dialect(tureen::Dialect::Xhtml).parse(page).unwrap();
    assert_eq!(ids(&document, ":root, :scope > body > p"), ["top", "p"]);
    assert_eq!(document.text(), "a < b");
}
