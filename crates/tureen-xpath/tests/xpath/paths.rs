//! Axes, node tests, predicates and variables.

use tureen_core::Document;
use tureen_xpath::{Item, Variables, XPath};

use crate::{check, show};

const PAGE: &str = "<!doctype html><div id=a><p id=b>1</p><p id=c k=v>2<i id=d>3</i></p><!--4-->\
    <p id=e></p></div><div id=f></div>";

#[test]
fn every_axis() {
    check(
        PAGE,
        &[
            ("id('c')/self::p", "p#c"),
            ("id('c')/parent::*", "div#a"),
            ("id('c')/child::node()", "'2' i#d"),
            ("id('c')/attribute::*", "@id=c @k=v"),
            ("id('c')/descendant::node()", "'2' i#d '3'"),
            ("id('c')/descendant-or-self::*", "p#c i#d"),
            ("id('c')/ancestor::node()", "#document html body div#a"),
            ("id('c')/ancestor-or-self::*[@id]", "div#a p#c"),
            ("id('c')/following-sibling::node()", "'4' p#e"),
            ("id('c')/preceding-sibling::node()", "p#b"),
            ("id('c')/following::node()", "'4' p#e div#f"),
            ("id('c')/preceding::node()", "#doctype head p#b '1'"),
            ("id('c')/namespace::*", ""),
        ],
    );
}

#[test]
fn axes_from_an_attribute() {
    check(
        PAGE,
        &[
            ("//@k/..", "p#c"),
            ("//@k/self::node()", "@k=v"),
            ("//@k/self::* | //@k/node() | //@k/@* | //@k/following-sibling::node()", ""),
            ("//@k/ancestor-or-self::node()[position() < 3]", "p#c @k=v"),
            ("//@k/following::*", "i#d p#e div#f"),
            ("//@k/preceding::*", "head p#b"),
            ("//i | //@k | id('c')/@id | id('c')", "p#c @id=c @k=v i#d"),
        ],
    );
}

#[test]
fn positions_count_along_the_axis_and_in_tree_order_after_brackets() {
    check(
        PAGE,
        &[
            ("//i/ancestor::*[1]", "p#c"),
            ("(//i/ancestor::*)[1]", "html"),
            ("//i/ancestor::*[last()]", "html"),
            ("//*[@id][1]", "div#a p#b i#d"),
            ("(//*[@id])[1]", "div#a"),
            ("//p[2][@k] | //p[@k][2]", "p#c"),
            ("//p[position() = last() - 1]", "p#c"),
            ("//p[0] | //p[1.5] | //p[-1]", ""),
        ],
    );
}

#[test]
fn operator_names_are_names_where_a_name_can_stand() {
    check(
        "<div>6</div><mod>4</mod><and>1</and><a-b>2</a-b>",
        &[
            ("//div div //mod", "1.5"),
            ("//body[div mod mod = 2 and and]", "body"),
            ("//body/* * //body/*", "36"),
            ("//a-b -1", "1"),
            (" // body / child :: a-b [ 1 ] / text ( ) ", "'2'"),
            ("/ | /*", "#document html"),
        ],
    );
}

#[test]
fn names_match_in_any_case_and_any_namespace() {
    let page = "<a id=h HREF=x></a><o:p id=o xml:lang=de></o:p>\
        <svg xmlns=s viewBox=0><a id=s xlink:href=y /><clipPath/></svg><math><mi/></math>";
    check(
        page,
        &[
            ("//A", "a#h a#s"),
            ("//html:a | //math:mi", "a#h mi"),
            ("//svg:*", "svg a#s clipPath"),
            ("//clippath | //svg/@viewbox", "@viewBox=0 clipPath"),
            ("//svg/@* | //svg/@xmlns", "@viewBox=0"),
            ("//@href", "@href=x"),
            ("//@xlink:href | //@xml:*", "@xml:lang=de @xlink:href=y"),
            ("//o:p", "o:p#o"),
            ("//o:*", "o:p#o"),
            ("concat(name(//@xlink:*), ' ', local-name(//@xlink:*))", "xlink:href href"),
            ("namespace-uri(//@xlink:*)", "http://www.w3.org/1999/xlink"),
            ("namespace-uri(//svg)", "http://www.w3.org/2000/svg"),
            ("concat(name(//o:p), local-name(//o:p), namespace-uri(//@href), name(/))", "o:po:p"),
        ],
    );
}

#[test]
fn a_caller_may_bind_prefixes() {
    let document = Document::parse("<a id=h>x</a><svg><a id=s>x</a></svg>").unwrap();
    let namespaces = [
        ("s", "http://www.w3.org/2000/svg"),
        ("regexp", "http://exslt.org/regular-expressions"),
        ("feed", "http://www.w3.org/2005/Atom"),
    ];
    let parse = |text| XPath::parse_with_namespaces(text, &namespaces);
    let found = parse("//s:a[regexp:test(., 'x')]").unwrap().evaluate(document.root());
    assert_eq!(show(&found.unwrap()), "a#s");
    assert_eq!(parse("//feed:entry").unwrap_err().span(), 2..12);
}

#[test]
fn processing_instructions() {
    check(
        "<p><?go a?><?stop b?>",
        &[
            ("//processing-instruction()", "'a' 'b'"),
            ("//processing-instruction('stop')", "'b'"),
            ("name(//processing-instruction())", "go"),
        ],
    );
}

#[test]
fn the_contents_of_a_template_are_a_tree_of_their_own() {
    let page = "<p id=a></p><template><p id=b>x</p><p id=c></p></template><p id=d>";
    check(page, &[("//p", "p#a p#d"), ("id('d')/preceding::p", "p#a"), ("string(/)", "")]);
    let document = Document::parse(page).unwrap();
    let inner = document.nodes().find(|it| it.attribute("id").as_deref() == Some("b")).unwrap();
    let found = XPath::parse("/p[1] | following::* | preceding::*").unwrap().evaluate(inner);
    assert_eq!(show(&found.unwrap()), "p#b p#c");
}

#[test]
fn attributes_and_text_know_their_place_in_any_encoding() {
    let page = b"<meta charset=windows-1252><p TITLE='\xE9' title=again>\xE9 &amp; b";
    let document = Document::parse_bytes(*page).unwrap();
    let items = XPath::parse("//p/@* | //text()").unwrap().select(document.root()).unwrap();
    let written = Vec::from_iter(items.iter().map(|it| &page[it.span().unwrap()]));
    assert_eq!(written, [&b"\xE9"[..], b"\xE9 &amp; b"]);
    assert_eq!(Vec::from_iter(items.iter().map(|it| it.value())), ["é", "é & b"]);
}

#[test]
fn variables_of_every_type() {
    let document = Document::parse(PAGE).unwrap();
    let mut paragraphs: Vec<Item<'_>> =
        XPath::parse("//p").unwrap().select(document.root()).unwrap();
    paragraphs.reverse();
    let variables =
        Variables::new().with("n", 2).with("s", "2").with("no", false).with("ps", paragraphs);
    for (expression, expected) in [
        ("//p[$n]", "p#c"),
        ("//p[$s]", "p#b p#c p#e"),
        ("//p[$no]", ""),
        ("$ps[1] | $ps/i", "p#b i#d"),
        ("//p[re:test(., $s)]", "p#c"),
    ] {
        let value = XPath::parse(expression).unwrap().evaluate_with(document.root(), &variables);
        assert_eq!(show(&value.unwrap()), expected, "{expression}");
    }
}

#[test]
fn the_hint_about_tbody() {
    let hint = |page: &str, expression| {
        let document = Document::parse(page).unwrap();
        XPath::parse(expression).unwrap().tbody_hint(document.root(), &Variables::new())
    };
    for (expression, expected) in [
        ("//table/tr[2]/td", Some("//table/tbody/tr[2]/td")),
        ("//*[@id='t']/tr", Some("//*[@id='t']/tbody/tr")),
        ("count(//table[tr/td])", Some("count(//table[tbody/tr/td])")),
        ("(//table)[1]/tr", Some("(//table)[1]/tbody/tr")),
        ("//table//tr/th", None),
        ("//tbody/tr/th", None),
        ("//*[@id='other']/tr", None),
    ] {
        assert_eq!(hint("<table id=t><tr><td>1", expression).as_deref(), expected, "{expression}");
    }
    assert_eq!(hint("<p>No table", "//table/tr"), None);
}
