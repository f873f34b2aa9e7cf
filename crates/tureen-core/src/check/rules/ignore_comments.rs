//! Comments that silence rules.
//!
//! `tureen-ignore` covers the next element, and `tureen-disable` all up to a `tureen-enable` or
//! the end of the file. Each takes codes and names of groups, or stands for every rule.

use std::collections::HashMap;

use super::wording::quote;
use super::{Context, Family, Report};
use crate::check::draft::Draft;
use crate::check::intent::{IntendedTree, Item, Kind};
use crate::check::{Group, Rule};

use crate::check::rule::declare_rules;
use crate::reading;

declare_rules! {
    Markup, on by default;
    Warning "unknown-rule" as UNKNOWN_RULE: "a comment silences a rule that does not exist" {
        reason: "The comment silences nothing. The code may be misspelt, or a reason may have \
            been taken for a code.",
        bad: "<!-- tureen-ignore no-such-rule -->",
        good: "<!-- tureen-ignore duplicate-id -- two menus, one shown -->",
    }
}

pub struct IgnoreComments;

impl<'t> Family<'t> for IgnoreComments {
    fn new(_: Context<'t>) -> Self {
        IgnoreComments
    }

    #[inline]
    fn item(&mut self, item: Item<'t>, report: &mut Report) {
        let Some(directive) = Directive::of(item) else { return };
        for code in directive.codes().filter(|code| rules_called(code).next().is_none()) {
            let message = format!("there is no rule called `{}`", quote(code));
            let draft = UNKNOWN_RULE.at(item.span(), message);
            report.push(draft.help("put a reason after ` -- ` or `:`"));
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Ignore,
    Disable,
    Enable,
}

#[derive(Clone, Copy)]
struct Directive<'t> {
    verb: Verb,
    list: &'t str,
}

impl<'t> Directive<'t> {
    #[inline]
    fn of(item: Item<'t>) -> Option<Directive<'t>> {
        if item.kind() == Kind::Opaque { Directive::read(item.source()) } else { None }
    }

    fn read(comment: &'t str) -> Option<Directive<'t>> {
        // Most comments are for people, and show that in their first letter.
        comment.bytes().find(u8::is_ascii_alphanumeric).filter(|&first| first == b't')?;
        let (word, rest) = reading::directive(comment)?;
        let verb = match word {
            "tureen-ignore" => Verb::Ignore,
            "tureen-disable" => Verb::Disable,
            "tureen-enable" => Verb::Enable,
            _ => return None,
        };
        if rest.starts_with(|c: char| !c.is_ascii_whitespace() && c != ':') {
            return None;
        }
        // A reason may follow the codes, after ` -- ` or `:`.
        let list = rest.trim_start_matches(':').split(" -- ").next()?.split(':').next()?;
        Some(Directive { verb, list })
    }

    fn codes(self) -> impl Iterator<Item = &'t str> {
        self.list.split([' ', ',', '\t', '\r', '\n']).filter(|code| !code.is_empty())
    }

    fn rules(self) -> Vec<Rule> {
        match self.codes().next() {
            Some(_) => self.codes().flat_map(rules_called).collect(),
            None => Rule::all().to_vec(),
        }
    }
}

/// The rule that has this code, or the rules of the group that has this name.
fn rules_called(name: &str) -> impl Iterator<Item = Rule> {
    Group::from_name(name).into_iter().flat_map(Group::rules).chain(Rule::from_code(name))
}

/// What the comments so far say about one rule.
#[derive(Default)]
struct Silence {
    is_disabled: bool,
    ignored_until: u32,
}

/// Drops the diagnostics that comments silence. They must be in source order.
pub fn silence(tree: &IntendedTree<'_>, drafts: &mut Vec<Draft>) {
    if drafts.is_empty() || tree.items().all(|item| Directive::of(item).is_none()) {
        return;
    }
    // Each directive with its offset and the end of the next element, the last one first.
    let (mut directives, mut next_content) = (Vec::new(), None);
    for item in tree.items().rev() {
        if item.kind() != Kind::Opaque {
            next_content = Some(item);
        } else if let Some(directive) = Directive::of(item) {
            let until = next_content.map_or(0, |next| next.whole_span().end);
            directives.push((item.span().start, directive, until));
        }
    }
    let mut by_code: HashMap<&str, Silence> = HashMap::new();
    drafts.retain(|draft| {
        let start = draft.span.start;
        while let Some((_, directive, until)) = directives.pop_if(|(at, ..)| *at <= start) {
            for rule in directive.rules() {
                let silence = by_code.entry(rule.code()).or_default();
                match directive.verb {
                    Verb::Ignore => silence.ignored_until = until.max(silence.ignored_until),
                    verb => silence.is_disabled = verb == Verb::Disable,
                }
            }
        }
        by_code.get(draft.rule.code()).is_none_or(|it| !it.is_disabled && start >= it.ignored_until)
    });
}
