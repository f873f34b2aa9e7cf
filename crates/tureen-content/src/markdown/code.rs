//! Blocks of code, and their language.

use tureen_core::Node;
use tureen_core::render::{ElementName, ShownEdge};

use super::convert::{Collecting, Converter, Walk, is_block, skip, wrapper_of};
use super::inline::Anchor;
use super::marks::Style;
use super::places::Collected;
use crate::style::any_class;

/// What highlighters put before the name of the language in a class.
const LANGUAGE_PREFIXES: [&str; 5] =
    ["language-", "lang-", "highlight-source-", "highlight-text-", "highlight-"];
/// Classes that the name of the language comes after, as in `sourceCode python`.
const BEFORE_LANGUAGE: [&str; 3] = ["sourceCode", "brush:", "hljs"];
const NO_LANGUAGE: [&str; 5] = ["none", "default", "plaintext", "nohighlight", "undefined"];
const LONGEST_LANGUAGE: usize = 32;

/// Wrappers further out than this say nothing about the code.
const WRAPPERS: usize = 2;

impl<'d> Converter<'_, 'd> {
    pub fn add_code(&mut self, pre: Node<'d>, walk: &mut Walk<'d, '_>) {
        let (text, anchors) = self.read_code(pre, walk);
        let text = text.as_str();
        if self.collecting != Collecting::Paragraph {
            self.inline.begin(Style::Code, pre.id());
            for line in text.lines() {
                self.inline.add_text(&line.replace('\t', "    "), pre.id());
                self.end_block();
            }
            return self.inline.end(pre.id());
        }
        // An empty `pre` is most often a place for a script to write to.
        if !text.trim_ascii().is_empty()
            || code_in(pre).is_some() && pre.attributes().next().is_none()
        {
            self.output.add_code(Collected { text, anchors: &anchors }, &language_of(pre));
        }
    }

    /// Takes the walk to the end of the `pre`.
    fn read_code(&self, pre: Node<'d>, walk: &mut Walk<'d, '_>) -> (String, Vec<Anchor>) {
        let (mut text, mut anchors) = (String::new(), Vec::new());
        let depth = walk.depth();
        // Where a highlighter makes a block of each line, that ends the line once more.
        let mut owes_line_end = false;
        while let Some(edge) = walk.next().filter(|_| walk.depth() >= depth) {
            match edge {
                ShownEdge::Text(it) => {
                    let data = it.node().data().unwrap_or_default();
                    if std::mem::take(&mut owes_line_end) && !data.starts_with('\n') {
                        text.push('\n');
                    }
                    anchors.push(Anchor { at: text.len(), node: it.node().id() });
                    push_code(&mut text, &data);
                }
                ShownEdge::Enter(it) if it.name() == ElementName::BR => {
                    text.push_str(if std::mem::take(&mut owes_line_end) { "\n\n" } else { "\n" });
                }
                ShownEdge::Enter(it)
                    if it.name() == ElementName::BUTTON
                        || is_gutter(it.node())
                        || self.is_passed_over(it.node(), walk) =>
                {
                    skip(walk);
                }
                ShownEdge::Enter(it) | ShownEdge::Leave(it) => {
                    owes_line_end |= is_block(it) && !text.is_empty() && !text.ends_with('\n');
                }
            }
        }
        if anchors.is_empty() {
            anchors.push(Anchor { at: 0, node: pre.id() });
        }
        (text, anchors)
    }
}

/// Control characters are dropped, as they could drive a terminal or end the line for a renderer.
fn push_code(text: &mut String, data: &str) {
    let is_dropped = |byte: u8| (byte < b' ') & (byte != b'\n') & (byte != b'\t');
    if data.bytes().fold(false, |any, it| any | is_dropped(it)) {
        text.extend(data.chars().filter(|&it| !u8::try_from(it).is_ok_and(is_dropped)));
    } else {
        text.push_str(data);
    }
}

/// Whether the element holds the numbers of the lines of some code.
pub(super) fn is_gutter(element: Node<'_>) -> bool {
    any_class(element, |class| {
        matches!(
            class,
            "linenos"
                | "lineno"
                | "line-number"
                | "line-numbers-rows"
                | "rouge-gutter"
                | "ln"
                | "lnt"
        ) || class == "gutter"
            && element.next_element_sibling().is_some_and(|it| it.has_class("code"))
    })
}

fn code_in(pre: Node<'_>) -> Option<Node<'_>> {
    pre.children().find(|it| it.element_name() == ElementName::CODE)
}

fn language_of(pre: Node<'_>) -> String {
    let around = std::iter::successors(Some(pre), |&it| wrapper_of(it)).take(1 + WRAPPERS);
    let language = code_in(pre).into_iter().chain(around).find_map(|node| {
        let is_own = pre.contains(node);
        // On a wrapper, `lang-en` and `data-lang` may be about the prose.
        let is_for_code =
            is_own || any_class(node, |it| it.contains("highlight") || it.contains("code"));
        language_named_by(node, is_own).filter(|_| is_for_code)
    });
    let is_name = |it: &String| {
        it.len() <= LONGEST_LANGUAGE
            && !it.contains(|it: char| {
                it.is_whitespace() || it.is_control() || "`\\&<>\"".contains(it)
            })
            && !NO_LANGUAGE.contains(&it.as_str())
    };
    language.filter(is_name).unwrap_or_default()
}

fn language_named_by(node: Node<'_>, is_own: bool) -> Option<String> {
    let class = node.attribute("class").unwrap_or_default();
    let classes = class.split_ascii_whitespace();
    let prefixed = || {
        LANGUAGE_PREFIXES
            .iter()
            .find_map(|prefix| classes.clone().find_map(|it| it.strip_prefix(prefix)))
    };
    let following = || {
        let name = classes.clone().skip_while(|it| !BEFORE_LANGUAGE.contains(it)).nth(1);
        name.or_else(|| class.strip_prefix("brush:")).filter(|_| is_own)?.split(';').next()
    };
    let in_attribute = || node.attribute("data-lang").or_else(|| node.attribute("data-language"));
    prefixed()
        .map(str::to_owned)
        .or_else(|| in_attribute().map(String::from))
        .or_else(|| following().map(str::to_owned))
}
