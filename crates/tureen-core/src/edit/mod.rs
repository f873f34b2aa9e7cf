//! Changing what was asked for, and not one byte more.
//!
//! An [`Editor`] only queues. Applying ([`batch`]) sorts the queue into a [`plan`], turns that into
//! splices ([`attributes`], [`structure`]), parses the result and compares it with the intended
//! tree ([`verify`]). Escaping alone would not do: removing a node can join its neighbours, and a
//! `div` put into a `p` lands outside it. Renames and derived values come before all that ([`stages`]).

mod attributes;
mod batch;
mod codemod;
mod derived;
mod emptied_lines;
mod error;
mod escape;
mod extents;
mod markup;
mod misnesting;
mod moves;
mod noscript;
mod omitted_tags;
pub(crate) mod patch;
mod plan;
mod rename;
mod skipping;
mod stages;
mod structure;
mod tags_only;
mod templates;
mod unreached;
mod verify;
mod visit;

use self::batch::{Blame, Queue};
pub use self::codemod::{Codemod, EditAction, Edited};
pub use self::derived::ValueFrom;
pub use self::error::{EditError, EditErrorKind, EditWarning, NameError};
use self::plan::{Change, Insertion};
pub use self::rename::Renames;
pub use self::visit::{Visit, Visitor};
use crate::{Document, Node};

/// What an edit puts into a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content<'a> {
    /// Text that stays text: it is escaped, or refused where nothing can be escaped.
    Text(&'a str),
    /// Markup, which is written as it is given. Tags that it leaves open are closed.
    Html(&'a str),
    /// A node of any document, as it is written there, without the edits of this batch.
    Copy(Node<'a>),
    /// A node of this document, which leaves its old place. The batch may not edit it otherwise.
    Move(Node<'a>),
}

/// A batch of edits to a [`Document`], which itself never changes.
///
/// All nodes are those of the original document. Nothing is checked until [`Editor::apply`].
///
/// ```
/// use tureen::{Content, Document};
///
/// let document = Document::parse("<A  HREF='/old'>Soup</A> &#38; bread")?;
/// let link = document.select_one(&"a".parse()?).unwrap();
/// let mut editor = document.edit();
/// editor.set_attribute(link, "href", "/new").append(link, Content::Text(" <hot>"));
/// assert_eq!(editor.apply()?.source(), "<A  HREF='/new'>Soup &lt;hot&gt;</A> &#38; bread");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "an editor does nothing until it is applied"]
pub struct Editor<'d> {
    document: &'d Document,
    queue: Vec<(Node<'d>, Change)>,
}

impl Document {
    /// Starts a batch of edits.
    pub fn edit(&self) -> Editor<'_> {
        Editor { document: self, queue: Vec::new() }
    }
}

impl<'d> Editor<'d> {
    fn push(&mut self, node: Node<'d>, change: Change) -> &mut Self {
        self.queue.push((node, change));
        self
    }

    fn put(
        &mut self,
        node: Node<'d>,
        change: fn(Insertion) -> Change,
        content: Content<'_>,
    ) -> &mut Self {
        self.push(node, change(content.into()));
        match content {
            Content::Move(moved) if std::ptr::eq(moved.document, self.document) => {
                self.push(self.document.at(moved.id), Change::MoveAway)
            }
            Content::Move(_) => {
                self.queue.pop();
                self.push(node, Change::MoveFromElsewhere)
            }
            _ => self,
        }
    }

    /// Sets an attribute, in its own quotes if they can hold the value. A new one comes last.
    ///
    /// An element that the parser cloned shares its tag with the original, so both change.
    pub fn set_attribute(&mut self, element: Node<'d>, name: &str, value: &str) -> &mut Self {
        let change = match self.queue.last() {
            Some((_, last @ Change::SetAttribute(a, b))) if (&**a, &**b) == (name, value) => {
                last.clone()
            }
            _ => Change::SetAttribute(name.into(), value.into()),
        };
        self.push(element, change)
    }

    /// Sets an attribute to a value that comes from the element, as it was before this batch. Where
    /// there is none, the attribute stays as it is, and [`Editor::warnings`] says so.
    pub fn set_attribute_from(
        &mut self,
        element: Node<'d>,
        name: &str,
        source: ValueFrom,
    ) -> &mut Self {
        self.push(element, Change::SetAttributeFrom(name.into(), source))
    }

    /// Renames attributes and classes in their places, also in the branches of a template. The
    /// other edits of the batch come after this, and so speak of the new names.
    ///
    /// A new class that the element has already is not doubled, nor is an attribute that it has
    /// with the same value. With another value, the edit is refused.
    pub fn rename_names(&mut self, element: Node<'d>, renames: &Renames) -> &mut Self {
        self.push(element, Change::RenameNames(renames.clone()))
    }

    /// Removes an attribute, and any duplicates of it.
    pub fn remove_attribute(&mut self, element: Node<'d>, name: &str) -> &mut Self {
        self.push(element, Change::RemoveAttribute(name.into()))
    }

    /// Adds a class, or several with spaces between them, unless the element has it.
    pub fn add_class(&mut self, element: Node<'d>, class: &str) -> &mut Self {
        self.push(element, Change::AddClass(class.into()))
    }

    /// Removes a class, or several. The attribute goes with its last class.
    pub fn remove_class(&mut self, element: Node<'d>, class: &str) -> &mut Self {
        self.push(element, Change::RemoveClass(class.into()))
    }

    /// Gives an element another name, and keeps its attributes and content.
    pub fn rename(&mut self, element: Node<'d>, name: &str) -> &mut Self {
        self.push(element, Change::Rename(name.into()))
    }

    /// Replaces the content of an element, a text or a comment with text.
    pub fn set_text(&mut self, node: Node<'d>, text: &str) -> &mut Self {
        self.push(node, Change::SetContent(Content::Text(text).into()))
    }

    /// Replaces the content of an element with markup.
    pub fn set_inner_html(&mut self, element: Node<'d>, html: &str) -> &mut Self {
        self.push(element, Change::SetContent(Content::Html(html).into()))
    }

    /// Inserts before a node. Several insertions at one place stand in the order of the calls.
    pub fn insert_before(&mut self, node: Node<'d>, content: Content<'_>) -> &mut Self {
        self.put(node, Change::Before, content)
    }

    /// Inserts after a node.
    pub fn insert_after(&mut self, node: Node<'d>, content: Content<'_>) -> &mut Self {
        self.put(node, Change::After, content)
    }

    /// Inserts before the first child.
    pub fn prepend(&mut self, parent: Node<'d>, content: Content<'_>) -> &mut Self {
        self.put(parent, Change::Prepend, content)
    }

    /// Inserts after the last child.
    pub fn append(&mut self, parent: Node<'d>, content: Content<'_>) -> &mut Self {
        self.put(parent, Change::Append, content)
    }

    /// Replaces a node. This covers any edits inside it.
    pub fn replace(&mut self, node: Node<'d>, content: Content<'_>) -> &mut Self {
        self.put(node, Change::Replace, content)
    }

    /// Puts a node at the end of the innermost first element of `html`, such as `<div class=a>`.
    pub fn wrap(&mut self, node: Node<'d>, html: &str) -> &mut Self {
        self.push(node, Change::Wrap(html.into()))
    }

    /// Removes an element's tags and keeps its content.
    pub fn unwrap(&mut self, element: Node<'d>) -> &mut Self {
        self.push(element, Change::Unwrap)
    }

    /// Removes a node, which covers any edits inside it. If it stands alone on its lines, they go
    /// too, unless that could show.
    pub fn remove(&mut self, node: Node<'d>) -> &mut Self {
        self.push(node, Change::Remove)
    }

    /// Whether no edit is queued.
    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// What the renames and the derived values merge or have to leave alone, in order.
    pub fn warnings(&self) -> Vec<EditWarning> {
        stages::warnings(self.document, &self.queue)
    }

    /// Makes the new document. All other bytes stay as they are, in the same encoding, apart from
    /// an omitted tag that has to be written out, or a misnested one that has to move or go.
    ///
    /// # Errors
    ///
    /// If any edit cannot be made as it was meant. See [`EditErrorKind`].
    pub fn apply(&self) -> Result<Document, EditError> {
        apply(self.document, &self.queue, Blame::Exact)
    }

    /// Like [`Editor::apply`], but leaves out each edit that is refused, and gives the reasons in
    /// the order of the calls.
    ///
    /// ```
    /// use tureen::{Content, Document};
    ///
    /// let document = Document::parse("<div>Leek</div><p>Miso</p>")?;
    /// let mut editor = document.edit();
    /// for node in document.body().unwrap().children() {
    ///     editor.append(node, Content::Html("<hr>"));
    /// }
    /// let (edited, refused) = editor.apply_skipping();
    /// assert_eq!((edited.source(), refused.len()), ("<div>Leek<hr></div><p>Miso</p>", 1));
    /// # Ok::<(), tureen::Error>(())
    /// ```
    ///
    /// Finding a refused edit takes a few parses. After 64 of them, or 256 MiB if that is more,
    /// the edits that are left are reported as [`EditErrorKind::Limit`].
    #[must_use]
    pub fn apply_skipping(&self) -> (Document, Vec<EditError>) {
        skipping::apply_skipping(self.document, &self.queue)
    }
}

fn apply(document: &Document, queue: &Queue<'_>, blame: Blame) -> Result<Document, EditError> {
    if let Some((node, _)) = queue.first().filter(|_| document.is_pruned) {
        return Err(EditErrorKind::WrongNode.at(*node, "it is in a view; edit the whole document"));
    }
    moves::check(queue)?;
    stages::apply(document, queue, blame)
}

#[cfg(test)]
mod tests;
