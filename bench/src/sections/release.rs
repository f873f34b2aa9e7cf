//! This checkout beside the first release, on all the pages and on those that are dense with tags.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use super::crawl;
use crate::pages::{self, Page};
use crate::race::{Entrant, best_seconds, race, timed, verdict};
use crate::worker::Worker;
use crate::{Options, Result, tools};

/// Each job of `jobs.rs`, and how many times as fast as the first release it should be.
#[rustfmt::skip]
const JOBS: [(&str, f64); 8] = [
    ("parse", 1.25), ("select", 1.0), ("text", 1.0), ("links", 1.0),
    ("edit", 1.0), ("check", 1.3), ("fmt", 1.6), ("minify", 3.0),
];
/// Twice as many as the corpus has on average.
const TAGS_IN_A_DENSE_KILOBYTE: usize = 22;
/// How often the crawl has each page.
const REPEATS: usize = 8;

pub fn run(options: &Options) -> Result {
    let pages = pages::load(&options.pages)?;
    let is_dense = |page: &&Page| {
        page.text.matches('<').count() * 1000 >= page.text.len() * TAGS_IN_A_DENSE_KILOBYTE
    };
    race_jobs(options, "pages", Vec::from_iter(&pages))?;
    race_jobs(options, "dense pages", Vec::from_iter(pages.iter().filter(is_dense)))?;
    race_crawl(options, &pages)
}

fn race_jobs(options: &Options, title: &str, pages: Vec<&Page>) -> Result {
    let copy = |page: &&Page| tools::scratch_file(&page.name(), &page.text);
    let files = pages.iter().map(copy).collect::<Result<Vec<_>>>()?;
    let programs = [env::current_exe()?, tools::jobs_of_first_release()?];
    let megabytes = pages.iter().map(|page| page.text.len()).sum::<usize>() as f64 / 1e6;
    println!("\n## Beside the first release ({} {title}, {megabytes:.1} MB)\n", pages.len());
    println!("| job, with its parse | MB/s | times the first release | target |");
    println!("| --- | ---: | ---: | --- |");
    for (job, target) in JOBS {
        let entrant = |program: &PathBuf| -> Result<Entrant> {
            let mut worker =
                Worker::spawn(Command::new(program).args(["--job", job]).args(&files))?;
            Ok(Entrant::new(job, move || worker.time()))
        };
        let mut entrants = programs.iter().map(entrant).collect::<Result<Vec<_>>>()?;
        let seconds = best_seconds(&mut entrants, options.rounds)?;
        let (speed, ratio) = (megabytes / seconds[0], seconds[1] / seconds[0]);
        println!("| {job} | {speed:.0} | {ratio:.2} | {} |", verdict(target, ratio >= target));
    }
    Ok(())
}

fn race_crawl(options: &Options, pages: &[Page]) -> Result {
    let records = crawl::records(pages)?;
    let members = records.iter().map(|record| crawl::gzip(record)).collect::<Result<Vec<_>>>()?;
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("crawl.warc.gz");
    fs::write(&path, members.concat().repeat(REPEATS))?;
    let bytes = REPEATS * records.iter().map(Vec::len).sum::<usize>();
    let listing = |name, program: &Path, jobs| {
        let mut command = Command::new(program);
        command.args(["links", "--jobs", jobs]).arg(&path).stdout(Stdio::null());
        Entrant::new(name, move || Ok(vec![timed(|| tools::output(&mut command))?]))
    };
    let (ours, first) = (tools::tureen()?, tools::tureen_of_first_release()?);
    let entrants =
        vec![listing("tureen", &ours, "1"), listing("first release", &first, "1").target(1.5)];
    race(options, "`links` on a gzipped WARC, with 1 job", bytes, entrants)?;
    let entrants = vec![
        listing("tureen, 2 jobs", &ours, "2"),
        listing("tureen, 1 job", &ours, "1").target(1.8),
        listing("first release, 2 jobs", &first, "2"),
    ];
    race(options, "The same with 2 jobs", bytes, entrants)
}
