//! Times several tools on the same inputs and prints the table.
//!
//! In a round, each tool goes once through all the inputs: repeating one input would train the
//! branch predictor, and running one tool's rounds together would let a busy moment hit it alone.
//! A tool's time is the sum of its best time for each input.

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::{Options, Result};

type Round<'a> = Box<dyn FnMut() -> Result<Vec<Duration>> + 'a>;

/// One row of a table.
pub struct Entrant<'a> {
    pub name: &'static str,
    round: Round<'a>,
    target: Option<f64>,
    budget: Option<f64>,
}

impl<'a> Entrant<'a> {
    /// An entrant that keeps its own clock. `round` gives a time for each input.
    pub fn new(name: &'static str, round: impl FnMut() -> Result<Vec<Duration>> + 'a) -> Self {
        Entrant { name, round: Box::new(round), target: None, budget: None }
    }

    /// An entrant that does `work` on each input.
    pub fn each<I, T>(
        name: &'static str,
        inputs: &'a [I],
        work: impl Fn(&'a I) -> Result<T> + 'a,
    ) -> Self {
        Entrant::new(name, move || inputs.iter().map(|input| timed(|| work(input))).collect())
    }

    /// The first entrant should be this many times as fast as this one.
    pub fn target(self, ratio: impl Into<Option<f64>>) -> Self {
        Entrant { target: ratio.into(), ..self }
    }

    /// This entrant may take this many times as long as the first.
    pub fn budget(self, ratio: f64) -> Self {
        Entrant { budget: Some(ratio), ..self }
    }
}

/// Times `work` and the dropping of its result. Never inlined, so that a profiler can pick it out.
#[inline(never)]
pub fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<Duration> {
    let start = Instant::now();
    drop(black_box(black_box(work)()?));
    Ok(start.elapsed())
}

/// Compares the first entrant, which is tureen, with the rest. The inputs total `bytes`.
pub fn race(options: &Options, title: &str, bytes: usize, mut entrants: Vec<Entrant>) -> Result {
    if options.only_tureen {
        entrants.retain(|entrant| entrant.name.starts_with("tureen"));
    }
    let seconds = best_seconds(&mut entrants, options.rounds)?;
    let megabytes = bytes as f64 / 1e6;
    println!("\n## {title} ({megabytes:.1} MB, best of {})\n", options.rounds);
    println!("| | ms | MB/s | first row's speed over this | target |");
    println!("| --- | ---: | ---: | ---: | --- |");
    for (entrant, time) in entrants.iter().zip(&seconds) {
        let ratio = time / seconds[0];
        let budget = entrant.budget.map(|it| format!("at most {}", verdict(it, ratio <= it)));
        let target =
            entrant.target.map(|it| verdict(it, ratio >= it)).or(budget).unwrap_or_default();
        let (milliseconds, speed) = (time * 1e3, megabytes / time);
        println!("| {} | {milliseconds:.1} | {speed:.0} | {ratio:.2} | {target} |", entrant.name);
    }
    Ok(())
}

pub fn verdict(target: f64, met: bool) -> String {
    format!("{target}: {}", if met { "met" } else { "**missed**" })
}

pub fn best_seconds(entrants: &mut [Entrant], rounds: usize) -> Result<Vec<f64>> {
    let mut bests = vec![Vec::new(); entrants.len()];
    for _ in 0..rounds {
        for (entrant, best) in entrants.iter_mut().zip(&mut bests) {
            let times = (entrant.round)().map_err(|error| format!("{}: {error}", entrant.name))?;
            best.resize(times.len(), Duration::MAX);
            best.iter_mut().zip(times).for_each(|(best, time)| *best = time.min(*best));
        }
    }
    Ok(bests.iter().map(|best| best.iter().sum::<Duration>().as_secs_f64()).collect())
}
