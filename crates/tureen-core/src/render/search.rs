//! Finding the elements that show some text.

use std::ops::Range;

use super::NodeMap;
use super::text::Rendering;
use crate::{Document, Node, probe};

/// Text in the form in which it is compared.
struct Folded {
    text: String,
    /// For each of its bytes, where the character that gave it starts in the original.
    starts: Vec<usize>,
}

impl Folded {
    fn new(original: &str) -> Folded {
        let (mut text, mut starts) = (String::new(), Vec::new());
        for (start, character) in original.char_indices() {
            match character {
                '\u{AD}' | '\u{200B}' => {}
                // A capital sigma has this form only at the end of a word.
                'ς' => text.push('σ'),
                // People type the plain marks for those that they see.
                '‘' | '’' => text.push('\''),
                '“' | '”' | '„' => text.push('"'),
                _ if !character.is_whitespace() => text.extend(character.to_lowercase()),
                _ if text.ends_with(' ') => {}
                _ => text.push(' '),
            }
            starts.resize(text.len(), start);
        }
        Folded { text, starts }
    }
}

impl Rendering {
    pub fn elements_showing<'d>(&self, document: &'d Document, wanted: &str) -> Vec<Node<'d>> {
        let (page, wanted) = (Folded::new(&self.text), Folded::new(wanted).text);
        let wanted = wanted.trim();
        if wanted.is_empty() {
            return Vec::new();
        }
        // The starts of the first and the last character of each place.
        let places = page.text.match_indices(wanted);
        let places: Vec<_> =
            places.map(|(at, _)| (page.starts[at], page.starts[at + wanted.len() - 1])).collect();
        let count_in = |part: &Range<usize>| {
            probe::step();
            let before = places.partition_point(|&(first, _)| first < part.start);
            places.partition_point(|&(_, last)| last < part.end).saturating_sub(before)
        };
        let counts = NodeMap::from_fn(document, |node| {
            self.parts[node].as_ref().filter(|_| node.is_element()).map_or(0, count_in)
        });
        let has_more_than_its_children = |&node: &Node<'_>| {
            counts[node] > 0 && counts[node] > node.children().map(|child| counts[child]).sum()
        };
        document.nodes().filter(has_more_than_its_children).collect()
    }
}
