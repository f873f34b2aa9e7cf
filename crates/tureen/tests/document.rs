//! Reading a document: its nodes, their places in the source, and the as-written tree.

use tureen::{Document, Edge, Error, Node, NodeKind, Origin, Parser, Quote, Selector};

fn first<'d>(document: &'d Document, selector: &str) -> Node<'d> {
    document.select_one(&Selector::parse(selector).unwrap()).unwrap()
}

#[test]
fn documents_and_selectors_cross_threads() {
    let (document, selector) = (Document::parse("<p>a").unwrap(), Selector::parse("p").unwrap());
    let text = std::thread::scope(|scope| {
        scope.spawn(|| document.select_one(&selector).unwrap().text()).join().unwrap()
    });
    assert_eq!(text, "a");
    assert_eq!(std::thread::spawn(move || document.tokens().len()).join().unwrap(), 2);
}

#[test]
fn whitespace_around_the_doctype_and_root_is_kept() {
    let page = "<!doctype html>\r\n<html>\r\n<head><title>Soup</title></head>\r\n\
        <body><p>Leek &#38; caf&eacute;</p></body>\r\n</html>\r\n";
    let document = Document::parse(page).unwrap();
    assert_eq!(document.tokens().map(|token| token.source()).collect::<String>(), page);
    assert_eq!(first(&document, "p").text(), "Leek & café");
}

#[test]
fn text_made_of_pieces_has_a_span_for_each() {
    let document = Document::parse("<body>kale</body>\n</html>\n").unwrap();
    let text = document.body().unwrap().first_child().unwrap();
    assert_eq!(text.data().unwrap(), "kale\n\n");
    assert_eq!(text.spans(), [6..10, 17..18, 25..26]);
    assert_eq!(Document::parse("&am</x>p;").unwrap().text(), "&amp;");
}

#[test]
fn an_element_ends_at_its_end_tag_or_at_what_closed_it() {
    let cases = [
        ("<ul><li>a<li>b</ul>", "li", "<li>a"),
        ("<ul><li>a<li>b</ul>", "li + li", "<li>b"),
        ("<div><p>a</div>b", "p", "<p>a"),
        ("<h1>a</H2 >b", "h1", "<h1>a</H2 >"),
        ("<p><img src=a>b", "img", "<img src=a>"),
        ("<body><p>a</body>\n</html>\n", "p", "<p>a"),
        ("<html><body>a</body>\n</html>\n", "body", "<body>a</body>"),
        ("<html><body>a</body>\n</html>\n", "html", "<html><body>a</body>\n</html>"),
        ("<pre>\na</pre>", "pre", "<pre>\na</pre>"),
        ("<template><td>a</template>b", "template", "<template><td>a</template>"),
        ("<svg><path/>a</svg>", "path", "<path/>"),
        ("<table><b>a</b><tr>", "b", "<b>a</b>"),
    ];
    for (html, selector, source) in cases {
        assert_eq!(first(&Document::parse(html).unwrap(), selector).source(), Some(source));
    }
}

#[test]
fn foreign_content_after_the_end_of_the_body_is_still_inside_it() {
    let cases = [
        ("<body><svg></body></html>\n", "<body><svg></body>", "<svg>"),
        ("<body><svg></body>a", "<body><svg></body>a", "<svg></body>a"),
        ("<body><svg></body><!---->", "<body><svg></body><!---->", "<svg></body><!---->"),
        ("<body><svg></body></svg>", "<body><svg></body></svg>", "<svg></body></svg>"),
        ("<body><svg></body><g></html>", "<body><svg></body><g>", "<svg></body><g>"),
    ];
    for (html, body, svg) in cases {
        let document = Document::parse(html).unwrap();
        assert_eq!(["body", "svg"].map(|it| first(&document, it).source().unwrap()), [body, svg]);
    }
}

#[test]
fn implied_and_cloned_elements_have_no_source() {
    let document = Document::parse("<table><tr></table><p><b id=x>1<p>2").unwrap();
    let (implied, cloned) = (first(&document, "tbody"), first(&document, "p + p b"));
    assert_eq!((implied.origin(), implied.span()), (Origin::Implied, None));
    assert_eq!((cloned.origin(), cloned.span()), (Origin::Cloned, None));
    assert_eq!(cloned.start_tag().unwrap().source(), "<b id=x>");
}

#[test]
fn attributes_keep_their_spelling_and_places() {
    let html = "<body a=1><A  HREF = '?x&amp;y&copy=1' href=2 hidden><body a=2 b=3>";
    let document = Document::parse(html).unwrap();
    let link = first(&document, "a");
    let href = link.find_attribute("Href").unwrap();
    assert_eq!((&*href.name(), &*href.value()), ("href", "?x&y&copy=1"));
    assert_eq!((&html[href.name_span()], href.quote()), ("HREF", Quote::Single));
    assert_eq!(&html[href.value_span()], "?x&amp;y&copy=1");
    assert_eq!((link.attributes().count(), link.start_tag().unwrap().attributes().count()), (2, 3));
    let merged: Vec<_> = document.body().unwrap().attributes().map(|it| &html[it.span()]).collect();
    assert_eq!(merged, ["a=1", "b=3"]);
}

#[test]
fn walks_agree_in_both_directions() {
    let document = Document::parse("<div><p><b>a</b></p>b<!--c--><i></i></div>").unwrap();
    let div = first(&document, "div");
    let mut backward: Vec<_> =
        std::iter::successors(div.last_child(), |node| node.previous_sibling()).collect();
    backward.reverse();
    assert_eq!(
        backward.iter().map(|it| it.name()).collect::<Vec<_>>(),
        ["p", "#text", "#comment", "i"]
    );
    assert_eq!(backward, div.children().collect::<Vec<_>>());
    assert!(div.descendants().all(|it| div.contains(it) && it.ancestors().any(|it| it == div)));
    assert!(!backward[0].contains(backward[1]));
}

#[test]
fn serialization_escapes_what_a_browser_does() {
    let html = "<p title='\"<&>\u{A0}'>\"<&>\u{A0}<br/><script>a<b</script><svg viewbox=1><a/>";
    assert_eq!(
        first(&Document::parse(html).unwrap(), "p").outer_html(),
        "<p title=\"&quot;&lt;&amp;&gt;&nbsp;\">\"&lt;&amp;&gt;&nbsp;<br><script>a<b</script>\
         <svg viewBox=\"1\"><a></a></svg></p>"
    );
}

#[test]
fn input_past_the_size_limit_is_refused() {
    let parser = Parser::new().max_size(3);
    assert!(parser.parse("<p>").is_ok());
    assert!(matches!(parser.parse_bytes(b"<p>a"), Err(Error::TooLarge { limit: 3, .. })));
}

fn shape(parser: Parser, html: &str) -> String {
    let document = parser.as_written(true).parse(html).unwrap();
    let part = |edge| match edge {
        Edge::Enter(node) => match Node::kind(node) {
            NodeKind::Element => format!("{}(", node.name()),
            NodeKind::Text => format!("{:?}", node.data().unwrap()),
            NodeKind::Fragment => String::new(),
            _ => format!("{}[{}]", node.name(), node.data().unwrap()),
        },
        Edge::Leave(node) => if node.is_element() { ")" } else { "" }.to_owned(),
    };
    document.root().traverse().map(part).collect()
}

#[test]
fn the_as_written_tree_pairs_tags_and_implies_nothing() {
    let cases = [
        ("<p><b></b><i></i></p><div><span></span></div>", "p(b()i())div(span())"),
        ("<p>\n\t<b>bold</b>\n</p>", r#"p("\n\t"b("bold")"\n")"#),
        ("<P id=a><img src=x.png><!-- note --></p>", "p(img()#comment[ note ])"),
        ("<div>a<div>b</div>c</div><div>d</div>", r#"div("a"div("b")"c")div("d")"#),
        ("<a title=\"<b>\">x</a>", r#"a("x")"#),
        ("<script>a<b;'<i>'</script>1 < 2", r#"script("a<b;'<i>'")"1 < 2""#),
        ("<o:p xml:lang=\"en\"/><td>cell</td>", r#"o:p()td("cell")"#),
        ("<ul><li>a<li>b</ul>", r#"ul(li("a")li("b"))"#),
        ("<p><div></div></p><p>a<div></div>", r#"p(div())p("a")div()"#),
        ("<table><tr><td>a<td>b<tr></table>", r#"table(tr(td("a")td("b"))tr())"#),
        ("<script src=a /><b></b>", "script()b()"),
        ("<b><i></b></i><a href=", r#"b(i())#stray-end-tag[i]"<a href=""#),
        (
            "<!DOCTYPE HTML PUBLIC \"-//W3C//DTD\"\"http://w3.org/loose.dtd><HTML></HTML>",
            "#doctype[html]html()",
        ),
    ];
    for (html, expected) in cases {
        assert_eq!(shape(Parser::new(), html), expected);
    }
}

#[test]
fn old_comment_ends_count_only_on_request_and_only_as_written() {
    let html = "<!-- a -- ><b></b><!-- b -><i></i><!-- c -->";
    let legacy = Parser::new().legacy_comments(true);
    assert_eq!(shape(legacy.clone(), html), "#comment[ a ]b()#comment[ b ]i()#comment[ c ]");
    assert_eq!(shape(Parser::new(), html), format!("#comment[{}]", &html[4..html.len() - 3]));
    assert_eq!(legacy.parse(html).unwrap().tokens().len(), 1);
}

#[test]
fn parts_that_are_left_out_leave_no_trace() {
    let cases = [
        ("<table><tr><td>a<td class=x>b<tr><td>c<td class=x>d</table>", "a\nc"),
        ("<table><tr><td>a<tr class=x><td>b</table>", "a"),
        ("<table><tr><td>a<tfoot class=x><tr><td>b</table>", "a"),
        ("<table><tr><td>a<td class=x>b<td>c</table>", "a\tc"),
        ("<select><option>a<span class=x>b</span></select>", "a"),
    ];
    let selector = Selector::parse(".x").unwrap();
    for (markup, expected) in cases {
        let document = Document::parse(markup).unwrap();
        assert_eq!(document.without(&selector).text(document.root()), expected, "{markup:?}");
    }
}

#[test]
fn pruned_source_follows_the_tree_where_the_parser_moved_nodes() {
    let cases = [
        ("<div>a<pre>\nb</x></pre>c</div>", "pre", "div", "<div>ac</div>"),
        ("<table><p>a<sup>1</sup></p><tr><td>b</table>", "sup, table", "p", "<p>a</p>"),
        ("<div><table>a<tr><td>b</table>c</div>", "table", "div", "<div>ac</div>"),
        ("<div><b>a<p>b</b>c</p></div>", "b", "div", "<div><p>c</p></div>"),
        ("<div><b>a<p>b</b>c</p></div>", "b", "p", "<p>c</p>"),
    ];
    for (html, omitted, selector, source) in cases {
        let document = Document::parse(html).unwrap();
        let pruned = document.without(&Selector::parse(omitted).unwrap());
        assert_eq!(pruned.source(first(&document, selector)).unwrap(), source);
    }
}
