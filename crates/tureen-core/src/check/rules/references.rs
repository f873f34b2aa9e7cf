//! Character references, such as `&amp;` and `&#169;`.

use super::wording::quote;
use super::{Context, Family, Report};
use crate::Dialect;
use crate::check::Rule;
use crate::check::draft::Draft;
use crate::check::intent::{IntendedTree, SyntaxFault};
use crate::source::Span;

use crate::check::rule::declare_rules;

declare_rules! {
    Markup, on by default;
    Error "missing-semicolon-after-character-reference" as MISSING_SEMICOLON:
        "this character reference lacks its `;`" {
        reason: "Without it, only some references are decoded, and differently in text and in \
            attributes. An `&` that is meant as text is written `&amp;`.",
        bad: "&copy 2026",
        good: "&copy; 2026",
    }
    Error "unknown-named-character-reference" as UNKNOWN_REFERENCE:
        "there is no character of this name" {
        reason: "Visitors see the name as it is written. Names are case-sensitive.",
        bad: "&leek;",
        good: "&amp;leek;",
    }
    Error "absence-of-digits-in-numeric-character-reference" as REFERENCE_WITHOUT_DIGITS:
        "no number follows this `&#`" {
        reason: "Visitors see it as it is written. A hexadecimal number needs an `x` before it.",
        bad: "&#leek;",
        good: "&#xE9;",
    }
    Error "null-character-reference": "this reference is to the null character" {
        reason: "A browser shows the replacement character, U+FFFD.",
        bad: "&#0;",
        good: "&#48;",
    }
    Error "control-character-reference" as CONTROL_CHARACTER_REFERENCE:
        "this reference is to a control character" {
        reason: "Control characters are not text. Numbers from 128 to 159 usually come from \
            Windows-1252, and Unicode has other numbers for those characters.",
        bad: "&#150;",
        good: "&#8211;",
    }
    Error "surrogate-character-reference": "this reference is to half of a surrogate pair" {
        reason: "A browser shows U+FFFD for each half. A reference takes the number of the whole \
            character.",
        bad: "&#xD83C;",
        good: "&#x1F372;",
    }
    Error "noncharacter-character-reference": "this reference is to a noncharacter" {
        reason: "Unicode keeps these numbers for a program's internal use, and they never stand \
            for text.",
        bad: "&#xFFFF;",
        good: "&#xFFFD;",
    }
    Error "character-reference-outside-unicode-range": "this number is beyond the end of Unicode" {
        reason: "Unicode ends at U+10FFFF, so a browser shows the replacement character.",
        bad: "&#x110000;",
        good: "&#x1F372;",
    }
}

pub struct References<'t>(&'t IntendedTree<'t>);

impl<'t> Family<'t> for References<'t> {
    fn new(context: Context<'t>) -> Self {
        References(context.tree)
    }

    fn syntax_fault(&mut self, fault: SyntaxFault, report: &mut Report) {
        if let SyntaxFault::Reference { code, span } = fault {
            report.extend(bad_reference(self.0, Rule::for_parse_error(code), span));
        }
    }
}

fn bad_reference(tree: &IntendedTree<'_>, rule: Rule, span: Span) -> Option<Draft> {
    // XML's doctype can declare names of its own: `<!DOCTYPE a [<!ENTITY b "c">]>`.
    let declares_names =
        || tree.is_xml() && tree.items().take(8).any(|it| it.source().ends_with("]>"));
    let is_angulars_space = || {
        tree.template_pieces().dialect == Some(Dialect::Angular)
            && tree.text()[span.start as usize..].starts_with("&ngsp;")
    };
    if tree.has_template_syntax(Span { end: span.end + 1, ..span })
        || rule == UNKNOWN_REFERENCE && (declares_names() || is_angulars_space())
    {
        return None;
    }
    let written = span.of(tree.text());
    let draft = rule.at(span, format!("{}: {}", rule.summary(), quote(written)));
    let ampersand = Span { end: span.start + 1, ..span };
    Some(match rule {
        MISSING_SEMICOLON => {
            // `?a=1&copy=2` was never meant as a reference.
            let is_sure = !tree.text()[span.end as usize..]
                .starts_with(|c: char| c.is_alphanumeric() || "=_".contains(c));
            let draft = draft.help("add `;`, or write a plain ampersand as &amp;");
            draft.insert(span.end, ";", is_sure)
        }
        UNKNOWN_REFERENCE | REFERENCE_WITHOUT_DIGITS => {
            let draft = draft.help("check the spelling, or write a plain ampersand as &amp;");
            draft.replace(ampersand, "&amp;", false)
        }
        CONTROL_CHARACTER_REFERENCE => {
            let shown = crate::tokenizer::Decoding::Attribute.apply(written).chars().next();
            let Some(shown) = shown.filter(|c| !c.is_control()) else { return Some(draft) };
            let number = format!("&#{};", u32::from(shown));
            draft
                .help(format!("a browser shows {shown}, which is {number}"))
                .replace(span, number, true)
        }
        _ => draft,
    })
}
