//! Whether an element has an accessible name.
//!
//! The rules ask only whether a name is empty, so its words are never put together, which would
//! be quadratic on nested elements. The standard takes the first source that is not empty, so a
//! name is present if any source is. What a subtree gives is found for all elements in one pass
//! from the last to the first, once for each of the three ways in which the standard walks one.
//!
//! <https://w3c.github.io/accname/#computation-steps>
//! <https://w3c.github.io/html-aam/#accessible-name-and-description-computation>

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::HashMap;

use super::{Common, Flags, Node, NodeId, Semantics};
use crate::check::intent::{Item, Kind};
use crate::check::rules::given::Given;
use crate::reading::template::{Piece, Role as PieceRole};
use crate::source::Span;
use crate::spec::Name;
use crate::spec::aria::html::InputType;
use crate::spec::aria::{Role, RoleTraits, State};
use crate::tokenizer::Decoding;
use crate::{Namespace, probe};

/// Whether there is text other than whitespace. Of several sources, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Presence {
    Absent,
    Unknown,
    Present,
}

impl Presence {
    #[inline]
    fn of(text: &str) -> Presence {
        if text.trim_start().is_empty() { Presence::Absent } else { Presence::Present }
    }

    #[inline]
    fn of_written(text: &str) -> Presence {
        match text.as_bytes().first() {
            Some(byte) if byte.is_ascii_graphic() && *byte != b'&' => Presence::Present,
            _ => Presence::of(&Decoding::Data.apply(text)),
        }
    }

    fn unknown_if(is_unknown: bool) -> Presence {
        if is_unknown { Presence::Unknown } else { Presence::Absent }
    }

    #[inline]
    fn or(self, other: impl FnOnce() -> Presence) -> Presence {
        if self == Presence::Present { self } else { self.max(other()) }
    }
}

impl From<Given<'_>> for Presence {
    #[inline]
    fn from(given: Given<'_>) -> Presence {
        given.known().map_or(Presence::unknown_if(given.is_unknown()), Presence::of)
    }
}

/// How a subtree is walked for its text.
#[derive(Clone, Copy, PartialEq)]
enum Walk {
    /// For a name from content, or from a `label`.
    Content,
    /// For `aria-labelledby`, which is not followed a second time.
    Referenced,
    /// For a hidden element that names another: what is hidden in it counts.
    ReferencedHidden,
}

#[derive(Default)]
pub struct Memo<'t> {
    /// For each [`Walk`], what the inside of each element gives.
    insides: [OnceCell<Vec<Presence>>; 3],
    labels: OnceCell<Labels<'t>>,
}

/// The `label` elements that have a `for`.
#[derive(Default)]
struct Labels<'t> {
    by_target: HashMap<Cow<'t, str>, Presence>,
    /// One's target is computed, or a template's code may print further ones.
    are_unknown: bool,
}

impl<'t> Node<'t> {
    #[inline]
    pub(super) fn find_own_name(&mut self) {
        if self.is(Flags::COMPONENT) {
            self.text = Presence::Unknown;
        }
        if self.role == Some(Role::Presentation) {
            return;
        }
        let attribute = |name| Presence::from(self.element.given(name));
        let native = || match (self.name, self.input) {
            (Name::IMG | Name::AREA, _) => self.given(Common::Alt).into(),
            (_, Some(InputType::Image)) => attribute("alt").or(|| attribute("value")),
            (_, Some(InputType::Submit)) if self.element.lacks("value") => Presence::Present,
            (_, Some(InputType::Submit | InputType::Button)) => attribute("value"),
            (Name::OPTION | Name::OPTGROUP, _) => attribute("label"),
            _ if self.is_foreign() && self.name.local() == Name::A => attribute("xlink:title"),
            _ if self.is_typed_into() => {
                attribute("placeholder").or(|| self.state(State::Placeholder).into())
            }
            _ => Presence::Absent,
        };
        self.own_name = Presence::from(self.state(State::Label))
            .or(native)
            .or(|| self.given(Common::Title).into());
    }

    pub fn is_named_by_content(&self) -> bool {
        self.has_role(RoleTraits::NAMED_BY_CONTENT) || self.name == Name::SUMMARY
    }

    fn is_typed_into(&self) -> bool {
        use InputType::{Address, Number, Password, Search, Text};
        matches!(self.input, Some(Text | Search | Address | Password | Number))
            || self.name == Name::TEXTAREA
            || matches!(self.explicit, Some(Role::Textbox | Role::Searchbox))
    }

    /// The text of a `title` or a `textarea`, in which the tree has no items.
    pub fn raw_text(&self) -> Presence {
        let tree = self.element.tree();
        let Some(end_tag) = self.element.end_tag() else { return Presence::Unknown };
        let inside = Span { start: self.element.span().end, end: end_tag.span().start };
        self.text.or(|| Presence::of_written(inside.of(tree.text())))
    }

    /// What a control adds to a label that it stands in, or to the name of an ancestor.
    fn value(&self) -> Presence {
        match (self.name, self.input) {
            (Name::TEXTAREA, _) => self.raw_text(),
            (_, Some(InputType::Range)) => Presence::Present,
            (Name::INPUT, _) if self.is_typed_into() => self.element.given("value").into(),
            _ => self.state(State::Valuetext).into(),
        }
    }
}

impl<'t> Semantics<'t> {
    /// Notes a text, a comment or a piece of template syntax.
    #[inline]
    pub(super) fn add_content(&mut self, item: Item<'t>, parent: NodeId) {
        let node = &mut self.nodes[parent.index()];
        let text = match item.kind() {
            Kind::Text => Presence::of_written(item.source()),
            _ if is_tag(item.source()) => {
                node.flags |= Flags::HOLDS_UNKNOWN_TAG;
                Presence::Unknown
            }
            _ => Presence::unknown_if(may_print(item)),
        };
        node.text = node.text.max(text);
        if node.name == Name::TITLE.within(Namespace::Svg)
            && let Some(titled) = node.parent.map(|id| &mut self.nodes[id.index()])
        {
            titled.own_name = titled.own_name.max(text);
        }
    }

    /// Whether the element has a name, from whatever its role and element allow.
    pub fn name(&self, node: &Node<'t>) -> Presence {
        let content = || node.text.or(|| self.insides(Walk::Content)[node.id.index()]);
        node.own_name
            .or(|| if node.is_named_by_content() { content() } else { Presence::Absent })
            .or(|| self.labelled_by(node).unwrap_or(Presence::Absent))
            .or(|| if node.is_labelable() { self.labels_of(node) } else { Presence::Absent })
            .or(|| Presence::unknown_if(self.may_be_named_from_outside(node)))
    }

    /// What `aria-labelledby` gives, unless it names no element.
    pub fn labelled_by(&self, node: &Node<'t>) -> Option<Presence> {
        let ids = node.state(State::Labelledby);
        let Some(ids) = ids.known() else { return ids.is_unknown().then_some(Presence::Unknown) };
        let named = ids.split_ascii_whitespace().filter_map(|id| match self.by_id(id) {
            Some(target) => Some(self.referenced(target, Walk::Referenced)),
            None => (!self.knows_all_ids()).then_some(Presence::Unknown),
        });
        named.max()
    }

    /// What an element gives to another that it names.
    fn referenced(&self, target: &Node<'t>, walk: Walk) -> Presence {
        let walk = if target.is(Flags::HIDDEN) { Walk::ReferencedHidden } else { walk };
        let is_field = matches!(target.name, Name::INPUT | Name::TEXTAREA);
        // To look for a field's value and labels each time would be quadratic, and it is rare.
        let own = target.own_name.max(target.text).max(Presence::unknown_if(is_field));
        own.or(|| self.insides(walk)[target.id.index()])
    }

    fn insides(&self, walk: Walk) -> &[Presence] {
        self.names.insides[walk as usize].get_or_init(|| {
            let mut insides = vec![Presence::Absent; self.nodes.len()];
            for node in self.nodes.iter().rev() {
                probe::step();
                let Some(parent) = node.parent.map(NodeId::index) else { continue };
                if insides[parent] != Presence::Present {
                    let given = self.given_to_parent(node, insides[node.id.index()], walk);
                    insides[parent] = insides[parent].max(given);
                }
            }
            insides
        })
    }

    #[inline]
    fn given_to_parent(&self, node: &Node<'t>, inside: Presence, walk: Walk) -> Presence {
        let is_field = matches!(node.name, Name::INPUT | Name::SELECT | Name::TEXTAREA);
        // A field is no part of its own label.
        if is_field && node.label.is_some() {
            return Presence::Absent;
        }
        if node.is(Flags::HIDDEN) && walk != Walk::ReferencedHidden {
            // Something in it may be visible again.
            return inside;
        }
        let own = inside.max(node.text).max(node.own_name).or(|| node.value());
        match walk {
            Walk::Content => own.or(|| self.labelled_by(node).unwrap_or(Presence::Absent)),
            _ => own,
        }
    }

    fn label_text(&self, label: &Node<'t>) -> Presence {
        self.referenced(label, Walk::Content)
            .max(Presence::unknown_if(label.states.has(State::Labelledby)))
    }

    fn labels_of(&self, control: &Node<'t>) -> Presence {
        let around = control
            .label
            .map(|id| &self[id])
            .filter(|it| !it.writes(Common::For) || !it.is(Flags::LITERAL));
        let id = control.given(Common::Id);
        let by_id = || {
            let labels = self.labels();
            match id.known() {
                Some(id) => labels.by_target.get(id).copied().unwrap_or(Presence::Absent),
                None => Presence::unknown_if(!labels.by_target.is_empty()),
            }
            .max(Presence::unknown_if(labels.are_unknown))
        };
        let from_around = around.map_or(Presence::Absent, |label| self.label_text(label));
        if id.is_absent() { from_around } else { from_around.or(by_id) }
    }

    fn labels(&self) -> &Labels<'t> {
        self.names.labels.get_or_init(|| {
            let (text, pieces) = (self.tree.text(), self.tree.template_pieces().all());
            // The switch of a layout's menu has its label in a part that is included.
            let are_unknown = pieces.iter().any(|piece| {
                mentions_label(piece.span.of(text))
                    || self.is_whole_page && piece.keyword(text) == "include"
            });
            let mut labels = Labels { by_target: HashMap::new(), are_unknown };
            for node in &self.nodes {
                if node.is(Flags::COMPONENT) {
                    labels.are_unknown |= mentions_label(node.element.source());
                } else if node.name == Name::LABEL {
                    match node.given(Common::For) {
                        Given::Known(target) => {
                            let known = labels.by_target.entry(target).or_insert(Presence::Absent);
                            *known = known.or(|| self.label_text(node));
                        }
                        target => labels.are_unknown |= target.is_unknown(),
                    }
                }
            }
            labels
        })
    }

    /// Whether code that is not in this file may give the element a name.
    fn may_be_named_from_outside(&self, node: &Node<'t>) -> bool {
        let parent = self.parent(node);

        let is_field = matches!(node.name, Name::INPUT | Name::SELECT | Name::TEXTAREA);
        // `<mat-form-field>` labels its field, and a partial may be put into a `label`.
        let may_wrap = |it: &Node<'t>| it.is(Flags::COMPONENT) && it.name != Name::TEMPLATE;
        let may_be_wrapped = match parent {
            Some(parent) => may_wrap(parent) || self.parent(parent).is_some_and(may_wrap),
            None => self.tree.is_template() && !self.is_whole_page,
        };
        // What a mistake in the tags has cut off may be the name.
        let is_cut_off = (node.element.is_at_fault() || node.element.kind() == Kind::Slashed)
            && node.is_named_by_content();
        let may_be_filled = !is_field && self.descendants(node).is_empty() && node.has_directive();
        self.is_outermost_in_vue(node)
            || node.element.is_unfinished()
            || may_be_filled
            || is_field && may_be_wrapped
            || is_cut_off
    }
}

fn mentions_label(code: &str) -> bool {
    code.as_bytes().windows(5).any(|it| it.eq_ignore_ascii_case(b"label"))
}

/// A tag that is no element here: its name is computed, or it is in a branch that is not followed.
fn is_tag(source: &str) -> bool {
    matches!(source.as_bytes(), [b'<', letter, ..] if letter.is_ascii_alphabetic())
}

/// Whether a comment or a piece of template syntax may put text into the page.
fn may_print(item: Item<'_>) -> bool {
    let (tree, source) = (item.tree(), item.source());
    if source.starts_with("<!") {
        // A server's include, a binding of Knockout's, and text in XML.
        return ["<!--#", "<!-- ko ", "<![CDATA["].iter().any(|it| source.starts_with(it));
    }
    let prints = |piece: &Piece| match piece.role {
        PieceRole::Comment => false,
        PieceRole::Output | PieceRole::Statement => true,
        _ if source.starts_with("<?") => true,
        PieceRole::Opens => !matches!(piece.keyword(tree.text()), "if" | "unless" | "for" | "each"),
        PieceRole::Branches | PieceRole::Closes => false,
    };
    tree.template_pieces().touching(item.span()).iter().any(prints)
}
