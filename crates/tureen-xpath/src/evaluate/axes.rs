//! Walking the axes in the tree itself.
//!
//! Node ids are in tree order, so descendants and following nodes are ranges of ids. A template's
//! contents lie in those ranges too, below a fragment node, and are stepped over.

use std::ops::Range;

use tureen_core::render::ElementName;
use tureen_core::{Namespace, Node, NodeKind};

use super::Evaluator;
use crate::error::Result;
use crate::names::has_prefix;
use crate::syntax::{Axis, Test};
use crate::value::Item;

/// Is told each item of a walk, and answers whether to go on.
pub(super) type Visit<'v, 'd> = dyn FnMut(Item<'d>) -> Result<bool> + 'v;

/// The nodes on an axis from one start, in terms that both the tree and an index can follow.
pub(super) enum Route<'d> {
    Nowhere,
    /// The nodes with these indexes.
    Range(Range<usize>),
    /// The children of `parent` whose indexes are in a range that starts with one of them.
    Children {
        parent: Node<'d>,
        range: Range<usize>,
    },
    SiblingsBefore(Node<'d>),
    /// A node and its ancestors, down to an index.
    Lineage {
        from: Node<'d>,
        floor: usize,
    },
    Preceding(Node<'d>),
}

/// A node test, ready for one document.
#[derive(Clone, Copy)]
pub(super) enum Matcher<'t> {
    Nothing,
    /// An HTML name, which the same spelling in any namespace matches.
    Spelling(ElementName),
    Name(ElementName),
    Other(&'t Test),
}

impl Matcher<'_> {
    #[inline(always)]
    fn matches(self, node: Node<'_>) -> bool {
        match self {
            Matcher::Spelling(name) => node.element_name().in_namespace(Namespace::Html) == name,
            Matcher::Name(name) => node.element_name() == name,
            Matcher::Other(Test::Node) => true,
            Matcher::Other(Test::Text) => node.kind() == NodeKind::Text,
            Matcher::Other(Test::AnyName(None)) => node.is_element(),
            Matcher::Other(test) => passes_rare_test(node, test),
            Matcher::Nothing => false,
        }
    }
}

fn passes_rare_test(node: Node<'_>, test: &Test) -> bool {
    match test {
        Test::Comment => node.kind() == NodeKind::Comment,
        Test::ProcessingInstruction(wanted) => {
            node.target().is_some_and(|target| wanted.as_ref().is_none_or(|it| *it == target))
        }
        Test::AnyName(namespace) => node.namespace() == *namespace,
        Test::Prefix(prefix) => has_prefix(node.name(), prefix),
        Test::Node | Test::Text | Test::Name(..) => unreachable!("`matches` decides these"),
    }
}

/// Where the following axis starts. An element's content follows its attributes.
pub(super) fn first_after(item: Item<'_>) -> usize {
    let range = item.node.index_range();
    if item.attribute.is_some() { range.start + 1 } else { range.end }
}

impl<'d> Evaluator<'_, 'd> {
    /// The nodes of the tree on an axis. Attributes are for the caller to see to.
    #[inline]
    pub(super) fn route(&self, axis: Axis, from: Item<'d>, floor: usize) -> Route<'d> {
        let (node, Range { start, end }) = (from.node, from.node.index_range());
        let only = |node: Node<'d>| Route::Range(node.id().index()..node.id().index() + 1);
        let through_parent =
            |route: &dyn Fn(Node<'d>) -> Route<'d>| node.parent().map_or(Route::Nowhere, route);
        match (axis, from.attribute.is_some()) {
            (Axis::Following, _) => Route::Range(first_after(from)..self.root().index_range().end),
            (Axis::Preceding, _) => Route::Preceding(node),
            (Axis::AncestorOrSelf, _) | (Axis::Ancestor, true) => {
                Route::Lineage { from: node, floor }
            }
            (Axis::Itself, false) | (Axis::Parent, true) => only(node),
            (Axis::Attribute | Axis::Namespace, _) | (_, true) => Route::Nowhere,
            (Axis::Ancestor, _) => through_parent(&|from| Route::Lineage { from, floor }),
            (Axis::Parent, _) => through_parent(&only),
            (Axis::Child, _) => Route::Children { parent: node, range: start + 1..end },
            (Axis::Descendant, _) => Route::Range(start + 1..end),
            (Axis::DescendantOrSelf, _) => Route::Range(start..end),
            (Axis::FollowingSibling, _) => through_parent(&|parent| Route::Children {
                parent,
                range: end..parent.index_range().end,
            }),
            (Axis::PrecedingSibling, _) => Route::SiblingsBefore(node),
        }
    }

    /// Visits the nodes of a route that match, nearest first. Returns how many it looked at.
    pub(super) fn walk_tree(
        &self,
        route: Route<'d>,
        matcher: Matcher<'_>,
        visit: &mut Visit<'_, 'd>,
    ) -> Result<usize> {
        use std::iter::successors;
        match route {
            _ if matches!(matcher, Matcher::Nothing) => Ok(0),
            Route::Nowhere => Ok(0),
            // Most time is spent here, so each common test gets a loop of its own.
            Route::Range(range) => match matcher {
                Matcher::Spelling(name) => {
                    self.scan_names(range, |it| it.in_namespace(Namespace::Html) == name, visit)
                }
                Matcher::Name(name) => self.scan_names(range, |it| it == name, visit),
                Matcher::Other(Test::Text) => {
                    self.scan(range, |it| it.kind() == NodeKind::Text, visit)
                }
                Matcher::Other(Test::AnyName(None)) => {
                    self.scan_names(range, |it| it != ElementName::NONE, visit)
                }
                _ => self.scan(range, |it| matcher.matches(it), visit),
            },
            Route::Children { range, .. } => {
                let child_at = |index| (index < range.end).then(|| self.node_at(index));
                let first = child_at(range.start).filter(|it| it.kind() != NodeKind::Fragment);
                follow(successors(first, |it| child_at(it.index_range().end)), matcher, visit)
            }
            Route::SiblingsBefore(node) => follow(
                successors(node.previous_sibling(), |it| it.previous_sibling()),
                matcher,
                visit,
            ),
            Route::Lineage { from, floor } => {
                let lineage = successors(Some(from), |it| it.parent());
                follow(lineage.take_while(|it| it.id().index() >= floor), matcher, visit)
            }
            Route::Preceding(node) => walk_back(node, matcher, visit),
        }
    }

    /// [`Evaluator::scan`] for a test that only elements pass, by their names.
    fn scan_names(
        &self,
        range: Range<usize>,
        matches: impl Fn(ElementName) -> bool,
        visit: &mut Visit<'_, 'd>,
    ) -> Result<usize> {
        let names = self.names.get_or_init(|| self.context.document().element_names());
        let is_stop = |name| matches(name) | (name == ElementName::TEMPLATE);
        let mut next = self.past_contents(range.clone());
        let mut skipped = next - range.start;
        while next < range.end {
            let (start, mut stops) = (next, flags(&names[next..], is_stop));
            next = range.end.min(start + NAMES_AT_ONCE);
            loop {
                let at = start + stops.trailing_zeros() as usize / 8;
                if at >= next {
                    break;
                }
                stops &= stops - 1;
                if matches(names[at]) && !visit(self.node_at(at).into())? {
                    return Ok(at + 1 - range.start - skipped);
                }
                if names[at] == ElementName::TEMPLATE {
                    next = self.past_contents(at + 1..range.end);
                    skipped += next - (at + 1);
                    break;
                }
            }
        }
        Ok(next - range.start - skipped)
    }

    /// The start of the range, or if a template's contents stand there, the index after them.
    #[inline]
    fn past_contents(&self, range: Range<usize>) -> usize {
        let first = (!range.is_empty()).then(|| self.node_at(range.start));
        let contents = first.filter(|&it| it.kind() == NodeKind::Fragment && it != self.root());
        contents.map_or(range.start, |it| it.index_range().end)
    }

    fn scan(
        &self,
        range: Range<usize>,
        matches: impl Fn(Node<'d>) -> bool,
        visit: &mut Visit<'_, 'd>,
    ) -> Result<usize> {
        let (mut rest, mut skipped) = (range.clone(), 0);
        let is_fragment = |node: Node<'d>| node.kind() == NodeKind::Fragment;
        while let Some(node) =
            rest.by_ref().map(|it| self.node_at(it)).find(|&it| matches(it) | is_fragment(it))
        {
            if is_fragment(node) && node != self.root() {
                skipped += node.index_range().end - rest.start;
                rest.start = node.index_range().end;
            } else if matches(node) && !visit(node.into())? {
                break;
            }
        }
        Ok(rest.start - range.start - skipped)
    }
}

const NAMES_AT_ONCE: usize = size_of::<u128>();

/// A byte for each of the first names, which is 1 if it passes `test`.
#[inline(always)]
fn flags(names: &[ElementName], test: impl Fn(ElementName) -> bool) -> u128 {
    let mut bytes = [0; NAMES_AT_ONCE];
    let mut fill = |names: &[ElementName]| {
        bytes.iter_mut().zip(names).for_each(|(byte, &name)| *byte = u8::from(test(name)));
    };
    // With a known length and no branch for each name, this compiles to vector instructions.
    match names.first_chunk::<NAMES_AT_ONCE>() {
        Some(chunk) => fill(chunk),
        None => fill(names),
    }
    u128::from_le_bytes(bytes)
}

fn follow<'d>(
    nodes: impl Iterator<Item = Node<'d>>,
    matcher: Matcher<'_>,
    visit: &mut Visit<'_, 'd>,
) -> Result<usize> {
    let mut visited = 0;
    for node in nodes {
        visited += 1;
        if matcher.matches(node) && !visit(node.into())? {
            break;
        }
    }
    Ok(visited)
}

/// The preceding axis. It follows links, since counting ids down would run into templates.
fn walk_back<'d>(from: Node<'d>, matcher: Matcher<'_>, visit: &mut Visit<'_, 'd>) -> Result<usize> {
    let (mut node, mut visited) = (from, 0);
    loop {
        visited += 1;
        if let Some(sibling) = node.previous_sibling() {
            node = sibling;
            while let Some(child) = node.last_child() {
                visited += 1;
                node = child;
            }
        } else if let Some(parent) = node.parent() {
            node = parent;
        } else {
            return Ok(visited);
        }
        if matcher.matches(node) && !node.contains(from) && !visit(node.into())? {
            return Ok(visited);
        }
    }
}
