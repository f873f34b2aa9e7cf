//! The doctype: whether there is one, where it stands and what it says.

use super::characters::UNEXPECTED_NULL_CHARACTER;
use super::conformance::skeleton;
use super::{Context, Family, Report, comments};
use crate::QuirksMode;
use crate::check::draft::Draft;
use crate::check::intent::{IntendedTree, Item, Kind, SyntaxFault};
use crate::check::rule::{RuleSet, WHOLE_PAGE, declare_rules};
use crate::check::{Group, Rule};
use crate::source::Span;
use crate::spec::Name;
use crate::tokenizer::{DoctypeFields, Lexeme};
use crate::tree_builder::quirks;

const MALFORMED: &str = "A malformed doctype may put a browser in quirks mode, in which the layout \
    differs from the standards. `<!doctype html>` is all that a page needs.";

declare_rules! {
    Markup, on by default;
    Warning "missing-doctype" as MISSING_DOCTYPE: "the page has no doctype" {
        reason: "A browser lays the page out in quirks mode, in which sizes, tables and line \
            heights differ from the standards. \
            With the `conformance` group, this is an error.",
        bad: "<html><body>Leek",
        good: WHOLE_PAGE,
    }
    Warning "non-conforming-doctype" as NON_CONFORMING_DOCTYPE:
        "this doctype puts browsers in quirks mode" {
        reason: "In quirks mode, sizes, tables and line heights differ from the standards. \
            With the `conformance` group, this is an error.",
        bad: "<!doctype html5>",
        good: WHOLE_PAGE,
    }
    Error "unexpected-doctype" as UNEXPECTED_DOCTYPE:
        "a doctype counts only at the top of the page" {
        reason: "A browser ignores it here. Often one whole page was included in another, or \
            something was printed before the page.",
        bad: "<p>Leek<!doctype html>",
        good: WHOLE_PAGE,
    }
    Error "missing-doctype-name": "this doctype has no name" {
        reason: MALFORMED,
        bad: "<!doctype>",
        good: WHOLE_PAGE,
    }
    Error "missing-whitespace-before-doctype-name": "there is no space before the doctype's name" {
        reason: MALFORMED,
        bad: "<!doctypehtml>",
        good: WHOLE_PAGE,
    }
    Error "invalid-character-sequence-after-doctype-name":
        "only PUBLIC or SYSTEM can follow the doctype's name" {
        reason: MALFORMED,
        bad: "<!doctype html five>",
        good: WHOLE_PAGE,
    }
    Error "missing-whitespace-after-doctype-public-keyword": "there is no space after PUBLIC" {
        reason: MALFORMED,
        bad: r#"<!doctype html public"a">"#,
        good: WHOLE_PAGE,
    }
    Error "missing-whitespace-after-doctype-system-keyword": "there is no space after SYSTEM" {
        reason: MALFORMED,
        bad: r#"<!doctype html system"b">"#,
        good: WHOLE_PAGE,
    }
    Error "missing-doctype-public-identifier": "no identifier follows PUBLIC" {
        reason: MALFORMED,
        bad: "<!doctype html public>",
        good: WHOLE_PAGE,
    }
    Error "missing-doctype-system-identifier": "no identifier follows SYSTEM" {
        reason: MALFORMED,
        bad: "<!doctype html system>",
        good: WHOLE_PAGE,
    }
    Error "missing-quote-before-doctype-public-identifier":
        "the doctype's public identifier lacks its opening quote" {
        reason: MALFORMED,
        bad: r#"<!doctype html public a">"#,
        good: WHOLE_PAGE,
    }
    Error "missing-quote-before-doctype-system-identifier":
        "the doctype's system identifier lacks its opening quote" {
        reason: MALFORMED,
        bad: r#"<!doctype html system b">"#,
        good: WHOLE_PAGE,
    }
    Error "abrupt-doctype-public-identifier":
        "the doctype's public identifier lacks its closing quote" {
        reason: MALFORMED,
        bad: r#"<!doctype html public "a>"#,
        good: WHOLE_PAGE,
    }
    Error "abrupt-doctype-system-identifier":
        "the doctype's system identifier lacks its closing quote" {
        reason: MALFORMED,
        bad: r#"<!doctype html system "b>"#,
        good: WHOLE_PAGE,
    }
    Error "missing-whitespace-between-doctype-public-and-system-identifiers":
        "there is no space between the doctype's identifiers" {
        reason: MALFORMED,
        bad: r#"<!doctype html public "a""b">"#,
        good: WHOLE_PAGE,
    }
    Error "unexpected-character-after-doctype-system-identifier":
        "there is more after the doctype's system identifier" {
        reason: MALFORMED,
        bad: r#"<!doctype html system "b" c>"#,
        good: WHOLE_PAGE,
    }
    Error "eof-in-doctype": "the file ends inside this doctype" {
        reason: MALFORMED,
        bad: "<!doctype html",
        good: WHOLE_PAGE,
    }
}

pub(super) const STANDARD: &str = "<!doctype html>";
const HELP: &str = "start the page with <!doctype html>, and check its layout afterwards";

pub struct Doctypes<'t> {
    tree: &'t IntendedTree<'t>,
    /// The first doctype, text or element.
    first: Option<Item<'t>>,
    has_doctype: bool,
    rules: &'t RuleSet,
}

impl<'t> Family<'t> for Doctypes<'t> {
    const ALSO_REPORTS: &'static [Rule] = &[UNEXPECTED_NULL_CHARACTER];

    fn new(Context { tree, rules, .. }: Context<'t>) -> Self {
        let first = tree.items().find(|it| !matches!(it.kind(), Kind::Opaque | Kind::End));
        Doctypes { tree, first, has_doctype: false, rules }
    }

    fn syntax_fault(&mut self, fault: SyntaxFault, report: &mut Report) {
        if let SyntaxFault::IrregularMarkup { lexeme: lexeme @ Lexeme::Doctype, span } = fault
            && let Some(draft) = comments::first_parse_error(self.tree, lexeme, span)
        {
            report.push(match draft.rule {
                UNEXPECTED_NULL_CHARACTER => draft,
                _ => draft.help("write <!doctype html>").replace(span, STANDARD, false),
            });
        }
    }

    #[inline]
    fn item(&mut self, item: Item<'t>, report: &mut Report) {
        if item.kind() == Kind::Doctype && !self.tree.is_xml() {
            self.has_doctype = true;
            report.extend(match self.first.filter(|&first| first != item) {
                Some(first) => late(item, first),
                None => quirky(item),
            });
        }
    }

    fn finish(&mut self, report: &mut Report) {
        let is_page = || match self.rules.enables(Group::Conformance) {
            true => skeleton::is_page(self.tree),
            false => self.tree.is_whole_page(),
        };
        if !self.has_doctype && !self.tree.is_xml() && is_page() {
            report.extend(missing(self.tree));
        }
    }
}

fn late(doctype: Item<'_>, first: Item<'_>) -> Option<Draft> {
    // A pasted SVG file is reported at its XML declaration.
    let follows_declaration = doctype.previous().is_some_and(|it| it.source().starts_with("<?xml"));
    let draft = UNEXPECTED_DOCTYPE.summary_at(doctype.span());
    (!doctype.tree().is_template() && !follows_declaration)
        .then(|| draft.related(first.span(), "this comes before it"))
}

fn quirky(doctype: Item<'_>) -> Option<Draft> {
    let (tree, span, mut is_malformed) = (doctype.tree(), doctype.span(), false);
    let fields = DoctypeFields::read(span.of(tree.masked_text()), &mut |_| is_malformed = true);
    let is_quirky = !is_malformed && quirks::mode_for(&fields) == QuirksMode::Quirks;
    (is_quirky && !tree.has_template_syntax(span))
        .then(|| NON_CONFORMING_DOCTYPE.summary_at(span).help(HELP).replace(span, STANDARD, false))
}

fn missing(tree: &IntendedTree<'_>) -> Option<Draft> {
    let mut elements = tree.items().filter_map(Item::as_element);
    let first = || tree.items().find_map(Item::as_element);
    let outermost = elements.find(|it| it.name().is_skeleton()).or_else(first)?;
    // In a template, the doctype may come from an include or from the page that it extends.
    let is_part = tree.is_template()
        && !elements.chain([outermost]).any(|element| element.name() == Name::HTML);
    if is_part || tree.has_template_syntax(Span { start: 0, end: outermost.span().start }) {
        return None;
    }
    let message = "the page has no doctype, so browsers show it in quirks mode";
    let line = [STANDARD, tree.line_end_and_indentation(1).0].concat();
    let top = tree.items().next()?.span().start;
    Some(MISSING_DOCTYPE.at(outermost.span(), message).help(HELP).insert(top, line, false))
}
