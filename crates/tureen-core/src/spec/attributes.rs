//! What the value of each attribute is: a URL, CSS, a script and so on.
//!
//! The table is keyed by names alone, so it serves code that has no tree, such as the checker.
//!
//! <https://html.spec.whatwg.org/multipage/indices.html#attributes-3>

use std::borrow::Cow;

use self::On::{AnyElement, Foreign, ForeignAnchor, Html, HtmlElements, MetaIf, Svg};
use self::ValueKind::{
    Boolean, Css, CssValue, IdReference, IdReferences, Refresh, Script, Srcset, Url, UrlList,
};
use super::{Name, Namespace};
use crate::probe;

/// What an attribute's value is, where it is more than text, a number or a keyword.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueKind {
    /// One URL, as in `href`.
    Url,
    /// URLs with whitespace between them, as in `ping`.
    UrlList,
    /// Images with their sizes, as in `srcset`.
    Srcset,
    /// A delay and a URL, as in the `content` of `<meta http-equiv=refresh>`.
    Refresh,
    /// CSS declarations, as in `style`.
    Css,
    /// The value of one CSS property that takes a URL, as in SVG's `fill`.
    CssValue,
    /// An event handler. Every name that starts with `on` counts, as browsers keep adding more.
    Script,
    /// A whole page, as in `srcdoc`.
    Html,
    /// Nothing: only the attribute's presence counts, as with `disabled`.
    Boolean,
    /// The `id` of an element, as in a label's `for`.
    IdReference,
    /// Several ids with whitespace between them, as in `headers`.
    IdReferences,
}

/// The elements on which a row of the table holds.
#[derive(Clone, Copy)]
enum On {
    AnyElement,
    HtmlElements,
    Html(&'static [Name]),
    Svg,
    /// SVG and MathML.
    Foreign,
    ForeignAnchor,
    /// A `meta` on which this attribute has one of these values.
    MetaIf(&'static str, Values),
}

#[derive(Clone, Copy)]
enum Values {
    Exactly(&'static str),
    AnyWordOf(&'static [&'static str]),
}

type Row = (&'static str, On, ValueKind);

const MEDIA: On = Html(&[Name::AUDIO, Name::VIDEO]);
const SUBMITTERS: On = Html(&[Name::BUTTON, Name::INPUT]);

/// The attributes that hold URLs. The rows are searched in order, so the commonest come first.
#[rustfmt::skip]
const HOLDING_URLS: &[Row] = &[
    ("href", Html(&[Name::A, Name::LINK, Name::AREA, Name::BASE]), Url),
    ("src", Html(&[Name::IMG, Name::SCRIPT, Name::IFRAME, Name::FRAME, Name::EMBED, Name::INPUT,
        Name::AUDIO, Name::VIDEO, Name::SOURCE, Name::TRACK, Name::BGSOUND]), Url),
    ("style", AnyElement, Css),
    ("srcset", Html(&[Name::IMG, Name::SOURCE]), Srcset),
    ("fill", Svg, CssValue),
    ("content", MetaIf("http-equiv", Values::Exactly("refresh")), Refresh),
    // Open Graph asks for `property` and Twitter for `name`, and pages use each for both.
    ("content", MetaIf("property", Values::AnyWordOf(URL_PROPERTIES)), Url),
    ("content", MetaIf("name", Values::AnyWordOf(URL_PROPERTIES)), Url),
    ("href", Foreign, Url),
    ("xlink:href", Foreign, Url),
    ("stroke", Svg, CssValue),
    ("action", Html(&[Name::FORM]), Url),
    ("background", Html(&[Name::BODY, Name::TABLE, Name::TR, Name::TD, Name::TH, Name::THEAD,
        Name::TBODY, Name::TFOOT, Name::COL, Name::COLGROUP]), Url),
    ("cite", Html(&[Name::BLOCKQUOTE, Name::Q, Name::INS, Name::DEL]), Url),
    ("clip-path", Svg, CssValue),
    ("cursor", Svg, CssValue),
    ("data", Html(&[Name::OBJECT]), Url),
    ("filter", Svg, CssValue),
    ("formaction", SUBMITTERS, Url),
    ("imagesrcset", Html(&[Name::LINK]), Srcset),
    ("longdesc", Html(&[Name::IMG, Name::IFRAME, Name::FRAME]), Url),
    ("manifest", Html(&[Name::HTML]), Url),
    ("marker-end", Svg, CssValue),
    ("marker-mid", Svg, CssValue),
    ("marker-start", Svg, CssValue),
    ("mask", Svg, CssValue),
    ("ping", Html(&[Name::A, Name::AREA]), UrlList),
    ("ping", ForeignAnchor, UrlList),
    ("poster", Html(&[Name::VIDEO]), Url),
    ("srcdoc", Html(&[Name::IFRAME]), ValueKind::Html),
];

/// The rest of the table.
#[rustfmt::skip]
const HOLDING_NO_URLS: &[Row] = &[
    ("allowfullscreen", Html(&[Name::IFRAME]), Boolean),
    ("alpha", Html(&[Name::INPUT]), Boolean),
    ("aria-activedescendant", AnyElement, IdReference),
    ("aria-controls", AnyElement, IdReferences),
    ("aria-describedby", AnyElement, IdReferences),
    ("aria-details", AnyElement, IdReferences),
    ("aria-errormessage", AnyElement, IdReferences),
    ("aria-flowto", AnyElement, IdReferences),
    ("aria-labelledby", AnyElement, IdReferences),
    ("aria-owns", AnyElement, IdReferences),
    ("async", Html(&[Name::SCRIPT]), Boolean),
    ("autofocus", AnyElement, Boolean),
    ("autoplay", MEDIA, Boolean),
    ("checked", Html(&[Name::INPUT]), Boolean),
    ("commandfor", Html(&[Name::BUTTON]), IdReference),
    ("controls", Html(&[Name::AUDIO, Name::VIDEO, Name::IMG]), Boolean),
    ("default", Html(&[Name::TRACK]), Boolean),
    ("defer", Html(&[Name::SCRIPT]), Boolean),
    ("disabled", Html(&[Name::BUTTON, Name::INPUT, Name::OPTGROUP, Name::OPTION, Name::SELECT,
        Name::TEXTAREA, Name::FIELDSET, Name::LINK]), Boolean),
    ("for", Html(&[Name::LABEL]), IdReference),
    ("for", Html(&[Name::OUTPUT]), IdReferences),
    ("form", Html(&[Name::BUTTON, Name::FIELDSET, Name::INPUT, Name::OBJECT, Name::OUTPUT,
        Name::SELECT, Name::TEXTAREA]), IdReference),
    ("formnovalidate", SUBMITTERS, Boolean),
    ("headers", Html(&[Name::TD, Name::TH]), IdReferences),
    ("headingreset", HtmlElements, Boolean),
    ("inert", HtmlElements, Boolean),
    ("ismap", Html(&[Name::IMG]), Boolean),
    ("itemref", HtmlElements, IdReferences),
    ("itemscope", HtmlElements, Boolean),
    ("list", Html(&[Name::INPUT]), IdReference),
    ("loop", MEDIA, Boolean),
    ("multiple", Html(&[Name::INPUT, Name::SELECT]), Boolean),
    ("muted", MEDIA, Boolean),
    ("nomodule", Html(&[Name::SCRIPT]), Boolean),
    ("novalidate", Html(&[Name::FORM]), Boolean),
    ("open", Html(&[Name::DETAILS, Name::DIALOG]), Boolean),
    ("playsinline", Html(&[Name::VIDEO]), Boolean),
    ("popovertarget", SUBMITTERS, IdReference),
    ("readonly", Html(&[Name::INPUT, Name::TEXTAREA]), Boolean),
    ("required", Html(&[Name::INPUT, Name::SELECT, Name::TEXTAREA]), Boolean),
    ("reversed", Html(&[Name::OL]), Boolean),
    ("selected", Html(&[Name::OPTION]), Boolean),
    ("shadowrootclonable", Html(&[Name::TEMPLATE]), Boolean),
    ("shadowrootcustomelementregistry", Html(&[Name::TEMPLATE]), Boolean),
    ("shadowrootdelegatesfocus", Html(&[Name::TEMPLATE]), Boolean),
    ("shadowrootserializable", Html(&[Name::TEMPLATE]), Boolean),
];

/// The properties of Open Graph and of Twitter's cards whose `content` is a URL.
const URL_PROPERTIES: &[&str] = &[
    "og:url",
    "og:image",
    "og:image:url",
    "og:image:secure_url",
    "og:video",
    "og:video:url",
    "og:video:secure_url",
    "og:audio",
    "og:audio:url",
    "og:audio:secure_url",
    "og:see_also",
    "twitter:url",
    "twitter:image",
    "twitter:image:src",
    "twitter:player",
    "twitter:player:stream",
];

/// What the value of `attribute`, in any letter case, is on `element`.
///
/// `value_of` gives the element's other attributes, on which the `content` of a `meta` depends.
pub(crate) fn value_kind<'v>(
    element: Name,
    attribute: &[u8],
    value_of: impl Fn(&str) -> Option<Cow<'v, str>>,
) -> Option<ValueKind> {
    if let [b'o' | b'O', b'n' | b'N', _, ..] = attribute {
        return Some(Script);
    }
    look_up(HOLDING_URLS, element, attribute, &value_of)
        .or_else(|| look_up(HOLDING_NO_URLS, element, attribute, &value_of))
}

/// HTML's own booleans and references to ids, each with its elements unless it is global.
pub(super) fn of_html_without_urls()
-> impl Iterator<Item = (&'static str, Option<&'static [Name]>, ValueKind)> {
    let rows = HOLDING_NO_URLS.iter().filter(|(name, ..)| !name.starts_with("aria-"));
    rows.map(|&(name, on, kind)| {
        (name, if let Html(names) = on { Some(names) } else { None }, kind)
    })
}

/// Like [`value_kind`], but faster, and only for the kinds that can hold a URL.
#[inline]
pub(crate) fn url_kind<'v>(
    element: Name,
    attribute: &[u8],
    value_of: impl Fn(&str) -> Option<Cow<'v, str>>,
) -> Option<ValueKind> {
    may_hold_urls(*attribute.first()?, attribute.len())
        .then(|| look_up(HOLDING_URLS, element, attribute, &value_of))?
}

/// Rules out most attributes, such as `class`, by the length and the first letter of the name.
#[inline]
pub(crate) fn may_hold_urls(first: u8, length: usize) -> bool {
    /// For each length of name, the set of first letters. A longer name would not compile.
    const FIRST_LETTERS: [u32; 16] = {
        let (mut sets, mut rows) = ([0; 16], HOLDING_URLS);
        while let [(name, ..), rest @ ..] = rows {
            sets[name.len()] |= letter_bit(name.as_bytes()[0]);
            rows = rest;
        }
        sets
    };
    probe::plain() || FIRST_LETTERS.get(length).is_some_and(|set| set & letter_bit(first) != 0)
}

/// The low five bits of an ASCII letter are its place in the alphabet, in either case.
const fn letter_bit(letter: u8) -> u32 {
    1 << (letter & 0b1_1111)
}

#[inline]
fn look_up<'v>(
    rows: &[Row],
    element: Name,
    attribute: &[u8],
    value_of: &dyn Fn(&str) -> Option<Cow<'v, str>>,
) -> Option<ValueKind> {
    let is_same = |(name, written): (u8, &u8)| name == written.to_ascii_lowercase();
    let is_named =
        |name: &str| name.len() == attribute.len() && name.bytes().zip(attribute).all(is_same);
    let row = rows.iter().find(|(name, on, _)| is_named(name) && on.covers(element, value_of))?;
    Some(row.2)
}

impl On {
    #[inline]
    fn covers<'v>(&self, element: Name, value_of: &dyn Fn(&str) -> Option<Cow<'v, str>>) -> bool {
        let is_html = element.namespace() == Namespace::Html;
        match *self {
            AnyElement => true,
            HtmlElements => is_html,
            Html(names) => names.contains(&element),
            Svg => element.namespace() == Namespace::Svg,
            Foreign => !is_html,
            ForeignAnchor => !is_html && element.local() == Name::A,
            MetaIf(other, values) => {
                element == Name::META && value_of(other).is_some_and(|it| values.include(&it))
            }
        }
    }
}

impl Values {
    fn include(self, value: &str) -> bool {
        match self {
            Values::Exactly(wanted) => value.eq_ignore_ascii_case(wanted),
            Values::AnyWordOf(wanted) => value
                .split_ascii_whitespace()
                .any(|word| wanted.iter().any(|it| it.eq_ignore_ascii_case(word))),
        }
    }
}
