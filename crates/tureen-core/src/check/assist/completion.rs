//! What may be typed at the cursor.
//!
//! A tag that is half typed misleads the reading of the page: `</` takes in the next end tag, and
//! `<a href="` the next tags. So a copy is read in which that tag is gone, or is finished. The copy
//! has the same offsets up to the cursor.

use std::collections::HashSet;
use std::ops::Range;

use super::cursor::{self, Place};
use super::open::{open_elements, open_to_author};
use super::urls::kind_of;
use super::{descriptions, ids, raw_text, start_tag, start_tags, vocabulary, with_tree};
use crate::Document;
use crate::check::intent::{Element, IntendedTree};
use crate::source::Span;
use crate::spec::Name;
use crate::spec::attributes::{self, ValueKind};
use crate::tokenizer::AttributeRecord;

/// See [`completions`].
#[derive(Debug, Default)]
pub struct Completions {
    /// What any one of them replaces. It holds the cursor, and no line end.
    pub span: Range<usize>,
    /// The likeliest come first.
    pub all: Vec<Completion>,
}

/// One thing that may be typed.
#[derive(Debug)]
pub struct Completion {
    /// What it is.
    pub kind: CompletionKind,
    /// What to show, and to match with what has been typed.
    pub label: String,
    /// What to write after the label, before and after the place where typing goes on.
    pub suffix: (&'static str, &'static str),
    /// One line about it.
    pub description: Option<&'static str>,
}

/// What a [`Completion`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    /// The name of an element.
    Element,
    /// `/div`, or `</div` if the `<` has not been typed.
    EndTag,
    /// The name of an attribute.
    Attribute,
    /// A keyword in an attribute's value.
    Keyword,
    /// The id of an element of the page.
    Id,
}

impl Completion {
    fn new(kind: CompletionKind, label: impl Into<String>) -> Completion {
        Completion { kind, label: label.into(), suffix: ("", ""), description: None }
    }
}

/// The elements, end tags, attributes or values that are allowed at the cursor.
pub fn completions(document: &Document, cursor: usize) -> Completions {
    let found = with_tree(document, |tree| {
        let Some((open, place)) = cursor::read(tree, cursor) else {
            return after_start_tag(tree, cursor);
        };
        let copy = document.parser.parse(without_half_typed_tag(tree, open, place, cursor)).ok()?;
        with_tree(&copy, |mended| {
            let element = || mended.item_at(open as u32).and_then(start_tag);
            Some(match place {
                Place::TagName => tag_names(mended, tree.masked_text(), open, cursor),
                Place::AttributeName(start) => attribute_names(element()?, start, cursor),
                Place::Value(attribute) => values(element()?, &attribute, cursor),
            })
        })
    });
    found.unwrap_or(Completions { span: cursor..cursor, all: Vec::new() })
}

fn without_half_typed_tag(
    tree: &IntendedTree<'_>,
    open: usize,
    place: Place,
    cursor: usize,
) -> String {
    let (mut copy, masked) = (tree.text().to_owned(), tree.masked_text());
    let end = end_of_word(masked, cursor);
    match place {
        Place::TagName => copy.replace_range(open..end, &" ".repeat(end - open)),
        _ if cursor::is_finished(masked, open, cursor) => {}
        Place::AttributeName(_) => copy.insert(end, '>'),
        Place::Value(attribute) => {
            copy.insert(end, '>');
            attribute.quote(masked).inspect(|&quote| copy.insert(end, quote.into()));
        }
    }
    copy
}

/// The filler that masks template syntax is `_`, which is therefore no part of a word here.
fn end_of_word(text: &str, cursor: usize) -> usize {
    let is_in_word = |it: char| it.is_alphanumeric() || matches!(it, '-' | ':' | '.');
    text.len() - text[cursor..].trim_start_matches(is_in_word).len()
}

/// The end tag for a start tag that was just typed.
fn after_start_tag(tree: &IntendedTree<'_>, cursor: usize) -> Option<Completions> {
    let element = open_elements(tree, cursor).next()?;
    let is_just_typed = element.span().end as usize == cursor && element.source().ends_with('>');
    let label = format!("</{}", element.written_name());
    let end_tag =
        Completion { suffix: (">", ""), ..Completion::new(CompletionKind::EndTag, label) };
    (is_just_typed && element.end_tag().is_none())
        .then(|| Completions { span: cursor..cursor, all: vec![end_tag] })
}

fn tag_names(tree: &IntendedTree<'_>, typed: &str, open: usize, cursor: usize) -> Completions {
    let span = open + 1..end_of_word(typed, cursor);
    let is_end_tag = typed[span.clone()].starts_with('/');
    let open_elements = open_to_author(tree, open, is_end_tag);
    // In `<ul><li>a<`, the list may end or go on, as the item needs no end tag.
    let may_end_untold = |it: &&Element<'_>| it.name().has_optional_end() && it.end_tag().is_none();
    let untold = open_elements.iter().take_while(may_end_untold).count();

    let suffix = if typed[span.end..].starts_with('>') { "" } else { ">" };
    let closable = open_elements.iter().take(untold + 1);
    let end_tags = closable.filter(|it| is_end_tag || it.end_tag().is_none()).map(|element| {
        let label = format!("/{}", element.written_name());
        Completion { suffix: (suffix, ""), ..Completion::new(CompletionKind::EndTag, label) }
    });
    let mut all: Vec<_> = end_tags.collect();
    if !is_end_tag && open_elements.first().and_then(|&it| raw_text(it)).is_none() {
        all.extend(vocabulary::elements(tree, &open_elements, untold, open).into_iter().map(
            |(namespace, name)| Completion {
                description: descriptions::of_element(namespace, name),
                ..Completion::new(CompletionKind::Element, name)
            },
        ));
    }
    Completions { span, all }
}

fn attribute_names(element: Element<'_>, start: usize, cursor: usize) -> Completions {
    let text = element.tree().masked_text();
    let span = start..end_of_word(text, cursor);
    // What a template writes in one branch may be wanted in another.
    let may_repeat = element.tree().has_logic(element.span());
    let is_missing = |name: &&str| {
        may_repeat || element.attribute(name).is_none_or(|it| it.name.start as usize == start)
    };
    let has_value = text[span.end..].trim_ascii_start().starts_with('=');
    let owner = element.name().within(element.namespace());
    let completion = |name: &'static str| {
        let kind = attributes::value_kind(owner, name.as_bytes(), |_| None);
        let needs_value = !has_value && kind != Some(ValueKind::Boolean) && name != "hidden";
        Completion {
            suffix: if needs_value { ("=\"", "\"") } else { ("", "") },
            description: descriptions::of_attribute(element.lower_case_name(), name),
            ..Completion::new(CompletionKind::Attribute, name)
        }
    };
    let all = vocabulary::attributes(element).into_iter().filter(is_missing).map(completion);
    Completions { span, all: all.collect() }
}

fn values(element: Element<'_>, attribute: &AttributeRecord, cursor: usize) -> Completions {
    let text = element.tree().masked_text();
    let name = attribute.name.of(text).to_ascii_lowercase();
    let earlier = attribute.value.of(text).trim_end_matches(|it: char| !it.is_ascii_whitespace());
    let start = attribute.value.start as usize + earlier.len();
    let is_delimiter = |it: u8| it.is_ascii_whitespace() || b"\"'<>".contains(&it);
    let rest = text[cursor..].bytes().take_while(|&it| !is_delimiter(it)).count();
    let mut span = start..cursor + rest;
    if element.tree().has_template_syntax(Span::new(span.start, span.end)) {
        span.end = end_of_word(text, cursor);
    }

    let kind = kind_of(element, attribute);
    let takes_fragment =
        name == "usemap" || kind == Some(ValueKind::Url) && text[start..].starts_with('#');
    let mut all = Vec::new();
    if takes_fragment || matches!(kind, Some(ValueKind::IdReference | ValueKind::IdReferences)) {
        let sign = if takes_fragment { "#" } else { "" };
        let ids = ids_for(element, &name, takes_fragment).into_iter();
        all.extend(ids.map(|id| Completion::new(CompletionKind::Id, [sign, &id].concat())));
    } else {
        let keywords = vocabulary::keywords(element, &name).into_iter();
        all.extend(keywords.map(|it| Completion::new(CompletionKind::Keyword, it)));
    }
    let earlier: HashSet<_> = earlier.split_ascii_whitespace().collect();
    let takes_more = earlier.is_empty()
        || kind == Some(ValueKind::IdReferences)
        || vocabulary::takes_several_keywords(element, &name);
    all.retain(|it| takes_more && !earlier.contains(&*it.label));
    Completions { span, all }
}

/// The ids of the elements to which this attribute may refer, as they are written.
fn ids_for(element: Element<'_>, attribute: &str, takes_fragment: bool) -> Vec<String> {
    let is_fit = |target: &Element<'_>| match (attribute, target.name()) {
        ("usemap", name) => name == Name::MAP,
        ("list", name) => name == Name::DATALIST,
        ("form", name) => name == Name::FORM,
        ("headers", name) => name == Name::TH,
        ("popovertarget", _) => target.attribute("popover").is_some(),
        ("for", _) if element.name() == Name::LABEL => vocabulary::is_labelable(*target),
        _ => true,
    };
    let tree = element.tree();
    let mentions = start_tags(tree).filter(is_fit).flat_map(|target| {
        let id = target.attribute("id").map(|it| it.value.range());
        let is_target =
            move |it: &ids::Mention| it.is_target && takes_fragment || id == Some(it.span.clone());
        ids::mentions_in(target).into_iter().filter(is_target)
    });
    let mut seen = HashSet::new();
    let is_one_word =
        |id: &&str| !id.contains(|it: char| it.is_ascii_whitespace() || "\"'<>".contains(it));
    let written = mentions.map(|it| &tree.text()[it.span]).filter(is_one_word);
    written.filter(|&id| seen.insert(id)).map(str::to_owned).collect()
}
