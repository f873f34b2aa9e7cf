//! Whether an element matches a selector.

use super::Selector;
use super::ast::{Among, Compound, Condition, List, Nth};
use super::relations::RelationCache;
use crate::spec::Name;
use crate::{Attribute, Dialect, Node, NodeKind, probe};

/// The state of one query on one document.
pub(super) struct Matcher<'d> {
    pub scope: Node<'d>,
    /// The document's name for each type selector. One that it lacks is [`Name::NONE`].
    pub names: Vec<Name>,
    pub slots: Vec<RelationCache>,
    /// A rough count of the work done so far, in nodes visited.
    pub work: usize,
    pub default_language: Option<Option<Attribute<'d>>>,
}

impl<'d> Matcher<'d> {
    pub fn new(selector: &Selector, scope: Node<'d>) -> Matcher<'d> {
        let interner = &scope.document.tree.tape.names;
        let find = |(name, written): &(String, String)| {
            interner.find_as_written(written).or_else(|| interner.find(name)).unwrap_or(Name::NONE)
        };
        let names = selector.counts.names.iter().map(find).collect();
        let slots =
            std::iter::repeat_with(RelationCache::default).take(selector.counts.slots).collect();
        Matcher { scope, names, slots, work: 0, default_language: None }
    }

    #[inline]
    pub fn matches_any(&mut self, list: &List, node: Node<'d>) -> bool {
        node.is_element() && list.iter().any(|compound| self.matches(compound, node))
    }

    #[inline]
    pub fn matches(&mut self, compound: &Compound, node: Node<'d>) -> bool {
        probe::step();
        self.work += 1;
        if !node.is_element() {
            return match (node.kind(), &compound[..]) {
                (NodeKind::Text, [Condition::Text, rest @ ..]) => {
                    rest.iter().all(|condition| self.meets(condition, node))
                }
                // The root of a snippet stands in for its missing parent, so that `:scope > *` works.
                (NodeKind::Fragment, [Condition::Scope]) => node == self.scope,
                _ => false,
            };
        }
        compound.iter().all(|condition| match condition {
            Condition::Type(index) => node.record().name.local() == self.names[*index],
            Condition::Attribute(test) => test.passes(node, &mut self.work),
            _ => self.meets(condition, node),
        })
    }

    fn meets(&mut self, condition: &Condition, element: Node<'d>) -> bool {
        // XHTML has the as-written tree, whose top is a fragment even for a whole page.
        let is_xml = element.document.parser.dialect == Some(Dialect::Xhtml);
        let is_page = |top: Node<'_>| top.kind() == NodeKind::Document || is_xml && top.id == 0;
        let is_root = || element.parent().is_some_and(is_page);
        match condition {
            Condition::Type(_) | Condition::Attribute(_) | Condition::Never | Condition::Text => {
                false
            }
            Condition::Root => is_root(),
            Condition::Scope if is_page(self.scope) => is_root(),
            Condition::Scope => element == self.scope,
            Condition::Empty => !element.children().any(|child| {
                self.work += 1;
                matches!(child.kind(), NodeKind::Element | NodeKind::Text)
            }),
            Condition::State(state) => self.is_in_state(element, *state),
            Condition::Nth(nth) => self.is_nth(nth, element),
            Condition::Is(list) => self.matches_any(list, element),
            Condition::Not(list) => !self.matches_any(list, element),
            Condition::Related { axis, other, slot } => {
                self.is_related(element, *axis, other, *slot)
            }
            Condition::Contains { text, slot } => self.contains(element, text, *slot),
            Condition::OwnText(test) => self.has_own_text(element, test),
            Condition::Lang { ranges, slot } => self.has_language(element, ranges, *slot),
            Condition::Dir { rtl, slot } => self.is_right_to_left(element, *slot) == *rtl,
        }
    }

    fn is_nth(&mut self, nth: &Nth, element: Node<'d>) -> bool {
        let rank = match &nth.among {
            Among::Elements => element.rank_among_elements(),
            Among::SameName => element.rank_among_same_name(),
            Among::Matches { list, slot } => self.rank_among_matches(element, list, *slot),
        };
        let rank = i64::from(if nth.from_end { rank.from_end } else { rank.from_start });
        let (distance, step) = (rank - i64::from(nth.offset), i64::from(nth.step));
        rank != 0 && (distance == 0 || step != 0 && distance % step == 0 && distance / step > 0)
    }
}
