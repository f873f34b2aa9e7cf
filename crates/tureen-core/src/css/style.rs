//! `style` elements, and the public face of the declarations in a `style` attribute.

use std::borrow::Cow;
use std::fmt;

use super::{Declaration, Kind, Tokens, declarations};
use crate::spec::Name;
use crate::{Namespace, Node};

/// Whether a browser reads the text of the element as CSS.
pub(crate) fn is_style_sheet(element: Node<'_>) -> bool {
    let name = element.record().name;
    let is_css = |kind: &str| kind.is_empty() || kind.eq_ignore_ascii_case("text/css");
    name.local() == Name::STYLE
        && name.namespace() != Namespace::MathMl
        && element.attribute("type").is_none_or(|kind| is_css(&kind))
}

/// One `property: value` of a `style` attribute.
///
/// ```
/// use tureen::StyleDeclaration;
///
/// let all: Vec<_> = StyleDeclaration::list(r"c\6f lor: rgb(0 0 0); content: 'a;b").collect();
/// assert_eq!((all[0].property(), all[0].value()), ("color", "rgb(0 0 0)"));
/// assert_eq!(all[0].functions().collect::<Vec<_>>(), ["rgb"]);
/// assert_eq!((all[0].is_closed(), all[1].is_closed()), (true, false));
/// ```
#[doc(hidden)]
pub struct StyleDeclaration<'c>(Declaration<'c>);

impl<'c> StyleDeclaration<'c> {
    /// The declarations in the value of a `style` attribute. What is not one is skipped.
    pub fn list(style: &'c str) -> impl Iterator<Item = StyleDeclaration<'c>> {
        declarations(style).map(StyleDeclaration)
    }

    /// The property, with its escapes read, in the case that it is written in.
    pub fn property(&self) -> &str {
        &self.0.property
    }

    /// The value as it is written, with any `!important`, and without the whitespace around it.
    pub fn value(&self) -> &'c str {
        self.0.value.trim_ascii()
    }

    /// The name of each function in the value, with its escapes read. `url` is one, however its
    /// argument is written.
    pub fn functions(&self) -> impl Iterator<Item = Cow<'c, str>> + use<'c> {
        let value = self.value();
        Tokens::new(value).filter_map(move |token| match token.kind {
            Kind::Function => Some(token.value(value)),
            Kind::Url | Kind::BadUrl => Some("url".into()),
            _ => None,
        })
    }

    /// Whether each string, comment, escape and bracket of the value ends within it. If not, the
    /// value would take in a declaration that is written after it.
    pub fn is_closed(&self) -> bool {
        let mut awaited = Vec::new();
        let mut last = None;
        for token in Tokens::new(&[self.value(), ";"].concat()) {
            match token.kind {
                Kind::BadString | Kind::BadUrl => return false,
                Kind::Symbol(end @ (b')' | b']' | b'}')) if awaited.pop() != Some(end) => {
                    return false;
                }
                _ => awaited.extend(token.closing_bracket()),
            }
            last = Some(token.kind);
        }
        awaited.is_empty() && last == Some(Kind::Symbol(b';'))
    }
}

impl fmt::Debug for StyleDeclaration<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {:?}", self.property(), self.value())
    }
}
