//! Which elements a style sheet is taken to affect, and what that costs.

use super::{StyleEffects, style_effects};
use crate::Document;
use crate::probe::{Route, count_steps, with_route};
use crate::tests::soup::soups;

/// The ids of the elements that `css` may affect.
fn affected(css: &str) -> String {
    let body = "<div id=a class='x 3col'><p id=b title='/*,&'></p><p id=c class=y:z></p></div>";
    let document = Document::parse(format!("<!doctype html><style>{css}</style>{body}")).unwrap();
    let (effects, _) = style_effects(&document);
    assert_eq!(effects, with_route(Route::Plain, || style_effects(&document).0), "{css}");
    let nodes = document.root().descendants();
    nodes
        .filter(|it| effects[it.id as usize] != StyleEffects::NONE)
        .filter_map(|it| it.attribute("id"))
        .collect()
}

#[test]
fn a_selector_matches_all_that_it_ever_could() {
    let long = format!(".x > p{}", ":not(b)".repeat(200));
    for (selector, expected) in [
        ("p", "bc"),
        (".absent, .x > :first-child", "b"),
        ("[title='/*,&']", "b"),
        (".y\\:z", "c"),
        (".x/*,p*/", "a"),
        ("p:hover", "bc"),
        ("p:not(.q, :hover)", "bc"),
        ("p:not(:not(:hover))", "bc"),
        ("p:nth-child(2 of :hover)", "bc"),
        ("p:nth-child(2)", "c"),
        ("div:has(> :user-invalid)", "a"),
        ("#b:-new-state", "b"),
        (":-new-state", "abc"),
        (":host", ""),
        ("p::marker", ""),
        (".3col", "a"),
        ("svg|p", "bc"),
        ("p:is(b, ?)", "bc"),
        ("?", "abc"),
        (&long, "bc"),
    ] {
        assert_eq!(affected(&format!("{selector}{{display:inline}}")), expected, "{selector}");
    }
}

#[test]
fn nested_rules_and_at_rules_reach_their_elements() {
    for (css, expected) in [
        (".x{& > #b{float:left}}", "b"),
        (".absent{& p{float:left}}", ""),
        (".x{> p{float:left}}", "bc"),
        (".x{[title='/*,&']{float:left}}", "b"),
        (".x{p{:not(&){float:left}}}", "abc"),
        (".x{@media print{float:left}}", "a"),
        ("@media print{#c{float:left", "c"),
        ("@scope (.x){float:left}", "abc"),
        ("@font-face{display:inline}", ""),
        (".x > ::before{content:'a'}", "bc"),
        ("p:after{content:'';display:block}", ""),
        ("@keyframes k{0%{display:inline}}#b{animation:k 1s}", "b"),
        ("#b{d\\69splay:INLINE}#c{display:/**/block!important}", "b"),
        ("#b{--x:{display:inline}}", ""),
    ] {
        assert_eq!(affected(css), expected, "{css}");
    }
}

#[test]
fn steps_grow_linearly() {
    fn sheet(css: String, n: usize) -> String {
        format!("<style>{css}</style>{}", "<p>x</p>".repeat(n))
    }
    fn numbered(n: usize, each: fn(usize) -> String) -> String {
        (0..n).map(each).collect()
    }
    let pages: [fn(usize) -> String; 9] = [
        |n| format!("<svg>{}", "<style>a{display:inline}".repeat(n)),
        |n| format!("<svg>{}", "<style>a{b:c}".repeat(n)),
        |n| sheet(format!(":is({}y){{display:inline}}", numbered(n, |i| format!("x{i},"))), n),
        |n| sheet(format!("p{}{{display:inline}}", ":not(b)".repeat(n)), n),
        |n| sheet(format!("{}{{{}{{display:inline}}}}", "a".repeat(190), "&".repeat(n)), n),
        |n| sheet(format!("p{{{}", "&&{display:inline;".repeat(n)), n),
        |n| {
            sheet(
                format!("{}p{{{}", "p,".repeat(n), "@media a{float:left}&{float:left}".repeat(n)),
                n,
            )
        },
        |n| sheet(format!("{}{{display:inline}}", ":not(".repeat(n)), n),
        |n| sheet(numbered(n, |i| format!("x{i}{{float:left}}")), n),
    ];
    for page in pages {
        let [small, large] = [2500, 25_000].map(|n| {
            let document = Document::parse(page(n)).unwrap();
            count_steps(|| drop(style_effects(&document)))
        });
        assert!(large < small * 14, "{}: {small} steps, then {large}", page(2));
    }
}

#[test]
fn a_search_among_named_elements_agrees_with_one_of_all() {
    let compounds = [".c", "#a", "#B", "b.d", "*", "p", "i:hover", ":not(.c)", ".c:has(#b)", "td"];
    let mut random = fastrand::Rng::with_seed(7);
    for html in soups(8, 2000) {
        let mut selector = String::new();
        for _ in 0..random.usize(1..4) {
            selector += [" ", ">", " > ", "+", " ~ ", " "][random.usize(..6)];
            selector += compounds[random.usize(..compounds.len())];
        }
        let document = Document::parse(format!("<style>{selector} {{float:left}}</style>{html}"));
        let effects = || style_effects(document.as_ref().unwrap());
        assert_eq!(effects(), with_route(Route::Plain, effects), "{selector} in {html:?}");
    }
}
