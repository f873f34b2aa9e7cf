//! Values that come from the element itself, such as an `id` from a heading's text.

use std::collections::HashMap;
use std::str::FromStr;

use unicode_width::UnicodeWidthChar;

use super::batch::Queue;
use super::error::excerpt;
use super::plan::{Change, is_name};
use super::{EditWarning, NameError};
use crate::reading::template::{Blocks, Pieces};
use crate::source::Span;
use crate::spec::Name;
use crate::{Document, Node};

/// Where [`Editor::set_attribute_from`](crate::Editor::set_attribute_from) takes a value from. It
/// parses from `text`, `slug` or `@NAME`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueFrom {
    /// The text that the element shows, on one line.
    Text,
    /// The words of that text in lower case, joined by hyphens. An `id` that the page has already
    /// gets `-1`, `-2` and so on.
    Slug,
    /// The value of another attribute.
    Attribute(String),
}

impl FromStr for ValueFrom {
    type Err = NameError;

    fn from_str(source: &str) -> Result<ValueFrom, NameError> {
        match (source, source.strip_prefix('@')) {
            ("text", _) => Ok(ValueFrom::Text),
            ("slug", _) => Ok(ValueFrom::Slug),
            (_, Some(name)) if is_name(name) => Ok(ValueFrom::Attribute(name.to_owned())),
            _ => Err(NameError::new(format!(
                "a value comes from text, slug or @ATTRIBUTE, not from {}",
                excerpt(source)
            ))),
        }
    }
}

/// The value for each derived attribute, by its index in the queue, or why it has none.
pub(super) fn values(
    document: &Document,
    queue: &Queue<'_>,
    pieces: &Pieces,
) -> (HashMap<usize, String>, Vec<EditWarning>) {
    let request = |(index, (node, change)): (usize, &(Node<'_>, Change))| match change {
        Change::SetAttributeFrom(name, source) => {
            Some((node.id, index, name.clone(), source.clone()))
        }
        _ => None,
    };
    let mut requests = Vec::from_iter(queue.iter().enumerate().filter_map(request));
    // The first heading in the page gets the plain slug, whatever the order of the calls.
    requests.sort_by_key(|request| request.0);
    let (mut values, mut warnings) = (HashMap::new(), Vec::new());
    let (blocks, mut ids) = (Blocks::new(pieces), None);
    for (id, index, name, source) in requests {
        let element = document.at(id);
        let place = element.start_tag().map_or(Span::default(), |it| it.text_span());
        let mut warn = |message| warnings.push(EditWarning::new(document, place, message));
        match value_of(element, &source, pieces, &blocks) {
            Ok(slug) if source == ValueFrom::Slug && name.eq_ignore_ascii_case("id") => {
                let new = ids.get_or_insert_with(|| Ids::of(document, queue)).claim(slug, element);
                if let Some(old) =
                    element.attribute("id").filter(|old| !old.is_empty() && *old != new)
                {
                    warn(format!("the id {} is replaced, so links to it break", excerpt(&old)));
                }
                values.insert(index, new);
            }
            Ok(value) => _ = values.insert(index, value),
            Err(reason) => warn(format!("{} is not set, as {reason}", excerpt(&name))),
        }
    }
    (values, warnings)
}

fn value_of(
    element: Node<'_>,
    source: &ValueFrom,
    pieces: &Pieces,
    blocks: &Blocks<'_>,
) -> Result<String, String> {
    let syntax_in = |value: &str| Pieces::in_value(value, pieces.dialect).len();
    if let ValueFrom::Attribute(name) = source {
        let shown = excerpt(name);
        let attribute = element.find_attribute(name);
        let attribute = attribute.ok_or_else(|| format!("the element has no plain {shown}"))?;
        let (value, place) = (attribute.value(), attribute.record.value);
        let from_tag =
            element.start_tag().map_or(place, |it| Span { end: place.end, ..it.text_span() });
        let has_syntax = !pieces.touching(place).is_empty();
        let is_as_written = value == attribute.raw_value().replace("\r\n", "\n");
        // A decoded reference would change the code, or make code of what was text.
        let can_copy = if has_syntax { is_as_written } else { syntax_in(&value) == 0 };
        return match blocks.is_balanced(from_tag) && blocks.is_balanced(place) && can_copy {
            true => Ok(value.into_owned()),
            false => Err(format!("{shown} cannot be copied in a template")),
        };
    }
    let content = element.start_tag().zip(element.outer());
    let content =
        content.map(|(tag, outer)| Span { start: tag.text_span().end.min(outer.end), ..outer });
    let text = Vec::from_iter(element.text().split_ascii_whitespace()).join(" ");
    let has_statement =
        |content| pieces.touching(content).iter().any(|it| it.closes + it.opens > 0);
    if syntax_in(&text) > 0 || content.is_some_and(has_statement) {
        return Err("the text has template syntax".to_owned());
    }
    let value = if *source == ValueFrom::Slug { slug_of(&text) } else { text };
    if value.is_empty() { Err("the element has no words".to_owned()) } else { Ok(value) }
}

fn slug_of(text: &str) -> String {
    // `don't` is one word, and so is a word with a soft hyphen or a joiner in it.
    let is_dropped =
        |it| matches!(it, '\'' | '’' | '\u{AD}' | '\u{200C}'..='\u{200F}' | '\u{2060}');
    // Accents and the vowel signs of many scripts are marks that take no column.
    let is_mark =
        |it: char| it.width() == Some(0) && !matches!(it, '\u{200B}' | '\u{FE00}'..='\u{FEFF}');
    let letters: String = text.to_lowercase().chars().filter(|&it| !is_dropped(it)).collect();
    let words = letters.split(|it: char| !it.is_alphanumeric() && it != '_' && !is_mark(it));
    Vec::from_iter(words.filter(|word| word.contains(char::is_alphanumeric))).join("-")
}

/// The fragments that lead somewhere in a page.
struct Ids {
    /// The first element with each. One that the batch sets by hand has no owner.
    owners: HashMap<String, Option<u32>>,
    /// For each slug, the last number that was put after it.
    numbers: HashMap<String, usize>,
}

impl Ids {
    fn of(document: &Document, queue: &Queue<'_>) -> Ids {
        let mut owners = HashMap::new();
        for element in document.nodes().filter(|it| it.is_element()) {
            let anchor = element.attribute("name").filter(|_| element.record().name == Name::A);
            for id in element.attribute("id").into_iter().chain(anchor) {
                owners.entry(id.into_owned()).or_insert(Some(element.id));
            }
        }
        for (_, change) in queue {
            if let Change::SetAttribute(name, value) = change
                && name.eq_ignore_ascii_case("id")
            {
                owners.insert(value.to_string(), None);
            }
        }
        Ids { owners, numbers: HashMap::new() }
    }

    /// An element keeps the id that an earlier run gave it.
    fn claim(&mut self, slug: String, element: Node<'_>) -> String {
        let is_numbered =
            |rest: &str| rest.strip_prefix('-').is_some_and(|it| it.parse::<u32>().is_ok());
        let is_of_slug =
            |id: &str| id.strip_prefix(&slug).is_some_and(|it| it.is_empty() || is_numbered(it));
        let is_own = |id: &str| self.owners.get(id) == Some(&Some(element.id));
        if let Some(own) = element.attribute("id").filter(|id| is_own(id) && is_of_slug(id)) {
            return own.into_owned();
        }
        let mut id = slug.clone();
        let number = self.numbers.entry(slug.clone()).or_default();
        while self.owners.get(&id).is_some_and(|owner| *owner != Some(element.id)) {
            crate::probe::step();
            *number += 1;
            id = format!("{slug}-{number}");
        }
        self.owners.insert(id.clone(), Some(element.id));
        id
    }
}
