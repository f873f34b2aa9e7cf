//! The public face of [`Name`]. Its constants for HTML come from `table.rs`.

use std::sync::LazyLock;

use super::{Name, Namespace, Traits, table};

/// An element's name and namespace as one small integer, to compare or to `match` on.
///
/// ```
/// use tureen::{Document, render::ElementName};
///
/// let document = Document::parse("<h1>Pho</h1><a href=/></a><svg><a href=/></a></svg>")?;
/// let kinds = document.nodes().filter_map(|node| match node.element_name() {
///     ElementName::A | ElementName::AREA => Some("link"),
///     ElementName::SVG => Some("drawing"),
///     name if name.is_heading() => Some("heading"),
///     _ => None,
/// });
/// assert_eq!(kinds.collect::<Vec<_>>(), ["heading", "link", "drawing"]);
/// # Ok::<(), tureen::Error>(())
/// ```
///
/// The constants, and whatever [`ElementName::known`] gives, mean the same in every document.
/// Any other name, such as a custom element's, is numbered by its document and must be compared
/// only with names from that document. [`Document::element_name`](crate::Document::element_name)
/// looks those up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ElementName(pub(crate) Name);

impl ElementName {
    /// What every node that is not an element has.
    pub const NONE: ElementName = ElementName(Name::NONE);
    /// `<svg>`, in the SVG namespace.
    pub const SVG: ElementName = ElementName(Name::SVG.within(Namespace::Svg));
    /// `<math>`, in the MathML namespace.
    pub const MATH: ElementName = ElementName(Name::MATH.within(Namespace::MathMl));

    /// The name, in any letter case, if it is known without a document: HTML's elements and the
    /// common ones of SVG and MathML are.
    pub fn known(namespace: Namespace, name: &str) -> Option<ElementName> {
        table::find(&name.to_ascii_lowercase()).map(|name| ElementName(name.within(namespace)))
    }

    /// The namespace. For [`ElementName::NONE`] it is HTML.
    #[inline]
    pub const fn namespace(self) -> Namespace {
        self.0.namespace()
    }

    /// The same spelling in another namespace.
    #[inline]
    #[must_use]
    #[doc(hidden)]
    pub const fn in_namespace(self, namespace: Namespace) -> ElementName {
        ElementName(self.0.within(namespace))
    }

    /// A small number that differs for each name and namespace, for a table with a slot for each.
    /// It may change between versions, so do not store it.
    #[inline]
    #[doc(hidden)]
    pub const fn index(self) -> usize {
        self.0.key()
    }

    /// Whether it is `h1` to `h6`.
    #[inline]
    pub fn is_heading(self) -> bool {
        self.0.is(Traits::HEADING)
    }

    /// Whether it has no content and no end tag, like `img`.
    #[inline]
    pub fn is_void(self) -> bool {
        self.0.is(Traits::VOID)
    }

    /// Whether, by default, it parts the text before it from the text after it: a block, a part
    /// of a table, or `br`.
    #[inline]
    #[doc(hidden)]
    pub fn parts_text(self) -> bool {
        static ANSWERS: LazyLock<[bool; Name::KNOWN_KEYS]> = LazyLock::new(|| {
            let mut answers = [false; Name::KNOWN_KEYS];
            Name::known()
                .for_each(|name| answers[name.key()] = name.default_display().ends_lines());
            answers
        });
        ANSWERS.get(self.index()).is_some_and(|&answer| answer)
    }

    /// Whether its text is written without escapes, like that of `script` and `style`. With
    /// scripting on, that also goes for `noscript`, for which this is false.
    #[inline]
    pub fn is_raw_text(self) -> bool {
        self.0.is(Traits::RAW_TEXT)
    }
}

impl std::fmt::Debug for ElementName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match table::TEXTS.get(self.0.index()) {
            Some(text) => write!(f, "{:?} {text:?}", self.namespace()),
            None => write!(f, "{:?} #{}", self.namespace(), self.0.index()),
        }
    }
}
