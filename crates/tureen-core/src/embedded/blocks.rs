//! Finding the CSS and the JSON of a page.

use std::cell::LazyCell;

use super::Languages;
use crate::css::outline::Form;
use crate::document::nodes_of_tokens;
use crate::reading::Reading;
use crate::reading::template::Pieces;
use crate::rewrite::Reason;
use crate::source::Span;
use crate::spec::Name;
use crate::tokenizer::Lexeme;
use crate::tree_builder::record::NO_NODE;
use crate::{Attribute, Document, Namespace, Node, Token};

/// The values of `lang` by which a page with no components asks for a preprocessor. Any other is a
/// human language there.
const PREPROCESSORS: [&str; 7] = ["scss", "sass", "less", "stylus", "styl", "postcss", "pcss"];

/// The ways to wrap code so that XML reads no markup in it.
const CDATA_WRAPPERS: [(&str, &str); 3] =
    [("<![CDATA[", "]]>"), ("/*<![CDATA[*/", "/*]]>*/"), ("/* <![CDATA[ */", "/* ]]> */")];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Language {
    Css(Form),
    Json,
}

/// The content of a `style` or a `script`, or the value of a `style` attribute.
pub(super) struct Block<'d> {
    pub language: Language,
    pub tag: Token<'d>,
    pub attribute: Option<Attribute<'d>>,
    /// All the content, and the part of it that is code.
    pub content: Span,
    pub code: Span,
    /// Why it must stay as it is, if that shows without reading the code.
    pub obstacle: Option<Reason>,
}

impl Block<'_> {
    /// Whether it is a string that a component is given, and may join to another.
    pub fn is_for_component(&self, page: &Reading<'_>) -> bool {
        let name = self.tag.tag_name_span().unwrap_or_default().of(page.text());
        self.attribute.is_some() && page.pieces.dialect.is_some_and(|it| it.is_component(name))
    }
}

/// In source order.
pub(super) fn find<'d>(page: &'d Reading<'_>, languages: Languages) -> Vec<Block<'d>> {
    let (document, mut blocks) = (&*page.masked, Vec::new());
    let (nodes, in_options) = (nodes_of_tokens(document), LazyCell::new(|| in_options(document)));
    for tag in document.tokens().filter(|token| token.lexeme() == Lexeme::StartTag) {
        if languages.css {
            let styles = tag.attributes().filter(|it| it.raw_name().eq_ignore_ascii_case("style"));
            blocks.extend(styles.take(1).filter_map(|style| of_attribute(page, tag, style)));
        }
        let node = nodes[tag.index as usize];
        if node != NO_NODE {
            let is_in_option = || in_options[node as usize];
            blocks.extend(of_element(page, tag, document.at(node), languages, is_in_option));
        }
    }
    blocks
}

/// For each node, whether it is an `option` or lies in one.
fn in_options(document: &Document) -> Vec<bool> {
    let mut all = vec![false];
    for record in &document.tree.nodes[1..] {
        all.push(record.name == Name::OPTION || all[record.parent as usize]);
    }
    all
}

fn of_attribute<'d>(page: &Reading<'_>, tag: Token<'d>, style: Attribute<'d>) -> Option<Block<'d>> {
    let code = style.record.value;
    let has_syntax = !page.pieces.touching(code).is_empty() || page.pieces.bind_tag(tag);
    (!code.is_empty()).then(|| Block {
        language: Language::Css(Form::Attribute),
        tag,
        attribute: Some(style),
        content: code,
        code,
        obstacle: has_syntax.then_some(Reason::TemplateSyntax),
    })
}

fn of_element<'d>(
    page: &Reading<'_>,
    tag: Token<'d>,
    element: Node<'d>,
    languages: Languages,
    is_in_option: impl FnOnce() -> bool,
) -> Option<Block<'d>> {
    let name = element.record().name;
    let language = match name.local() {
        _ if name.namespace() == Namespace::MathMl => return None,
        Name::STYLE if languages.css => Language::Css(Form::Sheet),
        Name::SCRIPT if languages.json && is_json(&element.attribute("type")?) => Language::Json,
        _ => return None,
    };
    let content = element.inner().filter(|it| !it.is_empty())?;
    let mut block =
        Block { language, tag, attribute: None, content, code: content, obstacle: None };
    if language == Language::Json && content.of(page.text()).trim_ascii_start().is_empty() {
        return None;
    }
    let first = element.document.token(tag.index + 1).lexeme();
    let is_raw = matches!(first, Lexeme::RawText | Lexeme::Script) && !page.is_xml;
    let in_cdata = if is_raw { None } else { inside_cdata(page.text(), content) };
    block.code = in_cdata.unwrap_or(content);
    let code = block.code.of(page.text());
    // To XML all of a CDATA section is one piece, which hides those inside it.
    let has_syntax = || match in_cdata.filter(|_| page.is_xml) {
        Some(_) => !Pieces::in_value(code, page.pieces.dialect).is_empty(),
        None => !page.pieces.touching(content).is_empty(),
    };
    block.obstacle = if language != Language::Json && is_other_language(page, element) {
        Some(Reason::OtherLanguage)
    } else if element.has_attribute("amp-boilerplate")
        || element.has_attribute("amp4email-boilerplate")
    {
        Some(Reason::Boilerplate)
    } else if has_syntax() && !code.contains("<![CDATA[") {
        Some(Reason::TemplateSyntax)
    } else if has_syntax() || !is_raw && in_cdata.is_none() && code.contains(['<', '&']) {
        Some(Reason::HoldsMarkup)
    } else if language != Language::Json && is_in_option() {
        // An option's label shows all the text in it but that of scripts.
        Some(Reason::WouldChange)
    } else {
        (!element.record().has_end_tag).then_some(Reason::NeverClosed)
    };
    Some(block)
}

fn is_json(kind: &str) -> bool {
    let essence = kind.split(';').next().unwrap_or(kind).trim_ascii().to_ascii_lowercase();
    essence.ends_with("+json")
        || matches!(&*essence, "application/json" | "text/json" | "importmap" | "speculationrules")
}

fn is_other_language(page: &Reading<'_>, style: Node<'_>) -> bool {
    let is_preprocessor = |lang: &str| match page.pieces.has_components() {
        true => !lang.eq_ignore_ascii_case("css"),
        false => PREPROCESSORS.iter().any(|it| it.eq_ignore_ascii_case(lang)),
    };
    !crate::css::is_style_sheet(style)
        || style.attribute("lang").is_some_and(|it| is_preprocessor(&it))
}

/// What is in the CDATA section that is all of `content`.
fn inside_cdata(text: &str, content: Span) -> Option<Span> {
    let rest = content.of(text).trim_ascii_start();
    CDATA_WRAPPERS.iter().find_map(|(opener, closer)| {
        let inside = rest.strip_prefix(opener)?.trim_ascii_end().strip_suffix(closer)?;
        let start = content.end as usize - rest.len() + opener.len();
        (!inside.contains("]]>")).then(|| Span::new(start, start + inside.len()))
    })
}
