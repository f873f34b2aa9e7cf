//! The queued edits, checked and sorted by the node or the tag that they change.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::attributes::AttributeEdits;
use super::error::excerpt;
use super::{Content, EditError, EditErrorKind, Renames, ValueFrom};
use crate::spec::Traits;
use crate::{Document, Node, NodeKind, Origin};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Insertion {
    pub source: Box<str>,
    pub is_html: bool,
}

impl From<Content<'_>> for Insertion {
    fn from(content: Content<'_>) -> Insertion {
        match content {
            Content::Text(text) => Insertion { source: text.into(), is_html: false },
            Content::Html(html) => Insertion { source: html.into(), is_html: true },
            Content::Copy(node) | Content::Move(node) => super::moves::copy_of(node),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Change {
    /// Shared, since one name and value often go on thousands of elements.
    SetAttribute(Arc<str>, Arc<str>),
    /// This and the next are settled before there is a plan; see [`super::stages`].
    SetAttributeFrom(Box<str>, ValueFrom),
    RenameNames(Renames),
    RemoveAttribute(Box<str>),
    AddClass(Box<str>),
    RemoveClass(Box<str>),
    Rename(Box<str>),
    Unwrap,
    SetContent(Insertion),
    Prepend(Insertion),
    Append(Insertion),
    Before(Insertion),
    After(Insertion),
    Wrap(Box<str>),
    Replace(Insertion),
    Remove,
    /// The removal of a node whose copy the change before this one inserts.
    MoveAway,
    /// A move from another document, which is kept to be refused.
    MoveFromElsewhere,
}

/// What happens to a start tag, and so to its element and every clone of that.
pub(super) struct TagEdit<'e> {
    pub owner: Node<'e>,
    pub attributes: AttributeEdits<'e>,
    pub name: Option<&'e str>,
    pub is_unwrapped: bool,
}

#[derive(Default)]
pub(super) struct NodeEdit<'e> {
    pub before: Vec<&'e Insertion>,
    /// Innermost first.
    pub wrappers: Vec<&'e str>,
    pub prepended: Vec<&'e Insertion>,
    pub content: Option<&'e Insertion>,
    pub appended: Vec<&'e Insertion>,
    pub after: Vec<&'e Insertion>,
    /// `Some(None)` to remove the node.
    pub replacement: Option<Option<&'e Insertion>>,
}

impl NodeEdit<'_> {
    pub fn changes_inside(&self) -> bool {
        self.content.is_some() || !self.prepended.is_empty() || !self.appended.is_empty()
    }
}

pub(super) struct Plan<'e> {
    tags: Vec<TagEdit<'e>>,
    /// For each node, one more than the index of its tag's edit.
    tag_of: Vec<u32>,
    /// The nodes whose edits go beyond the attributes of a written tag.
    pub nodes: BTreeMap<u32, NodeEdit<'e>>,
    /// For each start tag that has clones, the element that it was written for.
    originals: HashMap<u32, u32>,
}

impl<'e> Plan<'e> {
    pub fn new(
        document: &'e Document,
        queue: &'e [(Node<'e>, Change)],
    ) -> Result<Plan<'e>, EditError> {
        let elements = |origin| {
            let nodes = document.tree.nodes.iter().zip(0u32..);
            nodes.filter(move |(it, _)| it.origin == origin && it.kind == NodeKind::Element)
        };
        let clones: Vec<_> = elements(Origin::Cloned).map(|(it, id)| (it.open, id)).collect();
        let mut originals: HashMap<_, _> = clones.iter().copied().collect();
        if !clones.is_empty() {
            for (record, id) in elements(Origin::Written) {
                originals.entry(record.open).and_modify(|original| *original = id);
            }
        }
        let tags = Vec::with_capacity(queue.len().min(document.node_count()));
        let tag_of = vec![0; document.node_count()];
        let mut plan = Plan { tags, tag_of, nodes: BTreeMap::new(), originals };
        for (node, change) in queue {
            check_belongs(*node, document)?;
            check_applies(*node, change)?;
            plan.add(*node, change)?;
        }
        for (token, clone) in clones {
            plan.tag_of[clone as usize] = plan.tag_of[plan.originals[&token] as usize];
            if plan.tag(clone).is_some_and(|tag| tag.is_unwrapped || tag.name.is_some()) {
                plan.nodes.entry(clone).or_default();
            }
        }
        plan.check_unwrapped()?;
        Ok(plan)
    }

    pub fn tags(&self) -> impl Iterator<Item = &TagEdit<'e>> {
        self.tags.iter()
    }

    /// The id of each element whose tag changes, clones included.
    pub fn edited_elements(&self) -> impl Iterator<Item = (u32, &TagEdit<'e>)> {
        let edited = (0..).zip(&self.tag_of).filter(|(_, tag)| **tag != 0);
        edited.map(|(id, &tag)| (id, &self.tags[tag as usize - 1]))
    }

    #[inline]
    pub fn tag(&self, node: u32) -> Option<&TagEdit<'e>> {
        self.tags.get(self.tag_of[node as usize].checked_sub(1)? as usize)
    }

    pub fn is_renamed(&self, node: u32) -> bool {
        self.tag(node).is_some_and(|tag| tag.name.is_some())
    }

    /// Whether the node or one inside it has an edit that goes beyond attributes.
    pub fn reaches_into(&self, node: Node<'_>) -> bool {
        self.nodes.range(node.id..node.record().end).next().is_some()
    }

    fn tag_mut(&mut self, node: Node<'e>, is_structural: bool) -> &mut TagEdit<'e> {
        let owner = match node.origin() {
            Origin::Cloned => node.document.at(self.originals[&node.record().open]),
            _ => node,
        };
        if is_structural || owner.origin() == Origin::Implied {
            self.nodes.entry(owner.id).or_default();
        }
        let index = &mut self.tag_of[owner.id as usize];
        if *index == 0 {
            let attributes = AttributeEdits::default();
            self.tags.push(TagEdit { owner, attributes, name: None, is_unwrapped: false });
            *index = self.tags.len() as u32;
        }
        &mut self.tags[*index as usize - 1]
    }

    fn add(&mut self, node: Node<'e>, change: &'e Change) -> Result<(), EditError> {
        match change {
            Change::SetAttribute(name, value) => {
                self.tag_mut(node, false).attributes.set(name, Some(value))
            }
            Change::RemoveAttribute(name) => self.tag_mut(node, false).attributes.set(name, None),
            Change::AddClass(class) => self.tag_mut(node, false).attributes.toggle(class, true),
            Change::RemoveClass(class) => self.tag_mut(node, false).attributes.toggle(class, false),
            Change::Rename(name) => {
                set_once(&mut self.tag_mut(node, true).name, name, node, "renamed")?
            }
            Change::Unwrap => self.tag_mut(node, true).is_unwrapped = true,
            Change::SetContent(content) if node.kind() == NodeKind::Text => {
                set_once(&mut self.node(node).replacement, Some(content), node, "replaced")?;
            }
            Change::SetContent(content) => {
                set_once(&mut self.node(node).content, content, node, "filled")?
            }
            Change::Prepend(content) => self.node(node).prepended.push(content),
            Change::Append(content) => self.node(node).appended.push(content),
            Change::Before(content) => self.node(node).before.push(content),
            Change::After(content) => self.node(node).after.push(content),
            Change::Wrap(html) => self.node(node).wrappers.push(html),
            Change::Replace(content) => {
                set_once(&mut self.node(node).replacement, Some(content), node, "replaced")?
            }
            Change::MoveFromElsewhere | Change::SetAttributeFrom(..) | Change::RenameNames(_) => {}
            Change::Remove | Change::MoveAway => {
                set_once(&mut self.node(node).replacement, None, node, "replaced")?
            }
        }
        Ok(())
    }

    fn node(&mut self, node: Node<'_>) -> &mut NodeEdit<'e> {
        self.nodes.entry(node.id).or_default()
    }

    fn check_unwrapped(&self) -> Result<(), EditError> {
        let is_edited = |tag: &&TagEdit<'_>| tag.name.is_some() || !tag.attributes.is_empty();
        match self.tags.iter().filter(|tag| tag.is_unwrapped).find(is_edited) {
            Some(tag) => {
                Err(EditErrorKind::Overlap.at(tag.owner, "its tag is both changed and unwrapped"))
            }
            None => Ok(()),
        }
    }
}

fn set_once<T: PartialEq>(
    slot: &mut Option<T>,
    value: T,
    node: Node<'_>,
    done: &str,
) -> Result<(), EditError> {
    if slot.as_ref().is_some_and(|earlier| *earlier != value) {
        return Err(EditErrorKind::Overlap.at(node, format!("it is {done} in two different ways")));
    }
    *slot = Some(value);
    Ok(())
}

pub(super) fn check_belongs(node: Node<'_>, document: &Document) -> Result<(), EditError> {
    match std::ptr::eq(node.document, document) {
        true => Ok(()),
        false => Err(EditErrorKind::WrongNode.at(node, "it belongs to another document")),
    }
}

pub(super) fn check_applies(node: Node<'_>, change: &Change) -> Result<(), EditError> {
    let is_root = matches!(node.kind(), NodeKind::Document | NodeKind::Fragment);
    let holds_content = is_root || node.is_element() && !node.record().name.is(Traits::VOID);
    let takes_text = matches!(node.kind(), NodeKind::Text | NodeKind::Comment);
    let fault = match change {
        Change::SetContent(Insertion { is_html: false, .. }) if takes_text => None,
        Change::SetContent(_) | Change::Prepend(_) | Change::Append(_) => {
            (!holds_content).then_some("it cannot hold content")
        }
        Change::Before(_)
        | Change::After(_)
        | Change::Wrap(_)
        | Change::Replace(_)
        | Change::MoveAway
        | Change::Remove => is_root.then_some("it has no parent"),
        Change::RenameNames(_) if is_root => None,
        Change::MoveFromElsewhere => {
            Some("a node of another document can be copied, but not moved")
        }
        _ => (!node.is_element()).then_some("it is not an element"),
    };
    if let Some(reason) = fault {
        return Err(EditErrorKind::WrongNode.at(node, reason));
    }
    let (name, is_valid, kind): (&str, _, _) = match change {
        Change::SetAttribute(name, _) => (name, is_name(name), "an attribute"),
        Change::SetAttributeFrom(name, _) => (name, is_name(name), "an attribute"),
        // Whatever the parser takes for a name can be removed.
        Change::RemoveAttribute(name) => {
            (name, is_name(name) || node.has_attribute(name), "an attribute")
        }
        Change::AddClass(name) | Change::RemoveClass(name) => {
            (name, !name.trim_ascii().is_empty(), "a class")
        }
        Change::Rename(name) => (
            name,
            is_name(name) && name.starts_with(|it: char| it.is_ascii_alphabetic()),
            "an element",
        ),
        _ => return Ok(()),
    };
    if !is_valid {
        let reason = format!("{} is not a valid name for {kind}", excerpt(name));
        return Err(EditErrorKind::InvalidName.at(node, reason));
    }
    Ok(())
}

pub(super) fn is_name(name: &str) -> bool {
    let is_barred =
        |it: char| it.is_control() || matches!(it, ' ' | '"' | '\'' | '<' | '>' | '/' | '=');
    !name.is_empty()
        && (name.bytes().all(|it| it.is_ascii_lowercase()) || !name.contains(is_barred))
}
