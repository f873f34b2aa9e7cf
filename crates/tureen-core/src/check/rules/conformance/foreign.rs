//! The content models of SVG and MathML inside a page.

use super::content_models::{ELEMENT_NOT_ALLOWED, INVALID_ELEMENT_NAME};
use super::open_elements::Inside;
use crate::check::draft::Draft;
use crate::check::intent::Element;
use crate::check::rules::near_miss::near_miss;
use crate::spec::content::Model;
use crate::spec::foreign::mixed_case_element;
use crate::spec::foreign_content::{MATH_ELEMENTS, Part, SVG_ELEMENTS};
use crate::spec::{Name, Namespace, Traits};

/// The model of the content of an element that plays this part in `language`.
pub fn model_of(part: Part, language: Model) -> Model {
    match part {
        Part::HtmlHolder => Model::Flow,
        Part::Token => Model::Phrasing,
        Part::Aside | Part::Annotation | Part::Opaque => Model::Unknown,
        _ => language,
    }
}

/// What a place in SVG or MathML allows, to follow "holds".
pub fn describe(inside: &Inside<'_>) -> &'static str {
    inside.part.describe().unwrap_or(inside.model.describe())
}

/// For an element of the language that its parent does not allow.
pub fn misplaced(element: Element<'_>, part: Option<Part>, inside: &Inside<'_>) -> Option<Draft> {
    let (shown, parent) = (element.show(), inside.parent?.show());
    let help = match part.and_then(Part::home) {
        Some(home) => format!("{shown} belongs {home}"),
        None => format!("{parent} holds {}", describe(inside)),
    };
    let message = format!("{shown} is not allowed in {parent}");
    Some(ELEMENT_NOT_ALLOWED.at(element.span(), message).help(help))
}

/// For an element that the language does not have.
pub fn stranger(element: Element<'_>, inside: &Inside<'_>) -> Option<Draft> {
    let (name, written) = (element.name(), element.lower_case_name());
    // Drawing programs keep their notes in elements such as `sodipodi:namedview`.
    if written.contains(':') {
        return None;
    }
    if name.is_html() || name.opens_namespace().is_some() {
        let is_ended_by_parser = name.is(Traits::LEAVES_FOREIGN)
            && matches!(inside.parent_name(), Name::SVG | Name::G | Name::MATH)
            && !element.tree().is_xml()
            && !element.tree().has_components();
        return misplaced(element, None, inside).filter(|_| !is_ended_by_parser);
    }
    let (elements, namespace, language) = match inside.model {
        Model::Svg => (SVG_ELEMENTS, Namespace::Svg, "an SVG"),
        _ => (MATH_ELEMENTS, Namespace::MathMl, "a MathML"),
    };
    let names = elements.iter().flat_map(|(_, names)| names.split(' '));
    let help = match near_miss(written, names).map(|it| it.meant) {
        Some(it) => format!("did you mean <{}>?", mixed_case_element(namespace, it).unwrap_or(it)),
        None => format!("{} holds {}", inside.parent?.show(), describe(inside)),
    };
    let message = format!("{} is not {language} element", element.show());
    Some(INVALID_ELEMENT_NAME.at(element.span(), message).help(help))
}
