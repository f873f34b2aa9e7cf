//! What a page's `style` elements and attributes may do to its whitespace.
//!
//! There is no cascade here. Every rule that could ever apply counts, whatever its media query,
//! state or specificity, and a rule can only raise a doubt.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::HashSet;
use std::ops::Deref;

use super::statements::{Statement, Statements};
use crate::names::Name;
use crate::tokenizer::NameKey;
use crate::{Attribute, Document, Node, Selector, probe};

/// Each rule costs a pass over the nodes. Past this many, a rule is taken to match everything.
const MOST_RULES: usize = 2000;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Doubts(u8);

impl Doubts {
    const NONE: Doubts = Doubts(0);
    /// May sit on a line with its neighbours.
    pub const INLINE_OUTSIDE: Doubts = Doubts(1);
    /// Its content may share a line with something else.
    pub const INLINE_INSIDE: Doubts = Doubts(2);
    /// May be hidden or out of the flow.
    pub const SKIPPED: Doubts = Doubts(4);
    pub const PRESERVES: Doubts = Doubts(8);
    /// For `::before` and `::after`: that there is content, and that it is a block.
    const GENERATES: Doubts = Doubts(16);
    const BLOCK: Doubts = Doubts(32);
    const OUT_OF_FLOW: Doubts = Doubts(64);

    pub fn has(self, any: Doubts) -> bool {
        self.0 & any.0 != 0
    }

    const fn or(self, other: Doubts) -> Doubts {
        Doubts(self.0 | other.0)
    }

    fn on_element(self) -> Doubts {
        Doubts(self.0 & 15)
    }

    fn on_generated_content(self) -> Doubts {
        let is_apart = self.has(Doubts::BLOCK.or(Doubts::OUT_OF_FLOW));
        if self.has(Doubts::GENERATES) && !is_apart { Doubts::INLINE_INSIDE } else { Doubts::NONE }
    }

    fn of(property: &str, value: &str) -> Doubts {
        const INLINE: Doubts = Doubts::INLINE_OUTSIDE.or(Doubts::INLINE_INSIDE);
        let is = |name: &str| property.eq_ignore_ascii_case(name);
        let value = || value.split(['!', '/']).next().unwrap_or(value).trim();
        let any = |values: &str| {
            let value = value();
            values.split_ascii_whitespace().any(|it| it.eq_ignore_ascii_case(value))
        };
        if is("display") {
            match value() {
                _ if any("block flex grid table list-item flow-root") => Doubts::BLOCK,
                _ if any(
                    "-webkit-box -webkit-flex -moz-box -moz-flex -ms-flexbox -ms-grid box",
                ) =>
                {
                    Doubts::NONE
                }
                _ if any("none") => Doubts::SKIPPED,
                value if value.contains("inline-") || value.starts_with("table-") => {
                    Doubts::INLINE_OUTSIDE
                }
                _ => INLINE,
            }
        } else if is("float") && !any("none") || is("position") && !any("static relative sticky") {
            Doubts::SKIPPED.or(Doubts::OUT_OF_FLOW)
        } else if is("white-space") || is("white-space-collapse") {
            let collapses = any("normal nowrap no-wrap collapse inherit initial unset revert");
            if collapses { Doubts::NONE } else { Doubts::PRESERVES }
        } else if is("content") && !any("none normal") {
            Doubts::GENERATES
        } else if is("all") {
            INLINE
        } else {
            Doubts::NONE
        }
    }
}

/// The doubts about each node.
pub(super) fn doubts(document: &Document) -> Vec<Doubts> {
    let mut doubts = vec![Doubts::NONE; document.node_count()];
    let (mut rules, style_key) = (Vec::new(), NameKey::of("style"));
    for node in
        (0..document.node_count() as u32).map(|id| document.at(id)).filter(|it| it.is_element())
    {
        if node.record().name.local() == Name::STYLE {
            read(&node.text_content(), &mut rules);
        } else if let Some(style) = node.find_keyed("style", style_key).map(Attribute::value) {
            doubts[node.id as usize] = read(&style, &mut rules);
        }
    }
    if !rules.is_empty() {
        apply(document, &rules, &mut doubts);
    }
    doubts
}

/// Returns the doubts that declarations outside any rule raise, and adds the rules.
fn read(css: &str, rules: &mut Vec<(String, Doubts)>) -> Doubts {
    let mut open = vec![(Cow::Borrowed(""), Doubts::NONE)];
    for statement in Statements::new(css) {
        let last = open.len() - 1;
        match statement {
            Statement::Declaration(property, value) => {
                open[last].1 = open[last].1.or(Doubts::of(property, value));
            }
            Statement::Open(head) => {
                open.push((selector_within(&open[last].0, head), Doubts::NONE))
            }
            Statement::Close if last > 0 => close_rule(open.pop(), rules),
            Statement::Close => {}
        }
    }
    while open.len() > 1 {
        close_rule(open.pop(), rules);
    }
    open[0].1
}

fn close_rule(rule: Option<(Cow<'_, str>, Doubts)>, rules: &mut Vec<(String, Doubts)>) {
    let matters =
        |doubts: Doubts| doubts.on_element() != Doubts::NONE || doubts.has(Doubts::GENERATES);
    rules.extend(
        rule.filter(|it| matters(it.1)).map(|(selector, doubts)| (selector.into_owned(), doubts)),
    );
}

/// A nested rule without `&` is taken to match anywhere.
fn selector_within<'c>(outer: &Cow<'c, str>, head: &'c str) -> Cow<'c, str> {
    // A longer parent would be copied into each of its rules.
    let is_short = outer.len() < 200;
    match head {
        _ if head.starts_with('@') => {
            if is_short {
                outer.clone()
            } else {
                "*".into()
            }
        }
        _ if outer.is_empty() => head.into(),
        _ => head.replace('&', &format!(":is({})", if is_short { outer } else { "*" })).into(),
    }
}

fn apply(document: &Document, rules: &[(String, Doubts)], doubts: &mut [Doubts]) {
    let words = LazyCell::new(|| words_of(document));
    let (mut seen, mut everywhere) = (HashSet::new(), Doubts::NONE);
    for (list, declared) in rules {
        let list = &without_comments(list);
        for written in split_list(list).filter(|written| could_match(written, &words)) {
            let (selector, raised) = match without_states(written) {
                (selector, Subject::Element) => (selector, declared.on_element()),
                (selector, Subject::Generated) => (selector, declared.on_generated_content()),
                (_, Subject::Part) => continue,
            };
            if raised == Doubts::NONE {
                continue;
            } else if seen.len() >= MOST_RULES {
                everywhere = everywhere.or(raised);
            } else if let Ok(parsed) = Selector::parse(&selector)
                && seen.insert((selector, raised.0))
            {
                let raise = |node: Node<'_>| {
                    doubts[node.id as usize] = doubts[node.id as usize].or(raised);
                };
                document.select(&parsed).for_each(raise);
            }
        }
    }
    doubts.iter_mut().for_each(|doubt| *doubt = doubt.or(everywhere));
}

/// Letter case is ignored for quirks mode, and a collision only costs a search.
fn word_key(word: &str) -> usize {
    let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte | 0x20)).wrapping_mul(0x0100_0193);
    (word.bytes().fold(0, mix) >> 16) as usize
}

/// A filter of the classes and ids in use. Most rules of a page are for other pages.
fn words_of(document: &Document) -> Vec<bool> {
    let mut words = vec![false; 1 << 16];
    let (text, [class, id]) = (document.source(), ["class", "id"].map(NameKey::of));
    for attribute in &document.tree.tape.attributes {
        if attribute.is_named(text, "class", class) || attribute.is_named(text, "id", id) {
            let value = attribute.decoded_value(text);
            value.split_ascii_whitespace().for_each(|word| words[word_key(word)] = true);
        }
    }
    words
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '-' | '_') || !character.is_ascii()
}

fn could_match(selector: &str, words: &impl Deref<Target = Vec<bool>>) -> bool {
    let certain = selector.split(['(', '[']).next().unwrap_or(selector);
    let name = |at: usize| certain[at + 1..].split(|it| !is_name_character(it)).next();
    let mut names = certain.match_indices(['.', '#']).filter_map(|(at, _)| name(at));
    probe::step();
    certain.contains('\\') || names.all(|name| words[word_key(name)])
}

fn without_comments(css: &str) -> String {
    let mut parts = css.split("/*");
    let first = parts.next().unwrap_or_default();
    std::iter::once(first).chain(parts.filter_map(|part| Some(part.split_once("*/")?.1))).collect()
}

fn split_list(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0usize;
    list.split(move |character| {
        match character {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        character == ',' && depth == 0
    })
}

enum Subject {
    Element,
    Generated,
    /// Any other pseudo-element.
    Part,
}

/// The selector without its pseudo-element, and as if every state that a user can cause held.
fn without_states(written: &str) -> (String, Subject) {
    const STATES: &str = "hover focus focus-within focus-visible active visited target checked \
        valid invalid in-range out-of-range open popover-open fullscreen defined scope";
    let (mut selector, mut rest) =
        (String::new(), written.trim().trim_start_matches(['>', '+', '~']));
    while let Some((before, after)) = rest.split_once(':') {
        selector += before;
        let is_element = after.starts_with(':');
        let tail = after.trim_start_matches(':').trim_start_matches(is_name_character);
        let name = after[..after.len() - tail.len()].trim_start_matches(':').to_ascii_lowercase();
        match &*name {
            _ if before.ends_with('\\') => {
                selector.extend([":", &after[..after.len() - tail.len()]])
            }
            "before" | "after" => return (selector + ":is(*)", Subject::Generated),
            "first-line" | "first-letter" => return (selector, Subject::Part),
            _ if is_element => return (selector, Subject::Part),
            // Under `:not`, the state that matches is the one without.
            _ if STATES.split(' ').any(|it| it == name) && !selector.ends_with(":not(") => {
                selector += ":is(*)";
            }
            _ => selector.extend([":", &name]),
        }
        rest = tail;
    }
    (selector + rest, Subject::Element)
}
