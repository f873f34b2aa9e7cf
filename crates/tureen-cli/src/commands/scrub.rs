//! `tureen scrub`

use tureen::project::ScrubSettings;
use tureen::{Case, LineEnds, Quotes};

use super::one_of;
use crate::input::Inputs;
use crate::outcome::Result;
use crate::rewrite::{Changed, Rewrite};

/// Normalize or minify how a page is written, and keep its tree; this is not a sanitizer
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tureen scrub --close-tags --strip-comments --diff site/")]
pub struct Scrub {
    #[command(flatten)]
    options: Options,

    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    rewrite: Rewrite,
}

/// The flags that lie over the `[scrub]` table of `tureen.toml`.
#[derive(clap::Args)]
struct Options {
    /// The case of tag and attribute names [default: lower]
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = one_of::<Case>([Case::Lower, Case::Upper, Case::Keep].map(Case::name)))]
    case: Option<Case>,

    /// The quotes around values [default: double]
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = one_of::<Quotes>(
        [Quotes::Double, Quotes::Single, Quotes::Minimal, Quotes::Keep].map(Quotes::name)
    ))]
    quotes: Option<Quotes>,

    /// Put single spaces inside tags [default: true]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    tidy_tags: Option<bool>,

    /// Write out the end tags of p, li and the rest
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    close_tags: Option<bool>,

    /// Drop whitespace that cannot show, and make one space of each other run
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    collapse_whitespace: Option<bool>,

    /// Drop comments, but not conditional ones
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    strip_comments: Option<bool>,

    /// What lines end with [default: keep]
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = one_of::<LineEnds>(
        [LineEnds::Lf, LineEnds::Crlf, LineEnds::Keep].map(LineEnds::name)
    ))]
    line_ends: Option<LineEnds>,

    /// Start from every option that saves bytes of markup, and drop optional tags
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    minify: Option<bool>,

    /// Minify the CSS in style elements and attributes
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    minify_css: Option<bool>,

    /// Minify the JSON in scripts, such as JSON-LD and import maps
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    minify_json: Option<bool>,

    /// When minifying, keep the optional tags, which mail clients need
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    keep_optional_tags: Option<bool>,
}

impl Scrub {
    pub fn run(self) -> Result<u8> {
        let flags = self.options.settings();
        let loader = self.inputs.loader()?;
        self.rewrite.run(&self.inputs, &loader, |page, _| {
            page.require_markup(&loader)?;
            let scrubber = page.settings().scrub.overlaid(&flags).scrubber();
            Ok(Changed::Rewritten(scrubber.scrub_with_report(&page.document)?))
        })
    }
}

impl Options {
    fn settings(&self) -> ScrubSettings {
        let mut settings = ScrubSettings::default();
        settings.case = self.case;
        settings.quotes = self.quotes;
        settings.tidy_tags = self.tidy_tags;
        settings.close_tags = self.close_tags;
        settings.collapse_whitespace = self.collapse_whitespace;
        settings.strip_comments = self.strip_comments;
        settings.line_ends = self.line_ends;
        settings.minify = self.minify;
        settings.minify_css = self.minify_css;
        settings.minify_json = self.minify_json;
        settings.keep_optional_tags = self.keep_optional_tags;
        settings
    }
}
