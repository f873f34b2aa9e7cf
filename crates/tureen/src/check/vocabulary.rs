//! What the checker knows about element names, beyond what the parser needs.

use crate::names::{Name, Namespace, Traits, foreign};

/// Whether HTML has, or once had, an element of this known name.
pub(super) fn is_html(name: Name) -> bool {
    (Name::A.key()..=Name::XMP.key()).contains(&name.key()) && name != Name::IMAGE
}

/// Whether the name is HTML's, and neither SVG's nor MathML's.
pub(super) fn is_only_html(name: Name) -> bool {
    is_html(name)
        && !matches!(name, Name::A | Name::SCRIPT | Name::STYLE | Name::TITLE | Name::FONT)
}

#[rustfmt::skip]
const OTHER_FOREIGN: &[&str] = &[
    "animate", "filter", "marker", "metadata", "mpath", "pattern", "set", "view", "maction",
    "menclose", "merror", "mfenced", "mfrac", "mmultiscripts", "mover", "mpadded", "mprescripts",
    "mroot", "mspace", "msqrt", "mstyle", "msub", "msubsup", "msup", "mtable", "mtd", "mtr",
    "munder", "munderover",
];

/// Whether the name is SVG's or MathML's alone, so that a snippet may start with it.
pub(super) fn is_only_foreign(name: Name, text: &str) -> bool {
    !is_html(name)
        && (name.key() < Name::KNOWN_KEYS
            || OTHER_FOREIGN.contains(&text)
            || foreign::mixed_case_element(Namespace::Svg, text).is_some())
}

pub(super) fn has_optional_end(name: Name) -> bool {
    name.is(Traits::IMPLIED_END | Traits::TABLE_PART) || is_skeleton(name)
}

pub(super) fn is_skeleton(name: Name) -> bool {
    matches!(name, Name::HTML | Name::HEAD | Name::BODY)
}

pub(super) fn is_row_group(name: Name) -> bool {
    matches!(name, Name::TBODY | Name::THEAD | Name::TFOOT)
}

pub(super) fn holds_only_table_parts(name: Name) -> bool {
    is_row_group(name) || matches!(name, Name::TABLE | Name::TR | Name::COLGROUP)
}

pub(super) fn cannot_nest(name: Name) -> bool {
    matches!(name, Name::A | Name::BUTTON | Name::FORM | Name::SELECT | Name::NOBR)
}

pub(super) fn holds_only_phrasing(name: Name) -> bool {
    name.is(Traits::HEADING)
        || name.is(Traits::FORMATTING) && !matches!(name, Name::A | Name::FONT)
        || matches!(name, Name::SPAN | Name::LABEL | Name::BUTTON | Name::SUB | Name::SUP)
}

/// Whether the start tag ends an open paragraph.
pub(super) fn ends_paragraph(name: Name) -> bool {
    name.is(Traits::GROUPING | Traits::HEADING)
        || matches!(name, Name::FORM | Name::HR | Name::PRE | Name::TABLE | Name::LISTING)
        || matches!(name, Name::LI | Name::DD | Name::DT | Name::XMP | Name::PLAINTEXT)
}

/// What to use in place of an obsolete element.
///
/// <https://html.spec.whatwg.org/multipage/obsolete.html#non-conforming-features>
pub(super) fn successor(name: &str) -> Option<&'static str> {
    Some(match name {
        "acronym" => "use <abbr>",
        "applet" | "noembed" => "use <embed> or <object>",
        "bgsound" => "use <audio>",
        "dir" => "use <ul>",
        "frame" | "frameset" | "noframes" => "use <iframe> and CSS",
        "isindex" => "use a <form> with a text field",
        "keygen" => "use the Web Cryptography API",
        "listing" | "xmp" | "plaintext" => "use <pre> and <code>",
        "menuitem" => "handle the contextmenu event in a script",
        "nextid" => "remove it",
        "param" => "use the data attribute of <object>",
        "rb" | "rtc" => "put the text straight into <ruby>",
        "strike" => "use <del> or <s>",
        "tt" => "use <code>, <kbd> or CSS",
        "basefont" | "big" | "blink" | "center" | "font" | "marquee" | "multicol" | "nobr"
        | "spacer" => "use CSS",
        _ => return None,
    })
}

/// Whether one slip of the fingers turns one name into the other.
pub(super) fn is_one_slip_apart(a: &str, b: &str) -> bool {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    match (&a[same..], &b[same..]) {
        _ if a.len().max(b.len()) < 2 => false,
        ([], []) => false,
        ([a0, a1, a @ ..], [b0, b1, b @ ..]) if (a0, a1, a) == (b1, b0, b) => true,
        (a, b) => a.get(1..) == Some(b) || b.get(1..) == Some(a) || a.get(1..) == b.get(1..),
    }
}
