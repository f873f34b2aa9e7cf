//! Removing one end tag from a real page, and seeing whether `check` names its element.
//!
//! The test `check_seeded` and the example `lost_end_tags`, which feeds the trainer, share this.

use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use fastrand::Rng;
use serde_json::Value;
use tureen::check::{Checker, Diagnostic, Severity};
use tureen::{Document, Edge, Node, NodeKind};

#[rustfmt::skip]
const OPTIONAL: [&str; 19] = [
    "html", "head", "body", "p", "li", "dt", "dd", "rt", "rp", "rb", "option", "optgroup",
    "caption", "colgroup", "thead", "tbody", "tfoot", "tr", "td",
];

pub fn shared(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(path)
}

/// The crawled pages are split in two by site, since the pages of one site share their templates.
#[derive(Clone, Copy, PartialEq)]
pub enum Half {
    Training,
    HeldOut,
}

impl Half {
    /// By the last two labels of the host, so that a site's subdomains stay together.
    fn of(url: &str) -> Half {
        let host = url.split_once("//").map_or(url, |it| it.1).split('/').next().unwrap();
        let site = host.rsplit('.').take(2).flat_map(str::bytes);
        if site.map(usize::from).sum::<usize>().is_multiple_of(2) {
            Half::Training
        } else {
            Half::HeldOut
        }
    }

    /// Those of its pages that are among every `nth` of the content suite. This needs `xz`.
    pub fn pages(self, nth: usize) -> Vec<String> {
        let files =
            ["wcxb", "trafilatura"].map(|it| shared(&format!("suites/content/{it}.jsonl.xz")));
        let mut xz =
            Command::new("xz").arg("-dc").args(files).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(xz.stdout.take().unwrap()).split(b'\n').step_by(nth);
        let rows = lines.map(|line| serde_json::from_slice::<Value>(&line.unwrap()).unwrap());
        let own = rows.filter(|row| Half::of(row["url"].as_str().unwrap()) == self);
        let pages = own.map(|row| row["html"].as_str().unwrap().to_owned()).collect();
        assert!(xz.wait().unwrap().success());
        pages
    }
}

pub fn as_written(text: &str) -> Document {
    Document::parse(text).unwrap().as_written()
}

fn needs_end_tag(node: Node<'_>) -> bool {
    node.kind() == NodeKind::Element && node.name() != "th" && !OPTIONAL.contains(&node.name())
}

pub fn tags_balance(written: &Document) -> bool {
    written.root().descendants().all(|node| {
        let lacks_end = needs_end_tag(node) && node.end_tag().is_none();
        node.kind() != NodeKind::StrayEndTag && !(lacks_end && node.children().next().is_some())
    })
}

/// One node on each line, but an element that holds only text stays on one.
pub fn tidy(written: &Document) -> String {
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

/// Which elements may lose their end tag.
#[derive(Clone, Copy, Debug)]
pub enum Victims {
    /// A `div` that starts a line, further in than its parent.
    IndentedDivs,
    /// Any element that does.
    Indented,
    /// Any `div`, also in the middle of a line or in a minified page.
    AllDivs,
}

/// An end tag to remove.
pub struct Removal {
    /// Where its element starts.
    pub start: usize,
    pub end_tag: Range<usize>,
}

impl Victims {
    pub const ALL: [Victims; 3] = [Victims::IndentedDivs, Victims::Indented, Victims::AllDivs];

    pub fn choose(self, written: &Document, most: usize, random: &mut Rng) -> Vec<Removal> {
        let text = written.source();
        let is_nested = |node: Node<'_>| {
            let outer = node.parent().and_then(|parent| indent(text, parent));
            outer.is_some() && indent(text, node) > outer
        };
        let is_wanted = |&node: &Node<'_>| match self {
            Victims::IndentedDivs => node.name() == "div" && is_nested(node),
            Victims::Indented => needs_end_tag(node) && is_nested(node),
            Victims::AllDivs => node.name() == "div",
        };
        let removal = |node: Node<'_>| {
            Some(Removal { start: node.start_tag()?.span().start, end_tag: node.end_tag()?.span() })
        };
        let mut all =
            Vec::from_iter(written.root().descendants().filter(is_wanted).filter_map(removal));
        random.shuffle(&mut all);
        all.truncate(most);
        all
    }
}

impl Removal {
    pub fn applied_to(&self, text: &str) -> String {
        [&text[..self.end_tag.start], &text[self.end_tag.end..]].concat()
    }
}

fn errors(document: &Document) -> Vec<Diagnostic> {
    let mut found = Checker::new().check(document);
    found.retain(|it| it.severity() == Severity::Error);
    found
}

#[derive(Default, Debug)]
pub struct Tally {
    pub pages: usize,
    pub removals: usize,
    /// Exactly one error is added, and it is on the line of the element.
    pub right: usize,
    /// Right, and said to be a guess.
    pub right_guesses: usize,
    /// Only other elements are newly named as unclosed.
    pub wrong: usize,
    /// Wrong, and said to be a guess.
    pub wrong_guesses: usize,
    pub sure_fixes: usize,
    /// Sure fixes that do not put the end tag back where it was.
    pub inexact_fixes: usize,
}

fn without_whitespace(text: &str) -> impl Iterator<Item = u8> {
    text.bytes().filter(|byte| !byte.is_ascii_whitespace())
}

impl Tally {
    /// Removes up to `most` end tags from each page, one at a time.
    pub fn of(pages: &[String], victims: Victims, most: usize) -> Tally {
        let (mut tally, mut random) = (Tally::default(), Rng::with_seed(5));
        for text in pages {
            let document = Document::parse(&**text).unwrap();
            let removals = victims.choose(&document.as_written(), most, &mut random);
            if !removals.is_empty() {
                let before = errors(&document);
                tally.pages += 1;
                removals.iter().for_each(|removal| tally.add(&document, &before, removal));
            }
        }
        tally
    }

    fn add(&mut self, document: &Document, before: &[Diagnostic], removal: &Removal) {
        let (mut broken, removed) = (removal.applied_to(document.source()), &removal.end_tag);
        let line = document.position(removal.start).line();
        let mut added = errors(&Document::parse(&*broken).unwrap());
        let adds_one = added.len() == before.len() + 1;
        added.retain(|it| {
            let start = it.span().start;
            let start = if start < removed.start { start } else { start + removed.len() };
            it.code() == "unclosed-element" && !before.iter().any(|old| old.span().start == start)
        });
        self.removals += 1;
        let is_named = added.iter().any(|it| it.line() == line);
        let is_guess = usize::from(added.iter().any(Diagnostic::is_guess));
        if adds_one && is_named {
            self.right += 1;
            self.right_guesses += is_guess;
        } else if !is_named && !added.is_empty() {
            self.wrong += 1;
            self.wrong_guesses += is_guess;
        }
        if let Some(fix) = added.first().and_then(Diagnostic::fix).filter(|fix| fix.is_sure()) {
            broken.replace_range(fix.span(), fix.replacement());
            self.sure_fixes += 1;
            let restores = without_whitespace(&broken).eq(without_whitespace(document.source()));
            self.inexact_fixes += usize::from(!restores);
        }
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.1}% {self:?}", 100.0 * self.right as f64 / self.removals as f64)
    }
}
