//! Superscripts and subscripts in plain text, where 10<sup>24</sup> must not become 1024.

use tureen_core::NodeId;
use tureen_core::render::{ElementName, ShownNode};

use crate::spaces::split_blanks;

/// An element that writes more bytes than this holds small print. The limit keeps nests linear.
const LONGEST_SCRIPT: usize = 64;

const PLAIN: &str = "0123456789+-−–";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₋₋";

/// The `sup` and `sub` elements that a walk is in, each with the place where its text starts.
#[derive(Default)]
pub(crate) struct Scripts(Vec<(NodeId, usize)>);

impl Scripts {
    #[inline]
    pub fn enter(&mut self, element: ShownNode<'_>, text: &str) {
        if matches!(element.name(), ElementName::SUP | ElementName::SUB) {
            self.0.push((element.node().id(), text.len()));
        }
    }

    /// Rewrites the end of `text` if a script has written it.
    #[inline]
    pub fn leave(&mut self, element: ShownNode<'_>, text: &mut String) {
        if let Some((_, start)) = self.0.pop_if(|(id, _)| *id == element.node().id()) {
            rewrite(text, start, element.name() == ElementName::SUP);
        }
    }

    /// Leaves the text of the open elements as it is, so that places in it hold.
    pub fn forget(&mut self) {
        self.0.clear();
    }
}

fn rewrite(text: &mut String, start: usize, is_raised: bool) {
    let Some(written) = text.get(start..).filter(|it| it.len() <= LONGEST_SCRIPT) else { return };
    let (before, words, _) = split_blanks(written);
    if let Some(spelling) = spelling(words, is_raised) {
        let start = start + before.len();
        text.replace_range(start..start + words.len(), &spelling);
    }
}

/// `None` for what reads well on the line: `[1]`, the `st` of `1st`, `®`, or the `.99` of a price.
fn spelling(words: &str, is_raised: bool) -> Option<String> {
    let (first, second) = (words.chars().next()?, words.chars().nth(1));
    let (forms, sign) = if is_raised { (RAISED, '^') } else { (LOWERED, '_') };
    let form_of = |plain: char| forms.chars().nth(PLAIN.chars().position(|it| it == plain)?);
    let in_forms: Option<String> = words.chars().map(form_of).collect();
    let is_word = first.is_alphabetic() && second.is_some_and(char::is_alphabetic);
    let ends_ordinal = is_raised && matches!(words, "e" | "o");
    let is_term = first.is_ascii_alphabetic() && !is_word && !ends_ordinal || PLAIN.contains(first);
    in_forms.or_else(|| match second {
        _ if !is_term => None,
        None => Some(format!("{sign}{words}")),
        Some(_) => Some(format!("{sign}({words})")),
    })
}
