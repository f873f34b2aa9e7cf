//! Queries that are asked of one element after another, as in a scraper's loop.
//!
//! One `closest` may walk the whole document, so asking it of every element would be quadratic.
//! A document therefore adds up what each selector has cost it. Once that is more than a few
//! passes over the document, the selector is answered for all elements at once, and later queries
//! only look their answer up.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::Selector;
use super::all_matches::AllMatches;
use super::ast::Reach;
use super::matcher::Matcher;
use super::path::{Path, uses_scope};
use crate::document::Direction;
use crate::tree_builder::record::NO_NODE;
use crate::{Document, Node, probe};

/// How many selectors a document keeps account of. The one that was used longest ago makes way.
const MOST_REMEMBERED: usize = 64;
/// A query that takes fewer steps than this is not worth the book-keeping.
pub(super) const LEAST_CHARGE: usize = 64;
/// About what the tables cost, in passes over the document.
const PASSES_FOR_TABLES: usize = 4;

#[derive(Default)]
struct Accounts {
    /// Until this is set, a query need not take the lock.
    has_tables: AtomicBool,
    latest_first: Mutex<VecDeque<Account>>,
}

struct Account {
    source: String,
    variant: usize,
    spent: usize,
    tables: Option<Arc<Tables>>,
}

/// The answers to one selector for every element of one document, each made at first need.
pub(super) struct Tables {
    paths: Vec<Path>,
    uses_scope: bool,
    first: OnceLock<Vec<u32>>,
    all: OnceLock<AllMatches>,
    matching: OnceLock<Vec<bool>>,
    nearest: [OnceLock<Vec<u32>>; Direction::COUNT],
}

impl Document {
    /// Adds `work` to the selector's account, and gives its tables if they pay by now.
    fn charge(&self, selector: &Selector, work: usize) -> Option<Arc<Tables>> {
        let accounts = self.queries.get_or_init(Accounts::default);
        let mut list = accounts.latest_first.lock().unwrap_or_else(PoisonError::into_inner);
        let is_ours = |it: &Account| it.variant == selector.variant && it.source == selector.source;
        let mut account = match list.iter().position(is_ours).and_then(|at| list.remove(at)) {
            Some(account) => account,
            None if work == 0 && !probe::use_index(false) => return None,
            None => {
                let (source, variant) = (selector.source.clone(), selector.variant);
                Account { source, variant, spent: 0, tables: None }
            }
        };
        account.spent = account.spent.saturating_add(work);
        let pays = account.spent > PASSES_FOR_TABLES * self.node_count();
        if account.tables.is_none() && probe::use_index(pays) {
            account.tables = Tables::new(selector).map(Arc::new);
            account.spent = 0;
            accounts.has_tables.store(true, Ordering::Relaxed);
        }
        let tables = account.tables.clone();
        list.push_front(account);
        list.truncate(MOST_REMEMBERED);
        tables
    }
}

impl Selector {
    /// The tables for a query from `scope`, if earlier queries have paid for them.
    #[inline]
    pub(super) fn tables(&self, scope: Node<'_>) -> Option<Arc<Tables>> {
        let accounts = scope.document.queries.get::<Accounts>();
        let has_any = accounts.is_some_and(|it| it.has_tables.load(Ordering::Relaxed));
        probe::use_index(has_any).then(|| scope.document.charge(self, 0))?
    }

    /// Notes what a query that had no tables has cost.
    #[inline]
    pub(super) fn charge(&self, scope: Node<'_>, work: usize) {
        if work >= LEAST_CHARGE {
            scope.document.charge(self, work);
        }
    }
}

fn node_at<'d>(table: &[u32], from: Node<'d>) -> Option<Node<'d>> {
    let id = table[from.id as usize];
    (id != NO_NODE).then(|| from.document.at(id))
}

impl Tables {
    /// `None` if some part of the selector is no [`Path`].
    fn new(selector: &Selector) -> Option<Tables> {
        let paths: Vec<Path> = selector.list.iter().map(Path::of).collect::<Option<_>>()?;
        let (first, all, matching, nearest) = Default::default();
        let uses_scope = selector.list.iter().any(uses_scope);
        let mut tables = Tables { paths, uses_scope, first, all, matching, nearest };
        // As in a browser, `:scope + a` finds nothing, though `+ a` does.
        let mut reaches = selector.reaches.iter();
        tables.paths.retain(|path| reaches.next() == Some(&path.reach()));
        Some(tables)
    }

    pub fn first<'d>(&self, selector: &Selector, scope: Node<'d>) -> Option<Node<'d>> {
        let matcher = || Matcher::new(selector, scope.document.root());
        node_at(self.first.get_or_init(|| matcher().first_subjects(&self.paths, &|_| true)), scope)
    }

    pub fn all(&self, selector: &Selector, scope: Node<'_>) -> Vec<u32> {
        let matcher = || Matcher::new(selector, scope.document.root());
        let all = self.all.get_or_init(|| AllMatches::new(&mut matcher(), &self.paths, &|_| true));
        all.ids_from(scope)
    }

    pub fn matches(&self, selector: &Selector, node: Node<'_>) -> bool {
        let tabulate = || tabulate_matches(selector, node.document, true);
        self.matching.get_or_init(tabulate)[node.id as usize]
    }

    /// Whether [`Tables::nearest`] can answer. No path leads from `:scope` to an ancestor.
    pub fn can_look(&self, direction: Direction) -> bool {
        !self.uses_scope || direction == Direction::Ancestors
    }

    pub fn nearest<'d>(
        &self,
        selector: &Selector,
        from: Node<'d>,
        direction: Direction,
    ) -> Option<Node<'d>> {
        let tabulate = || {
            let document = from.document;
            let matching = tabulate_matches(selector, document, false);
            let mut table = vec![NO_NODE; matching.len()];
            // A node's answer follows from its neighbour's, which must be known by then.
            let fill = |node: Node<'_>| {
                let Some(next) = node.neighbour(direction) else { return };
                let index = next.id as usize;
                table[node.id as usize] = if matching[index] { next.id } else { table[index] };
            };
            match direction.is_forward() {
                true => document.nodes().rev().for_each(fill),
                false => document.nodes().for_each(fill),
            }
            table
        };
        node_at(self.nearest[direction as usize].get_or_init(tabulate), from)
    }
}

/// Whether each node matches: with `as_scope` when it is `:scope` itself, and else when one of
/// its descendants is.
fn tabulate_matches(selector: &Selector, document: &Document, as_scope: bool) -> Vec<bool> {
    let without_scope = |compound| match Path::of(compound) {
        _ if !uses_scope(compound) => Some(compound.clone()),
        Some(mut path) if as_scope && path.reach() == Reach::Itself => {
            Some(path.0.pop()?.conditions)
        }
        _ => None,
    };
    let list = selector.list.iter().filter_map(without_scope).collect();
    let mut matcher = Matcher::new(selector, document.root());
    matcher.all_nodes().map(|node| matcher.matches_any(&list, node)).collect()
}
