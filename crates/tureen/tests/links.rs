//! Listing and rewriting the links of a page.

use tureen::{Document, EditErrorKind, Link};

const PAGE: &str = "https://example.com/a/b/page.html";

fn each<T>(html: impl AsRef<[u8]>, read: impl Fn(Link<'_>) -> T) -> Vec<T> {
    let document = Document::parse_bytes(html.as_ref()).unwrap();
    document.links_at(&PAGE.parse().unwrap()).map(read).collect()
}

fn urls(html: impl AsRef<[u8]>) -> Vec<String> {
    each(html, |link| link.url().into_owned())
}

#[track_caller]
fn assert_values(cases: &[(&str, &str)]) {
    for (html, expected) in cases {
        assert_eq!(each(html, |link| link.value().to_owned()).join("|"), *expected, "{html}");
    }
}

fn moved(html: &str, from: &str, to: &str) -> Result<String, EditErrorKind> {
    let result = Document::parse(html).unwrap().links().rewrite_prefix(from, to);
    result.map(|it| it.source().to_owned()).map_err(|error| error.kind())
}

#[test]
fn reported_faults() {
    let srcset = r#"<img alt="" srcset="/i/w_90,h_60/pot.jpg 1x,data:image/gif;base64,R0lG 2x, /i/big.jpg 3x">"#;
    let [pot, big] = ["w_90,h_60/pot", "big"].map(|it| format!("https://example.com/i/{it}.jpg"));
    assert_eq!(urls(srcset), [&pot, "data:image/gif;base64,R0lG", &big]);
    let css = r#"<style>@import "t.css"; /* url(no.png) */ h1{background:URL( 'h.png' )}</style><p style="background:url(&quot;p.png&quot;)">x"#;
    assert_eq!(
        urls(css),
        ["t.css", "h.png", "p.png"].map(|it| format!("https://example.com/a/b/{it}"))
    );
}

#[test]
fn every_place() {
    assert_values(&[
        ("<html manifest=1><base href=2><link href=3 imagesrcset='4 1x,5'>", "1|2|3|4|5"),
        (
            "<A HREF=1 PING=' 2  3'></A><area href=4><img src=5 longdesc=6><image src=7>",
            "1|2|3|4|5|6|7",
        ),
        ("<video src=1 poster=2><source src=3 srcset=4><track src=5><audio src=6>", "1|2|3|4|5|6"),
        ("<script src=1></script><iframe src=2></iframe><embed src=3><object data=4>", "1|2|3|4"),
        ("<form action=1><button formaction=2></button><input type=IMAGE src=3>", "1|2|3"),
        ("<blockquote cite=1><q cite=2><ins cite=3><del cite=4>", "1|2|3|4"),
        ("x<body background=1><table background=2><tr><td background=3>", "1|2|3"),
        ("<frameset><frame src=1>", "1"),
        ("<meta property=og:image content=1><meta content=2 name=Twitter:Image>", "1|2"),
        ("<svg><use href=1 /><image xlink:href=2 /><a href=3><g fill='url(4#a)'>", "1|2|3|4#a"),
        ("<svg><g marker-start=url(1) marker-end=url(2) clip-path=url(3) mask=url(4)>", "1|2|3|4"),
        ("<noscript><img src=1></noscript><template><a href=2></template>", "1|2"),
        ("<iframe srcdoc='<img src=&quot;1&amp;amp;&quot;><style>a{b:url(2)}'>", "1&|2"),
        ("<p><a href=1 href=2>x<p>y<p>z", "1"),
    ]);
}

#[test]
fn what_no_browser_fetches_is_left_out() {
    assert_values(&[
        ("<!-- <a href=1> --><script>'<a href=2>'</script><textarea><a href=3>", ""),
        ("<div href=1 src=2 data=3 data-src=4><input src=5><img src=' '><form action>", ""),
        ("<meta property=og:image:width content=1><meta name=refresh content='0;2'>", ""),
        ("<style type=text/less>a{b:url(1)}</style><svg><g fill=url(#a)>", ""),
    ]);
}

#[test]
fn srcset_and_refresh() {
    assert_values(&[
        ("<img srcset=' ,a,b 1x,c,, d\n2x , e (f, g) 1x, h'>", "a,b|c|d|e|h"),
        ("<img srcset='a (b, c'>", "a"),
    ]);
    for (content, expected) in [
        ("0; URL = 'a b' c", "a b"),
        (" 1.5 ,a", "a"),
        (".5 url=a;b ", "a;b"),
        ("0;'a", "a"),
        ("0;urls.html", "urls.html"),
        ("5", ""),
        ("5; ", ""),
        ("url=a", ""),
        (";url=a", ""),
        ("5x;url=a", ""),
    ] {
        assert_values(&[(&format!("<meta http-equiv=Refresh content=\"{content}\">"), expected)]);
    }
}

#[test]
fn css() {
    for (sheet, expected) in [
        ("@IMPORT/**/'1' supports(a:url(x));@import url(2);a{b:url( 3 )}", "1|2|3"),
        ("a{b:image-set('1' 1x type('image/avif'),url('2') 2x,'3');content:'x'}", "1|2|3"),
        ("a{b:-webkit-image-set(\"1\" 1x)}@font-face{src:url(2) format('woff'),local('x')}", "1|2"),
        (r"a{b:u\72l(\31 \)\ 2);c:url('a\'b');d:\75 rl(3)}", "1) 2|a'b|3"),
        ("a{b:url('1\\\r\n2');c:url(/*3*/)}", "12|/*3*/"),
        ("a{content:'url(x)';b:myurl(x) #url(x) url (x) url() url(x y) url(x'y);c:url(1)}", "1"),
        ("a{b:url('x\n);c:url(1)}", "1"),
        ("@namespace url(x);@supports (a:url(x)){a{b:url(1)}}", "1"),
        ("<!-- a{b:url(1)} --> a{b:url(2", "1|2"),
    ] {
        assert_values(&[(&format!("<style>{sheet}</style>"), expected)]);
    }
    assert_values(&[
        ("<p style='@import \"x\";a:url&lpar;1&#41;'>", "1"),
        ("<svg><style>a{b:url(1&amp;)}<![CDATA[c{d:url(2&amp;)}]]></style>", "1&|2&amp;"),
    ]);
}

#[test]
fn the_first_base_applies() {
    let html = "<template><base href=/no/></template><a href=x></a><base target=t><base href=../c/>\
        <base href=d/><p style='mask:url(#m)'><a href=''></a><iframe srcdoc='<img src=y>'>";
    let expected = ["no/", "a/c/x", "a/c/", "a/b/d/", "a/b/page.html#m", "a/c/", "a/c/y"];
    assert_eq!(urls(html), expected.map(|it| format!("https://example.com/{it}")));
    for base in ["data:,x", "javascript:1", "http://[", ""] {
        let last = urls(format!("<base href='{base}'><a href=x>")).pop();
        assert_eq!(last.unwrap(), "https://example.com/a/b/x");
    }
    let odd = "<a href=' \n/x\ty '></a><a href=///h.test></a><a href='http://['>";
    assert_eq!(urls(odd), ["https://example.com/xy", "https://h.test/", "http://["]);
}

#[test]
fn with_no_base_a_relative_url_stays_as_it_is() {
    let document = Document::parse("<a href='../a b'></a><a href=HTTP://A.test>").unwrap();
    let links: Vec<_> = document.links().collect();
    assert_eq!([links[0].url(), links[1].url()], ["../a b", "http://a.test/"]);
    assert!(links[0].parse_url().unwrap_err().is_relative() && document.links().base().is_none());
}

#[test]
fn a_query_is_in_the_encoding_of_the_page() {
    let html = b"<meta charset=latin1><a href='/\xE9?\xE9&#x20BD;#\xE9' style='a:url(/?\xE9)'>";
    let expected = ["%C3%A9?%E9%26%238381%3B#%C3%A9", "?%C3%A9"];
    assert_eq!(urls(html), expected.map(|it| format!("https://example.com/{it}")));
    assert_eq!(urls(b"<meta charset=latin1><a href='mailto:?\xE9'>"), ["mailto:?%C3%A9"]);
}

#[test]
fn spans_are_exact_in_any_encoding() {
    let html =
        "\u{FEFF}é<img\r\nsrcset='a&amp;b 1x,\r\n ü 2x' style='a:url(&quot; \\63 d &quot;)'>";
    let written = ["a&amp;b", "ü", "\\63 d"];
    assert_eq!(each(html, |link| &html[link.span()]), written);
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let bytes = utf16(html);
    assert_eq!(each(&bytes, |link| &bytes[link.span()]), written.map(utf16));
    let document = Document::parse_bytes(bytes).unwrap();
    let new = document.links().rewrite_prefix("ü", "ö").unwrap();
    assert_eq!(new.as_bytes(), utf16(&html.replace('ü', "ö")));
}

#[test]
fn link_text() {
    let html = "<a href=1> Leek<br><b>so</b>up<script>x</script></a><a href=2><img src=3 alt='A  pot'></a>\
        <a href=4><p>moved</a><link href=5>";
    assert_eq!(each(html, |link| link.text()), ["Leek soup", "A pot", "A pot", "moved", ""]);
}

#[test]
fn only_the_starts_change() {
    let html = "<A HREF = ' /old/a&#38;b'>/old/</A><img src=/old/x srcset='/old/1 1x,\r\n/old/2,/old/ 2x'>\
        <style>/* url(/old/) */a{b:URL( /old/\\61 )}</style><p><a href=/old/c href=/old/d>x<p>y";
    let expected = "<A HREF = ' /new/a&#38;b'>/old/</A><img src=/new/x srcset='/new/1 1x,\r\n/new/2,/old/ 2x'>\
        <style>/* url(/old/) */a{b:URL( /new/\\61 )}</style><p><a href=/new/c href=/old/d>x<p>y";
    assert_eq!(moved(html, "/old/", "/new/").unwrap(), expected);
    assert_eq!(moved("<a href='&#47;o/{{ x }}'>", "/o", "/n").unwrap(), "<a href='/n/{{ x }}'>");
    assert_eq!(moved("<a href=/o id=a>", "/o", "").unwrap(), "<a href=\"\" id=a>");
}

#[test]
fn the_new_start_is_escaped_for_each_syntax() {
    for (html, expected) in [
        ("<a href='o'>", "<a href='&#39;) &amp;&lt;'>"),
        ("<a href=o>", "<a href=&#39;)&#32;&amp;&lt;>"),
        ("<img srcset=\"o 2x\">", "<img srcset=\"')%20&amp;&lt; 2x\">"),
        ("<style>a{b:url(o)}", r"<style>a{b:url(\'\)\ &\3c )}"),
        ("<p style=\"b:url('o')\">", r#"<p style="b:url('\') &amp;\3c ')">"#),
    ] {
        assert_eq!(moved(html, "o", "') &<").unwrap(), expected);
    }
    let latin =
        Document::parse_bytes(b"<meta charset=latin1><style>@import 'o';</style><a href=o>");
    let new = latin.unwrap().links().rewrite_prefix("o", "я").unwrap();
    assert!(new.source().ends_with("'\\44f ';</style><a href=&#1103;>"));
}

#[test]
fn what_cannot_be_escaped_is_refused() {
    for (html, to) in [
        ("<img srcset='o 2x'>", "a,"),
        ("<img src=o>", ""),
        ("<a href=o>", "a\nb"),
        ("<meta http-equiv=refresh content=\"0;url='o'\">", "a'b"),
    ] {
        assert_eq!(moved(html, "o", to), Err(EditErrorKind::Unwritable), "{html}");
    }
    assert_eq!(moved("<a href='{{ o }}/x'>", "{{ o", "n"), Err(EditErrorKind::Template));
}

#[test]
fn a_function_changes_only_what_differs() {
    let document = Document::parse("<a href=z><a href='<?= $a ?>'><a href='b&#47;?x&'>").unwrap();
    let mut links = document.links();
    links.next();
    let new = links.rewrite(|link| Some(format!("{}copy", link.value()))).unwrap();
    assert_eq!(new.source(), "<a href=z><a href='<?= $a ?>copy'><a href='b&#47;?x&amp;copy'>");
}

#[test]
fn moving_the_root_spares_other_hosts() {
    let html = r"<a href=/x><a href=//cdn.test/x><a href=/\cdn.test><img srcset='//cdn.test/y 2x'>";
    assert_eq!(moved(html, "/", "/blog/").unwrap(), html.replace("=/x", "=/blog/x"));
    assert_eq!(moved("<a href=//a.test>", "//", "https://").unwrap(), "<a href=https://a.test>");
}

#[test]
fn a_url_wrapped_over_lines_can_be_joined_whatever_the_line_end() {
    for end in ["\n", "\r\n", "\r"] {
        let page = format!("<a href='/a{end}b'></a><img src='/c{end}d{end}{end}e'>");
        let document = Document::parse(page).unwrap();
        let joined = document.links().rewrite(|link| Some(link.url().into())).unwrap();
        assert_eq!(joined.source(), "<a href='/ab'></a><img src='/cde'>");
    }
}

#[test]
fn an_element_says_what_each_attribute_holds() {
    use tureen::ValueKind::*;
    for (markup, name, expected) in [
        ("<a>", "HREF", Some(Url)),
        ("<p>", "href", None),
        ("<input>", "src", Some(Url)),
        ("<svg><a>", "ping", Some(UrlList)),
        ("<svg><path>", "fill", Some(CssValue)),
        ("<x-y>", "style", Some(Css)),
        ("<x-y>", "OnAnything", Some(Script)),
        ("<iframe>", "srcdoc", Some(Html)),
        ("<meta>", "content", None),
        ("<meta http-equiv=Refresh>", "content", Some(Refresh)),
        ("<meta name=og:image>", "content", Some(Url)),
        ("<option>", "selected", Some(Boolean)),
        ("<label>", "for", Some(IdReference)),
        ("<output>", "for", Some(IdReferences)),
        ("text", "style", None),
    ] {
        let document = Document::parse(format!("<body>{markup}")).unwrap();
        let node = document.root().descendants().last().unwrap();
        assert_eq!(node.value_kind(name), expected, "{markup} {name}");
    }
    assert_eq!(
        Css.urls(r"a:url( \61 b );c:url(#d)"),
        [(7..12, "ab".into()), (21..23, "#d".into())]
    );
    assert_eq!(UrlList.urls(" a b"), [(1..2, "a".into()), (3..4, "b".into())]);
    assert_eq!(Refresh.urls("0; url='a'"), [(8..9, "a".into())]);
}
