//! Telling what an input is.

use tureen_archive::{ErrorKind, Format, Reader, Records};

use crate::{gzip, outcomes, outcomes_with, page, response};

#[test]
fn only_what_is_clearly_an_archive_is_taken_for_one() {
    let warc = String::from_utf8(response("", "a")).unwrap();
    let cases = [
        (&*warc, Format::Warc),
        ("From: <Saved by Blink>\r\nMIME-Version: 1.0\r\n\r\n", Format::Mime),
        ("Content-Type: multipart/mixed; boundary=b\n\n", Format::Mime),
        ("From: a@example.com\nContent-Type: text/html\n\n<p>", Format::Mime),
        ("From a@example.com Mon Jan  1 00:00:00 2024\nSubject: x\n\n", Format::Mbox),
        ("", Format::Page),
        ("WARC/1.0 is a format", Format::Page),
        ("From here\nNote: <b>x</b>\n\n", Format::Page),
        ("From: me\nTo: you\n\n<p>", Format::Page),
        ("Content-Type: text/html\n\n<p>", Format::Page),
        ("<pre>\nMIME-Version: 1.0\n\n", Format::Page),
    ];
    for (input, format) in cases {
        assert_eq!(Reader::new().read(input.as_bytes()).format(), format, "{input}");
        assert_eq!(Reader::new().read(&*gzip(input)).format(), format, "{input}");
        assert!(format != Format::Page || outcomes(input) == [page(input)], "{input}");
    }
}

#[test]
fn a_gzipped_page_stops_at_the_limit_and_must_be_whole() {
    let zipped = gzip("x".repeat(100));
    assert_eq!(outcomes_with(&Reader::new().max_size(100), &zipped), [page(&"x".repeat(100))]);
    assert_eq!(
        outcomes_with(&Reader::new().max_size(99), &zipped),
        [Err((ErrorKind::TooLarge, 0))]
    );
    assert_eq!(outcomes(&zipped[..zipped.len() - 1]), [Err((ErrorKind::Truncated, 0))]);
}

#[test]
fn the_wrong_format_is_an_error() {
    for format in [Format::Warc, Format::Mime, Format::Mbox] {
        let found = outcomes_with(&Reader::new().format(format), b"<p>soup of the day\n\n<p>");
        assert_eq!(found, [Err((ErrorKind::Corrupt, 0))]);
    }
}

#[test]
fn records_stream_and_can_move_to_another_thread() {
    let archive = response("", "x".repeat(1000)).repeat(5000);
    let mut records: Records<'static> = Reader::new().read(std::io::Cursor::new(archive));
    records.next();
    assert!((1000..2000).contains(&records.bytes_read()));
    assert_eq!(std::thread::spawn(|| records.flatten().count()).join().unwrap(), 4999);
}
