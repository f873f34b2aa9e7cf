//! WARC and WET: records that each state their length.
//!
//! A record is consumed only once its end has been seen where its length says. If it is not
//! there, the search for the next record starts inside this one, so a wrong length costs one
//! record and not those that it covers.
//!
//! <https://iipc.github.io/warc-specifications/specifications/warc-format/warc-1.1/>

use memchr::memmem;

use crate::content_type::{self, sniff};
use crate::headers::{self, Headers};
use crate::http::{self, Response};
use crate::reader::Queue;
use crate::record::Heads;
use crate::source::Source;
use crate::{Error, ErrorKind, Kind, Reader, Record};

pub const MAGIC: &[u8] = b"WARC/";
const LONGEST_VERSION_LINE: usize = b"WARC/0.18\r\n".len();
/// A longer block that is not wanted passes without being held.
const MAX_LOOKAHEAD: usize = 8 << 20;
/// Looking this far past a block reaches the next record, and the gzip checksum before it.
const TRAILER: usize = 64;
/// Junk after a block is often the work of a bad gzip member, which shows only at its end.
const TRAILER_OF_JUNK: usize = 64 << 10;
const USUAL_HTTP_HEAD: usize = 8 << 10;
const MAX_HTTP_HEAD: usize = 256 << 10;
/// The schemes under which crawlers file their own logs, lookups and notes.
const CRAWLER_SCHEMES: [&str; 5] = ["metadata:", "urn:", "dns:", "whois:", "filedesc:"];

/// What the headers say about a record.
struct Plan {
    head_length: usize,
    block_length: u64,
    /// Only for the types of record that hold content.
    content: Option<Content>,
}

struct Content {
    record: Record,
    /// Where the body starts in the block.
    body_start: usize,
    codings: Vec<String>,
    /// No header gives a media type, so the body must once it is decoded.
    is_untyped: bool,
    /// The crawler says that it stored only the start.
    is_declared_cut: bool,
}

/// Whether the bytes start with a version line.
pub fn starts_record(bytes: &[u8]) -> bool {
    matches!(
        bytes.strip_prefix(MAGIC),
        Some([b'0'..=b'9', b'.', b'0'..=b'9', b'\r' | b'\n', ..])
            | Some([b'0', b'.', b'1', b'0'..=b'9', b'\r' | b'\n', ..])
    )
}

/// Reads one record, or passes one damaged stretch. Tells whether more may follow.
pub fn step(source: &mut Source<'_>, options: &Reader, queue: &mut Queue) -> bool {
    source.skip_while(|byte| matches!(byte, b'\r' | b'\n' | 0));
    if source.peek(1).is_empty() {
        let Some(fault) = source.take_fault() else { return false };
        queue.push_back(Err(fault.error));
        source.resume_at(MAGIC);
        return true;
    }
    let (start, offset) = (source.position(), source.offset());
    if let Err(error) = read_record(source, options, offset, queue) {
        source.consume(usize::from(source.position() == start));
        // A record inside a bad member is a later member, which will be read in its own right.
        source.peek(TRAILER_OF_JUNK);
        let is_member_bad = source.fault().is_some_and(|fault| fault.since == start);
        let has_found = !is_member_bad && seek_record(source);
        // A bad gzip member is the cause of whatever looked wrong inside it.
        let cause = match source.fault() {
            Some(fault) if !has_found && fault.since <= start => source.take_fault(),
            _ => None,
        };
        if cause.is_some() {
            source.resume_at(MAGIC);
        }
        queue.push_back(Err(cause.map_or(error, |fault| fault.error).at(offset)));
    }
    true
}

/// Fails if it is not known where the record ends. Other errors go to the queue.
fn read_record(
    source: &mut Source<'_>,
    options: &Reader,
    offset: u64,
    queue: &mut Queue,
) -> Result<(), Error> {
    let Plan { head_length, block_length, content } = plan(source, offset)?;
    let length = block_length.saturating_add(head_length as u64);
    if length > MAX_LOOKAHEAD as u64 && !content.as_ref().is_some_and(Content::may_hold_records) {
        check_no_record_follows(source.peek(MAX_LOOKAHEAD))?;
    }
    let mut content = content.filter(|content| content.may_be_wanted(options));
    let limit = options.max_size;
    let is_too_large = |it: &mut Content| block_length - it.body_start as u64 > limit as u64;
    let refusal = content.take_if(is_too_large).filter(|it| options.wants(it.record.kind));
    let is_held = content.is_some() || length <= MAX_LOOKAHEAD as u64;
    let passed = if is_held { 0 } else { source.stream(length, |_| ()) };
    let length = usize::try_from(length - passed).unwrap_or(usize::MAX);
    check_end(source, length)?;
    if let Some(content) = content {
        content.decode(&source.peek(length)[head_length..], options, queue);
    }
    queue.extend(refusal.map(|_| Err(Error::too_large(offset, limit))));
    source.consume(length);
    Ok(())
}

fn plan(source: &mut Source<'_>, offset: u64) -> Result<Plan, Error> {
    let start = source.peek(LONGEST_VERSION_LINE);
    let is_cut = start.len() < LONGEST_VERSION_LINE && start.iter().zip(MAGIC).all(|(a, b)| a == b);
    if !starts_record(start) && !is_cut {
        return Err(corrupt("there is no WARC header here"));
    }
    let head_length = peek_head(source)?;
    let http_end = headers::length(&source.peek(head_length + USUAL_HTTP_HEAD)[head_length..]);
    let bytes = source.peek(head_length + http_end.map_or(MAX_HTTP_HEAD, |_| USUAL_HTTP_HEAD));
    let (head, rest) = bytes.split_at(head_length);
    let headers = Headers::parse(head);
    let block_length: u64 = (headers.text("Content-Length").and_then(|text| text.parse().ok()))
        .ok_or_else(|| corrupt("its Content-Length is missing or not a number"))?;
    let block_start = &rest[..block_length.min(rest.len() as u64) as usize];
    Ok(Plan { head_length, block_length, content: Content::of(&headers, block_start, offset) })
}

/// The length of the WARC headers. One that was cut off runs into the next record's.
fn peek_head(source: &mut Source<'_>) -> Result<usize, Error> {
    let mut most = 1 << 10;
    loop {
        let bytes = source.peek(most);
        let length = headers::length(bytes);
        if find_record(&bytes[1..length.unwrap_or(bytes.len())]).is_some() {
            return Err(truncated("the next record starts inside its headers"));
        }
        match length {
            Some(length) => return Ok(length),
            None if bytes.len() < most => return Err(truncated("it ends inside its headers")),
            None if most >= headers::MAX_LENGTH => return Err(corrupt("its headers never end")),
            None => most *= 4,
        }
    }
}

/// Checks that a record ends `length` bytes ahead.
fn check_end(source: &mut Source<'_>, length: usize) -> Result<(), Error> {
    let end = source.position().saturating_add(length as u64);
    let bytes = source.peek(length.saturating_add(TRAILER));
    let Some(trailer) = bytes.get(length..) else {
        return Err(truncated(format!("{} bytes are missing", length - bytes.len())));
    };
    let is_last = trailer.len() < TRAILER;
    let is_followed = trailer.trim_ascii_start().iter().zip(MAGIC).all(|(a, b)| a == b);
    // Junk after an empty line is the next record's fault, unless that record started earlier.
    let is_in_place = is_followed
        || trailer.starts_with(b"\r\n\r\n") && bytes.get(1..length).and_then(find_record).is_none();
    let sees_next = is_followed && !trailer.trim_ascii_start().is_empty();
    if !sees_next {
        source.peek(length.saturating_add(TRAILER_OF_JUNK));
    }
    if let Some(fault) = source.fault()
        && (is_last || !sees_next)
        && fault.since < end
        && fault.error.kind() == ErrorKind::Corrupt
    {
        return Err(fault.error.clone());
    }
    if is_in_place { Ok(()) } else { Err(wrong_length()) }
}

/// Keeps a damaged length from swallowing more than can be searched again.
fn check_no_record_follows(bytes: &[u8]) -> Result<(), Error> {
    let mut ends = memmem::find_iter(bytes, b"\r\n\r\nWARC/");
    if ends.any(|end| starts_record(&bytes[end + 4..])) { Err(wrong_length()) } else { Ok(()) }
}

/// The first version line that a header follows.
fn find_record(bytes: &[u8]) -> Option<usize> {
    let is_followed_by_field = |rest: &[u8]| {
        let line = memchr::memchr(b'\n', &rest[..rest.len().min(LONGEST_VERSION_LINE)]);
        line.is_some_and(|end| headers::starts_field(&rest[end + 1..]))
    };
    memmem::find_iter(bytes, MAGIC)
        .find(|&at| starts_record(&bytes[at..]) && is_followed_by_field(&bytes[at..]))
}

/// Moves to the next record, or to the end of the data. Tells whether there is a record.
fn seek_record(source: &mut Source<'_>) -> bool {
    const STRETCH: usize = 16 << 10;
    const OVERLAP: usize = 128;
    loop {
        let bytes = source.peek(STRETCH);
        let (found, length) = (find_record(bytes), bytes.len());
        if found.is_some() || length < STRETCH {
            source.consume(found.unwrap_or(length));
            return found.is_some();
        }
        source.consume(STRETCH - OVERLAP);
    }
}

impl Content {
    fn of(headers: &Headers<'_>, block_start: &[u8], offset: u64) -> Option<Content> {
        let record_type = headers.text("WARC-Type")?.to_ascii_lowercase();
        let response = match &*record_type {
            "response" => Response::parse(block_start),
            "resource" | "conversion" => None,
            _ => return None,
        };
        let described_by = response.as_ref().map_or(headers, |response| &response.headers);
        let (declared, charset) = described_by.http_content_type().unzip();
        let declared = declared.filter(|media_type| {
            !content_type::is_unknown(media_type) && media_type != "application/http"
        });
        let identified = || headers.text("WARC-Identified-Payload-Type").map(str::to_lowercase);
        let body_start = response.as_ref().map_or(0, |response| response.head_length);
        let codings = response.as_ref().map(Response::codings).unwrap_or_default();
        let sniffed = || codings.is_empty().then(|| sniff(&block_start[body_start..]).to_owned());
        let media_type = declared.or_else(identified).or_else(sniffed);
        let is_untyped = media_type.is_none();
        let media_type = media_type.unwrap_or_else(|| content_type::UNKNOWN.to_owned());
        let mut record = Record {
            name: headers.url("WARC-Record-ID").unwrap_or_else(|| format!("offset-{offset}")),
            offset,
            url: headers.url("WARC-Target-URI"),
            kind: Kind::Other,
            media_type,
            charset: charset.flatten(),
            status: response.as_ref().and_then(|response| response.status),
            heads: Heads {
                own: response.as_ref().map_or(&[][..], |it| it.headers.block()).into(),
                outer: headers::after_first_line(headers.block()).into(),
                date: headers.text("WARC-Date").map(str::to_owned),
                is_mail: false,
            },
            bytes: Vec::new(),
        };
        record.kind = match Kind::of(&record.media_type) {
            Kind::Text if record_type == "conversion" => Kind::PageText,
            _ => kind_of(&record),
        };
        Some(Content {
            record,
            body_start,
            codings,
            is_untyped,
            is_declared_cut: headers.text("WARC-Truncated").is_some(),
        })
    }

    fn may_be_wanted(&self, options: &Reader) -> bool {
        (options.wants(self.record.kind) || self.is_untyped)
            && options.wants_status(self.record.status)
    }

    /// Crawls also fetch other crawls.
    fn may_hold_records(&self) -> bool {
        [content_type::UNKNOWN, "application/warc"].contains(&&*self.record.media_type)
    }

    fn decode(self, block: &[u8], options: &Reader, queue: &mut Queue) {
        let mut record = self.record;
        let offset = record.offset;
        let stored = &block[self.body_start..];
        let body = match http::decode(stored, &self.codings, self.is_declared_cut, options.max_size)
        {
            Ok(body) => body,
            Err(error) => return queue.push_back(Err(error.at(offset))),
        };
        record.bytes = body.bytes;
        if self.is_untyped {
            record.media_type = sniff(&record.bytes).to_owned();
            record.kind = kind_of(&record);
        }
        if options.wants(record.kind) {
            queue.push_back(Ok(record));
            queue.extend(body.cut.map(|error| Err(error.at(offset))));
        }
    }
}

/// A crawler's log is plain text too, but no part of what it crawled.
fn kind_of(record: &Record) -> Kind {
    let has_scheme = |scheme: &&str| {
        let start = record.url.as_deref().and_then(|url| url.get(..scheme.len()));
        start.is_some_and(|start| start.eq_ignore_ascii_case(scheme))
    };
    match Kind::of(&record.media_type) {
        Kind::Text if CRAWLER_SCHEMES.iter().any(has_scheme) => Kind::Other,
        kind => kind,
    }
}

// These are at offset 0 until `step` places them.

fn corrupt(message: &str) -> Error {
    Error::new(ErrorKind::Corrupt, 0, message)
}

fn truncated(message: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Truncated, 0, message)
}

fn wrong_length() -> Error {
    corrupt("it does not end where its Content-Length says")
}
