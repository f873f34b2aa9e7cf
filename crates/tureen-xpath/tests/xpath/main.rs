//! XPath, as a user of the library sees it.

mod errors;
mod functions;
mod paths;

use tureen_core::Document;
use tureen_xpath::{Item, Value, XPath};

/// An element is its name and id, an attribute is `@name=value`, and other nodes are their data.
fn describe(item: Item<'_>) -> String {
    let node = item.node();
    match (item.attribute(), node.attribute("id")) {
        (Some(attribute), _) => format!("@{}={}", attribute.name(), attribute.value()),
        (_, Some(id)) => format!("{}#{id}", node.name()),
        _ if item.value().is_empty() => node.name().to_owned(),
        _ => node.data().map_or_else(|| node.name().to_owned(), |data| format!("'{data}'")),
    }
}

fn show(value: &Value<'_>) -> String {
    match value {
        Value::Nodes(items) => Vec::from_iter(items.iter().map(|&it| describe(it))).join(" "),
        _ => value.string().into_owned(),
    }
}

#[track_caller]
fn check(page: &str, cases: &[(&str, &str)]) {
    let document = Document::parse(page).unwrap();
    for &(expression, expected) in cases {
        let value = XPath::parse(expression).and_then(|it| it.evaluate(document.root()));
        assert_eq!(show(&value.unwrap_or_else(|it| panic!("{it}"))), expected, "{expression}");
    }
}
