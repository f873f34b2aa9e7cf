//! `tureen text`

use super::parse_selectors;
use crate::input::Inputs;
use crate::json::Object;
use crate::outcome::Result;

/// Print the text that a reader sees, as a browser's innerText gives it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tureen text --without 'nav, footer' page.html")]
pub struct Text {
    /// Leave out the elements that match, and all that they hold
    #[arg(long, value_name = "SELECTOR")]
    without: Vec<String>,

    #[command(flatten)]
    inputs: Inputs,
}

impl Text {
    pub fn run(self) -> Result<u8> {
        let without = parse_selectors(&self.without)?;
        let totals = self.inputs.each_page(&self.inputs.parser()?, |page, out| {
            let document = &page.document;
            let pruned = without.as_ref().map(|selector| document.without(selector));
            let text = match &pruned {
                _ if page.is_plain_text() => {
                    document.source().trim_end_matches(['\r', '\n']).into()
                }
                Some(pruned) => pruned.text(document.root()),
                None => document.text(),
            };
            if self.inputs.json {
                let mut row = Object::about(page, out)?;
                row.text("text", &*text)?;
                row.end_line()?;
            } else if !text.is_empty() {
                out.line(&text)?;
            }
            Ok(true)
        })?;
        Ok(totals.status(true))
    }
}
