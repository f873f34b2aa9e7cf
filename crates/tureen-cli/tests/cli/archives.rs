//! Archives and compressed pages as the input of a command.

use std::io::Write;

use flate2::write::GzEncoder;
use flate2::{Compression, Crc};
use serde_json::json;

use crate::{Folder, Ran, shared, tureen};

const MAIL: &str = "MIME-Version: 1.0\nContent-Type: multipart/alternative; boundary=b\n\n\
    --b\n\nplain\n--b\nContent-Type: text/html\n\n<p>mail\n--b--\n";

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn record(record_type: &str, id: usize, fields: &str, block: &[u8]) -> Vec<u8> {
    let head = format!(
        "WARC/1.0\r\nWARC-Type: {record_type}\r\nWARC-Record-ID: <urn:x:{id}>\r\n\
        WARC-Target-URI: http://a.example/{id}\r\n{fields}Content-Length: {}\r\n\r\n",
        block.len()
    );
    [head.as_bytes(), block, b"\r\n\r\n"].concat()
}

fn response(id: usize, parameters: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let head = format!("HTTP/1.1 200 OK\r\nContent-Type: text/html{parameters}\r\n\r\n");
    record("response", id, "", &[head.as_bytes(), body.as_ref()].concat())
}

fn pipe(input: impl Into<Vec<u8>>, arguments: &[&str]) -> Ran {
    Ran::of(tureen(arguments).write_stdin(input))
}

#[test]
fn folders_give_their_archives_in_any_case() {
    let mailbox = format!("From a Mon Jan  1 00:00:00 2024\n{MAIL}");
    let folder = Folder::with(&[("a.EML", MAIL), ("b.Mht", MAIL), ("c.mbox", &mailbox)]);
    folder.write("d.Warc.GZ", gzip(response(1, "", "crawl")));
    folder.write("e.HTML.gz", gzip("<p>zipped"));
    folder.write("f.tar.gz", gzip("other"));
    folder.write("g.html", MAIL);
    let ran = folder.run(&["select", "p, body:not(:has(p))", "-t", "."]);
    assert_eq!((ran.status, &*ran.out), (0, "mail\nmail\nmail\ncrawl\nzipped\nmail --b--\n"));
    assert_eq!(folder.run(&["text", ".", "--glob", "*.warc.gz"]).out, "crawl\n");
}

#[test]
fn archives_are_known_by_their_content() {
    let crawl = response(1, "", "<p>crawl");
    let inputs = [
        (gzip(&crawl), "crawl\n"),
        (crawl, "crawl\n"),
        (MAIL.into(), "mail\n"),
        (gzip("<p>a"), "a\n"),
    ];
    let folder = Folder::with(&[]);
    for (input, text) in inputs {
        folder.write("saved", &input);
        assert_eq!(folder.run(&["text", "saved"]).out, text);
        assert_eq!(pipe(input, &["text"]).out, text);
    }
}

#[test]
fn output_names_the_record() {
    let records = [response(1, "", "<p>a"), response(2, "", "\n<p>b")];
    let rows = pipe(records.concat(), &["select", "p", "--json"]).rows();
    let expected = json!({
        "path": "-", "record": "urn:x:2", "record_url": "http://a.example/2",
        "record_offset": records[0].len(), "record_status": 200,
        "start": 1, "end": 5, "line": 2, "column": 1, "tag": "p", "attributes": {}, "text": "b",
    });
    assert_eq!(rows[1], expected);
    let counts = pipe(records.concat(), &["select", "p", "-c"]).out;
    assert_eq!(counts, "-[http://a.example/1]:1\n-[http://a.example/2]:1\n");
    assert_eq!(pipe(MAIL, &["tree", "--json"]).rows()[0][0]["record"], "part-2");
    assert_eq!(pipe(gzip("a"), &["text", "--json"]).rows(), [json!({"path": "-", "text": "a"})]);
}

#[test]
fn dump_gives_the_bytes_of_each_page() {
    let crawl = [response(1, "; charset=latin1", b"caf\xE9\r\n"), response(2, "", "b")].concat();
    tureen(&["dump"]).write_stdin(crawl).assert().success().stdout(&b"caf\xE9\r\nb"[..]);
}

#[test]
fn the_flag_then_the_header_then_the_page_name_the_encoding() {
    let page = b"<meta charset=koi8-r>\xE9";
    let text = |parameters, arguments| pipe(response(1, parameters, page), arguments).out;
    assert_eq!(text("; charset=latin1", &["text", "--encoding=cp1251"]), "й\n");
    assert_eq!(text("; charset=latin1", &["text"]), "é\n");
    for unusable in ["", "; charset=", "; charset=utf-9", "; charset=iso-2022-kr"] {
        assert_eq!(text(unusable, &["text"]), "И\n");
    }
}

#[test]
fn the_text_of_a_wet_file_is_not_markup() {
    let wet = record("conversion", 1, "Content-Type: text/plain\r\n", b"a <b>  &amp;\nc\n");
    assert_eq!(pipe(&*wet, &["text"]).out, "a <b>  &amp;\nc\n");
    assert_eq!(pipe(wet, &["select", "b"]).status, 1);
}

#[test]
fn an_archive_without_pages_gets_a_warning() {
    let ran = pipe("MIME-Version: 1.0\n\nplain", &["text"]);
    assert_eq!((ran.status, &*ran.out), (0, ""));
    assert!(ran.err.contains("no pages"));
}

#[test]
fn bad_records_are_reported_and_the_others_kept() {
    let mut members = [1, 2, 3, 4].map(|id| gzip(response(id, "", format!("page {id}"))));
    members[1][40] ^= 0xFF;
    members[3].truncate(50);
    let folder = Folder::with(&[("b.html", "after"), ("c.warc", "<p>no crawl")]);
    folder.write("a.warc.gz", members.concat());
    folder.write("d.html.gz", &gzip("cut short")[..15]);
    let ran = folder.run(&["text", "a.warc.gz", "b.html", "c.warc", "d.html.gz"]);
    assert_eq!((ran.status, &*ran.out), (2, "page 1\npage 3\nafter\n"));
    let starts = [
        format!("tureen: a.warc.gz: corrupt record at offset {}: ", members[0].len()),
        format!("tureen: a.warc.gz: truncated record at offset {}: ", members[..3].concat().len()),
        "tureen: c.warc: corrupt record at offset 0: ".into(),
        "tureen: d.html.gz: the gzip data ends early".into(),
    ];
    assert_eq!(ran.err.lines().count(), starts.len(), "{}", ran.err);
    assert!(
        ran.err.lines().zip(starts).all(|(line, start)| line.starts_with(&start)),
        "{}",
        ran.err
    );
}

#[test]
fn the_size_limit_is_for_each_page() {
    let large = "x".repeat(101);
    let crawl = [response(1, "", &large), response(2, "", "small")].concat();
    for (input, out) in [(crawl, "small\n"), (gzip(&large), "")] {
        let ran = pipe(input, &["text", "--max-size", "100"]);
        assert_eq!((ran.status, &*ran.out), (2, out));
        assert!(ran.err.contains("limit of 100 bytes; see --max-size"), "{}", ran.err);
    }
}

#[test]
fn a_long_crawl_is_in_order_and_ends_with_a_summary() {
    let pages: Vec<_> = (0..3000).map(|n| format!("<p>{n}").repeat(1 + n % 7 * 40)).collect();
    let crawl: Vec<_> = pages.iter().flat_map(|page| response(0, "", page)).collect();
    let folder = Folder::with(&[]);
    folder.write("a.warc", crawl);
    for jobs in ["1", "2", "7"] {
        let ran = folder.run(&["dump", "a.warc", "--jobs", jobs]);
        assert!(ran.out == pages.concat(), "{jobs} jobs");
        assert!(
            ran.err.starts_with("tureen: read 3000 pages") && ran.err.ends_with("; 0 errors\n")
        );
    }
}

/// The pages, the CRC-32 of their bytes and their links are those that Python's `email`, `warcio`
/// and selectolax give. `email` needs the broken header line of the 2016 file mended, and in the
/// nested mail it keeps a space that ends a quoted-printable line, which RFC 2045 removes.
#[test]
#[ignore = "needs ../shared"]
fn every_real_archive_is_read() {
    let expected = [
        ("mail-alternative-qp.eml", 1, 0x23A85661, 0, "Nicolas Fouché has"),
        ("mail-android.eml", 1, 0x2F13E26D, 2, "пользователь"),
        ("mail-nested-rfc822.eml", 1, 0x68CA3D29, 0, ""),
        ("mail-outlook.eml", 1, 0xE8FE6A84, 3, "Allo! Follow up MIME!"),
        ("mail-sparrow.eml", 1, 0x22BEACAA, 1, "Sent with Sparrow"),
        ("mail-two-from.eml", 1, 0x59F66F08, 0, "From Hotmail you get"),
        ("mail-xhtml-and-image.eml", 1, 0x9B8072C3, 1, "ability of Apache Tika"),
        ("mhtml-blink-2016.mhtml", 1, 0xFDE57975, 9, "Full Stack Developer"),
        ("mhtml-chromium.mhtml", 2, 0x393AEFF0, 4, "味噌汁"),
        ("mhtml-firefox.mhtml", 1, 0xAF9AB285, 21, "ap·er·ture"),
        ("warc-common-crawl.warc.gz", 1, 0xD0BD0185, 44, "What We Do"),
        ("warc-example-iana.org-chunked.warc", 1, 0x214B0684, 36, "Internet’s"),
        ("warc-example-resource.warc.gz", 1, 0x3223119D, 1, "Example Domain"),
        ("warc-example.warc", 1, 0x8BAA9508, 1, "Example Domain"),
        ("warc-example.warc.gz", 1, 0x8BAA9508, 1, "Example Domain"),
        ("warc-multiple.warc.gz", 1, 0x71DCF8E6, 70, "Civil War Home Page"),
    ];
    assert_eq!(shared("corpus/archives").read_dir().unwrap().count(), expected.len());
    for (name, pages, checksum, links, phrase) in expected {
        let path = shared("corpus/archives").join(name);
        let mut crc = Crc::new();
        crc.update(&tureen(&["dump"]).arg(&path).output().unwrap().stdout);
        assert_eq!(crc.sum(), checksum, "{name}");

        let text = Ran::of(tureen(&["text", "--json"]).arg(&path));
        assert_eq!((text.status, text.rows().len(), &*text.err), (0, pages, ""), "{name}");
        assert!(text.out.contains(phrase), "{name}");
        let found = Ran::of(tureen(&["select", "a[href]", "--json"]).arg(&path));
        assert_eq!(found.rows().len(), links, "{name}");
    }
}

#[test]
fn a_kind_of_archive_that_is_not_read_is_refused() {
    let ran = Folder::with(&[("a.ZIP", "PK")]).run(&["text", "a.ZIP"]);
    assert_eq!(ran.err, "tureen: a.ZIP: a .zip file is not read; unpack it first\n");
}

#[test]
fn a_mailbox_is_known_under_any_name_and_its_tables_are_read() {
    let mailbox = "From a@b.test Sat Dec 26 07:00:00 2026\nContent-Type: text/csv\n\
        Content-Transfer-Encoding: quoted-printable\n\nann@sh=\nop.test\n";
    assert_eq!(
        Folder::with(&[("a.txt", mailbox)]).run(&["extract", "a.txt"]).out,
        "ann@shop.test\n"
    );
}
