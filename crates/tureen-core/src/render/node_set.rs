//! A set of the nodes of a document, as one bit for each.

use crate::{Document, NodeId};

/// A set of nodes of one document. Adding, removing and testing a node take constant time.
///
/// ```
/// use tureen::{Document, Selector, render::NodeSet};
///
/// let document = Document::parse("<nav>Home</nav><p>Miso</p><p>Ad</p>")?;
/// let mut clutter: NodeSet = document.select(&Selector::parse("nav")?).collect();
/// clutter.insert(document.body().unwrap().last_child().unwrap());
/// assert_eq!(document.without_nodes(&clutter).text(document.root()), "Miso");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// It holds ids and does not borrow the document, so it cannot tell a node of another document
/// from one of its own.
#[derive(Clone, Default)]
pub struct NodeSet {
    /// It grows on demand, so zeros at its end mean nothing.
    words: Vec<u64>,
}

#[inline]
fn word_and_bit(node: NodeId) -> (usize, u64) {
    (node.index() / 64, 1 << (node.index() % 64))
}

impl NodeSet {
    /// An empty set.
    pub const fn new() -> NodeSet {
        NodeSet { words: Vec::new() }
    }

    /// Whether the node itself is in the set.
    #[inline]
    pub fn contains(&self, node: impl Into<NodeId>) -> bool {
        let (word, bit) = word_and_bit(node.into());
        self.words.get(word).is_some_and(|word| word & bit != 0)
    }

    /// Adds the node, and tells whether it is new.
    #[inline]
    pub fn insert(&mut self, node: impl Into<NodeId>) -> bool {
        let (word, bit) = word_and_bit(node.into());
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
        }
        let is_new = self.words[word] & bit == 0;
        self.words[word] |= bit;
        is_new
    }

    /// Takes the node out, and tells whether it was there.
    #[inline]
    pub fn remove(&mut self, node: impl Into<NodeId>) -> bool {
        let node = node.into();
        let was_there = self.contains(node);
        if was_there {
            let (word, bit) = word_and_bit(node);
            self.words[word] &= !bit;
        }
        was_there
    }

    /// Counts the nodes.
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it has no nodes.
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The ids, in tree order.
    pub fn iter(&self) -> impl Iterator<Item = NodeId> + Clone {
        self.words.iter().enumerate().flat_map(|(index, &word)| {
            let not_zero = |word: u64| (word != 0).then_some(word);
            let without_lowest_bit = move |&rest: &u64| not_zero(rest & (rest - 1));
            std::iter::successors(not_zero(word), without_lowest_bit)
                .map(move |rest| NodeId::from_index(64 * index + rest.trailing_zeros() as usize))
        })
    }

    /// These nodes and all that they hold.
    pub(super) fn with_descendants(&self, document: &Document) -> NodeSet {
        let mut all = NodeSet::new();
        for node in self.iter().filter_map(|id| document.node(id)) {
            if !all.contains(node) {
                all.extend(node.index_range().map(NodeId::from_index));
            }
        }
        all
    }
}

impl<N: Into<NodeId>> Extend<N> for NodeSet {
    fn extend<I: IntoIterator<Item = N>>(&mut self, nodes: I) {
        for node in nodes {
            self.insert(node);
        }
    }
}

impl<N: Into<NodeId>> FromIterator<N> for NodeSet {
    fn from_iter<I: IntoIterator<Item = N>>(nodes: I) -> NodeSet {
        let mut set = NodeSet::new();
        set.extend(nodes);
        set
    }
}

impl PartialEq for NodeSet {
    fn eq(&self, other: &NodeSet) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for NodeSet {}

impl std::fmt::Debug for NodeSet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.iter().map(NodeId::index)).finish()
    }
}
