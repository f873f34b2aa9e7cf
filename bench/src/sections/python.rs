//! The Python package beside the other Python parsers, all called from Python.

use std::process::Command;

use crate::pages::{self, Page};
use crate::race::{Entrant, race};
use crate::worker::Worker;
use crate::{Options, Result, tools};

pub fn run(options: &Options) -> Result {
    let pages = pages::load(&options.pages)?;
    let copy = |page: &Page| tools::scratch_file(&page.name(), &page.text);
    let files = pages.iter().map(copy).collect::<Result<Vec<_>>>()?;
    let (python, bytes) = (tools::python_with_tureen()?, pages::total_bytes(&pages));
    let entrant = |name: &'static str, job: [&str; 2]| -> Result<Entrant> {
        let script = tools::in_bench("python/package.py");
        let mut worker = Worker::spawn(Command::new(&python).arg(script).args(job).args(&files))?;
        Ok(Entrant::new(name, move || worker.time()))
    };

    for (title, job, target) in [
        ("Python: parse `bytes`", "bytes", Some(4.0)),
        ("Python: parse `str`, with encoding it as UTF-8", "str", Some(4.0)),
        ("Python: parse, then read every link's `href`", "links", Some(3.0)),
    ] {
        let mut entrants = vec![entrant("tureen", [job, "tureen"])?];
        for peer in ["selectolax", "turbohtml"] {
            entrants.push(entrant(peer, [job, peer])?.target(target));
        }
        race(options, title, bytes, entrants)?;
    }
    let entrants = vec![
        entrant("two threads", ["threads", "2"])?,
        entrant("one thread", ["threads", "1"])?.target(1.7),
    ];
    race(options, "Python: `tureen.parse` on threads", bytes, entrants)
}
