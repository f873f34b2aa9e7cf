//! The first match from every element at once.
//!
//! Searching from each of many nested elements is quadratic. So the selector is read from right
//! to left instead, and one pass for each combinator hands the least match on to the elements
//! that lead to it.

use super::Selector;
use super::ast::{Among, Axis, Compound, Condition, Nth};
use super::matcher::Matcher;
use crate::tree_builder::record::NO_NODE;
use crate::{Document, Node};

/// The first match of a selector from each element. See [`Document::first_matches`].
pub struct FirstMatches<'a, 'd> {
    document: &'d Document,
    /// For each node, the first match so far.
    table: Vec<u32>,
    /// The compounds with `:scope` inside a pseudo-class, which need a search from each element.
    searched: Vec<&'a Compound>,
    selector: &'a Selector,
    accepts: Box<dyn Fn(Node<'d>) -> bool + 'a>,
}

impl Document {
    /// Finds, for all elements at once and in linear time, the first match that `accepts` takes
    /// when the element is `:scope`.
    ///
    /// A selector without `:scope` looks among the descendants. One with it may also lead to the
    /// element itself or to its later siblings. Only `:scope` inside a pseudo-class, as in
    /// `:not(:scope > a)`, takes a search of each element's descendants.
    ///
    /// ```
    /// use tureen::{Document, Selector};
    ///
    /// let document = Document::parse("<dt>Miso<dd>4.50<dt>Pho<dd>6.00")?;
    /// let (term, next) = (Selector::parse("dt")?, Selector::parse_relative("+ dd")?);
    /// let prices = document.first_matches(&next, |_| true);
    /// let prices = document.select(&term).map(|dt| prices.get(dt).unwrap().text());
    /// assert_eq!(prices.collect::<Vec<_>>(), ["4.50", "6.00"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn first_matches<'a, 'd>(
        &'d self,
        selector: &'a Selector,
        accepts: impl Fn(Node<'d>) -> bool + 'a,
    ) -> FirstMatches<'a, 'd> {
        let mut matcher = Matcher::new(selector, self.root());
        let (mut table, mut searched) = (vec![NO_NODE; self.node_count()], Vec::new());
        for compound in &selector.list {
            match steps(compound) {
                Some(steps) => {
                    let firsts = matcher.follow(&steps, &accepts);
                    table.iter_mut().zip(firsts).for_each(|(old, new)| *old = new.min(*old));
                }
                None => searched.push(compound),
            }
        }
        FirstMatches { document: self, table, searched, selector, accepts: Box::new(accepts) }
    }
}

impl<'d> FirstMatches<'_, 'd> {
    /// The first match from `element`, in tree order. Other kinds of node have none.
    ///
    /// # Panics
    ///
    /// If the element is from another document.
    pub fn get(&self, element: Node<'d>) -> Option<Node<'d>> {
        assert!(std::ptr::eq(element.document, self.document), "the node is from another document");
        let mut first = element.is_element().then(|| self.table[element.id as usize])?;
        if !self.searched.is_empty() {
            let mut matcher = Matcher::new(self.selector, element);
            let found = element.descendants().find(|&node| {
                self.searched.iter().any(|it| matcher.matches(it, node)) && (self.accepts)(node)
            });
            first = found.map_or(first, |node| node.id.min(first));
        }
        (first != NO_NODE).then(|| self.document.at(first))
    }
}

/// What one element on the way must meet, and where the next one stands.
struct Step {
    conditions: Compound,
    next: Option<Axis>,
}

/// The way from the subject back to `:scope`, if nothing else depends on the scope.
fn steps(mut compound: &Compound) -> Option<Vec<Step>> {
    if !uses_scope(compound) {
        let subject = Step { conditions: compound.clone(), next: Some(Axis::Ancestor) };
        return Some(vec![subject, Step { conditions: Compound::new(), next: None }]);
    }
    let is_scope = |condition: &Condition| matches!(condition, Condition::Scope);
    let mut steps = Vec::new();
    while !compound.iter().any(is_scope) {
        let [own @ .., Condition::Related { axis, other, .. }] = &compound[..] else { return None };
        steps.push(Step { conditions: own.to_vec(), next: Some(*axis) });
        compound = other;
    }
    let conditions = compound.iter().filter(|it| !is_scope(it)).cloned().collect();
    steps.push(Step { conditions, next: None });
    steps.iter().all(|step| !uses_scope(&step.conditions)).then_some(steps)
}

fn uses_scope(compound: &Compound) -> bool {
    compound.iter().any(|condition| match condition {
        Condition::Scope => true,
        Condition::Related { other, .. } => uses_scope(other),
        Condition::Is(list)
        | Condition::Not(list)
        | Condition::Nth(Nth { among: Among::Matches { list, .. }, .. }) => {
            list.iter().any(uses_scope)
        }
        _ => false,
    })
}

impl<'d> Matcher<'d> {
    /// For each node, the first subject from which `steps` lead to it.
    fn follow(&mut self, steps: &[Step], accepts: impl Fn(Node<'d>) -> bool) -> Vec<u32> {
        let mut firsts: Vec<u32> = self.all_nodes().map(|node| node.id).collect();
        for (index, Step { conditions, next }) in steps.iter().enumerate() {
            for (node, first) in self.all_nodes().zip(&mut firsts).filter(|it| *it.1 != NO_NODE) {
                if !(self.matches(conditions, node) && (index > 0 || accepts(node))) {
                    *first = NO_NODE;
                }
            }
            if let Some(axis) = *next {
                firsts = self.hand_on(&firsts, axis);
            }
        }
        firsts
    }

    /// Gives each node the least value among the nodes that have it on `axis`.
    fn hand_on(&self, values: &[u32], axis: Axis) -> Vec<u32> {
        let mut least = vec![NO_NODE; values.len()];
        for node in self.all_nodes().rev() {
            let (neighbour, passes_on) = match axis {
                Axis::Parent | Axis::Ancestor => (node.parent(), axis == Axis::Ancestor),
                _ => (node.previous_sibling(), axis == Axis::Earlier || !node.is_element()),
            };
            let Some(neighbour) = neighbour else { continue };
            let passed = if passes_on { least[node.id as usize] } else { NO_NODE };
            let entry = &mut least[neighbour.id as usize];
            *entry = values[node.id as usize].min(passed).min(*entry);
        }
        least
    }
}
