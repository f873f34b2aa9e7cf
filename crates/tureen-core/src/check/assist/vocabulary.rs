//! The elements, attributes and keywords that the tables of `spec` allow at a place.

use std::ops::RangeInclusive;

use crate::check::intent::{Element, IntendedTree, Item};
use crate::check::rules::aria::vocabulary as aria;
use crate::spec::allowed_attributes::{
    KnownAttribute, Standing, Syntax, applies_to_input_type, attribute_keywords, attribute_names,
};
use crate::spec::content::{Categories, Model, Place, is_own_child, place_among_children};
use crate::spec::foreign_content::{MATH_ELEMENTS, Part, SVG_ELEMENTS, math_keywords};
use crate::spec::{self, Name, Namespace, foreign, obsolete_advice};

/// The elements that may start at `offset`, where `open` are open, from the innermost outwards.
/// The first `untold` of those have no end tag and need none, so a start tag may end them.
pub fn elements<'t>(
    tree: &'t IntendedTree<'t>,
    open: &[Element<'t>],
    untold: usize,
    offset: usize,
) -> Vec<(Namespace, &'t str)> {
    if let Some(names) = foreign_elements(open) {
        return names;
    }
    let mut found = Vec::new();
    for ended in 0..=untold {
        let spot = Spot::new(tree, &open[ended..], offset);
        let ends_inner = |name| {
            let ends = |inner: &Element<'_>| {
                spec::closed_by(name, false).any(|it| it.names.contains(&inner.name()))
            };
            open[..ended].last().is_none_or(ends)
        };
        let is_new = |name: &Name| !found.contains(name) && ends_inner(*name) && spot.allows(*name);
        let mut new: Vec<_> = Name::known().filter(is_new).collect();
        // Nearly every element may hold a script, which is seldom what is wanted.
        new.sort_by_key(|&it| Categories::of(it).has(Categories::SCRIPT_SUPPORTING));
        found.append(&mut new);
    }
    found.into_iter().map(|name| (Namespace::Html, tree.name_text(name))).collect()
}

/// A place among the children of an element, or at the top level.
struct Spot<'t> {
    tree: &'t IntendedTree<'t>,
    parent: Name,
    ancestors: Vec<Name>,
    model: Model,
    forbidden: Categories,
    may_be_in_item: bool,
    /// In a template none are known, as they may be in other branches.
    siblings: Vec<Name>,
    /// The [ranks](Place::rank) that fit between the siblings before and after.
    ranks: RangeInclusive<usize>,
    /// Those of which the parent may have one child, and has it.
    taken_ranks: Vec<usize>,
}

impl<'t> Spot<'t> {
    fn new(tree: &'t IntendedTree<'t>, open: &[Element<'t>], offset: usize) -> Spot<'t> {
        let (mut model, mut forbidden) = (Model::Unknown, Categories::NONE);
        for element in open.iter().rev() {
            let name = element.name();
            (model, forbidden) = match name {
                _ if element.is_component() || name == Name::TEMPLATE => {
                    (Model::Unknown, Categories::NONE)
                }
                Name::FOREIGNOBJECT => (Model::Flow, forbidden),
                _ if element.is_foreign() => (Model::Phrasing, forbidden),
                _ => (model_inside(name, model), forbidden.or(Categories::forbidden_in(name))),
            };
        }
        let parent = open.first().map_or(Name::NONE, |it| it.name());
        let ancestors = open.iter().map(|it| it.name()).collect();
        let (siblings, taken_ranks) = Default::default();
        let mut spot = Spot {
            tree,
            parent,
            ancestors,
            model,
            forbidden,
            may_be_in_item: model == Model::Unknown
                || open.iter().any(|it| it.attribute("itemscope").is_some()),
            siblings,
            ranks: 0..=Place::RANKS,
            taken_ranks,
        };
        let children =
            open.first().filter(|_| !tree.is_template()).into_iter().flat_map(|it| it.children());
        for child in children.filter_map(Item::as_element) {
            spot.note_sibling(child.name(), (child.span().start as usize) < offset);
        }
        spot
    }

    fn note_sibling(&mut self, name: Name, is_before: bool) {
        self.siblings.push(name);
        let Some(Place { rank, is_single }) = place_among_children(self.parent, name) else {
            return;
        };
        let (first, last) = (*self.ranks.start(), *self.ranks.end());
        self.ranks = if is_before { first.max(rank)..=last } else { first..=last.min(rank) };
        self.taken_ranks.extend(is_single.then_some(rank));
    }

    fn allows(&self, name: Name) -> bool {
        let is_current = name.is_html() && obsolete_advice(self.tree.name_text(name)).is_none();
        let is_in = |outer| self.model == Model::Unknown || self.ancestors.contains(&outer);
        let is_lacking = || !self.tree.items().any(|it| it.name() == name);
        let has_place = || match (self.parent, name) {
            (Name::NONE, Name::HTML) | (Name::NONE | Name::HTML, Name::HEAD | Name::BODY) => {
                is_lacking()
            }
            (Name::HTML, _) | (_, Name::HTML | Name::HEAD | Name::BODY) => false,
            (Name::HEAD, Name::TITLE | Name::BASE) => !self.siblings.contains(&name),
            // Only a hidden `input` could stand there, and a `meta` in the body is microdata.
            (_, Name::INPUT) if self.forbidden.has(Categories::INTERACTIVE) => false,
            (_, Name::META) if self.model.allows(Name::SPAN) => self.may_be_in_item,
            (_, Name::AREA) if !is_in(Name::MAP) => false,
            (_, Name::SELECTEDCONTENT) if !is_in(Name::SELECT) => false,
            _ => self.model.allows(name) || is_own_child(self.parent, name),
        };
        let is_in_order =
            |it: Place| self.ranks.contains(&it.rank) && !self.taken_ranks.contains(&it.rank);
        (is_current || name.opens_namespace().is_some())
            && has_place()
            && !self.forbidden.has(Categories::of(name))
            && place_among_children(self.parent, name).is_none_or(is_in_order)
    }
}

/// Wherever a partial is put, an `a` or a `video` in it holds no more than flow content.
fn model_inside(element: Name, around: Model) -> Model {
    match Model::inside(element, around) {
        Model::Unknown if element.is_html() && element != Name::NOSCRIPT => Model::Flow,
        model => model,
    }
}

/// `None` where HTML goes.
fn foreign_elements(open: &[Element<'_>]) -> Option<Vec<(Namespace, &'static str)>> {
    let parent =
        open.first().filter(|it| it.is_foreign() || it.name().opens_namespace().is_some())?;
    let root = open.iter().find_map(|it| it.name().opens_namespace());
    let namespace = root.unwrap_or(parent.namespace());
    let table = if namespace == Namespace::MathMl { MATH_ELEMENTS } else { SVG_ELEMENTS };
    let mut parts = open.iter().map(|it| Part::find(table, it.lower_case_name()));
    let part = match parts.find(|&it| it != Some(Part::Link)).flatten() {
        Some(Part::HtmlHolder | Part::Token) => return None,
        None | Some(Part::Aside | Part::Annotation | Part::Opaque) => return Some(Vec::new()),
        Some(part) => part,
    };
    let rows = table.iter().filter(|&&(child, _)| child != Part::Opaque && part.allows(child));
    let spelt = |name| (namespace, foreign::mixed_case_element(namespace, name).unwrap_or(name));
    Some(
        rows.flat_map(|(_, names)| names.split(' '))
            .filter(|&it| it != "math")
            .map(spelt)
            .collect(),
    )
}

/// The attributes that the element takes with the `type` and the role that it has: its own, the
/// global ones, those of ARIA, and then the event handlers.
pub fn attributes(element: Element<'_>) -> Vec<&'static str> {
    let mut names = plain_attributes(element);
    if element.name() == Name::INPUT
        && let Some(kind) = element.given("type").known()
    {
        names.retain(|name| applies_to_input_type(name, &kind.to_ascii_lowercase()));
    }
    names.extend((!aria::roles(element).is_empty()).then_some("role"));
    names.extend(aria::attributes(element));
    names.sort_by_key(|name| name.starts_with("on"));
    names
}

/// Those that an element of this name can take, but for ARIA's. SVG and MathML have no table.
pub fn plain_attributes(element: Element<'_>) -> Vec<&'static str> {
    if element.is_foreign() {
        vec!["class", "id", "style"]
    } else {
        attribute_names(element.name())
    }
}

/// `attribute` is in lower case.
pub fn keywords(element: Element<'_>, attribute: &str) -> Vec<&'static str> {
    match element.namespace() {
        _ if attribute == "role" => aria::roles(element),
        _ if attribute.starts_with("aria-") => aria::keywords(attribute).to_vec(),
        Namespace::Html => attribute_keywords(element.name(), attribute),
        Namespace::MathMl => math_keywords(attribute).unwrap_or_default().to_vec(),
        _ => Vec::new(),
    }
}

pub fn takes_several_keywords(element: Element<'_>, attribute: &str) -> bool {
    let standing = KnownAttribute::find(attribute).and_then(|it| it.on(element.name()));
    matches!(
        standing,
        Some(Standing::Allowed(Syntax::Keywords(_) | Syntax::LinkTypes | Syntax::Sandbox))
    ) || attribute == "autocomplete" && element.name() != Name::FORM
}

/// A custom element or a component may be a control too.
pub fn is_labelable(element: Element<'_>) -> bool {
    let is_hidden = element.name() == Name::INPUT && element.given("type").is("hidden");
    !element.name().is_known()
        || Categories::of(element.name()).has(Categories::LABELABLE) && !is_hidden
}
