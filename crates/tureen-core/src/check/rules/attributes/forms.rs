//! Conditions on the controls of forms.

use tureen_address::Address;

use super::tag::Tag;
use super::values::dates::{self, Format};
use super::values::{self, Flaw, Verdict, autofill, colors, list, numbers, require, urls};
use super::{INAPPLICABLE_ATTRIBUTE, OBSOLETE_ATTRIBUTE};
use crate::check::rules::wording::quote;
use crate::spec::allowed_attributes::{KnownAttribute, applies_to_input_type, input_types};

pub fn input(tag: &mut Tag<'_, '_>) {
    let given = tag.given("type");
    let kind = if given.is_absent() { Some("text") } else { input_types().find(|it| given.is(it)) };
    let Some(kind) = kind else {
        tag.judge("type", |value| values::keyword(value, &input_types().collect::<Vec<_>>()));
        return autocomplete(tag, "select or input");
    };
    inapplicable(tag, kind);
    if applies_to_input_type("autocomplete", kind) {
        autocomplete(tag, kind);
    }
    match kind {
        "image" if tag.lacks("alt") || tag.given("alt").is("") => {
            tag.report_missing("alt", "an `alt` as the label of its button");
        }
        "button" if tag.lacks("value") || tag.given("value").is("") => {
            tag.report_missing("value", "a `value` as the label of its button");
        }
        "hidden" if tag.given("name").is("_charset_") => {
            tag.forbid("value", "with name=\"_charset_\": the browser fills it in");
        }
        "email" => {
            let takes_many = !tag.lacks("multiple");
            judge_value(tag, |value| addresses(value, takes_many));
        }
        "url" => {
            judge_value(tag, |value| urls::absolute(value.trim_ascii()).map_err(Flaw::in_part))
        }
        "color" if tag.lacks("alpha") && tag.lacks("colorspace") => {
            judge_value(tag, colors::simple)
        }
        "color" => judge_value(tag, colors::css),
        "number" | "range" => {
            judge_range(tag, numbers::float);
            in_order(tag, "min", "max");
        }
        "text" | "search" | "tel" | "password" => judge_value(tag, values::one_line),
        _ => {
            if let Some(format) = Format::of_input(kind) {
                judge_range(tag, |value| dates::in_format(value, format));
            }
        }
    }
    in_order(tag, "minlength", "maxlength");
}

/// Reports the attributes that only other types of `input` take.
fn inapplicable(tag: &mut Tag<'_, '_>, kind: &str) {
    let element = tag.element;
    for record in element.attributes() {
        let known = KnownAttribute::find(record.name.of(element.tree().masked_text()));
        let Some(name) = known.map(|it| it.name).filter(|it| !applies_to_input_type(it, kind))
        else {
            continue;
        };
        let span = tag.span_of(record);
        tag.report.push(if kind == "number" && matches!(name, "maxlength" | "size") {
            let message = format!("`{name}` on <input type=\"number\"> is obsolete");
            OBSOLETE_ATTRIBUTE.at(span, message).help("use `max`, or CSS for the width")
        } else {
            let types: Vec<_> =
                input_types().filter(|it| applies_to_input_type(name, it)).collect();
            let message = format!("<input> cannot have `{name}` with type=\"{kind}\"");
            let help = format!("it applies to the type {}", list(&types, "or"));
            INAPPLICABLE_ATTRIBUTE.at(span, message).help(help)
        });
    }
}

/// A control may always start out empty.
fn judge_value(tag: &mut Tag<'_, '_>, judge: impl FnOnce(&str) -> Verdict) {
    tag.judge("value", |value| if value.is_empty() { Ok(()) } else { judge(value) });
}

fn judge_range(tag: &mut Tag<'_, '_>, judge: impl Fn(&str) -> Verdict) {
    tag.judge("min", &judge);
    tag.judge("max", &judge);
    judge_value(tag, &judge);
}

fn addresses(value: &str, takes_many: bool) -> Verdict {
    let mut addresses = value.split(|it| takes_many && it == ',').map(str::trim_ascii);
    match addresses.find(|it| Address::parse(it, tureen_address::Rule::Html).is_err()) {
        Some(wrong) => Err(Flaw::new(format!("\"{}\" is not an email address", quote(wrong)))
            .help("a hint belongs in `placeholder`")),
        None => Ok(()),
    }
}

/// `control` is the type of an `input`, or the name of another element.
pub fn autocomplete(tag: &mut Tag<'_, '_>, control: &str) {
    tag.judge("autocomplete", |value| autofill::tokens(value, control));
}

pub fn textarea(tag: &mut Tag<'_, '_>) {
    autocomplete(tag, "textarea");
    in_order(tag, "minlength", "maxlength");
    if tag.given("wrap").is("hard") {
        tag.need("cols", "to say where wrap=\"hard\" breaks its lines");
    }
}

pub fn button(tag: &mut Tag<'_, '_>) {
    let kind = tag.given("type");
    if kind.is("button") || kind.is("reset") {
        for name in ["formaction", "formenctype", "formmethod", "formnovalidate", "formtarget"] {
            tag.forbid(name, "unless it submits its form");
        }
    }
}

pub fn meter(tag: &mut Tag<'_, '_>) {
    tag.need("value", "to say what it measures");
    let (least, most) = (bound(tag, "min", 0.0), bound(tag, "max", 1.0));
    if let (Some(least), Some(most)) = (least, most)
        && least > most
    {
        let culprit = if tag.has("min") { "min" } else { "max" };
        tag.judge(culprit, |_| {
            Err(Flaw::new(format!("the range from {least} to {most} is empty")))
        });
        return;
    }
    let names = ["value", "low", "high", "optimum"];
    if names.map(|name| in_range(tag, name, least, most)) == [true; 4] {
        in_order(tag, "low", "high");
    }
}

pub fn progress(tag: &mut Tag<'_, '_>) {
    let most = bound(tag, "max", 1.0).filter(|&most| most > 0.0);
    in_range(tag, "value", None, most);
}

/// The number in an attribute, or its default. It is `None` if it is unknown or malformed.
fn bound(tag: &Tag<'_, '_>, name: &str, default: f64) -> Option<f64> {
    let given = tag.given(name);
    if given.is_absent() { Some(default) } else { numbers::parse_float(given.known()?) }
}

fn in_range(tag: &mut Tag<'_, '_>, name: &str, least: Option<f64>, most: Option<f64>) -> bool {
    tag.judge(name, |value| match (numbers::parse_float(value), least, most) {
        (Some(number), Some(least), _) if number < least => {
            Err(Flaw::new(format!("it is less than `min`, which is {least}")))
        }
        (Some(number), _, Some(most)) if number > most => {
            Err(Flaw::new(format!("it is more than `max`, which is {most}")))
        }
        _ => Ok(()),
    })
}

fn in_order(tag: &mut Tag<'_, '_>, lower: &str, upper: &str) {
    if tag.has(lower)
        && let Some(most) = tag.given(upper).known().and_then(numbers::parse_float)
    {
        tag.judge(lower, |value| {
            require(numbers::parse_float(value).is_none_or(|least| least <= most), || {
                format!("it is more than `{upper}`, which is {most}")
            })
        });
    }
}
