//! `tureen check`

mod human;
mod machine;
mod sarif;
mod snippet;

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde::Deserialize;
use tureen::Document;
use tureen::check::{Checker, Diagnostic, Rule, Severity};

use self::sarif::Sarif;
use crate::input::{Inputs, Page};
use crate::json::Object;
use crate::outcome::{Failure, Result};
use crate::pipeline::Output;
use crate::rewrite::Rewrite;
use crate::settings::SettingsFinder;

/// Find broken markup, and name its cause
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tureen check site/\n  tureen check --fix --diff page.html\n\n\
    In a page, <!-- tureen-ignore CODE --> silences a rule for the next element, and\n\
    <!-- tureen-disable CODE --> until <!-- tureen-enable CODE -->."
)]
pub struct Check {
    #[command(flatten)]
    settings: CheckSettings,

    /// How to print the diagnostics
    #[arg(long, value_enum, default_value = "human", conflicts_with = "json")]
    format: Format,

    /// When to use colour; `auto` follows the terminal and NO_COLOR
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: clap::ColorChoice,

    /// Apply the fixes that are sure, and report what is left
    #[arg(long)]
    fix: bool,

    /// List the rules, and check nothing
    #[arg(long, conflicts_with_all = ["fix", "format", "paths"])]
    list_rules: bool,

    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    rewrite: Rewrite,
}

/// The flags that the `[check]` table of `tureen.toml` can give too.
#[derive(clap::Args, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct CheckSettings {
    /// Want every element that is not void closed by its own end tag
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", hide_possible_values = true)]
    strict: Option<bool>,

    /// Silence these rules, as well as those that tureen.toml names
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = Code::parse)]
    ignore: Vec<Code>,

    /// Exit with 1 for warnings too
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", hide_possible_values = true)]
    deny_warnings: Option<bool>,
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
struct Code(Rule);

impl Code {
    fn parse(code: &str) -> std::result::Result<Code, String> {
        let unknown = || format!("no rule is called {code:?}; see `tureen check --list-rules`");
        Rule::from_code(code.trim()).map(Code).ok_or_else(unknown)
    }
}

impl TryFrom<String> for Code {
    type Error = String;

    fn try_from(code: String) -> std::result::Result<Code, String> {
        Code::parse(&code)
    }
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// With the source around each
    Human,
    /// One line for each
    Short,
    /// Annotations for GitHub Actions
    Github,
    /// One SARIF 2.1.0 log for the whole run
    Sarif,
}

/// What the pages of a run share.
#[derive(Default)]
struct Shared {
    settings: SettingsFinder,
    sarif: Sarif,
    errors: AtomicUsize,
    warnings: AtomicUsize,
    fixable: AtomicUsize,
}

impl Check {
    pub fn run(self) -> Result<u8> {
        if self.list_rules {
            return list_rules(self.inputs.json);
        }
        self.check_usage()?;
        let (parser, shared) = (self.inputs.parser()?, Shared::default());
        let work = |page: &Page<'_>, out: &mut Output<'_>| self.check(page, &shared, out);
        let totals = if self.fix {
            self.inputs.each_file(&parser, work)?
        } else {
            self.inputs.each_page(&parser, work)?
        };
        match self.format {
            Format::Sarif => shared.sarif.write(totals.failed == 0, io::stdout().lock())?,
            Format::Human if !self.inputs.json => summarize(&shared),
            _ => {}
        }
        Ok(totals.status(totals.found == 0))
    }

    fn check_usage(&self) -> Result {
        if !self.fix && !self.rewrite.prints() {
            return Err(Failure::new("--write, --diff and --check need --fix"));
        }
        if self.format == Format::Sarif && self.prints_changes() {
            return Err(Failure::new("with --fix, --format sarif needs --write alone"));
        }
        if self.fix { self.rewrite.check_usage(&self.inputs) } else { Ok(()) }
    }

    /// Whether standard output is taken by the fixed page, a diff or a list of files.
    fn prints_changes(&self) -> bool {
        self.fix && !self.rewrite.only_writes()
    }

    /// Tells whether the page fails.
    fn check(&self, page: &Page<'_>, shared: &Shared, out: &mut Output<'_>) -> Result<bool> {
        let settings = shared.settings.nearest(page)?;
        let (flags, file) = (&self.settings, &settings.check);
        let checker = Checker::new().xml(page.is_xml());
        let checker = checker.strict(flags.strict.or(file.strict).unwrap_or(false));
        let ignored = flags.ignore.iter().chain(&file.ignore);
        let checker = ignored.fold(checker, |checker, code| checker.ignore(code.0));

        let fixed = self.fix.then(|| checker.fix(&page.document)).transpose();
        let fixed = fixed.map_err(Failure::new)?;
        let mut fails = false;
        if let Some(fixed) = &fixed {
            fails =
                self.rewrite.deliver(page, fixed, self.inputs.json, out)? && self.rewrite.checks();
        }
        let document = fixed.as_ref().unwrap_or(&page.document);
        let found = checker.check(document);
        if self.prints_changes() && !self.inputs.json {
            self.print(page, document, &found, shared, out.stderr())?;
        } else {
            self.print(page, document, &found, shared, out)?;
        }

        let errors = found.iter().filter(|it| it.severity() == Severity::Error).count();
        let fixable = found.iter().filter(|it| it.fix().is_some_and(|fix| fix.is_sure())).count();
        shared.errors.fetch_add(errors, Relaxed);
        shared.warnings.fetch_add(found.len() - errors, Relaxed);
        shared.fixable.fetch_add(fixable, Relaxed);
        let denies_warnings = flags.deny_warnings.or(file.deny_warnings).unwrap_or(false);
        Ok(fails || errors > 0 || denies_warnings && !found.is_empty())
    }

    fn print(
        &self,
        page: &Page<'_>,
        document: &Document,
        found: &[Diagnostic],
        shared: &Shared,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let mut each = found.iter();
        match self.format {
            _ if self.inputs.json => each.try_for_each(|it| machine::json(page, document, it, out)),
            Format::Human => human::print(page.name(), document, found, self.has_colour(), out),
            Format::Short => each.try_for_each(|it| machine::short(page.name(), document, it, out)),
            Format::Github => {
                each.try_for_each(|it| machine::github(page.name(), document, it, out))
            }
            Format::Sarif => {
                shared.sarif.add(page, document, found);
                Ok(())
            }
        }
    }

    fn has_colour(&self) -> bool {
        let choice = match self.color {
            clap::ColorChoice::Auto if self.prints_changes() => {
                anstream::AutoStream::choice(&io::stderr())
            }
            clap::ColorChoice::Auto => anstream::AutoStream::choice(&io::stdout()),
            chosen => return chosen == clap::ColorChoice::Always,
        };
        choice != anstream::ColorChoice::Never
    }
}

fn list_rules(as_json: bool) -> Result<u8> {
    let mut out = io::stdout().lock();
    for rule in Rule::all() {
        if as_json {
            let mut row = Object::start(&mut out)?;
            row.text("code", rule.code())?;
            row.text("severity", &*rule.severity().to_string())?;
            row.text("summary", rule.summary())?;
            row.end_line()?;
        } else {
            writeln!(out, "{}\t{}\t{}", rule.code(), rule.severity(), rule.summary())?;
        }
    }
    Ok(0)
}

fn summarize(shared: &Shared) {
    let counts = [(&shared.errors, "error"), (&shared.warnings, "warning")];
    let counts = counts.into_iter().filter_map(|(count, noun)| match count.load(Relaxed) {
        0 => None,
        1 => Some(format!("1 {noun}")),
        count => Some(format!("{count} {noun}s")),
    });
    let mut summary = counts.collect::<Vec<_>>().join(" and ");
    if let fixable @ 1.. = shared.fixable.load(Relaxed) {
        summary += &format!("; --fix mends {fixable}");
    }
    if !summary.is_empty() {
        _ = writeln!(io::stderr(), "{summary}");
    }
}
