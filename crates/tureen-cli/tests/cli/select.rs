//! `select`.

use serde_json::json;

use crate::{Folder, pipe};

const MENU: &str =
    "<ul>\n<LI class=hot><A HREF='/a?b&amp;c'>Leek <sup>1</sup></A>\n<li><a>Miso</a></ul>";

#[test]
fn each_form_of_output() {
    let cases: [(&[&str], &str); 9] = [
        (&[], "<A HREF='/a?b&amp;c'>Leek <sup>1</sup></A>\n<a>Miso</a>\n"),
        (&["--inner"], "Leek <sup>1</sup>\nMiso\n"),
        (&["--serialize"], "<a href=\"/a?b&amp;c\">Leek <sup>1</sup></a>\n<a>Miso</a>\n"),
        (&["-t"], "Leek 1\nMiso\n"),
        (&["-a", "HREF"], "/a?b&c\n"),
        (&["-c"], "2\n"),
        (&["--inner", "--without", "sup"], "Leek \nMiso\n"),
        (&["-t", "--without", "sup", "--without", "li + li"], "Leek\n"),
        (&["--field", "url=@href", "--field", "note=sup"], "/a?b&c\t1\n\t\n"),
    ];
    for (flags, expected) in cases {
        let ran = pipe(MENU, &[&["select", "a"], flags].concat());
        assert_eq!((ran.status, &*ran.out), (0, expected), "{flags:?}");
    }
}

#[test]
fn json_rows_have_a_position_unless_the_node_has_no_source() {
    let rows = pipe(MENU, &["select", "body, [href]", "--json"]).rows();
    assert_eq!(
        json!([rows[0]["tag"], rows[0]["start"], rows[0]["line"]]),
        json!(["body", null, null])
    );
    assert_eq!(
        rows[1],
        json!({"path": "-", "start": 19, "end": 61, "line": 2, "column": 15, "tag": "a",
            "attributes": {"href": "/a?b&c"}, "text": "Leek 1"})
    );
}

#[test]
fn fields_make_a_record_of_each_match() {
    let fields = ["name=> a", "url=a@href", "mail=a[href*='@']", "kind=@class"];
    let flags = fields.iter().flat_map(|field| ["--field", field]);
    let rows = pipe(MENU, &["select", "li", "--json"].into_iter().chain(flags).collect::<Vec<_>>());
    assert_eq!(
        rows.rows().iter().map(|row| row["fields"].clone()).collect::<Vec<_>>(),
        [
            json!({"name": "Leek 1", "url": "/a?b&c", "mail": null, "kind": "hot"}),
            json!({"name": "Miso", "url": null, "mail": null, "kind": null}),
        ]
    );
    assert_eq!(pipe("", &["select", "li", "--field", "a[href=x]"]).status, 2);
}

#[test]
fn a_field_may_start_with_any_combinator() {
    let html = "<dt id=1><i>Miso</i></dt> <dd>4.50<dd class=n>hot<dt id=2><b>Pho</b><dd>6.00";
    let fields = ["id=:scope@id", "name=> b, > i", "price=+ dd", "note=~ .n"];
    let flags: Vec<_> = fields.iter().flat_map(|field| ["--field", field]).collect();
    let ran = pipe(html, &[&["select", "dt"], &flags[..]].concat());
    assert_eq!(ran.out, "1\tMiso\t4.50\thot\n2\tPho\t6.00\t\n");
    let ran = pipe(html, &["select", "dt", "--field", "name=> b:frist"]);
    assert!(ran.err.ends_with("\n  > b:frist\n     ^^^^^^\n"), "{}", ran.err);
}

#[test]
fn nested_records_may_share_a_field() {
    let html = "<div><div><b>a</b></div><div></div><div><b>b</b></div></div>";
    assert_eq!(pipe(html, &["select", "div", "--field", "name=b"]).out, "a\na\n\nb\n");
}

#[test]
fn counts_name_their_files_and_no_match_exits_with_1() {
    let folder = Folder::with(&[("a.html", "<p><p>"), ("b.html", "")]);
    let ran = folder.run(&["select", "p", "-c", "a.html", "b.html"]);
    assert_eq!((ran.status, &*ran.out), (0, "a.html:2\nb.html:0\n"));
    let ran = folder.run(&["select", "p", "-c", "b.html"]);
    assert_eq!((ran.status, &*ran.out, &*ran.err), (1, "0\n", ""));
}

#[test]
fn a_bad_selector_is_pointed_at() {
    let ran = pipe("", &["select", "li:frist-child"]);
    assert_eq!(ran.status, 2);
    assert!(ran.err.ends_with("\n  li:frist-child\n    ^^^^^^^^^^^^\n"), "{}", ran.err);
}

#[test]
fn an_open_bracket_does_not_take_in_the_next_flag() {
    for open in [":not(p", "[a", "[a='b"] {
        let ran = pipe("<b>", &["select", "b", "--without", open, "--without", "b"]);
        assert!(ran.status == 2 && ran.err.contains("leaves a bracket"), "{}", ran.err);
    }
}

#[test]
fn dropped_table_rows_suggest_fragment() {
    let row = "<tr><td id=c>salt</td></tr>";
    let ran = pipe(row, &["select", "td"]);
    assert!(ran.status == 1 && ran.err.contains("--fragment"));
    assert_eq!(pipe(row, &["select", "li"]).err, "");
    // After any other element, a fragment drops them too.
    assert!(pipe(&format!("<h2>Salts</h2>{row}"), &["select", "td"]).err.contains("--as-written"));
    for flag in ["--fragment", "--fragment=tbody", "--as-written"] {
        assert_eq!(pipe(row, &["select", "td", "-a", "id", flag]).out, "c\n");
    }
}

#[test]
fn noscript_can_be_selected_unless_scripting_is_on() {
    let html = "<body><noscript><img id=n src=/bowl.png></noscript>";
    assert_eq!(pipe(html, &["select", "noscript img", "-a", "id"]).out, "n\n");
    assert_eq!(pipe(html, &["select", "noscript img", "--scripting"]).status, 1);
}

#[test]
fn a_field_can_be_a_list_or_have_a_fallback_and_urls_can_be_absolute() {
    let page = "<time datetime=2026>x</time><a href=a>1</a><a>2</a><a href=/b title=c>3</a>";
    let fields = ["d=meta@content", "d=time@datetime", "l[]=a@href", "t[]=a@title", "n[]=q"];
    let mut arguments = vec!["select", "html", "--base", "https://a.test/m/"];
    arguments.extend(fields.iter().flat_map(|field| ["--field", field]));
    assert_eq!(pipe(page, &arguments).out, "2026\thttps://a.test/m/a | https://a.test/b\tc\t\n");
    arguments.push("--json");
    let links = ["https://a.test/m/a", "https://a.test/b"];
    let expected = serde_json::json!({"d": "2026", "l": links, "t": ["c"], "n": []});
    assert_eq!(pipe(page, &arguments).rows()[0]["fields"], expected);

    let based = "<base href=https://b.test/><a href=x>";
    assert_eq!(pipe(based, &["select", "a", "-a", "href", "--absolute"]).out, "https://b.test/x\n");
}

#[test]
fn usual_slips_get_advice() {
    for (arguments, advice) in [
        (&["select", "a@href"][..], "-a NAME"),
        (&["select", "./Cargo.toml"], "the selector comes first"),
        (&["select", "a", "https://shop.example/"], "fetches nothing"),
        (&["select", "a", "--max-size", "big"], "such as 500000 or 20M"),
        (&["select", "a", "--max-size", "1k"], "--max-size"),
    ] {
        let ran = pipe(&" ".repeat(1025), arguments);
        assert!(ran.status == 2 && ran.err.contains(advice), "{}", ran.err);
    }
}
