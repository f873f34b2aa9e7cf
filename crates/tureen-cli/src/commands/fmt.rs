//! `tureen fmt`

use clap::builder::PossibleValue;
use tureen::Whitespace;
use tureen::check::{Checker, Diagnostic, Fix};
use tureen::project::FormatSettings;

use super::one_of;
use crate::input::{Inputs, Page};
use crate::outcome::Result;
use crate::pipeline::Output;
use crate::rewrite::{Changed, Rewrite};

/// Lay out pages and templates, without changing what they show
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tureen fmt --write templates/")]
pub struct Fmt {
    #[command(flatten)]
    options: Options,

    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    rewrite: Rewrite,
}

/// The flags that lie over the `[fmt]` table of `tureen.toml`.
#[derive(clap::Args)]
struct Options {
    /// The width that lines should keep to [default: 100]
    #[arg(long, value_name = "N")]
    width: Option<std::num::NonZero<usize>>,

    /// The columns for each level, at most 16 [default: 2]
    #[arg(long, value_name = "N")]
    indent: Option<usize>,

    /// Indent with tabs
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    tabs: Option<bool>,

    /// Where whitespace may come and go [default: css]
    #[arg(long, ignore_case = true, value_parser = one_of::<Whitespace>([
        PossibleValue::new(Whitespace::Css.name())
            .help("Where the default stylesheet and the page's own CSS hide it"),
        PossibleValue::new(Whitespace::Strict.name()).help("Nowhere: only reshape what is there"),
    ]))]
    whitespace: Option<Whitespace>,

    /// Also lay out the CSS in style elements and attributes
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    format_css: Option<bool>,

    /// Also lay out the JSON in scripts, such as JSON-LD and import maps
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    format_json: Option<bool>,
}

impl Fmt {
    pub fn run(self) -> Result<u8> {
        let flags = self.options.settings();
        // A bad flag is one error, not one for each file.
        flags.formatter().map(drop)?;
        let loader = self.inputs.loader()?;
        self.rewrite.run(&self.inputs, &loader, |page, out| {
            page.require_markup(&loader)?;
            let formatter = page.settings().fmt.overlaid(&flags).formatter();
            let formatter = formatter.map_err(|error| page.fault_in_settings(error))?;
            let formatted = formatter.format_with_report(&page.document)?;
            if self.rewrite.writes() && formatted.document().as_bytes() != page.document.as_bytes()
            {
                warn_of_unclosed_element(page, out);
            }
            Ok(Changed::Rewritten(formatted))
        })
    }
}

/// The old indentation is what shows where an end tag belongs, and it is about to go.
fn warn_of_unclosed_element(page: &Page<'_>, out: &mut Output<'_>) {
    let found = Checker::new().check(&page.document);
    let is_placed = |it: &&Diagnostic| it.fix().is_some_and(Fix::is_sure);
    if let Some(first) = found.iter().filter(is_placed).find(|it| it.code() == "unclosed-element") {
        let (line, message, help) = (first.line(), first.message(), first.help().unwrap_or(""));
        out.note(
            page.name(),
            format!("warning: before formatting, line {line}: {message}; {help}"),
        );
    }
}

impl Options {
    fn settings(&self) -> FormatSettings {
        let mut settings = FormatSettings::default();
        settings.width = self.width;
        settings.indent = self.indent;
        settings.tabs = self.tabs;
        settings.whitespace = self.whitespace;
        settings.format_css = self.format_css;
        settings.format_json = self.format_json;
        settings
    }
}
