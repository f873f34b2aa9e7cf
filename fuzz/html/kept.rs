//! What scrubbing, formatting and fixing promise to keep.

use encoding_rs::Encoding;
use tureen::{Dialect, Document, Edge, Namespace, Node, NodeKind, Parser, TokenKind};

use crate::input::Page;
use crate::outline::{Part, ink, outline, with_texts, without_comments};

/// Complete pieces of template syntax, with markup inside that tempts a change. The dictionary
/// has them too.
const PIECES: [&str; 6] = [
    "{{  A<B  c = 1 }}",
    "{%  if A>B  %}",
    "{#  <P  A=1>  #}",
    "<%  A  <I> %>",
    "<?php  $A->b  ?>",
    "<?=  $A->b  ?>",
];

#[rustfmt::skip]
const TABLE_PARTS: [&str; 9] =
    ["caption", "colgroup", "col", "thead", "tbody", "tfoot", "tr", "td", "th"];

#[derive(Clone, Copy)]
pub struct Options {
    pub is_xml: bool,
    pub changes_whitespace: bool,
    pub drops_comments: bool,
    /// Whether CSS and JSON may be formatted or minified.
    pub changes_code: bool,
}

/// Asserts that the result is in the old encoding and has every piece of template syntax.
pub fn assert_source_kept(old: &Document, new: &Document) {
    let encoding = Encoding::for_label(old.encoding().as_bytes());
    let encoding = encoding.unwrap_or(encoding_rs::REPLACEMENT);
    assert_eq!(encoding.decode_without_bom_handling(new.as_bytes()).0, new.source(), "encoding");
    for piece in PIECES {
        let [before, after] = [old, new].map(|it| it.source().matches(piece).count());
        let is_kept = before <= after || before - count_as_blocks(old, piece) <= after;
        assert!(is_kept, "{piece} is lost in {:?}", new.source());
    }
}

/// How often the piece is none, because its first brace opens a block of Angular: `@if (a) {# b #}`
/// is valid there, and prints `# b #`.
fn count_as_blocks(old: &Document, piece: &str) -> usize {
    // An XML declaration hides the dialect, and in XML a sign after `<script/>` counts too.
    let may_be_angular = |it: &Document| matches!(it.dialect(), Dialect::Angular | Dialect::Xhtml);
    if !piece.starts_with('{') || !may_be_angular(old) && !may_be_angular(&old.as_written()) {
        return 0;
    }
    // Its offsets are those of the text, whatever the encoding.
    let document = Parser::new().dialect(Dialect::Angular).parse(old.source()).unwrap();
    let follows_head_of_block = |&(start, _): &(usize, &str)| {
        let head = old.source()[..start].rfind('@');
        head.is_some_and(|at| (at..=start).all(|it| document.has_template_syntax(it..it + 1)))
    };
    old.source().match_indices(piece).filter(follows_head_of_block).count()
}

/// Asserts that the result has the same tree and shows the same text, as its author meant it and,
/// unless it is a template, XML or a snippet of rows, to a browser.
pub fn assert_tree_kept(page: &Page<'_>, old: &Document, new: &Document, options: Options) {
    if options.is_xml {
        let parser = page.parser.clone().dialect(Dialect::Xhtml);
        let [old, new] = [old, new].map(|it| parser.parse(it.source()).unwrap());
        return assert_meant_tree_kept(&old, &new, options);
    }
    assert_meant_tree_kept(old, new, options);
    let is_rows = page.context.is_none() && starts_with_rows(old);
    if !is_rows && old.dialect() == Dialect::Html && old.as_template().unwrap().is_none() {
        assert_same_tree(old, new, options);
    }
}

fn assert_meant_tree_kept(old: &Document, new: &Document, options: Options) {
    assert_same_tree(&old.for_editing().unwrap(), &new.for_editing().unwrap(), options);
}

fn assert_same_tree(old: &Document, new: &Document, options: Options) {
    let shown = new.source();
    assert_eq!(tolerant_outline(old, options), tolerant_outline(new, options), "{shown:?}");
    assert_eq!(old.quirks_mode(), new.quirks_mode(), "{shown:?}");
    if options.changes_whitespace && old.root().descendants().any(ends_a_block_of_another_file) {
        assert_eq!(ink(&old.text()), ink(&new.text()), "{shown:?}");
    } else {
        assert_eq!(old.text(), new.text(), "{shown:?}");
    }
}

/// In a part of a page, a stray `</div>` ends a line, which `text` does not know.
fn ends_a_block_of_another_file(node: Node<'_>) -> bool {
    let Some(name) = node.data().filter(|_| node.kind() == NodeKind::StrayEndTag) else {
        return false;
    };
    let sample =
        Parser::new().as_written(true).parse(format!("a<{name} open>b</{name}>c")).unwrap();
    name == "head" || TABLE_PARTS.contains(&&*name) || sample.text().contains('\n')
}

fn starts_with_rows(document: &Document) -> bool {
    let mut tokens = document.tokens();
    let first = tokens.find(|it| matches!(it.kind(), TokenKind::StartTag | TokenKind::Doctype));
    let tag = first.filter(|it| it.kind() == TokenKind::StartTag);
    tag.and_then(|it| it.name()).is_some_and(|name| TABLE_PARTS.contains(&&*name))
}

/// The tokens of CSS or JSON as `cssparser` reads them, without blanks and semicolons.
fn code_ink(code: &str) -> String {
    use cssparser::Token::{
        CurlyBracketBlock, Function, ParenthesisBlock, Semicolon, SquareBracketBlock,
    };

    fn add(parser: &mut cssparser::Parser<'_>, depth: usize, all: &mut String) {
        while let Ok(token) = parser.next().cloned() {
            all.extend((token != Semicolon).then(|| format!("{token:?}")));
            let opens = matches!(
                token,
                Function(_) | ParenthesisBlock | SquareBracketBlock | CurlyBracketBlock
            );
            if opens && depth < 50 {
                _ = parser.parse_nested_block(|inner| {
                    add(inner, depth + 1, all);
                    Ok::<_, cssparser::ParseError<()>>(())
                });
            }
        }
    }
    let mut all = String::new();
    add(&mut cssparser::Parser::new(code), 0, &mut all);
    all
}

/// In the order of the outline.
fn elements(document: &Document) -> impl Iterator<Item = Node<'_>> {
    document.root().traverse().with_template_contents().filter_map(|edge| match edge {
        Edge::Enter(node) => node.is_element().then_some(node),
        Edge::Leave(_) => None,
    })
}

fn tolerant_outline(document: &Document, options: Options) -> Vec<Part> {
    let mut parts = outline(document.root());
    if options.drops_comments {
        parts = without_comments(parts);
    }
    for part in parts.iter_mut().filter(|_| options.changes_code) {
        if let Part::Open(_, attributes) = part {
            attributes.entry("style".into()).and_modify(|style| *style = code_ink(style));
        }
    }
    // The component `Title` is no `title`, so it gets its capitals back.
    let names = parts.iter_mut().filter_map(|part| match part {
        Part::Open(name, _) => Some(name),
        _ => None,
    });
    for (name, element) in names.zip(elements(document)) {
        if element.name().starts_with(char::is_uppercase) {
            *name = element.name().to_owned();
        }
    }
    // An outline has no namespaces, and SVG's `textarea` is nothing special.
    let is_all_html = elements(document).all(|it| it.namespace() == Some(Namespace::Html));
    let is_copied =
        |name: &String| ["pre", "textarea", "title", "script", "style"].contains(&&**name);
    with_texts(parts, |text, ancestors| {
        let is_code = ancestors.last().is_some_and(|name| name == "style" || name == "script");
        if options.changes_code && is_code {
            return code_ink(text);
        }
        let is_exact =
            !options.changes_whitespace || is_all_html && ancestors.iter().any(is_copied);
        if is_exact { text.to_owned() } else { ink(text) }
    })
}
