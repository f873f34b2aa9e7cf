//! The nodes worth testing against a selector, in tree order.

use super::ast::{Condition, List};
use super::matcher::Matcher;
use super::words::Posting;
use crate::names::Name;
use crate::tree_builder::record::NodeRecord;
use crate::{NodeKind, probe};

pub(super) enum Candidates<'d> {
    Range(Sieve<'d>),
    /// The elements that may have a class or an id.
    Posted {
        postings: &'d [Posting],
        hash: u32,
    },
}

impl<'d> Candidates<'d> {
    pub fn new(list: &List, matcher: &Matcher<'d>) -> Candidates<'d> {
        let (scope, document) = (matcher.scope, matcher.scope.document);
        let only = list.first().filter(|_| list.len() == 1 && !probe::plain());
        let from_root = only.filter(|_| scope == document.root());
        if let Some((postings, hash)) = from_root.and_then(|it| document.postings_for(it)) {
            return Candidates::Posted { postings, hash };
        }
        let name = match only.and_then(|compound| compound.first()) {
            Some(&Condition::Type(index)) => Some(matcher.names[index]),
            _ => None,
        };
        let nodes = &document.tree.nodes[..scope.record().end as usize];
        Candidates::Range(Sieve { nodes, next: scope.id as usize + 1, name })
    }
}

impl Iterator for Candidates<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        match self {
            Candidates::Range(sieve) => sieve.next(),
            Candidates::Posted { postings, hash } => {
                let skipped = postings.iter().position(|posting| posting.hash == *hash);
                let rest = &postings[skipped.unwrap_or(postings.len())..];
                *postings = rest;
                let node = rest.first()?.node;
                *postings = &rest[rest.iter().take_while(|it| it.node == node).count()..];
                Some(node)
            }
        }
    }
}

/// The elements among the ids from `next` to the end of `nodes`, of one name if that is known.
pub(super) struct Sieve<'d> {
    nodes: &'d [NodeRecord],
    next: usize,
    name: Option<Name>,
}

impl Sieve<'_> {
    #[inline]
    fn next(&mut self) -> Option<u32> {
        let is_fragment = |node: &NodeRecord| node.kind == NodeKind::Fragment;
        loop {
            let rest = self.nodes.get(self.next..)?;
            let skipped = match self.name {
                Some(name) => rest.iter().position(|it| it.name.local() == name || is_fragment(it)),
                None => rest.iter().position(|it| it.name != Name::NONE || is_fragment(it)),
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
