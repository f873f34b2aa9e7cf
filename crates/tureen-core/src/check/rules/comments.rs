//! Comments, CDATA sections and processing instructions.

use super::characters::UNEXPECTED_NULL_CHARACTER;
use super::tags::{MISSING_END_TAG_NAME, NOT_A_TAG};
use super::wording::quote;
use super::{Context, Family, Report};
use crate::check::Rule;
use crate::check::draft::Draft;
use crate::check::intent::{IntendedTree, SyntaxFault};
use crate::check::rule::declare_rules;
use crate::source::Span;
use crate::tokenizer::{Lexeme, errors};

declare_rules! {
    Markup, on by default;
    Error "malformed-comment-end" as MALFORMED_COMMENT_END: "`-- >` and `->` do not end a comment" {
        reason: "The comment goes on to the next `-->`, and hides all that is in between.",
        bad: "<!-- soups -- ><p>Leek",
        good: "<!-- soups --><p>Leek",
    }
    Error "incorrectly-closed-comment" as INCORRECTLY_CLOSED_COMMENT:
        "this comment ends in `--!>`" {
        reason: "A browser ends the comment there, but other tools read on, so they disagree on \
            what is hidden.",
        bad: "<!-- soups --!>",
        good: "<!-- soups -->",
    }
    Error "incorrectly-opened-comment": "a comment must start with `<!--`" {
        reason: "A browser reads it as a comment that ends at the first `>`, so part of it may \
            show.",
        bad: "<!- soups -->",
        good: "<!-- soups -->",
    }
    Error "abrupt-closing-of-empty-comment": "this comment ends as soon as it starts" {
        reason: "`<!-->` and `<!--->` are whole comments, so what was meant to be hidden shows.",
        bad: "<!-->",
        good: "<!-- -->",
    }
    Error "nested-comment" as NESTED_COMMENT: "comments do not nest" {
        reason: "The first `-->` ends the outer comment, and the rest of it shows on the page.",
        bad: "<!-- <div><!-- soups --></div> -->",
        good: "<!-- <div>soups</div> -->",
    }
    Error "eof-in-comment" as EOF_IN_COMMENT: "this comment is never closed" {
        reason: "The rest of the file is hidden.",
        bad: "<div><!-- soups",
        good: "<div><!-- soups --></div>",
    }
    Error "cdata-in-html-content" as CDATA_IN_HTML_CONTENT:
        "outside SVG and MathML, a CDATA section is read as a comment" {
        reason: "Its text is hidden up to the first `>`, and the rest shows. In HTML, escape `<` \
            and `&` instead.",
        bad: "<![CDATA[Leek]]>",
        good: "Leek &amp; miso",
    }
    Error "eof-in-cdata": "this CDATA section is never closed" {
        reason: "The rest of the file is read as text.",
        bad: "<svg><![CDATA[Leek",
        good: "<svg><text><![CDATA[Leek]]></text></svg>",
    }
    Error "eof-in-script-html-comment-like-text" as SCRIPT_COMMENT:
        "`<!--` and `<script` inside a script hide its end tag" {
        reason: "After both, a browser passes over the next `</script>`, and the script takes in \
            the rest of the page. In a string, write `<` as `\\x3C`.",
        bad: r#"<script>write("<!--<script>")</script>"#,
        good: r#"<script>write("\x3C!--\x3Cscript>")</script>"#,
    }
    Error "invalid-first-character-of-processing-instruction-target":
        "no name follows this `<?`, so it is read as a comment" {
        reason: "All up to the first `>` is hidden. A `<` that is meant as text is written \
            `&lt;`.",
        bad: "<?1?>",
        good: "&lt;?1?>",
    }
    Error "invalid-processing-instruction-target":
        "the name after this `<?` is not valid, so it is read as a comment" {
        reason: "All up to the first `>` is hidden. It is usually left over from XML or from a \
            server's template.",
        bad: "<?soup:leek?>",
        good: "<!-- soup:leek -->",
    }
    Error "disallowed-processing-instruction-target":
        "an XML declaration can only stand at the start of a file" {
        reason: "A browser reads it as a comment. It usually comes from an SVG file that was \
            pasted in whole.",
        bad: r#"<p><?xml version="1.0"?>"#,
        good: "<p>Leek",
    }
    Error "eof-in-processing-instruction": "the file ends inside this processing instruction" {
        reason: "A browser drops the rest of the file. It was cut short, or server code was not \
            run.",
        bad: "<?soup leek",
        good: "<!-- soup leek -->",
    }
}

/// The most of a comment or a doctype that is underlined.
const LONGEST_SPAN: usize = 120;

pub struct Comments<'t>(&'t IntendedTree<'t>);

impl<'t> Family<'t> for Comments<'t> {
    // A browser reads `</>` and `</1>` as nothing, or as comments.
    const ALSO_REPORTS: &'static [Rule] =
        &[MISSING_END_TAG_NAME, NOT_A_TAG, UNEXPECTED_NULL_CHARACTER];

    fn new(context: Context<'t>) -> Self {
        Comments(context.tree)
    }

    fn syntax_fault(&mut self, fault: SyntaxFault, report: &mut Report) {
        report.extend(match fault {
            SyntaxFault::IrregularMarkup { lexeme, span } if lexeme != Lexeme::Doctype => {
                first_parse_error(self.0, lexeme, span).map(|draft| with_advice(draft, span))
            }
            SyntaxFault::MalformedCommentEnd { opener, end, is_clear } => {
                let shown = quote(end.of(self.0.masked_text()));
                let message =
                    format!("`{shown}` does not end a comment, so what follows is hidden");
                let draft = MALFORMED_COMMENT_END.at(end, message);
                let draft = draft.related(opener, "the comment starts here");
                Some(draft.help("end it with `-->`").replace(end, "-->", is_clear))
            }
            SyntaxFault::NestedComment { opener, inner } => Some(
                NESTED_COMMENT
                    .at(inner, "this comment starts inside another, and comments do not nest")
                    .related(opener, "this one is still open")
                    .help("end the first comment with `-->` before the second starts"),
            ),
            SyntaxFault::HiddenScriptEnd(opener) => {
                Some(SCRIPT_COMMENT.summary_at(opener).help("write it as \\x3C!--"))
            }
            _ => None,
        });
    }
}

/// The first error in a comment, a doctype or the like, marked on the first line of that.
pub fn first_parse_error(tree: &IntendedTree<'_>, lexeme: Lexeme, span: Span) -> Option<Draft> {
    if lexeme != Lexeme::Comment && tree.has_template_syntax(span) {
        return None;
    }
    let mut first = None;
    errors::in_token(tree.masked_text(), lexeme, span, &mut |code, _| {
        // The lexer has already judged whether a comment inside this one is a mistake.
        first = first.or(Some(Rule::for_parse_error(code)).filter(|&rule| rule != NESTED_COMMENT));
    });
    let shown = span.of(tree.text());
    let shown = &shown[..shown.floor_char_boundary(LONGEST_SPAN)];
    let length = shown.find(['\r', '\n']).unwrap_or(shown.len());
    Some(first?.summary_at(Span { end: span.start + length as u32, ..span }))
}

fn with_advice(draft: Draft, whole: Span) -> Draft {
    match draft.rule {
        INCORRECTLY_CLOSED_COMMENT => {
            let closer = Span { start: whole.end - "--!>".len() as u32, ..whole };
            draft.help("end it with `-->`").replace(closer, "-->", true)
        }
        EOF_IN_COMMENT => draft.help("end it with `-->`; a browser hides the rest of the file"),
        CDATA_IN_HTML_CONTENT => draft.help("write the text with &lt; and &amp; instead"),
        _ => draft,
    }
}
