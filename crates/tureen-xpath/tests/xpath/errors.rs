//! Faults and limits.

use tureen_core::Document;
use tureen_xpath::{Variables, XPath};

#[test]
fn an_error_names_the_fault_and_its_place() {
    let document = Document::parse("<p k='('>").unwrap();
    for (expression, place, message) in [
        ("", "", "expected an expression at the end"),
        ("//a/", "", "expected a name or `*` at the end"),
        ("//a[@b", "[", "this `[` is never closed"),
        ("count(//a", "(", "this `(` is never closed"),
        ("//a[@b='c]", "'c]", "this string is never closed"),
        ("//a[]", "]", "expected an expression, found `]`"),
        ("//a]", "]", "expected an operator or the end, found `]`"),
        ("div p", "p", "expected an operator or the end, found `p`"),
        ("//a[@b)", ")", "expected an operator or `]`, found `)`"),
        ("//a[@b=“c”]", "“", "straight quotes"),
        ("//a[@b && @c]", "&&", "`and`"),
        ("//a[@b || @c]", "||", "`or`"),
        ("//a[@b == 1]", "==", "one `=`"),
        ("//a[. = 'it\\'s']", "s", "expected an operator"),
        ("1e3", "e3", "expected an operator"),
        ("//a/sibling::b", "sibling", "there is no axis `sibling`"),
        ("//a::text", "a", "write `/text()`"),
        ("//a/string()", "string", "a function cannot be a step"),
        ("//a/..[1]", "..", "take no predicate"),
        ("//text(1)", "1", "expected `)`"),
        ("//a[starts_with(., 'b')]", "starts_with", "it is spelled starts-with()"),
        ("//a[contains(.)]", "contains(.)", "contains() takes 2 arguments, not 1"),
        ("count('a')", "'a'", "expected nodes, but this is a string"),
        ("//a | 1", "1", "expected nodes, but this is a number"),
        ("true()/a", "true()", "expected nodes, but this is a boolean"),
        ("count(//a)", "count(//a)", "expected nodes, but this is a number"),
        ("//none[$é]", "$é", "the variable $é has no value"),
        ("//none[matches(., '(?=a)')]", "'(?=a)'", "look-around"),
        ("matches('', 'a', 'u')", "'a', 'u'", "'u' is no flag"),
        ("//p[matches(., @k)]", "@k", "unclosed group"),
    ] {
        let error = XPath::parse(expression).and_then(|it| it.select(document.root())).unwrap_err();
        assert!(error.message().contains(message) && !error.is_limit(), "{error}");
        assert_eq!(&expression[error.span()], place, "{error}");
    }
}

#[test]
fn nodes_of_another_tree_are_refused() {
    let [one, other] = [(); 2].map(|()| Document::parse("<template><p>").unwrap());
    for stranger in [other.root(), one.nodes().find(|it| it.name() == "p").unwrap()] {
        let variables = Variables::new().with("n", stranger);
        let error = XPath::parse("1 + $n").unwrap().evaluate_with(one.root(), &variables);
        assert_eq!(error.unwrap_err().span(), 4..6);
    }
}

#[test]
fn the_deepest_expressions_fit_the_stack_of_a_thread() {
    let document = Document::parse("<i>".repeat(3000)).unwrap();
    for (before, after) in [
        ("(", ")"),
        ("-", ""),
        ("not(", ")"),
        ("*[", "]"),
        ("*/*/*/*/*/*/*/*/*/*[1][", "]"),
        ("0 or 1 and 1 = 1 < 1 + 1 * *[", "]/* | x"),
    ] {
        let nested = |depth| format!("{}1{}", before.repeat(depth), after.repeat(depth));
        XPath::parse(&nested(64)).unwrap().evaluate(document.root()).unwrap();
        for depth in [65, 100_000] {
            assert!(XPath::parse(&nested(depth)).unwrap_err().is_limit());
        }
    }
}

#[test]
fn a_chain_may_have_any_length() {
    let document = Document::parse("<p>").unwrap();
    for (link, expected) in [("+1", 5001.0), ("=1", 1.0), (" or 1", 1.0)] {
        let chain = XPath::parse(&format!("1{}", link.repeat(5000))).unwrap();
        assert_eq!(chain.evaluate(document.root()).unwrap().number(), expected);
    }
    let path = XPath::parse(&format!("//p[.{0}]{0}", "/../p".repeat(5000))).unwrap();
    assert_eq!(path.select(document.root()).unwrap().len(), 1);
}

#[test]
fn work_and_the_growth_of_strings_end_at_the_limit() {
    let document = Document::parse("<p>0123456789".repeat(300)).unwrap();
    let doubling = format!("{}'a'{}", "re:replace(".repeat(40), ", 'a', 'g', 'aa')".repeat(40));
    for expression in ["//p/following::p[position() mod 2]", "string-join(//p, /)", &doubling] {
        let xpath = XPath::parse(expression).unwrap().max_steps(50_000);
        let error = xpath.evaluate(document.root()).unwrap_err();
        assert!(error.is_limit());
        assert_eq!(error.to_string(), "the expression takes over 50000 steps on this page");
    }
}
