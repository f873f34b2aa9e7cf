//! Characters and bytes that may stand nowhere in a page.

use super::{Context, Family, Report};
use crate::Document;
use crate::check::Rule;
use crate::check::draft::Draft;
use crate::check::intent::IntendedTree;
use crate::check::rule::declare_rules;
use crate::source::Span;
use crate::tokenizer::errors;

declare_rules! {
    Markup, on by default;
    Error "unexpected-null-character" as UNEXPECTED_NULL_CHARACTER:
        "there is a null character here" {
        reason: "A browser drops or replaces it. Many of them show a file in UTF-16 that lacks \
            its byte order mark.",
        bad: "Leek‹00›",
        good: "Leek",
    }
    Error "control-character-in-input-stream": "there is a control character here" {
        reason: "It is invisible in most editors, and may show as a box. It often comes from \
            pasted text or a wrong encoding.",
        bad: "Leek‹01›",
        good: "Leek",
    }
    Error "noncharacter-in-input-stream": "there is a Unicode noncharacter here" {
        reason: "Unicode keeps these code points for a program's internal use, and they never \
            stand for text.",
        bad: "Leek‹EF›‹BF›‹BF›",
        good: "Leek",
    }
    Error "invalid-utf-8" as INVALID_UTF_8: "the file is read as UTF-8, but some bytes are not" {
        reason: "A browser shows the replacement character for them. Part of the file was \
            probably saved in another encoding.",
        bad: "<meta charset=utf-8>caf‹E9›",
        good: "<meta charset=utf-8>café",
    }
}

pub struct Characters<'t>(&'t IntendedTree<'t>);

impl<'t> Family<'t> for Characters<'t> {
    fn new(context: Context<'t>) -> Self {
        Characters(context.tree)
    }

    fn whole_text(&mut self, report: &mut Report) {
        let text = self.0.masked_text();
        // A run of such characters is one mistake.
        let mut run_end = None;
        let mut report_character = |rule: Rule, span: Span| {
            if run_end.replace(span.end) != Some(span.start) {
                let number = span.of(text).chars().next().map_or(0, u32::from);
                let draft = rule.at(span, format!("{}: U+{number:04X}", rule.summary()));
                report.push(draft.help("remove it, or check the file's encoding"));
            }
        };
        let has_nul = errors::in_input_stream(text, &mut |code, span| {
            report_character(Rule::for_parse_error(code), span);
        });
        if has_nul {
            for at in memchr::memchr_iter(0, text.as_bytes()) {
                report_character(UNEXPECTED_NULL_CHARACTER, Span::new(at, at + 1));
            }
        }
        report.extend(invalid_utf8(self.0.document()));
    }
}

fn invalid_utf8(document: &Document) -> Option<Draft> {
    if document.source.encoding() != encoding_rs::UTF_8 || document.source.is_valid_utf8() {
        return None;
    }
    let at = str::from_utf8(document.as_bytes()).err()?.valid_up_to();
    let span = Span::new(at, at + char::REPLACEMENT_CHARACTER.len_utf8());
    let draft = INVALID_UTF_8.summary_at(span).label("the first of them");
    Some(draft.help("save the file as UTF-8, or declare the encoding that it has"))
}
