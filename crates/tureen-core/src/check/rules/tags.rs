//! Mistakes within one tag: the tokenizer's parse errors, thinned to one for each cause and put in
//! the author's words, and the tags that the lexer had to end early.

use super::characters::UNEXPECTED_NULL_CHARACTER;
use super::wording::quote;
use super::{Context, Family, Report, references};
use crate::check::Rule;
use crate::check::draft::Draft;
use crate::check::intent::{CURLY_MARKS, IntendedTree, SyntaxFault};
use crate::check::rule::declare_rules;
use crate::source::Span;
use crate::tokenizer::tag::{self, Part};
use crate::tokenizer::{AttributeRecord, decode_name, errors};

declare_rules! {
    Markup, on by default;
    Error "unclosed-tag" as UNCLOSED_TAG: "a tag lacks its `>`" {
        reason: "A browser reads the next tag as attributes of this one, so that element is lost.",
        bad: r#"<div class="soup" <p>Leek</p></div>"#,
        good: r#"<div class="soup"><p>Leek</p></div>"#,
    }
    Error "unclosed-quote" as UNCLOSED_QUOTE: "an attribute's value lacks its closing quote" {
        reason: "The value runs on to the next quote, and the markup and text in between vanish \
            from the page.",
        bad: r#"<a href="/leek>Leek</a> <a href="/miso">Miso</a>"#,
        good: r#"<a href="/leek">Leek</a> <a href="/miso">Miso</a>"#,
    }
    Error "curly-quotes" as CURLY_QUOTES:
        "curly quotes do not quote a value, but become part of it" {
        reason: "Word processors put them in. The value then keeps the marks and ends at the \
            first space.",
        bad: "<p class=“soup hot”>",
        good: r#"<p class="soup hot">"#,
    }
    Error "duplicate-attribute" as DUPLICATE_ATTRIBUTE: "a tag has the same attribute twice" {
        reason: "A browser keeps the first and drops the others.",
        bad: "<p class=a class=b>",
        good: r#"<p class="a b">"#,
    }
    Error "missing-whitespace-between-attributes" as MISSING_WHITESPACE:
        "there is no space between two attributes" {
        reason: "A browser reads both, but other tools may not, and it often shows a quote that \
            ends too early.",
        bad: r#"<p lang="en"title="Menu">"#,
        good: r#"<p lang="en" title="Menu">"#,
    }
    Error "missing-attribute-value" as MISSING_ATTRIBUTE_VALUE: "there is no value after this `=`" {
        reason: "The value is empty. Often a template printed nothing there.",
        bad: "<p title=>",
        good: r#"<p title="Menu">"#,
    }
    Error "unexpected-character-in-attribute-name" as BAD_ATTRIBUTE_NAME:
        "an attribute's name holds a quote or `<`" {
        reason: "It becomes part of the name, so the attribute does nothing. Usually an `=`, a \
            quote or a `>` is missing before it.",
        bad: r#"<p title"Menu">"#,
        good: r#"<p title="Menu">"#,
    }
    Error "unexpected-character-in-unquoted-attribute-value" as VALUE_NEEDS_QUOTES:
        "this value needs quotes" {
        reason: "Quotes, `<`, `=` and the backtick are not allowed in an unquoted value, as they \
            often show that a quote or a space was lost.",
        bad: "<a href=/?soup=leek>Leek</a>",
        good: r#"<a href="/?soup=leek">Leek</a>"#,
    }
    Error "unexpected-equals-sign-before-attribute-name" as EQUALS_SIGN_WITHOUT_NAME:
        "this `=` has no attribute name before it" {
        reason: "A browser makes an attribute whose name starts with `=`.",
        bad: r#"<p ="Menu">"#,
        good: r#"<p title="Menu">"#,
    }
    Error "unexpected-solidus-in-tag" as UNEXPECTED_SOLIDUS_IN_TAG:
        "there is a stray `/` in this tag" {
        reason: "A slash belongs only just before the `>`. Elsewhere it is ignored, and often \
            shows a value that lost its quotes.",
        bad: "<p / hidden>",
        good: "<p hidden>",
    }
    Error "end-tag-with-attributes" as END_TAG_WITH_ATTRIBUTES:
        "an end tag cannot have attributes" {
        reason: "A browser drops them. They belong in the start tag.",
        bad: "<p>Leek</p class=soup>",
        good: "<p class=soup>Leek</p>",
    }
    Error "end-tag-with-trailing-solidus" as END_TAG_WITH_TRAILING_SOLIDUS:
        "an end tag cannot end in `/>`" {
        reason: "The second slash means nothing. Only a start tag can close itself.",
        bad: "<p>Leek</p/>",
        good: "<p>Leek</p>",
    }
    Error "missing-end-tag-name" as MISSING_END_TAG_NAME: "this end tag has no name" {
        reason: "A browser drops `</>`, so it closes nothing.",
        bad: "Leek</>",
        good: "<b>Leek</b>",
    }
    Error "invalid-first-character-of-tag-name" as NOT_A_TAG: "this `<` does not start a tag" {
        reason: "A `<` that is meant as text is written `&lt;`. One that is meant as a tag needs \
            the name right after it, or the tag shows as text.",
        bad: "1 < 2",
        good: "1 &lt; 2",
    }
    Error "eof-before-tag-name" as EOF_BEFORE_TAG_NAME: "the file ends where a tag starts" {
        reason: "The `<` shows as text. The file was probably cut short.",
        bad: "Leek <",
        good: "Leek <br>",
    }
    Error "eof-in-tag" as EOF_IN_TAG: "the file ends inside this tag" {
        reason: "A browser drops the tag. The file was cut short, or a quote is never closed.",
        bad: "<div><a href=/leek",
        good: "<div><a href=/leek>Leek</a></div>",
    }
}

pub struct Tags<'t>(&'t IntendedTree<'t>);

impl<'t> Family<'t> for Tags<'t> {
    const ALSO_REPORTS: &'static [Rule] = &[UNEXPECTED_NULL_CHARACTER];

    fn new(context: Context<'t>) -> Self {
        Tags(context.tree)
    }

    fn syntax_fault(&mut self, fault: SyntaxFault, report: &mut Report) {
        let (tree, text) = (self.0, self.0.text());
        // Only the first mistake of a tag is reported, so its fix may uncover the next.
        let (tag, draft) = match fault {
            SyntaxFault::IrregularTag(tag) => {
                return report
                    .extend(parse_errors(tree, tag).into_iter().map(|it| it.hiding(RULES, tag)));
            }
            SyntaxFault::TagLacksBracket { tag, name, ends_in_bare_word } => {
                let shown = quote(Span { start: tag.start, ..name }.of(text));
                let draft = UNCLOSED_TAG.at(tag, format!("this {shown}> tag lacks its `>`"));
                (tag, draft.help("add `>`").insert(tag.end, ">", !ends_in_bare_word))
            }
            SyntaxFault::ValueLacksQuote { attribute, bracket } => {
                (tag_around(tree, attribute.name), unclosed_quote(tree, attribute, bracket))
            }
            SyntaxFault::NameRunsIntoAttribute { element, attribute } => {
                let [first, second] =
                    [element, attribute].map(|it| it.of(text).to_ascii_lowercase());
                let message = format!("there is no space between `{first}` and `{second}`");
                let draft = MISSING_WHITESPACE.at(attribute, message).help("add a space");
                (tag_around(tree, element), draft.insert(attribute.start, " ", true))
            }
            SyntaxFault::BadTagOpening { tag, opening, is_end, has_quoted_value } => {
                let right = if is_end { "</" } else { "<" };
                let message = format!("a browser does not read {} as a tag", quote(tag.of(text)));
                let help = format!("the name must come straight after `{right}`");
                let draft = NOT_A_TAG.at(tag, message).help(help);
                (tag, draft.replace(opening, right, is_end || has_quoted_value))
            }
            SyntaxFault::LessThanInText(sign) => return report.push(less_than_sign(text, sign)),
            SyntaxFault::FileEndsBeforeName(sign) => {
                return report.push(EOF_BEFORE_TAG_NAME.summary_at(sign));
            }
            SyntaxFault::FileEndsInTag(opening) => {
                return report.push(EOF_IN_TAG.summary_at(opening).help("finish it with `>`"));
            }
            _ => return,
        };
        report.push(draft.hiding(RULES, tag));
    }
}

fn tag_around(tree: &IntendedTree<'_>, part: Span) -> Span {
    tree.item_at(part.start).map_or(part, |tag| tag.span())
}

fn less_than_sign(text: &str, sign: Span) -> Draft {
    // `a < b`, `a <= b`, `<- back` and `<3` are surely no tags.
    let is_sure =
        text[sign.end as usize..].starts_with(|c: char| " =-".contains(c) || c.is_ascii_digit());
    NOT_A_TAG.summary_at(sign).help("write a less-than sign as &lt;").replace(sign, "&lt;", is_sure)
}

/// All the attributes of a tag, repeated ones included.
fn attributes_of(text: &str, tag: Span) -> Vec<AttributeRecord> {
    let (mut attributes, mut at) = (Vec::new(), tag::name_span(text, tag).end as usize);
    while let (Part::Attribute(attribute), end) =
        tag::next_part(text.as_bytes(), at, &mut |_, _| {})
    {
        attributes.push(attribute);
        at = end;
    }
    attributes
}

fn parse_errors(tree: &IntendedTree<'_>, tag: Span) -> Vec<Draft> {
    let text = tree.masked_text();
    let attributes = attributes_of(text, tag);
    // `<p {% if a %}class=a{% else %}class=b{% endif %}>` has no one reading.
    let with_neighbours = |it: Span| Span { start: it.start.saturating_sub(1), end: it.end + 1 };
    if attributes.iter().any(|it| tree.has_logic(with_neighbours(it.name))) {
        return Vec::new();
    }
    if let Some(draft) = attributes.iter().find_map(|&it| curly_quotes(tree, it, tag)) {
        return vec![draft];
    }
    let mut errors = Vec::new();
    errors::in_tag(text, tag, &mut |code, span| errors.push((Rule::for_parse_error(code), span)));
    errors.retain(|(rule, _)| !references::RULES.contains(rule));
    let has_bad_name = errors
        .iter()
        .any(|(rule, _)| matches!(*rule, BAD_ATTRIBUTE_NAME | EQUALS_SIGN_WITHOUT_NAME));
    let mut drafts = Vec::new();
    for (rule, span) in errors {
        let index = attributes.partition_point(|it| it.name.start <= span.start);
        let attribute = index.checked_sub(1).map(|index| attributes[index]);
        let is_computed = match attribute {
            Some(it) if it.quote(text).is_none() => tree.has_template_syntax(it.span(text)),
            _ => tree.has_template_syntax(Span { start: span.end, end: span.end + 1 }),
        };
        // A component can have two handlers of one event: `on:click on:click={close}`.
        let is_directive = || tree.has_components() && span.of(text).contains([':', '(', '@', '[']);
        if is_computed
            || rule == DUPLICATE_ATTRIBUTE && (tree.has_template_syntax(span) || is_directive())
        {
            continue;
        }
        let draft = match (rule, attribute) {
            (DUPLICATE_ATTRIBUTE, Some(second)) => duplicate(tree, &attributes, second),
            (MISSING_WHITESPACE, Some(before)) => {
                run_together(tree, before, attributes.get(index), has_bad_name)
            }
            (VALUE_NEEDS_QUOTES, Some(attribute)) => unquoted(tree, attribute),
            _ => with_advice(tree, rule, span),
        };
        // After these the tag is read as it was meant. After the others, more errors only follow
        // from the first.
        let is_read_as_meant =
            draft.rule == DUPLICATE_ATTRIBUTE || draft.rule == MISSING_WHITESPACE && !has_bad_name;
        drafts.push(draft);
        if !is_read_as_meant {
            break;
        }
    }
    drafts
}

fn with_advice(tree: &IntendedTree<'_>, rule: Rule, span: Span) -> Draft {
    let draft = rule.summary_at(span);
    match rule {
        END_TAG_WITH_ATTRIBUTES | END_TAG_WITH_TRAILING_SOLIDUS => {
            let name = tag::name_span(tree.masked_text(), span);
            let rest = Span { start: name.end, end: span.end - 1 };
            let is_sure = rest.of(tree.text()).trim_ascii() == "/";
            draft.help("leave only the name").replace(rest, "", is_sure)
        }
        UNEXPECTED_SOLIDUS_IN_TAG => draft.help("remove it").replace(span, " ", false),
        MISSING_ATTRIBUTE_VALUE => {
            draft.help("give it a value, or \"\" for an empty one").insert(span.end, "\"\"", true)
        }
        BAD_ATTRIBUTE_NAME => draft.help("look for a missing `=`, or a quote too many"),
        _ => draft,
    }
}

fn curly_quotes(tree: &IntendedTree<'_>, attribute: AttributeRecord, tag: Span) -> Option<Draft> {
    let rest = Span { start: attribute.value.start, ..tag }.of(tree.text());
    let is_bare = attribute.quote(tree.masked_text()).is_none() && !attribute.value.is_empty();
    let inside = rest.strip_prefix(CURLY_MARKS).filter(|_| is_bare)?;
    let closers = inside.match_indices(CURLY_MARKS);
    let mut closers = closers.map(|(at, mark)| (&inside[..at], &inside[at + mark.len()..]));
    let closed = closers.find(|(_, after)| after.starts_with([' ', '\t', '\r', '\n', '/', '>']));
    let end = closed.map_or(attribute.value.end, |(_, after)| tag.end - after.len() as u32);
    let span = Span { start: attribute.value.start, end };
    let draft = CURLY_QUOTES.summary_at(span);
    let draft = draft.help("write straight quotes");
    Some(match closed.filter(|(value, _)| !value.contains('"')) {
        Some((value, _)) => draft.replace(span, format!("\"{value}\""), true),
        None => draft,
    })
}

fn duplicate(tree: &IntendedTree<'_>, all: &[AttributeRecord], second: AttributeRecord) -> Draft {
    const SEARCHED: usize = 32;
    let (text, whole) = (tree.text(), second.span(tree.masked_text()));
    let name = second.name.of(text);
    let message = format!("this tag already has the attribute `{}`", quote(name));
    let draft = DUPLICATE_ATTRIBUTE.at(second.name, message).label("a browser ignores this one");
    let has_same_name = |it: &&AttributeRecord| {
        it.name.len() == name.len() && decode_name(it.name.of(text)) == decode_name(name)
    };
    let Some(first) = all.iter().take(SEARCHED).find(has_same_name) else { return draft };
    let is_same = first.value.of(text) == second.value.of(text);
    let start = text[..whole.start as usize].trim_ascii_end().len();
    let stands_apart = text[whole.end as usize..].starts_with([' ', '\t', '\r', '\n', '>']);
    draft
        .related(first.name, "first given here")
        .help(if is_same { "remove it" } else { "keep one of them, or join their values" })
        .replace(Span::new(start, whole.end as usize), "", is_same && stands_apart)
}

/// A quoted value with something straight after it.
fn run_together(
    tree: &IntendedTree<'_>,
    before: AttributeRecord,
    after: Option<&AttributeRecord>,
    has_bad_name: bool,
) -> Draft {
    let value = before.value.of(tree.masked_text());
    if has_bad_name && value.ends_with('=') {
        let own = value.trim_end_matches(|c: char| !c.is_ascii_whitespace()).trim_ascii_end();
        return unclosed_quote(tree, before, before.value.start as usize + own.len());
    }
    let whole = before.span(tree.masked_text());
    let next = after.map_or(whole, |after| after.name);
    let (name, next_name) = (quote(before.name.of(tree.text())), next.of(tree.text()));
    let is_name = next_name.starts_with(|c: char| c.is_ascii_alphabetic() || "@:".contains(c));
    if has_bad_name || !is_name {
        let message = format!("`{}` follows the closing quote of `{name}`", quote(next_name));
        return MISSING_WHITESPACE.at(next, message).help(
            "remove it, or if the quote is part of the value, write that as &quot; or &#39;",
        );
    }
    let message = format!("there is no space between `{name}` and `{}`", quote(next_name));
    MISSING_WHITESPACE.at(next, message).help("add a space").insert(whole.end, " ", true)
}

/// `end` is where the value seems to end.
fn unclosed_quote(tree: &IntendedTree<'_>, attribute: AttributeRecord, end: usize) -> Draft {
    let start = attribute.value.start as usize;
    let (mark, value) = (&tree.masked_text()[start - 1..start], &tree.masked_text()[start..end]);
    let name = quote(attribute.name.of(tree.text()));
    let message = format!("the value of `{name}` lacks its closing quote");
    let value = value.strip_suffix(" /").unwrap_or(value);
    let end = start + value.len();
    let span = Span::new(attribute.name.start as usize, end);
    let draft = UNCLOSED_QUOTE.at(span, message).help(format!("end it with {mark}"));
    if value.ends_with(['"', '\'', '”', '’']) {
        let wrong = Span::new(tree.masked_text().floor_char_boundary(end - 1), end);
        return draft.replace(wrong, mark.to_owned(), false);
    }
    let is_sure = !value.contains(|c: char| c.is_ascii_whitespace()) && !value.ends_with('/');
    draft.insert(end as u32, mark.to_owned(), is_sure)
}

fn unquoted(tree: &IntendedTree<'_>, attribute: AttributeRecord) -> Draft {
    let draft = VALUE_NEEDS_QUOTES.summary_at(attribute.value);
    let value = attribute.value.of(tree.text());
    if value.contains(['"', '\'', '<', '`']) {
        return draft.help("put a quote at each end of the value");
    }
    // In `a= b=c` the value that was left out has taken the next attribute.
    let is_sure = attribute.value.start == attribute.name.end + 1;
    draft.help("put it in quotes").replace(attribute.value, format!("\"{value}\""), is_sure)
}
