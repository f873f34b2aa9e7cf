//! Pseudo-classes and pseudo-elements.

use cssparser::{Parser, Token};

use super::{
    Grammar, MAX_NESTING, Parsed, error, expected, inside, offset, take, take_token, take_value,
};
use crate::select::ast::{Among, Condition, List, Nth, State};
use crate::select::own_text::TextTest;

#[rustfmt::skip]
const PSEUDO_ELEMENTS: &[&str] = &[
    "after", "backdrop", "before", "checkmark", "column", "cue", "cue-region", "details-content",
    "file-selector-button", "first-letter", "first-line", "grammar-error", "highlight",
    "interest-button", "marker", "part", "permission-icon", "picker", "picker-icon", "placeholder",
    "scroll-button", "scroll-marker", "scroll-marker-group", "search-text", "select-listbox",
    "selection", "slotted", "spelling-error", "target-text", "view-transition",
    "view-transition-group", "view-transition-group-children", "view-transition-image-pair",
    "view-transition-new", "view-transition-old",
];
const WITH_ONE_COLON: &[&str] = &["after", "before", "first-letter", "first-line"];

/// States that a page is only in once someone uses it, and those of scrollbars and shadow trees.
#[rustfmt::skip]
const NEVER_IN_A_FILE: &[&str] = &[
    "active", "active-view-transition", "autofill", "buffering", "current", "focus",
    "focus-visible", "focus-within", "fullscreen", "future", "granted", "has-slotted", "host",
    "hover", "interest-source", "interest-target", "modal", "past", "picture-in-picture", "playing",
    "popover-open", "seeking", "stalled", "target", "target-after", "target-before",
    "target-current", "target-within", "user-invalid", "user-valid", "visited", "volume-locked",
    "xr-overlay",
    "-webkit-autofill", "-webkit-drag", "-webkit-full-page-media", "-webkit-full-screen",
    "-webkit-full-screen-ancestor",
    "corner-present", "decrement", "double-button", "end", "horizontal", "increment", "no-button",
    "single-button", "start", "vertical", "window-inactive",
];
const NEEDS_VALIDATION: &[&str] = &["valid", "invalid", "in-range", "out-of-range"];
#[rustfmt::skip]
const WITH_ARGUMENTS: &[&str] = &[
    "active-view-transition-type", "contains", "contains-own", "dir", "has", "host-context", "is",
    "lang", "not", "nth-child", "nth-last-child", "nth-last-of-type", "nth-of-type", "state",
    "text-matches", "where", "-soup-contains", "-soup-contains-own", "-webkit-any",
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
        "first-of-type" => first(false, Among::SameName),
        "last-of-type" => first(true, Among::SameName),
        "only-of-type" => only(Among::SameName),
        _ if NEVER_IN_A_FILE.contains(&name) => Condition::Never,
        _ => Condition::State(match name {
            "link" | "any-link" | "-webkit-any-link" => State::Link,
            "defined" => State::Defined,
            "paused" => State::Paused,
            "muted" => State::Muted,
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
            return self.pseudo_element(input, start, name, has_arguments);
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

    /// Those of CSS are valid, but are not elements, and so match nothing.
    fn pseudo_element(
        &mut self,
        input: &mut Parser<'_>,
        start: usize,
        name: &str,
        has_arguments: bool,
    ) -> Parsed<Condition> {
        let is_value = matches!(name, "text" | "attr");
        // The standard has browsers accept any name with this prefix.
        let is_prefixed = name.starts_with("-webkit-") && !has_arguments;
        if !(is_value || is_prefixed || PSEUDO_ELEMENTS.contains(&name)) {
            return error(start, input, format!("unknown pseudo-element `::{name}`"));
        }
        if self.nesting > 0 {
            return error(start, input, "a pseudo-element cannot stand inside a pseudo-class");
        }
        self.after_pseudo_element = true;
        if is_value {
            return self.value(input, start, name, has_arguments);
        }
        Ok(Condition::Never)
    }

    fn function(&mut self, input: &mut Parser<'_>, start: usize, name: &str) -> Parsed<Condition> {
        if self.nesting == MAX_NESTING {
            return error(start, input, format!("the limit on nesting is {MAX_NESTING} levels"));
        }
        self.nesting += 1;
        let condition = match name {
            "is" | "where" => Condition::Is(inside(input, |input| self.list_or_nothing(input))?),
            "-webkit-any" => Condition::Is(inside(input, |input| self.list(input))?),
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
            "contains" | "-soup-contains" => {
                let contains = |text| vec![Condition::Contains { text, slot: self.slot() }];
                Condition::Is(inside(input, texts)?.into_iter().map(contains).collect())
            }
            "contains-own" | "-soup-contains-own" => {
                Condition::OwnText(TextTest::Contains(inside(input, texts)?))
            }
            "text-matches" => Condition::OwnText(inside(input, pattern)?),
            "host" | "host-context" | "current" => {
                inside(input, |input| self.list(input)).map(|_| Condition::Never)?
            }
            "state" | "active-view-transition-type" => {
                inside(input, texts).map(|_| Condition::Never)?
            }
            "lang" => Condition::Lang { ranges: inside(input, texts)?, slot: self.slot() },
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
            Among::SameName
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

fn texts(input: &mut Parser<'_>) -> Parsed<Vec<String>> {
    let mut texts = vec![text(input)?];
    while input.try_parse(Parser::expect_comma).is_ok() {
        texts.push(text(input)?);
    }
    Ok(texts)
}

/// A regular expression in quotes. It is taken as it is written, since CSS would read the `\d`
/// of `"\d+"` as an escape for a carriage return.
#[cfg(feature = "regex")]
fn pattern(input: &mut Parser<'_>) -> Parsed<TextTest> {
    input.skip_whitespace();
    let start = input.position();
    if take(input, |token| matches!(token, Token::QuotedString(_)).then_some(())).is_none() {
        return expected("a regular expression in quotes", input);
    }
    let (quote, rest) = input.slice_from(start).split_at(1);
    regex::Regex::new(rest.strip_suffix(quote).unwrap_or(rest)).map(TextTest::Pattern).or_else(
        |it| {
            let report = it.to_string();
            let cause = report.lines().last().unwrap_or_default().trim_start_matches("error: ");
            error(start.byte_index(), input, format!("invalid regular expression: {cause}"))
        },
    )
}

#[cfg(not(feature = "regex"))]
fn pattern(input: &mut Parser<'_>) -> Parsed<TextTest> {
    error(offset(input), input, "`:text-matches()` needs tureen's feature `regex`")
}
