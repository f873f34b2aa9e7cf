//! Checks each named file with `html-conform`, and prints its findings.

use std::io::{self, BufWriter, Write};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut out = BufWriter::new(io::stdout().lock());
    for path in std::env::args().skip(1) {
        let bytes = std::fs::read(&path)?;
        for finding in html_conform::check(&String::from_utf8_lossy(&bytes))?.findings {
            writeln!(out, "{path}: {}", finding.message)?;
        }
    }
    Ok(out.flush()?)
}
