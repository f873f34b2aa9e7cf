//! The options that every command shares, and the way from them to parsed pages.

mod files;
mod page;
mod run;
mod text;

use std::num::NonZero;
use std::path::PathBuf;

use tureen::Parser;

use self::files::{Input, Purpose};
pub use self::page::Page;
use self::run::{Run, Task};
pub use self::text::TextWork;
use crate::outcome::{Failure, Result, Totals};
use crate::pipeline::{self, Output};
use crate::progress::Progress;

/// The most threads for archives, whose number of records is not known beforehand.
const MAX_JOBS: usize = 256;

#[derive(clap::Args)]
pub struct Inputs {
    /// Files and folders; standard input if none, or for `-`
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Print one JSON value on each line
    #[arg(long)]
    pub json: bool,

    /// In folders, take these files instead of pages and archives; `!GLOB` leaves some out
    #[arg(long, value_name = "GLOB", help_heading = "Input")]
    glob: Vec<String>,

    /// Work on this many files or records at once [default: one for each core]
    #[arg(short, long, value_name = "N", help_heading = "Input")]
    jobs: Option<NonZero<usize>>,

    /// The input's encoding; only a byte-order mark overrides it [default: as a browser finds it]
    #[arg(long, value_name = "LABEL", help_heading = "Input")]
    pub encoding: Option<String>,

    /// Parse a snippet, as the content of a CONTEXT element; the default takes any snippet
    #[arg(long, value_name = "CONTEXT", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "template", help_heading = "Input")]
    pub fragment: Option<String>,

    /// Parse as a browser with scripts on, to which the content of noscript is text
    #[arg(long, help_heading = "Input")]
    scripting: bool,

    /// Refuse larger pages; K, M and G stand for KiB, MiB and GiB
    #[arg(long, value_name = "BYTES", default_value_t = Parser::DEFAULT_MAX_SIZE)]
    #[arg(value_parser = parse_size, help_heading = "Input")]
    max_size: usize,

    /// In the as-written view, also end comments at `-- >` and `->`
    #[arg(long, help_heading = "Input")]
    legacy_comments: bool,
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

    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    pub fn may_be_several(&self) -> bool {
        self.paths.len() > 1 || self.paths.iter().any(|path| path.is_dir())
    }

    /// Runs `work` on each page. It tells whether it found what the command looks for.
    pub fn each_page(
        &self,
        parser: &Parser,
        work: impl Fn(&Page<'_>, &mut Output<'_>) -> Result<bool> + Sync,
    ) -> Result<Totals> {
        self.each(Purpose::Read, parser, None, work)
    }

    /// As [`Inputs::each_page`], with the plain-text parts of archives too; see
    /// [`Page::is_plain_text`]. With `text_work`, input that is neither an archive nor named as a
    /// page goes to that as a stream.
    pub fn each_page_or_text(
        &self,
        parser: &Parser,
        text_work: Option<&TextWork<'_>>,
        work: impl Fn(&Page<'_>, &mut Output<'_>) -> Result<bool> + Sync,
    ) -> Result<Totals> {
        self.each(Purpose::ReadWithText, parser, text_work, work)
    }

    /// As [`Inputs::each_page`], for commands that rewrite files: archives and compressed files
    /// are skipped in folders, and refused if they are named.
    pub fn each_file(
        &self,
        parser: &Parser,
        work: impl Fn(&Page<'_>, &mut Output<'_>) -> Result<bool> + Sync,
    ) -> Result<Totals> {
        self.each(Purpose::Rewrite, parser, None, work)
    }

    fn each(
        &self,
        purpose: Purpose,
        parser: &Parser,
        text_work: Option<&TextWork<'_>>,
        work: impl Fn(&Page<'_>, &mut Output<'_>) -> Result<bool> + Sync,
    ) -> Result<Totals> {
        let inputs = files::list(&self.paths, &self.glob, purpose)?;
        let total_bytes = || inputs.iter().map(Input::length).sum();
        let progress = Progress::new(&total_bytes);
        let run = Run {
            purpose,
            parser,
            has_encoding: self.encoding.is_some(),
            max_size: self.max_size,
            has_several_inputs: self.may_be_several(),
            progress: &progress,
            work: &work,
            text_work,
        };
        let mut tasks = inputs.iter().flat_map(|input| run.tasks(input)).peekable();
        let most_tasks = match &*inputs {
            [_] if tasks.peek().is_none_or(Task::is_whole_input) => 1,
            all if all.iter().all(|it| it.path().is_some_and(files::is_plain_page)) => all.len(),
            _ => MAX_JOBS,
        };
        let jobs = self.jobs_for(most_tasks);
        let totals = pipeline::run(tasks, jobs, |task, out| run.perform(task, out));
        progress.finish(totals.as_ref().ok().map(|totals| totals.failed));
        totals
    }

    fn jobs_for(&self, most_tasks: usize) -> usize {
        if most_tasks <= 1 {
            return 1;
        }
        keep_freed_memory();
        let cores = || std::thread::available_parallelism().ok();
        self.jobs.or_else(cores).map_or(1, NonZero::get).min(most_tasks)
    }
}

fn parse_size(text: &str) -> std::result::Result<usize, &'static str> {
    let mut units = [("K", 10), ("M", 20), ("G", 30), ("", 0)].into_iter();
    let size = units.find_map(|(unit, shift)| {
        let number: usize = text.to_ascii_uppercase().strip_suffix(unit)?.parse().ok()?;
        number.checked_mul(1 << shift)
    });
    size.ok_or("give a number of bytes, such as 500000 or 20M")
}

/// glibc gives the memory of each page back to the kernel, and faulting it in again costs a good
/// part of a parse. It keeps blocks up to the size of the largest that it has seen freed.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(16 << 20)));
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    #[derive(clap::Parser)]
    struct Arguments {
        #[command(flatten)]
        inputs: Inputs,
    }

    /// The source of each page and whether it has a path, and how many inputs failed.
    fn pages(purpose: Purpose, name: &str) -> (Vec<(String, bool)>, usize) {
        const MAIL: &str = "MIME-Version: 1.0\n\n<b>plain";
        let folder = tempfile::tempdir().unwrap();
        for (name, content) in [("a.html", "a"), ("b.eml", MAIL), ("c", MAIL), ("d.html.gz", "d")] {
            std::fs::write(folder.path().join(name), content).unwrap();
        }
        let path = folder.path().join(name);
        let Arguments { inputs } = clap::Parser::parse_from(["", "-j1", path.to_str().unwrap()]);
        let seen = Mutex::new(Vec::new());
        let totals = inputs.each(purpose, &Parser::new(), None, |page, _| {
            seen.lock().unwrap().push((page.document.source().to_owned(), page.path().is_some()));
            Ok(true)
        });
        (seen.into_inner().unwrap(), totals.ok().unwrap().failed)
    }

    #[test]
    fn rewriting_skips_archives_in_folders_and_refuses_named_ones() {
        assert_eq!(pages(Purpose::Rewrite, "."), (vec![("a".into(), true)], 0));
        for name in ["b.eml", "c", "d.html.gz"] {
            assert_eq!(pages(Purpose::Rewrite, name), (vec![], 1), "{name}");
        }
    }

    #[test]
    fn plain_text_parts_come_on_request() {
        assert_eq!(pages(Purpose::Read, "b.eml"), (vec![], 0));
        assert_eq!(pages(Purpose::ReadWithText, "b.eml"), (vec![("<b>plain".into(), false)], 0));
    }
}
