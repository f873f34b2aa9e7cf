//! `.warc.zst` and WACZ.

use std::io::{Cursor, Write};

use tureen_archive::{ErrorKind, Reader};
use zip::write::SimpleFileOptions;

use crate::{Outcome, gzip, outcome, outcomes, page, response, zstd};

#[test]
fn a_bad_frame_costs_only_its_record() {
    let frames = ["a", "b", "c"].map(|body| zstd(response("", body)));
    assert_eq!(outcomes(frames.concat()), [page("a"), page("b"), page("c")]);
    let mut damaged = frames.concat();
    // Only the checksum shows this.
    damaged[frames[0].len() + frames[1].len() - 1] ^= 1;
    let error = Err((ErrorKind::Corrupt, frames[0].len()));
    assert_eq!(outcomes(&damaged), [page("a"), error, page("c")]);
    let error = Err((ErrorKind::Truncated, frames[0].len()));
    assert_eq!(outcomes(&damaged[..frames[0].len() + 20]), [page("a"), error]);
}

fn package(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn open(package: &[u8]) -> std::io::Result<Vec<(Outcome, u64)>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("crawl.WACZ");
    std::fs::write(&path, package)?;
    let records = Reader::new().open(path)?;
    let offset = |item: &Result<tureen_archive::Record, tureen_archive::Error>| match item {
        Ok(record) => record.offset(),
        Err(error) => error.offset(),
    };
    Ok(records.map(|item| (outcome(item.clone()), offset(&item))).collect())
}

#[test]
fn a_package_gives_each_of_its_crawls_with_offsets_in_itself() {
    let first = [gzip(response("", "a")), gzip(response("", "b"))].concat();
    let whole = package(&[
        ("datapackage.json", b"{}"),
        ("archive/1.warc.gz", &first),
        ("indexes/index.cdx", b"x"),
        ("archive/2.warc", &response("", "c")),
    ]);
    let (pages, offsets): (Vec<_>, Vec<_>) = open(&whole).unwrap().into_iter().unzip();
    assert_eq!(pages, [page("a"), page("b"), page("c")]);
    for (page, offset) in pages.iter().zip(offsets) {
        assert_eq!(outcomes(&whole[offset as usize..]).first(), Some(page));
    }
}

#[test]
fn a_package_that_cannot_be_read_says_so() {
    let whole = package(&[("archive/1.warc", &response("", "a"))]);
    assert!(open(&whole[..whole.len() / 2]).is_err());
    assert!(open(&package(&[("pages/pages.jsonl", b"{}")])).is_err());
    assert_eq!(outcomes(&whole), [Err((ErrorKind::Unsupported, 0))]);
    let nested = open(&package(&[("inner.wacz", &whole)])).unwrap();
    assert!(matches!(*nested, [(Err((ErrorKind::Unsupported, _)), _)]));
}
