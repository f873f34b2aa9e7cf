//! The tables of the changing commands in `tureen.toml`, and options laid over them.

use std::fmt::Display;
use std::num::NonZero;
use std::str::FromStr;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use tureen_core::{Case, Formatter, LineEnds, Quotes, Scrubber, Whitespace};

use crate::{Error, VerbatimSettings};

/// The options of `tureen fmt`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct FormatSettings {
    /// What the `[verbatim]` table says.
    #[serde(skip)]
    pub verbatim: VerbatimSettings,
    /// See [`Formatter::width`].
    pub width: Option<NonZero<usize>>,
    /// See [`Formatter::indent`].
    pub indent: Option<usize>,
    /// See [`Formatter::tabs`].
    pub tabs: Option<bool>,
    /// See [`Formatter::format_css`].
    pub format_css: Option<bool>,
    /// See [`Formatter::format_json`].
    pub format_json: Option<bool>,
    /// See [`Formatter::whitespace`].
    #[serde(deserialize_with = "by_name")]
    pub whitespace: Option<Whitespace>,
}

impl FormatSettings {
    /// These settings with `flags` winning over them. An indent among the flags wins over tabs.
    #[must_use]
    pub fn overlaid(&self, flags: &FormatSettings) -> FormatSettings {
        FormatSettings {
            verbatim: self.verbatim.joined(&flags.verbatim),
            width: flags.width.or(self.width),
            format_css: flags.format_css.or(self.format_css),
            format_json: flags.format_json.or(self.format_json),
            indent: flags.indent.or(self.indent),
            tabs: flags.tabs.or(self.tabs.filter(|_| flags.indent.is_none())),
            whitespace: flags.whitespace.or(self.whitespace),
        }
    }

    /// A formatter with these settings.
    ///
    /// # Errors
    ///
    /// If the indent is over [`Formatter::MAX_INDENT`].
    pub fn formatter(&self) -> Result<Formatter, Error> {
        let limit = Formatter::MAX_INDENT;
        if let Some(indent) = self.indent.filter(|&indent| indent > limit) {
            return Err(Error::Invalid(format!(
                "an indent of {indent} is over the limit of {limit}"
            )));
        }
        let formatter = set(Formatter::new(), self.width.map(NonZero::get), Formatter::width);
        let formatter = formatter.verbatim_blocks(&self.verbatim.blocks);
        let formatter = formatter.verbatim_classes(&self.verbatim.classes);
        let formatter = set(formatter, self.indent, Formatter::indent);
        let formatter = set(formatter, self.format_css, Formatter::format_css);
        let formatter = set(formatter, self.format_json, Formatter::format_json);
        let formatter = set(formatter, self.tabs, Formatter::tabs);
        Ok(set(formatter, self.whitespace, Formatter::whitespace))
    }
}

/// The options of `tureen scrub`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct ScrubSettings {
    /// What the `[verbatim]` table says.
    #[serde(skip)]
    pub verbatim: VerbatimSettings,
    /// See [`Scrubber::case`].
    #[serde(deserialize_with = "by_name")]
    pub case: Option<Case>,
    /// See [`Scrubber::quotes`].
    #[serde(deserialize_with = "by_name")]
    pub quotes: Option<Quotes>,
    /// See [`Scrubber::tidy_tags`].
    pub tidy_tags: Option<bool>,
    /// See [`Scrubber::close_tags`].
    pub close_tags: Option<bool>,
    /// See [`Scrubber::collapse_whitespace`].
    pub collapse_whitespace: Option<bool>,
    /// See [`Scrubber::strip_comments`].
    pub strip_comments: Option<bool>,
    /// See [`Scrubber::minify_css`].
    pub minify_css: Option<bool>,
    /// See [`Scrubber::minify_json`].
    pub minify_json: Option<bool>,
    /// See [`Scrubber::keep_optional_tags`].
    pub keep_optional_tags: Option<bool>,
    /// See [`Scrubber::line_ends`].
    #[serde(deserialize_with = "by_name")]
    pub line_ends: Option<LineEnds>,
    /// Whether the other options start from [`Scrubber::minify`].
    pub minify: Option<bool>,
}

impl ScrubSettings {
    /// These settings with `flags` winning over them. `minify` among the flags stands for all the
    /// options of [`Scrubber::minify`], so it wins over each of those.
    #[must_use]
    pub fn overlaid(&self, flags: &ScrubSettings) -> ScrubSettings {
        let verbatim = self.verbatim.joined(&flags.verbatim);
        let minify_css = flags.minify_css.or(self.minify_css);
        let minify_json = flags.minify_json.or(self.minify_json);
        let keep_optional_tags = flags.keep_optional_tags.or(self.keep_optional_tags);
        if flags.minify == Some(true) {
            return ScrubSettings {
                verbatim,
                minify_css,
                minify_json,
                keep_optional_tags,
                ..flags.clone()
            };
        }
        ScrubSettings {
            verbatim,
            case: flags.case.or(self.case),
            quotes: flags.quotes.or(self.quotes),
            tidy_tags: flags.tidy_tags.or(self.tidy_tags),
            close_tags: flags.close_tags.or(self.close_tags),
            collapse_whitespace: flags.collapse_whitespace.or(self.collapse_whitespace),
            strip_comments: flags.strip_comments.or(self.strip_comments),
            minify_css,
            minify_json,
            keep_optional_tags,
            line_ends: flags.line_ends.or(self.line_ends),
            minify: flags.minify.or(self.minify),
        }
    }

    /// A scrubber with these settings.
    pub fn scrubber(&self) -> Scrubber {
        let scrubber = if self.minify == Some(true) { Scrubber::minify() } else { Scrubber::new() };
        let scrubber = scrubber.verbatim_blocks(&self.verbatim.blocks);
        let scrubber = scrubber.verbatim_classes(&self.verbatim.classes);
        let scrubber = set(scrubber, self.case, Scrubber::case);
        let scrubber = set(scrubber, self.quotes, Scrubber::quotes);
        let scrubber = set(scrubber, self.line_ends, Scrubber::line_ends);
        let scrubber = set(scrubber, self.minify_css, Scrubber::minify_css);
        let scrubber = set(scrubber, self.minify_json, Scrubber::minify_json);
        let scrubber = set(scrubber, self.keep_optional_tags, Scrubber::keep_optional_tags);
        let scrubber = set(scrubber, self.tidy_tags, Scrubber::tidy_tags);
        let scrubber = set(scrubber, self.close_tags, Scrubber::close_tags);
        let scrubber = set(scrubber, self.strip_comments, Scrubber::strip_comments);
        set(scrubber, self.collapse_whitespace, Scrubber::collapse_whitespace)
    }
}

/// Passes a value on to a builder, if it is set.
pub(super) fn set<B, T>(builder: B, value: Option<T>, setter: fn(B, T) -> B) -> B {
    if let Some(value) = value { setter(builder, value) } else { builder }
}

pub(super) fn by_name<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    let value = String::deserialize(deserializer)?.parse();
    value.map(Some).map_err(|error| D::Error::custom(format_args!("the value {error}")))
}
