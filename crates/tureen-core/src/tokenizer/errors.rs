//! The tokenizer's parse errors. None of them changes a token, so parsing does not look for
//! them: they are found by reading the tape again.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#parse-errors>

use std::collections::HashSet;

use super::markup::{self, CDATA_END, CDATA_START, Target};
use super::tag::{self, Part};
use super::{AttributeRecord, DoctypeFields, Lexeme, Tape, decode_name, raw_text, reference};
use crate::scan::{self, Plain, Unprintable};
use crate::source::Span;

/// Takes an error's code and place.
pub(crate) trait Report: FnMut(&'static str, Span) {}
impl<F: FnMut(&'static str, Span)> Report for F {}

pub(crate) fn find(text: &str, tape: &Tape, report: &mut impl Report) {
    let has_nul = in_input_stream(text, report);
    for token in 0..tape.newest() {
        let (lexeme, span) = (tape.lexeme(token), tape.span(token));
        in_token(text, lexeme, span, report);
        let allows_nul = lexeme == Lexeme::Cdata
            || lexeme != Lexeme::BogusComment
                && span.of(text).starts_with("<?")
                && !is_text(lexeme);
        if has_nul && !allows_nul {
            report_bytes(text, span, b"\0", "unexpected-null-character", report);
        }
    }
}

fn is_text(lexeme: Lexeme) -> bool {
    matches!(lexeme, Lexeme::Text | Lexeme::Rcdata | Lexeme::RawText | Lexeme::Script)
}

/// Reports control characters and noncharacters, and tells whether the text has a NUL.
pub(crate) fn in_input_stream(text: &str, report: &mut impl Report) -> bool {
    let mut has_nul = false;
    let found = |at: usize| match text[at..].chars().next() {
        Some('\0') => has_nul = true,
        Some(c) if c.is_control() && !c.is_ascii_whitespace() => {
            report("control-character-in-input-stream", Span::new(at, at + c.len_utf8()));
        }
        Some(c) if reference::is_noncharacter(c) => {
            report("noncharacter-in-input-stream", Span::new(at, at + c.len_utf8()));
        }
        _ => {}
    };
    scan::for_each(text.as_bytes(), Unprintable, found);
    has_nul
}

pub(crate) fn in_token(text: &str, lexeme: Lexeme, span: Span, report: &mut impl Report) {
    let written = span.of(text);
    match lexeme {
        Lexeme::Text => {
            in_references(text, span, false, report);
            in_less_than_signs(text, span, report);
        }
        Lexeme::Rcdata => in_references(text, span, false, report),
        Lexeme::Script if span.end as usize == text.len() && ends_in_comment(written) => {
            report("eof-in-script-html-comment-like-text", span);
        }
        Lexeme::Cdata if !written[CDATA_START.len()..].ends_with(CDATA_END) => {
            report("eof-in-cdata", span);
        }
        Lexeme::Doctype => _ = DoctypeFields::read(written, &mut |code| report(code, span)),
        Lexeme::Comment => in_comment(text, span, report),
        Lexeme::BogusComment => report(why_bogus(written), span),
        Lexeme::Unfinished if written.is_empty() => {}
        Lexeme::Unfinished if written == "</>" => report("missing-end-tag-name", span),
        Lexeme::Unfinished if written.starts_with("<?") => {
            report("eof-in-processing-instruction", span);
        }
        Lexeme::StartTag | Lexeme::EndTag | Lexeme::Unfinished => in_tag(text, span, report),
        _ => {}
    }
}

fn ends_in_comment(script: &str) -> bool {
    raw_text::script_end(Plain, script.as_bytes(), 0, b"").1
}

fn report_bytes(text: &str, span: Span, set: &[u8], code: &'static str, report: &mut impl Report) {
    for at in span.range().filter(|&at| set.contains(&text.as_bytes()[at])) {
        report(code, Span::new(at, at + 1));
    }
}

pub(crate) fn in_references(text: &str, span: Span, in_attribute: bool, report: &mut impl Report) {
    let bytes = &text.as_bytes()[span.range()];
    for at in memchr::memchr_iter(b'&', bytes) {
        let start = span.start as usize + at;
        let mut report = |code, length| report(code, Span::new(start, start + length));
        reference::read(&bytes[at..], in_attribute, &mut report);
    }
}

fn in_less_than_signs(text: &str, span: Span, report: &mut impl Report) {
    for at in memchr::memchr_iter(b'<', span.of(text).as_bytes()) {
        let at = span.start as usize + at;
        let code = match &text[at..] {
            "<" | "</" => "eof-before-tag-name",
            _ => "invalid-first-character-of-tag-name",
        };
        report(code, Span::new(at, at + 1));
    }
}

fn in_comment(text: &str, span: Span, report: &mut impl Report) {
    let written = span.of(text);
    for (at, opener) in written.match_indices("<!--").skip(1) {
        if !matches!(written.as_bytes().get(at + opener.len()), None | Some(b'>')) {
            let at = span.start as usize + at;
            report("nested-comment", Span::new(at, at + opener.len()));
        }
    }
    if let (_, Some(code)) = markup::comment_data(Lexeme::Comment, written) {
        report(code, span);
    }
}

fn why_bogus(written: &str) -> &'static str {
    if written.starts_with("<?")
        && let Target::Invalid(code) = markup::target(written.as_bytes())
    {
        code
    } else if written.starts_with("</") {
        "invalid-first-character-of-tag-name"
    } else if written.starts_with(CDATA_START) {
        "cdata-in-html-content"
    } else {
        "incorrectly-opened-comment"
    }
}

pub(crate) fn in_tag(text: &str, span: Span, report: &mut impl Report) {
    let is_end_tag = span.of(text).starts_with("</");
    let mut names = Vec::new();
    let mut at = tag::name_span(text, span).end as usize;
    loop {
        let (part, end) = tag::next_part(text.as_bytes(), at, report);
        at = end;
        match part {
            Part::Attribute(attribute) => {
                in_attribute(text, attribute, report);
                names.push(attribute.name);
            }
            Part::End { self_closing } => {
                if is_end_tag && !names.is_empty() {
                    report("end-tag-with-attributes", span);
                }
                if is_end_tag && self_closing {
                    report("end-tag-with-trailing-solidus", span);
                }
                break;
            }
            Part::EndOfInput => break report("eof-in-tag", span),
        }
    }
    let mut seen = HashSet::new();
    for (index, &name) in names.iter().enumerate() {
        let same = |other: &Span| decode_name(other.of(text)) == decode_name(name.of(text));
        let is_duplicate = match names.len() {
            ..8 => names[..index].iter().any(same),
            _ => !seen.insert(decode_name(name.of(text))),
        };
        if is_duplicate {
            report("duplicate-attribute", name);
        }
    }
}

fn in_attribute(text: &str, attribute: AttributeRecord, report: &mut impl Report) {
    let AttributeRecord { name, value, .. } = attribute;
    if name.of(text).starts_with('=') {
        let sign = Span { start: name.start, end: name.start + 1 };
        report("unexpected-equals-sign-before-attribute-name", sign);
    }
    report_bytes(text, name, b"\"'<", "unexpected-character-in-attribute-name", report);
    in_references(text, value, true, report);

    let whole = attribute.span(text);
    let next = text.as_bytes().get(whole.end as usize);
    if attribute.quote(text).is_some() {
        if next.is_some_and(|&byte| !tag::ends_name(byte)) {
            report("missing-whitespace-between-attributes", whole);
        }
    } else if !value.is_empty() {
        let code = "unexpected-character-in-unquoted-attribute-value";
        report_bytes(text, value, b"\"'<=`", code, report);
    } else if value.start > name.end && next.is_some() {
        report("missing-attribute-value", whole);
    }
}
