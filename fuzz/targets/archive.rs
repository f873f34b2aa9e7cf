//! Reading archives: any bytes give the same records in any chunking and within the size limit, and
//! archives that are written here come back whole, or lose only what is damaged.
//!
//! The input is a byte that picks the kind of case, a byte that picks the chunking, and the rest.

#![no_main]

mod chunked;
#[path = "archive/encode.rs"]
mod encode;
#[path = "archive/mail.rs"]
mod mail;
#[path = "archive/warc.rs"]
mod warc;

use libfuzzer_sys::arbitrary::Unstructured;
use tureen_archive::{Error, ErrorKind, Format, Kind, Reader, Record};

use crate::chunked::Chunked;

type Outcome = Result<Record, Error>;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let &[case, chunking, ref rest @ ..] = input else { return };
    match case % 8 {
        0 | 1 => _ = warc::check(&mut Unstructured::new(rest), chunking),
        2 => _ = mail::check(&mut Unstructured::new(rest), chunking),
        3 => {
            let members = rest.split(|&byte| byte == 0xFF).take(8);
            let archive: Vec<_> = members.flat_map(|member| encode::gzip(member, 1)).collect();
            check_any_bytes(&archive, case / 8, chunking);
        }
        _ => check_any_bytes(rest, case / 8, chunking),
    }
});

fn check_any_bytes(archive: &[u8], settings: u8, chunking: u8) {
    let limit = [1 << 16, 1 << 16, 100, 0][usize::from(settings % 4)];
    let mut reader = Reader::new().max_size(limit);
    if let Some(&format) = [Format::Warc, Format::Mime, Format::Mbox].get(usize::from(settings / 4))
    {
        reader = reader.format(format);
    }
    let all = reader.clone().kinds([Kind::Html, Kind::PageText, Kind::Text, Kind::Other]);
    let outcomes = read(&all, archive, chunking);
    assert!(outcomes.iter().flatten().all(|record| record.data().len() <= limit));
    let pages = outcomes.into_iter().flatten().filter(|record| record.kind() == Kind::Html);
    assert!(reader.read(archive).flatten().eq(pages), "unwanted kinds change the pages");
}

/// Also checks what holds for every archive.
fn read(reader: &Reader, archive: &[u8], chunking: u8) -> Vec<Outcome> {
    let mut records = reader.read(archive);
    let outcomes: Vec<_> = records.by_ref().collect();
    assert!(records.bytes_read() <= archive.len() as u64);
    let chunked: Vec<_> = reader.read(Chunked::new(archive, chunking)).collect();
    assert_eq!(chunked, outcomes);
    for outcome in &outcomes {
        let offset = outcome.as_ref().map_or_else(Error::offset, Record::offset);
        assert!(records.is_compressed() || offset <= archive.len() as u64, "{outcome:?}");
        assert_ne!(outcome.as_ref().err().map(Error::kind), Some(ErrorKind::Io));
    }
    outcomes
}

/// A page as it was written.
struct Page<'b> {
    body: &'b [u8],
    name: String,
    url: String,
    offset: usize,
}

impl Page<'_> {
    #[track_caller]
    fn assert_is(&self, outcome: &Outcome) {
        let record = outcome.as_ref().unwrap();
        assert_eq!(record.data(), self.body);
        assert_eq!((record.name(), record.url()), (&*self.name, Some(&*self.url)));
        assert_eq!((record.offset(), record.charset()), (self.offset as u64, Some("utf-8")));
    }
}

fn contains(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

fn body<'b>(input: &mut Unstructured<'b>) -> libfuzzer_sys::arbitrary::Result<&'b [u8]> {
    let length = usize::from(input.arbitrary::<u8>()?);
    input.bytes(length.min(input.len()))
}
