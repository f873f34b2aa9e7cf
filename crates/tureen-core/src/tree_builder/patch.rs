//! `<template for>`, which puts its content where an earlier `<?marker>` or `<?start>` stands.
//!
//! Markers are indexed by name. Telling which of them is the first inside the template's parent
//! can still take a walk through the tree, and those walks have a budget.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

use super::Builder;
use super::draft::Place;
use super::open_elements::Entry;
use super::record::{NO_NODE, NodeKind, Origin};
use crate::source::Span;
use crate::spec::Name;
use crate::tokenizer::markup::instruction_parts;
use crate::tokenizer::{Decoding, Tag};
use crate::{Error, probe};

/// A template whose content goes elsewhere. On the stack its node is [`NO_NODE`].
struct Patch {
    token: u32,
    position: u32,
    parent: u32,
    start: u32,
    end: Option<u32>,
}

#[derive(Default)]
struct Markers {
    nodes: BTreeSet<u32>,
    /// Whether a later marker may stand before an earlier one in the tree.
    shuffled: bool,
}

pub(super) struct Patches {
    open: Vec<Patch>,
    markers: HashMap<String, Markers>,
    /// Whether anything has been foster-parented or copied.
    disordered: bool,
    steps: usize,
    step_limit: usize,
}

impl Patches {
    pub fn new(input_length: usize) -> Patches {
        let step_limit = input_length.saturating_mul(8).saturating_add(10_000_000);
        Patches { open: vec![], markers: HashMap::new(), disordered: false, steps: 0, step_limit }
    }

    pub fn expect_disorder(&mut self) {
        self.disordered = true;
    }

    pub fn innermost_token(&self) -> u32 {
        self.open.last().map_or(0, |patch| patch.token)
    }
}

/// The value of the `name` pseudo-attribute, if all of `data` is well-formed ones.
fn marker_name(mut data: &str) -> Option<Cow<'_, str>> {
    let mut found = None;
    while !data.is_empty() {
        let (name, rest) = data.split_once('=')?;
        let (name, rest) = (name.trim_ascii_end(), rest.trim_ascii_start());
        let quote = rest.chars().next().filter(|quote| matches!(quote, '"' | '\''))?;
        let (value, rest) = rest[1..].split_once(quote)?;
        if name.is_empty() || name.contains(|c: char| c.is_ascii_whitespace()) {
            return None;
        }
        if name == "name" && found.replace(Decoding::Attribute.apply(value)).is_some() {
            return None;
        }
        data = rest.trim_ascii_start();
    }
    found
}

impl<'t> Builder<'t> {
    pub(super) fn note_instruction(&mut self, node: u32, span: Span, is_outside_body: bool) {
        let (target, data) = instruction_parts(span.of(self.text));
        if matches!(target, "marker" | "start")
            && let Some(name) = marker_name(data)
        {
            let markers = self.patches.markers.entry(name.into_owned()).or_default();
            let out_of_turn = !self.patches.open.is_empty() || self.patches.disordered;
            markers.shuffled |= is_outside_body || out_of_turn && !markers.nodes.is_empty();
            markers.nodes.insert(node);
        }
    }

    /// Opens a patch for the template, unless it is an ordinary one.
    pub(super) fn open_patch(&mut self, tag: Tag) -> Option<()> {
        let name = self.attribute(tag.attributes, "for").filter(|name| !name.is_empty())?;
        if self.attribute_is(tag, "shadowrootmode", &["open", "closed"]) {
            return None;
        }
        let mut scope = self.place().parent;
        if self.tree[scope].name == Name::BODY {
            scope = self.tree[scope].parent;
        }
        let mut markers = std::mem::take(self.patches.markers.get_mut(name.as_ref())?);
        let start = self.first_marker_in(scope, &mut markers);
        self.patches.markers.insert(name.into_owned(), markers);

        let start = start?;
        self.tree.disturb();
        let end = if self.target(start) == "start" { self.clear_range(start) } else { Some(start) };
        self.open.push(Entry::new(Name::TEMPLATE, NO_NODE, Name::TEMPLATE.traits()));
        let (token, parent) = (self.tape.newest(), self.tree[start].parent);
        self.patches.open.push(Patch { token, position: self.open.top(), parent, start, end });
        Some(())
    }

    fn first_marker_in(&mut self, scope: u32, markers: &mut Markers) -> Option<u32> {
        // Only the adoption agency's clones hold nodes that are older than themselves.
        let mut from = if self.tree[scope].origin == Origin::Cloned { 0 } else { scope };
        while let Some(&marker) = markers.nodes.range(from..).next() {
            from = marker + 1;
            if self.tree[marker].parent == NO_NODE {
                markers.nodes.remove(&marker);
            } else if self.is_inside(marker, scope)? {
                let is_last = markers.nodes.last() == Some(&marker);
                if (markers.shuffled && !is_last) || probe::plain() {
                    return self.walk_to_marker(scope, markers);
                }
                return Some(marker);
            }
        }
        None
    }

    fn is_inside(&mut self, mut node: u32, scope: u32) -> Option<bool> {
        while node != scope {
            self.spend_step()?;
            if node == NO_NODE || self.tree[node].kind == NodeKind::Fragment {
                return Some(false);
            }
            node = self.tree[node].parent;
        }
        Some(true)
    }

    fn walk_to_marker(&mut self, scope: u32, markers: &Markers) -> Option<u32> {
        let mut node = scope;
        loop {
            self.spend_step()?;
            node = self.tree.next_within(node, scope)?;
            if markers.nodes.contains(&node) && self.is_inside(node, scope)? {
                return Some(node);
            }
        }
    }

    fn spend_step(&mut self) -> Option<()> {
        probe::step();
        self.patches.steps += 1;
        if self.patches.steps > self.patches.step_limit {
            self.failure = Some(Error::TooManyPatches { steps: self.patches.step_limit });
            return None;
        }
        Some(())
    }

    fn target(&self, node: u32) -> &'t str {
        match self.tree[node].kind {
            NodeKind::ProcessingInstruction => {
                instruction_parts(self.tape.span(self.tree[node].open).of(self.text)).0
            }
            _ => "",
        }
    }

    /// Removes the siblings after a `<?start>` up to its `<?end>`, and returns that.
    fn clear_range(&mut self, start: u32) -> Option<u32> {
        let mut depth = 0;
        loop {
            let sibling = self.tree.next_sibling(start)?;
            match self.target(sibling) {
                "start" => depth += 1,
                "end" if depth == 0 => return Some(sibling),
                "end" => depth -= 1,
                _ => {}
            }
            self.tree.detach(sibling);
        }
    }

    pub(super) fn place_in_patch(&self, position: u32) -> Place {
        let index = self.patches.open.partition_point(|patch| patch.position < position);
        let Patch { parent, end, .. } = self.patches.open[index];
        Place { parent, before: end.filter(|&end| self.tree[end].parent == parent) }
    }

    pub(super) fn close_patch(&mut self, has_end_tag: bool) {
        if let Some(patch) = self.patches.open.pop().filter(|_| has_end_tag) {
            self.tree.detach(patch.start);
            patch.end.into_iter().for_each(|end| self.tree.detach(end));
        }
    }
}
