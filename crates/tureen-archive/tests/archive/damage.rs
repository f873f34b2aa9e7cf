//! Damaged archives: the error has the right offset, and only the damaged record is lost.

use std::io::{self, Read};

use tureen_archive::ErrorKind::{Corrupt, Io, Truncated};
use tureen_archive::{Format, Reader};

use crate::{Outcome, gzip, outcome, outcomes, outcomes_with, page, response};

fn three() -> [Vec<u8>; 3] {
    ["<p>first", "<p>second, and longer", "<p>third"].map(|body| response("", body))
}

#[track_caller]
fn assert_only_the_second_is_lost(records: &[Vec<u8>; 3], case: impl std::fmt::Debug) {
    let found = outcomes(records.concat());
    let offset = records[0].len();
    let is_right = matches!(&*found, [Ok(first), Err((_, at)), Ok(third)]
        if first == "<p>first" && *at == offset && third == "<p>third");
    assert!(is_right, "{case:?}: {found:?}");
}

#[test]
fn an_archive_may_be_cut_anywhere() {
    for (records, slack) in [(three(), 4), (three().map(gzip), 14)] {
        let offset = records[0].len();
        for kept in 1..records[1].len() - slack {
            let found = outcomes([&records[0], &records[1][..kept]].concat());
            assert_eq!(found, [page("<p>first"), Err((Truncated, offset))], "{kept}");
        }
    }
}

#[test]
fn a_record_in_the_middle_may_be_cut_anywhere() {
    for (whole, slack) in [(three(), 4), (three().map(gzip), 0)] {
        for kept in 1..whole[1].len() - slack {
            let mut records = whole.clone();
            records[1].truncate(kept);
            assert_only_the_second_is_lost(&records, (slack, kept));
        }
    }
}

#[test]
fn any_byte_of_a_gzip_member_may_be_wrong() {
    let whole = three().map(gzip);
    let unchecked = 4..10;
    for at in (0..whole[1].len()).filter(|at| !unchecked.contains(at)) {
        let mut records = whole.clone();
        records[1][at] ^= 0xFF;
        assert_only_the_second_is_lost(&records, at);
    }
}

#[test]
fn a_length_may_be_wrong() {
    for length in ["50", "100", "5000", "900000000", "18446744073709551615", "-1", "soup"] {
        let mut records = three();
        let text = String::from_utf8(records[1].clone()).unwrap();
        records[1] = text.replace("Length: 65", &format!("Length: {length}")).into();
        assert_only_the_second_is_lost(&records, length);
        assert_only_the_second_is_lost(&records.map(gzip), length);
    }
}

#[test]
fn a_huge_wrong_length_does_not_swallow_a_long_archive() {
    let bad = b"WARC/1.0\r\nWARC-Type: request\r\nContent-Length: 99999999999\r\n\r\nx\r\n\r\n";
    let archive = [&bad[..], &response("", "x".repeat(100_000)).repeat(100)].concat();
    let found: Vec<Outcome> = Reader::new().read(&*archive).map(outcome).collect();
    assert_eq!((&found[0], found.iter().flatten().count()), (&Err((Corrupt, 0)), 100));
}

#[test]
fn junk_between_records_is_one_error() {
    let mut records = three();
    records[1] = b"junk WARC/ junk\n".repeat(5000);
    assert_only_the_second_is_lost(&records, "plain");
    let [first, junk, third] = records;
    assert_only_the_second_is_lost(&[gzip(first), junk, gzip(third)], "gzip");
}

#[test]
fn a_crawl_may_start_in_the_middle_of_a_gzip_member() {
    let reader = Reader::new().format(tureen_archive::Format::Warc);
    let found = crate::outcomes_with(&reader, &three().map(gzip).concat()[20..]);
    assert_eq!(found, [Err((Corrupt, 0)), page("<p>second, and longer"), page("<p>third")]);
}

#[test]
fn a_bad_member_gives_no_record_however_far_off_its_checksum_is() {
    for junk in *b"x\r" {
        let [first, second, third] = three();
        let mut records = [first, [second, vec![junk; 1000]].concat(), third].map(gzip);
        let checksum = records[1].len() - 8;
        records[1][checksum] ^= 1;
        assert_only_the_second_is_lost(&records, junk);
    }
}

#[test]
fn a_cut_member_that_runs_into_the_next_gives_no_record_twice() {
    let store = |record: Vec<u8>| {
        let (mut member, level) = (Vec::new(), flate2::Compression::none());
        flate2::read::GzEncoder::new(&*record, level).read_to_end(&mut member).unwrap();
        member
    };
    let [first, _, third] = three();
    let mut records = [first, response("", "x".repeat(500)), third].map(store);
    records[1].truncate(40);
    assert_only_the_second_is_lost(&records, "stored");
}

#[test]
fn damage_in_one_gzip_stream_gives_the_same_records_however_the_bytes_arrive() {
    let records: Vec<_> = (0..20).map(|n| response("", n.to_string().repeat(n))).collect();
    let whole = gzip(records.concat());
    let reader = Reader::new().format(Format::Warc);
    for at in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[at] ^= 0xFF;
        let trickled: Vec<_> = reader.read(crate::Trickle(&damaged)).collect();
        assert_eq!(trickled, reader.read(&*damaged).collect::<Vec<_>>(), "byte {at}");
    }
}

#[test]
fn one_gzip_stream_keeps_what_came_before_its_end() {
    let records: Vec<_> = (0..2000).map(|n| response("", n.to_string())).collect();
    let archive = gzip(records.concat());
    let mut found = outcomes(&archive[..archive.len() / 2]);
    assert!(matches!(found.pop(), Some(Err((Truncated, _)))));
    assert!(found.len() > 900);
    assert!(found.iter().enumerate().all(|(n, it)| *it == page(&n.to_string())));
}

#[test]
fn a_failing_reader_ends_the_records() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    for archive in [response("", "a"), gzip(response("", "a"))] {
        let found: Vec<_> = Reader::new().read(archive.chain(Broken)).map(outcome).collect();
        assert_eq!(found, [page("a"), Err((Io, archive.len()))]);
    }
}

#[test]
fn random_damage_never_stops_the_reader_or_reaches_back() {
    let message = b"From a Mon Jan  1 00:00:00 2024\nContent-Type: multipart/mixed; boundary=b\n\n\
        --b\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n<p>fir=\nst\n\
        --b\nContent-Type: message/rfc822\n\nContent-Type: text/html; charset*=''%41\n\nx\n--b--\n\n";
    let archives = [
        (Format::Warc, three().concat()),
        (Format::Warc, three().map(gzip).concat()),
        (Format::Mbox, message.to_vec()),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for (format, whole) in archives.iter().cycle().take(3000) {
        let mut damaged = whole.repeat(3);
        for _ in 0..random.usize(1..5) {
            let at = random.usize(whole.len() + 1..damaged.len());
            let end = damaged.len().min(at + random.usize(..20));
            let from = random.usize(..whole.len() - 20);
            damaged.splice(at..end, whole[from..from + random.usize(..20)].to_vec());
        }
        let reader = Reader::new().format(*format);
        let found: Vec<_> = reader.read(&*damaged).map(outcome).take(100).collect();
        assert!(found.len() < 100 && found.starts_with(&outcomes_with(&reader, whole)[..1]));
    }
}
