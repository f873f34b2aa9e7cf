//! Remove one end tag from a real page: `check` must add one error, at that element's start tag.
//!
//! `cargo test -p tureen --test check_seeded -- --ignored --nocapture` prints the rates.

use std::path::Path;

use fastrand::Rng;
use tureen::check::{Checker, Diagnostic, Severity};
use tureen::{Document, Edge, Node, NodeKind};

const REMOVALS_PER_PAGE: usize = 10;
#[rustfmt::skip]
const OPTIONAL: [&str; 19] = [
    "html", "head", "body", "p", "li", "dt", "dd", "rt", "rp", "rb", "option", "optgroup",
    "caption", "colgroup", "thead", "tbody", "tfoot", "tr", "td",
];

fn pages() -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus/pages");
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    let read = |path| Document::parse_bytes(std::fs::read(path).unwrap()).unwrap();
    paths.iter().map(|path| read(path).source().to_owned()).collect()
}

fn needs_end_tag(node: Node<'_>) -> bool {
    node.kind() == NodeKind::Element && node.name() != "th" && !OPTIONAL.contains(&node.name())
}

fn tags_balance(written: &Document) -> bool {
    written.root().descendants().all(|node| {
        let lacks_end = needs_end_tag(node) && node.end_tag().is_none();
        node.kind() != NodeKind::StrayEndTag && !(lacks_end && node.children().next().is_some())
    })
}

/// One node on each line, but an element that holds only text stays on one.
fn tidy(written: &Document) -> String {
    let (mut lines, mut depth) = (String::new(), 0);
    let is_nest = |node: Node<'_>| node.children().any(|child| child.kind() != NodeKind::Text);
    let mut line = |depth: usize, text: &str| {
        if !text.trim().is_empty() {
            lines += &format!("{}{}\n", "  ".repeat(depth), text.trim());
        }
    };
    for edge in written.root().traverse() {
        match edge {
            Edge::Enter(node) if !node.parent().is_some_and(is_nest) => {}
            Edge::Enter(node) if is_nest(node) => {
                line(depth, node.start_tag().unwrap().source());
                depth += 1;
            }
            Edge::Enter(node) => line(depth, node.source().unwrap_or_default()),
            Edge::Leave(node) if is_nest(node) && node.parent().is_some() => {
                depth -= 1;
                line(depth, node.end_tag().map_or("", |tag| tag.source()));
            }
            Edge::Leave(_) => {}
        }
    }
    lines
}

/// The indentation of an element that starts its line.
fn indent(text: &str, node: Node<'_>) -> Option<usize> {
    let before = &text[..node.start_tag()?.span().start];
    let line = before.trim_end_matches([' ', '\t']);
    line.ends_with('\n').then_some(before.len() - line.len())
}

fn errors(document: &Document) -> Vec<Diagnostic> {
    let mut found = Checker::new().check(document);
    found.retain(|it| it.severity() == Severity::Error);
    found
}

#[derive(Default, Debug)]
struct Tally {
    pages: usize,
    removals: usize,
    right: usize,
    /// Wrong, and said to be a guess.
    wrong_guesses: usize,
    sure_fixes: usize,
    /// Sure fixes that do not put the end tag back where it was.
    inexact_fixes: usize,
}

fn without_whitespace(text: &str) -> impl Iterator<Item = u8> {
    text.bytes().filter(|byte| !byte.is_ascii_whitespace())
}

impl Tally {
    fn remove_end_tag(&mut self, document: &Document, before: &[Diagnostic], victim: Node<'_>) {
        let (mut broken, removed) =
            (document.source().to_owned(), victim.end_tag().unwrap().span());
        broken.replace_range(removed.clone(), "");
        let line = document.position(victim.start_tag().unwrap().span().start).line();
        let mut added = errors(&Document::parse(&*broken).unwrap());
        let adds_one = added.len() == before.len() + 1;
        added.retain(|it| {
            let start = it.span().start;
            let start = if start < removed.start { start } else { start + removed.len() };
            it.code() == "unclosed-element" && !before.iter().any(|old| old.span().start == start)
        });
        self.removals += 1;
        if adds_one && added.iter().any(|it| it.line() == line) {
            self.right += 1;
        } else if added.iter().any(Diagnostic::is_guess) {
            self.wrong_guesses += 1;
        }
        if let Some(fix) = added.first().and_then(Diagnostic::fix).filter(|fix| fix.is_sure()) {
            broken.replace_range(fix.span(), fix.replacement());
            self.sure_fixes += 1;
            let restores = without_whitespace(&broken).eq(without_whitespace(document.source()));
            self.inexact_fixes += usize::from(!restores);
        }
    }
}

fn experiment(pages: &[String], wanted: impl Fn(&str) -> bool) -> Tally {
    let (mut tally, mut random) = (Tally::default(), Rng::with_seed(5));
    for text in pages {
        let document = Document::parse(&**text).unwrap();
        let (written, before) = (document.as_written(), errors(&document));
        let is_nested = |node: Node<'_>| {
            let outer = node.parent().and_then(|parent| indent(text, parent));
            outer.is_some() && indent(text, node) > outer
        };
        let mut victims: Vec<_> = (written.root().descendants())
            .filter(|&node| needs_end_tag(node) && node.end_tag().is_some())
            .filter(|&node| wanted(node.name()) && is_nested(node))
            .collect();
        random.shuffle(&mut victims);
        tally.pages += usize::from(!victims.is_empty());
        for victim in victims.into_iter().take(REMOVALS_PER_PAGE) {
            tally.remove_end_tag(&document, &before, victim);
        }
    }
    tally
}

fn assert_rate(what: &str, pages: &[String], percent: usize) {
    let mut tallies = Vec::new();
    for names in ["div", "any element"] {
        let tally = experiment(pages, |name| names != "div" || name == "div");
        let rate = 100.0 * tally.right as f64 / tally.removals as f64;
        println!("{what}, {names}: {rate:.1}% {tally:?}");
        tallies.push(tally);
    }
    for tally in tallies {
        assert!(tally.pages >= 40 && 100 * tally.right >= percent * tally.removals);
        assert!(tally.inexact_fixes * 8 <= tally.sure_fixes);
    }
}

fn balanced_pages() -> Vec<String> {
    let mut pages = pages();
    pages.retain(|text| tags_balance(&Document::parse(&**text).unwrap().as_written()));
    pages
}

#[test]
#[ignore = "needs ../shared"]
fn in_tidy_pages() {
    let mut pages = balanced_pages();
    for text in &mut pages {
        *text = tidy(&Document::parse(&**text).unwrap().as_written());
    }
    assert_rate("tidy", &pages, 95);
}

#[test]
#[ignore = "needs ../shared"]
fn in_crawled_pages() {
    assert_rate("crawled", &balanced_pages(), 80);
}

#[test]
#[ignore = "needs ../shared"]
fn in_crawled_pages_that_have_other_mistakes() {
    let mut pages = pages();
    pages.retain(|text| !tags_balance(&Document::parse(&**text).unwrap().as_written()));
    assert_rate("unbalanced", &pages, 70);
}
