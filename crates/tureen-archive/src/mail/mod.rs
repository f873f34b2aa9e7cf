//! MHTML, EML and mbox: MIME messages, read one part at a time.
//!
//! Invariant: `Mail::open` and the boundaries that `Lines` knows change together.

mod charset;
mod correspondents;
mod flowed;
mod folded;
mod lines;
mod postmark;
mod transfer;

use url::Url;

use self::lines::{Divider, Lines};
pub use self::postmark::starts_mailbox;
use self::transfer::Transfer;
use crate::headers::{self, Headers};
use crate::reader::Queue;
use crate::record::Heads;
use crate::source::Source;
use crate::{Error, ErrorKind, Format, Kind, Reader, Record, content_type};

/// A message inside base64 has to be decoded and read again, so each level repeats the work.
const MAX_ENCODED_DEPTH: usize = 8;
const MAX_DEPTH: usize = 1000;
/// Every part repeats the address that it inherits.
const MAX_BASE_LENGTH: usize = 8 << 10;

struct Multipart {
    boundary: Vec<u8>,
    offset: u64,
    /// The address against which its parts' addresses are resolved.
    base: Option<String>,
    /// In a digest, a part without a type is a message.
    is_digest: bool,
    has_parts: bool,
    /// The headers of the message that it is in.
    message: Heads,
}

pub struct Mail {
    lines: Lines,
    open: Vec<Multipart>,
    has_started: bool,
    messages: u64,
    parts: u64,
    /// Counts the message and those attached to it.
    heads: u64,
    /// The offset of the latest part, if that has an address as in a saved page.
    saved_part: Option<u64>,
    /// The next headers are those of an attached message.
    is_attached: bool,
    /// The headers of the innermost message around the latest part.
    message: Heads,
    encoded_depth: usize,
}

impl Mail {
    pub fn new(is_mailbox: bool) -> Mail {
        Mail {
            lines: Lines::new(is_mailbox),
            open: Vec::new(),
            has_started: false,
            messages: 1,
            parts: 0,
            heads: 0,
            saved_part: None,
            is_attached: false,
            message: Heads::default(),
            encoded_depth: 0,
        }
    }

    /// Reads one block of headers and what belongs to it. Tells whether more may follow.
    pub fn step(&mut self, source: &mut Source<'_>, options: &Reader, queue: &mut Queue) -> bool {
        let has_more = if self.has_started {
            self.read_entity(source, options, queue);
            self.is_attached || self.pass_divider(source, queue)
        } else {
            self.has_started = true;
            self.start(source, queue)
        };
        if !has_more && let Some(fault) = source.take_fault() {
            let position = source.position();
            queue.push_back(Err(fault.error.at(position)));
        }
        has_more
    }

    /// Moves to the first message's headers.
    fn start(&mut self, source: &mut Source<'_>, queue: &mut Queue) -> bool {
        if source.peek(3) == b"\xEF\xBB\xBF" {
            source.consume(3);
        }
        source.skip_while(|byte| byte.is_ascii_whitespace());
        let start = source.peek(1000);
        let message = if start.trim_ascii_end().contains(&b'\r') && !start.contains(&b'\n') {
            "its lines end with a lone CR, which mail does not allow; convert them to LF"
        } else if start.starts_with(b"From ") {
            self.lines.pass_line(source, |_| ());
            return true;
        } else if start.is_empty() || headers::starts_field(start) {
            return !start.is_empty();
        } else {
            "there is no MIME header here"
        };
        queue.push_back(Err(Error::new(ErrorKind::Corrupt, source.offset(), message)));
        self.messages = 0;
        self.pass_divider(source, queue)
    }

    fn read_entity(&mut self, source: &mut Source<'_>, options: &Reader, queue: &mut Queue) {
        let offset = source.offset();
        let is_attached = std::mem::take(&mut self.is_attached);
        let is_in_digest =
            !is_attached && self.open.last().is_some_and(|multipart| multipart.is_digest);
        let head = match self.read_head(source) {
            Ok(head) => head,
            Err(error) => return queue.push_back(Err(error.at(offset))),
        };
        let headers = Headers::parse(&head);
        self.message = match self.open.last().filter(|_| !is_attached) {
            Some(multipart) => multipart.message.clone(),
            None => Heads {
                own: Box::default(),
                outer: head.as_slice().into(),
                date: headers.mail_date(),
                is_mail: true,
            },
        };
        if (is_attached || self.open.is_empty()) && options.wants(Kind::Correspondents) {
            self.heads += 1;
            queue.extend(self.correspondents(&headers, offset).map(Ok));
        }
        let default_type = if is_in_digest { "message/rfc822" } else { "text/plain" };
        let media_type = headers.media_type().unwrap_or_else(|| default_type.to_owned());
        if let Some(boundary) = headers.boundary() {
            let opened = self.open_multipart(boundary, &headers, &media_type, offset);
            return queue.extend(opened.err().map(Err));
        }
        if media_type.starts_with("multipart/") {
            let message = "it is a multipart with no boundary";
            return queue.push_back(Err(Error::new(ErrorKind::Corrupt, offset, message)));
        }
        let attached = match format_by_name(&headers, &media_type) {
            _ if is_message(&media_type) => Some(Format::Mime),
            _ if media_type == "application/mbox" => Some(Format::Mbox),
            named => named.filter(|format| matches!(format, Format::Mime | Format::Mbox)),
        };
        if attached == Some(Format::Mime) && Transfer::of(&headers) == Transfer::Plain {
            self.is_attached = true;
            return;
        }
        self.parts += 1;
        let record = self.describe(&headers, media_type, offset);
        self.saved_part = record.url.is_some().then_some(offset);
        if !options.wants(record.kind) && attached.is_none() {
            return;
        }
        match self.read_body(source, Transfer::of(&headers), options.max_size) {
            Ok(bytes) => match attached {
                Some(format) => {
                    self.read_encoded(&Record { bytes, ..record }, format, options, queue)
                }
                None => finish_part(Record { bytes, ..record }, &headers, options, queue),
            },
            Err(error) => return queue.push_back(Err(error.at(offset))),
        }
        if self.is_cut(source) {
            queue.push_back(Err(cut_short(offset)));
            self.close_to(0);
        }
    }

    fn read_head(&mut self, source: &mut Source<'_>) -> Result<Vec<u8>, Error> {
        let mut head = Vec::new();
        while self.lines.divider(source).is_none() {
            let is_last = self.lines.pass_line(source, |piece| {
                head.extend_from_slice(if head.len() > headers::MAX_LENGTH { &[] } else { piece });
            });
            if head.len() > headers::MAX_LENGTH {
                return Err(Error::new(ErrorKind::Corrupt, 0, "its headers never end"));
            }
            if is_last {
                return Ok(head);
            }
        }
        if self.is_cut(source) {
            self.close_to(0);
            return Err(cut_short(0));
        }
        head.extend_from_slice(b"\n\n");
        Ok(head)
    }

    fn read_body(
        &mut self,
        source: &mut Source<'_>,
        transfer: Transfer,
        limit: usize,
    ) -> Result<Vec<u8>, Error> {
        // Quoted-printable spends up to three bytes on one, and then breaks the lines.
        let most = limit.saturating_mul(if transfer == Transfer::Plain { 1 } else { 4 });
        let mut body = Vec::new();
        let mut is_whole = true;
        let divider = self.lines.pass_body(source, |piece| {
            is_whole &= body.len() <= most.saturating_add(2);
            body.extend_from_slice(if is_whole { piece } else { &[] });
        });
        // The line break before a delimiter belongs to it, as does a message's last, empty line.
        let is_delimited = matches!(divider, Divider::Part(_) | Divider::Close(_));
        let ends_blank = body.ends_with(b"\n\n") || body.ends_with(b"\n\r\n");
        if is_delimited || self.lines.is_mailbox && ends_blank {
            body.pop_if(|byte| *byte == b'\n');
            body.pop_if(|byte| *byte == b'\r');
        }
        let undecodable = || Error::new(ErrorKind::Corrupt, 0, "the body cannot be decoded");
        let body = transfer.decode(body).ok_or_else(undecodable)?;
        if is_whole && body.len() <= limit { Ok(body) } else { Err(Error::too_large(0, limit)) }
    }

    /// Reads an attached message or mailbox that had to be decoded first.
    ///
    /// Its parts are named after the part that holds it, and share that part's offset.
    fn read_encoded(&self, holder: &Record, format: Format, options: &Reader, queue: &mut Queue) {
        if self.encoded_depth == MAX_ENCODED_DEPTH {
            return queue.push_back(Err(too_deep(holder.offset)));
        }
        let mut source = Source::plain(Box::new(&*holder.bytes));
        let mut mail =
            Mail { encoded_depth: self.encoded_depth + 1, ..Mail::new(format == Format::Mbox) };
        let mut found = Queue::new();
        while mail.step(&mut source, options, &mut found) {}
        queue.extend(found.into_iter().map(|item| match item {
            Ok(part) => {
                let name = format!("{}/{}", holder.name, part.name);
                Ok(Record { name, offset: holder.offset, ..part })
            }
            Err(error) => Err(error.at(holder.offset)),
        }));
    }

    fn describe(&self, headers: &Headers<'_>, media_type: String, offset: u64) -> Record {
        let is_named_page = format_by_name(headers, &media_type) == Some(Format::Page);
        Record {
            name: self.name("part", self.parts),
            offset,
            url: self.address(headers),
            kind: if is_named_page { Kind::Html } else { Kind::of(&media_type) },
            media_type,
            charset: headers.charset().map(charset::web_label),
            status: None,
            heads: Heads { own: headers.block().into(), ..self.message.clone() },
            bytes: Vec::new(),
        }
    }

    fn correspondents(&self, headers: &Headers<'_>, offset: u64) -> Option<Record> {
        let lines = correspondents::lines(headers);
        (!lines.is_empty()).then(|| Record {
            name: self.name("headers", self.heads),
            offset,
            url: None,
            kind: Kind::Correspondents,
            media_type: "text/plain".to_owned(),
            charset: Some("UTF-8".to_owned()),
            status: None,
            heads: self.message.clone(),
            bytes: lines.into_bytes(),
        })
    }

    fn name(&self, what: &str, number: u64) -> String {
        match self.lines.is_mailbox {
            true => format!("message-{}/{what}-{number}", self.messages),
            false => format!("{what}-{number}"),
        }
    }

    /// An entity's own location, made absolute, or else the base that it inherits (RFC 2557).
    fn address(&self, headers: &Headers<'_>) -> Option<String> {
        let inherited = || self.open.last()?.base.clone();
        let base = headers.url("Content-Base").or_else(inherited);
        let own = headers.url("Content-Location");
        let Some(own) = own.or_else(|| headers.url("Snapshot-Content-Location")) else {
            return base;
        };
        let base = base.filter(|_| Url::parse(&own).is_err());
        let joined = base.and_then(|base| Url::parse(&base).ok()?.join(&own).ok());
        Some(joined.map_or(own, String::from))
    }

    fn open_multipart(
        &mut self,
        boundary: &str,
        headers: &Headers<'_>,
        media_type: &str,
        offset: u64,
    ) -> Result<(), Error> {
        if self.open.len() == MAX_DEPTH {
            return Err(too_deep(offset));
        }
        let boundary = boundary.trim_end().as_bytes().to_vec();
        let base = self.address(headers).filter(|base| base.len() <= MAX_BASE_LENGTH);
        let is_digest = media_type == "multipart/digest";
        self.lines.open(&boundary, self.open.len());
        let message = self.message.clone();
        self.open.push(Multipart { boundary, offset, base, is_digest, has_parts: false, message });
        Ok(())
    }

    fn close_to(&mut self, depth: usize) {
        for multipart in self.open.drain(depth..) {
            self.lines.close(&multipart.boundary);
        }
    }

    /// Whether the message ends here, although a multipart is open.
    fn is_cut(&self, source: &mut Source<'_>) -> bool {
        !self.open.is_empty()
            && matches!(self.lines.divider(source), Some(Divider::Message | Divider::End))
    }

    /// Moves to the next headers, past unwanted bodies, preambles and epilogues. Tells whether
    /// there are any.
    fn pass_divider(&mut self, source: &mut Source<'_>, queue: &mut Queue) -> bool {
        loop {
            let divider = self.lines.pass_body(source, |_| ());
            self.lines.pass_line(source, |_| ());
            match divider {
                Divider::Part(depth) => {
                    self.close_to(depth + 1);
                    self.open[depth].has_parts = true;
                    return true;
                }
                Divider::Close(depth) => self.close_to(depth),
                Divider::Message | Divider::End => {
                    queue.extend(self.check_unclosed().map(Err));
                    self.close_to(0);
                    self.messages += 1;
                    (self.parts, self.heads) = (0, 0);
                    return divider == Divider::Message;
                }
            }
        }
    }

    /// Mailers do leave out the last delimiter, so after a part that nobody asked for it is no
    /// error. Browsers never do, and there the rest of the page may be missing.
    fn check_unclosed(&self) -> Option<Error> {
        let innermost = self.open.last()?;
        if !innermost.has_parts {
            let message = "its boundary never occurs";
            return Some(Error::new(ErrorKind::Corrupt, innermost.offset, message));
        }
        self.saved_part.map(cut_short)
    }
}

/// Undoes what the mailer did to a part's text, and hands the part out.
fn finish_part(mut part: Record, headers: &Headers<'_>, options: &Reader, queue: &mut Queue) {
    let offset = part.offset;
    if part.kind == Kind::Text && headers.is_flowed_with_delsp() {
        part.bytes = flowed::unwrap(&part.bytes);
    } else if folded::is_folded(&part.media_type, &part.bytes) {
        part.bytes = folded::unfold(&part.bytes);
    }
    let error = match charset::settle(&mut part) {
        // Text may grow on its way from UTF-7 to UTF-8.
        Ok(_) if part.bytes.len() > options.max_size => Some(Error::too_large(0, options.max_size)),
        Ok(doubt) => {
            queue.push_back(Ok(part));
            doubt
        }
        Err(refusal) => Some(refusal),
    };
    queue.extend(error.map(|error| Err(error.at(offset))));
}

/// Mailers give no type to an attachment that they do not know, and then its name tells.
fn format_by_name(headers: &Headers<'_>, media_type: &str) -> Option<Format> {
    let name = headers.file_name().filter(|_| media_type == content_type::UNKNOWN)?;
    let is_packed = [".gz", ".zst"].iter().any(|end| name.to_ascii_lowercase().ends_with(end));
    Format::of_path(name).filter(|_| !is_packed)
}

fn is_message(media_type: &str) -> bool {
    matches!(media_type, "message/rfc822" | "message/global")
}

fn cut_short(offset: u64) -> Error {
    Error::new(ErrorKind::Truncated, offset, "the message ends before its closing boundary")
}

fn too_deep(offset: u64) -> Error {
    Error::new(ErrorKind::Unsupported, offset, "the parts are nested too deeply")
}
