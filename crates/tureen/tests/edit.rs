//! Edits through the public API: what each writes, and what it refuses.

use tureen::Content::{Html, Text};
use tureen::{Document, EditError, EditErrorKind as Kind, Editor, Node, Parser};

type Change = for<'d> fn(&mut Editor<'d>, Node<'d>);

fn edit_in(document: &Document, selector: &str, change: Change) -> Result<Document, EditError> {
    let mut editor = document.edit();
    document.select(&selector.parse().unwrap()).for_each(|node| change(&mut editor, node));
    assert!(!editor.is_empty(), "{selector} matches nothing");
    editor.apply()
}

#[track_caller]
fn check(selector: &str, change: Change, cases: &[(&str, &str)]) {
    for (before, after) in cases {
        let result = edit_in(&Document::parse(*before).unwrap(), selector, change);
        assert_eq!(result.as_ref().map(Document::source), Ok(*after), "{before}");
    }
}

#[track_caller]
fn refuses(html: &str, selector: &str, change: Change, kind: Kind) -> String {
    let error = edit_in(&Document::parse(html).unwrap(), selector, change).unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    error.to_string()
}

#[test]
fn setting_an_attribute_keeps_the_layout_of_its_tag() {
    check(
        "a",
        |it, a| _ = it.set_attribute(a, "href", "/new"),
        &[
            (
                "<a  HREF='/old'\n    data-k=v hidden>menu</a>",
                "<a  HREF='/new'\n    data-k=v hidden>menu</a>",
            ),
            ("<a href = old href=b>", "<a href = /new href=b>"),
            ("<a href>", "<a href=\"/new\">"),
            ("<a href='&#47;new'>", "<a href='&#47;new'>"),
            ("<a x\n>", "<a x href=\"/new\"\n>"),
            ("<a x=>", "<a x=\"\" href=\"/new\">"),
            ("<svg><a x=1 /></svg>", "<svg><a x=1 href=\"/new\" /></svg>"),
            ("<p><a>1<p>2", "<p><a href=\"/new\">1<p>2"),
            ("<a {% if x %}id=a{% endif %}>", "<a {% if x %}id=a{% endif %} href=\"/new\">"),
        ],
    );
    check(
        "a",
        |it, a| _ = it.set_attribute(a, "x", "\"it's\" <&>"),
        &[
            ("<a x='1'>", "<a x='\"it&#39;s\" &lt;&amp;&gt;'>"),
            ("<a x=1>", "<a x=\"&quot;it's&quot; &lt;&amp;&gt;\">"),
        ],
    );
    check(
        "body, tbody",
        |it, node| _ = it.set_attribute(node, "id", "a"),
        &[
            ("<title>t</title>\n<p>x", "<title>t</title>\n<body id=\"a\"><p>x"),
            (
                "<body id=a><table><tr><td>x</table>",
                "<body id=a><table><tbody id=\"a\"><tr><td>x</table>",
            ),
        ],
    );
}

#[test]
fn removing_an_attribute_takes_its_duplicates() {
    check(
        "[x]",
        |it, node| _ = it.remove_attribute(node, "X"),
        &[
            ("<a x=1 y x='2'>", "<a y>"),
            ("<a x=\"1\"y>", "<a y>"),
            ("<a\n  x=1\n  y=2>", "<a\n  y=2>"),
            ("<svg><g y=1 x=\"2\"/></svg>", "<svg><g y=1 /></svg>"),
            ("<body x><body x=2>", "<body><body>"),
        ],
    );
}

#[test]
fn classes_come_and_go_among_the_written_ones() {
    check(
        "p",
        |it, p| _ = it.remove_class(p, "a").add_class(p, "c d"),
        &[
            ("<p class='a  b&amp; a\n d'>", "<p class='b&amp;\n d c'>"),
            ("<p class=a>", "<p class=\"c d\">"),
            ("<p class=\"{{ k }}\">", "<p class=\"{{ k }} c d\">"),
            ("<p>", "<p class=\"c d\">"),
        ],
    );
    check(
        "p",
        |it, p| _ = it.remove_class(p, "a"),
        &[("<p class=a>", "<p>"), ("<p class=''>", "<p class=''>")],
    );
}

#[test]
fn text_stays_text() {
    check(
        "#a",
        |it, node| _ = it.set_text(node, "\n<b>&"),
        &[
            ("<p id=a>x</p>", "<p id=a>\n&lt;b&gt;&amp;</p>"),
            ("<pre id=a>\nx</pre>", "<pre id=a>\n\n&lt;b&gt;&amp;</pre>"),
            (
                "\r\n<textarea id=a></textarea>",
                "\r\n<textarea id=a>\r\n\r\n&lt;b&gt;&amp;</textarea>",
            ),
            ("<script id=a>x</script>", "<script id=a>\n<b>&</script>"),
            ("<svg><text id=a /></svg>", "<svg><text id=a >\n&lt;b&gt;&amp;</text></svg>"),
            ("<body id=a>x</body>\n</html>\n", "<body id=a>\n&lt;b&gt;&amp;</body>\n</html>\n"),
        ],
    );
    let script = "<script></script>";
    refuses(script, "script", |it, node| _ = it.set_text(node, "</SCRIPT >"), Kind::Unwritable);
    refuses(script, "script", |it, node| _ = it.set_text(node, "<!--<script>"), Kind::Unwritable);
    refuses("<p>", "p", |it, p| _ = it.set_text(p, "\0"), Kind::Unwritable);
    let comment = "<p><!--a-->";
    refuses(
        comment,
        "p",
        |it, p| _ = it.set_text(p.first_child().unwrap(), "-->"),
        Kind::Unwritable,
    );
    check(
        "p",
        |it, p| _ = it.set_text(p.first_child().unwrap(), "<b>"),
        &[(comment, "<p><!--<b>-->")],
    );
}

#[test]
fn removing_takes_the_lines_that_a_node_stood_alone_on() {
    check(
        ".x",
        |it, node| _ = it.remove(node),
        &[
            (
                "<ul>\r\n  <li class=x>a</li> \r\n  <li class=x>b</li>\r\n  <li>c</li>\r\n</ul>",
                "<ul>\r\n  <li>c</li>\r\n</ul>",
            ),
            ("<ul>\n  <li>a\n  <li class=x>b\n</ul>", "<ul>\n  <li>a\n</ul>"),
            ("<p class=x>a</p>\n<p>b</p>\n", "<p>b</p>\n"),
            ("<p>a <b class=x>b</b>\nc", "<p>a \nc"),
            ("<pre>a\n<b class=x>b</b>\nc</pre>", "<pre>a\n\nc</pre>"),
            ("<p style='white-space:pre'>a\n<b class=x></b>\n", "<p style='white-space:pre'>a\n\n"),
            ("<table>\n<tr class=x><td>a\n<tr><td>b\n</table>", "<table>\n<tr><td>b\n</table>"),
            ("<body>a</body>\n<script class=x></script>\n<!--c-->", "<body>a</body>\n<!--c-->"),
            ("<div class=x><p class=x>a</div>", ""),
        ],
    );
}

#[test]
fn omitted_tags_are_written_when_the_new_neighbour_needs_them() {
    check(
        ".x",
        |it, node| _ = it.remove(node),
        &[
            ("<P>a<div class=x></div>b", "<P>a</P>b"),
            ("<p>a<div class=x></div><p>b", "<p>a<p>b"),
            ("<pre><b class=x></b>\na</pre>", "<pre>\n\na</pre>"),
            (
                "<!doctype html><p class=x>a</p><script></script>",
                "<!doctype html><body><script></script>",
            ),
        ],
    );
    check(
        "ul",
        |it, ul| _ = it.append(ul, Html("<li>b")),
        &[("<ul><li>a</ul>", "<ul><li>a<li>b</ul>")],
    );
    check(
        "li",
        |it, li| _ = it.insert_after(li, Html("<!--c-->")),
        &[("<ul><li>a</ul>", "<ul><li>a</li><!--c--></ul>")],
    );
    check("p", |it, p| _ = it.prepend(p, Html("<b>new")), &[("<p>a</p>", "<p><b>new</b>a</p>")]);
    check("p", |it, p| _ = it.rename(p, "div"), &[("<p>a<P>b</P >", "<div>a</div><div>b</div >")]);
    check(
        "table",
        |it, table| _ = it.append(table, Html("<tr><td>b</td></tr>")),
        &[("<table><tr><td>a</table>", "<table><tr><td>a<tr><td>b</td></tr></table>")],
    );
    check(
        "body",
        |it, body| _ = it.append(body, Text("b")),
        &[("<p>a</body>\n</html>\n", "<p>a</p>b</body>\n</html>\n")],
    );
}

#[test]
fn wrapping_unwrapping_and_replacing() {
    check(
        "b",
        |it, b| _ = it.wrap(b, "<p class=w><a><img></a>!</p>"),
        &[("<b>x</b>", "<p class=w><a><img><b>x</b></a>!</p>")],
    );
    check("p", |it, p| _ = it.wrap(p, "<div>"), &[("<p>a<p>b", "<div><p>a</div><div><p>b</div>")]);
    check(
        "b, pre",
        |it, node| _ = it.unwrap(node),
        &[("<p><b>1<p>2</b>3", "<p>1<p>23"), ("a<pre>\nb</pre>", "ab")],
    );
    check(
        "div",
        |it, div| _ = it.replace(div, Html("<hr>")),
        &[("<div><div>a</div></div>", "<hr>")],
    );
    check(
        "div",
        |it, div| _ = it.set_inner_html(div, "<hr>"),
        &[("<div><div>a</div></div>", "<div><hr></div>")],
    );
}

#[test]
fn a_refusal_names_the_node_and_the_reason() {
    let message =
        refuses("\n <p>a</p>", "p", |it, p| _ = it.append(p, Html("<div></div>")), Kind::Misplaced);
    assert_eq!(
        message,
        "cannot edit <p> at 2:2: to a browser, <div> would not stay in its place in <p>"
    );
    refuses("<<i></i>b>", "i", |it, i| _ = it.remove(i), Kind::Misplaced);
    refuses("<div></div>", "div", |it, div| _ = it.append(div, Html("<td>a")), Kind::Misplaced);
    refuses("<p>a<b c='", "p", |it, p| _ = it.append(p, Text("x")), Kind::Misplaced);
    refuses(
        "<plaintext>a",
        "plaintext",
        |it, node| _ = it.insert_after(node, Html("<p>")),
        Kind::Misplaced,
    );
    refuses("<img>", "img", |it, img| _ = it.append(img, Text("x")), Kind::WrongNode);
    refuses("<p>", "p", |it, p| _ = it.set_attribute(p, "a onclick", "x"), Kind::InvalidName);
    refuses("<p>", "p", |it, p| _ = it.rename(p, "1"), Kind::InvalidName);
    refuses("<p>", "p", |it, p| _ = it.set_text(p, "a").set_text(p, "b"), Kind::Overlap);
    refuses("<p>", "p", |it, p| _ = it.unwrap(p).add_class(p, "b"), Kind::Overlap);
    refuses(
        "<a href=\"{% url \"x\" %}\">",
        "a",
        |it, a| _ = it.set_attribute(a, "href", "/"),
        Kind::Template,
    );
}

#[test]
fn a_file_keeps_its_encoding_and_its_odd_bytes() {
    let edit = |label, bytes: &[u8], selector| {
        let document = Parser::new().encoding(label).unwrap().parse_bytes(bytes).unwrap();
        let result = edit_in(&document, selector, |it, node| _ = it.append(node, Text("é☃")));
        result.map(|it| it.as_bytes().to_vec()).map_err(|it| it.kind())
    };
    assert_eq!(edit("latin1", b"<p>\xE8</p>", "p").unwrap(), b"<p>\xE8\xE9&#9731;</p>");
    assert_eq!(
        edit("shift_jis", b"\x87\x90<p></p>", "p").unwrap(),
        b"\x87\x90<p>&#233;&#9731;</p>"
    );
    assert_eq!(
        edit("utf-8", b"\xEF\xBB\xBF\xFF<p>", "p").unwrap(),
        b"\xEF\xBB\xBF\xFF<p>\xC3\xA9\xE2\x98\x83"
    );
    assert_eq!(
        edit("utf-8", b"\xFF\xFE<\0p\0>\0", "p").unwrap(),
        b"\xFF\xFE<\0p\0>\0\xE9\0\x03\x26"
    );
    assert_eq!(edit("latin1", b"<script></script>", "script"), Err(Kind::Encoding));
    assert_eq!(edit("iso-2022-jp", b"<p>", "p").unwrap(), b"<p>&#233;&#9731;");
    assert_eq!(edit("iso-2022-jp", b"<p>\x1B$B$\"\x1B(B", "p"), Err(Kind::Encoding));

    let declared = Document::parse_bytes(b"<meta charset=koi8-r>\xD3").unwrap();
    let relabelled =
        edit_in(&declared, "meta", |it, meta| _ = it.set_attribute(meta, "charset", "utf-8"));
    assert_eq!(relabelled.unwrap_err().kind(), Kind::Encoding);
}

#[test]
fn a_late_body_tag_takes_the_attribute() {
    check(
        "body",
        |it, body| _ = it.add_class(body, "k"),
        &[
            ("<head><img></head><body>a", "<head><img></head><body class=\"k\">a"),
            ("<head><img></head><body id=a>", "<head><img></head><body id=a class=\"k\">"),
        ],
    );
}

#[test]
fn a_stray_end_tag_in_inserted_markup_is_refused() {
    refuses("<div>a</div>", "div", |it, div| _ = it.append(div, Html("</div>")), Kind::Misplaced);
}

#[test]
fn a_template_is_edited_around_its_syntax() {
    let edit = |html: &str, selector, change: Change| {
        let template = Document::parse(html).unwrap().as_template().unwrap().unwrap();
        edit_in(&template, selector, change)
            .map(|it| it.source().to_owned())
            .map_err(|it| it.kind())
    };
    let add: Change = |it, node| _ = it.add_class(node, "k");
    let remove: Change = |it, node| _ = it.remove(node);
    for (before, selector, change, after) in [
        ("{% load a %}<html><body>", "body", add, "{% load a %}<html><body class=\"k\">"),
        ("<head>{{ a }}</head><body>", "body", add, "<head>{{ a }}</head><body class=\"k\">"),
        ("<a href=\"<?= f(\"a\") ?>\">", "a", add, "<a href=\"<?= f(\"a\") ?>\" class=\"k\">"),
        (
            "<a{% if a > 1 %} id=a{% endif %}>",
            "a",
            add,
            "<a{% if a > 1 %} id=a{% endif %} class=\"k\">",
        ),
        (
            "<a class=\"{% if a == \"b\" %}c{% endif %}\">",
            "a",
            add,
            "<a class=\"{% if a == \"b\" %}c{% endif %} k\">",
        ),
        ("<a href={{ u }}>", "a", |it, a| _ = it.set_attribute(a, "href", "/"), "<a href=/>"),
        (
            "<i{% if a %} id=a{% endif %}></i>",
            "i",
            |it, i| _ = it.rename(i, "b"),
            "<b{% if a %} id=a{% endif %}></b>",
        ),
        ("a<table>{% for a in b %}<tr></tr>{% endfor %}</table>", "table", remove, "a"),
        ("{# <b> #}<b></b>", "b", remove, "{# <b> #}"),
    ] {
        assert_eq!(edit(before, selector, change).as_deref(), Ok(after));
    }
    for (html, selector, change) in [
        ("<ul>{% for a in b %}<li>a{% endfor %}</ul>", "li", remove),
        ("{% if a %}<p>{% else %}<p id=b>{% endif %}a</p>", "#b", remove),
        ("<a {% if a %}class=b{% endif %}>", "a", add),
        ("<a class='{% if a %} k {% endif %}'>", "a", add),
    ] {
        assert_eq!(edit(html, selector, change), Err(Kind::Template), "{html}");
    }
    assert!(Document::parse("<script>{{ a }}</script>").unwrap().as_template().unwrap().is_none());
}

#[test]
fn text_that_is_moved_out_of_a_table_does_not_block_an_edit() {
    let cases = [("<table> a<tr><td>b", "<table> a<tr><td id=\"c\">b")];
    check("td", |it, td| _ = it.set_attribute(td, "id", "c"), &cases);
}

#[test]
fn removing_a_misnested_element_gives_the_tree_without_it() {
    check(
        ".x",
        |it, node| _ = it.remove(node),
        &[
            ("<div><form class=x><div></form>a</div></div>b", "<div></div>b"),
            ("<table class=x>a<tr><td>b</table>c", "ac"),
            ("<nav class=x><a href=/>a</nav>b", "<a href=/>b"),
            ("<p><b>1</p><p class=x>2</b></p>3", "<p><b>1</p></b>3"),
            ("<body><nav class=x>a<body id=a></nav>b", "<body><body id=a>b"),
            ("<div><form class=x></div><form>a</form>", "<div></div>a"),
            ("<body><div class=x></html><!--a--></div>b</body>", "<body>b</body>"),
        ],
    );
}

#[test]
fn removing_what_started_the_body_leaves_the_rest_where_it_was() {
    check(
        "iframe",
        |it, node| _ = it.remove(node),
        &[
            (
                "<head><iframe></iframe><meta></head><body id=a>",
                "<head><body><meta></head><body id=a>",
            ),
            ("<head><iframe></iframe> </head><body id=a> b", "<head></head> </head><body id=a> b"),
        ],
    );
}

#[test]
fn unwrapping_a_misnested_element_keeps_the_formatting_around_it() {
    let unwrap: Change = |it, node| _ = it.unwrap(node);
    check("span", unwrap, &[("<li><span><a>1</span>2</li>", "<li><a>1</a><a>2</li>")]);
    check(
        "font",
        unwrap,
        &[("<div><form><font>1</form>2</font></div>", "<div><form>12</form></div>")],
    );
}

#[test]
fn the_head_takes_content_after_a_script_that_follows_its_end_tag() {
    let page = "<head></head>\n<script></script>\n<body>";
    check(
        "head",
        |it, head| _ = it.append(head, Html("<meta>")),
        &[(page, "<head></head>\n<script></script><meta>\n<body>")],
    );
    check(
        "head",
        |it, head| _ = it.append(head, Html("<!--a-->")),
        &[(page, "<head>\n<script></script><!--a--></head>\n<body>")],
    );
}

#[test]
fn a_refusal_blames_the_cause_and_not_the_nearest_edit() {
    let page = "<i></i>a\n<p><<i></i><i></i>b></p>";
    let message = refuses(page, "i", |it, i| _ = it.remove(i), Kind::Misplaced);
    assert!(message.starts_with("cannot edit <i> at 2:12:"), "{message}");
    let page = "<h1><b class=x><h2></h2></b></h1>";
    let change: Change = |it, node| match node.name() {
        "b" => _ = it.unwrap(node),
        _ => _ = it.add_class(node, "k").append(node, Text("a")),
    };
    let message = refuses(page, "b, h2", change, Kind::Misplaced);
    assert!(message.starts_with("cannot edit <b> at 1:5:"), "{message}");
}

#[test]
fn many_attributes_and_classes_of_one_element_change_together() {
    let names: Vec<_> = (0..20).map(|index| format!("a{index}")).collect();
    let document = Document::parse("<p A3=old a4 a4=2 class='a7 b'>").unwrap();
    let (p, mut editor) = (document.select_one(&"p".parse().unwrap()).unwrap(), document.edit());
    for name in &names {
        editor.set_attribute(p, name, "first").add_class(p, name);
    }
    for name in &names[4..] {
        editor.remove_attribute(p, &name.to_uppercase()).remove_class(p, name);
    }
    editor.set_attribute(p, "A0", "last");
    assert_eq!(
        editor.apply().unwrap().source(),
        "<p A3=first class='b a0 a1 a2 a3' a0=\"last\" a1=\"first\" a2=\"first\">"
    );
}

const PIXEL: &str = "<head><noscript><img src=p></noscript><title>T</title></head><body>a</body>";

#[test]
fn a_noscript_is_edited_as_it_is_written() {
    let without = "<head><title>T</title></head><body>a</body>";
    check("noscript", |it, node| _ = it.remove(node), &[(PIXEL, without)]);
    let appended = PIXEL.replace("</head>", "<meta name=a></head>");
    check("head", |it, head| _ = it.append(head, Html("<meta name=a>")), &[(PIXEL, &appended)]);
    let prepended = PIXEL.replace("<body>", "<body><h1>H</h1>");
    check("body", |it, body| _ = it.prepend(body, Html("<h1>H</h1>")), &[(PIXEL, &prepended)]);
    let added = Html("<noscript><img src=p></noscript>");
    let document = Document::parse(without).unwrap();
    let result = document.edit().prepend(document.head().unwrap(), added).apply().unwrap();
    assert_eq!(result.source(), PIXEL);
    // The result is read as the original was.
    assert_eq!(result.root().outer_html(), Document::parse(PIXEL).unwrap().root().outer_html());
}

#[test]
fn an_edit_may_not_end_a_noscript_for_a_browser_with_scripts_on() {
    let page = "<p>a</p><noscript><b>b</b></noscript>";
    let comment: Change = |it, b| _ = it.append(b, Html("<!--</noscript>-->"));
    let message = refuses(page, "b", comment, Kind::Misplaced);
    assert!(message.starts_with("cannot edit <b> at 1:19"), "{message}");
}
