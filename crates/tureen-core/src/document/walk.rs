//! Moving through the tree. Nothing here recurses, and each step takes constant time.
//!
//! A template's contents are stored as its child, but are a tree of their own: walks do not
//! enter or leave them.

use std::ops::Range;

use super::{Document, Node};
use crate::spec::Name;
use crate::tree_builder::record::{NO_NODE, NodeKind};

impl Document {
    /// Every node in tree order, from the root on, including the contents of templates.
    #[inline]
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node<'_>> + ExactSizeIterator + Clone {
        self.root().subtree()
    }
}

impl<'d> Node<'d> {
    /// This node and all that it [contains](Node::contains), in tree order. Unlike
    /// [`Node::descendants`], it includes the contents of templates and can go backwards.
    #[inline]
    pub fn subtree(
        self,
    ) -> impl DoubleEndedIterator<Item = Node<'d>> + ExactSizeIterator + Clone + use<'d> {
        (self.id..self.record().end).map(move |id| self.document.at(id))
    }

    /// The [indexes](crate::NodeId::index) of the nodes of [`Node::subtree`]. What follows the
    /// node in the document starts at the end of this range.
    #[inline]
    #[doc(hidden)]
    pub fn index_range(self) -> Range<usize> {
        self.id as usize..self.record().end as usize
    }

    /// The parent. The root and the root of a template's contents have none.
    #[inline]
    pub fn parent(self) -> Option<Node<'d>> {
        let record = self.record();
        (record.parent != NO_NODE && record.kind != NodeKind::Fragment)
            .then(|| self.document.at(record.parent))
    }

    /// The parent, its parent, and so on up to the root.
    pub fn ancestors(self) -> Ancestors<'d> {
        Ancestors(self)
    }

    /// Whether `other` is this node or lies within it, if only in a template's contents.
    pub fn contains(self, other: Node<'_>) -> bool {
        std::ptr::eq(self.document, other.document)
            && (self.id..self.record().end).contains(&other.id)
    }

    /// The children: elements, text and comments alike.
    #[inline]
    pub fn children(self) -> Children<'d> {
        Children(self.first_child())
    }

    /// Everything below the node, in tree order.
    #[inline]
    pub fn descendants(self) -> Descendants<'d> {
        Descendants { document: self.document, next: self.id + 1, end: self.record().end }
    }

    /// Enters and leaves the node and everything below it, in tree order.
    ///
    /// ```
    /// use tureen::{Document, Edge};
    ///
    /// let document = Document::parse("<b>x</b>")?;
    /// let edges = document.body().unwrap().traverse().map(|edge| match edge {
    ///     Edge::Enter(node) => format!("({}", node.name()),
    ///     Edge::Leave(_) => ")".to_owned(),
    /// });
    /// assert_eq!(edges.collect::<String>(), "(body(b(#text)))");
    /// # Ok::<(), tureen::Error>(())
    /// ```
    pub fn traverse(self) -> Traverse<'d> {
        Traverse { root: self, open: None, next: self.id, enters_templates: false }
    }

    /// The first child.
    #[inline]
    pub fn first_child(self) -> Option<Node<'d>> {
        let child = self.document.at(self.id + 1);
        (child.id < self.record().end && child.kind() != NodeKind::Fragment).then_some(child)
    }

    /// The last child.
    pub fn last_child(self) -> Option<Node<'d>> {
        Some(self.document.previous_in_ring(self.first_child()?))
    }

    /// The next child of the same parent.
    #[inline]
    pub fn next_sibling(self) -> Option<Node<'d>> {
        let next = self.record().end;
        (next < self.parent()?.record().end).then(|| self.document.at(next))
    }

    /// The previous child of the same parent.
    #[inline]
    pub fn previous_sibling(self) -> Option<Node<'d>> {
        let parent = self.parent().filter(|parent| parent.id + 1 != self.id)?;
        let before = self.document.at(self.id - 1);
        Some(if before.record().parent == parent.id {
            before
        } else {
            self.document.previous_in_ring(self)
        })
    }

    /// The next sibling that is an element.
    pub fn next_element_sibling(self) -> Option<Node<'d>> {
        Children(self.next_sibling()).find(|node| node.is_element())
    }

    /// The previous sibling that is an element.
    pub fn previous_element_sibling(self) -> Option<Node<'d>> {
        std::iter::successors(self.previous_sibling(), |node| node.previous_sibling())
            .find(|node| node.is_element())
    }

    /// The contents of a `template`. As in a browser, they are not among its children, and
    /// selectors do not reach them from outside.
    pub fn template_contents(self) -> Option<Node<'d>> {
        let record = self.record();
        let child = self.document.at(self.id + 1);
        (record.name == Name::TEMPLATE
            && child.id < record.end
            && child.kind() == NodeKind::Fragment)
            .then_some(child)
    }
}

/// See [`Node::ancestors`].
#[derive(Clone)]
pub struct Ancestors<'d>(Node<'d>);

impl<'d> Iterator for Ancestors<'d> {
    type Item = Node<'d>;

    #[inline]
    fn next(&mut self) -> Option<Node<'d>> {
        self.0 = self.0.parent()?;
        Some(self.0)
    }
}

/// See [`Node::children`].
#[derive(Clone)]
pub struct Children<'d>(Option<Node<'d>>);

impl<'d> Iterator for Children<'d> {
    type Item = Node<'d>;

    #[inline]
    fn next(&mut self) -> Option<Node<'d>> {
        crate::probe::step();
        let child = self.0?;
        self.0 = child.next_sibling();
        Some(child)
    }
}

/// See [`Node::descendants`].
#[derive(Clone)]
pub struct Descendants<'d> {
    document: &'d Document,
    next: u32,
    end: u32,
}

impl<'d> Iterator for Descendants<'d> {
    type Item = Node<'d>;

    #[inline]
    fn next(&mut self) -> Option<Node<'d>> {
        while self.next < self.end {
            crate::probe::step();
            let node = self.document.at(self.next);
            if node.kind() != NodeKind::Fragment {
                self.next += 1;
                return Some(node);
            }
            self.next = node.record().end;
        }
        None
    }
}

/// A step of [`Node::traverse`]. Every node that is entered is also left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(clippy::exhaustive_enums)]
pub enum Edge<'d> {
    /// Before the node's children.
    Enter(Node<'d>),
    /// After the node's children.
    Leave(Node<'d>),
}

/// See [`Node::traverse`].
#[derive(Clone)]
pub struct Traverse<'d> {
    root: Node<'d>,
    /// The innermost node that has been entered and not left.
    open: Option<Node<'d>>,
    next: u32,
    enters_templates: bool,
}

impl Traverse<'_> {
    /// Also enters the contents of each `template`, as a [`NodeKind::Fragment`] inside it.
    #[must_use]
    pub fn with_template_contents(self) -> Self {
        Traverse { enters_templates: true, ..self }
    }

    /// Skips the rest of the innermost open node, so that the next edge leaves it.
    #[inline]
    pub fn skip_children(&mut self) {
        if let Some(open) = self.open {
            self.next = open.record().end;
        }
    }
}

impl<'d> Iterator for Traverse<'d> {
    type Item = Edge<'d>;

    #[inline]
    fn next(&mut self) -> Option<Edge<'d>> {
        crate::probe::step();
        let document = self.root.document;
        match self.open {
            None if self.next != self.root.id => return None,
            Some(open) if self.next == open.record().end => {
                self.open = (open.id != self.root.id).then(|| document.at(open.record().parent));
                return Some(Edge::Leave(open));
            }
            _ => {}
        }
        let node = document.at(self.next);
        self.open = Some(node);
        self.next += 1;
        if !self.enters_templates && node.template_contents().is_some() {
            self.skip_children();
        }
        Some(Edge::Enter(node))
    }
}
