//! `tureen fmt`

use clap::ValueEnum;
use serde::Deserialize;
use tureen::Formatter;
use tureen::check::{Checker, Diagnostic, Fix};

use crate::input::{Inputs, Page};
use crate::outcome::{Failure, Result};
use crate::pipeline::Output;
use crate::rewrite::Rewrite;
use crate::settings::SettingsFinder;

const WIDEST_INDENT: usize = 16;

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

#[derive(clap::Args, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Options {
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
    #[arg(long, ignore_case = true)]
    whitespace: Option<Whitespace>,
}

#[derive(Clone, Copy, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
enum Whitespace {
    /// Where the default stylesheet and the page's own CSS hide it
    Css,
    /// Nowhere: only reshape what is there
    Strict,
}

impl Fmt {
    pub fn run(self) -> Result<u8> {
        self.options.apply(Formatter::new()).map(drop)?;
        let settings = SettingsFinder::default();
        self.rewrite.run(&self.inputs, &self.inputs.parser()?, |page, out| {
            let stored = settings.nearest(page)?.fmt.apply(Formatter::new())?;
            let formatted =
                self.options.apply(stored)?.xml(page.is_xml()).format(&page.document)?;
            if self.rewrite.writes() && formatted.as_bytes() != page.document.as_bytes() {
                warn_of_unclosed_element(page, out);
            }
            Ok(formatted)
        })
    }
}

/// The old indentation is what shows where an end tag belongs, and it is about to go.
fn warn_of_unclosed_element(page: &Page<'_>, out: &mut Output<'_>) {
    let found = Checker::new().xml(page.is_xml()).check(&page.document);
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
    fn apply(&self, formatter: Formatter) -> Result<Formatter> {
        if let Some(indent) = self.indent.filter(|&indent| indent > WIDEST_INDENT) {
            return Err(Failure::new(format!(
                "an indent of {indent} is over the limit of {WIDEST_INDENT}"
            )));
        }
        let whitespace = self.whitespace.map(|whitespace| match whitespace {
            Whitespace::Css => tureen::Whitespace::Css,
            Whitespace::Strict => tureen::Whitespace::Strict,
        });
        let formatter = self.width.map(usize::from).into_iter().fold(formatter, Formatter::width);
        let formatter = self.indent.into_iter().fold(formatter, Formatter::indent);
        // An indent from the command line wins over tabs from the file.
        let formatter =
            self.tabs.or(self.indent.map(|_| false)).into_iter().fold(formatter, Formatter::tabs);
        Ok(whitespace.into_iter().fold(formatter, Formatter::whitespace))
    }
}
