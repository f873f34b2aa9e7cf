//! What to tell about the element, the attribute or the rule under the cursor, in Markdown.

use std::fmt::Write;
use std::ops::Range;

use super::{descriptions, has_cursor, items_at, start_tag, vocabulary, with_tree};
use crate::check::Rule;
use crate::check::intent::{Element, Item};
use crate::source::Span;
use crate::spec::{Name, Namespace, Traits, obsolete_advice};
use crate::{Document, reading};

/// A longer list of keywords is left to completion.
const MOST_LISTED: usize = 24;

/// See [`hover`].
#[derive(Debug)]
pub struct Hover {
    /// The word that it is about.
    pub span: Range<usize>,
    /// It holds none of the page's own words but known names.
    pub markdown: String,
}

/// About the name of an element or an attribute, or a rule's code in a comment that silences it.
pub fn hover(document: &Document, cursor: usize) -> Option<Hover> {
    with_tree(document, |tree| {
        let (span, markdown) = items_at(tree, cursor).find_map(|item| {
            if item.name() == Name::NONE {
                return rule_in_comment(item, cursor);
            }
            if has_cursor(item.name_span(), cursor) {
                return Some((item.name_span(), about_element(item)?));
            }
            let element = start_tag(item)?;
            let name = element.attributes().iter().find(|it| has_cursor(it.name, cursor))?.name;
            Some((name, about_attribute(element, &name.of(tree.text()).to_ascii_lowercase())?))
        })?;
        Some(Hover { span: span.range(), markdown })
    })
}

/// What a rule finds and why, with its examples.
pub fn explain(rule: Rule) -> String {
    // A name such as `<p>` in prose would be taken for a tag.
    let prose = |text: &str| {
        let parts = text.split('`').enumerate();
        let escaped =
            parts.map(|(at, it)| if at % 2 == 0 { it.replace('<', "\\<") } else { it.into() });
        escaped.collect::<Vec<_>>().join("`")
    };
    let mut text = format!("**{}** ({}): {}", rule.code(), rule.group(), prose(rule.summary()));
    if !rule.reason().is_empty() {
        _ = write!(text, "\n\n{}", prose(rule.reason()));
    }
    for (title, example) in [("Wrong", rule.bad_example()), ("Right", rule.good_example())] {
        if !example.is_empty() {
            _ = write!(
                text,
                "\n\n{title}:\n```html\n{}\n```",
                example.trim_end().replace('\0', "\u{2400}")
            );
        }
    }
    if !rule.wcag().is_empty() {
        _ = write!(text, "\n\nWCAG {}", rule.wcag().join(", "));
    }
    text
}

fn rule_in_comment(comment: Item<'_>, cursor: usize) -> Option<(Span, String)> {
    reading::directive(comment.source()).filter(|(word, _)| word.starts_with("tureen-"))?;
    let text = comment.tree().text();
    let is_in_code = |it: char| it.is_ascii_alphanumeric() || it == '-';
    let start = text[..cursor].trim_end_matches(is_in_code).len();
    let code = text[start..].split(|it| !is_in_code(it)).next()?.trim_end_matches('-');
    Some((Span::new(start, start + code.len()), explain(Rule::from_code(code)?)))
}

fn about_element(tag: Item<'_>) -> Option<String> {
    let name = Some(tag.lower_case_name()).filter(|_| !tag.is_component())?;
    let namespace = tag.tree().element(tag.id()).namespace();
    if let Some(advice) = obsolete_advice(name).filter(|_| namespace == Namespace::Html) {
        let advice = advice.replace('<', "`<").replace('>', ">`");
        return Some(format!("`<{name}>` is obsolete: {advice}."));
    }
    let mut text = format!("`<{name}>`: {}", descriptions::of_element(namespace, name)?);
    if tag.name().is(Traits::VOID) {
        text += "\n\nIt has no content and no end tag.";
    }
    Some(text)
}

fn about_attribute(element: Element<'_>, name: &str) -> Option<String> {
    let is_on_any = name == "role" || name.starts_with("aria-") || name.starts_with("data-");
    if !is_on_any && !vocabulary::plain_attributes(element).contains(&name) {
        return None;
    }
    let description = descriptions::of_attribute(element.lower_case_name(), name)?;
    let mut text =
        format!("`{}`: {description}", if name.starts_with("data-") { "data-*" } else { name });
    let keywords = vocabulary::keywords(element, name);
    if (1..=MOST_LISTED).contains(&keywords.len()) {
        _ = write!(text, "\n\nValues: `{}`", keywords.join("`, `"));
    }
    Some(text)
}
