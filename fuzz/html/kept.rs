//! What scrubbing, formatting and fixing promise to keep.

use encoding_rs::Encoding;
use tureen::{Document, Namespace, NodeKind, TokenKind};

use crate::input::Page;
use crate::mentions;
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
}

/// Asserts that the result is in the old encoding and has every piece of template syntax.
pub fn assert_source_kept(old: &Document, new: &Document) {
    let encoding = Encoding::for_label(old.encoding().as_bytes());
    let encoding = encoding.unwrap_or(encoding_rs::REPLACEMENT);
    assert_eq!(encoding.decode_without_bom_handling(new.as_bytes()).0, new.source(), "encoding");
    for piece in PIECES {
        let [before, after] = [old, new].map(|it| it.source().matches(piece).count());
        assert!(before <= after, "{piece} is lost in {:?}", new.source());
    }
}

/// Asserts that the result has the same tree, and shows the same text.
pub fn assert_tree_kept(page: &Page<'_>, old: &Document, new: &Document, options: Options) {
    let (shown, is_rows) = (new.source(), page.context.is_none() && starts_with_rows(old));
    let [Some(old), Some(new)] = [old, new].map(|it| reading(page, it, options, is_rows)) else {
        return;
    };
    assert_eq!(tolerant_outline(&old, options), tolerant_outline(&new, options), "{shown:?}");
    assert_eq!(old.quirks_mode(), new.quirks_mode(), "{shown:?}");
    // A stray end tag may close a block that another file opens, which `text` does not know.
    if old.root().descendants().all(|it| it.kind() != NodeKind::StrayEndTag) {
        assert_eq!(old.text(), new.text(), "{shown:?}");
    }
}

/// The tree that is to be kept, where the public API can build it.
fn reading(
    page: &Page<'_>,
    document: &Document,
    options: Options,
    is_rows: bool,
) -> Option<Document> {
    let source = document.source();
    if options.is_xml && mentions(source, &["<![cdata["]) {
        return None;
    }
    match document.as_template().unwrap() {
        // Printed values alone are kept in a masked tree, which is private.
        Some(template) => (!mentions(source, &["{{", "<%", "<?"]) && !is_rows).then_some(template),
        None if is_rows => {
            let parser = page.parser.clone().as_written(page.as_written || options.is_xml);
            parser.fragment("template").unwrap().parse(source).ok()
        }
        None if options.is_xml => Some(document.as_written()),
        None => Some(document.clone()),
    }
}

fn starts_with_rows(document: &Document) -> bool {
    let mut tokens = document.tokens();
    let first = tokens.find(|it| matches!(it.kind(), TokenKind::StartTag | TokenKind::Doctype));
    let tag = first.filter(|it| it.kind() == TokenKind::StartTag);
    tag.and_then(|it| it.name()).is_some_and(|name| TABLE_PARTS.contains(&&*name))
}

fn tolerant_outline(document: &Document, options: Options) -> Vec<Part> {
    let mut parts = outline(document.root());
    if options.drops_comments {
        parts = without_comments(parts);
    }
    // An outline has no namespaces, and in SVG a `textarea` is nothing special.
    let mut nodes = document.root().traverse().with_template_contents();
    let is_all_html = nodes.all(|(tureen::Edge::Enter(node) | tureen::Edge::Leave(node))| {
        node.namespace().is_none_or(|it| it == Namespace::Html)
    });
    let is_copied =
        |name: &String| ["pre", "textarea", "title", "script", "style"].contains(&&**name);
    with_texts(parts, |text, ancestors| {
        let is_exact =
            !options.changes_whitespace || is_all_html && ancestors.iter().any(is_copied);
        if is_exact { text.to_owned() } else { ink(text) }
    })
}
