//! The shape of a page: its symbols, what can be folded, and how a selection grows.

use std::collections::HashMap;
use std::ops::Range;

use super::open::open_elements;
use super::{has_cursor, items_at, raw_text, start_tag, with_tree};
use crate::Document;
use crate::check::intent::{Element, IntendedTree, Item, Kind};
use crate::reading::template::{Blocks, Role};
use crate::source::Span;
use crate::spec::{Name, Traits};
use crate::tokenizer::Decoding;

/// The characters of a symbol's name, and of its text.
const LONGEST_LABEL: usize = 80;
/// How many items of a heading are read for its text.
const MOST_ITEMS_IN_LABEL: usize = 16;
/// How often a selection can grow. Editors read the steps as JSON that nests as deep.
const MOST_SELECTIONS: usize = 64;

/// An element in the outline.
#[derive(Debug, PartialEq, Eq)]
pub struct Symbol {
    /// As in a selector: `nav#top.wide`.
    pub name: String,
    /// The text of a heading, a link or the like.
    pub text: Option<String>,
    /// The element with its content. It lies within that of its parent.
    pub span: Range<usize>,
    /// The name in its start tag.
    pub name_span: Range<usize>,
    /// How many elements are around it.
    pub depth: usize,
}

/// Every element, in order.
pub fn symbols(document: &Document) -> Vec<Symbol> {
    with_tree(document, |tree| {
        let mut ends_of_open = Vec::new();
        let symbol = |element: Element<'_>| {
            let mut span = element.whole_span();
            while ends_of_open.pop_if(|end| *end <= span.start).is_some() {}
            span.end = ends_of_open.last().map_or(span.end, |&outer: &u32| outer.min(span.end));
            ends_of_open.push(span.end);
            Symbol {
                name: selector(element),
                text: label(element),
                span: span.range(),
                name_span: element.name_span().range(),
                depth: ends_of_open.len() - 1,
            }
        };
        super::start_tags(tree).filter(|it| it.kind() != Kind::Opaque).map(symbol).collect()
    })
}

fn selector(element: Element<'_>) -> String {
    let tree = element.tree();
    let mut name = element.written_name().to_owned();
    for (sign, attribute) in [('#', "id"), ('.', "class")] {
        let Some(attribute) = element.attribute(attribute) else { continue };
        let mut start = attribute.value.start as usize;
        for word in
            attribute.value.of(tree.masked_text()).split(|it: char| it.is_ascii_whitespace())
        {
            if !word.is_empty() && !tree.has_template_syntax(Span::new(start, start + word.len())) {
                name.push(sign);
                name += word;
            }
            start += word.len() + 1;
        }
    }
    on_one_line(&name)
}

fn label(element: Element<'_>) -> Option<String> {
    const LABELLED: [Name; 8] = [
        Name::TITLE,
        Name::A,
        Name::BUTTON,
        Name::LABEL,
        Name::LEGEND,
        Name::SUMMARY,
        Name::CAPTION,
        Name::OPTION,
    ];
    if !element.name().is(Traits::HEADING) && !LABELLED.contains(&element.name()) {
        return None;
    }
    let tree = element.tree();
    let is_output =
        |span| tree.template_pieces().touching(span).iter().any(|it| it.role == Role::Output);
    let inside = std::iter::successors(element.next(), |it| it.next());
    let inside = inside.take_while(|it| !element.ends_before(*it)).take(MOST_ITEMS_IN_LABEL);
    let shown = inside
        .filter(|it| it.kind() == Kind::Text || it.name() == Name::NONE && is_output(it.span()));
    let mut text = String::new();
    for span in raw_text(element).into_iter().chain(shown.map(Item::span)) {
        let written = span.of(tree.text());
        text += &Decoding::Data.apply(&written[..written.floor_char_boundary(8 * LONGEST_LABEL)]);
        text.push(' ');
    }
    Some(on_one_line(&text)).filter(|it| !it.is_empty())
}

fn on_one_line(text: &str) -> String {
    let words = text.split(|it: char| it.is_ascii_whitespace() || it.is_control());
    let line = words.filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(LONGEST_LABEL) {
        Some((end, _)) => [&line[..end], "…"].concat(),
        None => line,
    }
}

/// Lines that can be folded into the first of them. They count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fold {
    /// The line that stays in view.
    pub first_line: usize,
    /// The last line to hide.
    pub last_line: usize,
    /// What it holds.
    pub kind: FoldKind,
}

/// What a [`Fold`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoldKind {
    /// An element, a template's block or its code.
    Code,
    /// A comment.
    Comment,
    /// What is between `<!-- #region -->` and `<!-- #endregion -->`.
    Region,
}

/// The longest fold that starts on each line, in order.
pub fn folds(document: &Document) -> Vec<Fold> {
    with_tree(document, |tree| {
        let (mut folds, mut open_regions) = (Vec::new(), Vec::new());
        let mut add = |start: u32, last_line, kind| {
            folds.push(Fold { first_line: tree.line(start), last_line, kind });
        };
        let line_of_end = |span: Span| tree.line(span.end.saturating_sub(1));
        for item in tree.items().filter(|it| !matches!(it.kind(), Kind::Text | Kind::End)) {
            let span = item.whole_span();
            let last_line = match item.as_element().and_then(Element::end_tag) {
                // An end tag that starts its line stays in view.
                Some(end) if end == item.last_item() && end.layout().starts_line => end.line() - 1,
                _ => line_of_end(span),
            };
            let comment = item.source().strip_prefix("<!--").map(str::trim_ascii_start);
            let kind = if is_comment(item) { FoldKind::Comment } else { FoldKind::Code };
            add(span.start, last_line, kind);
            if comment.is_some_and(|it| it.starts_with("#region")) {
                open_regions.push(span.start);
            } else if comment.is_some_and(|it| it.starts_with("#endregion"))
                && let Some(start) = open_regions.pop()
            {
                add(start, line_of_end(span), FoldKind::Region);
            }
        }
        for branch in branches(tree) {
            add(branch.start, tree.line(branch.end) - 1, FoldKind::Code);
        }
        folds.retain(|it| it.first_line < it.last_line);
        folds.sort_by_key(|it| (it.first_line, std::cmp::Reverse(it.last_line)));
        folds.dedup_by_key(|it| it.first_line);
        folds
    })
}

fn is_comment(item: Item<'_>) -> bool {
    let pieces = item.tree().template_pieces();
    let is_templates =
        || pieces.touching(item.span()).first().is_some_and(|it| it.role == Role::Comment);
    item.name() == Name::NONE && (item.source().starts_with("<!--") || is_templates())
}

/// From the start of each statement of a template's block to the start of the next.
fn branches(tree: &IntendedTree<'_>) -> Vec<Span> {
    let (pieces, blocks) = (tree.template_pieces().all(), Blocks::new(tree.template_pieces()));
    let mut latest_of_block = HashMap::new();
    let branch = |(index, opener)| {
        let previous: usize = latest_of_block.insert(opener, index).unwrap_or(opener);
        Span { start: pieces[previous].span.start, end: pieces[index].span.start }
    };
    (0..pieces.len()).filter_map(|it| Some((it, blocks.opener_of(it)?))).map(branch).collect()
}

/// For each cursor, the spans around it from the smallest outwards. Each holds the one before.
pub fn selections(document: &Document, cursors: &[usize]) -> Vec<Vec<Range<usize>>> {
    with_tree(document, |tree| {
        let blocks: Vec<_> = Blocks::new(tree.template_pieces()).all().collect();
        let around = |&cursor: &usize| {
            let mut spans = spans_around(tree, cursor);
            spans.extend(blocks.iter().filter(|&&it| has_cursor(it, cursor)));
            spans.push(Span::new(0, tree.text().len()));
            spans.retain(|&it| has_cursor(it, cursor));
            spans.sort_by_key(|it| it.len());
            // A template's block and an element may overlap, and then the smaller one is a step.
            spans.dedup_by(|outer, inner| {
                outer == inner || outer.start > inner.start || outer.end < inner.end
            });
            spans.into_iter().take(MOST_SELECTIONS).map(Span::range).collect()
        };
        cursors.iter().map(around).collect()
    })
}

/// Some of these may not hold the cursor.
fn spans_around(tree: &IntendedTree<'_>, cursor: usize) -> Vec<Span> {
    let (mut spans, text) = (Vec::new(), tree.masked_text());
    let item = items_at(tree, cursor).next();
    let element = item.and_then(|it| it.closed_element().or(start_tag(it)));
    spans.extend(tree.template_pieces().around(cursor as u32).map(|it| it.span));
    if let Some(item) = item {
        spans.push(item.span());
        spans.extend((item.name() != Name::NONE).then(|| item.name_span()));
        spans.extend((item.kind() == Kind::Text).then(|| word_at(text, item.span(), cursor)));
    }
    let attributes = element.map_or(&[][..], Element::attributes);
    if let Some(attribute) = attributes.iter().find(|it| has_cursor(it.span(text), cursor)) {
        spans.extend([attribute.name, attribute.span(text)]);
        if has_cursor(attribute.value, cursor) {
            spans.extend([word_at(text, attribute.value, cursor), attribute.value]);
        }
    }
    let innermost = match item {
        Some(item) => element.or(item.parent()),
        None => open_elements(tree, cursor).next(),
    };
    for element in std::iter::successors(innermost, |it| it.parent()).take(MOST_SELECTIONS) {
        let whole = element.whole_span();
        let end = element.end_tag().map_or(whole.end, |it| it.span().start.min(whole.end));
        spans.extend([trimmed(text, Span { start: element.span().end, end }), whole]);
    }
    let before = tree.last_item_before(cursor).and_then(start_tag);
    spans.extend(before.and_then(raw_text).map(|it| trimmed(text, it)));
    spans.retain(|it| !it.is_empty());
    spans
}

fn word_at(text: &str, within: Span, cursor: usize) -> Span {
    let is_in_word = |it: char| !it.is_ascii_whitespace();
    let before = text[within.start as usize..cursor].trim_end_matches(is_in_word);
    let after = text[cursor..within.end as usize].trim_start_matches(is_in_word);
    Span::new(within.start as usize + before.len(), within.end as usize - after.len())
}

fn trimmed(text: &str, span: Span) -> Span {
    let rest = span.of(text).trim_ascii_start();
    let start = span.end as usize - rest.len();
    Span::new(start, start + rest.trim_ascii_end().len())
}
