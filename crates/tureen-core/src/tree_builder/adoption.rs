//! Formatting elements: opening them, reopening them, and the adoption agency algorithm.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#adoption-agency-algorithm>

use std::ops::ControlFlow;

use super::draft::Place;
use super::open_elements::{Entry, Scope};
use super::record::NO_NODE;
use super::{Builder, code};
use crate::probe;
use crate::spec::{Name, Traits};
use crate::tokenizer::{Tag, decode_name};

const OUTER_LOOP_LIMIT: usize = 8;
const INNER_LOOP_LIMIT: usize = 3;

impl Builder<'_> {
    /// Inserts an element and pushes it onto the list of active formatting elements.
    pub(super) fn insert_formatting_element(&mut self, tag: Tag) {
        let node = self.insert_node(self.element_for(tag));
        let mut entry = Entry::new(tag.name, node, tag.name.traits());
        entry.link = self.formatting.push(tag.name, node, self.open.top() + 1);
        self.open.push(entry);

        let Builder { formatting, tape, tree, text, .. } = self;
        formatting.drop_surplus(|node| {
            let attributes = tape.attributes_in(tree[node].attributes).iter();
            let mut attributes: Vec<_> = attributes
                .map(|it| (decode_name(it.name.of(text)), it.decoded_value(text)))
                .collect();
            attributes.sort_by(|a, b| a.0.cmp(&b.0));
            attributes.dedup_by(|later, first| later.0 == first.0);
            let mut key = String::with_capacity(64) + tape.names.text(tree[node].name);
            // Neither names nor values can hold NUL.
            key.extend(attributes.iter().flat_map(|(name, value)| ["\0", name, "\0", value]));
            key
        });
    }

    /// "Reconstruct the active formatting elements".
    #[inline]
    pub(super) fn reconstruct_formatting(&mut self) {
        if self.formatting[self.formatting.last()].needs_reopening(&self.open) {
            self.reopen_formatting();
        }
    }

    fn reopen_formatting(&mut self) {
        let mut item = self.formatting.last();
        while self.formatting[self.formatting[item].previous].needs_reopening(&self.open) {
            item = self.formatting[item].previous;
        }
        while item != 0 && self.failure.is_none() {
            let record = self.copy_of(self.formatting[item].node);
            let mut entry = Entry::new(record.name, self.insert_node(record), record.name.traits());
            entry.link = item;
            self.open.push(entry);
            self.formatting.retarget(item, entry.node, self.open.top());
            item = self.formatting[item].next;
        }
    }

    pub(super) fn adoption_agency(&mut self, subject: Name) {
        if self.current_is(subject) && self.formatting.item_of(self.open.current()).is_none() {
            return self.pop();
        }
        _ = (0..OUTER_LOOP_LIMIT).try_for_each(|round| self.adoption_round(subject, round == 0));
    }

    fn adoption_round(&mut self, subject: Name, is_first: bool) -> ControlFlow<()> {
        let Some(item) = self.formatting.last_named(subject) else {
            self.any_other_end_tag(subject);
            return ControlFlow::Break(());
        };
        let position = self.formatting[item].position;
        if self.formatting[item].needs_reopening(&self.open) {
            self.parse_error(code::MISNESTED_TAG);
            self.formatting.remove(item);
            return ControlFlow::Break(());
        }
        if position != self.open.top() && is_first {
            self.parse_error(code::MISNESTED_TAG);
        }
        if !self.open.is_in_scope(position, Scope::Default) {
            return ControlFlow::Break(());
        }
        let Some(block) = self.furthest_block(position) else {
            self.pop_through(position);
            self.formatting.remove(item);
            return ControlFlow::Break(());
        };
        self.tree.disturb();
        let last_node = self.clone_the_elements_between(item, block);
        let place = self.place_within(self.open.next_below(position));
        self.tree.move_to(last_node, place);
        self.move_formatting_element_into(item, block);
        ControlFlow::Continue(())
    }

    /// Every entry that this passes is about to be popped or removed, or is one of three, so
    /// the walk pays for itself.
    fn furthest_block(&self, formatting_element: u32) -> Option<u32> {
        let above = |&position: &u32| self.open.next_above(position);
        std::iter::successors(above(&formatting_element), above)
            .inspect(|_| probe::step())
            .find(|&position| self.open[position].is(Traits::SPECIAL))
    }

    /// The inner loop. Moves the formatting element's item to the bookmark, and returns `lastNode`.
    fn clone_the_elements_between(&mut self, subject: u32, block: u32) -> u32 {
        let mut last_node = self.open[block].node;
        let mut next = self.open.next_below(block);
        let mut count = 0;
        while next != self.formatting[subject].position {
            let position = next;
            next = self.open.next_below(position);
            count += 1;
            let mut item = self.formatting.item_of(&self.open[position]);
            if let Some(surplus) = item.take_if(|_| count > INNER_LOOP_LIMIT) {
                self.formatting.remove(surplus);
            }
            let Some(item) = item else {
                self.remove_from_stack(position);
                continue;
            };
            let copy = self.replace_with_copy(item, position);
            if last_node == self.open[block].node {
                self.formatting.move_after(subject, item);
            }
            self.tree.move_to(last_node, Place::last_in(copy));
            last_node = copy;
        }
        last_node
    }

    /// Closes the element at `position`, and puts a copy with no parent in its place on the
    /// stack and in the list.
    fn replace_with_copy(&mut self, item: u32, position: u32) -> u32 {
        self.closed(self.open[position]);
        let record = self.copy_of(self.open[position].node);
        let copy = self.tree.append(NO_NODE, record);
        self.open.replace_node(position, copy);
        self.formatting.retarget(item, copy, position);
        copy
    }

    /// The last steps: a copy of the formatting element takes the furthest block's children.
    fn move_formatting_element_into(&mut self, item: u32, block: u32) {
        let block_node = self.open[block].node;
        let mut position = self.formatting[item].position;
        let copy = self.replace_with_copy(item, position);
        self.move_children(block_node, copy);
        self.tree.move_to(copy, Place::last_in(block_node));

        while position != block {
            let lowered = position;
            position = self.open.raise(position);
            if let Some(other) = self.formatting.item_of(&self.open[lowered]) {
                self.formatting.retarget(other, self.open[lowered].node, lowered);
            }
        }
        self.formatting.retarget(item, copy, block);
    }
}
