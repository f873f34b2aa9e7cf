use super::*;
use crate::probe::{Route, with_route};
use crate::tests::corpus;
use crate::tests::elements;
use crate::tests::growth::{TRAPS, assert_linear};
use crate::tests::soup::soups;

fn plain() -> Scrubber {
    Scrubber::new().case(Case::Keep).quotes(Quotes::Keep).tidy_tags(false)
}

#[track_caller]
fn check(scrubber: &Scrubber, cases: &[(&str, &str)]) {
    for (before, after) in cases {
        let once = scrubber.scrub(&Document::parse(*before).unwrap()).unwrap();
        assert_eq!(once.source(), *after);
        assert_eq!(scrubber.scrub(&once).unwrap().source(), *after);
    }
}

#[test]
fn the_defaults_tidy_each_tag() {
    check(
        &Scrubber::new(),
        &[
            ("<A\n  HREF = x  Id='y'b='\"' c >T</A >", "<a href=\"x\" id=\"y\" b='\"' c>T</a>"),
            ("<BR/><br   /><a href=x/><a href=>", "<br/><br /><a href=\"x/\"><a href=\"\">"),
            (
                "<SVG VIEWBOX=0><CLIPPATH></CLIPPATH></SVG>",
                "<svg viewBox=\"0\"><clipPath></clipPath></svg>",
            ),
            ("<P [ngModel]=a @keyUp=b>", "<p [ngModel]=\"a\" @keyUp=\"b\">"),
            ("<SCRIPT>'<B>'</SCRIPT><!-- <B> -->", "<script>'<B>'</script><!-- <B> -->"),
        ],
    );
    let upper = Scrubber::new().case(Case::Upper).quotes(Quotes::Single);
    check(&upper, &[("<svg viewBox=\"a\" b=\"'\"></svg>", "<SVG VIEWBOX='a' B=\"'\"></SVG>")]);
    check(
        &plain().quotes(Quotes::Minimal),
        &[("<a b='c' d='e f' g='' h=\"i\"/>", "<a b=c d='e f' g='' h=\"i\"/>")],
    );
}

#[test]
fn template_syntax_is_never_touched() {
    check(
        &Scrubber::new(),
        &[
            ("<A  HREF='{% url 'X'  y %}'  ID={{ A }}>", "<a href='{% url 'X'  y %}' id={{ A }}>"),
            ("<DIV{% if A>b %}  ID='a'{% endif %}>", "<div{% if A>b %} id=\"a\"{% endif %}>"),
            (
                "<?php echo '<B  A=1>' ?><% '<B>' %>{# <B> #}",
                "<?php echo '<B  A=1>' ?><% '<B>' %>{# <B> #}",
            ),
        ],
    );
    check(
        &Scrubber::minify(),
        &[(
            "<ul>\n{%  for a\r\n in b %}\n <li a='b'>{{  a }}</li>\n{% endfor %}</ul><!-- {% x %} -->",
            "<ul>{%  for a\r\n in b %}<li a=b>{{  a }}</li>{% endfor %}</ul><!-- {% x %} -->",
        )],
    );
    for kept in [
        "{% blocktrans %}a <A HREF='x'>b</A>\n  c{% endblocktrans %}",
        "---\na:  <B>\n---\n<p><?= $a ?>\n<?= $b ?></p>",
        "{{{{raw}}}} a  <B> {{{{/raw}}}}<? if ($a > 1) echo '<B>  ' ?>",
    ] {
        check(&Scrubber::minify(), &[(kept, kept)]);
    }
    let branches = "<div>{% if a %}<p id=a>{% else %}<p id=b>{% endif %}x</div>";
    check(&plain().close_tags(true), &[(branches, branches)]);
}

#[test]
fn optional_tags_are_written_and_dropped() {
    check(
        &plain().close_tags(true),
        &[
            ("<UL><LI><p>a\n<LI>b</UL><div>c", "<UL><LI><p>a\n</p></LI><LI>b</LI></UL><div>c"),
            ("<html><head><body><p>a", "<html><head></head><body><p>a</p></body></html>"),
            ("<tr><td>a<td>b", "<tr><td>a</td><td>b</td></tr>"),
            ("<p>a<!-- b", "<p>a<!-- b"),
        ],
    );
    check(
        &Scrubber::minify(),
        &[
            (
                "<!doctype html>\n<html>\n<head>\n<title>t</title>\n</head>\n<body>\n<p>a</p>\n<p>b<br />c</p>\n</body>\n</html>\n",
                "<!doctype html><title>t</title><p>a<p>b<br>c",
            ),
            (
                "<table><tbody><tr><td>a</td><td hidden=\"\">b</td></tr></tbody></table>",
                "<table><tr><td>a<td hidden>b</table>",
            ),
            ("<a><p>a</p></a><p>b</p>c", "<a><p>a</p></a><p>b</p>c"),
        ],
    );
}

#[test]
fn comments_go_unless_something_depends_on_them() {
    let kept =
        "<!--[if IE]>a<![endif]--><!--[if !IE]><!-->b<!--<![endif]--><!--#include file=\"c\" -->";
    check(
        &plain().strip_comments(true),
        &[
            ("a<!-- b -->c", "ac"),
            (kept, kept),
            ("<!--a--><<!--b-->b><!--c-->&am<!--d-->p;", "<<!--b-->b>&am<!--d-->p;"),
            ("<pre><!--a-->\nb</pre>", "<pre><!--a-->\nb</pre>"),
        ],
    );
}

#[test]
fn only_whitespace_that_cannot_show_is_dropped() {
    check(
        &plain().collapse_whitespace(true),
        &[
            ("<div>\n a  <b> b </b>\n <br>\n c\n</div>\n", "<div>a <b> b </b><br>c</div>"),
            (
                "<pre> a  b </pre> <textarea> c  d</textarea>",
                "<pre> a  b </pre><textarea> c  d</textarea>",
            ),
            ("<x-a> a </x-a>\n<x-a></x-a><div>\n</div>", "<x-a> a </x-a> <x-a></x-a><div> </div>"),
            (
                "a <div hidden></div> b <div style=float:left> c </div> d",
                "a <div hidden></div> b <div style=float:left>c</div> d",
            ),
            ("a\u{200B}\n\nb 汤\n 汤", "a\u{200B}\nb 汤\n汤"),
        ],
    );
    for (css, after) in [
        ("li{color:red}", "<ul><li>a b</li><li>c</li></ul>"),
        ("@media print{ul>li:hover{display:inline}}", "<ul><li> a b </li> <li>c</li></ul>"),
        ("ul{& li{display:inline-block}}", "<ul><li>a b</li> <li>c</li></ul>"),
        ("li:first-child::before{content:'x'}", "<ul><li> a b </li><li>c</li></ul>"),
        ("/* } */ LI{WHITE-SPACE:pre-wrap!important}", "<ul><li> a  b </li><li>c</li></ul>"),
        (".a,/* b.c */li{display/**/:inline-block}", "<ul><li>a b</li> <li>c</li></ul>"),
        ("@scope (ul){:scope>li{display:inline-flex}}", "<ul><li>a b</li> <li>c</li></ul>"),
        (".other li{display:inline}", "<ul><li>a b</li><li>c</li></ul>"),
    ] {
        let before = format!("<style>{css}</style><ul> <li> a  b </li> <li>c</li> </ul>");
        check(
            &plain().collapse_whitespace(true),
            &[(&before, &format!("<style>{css}</style>{after}"))],
        );
    }
}

#[test]
fn line_ends_change_everywhere() {
    check(
        &plain().line_ends(LineEnds::Crlf),
        &[("a\n<p\rb='\r\n'><pre>\n\n", "a\r\n<p\r\nb='\r\n'><pre>\r\n\r\n")],
    );
    check(&plain().line_ends(LineEnds::Lf), &[("a\r\r\nb", "a\n\nb")]);
}

#[test]
fn xml_stays_well_formed() {
    let page =
        "<p> <Thing a=\"\" b='c' /> <script src='a'/> <![CDATA[ <B  a='b'> ]]></p>\n<p><br /></p>";
    let minified =
        "<p><Thing a=\"\" b='c'/> <script src='a'/> <![CDATA[ <B  a='b'> ]]></p><p><br/></p>";
    check(&Scrubber::minify().xml(true), &[(page, minified)]);
}

fn assert_safe(name: &str, document: &Document) {
    let exact = [
        Scrubber::new().close_tags(true).line_ends(LineEnds::Crlf),
        Scrubber::new().case(Case::Upper).quotes(Quotes::Minimal),
    ];
    let is_template =
        Reading::new(document, false).unwrap().pieces.all().iter().any(|it| !it.is_enclosed);
    for (index, scrubber) in exact.into_iter().chain([Scrubber::minify()]).enumerate() {
        let once = scrubber.scrub(document).unwrap();
        assert!(
            scrubber.scrub(&once).unwrap().as_bytes() == once.as_bytes(),
            "{name}: {scrubber:?}"
        );
        let [before, after] = [document, &once].map(|it| Reading::new(it, false).unwrap().masked);
        if index < 2 {
            assert!(
                before.root().inner_html() == after.root().inner_html() || is_template,
                "{name}"
            );
        }
        assert!(elements(&before) == elements(&after), "{name}: {scrubber:?}");
        assert!(before.text() == after.text(), "{name}: {scrubber:?}");
    }
}

#[test]
fn soup_keeps_its_tree_and_settles() {
    soups(42, 1500)
        .for_each(|html| assert_safe(&format!("{html:?}"), &Document::parse(&*html).unwrap()));
}

#[test]
#[ignore = "needs ../shared"]
fn the_corpus_keeps_its_trees_and_settles() {
    corpus().for_each(|(name, bytes)| assert_safe(&name, &Document::parse_bytes(bytes).unwrap()));
}

/// The result, and the places that were left alone in it.
fn outcome(scrubber: &Scrubber, document: &Document) -> (String, Vec<crate::LeftAlone>) {
    let rewritten = scrubber.scrub_with_report(document).unwrap();
    (rewritten.document().source().into(), rewritten.left_alone().into())
}

#[test]
fn all_passes_at_once_agree_with_one_at_a_time_on_soup() {
    let scrubbers = [
        Scrubber::minify(),
        Scrubber::minify().keep_optional_tags(true).line_ends(LineEnds::Crlf),
        Scrubber::new().collapse_whitespace(true).case(Case::Upper),
    ];
    for (html, scrubber) in soups(43, 1500).zip(scrubbers.iter().cycle()) {
        let document = Document::parse(&*html).unwrap();
        let one_at_a_time = with_route(Route::Plain, || outcome(scrubber, &document));
        assert_eq!(outcome(scrubber, &document), one_at_a_time, "{html:?}");
    }
}

#[test]
fn one_parse_is_enough_to_minify_an_ordinary_page() {
    let page = "<!doctype html>\r\n<HTML>\r\n<body>\r\n<ul>\r\n <li class=\"a\">b <!-- c --> d</li>\r\n \
                <!-- e -->\r\n <li><pre>f\r\n g</pre></li>\r\n</ul>\r\n</body>\r\n</HTML>\r\n";
    let document = Document::parse(page).unwrap();
    let reading = Reading::new(&document, false).unwrap();
    let (minified, _) = Scrubber::minify().at_once(&reading, &mut Known::default()).unwrap();
    assert_eq!(minified.source(), "<!doctype html><ul><li class=a>b d<li><pre>f\n g</pre></ul>");
}

#[test]
fn scrubbing_is_linear() {
    let own = [
        "*<<!---->b>",
        "*<li>a</li> <!--b-->",
        "<ul>|*<!--a--> |*<li></li>",
        "*<p>a ",
        "*<wbr> ",
        "<style>|*.a#{float:left}|</style>|*<p class=a> ",
    ];
    for pattern in TRAPS.iter().take(20).chain(&own) {
        assert_linear(pattern, "minify", |html| {
            _ = Scrubber::minify().scrub(&Document::parse(html).unwrap())
        });
    }
}

#[test]
fn an_xml_declaration_keeps_a_page_well_formed() {
    let feed = "<?xml version=\"1.0\"?><p id=\"a\"><pubDate>b</pubDate><br/></p>";
    assert_eq!(Scrubber::minify().scrub(&Document::parse(feed).unwrap()).unwrap().source(), feed);
}
