//! Changing what was asked for, and not one byte more.
//!
//! An [`Editor`] only queues. Applying sorts the queue into a [`plan`], turns that into splices
//! ([`attributes`], [`structure`]), parses the result and compares it with the intended tree
//! ([`verify`]). Escaping alone would not do: removing a node can join its neighbours, and a
//! `div` put into a `p` lands outside it.

mod attributes;
mod error;
mod escape;
mod lines;
mod markup;
pub(crate) mod patch;
mod places;
mod plan;
mod seam;
mod structure;
mod templates;
mod verify;

pub use self::error::{EditError, EditErrorKind};
use self::escape::Escaper;
use self::plan::{Change, Plan};
use crate::splice::{SpliceError, Splices, is_stateful};
use crate::template::{Pieces, Role};
use crate::{Document, Node};

/// What an edit puts into a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content<'a> {
    /// Text that stays text: it is escaped, or refused where nothing can be escaped.
    Text(&'a str),
    /// Markup, which is written as it is given. Tags that it leaves open are closed.
    Html(&'a str),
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

    /// Sets an attribute, in its own quotes if they can hold the value. A new one comes last.
    ///
    /// An element that the parser cloned shares its tag with the original, so both change.
    pub fn set_attribute(&mut self, element: Node<'d>, name: &str, value: &str) -> &mut Self {
        self.push(element, Change::SetAttribute(name.into(), value.into()))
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
        self.push(node, Change::Before(content.into()))
    }

    /// Inserts after a node.
    pub fn insert_after(&mut self, node: Node<'d>, content: Content<'_>) -> &mut Self {
        self.push(node, Change::After(content.into()))
    }

    /// Inserts before the first child.
    pub fn prepend(&mut self, parent: Node<'d>, content: Content<'_>) -> &mut Self {
        self.push(parent, Change::Prepend(content.into()))
    }

    /// Inserts after the last child.
    pub fn append(&mut self, parent: Node<'d>, content: Content<'_>) -> &mut Self {
        self.push(parent, Change::Append(content.into()))
    }

    /// Replaces a node. This covers any edits inside it.
    pub fn replace(&mut self, node: Node<'d>, content: Content<'_>) -> &mut Self {
        self.push(node, Change::Replace(content.into()))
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

    /// Makes the new document. All other bytes stay as they are, in the same encoding, apart from
    /// an omitted tag that has to be written out.
    ///
    /// # Errors
    ///
    /// If any edit cannot be made as it was meant. See [`EditErrorKind`].
    pub fn apply(&self) -> Result<Document, EditError> {
        let document = self.document;
        let plan = Plan::new(document, &self.queue)?;
        let (escaper, pieces) = (Escaper::new(document), Pieces::of(document));
        templates::check(document, &plan, &pieces)?;
        let mut draft = structure::write(document, &plan, &escaper)?;
        for tag in plan
            .tags()
            .filter(|tag| !tag.is_unwrapped && !draft.covers(tag.owner))
            .collect::<Vec<_>>()
        {
            attributes::write(tag, &escaper, &mut draft.splices)?;
        }
        if draft.splices.list.is_empty() {
            verify::compare(document, &plan, &draft, document)?;
            return Ok(document.clone());
        }
        draft.splices.sort();
        check_bounds(document, &draft.splices, &pieces)?;
        let apply = |splices: &Splices| {
            let first = document.at(splices.list[0].cause);
            splices.apply(document).map_err(|error| EditError::from_splice(first, error))
        };
        if is_stateful(document) {
            let first = document.at(draft.splices.list[0].cause);
            return Err(EditError::from_splice(first, SpliceError::Stateful));
        }
        let result = apply(&draft.splices)?;
        verify::compare(document, &plan, &draft, &result)?;
        match lines::take_emptied(document, &draft.removed, &mut draft.splices) {
            true => apply(&draft.splices),
            false => Ok(result),
        }
    }
}

/// No splice may overlap another, or start or end inside template syntax.
fn check_bounds(document: &Document, splices: &Splices, pieces: &Pieces) -> Result<(), EditError> {
    if let Some([first, second]) = splices.overlap() {
        let reason = match error::describe(document.at(first.cause)) {
            _ if first.cause == second.cause => "its tags are misnested with others".to_owned(),
            other => format!("its source overlaps that of {other}, which is also edited"),
        };
        return Err(EditErrorKind::Overlap.at(document.at(second.cause), reason));
    }
    for splice in &splices.list {
        let [at_start, at_end] = [splice.span.start, splice.span.end].map(|at| pieces.around(at));
        let Some(piece) = at_start.or(at_end) else { continue };
        let is_within = at_start.is_some_and(|it| splice.span.end < it.span.end);
        if !(is_within && piece.role == Role::Comment) {
            let shown = error::excerpt(piece.span.of(document.source()));
            let reason = format!("the edit would cut through the template syntax {shown}");
            return Err(EditErrorKind::Template.at(document.at(splice.cause), reason));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests;
