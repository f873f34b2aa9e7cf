//! The Rust half of `tools/lost_end_tags/fit.py`.
//!
//! `samples` prints the evidence for end tags removed from the training half of the crawled pages,
//! and `score` prints how well `check` does on the other half.

#[path = "../tests/lost_end_tags/mod.rs"]
mod lost_end_tags;

use std::io::{self, BufWriter, Write};

use fastrand::Rng;
use tureen::Document;
use tureen::check::lost_end_tag_samples;

use self::lost_end_tags::{Half, Tally, Victims, as_written, tags_balance, tidy};

/// A snippet is an element whose source has at most this many bytes.
const LONGEST_SNIPPET: usize = 1500;

fn main() -> io::Result<()> {
    match std::env::args().nth(1).as_deref() {
        Some("samples") => print_samples(&mut BufWriter::new(io::stdout().lock())),
        Some("score") => print_scores(&mut io::stdout()),
        _ => Err(io::Error::other("the argument must be `samples` or `score`")),
    }
}

fn print_scores(out: &mut impl Write) -> io::Result<()> {
    let pages = Half::HeldOut.pages(1).into_iter();
    let (balanced, others): (Vec<_>, Vec<_>) = pages.partition(|it| tags_balance(&as_written(it)));
    for victims in Victims::ALL {
        writeln!(out, "tags balance, {victims:?}: {}", Tally::of(&balanced, victims, 4))?;
        writeln!(out, "other faults, {victims:?}: {}", Tally::of(&others, victims, 4))?;
    }
    Ok(())
}

/// Crawled pages are not all that users check. So some samples are from tidied pages, and from
/// snippets: as they are, tidied, and on one line.
fn print_samples(out: &mut impl Write) -> io::Result<()> {
    let mut random = Rng::with_seed(1);
    for (page, text) in Half::Training.pages(1).iter().enumerate() {
        let written = as_written(text);
        let blocks = written.root().descendants().filter(|node| node.name() == "div");
        let is_short = |it: &&str| it.len() <= LONGEST_SNIPPET && it[1..].contains("<div");
        let snippets = Vec::from_iter(blocks.filter_map(|node| node.source()).filter(is_short));
        let mut plan = vec![
            (written.clone(), Victims::IndentedDivs, 24),
            (written.clone(), Victims::Indented, 4),
            (written.clone(), Victims::AllDivs, 5),
            (as_written(&tidy(&written)), Victims::AllDivs, 2),
        ];
        for snippet in random.choose_multiple(snippets, 2) {
            let tidied = tidy(&as_written(snippet));
            let forms = [snippet, &tidied, &String::from_iter(tidied.lines().map(str::trim))];
            plan.extend(forms.map(|form| (as_written(form), Victims::AllDivs, 1)));
        }
        for (kind, (written, victims, most)) in plan.into_iter().enumerate() {
            for removal in victims.choose(&written, most, &mut random) {
                let broken = removal.applied_to(written.source());
                let rest = broken[removal.end_tag.start..].trim_ascii_start();
                let truth = (removal.start, broken.len() - rest.len());
                print_sample([page, kind], &broken, truth, out)?;
            }
        }
    }
    out.flush()
}

/// Prints a row of little-endian `f32`s for each reading: how many numbers follow, the page, the
/// kind of sample, its rank, whether its element is right, whether its end is too, and the evidence.
fn print_sample(
    [page, kind]: [usize; 2],
    broken: &str,
    (start, end): (usize, usize),
    out: &mut impl Write,
) -> io::Result<()> {
    let mut faults = lost_end_tag_samples(&Document::parse(broken).unwrap());
    faults.retain(|readings| readings.iter().any(|reading| reading.0 == start));
    // If two faults may each be ours, the label would be wrong for one of them.
    let [readings] = &faults[..] else { return Ok(()) };
    for (rank, (own_start, own_end, evidence)) in readings.iter().enumerate() {
        let labels = [*own_start == start, (*own_start, *own_end) == (start, end)].map(usize::from);
        let header = [evidence.len() + 5, page, kind, rank, labels[0], labels[1]];
        for number in header.map(|it| it as f32).iter().chain(evidence) {
            out.write_all(&number.to_le_bytes())?;
        }
    }
    Ok(())
}
