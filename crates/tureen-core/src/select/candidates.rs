//! The nodes worth testing against a selector, in tree order.

use std::ops::Range;

use super::ast::{Compound, Condition, List};
use super::class_index::IndexEntry;
use super::matcher::Matcher;
use crate::spec::Name;
use crate::tree_builder::record::NodeRecord;
use crate::{NodeKind, probe};

pub(super) enum Candidates<'d> {
    Range(NodeScan<'d>),
    /// The elements that may have a class or an id.
    Indexed {
        entries: &'d [IndexEntry],
        hash: u32,
    },
}

impl<'d> Candidates<'d> {
    /// Those among `ids`, which must be all but the root's if the scope is the root.
    pub fn new(list: &List, matcher: &Matcher<'d>, ids: Range<u32>) -> Candidates<'d> {
        let (scope, document) = (matcher.scope, matcher.scope.document);
        let only = list.first().filter(|_| list.len() == 1 && !probe::plain());
        let from_root = only.filter(|_| scope == document.root());
        if let Some((entries, hash)) = from_root.and_then(|it| document.index_entries_for(it)) {
            return Candidates::Indexed { entries, hash };
        }
        Candidates::scan(list, matcher, ids)
    }

    /// Those among `ids`, with no index.
    pub fn scan(list: &List, matcher: &Matcher<'d>, ids: Range<u32>) -> Candidates<'d> {
        let document = matcher.scope.document;
        let wanted_by = |compound: &Compound| match compound.first() {
            Some(Condition::Text) => Wanted::Text,
            Some(&Condition::Type(index)) if !probe::plain() => Wanted::Named(matcher.names[index]),
            _ => Wanted::Elements,
        };
        let wanted =
            list.iter().map(wanted_by).reduce(|a, b| if a == b { a } else { Wanted::Elements });
        let (nodes, start) = (&document.tree.nodes[..ids.end as usize], ids.start as usize);
        let wanted = wanted.unwrap_or(Wanted::Elements);
        Candidates::Range(NodeScan { nodes, start, next: start, wanted })
    }

    /// How many nodes a scan has gone past.
    #[inline]
    pub fn passed(&self) -> usize {
        match self {
            Candidates::Range(scan) => scan.next - scan.start,
            Candidates::Indexed { .. } => 0,
        }
    }
}

impl Iterator for Candidates<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        match self {
            Candidates::Range(scan) => scan.next(),
            Candidates::Indexed { entries, hash } => {
                let skipped = entries.iter().position(|entry| entry.hash == *hash);
                let rest = &entries[skipped.unwrap_or(entries.len())..];
                *entries = rest;
                let node = rest.first()?.node;
                *entries = &rest[rest.iter().take_while(|it| it.node == node).count()..];
                Some(node)
            }
        }
    }
}

/// The wanted nodes among the ids from `start` to the end of `nodes`.
pub(super) struct NodeScan<'d> {
    nodes: &'d [NodeRecord],
    start: usize,
    next: usize,
    wanted: Wanted,
}

/// A list never has both text and elements as its subjects.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Elements,
    Named(Name),
    Text,
}

impl NodeScan<'_> {
    #[inline]
    fn next(&mut self) -> Option<u32> {
        let is_fragment = |node: &NodeRecord| node.kind == NodeKind::Fragment;
        loop {
            let rest = self.nodes.get(self.next..)?;
            let skipped = match self.wanted {
                Wanted::Named(name) => {
                    rest.iter().position(|it| it.name.local() == name || is_fragment(it))
                }
                Wanted::Text => {
                    rest.iter().position(|it| it.kind == NodeKind::Text || is_fragment(it))
                }
                Wanted::Elements => {
                    rest.iter().position(|it| it.name != Name::NONE || is_fragment(it))
                }
            };
            probe::steps(skipped.unwrap_or(rest.len()));
            let id = self.next + skipped.unwrap_or(rest.len());
            self.next = id + 1;
            match self.nodes.get(id)? {
                contents if is_fragment(contents) => self.next = contents.end as usize,
                _ => return Some(id as u32),
            }
        }
    }
}
