use std::cell::Cell;

use tureen::sanitize::{Disallowed, Policy, PolicyBuilder, Preset, RelativeUrls, Sanitizer};

use crate::{check, from_json, rich};

#[track_caller]
fn check_built(builder: PolicyBuilder, cases: &[(&str, &str)]) {
    check(&builder.build().unwrap(), cases);
}

#[test]
fn elements_and_attributes() {
    check_built(
        rich()
            .without_preset_elements()
            .allow_elements(["A", "table", "tr", "td"])
            .remove_elements(["nav"])
            .allow_attributes("*", ["data-*"])
            .remove_attributes("a", ["title", "data-secret"]),
        &[
            ("<p><a href=/ title=a data-b=c data-secret=d>", r#"<a href="/" data-b="c"></a>"#),
            ("<nav>a</nav><table><td>b", "<table><tr><td>b</td></tr></table>"),
        ],
    );
    check_built(
        rich().allow_elements(["svg", "path"]).allow_attributes("svg", ["viewBox"]),
        &[(
            "<svg viewbox=0><path/><g/></svg><math><path/>",
            r#"<svg viewBox="0"><path></path></svg>"#,
        )],
    );
}

#[test]
fn custom_elements() {
    check_built(
        rich()
            .allow_elements(["my-*"])
            .remove_elements(["my-ad"])
            .allow_attributes("my-*", ["href"]),
        &[
            ("<my-a href=/ id=a></my-a><my-ad>b</my-ad><x-y>c", r#"<my-a href="/"></my-a>c"#),
            ("<my-a href=javascript:a>", "<my-a></my-a>"),
        ],
    );
    check_built(rich().allow_elements(["*-*"]), &[("<x-y><xy><font-face>", "<x-y></x-y>")]);
}

#[test]
fn values_classes_and_forced_attributes() {
    check_built(
        rich()
            .allow_values("a", "target", ["_blank"])
            .allow_classes("*", ["note"])
            .allow_classes("code", ["language-*"])
            .force_attribute("img", "loading", "lazy"),
        &[
            ("<a target=_top></a><a target=_blank>", r#"<a></a><a target="_blank"></a>"#),
            ("<code class='a language-c  note'>", r#"<code class="language-c note"></code>"#),
            ("<p class=language-c>", "<p></p>"),
            ("<img loading=eager alt=a>", r#"<img alt="a" loading="lazy">"#),
        ],
    );
}

#[test]
fn escaping_shows_what_was_typed() {
    check_built(
        Policy::builder(Preset::Text).allow_elements(["b"]).disallowed(Disallowed::Escape),
        &[
            ("<b>List<String></b>", "<b>List&lt;String&gt;</b>"),
            ("<script>a<b</script>", "&lt;script&gt;a&lt;b&lt;/script&gt;"),
            (
                "Put <body> first, a <td>x</td>, end </foo>; if a<b then &c",
                "Put &lt;body&gt; first, a &lt;td&gt;x&lt;/td&gt;, end &lt;/foo&gt;; if a&lt;b then &amp;c",
            ),
            ("<b>a</b></b><b>c<tr>d<e", "<b>a</b><b>c&lt;tr&gt;d&lt;e</b>"),
            ("<table><td>a</table>", "&lt;table&gt;&lt;td&gt;a&lt;/table&gt;"),
        ],
    );
}

#[test]
fn hosts() {
    let policy =
        rich().hosts(["*.shop.example"]).resource_hosts(["https://img.test"]).build().unwrap();
    check(
        &policy,
        &[
            ("<a href='//A.shop.example#b'>", r#"<a href="https://a.shop.example/#b"></a>"#),
            (
                "<a href=mailto:a@b.test></a><img src=a>",
                r#"<a href="mailto:a@b.test"></a><img src="a">"#,
            ),
            (
                "<img src=http://img.test/ srcset='//img.test/a 2x'>",
                r#"<img srcset="https://img.test/a 2x">"#,
            ),
        ],
    );
    for url in ["//b.test", r"\\b.test", "/&#9;/b.test", "http:b.test", "//a.shop.example@b.test"] {
        check(&policy, &[(&format!("<a href='{url}'></a><img src='{url}'>"), "<a></a><img>")]);
    }
}

#[test]
fn relative_urls() {
    check_built(
        rich().relative_urls("https://a.test/b(/c".parse().unwrap()),
        &[
            (
                "<a href=d></a><a href=#e>",
                r##"<a href="https://a.test/b(/d"></a><a href="#e"></a>"##,
            ),
            (
                "<img srcset='/d, e 2x'>",
                r#"<img srcset="https://a.test/d, https://a.test/b%28/e 2x">"#,
            ),
        ],
    );
    check_built(
        rich().relative_urls(RelativeUrls::Remove),
        &[("<img src=a><img src=//a.test><img src=https:a>", "<img><img><img>")],
    );
}

#[test]
fn data_urls_are_only_for_resources() {
    check_built(
        rich().url_schemes(["DATA:"]),
        &[("<a href=data:,a><img src=data:,a>", r#"<a><img src="data:,a"></a>"#)],
    );
}

#[test]
fn data_urls_do_not_get_round_limits() {
    let standard = from_json(r#"{"resourceHosts": [], "unsafe": true}"#);
    let curated = rich()
        .allow_unsafe(true)
        .url_schemes(["data"])
        .allow_elements(["iframe", "object", "script", "meta", "link", "video", "svg", "use"])
        .allow_attributes("*", ["src", "data", "href", "http-equiv", "content", "rel", "poster"]);
    let media = r#"<video src="data:,a" poster="data:,a"></video><link rel="icon" href="data:,">"#;
    for policy in [standard, curated.build().unwrap()] {
        check(
            &policy,
            &[
                ("<iframe src=data:text/html,a></iframe>", "<iframe></iframe>"),
                ("<object data=DATA:,a></object><a href=data:,a>", "<object></object><a></a>"),
                ("<script src=data:,a></script>", "<script></script>"),
                ("<svg><use href=data:,a>", "<svg><use></use></svg>"),
                (
                    "<meta http-equiv=refresh content=0;url=data:,a>",
                    r#"<meta http-equiv="refresh">"#,
                ),
                (media, media),
            ],
        );
    }
    let image = "<style>a{background:url(data:,a)}</style>";
    check_built(
        rich().url_schemes(["data"]).allow_elements(["style"]),
        &[(image, image), (r"<style>@import 'data:,a'</style><style>@i\6dport url(data:,a)", "")],
    );
}

#[test]
fn a_linked_sheet_does_not_get_round_limits() {
    let html = r#"<link rel="alternate StyleSheet" href="/a.css"><link rel="next" href="/b">"#;
    check(&from_json("{}"), &[(html, html)]);
    for json in [r#"{"resourceHosts": []}"#, r#"{"cssProperties": ["color"]}"#] {
        check(&from_json(json), &[(html, r#"<link rel="next" href="/b">"#)]);
    }
}

#[test]
fn frames_do_not_load_javascript_urls() {
    let html = r#"<iframe src="javascript:a"></iframe><embed src="javascript:a"><object data="javascript:a"></object>"#;
    check(
        &from_json(r#"{"unsafe": true}"#),
        &[(html, "<iframe></iframe><embed><object></object>")],
    );
    check(&from_json(r#"{"unsafe": true, "javascriptURLs": true}"#), &[(html, html)]);
    let policy = from_json(r#"{"unsafe": true}"#);
    let page = Sanitizer::new(&policy).document().sanitize("<frameset><frame src=javascript:a>");
    assert_eq!(page.unwrap().html(), "<html><head></head><frameset><frame></frameset></html>");
}

#[test]
fn a_prefix_spares_listed_values_and_links_to_no_id() {
    let links = r##"<a href="#Top"></a><a href="#:~:text=a"></a>"##;
    check_built(
        rich().allow_values("b", "id", ["a"]).id_prefix("u-"),
        &[
            ("<b id=a></b><b id=c>", r#"<b id="u-a"></b><b></b>"#),
            (links, links),
            ("<a href=#a:~:text=b>", r##"<a href="#u-a:~:text=b"></a>"##),
        ],
    );
}

#[test]
fn a_prefix_goes_on_ids_and_on_what_refers_to_them() {
    check_built(
        rich().allow_attributes("*", ["id", "name", "aria-owns"]).id_prefix("u-"),
        &[(
            "<a id=a name=u-b href=#c aria-owns='d e'>",
            r##"<a id="u-a" name="u-b" href="#u-c" aria-owns="u-d u-e"></a>"##,
        )],
    );
}

#[test]
fn css() {
    let styled = || rich().allow_attributes("p", ["style"]);
    check_built(
        styled(),
        &[("<p style='position:fixed;COLOR:red'>", r#"<p style="color: red"></p>"#)],
    );
    let policy = styled().css_properties(["color", "background*"]).resource_hosts(["a.test"]);
    let policy = policy.build().unwrap();
    for (style, kept) in [
        (r"c\6f lor:/*;*/rgb(0 0 0)!important;top:0", "color: /*;*/rgb(0 0 0)!important"),
        ("background:url(//a.test/b);color:expression(a)", "background: url(https://a.test/b)"),
        (r"color:red;background:u\72l('//b.test')", "color: red"),
        ("color:red;background:image-set(var(--a))", "color: red"),
        ("color:red;color:rgb(0;top:0", "color: red"),
        ("color:red;a{color:blue}color:'", "color: red"),
        (r"color:red;color:a\ ", "color: red"),
    ] {
        check(
            &policy,
            &[(&format!(r#"<p style="{style}">"#), &format!(r#"<p style="{kept}"></p>"#))],
        );
    }
    check_built(
        rich().allow_elements(["style"]),
        &[("<style>a>b{}</style><style>@import 'ftp://a.test'</style>", "<style>a>b{}</style>")],
    );
}

#[test]
fn links_are_made_from_text() {
    check_built(
        rich().linkify(true).hosts(["*.shop.example"]).force_attribute("a", "rel", "ugc"),
        &[
            (
                "See www.shop<x>.example/a&b.",
                r#"See <a href="http://www.shop.example/a&amp;b" rel="ugc">www.shop.example/a&amp;b</a>."#,
            ),
            ("a%b@c.test", r#"<a href="mailto:a%25b@c.test" rel="ugc">a%b@c.test</a>"#),
            ("https://b.test <code>a@b.test</code>", "https://b.test <code>a@b.test</code>"),
            ("<a><b>a@b.test", r#"<a rel="ugc"><b>a@b.test</b></a>"#),
        ],
    );
}

#[test]
fn a_filter_is_asked_once_and_cannot_get_round_the_policy() {
    let calls = Cell::new(0);
    let filter = |element: &str, name: &str, value: &str| {
        calls.set(calls.get() + 1);
        match (element, name) {
            ("img", "src") => Some(format!("/proxy?{value}")),
            ("a", "href") => Some("javascript:a".to_owned()),
            _ => None,
        }
    };
    let sanitizer = Sanitizer::new(Policy::preset(Preset::Rich)).filter_attributes(&filter);
    let clean = sanitizer.sanitize("<a href=/><img src=a alt=b onload=c>").unwrap();
    assert_eq!((clean.html(), calls.get()), (r#"<a><img src="/proxy?a"></a>"#, 3));
}

#[test]
fn unsafe_allows_only_what_is_named() {
    check_built(
        rich().allow_unsafe(true).allow_elements(["iframe"]).allow_attributes("iframe", ["src"]),
        &[
            (
                "<iframe src=/a onload=b></iframe><script>c</script>",
                r#"<iframe src="/a"></iframe>"#,
            ),
            ("<iframe src=javascript:a srcdoc=b>", "<iframe></iframe>"),
        ],
    );
}

#[test]
fn mistakes_are_errors() {
    let base = || "ftp://a.test/".parse().unwrap();
    for (builder, part) in [
        (rich().allow_elements(["SCRIPT"]), "called unsafe"),
        (rich().allow_elements(["svg use"]), "called unsafe"),
        (rich().allow_attributes("*", ["onClick"]), "called unsafe"),
        (rich().allow_values("iframe", "srcdoc", ["a"]), "called unsafe"),
        (rich().force_attribute("b", "onclick", "a"), "called unsafe"),
        (rich().force_attribute("*", "href", " javascript:a"), "called unsafe"),
        (rich().force_attribute("img", "src", "ftp://a.test"), "would be removed"),
        (rich().url_schemes(["javascript"]), "called unsafe"),
        (rich().allow_elements(["b"]).remove_elements(["B"]), "both allowed and removed"),
        (
            rich().allow_attributes("a", ["id"]).remove_attributes("*", ["id"]),
            "both kept and removed",
        ),
        (rich().force_attribute("a", "b", "c").force_attribute("a", "b", "d"), "two values"),
        (rich().allow_elements(["style"]).hosts(["a.test"]), "get round"),
        (rich().hosts(["ftp://a.test"]), "its scheme is not"),
        (rich().relative_urls(base()), "would itself be removed"),
        (rich().remove_elements(["a"]).linkify(true), "<a> with href"),
        (rich().allow_elements(["<b>"]), "does not name an element"),
        (rich().allow_attributes("a", ["href, rel"]), "does not name an attribute"),
        (rich().css_properties(["color:"]), "does not name a CSS property"),
        (rich().id_prefix("a b"), "only letters"),
    ] {
        let message = builder.build().expect_err(part).to_string();
        assert!(message.contains(part), "{message} lacks {part}");
    }
}
