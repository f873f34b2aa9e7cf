//! `tureen links` on a WARC of 1 GB, plain and gzipped, beside a Python loop. Each has one core.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::race::verdict;
use crate::{Options, Result, pages, tools};

const CRAWL_BYTES: usize = 1_000_000_000;
const TARGET_RATIO: f64 = 3.0;
const TARGET_MEGABYTES: f64 = 200.0;
/// One round already goes through each page dozens of times.
const MOST_ROUNDS: usize = 3;

struct Usage {
    seconds: f64,
    megabytes: f64,
    links: f64,
}

pub fn run(options: &Options) -> Result {
    let pages = pages::load(&options.pages)?;
    let plain = records(&pages)?;
    let gzipped = plain.iter().map(|record| gzip(record)).collect::<Result<Vec<_>>>()?;
    let bytes: usize = plain.iter().map(Vec::len).sum();
    let repeats = CRAWL_BYTES.div_ceil(bytes);
    let folder = tempfile::tempdir()?;
    for (name, records) in [("crawl.warc", plain), ("crawl.warc.gz", gzipped)] {
        let path = folder.path().join(name);
        let mut file = BufWriter::new(File::create(&path)?);
        (0..repeats).flat_map(|_| &records).try_for_each(|record| file.write_all(record))?;
        file.flush()?;
        let (megabytes, count) = ((bytes * repeats) as f64 / 1e6, pages.len() * repeats);
        println!("\n## `links` on {name} ({megabytes:.0} MB unpacked, {count} pages, CPU time)\n");
        compare(options, &path, megabytes, count as f64)?;
        fs::remove_file(path)?;
    }
    Ok(())
}

/// A WARC record for each page, as it is on disk.
pub fn records(pages: &[pages::Page]) -> Result<Vec<Vec<u8>>> {
    pages.iter().enumerate().map(|(at, page)| Ok(record(at, &fs::read(&page.path)?))).collect()
}

fn record(number: usize, page: &[u8]) -> Vec<u8> {
    let http = format!(
        "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: {}\r\n\r\n",
        page.len()
    );
    let head = format!(
        "WARC/1.1\r\nWARC-Type: response\r\nWARC-Record-ID: <urn:page:{number}>\r\n\
         WARC-Date: 2026-01-01T00:00:00Z\r\nWARC-Target-URI: https://site{number}.example/a/page.html\r\n\
         Content-Type: application/http; msgtype=response\r\nContent-Length: {}\r\n\r\n",
        http.len() + page.len()
    );
    [head.as_bytes(), http.as_bytes(), page, b"\r\n\r\n"].concat()
}

pub fn gzip(record: &[u8]) -> Result<Vec<u8>> {
    let mut member = GzEncoder::new(Vec::new(), Compression::default());
    member.write_all(record)?;
    Ok(member.finish()?)
}

fn compare(options: &Options, crawl: &Path, megabytes: f64, pages: f64) -> Result {
    let ours = vec![tools::tureen()?.into(), "links".into(), "--jobs=1".into(), crawl.into()];
    let mut commands: Vec<(&str, Vec<OsString>)> = vec![("tureen", ours)];
    if !options.only_tureen {
        let script = tools::in_bench("python/crawl_links.py");
        let python = vec![tools::python()?.into(), script.into(), crawl.into()];
        let unresolved = [&python[..], &["--as-written".into()]].concat();
        commands.push(("fastwarc, selectolax and urljoin", python));
        commands.push(("the same, resolving nothing", unresolved));
    }
    println!("| | s | MB/s | links | peak MB | core-hours for a billion pages | ratio | target |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: | --- |");
    let mut first = None;
    for (name, command) in commands {
        let rounds = (0..options.rounds.min(MOST_ROUNDS)).map(|_| measure(&command));
        let rounds = rounds.collect::<Result<Vec<_>>>()?;
        let seconds = rounds.iter().map(|it| it.seconds).fold(f64::MAX, f64::min);
        let peak = rounds.iter().map(|it| it.megabytes).fold(0.0, f64::max);
        let target = match first {
            None => verdict(TARGET_MEGABYTES, peak < TARGET_MEGABYTES),
            Some(ours) => verdict(TARGET_RATIO, seconds / ours >= TARGET_RATIO),
        };
        let (ratio, links) = (seconds / *first.get_or_insert(seconds), rounds[0].links);
        let (rate, hours) = (megabytes / seconds, seconds / pages * 1e9 / 3600.0);
        println!(
            "| {name} | {seconds:.2} | {rate:.0} | {links} | {peak:.0} | {hours:.0} | {ratio:.2} | {target} |"
        );
    }
    Ok(())
}

fn measure(command: &[OsString]) -> Result<Usage> {
    let script = tools::in_bench("python/measure.py");
    let printed = tools::output(Command::new("python3").arg(script).args(command))?;
    let numbers: Vec<f64> = printed.split_whitespace().filter_map(|it| it.parse().ok()).collect();
    let [seconds, bytes, links] = numbers[..] else { return Err(printed.into()) };
    Ok(Usage { seconds, megabytes: bytes / 1e6, links })
}
