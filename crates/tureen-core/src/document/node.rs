//! The handle for a node, and what it says about itself.

use std::borrow::Cow;

use super::Document;
use crate::spec::{ElementName, foreign};
use crate::tokenizer::{DoctypeFields, Run};
use crate::tree_builder::record::{NO_NODE, NodeRecord};
use crate::{Namespace, NodeKind, Origin};

/// A node of a [`Document`]: an element, text, a comment and so on. It is cheap to copy.
#[derive(Clone, Copy)]
pub struct Node<'d> {
    pub(crate) document: &'d Document,
    pub(crate) id: u32,
}

/// Names a node without borrowing its document. Ids sort in tree order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(crate) u32);

impl NodeId {
    /// The node's place in [`Document::nodes`]: 0 for the root, and on from there without gaps.
    ///
    /// ```
    /// use tureen::{Document, NodeId};
    ///
    /// let document = Document::parse("<p>Miso")?;
    /// let index = document.body().unwrap().id().index();
    /// assert_eq!((index, document.node(NodeId::from_index(index))), (3, document.body()));
    /// # Ok::<(), tureen::Error>(())
    /// ```
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The id with this [`NodeId::index`]. [`Document::node`] tells whether there is such a node.
    #[inline]
    #[doc(hidden)]
    pub fn from_index(index: usize) -> NodeId {
        NodeId(u32::try_from(index).unwrap_or(NO_NODE))
    }
}

impl From<Node<'_>> for NodeId {
    #[inline]
    fn from(node: Node<'_>) -> NodeId {
        node.id()
    }
}

impl Document {
    /// The name, in any letter case, as [`Node::element_name`] gives it in this document. `None`
    /// means that no element here has it.
    pub fn element_name(&self, namespace: Namespace, name: &str) -> Option<ElementName> {
        let name = self.tree.tape.names.find(&name.to_ascii_lowercase())?;
        Some(ElementName(name.within(namespace)))
    }
}

impl<'d> Node<'d> {
    #[inline(always)]
    pub(crate) fn record(self) -> &'d NodeRecord {
        self.document.record(self.id)
    }

    /// The document that the node belongs to.
    #[inline]
    pub fn document(self) -> &'d Document {
        self.document
    }

    /// An id that [`Document::node`] turns back into this node.
    #[inline]
    pub fn id(self) -> NodeId {
        NodeId(self.id)
    }

    /// What the node is.
    #[inline]
    pub fn kind(self) -> NodeKind {
        self.record().kind
    }

    /// Whether the node is an element.
    #[inline]
    pub fn is_element(self) -> bool {
        self.kind() == NodeKind::Element
    }

    /// Whether the node was written, implied or cloned.
    pub fn origin(self) -> Origin {
        self.record().origin
    }

    /// An element's name: in lower case, or for SVG in its proper case, such as `clipPath`.
    ///
    /// The name of any other node starts with `#`, such as `#text` or `#comment`.
    #[inline]
    pub fn name(self) -> &'d str {
        let record = self.record();
        match record.kind {
            NodeKind::Element => {
                let name = self.document.tree.tape.names.text(record.name);
                foreign::mixed_case_element(record.name.namespace(), name).unwrap_or(name)
            }
            NodeKind::Document => "#document",
            NodeKind::Fragment => "#document-fragment",
            NodeKind::Doctype => "#doctype",
            NodeKind::Text => "#text",
            NodeKind::Comment => "#comment",
            NodeKind::ProcessingInstruction => "#processing-instruction",
            NodeKind::StrayEndTag => "#stray-end-tag",
        }
    }

    /// An element's name and namespace in a form that is cheap to compare and to `match` on.
    #[inline]
    pub fn element_name(self) -> ElementName {
        ElementName(self.record().name)
    }

    /// An element's namespace.
    #[inline]
    pub fn namespace(self) -> Option<Namespace> {
        self.is_element().then(|| self.record().name.namespace())
    }

    /// The content of text, a comment or a processing instruction, or the name in a doctype or a
    /// stray end tag. Character references in text are decoded, and line ends are LF.
    #[inline]
    pub fn data(self) -> Option<Cow<'d, str>> {
        match self.kind() {
            NodeKind::Text => Some(self.text_data()),
            NodeKind::Document | NodeKind::Fragment | NodeKind::Element => None,
            NodeKind::Doctype | NodeKind::StrayEndTag => {
                Some(self.opening_token().name().unwrap_or_default())
            }
            _ => self.opening_token().data(),
        }
    }

    #[inline]
    pub(crate) fn text_data(self) -> Cow<'d, str> {
        if let Some(run) = self.record().only_run() {
            return run.decode(self.document.source());
        }
        let mut data = String::new();
        self.append_text_data(&mut data);
        Cow::Owned(data)
    }

    pub(crate) fn append_text_data(self, data: &mut String) {
        self.runs().for_each(|run| run.decoding.append(run.span.of(self.document.source()), data));
    }

    pub(crate) fn runs(self) -> impl Iterator<Item = Run> + use<'d> {
        self.record().runs(&self.document.tree.runs)
    }

    /// A processing instruction's target: `php` in `<?php echo 1 ?>`.
    pub fn target(self) -> Option<Cow<'d, str>> {
        (self.kind() == NodeKind::ProcessingInstruction).then(|| self.opening_token().name())?
    }

    /// A doctype's public identifier.
    pub fn public_id(self) -> Option<Cow<'d, str>> {
        self.doctype_identifier(|fields| fields.public_id)
    }

    /// A doctype's system identifier.
    pub fn system_id(self) -> Option<Cow<'d, str>> {
        self.doctype_identifier(|fields| fields.system_id)
    }

    fn doctype_identifier(
        self,
        pick: impl Fn(DoctypeFields<'d>) -> Option<&'d str>,
    ) -> Option<Cow<'d, str>> {
        let token = (self.kind() == NodeKind::Doctype).then(|| self.opening_token())?;
        let identifier = pick(DoctypeFields::read(token.source(), &mut |_| {}))?;
        Some(crate::tokenizer::Decoding::Raw.apply(identifier))
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.document, other.document) && self.id == other.id
    }
}

impl Eq for Node<'_> {}

impl std::hash::Hash for Node<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl std::fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.data() {
            Some(data) => write!(f, "{} {data:?}", self.name())?,
            None if self.is_element() => write!(f, "<{}>", self.name())?,
            None => f.write_str(self.name())?,
        }
        self.span().map_or(Ok(()), |span| write!(f, " at {span:?}"))
    }
}
