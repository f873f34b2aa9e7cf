//! How the steps grow with the page and with the expression.

use tureen_core::Document;

use crate::evaluate::Tuning;
use crate::{Variables, XPath};

/// A deep page, a wide one, and one that is both.
fn pages(size: usize) -> [Document; 3] {
    let deep = "<div k=1>".repeat(size) + "x";
    let wide = String::from_iter((0..size).map(|number| format!("<div k={number}>x</div>")));
    let comb = "<div k=1><p k=2></p>".repeat(size / 2);
    [deep, wide, comb].map(|page| Document::parse(format!("<h1>a</h1>{page}")).unwrap())
}

fn steps(expression: &str, document: &Document) -> u64 {
    let xpath = XPath::parse(expression).unwrap();
    xpath.run(document.root(), &Variables::new(), Tuning::new(document, None)).unwrap().1
}

/// On four times the page, the steps may grow by four to the power of `degree`, and a quarter more.
fn assert_growth(degree: u32, size: usize, expressions: &[&str]) {
    for (small, large) in pages(size).iter().zip(&pages(4 * size)) {
        for expression in expressions {
            let (few, many) = (steps(expression, small), steps(expression, large));
            let page = &small.source()[..40];
            assert!(
                4 * many <= 5 * 4u64.pow(degree) * few,
                "{expression} on {page}: {few}, {many}"
            );
        }
    }
}

#[test]
fn paths_are_linear() {
    assert_growth(
        1,
        200,
        &[
            "//div//div//div//div",
            "//*/ancestor::*/descendant::*/ancestor-or-self::*",
            "//*/following::*/preceding::*/following-sibling::*/preceding-sibling::*",
            "//@k/following::*/@k/ancestor::*/@k/preceding::*",
            "//*/../*/../*/../*",
            "//div[1]//div[last()]",
        ],
    );
}

#[test]
fn paths_in_predicates_are_linear() {
    assert_growth(
        1,
        200,
        &[
            "//*[.//table]",
            "//*[ancestor::table or following::table or preceding::table]",
            "//*[following-sibling::table | preceding-sibling::table | ../table]",
            "//*[.//*[.//*[.//*[@none]]]]",
            "//*[ancestor::*[following::*[preceding::*[ancestor::*[@none]]]]]",
            "//*[not(following::*/preceding::*//*/@none)]",
            "//*[following::*/@k = 'none']",
            "//*[//*[//*[//table]]]",
            "//*[@k = //@k][@k < //@k][. != //div]",
            "//*[ancestor::* = //table]",
            "//*[. = 'none']",
            "//*[lang('en')][id(@k)]",
        ],
    );
}

#[test]
fn the_nearest_the_farthest_and_the_count_are_linear() {
    let axes = "ancestor descendant following preceding following-sibling preceding-sibling";
    for axis in axes.split(' ') {
        let expressions = [
            format!("//*/{axis}::h1[1] | //*/{axis}::div[2] | //*/{axis}::*[position() < 4]"),
            format!("//*/{axis}::*[last()] | //@k/{axis}::*[@k][last()]"),
            format!("//*[count({axis}::*) = 7][name({axis}::*) = 'p']"),
            format!("//*[name({axis}::*) = 'p' or {axis}::h1[1] = 'b']"),
        ];
        assert_growth(1, 200, &expressions.each_ref().map(String::as_str));
    }
}

#[test]
fn the_rest_is_quadratic() {
    assert_growth(
        2,
        40,
        &[
            "//*[@k = preceding::*/@k]",
            "//*/following::*[position() mod 2 = 0]",
            "//*[count(following::*/ancestor::*[count(preceding::*/*) > 3]) = 7]",
            "//*/following::*[position() > 1][following::*[position() > 1][ancestor::*[last() > 2]]]",
        ],
    );
}

#[test]
fn nesting_adds_to_the_cost_and_does_not_multiply_it() {
    let document = Document::parse("<p a b c>".repeat(8)).unwrap();
    for (before, after) in [
        ("../*[", "]"),
        ("../*[position() > 0][", "]"),
        ("count(../*[", "]) > 9"),
        ("count(../@*[", "]) > 9"),
        ("(../* | .)[", "]"),
        ("../*[(", ") = position()]"),
    ] {
        let nested =
            |depth| format!("(//p | //@*)[{}@none{}]", before.repeat(depth), after.repeat(depth));
        let (few, many) = (steps(&nested(8), &document), steps(&nested(16), &document));
        assert!(many <= 3 * few, "{before}: {few}, {many}");
    }
}
