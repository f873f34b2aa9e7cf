//! Queries in loops: their tables give the answers of a plain search, and keep them linear.

use crate::probe::{Route, with_route};
use crate::tests::growth::assert_linear;
use crate::tests::soup::soups;
use crate::{Direction, Document, Node, Parser, Selector, ValueSelector};

const DIRECTIONS: [Direction; Direction::COUNT] = [
    Direction::Ancestors,
    Direction::Following,
    Direction::Preceding,
    Direction::NextSiblings,
    Direction::PreviousSiblings,
];

#[rustfmt::skip]
const SELECTORS: [&str; 20] = [
    "b, div > p", "* *", ":contains(soup)", ":has(> b), :nth-child(2n of *)", "> *", "+ *", "~ *",
    "> * b, > :has(*) > *, i", "~ * ~ *", "~ * + * ~ *", "+ * *, > * + *", "> * ~ * > *",
    ":scope * > * *", ":scope * + * *", ":scope * ~ * > *", ":scope + *, :scope", "~ b, *",
    "* > :scope:not(b) * + *", "* ~ :scope", ":not(:scope > *), > b",
];

#[rustfmt::skip]
const VALUES: [&str; 9] = [
    "::text", "b::text, p ::text", "* * ::text", "::attr(id), ::attr(href), b", "* ::attr(id)",
    "* + *::text", "> ::text, ~ *::attr(id)", ":scope::text, :scope::attr(id)", "* > *",
];

/// Pages and snippets by turns, with templates in some.
fn documents(seed: u64, count: usize) -> impl Iterator<Item = Document> {
    let parsers = [Parser::new(), Parser::new().fragment("template").unwrap()];
    soups(seed, count).zip(parsers.into_iter().cycle()).map(|(html, it)| it.parse(html).unwrap())
}

fn assert_twins_agree<T: PartialEq + std::fmt::Debug>(
    what: impl Fn() -> String,
    ask: impl Fn() -> T,
) {
    assert_eq!(with_route(Route::Indexed, &ask), with_route(Route::Plain, &ask), "{}", what());
}

#[test]
fn tables_give_the_answers_of_a_search() {
    let selectors = SELECTORS.map(|it| Selector::parse_relative(it).unwrap());
    let values = VALUES.map(|it| ValueSelector::parse(it).unwrap());
    for document in documents(21, 150) {
        for node in document.nodes() {
            let what =
                |selector: String| format!("{selector} at {node:?} in {:?}", document.source());
            for selector in &selectors {
                assert_twins_agree(
                    || what(selector.to_string()),
                    || {
                        let nearest = DIRECTIONS.map(|it| node.nearest(it, selector));
                        let all: Vec<_> = node.select(selector).collect();
                        (all, node.matches(selector), node.closest(selector), nearest)
                    },
                );
            }
            for selector in &values {
                assert_twins_agree(
                    || what(selector.to_string()),
                    || node.values(selector).map(|it| (it.node(), it.span())).collect::<Vec<_>>(),
                );
            }
        }
    }
}

#[test]
fn all_accepted_matches_are_those_of_a_search() {
    let accepts = |node: Node<'_>| !node.has_attribute("id");
    let selectors = SELECTORS.iter().filter(|it| !it.ends_with(":scope"));
    let selectors: Vec<_> = selectors.map(|it| Selector::parse_relative(it).unwrap()).collect();
    for document in documents(22, 150) {
        for selector in &selectors {
            let matches = document.first_matches(selector, accepts);
            for element in document.nodes().filter(|node| node.is_element()) {
                let search = || element.select(selector).filter(|&it| accepts(it)).collect();
                let expected: Vec<_> = with_route(Route::Plain, search);
                assert_eq!(matches.all(element), expected, "{selector} in {:?}", document.source());
            }
        }
    }
}

#[test]
fn walks_go_through_one_tree_in_order() {
    for document in documents(23, 300) {
        for root in document.nodes().filter(|node| node.parent().is_none()) {
            let mut nodes: Vec<_> = std::iter::once(root).chain(root.descendants()).collect();
            assert!(root.walk(Direction::Following).eq(root.descendants()));
            let last = nodes.pop().unwrap();
            assert!(last.walk(Direction::Preceding).eq(nodes.into_iter().rev()));
        }
    }
}

#[test]
fn a_css_path_matches_its_element_alone() {
    for document in documents(24, 600) {
        for element in document.root().descendants().filter(|node| node.is_element()) {
            let path = element.css_path().unwrap();
            let found: Vec<_> = document.select(&Selector::parse(&path).unwrap()).collect();
            assert_eq!(found, [element], "{path} in {:?}", document.source());
        }
    }
}

#[test]
fn a_pruned_document_reads_as_its_view() {
    let selector = Selector::parse("b, td, template, .c").unwrap();
    for document in documents(25, 600) {
        let view = document.without(&selector);
        let pruned = view.to_document();
        assert_eq!(pruned.root().inner_html(), view.inner_html(document.root()));
        let kept = document.nodes().filter(|&node| view.keeps(node));
        assert!(pruned.nodes().map(Node::span).eq(kept.map(Node::span)));
    }
}

const SHAPES: [&str; 4] =
    ["<ul>|*<li><a href=/x>é</a>", "*<div>|<x>y", "*<div></div>|<x>y</x>", "*<div><p>|*<template>"];

fn assert_linear_on_every_node(what: &str, ask: impl Fn(Node<'_>)) {
    for shape in SHAPES {
        assert_linear(shape, what, |html| Document::parse(html).unwrap().nodes().for_each(&ask));
    }
}

#[test]
fn asking_every_node_for_one_match_is_linear() {
    #[rustfmt::skip]
    let selectors = [
        "ul:has(b)", "ul:has(b) a", ":has(> b)", ":nth-child(2n of li)", "h1 ~ *", "ul", ".x", "div",
        ":contains(z)", ":contains-own(z) > *", ":lang(de)", "> i", "~ *", "+ i", ":scope:has(i)",
    ];
    for text in selectors {
        let selector = Selector::parse_relative(text).unwrap();
        assert_linear_on_every_node(text, |node| {
            _ = (node.select_one(&selector), node.matches(&selector), node.closest(&selector));
        });
    }
    let missing = Selector::parse("h1").unwrap();
    assert_linear_on_every_node("nearest", |node| {
        assert_eq!(DIRECTIONS.map(|it| node.nearest(it, &missing)), [None; Direction::COUNT]);
    });
    assert_linear_on_every_node("strings", |node| _ = (node.strings().next(), node.only_string()));
}

#[test]
fn asking_every_node_for_all_matches_is_linear() {
    #[rustfmt::skip]
    let selectors = [
        "ul:has(b) a", "h1 ~ li a", "> i", "i", "x", "~ x", "div x", ":scope div > div x",
        "~ div + div ~ x", "> * > *",
    ];
    for text in selectors {
        let selector = Selector::parse_relative(text).unwrap();
        assert_linear_on_every_node(text, |node| _ = node.select(&selector).count());
    }
    for text in ["div ::text", "div x::text", "div::attr(id)", "::attr(id)"] {
        let selector = ValueSelector::parse(text).unwrap();
        assert_linear_on_every_node(text, |node| _ = node.values(&selector).count());
    }
}

#[test]
fn all_accepted_matches_of_every_element_are_linear() {
    let selector = Selector::parse("div, li").unwrap();
    for shape in SHAPES {
        assert_linear(shape, "lists", |html| {
            let document = Document::parse(html).unwrap();
            let matches = document.first_matches(&selector, |node| node.has_attribute("id"));
            assert!(document.nodes().all(|node| matches.all(node).is_empty()));
        });
    }
}

#[test]
fn the_css_path_of_every_element_is_linear() {
    for shape in [
        "<ul>|*<li><a class=b>x</a>",
        "<b id=a>|*<div id=a#><p></div>",
        "<p class='|*a# |'>|*<b></b>",
    ] {
        assert_linear(shape, "css_path", |html| {
            Document::parse(html).unwrap().nodes().for_each(|node| _ = node.css_path());
        });
    }
}

#[test]
fn looking_up_each_of_many_attributes_is_linear() {
    assert_linear("<body><a|* A#=x| a0=y>", "attributes", |html| {
        let document = Document::parse(html).unwrap();
        let link = document.body().unwrap().first_child().unwrap();
        assert!(link.attributes().all(|it| link.attribute(it.raw_name()).unwrap() == "x"));
    });
}

#[test]
#[cfg(feature = "links")]
fn resolving_an_attribute_of_every_element_is_linear() {
    let shapes = [
        "<img src=x srcset='|*/#?a&amp;b 1x, |'>",
        "<iframe src=x srcdoc='|*&lt;a href=/x&gt;x&lt;/a&gt;|'></iframe>",
        "<img src=x style='|*background:url(/#);|'>",
        "<base href='/|*a/|'>|*<img src=/x>",
    ];
    for shape in shapes {
        assert_linear(shape, "resolving", |html| {
            let document = Document::parse(html).unwrap();
            let links = document.links_at(&"https://a.test/".parse().unwrap());
            for element in document.nodes().filter(|node| node.has_attribute("src")) {
                let resolve = |name| links.resolve(element, name, element.value_kind(name)?);
                assert_eq!(resolve("src").unwrap(), "https://a.test/x");
                _ = ["srcset", "srcdoc", "style"].map(resolve);
            }
        });
    }
}
