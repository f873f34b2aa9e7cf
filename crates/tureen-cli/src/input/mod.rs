//! The options that every command shares, and the way from them to parsed pages.

mod files;
mod kind;

use std::num::NonZero;
use std::path::{Path, PathBuf};

use tureen::{Document, Parser};

use self::files::{Input, Purpose};
use crate::outcome::{Failure, Result, Totals};
use crate::pipeline::{self, Output};

#[derive(clap::Args)]
pub struct Inputs {
    /// Files and folders; standard input if none, or for `-`
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Print one JSON value on each line
    #[arg(long)]
    pub json: bool,

    /// In folders, take these files instead of .html, .htm and .xhtml; `!GLOB` leaves some out
    #[arg(long, value_name = "GLOB", help_heading = "Input")]
    glob: Vec<String>,

    /// Work on this many files at once [default: one for each core]
    #[arg(short, long, value_name = "N", help_heading = "Input")]
    jobs: Option<NonZero<usize>>,

    /// The input's encoding; only a byte-order mark overrides it [default: as a browser finds it]
    #[arg(long, value_name = "LABEL", help_heading = "Input")]
    encoding: Option<String>,

    /// Parse a snippet, as the content of a CONTEXT element; the default takes any snippet
    #[arg(long, value_name = "CONTEXT", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "template", help_heading = "Input")]
    pub fragment: Option<String>,

    /// Parse as a browser with scripts on, to which the content of noscript is text
    #[arg(long, help_heading = "Input")]
    scripting: bool,

    /// Refuse larger inputs
    #[arg(long, value_name = "BYTES", default_value_t = Parser::DEFAULT_MAX_SIZE)]
    #[arg(help_heading = "Input")]
    max_size: usize,

    /// In the as-written view, also end comments at `-- >` and `->`
    #[arg(long, help_heading = "Input")]
    legacy_comments: bool,
}

/// One parsed input.
pub struct Page<'a> {
    pub document: Document,
    name: &'a str,
    path: Option<&'a Path>,
    /// Whether the run may have other pages, so that plain output should name this one.
    pub is_one_of_several: bool,
}

impl Page<'_> {
    pub fn name(&self) -> &str {
        self.name
    }

    /// The file on disk whose bytes are the document's. Standard input and records have none.
    #[allow(dead_code, reason = "for the commands that rewrite files")]
    pub fn path(&self) -> Option<&Path> {
        self.path
    }
}

impl Inputs {
    pub fn parser(&self) -> Result<Parser> {
        let mut parser = Parser::new()
            .scripting(self.scripting)
            .legacy_comments(self.legacy_comments)
            .max_size(self.max_size);
        if let Some(context) = &self.fragment {
            parser = parser.fragment(context)?;
        }
        if let Some(label) = &self.encoding {
            parser = parser.encoding(label).map_err(|error| match self.paths.as_slice() {
                [only] => Failure::new(format!("{}: {error}", only.display())),
                _ => error.into(),
            })?;
        }
        Ok(parser)
    }

    /// Runs `work` on each page. It tells whether it found what the command looks for.
    pub fn each_page(
        &self,
        parser: &Parser,
        work: impl Fn(&Page<'_>, &mut Output<'_>) -> Result<bool> + Sync,
    ) -> Result<Totals> {
        self.each(Purpose::Read, parser, work)
    }

    /// As [`Inputs::each_page`], for commands that rewrite files: archives and compressed files
    /// are skipped in folders, and refused if they are named.
    #[allow(dead_code, reason = "for the commands that rewrite files")]
    pub fn each_file(
        &self,
        parser: &Parser,
        work: impl Fn(&Page<'_>, &mut Output<'_>) -> Result<bool> + Sync,
    ) -> Result<Totals> {
        self.each(Purpose::Rewrite, parser, work)
    }

    fn each(
        &self,
        purpose: Purpose,
        parser: &Parser,
        work: impl Fn(&Page<'_>, &mut Output<'_>) -> Result<bool> + Sync,
    ) -> Result<Totals> {
        let inputs = files::list(&self.paths, &self.glob, purpose)?;
        let is_one_of_several = self.paths.len() > 1 || self.paths.iter().any(|path| path.is_dir());
        let jobs = match inputs.len() {
            ..=1 => 1,
            count => {
                keep_freed_memory();
                let cores = || std::thread::available_parallelism().ok();
                self.jobs.or_else(cores).map_or(1, NonZero::get).min(count)
            }
        };
        pipeline::run(inputs.into_iter(), jobs, |input, out| {
            if let Input::Empty(_) = input {
                out.note(input, "warning: no files to read here; --glob chooses others");
                return Ok(false);
            }
            let path = input.path();
            if purpose == Purpose::Rewrite && path.is_some_and(kind::is_packed) {
                return Err(Failure::new(
                    "archives and compressed files cannot be rewritten; `tureen dump` prints their pages",
                ));
            }
            let document = parser.parse_bytes(input.read(parser, self.max_size)?)?;
            work(&Page { document, name: &input.to_string(), path, is_one_of_several }, out)
        })
    }
}

/// glibc gives the memory of each page back to the kernel, and faulting it in again costs a good
/// part of a parse. It keeps blocks up to the size of the largest that it has seen freed.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(16 << 20)));
}
