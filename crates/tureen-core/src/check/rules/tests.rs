//! What the walk promises to a family, shown on one that exists only here.

use std::collections::BTreeSet;
use std::path::Path;

use super::walk::{Context, Family, Report, families};
use crate::Document;
use crate::check::draft::Draft;
use crate::check::intent::{Input, IntendedTree};
use crate::check::rule::RuleSet;
use crate::check::{Group, Rule};

mod lists {
    use super::{Context, Family, Report};
    use crate::Node;
    use crate::check::rule::declare_rules;
    use crate::source::Span;

    declare_rules! {
        Conformance, off by default;
        Error "not-an-item" as NOT_AN_ITEM: "a list holds something other than an item" {}
    }

    pub struct Lists;

    impl<'t> Family<'t> for Lists {
        const READS_BROWSER_TREE: bool = true;

        fn new(context: Context<'t>) -> Self {
            assert!(context.runs(NOT_AN_ITEM), "a family that is off is never made");
            Lists
        }

        fn browser_element(&mut self, element: Node<'t>, report: &mut Report) {
            if element.name() != "li" && element.parent().is_some_and(|it| it.name() == "ul") {
                let tag = element.start_tag().unwrap().span();
                report.push(NOT_AN_ITEM.summary_at(Span::new(tag.start, tag.end)));
            }
        }
    }
}

families! { lists::Lists, }

fn offsets(html: &str, rules: &RuleSet) -> Vec<u32> {
    let document = Document::parse(html).unwrap();
    let input = Input::new(&document, false);
    let drafts = walk(Context { tree: &IntendedTree::read(&input), rules, is_strict: false });
    drafts.iter().map(|draft| draft.span.start).collect()
}

#[test]
fn a_rule_that_is_off_by_default_runs_only_when_enabled_and_not_ignored() {
    let (rule, html, mut rules) = (DECLARED[0][0], "<ul><p>a</p></ul>", RuleSet::default());
    assert_eq!((rule.group(), rule.is_default()), (Group::Conformance, false));
    assert!(offsets(html, &rules).is_empty());
    rules.enable(rule);
    assert_eq!(offsets(html, &rules), [4]);
    rules.ignore(rule);
    assert!(offsets(html, &rules).is_empty());
}

#[test]
fn rules_on_the_browsers_tree_are_silent_inside_a_faulted_region() {
    let mut rules = RuleSet::default();
    rules.enable(lists::NOT_AN_ITEM);
    // The first `p` is in a list only because that list lost its end tag.
    let html = "<div>\n  <ul>\n    <li>a</li>\n  <p>b</p>\n</div>\n<ul><p>c</p></ul>";
    assert_eq!(offsets(html, &rules), [html.rfind("<p>").unwrap() as u32]);
}

/// The tokenizer names its errors by strings, so its source is where to find them all.
#[test]
fn every_code_of_the_tokenizer_has_a_rule() {
    const NO_CODES: [&str; 1] = ["xml-stylesheet"];
    let is_code = |word: &&str| {
        word.contains('-')
            && word
                .split('-')
                .all(|it| !it.is_empty() && it.bytes().all(|it| it.is_ascii_lowercase()))
    };
    let mut paths = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("src/tokenizer")];
    let mut codes = BTreeSet::new();
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|it| it == "rs") && !path.ends_with("tests.rs") {
            let source = std::fs::read_to_string(path).unwrap();
            codes.extend(source.split('"').filter(is_code).map(str::to_owned));
        }
    }
    assert!(codes.len() >= 50, "{codes:?}");
    codes.retain(|code| Rule::from_code(code).is_none() && !NO_CODES.contains(&code.as_str()));
    assert_eq!(codes, BTreeSet::new());
}

#[test]
fn no_two_rules_share_a_code() {
    let codes: BTreeSet<_> = Rule::all().iter().map(|rule| rule.code()).collect();
    assert_eq!(codes.len(), Rule::all().len());
}
