//! One run over the inputs: dividing them into tasks, and turning each task into pages.
//!
//! A page or a small archive is one task, so that many are read at once. A large archive is read
//! by whichever job needs work next, and each of its records, or each batch of small ones, is
//! a task. No job holds more than one task.

use std::borrow::Cow;
use std::io;

use tureen::{Document, Parser};
use tureen_archive::{ErrorKind, Format, Kind, Reader, Record, Records};

use super::files::{self, Input, Purpose};
use super::page::{Page, record_label};
use super::text::{self, Content, Counted, Stream, TextWork};
use crate::outcome::{Failure, Result};
use crate::pipeline::Output;
use crate::progress::Progress;

/// An archive of up to this size is not worth sharing among the jobs.
const SMALL_ARCHIVE: u64 = 256 << 10;
/// Handing over a task and printing its output cost more than parsing a small record.
const BATCH_BYTES: usize = 64 << 10;
const BATCH_STEPS: usize = 64;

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
    Text(Stream),
    Record(Record),
    Failed(Failure),
    /// The archive gave neither a record nor an error.
    NoRecords,
}

impl Task<'_> {
    /// Whether no other task comes from the same input.
    pub fn is_whole_input(&self) -> bool {
        matches!(*self.steps, [Step::Whole | Step::Page { .. } | Step::Text(_) | Step::NoRecords])
    }
}

pub struct Run<'a> {
    pub purpose: Purpose,
    pub parser: &'a Parser,
    /// Whether `--encoding` overrides what archives declare.
    pub has_encoding: bool,
    pub max_size: usize,
    pub has_several_inputs: bool,
    pub progress: &'a Progress<'a>,
    pub work: &'a Work<'a>,
    pub text_work: Option<&'a TextWork<'a>>,
}

impl Run<'_> {
    pub fn tasks<'i>(&self, input: &'i Input) -> impl Iterator<Item = Task<'i>> + Send {
        let is_large = || input.length().is_none_or(|length| length > SMALL_ARCHIVE);
        let is_shared = match input {
            Input::Stdin => true,
            Input::File(path) => Format::of_path(path) != Some(Format::Page) && is_large(),
            Input::Unlisted(..) | Input::Empty(_) => false,
        };
        let mut steps = if is_shared { self.steps(input) } else { only(Step::Whole) };
        std::iter::from_fn(move || Some(Task { input, steps: next_batch(&mut steps)? }))
    }

    /// Tells whether the command found what it looks for. Failures go to `out`, unless they end
    /// the run.
    pub fn perform(&self, task: Task<'_>, out: &mut Output<'_>) -> io::Result<bool> {
        self.take_steps(task.input, task.steps, out)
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
            Step::Whole if matches!(input, Input::Empty(_)) => {
                out.note(&name, "warning: no files to read here; --glob chooses others, and hidden or git-ignored files must be named");
                Ok(false)
            }
            Step::Whole => return self.take_steps(input, self.steps(input), out),
            Step::Page { bytes, was_compressed } => {
                self.read_page(input, &name, bytes, was_compressed, out)
            }
            Step::Text(stream) => {
                self.progress.add_page(false);
                let mut stream = Counted { stream, progress: self.progress };
                self.text_work.map_or(Ok(false), |work| work(&name, &mut stream, out))
            }
            Step::Record(record) => {
                let label = record_label(&name, &record);
                let outcome = self.read_record(&name, &label, record, out);
                return out.report(label, outcome);
            }
            Step::Failed(failure) => Err(failure),
            Step::NoRecords => {
                out.note(
                    &name,
                    "warning: no pages in this archive; `extract` reads plain-text parts too",
                );
                Ok(false)
            }
        };
        out.report(name, outcome)
    }

    /// Opens an input and reads it, one step at a time.
    fn steps(&self, input: &Input) -> Steps<'_> {
        self.open(input).unwrap_or_else(|failure| only(Step::Failed(failure)))
    }

    fn open(&self, input: &Input) -> Result<Steps<'_>> {
        let reader = || Reader::new().max_size(self.max_size).kinds(self.purpose.kinds().to_vec());
        let records = match input {
            Input::File(path) if files::is_url(path) => {
                return Err(Failure::new("tureen fetches nothing; pipe the page in, as from curl"));
            }
            Input::Stdin => reader().read(io::stdin()),
            Input::File(path) if files::is_plain_page(path) => {
                let bytes = files::read(path, self.parser, self.max_size)?;
                self.progress.add_bytes(bytes.len() as u64);
                return Ok(only(Step::Page { bytes, was_compressed: false }));
            }
            Input::File(path) | Input::Empty(path) => {
                reader().open(path).map_err(|error| Failure::from_system(&error))?
            }
            Input::Unlisted(_, cause) => return Err(Failure::new(cause)),
        };
        let is_packed = records.format() != Format::Page
            || records.is_compressed()
            || input.path().is_some_and(files::is_packed);
        if self.purpose == Purpose::Rewrite && is_packed {
            return Err(Failure::new(
                "archives and compressed files cannot be rewritten; `tureen dump` prints their pages",
            ));
        }
        if self.text_work.is_none() || input.path().and_then(Format::of_path).is_some() {
            return Ok(self.stream(records));
        }
        Ok(match text::classify(records, input.path(), &reader())? {
            Content::Text(stream) => only(Step::Text(stream)),
            Content::Archive(records) => self.stream(*records),
        })
    }

    fn stream(&self, mut records: Records<'static>) -> Steps<'_> {
        let mut counted = 0;
        let mut is_first = true;
        Box::new(std::iter::from_fn(move || {
            let next = records.next();
            let so_far = records.bytes_read().max(counted);
            self.progress.add_bytes(so_far - std::mem::replace(&mut counted, so_far));
            let was_first = std::mem::take(&mut is_first);
            let is_page = records.format() == Format::Page;
            Some(match next {
                Some(Ok(mut page)) if is_page => {
                    Step::Page { bytes: page.take_data(), was_compressed: records.is_compressed() }
                }
                Some(Ok(record)) => Step::Record(record),
                Some(Err(error)) => Step::Failed(failure(&error, is_page)),
                None => was_first.then_some(Step::NoRecords)?,
            })
        }))
    }

    fn read_page(
        &self,
        input: &Input,
        name: &str,
        bytes: Vec<u8>,
        was_compressed: bool,
        out: &mut Output<'_>,
    ) -> Result<bool> {
        let document = match input.path().is_some_and(files::is_style_sheet) {
            true => self.parser.clone().as_written(false).fragment("style")?.parse_bytes(bytes),
            false => self.parser.parse_bytes(bytes),
        };
        let page = Page {
            document: document?,
            is_one_of_several: self.has_several_inputs,
            name,
            input_name: name,
            path: input.path().filter(|_| !was_compressed),
            record: None,
        };
        self.progress.add_page(false);
        (self.work)(&page, out)
    }

    fn read_record(
        &self,
        input_name: &str,
        name: &str,
        mut record: Record,
        out: &mut Output<'_>,
    ) -> Result<bool> {
        let document = self.parse(&mut record)?;
        let record = Some(&record);
        self.progress.add_page(true);
        (self.work)(
            &Page { document, is_one_of_several: true, name, input_name, path: None, record },
            out,
        )
    }

    fn parse(&self, record: &mut Record) -> Result<Document> {
        let mut parser = Cow::Borrowed(self.parser);
        // Without a label that can be decoded, the page's own `<meta>` or its bytes decide.
        let is_usable = |label: &&str| {
            encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).is_some()
        };
        if let Some(label) = record.charset().filter(|_| !self.has_encoding).filter(is_usable) {
            parser = Cow::Owned(parser.into_owned().encoding(label)?);
        }
        if record.kind() != Kind::Html {
            parser = Cow::Owned(parser.into_owned().as_written(false).fragment("plaintext")?);
        }
        Ok(parser.parse_bytes(record.take_data())?)
    }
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

/// A lone page has no records to speak of.
fn failure(error: &tureen_archive::Error, is_page: bool) -> Failure {
    match (error.kind(), is_page) {
        (ErrorKind::TooLarge, true) => Failure::new(format!("{}; see --max-size", error.message())),
        (ErrorKind::TooLarge, false) => Failure::new(format!("{error}; see --max-size")),
        (_, true) => Failure::new(error.message()),
        (_, false) => Failure::new(error),
    }
}
