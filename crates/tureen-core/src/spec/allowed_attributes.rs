//! Which attributes each HTML element takes, and the syntax of their values.
//!
//! The rows are in `attribute_rows.rs`, but for the booleans and the references to ids, which
//! come from `attributes.rs`. This file indexes them by name, once for the process.

use std::sync::LazyLock;

use super::attribute_rows::{self as rows, INPUT_TYPES};
use super::attributes::{self, ValueKind};
use super::{Name, table};

/// What a value must look like. Keywords are in lower case, and match in any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    /// Anything, or something that depends on the element's other attributes.
    Text,
    NonEmpty,
    OneLine,
    Boolean,
    /// One of these. The empty string may be among them.
    Keyword(&'static [&'static str]),
    /// Some of these, each at most once.
    Keywords(&'static [&'static str]),
    /// `1`, `a`, `A`, `i` or `I`.
    ListMarker,
    Integer,
    /// An integer from the first to the second, with no sign.
    Count(u32, u32),
    Float,
    NonNegativeFloat,
    PositiveFloat,
    Step,
    Url,
    NonEmptyUrl,
    WebUrls,
    AbsoluteUrls,
    Id,
    UniqueWords,
    HashName,
    ControlName,
    Target,
    FrameName,
    AccessKeys,
    CustomElementName,
    Command,
    LinkTypes,
    Language,
    LanguageOrEmpty,
    MimeType,
    FileTypes,
    MediaQueries,
    Color,
    IconSizes,
    Integrity,
    Sandbox,
    PermissionsPolicy,
    Pattern,
    /// A date, with or without a time and its zone.
    DateOfEdit,
    /// Any date, time or duration.
    AnyTime,
    PropertyNames,
    RdfaPrefixes,
}

/// What an attribute is on one element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Allowed(Syntax),
    /// With advice on what to do instead.
    Obsolete(&'static str),
}

/// A set of HTML elements.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Elements([u64; Name::KNOWN_COUNT.div_ceil(64)]);

impl Elements {
    fn of(names: Vec<Name>) -> Elements {
        let mut set = Elements(Default::default());
        for name in names {
            set.0[name.index() / 64] |= 1 << (name.index() % 64);
        }
        set
    }

    #[inline]
    fn has(&self, name: Name) -> bool {
        self.0.get(name.index() / 64).is_some_and(|word| word >> (name.index() % 64) & 1 == 1)
    }
}

/// All that is known of one name.
pub(crate) struct KnownAttribute {
    pub name: &'static str,
    /// Less than [`KnownAttribute::MOST`], and different for each name.
    pub number: usize,
    particular: Vec<(Elements, Standing)>,
    global: Option<Standing>,
}

struct Index {
    all: Vec<KnownAttribute>,
    /// Places in `all`, by [`slot_of`] with linear probing. The names are ours, so input cannot
    /// make a search long.
    slots: Vec<Option<u16>>,
}

const SLOTS: usize = 2048;

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let mut index = Index { all: Vec::new(), slots: vec![None; SLOTS] };
    for &(names, elements, syntax) in rows::ALLOWED.iter().chain(rows::RDFA) {
        index.add(names, named(elements), Standing::Allowed(syntax));
    }
    for (name, elements, kind) in attributes::of_html_without_urls() {
        let syntax = match kind {
            ValueKind::Boolean => Syntax::Boolean,
            ValueKind::IdReferences => Syntax::UniqueWords,
            _ => Syntax::NonEmpty,
        };
        index.add(name, elements.map(<[Name]>::to_vec), Standing::Allowed(syntax));
    }
    for &(names, elements, advice) in rows::OBSOLETE {
        index.add(names, named(elements), Standing::Obsolete(advice));
    }
    assert!(index.all.len() <= KnownAttribute::MOST);
    index
});

/// `None` stands for every element.
fn named(elements: &str) -> Option<Vec<Name>> {
    let find = |name| table::find(name).expect("the rows name only known elements");
    (elements != rows::ALL).then(|| elements.split_ascii_whitespace().map(find).collect())
}

#[inline]
fn slot_of(name: &[u8]) -> usize {
    let letter = |at: usize| name.get(at).map_or(0, |&it| usize::from(it & 0b1_1111));
    let last = name.len().saturating_sub(1);
    (letter(0) * 961 + letter(last / 2) * 173 + letter(last) * 31 + name.len() * 7) % SLOTS
}

impl Index {
    /// The attribute's place in `all`, or else the empty slot where it would go.
    #[inline]
    fn search(&self, name: &[u8]) -> Result<usize, usize> {
        let mut slot = slot_of(name);
        while let Some(place) = self.slots[slot].map(usize::from) {
            let known = self.all[place].name.as_bytes();
            if known.len() == name.len()
                && known.iter().zip(name).all(|(a, b)| a == b || *a == b.to_ascii_lowercase())
            {
                return Ok(place);
            }
            slot = (slot + 1) % SLOTS;
        }
        Err(slot)
    }

    fn add(&mut self, names: &'static str, elements: Option<Vec<Name>>, standing: Standing) {
        let set = elements.map(Elements::of);
        for name in names.split_ascii_whitespace() {
            let place = self.search(name.as_bytes()).unwrap_or_else(|slot| {
                let number = self.all.len();
                self.slots[slot] = Some(number as u16);
                self.all.push(KnownAttribute { name, number, particular: vec![], global: None });
                number
            });
            match set {
                Some(set) => self.all[place].particular.push((set, standing)),
                None => self.all[place].global = Some(standing),
            }
        }
    }
}

impl KnownAttribute {
    pub const MOST: usize = 512;

    /// The attribute of this name, in any case, if any HTML element has or had one.
    #[inline]
    pub fn find(name: &str) -> Option<&'static KnownAttribute> {
        let index = &*INDEX;
        index.search(name.as_bytes()).ok().map(|place| &index.all[place])
    }

    pub fn all() -> &'static [KnownAttribute] {
        &INDEX.all
    }

    /// What it is on this element, if anything.
    #[inline]
    pub fn on(&self, element: Name) -> Option<Standing> {
        self.own_standing(element).or(self.global)
    }

    #[inline]
    fn own_standing(&self, element: Name) -> Option<Standing> {
        self.particular.iter().find(|row| row.0.has(element)).map(|row| row.1)
    }

    /// The names of the elements that allow it, unless it is global.
    pub fn elements(&self) -> impl Iterator<Item = &'static str> {
        let allows = |it: &Name| matches!(self.own_standing(*it), Some(Standing::Allowed(_)));
        Name::known().filter(allows).map(|name| table::TEXTS[name.index()])
    }
}

/// The attributes that an element has beside the global ones, without event handlers.
pub(crate) fn own_attributes(element: Name) -> impl Iterator<Item = &'static str> {
    let is_own = move |it: &&KnownAttribute| {
        matches!(it.own_standing(element), Some(Standing::Allowed(_))) && !it.name.starts_with("on")
    };
    INDEX.all.iter().filter(is_own).map(|it| it.name)
}

/// The attributes that an element allows: its own, then the global ones, then event handlers.
/// Those of ARIA and RDFa are left out.
pub(crate) fn attribute_names(element: Name) -> Vec<&'static str> {
    let is_rdfa = |name| rows::RDFA.iter().any(|row| row.0.split(' ').any(|it| it == name));
    let is_offered = |it: &&KnownAttribute| {
        matches!(it.on(element), Some(Standing::Allowed(_)))
            && (it.own_standing(element).is_some() || !is_rdfa(it.name))
    };
    let mut found: Vec<_> = INDEX.all.iter().filter(is_offered).collect();
    found
        .sort_by_key(|it| (it.name.starts_with("on"), it.own_standing(element).is_none(), it.name));
    found.iter().map(|it| it.name).collect()
}

/// The keywords that an attribute takes on an element. There are none for free text.
pub(crate) fn attribute_keywords(element: Name, attribute: &str) -> Vec<&'static str> {
    let Some(known) = KnownAttribute::find(attribute) else { return Vec::new() };
    let Some(Standing::Allowed(syntax)) = known.on(element) else { return Vec::new() };
    let mut keywords = match (syntax, element, known.name) {
        (Syntax::Keyword(keywords) | Syntax::Keywords(keywords), ..) => keywords.to_vec(),
        (Syntax::ListMarker, ..) => rows::LIST_MARKERS.to_vec(),
        (Syntax::Target, ..) => rows::TARGETS.to_vec(),
        (Syntax::Command, ..) => rows::COMMANDS.to_vec(),
        (Syntax::Sandbox, ..) => rows::SANDBOX_FLAGS.to_vec(),
        (_, Name::META, "charset") => vec!["utf-8"],
        (Syntax::Step, ..) => vec!["any"],
        (Syntax::LinkTypes, ..) => link_types(element).collect(),
        (_, Name::INPUT, "type") => input_types().collect(),
        (_, Name::SCRIPT, "type") => vec!["module", "importmap", "speculationrules"],
        (_, Name::META, "http-equiv") => rows::PRAGMAS.to_vec(),
        (_, Name::LINK, "as") => rows::PRELOAD_DESTINATIONS.to_vec(),
        (_, _, "autocomplete") => ["on", "off"].into_iter().chain(autofill_words()).collect(),
        _ => Vec::new(),
    };
    keywords.retain(|keyword| !keyword.is_empty());
    keywords
}

/// The standard's keywords for `rel` on `a`, `area`, `form` or `link`.
pub(crate) fn link_types(element: Name) -> impl Iterator<Item = &'static str> {
    let rows = rows::LINK_TYPES.iter().filter(move |row| row.1.contains(&element));
    rows.flat_map(|row| row.0).copied()
}

/// Every word that `autocomplete` can have on a control, but for `on`, `off` and `section-*`.
pub(crate) fn autofill_words() -> impl Iterator<Item = &'static str> {
    let fields = rows::AUTOFILL_FIELDS.iter().flat_map(|row| row.0);
    fields.chain(rows::ADDRESS_KINDS).chain(rows::CONTACT_KINDS).chain(&["webauthn"]).copied()
}

pub(crate) fn input_types() -> impl Iterator<Item = &'static str> {
    INPUT_TYPES.iter().flat_map(|row| row.0).copied()
}

/// Whether an attribute of `input` has any meaning with this `type`. Both are in lower case.
pub(crate) fn applies_to_input_type(attribute: &str, input_type: &str) -> bool {
    let own = INPUT_TYPES.iter().find(|row| row.0.contains(&input_type));
    own.is_none_or(|row| row.1.contains(&attribute))
        || !INPUT_TYPES.iter().any(|row| row.1.contains(&attribute))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_checked_as_a_url_is_one_to_the_rest_of_the_library() {
        for element in Name::known().filter(|it| it.is_html()) {
            for name in own_attributes(element) {
                let standing = KnownAttribute::find(name).unwrap().on(element);
                let is_url =
                    matches!(standing, Some(Standing::Allowed(Syntax::Url | Syntax::NonEmptyUrl)));
                let kind = attributes::url_kind(element, name.as_bytes(), |_| None);
                assert_eq!(is_url, kind == Some(ValueKind::Url), "{name} on {element:?}");
            }
        }
    }

    #[test]
    fn an_element_lists_its_own_attributes_first_and_no_obsolete_one() {
        let names = attribute_names(Name::OL);
        assert_eq!(names[..4], ["reversed", "start", "type", "accesskey"]);
        assert!(!names.contains(&"compact") && names.contains(&"onclick"));
        assert_eq!(attribute_keywords(Name::IMG, "LOADING"), ["lazy", "eager"]);
        assert!(applies_to_input_type("name", "file") && !applies_to_input_type("value", "file"));
    }
}
