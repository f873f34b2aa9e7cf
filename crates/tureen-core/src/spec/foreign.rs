//! The mixed-case names and the namespaced attributes of SVG and MathML.
//!
//! The standard adjusts these on the token. We keep names in lower case and adjust on reading.

use super::Namespace;

#[rustfmt::skip]
const SVG_ELEMENTS: &[&str] = &[
    "altGlyph", "altGlyphDef", "altGlyphItem", "animateColor", "animateMotion",
    "animateTransform", "clipPath", "feBlend", "feColorMatrix", "feComponentTransfer",
    "feComposite", "feConvolveMatrix", "feDiffuseLighting", "feDisplacementMap", "feDistantLight",
    "feDropShadow", "feFlood", "feFuncA", "feFuncB", "feFuncG", "feFuncR", "feGaussianBlur",
    "feImage", "feMerge", "feMergeNode", "feMorphology", "feOffset", "fePointLight",
    "feSpecularLighting", "feSpotLight", "feTile", "feTurbulence", "foreignObject", "glyphRef",
    "linearGradient", "radialGradient", "textPath",
];

#[rustfmt::skip]
pub(crate) const SVG_ATTRIBUTES: &[&str] = &[
    "attributeName", "attributeType", "baseFrequency", "baseProfile", "calcMode", "clipPathUnits",
    "diffuseConstant", "edgeMode", "filterUnits", "glyphRef", "gradientTransform",
    "gradientUnits", "kernelMatrix", "kernelUnitLength", "keyPoints", "keySplines", "keyTimes",
    "lengthAdjust", "limitingConeAngle", "markerHeight", "markerUnits", "markerWidth",
    "maskContentUnits", "maskUnits", "numOctaves", "pathLength", "patternContentUnits",
    "patternTransform", "patternUnits", "pointsAtX", "pointsAtY", "pointsAtZ", "preserveAlpha",
    "preserveAspectRatio", "primitiveUnits", "refX", "refY", "repeatCount", "repeatDur",
    "requiredExtensions", "requiredFeatures", "specularConstant", "specularExponent",
    "spreadMethod", "startOffset", "stdDeviation", "stitchTiles", "surfaceScale",
    "systemLanguage", "tableValues", "targetX", "targetY", "textLength", "viewBox", "viewTarget",
    "xChannelSelector", "yChannelSelector", "zoomAndPan",
];

#[rustfmt::skip]
const NAMESPACED_ATTRIBUTES: &[&str] = &[
    "xlink:actuate", "xlink:arcrole", "xlink:href", "xlink:role", "xlink:show", "xlink:title",
    "xlink:type", "xml:lang", "xml:space", "xmlns", "xmlns:xlink",
];

/// The elements of SVG and MathML that are neither known in advance nor in mixed case.
#[rustfmt::skip]
const RARE_ELEMENTS: &[&str] = &[
    "animate", "filter", "marker", "metadata", "mpath", "pattern", "set", "view", "maction",
    "menclose", "merror", "mfenced", "mfrac", "mmultiscripts", "mover", "mpadded", "mprescripts",
    "mroot", "mspace", "msqrt", "mstyle", "msub", "msubsup", "msup", "mtable", "mtd", "mtr",
    "munder", "munderover",
];

/// Whether SVG or MathML has an element of this name, for a name that is not known in advance.
#[allow(dead_code)]
pub(super) fn is_rare_element(lower_case: &str) -> bool {
    RARE_ELEMENTS.contains(&lower_case) || mixed_case_element(Namespace::Svg, lower_case).is_some()
}

fn find(names: &[&'static str], name: &str) -> Option<&'static str> {
    names.iter().copied().find(|known| known.eq_ignore_ascii_case(name))
}

/// The spelling of an element's name, if it is not all lower case.
pub(crate) fn mixed_case_element(namespace: Namespace, name: &str) -> Option<&'static str> {
    (namespace == Namespace::Svg && name.len() >= 6).then(|| find(SVG_ELEMENTS, name)).flatten()
}

/// The spelling of an attribute's name on an element of `namespace`, if it is not all lower case.
#[inline]
pub(crate) fn mixed_case_attribute(namespace: Namespace, name: &str) -> Option<&'static str> {
    match namespace {
        Namespace::Html => None,
        // The commonest are `d`, `x` and `cy`.
        Namespace::Svg if name.len() < "refX".len() => None,
        Namespace::Svg => find(SVG_ATTRIBUTES, name),
        Namespace::MathMl => find(&["definitionURL"], name),
    }
}

/// The local name of an attribute that has a namespace of its own: `href` for `xlink:href`.
#[inline]
pub(crate) fn namespaced_attribute(namespace: Namespace, name: &str) -> Option<&'static str> {
    if namespace == Namespace::Html {
        return None;
    }
    find(NAMESPACED_ATTRIBUTES, name).and_then(|name| name.rsplit(':').next())
}
