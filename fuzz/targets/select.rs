//! Every way to ask for a selector's matches agrees, and combinators mean what plain walks say.

#![no_main]

use tureen::{Document, Node, Selector};
use tureen_fuzz::input::Input;
use tureen_fuzz::mentions;

const COMBINATORS: [char; 4] = [' ', '>', '~', '+'];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut input = Input(bytes);
    let (combinator, position) = (input.one_of(&COMBINATORS), input.one_of(&[1, 2, 3]));
    let (first, second) = (input.text(), input.text());
    let Some(selector) = parse(&first) else { return };
    let Some(document) = input.page().parse() else { return };

    let elements: Vec<_> = document.root().descendants().filter(|it| it.is_element()).collect();
    assert_queries_agree(&document, &elements, &selector);
    let sets = Sets { document: &document, elements };
    if second.chars().all(|it| it.is_alphanumeric() || it == ' ') {
        sets.assert(&format!(":contains('{second}')"), |it| it.text_content().contains(&*second));
    }
    if is_closed(&first) {
        let second = if parse(&second).is_some() && is_closed(&second) { &second } else { "*" };
        sets.assert_algebra(&first, second, combinator, position);
    }
});

fn parse(text: &str) -> Option<Selector> {
    let relative = Selector::parse_relative(text);
    let parsed = Selector::parse(text);
    for error in [&parsed, &relative].into_iter().filter_map(|it| it.as_ref().err()) {
        assert!(text.get(error.span()).is_some(), "{text:?}: {error:?}");
    }
    parsed.ok()
}

/// The end of a selector closes its strings, comments and brackets. In a longer one it does not.
fn is_closed(text: &str) -> bool {
    !text.ends_with('\\') && Selector::parse(&format!("{text} )")).is_err()
}

fn may_use_scope(text: &str) -> bool {
    mentions(text, &["scope", "\\", "&"])
}

fn assert_queries_agree(document: &Document, elements: &[Node<'_>], selector: &Selector) {
    let firsts = document.first_matches(selector, |_| true);
    if may_use_scope(&selector.to_string()) {
        // `:scope` may also lead to the element itself, or to its later siblings.
        for &element in elements {
            let below = firsts.get(element).filter(|&it| element.contains(it));
            assert!(below == Some(element) || below == element.select_one(selector), "{element:?}");
        }
        return;
    }
    let matching: Vec<_> = elements.iter().copied().filter(|it| it.matches(selector)).collect();
    assert_eq!(document.select(selector).collect::<Vec<_>>(), matching);
    for &element in elements {
        let below = element.descendants().filter(|it| matching.contains(it));
        assert!(element.select(selector).eq(below), "{element:?}");
        assert_eq!(firsts.get(element), element.select_one(selector), "{element:?}");
        let mut lineage = [element].into_iter().chain(element.ancestors());
        assert_eq!(element.closest(selector), lineage.find(|it| matching.contains(it)));
    }
}

/// The elements that a combinator leads to.
fn reached(from: Node<'_>, combinator: char) -> Vec<Node<'_>> {
    let later = std::iter::successors(from.next_element_sibling(), |it| it.next_element_sibling());
    match combinator {
        ' ' => from.descendants().collect(),
        '>' => from.children().collect(),
        '~' => later.collect(),
        _ => later.take(1).collect(),
    }
}

struct Sets<'d> {
    document: &'d Document,
    elements: Vec<Node<'d>>,
}

impl<'d> Sets<'d> {
    /// A selector may be valid alone and not inside another, as a pseudo-element is.
    fn select(&self, text: &str) -> Option<Vec<Node<'d>>> {
        Some(self.document.select(&Selector::parse(text).ok()?).collect())
    }

    fn assert(&self, text: &str, belongs: impl Fn(Node<'d>) -> bool) {
        let expected: Vec<_> = self.elements.iter().copied().filter(|&it| belongs(it)).collect();
        assert!(self.select(text).is_none_or(|found| found == expected), "{text}: {expected:?}");
    }

    fn assert_algebra(&self, a: &str, b: &str, combinator: char, position: usize) {
        let (in_a, in_b) = (self.select(a).unwrap(), self.select(b).unwrap());
        self.assert(&format!(":is({a})"), |it| in_a.contains(&it));
        self.assert(&format!(":not({a})"), |it| !in_a.contains(&it));
        self.assert(&format!(":where({a}, {b})"), |it| in_a.contains(&it) || in_b.contains(&it));

        let from_a: Vec<_> = in_a.iter().flat_map(|&it| reached(it, combinator)).collect();
        let chain = format!(":is({a}) {combinator} :is({b})");
        self.assert(&chain, |it| in_b.contains(&it) && from_a.contains(&it));

        let first_a = |from| reached(from, combinator).into_iter().find(|it| in_a.contains(it));
        self.assert(&format!(":has({combinator} :is({a}))"), |it| first_a(it).is_some());
        if let Ok(relative) = Selector::parse_relative(&format!("{combinator} :is({a})"))
            && !may_use_scope(a)
        {
            let firsts = self.document.first_matches(&relative, |_| true);
            self.elements.iter().for_each(|&it| assert_eq!(firsts.get(it), first_a(it)));
        }

        self.assert(&format!(":nth-child({position} of {a})"), |element| {
            let siblings = element.parent().unwrap().children();
            siblings.filter(|it| in_a.contains(it)).nth(position - 1) == Some(element)
        });
    }
}
