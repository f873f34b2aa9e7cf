//! What an element's own `style` attribute says. Style sheets are not read.

use tureen_core::Node;
use tureen_core::render::ElementName;

/// How a `style` attribute hides its element.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hiding {
    /// `display: none`
    Removed,
    /// `visibility: hidden`, under which a cell still takes its place in the table.
    Invisible,
}

#[inline(always)]
pub(crate) fn hiding(element: Node<'_>) -> Option<Hiding> {
    hiding_by(&element.find_attributes(["style"])[0]?.value(), element)
}

fn hiding_by(style: &str, element: Node<'_>) -> Option<Hiding> {
    // A page that hides all of itself does so until its scripts have loaded.
    if matches!(element.element_name(), ElementName::HTML | ElementName::BODY) {
        return None;
    }
    let is = |property, value| {
        declared(style, property).is_some_and(|it| it.eq_ignore_ascii_case(value))
    };
    if is("display", "none") {
        return Some(Hiding::Removed);
    }
    is("visibility", "hidden").then_some(Hiding::Invisible)
}

/// The last value that `style` gives a property, without `!important`.
pub(crate) fn declared<'s>(style: &'s str, property: &str) -> Option<&'s str> {
    memchr::memrchr_iter(b':', style.as_bytes()).find_map(|colon| {
        let before = style[..colon].trim_ascii_end();
        let (earlier, name) = before.split_at_checked(before.len().checked_sub(property.len())?)?;
        let starts_declaration =
            || earlier.trim_ascii_end().bytes().last().is_none_or(|it| it == b';');
        let value = || style[colon + 1..].split([';', '!']).next().map(str::trim_ascii);
        (name.eq_ignore_ascii_case(property) && starts_declaration()).then(value)?
    })
}

/// Whether one of the element's classes passes `test`.
pub(crate) fn any_class(element: Node<'_>, test: impl FnMut(&str) -> bool) -> bool {
    element.find_attributes(["class"])[0]
        .is_some_and(|all| all.value().split_ascii_whitespace().any(test))
}
