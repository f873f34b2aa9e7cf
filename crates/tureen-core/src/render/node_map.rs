//! A value for each node of a document.

use std::ops::{Index, IndexMut};

use crate::{Document, Node, NodeId};

/// A value for each node of one document, found without hashing.
///
/// ```
/// use tureen::{Document, render::NodeMap};
///
/// // Going backwards reaches every node before its parent, so one pass sums up each subtree.
/// let document = Document::parse("<p>Leek <b>soup</b>")?;
/// let mut lengths = NodeMap::from_fn(&document, |node| node.data().map_or(0, |it| it.len()));
/// for node in document.nodes().rev() {
///     if let Some(parent) = node.parent() {
///         lengths[parent] += lengths[node];
///     }
/// }
/// assert_eq!(lengths[document.body().unwrap()], 9);
/// # Ok::<(), tureen::Error>(())
/// ```
///
/// It does not borrow the document. A node of another document gives a wrong value or a panic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NodeMap<T>(Vec<T>);

impl<T> NodeMap<T> {
    /// Gives every node the same value.
    pub fn new(document: &Document, value: T) -> NodeMap<T>
    where
        T: Clone,
    {
        NodeMap(vec![value; document.node_count()])
    }

    /// Asks `value_of` about every node, in tree order.
    pub fn from_fn<'d>(document: &'d Document, value_of: impl FnMut(Node<'d>) -> T) -> NodeMap<T> {
        NodeMap(document.nodes().map(value_of).collect())
    }

    /// The values in tree order. That of a node is at its [index](NodeId::index).
    pub fn values(&self) -> &[T] {
        &self.0
    }

    /// Like [`NodeMap::values`], for changing them.
    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T, N: Into<NodeId>> Index<N> for NodeMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, node: N) -> &T {
        &self.0[node.into().index()]
    }
}

impl<T, N: Into<NodeId>> IndexMut<N> for NodeMap<T> {
    #[inline]
    fn index_mut(&mut self, node: N) -> &mut T {
        &mut self.0[node.into().index()]
    }
}
