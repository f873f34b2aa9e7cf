//! Pseudo-classes and pseudo-elements.

use cssparser::{Parser, Token};

use super::{
    Grammar, MAX_NESTING, Parsed, error, expected, inside, offset, take, take_token, take_value,
};
use crate::select::ast::{Among, Condition, List, Nth, State};

#[rustfmt::skip]
const PSEUDO_ELEMENTS: &[&str] = &[
    "after", "backdrop", "before", "checkmark", "cue", "details-content", "file-selector-button",
    "first-letter", "first-line", "grammar-error", "highlight", "marker", "part", "picker",
    "picker-icon", "placeholder", "selection", "slotted", "spelling-error", "target-text",
];
const WITH_ONE_COLON: &[&str] = &["after", "before", "first-letter", "first-line"];

/// States that a page is only in once someone uses it.
#[rustfmt::skip]
const NEVER_IN_A_FILE: &[&str] = &[
    "active", "autofill", "buffering", "current", "focus", "focus-visible", "focus-within",
    "fullscreen", "future", "host", "hover", "modal", "past", "picture-in-picture", "playing",
    "popover-open", "seeking", "stalled", "target", "target-within", "user-invalid", "user-valid",
    "visited", "volume-locked",
];
const NEEDS_VALIDATION: &[&str] = &["valid", "invalid", "in-range", "out-of-range"];
#[rustfmt::skip]
const WITH_ARGUMENTS: &[&str] = &[
    "contains", "dir", "has", "is", "lang", "not", "nth-child", "nth-last-child",
    "nth-last-of-type", "nth-of-type", "where",
];

fn first(from_end: bool, among: Among) -> Condition {
    Condition::Nth(Nth { step: 0, offset: 1, from_end, among })
}

fn only(among: Among) -> Condition {
    Condition::Is(vec![vec![first(false, among.clone()), first(true, among)]])
}

fn without_arguments(name: &str) -> Option<Condition> {
    Some(match name {
        "root" => Condition::Root,
        "scope" => Condition::Scope,
        "empty" => Condition::Empty,
        "first-child" => first(false, Among::Elements),
        "last-child" => first(true, Among::Elements),
        "only-child" => only(Among::Elements),
        "first-of-type" => first(false, Among::Namesakes),
        "last-of-type" => first(true, Among::Namesakes),
        "only-of-type" => only(Among::Namesakes),
        _ if NEVER_IN_A_FILE.contains(&name) => Condition::Never,
        _ => Condition::State(match name {
            "link" | "any-link" => State::Link,
            "defined" => State::Defined,
            "open" => State::Open,
            "checked" => State::Checked,
            "default" => State::Default,
            "indeterminate" => State::Indeterminate,
            "disabled" => State::Disabled,
            "enabled" => State::Enabled,
            "required" => State::Required,
            "optional" => State::Optional,
            "read-write" => State::ReadWrite,
            "read-only" => State::ReadOnly,
            "placeholder-shown" => State::PlaceholderShown,
            _ => return None,
        }),
    })
}

impl Grammar {
    /// Reads on after the colon at `start`.
    pub(super) fn pseudo(&mut self, input: &mut Parser<'_>, start: usize) -> Parsed<Condition> {
        let has_two_colons = take_token(input, &Token::Colon);
        let name = take(input, |token| match token {
            Token::Ident(name) => Some((name.to_ascii_lowercase(), false)),
            Token::Function(name) => Some((name.to_ascii_lowercase(), true)),
            _ => None,
        });
        let Some((name, has_arguments)) = name else { return expected("a name after `:`", input) };
        let name = name.as_str();
        if has_two_colons || WITH_ONE_COLON.contains(&name) {
            return self.pseudo_element(input, start, name);
        }
        if has_arguments {
            return self.function(input, start, name);
        }
        match without_arguments(name) {
            Some(condition) => Ok(condition),
            None if NEEDS_VALIDATION.contains(&name) => {
                error(start, input, format!("`:{name}` is not supported: forms are not validated"))
            }
            None if WITH_ARGUMENTS.contains(&name) => {
                error(start, input, format!("`:{name}` needs an argument in parentheses"))
            }
            None => {
                let hint = "a colon in a name is written `\\:`";
                error(start, input, format!("unknown pseudo-class `:{name}` ({hint})"))
            }
        }
    }

    /// They are valid, but are not elements, and so match nothing.
    fn pseudo_element(
        &mut self,
        input: &Parser<'_>,
        start: usize,
        name: &str,
    ) -> Parsed<Condition> {
        if !PSEUDO_ELEMENTS.contains(&name) {
            return error(start, input, format!("unknown pseudo-element `::{name}`"));
        }
        if self.nesting > 0 {
            return error(start, input, "a pseudo-element cannot stand inside a pseudo-class");
        }
        self.after_pseudo_element = true;
        Ok(Condition::Never)
    }

    fn function(&mut self, input: &mut Parser<'_>, start: usize, name: &str) -> Parsed<Condition> {
        if self.nesting == MAX_NESTING {
            return error(start, input, format!("the limit on nesting is {MAX_NESTING} levels"));
        }
        self.nesting += 1;
        let condition = match name {
            "is" | "where" => Condition::Is(inside(input, |input| self.list_or_nothing(input))?),
            "not" => Condition::Not(inside(input, |input| self.list(input))?),
            "has" if self.in_has => return error(start, input, "`:has()` cannot be nested"),
            "has" => {
                self.in_has = true;
                let list = inside(input, |input| self.relative_list(input))?;
                self.in_has = false;
                Condition::Is(list)
            }
            "nth-child" | "nth-last-child" | "nth-of-type" | "nth-last-of-type" => {
                Condition::Nth(inside(input, |input| self.nth(input, name))?)
            }
            "contains" => Condition::Contains { text: inside(input, text)?, slot: self.slot() },
            "lang" => {
                Condition::Lang { ranges: inside(input, language_ranges)?, slot: self.slot() }
            }
            "dir" => match inside(input, text)?.to_ascii_lowercase().as_str() {
                side @ ("ltr" | "rtl") => Condition::Dir { rtl: side == "rtl", slot: self.slot() },
                _ => Condition::Never,
            },
            _ if without_arguments(name).is_some() => {
                return error(start, input, format!("`:{name}` takes no parentheses"));
            }
            _ => return error(start, input, format!("unknown pseudo-class `:{name}()`")),
        };
        self.nesting -= 1;
        Ok(condition)
    }

    fn list_or_nothing(&mut self, input: &mut Parser<'_>) -> Parsed<List> {
        if input.is_exhausted() { Ok(List::new()) } else { self.list(input) }
    }

    fn nth(&mut self, input: &mut Parser<'_>, name: &str) -> Parsed<Nth> {
        let start = offset(input);
        let Ok((step, offset)) = cssparser::parse_nth(input) else {
            return error(start, input, "expected a position such as `3`, `odd` or `2n+1`");
        };
        let among = if name.ends_with("of-type") {
            Among::Namesakes
        } else if input.try_parse(|input| input.expect_ident_matching("of")).is_ok() {
            Among::Matches { list: self.list(input)?, slot: self.slot() }
        } else {
            Among::Elements
        };
        Ok(Nth { step, offset, from_end: name.contains("last"), among })
    }
}

fn text(input: &mut Parser<'_>) -> Parsed<String> {
    take_value(input).map_or_else(|| expected("text in quotes", input), Ok)
}

fn language_ranges(input: &mut Parser<'_>) -> Parsed<Vec<String>> {
    let mut ranges = vec![text(input)?];
    while input.try_parse(Parser::expect_comma).is_ok() {
        ranges.push(text(input)?);
    }
    Ok(ranges)
}
