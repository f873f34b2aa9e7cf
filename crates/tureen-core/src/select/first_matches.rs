//! The matches from every element at once, among the elements that the caller accepts.

use std::cell::OnceCell;

use super::Selector;
use super::all_matches::AllMatches;
use super::ast::Compound;
use super::matcher::Matcher;
use super::path::Path;
use crate::tree_builder::record::NO_NODE;
use crate::{Document, Node};

/// The first match of a selector from each element. See [`Document::first_matches`].
pub struct FirstMatches<'a, 'd> {
    document: &'d Document,
    paths: Vec<Path>,
    first: OnceCell<Vec<u32>>,
    all: OnceCell<AllMatches>,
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
        let (mut paths, mut searched) = (Vec::new(), Vec::new());
        for compound in &selector.list {
            match Path::of(compound) {
                Some(path) => paths.push(path),
                None => searched.push(compound),
            }
        }
        let (first, all, accepts) = (OnceCell::new(), OnceCell::new(), Box::new(accepts));
        FirstMatches { document: self, paths, first, all, searched, selector, accepts }
    }
}

impl<'d> FirstMatches<'_, 'd> {
    /// The first match from `element`, in tree order. Other kinds of node have none.
    ///
    /// # Panics
    ///
    /// If the element is from another document.
    pub fn get(&self, element: Node<'d>) -> Option<Node<'d>> {
        let tabulate = || self.matcher().first_subjects(&self.paths, &self.accepts);
        let searched = self.search(element).next().unwrap_or(NO_NODE);
        let first = self.first.get_or_init(tabulate)[element.id as usize].min(searched);
        (element.is_element() && first != NO_NODE).then(|| self.document.at(first))
    }

    /// Every match from `element`, in tree order.
    ///
    /// # Panics
    ///
    /// If the element is from another document.
    pub fn all(&self, element: Node<'d>) -> Vec<Node<'d>> {
        let tabulate = || AllMatches::new(&mut self.matcher(), &self.paths, &self.accepts);
        let mut ids: Vec<u32> = self.search(element).collect();
        ids.extend(self.all.get_or_init(tabulate).ids_from(element));
        ids.sort();
        ids.dedup();
        ids.into_iter().filter(|_| element.is_element()).map(|id| self.document.at(id)).collect()
    }

    fn matcher(&self) -> Matcher<'d> {
        Matcher::new(self.selector, self.document.root())
    }

    /// The ids of the matches that no path finds.
    fn search(&self, element: Node<'d>) -> impl Iterator<Item = u32> {
        assert!(std::ptr::eq(element.document, self.document), "the node is from another document");
        let search = move || {
            let mut matcher = Matcher::new(self.selector, element);
            element.descendants().filter(move |&node| {
                self.searched.iter().any(|it| matcher.matches(it, node)) && (self.accepts)(node)
            })
        };
        (!self.searched.is_empty()).then(search).into_iter().flatten().map(|node| node.id)
    }
}
