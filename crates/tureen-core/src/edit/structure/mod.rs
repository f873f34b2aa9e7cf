//! One walk that makes the splices for edits to the tree, and lists the tree that they should give.

mod insert;

use std::ops::Range;
use std::rc::Rc;

use self::insert::Wrapper;
use super::escape::{Escaper, normalize_line_ends};
use super::extents::{
    Extents, drops_leading_newline, is_implied_container, is_left_open, leading_line_end,
};
use super::markup::{Context, Snippets};
use super::misnesting::Misnesting;
use super::omitted_tags::{Next, OmittedTags, Unclosed, UnwrittenStart, written_name};
use super::plan::{Insertion, NodeEdit, Plan, TagEdit};
use super::{EditError, EditErrorKind, attributes};
use crate::rewrite::splice::Splices;
use crate::source::Span;
use crate::spec::{Name, Traits};
use crate::{Document, Edge, Namespace, Node, NodeKind, Origin};

type Result<T = ()> = std::result::Result<T, EditError>;

/// A part of the intended tree.
pub(super) enum Expected {
    /// A subtree of the old document, with no edits but to attributes.
    Kept(u32),
    Open {
        node: u32,
        is_implied_container: bool,
    },
    Close,
    /// Some of the edges of a snippet, which is written at an offset of the old text.
    Snippet {
        snippet: Rc<Document>,
        edges: Range<usize>,
        at: u32,
    },
    Text {
        text: String,
        at: u32,
    },
    Comment {
        text: String,
        at: u32,
    },
    /// The node to blame for what follows.
    Cause(u32),
}

/// The splices for a batch of edits, and what they are meant to give. Nothing is verified yet.
#[derive(Default)]
pub(super) struct Proposal {
    pub splices: Splices,
    pub intended: Vec<Expected>,
    /// The nodes that are removed, with their place in the source.
    pub removed: Vec<(u32, Span)>,
    /// The ids of the nodes that are gone, in order.
    covered: Vec<Range<u32>>,
}

impl Proposal {
    pub fn covers(&self, node: Node<'_>) -> bool {
        let index = self.covered.partition_point(|ids| ids.end <= node.id);
        self.covered.get(index).is_some_and(|ids| ids.contains(&node.id))
    }
}

/// A node that has been entered.
struct Entered<'e> {
    edit: &'e NodeEdit<'e>,
    outer: Span,
    inner: Span,
    /// The second half of each wrapper, outermost first.
    wrappers: Vec<Wrapper>,
    has_inside: bool,
    /// Whether the spans have been extended over content that follows the element's end tag.
    is_extended: bool,
}

struct TreeWriter<'e> {
    plan: &'e Plan<'e>,
    escaper: &'e Escaper,
    extents: Extents<'e>,
    snippets: Snippets<'e>,
    omitted: OmittedTags,
    proposal: Proposal,
    /// The intended parents.
    parents: Vec<(Name, Context)>,
    cause: Node<'e>,
    misnesting: Option<&'e Misnesting<'e>>,
    /// With `misnesting`, the places of what is removed, and the tags that are dropped elsewhere.
    removals: Vec<(Span, u32)>,
    dropped_tags: Vec<u32>,
}

/// Without `misnesting`, the source of each node is taken to be the stretch between its tags.
pub(super) fn write<'e>(
    document: &'e Document,
    plan: &'e Plan<'e>,
    escaper: &'e Escaper,
    misnesting: Option<&'e Misnesting<'e>>,
) -> Result<Proposal> {
    let no_edit = NodeEdit::default();
    let context = document.parser.context.clone();
    let top = context.as_ref().map_or(Name::NONE, |(space, name)| name_in(document, name, *space));
    let mut writer = TreeWriter {
        plan,
        escaper,
        extents: Extents::new(document),
        snippets: Snippets::default(),
        omitted: OmittedTags::new(escaper.line_end),
        proposal: Proposal::default(),
        parents: vec![(top, context)],
        cause: document.at(plan.nodes.keys().next().copied().unwrap_or(0)),
        misnesting,
        removals: Vec::new(),
        dropped_tags: Vec::new(),
    };
    let mut entered_nodes = Vec::new();
    let mut edges = document.root().traverse().with_template_contents();
    while let Some(edge) = edges.next() {
        match edge {
            Edge::Enter(node)
                if !plan.reaches_into(node) && !misnesting.is_some_and(|it| it.has_clone(node)) =>
            {
                writer.keep(node);
                edges.skip_children();
                edges.next();
            }
            Edge::Enter(node) => {
                let entered = writer.enter(node, plan.nodes.get(&node.id).unwrap_or(&no_edit))?;
                if !entered.has_inside || entered.edit.content.is_some() {
                    edges.skip_children();
                }
                entered_nodes.push(entered);
            }
            Edge::Leave(node) => {
                entered_nodes.pop().map_or(Ok(()), |entered| writer.leave(node, entered))?
            }
        }
    }
    writer.prepare_for(Next::EndOfInput);
    if let Some(misnesting) = misnesting {
        misnesting.delete(writer.removals, writer.dropped_tags, &mut writer.proposal);
    }
    Ok(writer.proposal)
}

fn name_in(document: &Document, name: &str, namespace: Namespace) -> Name {
    let known = document.tree.tape.names.find(&name.to_ascii_lowercase());
    known.unwrap_or(Name::NONE).within(namespace)
}

impl<'e> TreeWriter<'e> {
    fn prepare_for(&mut self, next: Next) {
        if let Some(item) =
            self.omitted.prepare_for(next, &mut self.proposal.splices, self.cause.id)
            && let Expected::Open { is_implied_container, .. } = &mut self.proposal.intended[item]
        {
            *is_implied_container = false;
        }
    }

    fn splice(&mut self, span: Span, text: &str) {
        if span.of(self.cause.document.source()) != text {
            self.proposal.splices.replace(span, text, self.cause.id);
        }
    }

    fn write_at(&mut self, at: u32, text: &str) {
        self.splice(Span { start: at, end: at }, text);
    }

    fn delete(&mut self, span: Span) {
        self.splice(span, "");
        self.omitted.is_changed = true;
    }

    /// Deletes the source of the nodes `ids`, which `span` holds.
    fn delete_nodes(&mut self, ids: Range<u32>, span: Span) {
        if self.misnesting.is_none() {
            return self.delete(span);
        }
        let nodes = ids.map(|id| self.cause.document.record(id));
        let originals = nodes.filter(|it| it.origin == Origin::Written);
        let formatting = originals.filter(|it| it.name.is(Traits::FORMATTING));
        self.omitted.no_longer_cloned.extend(formatting.map(|it| it.open));
        self.removals.push((span, self.cause.id));
        self.omitted.is_changed = true;
    }

    /// Where the content of an element ends, if that is after `outer` and matters to the edits.
    fn end_of_late_content(&self, node: Node<'e>, outer: Span) -> Option<u32> {
        let matters = match node.record().name {
            Name::HTML | Name::BODY => false,
            Name::HEAD => self.plan.nodes.contains_key(&node.id),
            _ => node.is_element() && self.plan.reaches_into(node),
        };
        Some(self.misnesting?.end_of(node)).filter(|&end| matters && end > outer.end)
    }

    fn blame(&mut self, node: Node<'e>) {
        if self.plan.nodes.contains_key(&node.id) {
            self.cause = node;
            self.proposal.intended.push(Expected::Cause(node.id));
        }
    }

    fn keep(&mut self, node: Node<'e>) {
        self.proposal.intended.push(Expected::Kept(node.id));
        if let Some(next) = Next::first_in(node) {
            self.prepare_for(next);
            if is_left_open(node) {
                let end = node.document.tree.tape.start(node.record().close);
                self.omitted.leave_subtree(node, end, false);
            }
        }
    }

    fn enter(&mut self, node: Node<'e>, edit: &'e NodeEdit<'e>) -> Result<Entered<'e>> {
        let (mut outer, mut inner) = self.extents.outer_and_inner(node);
        let late_end = self.end_of_late_content(node, outer);
        if let Some(end) = late_end {
            (outer.end, inner.end) = (end, end);
        }
        let is_extended = late_end.is_some();
        let mut entered =
            Entered { edit, outer, inner, wrappers: Vec::new(), has_inside: false, is_extended };
        self.blame(node);
        edit.before.iter().try_for_each(|content| self.insert(outer.start, content))?;
        for html in edit.wrappers.iter().rev().filter(|_| edit.replacement != Some(None)) {
            entered.wrappers.push(self.open_wrapper(outer.start, html)?);
        }
        match (edit.replacement, edit.content) {
            (Some(replacement), _) => self.replace(node, outer, replacement)?,
            (_, Some(text)) if node.kind() == NodeKind::Comment => {
                self.set_comment(outer, &text.source)?
            }
            _ if node.is_element() || node.id == 0 || node.kind() == NodeKind::Fragment => {
                entered.has_inside = true;
                self.open(node, &entered)?;
            }
            _ => self.keep(node),
        }
        Ok(entered)
    }

    fn leave(&mut self, node: Node<'e>, entered: Entered<'e>) -> Result {
        self.blame(node);
        if entered.has_inside {
            entered
                .edit
                .appended
                .iter()
                .try_for_each(|content| self.insert(entered.inner.end, content))?;
            if node.is_element() {
                self.close(node, &entered)?;
            }
        }
        for wrapper in entered.wrappers.into_iter().rev() {
            self.close_wrapper(entered.outer.end, wrapper);
        }
        entered.edit.after.iter().try_for_each(|content| self.insert(entered.outer.end, content))
    }

    fn replace(
        &mut self,
        node: Node<'e>,
        outer: Span,
        replacement: Option<&'e Insertion>,
    ) -> Result {
        self.proposal.covered.push(node.id..node.record().end);
        match replacement {
            Some(content) => self.insert(outer.start, content)?,
            None if node.kind() == NodeKind::Text => {}
            None => self.proposal.removed.push((node.id, outer)),
        }
        match node.kind() {
            NodeKind::Text => {
                self.extents.text_spans(node).into_iter().for_each(|piece| self.delete(piece))
            }
            _ => self.delete_nodes(node.id..node.record().end, outer),
        }
        Ok(())
    }

    fn set_comment(&mut self, outer: Span, text: &str) -> Result {
        if text.contains("-->")
            || text.contains("--!>")
            || text.starts_with('>')
            || text.starts_with("->")
        {
            return Err(EditErrorKind::Unwritable.at(self.cause, "the text would end the comment"));
        }
        self.prepare_for(Next::Other);
        self.splice(outer, &format!("<!--{}-->", self.escaper.raw(self.cause, text)?));
        self.proposal
            .intended
            .push(Expected::Comment { text: normalize_line_ends(text), at: outer.start });
        Ok(())
    }

    /// The name that an element is to have, and as it is written. `None` if it is unwrapped.
    fn new_name(&self, element: Node<'e>) -> Option<(Name, &'e str)> {
        let old = element.record().name;
        match self.plan.tag(element.id) {
            Some(tag) if tag.is_unwrapped => None,
            Some(&TagEdit { name: Some(name), .. }) => {
                Some((name_in(element.document, name, old.namespace()), name))
            }
            _ => Some((old, written_name(element))),
        }
    }

    fn open(&mut self, node: Node<'e>, entered: &Entered<'e>) -> Result {
        let (document, edit, inner) = (node.document, entered.edit, entered.inner);
        let drops_newline =
            drops_leading_newline(node.record().name, document) && edit.content.is_none();
        let dropped = if drops_newline { leading_line_end(inner.of(document.source())) } else { 0 };
        let newline = Span { end: inner.start + dropped as u32, ..inner };
        if node.is_element() {
            let name = self.open_element(node, entered)?;
            match name.is_some_and(|name| drops_leading_newline(name, document)) {
                true => self.omitted.empty_pre = newline.is_empty().then_some(inner.start),
                false => self.splice(newline, ""),
            }
        }
        for content in edit.prepended.iter().chain(&edit.content) {
            self.insert(newline.end, content)?;
        }
        if edit.content.is_some() {
            self.proposal.covered.push(node.id + 1..node.record().end);
            self.delete_nodes(node.id + 1..node.record().end, inner);
        }
        Ok(())
    }

    fn open_element(&mut self, element: Node<'e>, entered: &Entered<'e>) -> Result<Option<Name>> {
        let start_tag = Span { start: entered.outer.start, end: entered.inner.start };
        let Some((name, written)) = self.new_name(element) else {
            self.delete(start_tag);
            return Ok(None);
        };
        let is_renamed = self.plan.is_renamed(element.id);
        self.escaper.check_encodable(element, if is_renamed { written } else { "" })?;
        let mut is_unwritten = false;
        if element.origin() == Origin::Implied {
            is_unwritten = self.open_implied(element, (name, written), start_tag)?;
        } else {
            self.omitted.is_changed |= is_renamed;
            self.prepare_for(Next::Element(name));
        }
        // Once `</span>` is gone from `<span><b>1</span>2`, the `2` needs a `<b>` of its own.
        if element.origin() == Origin::Cloned
            && self.misnesting.is_some()
            && self.omitted.no_longer_cloned.remove(&element.record().open)
        {
            self.write_at(start_tag.start, element.opening_token().source());
        }
        if let Some(span) =
            element.opening_token().tag_name_span().filter(|_| element.origin() == Origin::Written)
        {
            self.splice(span, written);
            if element.is_self_closed() && entered.edit.changes_inside() {
                self.splice(Span { start: start_tag.end - 2, end: start_tag.end - 1 }, "");
            }
        }
        let (is_target, item) = (entered.edit.changes_inside(), self.proposal.intended.len());
        // In a snippet it is all one whether a leading script is in the head or the body.
        let is_whole_page =
            || element.document.root().children().any(|it| it.kind() == NodeKind::Doctype);
        if is_unwritten && (is_target || name == Name::BODY && is_whole_page()) {
            self.omitted.unwritten_start =
                Some(UnwrittenStart { name, at: start_tag.start, is_target, item });
        }
        self.proposal.intended.push(Expected::Open {
            node: element.id,
            is_implied_container: is_unwritten && !is_target,
        });
        self.parents.push((name, Some((name.namespace(), written.to_ascii_lowercase().into()))));
        Ok(Some(name))
    }

    /// Writes the start tag of an implied element if the edits need it. Returns whether the
    /// element is still one that no tag shows.
    fn open_implied(
        &mut self,
        element: Node<'e>,
        (name, written): (Name, &str),
        start_tag: Span,
    ) -> Result<bool> {
        let tag = self.plan.tag(element.id);
        let has_late_tag = tag.is_some() && attributes::tag_for(element).is_some();
        let added = match tag.filter(|_| !has_late_tag) {
            Some(tag) => attributes::new_attributes(tag, self.escaper)?,
            None => String::new(),
        };
        let would_move = self.misnesting.is_some_and(|it| it.would_start_later(element, self.plan));
        if self.plan.is_renamed(element.id) || !added.is_empty() || would_move {
            self.omitted.is_changed = true;
            self.prepare_for(Next::Element(name));
            self.splice(start_tag, &format!("<{written}{added}>"));
        } else if is_implied_container(element) && !has_late_tag {
            return Ok(true);
        } else if !matches!(name, Name::HTML | Name::BODY) {
            self.prepare_for(Next::Other);
        }
        Ok(false)
    }

    /// Whether the edits of a `head` only add what the parser also puts there after `</head>`.
    fn can_follow_end_of_head(&mut self, head: Node<'e>, edit: &'e NodeEdit<'e>) -> Result<bool> {
        let goes_into_head = |node: Node<'_>| match node.kind() {
            NodeKind::Text => node.text_data().trim_ascii().is_empty(),
            _ => node.record().name.is(Traits::HEAD_CONTENT),
        };
        for content in edit.appended.iter().filter(|it| it.is_html) {
            if !self.parse(&content.source)?.root().children().all(goes_into_head) {
                return Ok(false);
            }
        }
        Ok(edit.content.is_none() && edit.after.is_empty() && !self.plan.is_renamed(head.id))
    }

    fn close(&mut self, element: Node<'e>, entered: &Entered<'e>) -> Result {
        let end_tag = Span { start: entered.inner.end, end: entered.outer.end };
        let new_name = self.new_name(element);
        let moves_end_tag = entered.is_extended
            && element.record().has_end_tag
            && !(new_name.is_some_and(|(name, _)| name == Name::HEAD)
                && self.can_follow_end_of_head(element, entered.edit)?);
        if moves_end_tag {
            self.dropped_tags.push(element.record().close);
        }
        let Some((name, written)) = new_name else {
            self.delete(end_tag);
            return Ok(());
        };
        let is_renamed = self.plan.is_renamed(element.id);
        self.parents.pop();
        self.proposal.intended.push(Expected::Close);
        self.omitted.is_changed |= is_renamed;
        if name.is(Traits::VOID) {
            self.splice(end_tag, "");
        } else if moves_end_tag {
            self.omitted.is_changed = true;
            self.prepare_for(Next::EndOf(name));
            self.write_at(end_tag.start, &format!("</{written}>"));
        } else if let Some(old_name) = element.end_tag().and_then(|tag| tag.tag_name_span()) {
            self.prepare_for(Next::EndOf(name));
            if is_renamed {
                self.splice(old_name, written);
            }
        } else if element.is_self_closed() {
            self.prepare_for(Next::EndOf(name));
            if entered.edit.changes_inside() {
                self.write_at(end_tag.start, &format!("</{written}>"));
            }
        } else if is_renamed
            || !is_implied_container(element)
            || self.plan.tag(element.id).is_some()
        {
            if self.omitted.is_changed || !self.omitted.has_unclosed() {
                self.prepare_for(Next::EndOf(name));
            }
            self.omitted.leave_open(Unclosed {
                name,
                written_name: written.into(),
                at: end_tag.start,
                is_new: is_renamed,
                start_tag: Some(element.record().open),
            });
        }
        Ok(())
    }
}
