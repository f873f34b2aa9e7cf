//! Misspelt properties in a page's own CSS. Browsers keep adding properties, so a name is reported
//! only if it is one typo from a known one. Nothing else about CSS is judged.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use super::near_miss::near_miss;
use super::wording::quote;
use super::{Context, Family, Report};
use crate::check::intent::{Element, IntendedTree};
use crate::check::rule::declare_rules;
use crate::css::{self, Statement};
use crate::probe;
use crate::source::Span;
use crate::spec::Name;
use crate::spec::css_properties::NAMES;

declare_rules! {
    Conformance, off by default;
    Error "misspelt-css-property" as MISSPELT_PROPERTY: "a property of CSS is misspelt" {
        reason: "A browser drops a declaration whose property it does not know, and does not say so.",
        bad: "<p style=\"colr: green\">Soup</p>",
        good: "<p style=\"color: green\">Soup</p>",
    }
}

const BUCKETS: usize = 1024;

/// The known names by [`bucket_of`].
static KNOWN: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
    let mut buckets = vec![Vec::new(); BUCKETS];
    NAMES.split_ascii_whitespace().for_each(|name| buckets[bucket_of(name)].push(name));
    buckets
});

fn bucket_of(name: &str) -> usize {
    let letter = |byte: Option<u8>| usize::from(byte.unwrap_or(0));
    (letter(name.bytes().next()) * 331 + letter(name.bytes().next_back()) * 37 + name.len())
        % BUCKETS
}

pub struct CssProperties<'t> {
    tree: &'t IntendedTree<'t>,
    /// What each unknown name was meant to be, so that it is sought once.
    meant: HashMap<&'t str, Option<&'static str>>,
}

impl<'t> Family<'t> for CssProperties<'t> {
    fn new(context: Context<'t>) -> Self {
        CssProperties { tree: context.tree, meant: HashMap::new() }
    }

    #[inline]
    fn element(&mut self, element: Element<'t>, report: &mut Report) {
        if let Some(style) = element.attribute("style").filter(|_| !element.is_component()) {
            self.read(style.value, report);
        }
        // With `lang`, it is in a language such as Sass.
        if element.name() == Name::STYLE
            && element.attribute("lang").is_none()
            && let Some(end_tag) = element.next().filter(|&next| element.end_tag() == Some(next))
        {
            self.read(Span { start: element.span().end, end: end_tag.span().start }, report);
        }
    }
}

impl<'t> CssProperties<'t> {
    fn read(&mut self, span: Span, report: &mut Report) {
        let text = self.tree.masked_text();
        if !self.may_have_misspelling(span.of(text)) && !probe::plain() {
            return;
        }
        for statement in css::rules(span.of(text)) {
            let Statement::Declaration(declaration) = statement else { continue };
            let Cow::Borrowed(name) = declaration.property else { continue };
            if let Some(meant) = self.meant_by(name) {
                let start = name.as_ptr().addr() - text.as_ptr().addr();
                let span = Span::new(start, start + name.len());
                let message = format!("CSS has no property \"{}\"", quote(name));
                let draft = MISSPELT_PROPERTY.at(span, message);
                // The page has been tuned to look right without it, so the fix is not sure.
                report
                    .push(draft.help(format!("did you mean {meant}?")).replace(span, meant, false));
            }
        }
    }

    /// Looks only at the word before each colon, which spares most CSS a full reading.
    fn may_have_misspelling(&mut self, css: &'t str) -> bool {
        memchr::memchr_iter(b':', css.as_bytes()).any(|colon| {
            let before = css[..colon].trim_ascii_end();
            let length = before.bytes().rev().take_while(|&byte| may_be_in_name(byte)).count();
            let (earlier, name) = before.split_at(before.len() - length);
            match earlier.as_bytes() {
                // The name may be before a comment, or after the dashes of `<!--`.
                [.., b'*', b'/'] if name.is_empty() => true,
                [.., b'<', b'!'] => true,
                [.., b'.' | b'#' | b':' | b',' | b'('] => false,
                _ => self.meant_by(name).is_some(),
            }
        })
    }

    #[inline]
    fn meant_by(&mut self, name: &'t str) -> Option<&'static str> {
        // `_height` is meant for one old browser alone, and masked template syntax has a `_`.
        if name.starts_with('-') || KNOWN[bucket_of(name)].contains(&name) || name.contains('_') {
            return None;
        }
        *self.meant.entry(name).or_insert_with(|| meant_property(name))
    }
}

/// Any other byte either ends a name or puts it more than one typo from every property.
#[inline]
fn may_be_in_name(byte: u8) -> bool {
    ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte == b'-')
        || matches!(byte, b'0'..=b'9' | b'_' | 0)
}

fn meant_property(name: &str) -> Option<&'static str> {
    static ALL: LazyLock<Vec<&str>> = LazyLock::new(|| KNOWN.concat());
    let lower = name.to_ascii_lowercase();
    if KNOWN[bucket_of(&lower)].contains(&lower.as_str()) {
        return None;
    }
    near_miss(name, ALL.iter().copied()).map(|miss| miss.meant)
}
