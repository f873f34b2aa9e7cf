//! Finding the first difference between a tree and what became of it.

use std::borrow::Cow;

use crate::iter::Traverse;
use crate::names::Name;
use crate::whitespace::{Spacing, is_space, margins};
use crate::{Document, Edge, Node, NodeKind};

#[derive(Clone, Copy)]
pub(crate) enum Tolerance<'s> {
    Exact,
    Comments,
    /// Whitespace that cannot show in the old tree.
    Whitespace(&'s Spacing),
}

/// A tree as a row of edges, with the text that comes before each.
struct Steps<'d> {
    edges: Traverse<'d>,
    skips_comments: bool,
    /// Whitespace is compared as it is written, since `&#32;` is never touched.
    decodes: bool,
}

struct Step<'d> {
    text: Cow<'d, str>,
    text_node: Option<Node<'d>>,
    edge: Edge<'d>,
}

impl<'d> Steps<'d> {
    fn new(document: &'d Document, tolerance: Tolerance<'_>) -> Steps<'d> {
        Steps {
            edges: document.root().traverse().with_template_contents(),
            skips_comments: matches!(tolerance, Tolerance::Comments),
            decodes: !matches!(tolerance, Tolerance::Whitespace(_)),
        }
    }

    #[inline]
    fn next(&mut self) -> Option<Step<'d>> {
        let (mut text, mut text_node) = (Cow::Borrowed(""), None);
        loop {
            match self.edges.next()? {
                Edge::Enter(node) if node.kind() == NodeKind::Text => {
                    let source = node.document.source();
                    for run in node.runs() {
                        let part = if self.decodes {
                            run.decode(source)
                        } else {
                            run.span.of(source).into()
                        };
                        if text.is_empty() { text = part } else { text.to_mut().push_str(&part) }
                    }
                    text_node = Some(node);
                }
                Edge::Enter(node) if self.skips_comments && node.kind() == NodeKind::Comment => {}
                edge @ Edge::Enter(_) => return Some(Step { text, text_node, edge }),
                edge @ Edge::Leave(node) => {
                    if matches!(
                        node.kind(),
                        NodeKind::Element | NodeKind::Fragment | NodeKind::Document
                    ) {
                        return Some(Step { text, text_node, edge });
                    }
                }
            }
        }
    }
}

/// The offset in the old text at or before which the trees part.
pub(super) fn difference(old: &Document, new: &Document, tolerance: Tolerance<'_>) -> Option<u32> {
    let (mut old_steps, mut new_steps) = (Steps::new(old, tolerance), Steps::new(new, tolerance));
    while let Some(before) = old_steps.next() {
        let is_same = new_steps.next().is_some_and(|after| {
            let same_edge = match (before.edge, after.edge) {
                (Edge::Enter(before), Edge::Enter(after)) => same_node(before, after),
                (Edge::Leave(_), Edge::Leave(_)) => true,
                _ => false,
            };
            same_edge && same_text(&before, &after.text, tolerance)
        });
        if !is_same {
            return Some(offset_of(&before));
        }
    }
    (old.quirks_mode() != new.quirks_mode()).then_some(0)
}

fn offset_of(step: &Step<'_>) -> u32 {
    let (Edge::Enter(node) | Edge::Leave(node)) = step.edge;
    let (record, tape) = (node.record(), &node.document.tree.tape);
    let edge = match step.edge {
        Edge::Leave(_) if node.id == 0 => node.document.source().len() as u32,
        Edge::Leave(_) => tape.start(record.close.min(tape.newest())),
        Edge::Enter(_) => tape.start(record.open),
    };
    let text = step.text_node.and_then(|text| text.runs().last());
    text.map_or(edge, |run| edge.max(run.span.end))
}

/// Whether two nodes are the same but for their children.
pub(crate) fn same_node(a: Node<'_>, b: Node<'_>) -> bool {
    if a.kind() != b.kind() {
        return false;
    }
    if !a.is_element() {
        return a.data() == b.data() && a.target() == b.target();
    }
    same_name(a, b) && same_attributes(a, b)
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
    if written_attributes(a) == written_attributes(b) {
        return true;
    }
    let mut others = b.attributes();
    a.attributes().all(|it| {
        others.next().is_some_and(|other| it.name() == other.name() && it.value() == other.value())
    }) && others.next().is_none()
}

/// The source from the first attribute to the last.
#[inline]
fn written_attributes(element: Node<'_>) -> &[u8] {
    let document = element.document;
    match document.tree.tape.attributes_in(element.record().attributes) {
        [] => &[],
        [first @ last] | [first, .., last] => {
            &document.source().as_bytes()[first.name.start as usize..last.value.end as usize]
        }
    }
}

fn same_text(old: &Step<'_>, new: &str, tolerance: Tolerance<'_>) -> bool {
    if old.text == new {
        return true;
    }
    let Tolerance::Whitespace(spacing) = tolerance else { return false };
    let (parent, is_free_at_edge) = match old.edge {
        Edge::Enter(node) => (node.document.at(node.record().parent), spacing.is_free_before(node)),
        Edge::Leave(node) => (node, spacing.is_free_at_end(node)),
    };
    if spacing.preserves(parent) {
        return false;
    }
    let ((old_start, old_end), (new_start, new_end)) = (margins(&old.text), margins(new));
    let old_words = &old.text.as_bytes()[old_start..old.text.len() - old_end];
    let new_words = &new.as_bytes()[new_start..new.len() - new_end];
    let is_free_at_start = old.text_node.map_or(is_free_at_edge, |it| spacing.is_free_before(it));
    (is_free_at_start || (old_start == 0) == (new_start == 0))
        && (is_free_at_edge || (old_end == 0) == (new_end == 0))
        && same_words(old_words, new_words)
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
