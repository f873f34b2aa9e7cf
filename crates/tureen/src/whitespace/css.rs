//! What a page's `style` elements and attributes may do to its whitespace.
//!
//! There is no cascade here. Every rule that could ever apply counts, whatever its media query,
//! state or specificity, and a rule can only raise a doubt.

use std::collections::HashSet;

use cssparser::{ParseError, Parser, Token};

use crate::names::Name;
use crate::{Document, Node, Selector, probe};

/// Each rule costs a pass over the nodes. Past this many, a rule is taken to match everything.
const MOST_RULES: usize = 2000;
const DEEPEST_NESTING: usize = 16;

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
        let value = value.split('!').next().unwrap_or(value).trim();
        let any = |values: &str| values.split(' ').any(|it| it.eq_ignore_ascii_case(value));
        if is("display") {
            match value {
                _ if any("block flex grid table list-item flow-root") => Doubts::BLOCK,
                _ if any(
                    "-webkit-box -webkit-flex -moz-box -moz-flex -ms-flexbox -ms-grid box",
                ) =>
                {
                    Doubts::NONE
                }
                _ if any("none") => Doubts::SKIPPED,
                _ if value.contains("inline-") || value.starts_with("table-") => {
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
    let mut rules = Vec::new();
    for node in (0..document.node_count() as u32).map(|id| document.at(id)) {
        if node.record().name.local() == Name::STYLE {
            read_block(&mut Parser::new(&node.text_content()), "", 0, &mut rules);
        } else if let Some(style) = node.attribute("style") {
            doubts[node.id as usize] = read_block(&mut Parser::new(&style), "", 0, &mut rules);
        }
    }
    if !rules.is_empty() {
        apply(document, &rules, &mut doubts);
    }
    doubts
}

/// Returns the doubts that a block's own declarations raise, and adds the rules inside it.
fn read_block(
    css: &mut Parser<'_>,
    selector: &str,
    depth: usize,
    rules: &mut Vec<(String, Doubts)>,
) -> Doubts {
    let mut own = Doubts::NONE;
    loop {
        css.skip_whitespace();
        let start = css.position();
        let (mut end, mut opens_block, mut is_last) = (start, false, false);
        loop {
            match css.next() {
                Ok(Token::Semicolon | Token::CDO | Token::CDC) => break,
                Ok(Token::CurlyBracketBlock) => opens_block = true,
                Ok(_) => {
                    css.skip_whitespace();
                    end = css.position();
                    continue;
                }
                Err(_) => is_last = true,
            }
            break;
        }
        let head = css.slice(start..end);
        if opens_block && depth < DEEPEST_NESTING {
            own = own.or(read_rule(css, head, selector, depth, rules));
        } else if let Some((property, value)) = head.split_once(':') {
            own = own.or(Doubts::of(property.trim_end(), value));
        }
        if is_last {
            return own;
        }
    }
}

/// Returns the doubts that belong to the rule around this one, as those of a nested `@media` do.
fn read_rule(
    css: &mut Parser<'_>,
    head: &str,
    outer: &str,
    depth: usize,
    rules: &mut Vec<(String, Doubts)>,
) -> Doubts {
    let is_at_rule = head.starts_with('@');
    let nested;
    let selector = match head {
        _ if is_at_rule && head.contains("keyframes") => return Doubts::NONE,
        _ if is_at_rule => outer,
        _ if outer.is_empty() => head,
        _ => {
            // A longer parent would be copied into each of its rules.
            let parent = if outer.len() < 200 { format!(":is({outer})") } else { ":is(*)".into() };
            nested = head.replace('&', &parent);
            &nested
        }
    };
    let read =
        |css: &mut Parser<'_>| Ok::<_, ParseError<()>>(read_block(css, selector, depth + 1, rules));
    let doubts = css.parse_nested_block(read).unwrap_or_default();
    if is_at_rule {
        return doubts;
    }
    if doubts.on_element() != Doubts::NONE || doubts.has(Doubts::GENERATES) {
        rules.push((selector.to_owned(), doubts));
    }
    Doubts::NONE
}

fn apply(document: &Document, rules: &[(String, Doubts)], doubts: &mut [Doubts]) {
    let words = words_of(document);
    let (mut seen, mut everywhere) = (HashSet::new(), Doubts::NONE);
    for (list, declared) in rules {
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
    for node in document.root().descendants().filter(|node| node.is_element()) {
        for value in [node.attribute("class"), node.attribute("id")].into_iter().flatten() {
            value.split_ascii_whitespace().for_each(|word| words[word_key(word)] = true);
        }
    }
    words
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '-' | '_') || !character.is_ascii()
}

fn could_match(selector: &str, words: &[bool]) -> bool {
    let certain = selector.split(['(', '[']).next().unwrap_or(selector);
    let name = |at: usize| certain[at + 1..].split(|it| !is_name_character(it)).next();
    let mut names = certain.match_indices(['.', '#']).filter_map(|(at, _)| name(at));
    probe::step();
    certain.contains('\\') || names.all(|name| words[word_key(name)])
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
        valid invalid in-range out-of-range open popover-open fullscreen defined";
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
