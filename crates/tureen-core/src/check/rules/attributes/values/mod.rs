//! The syntax of attribute values. Each function takes a decoded value and gives its first flaw.
//!
//! <https://html.spec.whatwg.org/multipage/common-microsyntaxes.html>

pub mod autofill;
pub mod colors;
pub mod dates;
pub mod images;
pub mod language;
mod media;
pub mod mime;
pub mod numbers;
mod pattern;
pub mod policy;
pub mod urls;
mod words;

pub use self::words::{integrity, keyword, non_empty, one_line};
use super::INVALID_VALUE;
use crate::check::Rule;
use crate::check::draft::Words;
use crate::check::rules::near_miss::NearMiss;
use crate::spec::Name;
use crate::spec::allowed_attributes::Syntax;
use crate::spec::attribute_rows::LIST_MARKERS;

pub type Verdict<T = ()> = Result<T, Flaw>;

/// What is wrong with a value.
pub struct Flaw {
    pub rule: Rule,
    /// A clause to follow the value and a colon: "expected a whole number".
    pub why: Words,
    pub help: Option<Words>,
    /// The whole value as it was probably meant, and whether that is sure.
    pub meant: Option<(String, bool)>,
}

impl Flaw {
    pub fn new(why: impl Into<Words>) -> Flaw {
        Flaw { rule: INVALID_VALUE, why: why.into(), help: None, meant: None }
    }

    pub fn of(self, rule: Rule) -> Flaw {
        Flaw { rule, ..self }
    }

    pub fn help(self, help: impl Into<Words>) -> Flaw {
        Flaw { help: Some(help.into()), ..self }
    }

    pub fn meant(self, value: impl Into<String>, is_sure: bool) -> Flaw {
        Flaw { meant: Some((value.into(), is_sure)), ..self }
    }

    /// Suggests `value` with the near miss in place of `word`, which is a slice of it.
    pub fn respelt(self, value: &str, word: &str, miss: Option<NearMiss>) -> Flaw {
        let Some(NearMiss { meant, is_sure }) = miss else { return self };
        let start = word.as_ptr().addr() - value.as_ptr().addr();
        let whole = [&value[..start], meant, &value[start + word.len()..]].concat();
        self.help(format!("did you mean \"{meant}\"?")).meant(whole, is_sure)
    }

    /// For a flaw that was found in a part of the value, whose mending is not the whole value.
    pub fn in_part(self) -> Flaw {
        Flaw { meant: None, ..self }
    }
}

#[inline]
pub fn require<W: Into<Words>>(holds: bool, why: impl FnOnce() -> W) -> Verdict {
    if holds { Ok(()) } else { Err(Flaw::new(why())) }
}

/// `a, b or c`, without any empty word.
pub fn list(words: &[impl AsRef<str>], conjunction: &str) -> String {
    let words: Vec<_> = words.iter().map(AsRef::as_ref).filter(|it| !it.is_empty()).collect();
    match words.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

/// Judges the value of the attribute `name` on `element`.
pub fn judge(syntax: Syntax, value: &str, name: &str, element: Name) -> Verdict {
    match syntax {
        Syntax::Text => Ok(()),
        Syntax::NonEmpty => non_empty(value),
        Syntax::OneLine => one_line(value),
        Syntax::Boolean => words::boolean(value, name),
        Syntax::Keyword(keywords) => keyword(value, keywords),
        Syntax::Keywords(keywords) => words::keywords(value, keywords),
        Syntax::ListMarker => require(LIST_MARKERS.contains(&value), || {
            format!("expected {}", list(LIST_MARKERS, "or"))
        }),
        Syntax::Integer => numbers::integer(value),
        Syntax::Count(least, most) => numbers::count(value, least, most),
        Syntax::Float => numbers::float(value),
        Syntax::NonNegativeFloat => numbers::non_negative(value),
        Syntax::Step if value.eq_ignore_ascii_case("any") => Ok(()),
        Syntax::PositiveFloat | Syntax::Step => numbers::positive(value),
        Syntax::Url => urls::url(value),
        Syntax::NonEmptyUrl => urls::non_empty(value),
        Syntax::WebUrls => urls::web_urls(value),
        Syntax::AbsoluteUrls => words::each_of_some(value, urls::absolute),
        Syntax::Id => words::id(value),
        Syntax::UniqueWords => words::unique(value),
        Syntax::HashName => words::hash_name(value),
        Syntax::ControlName => words::control_name(value),
        Syntax::Target => words::target(value),
        Syntax::FrameName => words::frame_name(value),
        Syntax::AccessKeys => words::access_keys(value),
        Syntax::CustomElementName => words::custom_element_name(value),
        Syntax::Command => words::command(value),
        Syntax::LinkTypes => words::link_types(value, element),
        Syntax::LanguageOrEmpty if value.is_empty() => Ok(()),
        Syntax::Language | Syntax::LanguageOrEmpty => language::tag(value),
        Syntax::MimeType => mime::mime_type(value),
        Syntax::FileTypes => mime::file_types(value),
        Syntax::MediaQueries => media::queries(value),
        Syntax::Color => colors::css(value),
        Syntax::IconSizes => images::icon_sizes(value),
        Syntax::Integrity => integrity(value),
        Syntax::Sandbox => words::sandbox(value),
        Syntax::PermissionsPolicy => policy::permissions(value),
        Syntax::Pattern => pattern::regular_expression(value),
        Syntax::DateOfEdit => dates::of_edit(value),
        Syntax::AnyTime => dates::any(value),
        Syntax::PropertyNames => words::each_of_some(value, words::property_name),
        Syntax::RdfaPrefixes => words::rdfa_prefixes(value),
    }
}
