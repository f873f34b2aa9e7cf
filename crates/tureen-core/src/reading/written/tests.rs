//! The facts of `spec/` about optional end tags, and the as-written tree that rests on them, are
//! judged by the tree builder.

use crate::spec::{self, Interner, Name, Namespace, Traits};
use crate::{Document, Node, Parser};

const DOCTYPES: [(&str, bool); 2] = [("<!doctype html>", false), ("", true)];

fn spell(name: Name) -> String {
    Interner::default().text(name).to_owned()
}

/// Markup that opens the element in the place where it belongs.
fn opening(name: Name) -> String {
    let around = match name {
        Name::HTML | Name::HEAD | Name::BODY => "",
        Name::P => "x<div>",
        Name::LI => "x<ul>",
        Name::DD | Name::DT => "x<dl>",
        Name::RB | Name::RT | Name::RP | Name::RTC => "x<ruby>",
        Name::OPTION | Name::OPTGROUP => "x<select>",
        Name::TR => "x<table><tbody>",
        Name::TD | Name::TH => "x<table><tbody><tr>",
        _ => "x<table>",
    };
    format!("{around}<{}>", spell(name))
}

fn first(document: &Document, name: Name) -> Node<'_> {
    document.root().descendants().find(|node| node.record().name == name).unwrap()
}

/// Whether the element ends at the tag that starts at `offset`.
fn ends_at(element: Node<'_>, offset: usize) -> bool {
    let (tape, close) = (&element.document.tree.tape, element.record().close);
    element.is_element() && close < tape.newest() && tape.span(close).start as usize == offset
}

fn is_closed_by(open: Name, tag: Name, is_quirks_mode: bool) -> bool {
    spec::closed_by(tag, is_quirks_mode).any(|closing| closing.names.contains(&open))
}

#[test]
fn start_tags_end_what_the_tree_builder_ends() {
    let mut closed = 0;
    for (doctype, is_quirks_mode) in DOCTYPES {
        for open in Name::known().filter(|name| name.has_optional_end()) {
            let before = format!("{doctype}{}", opening(open));
            for tag in Name::known() {
                let html = format!("{before}<{}>", spell(tag));
                let document = Document::parse(&html).unwrap();
                let element = first(&document, open);
                let is_ended = |node| ends_at(node, before.len());
                // These recover from an error: `<select><option><input>` ends the `select` too.
                let takes_parent_along = element
                    .ancestors()
                    .any(|node| !node.record().name.has_optional_end() && is_ended(node));
                let is_misplaced = open == Name::COLGROUP && !tag.is(Traits::TABLE_PART);
                let in_browser = is_ended(element) && !takes_parent_along && !is_misplaced;
                assert_eq!(is_closed_by(open, tag, is_quirks_mode), in_browser, "{html}");
                let written = document.as_written();
                assert_eq!(ends_at(first(&written, open), before.len()), in_browser, "{html}");
                closed += usize::from(in_browser);
            }
        }
    }
    assert!(closed > 500, "only {closed} pairs close");
}

#[test]
fn only_optional_end_tags_are_implied() {
    for closing in Name::known().flat_map(|tag| spec::closed_by(tag, false)) {
        assert!(closing.names.iter().all(|name| name.has_optional_end()), "{closing:?}");
    }
}

#[test]
fn an_end_tag_may_be_left_out_only_where_the_next_tag_implies_it() {
    for (open, next) in Name::known().flat_map(|open| Name::known().map(move |next| (open, next))) {
        if open.is_ended_by_sibling(next) {
            let is_implied = is_closed_by(open, next, false) && is_closed_by(open, next, true);
            assert!(is_implied, "<{}><{}>", spell(open), spell(next));
        }
        assert!(!open.is_ended_with(next) || open.has_optional_end(), "<{}>", spell(open));
    }
}

#[test]
fn a_table_stays_in_a_paragraph_exactly_in_quirks_mode() {
    let starts = [
        "\u{FEFF} <!-- c -->\n<!doctype html>",
        "<?xml version='1.0'?><!doctype html>",
        "x<!doctype html>",
        "<html><!doctype html>",
        "<!doctype html public '-//W3C//DTD HTML 3.2 Final//EN'>",
        "<!doctype html public '-//W3C//DTD XHTML 1.0 Transitional//EN' ''>",
        "",
    ];
    let parent = |document: &Document| {
        first(document, Name::TABLE).parent().is_some_and(|parent| parent.name() == "p")
    };
    for start in starts {
        for parser in [Parser::new(), Parser::new().fragment("div").unwrap()] {
            let document = parser.parse(format!("{start}<p>a<table>")).unwrap();
            assert_eq!(parent(&document.as_written()), parent(&document), "{start}");
        }
    }
}

#[test]
fn children_have_the_namespace_that_the_tree_builder_gives_them() {
    let parents = ["<div>", "<svg>", "<svg><foreignObject>", "<math>", "<math><mtext>"];
    for (parent, tag) in parents.iter().flat_map(|it| Name::known().map(move |tag| (it, tag))) {
        let document = Document::parse(format!("x{parent}<{} id=it>", spell(tag))).unwrap();
        let Some(child) = document.root().descendants().find(|node| node.has_attribute("id"))
        else {
            continue;
        };
        let written = document.as_written();
        let same = written.root().descendants().find(|node| node.has_attribute("id")).unwrap();
        let is_known_to_differ = tag.opens_namespace().is_some() && !parent.ends_with("t>")
            || matches!(tag, Name::MGLYPH | Name::MALIGNMARK)
                && child.namespace() == Some(Namespace::MathMl);
        assert!(same.namespace() == child.namespace() || is_known_to_differ, "{child:?}");
    }
}
