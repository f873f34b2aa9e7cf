//! Vue: `{{ }}` in text ends at its first closer, and the values of directives are code.

use super::component::{ComponentLanguage, StartTag};
use crate::reading::template::Role;
use crate::reading::template::lexer::Lexer;
use crate::spec::Interner;

pub(super) struct Vue;

impl ComponentLanguage for Vue {
    const OPENERS: &'static [&'static str] = &["<", "{{"];
    const MESSAGE_ATTRIBUTES: &'static [&'static str] = &["v-translate"];

    fn read_text(lexer: &mut Lexer<'_>, start: usize) -> Option<usize> {
        let end = lexer.end_of("}}", start + 2)?;
        lexer.push(start, end, Role::Output);
        Some(end)
    }

    fn is_code(attribute: &str) -> bool {
        attribute.starts_with([':', '@', '#', '.']) || attribute.starts_with("v-")
    }

    /// `<template lang="pug">`, or a custom block such as `<i18n>`. A file that starts with an
    /// element of HTML or a component is only the content of a template.
    fn is_foreign_block(tag: &StartTag<'_>) -> bool {
        if tag.name == "template" {
            return tag.attributes.iter().any(|it| it.0 == "lang" && !matches!(it.1, "html" | ""));
        }
        let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
        let is_data =
            tag.attributes.iter().any(|it| it.0 == "lang") || tag.name.ends_with("-query");
        Interner::default().find(tag.name).is_none() && (tag.name.bytes().all(is_plain) || is_data)
    }
}
