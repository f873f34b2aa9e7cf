use serde_json::{Value, json};

use crate::{Ran, pipe, tureen};

const CASES: &str = include_str!("../../../tureen-address/tests/address/cases/email.json");

#[test]
fn the_rule_sets_the_status() {
    let ran = pipe("", &["email", "Ann@Shop.Test", "a..b@shop.test"]);
    let expected = "\
html  rfc5322  rfc5321  rfc6531  address
yes   yes      yes      yes      Ann@Shop.Test
    normal form: Ann@shop.test
yes   no       no       no       a..b@shop.test
    rfc5322, rfc5321, rfc6531: the local part has two dots in a row (column 3)
";
    assert_eq!((ran.status, &*ran.out), (0, expected));
    assert_eq!(pipe("", &["email", "--rule", "rfc5321", "a..b@shop.test"]).status, 1);
    assert_eq!(pipe("", &["email", " a@shop.test"]).status, 1);
}

#[test]
fn json_has_parts_and_reasons() {
    let row = &pipe("", &["email", "--json", "zoë@Shop.test"]).rows()[0];
    assert_eq!((&row["html"], &row["rfc6531"]), (&json!(false), &json!(true)));
    assert_eq!((&row["local_part"], &row["normal"]), (&json!("zoë"), &json!("zoë@shop.test")));
    assert!(row["reasons"]["html"].as_str().unwrap().ends_with("(column 3)"));
    assert_eq!(row["faults"]["html"], json!({ "code": "unexpected-character", "offset": 2 }));
    assert_eq!(row["reasons"].get("rfc6531"), None);
}

#[test]
fn patterns_are_totalled() {
    let cases: Vec<Value> = serde_json::from_str(CASES).unwrap();
    let lines: Vec<_> = cases[..20].iter().map(|case| case["address"].as_str().unwrap()).collect();
    let strict = r"[A-Za-z0-9._%+-]+@[A-Za-z0-9.-]+\.[A-Za-z]{2,}";
    let arguments = ["email", "--pattern", r"\S+@\S+", "--pattern", strict, "--json"];
    let out = pipe(&lines.join("\n"), &arguments[..5]).out;
    for total in ["html accepts 9 of", "pattern1 accepts 18 of", "pattern2 accepts 7 of"] {
        assert!(out.contains(total), "{out}");
    }
    assert_eq!(out.split_once("disagree on 12 of 20\n").unwrap().1.lines().count(), 12);
    let rows = pipe(&lines.join("\n"), &arguments).rows();
    assert_eq!((rows.len(), rows.iter().filter(|row| row["disagree"] == true).count()), (20, 12));
}

#[test]
fn a_pattern_matches_the_whole_address() {
    for (pattern, is_match) in
        [("a|a@b.test", true), ("a@b", false), (r"^(?!\.).+$", true), ("(?x) .+ # all", true)]
    {
        let ran = pipe("", &["email", "--json", "--pattern", pattern, "a@b.test"]);
        assert_eq!(ran.rows()[0]["patterns"][pattern], is_match, "{pattern}");
    }
    let ran = pipe("", &["email", "--pattern", "a)|(b", "a@b.test"]);
    assert!(ran.status == 2 && ran.err.contains("invalid pattern"), "{}", ran.err);
}

#[test]
fn lines_are_read_as_people_save_them() {
    let expected = pipe("a@b.test\né@b.test\n", &["email"]).out;
    let saved = "\u{FEFF} a@b.test\t\r\n\r\né@b.test\r";
    let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(pipe(saved, &["email", "-"]).out, expected);
    assert_eq!(Ran::of(tureen(&["email"]).write_stdin(utf16)).out, expected);

    let damaged = Ran::of(tureen(&["email"]).write_stdin(&b"a@b.test\n\xE9@b.test"[..]));
    assert!(damaged.status == 2 && damaged.err.contains("line 2"), "{}", damaged.err);
}

#[test]
fn patterns_from_other_engines_are_read() {
    for (pattern, refused) in [
        (r"\w{1,64}@\w{1,255}\.test", "a-b@c.test"),
        (r"^[\w-\.]+@([\w-]+\.)+[\w-]{2,4}$", "a+b@c.test"),
        (r#"[^<>()[\]\\.,;:\s@"]+@.+"#, "a[b@c.test"),
        (r"[+-\d\p{Ll}-_]+@[][:alpha:].]+", "a,b@c.test"),
        (r"[a-z&&[^x]]+@.+", "x@c.test"),
    ] {
        let ran = pipe("", &["email", "--json", "--pattern", pattern, "ab@c.test", refused]);
        let matches: Vec<_> = ran.rows().iter().map(|it| it["patterns"][pattern].clone()).collect();
        assert_eq!(matches, [true, false], "{pattern}: {}", ran.err);
    }
    let ran = pipe("", &["email", "--pattern", "[z-a]", "a@b.test"]);
    assert!(ran.status == 2 && ran.err.contains("invalid character class range"), "{}", ran.err);
}

#[test]
fn a_value_that_cannot_be_judged_does_not_stop_the_others() {
    for command in [&["email", "--json"][..], &["url", "inspect", "--json"]] {
        let ran = Ran::of(tureen(command).write_stdin(&b"a@b.c\r\n\xFF@b.c\nc@d\n"[..]));
        assert_eq!((ran.status, ran.rows().len()), (2, 2));
        assert_eq!(ran.err, "tureen: -: line 2 is not valid UTF-8; save it as UTF-8\n");
    }
    let hard = "a".repeat(40);
    let ran = pipe("", &["email", "--json", "--pattern", r"(a|aa|(?=a)a)+\1@b", &hard, "aa@b"]);
    assert_eq!((ran.status, &ran.rows()[0]["address"]), (2, &json!("aa@b")));
    assert!(ran.err.contains("gave up") && ran.err.contains("accepts 1 of 1"), "{}", ran.err);
}
