//! Tidying and comparing the short texts of metadata.

use std::borrow::Cow;

use tureen_core::render::{Display, ElementName as Name, ShownEdge};
use tureen_core::{Document, Node, find_any};

use crate::spaces::is_collapsed;

/// No title or name has more nodes than this. The limit keeps nested candidates linear.
const MOST_STEPS: usize = 200;

/// Collapses whitespace, and drops soft hyphens and other characters that take no room.
pub(super) fn one_line(text: &str) -> Cow<'_, str> {
    // All other spaces, control characters and characters that take no room start with these.
    const DOUBTFUL: [u8; 6] = [0x7F, 0xC2, 0xE1, 0xE2, 0xE3, 0xEF];
    let text = text.trim_ascii();
    let next_doubt = |at: usize, limit: u8| find_any(text.as_bytes(), at, limit, DOUBTFUL);
    if next_doubt(0, b' ').is_none() && is_collapsed(text) {
        return text.into();
    }
    let (mut line, mut copied) = (String::with_capacity(text.len()), 0);
    while let Some(at) = next_doubt(copied, b' ' + 1)
        && let Some(character) = text[at..].chars().next()
    {
        line.push_str(&text[copied..at]);
        copied = at + character.len_utf8();
        match character {
            '\u{AD}' | '\u{200B}' | '\u{FEFF}' => {}
            _ if !character.is_whitespace() && !character.is_control() => line.push(character),
            _ if line.is_empty() || line.ends_with(' ') => {}
            _ => line.push(' '),
        }
    }
    line.push_str(&text[copied..]);
    line.truncate(line.trim_end().len());
    line.into()
}

/// Templates often escape a text once too often, which leaves `&amp;` or `&#8217;` in it.
pub(super) fn unescaped(text: &str) -> String {
    let is_reference = |rest: &str| {
        let name = rest.bytes().take_while(|it| it.is_ascii_alphanumeric() || *it == b'#').count();
        name > 1 && rest[name..].starts_with(';')
    };
    if text.split('&').skip(1).any(is_reference)
        && let Ok(document) = Document::parse(text.replace('<', "&lt;"))
    {
        return one_line(&document.root().text_content()).into();
    }
    one_line(text).into()
}

/// What a reader sees of a small element, on one line. A link to the element itself, such as the
/// `¶` after a heading, is left out.
pub(super) fn shown_text(element: Node<'_>) -> String {
    let (mut text, mut walk) = (String::new(), element.shown());
    for _ in 0..MOST_STEPS {
        match walk.next() {
            None => break,
            Some(ShownEdge::Text(it)) => {
                // Elements that CSS sets on lines of their own often have no space between them.
                let more = it.node().data().unwrap_or_default();
                let is_word = |word: &str| word.len() > 3 && word.ends_with(char::is_lowercase);
                if more.starts_with(char::is_uppercase)
                    && text.rsplit(' ').next().is_some_and(is_word)
                {
                    text.push(' ');
                }
                text += &more;
            }
            Some(ShownEdge::Enter(it))
                if matches!(it.name(), Name::SVG | Name::BUTTON | Name::RT) =>
            {
                walk.skip_children();
            }
            Some(ShownEdge::Enter(it)) if it.name() == Name::A && is_sign(it.node()) => {
                walk.skip_children();
            }
            Some(ShownEdge::Enter(it) | ShownEdge::Leave(it)) => {
                if !matches!(it.display(), Display::Inline | Display::BreakOpportunity) {
                    text.push(' ');
                }
            }
        }
    }
    one_line(&text).into()
}

fn is_sign(link: Node<'_>) -> bool {
    link.index_range().len() <= 3 && matches!(link.text_content().trim(), "¶" | "#" | "§" | "🔗")
}

pub(super) fn is_url(text: &str) -> bool {
    ["http:", "https:", "www.", "/"].iter().any(|start| text.starts_with(start))
}

/// Whether `word` is in a list of lower-case words, in any case.
pub(super) fn is_among(word: &str, list: &[&str]) -> bool {
    let has = |word: &str| list.iter().any(|it| it.eq_ignore_ascii_case(word));
    word.len() <= 16 && if word.is_ascii() { has(word) } else { has(&word.to_lowercase()) }
}
