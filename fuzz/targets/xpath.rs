//! Any text is an expression or an error with a place, and ways to ask one thing agree.

#![no_main]

use tureen::Document;
use tureen::xpath::{Item, Value, XPath};
use tureen_fuzz::input::Input;

/// Low enough to end any expression well within the fuzzer's timeout.
const MAX_STEPS: u64 = 200_000;

/// Each axis beside the one that leads back.
const AXES: [(&str, &str); 5] = [
    ("child", "parent"),
    ("descendant", "ancestor"),
    ("following", "preceding"),
    ("preceding", "following"),
    ("following-sibling", "preceding-sibling"),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut input = Input(bytes);
    let ((axis, back), text) = (input.one_of(&AXES), input.text());
    let Some(document) = input.page().parse() else { return };
    let Some(value) = evaluate(&document, &text) else { return };
    let assert_gives = |text: String, expected: Value<'_>| {
        assert!(evaluate(&document, &text).is_none_or(|it| it == expected), "{text}: {expected:?}");
    };
    assert_gives(format!("boolean({text})"), value.boolean().into());
    assert_gives(format!("string({text})"), (*value.string()).into());

    // As a predicate it runs from every node, which is what brings in the indexes.
    let holds = format!("node()[boolean((self::node())[boolean({text})])]");
    if let Some(sources) =
        evaluate(&document, &format!("/descendant-or-self::{holds}/{back}::node()"))
    {
        assert_gives(format!("/descendant-or-self::node()[{axis}::{holds}]"), sources);
    }

    let Value::Nodes(items) = &value else { return };
    assert_in_order(&document, items);
    assert_gives(format!("count({text})"), (items.len() as f64).into());
    assert_gives(format!("({text}) | ({text})"), value.clone());
    assert_gives(format!("({text})[1]"), Vec::from_iter(items.first().copied()).into());
    assert_gives(format!("({text})[last()]"), Vec::from_iter(items.last().copied()).into());
});

/// `None` for an error. An expression may be valid alone and pass a limit inside another.
fn evaluate<'d>(document: &'d Document, text: &str) -> Option<Value<'d>> {
    let value = XPath::parse(text).and_then(|it| it.max_steps(MAX_STEPS).evaluate(document.root()));
    if let Err(error) = &value {
        assert!(text.get(error.span()).is_some(), "{text:?}: {error}");
    }
    value.ok()
}

fn assert_in_order(document: &Document, items: &[Item<'_>]) {
    let place = |item: &Item<'_>| (item.node().id(), item.attribute().map(|it| it.span().start));
    assert!(items.is_sorted_by(|a, b| place(a) <= place(b) && a != b), "{items:?}");
    let mut spans = items.iter().filter_map(|it| it.span());
    assert!(spans.all(|span| document.as_bytes().get(span).is_some()));
}
