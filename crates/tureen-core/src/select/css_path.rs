//! A short selector for an element, which is likely to outlast small changes to the page.
//!
//! Each element has a few labels, such as `#menu`, `span.price` and `span`, from the sturdiest
//! down. An index lists the elements with each label, which tells at once whether a label is the
//! only one of its kind in some subtree. Positions are the last resort.

use std::collections::HashMap;

use super::parse::MAX_CHAIN;
use crate::{Document, Node, probe};

/// Attributes that name an element's purpose, and so change less often than its looks.
const NAMING_ATTRIBUTES: [&str; 4] = ["itemprop", "data-testid", "property", "name"];
/// How many of an element's labels are tried, not counting its name.
const MOST_LABELS: usize = 8;
/// How far up an ancestor is sought to start from.
const MOST_LEVELS: usize = 32;

struct Labels {
    /// For each node, its labels, each with its place in `members`. Its name is the last.
    of_node: Vec<Vec<(String, usize)>>,
    /// The ids of the elements that a label matches, rising.
    members: Vec<Vec<u32>>,
}

/// Whether a person seems to have chosen the name, rather than a build tool or a database.
fn is_sturdy(name: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
    let has_digit_before_letter =
        name.as_bytes().windows(2).any(|it| it[0].is_ascii_digit() && it[1].is_ascii_alphabetic());
    name.len() <= 40
        && name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.bytes().all(is_plain)
        && name.bytes().filter(u8::is_ascii_digit).count() < 3
        && !has_digit_before_letter
        && !["css-", "sc-", "jsx-", "svelte-"]
            .iter()
            .any(|it| name.to_ascii_lowercase().starts_with(it))
}

fn labels_of(element: Node<'_>) -> Vec<String> {
    let mut name = String::new();
    _ = cssparser::serialize_identifier(element.name(), &mut name);
    let id = element.attribute("id").filter(|id| is_sturdy(id));
    let mut labels = Vec::from_iter(id.map(|id| format!("#{id}")));
    for attribute in NAMING_ATTRIBUTES {
        let value = element.attribute(attribute).filter(|it| it.split(':').all(is_sturdy));
        labels.extend(value.map(|value| format!("{name}[{attribute}=\"{value}\"]")));
    }
    let classes = element.attribute("class").unwrap_or_default();
    let classes = classes.split_ascii_whitespace().filter(|class| is_sturdy(class));
    // A long name is not repeated for each of many classes.
    let prefix = if name.len() <= 40 { &name } else { "" };
    labels.extend(classes.map(|class| format!("{prefix}.{class}")));
    labels.push(name);
    labels
}

impl Labels {
    fn new(document: &Document) -> Labels {
        let mut labels =
            Labels { of_node: vec![Vec::new(); document.node_count()], members: Vec::new() };
        let mut places = HashMap::new();
        for element in document.root().descendants().filter(|node| node.is_element()) {
            let all = labels_of(element);
            let last = all.len() - 1;
            for (rank, label) in all.into_iter().enumerate() {
                // Quirks mode ignores case. A class without a name before it is never used.
                let place = *places.entry(label.to_ascii_lowercase()).or_insert_with(|| {
                    labels.members.push(Vec::new());
                    labels.members.len() - 1
                });
                if labels.members[place].last() != Some(&element.id) {
                    labels.members[place].push(element.id);
                }
                if rank == last || rank < MOST_LABELS && !label.starts_with('.') {
                    labels.of_node[element.id as usize].push((label, place));
                }
            }
        }
        labels
    }

    /// The best label of `element` that no other element inside `around` has.
    fn unique_in(&self, element: Node<'_>, around: Node<'_>) -> Option<&str> {
        let is_unique = |(_, place): &&(String, usize)| {
            probe::step();
            let before = |id: u32| self.members[*place].partition_point(|&it| it < id);
            before(around.record().end) - before(around.id + 1) == 1
        };
        Some(&self.of_node[element.id as usize].iter().find(is_unique)?.0)
    }

    /// An ancestor, and the end of a selector that leads from it to `element` alone.
    fn last_step<'d>(&self, element: Node<'d>) -> Option<(Node<'d>, String)> {
        let root = element.document.root();
        let ancestors = element.ancestors().take(MOST_LEVELS).filter(|it| it.is_element());
        let starts = ancestors.map_while(|it| Some((it, self.unique_in(element, it)?)));
        let starts: Vec<_> = starts.collect();
        let labelled = || starts.iter().filter_map(|it| Some((it, self.unique_in(it.0, root)?)));
        // That the page has one `p` may be chance, so an id or a class further up is better.
        let named =
            labelled().find(|(_, label)| label.contains(['#', '.', '['])).or(labelled().next());
        if let Some((ancestor, label)) = named.map(|it| it.0).or(starts.last()) {
            return Some((*ancestor, format!(" {label}")));
        }
        let (name, _) = self.of_node[element.id as usize].last()?;
        let step = match element.rank_among_same_name() {
            rank if (rank.from_start, rank.from_end) == (1, 1) => format!(" > {name}"),
            rank => format!(" > {name}:nth-of-type({})", rank.from_start),
        };
        Some((element.parent()?, step))
    }
}

impl Node<'_> {
    /// A short selector that matches this element and no other in its document.
    ///
    /// It prefers ids, naming attributes and classes to positions, and passes over names that
    /// look generated, such as `css-1x9f2k`.
    ///
    /// ```
    /// let page = "<div id=hot><p><b class=price>6.00</b></div><div><b class=price>4.50</b></div>";
    /// let document = tureen::Document::parse(page)?;
    /// let price = document.select_one(&"b".parse()?).unwrap();
    /// assert_eq!(price.css_path().unwrap(), "#hot b.price");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// There is none for a node that is no element, for the contents of a `template`, and for an
    /// element so deep among others like it that its selector would pass the limit of 256 steps.
    pub fn css_path(self) -> Option<String> {
        let labels = self.document.labels.get_or_init(|| Labels::new(self.document));
        let (mut steps, mut node) = (Vec::new(), self);
        while steps.len() < MAX_CHAIN {
            if let Some(label) = labels.unique_in(node, self.document.root()) {
                steps.push(label.to_owned());
                return Some(steps.into_iter().rev().collect());
            }
            let (ancestor, step) = labels.last_step(node)?;
            if !ancestor.is_element() {
                // A snippet has no element at its top to start from.
                steps.push(format!("{}:not(* > *)", step.trim_start_matches([' ', '>'])));
                return (steps.len() < MAX_CHAIN).then(|| steps.into_iter().rev().collect());
            }
            steps.push(step);
            node = ancestor;
        }
        None
    }
}
