//! One line about each element and attribute.
//!
//! A row of the two files is some names, a tab, and the line. `img/alt` is `alt` on `img`, and wins
//! over a plain `alt`.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::spec::Namespace;

type Table = HashMap<&'static str, &'static str>;

static ELEMENTS: LazyLock<Table> = LazyLock::new(|| read(include_str!("elements.txt")));
static ATTRIBUTES: LazyLock<Table> = LazyLock::new(|| read(include_str!("attributes.txt")));

fn read(rows: &'static str) -> Table {
    let rows = rows.lines().filter_map(|row| row.split_once('\t'));
    rows.flat_map(|(names, line)| names.split(' ').map(move |name| (name, line))).collect()
}

/// Of SVG and MathML, only the outermost elements are described.
pub fn of_element(namespace: Namespace, name: &str) -> Option<&'static str> {
    let is_described = namespace == Namespace::Html || matches!(name, "svg" | "math");
    ELEMENTS.get(name).copied().filter(|_| is_described)
}

/// Both names are in lower case. The element must allow the attribute.
pub fn of_attribute(element: &str, name: &str) -> Option<&'static str> {
    let family = ["data-", "on"].into_iter().find(|it| name.starts_with(it)).unwrap_or(name);
    let keys = [&format!("{element}/{name}"), name, family];
    keys.into_iter().find_map(|key| ATTRIBUTES.get(key).copied())
}
