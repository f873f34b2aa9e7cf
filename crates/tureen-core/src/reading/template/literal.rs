//! The parts of a template whose content is text or code, and must stay as it is.

use super::captured::{self, VERBATIM_ELEMENTS};
use super::{Blocks, Literal, Piece, Pieces, Role};
use crate::Dialect;
use crate::source::Span;

/// The content of these is the key to a translation.
const MESSAGES: [&str; 5] = ["blocktrans", "blocktranslate", "trans", "translate", "lang"];

/// The content of these is filtered as text, or is no template at all.
#[rustfmt::skip]
const TEXTS: [&str; 12] = [
    "raw", "verbatim", "markdown", "filter", "apply", "set", "capture", "highlight", "code",
    "codeblock", "schema", "markdown_to_html",
];

/// A block that is named with one of these may be put into a script or a style.
#[rustfmt::skip]
const CODE_WORDS: [&str; 16] = [
    "js", "javascript", "javascripts", "script", "scripts", "json", "css", "style", "styles",
    "stylesheet", "extrajs", "extrastyle", "extracss", "jquery", "onload", "onready",
];

#[rustfmt::skip]
const CONTROL: [&str; 10] =
    ["if", "unless", "for", "foreach", "forelse", "each", "range", "while", "with", "case"];

/// The text between each piece and the next, or the end of the file.
fn texts_after<'t>(text: &'t str, pieces: &[Piece]) -> impl DoubleEndedIterator<Item = &'t str> {
    (0..pieces.len()).map(move |index| {
        let end = pieces.get(index + 1).map_or(text.len(), |next| next.span.start as usize);
        &text[pieces[index].span.end as usize..end]
    })
}

/// For each piece, the first from there on that is followed by such a text, with that text.
fn next_texts<'t>(
    text: &'t str,
    pieces: &[Piece],
    is_sought: impl Fn(&str) -> bool,
) -> Vec<(usize, &'t str)> {
    let mut next = (pieces.len(), "");
    let texts = (0..pieces.len()).rev().zip(texts_after(text, pieces).rev());
    let mut all = Vec::from_iter(texts.map(|here| {
        next = if is_sought(here.1) { here } else { next };
        next
    }));
    all.reverse();
    all
}

fn has_tag(text: &str) -> bool {
    text.split('<')
        .skip(1)
        .any(|it| it.starts_with(|it: char| it.is_ascii_alphabetic() || "/!".contains(it)))
}

fn is_solid(text: &str) -> bool {
    !text.trim_ascii().is_empty()
}

/// The keywords and names in a piece of code, whether or not they are quoted.
fn names_in(code: &str) -> impl Iterator<Item = &str> {
    let is_in_name = |it: char| it.is_ascii_alphanumeric() || matches!(it, '_' | '-' | '.');
    let names = code.split(move |it| !is_in_name(it));
    names.filter(|name| name.contains(char::is_alphabetic))
}

/// `{% block extra_js %}`, `@push('scripts')` and `javascript_tag do`.
fn is_named_for_code(opener: &Piece, text: &str) -> bool {
    let names = names_in(opener.span.of(text)).take(2);
    let mut words = names.flat_map(|name| name.split(['_', '-', '.']));
    !CONTROL.contains(&opener.keyword(text)) && words.any(|word| CODE_WORDS.contains(&word))
}

/// Rails' `content_tag :pre do` and `tag.pre do`.
fn makes_verbatim_element(opener: &Piece, text: &str) -> bool {
    let words = opener.span.of(text).split(|it: char| !it.is_alphanumeric() && it != '_');
    let words = words.filter(|word| !word.is_empty());
    words.clone().zip(words.skip(1)).any(|(helper, name)| {
        matches!(helper, "content_tag" | "tag") && VERBATIM_ELEMENTS.contains(&name)
    })
}

/// `<svelte:options preserveWhitespace />`
fn preserves_whitespace(text: &str) -> bool {
    let mut tags = text.split("<svelte:options").skip(1).filter_map(|rest| rest.split('<').next());
    tags.any(|tag| {
        tag.contains("preserveWhitespace") && !tag.contains("preserveWhitespace={false}")
    })
}

/// Makes one piece of each block that is named for a script or a style, and whose text does not
/// start with a tag. A `<` in it is no markup.
pub(super) fn join_blocks_of_code(text: &str, pieces: &mut Pieces) {
    if pieces.dialect == Some(Dialect::Php) {
        return;
    }
    let next_solid = next_texts(text, &pieces.all, is_solid);
    let next_line = next_texts(text, &pieces.all, |it| it.contains(['\n', '\r']));
    let is_code = |&(opener, closer): &(usize, usize)| {
        let (before, content) = next_solid[opener];
        let [first, last] = [opener, closer].map(|index| pieces.all[index]);
        let is_script = before < closer
            && !content.trim_ascii_start().starts_with('<')
            && is_named_for_code(&first, text);
        // Liquid has no other way to write a string with both kinds of quotes, or half a tag.
        let is_string = first.keyword(text) == "capture"
            && next_line[opener].0 >= closer
            && pieces.dialect != Some(Dialect::Erb);
        (first.opens, last.closes) == (1, 1) && (is_script || is_string)
    };
    let blocks: Vec<_> = Blocks::new(pieces).indexes().filter(is_code).collect();
    for (opener, closer) in blocks {
        let Piece { span, after, .. } = pieces.all[closer];
        let piece = &mut pieces.all[opener];
        (piece.span.end, piece.after, piece.role, piece.opens) =
            (span.end, after, Role::Statement, 0);
    }
    pieces.all.dedup_by(|inner, outer| inner.span.start < outer.span.end);
}

/// Fills in the literal stretches, given those that the lexer has found.
pub(super) fn find(text: &str, pieces: &mut Pieces, mut literals: Vec<Literal>) {
    if !pieces.has_components() && pieces.is_template(text) {
        literals.extend(in_blocks(text, pieces));
        // A template with no tags is plain text, such as a mail.
        let start = pieces.all.first().map_or(text, |first| &text[..first.span.start as usize]);
        if !texts_after(text, &pieces.all).chain([start]).any(has_tag) {
            literals.push(Literal { span: Span::new(0, text.len()), is_message: false });
        }
    }
    let copied = match pieces.dialect {
        Some(Dialect::Php | Dialect::Blade) => captured::in_php(text, &pieces.all),
        Some(Dialect::Svelte) if preserves_whitespace(text) => vec![Span::new(0, text.len())],
        _ => Vec::new(),
    };
    literals.extend(copied.into_iter().map(|span| Literal { span, is_message: false }));
    literals.sort_by_key(|it| (it.span.start, std::cmp::Reverse(it.span.end)));
    pieces.literals = outermost(literals.iter().map(|it| it.span).collect());
    pieces.messages =
        outermost(literals.iter().filter(|it| it.is_message).map(|it| it.span).collect());
}

/// Joins the spans that overlap. They must be sorted by their starts.
fn outermost(mut spans: Vec<Span>) -> Vec<Span> {
    spans.dedup_by(|inner, outer| {
        let overlaps = inner.start < outer.end;
        outer.end = if overlaps { outer.end.max(inner.end) } else { outer.end };
        overlaps
    });
    spans
}

impl Pieces {
    /// Makes a literal stretch of each block whose opener starts with the words of one of `names`.
    /// `block subject` names `{% block subject %}`, and `section mail` names `@section('mail')`.
    pub fn add_literal_blocks(&mut self, text: &str, names: &[String]) {
        let is_named = |&(opener, _): &(usize, usize)| {
            let written = self.all[opener].span.of(text);
            let code = written.strip_prefix("<?php").unwrap_or(written);
            names.iter().any(|name| {
                let count = names_in(name).count();
                count > 0 && names_in(code).take(count).eq(names_in(name))
            })
        };
        let whole = |(opener, closer): (usize, usize)| Span {
            end: self.all[closer].span.end,
            ..self.all[opener].span
        };
        let mut spans = Vec::from_iter(Blocks::new(self).indexes().filter(is_named).map(whole));
        spans.append(&mut self.literals);
        spans.sort_unstable_by_key(|span| span.start);
        self.literals = outermost(spans);
    }
}

fn in_blocks(text: &str, pieces: &Pieces) -> Vec<Literal> {
    let all = &pieces.all;
    let next_tag = next_texts(text, all, has_tag);
    let next_solid = next_texts(text, all, is_solid);
    let next_line = next_texts(text, all, |it| it.contains(['\n', '\r']));
    let literal = |(opener, closer): (usize, usize)| {
        let (keyword, start) = (all[opener].keyword(text), all[opener].span.start as usize);
        let is_message = MESSAGES.contains(&keyword);
        // A named block with no tags may be printed in a string, an attribute or a mail.
        let is_prose =
            next_solid[opener].0 < closer && super::lexer::indentation_at(text, start) == Some(0);
        let is_text = next_tag[opener].0 >= closer
            && !CONTROL.contains(&keyword)
            && (next_line[opener].0 >= closer || is_prose);
        let span = Span { end: all[closer].span.end, ..all[opener].span };
        let is_verbatim = TEXTS.contains(&keyword)
            || pieces.dialect == Some(Dialect::Erb) && makes_verbatim_element(&all[opener], text);
        (is_message || is_text || is_verbatim).then_some(Literal { span, is_message })
    };
    Blocks::new(pieces).indexes().filter_map(literal).collect()
}
