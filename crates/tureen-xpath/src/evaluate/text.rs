//! The string values of nodes.
//!
//! An element's value is all the text below it, so asking nested elements joins the same text again
//! and again. Once that has cost as much, the text of the whole tree is joined, and each is a slice.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};

use tureen_core::{Node, NodeKind};

use super::{BYTES_READ, Evaluator};
use crate::error::Result;
use crate::value::Item;

#[derive(Default)]
pub(super) struct Texts {
    visited: Cell<usize>,
    joined: OnceCell<Joined>,
}

struct Joined {
    text: String,
    /// How much of the text comes before each node from the root on, and then its length.
    offsets: Vec<usize>,
}

impl Joined {
    fn of(root: Node<'_>) -> Joined {
        let (mut text, mut offsets) = (String::new(), Vec::new());
        for node in root.descendants().filter(|node| node.kind() == NodeKind::Text) {
            offsets.resize(node.id().index() - root.id().index() + 1, text.len());
            text.push_str(&node.text_content());
        }
        offsets.resize(root.index_range().len() + 1, text.len());
        Joined { text, offsets }
    }
}

impl<'d> Evaluator<'_, 'd> {
    /// The caller counts the steps for reading it.
    #[inline(always)]
    pub(super) fn string_value(&self, item: Item<'d>) -> Result<Cow<'_, str>> {
        let nodes = item.node.index_range().len();
        if item.attribute.is_none() && nodes > 1 {
            if self.texts.visited.get() >= self.tuning.patience {
                return Ok(Cow::Borrowed(self.joined_text_of(item.node)));
            }
            self.texts.visited.set(self.texts.visited.get() + nodes);
            self.spend(nodes)?;
        }
        let value = match item.attribute {
            Some(attribute) => attribute.value(),
            None => only_text(item.node).unwrap_or_else(|| item.value()),
        };
        self.spend(1 + value.len() / BYTES_READ)?;
        Ok(value)
    }

    fn joined_text_of(&self, node: Node<'d>) -> &str {
        let (root, range) = (self.root(), node.index_range());
        let Joined { text, offsets } = self.texts.joined.get_or_init(|| Joined::of(root));
        let offset = |index: usize| offsets[index - root.id().index()];
        &text[offset(range.start)..offset(range.end)]
    }
}

/// The text of a node that holds nothing else, which needs no joining.
#[inline]
fn only_text(node: Node<'_>) -> Option<Cow<'_, str>> {
    let child = node.first_child().filter(|_| node.index_range().len() == 2)?;
    (child.kind() == NodeKind::Text).then(|| child.data())?
}
