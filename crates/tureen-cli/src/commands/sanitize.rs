//! `tureen sanitize`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tureen::EncodingSource;
use tureen::sanitize::{Policy, Preset, Sanitized, Sanitizer};

use crate::input::{Inputs, Page, Purpose};
use crate::json::Object;
use crate::out_dir::OutDir;
use crate::outcome::{Failure, Result};
use crate::pipeline::Output;

/// Print untrusted HTML without script, and with only the markup that a policy allows
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tureen sanitize --report comment.html")]
pub struct Sanitize {
    /// What to keep: formatting, tables, images and links; what setHTML keeps; or only text
    #[arg(long, default_value = "rich", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(
        [Preset::Rich, Preset::Standard, Preset::Text].map(Preset::name)
    ).try_map(|name| name.parse::<Preset>()))]
    preset: Preset,

    /// Take the policy from a JSON file, such as a configuration for setHTML
    #[arg(long, value_name = "FILE", conflicts_with = "preset")]
    policy: Option<PathBuf>,

    /// Read and print a whole page, and not the content of a div
    #[arg(long, conflicts_with = "fragment")]
    document: bool,

    /// List what was removed, with its place and the reason, on standard error or in the JSON
    #[arg(long)]
    report: bool,

    /// Write a file for each page in this folder, instead of printing
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,

    #[command(flatten)]
    inputs: Inputs,
}

impl Sanitize {
    pub fn run(self) -> Result<u8> {
        let policy = match &self.policy {
            Some(path) => read_policy(path)
                .map_err(|failure| Failure::new(format!("{}: {failure}", path.display())))?,
            None => Policy::preset(self.preset).clone(),
        };
        _ = self.sanitizer(&policy)?;
        let out_dir = self
            .out_dir
            .as_deref()
            .map(|it| OutDir::new(it, &self.inputs, Purpose::Read)?.apart_from_inputs());
        let out_dir = out_dir.transpose()?;
        let totals = self.inputs.each_page(&self.inputs.loader()?, |page, out| {
            // From the bytes, as only a browser's reading will do, whatever the file is called.
            let bytes = page.document.as_bytes();
            // Whether the input may declare its own encoding is for the sanitizer to say.
            let is_declared = page.document.encoding_source() == EncodingSource::Declaration;
            let encoding = (!is_declared).then(|| page.document.encoding());
            let clean = self.sanitizer(&policy)?.sanitize_bytes(bytes, encoding)?;
            let file = out_dir.as_ref().map(|it| it.write(page, clean.html().as_bytes()));
            let file = file.transpose()?;
            if self.inputs.json {
                self.print_json(page, &clean, file.as_deref(), out)?;
                return Ok(true);
            }
            note_removals(page, &clean, out);
            if file.is_none() {
                print_plain(page, &clean, out)?;
            }
            Ok(true)
        })?;
        Ok(totals.status(true))
    }

    fn sanitizer<'s>(&'s self, policy: &'s Policy) -> Result<Sanitizer<'s>> {
        // The loader has applied --max-size.
        let sanitizer = Sanitizer::new(policy).report(self.report).max_size(usize::MAX);
        match &self.inputs.fragment {
            Some(context) => sanitizer.fragment(context).map_err(Failure::new),
            None if self.document => Ok(sanitizer.document()),
            None => Ok(sanitizer),
        }
    }

    fn print_json(
        &self,
        page: &Page<'_>,
        clean: &Sanitized,
        file: Option<&Path>,
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        let mut row = Object::about(page, out)?;
        if let Some(file) = file {
            row.text("file", &*file.to_string_lossy())?;
        }
        row.text("html", clean.html())?;
        if self.report {
            row.objects("removals", clean.removals(), |item, removal| {
                item.text("kind", removal.kind().name())?;
                item.text("name", removal.name())?;
                item.text("element", removal.element())?;
                item.text("reason", removal.reason().code())?;
                item.span(removal.span().as_ref())?;
                item.number("line", removal.position().map(|it| it.line()))?;
                item.number("column", removal.position().map(|it| it.column()))
            })?;
        }
        row.end_line()
    }
}

fn read_policy(path: &Path) -> Result<Policy> {
    Policy::from_json(std::fs::read(path).map_err(Failure::from_system)?).map_err(Failure::new)
}

fn note_removals(page: &Page<'_>, clean: &Sanitized, out: &mut Output<'_>) {
    for removal in clean.removals() {
        let place = removal.position().map(|it| format!(":{}:{}", it.line(), it.column()));
        out.note([page.name(), &place.unwrap_or_default()].concat(), format!("removed {removal}"));
    }
}

fn print_plain(page: &Page<'_>, clean: &Sanitized, out: &mut Output<'_>) -> io::Result<()> {
    // A line end would be part of the snippet, so there is one only between several.
    if page.is_one_of_several {
        out.line(clean.html())
    } else {
        out.write_all(clean.html().as_bytes())
    }
}
