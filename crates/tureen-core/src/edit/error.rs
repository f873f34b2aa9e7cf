//! Why an edit is refused, and what one leaves undone.

use std::fmt;
use std::ops::Range;

use crate::rewrite::splice::SpliceError;
use crate::source::Span;
use crate::{Document, Node, NodeId, NodeKind};

/// Why a batch of edits was refused. Its message names the node and the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EditError {
    kind: EditErrorKind,
    node: NodeId,
    message: String,
    /// Where the reason starts in the message, after the node has been named.
    reason_start: usize,
}

/// The kinds of [`EditError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EditErrorKind {
    /// The name of an element, an attribute or a class cannot be written as one.
    InvalidName,
    /// The edit does not apply to this node, as with content for an `img`.
    WrongNode,
    /// Two edits contradict each other.
    Overlap,
    /// The text cannot be escaped there, as with `</script>` in a script.
    Unwritable,
    /// The result would not parse to the intended tree, as with a `div` in a `p`.
    Misplaced,
    /// The edit would cut through template syntax.
    Template,
    /// The result cannot be written in the document's encoding.
    Encoding,
    /// The result would pass one of the parser's limits.
    Limit,
}

impl EditErrorKind {
    pub(super) fn at(self, node: Node<'_>, reason: impl fmt::Display) -> EditError {
        let opening = format!("cannot edit {}: ", describe(node));
        let (message, reason_start) = (format!("{opening}{reason}"), opening.len());
        EditError { kind: self, node: node.id(), message, reason_start }
    }
}

impl EditError {
    /// The kind of reason.
    pub fn kind(&self) -> EditErrorKind {
        self.kind
    }

    /// The edited node that is at fault: the first whose edits cannot be made with those before it.
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// The message without the words that name the node.
    #[doc(hidden)]
    pub fn reason(&self) -> &str {
        &self.message[self.reason_start..]
    }

    /// The same refusal, about another node.
    pub(super) fn blaming(self, node: Node<'_>) -> EditError {
        self.kind.at(node, self.reason())
    }

    pub(super) fn from_splice(node: Node<'_>, error: SpliceError) -> EditError {
        let encoding = node.document.encoding();
        match error {
            SpliceError::Limit(error) => EditErrorKind::Limit.at(node, error),
            SpliceError::Stateful => EditErrorKind::Encoding.at(
                node,
                format!("in {encoding} a byte's meaning depends on those before it; convert the file to UTF-8"),
            ),
            SpliceError::Misread => EditErrorKind::Encoding.at(
                node,
                format!("the result would no longer be read as the same {encoding} text; is that its real encoding?"),
            ),
        }
    }
}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for EditError {}

/// A text names nothing that an edit could use. The message says why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NameError(String);

impl NameError {
    pub(super) fn new(message: String) -> NameError {
        NameError(message)
    }
}

impl fmt::Display for NameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for NameError {}

/// Something that an edit left alone or merged, which a person should look at. It prints as words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EditWarning {
    span: Range<usize>,
    message: String,
}

impl EditWarning {
    pub(super) fn new(document: &Document, span: Span, message: String) -> EditWarning {
        EditWarning { span: document.source.file_range(span), message }
    }

    pub(super) fn in_file(span: Range<usize>, message: &str) -> EditWarning {
        EditWarning { span, message: message.to_owned() }
    }

    /// The place in the document before the edit.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

impl fmt::Display for EditWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// The start of a text, quoted and safe for a terminal.
pub(super) fn excerpt(text: &str) -> String {
    let start = &text[..text.floor_char_boundary(40)];
    format!("{start:?}{}", if start.len() < text.len() { "…" } else { "" })
}

pub(super) fn name_of(node: Node<'_>) -> String {
    match node.kind() {
        NodeKind::Element => format!("<{}>", node.name().escape_debug()),
        NodeKind::Document | NodeKind::Fragment => "the document".to_owned(),
        NodeKind::Text => format!("the text {}", excerpt(&node.text_data())),
        _ => format!("the {}", node.name()[1..].replace('-', " ")),
    }
}

pub(super) fn describe(node: Node<'_>) -> String {
    let span = node.span().or_else(|| Some(node.start_tag()?.span()));
    match span.map(|span| node.document.position(span.start)) {
        _ if node.id == 0 => name_of(node),
        Some(at) => format!("{} at {}:{}", name_of(node), at.line(), at.column()),
        None => format!("the implied {}", name_of(node)),
    }
}
