//! A worker that is built twice: into the benchmark, and on its own against the first release.
//! So it uses only what that release had, and nothing else of the benchmark.
//!
//! `--job NAME FILE...` answers each line of input with the nanoseconds that each file took.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;
use std::{env, fs, io};

use tureen::check::Checker;
use tureen::{Document, Formatter, Parser, Scrubber, Selector};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

pub fn main() -> Result {
    let arguments = Vec::from_iter(env::args().skip(2));
    let (job, paths) = arguments.split_first().ok_or("usage: --job NAME FILE...")?;
    let pages = paths.iter().map(fs::read).collect::<io::Result<Vec<_>>>()?;
    let (parser, links) = (Parser::new().encoding("utf-8")?, Selector::parse("a[href]")?);
    let time = |page: &Vec<u8>| -> Result<String> {
        let start = Instant::now();
        work(job, &parser.parse_bytes(&**page)?, &links)?;
        Ok(start.elapsed().as_nanos().to_string())
    };
    for _ in io::stdin().lines() {
        println!("{}", pages.iter().map(time).collect::<Result<Vec<_>>>()?.join(" "));
    }
    Ok(())
}

fn work(job: &str, document: &Document, links: &Selector) -> Result {
    match job {
        "parse" => _ = black_box(document),
        "select" => _ = black_box(document.select(links).count()),
        "text" => _ = black_box(document.text()),
        "links" => _ = black_box(document.links().count()),
        "check" => _ = black_box(Checker::new().check(document)),
        "fmt" => _ = black_box(Formatter::new().format(document)?),
        "minify" => _ = black_box(Scrubber::minify().scrub(document)?),
        "edit" => {
            let mut editor = document.edit();
            for link in document.select(links) {
                editor.set_attribute(link, "rel", "nofollow");
            }
            black_box(editor.apply()?);
        }
        _ => return Err(format!("no job is called {job}").into()),
    }
    Ok(())
}
