//! What a page does again and again.
//!
//! A template prints the same few pieces many times. If eleven cards each hold a picture and a
//! title, and the twelfth holds a card too, the twelfth lacks its end tag, however it is indented.

use crate::check::intent::page::{ItemId, Kind, Page};
use crate::check::intent::relations::Relations;
use crate::check::intent::scores;
use crate::probe;

/// After this many taken slots a count is given up, so that no input makes a look-up slow.
const MOST_PROBES: usize = 8;

/// Two hashes that say which items are of a kind: by name and class, and by name, first class and
/// indentation. Digits do not count, as they often number the items of a list.
type Looks = [u32; 2];

/// How two items stand to each other.
#[derive(Clone, Copy)]
pub enum Tie {
    Child,
    LastChild,
    NextSibling,
    EndTag,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    key: u32,
    count: u32,
    /// The item that was counted last. A parent counts once, however many such children it has.
    latest: Option<ItemId>,
}

pub struct Habits {
    looks: Vec<Looks>,
    slots: Vec<Slot>,
    /// The commonest step from an element's indentation to that of its first child.
    pub step: u32,
    /// Of the elements that take several lines, the share whose two tags line up.
    pub aligned_share: f32,
    /// Of those, the share whose first child is indented.
    pub indented_share: f32,
}

fn mix(hash: u32, value: u32) -> u32 {
    (hash.rotate_left(5) ^ value).wrapping_mul(0x9E37_79B9)
}

fn looks_of(page: &Page<'_>, id: ItemId) -> Looks {
    let item = &page[id];
    let plain = mix(item.kind as u32 + 1, item.name.index() as u32);
    let label =
        scores::short_value(page, id, "class").or_else(|| scores::short_value(page, id, "id"));
    let (mut whole, mut first) = (plain, None);
    for byte in label.unwrap_or_default().trim_ascii().bytes() {
        if byte.is_ascii_whitespace() {
            first.get_or_insert(whole);
        } else if !byte.is_ascii_digit() {
            whole = mix(whole, byte.into());
        }
    }
    [whole, mix(first.unwrap_or(whole), page.layout(id).indent + 1)]
}

impl Habits {
    pub fn of(page: &Page<'_>, tree: &Vec<Relations>) -> Habits {
        let looks = page.ids().map(|id| looks_of(page, id)).collect();
        let slots = vec![Slot::default(); (4 * page.items.len()).next_power_of_two()];
        let mut habits = Habits { looks, slots, step: 0, aligned_share: 0.0, indented_share: 0.0 };
        // Each share starts from one case in two, so that a short snippet says little.
        let (mut blocks, mut aligned, mut indented, mut steps) = (2.0, 1.0, 1.0, [0_u32; 9]);
        for id in page.ids().filter(|&id| page[id].kind != Kind::End) {
            probe::step();
            habits.count_ties(page, tree, id);
            // A start tag that was meant as an end tag has its partner before it.
            let Some(end_tag) = tree[id].partner.filter(|&it| id.next() < it) else { continue };
            let [open, first, close] = [id, id.next(), end_tag].map(|it| page.layout(it));
            if open.starts_line && first.starts_line {
                blocks += 1.0;
                aligned += f32::from(close.starts_line && close.indent == open.indent);
                indented += f32::from(first.indent > open.indent);
                if let Some(count) = steps.get_mut(first.indent.wrapping_sub(open.indent) as usize)
                {
                    *count += 1;
                }
            }
        }
        habits.step = (1..steps.len()).rev().max_by_key(|&at| steps[at]).unwrap_or(1) as u32;
        (habits.aligned_share, habits.indented_share) = (aligned / blocks, indented / blocks);
        habits
    }

    #[allow(clippy::ptr_arg, reason = "an `ItemId` indexes a `Vec`, and no slice")]
    fn count_ties(&mut self, page: &Page<'_>, tree: &Vec<Relations>, id: ItemId) {
        self.count(self.looks[id], id);
        let Relations { parent, after, partner, .. } = tree[id];
        if let Some(end_tag) = partner {
            self.count(self.keys(page, Tie::EndTag, id, end_tag), id);
        }
        let Some(parent) = parent else { return };
        self.count(self.keys(page, Tie::Child, parent, id), parent);
        match after < tree[parent].content_end() {
            true => self.count(self.keys(page, Tie::NextSibling, id, after), parent),
            false => self.count(self.keys(page, Tie::LastChild, parent, id), parent),
        }
    }

    fn keys(&self, page: &Page<'_>, tie: Tie, first: ItemId, second: ItemId) -> Looks {
        let other = match tie {
            // End tags all look the same, apart from where they stand.
            Tie::EndTag => {
                let (open, close) = (page.layout(first), page.layout(second));
                let flags = u32::from(close.starts_line) + 2 * u32::from(open.line == close.line);
                [mix(flags, close.indent.wrapping_sub(open.indent)); 2]
            }
            _ => self.looks[second],
        };
        [0, 1].map(|by| mix(mix(self.looks[first][by], tie as u32 + 1), other[by]))
    }

    /// The slot that has this key, or else a free one for it.
    fn find(&self, key: u32) -> Option<usize> {
        let home = key.rotate_left(16) as usize;
        let mut near = (0..MOST_PROBES).map(|step| (home + step) & (self.slots.len() - 1));
        near.find(|&at| self.slots[at].count == 0 || self.slots[at].key == key)
    }

    fn count(&mut self, keys: Looks, by: ItemId) {
        for key in keys {
            if let Some(slot) = self.find(key).map(|at| &mut self.slots[at])
                && slot.latest != Some(by)
            {
                *slot = Slot { key, count: slot.count + 1, latest: Some(by) };
            }
        }
    }

    fn counts(&self, keys: Looks) -> [u32; 2] {
        keys.map(|key| self.find(key).map_or(0, |at| self.slots[at].count))
    }

    /// For each way of looking alike, how many other items look like this one.
    pub fn others_like(&self, item: ItemId) -> [u32; 2] {
        self.counts(self.looks[item]).map(|count| count.saturating_sub(1))
    }

    /// For each way of looking alike, how often such items are tied like this.
    pub fn times(&self, page: &Page<'_>, tie: Tie, first: ItemId, second: ItemId) -> [u32; 2] {
        self.counts(self.keys(page, tie, first, second))
    }

    /// For each way of looking alike, whether these two do.
    pub fn are_alike(&self, a: ItemId, b: ItemId) -> [bool; 2] {
        [0, 1].map(|by| self.looks[a][by] == self.looks[b][by])
    }
}
