use tureen::sanitize::{Policy, Preset, Sanitizer};

use crate::{check, from_json};

#[test]
fn rich_keeps_prose_and_drops_code() {
    check(
        Policy::preset(Preset::Rich),
        &[
            ("<P ALIGN=center class=a id=b style=c onclick=d>x", r#"<p align="center">x</p>"#),
            ("<x-y><blink>a</blink></x-y><script>b</script><style>c</style>", "a"),
            ("<svg><style>a</style><title>b</title><a href=/><text>c</text></a></svg>", "c"),
            ("<template>a</template><iframe>b</iframe><title>c</title><!--d--><?e f?>", ""),
            ("<desc>a</desc><metadata>b</metadata><annotation>c</annotation>", "abc"),
            ("<svg><desc>a</desc><metadata>b</metadata></svg><math><annotation>c", ""),
            ("<noscript><img src=a.png></noscript>", r#"<img src="a.png">"#),
            ("<textarea><b>a</b></textarea><xmp><i></xmp>", "&lt;b&gt;a&lt;/b&gt;\n&lt;i&gt;"),
            ("<table><td>a", "<table><tbody><tr><td>a</td></tr></tbody></table>"),
            ("<p>a</p><form>b</form>c", "<p>a</p>b\nc"),
            ("<pre>\n\na&#13;</pre>", "<pre>\n\na&#13;</pre>"),
            ("<b title='\"><i>'>", r#"<b title="&quot;&gt;&lt;i&gt;"></b>"#),
            ("&#xFEFF;&#xFEFF;a\0", "a"),
        ],
    );
}

#[test]
fn rich_reads_schemes_as_a_browser_does() {
    let policy = Policy::preset(Preset::Rich);
    for url in ["https://a.test/", "HTTP://a.test", "mailto:a@b.test", "/a:b", "?a:b", "#a", "1:a"]
    {
        let link = format!(r#"<a href="{url}"></a>"#);
        check(policy, &[(&link, &link)]);
    }
    for url in
        ["javascript:a", " \x01JavaScript:a", "java&#9;scr&#10;ipt&colon;a", "data:,a", "tel:1"]
    {
        check(policy, &[(&format!(r#"<a href="{url}"></a><q cite="{url}">"#), "<a></a><q></q>")]);
    }
    check(policy, &[("<img srcset='a.png 1x, ftp://a.test/b.png 2x'>", "<img>")]);
}

#[test]
fn text_keeps_words_apart() {
    check(
        Policy::preset(Preset::Text),
        &[
            ("<h1>Pho</h1><p>H<b>o</b>t<br>1 < 2<script>a</script>", "Pho\nHot\n1 &lt; 2"),
            ("<p>a </p><p>b</p>\n<table><td>c<td>d</table>", "a b\nc\nd"),
        ],
    );
}

#[test]
fn standard_drops_what_it_does_not_know() {
    check(
        Policy::preset(Preset::Standard),
        &[
            ("<p id=a title=b>c<img src=d><x-y>e</x-y>", r#"<p title="b">c</p>"#),
            ("<a href=tel:1></a><a href=javascript:a></a>", r#"<a href="tel:1"></a><a></a>"#),
            (
                "<svg viewbox=0><a href=javascript:a /><use /><foreignobject>a",
                r#"<svg viewBox="0"><a></a><foreignObject>a</foreignObject></svg>"#,
            ),
        ],
    );
}

#[test]
fn whole_pages() {
    let page = "<!doctype html><html lang=en><title>T</title><meta charset=koi8-r>\
                <body onload=a><title>U</title><p>x";
    let clean = |preset| Sanitizer::new(Policy::preset(preset)).document().sanitize(page).unwrap();
    let start = r#"<!DOCTYPE html><html lang="en"><head><title>T</title></head><body>"#;
    assert_eq!(clean(Preset::Rich).html(), format!("{start}<p>x</p></body></html>"));
    assert_eq!(
        clean(Preset::Standard).html(),
        format!("{start}<title>U</title><p>x</p></body></html>")
    );
    assert_eq!(clean(Preset::Text).html(), "x");
}

#[test]
#[ignore = "reads ../shared"]
fn standard_is_the_configuration_that_chromium_reports() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/spec/sanitizer-default.json");
    let json = std::fs::read_to_string(path).unwrap();
    let config: serde_json::Value = serde_json::from_str(&json).unwrap();
    let names = |list: &serde_json::Value| -> Vec<String> {
        let entries = list.as_array().into_iter().flatten();
        entries.map(|it| it["name"].as_str().unwrap().to_owned()).collect()
    };
    let locals = config["elements"].as_array().unwrap().iter().map(|it| &it["attributes"]);
    let attributes: Vec<_> = locals.chain([&config["attributes"]]).flat_map(names).collect();
    let reported = from_json(&json);
    for name in names(&config["elements"]) {
        for around in ["", "<svg>", "<math>", "<table>"] {
            let html = format!("{around}<{name} {}>", attributes.join(" "));
            let ours = Policy::preset(Preset::Standard).sanitize(&html);
            assert_eq!(ours, reported.sanitize(&html), "{around}<{name}>");
        }
    }
}
