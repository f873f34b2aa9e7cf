//! The stack of open elements.
//!
//! The standard answers "is there a `p` in button scope?" by walking the stack, which is
//! quadratic on deep input. We chain the entries of each name and track the topmost, so the same
//! question takes constant time. "Top" and "above" here mean nearer the current node.
//!
//! An entry that is removed in mid-stack leaves a gap, so the others keep their positions.
//! Position 0 is a sentinel and stands for "none".
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#the-stack-of-open-elements>

use super::record::NO_NODE;
use crate::probe;
use crate::spec::{Name, Traits};

/// Up to this many entries, walking is faster than asking the index about every name in a set.
const SHORT_WALK: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Default,
    ListItem,
    Button,
    Table,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub name: Name,
    /// Where children go. For a template, that is its contents.
    pub node: u32,
    pub traits: Traits,
    /// For a formatting element, its item in the list of active formatting elements. For a
    /// foreign element, a position at or above that of the nearest HTML element below it.
    pub link: u32,
    /// The neighbours with the same name. At the ends of a gap, the entries that border it.
    below: u32,
    above: u32,
}

impl Entry {
    const GAP: Entry = Entry::new(Name::NONE, NO_NODE, Traits::NONE);

    #[inline(always)]
    pub const fn new(name: Name, node: u32, traits: Traits) -> Entry {
        Entry { name, node, traits, link: 0, below: 0, above: 0 }
    }

    #[inline(always)]
    pub fn is(&self, traits: Traits) -> bool {
        self.traits.has(traits)
    }

    #[inline(always)]
    fn is_gap(&self) -> bool {
        self.name == Name::NONE
    }
}

pub(super) struct OpenElements {
    entries: Vec<Entry>,
    /// The position of the topmost entry of each name.
    tops: Vec<u32>,
}

impl std::ops::Index<u32> for OpenElements {
    type Output = Entry;

    #[inline(always)]
    fn index(&self, position: u32) -> &Entry {
        &self.entries[position as usize]
    }
}

impl OpenElements {
    /// The position of the `html` element.
    pub const ROOT: u32 = 1;

    pub fn new() -> OpenElements {
        let mut entries = Vec::with_capacity(48);
        entries.push(Entry::GAP);
        OpenElements { entries, tops: vec![0; Name::KNOWN_KEYS] }
    }

    /// The position of the current node.
    #[inline(always)]
    pub fn top(&self) -> u32 {
        self.entries.len() as u32 - 1
    }

    #[inline(always)]
    pub fn current(&self) -> &Entry {
        &self.entries[self.entries.len() - 1]
    }

    #[inline(always)]
    pub fn holds(&self, position: u32, node: u32) -> bool {
        self.entries.get(position as usize).is_some_and(|entry| entry.node == node)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| !entry.is_gap())
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Entry) {
        let position = self.entries.len() as u32;
        if entry.name.key() >= self.tops.len() {
            self.make_room_for(entry.name);
        }
        let below = std::mem::replace(&mut self.tops[entry.name.key()], position);
        self.entries[below as usize].above = position;
        self.entries.push(Entry { below, ..entry });
    }

    #[cold]
    fn make_room_for(&mut self, name: Name) {
        self.tops.resize(name.key() + 1, 0);
    }

    pub fn push_foreign(&mut self, entry: Entry) {
        let link =
            if self.current().is(Traits::FOREIGN) { self.current().link } else { self.top() };
        self.push(Entry { link, ..entry });
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Entry {
        let entry = *self.current();
        self.tops[entry.name.key()] = entry.below;
        self.entries.truncate(self.entries.len() - 1);
        if self.current().is_gap() {
            self.entries.truncate(self.current().below as usize + 1);
        }
        entry
    }

    pub fn next_below(&self, position: u32) -> u32 {
        if self[position - 1].is_gap() { self[position - 1].below } else { position - 1 }
    }

    pub fn next_above(&self, position: u32) -> Option<u32> {
        let next = self.entries.get(position as usize + 1)?;
        Some(if next.is_gap() { next.above } else { position + 1 })
    }

    pub fn remove(&mut self, position: u32) -> Entry {
        let Some(above) = self.next_above(position) else { return self.pop() };
        let below = self.next_below(position);
        let entry = self[position];
        self.repoint_namesakes(position, &entry, entry.above, entry.below);
        self.entries[position as usize] = Entry { below, above, ..Entry::GAP };
        self.entries[below as usize + 1].above = above;
        self.entries[above as usize - 1].below = below;
        entry
    }

    /// Makes the namesakes of the entry that was at `position` point `up` and `down` instead.
    fn repoint_namesakes(&mut self, position: u32, entry: &Entry, up: u32, down: u32) {
        self.entries[entry.below as usize].above = up;
        match &mut self.tops[entry.name.key()] {
            top if *top == position => *top = down,
            _ => self.entries[entry.above as usize].below = down,
        }
    }

    /// Swaps an HTML element with the next one above it, and returns its new position.
    pub fn raise(&mut self, low: u32) -> u32 {
        let Some(high) = self.next_above(low) else { return low };
        let (rising, sinking) = (self[low], self[high]);
        if rising.name == sinking.name {
            self.entries[low as usize] = Entry { node: sinking.node, link: sinking.link, ..rising };
            self.entries[high as usize] = Entry { node: rising.node, link: rising.link, ..sinking };
        } else {
            self.repoint_namesakes(low, &rising, high, high);
            self.repoint_namesakes(high, &sinking, low, low);
            self.entries.swap(low as usize, high as usize);
        }
        high
    }

    pub fn replace_node(&mut self, position: u32, node: u32) {
        self.entries[position as usize].node = node;
    }

    /// The position of the topmost element of this name, or 0.
    #[inline(always)]
    pub fn find(&self, name: Name) -> u32 {
        if probe::plain() {
            return self.entries.iter().rposition(|entry| entry.name == name).unwrap_or(0) as u32;
        }
        self.tops.get(name.key()).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn has(&self, name: Name) -> bool {
        self.find(name) != 0
    }

    /// The position of the next element below with the same name, or 0.
    pub fn namesake_below(&self, position: u32) -> u32 {
        self[position].below
    }

    /// The position of the topmost element above `floor` that has any of `traits`.
    #[inline]
    pub fn find_above(&self, floor: u32, traits: Traits) -> Option<u32> {
        for (walked, position) in (floor + 1..=self.top()).rev().enumerate() {
            if probe::use_index(walked == SHORT_WALK) {
                let top = Name::keys_with(traits).map(|key| self.tops[key]).max();
                return top.filter(|&top| top > floor);
            }
            probe::step();
            if self[position].is(traits) {
                return Some(position);
            }
        }
        None
    }

    /// The position of the element of this name that is in scope.
    #[inline]
    pub fn in_scope(&self, name: Name, scope: Scope) -> Option<u32> {
        Some(self.find(name)).filter(|&position| self.is_in_scope(position, scope))
    }

    #[inline]
    pub fn is_in_scope(&self, position: u32, scope: Scope) -> bool {
        let clear_of = |name| self.find(name) <= position;
        let in_default_scope = || self.find_above(position, Traits::BOUNDS_SCOPE).is_none();
        position != 0
            && match scope {
                Scope::Default => in_default_scope(),
                Scope::ListItem => clear_of(Name::OL) && clear_of(Name::UL) && in_default_scope(),
                Scope::Button => clear_of(Name::BUTTON) && in_default_scope(),
                Scope::Table => clear_of(Name::TABLE) && clear_of(Name::TEMPLATE),
            }
    }

    /// The position of the topmost HTML element.
    pub fn topmost_html(&mut self) -> u32 {
        let hint = |entry: &Entry| match entry {
            _ if entry.is(Traits::FOREIGN) => Some(entry.link),
            _ => entry.is_gap().then_some(entry.below),
        };
        if probe::plain() {
            return self.entries.iter().rposition(|entry| hint(entry).is_none()).unwrap_or(0)
                as u32;
        }
        let mut found = self.top();
        while let Some(lower) = hint(&self[found]).filter(|_| found != 0) {
            probe::step();
            found = lower;
        }
        // Removing an HTML element joins two stretches of foreign ones. Shorten the way for next time.
        let mut position = self.top();
        while let Some(lower) = hint(&self[position]).filter(|_| position != found) {
            self.entries[position as usize].link = found;
            position = lower;
        }
        found
    }
}
