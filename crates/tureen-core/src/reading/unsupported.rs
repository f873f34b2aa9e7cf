//! The languages that look like HTML, and that a change made for HTML would harm.
//!
//! A sign in the content must be one that no ordinary page has. Most are directives at the very
//! top of a file, where a page has its doctype.

use std::fmt;

use super::template::Markup;
use crate::Document;
use crate::source::BOM;

/// A language that is recognised and not supported, such as Razor or JSX. Changing or checking
/// such a file as HTML would go wrong. It displays as a message that says so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UnsupportedLanguage {
    name: &'static str,
}

impl UnsupportedLanguage {
    pub(super) fn new(name: &'static str) -> UnsupportedLanguage {
        UnsupportedLanguage { name }
    }

    /// The name that people know it by, such as `Razor`.
    pub fn name(self) -> &'static str {
        self.name
    }
}

impl fmt::Display for UnsupportedLanguage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "it is {}, which is not supported", self.name)
    }
}

impl std::error::Error for UnsupportedLanguage {}

/// How a file of each language may start.
#[rustfmt::skip]
const STARTS: [(&str, &[&str]); 6] = [
    ("Razor", &["@model ", "@page\n", "@page\r", "@page \"", "@using ", "@inherits ", "@inject ",
        "@addTagHelper ", "@{\n", "@{\r", "@{ ", "@*"]),
    ("JSP", &["<%@ page ", "<%@page ", "<%@ taglib ", "<%@taglib ", "<%@ include ", "<%@ tag "]),
    ("ASP.NET Web Forms", &["<%@ Page ", "<%@ Control ", "<%@ Master "]),
    ("FreeMarker", &["<#import ", "<#include ", "<#macro ", "<#assign ", "<#if ", "<#ftl", "<#--"]),
    ("Smarty", &["{extends file=", "{include file=", "{block name=", "{if $", "{foreach "]),
    ("Mako", &["<%inherit ", "<%namespace ", "<%def ", "<%page ", "<%block "]),
];

impl Document {
    /// The unsupported language that the content shows, unless the parser was given a
    /// [dialect](crate::Parser::dialect). [`UnsupportedLanguage::of_file_name`] goes by the name.
    ///
    /// ```
    /// let view = tureen::Document::parse("@model Shop.Menu\n<h1>@Model.Title</h1>")?;
    /// assert_eq!(view.unsupported_language().map(|it| it.name()), Some("Razor"));
    /// # Ok::<(), tureen::Error>(())
    /// ```
    pub fn unsupported_language(&self) -> Option<UnsupportedLanguage> {
        if self.parser.dialect.is_some() || self.parser.context.is_some() {
            return None;
        }
        let text = self.source().trim_start_matches(BOM).trim_ascii_start();
        let found = STARTS.iter().find(|it| it.1.iter().any(|start| text.starts_with(start)));
        let markup = Markup::new(self.source(), &self.tree.tape);
        let name = (found.map(|&(name, _)| name))
            .or_else(|| markup.has_sign(b'@', is_razor).then_some("Razor"))
            .or_else(|| has_smarty_block(self.source(), &markup).then_some("Smarty"));
        name.map(UnsupportedLanguage::new)
    }
}

/// `@Model.Title`, but not the `@Model.` that ends a sentence.
fn is_razor(text: &str) -> bool {
    const OBJECTS: [&str; 5] = ["@Model.", "@Html.", "@Url.", "@ViewBag.", "@await Html."];
    const CALLS: [&str; 4] = ["@RenderBody(", "@RenderSection(", "@ViewData[", "@foreach (var "];
    let mut members = OBJECTS.iter().filter_map(|object| text.strip_prefix(object));
    members.any(|member| member.starts_with(char::is_uppercase))
        || CALLS.iter().any(|call| text.starts_with(call))
}

/// `{if $a}` with `{/if}`, or the same of `foreach`. Svelte opens with `{#if`, and Handlebars
/// doubles its braces.
fn has_smarty_block(text: &str, markup: &Markup<'_>) -> bool {
    let places = |start: &'static str| {
        let all = memchr::memmem::find_iter(text.as_bytes(), start);
        all.filter(|&at| !text[..at].ends_with('{') && markup.counts(at))
    };
    let has_variable =
        |at: usize| text[at + 1..].split(['{', '}']).next().is_some_and(|it| it.contains('$'));
    // One search settles it for an ordinary page.
    places("{/").next().is_some()
        && [("{if ", "{/if}"), ("{foreach ", "{/foreach}")].into_iter().any(|(opener, closer)| {
            places(closer).next().is_some() && places(opener).any(has_variable)
        })
}
