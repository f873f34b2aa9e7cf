//! One run over the inputs: dividing them into tasks, and turning each task into pages.
//!
//! A page or a small archive is one task, so that many are read at once. A large archive is read
//! by whichever job needs work next, and each of its records, or each batch of small ones, is
//! a task. No job holds more than one task.

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use tureen::project::system::{self, fs, io};
use tureen::project::{FileKind, Loader, Settings, SettingsFinder, Stream};
use tureen_archive::{ErrorKind, Format, Kind, Record, Records};

use super::Purpose;
use super::files::{self, Input, STDIN};
use super::memory::Memory;
use super::memory::trial::Trial;
use super::page::{Page, record_label};
use super::text::{Counted, Text, TextWork};
use crate::outcome::{Failure, Result};
use crate::pipeline::{self, IfOutputFails, Output};
use crate::progress::Progress;

/// An archive of up to this size is not worth sharing among the jobs.
const SMALL_ARCHIVE: u64 = 256 << 10;
/// More threads than this would inflate an archive faster than one can take it apart.
const MOST_INFLATERS: usize = 8;
/// Handing over a task and printing its output cost more than parsing a small record.
const BATCH_BYTES: usize = 64 << 10;
const BATCH_STEPS: usize = 64;
/// The npm package is smaller without the readers of crawls and mail.
const READS_ARCHIVES: bool = !cfg!(target_os = "unknown");

pub type Work<'w> = dyn Fn(&Page<'_>, &mut Output<'_>) -> Result<bool> + Sync + 'w;

pub struct Task<'i> {
    input: &'i Input,
    steps: Vec<Step>,
}

enum Step {
    /// The input has not been opened yet.
    Whole,
    /// The input turned out to be no archive.
    Page {
        bytes: Vec<u8>,
        was_compressed: bool,
    },
    /// The input turned out to be plain text.
    Text(Text),
    Record(Record),
    Failed(Failure),
    /// The archive gave neither a record nor an error.
    NoRecords,
    /// The input is an archive, and this program has no reader for it.
    Unread,
}

impl Task<'_> {
    /// Whether no other task comes from the same input.
    pub fn is_whole_input(&self) -> bool {
        matches!(*self.steps, [Step::Whole | Step::Page { .. } | Step::Text(_) | Step::NoRecords])
    }
}

pub struct Run<'a> {
    pub purpose: Purpose,
    pub loader: &'a Loader,
    pub settings: &'a SettingsFinder,
    pub has_several_inputs: bool,
    pub chooses_statuses: bool,
    pub max_size: usize,
    /// How many jobs a large archive is shared among.
    pub jobs_for_archive: &'a (dyn Fn() -> usize + Sync),
    pub memory: Memory,
    pub progress: &'a Progress<'a>,
    pub work: &'a Work<'a>,
    pub text_work: Option<&'a TextWork<'a>>,
}

impl Run<'_> {
    pub fn tasks<'i>(&self, input: &'i Input) -> impl Iterator<Item = Task<'i>> + Send {
        let is_large = || input.length().is_none_or(|length| length > SMALL_ARCHIVE);
        let is_shared = match input {
            Input::Stdin(_) => true,
            Input::File { path, .. } => Format::of_path(path) != Some(Format::Page) && is_large(),
            Input::Skipped(..) | Input::Unlisted(..) | Input::BadSettings(_) => false,
        };
        // A pipe is not read ahead, as its records would have to wait for later ones.
        let threads =
            || input.length().map_or(1, |_| (self.jobs_for_archive)().min(MOST_INFLATERS));
        let mut steps = if is_shared { self.steps(input, threads()) } else { only(Step::Whole) };
        std::iter::from_fn(move || Some(Task { input, steps: next_batch(&mut steps)? }))
    }

    /// Tells whether the command found what it looks for. Failures go to `out`, unless they end
    /// the run.
    pub fn perform(&self, task: Task<'_>, out: &mut Output<'_>) -> io::Result<bool> {
        self.take_steps(task.input, task.steps, out)
    }

    /// The whole life of a process that is a trial. All that counts is whether it gets to the end.
    pub fn try_and_exit(&self, trial: &Trial) -> ! {
        let input = Input::File { path: trial.name.clone(), is_named: true };
        _ = pipeline::run([()].into_iter(), 1, IfOutputFails::Stop, |(), out| {
            // The settings are read and kept while files can still be opened.
            _ = self.settings.for_name(&trial.name);
            let outcome = self.read_page(&input, &input.to_string(), trial.start()?, false, out);
            out.report(&input, outcome)
        });
        std::process::exit(0)
    }

    fn take_steps(
        &self,
        input: &Input,
        steps: impl IntoIterator<Item = Step>,
        out: &mut Output<'_>,
    ) -> io::Result<bool> {
        steps
            .into_iter()
            .try_fold(false, |found, step| Ok(found | self.take_step(input, step, out)?))
    }

    fn take_step(&self, input: &Input, step: Step, out: &mut Output<'_>) -> io::Result<bool> {
        let name = input.to_string();
        let outcome = match step {
            Step::Whole => match input {
                Input::Skipped(_, warning) => {
                    out.note(&name, format_args!("warning: {warning}"));
                    Ok(false)
                }
                Input::Unlisted(_, cause) => Err(Failure::new(cause)),
                Input::BadSettings(cause) => self.without_settings(cause, out).map(|_| false),
                Input::Stdin(_) | Input::File { .. } => {
                    return self.take_steps(input, self.steps(input, 1), out);
                }
            },
            Step::Page { bytes, was_compressed } => {
                let admitted = self.memory.admit(input.name(), &bytes, self.purpose, out);
                admitted.and_then(|()| self.read_page(input, &name, bytes, was_compressed, out))
            }
            Step::Text(stream) => {
                self.progress.add_page(false);
                let mut stream = Counted { stream, progress: self.progress };
                self.text_work.map_or(Ok(false), |work| work(&name, &mut stream, out))
            }
            Step::Record(record) => {
                let label = record_label(&name, &record);
                let outcome = self.read_record(input, &name, &label, record, out);
                return out.report(label, outcome);
            }
            Step::Failed(failure) => Err(failure),
            Step::NoRecords => {
                let hint = match self.chooses_statuses {
                    true => "--status may have left them out",
                    false => "`extract` reads plain-text parts too",
                };
                out.note(&name, format_args!("warning: no pages in this archive; {hint}"));
                Ok(false)
            }
            Step::Unread => {
                let cause = "only the native program and the Python package read crawls and mail";
                refuse_or_skip(input, Failure::new(cause), out)
            }
        };
        out.report(name, outcome)
    }

    /// Opens an input and reads it, one step at a time.
    fn steps(&self, input: &Input, threads: usize) -> Steps<'_> {
        self.open(input, threads).unwrap_or_else(|failure| only(Step::Failed(failure)))
    }

    fn open(&self, input: &Input, threads: usize) -> Result<Steps<'_>> {
        let reader = || {
            let most = self.memory.largest_page().min(self.max_size as u64) as usize;
            self.loader
                .archive_reader()
                .kinds(self.purpose.kinds().to_vec())
                .max_size(most)
                .threads(threads)
        };
        let records = match input.path() {
            None => reader().read(io::stdin()),
            Some(path) if files::is_url(path) => {
                return Err(Failure::new("tureen fetches nothing; pipe the page in, as from curl"));
            }
            Some(path)
                if self.purpose == Purpose::Write
                    && fs::metadata(path).is_ok_and(|it| !it.is_file()) =>
            {
                return Err(Failure::new("not written: it is not a regular file"));
            }
            Some(path) if FileKind::is_plain_page(path) => {
                let length = input.length().filter(|&length| length <= self.max_size as u64);
                length.map_or(Ok(()), |length| self.memory.admit_length(length))?;
                let bytes = self.loader.read(path)?;
                self.progress.add_bytes(bytes.len() as u64);
                return Ok(only(Step::Page { bytes, was_compressed: false }));
            }
            Some(path) => system::open_archive(&reader(), path).map_err(Failure::from_system)?,
        };
        let is_packed = records.format() != Format::Page
            || records.is_compressed()
            || input.path().is_some_and(FileKind::is_packed);
        if is_packed && !self.purpose.takes_packed() {
            return Err(Failure::new(
                "archives and compressed files cannot be rewritten; `tureen dump` prints their pages",
            ));
        }
        if !READS_ARCHIVES && records.format() != Format::Page {
            return Ok(only(Step::Unread));
        }
        if self.text_work.is_none() || Format::of_path(input.name()).is_some() {
            return Ok(self.stream(records));
        }
        Ok(match Stream::classify(records, Some(input.name()), &reader())? {
            Stream::Text(stream) => only(Step::Text(stream)),
            Stream::Archive(records) => self.stream(*records),
        })
    }

    fn stream(&self, mut records: Records<'static>) -> Steps<'_> {
        let mut counted = 0;
        let mut is_first = true;
        Box::new(std::iter::from_fn(move || {
            let next = if READS_ARCHIVES { records.next() } else { records.next_page() };
            let so_far = records.bytes_read().max(counted);
            self.progress.add_bytes(so_far - std::mem::replace(&mut counted, so_far));
            let was_first = std::mem::take(&mut is_first);
            let is_page = records.format() == Format::Page;
            Some(match next {
                Some(Ok(mut page)) if is_page => {
                    Step::Page { bytes: page.take_data(), was_compressed: records.is_compressed() }
                }
                Some(Ok(record)) => Step::Record(record),
                Some(Err(error)) => Step::Failed(self.failure(&error, is_page)),
                None => was_first.then_some(Step::NoRecords)?,
            })
        }))
    }

    /// A lone page has no records to speak of.
    fn failure(&self, error: &tureen_archive::Error, is_page: bool) -> Failure {
        let cause = if is_page { error.message().to_owned() } else { error.to_string() };
        match error.kind() {
            ErrorKind::TooLarge if self.memory.largest_page() < self.max_size as u64 => {
                Failure::new(format!("{cause}, as {}", self.memory.refusal()))
            }
            ErrorKind::TooLarge => Failure::new(format!("{cause}; see --max-size")),
            _ => Failure::new(cause),
        }
    }

    fn read_page(
        &self,
        input: &Input,
        name: &str,
        bytes: Vec<u8>,
        was_compressed: bool,
        out: &mut Output<'_>,
    ) -> Result<bool> {
        let is_unnamed = matches!(input, Input::Stdin(name) if name == Path::new(STDIN));
        let settings = self.settings_for(Some(input.name()).filter(|_| !is_unnamed), out)?;
        let loader = self.loader.with_settings(&settings);
        let parsed = loader.parse_file(input.name(), bytes)?;
        if self.purpose.needs_language()
            && let Err(refusal) = loader.require_supported(input.name(), &parsed)
        {
            return refuse_or_skip(input, refusal, out);
        }
        let page = Page {
            document: self.purpose.prepare(parsed),
            is_one_of_several: self.has_several_inputs,
            name,
            input_name: name,
            settings: &settings,
            file: input.path(),
            is_packed: was_compressed,
            record: None,
        };
        self.progress.add_page(false);
        (self.work)(&page, out)
    }

    fn read_record(
        &self,
        input: &Input,
        input_name: &str,
        name: &str,
        mut record: Record,
        out: &mut Output<'_>,
    ) -> Result<bool> {
        if record.kind() == Kind::Html {
            self.memory.admit(input.name(), record.data(), self.purpose, out)?;
        }
        // A record has been rendered, so the dialect in the settings is not about it.
        let settings = self.settings_for(None, out)?;
        let parsed = self.loader.parse_record(&mut record)?;
        let page = Page {
            document: self.purpose.prepare(parsed),
            is_one_of_several: true,
            name,
            input_name,
            settings: &settings,
            file: input.path(),
            is_packed: true,
            record: Some(&record),
        };
        self.progress.add_page(true);
        (self.work)(&page, out)
    }

    fn settings_for(&self, name: Option<&Path>, out: &mut Output<'_>) -> Result<Arc<Settings>> {
        let found = match name {
            Some(name) => self.settings.for_name(name),
            None => self.settings.for_folder(Path::new(".")),
        };
        found.or_else(|error| self.without_settings(&error.to_string(), out))
    }

    /// A mistake in the options of `fmt` is no reason for `select` to stop.
    fn without_settings(&self, cause: &str, out: &mut Output<'_>) -> Result<Arc<Settings>> {
        if self.purpose.needs_language() {
            return Err(Failure::shared(cause));
        }
        out.note_once(format!("warning: going on without the settings: {cause}"));
        Ok(Arc::default())
    }
}

/// The user who names a file asks for that file. One who names a folder asks for its pages.
fn refuse_or_skip(
    input: &Input,
    refusal: impl Display + Into<Failure>,
    out: &mut Output<'_>,
) -> Result<bool> {
    if let Input::File { is_named: false, .. } = input {
        out.note(input, format_args!("note: skipped, as {refusal}"));
        return Ok(false);
    }
    Err(refusal.into())
}

type Steps<'s> = Box<dyn Iterator<Item = Step> + Send + 's>;

fn next_batch(steps: &mut Steps<'_>) -> Option<Vec<Step>> {
    let mut batch = Vec::new();
    let mut bytes = 0;
    while bytes < BATCH_BYTES
        && batch.len() < BATCH_STEPS
        && let Some(step) = steps.next()
    {
        if let Step::Record(record) = &step {
            bytes += record.data().len();
        }
        batch.push(step);
    }
    (!batch.is_empty()).then_some(batch)
}

fn only<'s>(step: Step) -> Steps<'s> {
    Box::new(std::iter::once(step))
}
