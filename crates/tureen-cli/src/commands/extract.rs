//! `tureen extract`

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tureen::address::{Extractor, Find, Kind, Reason, Seen, Syntax};
use tureen::project::report::printable;

use crate::input::{Inputs, Page, TextWork};
use crate::json::Object;
use crate::outcome::{Failure, Result};
use crate::pipeline::Output;

/// Print the links and email addresses in text, pages and archives, each once, in order
#[derive(clap::Args)]
#[command(after_help = "Input that is no archive and is not named as a page is plain text of any \
    size, so piped HTML needs --html.\nIn folders, text files such as .txt, .md, .log, .csv and \
    .json are taken too.\nOf a mail, the HTML and text parts are read, and the headers only with --headers.\n\nExample:\n  tureen extract --urls --explain messages/")]
pub struct Extract {
    /// Only links
    #[arg(long)]
    urls: bool,

    /// Only email addresses
    #[arg(long)]
    emails: bool,

    /// In mail, also read From, Sender, Reply-To, To, Cc and Bcc
    #[arg(long)]
    headers: bool,

    /// Keep repeats
    #[arg(long)]
    all: bool,

    /// Add the dropped candidates, each with its reason, and totals
    #[arg(long)]
    explain: bool,

    /// Keep addresses whose top-level domain is neither real nor reserved
    #[arg(long)]
    any_tld: bool,

    /// Also keep links with this scheme, besides http and https; can be repeated
    #[arg(long, value_name = "SCHEME", value_delimiter = ',')]
    scheme: Vec<String>,

    /// Read plain text as text, csv or asciidoc [default: as its name says]
    #[arg(long, value_name = "SYNTAX")]
    syntax: Option<Syntax>,

    /// Read the input as HTML, whatever its name
    #[arg(long)]
    html: bool,

    #[command(flatten)]
    inputs: Inputs,
}

impl Extract {
    pub fn run(self) -> Result<u8> {
        let loader = self.inputs.loader()?;
        let run = Run { options: &self, extractor: self.extractor()?, tally: Mutex::default() };
        let text_work: &TextWork<'_> = &|name, reader, out| run.read_text(name, reader, out);
        let text_work = (!self.html && self.inputs.fragment.is_none()).then_some(text_work);
        let totals =
            self.inputs.each_page_or_text(self.headers, &loader, text_work, |page, out| {
                run.read_page(page, out)
            })?;
        match self.inputs.json {
            _ if !self.explain => {}
            true => _ = run.tally().print(&mut io::stderr().lock()),
            false => run.tally().print(&mut io::stdout().lock())?,
        }
        Ok(totals.status(totals.found > 0))
    }

    fn extractor(&self) -> Result<Extractor> {
        let mut extractor = Extractor::new().any_tld(self.any_tld);
        if let Some(label) = &self.inputs.encoding {
            extractor = extractor.encoding(label).map_err(Failure::new)?;
        }
        self.scheme.iter().try_fold(extractor, |it, scheme| it.scheme(scheme)).map_err(Failure::new)
    }

    fn wants(&self, find: &Find) -> bool {
        let is_of_kind = self.urls == self.emails || self.urls == (find.kind() == Kind::Url);
        is_of_kind && (self.explain || find.is_kept())
    }
}

/// What has been printed so far, from all inputs.
#[derive(Default)]
struct Tally {
    seen: Seen,
    urls: usize,
    emails: usize,
    dropped: BTreeMap<Reason, usize>,
}

impl Tally {
    fn count(&mut self, find: &Find) {
        match find.reason() {
            Some(reason) => *self.dropped.entry(reason).or_default() += 1,
            None if find.kind() == Kind::Url => self.urls += 1,
            None => self.emails += 1,
        }
    }

    fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let Tally { urls, emails, dropped, .. } = self;
        let (kept, drops) = (urls + emails, dropped.values().sum::<usize>());
        writeln!(out, "\nkept {kept} (url {urls}, email {emails}), dropped {drops}")?;
        dropped.iter().try_for_each(|(why, count)| writeln!(out, "{count:7} {}: {why}", why.code()))
    }
}

/// Where a find stands.
struct Place<'a> {
    name: &'a str,
    page: Option<&'a Page<'a>>,
    line: usize,
    column: usize,
}

struct Run<'a> {
    options: &'a Extract,
    extractor: Extractor,
    tally: Mutex<Tally>,
}

impl Run<'_> {
    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Which of two equal finds is the first must not depend on which job is faster. Flushing waits
    /// until all earlier inputs are done.
    fn tally_in_turn(&self, out: &mut Output<'_>) -> io::Result<MutexGuard<'_, Tally>> {
        out.flush().map(|()| self.tally())
    }

    fn extractor_for(&self, usual: Syntax) -> Extractor {
        self.extractor.clone().syntax(self.options.syntax.unwrap_or(usual))
    }

    fn read_page(&self, page: &Page<'_>, out: &mut Output<'_>) -> Result<bool> {
        let syntax = page.record().filter(|_| page.is_plain_text());
        let syntax = syntax.map(|record| Syntax::of_media_type(record.media_type()));
        let mut finds = match syntax {
            Some(syntax) => page.document.extract_candidates(&self.extractor_for(syntax)),
            None => page.document.extract_candidates(&self.extractor),
        };
        finds.retain(|find| self.options.wants(find));
        if finds.is_empty() {
            return Ok(false);
        }
        let mut tally = self.tally_in_turn(out)?;
        for find in &finds {
            let position = page.document.position(find.span().start);
            let (line, column) = (position.line(), position.column());
            let place = Place { name: page.name(), page: Some(page), line, column };
            self.report(find, &place, &mut tally, out)?;
        }
        Ok(finds.iter().any(Find::is_kept))
    }

    fn read_text(&self, name: &str, reader: &mut dyn Read, out: &mut Output<'_>) -> Result<bool> {
        let mut tally = self.tally_in_turn(out)?;
        let out = RefCell::new(out);
        let mut reader = Flushing { reader, out: &out, failure: None };
        let mut has_kept = false;
        let extractor = self.extractor_for(Syntax::of_file_name(name));
        let outcome = extractor.stream(&mut reader).try_for_each(|located| {
            let located = located.map_err(Failure::from_system)?;
            let find = located.find();
            if self.options.wants(find) {
                has_kept |= find.is_kept();
                let place =
                    Place { name, page: None, line: located.line(), column: located.column() };
                self.report(find, &place, &mut tally, &mut out.borrow_mut())?;
            }
            Ok(())
        });
        reader.failure.map_or(outcome, |error| Err(error.into())).map(|()| has_kept)
    }

    fn report(
        &self,
        find: &Find,
        place: &Place<'_>,
        tally: &mut Tally,
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        if !self.options.all && !tally.seen.insert(find) {
            return Ok(());
        }
        tally.count(find);
        let Place { name, line, column, .. } = place;
        match (find.value(), find.reason()) {
            _ if self.options.inputs.json => print_json(find, place, out),
            (_, Some(reason)) => {
                let (code, text) = (reason.code(), printable(find.text()));
                writeln!(out, "dropped ({code}) at {name}:{line}:{column}: {text}")
            }
            (value, None) => out.line(value.unwrap_or_default()),
        }
    }
}

fn print_json(find: &Find, place: &Place<'_>, out: &mut Output<'_>) -> io::Result<()> {
    let mut row = Object::start(out)?;
    row.text("path", place.page.map_or(place.name, Page::input_name))?;
    place.page.map_or(Ok(()), |page| row.record(page))?;
    row.span(Some(&find.span()))?;
    row.number("line", place.line)?;
    row.number("column", place.column)?;
    row.text("kind", find.kind().name())?;
    row.text("text", find.text())?;
    row.text("value", find.value())?;
    row.boolean("kept", find.is_kept())?;
    row.text("reason", find.reason().map(Reason::code))?;
    row.end_line()
}

/// Prints what has been found before it waits for more, so that a live log can be followed.
struct Flushing<'a, 'o, 'q> {
    reader: &'a mut dyn Read,
    out: &'a RefCell<&'o mut Output<'q>>,
    /// Kept apart from the input's errors, since it ends the whole run.
    failure: Option<io::Error>,
}

impl Read for Flushing<'_, '_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Err(error) = self.out.borrow_mut().flush() {
            self.failure = Some(error);
            return Err(io::ErrorKind::Other.into());
        }
        self.reader.read(buffer)
    }
}
