//! What a page's `style` elements and attributes may do to its whitespace.
//!
//! There is no cascade here. Every rule that could ever apply counts, whatever its media query,
//! state or specificity, and a rule can only add an effect. Where a selector is not understood, or
//! would cost too much, it is taken to match more elements, never fewer ([`selectors`]).

mod names;
mod selectors;

use std::borrow::Cow;

use self::selectors::{Search, Subject};
use crate::css::{self, Declaration, Statement};
use crate::spec::Name;
use crate::tokenizer::NameKey;
use crate::{Document, Node, NodeKind, probe};

/// The things that CSS may do to an element, of those that decide whether whitespace shows.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
pub(super) struct StyleEffects(u8);

pub(super) use StyleEffects as Doubts;

impl StyleEffects {
    const NONE: Self = Self(0);
    /// It may sit on a line with its neighbours.
    pub const INLINE_OUTSIDE: Self = Self(1);
    /// Its content may share a line with something else.
    pub const INLINE_INSIDE: Self = Self(1 << 1);
    /// It may be hidden or out of the flow.
    pub const SKIPPED: Self = Self(1 << 2);
    /// Its whitespace may show as it is written.
    pub const PRESERVES: Self = Self(1 << 3);

    // The rest only serve to work out those above.
    const HAS_CONTENT: Self = Self(1 << 4);
    const BLOCK: Self = Self(1 << 5);
    const OUT_OF_FLOW: Self = Self(1 << 6);
    const ANIMATED: Self = Self(1 << 7);

    const INLINE: Self = Self::INLINE_OUTSIDE.or(Self::INLINE_INSIDE);
    const ON_ELEMENTS: Self = Self::INLINE.or(Self::SKIPPED).or(Self::PRESERVES);

    pub fn has(self, any: Self) -> bool {
        self.0 & any.0 != 0
    }

    const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// With the effects of the page's `@keyframes`, if the declarations start an animation.
    fn with_animations(self, keyframes: Self) -> Self {
        // A frame that makes a block, or floats it, says nothing about the other frames.
        let lasting = Self(keyframes.0 & Self::ON_ELEMENTS.or(Self::HAS_CONTENT).0);
        if self.has(Self::ANIMATED) { self.or(lasting) } else { self }
    }

    /// What declarations with these effects do to the element that a selector names.
    fn on(self, subject: Subject) -> Self {
        let is_inline_content =
            self.has(Self::HAS_CONTENT) && !self.has(Self::BLOCK.or(Self::OUT_OF_FLOW));
        match subject {
            Subject::Element => Self(self.0 & Self::ON_ELEMENTS.0),
            Subject::GeneratedContent if is_inline_content => Self::INLINE_INSIDE,
            Subject::GeneratedContent | Subject::OtherPseudoElement => Self::NONE,
        }
    }

    #[inline]
    fn of(declaration: &Declaration<'_>) -> Self {
        let is = |name: &str| declaration.property.eq_ignore_ascii_case(name);
        let is_one_of = |words: &[&str]| {
            declaration
                .keyword()
                .is_some_and(|it| words.iter().any(|word| it.eq_ignore_ascii_case(word)))
        };
        if is("display") {
            declaration.keyword().map_or(Self::INLINE, |it| Self::of_display(&it))
        } else if is("float") && !is_one_of(&["none"])
            || is("position") && !is_one_of(&["static", "relative", "sticky"])
        {
            Self::SKIPPED.or(Self::OUT_OF_FLOW)
        } else if (is("white-space") || is("white-space-collapse")) && !is_one_of(COLLAPSING) {
            Self::PRESERVES
        } else if is("content") && !is_one_of(&["none", "normal"]) {
            Self::HAS_CONTENT
        } else if is("animation") || is("animation-name") {
            Self::ANIMATED
        } else if is("all") {
            Self::INLINE
        } else {
            Self::NONE
        }
    }

    fn of_display(keyword: &str) -> Self {
        let has_capitals = keyword.bytes().any(|byte| byte.is_ascii_uppercase());
        let lower_case: Cow<'_, str> =
            if has_capitals { keyword.to_ascii_lowercase().into() } else { keyword.into() };
        match &*lower_case {
            "block" | "flex" | "grid" | "table" | "list-item" | "flow-root" => Self::BLOCK,
            // These are blocks too, but only in the browsers that know them.
            "-webkit-box" | "-webkit-flex" | "-moz-box" | "-moz-flex" | "-ms-flexbox"
            | "-ms-grid" | "box" => Self::NONE,
            "none" => Self::SKIPPED,
            other if other.contains("inline-") || other.starts_with("table-") => {
                Self::INLINE_OUTSIDE
            }
            _ => Self::INLINE,
        }
    }
}

/// The values of `white-space` that preserve no more than the element's parent does.
const COLLAPSING: &[&str] =
    &["normal", "nowrap", "no-wrap", "collapse", "inherit", "initial", "unset", "revert"];

/// The effects on the elements of a tree, in tree order. They also hold for a later version of the
/// tree, if that was verified to differ only in whitespace and comments.
#[derive(Default)]
pub(super) struct ElementEffects {
    effects: Vec<StyleEffects>,
    can_be_reused: bool,
}

impl ElementEffects {
    /// Works them out, unless they are known from an earlier version of the document.
    pub fn of(&mut self, document: &Document) -> &[StyleEffects] {
        let are_elements = || document.tree.nodes.iter().map(|it| it.kind == NodeKind::Element);
        let count = || are_elements().filter(|&is_element| is_element).count();
        if !self.can_be_reused || self.effects.len() != count() || probe::plain() {
            let (of_nodes, reads_text) = style_effects(document);
            let mut are_elements = are_elements();
            (self.effects, self.can_be_reused) = (of_nodes, !reads_text);
            self.effects.retain(|_| are_elements.next() == Some(true));
        }
        &self.effects
    }
}

/// The effects on each node, by its id, and whether they may depend on the text of the page.
fn style_effects(document: &Document) -> (Vec<StyleEffects>, bool) {
    let (mut sheets, mut styled, style_key) = (Vec::new(), Vec::new(), NameKey::of("style"));
    for node in
        (0..document.node_count() as u32).map(|id| document.at(id)).filter(|it| it.is_element())
    {
        if node.record().name.local() == Name::STYLE {
            sheets.push(sheet_of(node));
        } else if let Some(style) = node.find_keyed("style", style_key) {
            let add = |all: StyleEffects, it| all.or(StyleEffects::of(&it));
            styled.push((node.id, css::declarations(&style.value()).fold(StyleEffects::NONE, add)));
        }
    }
    let mut rules = Rules::default();
    sheets.iter().for_each(|sheet| rules.read(sheet));

    let mut effects = vec![StyleEffects::NONE; document.node_count()];
    for (node, declared) in styled {
        effects[node as usize] = declared.with_animations(rules.keyframes).on(Subject::Element);
    }
    let mut search = Search::new(document, &rules.style_rules, &mut effects);
    for &(rule, declared) in &rules.blocks {
        search.apply(rule, declared.with_animations(rules.keyframes));
    }
    let reads_text = search.finish();
    (effects, reads_text)
}

/// Only an element's own text is its sheet. In SVG, a `style` can hold other elements too.
fn sheet_of(style: Node<'_>) -> Cow<'_, str> {
    let mut texts = style.children().filter(|it| it.kind() == NodeKind::Text).map(Node::text_data);
    let mut sheet = texts.next().unwrap_or_default();
    texts.for_each(|more| sheet.to_mut().push_str(&more));
    sheet
}

/// An index into [`Rules::style_rules`].
#[derive(Clone, Copy)]
struct RuleId(usize);

struct StyleRule<'c> {
    selectors: &'c str,
    /// The rule that `&` stands for.
    parent: Option<RuleId>,
}

/// What the declarations in a block are for.
#[derive(Clone, Copy)]
enum Target {
    /// The top of a sheet, or an at-rule there, such as `@font-face`.
    NoElement,
    Rule(RuleId),
    Keyframes,
}

/// What the style sheets of a page declare.
#[derive(Default)]
struct Rules<'c> {
    style_rules: Vec<StyleRule<'c>>,
    /// The blocks that have an effect. A `@media` inside a rule is a second block of that rule.
    blocks: Vec<(RuleId, StyleEffects)>,
    /// The effects of all frames of all animations.
    keyframes: StyleEffects,
}

impl<'c> Rules<'c> {
    fn read(&mut self, sheet: &'c str) {
        let (mut target, mut effects) = (Target::NoElement, StyleEffects::NONE);
        let mut outer_blocks = Vec::new();
        for statement in css::rules(sheet) {
            let inner = match statement {
                Statement::Declaration(declaration) => {
                    effects = effects.or(StyleEffects::of(&declaration));
                    continue;
                }
                Statement::Close => {
                    if let Some(outer) = outer_blocks.pop() {
                        self.close(target, effects);
                        (target, effects) = outer;
                    }
                    continue;
                }
                Statement::OpenRule(selectors) => self.open_rule(selectors, target),
                Statement::OpenAtRule(name) => match &*name.to_ascii_lowercase() {
                    name if name.ends_with("keyframes") => Target::Keyframes,
                    // Its own declarations are for the root of the scope, which may be any element.
                    "scope" => self.open_rule("*", target),
                    _ => target,
                },
            };
            outer_blocks.push((target, effects));
            (target, effects) = (inner, StyleEffects::NONE);
        }
        self.close(target, effects);
        outer_blocks.into_iter().for_each(|(target, effects)| self.close(target, effects));
    }

    fn open_rule(&mut self, selectors: &'c str, outer: Target) -> Target {
        let parent = match outer {
            Target::Keyframes => return outer,
            Target::NoElement => None,
            Target::Rule(parent) => Some(parent),
        };
        self.style_rules.push(StyleRule { selectors, parent });
        Target::Rule(RuleId(self.style_rules.len() - 1))
    }

    fn close(&mut self, target: Target, effects: StyleEffects) {
        match target {
            Target::Rule(rule) if effects != StyleEffects::NONE => {
                self.blocks.push((rule, effects))
            }
            Target::Keyframes => self.keyframes = self.keyframes.or(effects),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests;
