//! Finding the first difference between a tree and what became of it.

use std::collections::HashSet;

use super::same_text::{append_written, as_written, looks_the_same};
use crate::scan::Stretch;
use crate::source::{Span, same};
use crate::spec::Name;
use crate::tokenizer::AttributeRecord;
use crate::tree_builder::record::NodeRecord;
use crate::whitespace::{Spacing, is_blank_text, trim_start};
use crate::{Attribute, Document, Node, NodeKind, probe};

/// What may differ between two trees.
#[derive(Clone, Copy)]
pub(crate) enum Tolerance<'s> {
    Exact,
    Comments,
    /// Whitespace that cannot show in the old tree.
    Whitespace(&'s Spacing),
    /// The same whitespace, the kind of line ends, and the comments that start at these offsets of
    /// the old text, which are in order.
    Minified(&'s Spacing, &'s [u32]),
    /// The values of the attributes whose names start at these offsets of the old text, and the
    /// text directly in the elements that these tokens open. A clone shares both with its original.
    Patched {
        values: &'s HashSet<u32>,
        texts: &'s HashSet<u32>,
    },
}

/// Two trees are the same if their nodes, in tree order, are alike and have the same parents.
struct Comparison<'c> {
    old: &'c Document,
    new: &'c Document,
    /// The next node of each.
    next: (u32, u32),
    /// For each node of the new tree, its counterpart.
    counterparts: Vec<u32>,
}

/// The first node of the old tree that differs, or its last node if the new tree goes on.
pub(crate) fn first_difference<'d>(
    old: &'d Document,
    new: &Document,
    tolerance: Tolerance<'_>,
) -> Option<Node<'d>> {
    let id = id_of_difference(old, new, tolerance)?;
    Some(old.at(id.min(old.node_count() as u32 - 1)))
}

/// The offset in the old text at or before which the trees part.
pub(super) fn offset_of_difference(
    old: &Document,
    new: &Document,
    tolerance: Tolerance<'_>,
) -> Option<u32> {
    let id = id_of_difference(old, new, tolerance)?;
    Some(node_at(old, id).map_or(old.source().len() as u32, offset_of))
}

/// One past the old tree's last id stands for its end.
fn id_of_difference(old: &Document, new: &Document, tolerance: Tolerance<'_>) -> Option<u32> {
    let counterparts = vec![0; new.node_count()];
    let mut comparison = Comparison { old, new, next: (1, 1), counterparts };
    loop {
        if !probe::plain() {
            comparison.pass_copies(tolerance);
        }
        let (old_id, new_id) = comparison.next;
        let (a, b) = (node_at(old, old_id), node_at(new, new_id));
        if a.is_none() && b.is_none() {
            return (old.quirks_mode() != new.quirks_mode()).then_some(0);
        }
        if !comparison.step(a, b, tolerance) {
            return Some(old_id);
        }
    }
}

#[inline(always)]
fn node_at(document: &Document, id: u32) -> Option<Node<'_>> {
    ((id as usize) < document.node_count()).then(|| document.at(id))
}

fn offset_of(node: Node<'_>) -> u32 {
    let tape = &node.document.tree.tape;
    match node.kind() {
        NodeKind::Text => node.runs().last().map_or(0, |run| run.span.end),
        // A clone has the token of its original.
        _ if node.origin() == crate::Origin::Cloned => {
            tape.start(node.record().close.min(tape.newest()))
        }
        _ => tape.start(node.record().open),
    }
}

impl<'c> Comparison<'c> {
    /// Moves past the nodes that are plainly the same, as most are: those that are written alike,
    /// and whitespace that has only been reshaped.
    #[inline(always)]
    fn pass_copies(&mut self, tolerance: Tolerance<'_>) {
        let (old, new, (mut old_id, mut new_id)) = (self.old, self.new, self.next);
        let pairs =
            old.tree.nodes[old_id as usize..].iter().zip(&new.tree.nodes[new_id as usize..]);
        for (a, b) in pairs {
            let is_copy = a.parent == self.counterparts[b.parent as usize]
                && a.name == b.name
                && match a.kind {
                    NodeKind::Element => {
                        a.name.is_known() && attributes_are_written_alike(old, a, new, b)
                    }
                    _ => self.is_copy_of_text(old_id, a, b, tolerance),
                };
            if !is_copy {
                break;
            }
            self.counterparts[new_id as usize] = old_id;
            (old_id, new_id) = (old_id + 1, new_id + 1);
        }
        self.next = (old_id, new_id);
    }

    #[inline(always)]
    fn is_copy_of_text(
        &self,
        id: u32,
        a: &NodeRecord,
        b: &NodeRecord,
        tolerance: Tolerance<'_>,
    ) -> bool {
        let (Some(ours), Some(theirs)) = (a.only_run(), b.only_run()) else { return false };
        let written = Stretch::new(self.new.source(), theirs.span.range());
        let precedes_comment =
            || node_at(self.old, id + 1).is_some_and(|it| it.kind() == NodeKind::Comment);
        match tolerance {
            Tolerance::Comments => false,
            Tolerance::Minified(..) if precedes_comment() => false,
            Tolerance::Whitespace(spacing) | Tolerance::Minified(spacing, _)
                if spacing.is_blank(self.old.at(id)) && !spacing.preserves(self.old.at(id)) =>
            {
                trim_start(written).is_empty()
            }
            _ => {
                ours.decoding == theirs.decoding
                    && same(&self.old.source().as_bytes()[ours.span.range()], written.bytes())
            }
        }
    }

    /// Moves on in one tree or both, if the nodes allow it.
    #[inline(always)]
    fn step(&mut self, a: Option<Node<'c>>, b: Option<Node<'c>>, tolerance: Tolerance<'_>) -> bool {
        let is = |node: Option<Node<'_>>, kind| node.is_some_and(|it| it.kind() == kind);
        let pair = a
            .zip(b)
            .filter(|(a, b)| a.record().parent == self.counterparts[b.record().parent as usize]);
        match (pair, tolerance) {
            (Some((a, b)), _) if a.is_element() && b.is_element() => {
                self.counterparts[b.id as usize] = a.id;
                self.next = (a.id + 1, b.id + 1);
                return same_name(a, b)
                    && match tolerance {
                        Tolerance::Patched { values, .. } => same_attributes_but(values, a, b),
                        _ => same_attributes(a, b),
                    };
            }
            (Some((a, b)), _) if a.kind() == NodeKind::Text && b.kind() == NodeKind::Text => {
                return self.texts(a, b, tolerance);
            }
            // Nothing may be left of a patched text.
            (_, Tolerance::Patched { texts, .. })
                if is(a, NodeKind::Text)
                    && a.is_some_and(|a| {
                        texts.contains(&self.old.record(a.record().parent).open)
                    }) =>
            {
                self.next.0 += 1;
            }
            (_, Tolerance::Comments) if is(a, NodeKind::Comment) => self.next.0 += 1,
            (_, Tolerance::Comments) if is(b, NodeKind::Comment) => self.next.1 += 1,
            (_, Tolerance::Minified(_, comments)) if a.is_some_and(|a| is_among(comments, a)) => {
                self.next.0 += 1;
            }
            (_, Tolerance::Whitespace(spacing) | Tolerance::Minified(spacing, _))
                if a.is_some_and(|a| spacing.is_blank(a) && spacing.is_free_before(a)) =>
            {
                self.next.0 += 1;
            }
            (_, Tolerance::Whitespace(spacing) | Tolerance::Minified(spacing, _))
                if b.is_some_and(is_blank_text) =>
            {
                let parent = self.counterparts[self.new.record(self.next.1).parent as usize];
                self.next.1 += 1;
                return match a.filter(|a| a.record().parent == parent) {
                    Some(sibling) => spacing.is_free_before(sibling),
                    None => spacing.is_free_at_end(self.old.at(parent)),
                };
            }
            (Some((a, b)), _) => {
                self.counterparts[b.id as usize] = a.id;
                self.next = (a.id + 1, b.id + 1);
                return same_node(a, b);
            }
            (None, _) => return false,
        }
        true
    }

    #[inline(always)]
    fn texts(&mut self, a: Node<'c>, b: Node<'c>, tolerance: Tolerance<'_>) -> bool {
        self.next = (a.id + 1, b.id + 1);
        let spacing = match tolerance {
            Tolerance::Exact => return same_data(a, b),
            Tolerance::Patched { texts, .. } => {
                // A space after `</style` makes an end tag, which takes in the rest of the block.
                let end_tag = |text: Node<'c>| Some(text.parent()?.end_tag()?.source());
                return same_data(a, b)
                    || texts.contains(&self.old.record(a.record().parent).open)
                        && end_tag(a) == end_tag(b);
            }
            Tolerance::Comments => {
                return joined(a, &mut self.next.0) == joined(b, &mut self.next.1);
            }
            Tolerance::Minified(spacing, comments) => {
                if node_at(self.old, a.id + 1).is_some_and(|next| is_among(comments, next)) {
                    return self.texts_around_comments(a, b, spacing, comments);
                } else if spacing.preserves(a) {
                    return same_data(a, b);
                }
                spacing
            }
            Tolerance::Whitespace(spacing) => spacing,
        };
        let (mut old, mut new) = (String::new(), String::new());
        looks_the_same([a, a], as_written(a, &mut old), as_written(b, &mut new), spacing)
    }

    /// Compares `b` with the texts from `first` on that join once the comments have gone.
    #[inline(never)]
    fn texts_around_comments(
        &mut self,
        first: Node<'c>,
        b: Node<'c>,
        spacing: &Spacing,
        comments: &[u32],
    ) -> bool {
        let siblings = std::iter::successors(Some(first), |it| it.next_sibling());
        let is_text = |node: &Node<'_>| node.kind() == NodeKind::Text;
        let joining = siblings.take_while(|it| is_text(it) || is_among(comments, *it));
        let texts: Vec<_> = joining.filter(is_text).collect();
        let last = texts[texts.len() - 1];
        self.next.0 = last.id + 1;
        let data: String = texts.iter().map(|it| it.text_data()).collect();
        let new_data = b.text_data();
        if spacing.preserves(first) {
            return data == new_data;
        }
        // `&am` and `p;` are written as `&amp;` is, but do not read as it does.
        let (mut old, mut new) = (String::new(), String::new());
        texts.iter().for_each(|text| append_written(*text, &mut old));
        data.split_ascii_whitespace().eq(new_data.split_ascii_whitespace())
            && looks_the_same(
                [first, last],
                Stretch::new(&old, 0..old.len()),
                as_written(b, &mut new),
                spacing,
            )
    }
}

/// Whether the node is a comment that starts at one of the offsets.
#[inline(always)]
fn is_among(comments: &[u32], node: Node<'_>) -> bool {
    node.kind() == NodeKind::Comment && comments.binary_search(&offset_of(node)).is_ok()
}

fn same_data(a: Node<'_>, b: Node<'_>) -> bool {
    same(&*a.text_data(), &*b.text_data())
}

/// A text, with those that only comments part from it.
fn joined(text: Node<'_>, next: &mut u32) -> String {
    let mut data = text.text_data().into_owned();
    let siblings = std::iter::successors(text.next_sibling(), |it| it.next_sibling());
    for sibling in siblings.take_while(|it| matches!(it.kind(), NodeKind::Text | NodeKind::Comment))
    {
        if sibling.kind() == NodeKind::Text {
            sibling.append_text_data(&mut data);
        }
        *next += 1;
    }
    data
}

/// Whether two nodes are the same but for their children.
pub(crate) fn same_node(a: Node<'_>, b: Node<'_>) -> bool {
    match a.kind() {
        kind if kind != b.kind() => false,
        NodeKind::Element => same_name(a, b) && same_attributes(a, b),
        NodeKind::Document | NodeKind::Fragment => true,
        _ => {
            a.source().is_some() && a.source() == b.source()
                || a.data() == b.data() && a.target() == b.target()
        }
    }
}

#[inline(always)]
pub(crate) fn same_name(a: Node<'_>, b: Node<'_>) -> bool {
    let (name, other) = (a.record().name, b.record().name);
    match name.key() < Name::KNOWN_KEYS {
        true => name == other,
        false => name.namespace() == other.namespace() && a.name() == b.name(),
    }
}

pub(crate) fn same_attributes(a: Node<'_>, b: Node<'_>) -> bool {
    attributes_are_written_alike(a.document, a.record(), b.document, b.record())
        || a.attributes()
            .map(|it| (it.name(), it.value()))
            .eq(b.attributes().map(|it| (it.name(), it.value())))
}

/// Whether the names and the values are the same bytes, whatever is between them.
#[inline(always)]
fn attributes_are_written_alike(
    old: &Document,
    a: &NodeRecord,
    new: &Document,
    b: &NodeRecord,
) -> bool {
    let (ours, theirs) =
        (old.tree.tape.attributes_in(a.attributes), new.tree.tape.attributes_in(b.attributes));
    let (our_text, their_text) = (old.source().as_bytes(), new.source().as_bytes());
    let are_alike =
        |ours: Span, theirs: Span| same(&our_text[ours.range()], &their_text[theirs.range()]);
    let stretch = |all: &[AttributeRecord]| match all {
        [] => Span::default(),
        [first @ last] | [first, .., last] => Span { start: first.name.start, end: last.value.end },
    };
    let is_alike = |(ours, theirs): (&AttributeRecord, &AttributeRecord)| {
        are_alike(ours.name, theirs.name) && are_alike(ours.value, theirs.value)
    };
    ours.len() == theirs.len()
        && (ours.is_empty()
            || are_alike(stretch(ours), stretch(theirs))
            || ours.iter().zip(theirs).all(is_alike))
}

fn same_attributes_but(values: &HashSet<u32>, old: Node<'_>, new: Node<'_>) -> bool {
    let mut found = new.attributes();
    let is_kept = |old: Attribute<'_>| {
        found.next().is_some_and(|new| {
            old.raw_name() == new.raw_name()
                && (same(old.raw_value(), new.raw_value())
                    || values.contains(&old.record.name.start))
        })
    };
    old.attributes().all(is_kept) && found.next().is_none()
}
