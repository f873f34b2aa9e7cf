//! Whole processes, from start to exit, on the files as they are on disk.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::pages::{self, Page};
use crate::race::{Entrant, race, timed};
use crate::{Options, Result, tools};

pub fn run(options: &Options) -> Result {
    let pages = pages::load(&options.pages)?;
    let tureen = tools::tureen()?;
    let largest = pages.iter().max_by_key(|page| page.text.len()).expect("there is a page");
    list_links(options, &tureen, largest)?;
    count_links(options, &tureen, &pages)
}

fn list_links(options: &Options, tureen: &Path, page: &Page) -> Result {
    let mut ours = Command::new(tureen);
    ours.args(["select", "-a", "href", "a"]).arg(&page.path);
    let mut commands = vec![("tureen", ours, None)];
    if !options.only_tureen {
        let mut htmlq = Command::new(tools::htmlq()?);
        htmlq.args(["-a", "href", "a", "-f"]).arg(&page.path);
        commands.push(("htmlq", htmlq, Some(5.0)));
    }
    let title = format!("`select -a href a` on {}", page.name());
    race_commands(options, &title, size_on_disk(page)?, commands, |output| output.lines().count())
}

fn count_links(options: &Options, tureen: &Path, pages: &[Page]) -> Result {
    let bytes = pages.iter().map(size_on_disk).sum::<Result<_>>()?;
    let with_jobs = |jobs| {
        let mut command = Command::new(tureen);
        command.args(["select", "--count", "--jobs", jobs, "a[href]"]).arg(&options.pages);
        command
    };
    let mut commands = vec![("tureen, 1 job", with_jobs("1"), None)];
    if !options.only_tureen {
        let mut python = Command::new(tools::python()?);
        python.arg(tools::in_bench("python/count_links.py")).arg(&options.pages);
        commands.push(("a Python loop over selectolax", python, Some(4.0)));
    }
    race_commands(options, "`select --count 'a[href]'` on the folder", bytes, commands, total)?;

    let commands = vec![
        ("tureen, 2 jobs", with_jobs("2"), None),
        ("tureen, 1 job", with_jobs("1"), Some(1.7)),
    ];
    race_commands(options, "The same with 2 jobs", bytes, commands, total)
}

/// Also prints how many links each command found, to show that they did the same job.
fn race_commands(
    options: &Options,
    title: &str,
    bytes: usize,
    commands: Vec<(&'static str, Command, Option<f64>)>,
    links: fn(&str) -> usize,
) -> Result {
    let (mut entrants, mut found) = (Vec::new(), Vec::new());
    for (name, mut command, target) in commands {
        found.push(format!("{} by {name}", links(&tools::output(&mut command)?)));
        command.stdout(Stdio::null());
        let entrant = Entrant::new(name, move || Ok(vec![timed(|| tools::output(&mut command))?]));
        entrants.push(entrant.target(target));
    }
    race(options, title, bytes, entrants)?;
    println!("\nLinks found: {}.", found.join("; "));
    Ok(())
}

/// The sum of lines of the form `path:count`.
fn total(output: &str) -> usize {
    output.lines().filter_map(|line| line.rsplit(':').next()?.parse::<usize>().ok()).sum()
}

fn size_on_disk(page: &Page) -> Result<usize> {
    Ok(fs::metadata(&page.path)?.len().try_into()?)
}
