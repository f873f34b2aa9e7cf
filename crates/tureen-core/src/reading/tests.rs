use super::*;
use crate::tests::growth::assert_linear;
use crate::tests::soup::soups;
use crate::tests::{corpus, elements};
use crate::{Dialect, Document, Edge, Node, Parser};

const DECLARATION: &str = "<?xml version=\"1.0\"?>";

fn contained(html: &str) -> Document {
    let mut parser = Parser::new();
    parser.contains_noscript = true;
    parser.parse(html).unwrap()
}

/// Each node but those in a `noscript`, with its place and its data.
fn outside_noscript(document: &Document) -> Vec<String> {
    let (mut edges, mut parts) = (document.root().traverse().with_template_contents(), Vec::new());
    while let Some(edge) = edges.next() {
        let Edge::Enter(node) = edge else {
            parts.push("end".to_owned());
            continue;
        };
        parts.push(format!("{node:?} {:?}", node.attributes().collect::<Vec<_>>()));
        if node.record().name == crate::spec::Name::NOSCRIPT {
            edges.skip_children();
        }
    }
    parts
}

#[track_caller]
fn assert_contained_reading_is_sound(html: &str) {
    let (document, scripts_off) = (contained(html), Document::parse(html).unwrap());
    let scripts_on = outside_noscript(&Parser::new().scripting(true).parse(html).unwrap());
    assert_eq!(outside_noscript(&document), scripts_on, "{html:?}");
    assert_eq!(document.tokens().map(|it| it.source()).collect::<String>(), html);
    for (id, _) in noscript::elements(&document.tree) {
        let element = document.at(id as u32);
        let is_outermost = element.ancestors().all(|it| it.name() != "noscript");
        let content = element.inner_source().unwrap();
        if is_outermost && !content.starts_with('\u{FEFF}') {
            let snippet = Parser::new().fragment("div").unwrap().parse(content).unwrap();
            assert_eq!(element.inner_html(), snippet.root().inner_html(), "{html:?}");
        }
    }
    if !noscript::leaks(&scripts_off) {
        assert_eq!(elements(&scripts_off), elements(&document), "{html:?} leaks unnoticed");
    }
}

#[test]
fn a_noscript_holds_what_is_written_in_it() {
    let html = "<head><noscript><img src=a><x-y z>b&amp;</noscript><title c>d</title></head><p e>";
    let document = Document::parse(html).unwrap();
    assert_eq!(
        document.for_editing().unwrap().head().unwrap().inner_html(),
        r#"<noscript><img src="a"><x-y z="">b&amp;</x-y></noscript><title c="">d</title>"#
    );
    assert_contained_reading_is_sound(html);
}

#[test]
fn a_noscript_may_start_with_what_looks_like_a_byte_order_mark() {
    let document = Document::parse("<head><noscript>\u{FEFF}<img></noscript>").unwrap();
    let head = document.for_editing().unwrap().head().unwrap().inner_html();
    assert_eq!(head, "<noscript>\u{FEFF}<img></noscript>");
}

#[test]
fn a_noscript_that_keeps_to_itself_needs_no_other_reading() {
    let html = "<head><noscript><link></noscript></head><p><noscript><img></noscript></i>";
    assert!(Reading::new(&Document::parse(html).unwrap(), false).unwrap().is_plain());
}

#[test]
fn on_soup_the_contained_reading_is_that_with_scripts_on() {
    let mut all = soups(71, 9000);
    while let (Some(before), Some(inside), Some(after)) = (all.next(), all.next(), all.next()) {
        for inside in [&*inside, "<img a=b>"] {
            assert_contained_reading_is_sound(&format!(
                "{before}<noscript>{inside}</noscript>{after}"
            ));
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn on_the_corpus_the_contained_reading_is_that_with_scripts_on() {
    for (_, bytes) in corpus() {
        assert_contained_reading_is_sound(Document::parse_bytes(bytes).unwrap().source());
    }
}

#[test]
fn containing_is_linear() {
    for pattern in [
        "*<noscript><img a=b></noscript>",
        "*<noscript>|*</noscript>",
        "*<noscript></i></noscript>",
    ] {
        assert_linear(pattern, "noscript", |html| {
            _ = Document::parse(html).unwrap().for_editing();
        });
    }
}

#[test]
fn an_xml_declaration_counts_after_blank_lines() {
    for (start, dialect) in [
        (DECLARATION, Dialect::Xhtml),
        ("\u{FEFF}\r\n<?xml\nversion='1.0'?>", Dialect::Xhtml),
        ("<?xml:namespace prefix=o />", Dialect::Html),
        ("<p><?xml version='1.0'?>", Dialect::Html),
    ] {
        assert_eq!(Document::parse(format!("{start}<p>")).unwrap().dialect(), dialect, "{start}");
    }
    let html = Parser::new().dialect(Dialect::Html).parse(DECLARATION).unwrap();
    assert_eq!(html.dialect(), Dialect::Html);
}

#[test]
fn declared_xml_leaves_the_browsers_tree_only_for_a_reason() {
    // Whether readers get XML's tree, whether editors do, and whether the browser's is kept too.
    for (body, expected) in [
        ("<p>a<br/></p>", (false, false, false)),
        ("<div/><p>a</p>", (false, true, true)),
        ("<title/><p>a<br></br></p>", (true, true, false)),
        ("<title/><p>a", (false, false, false)),
    ] {
        let document = Document::parse(format!("{DECLARATION}<html>{body}</html>")).unwrap();
        let is_xml = |it: &Document| it.parser.as_written;
        let has_alternative = Reading::new(&document, false).unwrap().alternative.is_some();
        let edited = is_xml(&document.for_editing().unwrap());
        assert_eq!((is_xml(&document.for_reading()), edited, has_alternative), expected, "{body}");
    }
}

#[test]
fn only_a_file_that_starts_with_a_table_part_is_a_snippet_of_rows() {
    for (html, is_rows) in [
        ("<!-- a -->\n<tr><td>b", true),
        ("{{ errors }}\n<td>b", true),
        ("Soup<td>spoon", false),
        ("<col><plaintext><a>", false),
        ("<!doctype html><td>", false),
    ] {
        let document = Document::parse(html).unwrap();
        let reading = Reading::new(&document, false).unwrap();
        let is_part = |node: Node<'_>| matches!(node.name(), "td" | "col");
        assert_eq!(reading.masked.root().descendants().any(is_part), is_rows, "{html}");
    }
}

#[test]
fn a_directive_is_read_in_every_kind_of_comment() {
    for comment in
        ["<!--a-b c-->", "{# a-b c #}", "{{- /* a-b c */ -}}", "<%# a-b c %>", "{{!-- a-b c --}}"]
    {
        assert_eq!(directive(comment), Some(("a-b", " c")), "{comment}");
    }
    assert_eq!(directive("<!-- -->"), None);
}
