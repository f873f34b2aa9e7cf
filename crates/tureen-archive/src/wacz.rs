//! WACZ: a ZIP file with WARC files in it, beside indexes that are not needed for reading in order.
//!
//! <https://specs.webrecorder.net/wacz/1.1.1/>

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use flate2::read::DeflateDecoder;
use zip::{CompressionMethod, ZipArchive};

use crate::reader::Queue;
use crate::source::{Input, Source};
use crate::{Error, ErrorKind, Format, warc};

pub const MAGIC: &[u8] = b"PK\x03\x04";

/// One WARC file in the package.
struct Entry {
    start: u64,
    length: u64,
    is_deflated: bool,
}

/// The crawls of a package that have not been started.
pub struct Package {
    file: File,
    entries: std::vec::IntoIter<Result<Entry, Error>>,
}

impl Package {
    pub fn open(file: File) -> io::Result<Package> {
        let invalid = |cause: &dyn std::fmt::Display| {
            io::Error::new(io::ErrorKind::InvalidData, format!("it is no whole WACZ file: {cause}"))
        };
        let mut zip = ZipArchive::new(BufReader::new(&file)).map_err(|cause| invalid(&cause))?;
        let mut entries = Vec::new();
        for index in 0..zip.len() {
            let stored = zip.by_index_raw(index).map_err(|cause| invalid(&cause))?;
            let name = String::from_utf8_lossy(stored.name_raw());
            // macOS adds a `._NAME` with the attributes of each file that it zips.
            if Format::of_path(&*name) != Some(Format::Warc) || name.starts_with("__MACOSX/") {
                continue;
            }
            let start = stored.data_start().unwrap_or_default();
            let is_deflated = stored.compression() == CompressionMethod::DEFLATE;
            let is_readable = (is_deflated || stored.compression() == CompressionMethod::STORE)
                && !stored.encrypted()
                && !is_named(Path::new(&*name));
            entries.push(if is_readable {
                Ok(Entry { start, length: stored.compressed_size(), is_deflated })
            } else {
                let message = format!("{name:?} cannot be read inside the package; unzip it first");
                Err(Error::new(ErrorKind::Unsupported, start, message))
            });
        }
        if entries.is_empty() {
            return Err(invalid(&"it holds no WARC file"));
        }
        // Entries that shared their bytes could make a small file cost any amount of time.
        let total = entries.iter().flatten().fold(0, |sum, it| it.length.saturating_add(sum));
        if total > file.metadata()?.len() {
            return Err(invalid(&"its files overlap"));
        }
        Ok(Package { file, entries: entries.into_iter() })
    }

    /// Puts the next crawl in `source`, or the reason why it cannot be read in `queue`. Tells
    /// whether there was one.
    pub fn advance(&mut self, source: &mut Source<'_>, queue: &mut Queue) -> bool {
        let Some(entry) = self.entries.next() else { return false };
        let opened = entry.and_then(|entry| {
            let input = self
                .input(&entry)
                .map_err(|cause| Error::new(ErrorKind::Io, entry.start, cause))?;
            *source = Source::new(input, Some(warc::MAGIC), 0).starting_at(entry.start);
            Ok(())
        });
        queue.extend(opened.err().map(Err));
        true
    }

    fn input(&self, entry: &Entry) -> io::Result<Input<'static>> {
        let mut file = self.file.try_clone()?;
        file.seek(SeekFrom::Start(entry.start))?;
        let stored = file.take(entry.length);
        Ok(if entry.is_deflated { Box::new(DeflateDecoder::new(stored)) } else { Box::new(stored) })
    }
}

pub fn is_named(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wacz"))
}
