//! What an edit must allow for when the source of a node is not the stretch between its tags.
//!
//! | markup | what the parser makes of it | what an edit does |
//! | --- | --- | --- |
//! | `<form><div></form>a</div>` | `a` is in the form | takes the form to end after `</div>` |
//! | `<table>a<tr></table>` | `a` is before the table | keeps `a` when the table goes |
//! | `<nav><b></nav>a` | `a` is in a clone of the `b` | writes `<b>` again when the `nav` goes |
//! | `<nav><body id=a></nav>` | the body gets the `id` | keeps that tag when the `nav` goes |
//! | `<head><img><meta><body>` | the `img` starts the body | writes `<body>` in its place |
//! | `<p><form></p><form>` | the second `<form>` is ignored | drops it when the first goes |
//!
//! In each case the result has the tree that the same edit gives in a browser's DOM.

use std::collections::HashSet;

use super::extents::Extents;
use super::plan::Plan;
use super::structure::Proposal;
use super::verify::{end_of_body_node, is_replaced};
use crate::document::nodes_of_tokens;
use crate::rewrite::splice::Splices;
use crate::source::Span;
use crate::spec::Name;
use crate::tokenizer::Lexeme;
use crate::tree_builder::record::NO_NODE;
use crate::{Document, Node, NodeKind, Origin, Token, probe};

pub(super) struct Misnesting<'d> {
    document: &'d Document,
    /// For each token, the node that it belongs to.
    owners: Vec<u32>,
    /// For each node, the offset at which the last thing in it ends.
    ends: Vec<u32>,
    /// The ids of the cloned elements, in order.
    clones: Vec<u32>,
    /// The tags that the parser ignores now, and would not after the edits.
    revived_tags: Vec<u32>,
}

impl<'d> Misnesting<'d> {
    pub fn new(document: &'d Document) -> Misnesting<'d> {
        let (tape, end_of_body) = (&document.tree.tape, Extents::new(document).end_of_body());
        let ids = 0..document.node_count() as u32;
        let mut ends = vec![0; ids.len()];
        for node in ids.clone().skip(1).rev().map(|id| document.at(id)) {
            let record = node.record();
            let own_end = match record.kind {
                NodeKind::Text => node.runs().last().map_or(0, |run| run.span.end),
                _ => tape.start((record.close + u32::from(record.has_end_tag)).min(tape.newest())),
            };
            let end = own_end.min(end_of_body).max(ends[node.id as usize]);
            ends[node.id as usize] = end;
            ends[record.parent as usize] = end.max(ends[record.parent as usize]);
        }
        let clones = ids.filter(|&id| document.record(id).origin == Origin::Cloned).collect();
        let owners = nodes_of_tokens(document);
        Misnesting { document, owners, ends, clones, revived_tags: Vec::new() }
    }

    pub fn end_of(&self, node: Node<'_>) -> u32 {
        self.ends[node.id as usize]
    }

    /// Whether the node is a clone, or has one inside.
    pub fn has_clone(&self, node: Node<'_>) -> bool {
        let next = self.clones.get(self.clones.partition_point(|&clone| clone < node.id));
        next.is_some_and(|&clone| clone < node.record().end)
    }

    /// Whether an implied `head` or `body` loses the tag that started it, so that its own start
    /// tag, which comes too late to count, would start it instead.
    pub fn would_start_later(&self, implied: Node<'_>, plan: &Plan<'_>) -> bool {
        let loses_tag = |first: Node<'_>| {
            plan.nodes.get(&first.id).is_some_and(|edit| edit.replacement.is_some())
                || plan.tag(first.id).is_some_and(|tag| tag.is_unwrapped)
        };
        matches!(implied.record().name, Name::HEAD | Name::BODY)
            && implied.first_child().is_some_and(loses_tag)
            && self.document.tokens().any(|token| is_start_tag(token, implied.name()))
    }

    /// Notes the ignored tags that count in `result`, so that the next proposal drops them.
    /// Returns whether there are any.
    pub fn note_revived_tags(&mut self, splices: &Splices, result: &Document) -> bool {
        let (new_owners, known) = (nodes_of_tokens(result), self.revived_tags.len());
        let (mut earlier, mut growth) = (splices.list.iter().peekable(), 0);
        for token in self.document.tokens() {
            let start = token.text_span().start;
            if self.owners[token.index as usize] != NO_NODE
                || !may_be_dropped(token)
                || is_replaced(start, &splices.list)
            {
                continue;
            }
            while let Some(splice) = earlier.next_if(|splice| splice.span.end <= start) {
                growth += splices.text_of(splice).len() as i64 - splice.span.range().len() as i64;
            }
            let moved = result.tree.tape.token_at((i64::from(start) + growth) as u32);
            if new_owners[moved as usize] != NO_NODE
                && result.token(moved).lexeme() == token.lexeme()
            {
                self.revived_tags.push(token.index);
            }
        }
        self.revived_tags.len() > known
    }

    /// Adds the splices that delete the `removals`, each of which is a span and its cause, and
    /// the `dropped_tags`. A token that a remaining node needs stays.
    pub fn delete(
        &self,
        mut removals: Vec<(Span, u32)>,
        mut dropped_tags: Vec<u32>,
        proposal: &mut Proposal,
    ) {
        let tape = &self.document.tree.tape;
        let needed = self.tags_needed_elsewhere(proposal);
        let after_body = end_of_body_node(self.document);
        removals.sort_by_key(|(span, _)| span.start);
        let mut done = 0;
        for (span, cause) in removals {
            // What goes is gathered from `start` to `done`, until a token stays.
            let mut start = span.start.max(done);
            done = start;
            while done < span.end {
                probe::step();
                let token = tape.token_at(done);
                let owner = self.owners[token as usize];
                let goes = !needed.contains(&token)
                    && (owner == NO_NODE
                        || owner >= after_body
                        || proposal.covers(self.document.at(owner)));
                let end = tape.span(token).end.min(span.end);
                if !goes {
                    delete(Span { start, end: done }, cause, &mut proposal.splices);
                    start = end;
                }
                done = end;
            }
            delete(Span { start, end: done }, cause, &mut proposal.splices);
        }
        proposal.splices.sort();
        dropped_tags.extend(&self.revived_tags);
        dropped_tags.retain(|&tag| !is_replaced(tape.start(tag), &proposal.splices.list));
        let cause = proposal.splices.list.first().map_or(0, |splice| splice.cause);
        for tag in dropped_tags {
            delete(tape.span(tag), cause, &mut proposal.splices);
        }
    }

    /// The tags that act on a remaining node, even if they stand inside one that is removed.
    fn tags_needed_elsewhere(&self, proposal: &Proposal) -> HashSet<u32> {
        let document = self.document;
        let stays = |node: &Node<'_>| !proposal.covers(*node);
        let html = document.root().children().find(|node| node.record().name == Name::HTML);
        let attributes =
            html.into_iter().chain(document.body()).filter(stays).flat_map(Node::attributes);
        let mut needed: HashSet<_> =
            attributes.map(|it| document.tree.tape.token_at(it.record.name.start)).collect();
        // Without the `</b>` of `<p><b>1</p><p>2</b></p>3`, the `3` would be bold.
        for clone in self.clones.iter().map(|&id| document.at(id)).filter(|it| it.is_element()) {
            let original = self.owners[clone.record().open as usize];
            if clone.record().has_end_tag && original != NO_NODE && stays(&document.at(original)) {
                needed.insert(clone.record().close);
            }
        }
        needed
    }
}

fn delete(span: Span, cause: u32, splices: &mut Splices) {
    if !span.is_empty() {
        splices.replace(span, "", cause);
    }
}

fn is_start_tag(token: Token<'_>, name: &str) -> bool {
    token.lexeme() == Lexeme::StartTag && token.name().as_deref() == Some(name)
}

/// Any other start tag that comes to life, such as a `<td>`, may be what the author wants.
fn may_be_dropped(token: Token<'_>) -> bool {
    match token.lexeme() {
        Lexeme::EndTag => !matches!(token.name().as_deref(), Some("html" | "head" | "body")),
        _ => is_start_tag(token, "form"),
    }
}
