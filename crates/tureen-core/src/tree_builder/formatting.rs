//! The list of active formatting elements.
//!
//! A linked list, as the adoption agency edits it in the middle. Items of the same name are
//! chained too, so that "the last `b` after the last marker" needs no search. Item 0 is a marker
//! that is always there, closes the ring, and stands for "none".
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#the-list-of-active-formatting-elements>

use super::open_elements::{Entry, OpenElements};
use super::record::NO_NODE;
use crate::probe;
use crate::spec::{Name, StringSet, Traits};

/// Noah's Ark holds this many elements with the same name and attributes.
const ARK: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Item {
    /// [`Name::NONE`] for a marker.
    pub name: Name,
    pub node: u32,
    /// Where the node is on the stack, if it is still open.
    pub position: u32,
    pub previous: u32,
    pub next: u32,
    earlier_namesake: u32,
    later_namesake: u32,
    /// How many markers come before it.
    level: u32,
    /// The number of its name and attributes in `keys`, once it has been compared with others.
    family: Option<u32>,
    earlier_twin: u32,
    later_twin: u32,
}

impl Item {
    const MARKER: Item = Item {
        name: Name::NONE,
        node: NO_NODE,
        position: 0,
        previous: 0,
        next: 0,
        earlier_namesake: 0,
        later_namesake: 0,
        level: 0,
        family: None,
        earlier_twin: 0,
        later_twin: 0,
    };

    #[inline(always)]
    pub fn needs_reopening(&self, open: &OpenElements) -> bool {
        self.name != Name::NONE && !open.holds(self.position, self.node)
    }
}

pub(super) struct Formatting {
    items: Vec<Item>,
    free: Vec<u32>,
    last_of_name: Vec<u32>,
    level: u32,
    keys: StringSet,
    /// The end of the chain of items that have each key.
    last_of_family: Vec<u32>,
}

impl std::ops::Index<u32> for Formatting {
    type Output = Item;

    #[inline(always)]
    fn index(&self, id: u32) -> &Item {
        &self.items[id as usize]
    }
}

impl Formatting {
    pub fn new() -> Formatting {
        Formatting {
            items: vec![Item::MARKER],
            free: Vec::new(),
            last_of_name: vec![0; Name::KNOWN_KEYS],
            level: 0,
            keys: StringSet::default(),
            last_of_family: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn last(&self) -> u32 {
        self[0].previous
    }

    /// The last item of this name after the last marker.
    #[inline(always)]
    pub fn last_named(&self, name: Name) -> Option<u32> {
        if probe::plain() {
            return self.since_marker().find(|&id| self[id].name == name);
        }
        self.after_marker(self.last_of_name[name.key()])
    }

    #[inline(always)]
    fn after_marker(&self, id: u32) -> Option<u32> {
        (id != 0 && self[id].level == self.level).then_some(id)
    }

    /// The items after the last marker, last first.
    fn since_marker(&self) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(self.last()), |&id| Some(self[id].previous))
            .take_while(|&id| self[id].name != Name::NONE)
    }

    /// The item of an open element, if it has one.
    #[inline(always)]
    pub fn item_of(&self, entry: &Entry) -> Option<u32> {
        (entry.is(Traits::FORMATTING) && self[entry.link].node == entry.node).then_some(entry.link)
    }

    pub fn retarget(&mut self, id: u32, node: u32, position: u32) {
        let item = &mut self.items[id as usize];
        (item.node, item.position) = (node, position);
    }

    #[inline(always)]
    pub fn push(&mut self, name: Name, node: u32, position: u32) -> u32 {
        let id = self.free.pop().unwrap_or_else(|| {
            self.items.push(Item::MARKER);
            self.items.len() as u32 - 1
        });
        let earlier_namesake = std::mem::replace(&mut self.last_of_name[name.key()], id);
        self.items[earlier_namesake as usize].later_namesake = id;
        self.items[id as usize] =
            Item { name, node, position, earlier_namesake, level: self.level, ..Item::MARKER };
        self.link_after(id, self.last());
        id
    }

    pub fn push_marker(&mut self) {
        self.push(Name::NONE, NO_NODE, 0);
        self.level += 1;
    }

    pub fn clear_to_marker(&mut self) {
        while self.last() != 0 {
            probe::step();
            let was_marker = self[self.last()].name == Name::NONE;
            self.remove(self.last());
            if was_marker {
                self.level -= 1;
                break;
            }
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, id: u32) {
        let Item { name, earlier_namesake, later_namesake, family, .. } = self[id];
        self.unlink(id);
        self.items[earlier_namesake as usize].later_namesake = later_namesake;
        match later_namesake {
            0 => self.last_of_name[name.key()] = earlier_namesake,
            later => self.items[later as usize].earlier_namesake = earlier_namesake,
        }
        if let Some(family) = family {
            self.leave_family(id, family);
        }
        self.items[id as usize].node = NO_NODE;
        self.free.push(id);
    }

    #[cold]
    fn leave_family(&mut self, id: u32, family: u32) {
        let Item { earlier_twin, later_twin, .. } = self[id];
        self.items[earlier_twin as usize].later_twin = later_twin;
        match later_twin {
            0 => self.last_of_family[family as usize] = earlier_twin,
            later => self.items[later as usize].earlier_twin = earlier_twin,
        }
    }

    fn join_family(&mut self, id: u32, key: &str) {
        probe::step();
        let family = self.keys.insert(key);
        self.last_of_family.resize(self.last_of_family.len().max(family + 1), 0);
        let earlier_twin = std::mem::replace(&mut self.last_of_family[family], id);
        self.items[earlier_twin as usize].later_twin = id;
        let item = &mut self.items[id as usize];
        (item.family, item.earlier_twin) = (Some(family as u32), earlier_twin);
    }

    /// Moves the last item of its name further on, which keeps its name's chain in order.
    pub fn move_after(&mut self, id: u32, previous: u32) {
        self.unlink(id);
        self.link_after(id, previous);
    }

    #[inline(always)]
    fn link_after(&mut self, id: u32, previous: u32) {
        let next = std::mem::replace(&mut self.items[previous as usize].next, id);
        self.items[next as usize].previous = id;
        let item = &mut self.items[id as usize];
        (item.previous, item.next) = (previous, next);
    }

    #[inline(always)]
    fn unlink(&mut self, id: u32) {
        let Item { previous, next, .. } = self[id];
        self.items[previous as usize].next = next;
        self.items[next as usize].previous = previous;
    }

    /// The Noah's Ark clause, for the item that was just pushed. `key_of` gives equal strings
    /// for nodes with equal names and attributes.
    pub fn drop_surplus(&mut self, key_of: impl Fn(u32) -> String) {
        let newest = self.last();
        let node = self[newest].node;
        if probe::plain() {
            let same = |&id: &u32| key_of(self[id].node) == key_of(node);
            let surplus = self.since_marker().filter(same).nth(ARK);
            return surplus.into_iter().for_each(|id| self.remove(id));
        }
        let namesakes = || {
            std::iter::successors(Some(newest), |&id| self.after_marker(self[id].earlier_namesake))
        };
        if namesakes().nth(ARK).is_none() {
            return;
        }
        let unsorted: Vec<u32> = namesakes().take_while(|&id| self[id].family.is_none()).collect();
        unsorted.iter().rev().for_each(|&id| self.join_family(id, &key_of(self[id].node)));
        let earlier_twin = |&id: &u32| self.after_marker(self[id].earlier_twin);
        if let Some(surplus) = std::iter::successors(Some(newest), earlier_twin).nth(ARK) {
            self.remove(surplus);
        }
    }
}
