//! A nightly job that keeps the links from support messages, each once, and counts the drops.
//!
//! ```sh
//! cargo run -p tureen --example support_links -- messages/*.txt > links.txt
//! ```

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};

use tureen::address::{Extractor, Kind, Reason, Seen};

const SAMPLE: &str = "\
    I followed https://docs.shop.example/setup, but https://shop.example:99999/cart fails.\n\
    Is https://shop.example@pay.test/ yours? (It is not in HTTPS://docs.shop.example/setup.)\n";

#[derive(Default)]
struct Job {
    extractor: Extractor,
    seen: Seen,
    drops: BTreeMap<Reason, usize>,
}

impl Job {
    fn read(&mut self, name: &str, message: impl Read) -> io::Result<()> {
        for located in self.extractor.stream(message) {
            let located = located?;
            let find = located.find();
            if find.kind() != Kind::Url {
                continue;
            }
            if let Some(reason) = find.reason() {
                *self.drops.entry(reason).or_default() += 1;
            } else if let Some(link) = find.value().filter(|_| self.seen.insert(find)) {
                println!("{link}\t{name}:{}", located.line());
            }
        }
        Ok(())
    }
}

fn main() -> Result<(), String> {
    let mut job = Job::default();
    let paths: Vec<String> = std::env::args().skip(1).collect();
    if paths.is_empty() {
        job.read("sample", SAMPLE.as_bytes()).map_err(|error| error.to_string())?;
    }
    for path in &paths {
        let read = File::open(path).and_then(|file| job.read(path, file));
        read.map_err(|error| format!("{path}: {error}"))?;
    }
    for (reason, count) in job.drops {
        eprintln!("dropped {count} as {}: {reason}", reason.code());
    }
    Ok(())
}
