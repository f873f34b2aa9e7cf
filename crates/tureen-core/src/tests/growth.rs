//! Ten times the input takes about ten times the steps, on the inputs that trap other parsers.

use crate::probe::{Route, count_steps, with_route};
use crate::{Document, Error, Selector};

/// Parts are separated by `|`. One that starts with `*` is repeated, with a counter for `#`.
pub(crate) fn expand(pattern: &str, count: usize) -> String {
    let part = |part: &str| match part.strip_prefix('*') {
        Some(repeated) => (0..count).map(|n| repeated.replace('#', &n.to_string())).collect(),
        None => part.to_owned(),
    };
    pattern.split('|').map(part).collect()
}

fn growth(pattern: &str, work: &impl Fn(&str)) -> f64 {
    let [small, large] = [300, 3000].map(|count| {
        let html = expand(pattern, count);
        html.len() / 8 + count_steps(|| work(&html))
    });
    large as f64 / small as f64
}

pub(crate) fn assert_linear(pattern: &str, what: &str, work: impl Fn(&str)) {
    let growth = growth(pattern, &work);
    assert!(growth < 14.0, "{what} on {pattern} grows {growth:.1} times");
}

pub(crate) const TRAPS: [&str; 45] = [
    "*<div>",
    "<p><button>|*<div>",
    "<p><object>|*<span>|*<p></p>",
    "*<span>|*</x>",
    "<x><div>|*<span>|*</x>",
    "*<div>|*<li></li>",
    "<li><section>|*<div>|*<li></li>",
    "*<div>|*<dd></dd>",
    "*<div>|*</h1>",
    "*<div>|*<table></table>",
    "*<div>|*<template></template>",
    "*<div>|*<select></select>",
    "<svg>|*<g>|*</x>",
    "<x><svg>|*<g>|*</y>",
    "*<b id=#>|*</i>",
    "*<b id=#>|*<a></a>",
    "*<b id=#>|*</b>",
    "*<b id=#><b id=#>|*<b id=#><b id=#>",
    "*<b>",
    "*<a><div>",
    "<b>|*<div>|*</b>",
    "<b>|*<span><div>|*</b>",
    "*<b id=#>|<div>|*<i>x</i>|*</b>",
    "*<nobr><div>",
    "<a>|*<table><td>|*<a>",
    "<table>|*<b>x</b>",
    "<table>|*x<tr>",
    "*<table><tr><td>",
    "<table><tbody|* a#|>|*<tr>",
    "*<form><div></form>",
    "<p|* a#|>",
    "<p|* a|>",
    "*<body a#>",
    "*<html a#>",
    "*a</x>",
    "*<div>|*</body>x",
    "*<div>|*</html><!---->x",
    "<select>|*<option selected>x",
    "<select><button><selectedcontent></button>|*<option selected>x",
    "<select>|*<div>|*<option>",
    "*<x#>|*</x#>",
    "*<template>",
    "<frameset>|*<frameset>a ",
    "*<?marker name=\"m#\"?>|*<template for=m#>x</template>",
    "*<p>x<!---->y",
];

#[test]
fn parsing_is_linear() {
    for pattern in TRAPS {
        assert_linear(pattern, "parsing", |html| _ = Document::parse(html).unwrap());
    }
}

#[test]
fn reading_is_linear() {
    for pattern in TRAPS {
        assert_linear(pattern, "reading", |html| {
            let document = Document::parse(html).unwrap();
            for view in [document.as_written(), document] {
                _ = (view.errors(), view.text(), view.root().inner_html());
                view.tokens().for_each(|token| _ = view.position(token.span().start));
                for node in view.root().descendants() {
                    _ = (node.previous_sibling(), node.last_child(), node.attributes().count());
                }
            }
        });
    }
}

#[test]
fn the_text_of_every_element_is_linear_in_the_output() {
    for pattern in ["*<div>|x", "*<span>|*<!---->", "<div hidden>|*<div>|x", "*<b id=#> "] {
        assert_linear(pattern, "text", |html| {
            let document = Document::parse(html).unwrap();
            document.root().descendants().for_each(|node| _ = node.text());
        });
    }
}

#[test]
fn hidden_text_steps_over_templates_and_omitted_parts_at_no_cost() {
    let [div, omitted] = ["div", "b"].map(|it| Selector::parse(it).unwrap());
    for pattern in
        ["<div hidden>|*<div>|*<template>x</template>|y", "<div hidden>|*<div>|*<b>x</b>|y"]
    {
        assert_linear(pattern, "pruned text", |html| {
            let document = Document::parse(html).unwrap();
            let pruned = document.without(&omitted);
            assert!(document.select(&div).all(|node| pruned.text(node) == "y"));
        });
    }
}

#[test]
fn selecting_is_linear() {
    let patterns =
        ["*<div>", "*<div></div>", "*<div><p></p>", "*<div>|x", "<div|* a#|>|*<div></div>"];
    let selectors = [
        "x div",
        "x div div div",
        "[x] > div",
        "x ~ div ~ div",
        "div:nth-child(7n)",
        "div:nth-last-of-type(2)",
        ":nth-child(2 of div)",
        "div:has(x)",
        "div:has(~ x)",
        "div:has(div div x)",
        ":has(> x) > div",
        ":not(x div) div",
        ":contains(\"y\")",
        ":lang(de)",
        ":dir(rtl)",
        ":disabled, :read-write, :checked, :default",
        ":empty > div",
    ];
    for (pattern, selector) in patterns.iter().flat_map(|it| selectors.map(|other| (it, other))) {
        let parsed = Selector::parse(selector).unwrap();
        assert_linear(pattern, selector, |html| {
            _ = Document::parse(html).unwrap().select(&parsed).count();
        });
    }
}

#[test]
fn a_long_tag_is_not_decoded_again_for_each_child() {
    let cases = [
        ("<div title=&#|*0000000000000000|65>|*<p>", "[title=x] > p"),
        ("<div dir=|*aaaaaaaaaaaaaaaa|>|*<p>", "p:dir(rtl)"),
        ("<div lang=&#|*0000000000000000|65>|*<p>", "p:lang(de)"),
        ("<meta http-equiv=content-language content=|*aaaaaaaaaaaaaaaa|>|*<p>", "p:lang(de)"),
        ("<x|*aaaaaaaaaaaaaaaa|>|*<p>", ":not(:defined) > p"),
        ("<div |*AAAAAAAAAAAAAAAA|>|*<p>", "[é] > p"),
        ("<svg |*AAAAAAAAAAAAAAAA|>|*<g/>", "[*|href] > g"),
    ];
    for (pattern, selector) in cases {
        let parsed = Selector::parse(selector).unwrap();
        assert_linear(pattern, selector, |html| {
            assert!(Document::parse(html).unwrap().select_one(&parsed).is_none());
        });
    }
}

#[test]
fn the_first_match_from_every_element_is_linear() {
    let selectors = ["x", "> x", "> div x", ":scope div > x", "~ x", "x ~ :scope div", "> :has(x)"];
    for (pattern, selector) in
        ["*<div>", "*<div></div>"].iter().flat_map(|it| selectors.map(|other| (it, other)))
    {
        let parsed = Selector::parse_relative(selector).unwrap();
        assert_linear(pattern, selector, |html| {
            let document = Document::parse(html).unwrap();
            let firsts = document.first_matches(&parsed, |_| true);
            assert!(document.root().descendants().all(|node| firsts.get(node).is_none()));
        });
    }
}

#[test]
fn the_step_count_sees_a_quadratic_search() {
    let selector = Selector::parse("x div").unwrap();
    let select = |html: &str| _ = Document::parse(html).unwrap().select(&selector).count();
    assert!(with_route(Route::Plain, || growth("*<div>", &select)) > 50.0);
    assert!(with_route(Route::Plain, || growth("<p><button>|*<div>", &select)) > 50.0);
}

#[test]
fn a_quadratic_tree_is_refused_early() {
    let long_value = format!("<p><b title={}></p>|*<p>x</p>", "v".repeat(100_000));
    for pattern in ["<p>|*<b id=#>|</p>|*<p>x</p>", &long_value] {
        let html = expand(pattern, 20_000);
        let steps = count_steps(|| {
            assert!(matches!(Document::parse(&html), Err(Error::TooManyCopies { .. })));
        });
        assert!(steps < 5_000_000, "{steps}");
    }
}

#[test]
fn nothing_recurses_on_depth() {
    let work = || {
        for pattern in ["*<div>|x", "*<template>|x", "<svg>|*<g>|x", "*<table><td>|x"] {
            let document = Document::parse(expand(pattern, 60_000)).unwrap();
            assert!(document.root().inner_html().len() > 60_000);
            assert_eq!(document.as_written().root().text_content(), "x");
            assert!(document.text().trim().len() <= 1);
            assert_eq!(document.select(&Selector::parse("x *, :has(x)").unwrap()).count(), 0);
        }
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(work).unwrap().join().unwrap();
}
