//! The options for reading, and the iterator that they give.

use std::collections::VecDeque;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::iter::FusedIterator;
use std::path::Path;

use crate::mail::Mail;
use crate::record::Heads;
use crate::source::{Input, Source};
use crate::wacz::{self, Package};
use crate::{Error, ErrorKind, Format, Kind, Record, Statuses, warc};

/// What has been read and not yet handed out.
pub type Queue = VecDeque<Result<Record, Error>>;

/// Opens archives. By default it gives their HTML records, of up to 1 GiB each.
///
/// ```no_run
/// use tureen_archive::{Kind, Reader};
///
/// for record in Reader::new().kinds([Kind::Html, Kind::Text]).open("inbox.mbox")? {
///     match record {
///         Ok(part) => println!("{}: {}", part.name(), part.media_type()),
///         Err(error) => eprintln!("{error}"),
///     }
/// }
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Reader {
    pub(crate) max_size: usize,
    kinds: Vec<Kind>,
    statuses: Option<Statuses>,
    format: Option<Format>,
    threads: usize,
}

impl Default for Reader {
    fn default() -> Reader {
        Reader::new()
    }
}

impl Reader {
    /// A reader with the defaults.
    pub fn new() -> Reader {
        Reader {
            max_size: 1 << 30,
            kinds: vec![Kind::Html],
            statuses: None,
            format: None,
            threads: 1,
        }
    }

    /// Gives an error for a record of more than this many bytes, as it is stored or once it is
    /// decompressed. Decompression stops there. The archive itself may have any size.
    pub fn max_size(mut self, bytes: usize) -> Reader {
        self.max_size = bytes;
        self
    }

    /// Gives the records of these kinds. Others are passed over without being decoded.
    pub fn kinds(mut self, kinds: impl IntoIterator<Item = Kind>) -> Reader {
        self.kinds = kinds.into_iter().collect();
        self
    }

    /// Gives only the records of a crawl that have one of these HTTP statuses. One that is no
    /// response, as in a WET file, counts as 200. Mail and single pages are not affected.
    pub fn statuses(mut self, statuses: Statuses) -> Reader {
        self.statuses = Some(statuses);
        self
    }

    /// Reads every input as this format, whatever its name and its first bytes say.
    pub fn format(mut self, format: Format) -> Reader {
        self.format = Some(format);
        self
    }

    /// With more than 1, that many threads inflate the members of a gzipped crawl, and each holds
    /// up to 13 MiB. The records are the same, but a stream is read 1 MiB ahead for each thread.
    pub fn threads(mut self, threads: usize) -> Reader {
        self.threads = threads;
        self
    }

    /// Reads a file. Its first bytes tell the format, and where they leave doubt its name does.
    /// A file that is named as a page is one.
    ///
    /// # Errors
    ///
    /// If the file cannot be opened, or is named as a kind that is not read, such as `.zip`.
    pub fn open(&self, path: impl AsRef<Path>) -> io::Result<Records<'static>> {
        let file = File::open(&path)?;
        if self.is_package(path.as_ref()) {
            let empty = self.start(Box::new(io::empty()), Some(Format::Warc));
            return Ok(Records { state: State::Wacz(Package::open(file)?), ..empty });
        }
        let length = file.metadata()?.len();
        self.read_named(path.as_ref(), file, length)
    }

    fn is_package(&self, path: &Path) -> bool {
        wacz::is_named(path) && self.format.is_none_or(|it| it == Format::Warc)
    }

    /// As [`Reader::open`], for a file that was opened by other means than `std`'s.
    #[doc(hidden)]
    pub fn read_named(
        &self,
        path: &Path,
        file: impl Read + Send + 'static,
        length: u64,
    ) -> io::Result<Records<'static>> {
        let name = path.to_string_lossy().to_ascii_lowercase();
        let kind = NOT_READ.iter().copied().find(|kind| name.ends_with(kind));
        // A WACZ is not read from start to end, so it needs a real file.
        if let Some(kind) = kind.or(self.is_package(path).then_some(".wacz")) {
            let message = format!("a {kind} file is not read; unpack it first");
            return Err(io::Error::new(io::ErrorKind::Unsupported, message));
        }
        let mut records = self.start(Box::new(file), Format::of_path(path));
        let is_stored_page = records.format == Format::Page && !records.is_compressed();
        if is_stored_page && length > self.max_size as u64 {
            records.queue.push_back(Err(Error::too_large(0, self.max_size)));
            records.state = State::Done;
        }
        Ok(records)
    }

    /// Reads a stream, which needs no buffer. Its first bytes, read at once, tell the format.
    /// What is not clearly an archive is a [`Format::Page`].
    pub fn read<'r>(&self, input: impl Read + Send + 'r) -> Records<'r> {
        self.start(Box::new(input), None)
    }

    fn start<'r>(&self, input: Input<'r>, named: Option<Format>) -> Records<'r> {
        let is_warc = self.format.or(named) == Some(Format::Warc);
        let helpers = if self.threads > 1 { self.threads } else { 0 };
        let mut source = Source::new(input, is_warc.then_some(warc::MAGIC), helpers);
        let certain = self.format.or(named.filter(|&format| format == Format::Page));
        let format = certain.or_else(|| Format::sniff(&mut source)).or(named);
        let format = format.unwrap_or(Format::Page);
        let state = match format {
            Format::Page => State::Page,
            Format::Warc => State::Warc,
            Format::Mime | Format::Mbox => State::Mail(Mail::new(format == Format::Mbox)),
        };
        Records { options: self.clone(), source, format, state, queue: Queue::new() }
    }

    pub(crate) fn wants(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }

    pub(crate) fn wants_status(&self, status: Option<u16>) -> bool {
        self.statuses.as_ref().is_none_or(|wanted| wanted.contains(status.unwrap_or(200)))
    }
}

/// Read as pages, these would give nonsense.
const NOT_READ: [&str; 7] = [".zip", ".7z", ".tar", ".tgz", ".tar.zst", ".xz", ".bz2"];

enum State {
    Page,
    Warc,
    Wacz(Package),
    Mail(Mail),
    Done,
}

/// The records of one input, in order. It goes on after an [`Error`] wherever it can.
///
/// A damaged record gives only an error, with one exception: where the archive is whole but a
/// body in it was cut short, the record comes with what there is, and its error follows.
pub struct Records<'r> {
    options: Reader,
    source: Source<'r>,
    format: Format,
    state: State,
    queue: Queue,
}

impl<'r> Records<'r> {
    /// The format as which the input is read.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Whether the input is compressed with gzip or Zstandard.
    #[doc(hidden)]
    pub fn is_compressed(&self) -> bool {
        self.source.is_compressed()
    }

    /// How far into the input the reading has come, for showing progress.
    pub fn bytes_read(&self) -> u64 {
        self.source.bytes_read()
    }

    /// The rest of the input, unzipped. Before the first record that is all of it, so input that
    /// turns out to be no archive can be streamed, with no limit on its size.
    #[doc(hidden)]
    pub fn into_unread(self) -> impl Read + Send + 'r {
        Unread(self.source)
    }

    /// As [`Iterator::next`] for a [`Format::Page`], and `None` for an archive. A program that
    /// calls only this is linked without the readers of crawls and mail.
    #[doc(hidden)]
    pub fn next_page(&mut self) -> Option<Result<Record, Error>> {
        if !matches!(self.state, State::Page) {
            return self.queue.pop_front();
        }
        self.state = State::Done;
        self.options.wants(Kind::Html).then(|| self.read_page())
    }

    fn read_page(&mut self) -> Result<Record, Error> {
        let limit = self.options.max_size;
        if self.source.peek(wacz::MAGIC.len()) == wacz::MAGIC {
            let message = "it is a ZIP file; a crawl in one is read only from a file named .wacz";
            return Err(Error::new(ErrorKind::Unsupported, 0, message));
        }
        let mut bytes = Vec::new();
        self.source.stream(limit as u64, |piece| bytes.extend_from_slice(piece));
        if !self.source.peek(1).is_empty() {
            return Err(Error::too_large(0, limit));
        }
        if let Some(fault) = self.source.take_fault() {
            return Err(fault.error);
        }
        Ok(Record {
            name: "page".to_owned(),
            offset: 0,
            url: None,
            kind: Kind::Html,
            media_type: "text/html".to_owned(),
            charset: None,
            status: None,
            heads: Heads::default(),
            bytes,
        })
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.queue.is_empty() {
            let has_more = match &mut self.state {
                State::Warc => warc::step(&mut self.source, &self.options, &mut self.queue),
                State::Wacz(package) => {
                    warc::step(&mut self.source, &self.options, &mut self.queue)
                        || package.advance(&mut self.source, &mut self.queue)
                }
                State::Mail(mail) => mail.step(&mut self.source, &self.options, &mut self.queue),
                State::Page => return self.next_page(),
                State::Done => break,
            };
            if !has_more {
                self.state = State::Done;
            }
        }
        self.queue.pop_front()
    }
}

impl FusedIterator for Records<'_> {}

impl fmt::Debug for Records<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records")
            .field("format", &self.format)
            .field("bytes_read", &self.bytes_read())
            .finish_non_exhaustive()
    }
}

/// The bytes that [`Records`] had not read. See [`Records::into_unread`].
struct Unread<'r>(Source<'r>);

impl Read for Unread<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut bytes = self.0.peek_at_least(1);
        if bytes.is_empty() {
            return self
                .0
                .take_fault()
                .map_or(Ok(0), |it| Err(io::Error::other(it.error.message())));
        }
        let length = bytes.read(buffer)?;
        self.0.consume(length);
        Ok(length)
    }
}
