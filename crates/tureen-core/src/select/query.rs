//! Asking a node for the matches of a selector.

use std::sync::Arc;

use super::Selector;
use super::ast::Reach;
use super::candidates::Candidates;
use super::matcher::Matcher;
use super::repeated::{LEAST_CHARGE, Tables};
use crate::document::Direction;
use crate::{Document, Node};

/// The elements that match a selector, in tree order. See [`Node::select`].
pub struct Matches<'d, 's> {
    selector: &'s Selector,
    scope: Node<'d>,
    source: Source<'d>,
}

enum Source<'d> {
    Search(Search<'d>),
    /// Many callers want only the first match, so the others are listed when they are asked for.
    Tables {
        tables: Arc<Tables>,
        has_given_first: bool,
    },
    Listed(std::iter::Skip<std::vec::IntoIter<u32>>),
}

struct Search<'d> {
    candidates: Candidates<'d>,
    matcher: Matcher<'d>,
    /// Whether some part of the selector leads outside the scope.
    leaves_scope: bool,
    /// How much of the work so far is on the selector's account.
    charged: usize,
}

impl<'d> Search<'d> {
    fn new(selector: &Selector, scope: Node<'d>) -> Search<'d> {
        let matcher = Matcher::new(selector, scope);
        let has = |reach| scope.is_element() && selector.reaches.contains(&reach);
        let start = if has(Reach::Itself) { scope.id } else { scope.id + 1 };
        let around = scope.parent().filter(|_| has(Reach::Later)).unwrap_or(scope);
        let candidates = Candidates::new(&selector.list, &matcher, start..around.record().end);
        let leaves_scope = has(Reach::Itself) || has(Reach::Later);
        Search { candidates, matcher, leaves_scope, charged: 0 }
    }

    #[inline]
    fn next(&mut self, selector: &Selector) -> Option<Node<'d>> {
        let Search { candidates, matcher, leaves_scope, charged } = self;
        let scope = matcher.scope;
        let found = candidates.by_ref().map(|id| scope.document.at(id)).find(|&node| {
            if !*leaves_scope {
                return selector.list.iter().any(|compound| matcher.matches(compound, node));
            }
            let mut parts = selector.list.iter().zip(&selector.reaches);
            parts.any(|(compound, &reach)| {
                Reach::of(node, scope) == reach && matcher.matches(compound, node)
            })
        });
        let work = matcher.work + candidates.passed();
        if scope.is_element() && work - *charged >= LEAST_CHARGE {
            selector.charge(scope, work - std::mem::replace(charged, work));
        }
        found
    }
}

impl Reach {
    /// Where a node stands that does not come before `scope`.
    fn of(node: Node<'_>, scope: Node<'_>) -> Reach {
        match scope.contains(node) {
            true if node == scope => Reach::Itself,
            true => Reach::Inside,
            false => Reach::Later,
        }
    }
}

impl<'d> Iterator for Matches<'d, '_> {
    type Item = Node<'d>;

    fn next(&mut self) -> Option<Node<'d>> {
        match &mut self.source {
            Source::Search(search) => search.next(self.selector),
            Source::Tables { tables, has_given_first: given @ false } => {
                *given = true;
                tables.first(self.selector, self.scope)
            }
            Source::Tables { tables, .. } => {
                let mut rest = tables.all(self.selector, self.scope).into_iter().skip(1);
                let second = rest.next();
                self.source = Source::Listed(rest);
                Some(self.scope.document.at(second?))
            }
            Source::Listed(ids) => Some(self.scope.document.at(ids.next()?)),
        }
    }
}

impl<'d> Node<'d> {
    /// The descendants that match, like `querySelectorAll`. `:scope` is this node. A
    /// [relative](Selector::parse_relative) selector such as `+ dd` leads to later siblings.
    ///
    /// This and the other queries can be asked of every element in turn: the time for all of them
    /// together is linear in the document and the matches. Only `:scope` inside a pseudo-class, as
    /// in `:not(:scope > a)`, takes a search each time.
    pub fn select<'s>(self, selector: &'s Selector) -> Matches<'d, 's> {
        let source = match self.is_element().then(|| selector.tables(self)).flatten() {
            Some(tables) => Source::Tables { tables, has_given_first: false },
            None => Source::Search(Search::new(selector, self)),
        };
        Matches { selector, scope: self, source }
    }

    /// The first descendant that matches.
    pub fn select_one(self, selector: &Selector) -> Option<Node<'d>> {
        self.select(selector).next()
    }

    /// Whether this node matches.
    pub fn matches(self, selector: &Selector) -> bool {
        match selector.tables(self) {
            Some(tables) => tables.matches(selector, self),
            None => self.search(selector, std::iter::once(self)).is_some(),
        }
    }

    /// This node or its nearest ancestor that matches.
    pub fn closest(self, selector: &Selector) -> Option<Node<'d>> {
        match selector.tables(self).filter(|_| self.is_element()) {
            Some(tables) if tables.matches(selector, self) => Some(self),
            Some(tables) => tables.nearest(selector, self, Direction::Ancestors),
            None if !self.is_element() => self.nearest(Direction::Ancestors, selector),
            None => self.search(selector, std::iter::once(self).chain(self.ancestors())),
        }
    }

    /// The first element that matches on a [walk](Node::walk) from this node.
    ///
    /// ```
    /// use tureen::{Direction, Document};
    ///
    /// let document = Document::parse("<h2>Cold</h2><p>Gazpacho<h2>Hot</h2><div><p id=a>Pho")?;
    /// let soup = document.select_one(&"#a".parse()?).unwrap();
    /// assert_eq!(soup.nearest(Direction::Preceding, &"h2".parse()?).unwrap().text(), "Hot");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn nearest(self, direction: Direction, selector: &Selector) -> Option<Node<'d>> {
        match selector.tables(self).filter(|tables| tables.can_look(direction)) {
            Some(tables) => tables.nearest(selector, self, direction),
            None => self.search(selector, self.walk(direction)),
        }
    }

    fn search(
        self,
        selector: &Selector,
        mut nodes: impl Iterator<Item = Node<'d>>,
    ) -> Option<Node<'d>> {
        let mut matcher = Matcher::new(selector, self);
        let found = nodes.find(|&node| {
            matcher.work += 1;
            matcher.matches_any(&selector.list, node)
        });
        selector.charge(self, matcher.work);
        found
    }
}

impl Document {
    /// Calls `found` with the id of each match in some ranges of ids, for a caller who knows that
    /// there are none elsewhere. No range may start in the contents of a template.
    #[cfg(feature = "rewrite")]
    pub(crate) fn select_among(
        &self,
        selector: &Selector,
        ranges: impl Iterator<Item = std::ops::Range<u32>>,
        mut found: impl FnMut(u32),
    ) {
        let mut matcher = Matcher::new(selector, self.root());
        for ids in ranges {
            let candidates = Candidates::scan(&selector.list, &matcher, ids);
            candidates
                .filter(|&id| matcher.matches_any(&selector.list, self.at(id)))
                .for_each(&mut found);
        }
    }

    /// The elements that match, in tree order.
    pub fn select<'s>(&self, selector: &'s Selector) -> Matches<'_, 's> {
        self.root().select(selector)
    }

    /// The first element that matches.
    pub fn select_one(&self, selector: &Selector) -> Option<Node<'_>> {
        self.root().select_one(selector)
    }
}
