//! Checking, against the cost of the parse alone, and against `tidy`, `html-conform` and Nu.

use std::process::{Command, Stdio};

use tureen::check::{Checker, Group, Rule};

use crate::pages::{self, Page};
use crate::race::{Entrant, race, timed};
use crate::{Options, Result, parsers, tools};

/// Parsing and checking may take this many times as long as parsing.
const BUDGET: f64 = 5.0;
const BUDGET_OF_ALL_RULES: f64 = 12.0;
/// A round of the validators takes minutes.
const MOST_VALIDATOR_ROUNDS: usize = 2;

pub fn run(options: &Options) -> Result {
    let pages = pages::load(&options.pages)?;
    let bytes = pages::total_bytes(&pages);
    let checking = |name, rules: Vec<Rule>| {
        let checker = rules.into_iter().fold(Checker::new(), Checker::enable);
        Entrant::each(name, &pages, move |page| Ok(checker.check(&parsers::tureen(page.bytes())?)))
    };
    let entrants = vec![
        Entrant::each("tureen, parse alone", &pages, |page| parsers::tureen(page.bytes())),
        checking("tureen, parse and check", Vec::new()).budget(BUDGET),
        checking("tureen, with conformance", Group::Conformance.rules().collect()),
        checking("tureen, with accessibility", Group::Accessibility.rules().collect()),
        checking("tureen, with all rules", Rule::all().to_vec()).budget(BUDGET_OF_ALL_RULES),
    ];
    race(options, "Check", bytes, entrants)?;

    let mut tidy = Command::new("tidy");
    tidy.args(["-errors", "-quiet"]);
    let entrants = vec![process("tureen", command(&[])?, &pages), process("tidy", tidy, &pages)];
    race(options, "`check` on the files, as one process", bytes, entrants)?;
    race_validators(options, &pages)
}

fn race_validators(options: &Options, pages: &[Page]) -> Result {
    let mut entrants = vec![process("tureen", command(&["--enable=all"])?, pages)];
    if !options.only_tureen {
        let mut nu = Command::new("java");
        nu.arg("-jar").arg(tools::nu()?);
        entrants.extend([
            process("html-conform", Command::new(tools::html_conform()?), pages).target(30.0),
            process("Nu", nu, pages).target(200.0),
        ]);
    }
    let rounds = options.rounds.min(MOST_VALIDATOR_ROUNDS);
    let options = Options { pages: options.pages.clone(), rounds, ..*options };
    let title = "`check --enable all` on the files, as one process";
    race(&options, title, pages::total_bytes(pages), entrants)
}

fn command(flags: &[&str]) -> Result<Command> {
    let mut command = Command::new(tools::tureen()?);
    command.args(["check", "--jobs", "1", "--format", "short"]).args(flags);
    Ok(command)
}

/// The programs exit with a failure when they find something, so only a signal counts as one.
fn process(name: &'static str, mut command: Command, pages: &[Page]) -> Entrant<'static> {
    command.args(pages.iter().map(|page| &page.path)).stdout(Stdio::null()).stderr(Stdio::null());
    let mut run = move || Ok(command.status()?.code().ok_or("killed by a signal")?);
    Entrant::new(name, move || Ok(vec![timed(&mut run)?]))
}
