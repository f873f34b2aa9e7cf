//! `tureen url allow`

use std::io::Write;

use tureen::address::{AllowedUrl, Allowlist};

use super::Urls;
use tureen::project::report::printable;

use crate::commands::values::judge_each;
use crate::json::Object;
use crate::outcome::{Failure, Result};

/// Print each URL rebuilt if every parser takes it to an allowed origin, or else the reason
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tureen url allow --allow 'https://*.shop.example' https://img.shop.example/42.jpg
  tureen url allow --allow https://shop.example --base https://shop.example/sign-in /cart")]
pub struct Allow {
    /// An origin, such as https://shop.example or https://*.shop.example; can be repeated
    #[arg(long, value_name = "ORIGIN", required = true)]
    allow: Vec<String>,

    #[command(flatten)]
    urls: Urls,
}

impl Allow {
    pub fn run(self) -> Result<u8> {
        let mut allowlist = Allowlist::new(&self.allow).map_err(Failure::new)?;
        if let Some(base) = self.urls.base {
            allowlist = allowlist.base(base);
        }
        judge_each(&self.urls.values, |input, out| {
            let verdict = allowlist.check(input);
            match &verdict {
                _ if self.urls.json => {
                    let mut row = Object::start(out)?;
                    row.text("input", input)?;
                    row.boolean("allowed", verdict.is_ok())?;
                    row.text("url", verdict.as_ref().ok().map(AllowedUrl::as_str))?;
                    row.text("reason", verdict.as_ref().err().map(|reason| reason.code()))?;
                    row.end_line()?;
                }
                Ok(url) => writeln!(out, "{url}")?,
                Err(why) => writeln!(out, "refused ({}): {}: {why}", why.code(), printable(input))?,
            }
            Ok(verdict.is_ok())
        })
    }
}
