//! `tureen tokens`

use std::io::{self, Write};

use tureen::Token;

use crate::input::{Inputs, Page};
use crate::json::Object;
use crate::outcome::Result;
use crate::pipeline::Output;
use crate::terminal::Quoted;

/// List the tokens, which cover the input with no gap or overlap
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tureen tokens --json page.html")]
pub struct Tokens {
    /// Read the input as its author wrote it, where <script/> is empty
    #[arg(long)]
    as_written: bool,

    #[command(flatten)]
    inputs: Inputs,
}

impl Tokens {
    pub fn run(self) -> Result<u8> {
        let loader = self.inputs.loader_as_written(self.as_written)?;
        let print = if self.inputs.json { print_json } else { print_line };
        let totals = self.inputs.each_page(&loader, |page, out| {
            page.document.tokens().try_for_each(|token| print(page, token, out))?;
            Ok(true)
        })?;
        Ok(totals.status(true))
    }
}

fn print_line(page: &Page<'_>, token: Token<'_>, out: &mut Output<'_>) -> io::Result<()> {
    if page.is_one_of_several {
        write!(out, "{}:", page.name())?;
    }
    let position = page.document.position(token.span().start);
    writeln!(out, "{position}\t{}\t{}", token.kind().name(), Quoted(token.source()))
}

fn print_json(page: &Page<'_>, token: Token<'_>, out: &mut Output<'_>) -> io::Result<()> {
    let mut row = Object::about(page, out)?;
    row.position(&page.document, Some(token.span()))?;
    row.text("kind", token.kind().name())?;
    row.text("name", token.name().as_deref())?;
    row.text("source", token.source())?;
    row.end_line()
}
