//! Measures tureen beside other HTML parsers, and prints Markdown tables. Start it with
//! `bench/run`, which also sets the allocator's thresholds.

mod jobs;
mod pages;
mod parsers;
mod race;
mod sections;
mod tools;
mod worker;

use std::path::PathBuf;
use std::process::ExitCode;

use sections::{SECTIONS, Section};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: bench/run [SECTION...] [--pages DIR] [--rounds N] [--only tureen]";

struct Options {
    pages: PathBuf,
    rounds: usize,
    only_tureen: bool,
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match arguments.as_slice() {
        [flag, parser, path] if flag == "--worker" => worker::serve(parser, path),
        [flag, ..] if flag == "--job" => jobs::main(),
        _ => run(&arguments),
    };
    if let Err(error) = outcome {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(arguments: &[String]) -> Result {
    let pages = tools::in_bench("../../shared/corpus/pages");
    let mut options = Options { pages, rounds: 7, only_tureen: false };
    let mut chosen: Vec<Section> = Vec::new();
    let mut arguments = arguments.iter().map(String::as_str);
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().ok_or(USAGE);
        match argument {
            "--pages" => options.pages = value()?.into(),
            "--rounds" => options.rounds = value()?.parse().ok().filter(|&n| n > 0).ok_or(USAGE)?,
            "--only" if value()? == "tureen" => options.only_tureen = true,
            _ => chosen.push(find_section(argument)?),
        }
    }
    if chosen.is_empty() {
        chosen.extend(SECTIONS.iter().map(|&(_, section)| section));
    }
    chosen.iter().try_for_each(|section| section(&options))
}

fn find_section(name: &str) -> Result<Section> {
    let Some(&(_, section)) = SECTIONS.iter().find(|it| it.0 == name) else {
        let names: Vec<_> = SECTIONS.iter().map(|it| it.0).collect();
        return Err(format!("{USAGE}\nsections: {}", names.join(", ")).into());
    };
    Ok(section)
}
