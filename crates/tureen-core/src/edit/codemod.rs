//! Edits that are stated once, by selectors, and then run on many documents.

use std::cell::{LazyCell, OnceCell};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::unreached::HiddenMarkup;
use super::{Content, EditError, EditWarning, Editor, Renames, ValueFrom};
use crate::reading::template::{Pieces, Role};
use crate::{Attribute, Document, Node, Selector};

/// What a [`Codemod`] does to each element that a selector matches. Each is a method of [`Editor`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum EditAction {
    /// New names for attributes and classes.
    RenameNames(Renames),
    /// A name and its value.
    SetAttribute(String, String),
    /// A name, and where its value comes from.
    SetAttributeFrom(String, ValueFrom),
    /// A name.
    RemoveAttribute(String),
    /// One class or several.
    AddClass(String),
    /// One class or several.
    RemoveClass(String),
    /// The element's new name.
    Rename(String),
    /// Text in place of the content.
    SetText(String),
    /// Markup in place of the content.
    SetInnerHtml(String),
    /// Markup in place of the element.
    Replace(String),
    /// Markup before the element.
    InsertBefore(String),
    /// Markup after the element.
    InsertAfter(String),
    /// Markup before the first child.
    Prepend(String),
    /// Markup after the last child.
    Append(String),
    /// Markup around the element.
    Wrap(String),
    /// The element's tags go, with a warning if a directive or template logic goes with them.
    Unwrap,
    /// The same, if it has no attribute but `class`. Otherwise it stays, with a warning.
    UnwrapPlain,
    /// The element goes.
    Remove,
    /// No change, but a warning with this message: for what a person has to do.
    Warn(String),
}

/// Many edits in one pass. Every selector sees the document as it was before any of them.
///
/// ```
/// use tureen::{EditAction, Codemod, Document, Renames, ValueFrom};
///
/// let codemod = Codemod::new()
///     .everywhere(Renames::new().class("ml-*", "ms-*")?)
///     .edit("h2".parse()?, [EditAction::SetAttributeFrom("id".into(), ValueFrom::Slug)]);
/// let page = Document::parse("<h2 class=ml-2>Leek & ale</h2>")?;
/// let edited = codemod.apply(&*page.for_editing()?)?;
/// assert_eq!(edited.document().source(), r#"<h2 class=ms-2 id="leek-ale">Leek & ale</h2>"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Codemod {
    /// With no selector, the actions are for every element.
    edits: Vec<(Option<Selector>, Vec<EditAction>)>,
    skips_template_contents: bool,
}

/// What a [`Codemod`] made of a document.
#[derive(Clone, Debug)]
pub struct Edited {
    document: Document,
    warnings: Vec<EditWarning>,
    refused: Vec<EditError>,
    matches: usize,
}

impl Edited {
    /// The new document.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The same, to keep.
    pub fn into_document(self) -> Document {
        self.document
    }

    /// What was left alone, merged or is for a person to do, in the order of the old document.
    pub fn warnings(&self) -> &[EditWarning] {
        &self.warnings
    }

    /// The edits that [`Codemod::apply_skipping`] left out.
    pub fn refused(&self) -> &[EditError] {
        &self.refused
    }

    /// How many elements the edits matched, each counted once for each edit.
    pub fn matches(&self) -> usize {
        self.matches
    }
}

impl Codemod {
    /// No edits yet.
    pub fn new() -> Codemod {
        Codemod::default()
    }

    /// Adds actions for the elements that match.
    pub fn edit(
        mut self,
        selector: Selector,
        actions: impl IntoIterator<Item = EditAction>,
    ) -> Codemod {
        self.edits.push((Some(selector), actions.into_iter().collect()));
        self
    }

    /// Adds renames for every element.
    pub fn everywhere(mut self, renames: Renames) -> Codemod {
        self.edits.push((None, vec![EditAction::RenameNames(renames)]));
        self
    }

    /// Whether it also edits the content of `template` elements, as it does by default.
    pub fn template_contents(self, takes_them: bool) -> Codemod {
        Codemod { skips_template_contents: !takes_them, ..self }
    }

    /// Edits a document, which should be the one [for editing](Document::for_editing).
    ///
    /// # Errors
    ///
    /// As [`Editor::apply`].
    pub fn apply(&self, document: &Document) -> Result<Edited, EditError> {
        let queued = self.queue(document);
        let edited = queued.editor.apply()?;
        Ok(queued.finish(edited, Vec::new()))
    }

    /// Like [`Codemod::apply`], but leaves out each edit that is refused.
    #[must_use]
    pub fn apply_skipping(&self, document: &Document) -> Edited {
        let queued = self.queue(document);
        let (edited, refused) = queued.editor.apply_skipping();
        queued.finish(edited, refused)
    }

    fn queue<'d>(&self, document: &'d Document) -> Queued<'d> {
        let mut queued = Queued {
            editor: document.edit(),
            pieces: OnceCell::new(),
            warnings: Vec::new(),
            matches: 0,
        };
        let mut roots = vec![document.root()];
        if !self.skips_template_contents {
            roots.extend(document.nodes().filter_map(Node::template_contents));
        }
        let hidden = LazyCell::new(|| HiddenMarkup::of(document));
        let elements = LazyCell::new(|| by_start(document));
        for (selector, actions) in &self.edits {
            // The root has no names, but with it a file that is all code gets its warnings too.
            if selector.is_none() {
                actions.iter().for_each(|action| queued.add_one(document.root(), action));
            }
            for &root in &roots {
                match selector {
                    Some(selector) => queued.add(root.select(selector), actions),
                    None => queued.add(root.descendants().filter(|it| it.is_element()), actions),
                }
            }
            for tag in selector.iter().flat_map(|it| hidden.matches(it)) {
                queued.add_hidden(tag, &elements, actions);
            }
        }
        queued
    }
}

/// The elements by the offset of their start tags.
fn by_start(document: &Document) -> HashMap<usize, Node<'_>> {
    document.nodes().filter_map(|node| Some((node.start_tag()?.span().start, node))).collect()
}

/// Whether it is a framework's, as `v-if`, `@click`, `*ngIf` and `th:each` are.
fn is_directive(attribute: Attribute<'_>) -> bool {
    let name = attribute.raw_name();
    !name.starts_with(|it: char| it.is_alphabetic())
        || ["v-", "x-", "ng-", "data-ng-"].iter().any(|start| name.starts_with(start))
        || name.contains(':') && !name.starts_with("xml") && !name.starts_with("xlink:")
}

struct Queued<'d> {
    editor: Editor<'d>,
    pieces: OnceCell<Arc<Pieces>>,
    warnings: Vec<EditWarning>,
    matches: usize,
}

impl<'d> Queued<'d> {
    fn add(&mut self, elements: impl Iterator<Item = Node<'d>>, actions: &[EditAction]) {
        for element in elements {
            self.matches += 1;
            for action in actions {
                self.add_one(element, action);
            }
        }
    }

    /// For a tag that matches only in some branch of a template, or is in a string of its code. A
    /// rename is right in any branch, and a warning does no harm.
    fn add_hidden(
        &mut self,
        tag: Range<usize>,
        elements: &HashMap<usize, Node<'d>>,
        actions: &[EditAction],
    ) {
        let is_safe = |action: &&EditAction| {
            matches!(action, EditAction::RenameNames(_) | EditAction::Warn(_))
        };
        let mut done = 0;
        if let Some(&element) = elements.get(&tag.start) {
            for action in actions.iter().filter(is_safe) {
                self.add_one(element, action);
                done += 1;
            }
        }
        self.matches += usize::from(done > 0);
        let message = match done {
            _ if done == actions.len() => return,
            0 => "template syntax hides this match, so it is not edited",
            _ => "template syntax hides this match, so only renames are made here",
        };
        self.warnings.push(EditWarning::in_file(tag, message));
    }

    #[allow(clippy::needless_return, reason = "the other arms are of another type")]
    fn add_one(&mut self, element: Node<'d>, action: &EditAction) {
        let editor = &mut self.editor;
        match action {
            EditAction::RenameNames(renames) => editor.rename_names(element, renames),
            EditAction::SetAttribute(name, value) => editor.set_attribute(element, name, value),
            EditAction::SetAttributeFrom(name, source) => {
                editor.set_attribute_from(element, name, source.clone())
            }
            EditAction::RemoveAttribute(name) => editor.remove_attribute(element, name),
            EditAction::AddClass(class) => editor.add_class(element, class),
            EditAction::RemoveClass(class) => editor.remove_class(element, class),
            EditAction::Rename(name) => editor.rename(element, name),
            EditAction::SetText(text) => editor.set_text(element, text),
            EditAction::SetInnerHtml(html) => editor.set_inner_html(element, html),
            EditAction::Replace(html) => editor.replace(element, Content::Html(html)),
            EditAction::InsertBefore(html) => editor.insert_before(element, Content::Html(html)),
            EditAction::InsertAfter(html) => editor.insert_after(element, Content::Html(html)),
            EditAction::Prepend(html) => editor.prepend(element, Content::Html(html)),
            EditAction::Append(html) => editor.append(element, Content::Html(html)),
            EditAction::Wrap(html) => editor.wrap(element, html),
            EditAction::Unwrap => return self.unwrap(element),
            EditAction::UnwrapPlain => return self.unwrap_plain(element),
            EditAction::Remove => editor.remove(element),
            EditAction::Warn(message) => return self.warn(element, message),
        };
    }

    fn warn(&mut self, element: Node<'d>, message: &str) {
        let tag = element.start_tag().map_or(0..0, |it| it.span());
        self.warnings.push(EditWarning::in_file(tag, message));
    }

    fn has_logic(&self, element: Node<'d>) -> bool {
        let pieces = self.pieces.get_or_init(|| Pieces::of(self.editor.document));
        let inside = element.start_tag().map(|tag| pieces.touching(tag.text_span()));
        inside.into_iter().flatten().any(|it| !matches!(it.role, Role::Output | Role::Comment))
            || element.written_attributes().any(is_directive)
    }

    fn unwrap(&mut self, element: Node<'d>) {
        if self.has_logic(element) {
            self.warn(element, "a directive or template logic is lost with this tag");
        }
        self.editor.unwrap(element);
    }

    fn unwrap_plain(&mut self, element: Node<'d>) {
        let is_class = |it: Attribute<'_>| it.raw_name().eq_ignore_ascii_case("class");
        if element.written_attributes().all(is_class) && !self.has_logic(element) {
            self.editor.unwrap(element);
        } else {
            self.warn(element, "this is not unwrapped, as more than its class would be lost");
        }
    }

    fn finish(self, document: Document, refused: Vec<EditError>) -> Edited {
        let Queued { editor, mut warnings, matches, .. } = self;
        warnings.extend(editor.warnings());
        let lost = |span| {
            EditWarning::in_file(span, "this message changes, and so loses its translations")
        };
        warnings.extend(editor.document.messages_changed_in(&document).into_iter().map(lost));
        warnings.sort_by_key(|warning| warning.span().start);
        warnings.dedup();
        Edited { document, warnings, refused, matches }
    }
}
