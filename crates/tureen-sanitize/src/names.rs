//! How a policy names elements, attributes, classes and CSS properties.

use std::fmt;

use tureen_core::Namespace;

use crate::PolicyError;
use crate::error::refuse;

/// An element as a policy names it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ElementKey {
    /// `None` if the name was given alone, and so stands for any namespace.
    pub namespace: Option<Namespace>,
    /// In lower case. With a `*` at its end, it stands for the custom elements that start so.
    pub name: String,
}

impl ElementKey {
    pub fn new(namespace: Option<Namespace>, name: &str) -> ElementKey {
        ElementKey { namespace, name: name.to_ascii_lowercase() }
    }

    /// Reads `p`, `svg a`, `math mi` or `my-*`.
    pub fn parse(text: &str) -> Result<ElementKey, PolicyError> {
        let lower_case = text.to_ascii_lowercase();
        let (namespace, name) = match *lower_case.split_ascii_whitespace().collect::<Vec<_>>() {
            ["*-*"] => return Ok(ElementKey::new(None, "*")),
            [name @ "svg"] | ["svg", name] => (Some(Namespace::Svg), name),
            [name @ "math"] | ["math", name] => (Some(Namespace::MathMl), name),
            ["html", name] => (Some(Namespace::Html), name),
            [name] => (None, name),
            _ => (None, ""),
        };
        let is_pattern = namespace.is_none() && name.contains('-');
        let plain = name.strip_suffix('*').filter(|_| is_pattern).unwrap_or(name);
        if !plain.starts_with(|it: char| it.is_ascii_alphabetic()) || !is_name(plain) {
            refuse!("{text:?} does not name an element, as \"p\", \"svg a\" and \"my-*\" do");
        }
        Ok(ElementKey::new(namespace, name))
    }

    /// What the names of the custom elements start with, if the key stands for several.
    pub fn prefix(&self) -> Option<&str> {
        self.name.strip_suffix('*').filter(|_| self.namespace.is_none())
    }
}

impl fmt::Display for ElementKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}>", self.name.escape_debug())
    }
}

/// <https://html.spec.whatwg.org/multipage/custom-elements.html#valid-custom-element-name>
pub(crate) fn is_custom_element(name: &str) -> bool {
    const RESERVED: &str = "annotation-xml color-profile font-face font-face-src font-face-uri \
        font-face-format font-face-name missing-glyph";
    name.contains('-') && is_name(name) && !RESERVED.split(' ').any(|it| it == name)
}

fn is_name(text: &str) -> bool {
    let is_forbidden = |it: char| it.is_control() || " \"'<>/=,*".contains(it);
    !text.is_empty() && !text.contains(is_forbidden)
}

/// An attribute as a policy names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct AttributeKey {
    /// As it is written in a tag, in lower case. A `*` at its end stands for any ending.
    pub name: String,
    pub on: On,
}

/// `xlink:href` has a namespace on an SVG or MathML element and none on an HTML one, and `viewBox`
/// has its capital only in SVG. The standard's configurations tell these apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum On {
    AnyElement,
    Only(Namespace),
    Foreign,
}

impl AttributeKey {
    pub fn new(name: &str) -> AttributeKey {
        AttributeKey { name: name.to_ascii_lowercase(), on: On::AnyElement }
    }

    pub fn parse(text: &str) -> Result<AttributeKey, PolicyError> {
        if text != "*" && !is_name(text.strip_suffix('*').unwrap_or(text)) {
            refuse!("{text:?} does not name an attribute, as \"href\" and \"data-*\" do");
        }
        Ok(AttributeKey::new(text))
    }

    pub fn holds_in(&self, namespace: Namespace) -> bool {
        match self.on {
            On::AnyElement => true,
            On::Only(only) => only == namespace,
            On::Foreign => namespace != Namespace::Html,
        }
    }
}

/// A set of names, in which `data-*` stands for all that start with `data-`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    /// Sorted, each with its [`key`].
    whole: Vec<(u32, Box<str>)>,
    prefixes: Vec<Box<str>>,
}

/// The length and the first and last bytes, which tell most names apart.
#[inline]
fn key(name: &str) -> u32 {
    let byte = |byte: Option<&u8>| byte.copied().unwrap_or(0);
    let bytes = name.as_bytes();
    u32::from_be_bytes([0, bytes.len() as u8, byte(bytes.first()), byte(bytes.last())])
}

impl Names {
    pub fn new<'n>(names: impl IntoIterator<Item = &'n str>) -> Names {
        let mut set = Names::default();
        for name in names {
            match name.strip_suffix('*') {
                Some(prefix) => set.prefixes.push(prefix.into()),
                None => set.whole.push((key(name), name.into())),
            }
        }
        set.whole.sort_unstable();
        set
    }

    #[inline]
    pub fn contains(&self, name: &str) -> bool {
        self.position(name).is_some()
            || self.prefixes.iter().any(|prefix| name.starts_with(&**prefix))
    }

    /// The place of a name among those that have no `*`.
    #[inline]
    pub fn position(&self, name: &str) -> Option<usize> {
        let wanted = key(name);
        let start = self.whole.partition_point(|(key, _)| *key < wanted);
        match self.whole.get(start).filter(|(key, _)| *key == wanted)? {
            (_, first) if **first == *name => Some(start),
            _ => self.whole.binary_search_by(|(key, it)| (*key, &**it).cmp(&(wanted, name))).ok(),
        }
    }

    /// How many names have no `*`.
    pub fn count_whole(&self) -> usize {
        self.whole.len()
    }

    pub fn sieve(&self) -> Sieve {
        let mut sieve = Sieve([0; Sieve::LENGTHS]);
        for (_, name) in &self.whole {
            sieve.0[name.len() % Sieve::LENGTHS] |= Sieve::bit(name);
        }
        for prefix in &self.prefixes {
            let bits = if prefix.is_empty() { u32::MAX } else { Sieve::bit(prefix) };
            sieve.0.iter_mut().for_each(|letters| *letters |= bits);
        }
        sieve
    }
}

/// Rules out most names that are not in a set, by their length and first letter, in either case.
/// Most attributes of real pages are removed, so this saves most searches.
#[derive(Clone, Debug)]
pub(crate) struct Sieve([u32; Sieve::LENGTHS]);

impl Sieve {
    const LENGTHS: usize = 16;

    #[inline]
    fn bit(name: &str) -> u32 {
        1 << (name.bytes().next().unwrap_or(0) & 0b1_1111)
    }

    #[inline]
    pub fn may_contain(&self, name: &str) -> bool {
        self.0[name.len() % Sieve::LENGTHS] & Sieve::bit(name) != 0
    }
}
