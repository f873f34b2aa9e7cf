//! Tags that are for a compiler, and not for a browser: `<Link>`, `<x-alert />`.

use crate::Dialect;
use crate::spec::Name;
use crate::tokenizer::{Tag, Tape};

/// Whether the name is one of Angular's plain directives, such as `routerLink`, whose capitals count.
pub(crate) fn is_angular_attribute(name: &str) -> bool {
    let stem = name.split(|it: char| it.is_ascii_uppercase()).next().unwrap_or(name);
    stem.len() < name.len() && ["ng", "mat", "cdk", "router"].contains(&stem)
        || ["formControl", "formGroup", "formArray"].iter().any(|it| name.starts_with(it))
}

impl Dialect {
    /// Whether the engine takes a tag of this name, as it is written, for a component.
    pub(crate) fn is_component(self, name: &str) -> bool {
        let is_capitalized = name.starts_with(|it: char| it.is_ascii_uppercase());
        match self {
            Dialect::Vue | Dialect::Svelte => is_capitalized || name.contains('.'),
            // Ember's. `<DIV>` is only old HTML.
            Dialect::Handlebars => {
                is_capitalized && name.contains(char::is_lowercase) || name.contains('.')
            }
            Dialect::Blade => ["x-", "x:"].iter().any(|prefix| name.starts_with(prefix)),
            // Those of django-cotton.
            Dialect::Django | Dialect::Jinja => name.starts_with("c-"),
            _ => false,
        }
    }

    /// The name of the tag whose name is written at the start of `rest`, given the one that a
    /// browser reads. A component is not the element that it is named like.
    pub(crate) fn name_of_tag(self, rest: &str, name: Name, tape: &mut Tape) -> Name {
        // `</x-slot>` ends `<x-slot:title>`.
        if self == Dialect::Blade && rest.starts_with("x-slot:") {
            return tape.names.intern("x-slot");
        }
        let written = rest.get(..tape.names.text(name).len()).filter(|_| name.is_known());
        match written.filter(|written| self.is_component(written)) {
            Some(written) => tape.names.intern_as_written(written),
            None => name,
        }
    }

    /// The same for a start tag at `start`. To a compiler, the slash of `<a b={c}/>` is no part of
    /// the value.
    pub(crate) fn start_tag(self, text: &str, start: usize, mut tag: Tag, tape: &mut Tape) -> Tag {
        let rest = &text[start + 1..];
        let written = rest.get(..tape.names.text(tag.name).len()).unwrap_or_default();
        let own = &mut tape.attributes[tag.attributes.start as usize..tag.attributes.end as usize];
        if (self.has_components() || self.is_component(written))
            && let Some(last) = own.last_mut().filter(|it| it.quote(text).is_none())
            && last.value.len() > 1
            && text.as_bytes()[last.value.end as usize - 1..].starts_with(b"/>")
        {
            last.value.end -= 1;
            tag.self_closing = true;
        }
        Tag { name: self.name_of_tag(rest, tag.name, tape), ..tag }
    }
}
