//! Tests on the text that is an element's own, and not that of the elements in it.

use super::matcher::Matcher;
use crate::{Node, probe};

#[derive(Clone)]
pub(super) enum TextTest {
    /// One of the element's text nodes holds one of these.
    Contains(Vec<String>),
    /// Found in [`Node::own_text`].
    #[cfg(feature = "regex")]
    Pattern(regex::Regex),
}

impl<'d> Matcher<'d> {
    pub fn has_own_text(&mut self, element: Node<'d>, test: &TextTest) -> bool {
        let cost = |child: Node<'_>| 1 + child.data().map_or(0, |data| data.len() / 16);
        let cost: usize = element.children().map(cost).sum();
        probe::steps(cost);
        self.work += cost;
        match test {
            TextTest::Contains(needles) => {
                element.own_strings().any(|text| needles.iter().any(|it| text.contains(it)))
            }
            #[cfg(feature = "regex")]
            TextTest::Pattern(pattern) => pattern.is_match(&element.own_text()),
        }
    }
}
