//! The `autocomplete` attribute of a control.
//!
//! <https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#autofill>

use super::super::INVALID_AUTOCOMPLETE;
use super::words::is_among;
use super::{Flaw, Verdict, require};
use crate::check::intent::starts_with;
use crate::check::rules::near_miss::near_miss;
use crate::check::rules::wording::quote;
use crate::spec::allowed_attributes::{autofill_words, input_types};
use crate::spec::attribute_rows::{ADDRESS_KINDS, AUTOFILL_FIELDS, CONTACT_KINDS};

const ORDER: &str =
    "the order is section-*, shipping or billing, home or work, one field, webauthn";

/// `control` is the type of an `input`. Anything else takes every field.
pub fn tokens(value: &str, control: &str) -> Verdict {
    judge(value, control).map_err(|flaw| flaw.of(INVALID_AUTOCOMPLETE))
}

/// Whether it names a field, whatever the control.
pub fn is_autofill_detail_list(value: &str) -> bool {
    judge(value, "hidden").is_ok()
}

fn judge(value: &str, control: &str) -> Verdict {
    if is_among(value.trim_ascii(), &["on", "off"]) {
        return require(control != "hidden", || "a hidden input takes only the name of a field");
    }
    let mut words = value.split_ascii_whitespace().peekable();
    words.next_if(|it| starts_with(it.as_bytes(), "section-"));
    words.next_if(|it| is_among(it, ADDRESS_KINDS));
    let contact_kind = words.next_if(|it| is_among(it, CONTACT_KINDS));
    let field = words.next().ok_or_else(|| Flaw::new("expected on, off or the name of a field"))?;
    let Some((_, types)) = AUTOFILL_FIELDS.iter().find(|row| is_among(field, row.0)) else {
        return Err(unexpected(value, field));
    };
    if let Some(kind) = contact_kind {
        let is_contact =
            starts_with(field.as_bytes(), "tel") || is_among(field, &["email", "impp"]);
        require(is_contact, || format!("\"{kind}\" goes only with tel, email and impp"))?;
    }
    words.next_if(|it| it.eq_ignore_ascii_case("webauthn") && control != "select");
    if let Some(extra) = words.next() {
        return Err(unexpected(value, extra));
    }
    let fits = control == "hidden" || types.contains(&control);
    require(fits || input_types().all(|it| it != control), || {
        format!("\"{field}\" does not fit an input of the type {control}")
    })
}

fn unexpected(value: &str, word: &str) -> Flaw {
    let is_known = autofill_words().chain(["on", "off"]).any(|it| it.eq_ignore_ascii_case(word));
    if is_known || starts_with(word.as_bytes(), "section-") {
        return Flaw::new(format!("\"{}\" is out of place", quote(word))).help(ORDER);
    }
    Flaw::new(format!("\"{}\" is no field that browsers fill in", quote(word)))
        .help("expected on, off, or a field such as name, email, tel or postal-code")
        .respelt(value, word, near_miss(word, autofill_words().chain(["off"])))
}
