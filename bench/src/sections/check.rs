//! Checking, against the cost of the parse alone and against `tidy`.

use std::process::{Command, Stdio};

use tureen::check::Checker;

use crate::pages::{self, Page};
use crate::race::{Entrant, race, timed};
use crate::{Options, Result, parsers, tools};

/// Parsing and checking may take this many times as long as parsing.
const BUDGET: f64 = 5.0;

pub fn run(options: &Options) -> Result {
    let pages = pages::load(&options.pages)?;
    let check = |page: &Page| Ok(Checker::new().check(&parsers::tureen(page.bytes())?));
    let parse = |page: &Page| parsers::tureen(page.bytes());
    let entrants = vec![
        Entrant::each("tureen, parse and check", &pages, check),
        Entrant::each("tureen, parse alone", &pages, parse).target(1.0 / BUDGET),
    ];
    race(options, "Check", pages::total_bytes(&pages), entrants)?;

    let mut ours = Command::new(tools::tureen()?);
    ours.args(["check", "--jobs", "1", "--format", "short"]);
    let mut tidy = Command::new("tidy");
    tidy.args(["-errors", "-quiet"]);
    let entrants = vec![process("tureen", ours, &pages), process("tidy", tidy, &pages)];
    race(options, "`check` on the files, as one process", pages::total_bytes(&pages), entrants)
}

/// Both programs exit with a failure when they find something, so only a signal counts as one.
fn process(name: &'static str, mut command: Command, pages: &[Page]) -> Entrant<'static> {
    command.args(pages.iter().map(|page| &page.path)).stdout(Stdio::null()).stderr(Stdio::null());
    let mut run = move || Ok(command.status()?.code().ok_or("killed by a signal")?);
    Entrant::new(name, move || Ok(vec![timed(&mut run)?]))
}
