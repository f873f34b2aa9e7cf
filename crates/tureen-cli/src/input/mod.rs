//! The options that every command shares, and the way from them to parsed pages.

mod files;
mod memory;
mod page;
mod paths;
mod purpose;
mod run;
mod text;

use std::io::Write;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tureen::project::system::{self, fs, io};
use tureen::project::{FileKind, Finder, Loader, Settings, SettingsFinder};
use tureen::{Dialect, Parser};

pub use self::files::STDIN;
use self::files::{Input, Listing};
use self::memory::Memory;
use self::memory::trial::Trial;
pub use self::memory::trial::set_command_line;
pub use self::page::Page;
pub use self::purpose::Purpose;
use self::run::{Run, Task};
pub use self::text::TextWork;
use crate::outcome::{Failure, Result, Totals};
use crate::pipeline::{self, Output};
use crate::progress::Progress;

/// The most threads for archives, whose number of records is not known beforehand.
const MAX_JOBS: usize = 256;

#[derive(clap::Args)]
pub struct Inputs {
    #[command(flatten)]
    paths: paths::Paths,

    /// Print one JSON value on each line
    #[arg(long)]
    pub json: bool,

    /// In folders, take these files instead of pages and archives; `!GLOB` leaves some out
    #[arg(long, value_name = "GLOB", help_heading = "Input")]
    glob: Vec<String>,

    /// In folders, also take the usual file names of every dialect, such as .html.erb and .vue
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", hide_possible_values = true, help_heading = "Input")]
    templates: Option<bool>,

    /// The pages' language: html, xhtml, django, jinja, twig, liquid, go, handlebars, erb, php,
    /// blade, angular, vue or svelte [default: as the name or the content shows]
    #[arg(long, value_name = "NAME", value_parser = parse_dialect, help_heading = "Input")]
    dialect: Option<Dialect>,

    /// Name standard input, for its dialect, its settings and messages
    #[arg(long, value_name = "PATH", help_heading = "Input")]
    stdin_filename: Option<PathBuf>,

    /// Take the settings from this file instead of the nearest tureen.toml
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    config: Option<PathBuf>,

    /// Leave out what the settings exclude, even if it is named
    #[arg(long, help_heading = "Input")]
    force_exclude: bool,

    /// In crawls, take only the records with these HTTP statuses, such as 200 or 2xx,404
    #[arg(long, value_name = "CODES", help_heading = "Input")]
    status: Vec<String>,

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
    pub fn loader(&self) -> Result<Loader> {
        self.loader_as_written(false)
    }

    /// For the commands that have `--as-written`.
    pub fn loader_as_written(&self, as_written: bool) -> Result<Loader> {
        let mut parser = Parser::new()
            .scripting(self.scripting)
            .legacy_comments(self.legacy_comments)
            .as_written(as_written);
        if let Some(context) = &self.fragment {
            parser = parser.fragment(context)?;
        }
        let mut loader = Loader::new(parser).max_size(self.max_size);
        if let Some(dialect) = self.dialect {
            loader = loader.dialect(dialect);
        }
        if !self.status.is_empty() {
            loader = loader.statuses(self.status.join(",").parse().map_err(Failure::new)?);
        }
        let Some(label) = &self.encoding else { return Ok(loader) };
        loader.encoding(label).map_err(|error| match self.paths.as_slice() {
            [only] => Failure::new(format!("{}: {error}", only.display())),
            _ => error.into(),
        })
    }

    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// For a command whose first argument turns out to be a path.
    pub fn put_first(&mut self, path: PathBuf) {
        self.paths.put_first(path);
    }

    /// The files that a run reads, with those in the folders.
    pub fn files(&self, purpose: Purpose) -> Result<Vec<PathBuf>> {
        let finder = self.finder(purpose, &Arc::new(self.settings_finder()?));
        let Listing { inputs, excluded, .. } =
            Listing::new(&self.paths, self.stdin_name(), &finder)?;
        Ok(inputs.iter().chain(&excluded).filter_map(Input::path).map(Into::into).collect())
    }

    fn settings_finder(&self) -> Result<SettingsFinder> {
        Ok(self.config.as_deref().map(SettingsFinder::with_file).transpose()?.unwrap_or_default())
    }

    /// The settings of the first input, for what holds for a whole run. If they cannot be used
    /// these are the defaults, and the run will say why when it comes to that input.
    pub fn first_settings(&self) -> Result<Arc<Settings>> {
        let finder = self.settings_finder()?;
        let first = self.paths.first().map(PathBuf::as_path).filter(|path| *path != STDIN);
        let found = match first.unwrap_or(self.stdin_name()) {
            folder if system::is_dir(folder) => finder.for_folder(folder),
            file => finder.for_name(file),
        };
        Ok(found.unwrap_or_default())
    }

    pub fn stdin_filename(&self) -> Option<&Path> {
        self.stdin_filename.as_deref()
    }

    fn stdin_name(&self) -> &Path {
        self.stdin_filename().unwrap_or(Path::new(STDIN))
    }

    pub fn may_be_several(&self) -> bool {
        self.paths.len() > 1 || self.paths.iter().any(system::is_dir)
    }

    /// Runs `work` on each page. It tells whether it found what the command looks for.
    pub fn each_page(
        &self,
        loader: &Loader,
        work: impl Fn(&Page<'_>, &mut Output<'_>) -> Result<bool> + Sync,
    ) -> Result<Totals> {
        self.each(Purpose::Read, loader, None, work)
    }

    /// As [`Inputs::each_page`], with the plain-text parts of archives too; see
    /// [`Page::is_plain_text`]. With `text_work`, input that is neither an archive nor named as a
    /// page goes to that as a stream.
    pub fn each_page_or_text(
        &self,
        with_headers: bool,
        loader: &Loader,
        text_work: Option<&TextWork<'_>>,
        work: impl Fn(&Page<'_>, &mut Output<'_>) -> Result<bool> + Sync,
    ) -> Result<Totals> {
        let purpose = if with_headers { Purpose::ReadWithHeaders } else { Purpose::ReadWithText };
        self.each(purpose, loader, text_work, work)
    }

    /// As [`Inputs::each_page`], with each document as it was parsed, which the checker wants.
    pub fn each_page_to_check(
        &self,
        loader: &Loader,
        work: impl Fn(&Page<'_>, &mut Output<'_>) -> Result<bool> + Sync,
    ) -> Result<Totals> {
        self.each(Purpose::Check, loader, None, work)
    }

    /// As [`Inputs::each_page`], for any purpose. Commands that change files go through
    /// [`Rewrite`](crate::rewrite::Rewrite).
    pub fn each_page_for(
        &self,
        purpose: Purpose,
        loader: &Loader,
        work: impl Fn(&Page<'_>, &mut Output<'_>) -> Result<bool> + Sync,
    ) -> Result<Totals> {
        self.each(purpose, loader, None, work)
    }

    fn each(
        &self,
        purpose: Purpose,
        loader: &Loader,
        text_work: Option<&TextWork<'_>>,
        work: impl Fn(&Page<'_>, &mut Output<'_>) -> Result<bool> + Sync,
    ) -> Result<Totals> {
        let settings = Arc::new(self.settings_finder()?);
        let trial = Trial::asked();
        let listing = match trial {
            Some(_) => Listing::default(),
            None => Listing::new(&self.paths, self.stdin_name(), &self.finder(purpose, &settings))?,
        };
        if purpose == Purpose::PrintChanged && !self.json {
            listing.excluded.iter().try_for_each(print_unchanged)?;
        }
        let inputs = &listing.inputs;
        let total_bytes = || inputs.iter().map(Input::length).sum();
        let progress = Progress::new(&total_bytes);
        let run = Run {
            purpose,
            loader,
            settings: &settings,
            has_several_inputs: self.may_be_several(),
            chooses_statuses: !self.status.is_empty(),
            max_size: self.max_size,
            jobs_for_archive: &|| self.jobs_for(MAX_JOBS),
            memory: Memory::default(),
            progress: &progress,
            work: &work,
            text_work,
        };
        if let Some(trial) = trial {
            run.try_and_exit(&trial);
        }
        let mut tasks = inputs.iter().flat_map(|input| run.tasks(input)).peekable();
        let most_tasks = match &**inputs {
            [_] if tasks.peek().is_none_or(Task::is_whole_input) => 1,
            all if all.iter().all(|it| it.path().is_some_and(FileKind::is_plain_page)) => all.len(),
            _ => MAX_JOBS,
        };
        let jobs = self.jobs_for(most_tasks);
        run.memory.share_among(jobs);
        let totals = pipeline::run(tasks, jobs, purpose.if_output_fails(), |task, out| {
            run.perform(task, out)
        });
        progress.finish(totals.as_ref().ok().map(|totals| totals.failed));
        totals.inspect(|_| listing.note_left_out(purpose))
    }

    fn finder(&self, purpose: Purpose, settings: &Arc<SettingsFinder>) -> Finder {
        let finder = purpose.finder().globs(&self.glob);
        let finder = finder.settings(settings.clone()).force_exclude(self.force_exclude);
        match self.templates {
            Some(takes_templates) => finder.templates(takes_templates),
            None => finder,
        }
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

/// An editor puts what is printed in place of its buffer, so an excluded file must come back whole.
fn print_unchanged(input: &Input) -> Result {
    let bytes = match input.path() {
        Some(path) => fs::read(path),
        None => io::Read::bytes(io::BufReader::new(io::stdin())).collect(),
    };
    let bytes =
        bytes.map_err(|it| Failure::new(format!("{input}: {}", Failure::from_system(it))))?;
    Ok(crate::terminal::Stdout::new().write_all(&bytes)?)
}

pub fn parse_dialect(name: &str) -> std::result::Result<Dialect, tureen::UnknownName> {
    name.to_ascii_lowercase().parse()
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
    let mut block = Vec::<u8>::new();
    _ = block.try_reserve_exact(16 << 20);
    drop(std::hint::black_box(block));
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
        let totals = inputs.each(purpose, &Loader::default(), None, |page, _| {
            seen.lock().unwrap().push((page.document.source().to_owned(), page.path().is_some()));
            Ok(true)
        });
        (seen.into_inner().unwrap(), totals.ok().unwrap().failed)
    }

    #[test]
    fn rewriting_skips_archives_in_folders_and_refuses_named_ones() {
        assert_eq!(pages(Purpose::Write, "."), (vec![("a".into(), true)], 0));
        for name in ["b.eml", "c", "d.html.gz"] {
            assert_eq!(pages(Purpose::Write, name), (vec![], 1), "{name}");
        }
    }

    #[test]
    fn plain_text_parts_come_on_request() {
        assert_eq!(pages(Purpose::Read, "b.eml"), (vec![], 0));
        assert_eq!(pages(Purpose::ReadWithText, "b.eml"), (vec![("<b>plain".into(), false)], 0));
    }
}
