//! One walk that makes the splices for edits to the tree, and lists the tree that they should give.

use std::ops::Range;
use std::rc::Rc;

use super::escape::{Escaper, normalize_line_ends};
use super::markup::{Context, Snippets};
use super::places::{
    Places, drops_leading_newline, is_left_open, is_scaffolding, leading_line_end,
};
use super::plan::{Insertion, NodeEdit, Plan, TagEdit};
use super::seam::{Awaiting, Dangling, Next, Seam, written_name};
use super::{EditError, EditErrorKind, attributes};
use crate::names::{Name, Traits};
use crate::source::Span;
use crate::splice::Splices;
use crate::tokenizer::Content;
use crate::{Document, Edge, Namespace, Node, NodeKind, Origin, TokenKind};

type Result<T = ()> = std::result::Result<T, EditError>;

/// A part of the intended tree.
pub(super) enum Item {
    /// A subtree of the old document, with no edits but to attributes.
    Kept(u32),
    Open {
        node: u32,
        is_scaffolding: bool,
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

#[derive(Default)]
pub(super) struct Draft {
    pub splices: Splices,
    pub items: Vec<Item>,
    /// The nodes that are removed, with their place in the source.
    pub removed: Vec<(u32, Span)>,
    /// The ids of the nodes that are gone, in order.
    covered: Vec<Range<u32>>,
}

impl Draft {
    pub fn covers(&self, node: Node<'_>) -> bool {
        let index = self.covered.partition_point(|ids| ids.end <= node.id);
        self.covered.get(index).is_some_and(|ids| ids.contains(&node.id))
    }
}

/// A node that has been entered.
struct Frame<'e> {
    edit: &'e NodeEdit<'e>,
    outer: Span,
    inner: Span,
    /// The second half of each wrapper, outermost first.
    wrappers: Vec<Wrapper>,
    has_inside: bool,
}

struct Wrapper {
    snippet: Rc<Document>,
    hole: u32,
    /// The edge that leaves the hole.
    split: usize,
}

struct Writer<'e> {
    plan: &'e Plan<'e>,
    escaper: &'e Escaper,
    places: Places<'e>,
    snippets: Snippets<'e>,
    seam: Seam,
    draft: Draft,
    /// The intended parents.
    parents: Vec<(Name, Context)>,
    cause: Node<'e>,
}

pub(super) fn write<'e>(
    document: &'e Document,
    plan: &'e Plan<'e>,
    escaper: &'e Escaper,
) -> Result<Draft> {
    let no_edit = NodeEdit::default();
    let context = document.parser.context.clone();
    let top = context.as_ref().map_or(Name::NONE, |(space, name)| name_in(document, name, *space));
    let mut writer = Writer {
        plan,
        escaper,
        places: Places::new(document),
        snippets: Snippets::default(),
        seam: Seam::new(escaper.line_end),
        draft: Draft::default(),
        parents: vec![(top, context)],
        cause: document.at(plan.nodes.keys().next().copied().unwrap_or(0)),
    };
    let mut frames = Vec::new();
    let mut edges = document.root().traverse().with_template_contents();
    while let Some(edge) = edges.next() {
        match edge {
            Edge::Enter(node) if plan.nodes.range(node.id..node.record().end).next().is_none() => {
                writer.keep(node);
                edges.skip_children();
                edges.next();
            }
            Edge::Enter(node) => {
                let frame = writer.enter(node, plan.nodes.get(&node.id).unwrap_or(&no_edit))?;
                if !frame.has_inside || frame.edit.content.is_some() {
                    edges.skip_children();
                }
                frames.push(frame);
            }
            Edge::Leave(node) => frames.pop().map_or(Ok(()), |frame| writer.leave(node, frame))?,
        }
    }
    writer.meet(Next::EndOfInput);
    Ok(writer.draft)
}

fn name_in(document: &Document, name: &str, namespace: Namespace) -> Name {
    let known = document.tree.tape.names.find(&name.to_ascii_lowercase());
    known.unwrap_or(Name::NONE).within(namespace)
}

impl<'e> Writer<'e> {
    fn meet(&mut self, next: Next) {
        if let Some(item) = self.seam.meet(next, &mut self.draft.splices, self.cause.id)
            && let Item::Open { is_scaffolding, .. } = &mut self.draft.items[item]
        {
            *is_scaffolding = false;
        }
    }

    fn splice(&mut self, span: Span, text: &str) {
        if span.of(self.cause.document.source()) != text {
            self.draft.splices.replace(span, text, self.cause.id);
        }
    }

    fn write_at(&mut self, at: u32, text: &str) {
        self.splice(Span { start: at, end: at }, text);
    }

    fn delete(&mut self, span: Span) {
        self.splice(span, "");
        self.seam.is_changed = true;
    }

    fn blame(&mut self, node: Node<'e>) {
        if self.plan.nodes.contains_key(&node.id) {
            self.cause = node;
            self.draft.items.push(Item::Cause(node.id));
        }
    }

    fn keep(&mut self, node: Node<'e>) {
        self.draft.items.push(Item::Kept(node.id));
        if let Some(next) = Next::first_in(node) {
            self.meet(next);
            if is_left_open(node) {
                let end = node.document.tree.tape.start(node.record().close);
                self.seam.leave_subtree(node, end, false);
            }
        }
    }

    fn enter(&mut self, node: Node<'e>, edit: &'e NodeEdit<'e>) -> Result<Frame<'e>> {
        let (outer, inner) = self.places.outer_and_inner(node);
        let mut frame = Frame { edit, outer, inner, wrappers: Vec::new(), has_inside: false };
        self.blame(node);
        edit.before.iter().try_for_each(|content| self.insert(outer.start, content))?;
        for html in edit.wrappers.iter().rev().filter(|_| edit.replacement != Some(None)) {
            frame.wrappers.push(self.open_wrapper(outer.start, html)?);
        }
        match (edit.replacement, edit.content) {
            (Some(replacement), _) => self.replace(node, outer, replacement)?,
            (_, Some(text)) if node.kind() == NodeKind::Comment => {
                self.set_comment(outer, &text.source)?
            }
            _ if node.is_element() || node.id == 0 || node.kind() == NodeKind::Fragment => {
                frame.has_inside = true;
                self.open(node, &frame)?;
            }
            _ => self.keep(node),
        }
        Ok(frame)
    }

    fn leave(&mut self, node: Node<'e>, frame: Frame<'e>) -> Result {
        self.blame(node);
        if frame.has_inside {
            frame
                .edit
                .appended
                .iter()
                .try_for_each(|content| self.insert(frame.inner.end, content))?;
            if node.is_element() {
                self.close(node, &frame);
            }
        }
        for wrapper in frame.wrappers.into_iter().rev() {
            self.close_wrapper(frame.outer.end, wrapper);
        }
        frame.edit.after.iter().try_for_each(|content| self.insert(frame.outer.end, content))
    }

    fn replace(
        &mut self,
        node: Node<'e>,
        outer: Span,
        replacement: Option<&'e Insertion>,
    ) -> Result {
        self.draft.covered.push(node.id..node.record().end);
        match replacement {
            Some(content) => self.insert(outer.start, content)?,
            None if node.kind() == NodeKind::Text => {}
            None => self.draft.removed.push((node.id, outer)),
        }
        match node.kind() {
            NodeKind::Text => {
                self.places.pieces(node).into_iter().for_each(|piece| self.delete(piece))
            }
            _ => self.delete(outer),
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
        self.meet(Next::Other);
        self.splice(outer, &format!("<!--{}-->", self.escaper.raw(self.cause, text)?));
        self.draft.items.push(Item::Comment { text: normalize_line_ends(text), at: outer.start });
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

    fn open(&mut self, node: Node<'e>, frame: &Frame<'e>) -> Result {
        let (document, edit, inner) = (node.document, frame.edit, frame.inner);
        let drops_newline =
            drops_leading_newline(node.record().name, document) && edit.content.is_none();
        let dropped = if drops_newline { leading_line_end(inner.of(document.source())) } else { 0 };
        let newline = Span { end: inner.start + dropped as u32, ..inner };
        if node.is_element() {
            let name = self.open_element(node, frame)?;
            match name.is_some_and(|name| drops_leading_newline(name, document)) {
                true => self.seam.fresh_pre = newline.is_empty().then_some(inner.start),
                false => self.splice(newline, ""),
            }
        }
        for content in edit.prepended.iter().chain(&edit.content) {
            self.insert(newline.end, content)?;
        }
        if edit.content.is_some() {
            self.draft.covered.push(node.id + 1..node.record().end);
            self.delete(inner);
        }
        Ok(())
    }

    fn open_element(&mut self, element: Node<'e>, frame: &Frame<'e>) -> Result<Option<Name>> {
        let start_tag = Span { start: frame.outer.start, end: frame.inner.start };
        let Some((name, written)) = self.new_name(element) else {
            self.delete(start_tag);
            return Ok(None);
        };
        let tag = self.plan.tag(element.id);
        let is_renamed = tag.is_some_and(|tag| tag.name.is_some());
        self.escaper.check_encodable(element, if is_renamed { written } else { "" })?;
        let mut is_unwritten = false;
        if element.origin() == Origin::Implied {
            let has_late_tag = tag.is_some() && attributes::tag_for(element).is_some();
            let added = match tag.filter(|_| !has_late_tag) {
                Some(tag) => attributes::new_attributes(tag, self.escaper)?,
                None => String::new(),
            };
            if is_renamed || !added.is_empty() {
                self.seam.is_changed = true;
                self.meet(Next::Element(name));
                self.splice(start_tag, &format!("<{written}{added}>"));
            } else if is_scaffolding(element) && !has_late_tag {
                is_unwritten = true;
            } else if !matches!(name, Name::HTML | Name::BODY) {
                self.meet(Next::Other);
            }
        } else {
            self.seam.is_changed |= is_renamed;
            self.meet(Next::Element(name));
        }
        if let Some(span) =
            element.opening_token().tag_name_span().filter(|_| element.origin() == Origin::Written)
        {
            self.splice(span, written);
            if element.is_self_closed() && frame.edit.changes_inside() {
                self.splice(Span { start: start_tag.end - 2, end: start_tag.end - 1 }, "");
            }
        }
        let (is_target, item) = (frame.edit.changes_inside(), self.draft.items.len());
        // In a snippet it is all one whether a leading script is in the head or the body.
        let is_whole_page =
            || element.document.root().children().any(|it| it.kind() == NodeKind::Doctype);
        if is_unwritten && (is_target || name == Name::BODY && is_whole_page()) {
            self.seam.awaiting = Some(Awaiting { name, at: start_tag.start, is_target, item });
        }
        self.draft
            .items
            .push(Item::Open { node: element.id, is_scaffolding: is_unwritten && !is_target });
        self.parents.push((name, Some((name.namespace(), written.to_ascii_lowercase().into()))));
        Ok(Some(name))
    }

    fn close(&mut self, element: Node<'e>, frame: &Frame<'e>) {
        let end_tag = Span { start: frame.inner.end, end: frame.outer.end };
        let Some((name, written)) = self.new_name(element) else { return self.delete(end_tag) };
        let is_renamed = self.plan.tag(element.id).is_some_and(|tag| tag.name.is_some());
        self.parents.pop();
        self.draft.items.push(Item::Close);
        self.seam.is_changed |= is_renamed;
        if name.is(Traits::VOID) {
            self.splice(end_tag, "");
        } else if let Some(old_name) = element.end_tag().and_then(|tag| tag.tag_name_span()) {
            self.meet(Next::EndOf(name));
            if is_renamed {
                self.splice(old_name, written);
            }
        } else if element.is_self_closed() {
            self.meet(Next::EndOf(name));
            if frame.edit.changes_inside() {
                self.write_at(end_tag.start, &format!("</{written}>"));
            }
        } else if is_renamed || !is_scaffolding(element) || self.plan.tag(element.id).is_some() {
            if self.seam.is_changed || !self.seam.has_dangling() {
                self.meet(Next::EndOf(name));
            }
            self.seam.leave_open(Dangling {
                name,
                written_name: written.into(),
                at: end_tag.start,
                is_new: is_renamed,
            });
        }
    }

    fn parent(&self) -> &(Name, Context) {
        &self.parents[self.parents.len() - 1]
    }

    fn insert(&mut self, at: u32, content: &'e Insertion) -> Result {
        if !content.is_html {
            return self.insert_text(at, &content.source);
        }
        let snippet = self.parse(&content.source)?;
        self.seam.is_changed = true;
        Next::first_in(snippet.root()).into_iter().for_each(|next| self.meet(next));
        self.write_at(at, snippet.source());
        self.seam.leave_subtree(snippet.root(), at, true);
        self.seam.is_changed = true;
        self.draft.items.push(Item::Snippet { snippet, edges: 0..usize::MAX, at });
        Ok(())
    }

    fn parse(&mut self, html: &'e str) -> Result<Rc<Document>> {
        let context = self.parent().1.clone();
        self.snippets.parse(html, &context, self.cause, self.escaper)
    }

    fn insert_text(&mut self, at: u32, text: &str) -> Result {
        if text.is_empty() {
            return Ok(());
        }
        let (mut written, mut text) = (String::new(), text.to_owned());
        match Content::of(self.parent().0, self.cause.document.parser.scripting) {
            Content::Data | Content::Rcdata => {
                self.escaper.text(self.cause, &text, None, &mut written)?
            }
            _ => {
                self.check_raw_text(&text)?;
                (written, text) =
                    (self.escaper.raw(self.cause, &text)?, normalize_line_ends(&text));
            }
        }
        self.seam.is_changed = true;
        self.meet(Next::text(&text));
        self.write_at(at, &written);
        self.seam.is_changed = true;
        self.draft.items.push(Item::Text { text, at });
        Ok(())
    }

    /// The parser knows best what ends an element of raw text early, or keeps it from ending.
    fn check_raw_text(&self, text: &str) -> Result {
        let (
            Name::SCRIPT | Name::STYLE | Name::XMP | Name::IFRAME | Name::NOEMBED | Name::NOFRAMES,
            Some((_, name)),
        ) = self.parent()
        else {
            return Ok(());
        };
        let trial = Document::parse(format!("<{name}>{text}</{name}>"));
        let trial = trial.map_err(|error| EditErrorKind::Limit.at(self.cause, error))?;
        if trial
            .tokens()
            .nth(1)
            .is_some_and(|it| it.kind() == TokenKind::Text && it.source() == text)
        {
            return Ok(());
        }
        let reason = format!("nothing can be escaped in <{name}>, and the text would move its end");
        Err(EditErrorKind::Unwritable.at(self.cause, reason))
    }

    fn open_wrapper(&mut self, at: u32, html: &'e str) -> Result<Wrapper> {
        let snippet = self.parse(html)?;
        let first_element =
            |node: &Node<'_>| node.children().find(|it| it.is_element()).map(|it| it.id);
        let path = std::iter::successors(Some(0), |&id| first_element(&snippet.at(id)));
        let hole = snippet
            .at(path.filter(|&id| !snippet.record(id).name.is(Traits::VOID)).last().unwrap_or(0));
        let Some(inner) = hole.inner().filter(|_| hole.is_element() && !hole.is_self_closed())
        else {
            let reason = "the wrapper needs an element that can hold content, such as <div></div>";
            return Err(EditErrorKind::WrongNode.at(self.cause, reason));
        };
        self.seam.is_changed = true;
        Next::first_in(snippet.root()).into_iter().for_each(|next| self.meet(next));
        self.write_at(at, &snippet.source()[..inner.end as usize]);
        self.seam.is_changed = true;
        let name = hole.record().name;
        if drops_leading_newline(name, &snippet) && inner.is_empty() {
            self.seam.fresh_pre = Some(at);
        }
        self.parents
            .push((name, Some((name.namespace(), hole.name().to_ascii_lowercase().into()))));
        let mut edges = snippet.root().traverse().with_template_contents();
        let split = edges.position(|edge| edge == Edge::Leave(hole)).unwrap_or(0);
        self.draft.items.push(Item::Snippet { snippet: snippet.clone(), edges: 0..split, at });
        Ok(Wrapper { hole: hole.id, snippet, split })
    }

    fn close_wrapper(&mut self, at: u32, Wrapper { snippet, hole, split }: Wrapper) {
        let hole = snippet.at(hole);
        self.parents.pop();
        self.seam.is_changed = true;
        self.meet(Next::EndOf(hole.record().name));
        self.write_at(at, &snippet.source()[hole.inner().map_or(0, |it| it.end as usize)..]);
        self.seam.leave_subtree(snippet.root(), at, true);
        self.seam.is_changed = true;
        self.draft.items.push(Item::Snippet { snippet, edges: split..usize::MAX, at });
    }
}
