//! `tureen text`

use tureen::content::MainContent;
use tureen::project::plain_text;

use super::select::Shown;
use crate::input::Inputs;
use crate::json::Object;
use crate::outcome::Result;

/// Print the text that a reader sees, as a browser's innerText gives it
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tureen text --main page.html\n  \
    tureen text --without 'nav, footer' page.html")]
pub struct Text {
    /// Print only the main content, without menus, sidebars, notices and the like
    #[arg(long)]
    main: bool,

    #[command(flatten)]
    shown: Shown,

    #[command(flatten)]
    inputs: Inputs,
}

impl Text {
    pub fn run(self) -> Result<u8> {
        let filter = self.shown.filter()?;
        let totals = self.inputs.each_page(&self.inputs.loader()?, |page, out| {
            let document = &page.document;
            let pruned = filter.apply(document);
            let text = match &pruned {
                _ if page.is_plain_text() => plain_text(document).into(),
                Some(pruned) if self.main && self.shown.hidden => {
                    MainContent::with_hidden(document.root(), pruned.left_out()).text().into()
                }
                Some(pruned) if self.main => {
                    MainContent::without(document.root(), pruned.left_out()).text().into()
                }
                None if self.main => MainContent::of(document.root()).text().into(),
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
