//! Whether an element has an attribute, in a page or in a template.
//!
//! A rule reports only what is wrong however a template is filled in. So it asks here, and does
//! not take the lack of a written attribute for its absence, nor a written value for the real one.

use std::borrow::Cow;

use crate::check::intent::{Element, IntendedTree};
use crate::reading::template::{Piece, Role};
use crate::source::Span;
use crate::tokenizer::{AttributeRecord, NameKey};
use crate::{Dialect, probe};

/// What is known of one attribute of an element.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Given<'t> {
    Absent,
    /// It is there with this value, whose character references are decoded.
    Known(Cow<'t, str>),
    /// It is there, and a template or a framework gives its value: `alt="{{ name }}"`.
    Computed,
    /// It may be there: it is in a branch, bound as in `:alt="name"`, or the tag has a spread.
    Maybe,
}

impl Given<'_> {
    pub fn known(&self) -> Option<&str> {
        match self {
            Given::Known(value) => Some(value),
            _ => None,
        }
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Given::Absent)
    }

    pub fn is_present(&self) -> bool {
        matches!(self, Given::Known(_) | Given::Computed)
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self, Given::Computed | Given::Maybe)
    }

    /// Whether it surely has this value, in any letter case.
    pub fn is(&self, keyword: &str) -> bool {
        self.known().is_some_and(|value| value.eq_ignore_ascii_case(keyword))
    }

    pub fn may_be(&self, keyword: &str) -> bool {
        self.is_unknown() || self.is(keyword)
    }
}

/// What a framework's attribute does to the plain ones.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Binding<'t> {
    /// It sets the attribute of this name.
    Of(&'t str),
    /// It may set any.
    Spread,
}

impl<'t> Element<'t> {
    /// What is known of the attribute that has this name, in lower case. It may read the whole tag.
    #[inline(always)]
    pub(in crate::check) fn given(self, name: &str) -> Given<'t> {
        if !self.may_write(name) && self.is_literal() { Given::Absent } else { self.read(name) }
    }

    /// Whether it is [present](Given::is_present). The value is not decoded.
    #[inline(always)]
    pub(in crate::check) fn has(self, name: &str) -> bool {
        self.attribute(name).is_some() && (self.is_literal() || self.read(name).is_present())
    }

    /// Whether it is [absent](Given::Absent). The value is not decoded.
    #[inline(always)]
    pub(in crate::check) fn lacks(self, name: &str) -> bool {
        if self.is_literal() { self.attribute(name).is_none() } else { self.read(name).is_absent() }
    }

    #[inline(never)]
    fn read(self, name: &str) -> Given<'t> {
        if self.is_literal() && !probe::plain() {
            return self.value(name).map_or(Given::Absent, Given::Known);
        }
        if self.has_pieces() {
            return self.given_among_pieces(name);
        }
        let (text, key) = (self.tree().text(), NameKey::of(name));
        let (mut written, mut is_bound, mut has_spread) = (None, false, false);
        for record in self.attributes() {
            if record.is_named(text, name, key) {
                written = written.or(Some(record));
            } else if let Some(binding) = binding(record, text) {
                has_spread |= binding == Binding::Spread;
                is_bound |= binding.is_of(name);
            }
        }
        match written {
            Some(_) if is_bound => Given::Computed,
            Some(record) => Given::Known(record.decoded_value(text)),
            None if is_bound || has_spread => Given::Maybe,
            None => Given::Absent,
        }
    }

    /// Each attribute whose name is written out, in one pass. It is never [`Given::Absent`], and
    /// does not heed bindings, which are attributes of their own here.
    pub(in crate::check) fn given_attributes(
        self,
    ) -> impl Iterator<Item = (&'t AttributeRecord, Given<'t>)> {
        let text = self.tree().text();
        self.placed_attributes().filter(|it| it.in_name.is_empty()).map(move |it| it.given(text))
    }

    /// Whether the tag has no end. Each branch of a template may start one, whose other attributes
    /// then follow: `{% if a %}<img src=a{% else %}<img src=b{% endif %} alt=c>`.
    #[inline]
    pub(in crate::check) fn is_unfinished(self) -> bool {
        !self.source().ends_with('>')
    }

    /// Whether nothing but what is written decides the tag's attributes.
    #[inline]
    pub(in crate::check) fn is_literal(self) -> bool {
        let tree = self.tree();
        tree.literal_tags.get_or_init(|| literal_tags(tree))[self.id()]
    }

    #[inline]
    fn has_pieces(self) -> bool {
        self.tree().is_template() && self.tree().has_template_syntax(self.span())
    }

    #[inline(never)]
    fn given_among_pieces(self, name: &str) -> Given<'t> {
        let (tree, text) = (self.tree(), self.tree().text());
        let (mut written, mut is_bound, mut has_spread) = (None, false, false);
        for attribute in self.placed_attributes() {
            if attribute.in_name.is_empty()
                && attribute.record.name.of(text).eq_ignore_ascii_case(name)
            {
                written = written.or_else(|| Some(attribute.given(text).1));
            } else {
                let binding = attribute.binding(tree);
                has_spread |= binding == Some(Binding::Spread);
                is_bound |= binding.is_some_and(|it| it.is_of(name))
                    || attribute.words(text).any(|word| word.eq_ignore_ascii_case(name));
            }
        }
        match written {
            Some(Given::Known(_)) if is_bound => Given::Computed,
            Some(given) => given,
            None if is_bound || has_spread => Given::Maybe,
            None => Given::Absent,
        }
    }

    fn placed_attributes(self) -> impl Iterator<Item = Placed<'t>> {
        let pieces = self.tree().template_pieces();
        let mut ahead = if self.has_pieces() { pieces.touching(self.span()) } else { &[] };
        let mut depth = 0u32;
        self.attributes().iter().map(move |record| {
            let mut take_until = |end: u32| {
                let count = ahead.iter().take_while(|piece| piece.span.start < end).count();
                let taken;
                (taken, ahead) = ahead.split_at(count);
                let depth_before = depth;
                depth = taken.iter().fold(depth, |it, piece| {
                    it.saturating_sub(piece.closes).saturating_add(piece.opens)
                });
                (taken, depth_before)
            };
            take_until(record.name.start);
            let (in_name, depth_at_name) = take_until(record.name.end);
            let is_computed = !take_until(record.value.end).0.is_empty();
            Placed { record, in_name, is_computed, is_in_branch: depth_at_name > 0 }
        })
    }
}

fn literal_tags(tree: &IntendedTree<'_>) -> Vec<bool> {
    let bind_nothing =
        |all: &[AttributeRecord]| all.iter().all(|it| binding(it, tree.text()).is_none());
    if !tree.is_template() && bind_nothing(tree.all_attributes()) {
        return vec![true; tree.items().size_hint().0];
    }
    let is_literal = |tag: Element<'_>| !tag.has_pieces() && bind_nothing(tag.attributes());
    tree.items().map(|item| item.as_element().is_some_and(is_literal)).collect()
}

/// An attribute with the template syntax in and around it.
struct Placed<'t> {
    record: &'t AttributeRecord,
    in_name: &'t [Piece],
    is_computed: bool,
    is_in_branch: bool,
}

impl<'t> Placed<'t> {
    fn given(&self, text: &'t str) -> (&'t AttributeRecord, Given<'t>) {
        let given = match (self.is_in_branch, self.is_computed) {
            (true, _) => Given::Maybe,
            (false, true) => Given::Computed,
            (false, false) => Given::Known(self.record.decoded_value(text)),
        };
        (self.record, given)
    }

    fn binding(&self, tree: &IntendedTree<'t>) -> Option<Binding<'t>> {
        if self.in_name.is_empty() {
            return binding(self.record, tree.text());
        }
        let written = tree.text().get(self.record.name.range()).unwrap_or_default();
        // Svelte's `{src}` is short for `src={src}`.
        if tree.template_pieces().dialect == Some(Dialect::Svelte)
            && let Some(code) = written.strip_prefix('{').and_then(|it| it.strip_suffix('}'))
            && !code.contains("...")
        {
            return Some(Binding::Of(code.trim_ascii()));
        }
        let prints = |piece: &Piece| matches!(piece.role, Role::Output | Role::Statement);
        if self.in_name.iter().any(prints) && !written.starts_with("data-") {
            return Some(Binding::Spread);
        }
        self.words(tree.text()).find_map(binding_by_name)
    }

    /// The text between the pieces of the name: `checked` in `{% if on %}checked{% endif %}`.
    fn words(&self, text: &'t str) -> impl Iterator<Item = &'t str> + use<'t> {
        let Span { start, end } = self.record.name;
        let starts = [start].into_iter().chain(self.in_name.iter().map(|piece| piece.span.end));
        let ends = self.in_name.iter().map(|piece| piece.span.start).chain([end]);
        starts.zip(ends).filter_map(move |(start, end)| text.get(start as usize..end as usize))
    }
}

impl Binding<'_> {
    /// A framework may spell `aria-label` as the property `ariaLabel`.
    fn is_of(self, name: &str) -> bool {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().filter(|&it| it != b'-').map(|it| it.to_ascii_lowercase())
        }
        matches!(self, Binding::Of(bound) if letters(bound).eq(letters(name)))
    }
}

#[inline]
fn binding<'t>(record: &AttributeRecord, text: &'t str) -> Option<Binding<'t>> {
    match &record.opening {
        [b':' | b'[' | b'.', ..]
        | [b'v' | b'x', b'-', ..]
        | [b'n', b'g', ..]
        | [b't', b'h', b':', _]
        | b"bind"
        | b"asp-"
        | b"rout"
        | b"ui-s"
        | b"wire" => binding_by_name(record.name.of(text)),
        b"data" => {
            match text.as_bytes()[record.name.range()].strip_prefix(b"data-")? {
                // Knockout's.
                b"bind" => record.value.of(text).contains("attr").then_some(Binding::Spread),
                [b'n', b'g', b'-', ..] | [b't', b'h', b'-', ..] => {
                    binding_by_name(&record.name.of(text)["data-".len()..])
                }
                _ => None,
            }
        }
        _ => None,
    }
}

#[inline(never)]
fn binding_by_name(name: &str) -> Option<Binding<'_>> {
    /// Those of Vue, Alpine, Livewire, Svelte, Angular, AngularJS and Thymeleaf.
    #[rustfmt::skip]
    const PREFIXES: [&str; 14] = [
        ":", ".", "v-bind:", "x-bind:", "wire:bind:", "bind:", "[attr.", "[(", "[", "bind-",
        "ng-attr-", "ng-", "th:", "th-",
    ];
    let bound = match name {
        "v-bind" | "x-bind" | "th:attr" | "th:field" | "...attributes" => None,
        _ if name.starts_with("asp-") => None,
        _ => Some(PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix))),
    };
    let Some(bound) = bound else { return Some(Binding::Spread) };
    // What follows a dot is a modifier, as in `:value.prop`.
    let stem = bound.unwrap_or(name).split(['.', ']', ')']).next().unwrap_or_default();
    match stem {
        _ if stem.starts_with('[') => Some(Binding::Spread),
        "routerLink" | "ui-sref" => Some(Binding::Of("href")),
        "ngSrc" => Some(Binding::Of("src")),
        "ngSrcset" => Some(Binding::Of("srcset")),
        "htmlFor" => Some(Binding::Of("for")),
        "ngModel" | "v-model" | "x-model" => Some(Binding::Of("value")),
        _ => bound.map(|_| Binding::Of(stem)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Parser;
    use crate::check::intent::Input;

    #[test]
    fn an_attribute_is_absent_known_computed_or_maybe_there() {
        let known = |value| Given::Known(Cow::Borrowed(value));
        for (dialect, tag, expected) in [
            (Dialect::Html, "<img src=a>", Given::Absent),
            (Dialect::Html, "<img ALT='a &amp; b' alt=c>", known("a & b")),
            (Dialect::Html, "<img x-bind:alt=a>", Given::Maybe),
            (Dialect::Html, "<img alt=a :alt=b>", Given::Computed),
            (Dialect::Html, "<img :title=a data-alt=b>", Given::Absent),
            (Dialect::Django, "<img src='{{ a }}' alt=b>", known("b")),
            (Dialect::Django, "<img alt='{{ a }}'>", Given::Computed),
            (Dialect::Django, "<img {% if a %}alt=b{% endif %}>", Given::Maybe),
            (Dialect::Django, "<img {% if a %} alt=b {% endif %}>", Given::Maybe),
            (Dialect::Django, "<img {% if a %} ismap {% endif %} alt=b>", known("b")),
            (Dialect::Django, "<img {% if a %}ismap{% endif %}>", Given::Absent),
            (Dialect::Django, "<img {{ attributes }}>", Given::Maybe),
            (Dialect::Vue, "<template><img v-bind='all'></template>", Given::Maybe),
            (Dialect::Angular, "<img [attr.alt]='a'>", Given::Maybe),
            (Dialect::Svelte, "<img {src}>", Given::Absent),
            (Dialect::Svelte, "<img {alt}>", Given::Maybe),
            (Dialect::Svelte, "<img {...all}>", Given::Maybe),
        ] {
            let document = Parser::new().dialect(dialect).parse(tag).unwrap();
            let input = Input::new(&document, false);
            let tree = IntendedTree::read(&input);
            let image = tree.items().filter_map(|it| it.as_element()).next_back().unwrap();
            assert_eq!(image.given("alt"), expected, "{tag}");
        }
    }
}
