//! Draws `docs/speed.svg`: the parsers that build the browser's tree, in one race.

use std::fmt::Write;
use std::fs;

use super::parse;
use crate::race::best_seconds;
use crate::{Options, Result, pages, tools};

const WIDTH: usize = 640;
const ROW: usize = 34;
const TOP: usize = 48;
/// Where the bars start, and the length of the longest.
const LEFT: usize = 180;
const LONGEST: f64 = 350.0;

pub fn run(options: &Options) -> Result {
    let pages = pages::load(&options.pages)?;
    let mut entrants = parse::conformant(options, &pages)?;
    let megabytes = pages::total_bytes(&pages) as f64 / 1e6;
    let speeds = best_seconds(&mut entrants, options.rounds)?.into_iter().map(|it| megabytes / it);
    let mut bars = Vec::from_iter(entrants.iter().map(|entrant| entrant.name).zip(speeds));
    bars.sort_by(|a, b| b.1.total_cmp(&a.1));
    let title = format!("Parsing {} real pages to the browser's tree, on one core", pages.len());
    fs::write(tools::in_bench("../docs/speed.svg"), draw(&title, &bars)?)?;
    println!("\nWrote docs/speed.svg.");
    Ok(())
}

/// `bars` has names and MB/s, the fastest first. The background keeps it legible on a dark page.
fn draw(title: &str, bars: &[(&str, f64)]) -> Result<String> {
    let height = TOP + ROW * bars.len() + 6;
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{height}' \
         viewBox='0 0 {WIDTH} {height}' font-family='sans-serif' font-size='14' fill='#24292f'>\n\
         <title>{title}</title>\n\
         <rect width='100%' height='100%' rx='6' fill='#fff'/>\n\
         <text x='16' y='28' font-weight='bold'>{title}</text>\n"
    );
    for (row, (name, speed)) in bars.iter().enumerate() {
        let (top, length) = (TOP + ROW * row, (LONGEST * speed / bars[0].1) as usize);
        let colour = if *name == "tureen" { "#c2571a" } else { "#9aa4af" };
        let (line, before, after) = (top + 17, LEFT - 10, LEFT + length + 8);
        writeln!(svg, "<text x='{before}' y='{line}' text-anchor='end'>{name}</text>")?;
        writeln!(svg, "<rect x='{LEFT}' y='{top}' width='{length}' height='24' fill='{colour}'/>")?;
        writeln!(svg, "<text x='{after}' y='{line}'>{speed:.0} MB/s</text>")?;
    }
    Ok(svg + "</svg>\n")
}
