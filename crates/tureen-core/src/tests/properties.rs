//! What holds for every input: tokens tile it, nodes agree with their tokens, and each fast path
//! and index agrees with its plain twin.

use std::fmt::Write;

use super::corpus;
use super::soup::soups;
use crate::probe::{Route, with_route};
use crate::{Document, Edge, Node, NodeKind, Origin, Parser, Selector, TokenKind};

fn parsers() -> Vec<Parser> {
    let in_context = |context| Parser::new().fragment(context).unwrap();
    let mut parsers = vec![Parser::new(); 6];
    parsers.extend([Parser::new().scripting(true), Parser::new().as_written(true)]);
    parsers.extend(["template", "div", "tr", "select", "svg", "html", "title"].map(in_context));
    parsers
}

fn all_nodes(document: &Document) -> impl Iterator<Item = Node<'_>> {
    (0..document.node_count() as u32).map(|id| document.at(id))
}

/// Everything that a parse decides.
fn describe(document: &Document) -> String {
    let mut text = format!("{:?}\n{:?}\n", document.quirks_mode(), document.errors());
    for token in document.tokens() {
        let spans: Vec<_> = token.attributes().map(|it| (it.span(), it.value_span())).collect();
        let position = (token.index % 16 == 0).then(|| document.position(token.span().start));
        writeln!(text, "{token:?} {spans:?} {position:?}").unwrap();
    }
    for node in all_nodes(document) {
        let attributes: Vec<_> = node.attributes().collect();
        let place = (node.record().parent, node.record().end, node.spans(), node.end_tag());
        writeln!(text, "{node:?} {:?} {attributes:?} {place:?}", node.namespace()).unwrap();
    }
    text + &document.root().text_content()
}

fn assert_tokens_tile(document: &Document, input: &[u8], name: &str) {
    let mut at = 0;
    for token in document.tokens() {
        assert_eq!(token.span().start, at, "{name}: {token:?}");
        at = token.span().end;
        assert_eq!(token.as_bytes(), &input[token.span()], "{name}");
        let (opening, closing) = match token.kind() {
            TokenKind::StartTag | TokenKind::Doctype => ("<", ""),
            TokenKind::EndTag => ("</", ">"),
            TokenKind::ProcessingInstruction => ("<?", ">"),
            _ => ("", ""),
        };
        let source = token.source();
        assert!(source.starts_with(opening) && source.ends_with(closing), "{name}: {token:?}");
        assert!(!source.is_empty(), "{name}");
    }
    assert_eq!(at, input.len(), "{name}");
}

fn assert_nodes_agree_with_tokens(document: &Document, name: &str) {
    let mut open: Vec<Node<'_>> = Vec::new();
    for edge in document.root().traverse().with_template_contents() {
        let Edge::Enter(node) = edge else {
            assert_eq!(Some(edge), open.pop().map(Edge::Leave), "{name}");
            continue;
        };
        assert!(open.last().is_none_or(|it| it.id == node.record().parent), "{name}: {node:?}");
        open.push(node);
        if let Some(tag) = node.start_tag() {
            let written = tag.name().unwrap().replace("image", "img");
            assert_eq!(written, node.name().to_lowercase().replace("image", "img"), "{name}");
        }
        if node.is_element() && node.origin() == Origin::Written {
            let tag = node.start_tag().unwrap().source();
            let end_tag = node.end_tag().map_or("", |tag| tag.source());
            let whole = [tag, node.inner_source().unwrap(), end_tag].concat();
            assert_eq!(node.source().unwrap(), whole, "{name}");
            assert!(node.end_tag().is_none_or(|tag| tag.kind() == TokenKind::EndTag), "{name}");
        }
        if node.kind() == NodeKind::Text {
            assert!(!node.data().unwrap().is_empty(), "{name}");
            assert!(node.spans().is_sorted_by(|a, b| a.end <= b.start), "{name}");
            let source = node.source().filter(|it| !it.contains(['&', '\r', '\0', '<']));
            if let Some(source) = source.filter(|_| node.spans().len() == 1) {
                assert_eq!(node.data().unwrap(), source, "{name}");
            }
        }
    }
}

#[test]
fn soup_is_lossless() {
    for (html, parser) in soups(1, 6000).zip(parsers().iter().cycle()) {
        let (document, name) = (parser.parse(&html).unwrap(), format!("{html:?} {parser:?}"));
        assert_tokens_tile(&document, html.as_bytes(), &name);
        assert_nodes_agree_with_tokens(&document, &name);
    }
}

#[test]
fn any_bytes_are_lossless_in_any_encoding() {
    const LABELS: [&str; 10] = [
        "utf-8",
        "utf-16le",
        "utf-16be",
        "latin1",
        "shift_jis",
        "euc-jp",
        "big5",
        "gb18030",
        "iso-2022-jp",
        "iso-2022-kr",
    ];
    let mut random = fastrand::Rng::with_seed(2);
    for (html, label) in soups(2, 3000).zip(LABELS.iter().cycle()) {
        let mut bytes = match *label {
            "utf-16le" => html.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "utf-16be" => html.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => html.into_bytes(),
        };
        for _ in 0..random.usize(..6) {
            let at = random.usize(..=bytes.len());
            let noise = [random.u8(0x80..), random.u8(..), random.u8(..)];
            let noise = [&noise[..1], &noise, b"\x1B$B$9$!\x1B(B"][random.usize(..3)];
            bytes.splice(at..at, noise.iter().copied());
        }
        let document = Parser::new().encoding(label).unwrap().parse_bytes(&*bytes).unwrap();
        let name = format!("{label} {:?}", bytes.escape_ascii().to_string());
        assert_tokens_tile(&document, &bytes, &name);
        assert_file_spans_hold_their_tags(&document, &name);
    }
}

fn assert_file_spans_hold_their_tags(document: &Document, name: &str) {
    let encoding = document.source.encoding();
    for tag in document.tokens().filter(|token| token.kind() == TokenKind::StartTag) {
        let decoded = encoding.decode_without_bom_handling(tag.as_bytes()).0;
        assert_eq!(decoded, tag.source(), "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_corpus_is_lossless() {
    for (name, bytes) in corpus() {
        let document = Document::parse_bytes(&*bytes).unwrap();
        for view in [document.as_written(), document] {
            assert_tokens_tile(&view, &bytes, &name);
            assert_file_spans_hold_their_tags(&view, &name);
            assert_nodes_agree_with_tokens(&view, &name);
        }
    }
}

fn assert_twins_agree(name: &str, work: impl Fn() -> String) {
    let plain = with_route(Route::Plain, &work);
    for route in [Route::Tuned, Route::Indexed] {
        let other = with_route(route, &work);
        let difference = plain.lines().zip(other.lines()).find(|(a, b)| a != b);
        assert!(plain == other, "{route:?} on {name}: {difference:#?}");
    }
}

#[test]
fn fast_paths_agree_with_their_twins_on_soup() {
    for (html, parser) in soups(3, 6000).zip(parsers().iter().cycle()) {
        let name = format!("{html:?} {parser:?}");
        assert_twins_agree(&name, || describe(&parser.parse(&html).unwrap()));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn fast_paths_agree_with_their_twins_on_the_corpus() {
    for (name, bytes) in corpus().filter(|(_, bytes)| bytes.len() < 150_000) {
        assert_twins_agree(&name, || describe(&Document::parse_bytes(&*bytes).unwrap()));
    }
}

#[test]
fn selector_indexes_agree_with_their_twins() {
    let selectors = [
        "div p, b i, td *",
        "a > b, div > p > *, .c, #a, [href], *.d",
        ".c",
        "b.d.c",
        "* > #A",
        "[class='c d']",
        "b",
        "p ~ b, li + li, * ~ * ~ i",
        ":has(b i), :has(> p), b:has(~ i), :has(+ p b)",
        ":not(:has(*)) , :is(div, p) :where(b, i)",
        ":nth-child(2n+1 of b, .c), :nth-last-of-type(2), :only-child",
        ":contains(\"soup a\"), :empty",
        ":scope > * > *, :scope b",
    ]
    .map(|selector| Selector::parse(selector).unwrap());
    for html in soups(4, 1500) {
        assert_twins_agree(&html, || {
            let document = Document::parse(&html).unwrap();
            let scopes = [document.root(), all_nodes(&document).take(6).last().unwrap()];
            let found = |selector| scopes.map(|it| it.select(selector).collect::<Vec<_>>());
            format!("{:#?}", selectors.each_ref().map(found))
        });
    }
}

#[test]
fn first_matches_agree_with_a_search_from_each_element() {
    let selectors = [
        "b, div > p",
        ":contains(soup)",
        "> *",
        "> * b, > :has(*) > *, i",
        "* > :scope:not(b) * + *",
        "> * ~ * *",
        ":not(:scope > *), > b",
    ]
    .map(|selector| Selector::parse_relative(selector).unwrap());
    let [next, later] = ["+ *", "~ b"].map(|it| Selector::parse_relative(it).unwrap());
    let accepts = |node: Node<'_>| !node.has_attribute("id");
    for html in soups(6, 500) {
        let document = Document::parse(&html).unwrap();
        let elements = || document.root().descendants().filter(|node| node.is_element());
        for selector in &selectors {
            let firsts = document.first_matches(selector, accepts);
            for element in elements() {
                let expected = element.select(selector).find(|&node| accepts(node));
                assert_eq!(firsts.get(element), expected, "{selector} in {html:?}");
            }
        }
        let [next, later] = [&next, &later].map(|it| document.first_matches(it, |_| true));
        for element in elements() {
            let mut siblings =
                std::iter::successors(element.next_sibling(), |it| it.next_sibling());
            assert_eq!(next.get(element), element.next_element_sibling(), "{html:?}");
            assert_eq!(later.get(element), siblings.find(|it| it.name() == "b"), "{html:?}");
        }
    }
}

#[test]
fn the_as_written_tree_holds_every_token_in_order() {
    for html in soups(5, 3000) {
        let document = Document::parse(&html).unwrap().as_written();
        let mut rebuilt = String::new();
        for edge in document.root().traverse() {
            rebuilt += match edge {
                Edge::Enter(node) if node.is_element() => node.start_tag().unwrap().source(),
                Edge::Enter(node) if node != document.root() => node.source().unwrap(),
                Edge::Leave(node) => node.end_tag().map_or("", |tag| tag.source()),
                Edge::Enter(_) => "",
            };
        }
        let essence = |text: &str| text.replace("<![CDATA[", "").replace("]]>", "");
        assert_eq!(essence(&rebuilt), essence(html.strip_prefix('\u{FEFF}').unwrap_or(&html)));
    }
}
