//! Element names as small integers, and the facts about each element, each stated once.
//!
//! | file | answers |
//! | --- | --- |
//! | `table.rs`, `traits.rs` | which names are known, and the sets that the parser tests for each tag |
//! | `elements.rs` | what the higher layers ask: is it HTML, obsolete, part of a table's frame? |
//! | `implied.rs` | which start tag ends which element |
//! | `omission.rs` | where an author may leave a tag out |
//! | `display.rs` | what the default stylesheet makes of an element |
//! | `content.rs`, `foreign_content.rs` | what an element of HTML, or of SVG or MathML, may hold |
//! | `foreign.rs` | how SVG and MathML spell their names |
//! | `attributes.rs` | what an attribute's value is |
//! | `allowed_attributes.rs`, `attribute_rows.rs` | which attributes an element takes, and their syntax |
//! | `css_properties.rs` | which properties CSS has |
//! | `languages.rs`, `language_subtags.rs` | which subtags of a language tag are registered |
//! | `aria/` | ARIA's roles and states, and which of them each element has or takes |

#[cfg(feature = "check")]
pub(crate) mod allowed_attributes;
#[cfg(feature = "check")]
pub(crate) mod aria;
#[cfg(feature = "check")]
pub(crate) mod attribute_rows;
pub(crate) mod attributes;
#[cfg(feature = "check")]
pub(crate) mod content;
#[cfg(feature = "check")]
pub(crate) mod css_properties;
pub(crate) mod display;
mod element_name;
#[allow(dead_code)]
mod elements;
pub(crate) mod foreign;
#[cfg(feature = "check")]
pub(crate) mod foreign_content;
#[allow(dead_code)]
mod implied;
mod interner;
#[cfg(feature = "check")]
mod language_subtags;
#[cfg(feature = "check")]
pub(crate) mod languages;
mod omission;
mod string_set;
mod table;
mod traits;

pub use element_name::ElementName;
#[allow(unused_imports)]
pub(crate) use elements::obsolete_advice;
#[allow(unused_imports)]
pub(crate) use implied::{Closing, Reach, closed_by};
pub(crate) use interner::Interner;
pub(crate) use string_set::StringSet;
pub(crate) use traits::Traits;

/// The vocabulary that an element belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Namespace {
    /// `http://www.w3.org/1999/xhtml`
    Html,
    /// `http://www.w3.org/2000/svg`
    Svg,
    /// `http://www.w3.org/1998/Math/MathML`
    MathMl,
}

/// A lower-case name and a namespace: the name's index, then two bits for the namespace.
///
/// The tokenizer's names and the constants of [`table`] are in the HTML namespace.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Name(u32);

impl Name {
    pub const MATH_ANNOTATION_XML: Name = Name::ANNOTATION_XML.within(Namespace::MathMl);

    /// One more than the highest [`Name::key`] of a known name.
    pub const KNOWN_KEYS: usize = table::COUNT << 2;

    /// One more than the highest [`Name::index`] of a known name.
    pub const KNOWN_COUNT: usize = table::COUNT;

    const fn from_index(index: usize) -> Name {
        Name((index as u32) << 2)
    }

    /// A dense number for tables with a slot for each spelling, whatever its namespace.
    #[inline(always)]
    pub const fn index(self) -> usize {
        (self.0 >> 2) as usize
    }

    /// Whether the name is in [`table`], and so means the same in every document.
    #[inline(always)]
    pub const fn is_known(self) -> bool {
        self.index() < Name::KNOWN_COUNT
    }

    /// A dense number for tables with a slot for each name and namespace.
    #[inline(always)]
    pub const fn key(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub const fn within(self, namespace: Namespace) -> Name {
        Name(self.0 & !3 | namespace as u32)
    }

    /// The same name in the HTML namespace, as the tokenizer would give it.
    #[inline(always)]
    pub const fn local(self) -> Name {
        self.within(Namespace::Html)
    }

    #[inline(always)]
    pub const fn namespace(self) -> Namespace {
        match self.0 & 3 {
            0 => Namespace::Html,
            1 => Namespace::Svg,
            _ => Namespace::MathMl,
        }
    }

    #[inline(always)]
    pub fn traits(self) -> Traits {
        match KNOWN_TRAITS.get(self.key()) {
            Some(&traits) => traits,
            None if self.namespace() == Namespace::Html => Traits::NONE,
            None => Traits::FOREIGN,
        }
    }

    /// Whether the element has any of `traits`.
    #[inline(always)]
    pub fn is(self, traits: Traits) -> bool {
        self.traits().has(traits)
    }

    /// The names that are known in advance.
    pub fn known() -> impl Iterator<Item = Name> {
        (1..table::COUNT).map(Name::from_index)
    }

    /// The keys of the known names that have any of `traits`.
    pub fn keys_with(traits: Traits) -> impl Iterator<Item = usize> {
        (0..Name::KNOWN_KEYS).filter(move |&key| KNOWN_TRAITS[key].has(traits))
    }
}

static KNOWN_TRAITS: [Traits; Name::KNOWN_KEYS] = {
    let mut all = [Traits::NONE; Name::KNOWN_KEYS];
    let mut key = 0;
    while key < all.len() {
        all[key] = known_traits(Name(key as u32));
        key += 1;
    }
    all
};

const fn known_traits(name: Name) -> Traits {
    const BOUNDARY: Traits =
        Traits::FOREIGN.or(Traits::SPECIAL).or(Traits::BOUNDS_SCOPE).or(Traits::BOUNDS_ITEMS);
    match (name.namespace(), name.local()) {
        (Namespace::Html, _) => html_traits(name),
        (Namespace::Svg, Name::FOREIGNOBJECT | Name::DESC | Name::TITLE) => {
            BOUNDARY.or(Traits::HTML_INTEGRATION_POINT)
        }
        (Namespace::MathMl, Name::MI | Name::MO | Name::MN | Name::MS | Name::MTEXT) => {
            BOUNDARY.or(Traits::TEXT_INTEGRATION_POINT)
        }
        (Namespace::MathMl, Name::ANNOTATION_XML) => BOUNDARY,
        _ => Traits::FOREIGN,
    }
}

/// The table's traits, and those that follow from them.
const fn html_traits(name: Name) -> Traits {
    let mut traits = table::TRAITS[name.index()];
    if traits.has(Traits::SPECIAL) && !matches!(name, Name::ADDRESS | Name::DIV | Name::P) {
        traits = traits.or(Traits::BOUNDS_ITEMS);
    }
    if traits.has(Traits::TABLE_PART)
        || matches!(
            name,
            Name::TABLE | Name::TEMPLATE | Name::HEAD | Name::BODY | Name::FRAMESET | Name::HTML
        )
    {
        traits = traits.or(Traits::SETS_MODE);
    }
    if has_own_start_rule(name, traits) {
        traits = traits.or(Traits::OWN_START_RULE);
    }
    if traits.has(Traits::SETS_MODE.or(Traits::BOUNDS_SCOPE))
        || matches!(name, Name::FORM | Name::OPTION)
    {
        traits = traits.or(Traits::OWN_END_RULE);
    }
    traits
}

const fn has_own_start_rule(name: Name, traits: Traits) -> bool {
    match name {
        Name::LI | Name::BR | Name::IMG | Name::WBR | Name::AREA | Name::SOURCE | Name::LINK => {
            false
        }
        Name::IMAGE | Name::NOBR | Name::MATH | Name::SVG | Name::SELECTEDCONTENT => true,
        _ if traits.has(Traits::GROUPING.or(Traits::HEADING)) => false,
        _ => traits.has(Traits::SPECIAL.or(Traits::IMPLIED_END)),
    }
}
