//! Where the items of a page find their properties, by nesting and by `itemref`.
//!
//! The standard crawls the page once for each item, which is quadratic if many share their
//! properties. Here the page is read once, into a graph of the few elements that matter.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::check::intent::{Element, IntendedTree};
use crate::probe;
use crate::spec::Name;

/// What is wrong with one id of an `itemref`.
#[derive(Clone, Copy)]
pub enum Fault {
    Missing,
    Needless,
    Circular,
}

type Found<'t, 'r> = (Element<'t>, &'r str, Fault);

/// An item, or an element that an `itemref` names.
struct Part<'t, 'r> {
    element: Element<'t>,
    /// Whether a search for properties goes into it: it is no item, or one that is a property.
    is_entered: bool,
    /// The innermost item among the parts around it, or itself.
    item: Option<usize>,
    outer_item: Option<usize>,
    /// The parts that a search goes on to, each with its id if an `itemref` leads there.
    edges: Vec<(usize, Option<&'r str>)>,
}

pub struct ItemGraph<'t, 'r> {
    parts: Vec<Part<'t, 'r>>,
    /// The outermost elements whose content may be some item's without being inside it.
    claimed: Vec<Element<'t>>,
    faults: Vec<Found<'t, 'r>>,
}

impl<'t, 'r> ItemGraph<'t, 'r> {
    /// `referrers` are the items that have an `itemref`, in source order, with its value.
    pub fn new(tree: &'t IntendedTree<'t>, referrers: &'r [(Element<'t>, Cow<'t, str>)]) -> Self {
        let ids = referrers.iter().flat_map(|(_, ids)| ids.split_ascii_whitespace());
        let mut named: HashMap<&str, Option<usize>> = ids.map(|id| (id, None)).collect();
        let mut graph = ItemGraph { parts: Vec::new(), claimed: Vec::new(), faults: Vec::new() };
        let mut open: Vec<usize> = Vec::new();
        for element in tree.items().filter_map(|item| item.as_element()) {
            probe::step();
            let id = (!named.is_empty()).then(|| element.value("id")).flatten();
            let place = id.and_then(|id| {
                named.get_key_value(&*id).filter(|it| it.1.is_none()).map(|it| *it.0)
            });
            if let Some(id) = place {
                named.insert(id, Some(graph.parts.len()));
            }
            // A script may put the content of a template into any item.
            if (place.is_some() || element.name() == Name::TEMPLATE)
                && graph.claimed.last().is_none_or(|last| last.ends_before(*element))
            {
                graph.claimed.push(element);
            }
            let is_item = !named.is_empty() && element.attribute("itemscope").is_some();
            if is_item || place.is_some() {
                while open.pop_if(|it| graph.parts[*it].element.ends_before(*element)).is_some() {}
                open.push(graph.add(element, is_item, open.last().copied()));
            }
        }
        for (item, ids) in referrers {
            let from = graph.parts.partition_point(|part| part.element.is_before(**item));
            for id in ids.split_ascii_whitespace() {
                graph.refer(from, id, named[id]);
            }
        }
        graph
    }

    fn add(&mut self, element: Element<'t>, is_item: bool, outer: Option<usize>) -> usize {
        let (number, outer_item) = (self.parts.len(), outer.and_then(|it| self.parts[it].item));
        let is_entered = !is_item || element.attribute("itemprop").is_some();
        if let Some(outer) = outer.filter(|_| is_entered) {
            self.parts[outer].edges.push((number, None));
        }
        let item = if is_item { Some(number) } else { outer_item };
        self.parts.push(Part { element, is_entered, item, outer_item, edges: Vec::new() });
        number
    }

    fn refer(&mut self, from: usize, id: &'r str, to: Option<usize>) {
        let item = self.parts[from].element;
        match to {
            None => self.faults.push((item, id, Fault::Missing)),
            Some(to) if to == from || self.parts[to].outer_item == Some(from) => {
                self.faults.push((item, id, Fault::Needless));
            }
            Some(to) if self.parts[to].is_entered => self.parts[from].edges.push((to, Some(id))),
            Some(_) => {}
        }
    }

    /// Those of the properties that no `itemref` leads to.
    pub fn unclaimed(&self, properties: &[Element<'t>]) -> Vec<Element<'t>> {
        let is_claimed = |property: &Element<'t>| {
            let started = self.claimed.partition_point(|it| !property.is_before(**it));
            self.claimed[..started].last().is_some_and(|it| !it.ends_before(**property))
        };
        properties.iter().copied().filter(|it| !is_claimed(it)).collect()
    }

    /// A search in depth finds each circle as an edge back to a part that it is still in.
    pub fn faults(mut self) -> Vec<Found<'t, 'r>> {
        let mut is_on_path = vec![false; self.parts.len()];
        for start in 0..self.parts.len() {
            // With each part, the last `itemref` on the way to it. Nesting alone makes no circle.
            let mut path = vec![(start, None)];
            while let Some(&(part, last_reference)) = path.last() {
                probe::step();
                let edge = self.parts[part].edges.pop();
                is_on_path[part] = edge.is_some();
                let Some((next, id)) = edge else {
                    path.pop();
                    continue;
                };
                let reference = id.map(|id| (self.parts[part].element, id)).or(last_reference);
                if !is_on_path[next] {
                    path.push((next, reference));
                } else if let Some((item, id)) = reference {
                    self.faults.push((item, id, Fault::Circular));
                }
            }
        }
        self.faults
    }
}
