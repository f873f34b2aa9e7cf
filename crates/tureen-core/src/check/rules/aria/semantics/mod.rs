//! A page as assistive technology is told of it: each element's role, whether it is hidden or
//! takes the focus, what owns it, and whether it has a name.
//!
//! One pass over the intended tree works this out for all the rules. An element takes what it
//! inherits from its parent's record, so nothing walks the ancestors or recurses.
//!
//! Whatever a template, a component or a custom element may change is marked as not known.

mod attributes;
mod exposure;
mod names;
mod owners;
mod roles;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::{BitOr, BitOrAssign, Index};

pub use self::attributes::Common;
pub use self::names::Presence;
pub use self::owners::Owner;
use crate::check::intent::{Element, IntendedTree, Item, Kind};
use crate::check::rules::given::Given;
use crate::spec::aria::html::InputType;
use crate::spec::aria::{Role, States};
use crate::spec::{Name, Traits};
use crate::{Dialect, Namespace, probe};

/// The position of a node among the page's elements.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

impl NodeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Flags(u32);

impl Flags {
    // These hold for the descendants too.
    /// `display: none`, by the `style` attribute or the default style sheet.
    pub const NOT_DISPLAYED: Flags = Flags(1 << 0);
    /// `visibility: hidden`, which a descendant can undo.
    pub const INVISIBLE: Flags = Flags(1 << 1);
    pub const ARIA_HIDDEN: Flags = Flags(1 << 2);
    pub const INERT: Flags = Flags(1 << 3);
    pub const OFF_SCREEN: Flags = Flags(1 << 4);
    /// In a `template` or a `noscript`, which are no part of the page as it is loaded.
    pub const DORMANT: Flags = Flags(1 << 5);
    pub const IN_DISABLED_FIELDSET: Flags = Flags(1 << 6);
    pub const ARIA_DISABLED: Flags = Flags(1 << 7);
    pub const BUSY: Flags = Flags(1 << 8);
    pub const EDITABLE: Flags = Flags(1 << 9);
    /// Inside an element such as a button, whose role makes its children presentational.
    pub const FLATTENED: Flags = Flags(1 << 10);
    /// Inside an article or the like, where a `header` is not that of the page.
    pub const IN_SECTION: Flags = Flags(1 << 11);
    /// There are ancestors that the file does not show, or whose roles it does not.
    pub const ANCESTRY_UNKNOWN: Flags = Flags(1 << 12);
    /// It has `aria-hidden` or is within that, and a class or id there lets a style sheet hide it.
    pub const MAY_BE_STYLED_AWAY: Flags = Flags(1 << 13);
    const INHERITED: Flags = Flags((1 << 14) - 1);

    /// Its attributes are as written: nothing computes or binds one.
    const LITERAL: Flags = Flags(1 << 14);
    /// A component or a custom element, which may show anything.
    pub const COMPONENT: Flags = Flags(1 << 15);
    pub const ROLE_UNKNOWN: Flags = Flags(1 << 16);
    /// Its `role` attribute has words, and none of them is a role.
    pub const ROLE_INVALID: Flags = Flags(1 << 17);
    pub const FOCUSABLE: Flags = Flags(1 << 18);
    /// The Tab key stops at it, if it is shown.
    pub const TABBABLE: Flags = Flags(1 << 19);
    pub const DISABLED: Flags = Flags(1 << 20);
    /// Its own `aria-hidden` is not known.
    const MAY_BE_HIDDEN: Flags = Flags(1 << 21);
    /// It has an attribute that starts with `aria-`, whether or not ARIA defines that.
    pub const HAS_ARIA: Flags = Flags(1 << 22);
    /// The `summary` that opens a `details`, or a `details` whose summary has been seen.
    pub const SUMMARY: Flags = Flags(1 << 23);
    /// A `label` that holds a control.
    pub const HOLDS_CONTROL: Flags = Flags(1 << 24);
    /// A `figure` that has a `figcaption`, or a `fieldset` whose `legend` has been seen.
    pub const CAPTIONED: Flags = Flags(1 << 25);
    /// It holds a tag whose name is not known, which may be the parent of what follows.
    const HOLDS_UNKNOWN_TAG: Flags = Flags(1 << 26);
    /// Its parent in a browser may be another than it is here.
    const PARENT_UNKNOWN: Flags = Flags(1 << 27);

    /// Hidden from assistive technology.
    pub const HIDDEN: Flags = Flags(Flags::UNSEEN.0 | Flags::ARIA_HIDDEN.0 | Flags::INERT.0);
    /// Not drawn.
    pub const UNSEEN: Flags = Flags(Flags::NOT_DISPLAYED.0 | Flags::INVISIBLE.0 | Flags::DORMANT.0);

    /// Whether any of `flags` is set.
    #[inline]
    fn has(self, flags: Flags) -> bool {
        self.0 & flags.0 != 0
    }

    #[inline]
    fn set(&mut self, flags: Flags, is_on: bool) {
        self.0 = if is_on { self.0 | flags.0 } else { self.0 & !flags.0 };
    }
}

impl BitOr for Flags {
    type Output = Flags;

    #[inline]
    fn bitor(self, other: Flags) -> Flags {
        Flags(self.0 | other.0)
    }
}

impl BitOrAssign for Flags {
    #[inline]
    fn bitor_assign(&mut self, other: Flags) {
        self.0 |= other.0;
    }
}

/// What is known of one element.
pub struct Node<'t> {
    pub element: Element<'t>,
    pub id: NodeId,
    pub parent: Option<NodeId>,
    /// The first node after its descendants.
    pub end: NodeId,
    /// For an element of SVG or MathML this is in the SVG namespace, so that it is no HTML name.
    pub name: Name,
    flags: Flags,
    common: attributes::CommonSet,
    /// The states whose names are written in its tag.
    pub states: States,
    /// The role that it has without a `role` attribute.
    pub implicit: Option<Role>,
    /// The first role in its `role` attribute.
    pub explicit: Option<Role>,
    /// The role that counts.
    pub role: Option<Role>,
    pub input: Option<InputType>,
    /// The text directly inside it.
    pub text: Presence,
    /// The name that its attributes, or its SVG `title`, give it.
    pub own_name: Presence,
    /// The nearest `table` around it.
    pub table: Option<NodeId>,
    /// The nearest `label` around it. A control has one only if it is that label's first.
    label: Option<NodeId>,
}

impl Node<'_> {
    /// Whether any of `flags` is set.
    #[inline]
    pub fn is(&self, flags: Flags) -> bool {
        self.flags.has(flags)
    }

    pub fn is_foreign(&self) -> bool {
        self.name != self.name.local()
    }

    /// The ACT rules are about HTML and SVG alone.
    pub fn is_mathml(&self) -> bool {
        self.is_foreign() && self.element.namespace() == Namespace::MathMl
    }

    /// Whether it is surely not hidden from assistive technology.
    #[inline]
    pub fn is_shown(&self) -> bool {
        !self.is(Flags::HIDDEN | Flags::MAY_BE_HIDDEN)
    }

    /// Whether it is included in the accessibility tree, if its role gives it a place there.
    #[inline]
    pub fn is_exposed(&self) -> bool {
        self.is_shown() && (!self.is(Flags::FLATTENED) || self.is(Flags::FOCUSABLE))
    }

    /// Whether Angular may run code for it, as for `cdkMenu`, that gives it a role or a content.
    pub fn has_directive(&self) -> bool {
        let tree = self.element.tree();
        let is_directive = |name: &str| {
            name.starts_with("mat-")
                || name.starts_with(char::is_alphabetic) && name.contains(char::is_uppercase)
        };
        tree.template_pieces().dialect == Some(Dialect::Angular)
            && self.element.attributes().iter().any(|it| is_directive(it.name.of(tree.text())))
    }

    pub fn is_labelable(&self) -> bool {
        match self.name {
            Name::INPUT => self.input != Some(InputType::Hidden),
            Name::BUTTON | Name::METER | Name::OUTPUT | Name::PROGRESS => true,
            Name::SELECT | Name::TEXTAREA => true,
            _ => false,
        }
    }
}

pub struct Semantics<'t> {
    pub tree: &'t IntendedTree<'t>,
    /// In source order, so that a subtree is a range.
    pub nodes: Vec<Node<'t>>,
    /// Whether the file is a page, and no snippet or partial.
    pub is_whole_page: bool,
    by_id: OnceCell<Ids<'t>>,
    names: names::Memo<'t>,
}

#[derive(Default)]
struct Ids<'t> {
    first_with: HashMap<Cow<'t, str>, NodeId>,
    are_all_known: bool,
}

impl<'t> Index<NodeId> for Semantics<'t> {
    type Output = Node<'t>;

    #[inline]
    fn index(&self, id: NodeId) -> &Node<'t> {
        &self.nodes[id.index()]
    }
}

impl<'t> Semantics<'t> {
    pub fn of(tree: &'t IntendedTree<'t>) -> Semantics<'t> {
        let mut page = Semantics {
            tree,
            nodes: Vec::with_capacity(tree.items().size_hint().0 / 2),
            is_whole_page: tree.is_whole_page(),
            by_id: OnceCell::new(),
            names: names::Memo::default(),
        };
        let mut open = None;
        for item in tree.items().filter(|item| item.kind() != Kind::End) {
            probe::step();
            open = page.close_before(open, Some(item));
            match (item.as_element(), open) {
                (Some(element), _) => open = Some(page.add(element, open)),
                (None, Some(parent)) => page.add_content(item, parent),
                (None, None) => {}
            }
        }
        page.close_before(open, None);
        page
    }

    /// Ends the elements that are over when `item` comes, and returns the innermost that is not.
    #[inline]
    fn close_before(&mut self, mut open: Option<NodeId>, item: Option<Item<'t>>) -> Option<NodeId> {
        let end = NodeId(self.nodes.len() as u32);
        while let Some(node) = open.map(|id| &mut self.nodes[id.index()])
            && item.is_none_or(|item| node.element.ends_before(item))
        {
            (node.end, open) = (end, node.parent);
        }
        open
    }

    #[inline]
    fn add(&mut self, element: Element<'t>, parent: Option<NodeId>) -> NodeId {
        let id = NodeId(self.nodes.len() as u32);
        let name = element.name();
        let mut node = Node {
            element,
            id,
            parent,
            end: id,
            name: if element.is_foreign() { name.within(Namespace::Svg) } else { name },
            flags: Flags::default(),
            common: attributes::CommonSet::default(),
            states: States::NONE,
            implicit: None,
            explicit: None,
            role: None,
            input: None,
            text: Presence::Absent,
            own_name: Presence::Absent,
            table: None,
            label: None,
        };
        node.read_attributes();
        self.place(&mut node);
        node.find_whether_hidden(self.parent(&node));
        node.find_whether_focusable();
        self.find_role(&mut node);
        node.find_own_name();
        self.nodes.push(node);
        id
    }

    /// Gives a new node what it inherits, and tells its ancestors what they need to know of it.
    #[inline]
    fn place(&mut self, node: &mut Node<'t>) {
        node.flags.set(Flags::COMPONENT, is_component(node));
        let Some(parent) = node.parent.map(|id| &mut self.nodes[id.index()]) else {
            let is_part = !self.is_whole_page;
            node.flags.set(Flags::ANCESTRY_UNKNOWN | Flags::PARENT_UNKNOWN, is_part);
            return;
        };
        node.flags |= parent.flags_for_children();
        node.table = if parent.name == Name::TABLE { Some(parent.id) } else { parent.table };
        node.label = if parent.name == Name::LABEL { Some(parent.id) } else { parent.label };
        match (parent.name, node.name) {
            (Name::DETAILS, Name::SUMMARY) => {
                // A template may write any one of several.
                let is_first = !parent.is(Flags::SUMMARY) || self.tree.is_template();
                node.flags.set(Flags::SUMMARY, is_first);
                parent.flags |= Flags::SUMMARY;
            }
            (Name::FIGURE, Name::FIGCAPTION) => parent.flags |= Flags::CAPTIONED,
            (Name::FIELDSET, Name::LEGEND) if !parent.is(Flags::CAPTIONED) => {
                node.flags.set(Flags::IN_DISABLED_FIELDSET, parent.is(Flags::IN_DISABLED_FIELDSET));
                parent.flags |= Flags::CAPTIONED;
            }
            _ if is_moved_by_parser(parent.name, node.name) => node.flags |= Flags::PARENT_UNKNOWN,
            _ => {}
        }
        if let Some(label) = node.label.map(|id| &mut self.nodes[id.index()])
            && node.is_labelable()
        {
            if label.is(Flags::HOLDS_CONTROL) && !self.tree.is_template() {
                node.label = None;
            }
            label.flags |= Flags::HOLDS_CONTROL;
        }
    }

    #[inline]
    pub fn parent(&self, node: &Node<'t>) -> Option<&Node<'t>> {
        node.parent.map(|id| &self[id])
    }

    pub fn descendants(&self, node: &Node<'t>) -> &[Node<'t>] {
        &self.nodes[node.id.index() + 1..node.end.index()]
    }

    /// Vue gives the attributes of a component's tag to its outermost element.
    pub fn is_outermost_in_vue(&self, node: &Node<'t>) -> bool {
        self.tree.template_pieces().dialect == Some(Dialect::Vue)
            && self.parent(node).is_none_or(|it| it.parent.is_none())
    }

    /// The first element that has this id.
    pub fn by_id(&self, id: &str) -> Option<&Node<'t>> {
        self.ids().first_with.get(id).map(|&id| &self[id])
    }

    /// Whether an id that [`Semantics::by_id`] does not find is surely not on the page.
    pub fn knows_all_ids(&self) -> bool {
        self.ids().are_all_known
    }

    fn ids(&self) -> &Ids<'t> {
        self.by_id.get_or_init(|| {
            let are_all_known = self.is_whole_page && !self.tree.is_template();
            let mut ids = Ids { first_with: HashMap::new(), are_all_known };
            for node in self.nodes.iter().filter(|node| node.may_have(Common::Id)) {
                match node.given(Common::Id) {
                    Given::Known(id) => drop(ids.first_with.entry(id).or_insert(node.id)),
                    _ => ids.are_all_known = false,
                }
            }
            ids
        })
    }
}

impl Node<'_> {
    #[inline]
    fn flags_for_children(&self) -> Flags {
        let mut flags = Flags(self.flags.0 & Flags::INHERITED.0);
        if self.is(Flags::ROLE_UNKNOWN | Flags::ROLE_INVALID | Flags::HOLDS_UNKNOWN_TAG) {
            flags |= Flags::ANCESTRY_UNKNOWN | Flags::PARENT_UNKNOWN;
        }
        if self.is(Flags::DORMANT) {
            flags |= Flags::ANCESTRY_UNKNOWN;
        }
        if self.name == Name::FIELDSET && self.is(Flags::DISABLED) {
            flags |= Flags::IN_DISABLED_FIELDSET;
        }
        // What these hold is for browsers that lack them.
        if matches!(self.name, Name::IFRAME | Name::AUDIO | Name::VIDEO | Name::OBJECT) {
            flags |= Flags::NOT_DISPLAYED;
        }
        flags | self.flags_from_role()
    }
}

/// Whether something other than HTML decides what the element shows and means.
#[inline]
fn is_component(node: &Node<'_>) -> bool {
    let element = node.element;
    if node.is_foreign() {
        return element.is_component();
    }
    let is_vue = || element.tree().template_pieces().dialect == Some(Dialect::Vue);
    !node.name.is_html() || node.name == Name::SLOT || node.name == Name::TEMPLATE && is_vue()
}

/// Whether a browser moves the child out of a table's frame, or gives it another parent there.
#[inline]
fn is_moved_by_parser(parent: Name, child: Name) -> bool {
    match child {
        Name::TD | Name::TH => parent != Name::TR,
        Name::TR => parent != Name::TABLE && !parent.is_row_group(),
        Name::COL => !matches!(parent, Name::TABLE | Name::COLGROUP),
        _ if child.is(Traits::TABLE_PART) => parent != Name::TABLE,
        _ => parent.holds_only_table_parts(),
    }
}
