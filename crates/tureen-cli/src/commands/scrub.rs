//! `tureen scrub`

use clap::ValueEnum;
use serde::Deserialize;
use tureen::Scrubber;

use crate::input::Inputs;
use crate::outcome::Result;
use crate::rewrite::Rewrite;
use crate::settings::SettingsFinder;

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

#[derive(clap::Args, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Options {
    /// The case of tag and attribute names [default: lower]
    #[arg(long, ignore_case = true)]
    case: Option<Case>,

    /// The quotes around values [default: double]
    #[arg(long, ignore_case = true)]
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
    line_ends: Option<LineEnds>,

    /// Start from every option that saves bytes, and drop optional tags
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    minify: Option<bool>,
}

#[derive(Clone, Copy, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
enum Case {
    Lower,
    Upper,
    Keep,
}

#[derive(Clone, Copy, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
enum Quotes {
    Double,
    Single,
    Minimal,
    Keep,
}

#[derive(Clone, Copy, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
enum LineEnds {
    Lf,
    Crlf,
    Keep,
}

impl Scrub {
    pub fn run(self) -> Result<u8> {
        let settings = SettingsFinder::default();
        self.rewrite.run(&self.inputs, &self.inputs.parser()?, |page, _| {
            let stored = &settings.nearest(page)?.scrub;
            // `--minify` stands for several flags, and so wins over the file too.
            let scrubber = match self.options.minify.or(stored.minify) {
                _ if self.options.minify == Some(true) => Scrubber::minify(),
                Some(true) => stored.apply(Scrubber::minify()),
                _ => stored.apply(Scrubber::new()),
            };
            Ok(self.options.apply(scrubber).xml(page.is_xml()).scrub(&page.document)?)
        })
    }
}

impl Options {
    fn apply(&self, scrubber: Scrubber) -> Scrubber {
        let case = self.case.map(|case| match case {
            Case::Lower => tureen::Case::Lower,
            Case::Upper => tureen::Case::Upper,
            Case::Keep => tureen::Case::Keep,
        });
        let quotes = self.quotes.map(|quotes| match quotes {
            Quotes::Double => tureen::Quotes::Double,
            Quotes::Single => tureen::Quotes::Single,
            Quotes::Minimal => tureen::Quotes::Minimal,
            Quotes::Keep => tureen::Quotes::Keep,
        });
        let line_ends = self.line_ends.map(|line_ends| match line_ends {
            LineEnds::Lf => tureen::LineEnds::Lf,
            LineEnds::Crlf => tureen::LineEnds::Crlf,
            LineEnds::Keep => tureen::LineEnds::Keep,
        });
        let scrubber = case.into_iter().fold(scrubber, Scrubber::case);
        let scrubber = quotes.into_iter().fold(scrubber, Scrubber::quotes);
        let scrubber = line_ends.into_iter().fold(scrubber, Scrubber::line_ends);
        let scrubber = self.tidy_tags.into_iter().fold(scrubber, Scrubber::tidy_tags);
        let scrubber = self.close_tags.into_iter().fold(scrubber, Scrubber::close_tags);
        let scrubber = self.strip_comments.into_iter().fold(scrubber, Scrubber::strip_comments);
        self.collapse_whitespace.into_iter().fold(scrubber, Scrubber::collapse_whitespace)
    }
}
