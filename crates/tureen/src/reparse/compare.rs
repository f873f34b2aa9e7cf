//! Finding the first difference between a tree and what became of it.

use std::borrow::Cow;

use crate::names::Name;
use crate::source::same;
use crate::tokenizer::AttributeRecord;
use crate::whitespace::{Spacing, is_blank, is_space, margins};
use crate::{Document, Node, NodeKind};

#[derive(Clone, Copy)]
pub(crate) enum Tolerance<'s> {
    Exact,
    Comments,
    /// Whitespace that cannot show in the old tree.
    Whitespace(&'s Spacing),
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

/// The offset in the old text at or before which the trees part.
pub(super) fn difference(old: &Document, new: &Document, tolerance: Tolerance<'_>) -> Option<u32> {
    let counterparts = vec![0; new.node_count()];
    let mut comparison = Comparison { old, new, next: (1, 1), counterparts };
    loop {
        let (a, b) = comparison.next;
        let (a, b) = (node_at(old, a), node_at(new, b));
        if a.is_none() && b.is_none() {
            return (old.quirks_mode() != new.quirks_mode()).then_some(0);
        }
        if !comparison.step(a, b, tolerance) {
            return Some(a.map_or(old.source().len() as u32, offset_of));
        }
    }
}

#[inline]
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
    /// Moves on in one tree or both, if the nodes allow it.
    #[inline]
    fn step(&mut self, a: Option<Node<'c>>, b: Option<Node<'c>>, tolerance: Tolerance<'_>) -> bool {
        let is = |node: Option<Node<'_>>, kind| node.is_some_and(|it| it.kind() == kind);
        let pair = a
            .zip(b)
            .filter(|(a, b)| a.record().parent == self.counterparts[b.record().parent as usize]);
        match (pair, tolerance) {
            (Some((a, b)), _) if a.is_element() && b.is_element() => {
                self.counterparts[b.id as usize] = a.id;
                self.next = (a.id + 1, b.id + 1);
                return same_name(a, b) && same_attributes(a, b);
            }
            (Some((a, b)), _) if a.kind() == NodeKind::Text && b.kind() == NodeKind::Text => {
                return self.texts(a, b, tolerance);
            }
            (_, Tolerance::Comments) if is(a, NodeKind::Comment) => self.next.0 += 1,
            (_, Tolerance::Comments) if is(b, NodeKind::Comment) => self.next.1 += 1,
            (_, Tolerance::Whitespace(spacing))
                if a.is_some_and(|a| is_blank_text(a) && spacing.is_free_before(a)) =>
            {
                self.next.0 += 1;
            }
            (_, Tolerance::Whitespace(spacing)) if b.is_some_and(is_blank_text) => {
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

    #[inline]
    fn texts(&mut self, a: Node<'c>, b: Node<'c>, tolerance: Tolerance<'_>) -> bool {
        self.next = (a.id + 1, b.id + 1);
        match tolerance {
            Tolerance::Exact => same(&*a.text_data(), &*b.text_data()),
            Tolerance::Comments => joined(a, &mut self.next.0) == joined(b, &mut self.next.1),
            // `&#32;` is never touched, so whitespace is compared as it is written.
            Tolerance::Whitespace(spacing) => looks_the_same(a, &written(a), &written(b), spacing),
        }
    }
}

#[inline]
fn written(text: Node<'_>) -> Cow<'_, str> {
    let source = text.document.source();
    match text.record().only_run() {
        Some(run) => run.span.of(source).into(),
        None => text.runs().map(|run| run.span.of(source)).collect::<String>().into(),
    }
}

#[inline]
fn is_blank_text(node: Node<'_>) -> bool {
    node.kind() == NodeKind::Text && is_blank(&written(node))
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

#[inline]
pub(crate) fn same_name(a: Node<'_>, b: Node<'_>) -> bool {
    let (name, other) = (a.record().name, b.record().name);
    match name.key() < Name::KNOWN_KEYS {
        true => name == other,
        false => name.namespace() == other.namespace() && a.name() == b.name(),
    }
}

#[inline]
pub(crate) fn same_attributes(a: Node<'_>, b: Node<'_>) -> bool {
    let [ours, theirs] =
        [a, b].map(|it| it.document.tree.tape.attributes_in(it.record().attributes));
    let [our_text, their_text] = [a, b].map(|it| it.document.source().as_bytes());
    let are_twins = |ours: &[AttributeRecord], theirs: &[AttributeRecord]| {
        let stretch = |all: &[AttributeRecord]| match all {
            [] => 0..0,
            [first @ last] | [first, .., last] => {
                first.name.start as usize..last.value.end as usize
            }
        };
        same(&our_text[stretch(ours)], &their_text[stretch(theirs)])
    };
    are_twins(ours, theirs)
        || ours.len() == theirs.len()
            && ours.chunks(1).zip(theirs.chunks(1)).all(|(a, b)| are_twins(a, b))
        || a.attributes()
            .map(|it| (it.name(), it.value()))
            .eq(b.attributes().map(|it| (it.name(), it.value())))
}

#[inline]
fn looks_the_same(text: Node<'_>, old: &str, new: &str, spacing: &Spacing) -> bool {
    if spacing.preserves(text) {
        return same(old, new);
    }
    let ((old_start, old_end), (new_start, new_end)) = (margins(old), margins(new));
    let old_words = &old.as_bytes()[old_start..old.len() - old_end];
    let new_words = &new.as_bytes()[new_start..new.len() - new_end];
    ((old_start == 0) == (new_start == 0) || spacing.is_free_before(text))
        && ((old_end == 0) == (new_end == 0) || spacing.is_free_after(text))
        && (same(old_words, new_words) || same_words(old_words, new_words))
}

fn same_words(mut a: &[u8], mut b: &[u8]) -> bool {
    let after_spaces =
        |text: &[u8], at: usize| at + text[at..].iter().take_while(|&&it| is_space(it)).count();
    loop {
        let common = a.iter().zip(b).take_while(|(a, b)| a == b).count();
        if common == a.len() || common == b.len() {
            return a.len() == b.len();
        }
        let (next_a, next_b) = (after_spaces(a, common), after_spaces(b, common));
        let follows_space = common > 0 && is_space(a[common - 1]);
        let both_have_space = follows_space || next_a > common && next_b > common;
        if !both_have_space || next_a == common && next_b == common {
            return false;
        }
        (a, b) = (&a[next_a..], &b[next_b..]);
    }
}
