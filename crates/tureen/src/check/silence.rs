//! Comments that silence rules.
//!
//! `tureen-ignore` covers the next element, and `tureen-disable` all up to a `tureen-enable` or
//! the end of the file. Each takes codes, or stands for every rule.

use super::diagnostic::{Finding, quote};
use super::page::{Kind, Page};
use super::pairing::Tree;
use super::{Rule, rules};
use crate::probe;

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Ignore,
    Disable,
    Enable,
}

struct Directive {
    at: u32,
    verb: Verb,
    /// Where the next element ends.
    until: u32,
    rules: Vec<Rule>,
}

/// `found` must be in source order, and stays so.
pub(super) fn apply(page: &Page<'_>, tree: &Tree, found: &mut Vec<Finding>) {
    let mut unknown = Vec::new();
    let directives = directives(page, tree, &mut unknown);
    if directives.is_empty() {
        return;
    }
    found.append(&mut unknown);
    found.sort_by_key(|finding| finding.span.start);
    let slot = |rule: Rule| Rule::all().iter().position(|it| it.code() == rule.code()).unwrap_or(0);
    let mut states = vec![(false, 0); Rule::all().len()];
    let mut directives = directives.iter().peekable();
    found.retain(|finding| {
        while let Some(directive) = directives.next_if(|it| it.at <= finding.span.start) {
            for &rule in &directive.rules {
                let (is_disabled, ignored_until) = &mut states[slot(rule)];
                match directive.verb {
                    Verb::Ignore => *ignored_until = directive.until.max(*ignored_until),
                    verb => *is_disabled = verb == Verb::Disable,
                }
            }
        }
        let (is_disabled, ignored_until) = states[slot(finding.rule)];
        !is_disabled && finding.span.start >= ignored_until
    });
}

fn directives(page: &Page<'_>, tree: &Tree, unknown: &mut Vec<Finding>) -> Vec<Directive> {
    let mut all = Vec::new();
    let mut next_content = None;
    for (index, mark) in page.marks.iter().enumerate().rev() {
        probe::step();
        if mark.kind != Kind::Opaque {
            next_content = Some(index as u32);
            continue;
        }
        let Some((verb, codes)) = read(mark.span.of(page.text)) else { continue };
        let codes = codes.split([' ', ',', '\t', '\r', '\n']).filter(|code| !code.is_empty());
        let mut rules =
            if codes.clone().next().is_none() { Rule::all().to_vec() } else { Vec::new() };
        for code in codes {
            rules.extend(Rule::from_code(code).or_else(|| {
                let message = format!("there is no rule called `{}`", quote(code));
                let finding = Finding::new(rules::UNKNOWN_RULE, mark.span, message);
                unknown.push(finding.help("put a reason after ` -- ` or `:`"));
                None
            }));
        }
        let until = next_content.map_or(0, |next| page.span(tree.link(next).next - 1).end);
        all.push(Directive { at: mark.span.start, verb, until, rules });
    }
    all.reverse();
    all
}

/// The verb of a comment in HTML or a template language, and its list of codes.
fn read(comment: &str) -> Option<(Verb, &str)> {
    let inside = comment.trim_start_matches(['<', '!', '-', '{', '#', '%', '/', '*']);
    let rest = inside.trim_ascii_start().strip_prefix("tureen-")?;
    let verbs = [("ignore", Verb::Ignore), ("disable", Verb::Disable), ("enable", Verb::Enable)];
    let (verb, rest) =
        verbs.iter().find_map(|(word, verb)| Some((*verb, rest.strip_prefix(word)?)))?;
    let codes = rest.trim_end_matches(['>', '-', '}', '#', '%', '/', '*']);
    if codes.starts_with(|c: char| !c.is_ascii_whitespace() && c != ':') {
        return None;
    }
    let codes = codes.trim_start_matches(':');
    Some((verb, codes.split(" -- ").next()?.split(':').next()?))
}
