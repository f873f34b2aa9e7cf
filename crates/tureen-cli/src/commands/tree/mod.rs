//! `tureen tree`

mod json;
mod outline;

use std::io::{self, IsTerminal, Write};
use std::num::NonZero;

use self::outline::Outline;
use super::parse_selector;
use crate::input::Inputs;
use crate::outcome::{Failure, Result};

/// Print the tree that a browser builds, or the one that the author wrote
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  echo '<table><tr><td>soup' | tureen tree\n  \
    tureen tree --select main --depth 3 page.html")]
pub struct Tree {
    /// Use the format of the conformance suites
    #[arg(long, conflicts_with = "json")]
    html5lib: bool,

    /// Print only the elements that match, each with all that it holds
    #[arg(long, value_name = "SELECTOR", conflicts_with = "html5lib")]
    select: Option<String>,

    /// Print this many levels, and count the nodes below them
    #[arg(long, value_name = "LEVELS", conflicts_with_all = ["html5lib", "json"])]
    depth: Option<NonZero<usize>>,

    /// How much of each script and style sheet to print [default: short on a terminal and with
    /// --select or --depth]
    #[arg(long, value_name = "LENGTH", conflicts_with_all = ["html5lib", "json"])]
    scripts: Option<Length>,

    /// When to use colour; `auto` follows the terminal and NO_COLOR
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: clap::ColorChoice,

    /// Pair the tags as they are written, with nothing implied or moved
    #[arg(long)]
    as_written: bool,

    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Length {
    Short,
    Full,
}

impl Tree {
    pub fn run(self) -> Result<u8> {
        let selector = self.select.as_deref().map(parse_selector).transpose()?;
        let (loader, outline) = (self.inputs.loader_as_written(self.as_written)?, self.outline());
        let totals = self.inputs.each_page(&loader, |page, out| {
            let tops: Vec<_> = match &selector {
                Some(selector) => page.document.select(selector).collect(),
                None => page.document.root().children().collect(),
            };
            if self.inputs.json {
                json::print(page, &tops, out)?;
                return Ok(!tops.is_empty());
            }
            if page.is_one_of_several && (selector.is_none() || !tops.is_empty()) {
                writeln!(out, "# {}", page.name())?;
            }
            match self.html5lib {
                true => {
                    let too_deep = |limit| {
                        Failure::new(format!(
                            "too deep for --html5lib, which has a limit of {limit} bytes of \
                             indentation; use --json"
                        ))
                    };
                    write!(out, "{}", page.document.html5lib_tree().map_err(too_deep)?)?
                }
                false => {
                    out.styled(|out| tops.iter().try_for_each(|&top| outline.print(top, out)))?
                }
            }
            Ok(!tops.is_empty())
        })?;
        Ok(totals.status(selector.is_none() || totals.found > 0))
    }

    fn outline(&self) -> Outline {
        let is_exploring =
            self.select.is_some() || self.depth.is_some() || io::stdout().is_terminal();
        let has_colour = match self.color {
            clap::ColorChoice::Auto => {
                anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
            }
            chosen => chosen == clap::ColorChoice::Always,
        };
        Outline {
            levels: self.depth.map_or(usize::MAX, NonZero::get),
            shortens_scripts: self.scripts.map_or(is_exploring, |it| it == Length::Short),
            has_colour,
        }
    }
}
