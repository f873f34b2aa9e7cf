//! Cleaning the CSS of a `style` attribute. It is written anew from the declarations that pass.

use std::borrow::Cow;

use tureen_core::{Parser, StyleDeclaration, ValueKind};

use crate::Reason;
use crate::attributes::{lower_case, with_checked_urls};
use crate::names::Names;
use crate::urls::{Purpose, UrlRules};

/// The functions that load nothing, and `url`, whose argument is checked. Others are refused,
/// since they may make a URL of a string that is written elsewhere, as `image-set(var(--a))` does.
const FUNCTIONS: &str = "blur calc circle clamp color color-mix conic-gradient counter counters \
    cubic-bezier drop-shadow ellipse fit-content grayscale hsl hsla hwb inset lab lch light-dark \
    linear-gradient matrix max min minmax oklab oklch polygon radial-gradient rect repeat \
    repeating-linear-gradient repeating-radial-gradient rgb rgba rotate scale scalex scaley skew \
    skewx skewy steps translate translatex translatey url var";

/// Properties with which old browsers load script.
const SCRIPT_PROPERTIES: [&str; 3] = ["behavior", "-ms-behavior", "-moz-binding"];

/// Whether a property's name can be written without escapes.
pub(crate) fn is_plain_name(name: &str) -> bool {
    name.trim_start_matches('-').starts_with(|it: char| it.is_ascii_alphabetic())
        && name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-' || it == b'_')
}

/// The declarations that pass. `removed` is told the property of each of the others.
pub(crate) fn cleaned(
    style: &str,
    properties: &Names,
    urls: &UrlRules,
    mut removed: impl FnMut(&str, Reason),
) -> String {
    let mut kept = String::new();
    for declaration in StyleDeclaration::list(style) {
        let written = declaration.property();
        let property = lower_case(written.into());
        let value = if SCRIPT_PROPERTIES.contains(&&*property) {
            Err(Reason::Unsafe)
        } else if !is_plain_name(&property) || !properties.contains(&property) {
            Err(Reason::NotAllowed)
        } else {
            checked_value(&declaration, urls)
        };
        // Letter case counts in the name of a custom property.
        let property = if written.starts_with("--") { written } else { &property };
        match value {
            Ok(value) => {
                kept.extend([if kept.is_empty() { "" } else { "; " }, property, ": ", &value])
            }
            Err(reason) => removed(property, reason),
        }
    }
    kept
}

fn checked_value<'c>(
    declaration: &StyleDeclaration<'c>,
    urls: &UrlRules,
) -> Result<Cow<'c, str>, Reason> {
    let value = declaration.value();
    if value.is_empty() || !declaration.is_closed() || !has_only_known_functions(declaration) {
        return Err(Reason::Value);
    }
    let changed = with_checked_urls(urls, ValueKind::CssValue, value, Purpose::Media)?;
    Ok(changed.map_or(value.into(), Cow::Owned))
}

fn has_only_known_functions(declaration: &StyleDeclaration<'_>) -> bool {
    let is_known = |name: &str| FUNCTIONS.split(' ').any(|it| it.eq_ignore_ascii_case(name));
    declaration.functions().all(|name| is_known(&name))
}

/// Whether all that a CSS value such as that of SVG's `fill` can load is written as `url()`.
pub(crate) fn shows_its_urls(value: &str) -> bool {
    !value.contains('(') || {
        let style = format!("property:{value}");
        let first = StyleDeclaration::list(&style).next();
        first.is_some_and(|it| it.value() == value.trim_ascii() && has_only_known_functions(&it))
    }
}

/// Checks the schemes in the content of a `style` element.
pub(crate) fn check_sheet(sheet: &str, urls: &UrlRules) -> Result<(), Reason> {
    let parsed = Parser::new().fragment("style").and_then(|parser| parser.parse(sheet));
    let document = parsed.map_err(|_| Reason::Value)?;
    let purpose = if may_import(sheet) { Purpose::Resource } else { Purpose::Media };
    document.links().try_for_each(|link| urls.check(link.value(), purpose).map(drop))
}

/// Whether the sheet has `@import`, or an escape with which that could be spelled.
fn may_import(sheet: &str) -> bool {
    const KEYWORD: &[u8] = b"import";
    let mut words = sheet.split('@').skip(1).filter_map(|it| it.as_bytes().get(..KEYWORD.len()));
    words.any(|word| word.eq_ignore_ascii_case(KEYWORD) || word.contains(&b'\\'))
}
