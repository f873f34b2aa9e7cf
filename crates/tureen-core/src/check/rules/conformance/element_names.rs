//! What kind of element a name that HTML does not know in advance stands for.

use crate::check::intent::Element;
use crate::spec;
use crate::spec::foreign_content::{MATH_ELEMENTS, Part, SVG_ELEMENTS};

/// SVG and MathML have these, so they cannot be custom elements.
#[rustfmt::skip]
const RESERVED: [&str; 8] = [
    "annotation-xml", "color-profile", "font-face", "font-face-src", "font-face-uri",
    "font-face-format", "font-face-name", "missing-glyph",
];

/// What a name is where HTML is expected.
#[derive(Clone, Copy, PartialEq)]
pub enum InHtml {
    Element,
    Custom,
    /// `obsolete-element` or `unknown-element` reports it.
    ObsoleteOrUnknown,
    Reserved,
    Prefixed,
    /// It is only SVG's or MathML's.
    Foreign,
}

/// The answers by [`spec::Name::index`], so that each name is judged once.
#[derive(Default)]
pub struct ElementNames {
    in_html: Vec<Option<InHtml>>,
    in_svg: Vec<Option<Option<Part>>>,
    in_math: Vec<Option<Option<Part>>>,
}

impl ElementNames {
    #[inline]
    pub fn in_html(&mut self, element: Element<'_>) -> InHtml {
        remembered(&mut self.in_html, element, |name| match name {
            _ if spec::obsolete_advice(name).is_some() => InHtml::ObsoleteOrUnknown,
            _ if element.name().is_html() => InHtml::Element,
            _ if element.name().opens_namespace().is_some() => InHtml::Element,
            _ if RESERVED.contains(&name) => InHtml::Reserved,
            _ if name.contains('-') => InHtml::Custom,
            _ if name.contains(':') => InHtml::Prefixed,
            _ if element.name().is_only_foreign(name) => InHtml::Foreign,
            _ => InHtml::ObsoleteOrUnknown,
        })
    }

    #[inline]
    pub fn in_svg(&mut self, element: Element<'_>) -> Option<Part> {
        remembered(&mut self.in_svg, element, |name| Part::find(SVG_ELEMENTS, name))
    }

    #[inline]
    pub fn in_math(&mut self, element: Element<'_>) -> Option<Part> {
        remembered(&mut self.in_math, element, |name| Part::find(MATH_ELEMENTS, name))
    }
}

#[inline]
fn remembered<T: Copy>(
    answers: &mut Vec<Option<T>>,
    element: Element<'_>,
    judge: impl FnOnce(&str) -> T,
) -> T {
    let index = element.name().index();
    if index >= answers.len() {
        answers.resize(spec::Name::KNOWN_COUNT.max(index + 1), None);
    }
    *answers[index].get_or_insert_with(|| judge(element.lower_case_name()))
}
