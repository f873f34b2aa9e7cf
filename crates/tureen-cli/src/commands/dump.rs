//! `tureen dump`

use std::io::Write;

use crate::input::Inputs;
use crate::json::Object;
use crate::outcome::Result;

/// Print the input, byte for byte, from its tokens
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tureen dump page.html | cmp - page.html")]
pub struct Dump {
    #[command(flatten)]
    inputs: Inputs,
}

impl Dump {
    pub fn run(self) -> Result<u8> {
        let totals = self.inputs.each_page(&self.inputs.loader()?, |page, out| {
            let mut tokens = page.document.tokens();
            if self.inputs.json {
                let mut row = Object::about(page, out)?;
                if let Some(record) = page.record() {
                    row.pairs("record_headers", &record.headers())?;
                    row.pairs("record_outer_headers", &record.outer_headers())?;
                }
                row.text("encoding", page.document.encoding())?;
                row.text("source", &*tokens.map(|token| token.source()).collect::<String>())?;
                row.end_line()?;
            } else {
                tokens.try_for_each(|token| out.write_all(token.as_bytes()))?;
            }
            Ok(true)
        })?;
        Ok(totals.status(true))
    }
}
