//! The comments that spare a part of a file from the formatter: ours, prettier's and djLint's.

use crate::reading::template::{Blocks, Role};
use crate::reading::{Reading, directive};
use crate::source::Span;
use crate::tokenizer::Lexeme;
use crate::{Node, Token};

/// How all our own comments start.
const PREFIX: &str = "tureen-fmt-";

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Next,
    NextStartTag,
    /// A range of one tool's is ended only by that tool's comment.
    Start(Tool),
    End(Tool),
    File,
    /// It starts as ours do, and is none of them.
    Unknown,
}

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Tureen,
    Prettier,
    Djlint,
}

/// What the comments of a file spare.
pub(super) struct Spared {
    pub is_whole_file: bool,
    pub spans: Vec<Span>,
    /// The comments that seem meant to spare something, and do not.
    pub unknown: Vec<Span>,
}

pub(super) fn spared(page: &Reading<'_>, blocks: &Blocks<'_>) -> Spared {
    let is_comment = |it: &Token<'_>| it.lexeme() == Lexeme::Comment;
    let in_html = page.masked.tokens().filter(is_comment).map(Token::text_span);
    let in_template = page.pieces.all().iter().filter(|it| it.role == Role::Comment);
    let comments = in_html.chain(in_template.map(|it| it.span));
    let mut marks =
        Vec::from_iter(comments.filter_map(|span| Some((span, mark_in(span.of(page.text()))?))));
    marks.sort_unstable_by_key(|(span, _)| span.start);

    let all = |mark| Vec::from_iter(marks.iter().filter(|it| it.1 == mark).map(|it| it.0));
    let mut spans = next_after(page, blocks, all(Mark::Next));
    spans.extend(start_tags_after(page, all(Mark::NextStartTag)));
    spans.extend(ranges(&marks).into_iter().map(|range| from_start_of_tag(page, range)));
    Spared {
        is_whole_file: marks.iter().any(|it| it.1 == Mark::File),
        spans,
        unknown: all(Mark::Unknown),
    }
}

fn mark_in(comment: &str) -> Option<Mark> {
    let in_php = comment.strip_prefix("<?php").and_then(|it| it.strip_suffix("?>"));
    let (mut word, mut rest) = directive(in_php.unwrap_or(comment))?;
    // `{% comment %} djlint:off {% endcomment %}`
    if word == "comment" {
        (word, rest) = directive(rest.split_once("%}")?.1.split_once("{%")?.0)?;
    }
    // Ours may have a reason after them. With codes after it, `djlint:off` is about the linter's rules alone.
    Some(match (word, rest.strip_prefix(':').map_or(rest, str::trim_ascii_start)) {
        ("tureen-fmt-ignore", _) | ("prettier-ignore", "") => Mark::Next,
        ("prettier-ignore-attribute", _) => Mark::NextStartTag,
        ("tureen-fmt-ignore-start", _) => Mark::Start(Tool::Tureen),
        ("tureen-fmt-ignore-end", _) => Mark::End(Tool::Tureen),
        ("tureen-fmt-ignore-file", _) => Mark::File,
        ("prettier-ignore-start", "") => Mark::Start(Tool::Prettier),
        ("prettier-ignore-end", "") => Mark::End(Tool::Prettier),
        ("djlint", "off") => Mark::Start(Tool::Djlint),
        ("djlint", "on") => Mark::End(Tool::Djlint),
        _ if word.starts_with(PREFIX) => Mark::Unknown,
        _ => return None,
    })
}

/// From each start to its end, comments included. With no end, a range takes the rest of the file.
fn ranges(marks: &[(Span, Mark)]) -> Vec<Span> {
    let (mut ranges, mut starts) = (Vec::new(), [None; 3]);
    for &(comment, mark) in marks {
        match mark {
            Mark::Start(tool) => _ = starts[tool as usize].get_or_insert(comment.start),
            Mark::End(tool) => {
                ranges.extend(starts[tool as usize].take().map(|start| Span { start, ..comment }));
            }
            Mark::Next | Mark::NextStartTag | Mark::File | Mark::Unknown => {}
        }
    }
    ranges.extend(starts.into_iter().flatten().map(|start| Span { start, end: u32::MAX }));
    ranges
}

/// A tag is copied whole or not at all, so a range that starts inside one takes it in.
fn from_start_of_tag(page: &Reading<'_>, range: Span) -> Span {
    let tape = &page.masked.tree.tape;
    match tape.token_at(range.start) {
        token if tape.lexeme(token) == Lexeme::StartTag => {
            Span { start: tape.span(token).start, ..range }
        }
        _ => range,
    }
}

fn start_tags_after(page: &Reading<'_>, comments: Vec<Span>) -> Vec<Span> {
    let is_start_tag = |it: &Token<'_>| it.lexeme() == Lexeme::StartTag;
    let mut tags = page.masked.tokens().filter(is_start_tag).map(Token::text_span);
    let mut found: Vec<Span> = Vec::new();
    for comment in comments {
        if found.last().is_none_or(|tag| tag.start < comment.end) {
            found.extend(tags.find(|tag| tag.start >= comment.end));
        }
    }
    found
}

/// The element or the block of a template that comes next after each comment.
fn next_after(page: &Reading<'_>, blocks: &Blocks<'_>, comments: Vec<Span>) -> Vec<Span> {
    if comments.is_empty() {
        return comments;
    }
    let elements = page.masked.nodes().filter(|it| it.is_element()).filter_map(Node::outer);
    let mut targets: Vec<_> = elements.chain(blocks.all()).collect();
    targets.sort_unstable_by_key(|span| span.start);
    let next = |mark: Span| targets.get(targets.partition_point(|it| it.start < mark.end)).copied();
    let mut ignored: Vec<Span> = comments.into_iter().filter_map(next).collect();
    // Many comments can stand before one target, and many open elements can end at one place.
    ignored.sort_unstable_by_key(|span| span.end);
    for same_end in ignored.chunk_by_mut(|a, b| a.end == b.end) {
        // An element with no end tag takes in the whitespace after it, which the layout puts there.
        let end = page.text()[..same_end[0].end as usize].trim_ascii_end().len() as u32;
        for span in same_end {
            span.end = end;
        }
    }
    ignored
}
