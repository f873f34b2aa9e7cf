//! `tureen url inspect`

use std::io::{self, Write};

use serde_json::{Value, json};
use tureen::address::Readings;

use super::Urls;
use tureen::project::report::printable;

use crate::commands::values::{Printer, judge_each};
use crate::json::Object;
use crate::outcome::Result;

const PARSERS: [&str; 3] = ["rfc3986", "whatwg", "urlsplit"];
const ROWS: [&str; 8] =
    ["scheme", "authority", "username", "host", "port", "path", "query", "fragment"];
/// A longer cell pushes its neighbours along, and does not widen the whole column.
const MAX_COLUMN: usize = 40;

/// Show how RFC 3986, a browser and Python's urlsplit read each URL, and why they differ
#[derive(clap::Args)]
#[command(
    after_help = "Exits 1 unless a browser and Python 3.11 both parse each URL and name the \
    same host.\n\nExample:\n  tureen url inspect 'https://pay.test\\@shop.example/cart'"
)]
pub struct Inspect {
    #[command(flatten)]
    urls: Urls,
}

impl Inspect {
    pub fn run(self) -> Result<u8> {
        let mut separator = "";
        judge_each(&self.urls.values, |input, out| {
            let readings = match &self.urls.base {
                Some(base) => Readings::with_base(input, base),
                None => Readings::new(input),
            };
            if self.urls.json {
                print_json(input, &readings, out)?;
            } else {
                writeln!(out, "{}{}", std::mem::replace(&mut separator, "\n"), printable(input))?;
                print_table(&readings, out)?;
            }
            Ok(readings.agree())
        })
    }
}

/// The parts that each of the [`PARSERS`] finds, or null if it fails.
fn parts(readings: &Readings<'_>) -> [Value; 3] {
    let split = readings.rfc3986();
    let rfc3986 = json!({
        "scheme": split.scheme(), "authority": split.authority(), "path": split.path(),
        "query": split.query(), "fragment": split.fragment(),
    });
    let whatwg = readings.whatwg().map_or(Value::Null, |it| {
        json!({
            "scheme": it.scheme(), "username": it.username(), "host": it.host(), "port": it.port(),
            "path": it.path(), "query": it.query(), "fragment": it.fragment(), "url": it.as_str(),
        })
    });
    let urlsplit = readings.urlsplit().map_or(Value::Null, |it| {
        json!({
            "scheme": it.scheme(), "username": it.username(), "host": it.host(),
            "port": it.port().unwrap_or(None), "path": it.path(), "query": it.query(),
            "fragment": it.fragment(),
        })
    });
    [rfc3986, whatwg, urlsplit]
}

fn print_json(input: &str, readings: &Readings<'_>, out: &mut Printer) -> io::Result<()> {
    let mut row = Object::start(out)?;
    row.text("input", input)?;
    row.boolean("agree", readings.agree())?;
    for (parser, parts) in PARSERS.iter().zip(parts(readings)) {
        write!(row.key(parser)?, "{parts}")?;
    }
    let differences = readings.differences().into_iter();
    let differences =
        differences.map(|it| json!({ "part": it.part().name(), "why": it.to_string() }));
    write!(row.key("differences")?, "{}", differences.collect::<Value>())?;
    row.end_line()
}

fn cell(parts: &Value, row: &str) -> String {
    match &parts[row] {
        Value::Null if parts.is_null() && row == ROWS[0] => "(fails)".to_owned(),
        Value::Null => String::new(),
        Value::String(text) => printable(text),
        other => other.to_string(),
    }
}

fn print_table(readings: &Readings<'_>, out: &mut Printer) -> io::Result<()> {
    let (parts, differences) = (parts(readings), readings.differences());
    let mut rows = vec![("", PARSERS.map(String::from))];
    rows.extend(ROWS.map(|row| (row, parts.each_ref().map(|parts| cell(parts, row)))));
    rows.retain(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()));
    let [first, second] = [0, 1].map(|column| {
        let widths = rows.iter().map(|(_, cells)| cells[column].chars().count());
        widths.filter(|&width| width <= MAX_COLUMN).max().unwrap_or(0)
    });
    for (name, [rfc3986, whatwg, urlsplit]) in &rows {
        let mark = if differences.iter().any(|it| it.part().name() == *name) { '*' } else { ' ' };
        let line = format!("{mark} {name:9}  {rfc3986:first$}  {whatwg:second$}  {urlsplit}");
        writeln!(out, "{}", line.trim_end())?;
    }
    for alike in differences.chunk_by(|one, other| one.to_string() == other.to_string()) {
        let names: Vec<_> = alike.iter().map(|it| it.part().name()).collect();
        writeln!(out, "* {}: {}", names.join(", "), alike[0])?;
    }
    let verdict = if readings.agree() { "agree" } else { "disagree" };
    writeln!(out, "whatwg and urlsplit {verdict} on the host")
}
