//! The tokenizer's parse errors, thinned to one for each cause and put in the author's words.

use super::diagnostic::{Finding, quote};
use super::page::Page;
use super::{Rule, rules};
use crate::Document;
use crate::names::Name;
use crate::source::Span;
use crate::template::Role;
use crate::tokenizer::tag::{self, Part};
use crate::tokenizer::{AttributeRecord, Lexeme, Tag, decode_name, errors};

/// The most of a comment or a doctype that is underlined.
const LONGEST_SPAN: usize = 120;

/// What a word processor makes of quotes. To a browser they are part of the value.
const CURLY_QUOTES: [char; 5] = ['“', '”', '‘', '’', '„'];

fn standard(code: &str, span: Span) -> Option<Finding> {
    Rule::from_code(code).map(|rule| Finding::new(rule, span, rule.summary()))
}

#[inline(always)]
fn is_odd_in_name(byte: u8) -> bool {
    byte <= b'=' && matches!(byte, b'"' | b'\'' | b'<' | b'=' | 0)
}

/// Whether a tag plainly has no error, so that it need not be read again. `inside` starts at its
/// name.
#[inline(always)]
pub(super) fn is_regular(page: &Page<'_>, tag: Tag, is_end: bool, inside: Span) -> bool {
    let (text, bytes) = (page.masked, page.masked.as_bytes());
    let attributes = page.tape.attributes_in(tag.attributes);
    let name = page.tape.names.text(tag.name);
    if tag.name.key() >= Name::KNOWN_KEYS && name.contains(['<', '=', '\u{FFFD}'])
        || is_end && (tag.self_closing || !attributes.is_empty())
        || attributes.len() > 24
    {
        return false;
    }
    let is_blank = |from: usize, to: usize| bytes[from..to].iter().all(u8::is_ascii_whitespace);
    let mut at = inside.start as usize + name.len();
    if at + 1 == inside.end as usize {
        return true;
    }
    for (index, attribute) in attributes.iter().enumerate() {
        let (name, value) = (&bytes[attribute.name.range()], attribute.value);
        let is_quoted = attribute.quote(text).is_some();
        let has_fine_value = is_quoted
            || value.start == attribute.name.end
            || !value.is_empty()
                && !value.of(text).contains(['"', '\'', '<', '=', '`'])
                && !value.of(text).starts_with(CURLY_QUOTES);
        let start = attribute.name.start as usize;
        let is_repeat = |earlier: &AttributeRecord| {
            earlier.name.len() == name.len()
                && bytes[earlier.name.range()].eq_ignore_ascii_case(name)
        };
        if !has_fine_value
            || start == at
            || !is_blank(at, start)
            || name.iter().any(|&byte| is_odd_in_name(byte))
            || attributes[..index].iter().any(is_repeat)
        {
            return false;
        }
        at = value.end as usize + usize::from(is_quoted);
    }
    is_blank(at, inside.end as usize - 1 - usize::from(tag.self_closing))
}

/// Whether what is written in `span` depends on a template's conditions.
pub(super) fn has_logic(page: &Page<'_>, span: Span) -> bool {
    page.pieces.touching(span).iter().any(|piece| piece.role != Role::Output)
}

fn widened(span: Span) -> Span {
    Span { start: span.start.saturating_sub(1), end: span.end + 1 }
}

pub(super) fn in_tag(page: &Page<'_>, tag: Span, found: &mut Vec<Finding>) {
    let text = page.masked;
    let mut errors = Vec::new();
    errors::in_tag(text, tag, &mut |code, span| errors.push((code, span)));
    errors.retain(|(code, _)| !code.contains("reference"));
    let mut attributes = Vec::new();
    let mut at = tag::name_span(text, tag).end as usize;
    while let (Part::Attribute(attribute), end) =
        tag::next_part(text.as_bytes(), at, &mut |_, _| {})
    {
        attributes.push(attribute);
        at = end;
    }
    if attributes.iter().any(|it| has_logic(page, widened(it.name))) {
        return;
    }
    if let Some(finding) = attributes.iter().find_map(|&it| curly_quotes(page, it, tag)) {
        return found.push(finding);
    }
    let has_bad_name = errors.iter().any(|(code, _)| code.ends_with("attribute-name"));
    for (code, span) in errors {
        let index = attributes.partition_point(|it| it.name.start <= span.start);
        let attribute = index.checked_sub(1).map(|index| attributes[index]);
        let is_computed = match attribute {
            Some(it) if it.quote(text).is_none() => page.has_template_syntax(it.span(text)),
            _ => page.has_template_syntax(Span { start: span.end, end: span.end + 1 }),
        };
        if is_computed || code == "duplicate-attribute" && page.has_template_syntax(span) {
            continue;
        }
        let finding = match (code, attribute) {
            ("duplicate-attribute", Some(second)) => Some(duplicate(page, &attributes, second)),
            ("missing-whitespace-between-attributes", Some(before)) => {
                Some(run_together(page, before, attributes.get(index), has_bad_name))
            }
            ("unexpected-character-in-unquoted-attribute-value", Some(attribute)) => {
                standard(code, attribute.value).map(|it| unquoted(page, it, attribute))
            }
            _ => standard(code, span).map(|it| with_advice(page, it)),
        };
        // After these the tag is read as it was meant. After the others, errors are echoes.
        let goes_on = finding.as_ref().is_some_and(|it| {
            it.rule == rules::DUPLICATE_ATTRIBUTE
                || it.rule == rules::MISSING_WHITESPACE && !has_bad_name
        });
        found.extend(finding);
        if !goes_on {
            break;
        }
    }
}

fn curly_quotes(page: &Page<'_>, attribute: AttributeRecord, tag: Span) -> Option<Finding> {
    let rest = Span { start: attribute.value.start, ..tag }.of(page.text);
    let is_bare = attribute.quote(page.masked).is_none() && !attribute.value.is_empty();
    let inside = rest.strip_prefix(CURLY_QUOTES).filter(|_| is_bare)?;
    let closers = inside.match_indices(CURLY_QUOTES);
    let mut closers = closers.map(|(at, mark)| (&inside[..at], &inside[at + mark.len()..]));
    let closed = closers.find(|(_, after)| after.starts_with([' ', '\t', '\r', '\n', '/', '>']));
    let end = closed.map_or(attribute.value.end, |(_, after)| tag.end - after.len() as u32);
    let span = Span { start: attribute.value.start, end };
    let finding = Finding::new(rules::CURLY_QUOTES, span, rules::CURLY_QUOTES.summary());
    let finding = finding.help("write straight quotes");
    Some(match closed.filter(|(value, _)| !value.contains('"')) {
        Some((value, _)) => finding.replace(span, format!("\"{value}\""), true),
        None => finding,
    })
}

fn duplicate(page: &Page<'_>, all: &[AttributeRecord], second: AttributeRecord) -> Finding {
    const SEARCHED: usize = 32;
    let (text, whole) = (page.text, second.span(page.masked));
    let name = second.name.of(text);
    let message = format!("this tag already has the attribute `{}`", quote(name));
    let finding = Finding::new(rules::DUPLICATE_ATTRIBUTE, second.name, message)
        .label("a browser ignores this one");
    let is_namesake = |it: &&AttributeRecord| {
        it.name.len() == name.len() && decode_name(it.name.of(text)) == decode_name(name)
    };
    let Some(first) = all.iter().take(SEARCHED).find(is_namesake) else { return finding };
    let is_same = first.value.of(text) == second.value.of(text);
    let start = text[..whole.start as usize].trim_ascii_end().len();
    let stands_apart = text[whole.end as usize..].starts_with([' ', '\t', '\r', '\n', '>']);
    finding
        .related(first.name, "first given here")
        .help(if is_same { "remove it" } else { "keep one of them, or join their values" })
        .replace(Span::new(start, whole.end as usize), "", is_same && stands_apart)
}

/// A quoted value with something straight after it.
fn run_together(
    page: &Page<'_>,
    before: AttributeRecord,
    after: Option<&AttributeRecord>,
    has_bad_name: bool,
) -> Finding {
    let value = before.value.of(page.masked);
    if has_bad_name && value.ends_with('=') {
        let own = value.trim_end_matches(|c: char| !c.is_ascii_whitespace()).trim_ascii_end();
        return unclosed_quote(page, before, before.value.start as usize + own.len());
    }
    let whole = before.span(page.masked);
    let next = after.map_or(whole, |after| after.name);
    let (name, next_name) = (quote(before.name.of(page.text)), next.of(page.text));
    let is_name = next_name.starts_with(|c: char| c.is_ascii_alphabetic() || "@:".contains(c));
    if has_bad_name || !is_name {
        let message = format!("`{}` follows the closing quote of `{name}`", quote(next_name));
        return Finding::new(rules::MISSING_WHITESPACE, next, message).help(
            "remove it, or if the quote is part of the value, write that as &quot; or &#39;",
        );
    }
    let message = format!("there is no space between `{name}` and `{}`", quote(next_name));
    Finding::new(rules::MISSING_WHITESPACE, next, message)
        .help("add a space")
        .insert(whole.end, " ", true)
}

/// `end` is where the value seems to end.
pub(super) fn unclosed_quote(page: &Page<'_>, attribute: AttributeRecord, end: usize) -> Finding {
    let start = attribute.value.start as usize;
    let (mark, value) = (&page.masked[start - 1..start], &page.masked[start..end]);
    let name = quote(attribute.name.of(page.text));
    let message = format!("the value of `{name}` lacks its closing quote");
    let value = value.strip_suffix(" /").unwrap_or(value);
    let end = start + value.len();
    let span = Span::new(attribute.name.start as usize, end);
    let finding =
        Finding::new(rules::UNCLOSED_QUOTE, span, message).help(format!("end it with {mark}"));
    if value.ends_with(['"', '\'', '”', '’']) {
        let wrong = Span::new(page.masked.floor_char_boundary(end - 1), end);
        return finding.replace(wrong, mark.to_owned(), false);
    }
    let is_sure = !value.contains(|c: char| c.is_ascii_whitespace()) && !value.ends_with('/');
    finding.insert(end as u32, mark.to_owned(), is_sure)
}

fn unquoted(page: &Page<'_>, finding: Finding, attribute: AttributeRecord) -> Finding {
    let value = attribute.value.of(page.text);
    if value.contains(['"', '\'', '<', '`']) {
        return finding.help("put a quote at each end of the value");
    }
    // In `a= b=c` the value that was left out has taken the next attribute.
    let is_sure = attribute.value.start == attribute.name.end + 1;
    finding.help("put it in quotes").replace(attribute.value, format!("\"{value}\""), is_sure)
}

pub(super) fn in_reference(page: &Page<'_>, code: &str, span: Span) -> Option<Finding> {
    let declares_entities = page.is_xml && code == "unknown-named-character-reference";
    if page.has_template_syntax(Span { end: span.end + 1, ..span })
        || declares_entities
            && page.marks.iter().take(8).any(|it| it.span.of(page.text).ends_with("]>"))
    {
        return None;
    }
    let rule = Rule::from_code(code)?;
    let written = span.of(page.text);
    let finding = Finding::new(rule, span, format!("{}: {}", rule.summary(), quote(written)));
    let ampersand = Span { end: span.start + 1, ..span };
    Some(match code {
        "missing-semicolon-after-character-reference" => {
            // `?a=1&copy=2` was never meant as a reference.
            let is_sure = !page.text[span.end as usize..]
                .starts_with(|c: char| c.is_alphanumeric() || "=_".contains(c));
            let finding = finding.help("add `;`, or write a plain ampersand as &amp;");
            finding.insert(span.end, ";", is_sure)
        }
        "unknown-named-character-reference"
        | "absence-of-digits-in-numeric-character-reference" => {
            let finding = finding.help("check the spelling, or write a plain ampersand as &amp;");
            finding.replace(ampersand, "&amp;", false)
        }
        "control-character-reference" => {
            let shown = crate::tokenizer::Decoding::Attribute.apply(written).chars().next();
            let Some(shown) = shown.filter(|c| !c.is_control()) else { return Some(finding) };
            let number = format!("&#{};", u32::from(shown));
            finding
                .help(format!("a browser shows {shown}, which is {number}"))
                .replace(span, number, true)
        }
        _ => finding,
    })
}

/// The first error in a comment, a doctype or the like.
pub(super) fn in_markup(page: &Page<'_>, lexeme: Lexeme, span: Span) -> Option<Finding> {
    let mut first = None;
    errors::in_token(page.masked, lexeme, span, &mut |code: &'static str, _| {
        if first.is_none() && code != "nested-comment" {
            first = Some(code);
        }
    });
    if lexeme != Lexeme::Comment && page.has_template_syntax(span) {
        return None;
    }
    let finding = with_advice(page, standard(first?, span)?);
    let shown = span.of(page.text);
    let shown = &shown[..shown.floor_char_boundary(LONGEST_SPAN)];
    let length = shown.find(['\r', '\n']).unwrap_or(shown.len());
    Some(finding.at(Span { end: span.start + length as u32, ..span }))
}

fn with_advice(page: &Page<'_>, finding: Finding) -> Finding {
    let span = finding.span;
    let last = |length: u32| Span { start: span.end - length, ..span };
    match finding.rule.code() {
        "end-tag-with-attributes" | "end-tag-with-trailing-solidus" => {
            let rest = Span { start: tag::name_span(page.masked, span).end, end: span.end - 1 };
            let is_sure = rest.of(page.text).trim_ascii() == "/";
            finding.help("leave only the name").replace(rest, "", is_sure)
        }
        "unexpected-solidus-in-tag" => finding.help("remove it").replace(span, " ", false),
        "missing-attribute-value" => {
            finding.help("give it a value, or \"\" for an empty one").insert(span.end, "\"\"", true)
        }
        "unexpected-character-in-attribute-name" => {
            finding.help("look for a missing `=`, or a quote too many")
        }
        "incorrectly-closed-comment" => {
            finding.help("end it with `-->`").replace(last(4), "-->", true)
        }
        "eof-in-comment" => finding.help("end it with `-->`; a browser hides the rest of the file"),
        "cdata-in-html-content" => finding.help("write the text with &lt; and &amp; instead"),
        code if code.contains("doctype") => {
            finding.help("write <!doctype html>").replace(span, "<!doctype html>", false)
        }
        _ => finding,
    }
}

/// Characters that may stand nowhere. A run of them is one mistake.
pub(super) fn in_characters(page: &Page<'_>, document: &Document, found: &mut Vec<Finding>) {
    let mut run_end = None;
    let mut report = |code, span: Span| {
        let continues = run_end.replace(span.end) == Some(span.start);
        let Some(rule) = Rule::from_code(code).filter(|_| !continues) else { return };
        let number = span.of(page.masked).chars().next().map_or(0, u32::from);
        let finding = Finding::new(rule, span, format!("{}: U+{number:04X}", rule.summary()));
        found.push(finding.help("remove it, or check the file's encoding"));
    };
    errors::in_input_stream(page.masked, &mut report);
    for at in memchr::memchr_iter(0, page.masked.as_bytes()) {
        report("unexpected-null-character", Span::new(at, at + 1));
    }
    if document.source.encoding() == encoding_rs::UTF_8
        && let Some(Err(error)) =
            (!document.source.is_valid_utf8()).then(|| str::from_utf8(document.as_bytes()))
    {
        let (rule, at) = (rules::INVALID_UTF_8, error.valid_up_to());
        let span = Span::new(at, at + char::REPLACEMENT_CHARACTER.len_utf8());
        let finding = Finding::new(rule, span, rule.summary()).label("the first of them");
        found.push(finding.help("save the file as UTF-8, or declare the encoding that it has"));
    }
}
