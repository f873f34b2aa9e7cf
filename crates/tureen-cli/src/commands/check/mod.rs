//! `tureen check`

mod json;
mod rules;
mod tally;

use std::io::Write;
use std::path::{Path, PathBuf};

use tureen::Document;
use tureen::check::{Diagnostic, Rule, Severity};
use tureen::project::report::{self, Sarif};
use tureen::project::system::io;
use tureen::project::{BaselineMode, BaselineRun, CheckSettings};

use self::tally::Tally;
use crate::input::{Inputs, Page, STDIN};
use crate::outcome::{Failure, Result, Totals, unless_closed};
use crate::pipeline::Output;
use crate::rewrite::{Changed, Rewrite};
use crate::terminal::{Stdout, takes_colour};

/// Find broken, invalid and inaccessible markup, and name its cause
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tureen check site/\n  tureen check --fix --diff page.html\n  \
    tureen check --enable conformance,accessibility --statistics site/\n\n\
    In a page, <!-- tureen-ignore CODE --> silences a rule for the next element, and\n\
    <!-- tureen-disable CODE --> until <!-- tureen-enable CODE -->."
)]
pub struct Check {
    #[command(flatten)]
    options: Options,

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

    /// Say why a rule matters, with a bad and a good example, and check nothing
    #[arg(long, value_name = "CODE", value_parser = CheckSettings::rules)]
    #[arg(conflicts_with_all = ["fix", "format", "paths", "list_rules", "statistics"])]
    explain: Option<Named>,

    /// Count the diagnostics by rule, instead of printing them
    #[arg(long, conflicts_with_all = ["format", "list_rules"])]
    statistics: bool,

    /// Accept all of today's faults: write them to the baseline
    #[arg(long, conflicts_with_all = ["fix", "no_baseline", "statistics"], help_heading = "Baseline")]
    update_baseline: bool,

    /// Drop the faults that are gone from the baseline, and add none
    #[arg(long, conflicts_with_all = ["fix", "no_baseline", "update_baseline"], help_heading = "Baseline")]
    prune_baseline: bool,

    /// Also report the faults in the baseline that tureen.toml names
    #[arg(long, conflicts_with = "baseline", help_heading = "Baseline")]
    no_baseline: bool,

    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    rewrite: Rewrite,
}

/// The flags that lie over the `[check]` table of `tureen.toml`.
#[derive(clap::Args)]
struct Options {
    /// Want every element that is not void closed by its own end tag
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", hide_possible_values = true)]
    strict: Option<bool>,

    /// Turn on rules, by code or by group: conformance, accessibility or all
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = CheckSettings::rules)]
    enable: Vec<Named>,

    /// Silence these rules or groups, as well as those that tureen.toml names
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = CheckSettings::rules)]
    ignore: Vec<Named>,

    /// Make a rule or a group an error or a warning, as in accessibility=warning
    #[arg(long, value_name = "NAME=LEVEL", value_delimiter = ',', value_parser = parse_severity)]
    severity: Vec<(Named, Severity)>,

    /// Take these attributes for your own, and never call them unknown; a * stands for any text
    #[arg(long, value_name = "PATTERN", value_delimiter = ',')]
    attributes: Vec<String>,

    /// Exit with 1 for warnings too
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", hide_possible_values = true)]
    deny_warnings: Option<bool>,

    /// Report only the faults that this file does not list
    #[arg(long, value_name = "FILE", help_heading = "Baseline")]
    baseline: Option<PathBuf>,
}

/// The rules that one name stands for. Clap would take a `Vec<Vec<_>>` for groups of values.
type Named = Vec<Rule>;

impl Options {
    fn settings(&self) -> CheckSettings {
        let mut settings = CheckSettings::default();
        settings.strict = self.strict;
        settings.enable = self.enable.concat();
        settings.ignore = self.ignore.concat();
        settings.add_severities(self.severity.iter().cloned());
        settings.attributes = self.attributes.clone();
        settings.baseline = self.baseline.clone();
        settings.deny_warnings = self.deny_warnings;
        settings
    }

    /// Says so if a flag is in vain, as a pass would otherwise seem to cover the rules it names.
    fn note_rules_that_are_off(&self, settings: &CheckSettings, out: &mut Output<'_>) {
        for rules in self.enable.iter().chain(self.severity.iter().map(|(rules, _)| rules)) {
            let name = match &rules[..] {
                _ if rules.iter().any(|&rule| settings.is_on(rule)) => continue,
                [] => continue,
                [only] => only.code(),
                [first, ..] => first.group().name(),
            };
            out.note_once(format!(
                "note: {name} is off: a severity turns no rule on, and `ignore` wins over `enable`"
            ));
        }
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
struct Shared {
    sarif: Sarif,
    tally: Tally,
    baselines: BaselineRun,
}

impl Check {
    pub fn run(self) -> Result<u8> {
        if self.list_rules {
            rules::list(self.inputs.json, &mut io::stdout().lock())?;
            return Ok(0);
        }
        if let Some(named) = &self.explain {
            rules::explain(named, self.inputs.json, &mut io::stdout().lock())?;
            return Ok(0);
        }
        self.check_usage()?;
        let baselines = BaselineRun::new(self.baseline_mode());
        let shared = Shared { sarif: Sarif::new(), tally: Tally::default(), baselines };
        let loader = self.inputs.loader()?;
        let work = |page: &Page<'_>, out: &mut Output<'_>| self.check(page, &shared, out);
        let totals = if self.fix {
            self.rewrite.each_file(&self.inputs, &loader, |page, out| {
                page.require_markup(&loader)?;
                work(page, out)
            })?
        } else {
            self.inputs.each_page_to_check(&loader, work)?
        };
        self.finish(shared, totals)?;
        Ok(totals.status(totals.found == 0))
    }

    /// Prints and writes what is about the run as a whole.
    fn finish(&self, Shared { sarif, tally, baselines }: Shared, totals: Totals) -> Result {
        let baselines = baselines.finish()?;
        unless_closed(match self.format {
            Format::Sarif => sarif.write(totals.failed == 0, Stdout::new()),
            _ if self.statistics && self.inputs.json => tally.print_json(Stdout::new()),
            _ if self.statistics => tally.print_table(Stdout::new()),
            _ => Ok(()),
        })?;
        if !totals.is_cut_short {
            let summary = tally.summary().filter(|_| self.is_for_people());
            for line in baselines.iter().map(ToString::to_string).chain(summary) {
                _ = writeln!(io::stderr(), "{line}");
            }
        }
        Ok(())
    }

    fn is_for_people(&self) -> bool {
        self.format == Format::Human && !self.inputs.json
    }

    fn baseline_mode(&self) -> BaselineMode {
        match (self.update_baseline, self.prune_baseline) {
            (true, _) => BaselineMode::Update,
            (_, true) => BaselineMode::Prune,
            _ => BaselineMode::Compare,
        }
    }

    fn check_usage(&self) -> Result {
        if !self.fix && !self.rewrite.prints() {
            return Err(Failure::new("--out-dir, --write, --diff and --check need --fix"));
        }
        if self.format == Format::Sarif && self.prints_changes() {
            return Err(Failure::new("with --fix, --format sarif needs --write alone"));
        }
        if self.statistics && self.prints_changes() {
            return Err(Failure::new("with --fix, --statistics needs --write alone"));
        }
        if self.fix { self.rewrite.check_usage(&self.inputs) } else { Ok(()) }
    }

    /// Whether standard output is taken by the fixed page, a diff or a list of files.
    fn prints_changes(&self) -> bool {
        self.fix && !self.rewrite.only_writes()
    }

    /// Tells whether the page fails.
    fn check(&self, page: &Page<'_>, shared: &Shared, out: &mut Output<'_>) -> Result<bool> {
        let settings = page.settings().check.overlaid(&self.options.settings());
        self.options.note_rules_that_are_off(&settings, out);
        let checker = settings.checker();
        let fixed = self.fix.then(|| checker.fix(&page.document)).transpose();
        let fixed = fixed.map_err(Failure::new)?.map(Changed::Edited);
        let mut fails = false;
        if let Some(fixed) = &fixed {
            fails =
                self.rewrite.deliver(page, fixed, self.inputs.json, out)? && self.rewrite.checks();
        }
        let document = fixed.as_ref().map_or(&page.document, Changed::document);
        let found = self.new_faults(page, document, checker.check(document), &settings, shared)?;
        if self.statistics || self.is_for_people() {
            shared.tally.add(&found);
        }
        match (self.statistics, self.prints_changes() && !self.inputs.json) {
            (true, _) => {}
            (_, true) => self.print(page, document, &found, shared, out.stderr())?,
            _ if self.is_for_people() => {
                out.styled(|out| self.print(page, document, &found, shared, out))?;
            }
            _ => self.print(page, document, &found, shared, out)?,
        }
        let denies_warnings = settings.deny_warnings == Some(true);
        Ok(fails || found.iter().any(|it| denies_warnings || it.severity() == Severity::Error))
    }

    /// The diagnostics that no baseline accepts.
    fn new_faults(
        &self,
        page: &Page<'_>,
        document: &Document,
        found: Vec<Diagnostic>,
        settings: &CheckSettings,
        shared: &Shared,
    ) -> Result<Vec<Diagnostic>> {
        let has_own_name = page.record().is_none() && page.input_name() != STDIN;
        if !has_own_name && self.baseline_mode() != BaselineMode::Compare {
            return Err(Failure::shared(
                "a baseline is for files, not for an archive's records or for standard input \
                without --stdin-filename",
            ));
        }
        if self.no_baseline || !has_own_name {
            return Ok(found);
        }
        let file = Path::new(page.input_name());
        shared.baselines.filter(settings, file, document, found).map_err(Failure::shared)
    }

    fn print(
        &self,
        page: &Page<'_>,
        document: &Document,
        found: &[Diagnostic],
        shared: &Shared,
        out: &mut impl Write,
    ) -> io::Result<()> {
        match self.format {
            _ if self.inputs.json => {
                found.iter().try_for_each(|it| json::print(page, document, it, out))
            }
            Format::Human => report::human(page.name(), document, found, self.has_colour(), out),
            Format::Short => report::short(page.name(), document, found, out),
            Format::Github => report::github(page.name(), document, found, out),
            Format::Sarif => {
                shared.sarif.add(page.name(), document, found);
                Ok(())
            }
        }
    }

    fn has_colour(&self) -> bool {
        match self.color {
            clap::ColorChoice::Auto if self.prints_changes() => takes_colour(&io::stderr()),
            clap::ColorChoice::Auto => takes_colour(&io::stdout()),
            chosen => chosen == clap::ColorChoice::Always,
        }
    }
}

/// Reads `NAME=error` or `NAME=warning`.
fn parse_severity(text: &str) -> std::result::Result<(Named, Severity), String> {
    let (name, level) = text.split_once('=').ok_or("it must be NAME=error or NAME=warning")?;
    let severity = level.trim().parse().map_err(|error| format!("the severity {error}"))?;
    Ok((CheckSettings::rules(name).map_err(|error| error.to_string())?, severity))
}
