//! The shortcuts of this module against their plain twins.

use std::fmt::Write;

use super::{Action, ElementName, Policy, ShownEdge};
use crate::probe::{Route, with_route};
use crate::spec::{Interner, Name};
use crate::tests::soup::soups;
use crate::{Attribute, Document, Node, NodeKind, Parser};

/// What follows a text decides whether a block can be read from its start.
const PADDING: &str = "<!-- forty bytes that follow every text -->";

struct Unwrapping(ElementName);

impl Policy<'_> for Unwrapping {
    fn action(&mut self, node: Node<'_>) -> Action {
        if node.element_name() == self.0 { Action::Unwrap } else { Action::Keep }
    }

    fn protects_line_breaks(&self) -> bool {
        true
    }
}

fn assert_twins_agree(document: &Document) {
    let describe = || {
        let root = document.root();
        let mut text = root.outer_html() + &root.inner_html_with(&mut Unwrapping(ElementName::B));
        for edge in root.shown().chain(root.shown().with_hidden()) {
            let (ShownEdge::Enter(it) | ShownEdge::Text(it) | ShownEdge::Leave(it)) = edge;
            writeln!(text, "{edge:?} {:?} {}", it.text(), it.is_indentation()).unwrap();
        }
        text
    };
    assert_eq!(describe(), with_route(Route::Plain, describe), "{:?}", document.source());
}

#[test]
fn walking_and_writing_agree_with_their_twins_on_soup() {
    for html in soups(11, 1500) {
        assert_twins_agree(&Document::parse(html + PADDING).unwrap());
    }
}

#[test]
fn a_walk_from_any_node_inherits_what_its_twin_does() {
    let awaiting = "<details><p>a<summary>b</summary><summary>c</summary></details>\
        <fieldset><p>a</p><legend>b</legend><legend>c</legend></fieldset>\
        <math><semantics><mi>a</mi><mi>b</mi></semantics></math>";
    for html in soups(12, 100).chain([awaiting.into()]) {
        for index in 0..Document::parse(&*html).unwrap().nodes().len() {
            // A new document has no table yet, and follows the path.
            let document = Document::parse(&*html).unwrap();
            let first_edge = || format!("{:?}", document.at(index as u32).shown().next());
            assert_eq!(first_edge(), with_route(Route::Plain, first_edge), "{html:?} {index}");
        }
    }
}

#[test]
fn every_element_is_shown_as_by_the_full_rules() {
    let (names, parser) = (Interner::default(), Parser::new().as_written(true));
    for name in Name::known().map(|name| names.text(name)) {
        for attributes in ["", "align=left nowrap", "HIDDEN", "popover", "type=hidden open"] {
            let element = format!("<{name} {attributes}> a <p>b</p><legend>c</legend></{name}>");
            let parents = ["div", "pre", "ruby", "fieldset"];
            let html = parents.map(|it| format!("<{it}>{element}</{it}>")).concat();
            assert_twins_agree(&parser.parse(html).unwrap());
        }
    }
}

#[test]
fn a_special_character_may_stand_anywhere_in_a_block() {
    for special in ["&amp;", "&", "> ", "\"", "\r\n", "\r", "\0", "\u{A0}", "©", "🍲", "\x0C"] {
        for (length, filler) in (0..70).flat_map(|length| [(length, "a"), (length, " ")]) {
            let text = format!("\n{}{special}{filler}", filler.repeat(length));
            let html = format!("<pre title='{text}'>{text}</pre>{text}{PADDING}{text}");
            assert_twins_agree(&Document::parse(html).unwrap());
        }
    }
}

#[test]
fn lookups_agree_with_the_list_of_attributes() {
    const NAMES: [&str; 9] = ["a", "A", "id", "Id", "is", "viewbox", "\0", "\u{FFFD}", "a\0"];
    let shown = |it: Attribute<'_>| (it.name().into_owned(), it.span());
    let mut random = fastrand::Rng::with_seed(12);
    for _ in 0..500 {
        let count = if random.u8(..20) == 0 { 70 } else { random.usize(..6) };
        let attributes: Vec<_> = (0..count).map(|_| NAMES[random.usize(..NAMES.len())]).collect();
        let html = format!("<p {0}><svg {0}>", attributes.join(" "));
        for node in Document::parse(html).unwrap().nodes() {
            let each = NAMES.map(|name| node.find_attribute(name).map(shown));
            assert_eq!(NAMES.map(|name| node.find_attributes([name])[0].map(shown)), each);
            assert_eq!(node.find_attributes(NAMES).map(|it| it.map(shown)), each);
            let test = |name: &str| !name.starts_with('I');
            let passing = node.attributes().filter(|it| test(it.raw_name())).map(shown);
            assert!(node.attributes_if(test).map(shown).eq(passing), "{attributes:?}");
        }
    }
}

/// A tree that matches a trace has nothing in it but what was written, so it writes the same.
#[test]
fn a_trace_matches_only_the_tree_that_was_written() {
    let (parser, mut matches) = (Parser::new().fragment("div").unwrap(), [0, 0]);
    let names = [ElementName::B, ElementName::TABLE, ElementName::SVG, ElementName::TD];
    for (html, &name) in soups(13, 3000).zip(names.iter().cycle()) {
        let input = parser.parse(&html).unwrap();
        let (written, trace) = input.root().traced_html_with(&mut Unwrapping(name));
        let output = parser.parse(&written).unwrap();
        let is_match = trace.matches(&output);
        matches[usize::from(is_match)] += 1;
        if is_match {
            let elements = |document: &Document| -> Vec<_> {
                let kept =
                    |it: &Node<'_>| it.kind() == NodeKind::Element && it.element_name() != name;
                let shown = |it: Node<'_>| (it.namespace(), it.name().to_owned());
                document.nodes().filter(kept).map(shown).collect()
            };
            assert_eq!(elements(&output), elements(&input), "{html:?}");
            assert_eq!(output.root().text_content(), input.root().text_content(), "{html:?}");
            assert_eq!(output.root().inner_html_with(&mut Unwrapping(name)), written, "{html:?}");
        }
    }
    assert!(matches.iter().all(|&count| count > 100), "{matches:?}");
}
