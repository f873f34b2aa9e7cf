//! The public API, on archives that the tests make.

mod damage;
mod formats;
mod mail;
mod packages;
mod warc;

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use tureen_archive::{Error, ErrorKind, Kind, Reader, Record};

/// Gives one byte at a time, as a slow pipe may.
struct Trickle<'b>(&'b [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(1).read(buffer)
    }
}

/// A record's content, or an error's kind and offset.
type Outcome = Result<String, (ErrorKind, usize)>;

fn outcome(item: Result<Record, Error>) -> Outcome {
    item.map(|record| String::from_utf8_lossy(record.data()).into_owned())
        .map_err(|error| (error.kind(), error.offset() as usize))
}

/// Also checks that it does not matter how the input arrives.
fn outcomes_with(reader: &Reader, archive: &[u8]) -> Vec<Outcome> {
    let outcomes: Vec<_> = reader.read(archive).map(outcome).collect();
    assert_eq!(reader.read(Trickle(archive)).map(outcome).collect::<Vec<_>>(), outcomes);
    outcomes
}

fn outcomes(archive: impl AsRef<[u8]>) -> Vec<Outcome> {
    outcomes_with(&Reader::new(), archive.as_ref())
}

fn page(content: &str) -> Outcome {
    Ok(content.to_owned())
}

fn all_records(archive: impl AsRef<[u8]>) -> Vec<Record> {
    let reader = Reader::new().kinds([Kind::Html, Kind::PageText, Kind::Text, Kind::Other]);
    reader.read(archive.as_ref()).map(Result::unwrap).collect()
}

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    ruzstd::encoding::compress_to_vec(bytes.as_ref(), ruzstd::encoding::CompressionLevel::Fastest)
}

fn record(record_type: &str, fields: &str, block: impl AsRef<[u8]>) -> Vec<u8> {
    let length = block.as_ref().len();
    let head =
        format!("WARC/1.1\r\nWARC-Type: {record_type}\r\n{fields}Content-Length: {length}\r\n\r\n");
    [head.as_bytes(), block.as_ref(), b"\r\n\r\n"].concat()
}

/// A response that holds HTML, with more HTTP `fields`.
fn response(fields: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let head = format!("HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n{fields}\r\n");
    record("response", "", [head.as_bytes(), body.as_ref()].concat())
}
