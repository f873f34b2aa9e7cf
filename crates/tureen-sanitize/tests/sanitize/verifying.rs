//! Markup whose clean tree does not survive being written and parsed.

use tureen::sanitize::{Policy, Preset, Reason, Sanitizer};
use tureen::{Error, Parser};

use crate::{check, from_json, rich};

fn has_handler(parser: Parser, html: &str) -> bool {
    parser.parse(html).unwrap().nodes().any(|node| node.has_attribute("onx"))
}

#[test]
fn the_output_is_what_it_parses_to() {
    check(
        Policy::preset(Preset::Rich),
        &[
            ("<p><button><div>a", "<p></p><div>a</div><p></p>"),
            ("<a>a<object><a>b", "<a>a</a><a>b</a>"),
        ],
    );
    check(&from_json("{}"), &[("<plaintext><b>", "&lt;b&gt;")]);
}

#[test]
fn raw_text_does_not_come_back_as_tags() {
    let html = "<svg><desc><style><b onx></style>";
    assert!(!has_handler(Parser::new(), html));
    let unwrap = r#"{"replaceWithChildrenElements": [{"name": "desc", "namespace": "http://www.w3.org/2000/svg"}]}"#;
    check(&from_json(unwrap), &[(html, "<svg><style></style></svg><b></b>")]);
}

#[test]
fn nor_with_scripts_on_or_inside_a_form() {
    let div = || Parser::new().fragment("div").unwrap();
    for (parser, html) in [
        (div().scripting(true), "<noscript><style></noscript><b onx></style></noscript>"),
        (div().fragment("form").unwrap(), "<math><mi><form><mglyph><style><b onx></style>"),
    ] {
        assert!(has_handler(parser.clone(), html) && !has_handler(div(), html));
        assert!(!has_handler(parser, &from_json("{}").sanitize(html).unwrap()), "{html}");
    }
}

#[test]
fn markup_that_never_settles_becomes_text() {
    // Each parse puts another copy of the option before the content that is already there.
    let html = "<select><option>a</option><selectedcontent></selectedcontent></select>";
    let policy = from_json("{}");
    let clean = Sanitizer::new(&policy).report(true).sanitize(html).unwrap();
    assert!(clean.html().bytes().all(|it| it == b'a'), "{}", clean.html());
    assert!(clean.removals().iter().any(|it| it.reason() == Reason::Unstable));
}

#[test]
fn contexts() {
    let sanitizer = Sanitizer::new(Policy::preset(Preset::Rich));
    let rows = sanitizer.clone().fragment("tbody").unwrap().sanitize("<td id=a>b").unwrap();
    assert_eq!(rows.html(), "<tr><td>b</td></tr>");
    for name in ["SCRIPT", "style", "textarea", "noscript", "svg", "math", "svg g", "img", ""] {
        assert!(sanitizer.clone().fragment(name).is_err(), "{name}");
    }
}

#[test]
fn the_size_limit_is_on_the_input() {
    let sanitizer = Sanitizer::new(Policy::preset(Preset::Rich)).max_size(2);
    assert_eq!(sanitizer.sanitize("&&").unwrap().html(), "&amp;&amp;");
    assert!(matches!(sanitizer.sanitize("abc"), Err(Error::TooLarge { limit: 2, .. })));
}

/// The filter sees each attribute that a pass has not seen before, so it counts new work.
#[test]
fn deep_input_costs_in_proportion() {
    let policy = rich().linkify(true).build().unwrap();
    for piece in ["<div title=a>", "<x-y>a@b.test ", "<a href=a><object>", "<p title=a><button>"] {
        let [small, large] = [2_000, 20_000].map(|count| {
            let calls = std::cell::Cell::new(0);
            let filter = |_: &str, _: &str, value: &str| {
                calls.set(calls.get() + 1);
                Some(value.to_owned())
            };
            let sanitizer = Sanitizer::new(&policy).filter_attributes(&filter).report(true);
            let clean = sanitizer.sanitize(&piece.repeat(count)).unwrap();
            calls.get() + clean.html().len() + clean.removals().len()
        });
        assert!(large <= 11 * small, "{piece}: {small} then {large}");
    }
}
