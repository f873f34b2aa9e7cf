//! Giving attributes and classes other names, each in its own place.
//!
//! A rename replaces single words, so unlike other edits it can work inside a template's branches.
//! [`words`] finds them, [`patterns`] judges each, and [`attributes`] and [`classes`] write the new
//! ones. What depends on the template's data is left alone with a warning, as are the [`mentions`]
//! in scripts and styles.

mod attributes;
mod classes;
mod expressions;
mod mentions;
mod patterns;
mod words;

use std::collections::HashSet;

pub use self::patterns::Renames;
use self::patterns::{Kind, Tables};
use super::batch::Queue;
use super::error::excerpt;
use super::escape::Escaper;
use super::plan::Change;
use super::{EditError, EditErrorKind, EditWarning};
use crate::reading::template::{Blocks, Pieces};
use crate::rewrite::splice::Splices;
use crate::rewrite::{same_name, same_node};
use crate::source::Span;
use crate::{Attribute, Document, Node};

/// The statement that starts a branch within a tag, or `None` for what the tag always has.
type Branch = Option<usize>;

struct Page<'d> {
    document: &'d Document,
    pieces: &'d Pieces,
    blocks: Blocks<'d>,
    escaper: Escaper,
}

#[derive(Default)]
struct Found {
    splices: Splices,
    /// The starts of the attributes that go.
    dropped: HashSet<u32>,
    /// The starts of the words that are renamed or warned of.
    judged: HashSet<u32>,
    warnings: Vec<EditWarning>,
    refusal: Option<EditError>,
}

/// One start tag and the renames that hold for it.
struct Tag<'t, 'd> {
    page: &'t Page<'d>,
    element: Node<'d>,
    renames: &'t [&'t Renames],
    found: &'t mut Found,
}

/// Makes the renames of a queue. The result has the same nodes, so their ids hold for it too.
pub(super) fn apply(
    document: &Document,
    queue: &Queue<'_>,
    pieces: &Pieces,
) -> Result<Option<Document>, EditError> {
    let mut found = Page::new(document, pieces).find(queue);
    if let Some(refusal) = found.refusal {
        return Err(refusal);
    }
    found.splices.sort();
    debug_assert!(found.splices.overlap().is_none());
    let Some(first) = found.splices.list.first() else { return Ok(None) };
    let result = found.splices.apply(document);
    let result = result.map_err(|it| EditError::from_splice(document.at(first.cause), it))?;
    let Some(fault) = first_fault(document, &result, &found) else { return Ok(Some(result)) };
    let blamed = found.splices.list.iter().rfind(|it| it.cause <= fault).unwrap_or(first);
    let reason = "with the new names, a browser would build another tree";
    Err(EditErrorKind::Misplaced.at(document.at(blamed.cause), reason))
}

pub(super) fn warnings(
    document: &Document,
    queue: &Queue<'_>,
    pieces: &Pieces,
) -> Vec<EditWarning> {
    let (mut addresses, mut distinct) = (HashSet::new(), HashSet::new());
    let is_new = |it: &&Renames| addresses.insert(it.address()) && distinct.insert((*it).clone());
    let all = Vec::from_iter(requests(queue).map(|(_, renames)| renames).filter(is_new));
    if all.is_empty() {
        return Vec::new();
    }
    let page = Page::new(document, pieces);
    let Found { mut warnings, judged, .. } = page.find(queue);
    let tables = [Kind::Class, Kind::Attribute].map(|kind| Tables { kind, all: &all });
    for (span, kind) in mentions::find(&page, tables) {
        if !judged.contains(&span.start) {
            let (name, noun) = (excerpt(span.of(document.source())), kind.noun());
            let message = format!("{name} in this code may be the {noun}, and is not renamed");
            warnings.push(EditWarning::new(document, span, message));
        }
    }
    warnings
}

fn requests<'q, 'd>(queue: &'q Queue<'d>) -> impl Iterator<Item = (Node<'d>, &'q Renames)> {
    queue.iter().filter_map(|(node, change)| match change {
        Change::RenameNames(renames) => Some((*node, renames)),
        _ => None,
    })
}

impl<'d> Page<'d> {
    fn new(document: &'d Document, pieces: &'d Pieces) -> Page<'d> {
        Page { document, pieces, blocks: Blocks::new(pieces), escaper: Escaper::new(document) }
    }

    fn find(&self, queue: &Queue<'_>) -> Found {
        // A clone has the very attributes of its original.
        let place = |node: Node<'_>| Some(node.written_attributes().next()?.record.name.start);
        let mut requests = Vec::from_iter(
            requests(queue).filter_map(|(node, renames)| Some((place(node)?, node.id, renames))),
        );
        requests.sort_by_key(|request| request.0);
        let mut found = Found::default();
        for of_one_tag in requests.chunk_by(|a, b| a.0 == b.0) {
            let mut renames = Vec::from_iter(of_one_tag.iter().map(|request| request.2));
            renames.dedup_by_key(|it| it.address());
            let element = self.document.at(of_one_tag[0].1);
            let outcome =
                Tag { page: self, element, renames: &renames, found: &mut found }.rename_all();
            found.refusal = found.refusal.or(outcome.err());
        }
        found
    }
}

impl<'t, 'd> Tag<'t, 'd> {
    fn text(&self) -> &'d str {
        self.page.document.source()
    }

    fn tables(&self, kind: Kind) -> Tables<'t> {
        Tables { kind, all: self.renames }
    }

    fn branch_at(&self, word: Span) -> Branch {
        let tag_start = self.element.start_tag().map_or(word.start, |it| it.text_span().start);
        let own = self.page.blocks.branch_at(word.start);
        own.filter(|_| own != self.page.blocks.branch_at(tag_start))
    }

    /// Whether they are two branches of one block, as `if` and `else` are.
    fn are_exclusive(&self, a: Branch, b: Branch) -> bool {
        let block_of = |branch| self.page.blocks.opener_of(branch).unwrap_or(branch);
        a.zip(b).is_some_and(|(a, b)| a != b && block_of(a) == block_of(b))
    }

    fn can_encode(&self, text: &str) -> bool {
        self.page.escaper.check_encodable(self.element, text).is_ok()
    }

    fn replace(&mut self, span: Span, text: &str) {
        self.found.judged.insert(span.start);
        self.found.splices.replace(span, text, self.element.id);
    }

    fn warn(&mut self, span: Span, message: String) {
        self.found.judged.insert(span.start);
        self.found.warnings.push(EditWarning::new(self.page.document, span, message));
    }

    fn warn_unsure(&mut self, word: Span, kind: Kind) {
        let (written, noun) = (excerpt(word.of(self.text())), kind.noun());
        let message =
            format!("{written} is not renamed, as the template's code has a part in this {noun}");
        self.warn(word, message);
    }

    fn warn_computed(&mut self, code: Span, kind: Kind) {
        let (code_text, noun) = (excerpt(code.of(self.text()).trim_ascii()), kind.noun());
        let message = format!("any {noun} that {code_text} gives is not renamed");
        self.found.warnings.push(EditWarning::new(self.page.document, code, message));
    }
}

/// The first node that differs by more than its splices.
fn first_fault(old: &Document, new: &Document, found: &Found) -> Option<u32> {
    let whole = |attribute: Attribute<'_>, text| attribute.record.span(text);
    let is_renamed = |before: Node<'_>, after: Node<'_>| {
        let kept = before.written_attributes().map(|it| whole(it, old.source()));
        let kept = kept.filter(|span| !found.dropped.contains(&span.start));
        let written = after.written_attributes().map(|it| whole(it, new.source()).of(new.source()));
        kept.map(|span| spliced(span, old.source(), &found.splices)).eq(written)
    };
    let is_as_meant = |(before, after): &(Node<'_>, Node<'_>)| {
        before.record().end == after.record().end
            && match before.is_element() && after.is_element() {
                true => same_name(*before, *after) && is_renamed(*before, *after),
                false => same_node(*before, *after),
            }
    };
    // The roots are compared last: they differ whenever a node has come or gone.
    let pairs = old.nodes().zip(new.nodes());
    let fault = pairs.clone().skip(1).chain(pairs.take(1)).find(|pair| !is_as_meant(pair));
    fault.map(|(before, _)| before.record().end - 1)
}

/// A part of the text, with the sorted splices that lie within it.
fn spliced(span: Span, text: &str, splices: &Splices) -> String {
    let first = splices.list.partition_point(|it| it.span.start < span.start);
    let (mut result, mut copied) = (String::new(), span.start);
    for splice in splices.list[first..].iter().take_while(|it| it.span.end <= span.end) {
        let kept = Span { start: copied, end: splice.span.start };
        result.extend([kept.of(text), splices.text_of(splice)]);
        copied = splice.span.end;
    }
    result + Span { start: copied, ..span }.of(text)
}

#[cfg(test)]
mod tests;
