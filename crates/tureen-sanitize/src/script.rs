//! What can run script, and so is removed under every policy that is not called unsafe.
//!
//! <https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#sanitization-constants>

use tureen_core::render::ElementName;
use tureen_core::{Namespace, Node};

/// The elements of the standard's baseline configuration.
pub(crate) const UNSAFE_ELEMENTS: [(Namespace, &str); 8] = [
    (Namespace::Html, "base"),
    (Namespace::Html, "embed"),
    (Namespace::Html, "frame"),
    (Namespace::Html, "iframe"),
    (Namespace::Html, "object"),
    (Namespace::Html, "script"),
    (Namespace::Svg, "script"),
    (Namespace::Svg, "use"),
];

pub(crate) const SCRIPT_SCHEMES: [&str; 2] = ["javascript", "vbscript"];

/// Whether the attribute leads to a page or submits to one, which runs a `javascript:` URL. These
/// are the standard's "navigating URL attributes", with the `href` of any MathML element.
pub(crate) fn navigates(element: Node<'_>, attribute: &str) -> bool {
    let name = element.element_name();
    match (attribute, name.namespace()) {
        ("href", Namespace::Html) => matches!(name, ElementName::A | ElementName::AREA),
        ("href" | "xlink:href", Namespace::Svg) => {
            name.in_namespace(Namespace::Html) == ElementName::A
        }
        ("href" | "xlink:href", Namespace::MathMl) => true,
        ("action", _) => name == ElementName::FORM,
        ("formaction", _) => matches!(name, ElementName::BUTTON | ElementName::INPUT),
        _ => false,
    }
}

/// Whether the attribute loads a page into the element, which runs a `javascript:` URL too.
pub(crate) fn embeds(element: Node<'_>, attribute: &str) -> bool {
    match element.element_name() {
        ElementName::IFRAME | ElementName::FRAME | ElementName::EMBED => attribute == "src",
        ElementName::OBJECT => attribute == "data",
        _ => false,
    }
}

/// Whether the attribute makes an SVG animation set a link's URL, which no check would then see.
/// The standard lists `href` and `xlink:href`. Browsers take any prefix that is bound to XLink.
pub(crate) fn animates_url(element: Node<'_>, attribute: &str, value: &str) -> bool {
    attribute == "attributename"
        && element.namespace() == Some(Namespace::Svg)
        && matches!(element.name(), "animate" | "animateTransform" | "set")
        && value.rsplit(':').next() == Some("href")
}

/// Whether the attribute of a `meta` names ISO-2022-JP. In that encoding an escape character hides
/// the quotes and brackets after it, so a browser would find other tags than we did.
pub(crate) fn hides_markup(element: Node<'_>, attribute: &str, value: &str) -> bool {
    element.element_name() == ElementName::META
        && (attribute == "charset" || attribute == "content" && element.has_attribute("http-equiv"))
        && ["iso-2022-jp", "csiso2022jp"].iter().any(|it| value.to_ascii_lowercase().contains(it))
}
