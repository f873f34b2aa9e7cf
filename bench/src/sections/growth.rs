//! Inputs that make a plain reading of the standard quadratic, each timed at two sizes.
//!
//! Each runs in a worker, so that a hang or a crash costs one cell of the table.

use std::path::PathBuf;
use std::slice;
use std::time::Duration;

use crate::worker::Worker;
use crate::{Options, Result, tools};

/// A name, the input, and an n at which a quadratic parser still copes with 10n.
///
/// In the input, `[...]` is repeated n times, and `#` within it counts the repeats.
const TRAPS: &[(&str, &str, usize)] = &[
    ("scope checks", "[<div>]", 1000),
    ("any other end tag", "[<span>][</x>]", 1000),
    ("the `li` loop", "[<div>][<li></li>]", 1000),
    ("resetting the mode", "[<div>][<table></table>]", 1000),
    ("foreign end tag", "<svg>[<g>][</x>]", 1000),
    ("formatting entry by name", "[<b id=#>][</i>]", 1000),
    ("Noah's Ark", "[<b id=#>]", 1000),
    ("mid-stack edits, `a`", "[<a><div>]", 1000),
    ("mid-stack edits, `b`", "<b>[<div>][</b>]", 1000),
    ("duplicate attributes", "<p[ a#]>", 1000),
    ("merged attributes", "[<body a#>]", 1000),
    ("growing text", "[a</x>]", 1000),
    ("options", "<select>[<option selected>]", 1000),
    // Colliding names would have to be chosen for each parser's hash. These only fill its table.
    ("distinct names", "[<x#></x#>]", 1000),
    // The tree itself has n * n nodes, so the right answer to a large n is to refuse.
    ("reconstruction", "<p>[<b id=#>][<p>x]", 50),
];

const LARGE: usize = 100_000;

/// A parse is repeated only while the rounds so far took less than this.
const BUDGET: Duration = Duration::from_millis(500);

pub fn run(options: &Options) -> Result {
    println!("\n## Growth\n");
    println!("Milliseconds at n and at 10n, then the factor: 10 is linear, and 100 quadratic.");
    println!("`[...]` is repeated n times, and `#` counts the repeats.");
    if !options.only_tureen {
        // Install now, or a failure would be shown as a fault of lexbor's.
        tools::python()?;
        println!("\n| trap | input | n | tureen | lexbor | html5ever |");
        println!("| --- | --- | ---: | ---: | ---: | ---: |");
        for &(name, pattern, n) in TRAPS {
            let files = write_inputs(pattern, n)?;
            let cells = ["tureen", "selectolax", "scraper"].map(|it| cell(options, it, &files));
            println!("| {name} | `{pattern}` | {n} | {} |", cells.join(" | "));
        }
    }
    println!("\n| trap | tureen, n = {LARGE} |\n| --- | ---: |");
    for &(name, pattern, _) in TRAPS {
        println!("| {name} | {} |", cell(options, "tureen", &write_inputs(pattern, LARGE)?));
    }
    Ok(())
}

fn write_inputs(pattern: &str, n: usize) -> Result<[PathBuf; 2]> {
    let small = tools::scratch_file("trap-n", &expand(pattern, n))?;
    Ok([small, tools::scratch_file("trap-10n", &expand(pattern, 10 * n))?])
}

fn expand(pattern: &str, n: usize) -> String {
    let mut input = String::new();
    for (index, part) in pattern.split(['[', ']']).enumerate() {
        let repeats = if index % 2 == 1 { n } else { 1 };
        input.extend((0..repeats).map(|count| part.replace('#', &count.to_string())));
    }
    input
}

fn cell(options: &Options, parser: &str, files: &[PathBuf; 2]) -> String {
    match files.each_ref().map(|file| milliseconds(options, parser, file)) {
        [Ok(small), Ok(large)] => format!("{small:.2} → {large:.1}, **{:.0}×**", large / small),
        outcomes => outcomes
            .map(|it| it.map_or_else(|error| error.to_string(), |time| format!("{time:.1}")))
            .join(" → "),
    }
}

/// Every round gets a new process. In a used one, glibc would have memory ready for the small
/// input but map it afresh for the large one, and page faults would pass for growth.
fn milliseconds(options: &Options, parser: &str, file: &PathBuf) -> Result<f64> {
    let mut times = Vec::new();
    while times.len() < options.rounds && times.iter().sum::<Duration>() < BUDGET {
        times.extend(Worker::start(parser, slice::from_ref(file))?.time()?);
    }
    Ok(times.iter().min().expect("there is a round").as_secs_f64() * 1e3)
}
