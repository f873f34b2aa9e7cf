//! What an editor asks about a page, answered on the tree that was meant, so that the answers hold
//! while the page is broken. The language server is built on this. It is not stable.
//!
//! Offsets and spans are bytes of [`Document::source`]. A cursor is between two characters, and is
//! on a word at either end of it too.

mod completion;
mod cursor;
mod descriptions;
mod hover;
mod ids;
mod open;
mod outline;
mod pairs;
mod rename;
mod silence;
mod urls;
mod vocabulary;

use std::ops::Range;

pub use self::completion::{Completion, CompletionKind, Completions, completions};
pub use self::hover::{Hover, explain, hover};
pub use self::ids::{Mention, anchor, mentions};
pub use self::outline::{Fold, FoldKind, Symbol, folds, selections, symbols};
pub use self::pairs::{linked_names, matching};
pub use self::rename::{Renamed, rename, renamed_span};
pub use self::silence::{Silencers, silencers};
pub use self::urls::{Urls, urls};
use super::intent::{Element, Input, IntendedTree, Item, Kind};
use crate::Document;
use crate::source::Span;
use crate::spec::Name;
use crate::tokenizer::Content;

/// Text to put in place of a span.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// It is empty for an insertion.
    pub span: Range<usize>,
    /// It is empty for a removal.
    pub text: String,
}

impl Change {
    /// The text with the changes made. They must be in order, and must not overlap.
    pub fn apply(changes: &[Change], text: &str) -> String {
        let (mut changed, mut copied) = (String::new(), 0);
        for change in changes {
            changed.extend([&text[copied..change.span.start], &change.text]);
            copied = change.span.end;
        }
        changed + &text[copied..]
    }
}

fn with_tree<R>(document: &Document, work: impl FnOnce(&IntendedTree<'_>) -> R) -> R {
    work(&IntendedTree::read(&Input::new(document, false)))
}

fn has_cursor(span: Span, cursor: usize) -> bool {
    span.start as usize <= cursor && cursor <= span.end as usize
}

/// The item that starts at the cursor or holds it, and then the one that ends there.
fn items_at<'t>(tree: &'t IntendedTree<'t>, cursor: usize) -> impl Iterator<Item = Item<'t>> {
    [Some(cursor), cursor.checked_sub(1)].into_iter().filter_map(|at| tree.item_at(at? as u32))
}

/// The item as a start tag, even one that the checker passes over because another branch of the
/// template has the same.
fn start_tag(item: Item<'_>) -> Option<Element<'_>> {
    let is_start = item.name() != Name::NONE
        && item.kind() != Kind::End
        && item.closed_element().is_none()
        && !item.source().starts_with("</");
    is_start.then(|| item.tree().element(item.id()))
}

fn start_tags<'t>(tree: &'t IntendedTree<'t>) -> impl Iterator<Item = Element<'t>> {
    tree.items().filter_map(start_tag)
}

/// The content of a script, a style, a title or the like, in which there are no items.
fn raw_text(element: Element<'_>) -> Option<Span> {
    let is_svg_title = element.is_foreign() && element.name() == Name::TITLE;
    let is_raw = Content::of(element.name(), false) != Content::Data
        && !element.name().holds_fallback_markup()
        && !is_svg_title
        && !element.source().ends_with("/>");
    let end = element.next().map_or(element.tree().text().len() as u32, |next| next.span().start);
    is_raw.then_some(Span { start: element.span().end, end })
}

#[cfg(test)]
mod tests;
