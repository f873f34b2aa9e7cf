//! The tree that the author meant, and the handles through which rules see it.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Deref;

use super::branches::Branches;
use super::faults::{PairingFault, SyntaxFault};
use super::layout::Layout;
use super::page::{Input, ItemId, ItemRecord, Kind, Page};
use super::ranking::Sample;
use super::relations::Relations;
use super::{blame, lexer, pairing, scores};
use crate::reading::template::Pieces;
use crate::source::Span;
use crate::spec::Name;
use crate::tokenizer::AttributeRecord;
use crate::{Document, Namespace};

/// A page with its mistakes read as they were meant. Every span indexes [`IntendedTree::text`].
pub struct IntendedTree<'d> {
    page: Page<'d>,
    relations: Vec<Relations>,
    pairing_faults: Vec<PairingFault>,
    branches: Branches,
    /// For each item, whether its attributes are as written. `rules/given.rs` fills it in.
    pub literal_tags: OnceCell<Vec<bool>>,
}

impl<'d> IntendedTree<'d> {
    pub fn read(input: &'d Input<'d>) -> IntendedTree<'d> {
        IntendedTree::read_and_log(input, None)
    }

    /// `log` gets the readings that were weighed for each missing end tag.
    pub fn read_and_log(input: &'d Input<'d>, log: Option<&mut Vec<Vec<Sample>>>) -> Self {
        let mut page = Page::new(input);
        lexer::read(&mut page);
        let branches = Branches::follow(&mut page);
        let (mut relations, mut pairing_faults) = pairing::pair(&page);
        blame::assign(&page, &mut relations, &mut pairing_faults, log);
        IntendedTree { page, relations, pairing_faults, branches, literal_tags: OnceCell::new() }
    }

    /// The same source with the tree that a browser builds.
    pub fn document(&self) -> &'d Document {
        self.page.document
    }

    pub fn text(&self) -> &'d str {
        self.page.text
    }

    /// The text with filler in place of its template syntax. The offsets are the same.
    pub fn masked_text(&self) -> &'d str {
        self.page.masked
    }

    /// Every item, end tags included, in source order.
    #[inline]
    pub fn items(&self) -> impl DoubleEndedIterator<Item = Item<'_>> {
        self.page.items.iter().map(|record| Item { tree: self, record })
    }

    #[inline]
    pub fn item(&self, id: ItemId) -> Item<'_> {
        Item { tree: self, record: &self.page[id] }
    }

    /// The element that a fault names.
    pub fn element(&self, id: ItemId) -> Element<'_> {
        Element(self.item(id))
    }

    /// The item that holds the byte at this offset.
    pub fn item_at(&self, offset: u32) -> Option<Item<'_>> {
        let index = self.page.items.partition_point(|item| item.span.end <= offset);
        self.item_before_end(ItemId::new(index)).filter(|item| item.span().start <= offset)
    }

    /// The last item that starts before this offset.
    pub fn last_item_before(&self, offset: usize) -> Option<Item<'_>> {
        let count = self.page.items.partition_point(|item| (item.span.start as usize) < offset);
        ItemId::new(count).previous().map(|id| self.item(id))
    }

    fn item_before_end(&self, id: ItemId) -> Option<Item<'_>> {
        (id < self.page.end()).then(|| self.item(id))
    }

    /// The attributes of all tags, and perhaps some that belong to none.
    pub fn all_attributes(&self) -> &[AttributeRecord] {
        &self.page.tape.attributes
    }

    pub fn syntax_faults(&self) -> &[SyntaxFault] {
        &self.page.faults
    }

    pub fn pairing_faults(&self) -> &[PairingFault] {
        &self.pairing_faults
    }

    /// The stretches in which a browser's tree may differ from this one because of a fault, in
    /// the order of their starts. In `<ul><li><b>a</ul><p>`, that is `<b>a`.
    pub fn faulted_regions(&self) -> Vec<Span> {
        let rest_of_parent = |first: ItemId, outermost: ItemId| {
            let parent = self.item(outermost).parent();
            let end = parent.map_or(self.text().len() as u32, |it| it.whole_span().end);
            Span { start: self.page[first].span.start, end }
        };
        let in_structure = self.pairing_faults.iter().map(|fault| match *fault {
            PairingFault::Unclosed(ref it) => rest_of_parent(it.element, it.outermost),
            PairingFault::Stray(ref it) if it.has_effect => rest_of_parent(it.tag, it.tag),
            PairingFault::Stray(ref it) => self.page[it.tag].span,
            PairingFault::Misnested { end, inner } => {
                rest_of_parent(inner, self.relations[end].partner.unwrap_or(inner))
            }
            PairingFault::Mismatched { element, .. } | PairingFault::EndedEarly { element, .. } => {
                rest_of_parent(element, element)
            }
        });
        let slashed = self.page.ids().filter(|&id| self.page[id].kind == Kind::Slashed);
        // A browser takes the tags after such a fault for something else, so none can be trusted.
        let rest_of_file = |start| Span { start, end: self.text().len() as u32 };
        let in_syntax = self.page.faults.iter().filter_map(|fault| match *fault {
            SyntaxFault::TagLacksBracket { tag, .. } | SyntaxFault::BadTagOpening { tag, .. } => {
                Some(rest_of_file(tag.start))
            }
            SyntaxFault::ValueLacksQuote { attribute, .. } => {
                Some(rest_of_file(attribute.name.start))
            }
            SyntaxFault::NameRunsIntoAttribute { element, .. } => Some(rest_of_file(element.start)),
            SyntaxFault::MalformedCommentEnd { opener, .. }
            | SyntaxFault::NestedComment { opener, .. } => Some(rest_of_file(opener.start)),
            SyntaxFault::RawTextEndLacksSlash { element, .. }
            | SyntaxFault::UnclosedRawText { element, .. } => {
                Some(rest_of_file(self.page[element].span.start))
            }
            _ => None,
        });
        let mut regions: Vec<_> =
            in_structure.chain(slashed.map(|id| rest_of_parent(id, id))).chain(in_syntax).collect();
        regions.sort_by_key(|region| region.start);
        regions
    }

    /// Whether XML's syntax is fine: the caller or a declaration says so.
    pub fn is_xml(&self) -> bool {
        self.page.is_xml
    }

    /// Whether an XML parser will read it, for which no end tag is optional.
    pub fn is_served_as_xml(&self) -> bool {
        self.page.is_served_as_xml
    }

    /// Whether it has a doctype, `html`, `head` or `body`, and so is no snippet.
    pub fn is_whole_page(&self) -> bool {
        let is_outer = |item: Item<'_>| {
            item.kind() == Kind::Doctype || item.as_element().is_some() && item.name().is_skeleton()
        };
        self.document().parser.context.is_none() && self.items().any(is_outer)
    }

    /// Whether the end of the file is inside a tag or a comment, which hides what is missing.
    pub fn is_cut_short(&self) -> bool {
        self.page.is_cut_short
    }

    /// Whether the offset is in what an unclosed script or style takes in, whose end is a guess.
    pub fn is_guessed_at(&self, offset: u32) -> bool {
        self.page.guessed_from.is_some_and(|from| offset >= from)
    }

    #[inline]
    pub fn is_template(&self) -> bool {
        self.page.is_template()
    }

    /// Whether a compiler builds the tree as it is written, so that a browser's parser never sees it.
    pub fn has_components(&self) -> bool {
        self.page.pieces.has_components()
    }

    pub fn template_pieces(&self) -> &'d Pieces {
        self.page.pieces
    }

    #[inline]
    pub fn has_template_syntax(&self, span: Span) -> bool {
        self.page.has_template_syntax(span)
    }

    /// Whether what is written in `span` depends on a template's conditions.
    pub fn has_logic(&self, span: Span) -> bool {
        self.page.has_logic(span)
    }

    /// Whether a template's logic may open or close elements of this name.
    pub fn logic_may_open_or_close(&self, name: Name) -> bool {
        self.branches.may_open_or_close(name)
    }

    pub fn name_text(&self, name: Name) -> &str {
        self.page.tape.names.text(name)
    }

    /// The line of an offset, from 1.
    pub fn line(&self, offset: u32) -> usize {
        self.page.line_starts().partition_point(|&start| start <= offset).max(1)
    }

    /// The line end that comes before a line, and the line's indentation.
    pub fn line_end_and_indentation(&self, line: usize) -> (&'d str, &'d str) {
        let (text, starts) = (self.text(), self.page.line_starts());
        let before = starts.get(line.max(2) - 1).map_or("", |&start| &text[..start as usize]);
        let line_end = ["\r\n", "\r"].into_iter().find(|end| before.ends_with(end));
        let rest = &text[starts[line - 1] as usize..];
        let indentation = rest.len() - rest.trim_start_matches([' ', '\t']).len();
        (line_end.unwrap_or("\n"), &rest[..indentation])
    }
}

/// One thing that the author wrote: a tag, a run of text, a comment or a piece of template syntax.
#[derive(Clone, Copy)]
pub struct Item<'t> {
    tree: &'t IntendedTree<'t>,
    record: &'t ItemRecord,
}

impl PartialEq for Item<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.record.id == other.record.id
    }
}

impl<'t> Item<'t> {
    pub fn tree(self) -> &'t IntendedTree<'t> {
        self.tree
    }

    /// A small stand-in for the handle, which [`IntendedTree::item`] turns back.
    pub fn id(self) -> ItemId {
        self.record.id
    }

    #[inline]
    pub fn kind(self) -> Kind {
        self.record.kind
    }

    /// The item alone, which for an element is its start tag.
    #[inline]
    pub fn span(self) -> Span {
        self.record.span
    }

    /// The item with its content and its end tag, if it has those.
    pub fn whole_span(self) -> Span {
        Span { end: self.last_item().span().end, ..self.span() }
    }

    #[inline]
    pub fn source(self) -> &'t str {
        self.span().of(self.tree.text())
    }

    /// A tag's name, without its namespace. It is `Name::NONE` for what is no tag.
    #[inline]
    pub fn name(self) -> Name {
        self.record.name
    }

    pub fn lower_case_name(self) -> &'t str {
        self.tree.page.lower_case_name(self.record.id)
    }

    pub fn name_span(self) -> Span {
        self.tree.page.name_span(self.record.id)
    }

    pub fn written_name(self) -> &'t str {
        self.name_span().of(self.tree.text())
    }

    /// Whether the template's engine takes the tag for a component.
    #[inline]
    pub fn is_component(self) -> bool {
        self.tree.page.pieces.dialect.is_some_and(|it| it.is_component(self.written_name()))
    }

    /// Whether it is a tag of SVG or MathML.
    #[inline]
    pub fn is_foreign(self) -> bool {
        self.record.is_foreign
    }

    #[inline]
    pub fn as_element(self) -> Option<Element<'t>> {
        self.record.is_element().then_some(Element(self))
    }

    /// For an end tag, the element that it closes.
    pub fn closed_element(self) -> Option<Element<'t>> {
        self.tree.relations[self.record.id]
            .partner
            .filter(|&it| it < self.record.id)
            .map(|it| self.tree.element(it))
    }

    /// Whether a fault involves it, which then explains whatever else looks odd there.
    #[inline]
    pub fn is_at_fault(self) -> bool {
        self.tree.relations[self.record.id].is_at_fault
    }

    #[inline]
    pub fn parent(self) -> Option<Element<'t>> {
        self.tree.relations[self.record.id].parent.map(|id| self.tree.element(id))
    }

    /// From the parent outwards. Walking them all for each element is quadratic, so a rule takes
    /// a few, or keeps a stack of those that matter to it.
    pub fn ancestors(self) -> impl Iterator<Item = Element<'t>> {
        std::iter::successors(self.parent(), |element| element.parent())
    }

    /// The item before it in the source, at whatever depth.
    pub fn previous(self) -> Option<Item<'t>> {
        self.record.id.previous().map(|id| self.tree.item(id))
    }

    /// The item after it in the source, at whatever depth.
    pub fn next(self) -> Option<Item<'t>> {
        self.tree.item_before_end(self.record.id.next())
    }

    /// The first item after it, its content and its end tag.
    pub fn after(self) -> Option<Item<'t>> {
        self.tree.item_before_end(self.tree.relations[self.record.id].after)
    }

    /// Its end tag, or else the last item inside it, or else itself.
    #[inline]
    pub fn last_item(self) -> Item<'t> {
        self.tree
            .item(self.tree.relations[self.record.id].after.previous().unwrap_or(self.record.id))
    }

    #[inline]
    pub fn is_before(self, other: Item<'_>) -> bool {
        self.record.id < other.record.id
    }

    /// The id of the first item after it, its content and its end tag. There may be no such item.
    #[inline]
    pub fn end(self) -> ItemId {
        self.tree.relations[self.record.id].after
    }

    /// Whether it is over, content and end tag included, when `later` comes.
    #[inline]
    pub fn ends_before(self, later: Item<'_>) -> bool {
        self.end() <= later.record.id
    }

    /// The line on which it starts, from 1.
    pub fn line(self) -> usize {
        self.tree.line(self.span().start)
    }

    pub fn layout(self) -> Layout {
        self.tree.page.layout(self.record.id)
    }

    /// Whether a template's logic could make up for this tag's lack of a partner.
    pub fn logic_may_supply_partner(self) -> bool {
        self.tree.branches.may_supply_partner(&self.tree.page, self.record.id)
    }

    /// Whether a template writes it out whenever it writes `later`.
    pub fn accompanies(self, later: Item<'_>) -> bool {
        self.tree.branches.accompanies(self.record.id, later.record.id)
    }

    pub fn is_in_same_branch(self, other: Item<'_>) -> bool {
        self.tree.branches.of(self.record.id) == self.tree.branches.of(other.record.id)
    }
}

/// An item that is a start tag, with what belongs to it.
#[derive(Clone, Copy, PartialEq)]
pub struct Element<'t>(Item<'t>);

impl<'t> Deref for Element<'t> {
    type Target = Item<'t>;

    #[inline]
    fn deref(&self) -> &Item<'t> {
        &self.0
    }
}

impl<'t> Element<'t> {
    /// How many ancestors are asked which of the two foreign namespaces an element is in.
    const NAMESPACE_REACH: usize = 64;

    #[inline]
    pub fn namespace(self) -> Namespace {
        if !self.is_foreign() {
            return Namespace::Html;
        }
        let mut outwards = [self].into_iter().chain(self.ancestors()).take(Self::NAMESPACE_REACH);
        match outwards.find(|it| matches!(it.name(), Name::SVG | Name::MATH)) {
            Some(root) if root.name() == Name::MATH => Namespace::MathMl,
            _ => Namespace::Svg,
        }
    }

    /// The tag that was meant to end it, even if that is misspelt, late or without its slash.
    #[inline]
    pub fn end_tag(self) -> Option<Item<'t>> {
        let partner = self.tree.relations[self.record.id].partner;
        partner.filter(|&it| it > self.record.id).map(|it| self.tree.item(it))
    }

    /// What is directly inside it, with any end tag that closes nothing there.
    pub fn children(self) -> impl Iterator<Item = Item<'t>> {
        let end = self.tree.relations[self.record.id].content_end();
        std::iter::successors(self.next(), |child| child.after())
            .take_while(move |it| it.record.id < end)
    }

    #[inline]
    pub fn attributes(self) -> &'t [AttributeRecord] {
        self.tree.page.tape.attributes_in(self.record.attributes)
    }

    #[inline(always)]
    pub fn attribute(self, name: &str) -> Option<&'t AttributeRecord> {
        self.tree.page.attribute_of(self.record, name)
    }

    /// If this is false, no attribute of this name is written in the tag.
    #[inline(always)]
    pub fn may_write(self, name: &str) -> bool {
        self.record.filter.may_have(name)
    }

    /// An attribute's value, with its character references decoded.
    #[inline(always)]
    pub fn value(self, name: &str) -> Option<Cow<'t, str>> {
        Some(self.attribute(name)?.decoded_value(self.tree.text()))
    }

    /// An attribute's value as written, unless it is empty or long.
    pub fn short_value(self, name: &str) -> Option<&'t str> {
        scores::short_value(&self.tree.page, self.record.id, name)
    }

    /// Whether the layout, or a comment, shows that this end tag is the element's.
    pub fn lines_up_with(self, end_tag: Item<'_>) -> bool {
        scores::lines_up(&self.tree.page, self.record.id, end_tag.record.id)
    }

    /// Whether a comment such as `<!-- /.card -->` follows the end tag and names the element.
    pub fn is_named_after(self, end_tag: Item<'_>) -> bool {
        scores::is_named_by_comment(&self.tree.page, self.record.id, end_tag.record.id)
    }

    /// Whether it starts and ends in the same branch of a template.
    pub fn stays_in_one_branch(self) -> bool {
        let branches = &self.tree.branches;
        branches.of(self.record.id) == branches.of(self.tree.relations[self.record.id].after)
    }
}
