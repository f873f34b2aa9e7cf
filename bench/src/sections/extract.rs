//! Links and addresses in the pages' visible text, and in runs that could make a finder quadratic.

use std::time::Duration;

use linkify::LinkFinder;
use tureen::address::Extractor;

use crate::race::{Entrant, race, timed};
use crate::{Options, Result, pages, parsers};

/// What comes once, and what is repeated after it.
const RUNS: &[(&str, &str)] =
    &[("", "@"), ("", "a@"), ("", "("), ("https://a.test/", "("), ("", "www."), ("", "www.a,")];
const REPEATS: usize = 20_000;

pub fn run(options: &Options) -> Result {
    let mut texts = Vec::new();
    for page in pages::load(&options.pages)? {
        texts.push(parsers::tureen(page.bytes())?.text().into_owned());
    }
    let extractor = Extractor::new();
    let mut finder = LinkFinder::new();
    finder.url_must_have_scheme(false);
    let entrants = vec![
        Entrant::each("tureen", &texts, |text| Ok(extractor.extract(text))),
        Entrant::each("linkify, schemeless links on", &texts, |text| {
            Ok(finder.links(text).count())
        })
        .target(1.0),
    ];
    race(options, "Extract from text", texts.iter().map(String::len).sum(), entrants)?;
    let ours: usize = texts.iter().map(|text| extractor.candidates(text).count()).sum();
    let theirs: usize = texts.iter().map(|text| finder.links(text).count()).sum();
    println!("\nCandidates: tureen {ours}; linkify, which also takes bare domains, {theirs}.");
    print_growth(options, &extractor)
}

fn print_growth(options: &Options, extractor: &Extractor) -> Result {
    println!("\n| run | ms at n = {REPEATS} | ms at 10n | factor (10 is linear) |");
    println!("| --- | ---: | ---: | ---: |");
    for (start, unit) in RUNS {
        let milliseconds = |repeats| -> Result<f64> {
            let text = format!("{start}{}", unit.repeat(repeats));
            let mut best = Duration::MAX;
            for _ in 0..options.rounds {
                best = best.min(timed(|| Ok(extractor.extract(&text)))?);
            }
            Ok(best.as_secs_f64() * 1e3)
        };
        let (small, large) = (milliseconds(REPEATS)?, milliseconds(10 * REPEATS)?);
        println!("| `{start}[{unit}]` | {small:.3} | {large:.3} | {:.1} |", large / small);
    }
    Ok(())
}
