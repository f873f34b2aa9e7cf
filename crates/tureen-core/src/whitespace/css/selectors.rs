//! Finding every element that a style rule could ever match.
//!
//! A selector is first *widened*: written again, token by token, with "any element" in place of
//! whatever a file cannot answer. `li:hover > a::before` becomes `li:is(*) > a:is(*)`. If that
//! fails, only the type, classes and id of its last compound count, and if it has none, it matches
//! every element. Limits on size keep the cost linear, and lead down the same steps.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::HashSet;

use super::names::Names;
use super::{RuleId, StyleEffects, StyleRule};
use crate::css::{Kind, Token, Tokens};
use crate::{Document, Selector, probe};

/// The most bytes of one selector that are read, with those of the rules that `&` stands for.
const LONGEST_SELECTOR: usize = 1024;
/// The most levels of `:is()`, `:not()` and `&` that are followed.
const DEEPEST_NESTING: usize = 12;
/// Each search is a pass over the nodes, whose cost grows with the selector's length. Once a page
/// has used up either of these, its other rules are taken to match every element.
const MOST_SEARCHES: usize = 2000;
const MOST_BYTES_SEARCHED_FOR: usize = 200_000;

const ANY_ELEMENT: &str = ":is(*)";
const NO_ELEMENT: &str = ":not(*)";

/// The pseudo-classes that depend on the tree alone. Any other may come to hold, or stop holding.
#[rustfmt::skip]
const STRUCTURAL: &[&str] = &[
    "root", "empty", "first-child", "last-child", "only-child", "first-of-type", "last-of-type",
    "only-of-type", "nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type", "lang", "dir",
    "link", "any-link", "disabled", "enabled", "required", "optional", "read-only", "read-write",
    "default",
];

/// What a selector styles.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subject {
    Element,
    /// `::before` or `::after`.
    GeneratedContent,
    OtherPseudoElement,
}

/// Gives the effects of rules to the nodes that they match.
pub(super) struct Search<'s> {
    document: &'s Document,
    rules: &'s [StyleRule<'s>],
    effects: &'s mut [StyleEffects],
    on_every_node: StyleEffects,
    names_in_use: OnceCell<Names>,
    done: HashSet<(String, StyleEffects)>,
    bytes_searched_for: usize,
    reads_text: bool,
    /// For each rule, the effects that have been applied, so that it is read a few times at most.
    applied: Vec<[StyleEffects; 2]>,
}

impl<'s> Search<'s> {
    pub fn new(
        document: &'s Document,
        rules: &'s [StyleRule<'s>],
        effects: &'s mut [StyleEffects],
    ) -> Search<'s> {
        let (on_every_node, names_in_use, done, bytes_searched_for) = Default::default();
        let applied = vec![Default::default(); rules.len()];
        Search {
            document,
            rules,
            effects,
            on_every_node,
            names_in_use,
            done,
            bytes_searched_for,
            reads_text: false,
            applied,
        }
    }

    pub fn apply(&mut self, id: RuleId, declared: StyleEffects) {
        let [on_element, on_content] = self.applied[id.0];
        let now = [
            on_element.or(declared.on(Subject::Element)),
            on_content.or(declared.on(Subject::GeneratedContent)),
        ];
        if std::mem::replace(&mut self.applied[id.0], now) == now {
            return;
        }
        let rule = &self.rules[id.0];
        let mut rest = rule.selectors;
        while !rest.is_empty() {
            let (selector, may_match);
            (selector, may_match, rest) = self.first_selector(rest);
            if may_match {
                self.apply_selector(selector, rule.parent, declared);
            }
        }
    }

    /// Tells whether a selector may depend on the text of the page, as `:empty` does.
    pub fn finish(self) -> bool {
        if self.on_every_node != StyleEffects::NONE {
            self.effects.iter_mut().for_each(|it| *it = it.or(self.on_every_node));
        }
        self.reads_text
    }

    /// The first selector of a list, whether the page has all the classes and ids that it needs,
    /// and the rest of the list. Most rules of a page are for other pages, and end here.
    fn first_selector(&self, list: &'s str) -> (&'s str, bool, &'s str) {
        let mut tokens = Tokens::new(list);
        let (mut may_match, mut follows_dot, mut is_empty) = (true, false, true);
        while let Some(token) = tokens.next_solid() {
            if token.kind == Kind::Symbol(b',') {
                return (
                    &list[..token.span.start],
                    may_match && !is_empty,
                    &list[token.span.end..],
                );
            }
            if may_match && (token.kind == Kind::Hash || token.kind == Kind::Ident && follows_dot) {
                let names = self.names_in_use.get_or_init(|| Names::new(self.document));
                may_match = names.may_have(&token.value(list));
            }
            (follows_dot, is_empty) = (token.kind == Kind::Symbol(b'.'), false);
            skip_block(&token, &mut tokens);
        }
        (list, may_match && !is_empty, "")
    }

    fn apply_selector(&mut self, written: &str, parent: Option<RuleId>, declared: StyleEffects) {
        let (subject, written) = without_pseudo_element(written);
        let written = &*written;
        let effects = declared.on(subject);
        if self.on_every_node.or(effects) == self.on_every_node {
            return;
        }
        let is_affordable =
            self.done.len() < MOST_SEARCHES && self.bytes_searched_for < MOST_BYTES_SEARCHED_FOR;
        let is_searched = is_affordable
            && (self.search(Widener::widen(self.rules, written, parent), effects)
                || self.search(last_compound(written), effects));
        if !is_searched {
            self.on_every_node = self.on_every_node.or(effects);
        }
    }

    /// Tells whether there was a selector, and it could be parsed.
    fn search(&mut self, selector: Option<String>, effects: StyleEffects) -> bool {
        let Some(key) = selector.map(|it| (it, effects)) else { return false };
        if self.done.contains(&key) {
            return true;
        }
        let Ok(parsed) = Selector::parse(&key.0) else { return false };
        let (document, all) = (self.document, &mut *self.effects);
        let mut give = |id: u32| all[id as usize] = all[id as usize].or(effects);
        match last_name(&key.0).filter(|_| !probe::plain()) {
            Some((name, is_of_subject)) => {
                let names = self.names_in_use.get_or_init(|| Names::new(document));
                let mut searched_to = 0;
                let ranges = names.elements_with(&name).filter_map(|id| {
                    let end = if is_of_subject { id + 1 } else { document.record(id).end };
                    (id >= searched_to).then_some(id..end).inspect(|ids| searched_to = ids.end)
                });
                document.select_among(&parsed, ranges, give);
            }
            None => document.select(&parsed).for_each(|node| give(node.id)),
        }
        self.reads_text |= Tokens::new(&key.0)
            .any(|it| it.kind == Kind::Ident && it.value(&key.0).eq_ignore_ascii_case("empty"));
        self.bytes_searched_for += key.0.len();
        self.done.insert(key);
        true
    }
}

/// The last class or id that a selector needs, if every match is an element with that name or is
/// inside one, and which of the two: `c` and inside, for `.b > .c li`.
fn last_name(selector: &str) -> Option<(Cow<'_, str>, bool)> {
    let (mut tokens, mut last, mut follows_dot) = (Tokens::new(selector), None, false);
    while let Some(token) = tokens.next() {
        match token.kind {
            Kind::Hash => last = Some((token.value(selector), true)),
            Kind::Ident if follows_dot => last = Some((token.value(selector), true)),
            Kind::Whitespace | Kind::Symbol(b'>') => last = last.map(|(name, _)| (name, false)),
            Kind::Symbol(b'+' | b'~' | b'|') => last = None,
            Kind::Symbol(b',') => return None,
            _ => {}
        }
        follows_dot = token.kind == Kind::Symbol(b'.');
        skip_block(&token, &mut tokens);
    }
    // An id can have a space in it, as in `#a\ b`, and is then listed as two names.
    last.filter(|(name, _)| !name.bytes().any(|byte| byte.is_ascii_whitespace()))
}

/// If `token` opens brackets, reads past the one that closes them, and gives that one.
#[inline]
fn skip_block(token: &Token, tokens: &mut Tokens<'_>) -> Option<Token> {
    token.closing_bracket()?;
    let mut depth = 1usize;
    tokens.find(|inner| {
        depth += usize::from(inner.closing_bracket().is_some());
        depth -= usize::from(matches!(inner.kind, Kind::Symbol(b')' | b']' | b'}')));
        depth == 0
    })
}

/// What a selector styles, and the part of it that names an element.
fn without_pseudo_element(selector: &str) -> (Subject, Cow<'_, str>) {
    let mut tokens = Tokens::new(selector);
    let (mut colons, mut start) = (0, 0);
    while let Some(token) = tokens.next() {
        if token.kind == Kind::Symbol(b':') {
            start = if colons == 0 { token.span.start } else { start };
            colons += 1;
            continue;
        }
        if colons > 0 {
            let subject = match &*token.value(selector).to_ascii_lowercase() {
                "before" | "after" => Subject::GeneratedContent,
                // These pseudo-elements were named before `::` was.
                "first-line" | "first-letter" | "-moz-placeholder" | "-ms-input-placeholder" => {
                    Subject::OtherPseudoElement
                }
                _ if colons > 1 => Subject::OtherPseudoElement,
                _ => Subject::Element,
            };
            if subject != Subject::Element {
                // Something must take its place, or `a > ::before` would end in a combinator.
                return (subject, [&selector[..start], ANY_ELEMENT].concat().into());
            }
        }
        colons = 0;
        skip_block(&token, &mut tokens);
    }
    (Subject::Element, selector.into())
}

/// Writes a selector that our engine knows, and that matches all that the written one ever could.
struct Widener<'s> {
    rules: &'s [StyleRule<'s>],
    output: String,
    bytes_left: usize,
}

/// Where a part of a selector stands.
#[derive(Clone, Copy)]
struct Nesting {
    /// The rule that `&` stands for.
    parent: Option<RuleId>,
    /// Inside `:not()`, the whole selector matches more if this part matches less.
    is_negated: bool,
    depth: usize,
}

impl Widener<'_> {
    /// `None` if the selector is past a limit.
    fn widen(rules: &[StyleRule<'_>], selector: &str, parent: Option<RuleId>) -> Option<String> {
        let bytes_left = LONGEST_SELECTOR.checked_sub(selector.len())?;
        let mut widener =
            Widener { rules, output: String::with_capacity(selector.len()), bytes_left };
        widener.write(selector, Nesting { parent, is_negated: false, depth: 0 }, true)?;
        Some(widener.output)
    }

    /// Writes a list of selectors. In those of a rule, `> a` is taken as any `a`.
    fn write(&mut self, list: &str, nesting: Nesting, is_of_rule: bool) -> Option<()> {
        if nesting.depth > DEEPEST_NESTING {
            return None;
        }
        let (mut tokens, mut is_at_start) = (Tokens::new(list), is_of_rule);
        while let Some(token) = tokens.next() {
            match token.kind {
                Kind::Whitespace | Kind::Comment | Kind::Symbol(b'>' | b'+' | b'~')
                    if is_at_start =>
                {
                    continue;
                }
                Kind::Symbol(b'&') => self.write_parent(nesting)?,
                Kind::Symbol(b':') => self.write_pseudo_class(list, &mut tokens, nesting)?,
                _ => {
                    let end =
                        skip_block(&token, &mut tokens).map_or(token.span.end, |it| it.span.end);
                    self.output += &list[token.span.start..end];
                }
            }
            is_at_start = is_of_rule && token.kind == Kind::Symbol(b',');
        }
        Some(())
    }

    fn write_unknown(&mut self, nesting: Nesting) {
        self.output += if nesting.is_negated { NO_ELEMENT } else { ANY_ELEMENT };
    }

    fn write_parent(&mut self, nesting: Nesting) -> Option<()> {
        // A parent is only known in a widened form, and `:not(&)` would turn that into a narrow one.
        match nesting.parent.map(|id| &self.rules[id.0]) {
            Some(rule) if !nesting.is_negated && rule.selectors.len() <= self.bytes_left => {
                self.bytes_left -= rule.selectors.len();
                self.output += ":is(";
                let outer = Nesting { parent: rule.parent, depth: nesting.depth + 1, ..nesting };
                self.write(rule.selectors, outer, true)?;
                self.output += ")";
            }
            _ => self.write_unknown(nesting),
        }
        Some(())
    }

    /// Reads on after a colon.
    fn write_pseudo_class(
        &mut self,
        list: &str,
        tokens: &mut Tokens<'_>,
        nesting: Nesting,
    ) -> Option<()> {
        let token = tokens.next().filter(|it| matches!(it.kind, Kind::Ident | Kind::Function))?;
        let closing = skip_block(&token, tokens);
        let arguments = closing.as_ref().map(|it| &list[token.span.end..it.span.start]);
        let name = token.value(list).to_ascii_lowercase();
        // In `:nth-child(2 of :hover)`, neither more nor fewer matches would be the safe side.
        let is_fixed =
            |it: &str| !Tokens::new(it).any(|it| matches!(it.kind, Kind::Symbol(b':' | b'&')));
        match (&*name, arguments) {
            (
                "is" | "where" | "not" | "has" | "matches" | "-webkit-any" | "-moz-any",
                Some(inner),
            ) => {
                let function = if matches!(&*name, "not" | "has") { &name } else { "is" };
                self.output.extend([":", function, "("]);
                let is_negated = nesting.is_negated != (name == "not");
                self.write(
                    inner,
                    Nesting { is_negated, depth: nesting.depth + 1, ..nesting },
                    false,
                )?;
                self.output += ")";
            }
            ("host" | "host-context", _) if !nesting.is_negated => {
                self.output += ":has(> template[shadowrootmode])"
            }
            _ if STRUCTURAL.contains(&&*name) && arguments.is_none_or(is_fixed) => {
                let end = closing.map_or(token.span.end, |it| it.span.end);
                self.output.extend([":", &list[token.span.start..end]]);
            }
            _ => self.write_unknown(nesting),
        }
        Some(())
    }
}

/// The type, the classes and the id of a selector's last compound, if it has any: `b.c` for
/// `a > b.c[d]`. It accepts what only old browsers do, such as `.3col` and `#1`.
fn last_compound(selector: &str) -> Option<String> {
    let (mut tokens, mut compound) = (Tokens::new(selector), String::new());
    let mut previous = Kind::Whitespace;
    while let Some(token) = tokens.next() {
        let starts_compound =
            matches!(previous, Kind::Whitespace | Kind::Symbol(b'>' | b'+' | b'~' | b'|'));
        if starts_compound && !token.is_blank() {
            compound.clear();
        }
        let value = token.value(selector);
        let part = match token.kind {
            Kind::Ident if starts_compound => Some(("", &*value)),
            Kind::Ident if previous == Kind::Symbol(b'.') => Some((".", &*value)),
            Kind::Number => value.strip_prefix('.').map(|class| (".", class)),
            Kind::Hash => Some(("#", &*value)),
            _ => None,
        };
        if let Some((sign, name)) = part.filter(|it| compound.len() + it.1.len() < LONGEST_SELECTOR)
        {
            compound += sign;
            cssparser::serialize_identifier(name, &mut compound).ok()?;
        }
        if token.kind != Kind::Comment {
            previous = token.kind;
        }
        skip_block(&token, &mut tokens);
    }
    (!compound.is_empty()).then_some(compound)
}
