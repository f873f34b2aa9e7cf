//! Which attributes hold URLs, and in what syntax.

use crate::names::Name;
use crate::{Document, Namespace, Node, probe};

const LONGEST_NAME: usize = "marker-start".len();

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds {
    /// One URL. An empty one refers to nothing.
    Url,
    /// One URL, which leads to the page itself if it is empty.
    Hyperlink,
    /// One URL, to which the page's `base` does not apply.
    Base,
    /// One URL, of which a lone fragment names a part of the page whatever its `base`.
    SvgReference,
    Words,
    Srcset,
    Refresh,
    Declarations,
    /// The value of one CSS property, as an attribute of SVG.
    Presentation,
    Page,
}

const URL_PROPERTIES: [&str; 16] = [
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

/// Rules out most attributes, such as `class`, by the length and the first letter of the name.
#[inline]
pub(super) fn may_hold_urls(name: &[u8]) -> bool {
    const fn letters(mut all: &[u8]) -> u32 {
        let mut set = 0;
        while let [first, rest @ ..] = all {
            (set, all) = (set | 1 << (*first & 31), rest);
        }
        set
    }
    const BY_LENGTH: [u32; LONGEST_NAME + 1] = [
        0,
        0,
        0,
        letters(b"s"),
        letters(b"cdfhmp"),
        letters(b"s"),
        letters(b"acfps"),
        letters(b"c"),
        letters(b"lm"),
        letters(b"c"),
        letters(b"bfmx"),
        letters(b"i"),
        letters(b"m"),
    ];
    let first = name.first().map_or(0, |first| first & 31);
    probe::plain() || BY_LENGTH.get(name.len()).is_some_and(|set| set >> first & 1 == 1)
}

pub(super) fn holds(element: Node<'_>, written: &[u8]) -> Option<Holds> {
    let mut buffer = [0; LONGEST_NAME];
    let attribute = buffer.get_mut(..written.len())?;
    attribute.iter_mut().zip(written).for_each(|(to, from)| *to = from.to_ascii_lowercase());
    let (attribute, name) = (&*attribute, element.record().name);
    Some(match (attribute, name.namespace()) {
        (b"style", _) => Holds::Declarations,
        (_, Namespace::Html) => return in_html(element, attribute),
        (b"href" | b"xlink:href", _) if name.local() == Name::A => Holds::Hyperlink,
        (b"ping", _) if name.local() == Name::A => Holds::Words,
        (b"href" | b"xlink:href", Namespace::Svg) => Holds::SvgReference,
        (b"href" | b"xlink:href", _) => Holds::Url,
        (
            b"fill" | b"stroke" | b"filter" | b"mask" | b"clip-path" | b"cursor" | b"marker-start"
            | b"marker-mid" | b"marker-end",
            Namespace::Svg,
        ) => Holds::Presentation,
        _ => return None,
    })
}

fn in_html(element: Node<'_>, attribute: &[u8]) -> Option<Holds> {
    Some(match (attribute, element.record().name) {
        (b"href", Name::A | Name::AREA) => Holds::Hyperlink,
        (b"href", Name::BASE) => Holds::Base,
        (b"ping", Name::A | Name::AREA) => Holds::Words,
        (b"srcset", Name::IMG | Name::SOURCE) | (b"imagesrcset", Name::LINK) => Holds::Srcset,
        (b"srcdoc", Name::IFRAME) => Holds::Page,
        (b"src", Name::INPUT) if element.attribute_is("type", "image") => Holds::Url,
        (b"src", Name::IMG | Name::SCRIPT | Name::IFRAME | Name::FRAME | Name::EMBED)
        | (b"src", Name::AUDIO | Name::VIDEO | Name::SOURCE | Name::TRACK | Name::BGSOUND)
        | (b"href", Name::LINK)
        | (b"action", Name::FORM)
        | (b"formaction", Name::BUTTON | Name::INPUT)
        | (b"poster", Name::VIDEO)
        | (b"data", Name::OBJECT)
        | (b"cite", Name::BLOCKQUOTE | Name::Q | Name::INS | Name::DEL)
        | (b"longdesc", Name::IMG | Name::IFRAME | Name::FRAME)
        | (b"manifest", Name::HTML)
        | (b"background", Name::BODY | Name::TABLE | Name::TR | Name::TD | Name::TH)
        | (b"background", Name::THEAD | Name::TBODY | Name::TFOOT | Name::COL | Name::COLGROUP) => {
            Holds::Url
        }
        (b"content", Name::META) if element.attribute_is("http-equiv", "refresh") => Holds::Refresh,
        (b"content", Name::META) if names_url_property(element) => Holds::Url,
        _ => return None,
    })
}

/// Open Graph asks for `property` and Twitter for `name`, and pages use each for both.
fn names_url_property(meta: Node<'_>) -> bool {
    let is_url = |word: &str| URL_PROPERTIES.iter().any(|it| it.eq_ignore_ascii_case(word));
    let mut values = ["property", "name"].into_iter().filter_map(|name| meta.attribute(name));
    values.any(|value| value.split_ascii_whitespace().any(is_url))
}

pub(super) fn is_style_sheet(element: Node<'_>) -> bool {
    let name = element.record().name;
    let is_css = |kind: &str| kind.is_empty() || kind.eq_ignore_ascii_case("text/css");
    name.local() == Name::STYLE
        && name.namespace() != Namespace::MathMl
        && element.attribute("type").is_none_or(|kind| is_css(&kind))
}

/// Whether the document is a snippet for a `style` element.
pub(super) fn is_only_css(document: &Document) -> bool {
    document.parser.context.as_ref().is_some_and(|(_, name)| &**name == "style")
}
