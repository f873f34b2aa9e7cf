//! Creating and inserting nodes.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#creating-and-inserting-nodes>

use super::draft::Place;
use super::open_elements::{Entry, OpenElements};
use super::record::{NO_NODE, NodeKind, NodeRecord, Origin};
use super::{Builder, Mode, Step};
use crate::source::Span;
use crate::spec::{Name, Namespace, Traits};
use crate::tokenizer::{Content, Run, Tag};

impl Builder<'_> {
    /// "The appropriate place for inserting a node".
    #[inline]
    pub(super) fn place(&mut self) -> Place {
        self.place_within(self.open.top())
    }

    /// The same, with the element at `target` as the override target.
    #[inline]
    pub(super) fn place_within(&mut self, target: u32) -> Place {
        match self.open[target].name {
            Name::TABLE | Name::TBODY | Name::TFOOT | Name::THEAD | Name::TR
                if self.foster_parenting =>
            {
                self.foster_place()
            }
            _ => self.place_inside(target),
        }
    }

    fn foster_place(&mut self) -> Place {
        self.tree.disturb();
        self.patches.expect_disorder();
        let (table, template) = (self.open.find(Name::TABLE), self.open.find(Name::TEMPLATE));
        if template >= table {
            return self.place_inside(template.max(OpenElements::ROOT));
        }
        let node = self.open[table].node;
        match self.tree[node].parent {
            NO_NODE => self.place_inside(self.open.next_below(table)),
            parent => Place { parent, before: Some(node) },
        }
    }

    #[inline]
    fn place_inside(&mut self, position: u32) -> Place {
        match self.open[position].node {
            NO_NODE => self.place_in_patch(position),
            node => Place::last_in(node),
        }
    }

    #[inline(always)]
    pub(super) fn element_for(&self, tag: Tag) -> NodeRecord {
        let record = NodeRecord::new(NodeKind::Element, self.tape.newest());
        NodeRecord { name: tag.name, attributes: tag.attributes, ..record }
    }

    /// Inserts an element and leaves the stack alone.
    #[inline]
    pub(super) fn insert_node(&mut self, record: NodeRecord) -> u32 {
        let place = self.place();
        self.tree.insert(place, record)
    }

    /// "Insert an HTML element".
    pub(super) fn insert_element(&mut self, tag: Tag) -> u32 {
        let node = self.insert_node(self.element_for(tag));
        self.open.push(Entry::new(tag.name, node, tag.name.traits()));
        node
    }

    /// Inserts an element for a start tag that the source does not have.
    pub(super) fn insert_implied(&mut self, name: Name) -> u32 {
        let node = self.insert_element(Tag::bare(name));
        self.tree[node].origin = Origin::Implied;
        node
    }

    /// Inserts an element, pops it at once, and acknowledges the self-closing flag.
    pub(super) fn insert_void(&mut self, tag: Tag) -> u32 {
        self.acknowledged = true;
        self.insert_node(self.element_for(tag))
    }

    pub(super) fn insert_foreign(&mut self, tag: Tag, namespace: Namespace) {
        let tag = Tag { name: tag.name.within(namespace), ..tag };
        if tag.self_closing {
            self.insert_void(tag);
            return;
        }
        let mut traits = tag.name.traits();
        if tag.name == Name::MATH_ANNOTATION_XML
            && self.attribute_is(tag, "encoding", &["text/html", "application/xhtml+xml"])
        {
            traits = traits | Traits::HTML_INTEGRATION_POINT;
        }
        let node = self.insert_node(self.element_for(tag));
        self.open.push_foreign(Entry::new(tag.name, node, traits));
    }

    /// The generic raw text and RCDATA element parsing algorithms, and that for `script`.
    pub(super) fn insert_text_element(&mut self, tag: Tag) {
        self.insert_element(tag);
        self.content = Content::of(tag.name, self.scripting);
        self.original_mode = self.mode;
        self.mode = Mode::Text;
    }

    #[inline]
    pub(super) fn insert_text(&mut self, run: Run) {
        if !run.is_void(self.text) {
            let place = self.place();
            self.tree.insert_text(place, run);
        }
    }

    /// Inserts a comment or a processing instruction, by default at the appropriate place.
    pub(super) fn insert_comment(
        &mut self,
        kind: NodeKind,
        span: Span,
        parent: Option<u32>,
    ) -> Step {
        if parent.is_some() && self.open.top() != 0 {
            self.tree.disturb();
        }
        let place = parent.map_or_else(|| self.place(), Place::last_in);
        let node = self.tree.insert(place, NodeRecord::new(kind, self.tape.newest()));
        if kind == NodeKind::ProcessingInstruction {
            self.note_instruction(node, span, parent.is_some());
        }
        Step::Done
    }

    /// Gives the element at `position` those of the tag's attributes that it lacks.
    pub(super) fn merge_attributes(&mut self, position: u32, tag: Tag) {
        let node = self.open[position].node;
        if self.tree[node].kind == NodeKind::Element {
            self.merged_attributes.push((node, tag.attributes));
        }
    }
}
