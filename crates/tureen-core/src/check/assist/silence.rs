//! Writing the comments that silence a rule.
//!
//! They are HTML's comments even in a template, as its language may have been guessed, and another
//! engine would print the wrong kind of comment. The exception is a template that extends another:
//! Twig refuses HTML outside its blocks, and every engine with such a tag has `{# #}`.

use super::{Change, with_tree};
use crate::Document;
use crate::check::Diagnostic;
use crate::check::intent::{IntendedTree, Item, Kind};
use crate::reading::template::Piece;
use crate::source::line_end_of;
use crate::spec::Traits;

/// How many ancestors are asked whether they keep whitespace, or can take the comment.
const REACH: usize = 64;

/// The ways to silence one diagnostic.
#[derive(Debug)]
pub struct Silencers {
    /// For the markup at fault, if a comment can stand before it.
    pub here: Option<Change>,
    /// For the whole file, if a comment can stand before the markup at fault.
    pub in_file: Option<Change>,
}

/// The comments that silence each of the document's diagnostics.
pub fn silencers(document: &Document, diagnostics: &[&Diagnostic]) -> Vec<Silencers> {
    with_tree(document, |tree| {
        let top = tree.items().find(|&it| !must_come_first(it));
        let (open, close) = if extends_another(tree) { ("{#", "#}") } else { ("<!--", "-->") };
        let of = |diagnostic: &&Diagnostic| {
            let (code, start) = (diagnostic.code(), diagnostic.span().start);
            let comment =
                |verb, item| insert_before(item, format!("{open} tureen-{verb} {code} {close}"));
            // A fault of the doctype itself can be silenced only from before it.
            let is_early_enough = |it: &Item<'_>| it.span().start as usize <= start;
            let here = holder(tree, start);
            Silencers {
                here: here.map(|it| comment("ignore", it)),
                in_file: top.filter(is_early_enough).or(here).map(|it| comment("disable", it)),
            }
        };
        diagnostics.iter().map(of).collect()
    })
}

fn extends_another(tree: &IntendedTree<'_>) -> bool {
    tree.template_pieces().all().iter().any(|piece| {
        piece.span.of(tree.text()).starts_with("{%")
            && matches!(piece.keyword(tree.text()), "extends" | "embed")
    })
}

/// A doctype, an XML declaration, front matter, PHP that may send headers, or `{% extends %}`.
fn must_come_first(item: Item<'_>) -> bool {
    let (tree, source) = (item.tree(), item.source());
    let piece = tree.template_pieces().touching(item.span()).first();
    let is_opening = |piece: &Piece| {
        source.starts_with(['-', '+'])
            || source.starts_with("<?")
            || piece.keyword(tree.text()) == "extends"
    };
    match item.kind() {
        Kind::Doctype => true,
        Kind::Opaque => source.starts_with("<?xml ") || piece.is_some_and(is_opening),
        _ => false,
    }
}

/// The innermost item before which a `tureen-ignore` covers the offset.
fn holder<'t>(tree: &'t IntendedTree<'t>, offset: usize) -> Option<Item<'t>> {
    let innermost = tree.last_item_before(offset + 1)?;
    let can_hold = |item: &Item<'t>| {
        // The comment reaches past other comments and template syntax, to the end of what follows.
        let mut onwards = std::iter::successors(Some(*item), |it| it.next()).take(REACH);
        let content = onwards.find(|it| it.kind() != Kind::Opaque);
        let is_in_raw_text = item.previous().and_then(Item::as_element).and_then(super::raw_text);
        content.is_some_and(|it| offset < it.whole_span().end as usize)
            && is_in_raw_text.is_none()
            && !tree.template_pieces().is_in_literal(item.span().start)
            && (item.kind() == Kind::Doctype || !must_come_first(*item))
    };
    let outer = |it: &Item<'t>| it.closed_element().or(it.parent()).map(|element| *element);
    std::iter::successors(Some(innermost), outer).take(REACH).find(can_hold)
}

/// On a line of its own if the item has one, and otherwise without whitespace, which might show.
fn insert_before(item: Item<'_>, mut text: String) -> Change {
    let (tree, start) = (item.tree(), item.span().start as usize);
    let keeps_whitespace =
        item.ancestors().take(REACH).any(|it| it.name().is(Traits::PREFORMATTED));
    if item.layout().starts_line && !keeps_whitespace {
        text.extend([line_end_of(tree.text()), tree.line_end_and_indentation(item.line()).1]);
    }
    Change { span: start..start, text }
}
