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
fn a_field_that_matches_in_no_record_of_the_run_gets_a_hint() {
    let folder = Folder::with(&[("a.html", "<li><b>x</b><li>"), ("b.html", "<li><i></i>")]);
    let run = |selector| {
        let fields = ["--field=b=b", "--field=blank=i", "--field=one=q", "--field=all[]=b@id"];
        folder.run(&[&["select", selector, "a.html", "b.html"], &fields[..]].concat())
    };
    let hint = |name: &str| {
        format!(
            "tureen: hint: the field {name:?} matches nothing in any record; check its selector\n"
        )
    };
    let ran = run("li");
    assert_eq!((ran.status, &*ran.out), (0, "x\t\t\t\n\t\t\t\n\t\t\t\n"));
    assert_eq!(ran.err, [hint("one"), hint("all")].concat());
    // With no record at all, the fields are not the cause.
    let ran = run("dt");
    assert_eq!((ran.status, &*ran.err), (1, ""));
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

#[test]
fn a_selector_can_end_in_text_or_an_attribute() {
    let cases: [(&[&str], &str); 7] = [
        (&["a::text"], "Leek \nMiso\n"),
        (&["a ::text"], "Leek \n1\nMiso\n"),
        (&["sup, a::attr(HREF)"], "/a?b&c\n<sup>1</sup>\n"),
        (&["a::attr(href)", "--base", "https://a.test/"], "https://a.test/a?b&c\n"),
        (&["a ::text", "--without", "sup"], "Leek \nMiso\n"),
        (&["a ::text", "--first"], "Leek \n"),
        (&["a ::text", "--count"], "3\n"),
    ];
    for (arguments, expected) in cases {
        let ran = pipe(MENU, &[&["select"], arguments].concat());
        assert_eq!((ran.status, &*ran.out), (0, expected), "{arguments:?}");
    }
    assert_eq!(
        pipe(MENU, &["select", "a::attr(href)", "--json"]).rows(),
        [json!({"path": "-", "start": 28, "end": 38, "line": 2, "column": 24, "value": "/a?b&c"})]
    );
    for arguments in [
        &["select", "a::text", "-a", "href"][..],
        &["select", "a::text b"],
        &["select", "a::text.b"],
        &["select", "a::attr"],
        &["select", ":is(a::text)"],
        &["select", "a", "--without", "a::text"],
    ] {
        assert_eq!(pipe(MENU, arguments).status, 2, "{arguments:?}");
    }
}

#[test]
fn elements_are_found_by_their_own_text_and_by_state() {
    let html = "<p id=a>Price:\n <b id=b>4.50</b></p><video id=c muted></video>";
    for (selector, ids) in [
        ("[id]:-soup-contains('x', '4.5')", "a\nb\n"),
        (":-soup-contains-own('4.5')", "b\n"),
        (":contains-own(Price)", "a\n"),
        (r":text-matches('^\d+\.\d\d$')", "b\n"),
        (":text-matches('(?i)^price:$')", "a\n"),
        (":paused:muted, :host(a), :host-context(a), :state(x), ::-webkit-x:horizontal", "c\n"),
    ] {
        assert_eq!(pipe(html, &["select", selector, "-a", "id"]).out, ids, "{selector}");
    }
    let ran = pipe(html, &["select", ":text-matches('(')"]);
    assert!(ran.status == 2 && ran.err.contains("unclosed group"), "{}", ran.err);
}

fn record(html: &str, selector: &str, fields: &[&str], flags: &[&str]) -> serde_json::Value {
    let mut arguments = [&["select", selector, "--json"], flags].concat();
    arguments.extend(fields.iter().flat_map(|field| ["--field", field]));
    pipe(html, &arguments).rows()[0]["fields"].clone()
}

#[test]
fn a_field_goes_past_what_is_blank() {
    let html = "<div><a href=''><img alt=''><script>x</script></a><i> </i><a href=b>B</a><b>5</b>";
    let fields = ["a=a", "h=a@href", "p=i", "p=b", "l[]=i", "l[]=a", "e=i", "t=img@alt", "n=q"];
    assert_eq!(
        record(html, "div", &fields, &[]),
        json!({"a": "B", "h": "b", "p": "5", "l": ["", "B"], "e": "", "t": "", "n": null})
    );
}

#[test]
fn a_field_reads_own_text_markup_or_a_list_of_siblings() {
    let html = "<dt>Miso</dt><dd title=t>4.50 <I>each</I></dd><dd>hot</dd>";
    let fields =
        ["o=+ dd::text", "i=+ dd::html", "w=::outer-html", "t=~ *::attr(title)", "l[]=~ dd"];
    assert_eq!(
        record(html, "dt", &fields, &[]),
        json!({"o": "4.50", "i": "4.50 <I>each</I>", "w": "<dt>Miso</dt>", "t": "t",
            "l": ["4.50 each", "hot"]})
    );
}

#[test]
fn the_base_applies_to_every_url_and_to_nothing_else() {
    let html = "<img src=a data-src=b data-big=c.JPG data-id=7 alt=d.jpg data-srcset='e 1x, /f 2x' \
        style='background:url(\"g\");fill:url(#h)'>";
    let base = ["--base", "https://a.test/m/"];
    for (name, expected) in [
        ("src", "https://a.test/m/a"),
        ("data-src", "https://a.test/m/b"),
        ("data-big", "https://a.test/m/c.JPG"),
        ("data-id", "7"),
        ("alt", "d.jpg"),
        ("data-srcset", "https://a.test/m/e 1x, https://a.test/f 2x"),
        ("style", "background:url(\"https://a.test/m/g\");fill:url(#h)"),
    ] {
        assert_eq!(record(html, "img", &[&format!("v=@{name}")], &base)["v"], expected);
    }
    let rows =
        pipe(html, &[&["select", "img", "-a", "data-id", "--json"][..], &base].concat()).rows();
    assert_eq!(rows[0]["value"], "https://a.test/m/7");
    assert_eq!(rows[0]["attributes"]["data-id"], "https://a.test/m/7");
    assert_eq!(rows[0]["attributes"]["src"], "a");
}

#[test]
fn csv_has_one_header_and_no_formulas() {
    let page = "<li><b>=1+1</b><i>a, \"b\"<br>c</i><li><b>-4.5</b>";
    let folder = Folder::with(&[("a.html", page), ("b.html", ""), ("c.html", "<li><b>x")]);
    let run = |more: &[&str]| {
        folder
            .run(&[&["select", "li", "--field", "b=b", "--field", "i=i", "--csv"], more].concat())
            .out
    };
    assert_eq!(run(&["a.html"]), "b,i\n'=1+1,\"a, \"\"b\"\"\nc\"\n-4.5,\n");
    assert!(run(&["a.html", "--raw-cells"]).starts_with("b,i\n=1+1,"));
    assert_eq!(run(&["b.html"]), "b,i\n");
    assert_eq!(
        run(&["b.html", "c.html", "a.html", "--first"]),
        "page,b,i\nc.html,x,\na.html,'=1+1,\"a, \"\"b\"\"\nc\"\n"
    );
}

#[test]
fn first_takes_the_first_match_that_prints_and_rows_can_do_without_text() {
    assert_eq!(
        pipe("<a>1</a><a href=x>2</a><a href=y>", &["select", "a", "-a", "href", "--first"]).out,
        "x\n"
    );
    let rows = pipe(MENU, &["select", "a", "--json", "--no-text"]).rows();
    assert_eq!((rows.len(), rows[0].get("text")), (2, None));
}

#[test]
fn hidden_text_is_laid_out_and_inline_styles_can_hide() {
    let html = "<div><details><summary>Q</summary><ul><li>1 egg<li>2 leeks</ul></details>\
        <p hidden>A<script>x</script><p style='display:none!important;display:block'>B</div>";
    let text = |flags: &[&str]| pipe(html, &[&["select", "div", "-t"], flags].concat()).out;
    assert_eq!(text(&[]), "Q\n\nB\n");
    assert_eq!(text(&["--inline-styles"]), "Q\n");
    assert_eq!(text(&["--hidden"]), "Q\n1 egg\n2 leeks\n\nA\n\nB\n");
    assert_eq!(
        pipe(html, &["select", "ul, [hidden]", "-t", "--hidden"]).out,
        "1 egg\n2 leeks\nA\n"
    );
}

#[test]
fn find_gives_the_innermost_elements_with_selectors() {
    let html = "<div id=hot><p class=css-1x2y>Tom&nbsp;<b>YUM</b></div><p>No <i class=n>tom yum</i>\
        <p hidden>Pho<script id=data>miso</script>";
    let ran = pipe(html, &["find", "tom  yum"]);
    assert_eq!((ran.status, &*ran.out), (0, "#hot p\t-:1:13\tTom YUM\ni.n\t-:1:62\ttom yum\n"));
    assert_eq!(pipe("<p>It’s “hot”", &["find", "it's \"hot\""]).out, "p\t-:1:1\tIt’s “hot”\n");
    let rows = pipe(html, &["find", "pho", "--hidden", "--json"]).rows();
    assert_eq!(
        json!([rows[0]["selector"], rows[0]["text"]]),
        json!(["body > p:nth-of-type(2)", "Pho"])
    );
    for (text, hint) in [("pho", "--hidden"), ("miso", "`#data`")] {
        let ran = pipe(html, &["find", text]);
        assert!(ran.status == 1 && ran.err.contains(hint), "{}", ran.err);
    }
    assert_eq!(pipe(html, &["find", " "]).status, 2);
}

#[test]
fn a_tree_can_be_cut_down_and_coloured() {
    let html = format!("<ul><li><b>a</b></ul><script>{}</script>", "x".repeat(70));
    let tree = |flags: &[&str]| pipe(&html, &[&["tree"], flags].concat());
    assert_eq!(tree(&["--select", "ul", "--depth", "2"]).out, "ul\n  li … 2 nodes\n");
    assert!(tree(&["--select", "script"]).out.ends_with("x\" … 10 more characters\n"));
    assert!(tree(&[]).out.contains(&"x".repeat(70)));
    assert!(tree(&["--scripts", "short"]).out.contains("10 more characters"));
    assert!(tree(&["--color", "always"]).out.contains("\x1B[34mul\x1B[0m"));
    assert_eq!(tree(&["--select", "b", "--json"]).rows()[0][0]["children"][0]["text"], "a");
    assert_eq!(tree(&["--select", "q"]).status, 1);
}
