//! What each element's place in the page says: its ancestors, and the elements that look like it.

use std::hash::Hasher;

use tureen_core::Node;

use super::marks::{MARKS, Mark, Marks, is_hidden_by};
use super::model::{Meaning, Vocabulary};
use super::outline::{Hidden, Outline, Tally};
use super::table::scaled_share;
use crate::words::{QuickHasher, QuickMap, all_written};

/// From this many alike elements on, each counts as an item of a list.
const FEWEST_ITEMS: u32 = 3;

pub(super) struct Structure {
    /// One for each element of the outline.
    pub places: Vec<Place>,
    pub groups: Vec<Group>,
    /// How many pairs of element name and class there are.
    pub looks: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The nearest ancestor that holds more blocks, or else the top.
    pub larger: usize,
    /// How many such steps lead to the top.
    pub depth: u32,
    pub group: usize,
    /// The number of its pair of name and class.
    pub look: usize,
    /// How many of its group come before it.
    pub rank: u32,
    /// The outermost element of this one and its ancestors that has alike siblings, and is less
    /// than most of the page: a post, a card, a section.
    pub item: Option<usize>,
    /// Its own marks, and those of the wrappers that hold nothing else.
    pub marks: Marks,
    /// For each mark, 0 if no element around has it, or else how large the nearest one is.
    pub mark_extents: [u8; MARKS.len()],
    /// The weight of the words on it and on those wrappers. Above zero speaks for content.
    pub weight: f32,
    /// The sum, the least and the most of the weights from here to the top.
    pub total_weight: f32,
    pub least_weight: f32,
    pub most_weight: f32,
}

/// Elements with the same name and first class, whose parents are also of one group.
#[derive(Clone, Copy, Default)]
pub(super) struct Group {
    pub members: u32,
    pub tally: Tally,
}

impl Place {
    const TOP: Place = Place {
        larger: 0,
        depth: 0,
        group: 0,
        look: 0,
        rank: 0,
        item: None,
        marks: Marks::of(&[]),
        mark_extents: [0; MARKS.len()],
        weight: 0.0,
        total_weight: 0.0,
        least_weight: 0.0,
        most_weight: 0.0,
    };
}

const ALL_NAMES: [&str; 8] =
    ["class", "hidden", "style", "aria-hidden", "id", "role", "itemprop", "data-testid"];

/// The names whose words describe an element, apart from its class.
pub(super) fn other_names<'d>(element: Node<'d>) -> impl Iterator<Item = &'d str> {
    let [_, _, _, _, others @ ..] = all_written(element, ALL_NAMES);
    others.into_iter().flatten()
}

/// Words on an element that holds nearly everything, as in `<body class="has-sidebar">`, tell no
/// block from another.
pub(super) fn wraps_the_page(outline: &Outline<'_>, element: usize) -> bool {
    let blocks = |element: usize| outline.elements[element].blocks.len() as u64;
    blocks(element) * 20 > blocks(0) * 19
}

/// Digits are passed over, so that `post-12` and `post-13` look alike.
fn fingerprint_of_first_class(class: &str) -> u64 {
    let first = class.trim_ascii_start().bytes().take_while(|byte| !byte.is_ascii_whitespace());
    first
        .filter(|byte| !byte.is_ascii_digit())
        .fold(0, |all, it| all.rotate_left(7) ^ u64::from(it))
}

impl Structure {
    pub fn new(outline: &Outline<'_>, vocabulary: &Vocabulary) -> Structure {
        let count = outline.elements.len();
        let top = Group { members: 1, tally: outline.elements[0].tally };
        let mut structure =
            Structure { places: Vec::with_capacity(count), groups: vec![top], looks: 1 };
        let mut classes = QuickMap::with_capacity_and_hasher(count / 3, QuickHasher::default());
        let mut groups = QuickMap::with_capacity_and_hasher(count / 2, QuickHasher::default());
        for (index, element) in outline.elements.iter().enumerate() {
            if index == 0 || element.blocks.is_empty() {
                structure.places.push(Place::TOP);
                continue;
            }
            let node = element.node;
            let [class, hidden, style, aria_hidden, others @ ..] = all_written(node, ALL_NAMES);
            let [_, role, ..] = others;
            // An empty string may point at unmapped memory, where glibc's `memcmp` is very slow.
            let class = class.filter(|it| !it.is_empty());
            let (mut meaning, kind, look) =
                *classes.entry((node.element_name().index(), class)).or_insert_with(|| {
                    let class = class.unwrap_or_default();
                    let mut meaning = vocabulary.meaning_of_element(node.name());
                    meaning += vocabulary.meaning_of_name(class);
                    let mut kind = QuickHasher::FIXED;
                    kind.write(node.name().as_bytes());
                    kind.write_u64(fingerprint_of_first_class(class));
                    structure.looks += 1;
                    (meaning, kind.finish(), structure.looks - 1)
                });
            for name in others.iter().flatten() {
                meaning += vocabulary.meaning_of_name(name);
            }
            if wraps_the_page(outline, index) {
                meaning = Meaning::default();
            }
            meaning.marks.add(Marks::of_element(node, role));
            let is_concealed = is_hidden_by(hidden, style) || aria_hidden == Some("true");
            if is_concealed && outline.hidden == Hidden::Doubted {
                meaning.marks.add(Marks::of(&[Mark::Hidden]));
            }

            let path = (structure.places[element.parent].group, kind);
            let group = *groups.entry(path).or_insert(structure.groups.len());
            structure.add_place(outline, group, look, meaning);
        }
        structure.find_items(outline);
        structure
    }

    fn add_place(&mut self, outline: &Outline<'_>, group: usize, look: usize, meaning: Meaning) {
        let (index, rank) = (self.places.len(), self.groups.get(group).map_or(0, |it| it.members));
        let element = &outline.elements[index];
        if group == self.groups.len() {
            self.groups.push(Group::default());
        }
        self.places.extend_from_within(element.parent..=element.parent);
        let place = &mut self.places[index];
        (place.group, place.look, place.rank) = (group, look, rank);
        self.groups[group].members += 1;
        self.groups[group].tally += element.tally;
        if outline.elements[element.parent].blocks.len() > element.blocks.len() {
            (place.larger, place.depth) = (element.parent, place.depth + 1);
            (place.marks, place.weight) = (Marks::default(), 0.0);
        }
        place.marks.add(meaning.marks);
        let extent = 1 + scaled_share(element.tally.length, outline.elements[0].tally.length);
        for mark in meaning.marks.indexes() {
            place.mark_extents[mark] = extent;
        }
        let weight = meaning.weight();
        place.weight += weight;
        place.total_weight += weight;
        place.least_weight = place.least_weight.min(weight);
        place.most_weight = place.most_weight.max(weight);
    }

    fn find_items(&mut self, outline: &Outline<'_>) {
        let half_the_page = outline.elements[0].tally.length / 2;
        for (index, element) in outline.elements.iter().enumerate().skip(1) {
            let is_item = self.group_of(index).members >= FEWEST_ITEMS
                && element.blocks.len() > 1
                && element.tally.length < half_the_page;
            self.places[index].item = self.places[element.parent].item.or(is_item.then_some(index));
        }
    }

    pub fn group_of(&self, element: usize) -> &Group {
        &self.groups[self.places[element].group]
    }

    /// For each block, the nearest elements that hold more than it, each larger than the last.
    pub fn levels<const N: usize>(&self, outline: &Outline<'_>) -> [Vec<usize>; N] {
        let is_shared = |element: usize| outline.elements[element].blocks.len() > 1;
        let holders = outline.blocks.iter().map(|block| block.holder);
        let mut level: Vec<usize> =
            holders.map(|it| if is_shared(it) { it } else { self.places[it].larger }).collect();
        std::array::from_fn(|_| {
            let next = level.iter().map(|&element| self.places[element].larger).collect();
            std::mem::replace(&mut level, next)
        })
    }
}

/// For each element, whether it is `target` or an ancestor, or else its nearest ancestor that is.
pub(super) fn meeting_points(outline: &Outline<'_>, target: usize) -> Vec<usize> {
    let target = outline.elements[target].node;
    let mut points = Vec::with_capacity(outline.elements.len());
    for (index, element) in outline.elements.iter().enumerate() {
        let is_above = index == 0 || element.node.index_range().contains(&target.id().index());
        points.push(if is_above { index } else { points[element.parent] });
    }
    points
}
