//! Sound WARC files, and the HTTP responses in them.

use std::io::Read;

use flate2::Compression;
use flate2::read::{DeflateEncoder, ZlibEncoder};
use tureen_archive::{ErrorKind, Kind, Reader};

use crate::{all_records, gzip, outcomes, outcomes_with, page, record, response, zstd};

const SOUP: &str = "<p>soup soup soup soup soup soup</p>";
/// `SOUP`, as the reference encoder writes it.
const BROTLI: &[u8] = b"\x1B\x23\x00\xF8\x8D\xD3\x25\xB2\xD7\x9A\x2B\xE1\x78\xEA\x1A\xC4\xE7\x6D\x4E\x09\xC2\x4F\x15\xD0\x4C\x8A\x37\x48\x00";

fn read_all(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}

fn chunked(body: &[u8]) -> Vec<u8> {
    let chunk = |it: &[u8]| [format!("{:X};x=y\r\n", it.len()).as_bytes(), it, b"\r\n"].concat();
    body.chunks(11).flat_map(chunk).chain(*b"0\r\nTrailer: x\r\n\r\n").collect()
}

#[test]
fn a_record_tells_about_itself() {
    let info = record("warcinfo", "", "software: x");
    let archive = [
        info.clone(),
        record(
            "response",
            "WARC-Record-ID: <urn:uuid:1>\r\nwarc-target-uri: <http://a.example/>\r\n",
            "HTTP/1.1 100 Continue\n\nHTTP/2 404\nno field\ncontent-type: Text/HTML;\n Charset=\"koi8-r\"\n\nx",
        ),
    ];
    let [found] = &*all_records(archive.concat()) else { panic!() };
    assert_eq!((found.name(), found.url()), ("urn:uuid:1", Some("http://a.example/")));
    assert_eq!((found.media_type(), found.charset()), ("text/html", Some("koi8-r")));
    assert_eq!((found.status(), found.offset()), (Some(404), info.len() as u64));
    assert_eq!(found.data(), b"x");
}

#[test]
fn only_content_is_a_record_and_each_has_its_kind() {
    let untyped = "HTTP/1.1 200 OK\r\n\r\n";
    let archive = [
        record("request", "", "GET / HTTP/1.1\r\n\r\n"),
        record("revisit", "", "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n"),
        record("metadata", "Content-Type: text/html\r\n", "x"),
        record("resource", "Content-Type: application/xhtml+xml\r\n", "x"),
        record("conversion", "Content-Type: text/plain\r\n", "x"),
        record("response", "Content-Type: text/dns\r\n", "x"),
        record("response", "WARC-Identified-Payload-Type: text/html\r\n", format!("{untyped}x")),
        record("response", "", format!("{untyped}\n<!doctype html>")),
        record("response", "", "HTTP/1.1 200 OK\nTransfer-Encoding: chunked\n\n3\n<p>\n0\n"),
        record("response", "", format!("{untyped}User-agent: *")),
        record("response", "", format!("{untyped}\0\0")),
    ];
    let kinds: Vec<_> = all_records(archive.concat()).iter().map(|it| it.kind()).collect();
    use Kind::*;
    assert_eq!(kinds, [Html, PageText, Other, Html, Html, Html, Text, Other]);
    assert_eq!(outcomes(archive.concat()).len(), 4);
}

#[test]
fn bodies_are_decoded() {
    let soup = SOUP.as_bytes();
    let (start, end) = soup.split_at(9);
    let cases = [
        ("Transfer-Encoding: chunked", chunked(soup)),
        ("Transfer-Encoding: chunked", format!("24\n{SOUP}\n0\n\n").into()),
        ("Content-Encoding: GZIP", gzip(soup)),
        ("Content-Encoding: gzip, gzip", gzip(gzip(soup))),
        ("Transfer-Encoding: chunked\r\nContent-Encoding: x-gzip", chunked(&gzip(soup))),
        ("Content-Encoding: deflate", read_all(ZlibEncoder::new(soup, Compression::best()))),
        ("Content-Encoding: deflate", read_all(DeflateEncoder::new(soup, Compression::best()))),
        ("Content-Encoding: br", BROTLI.to_vec()),
        ("Content-Encoding: zstd", zstd(soup)),
        (
            "Content-Encoding: zstd",
            [&zstd(start), &b"\x50\x2A\x4D\x18\x01\0\0\0x"[..], &zstd(end)].concat(),
        ),
        ("Content-Encoding: gzip", [gzip(start), gzip(end)].concat()),
        ("Transfer-Encoding: chunked\r\nContent-Encoding: gzip", gzip(soup)),
    ];
    for (fields, body) in cases {
        assert_eq!(outcomes(response(&format!("{fields}\r\n"), body)), [page(SOUP)], "{fields}");
    }
}

#[test]
fn a_body_that_the_crawler_decoded_is_taken_as_it_is() {
    for coding in ["gzip", "deflate", "br", "zstd", "utf-8"] {
        let fields = format!("Content-Encoding: {coding}\r\nTransfer-Encoding: chunked\r\n");
        assert_eq!(outcomes(response(&fields, SOUP)), [page(SOUP)], "{coding}");
    }
}

#[test]
fn a_body_that_is_cut_short_is_kept_and_reported_unless_the_crawler_said_so() {
    let block =
        "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nTransfer-Encoding: chunked\r\n\r\nFF\r\nso";
    assert_eq!(
        outcomes(record("response", "", block)),
        [page("so"), Err((ErrorKind::Truncated, 0))]
    );
    assert_eq!(outcomes(record("response", "WARC-Truncated: length\r\n", block)), [page("so")]);
}

#[test]
fn a_bad_body_costs_only_its_record() {
    let mut zipped = gzip(SOUP);
    zipped[14] ^= 0x55;
    for (coding, kind) in [("gzip", ErrorKind::Corrupt), ("compress", ErrorKind::Unsupported)] {
        let bad = response(&format!("Content-Encoding: {coding}\r\n"), &zipped);
        assert_eq!(outcomes([bad, response("", "b")].concat()), [Err((kind, 0)), page("b")]);
    }
}

#[test]
fn the_size_limit_is_for_each_page() {
    let reader = Reader::new().max_size(1000);
    let (fits, over) = ("x".repeat(1000), "x".repeat(1001));
    let bomb = response("Content-Encoding: gzip, gzip\r\n", gzip(gzip(vec![b'x'; 90_000])));
    for large in [response("", &over), response("Content-Encoding: gzip\r\n", gzip(&over)), bomb] {
        let image = record("resource", "Content-Type: image/png\r\n", &over);
        let archive = [large, image, response("", &fits)].concat();
        assert_eq!(outcomes_with(&reader, &archive), [Err((ErrorKind::TooLarge, 0)), page(&fits)]);
    }
}

#[test]
fn offsets_are_those_of_gzip_members_where_records_have_their_own() {
    let records = ["a", "b"].map(|body| response("", body));
    let offsets = |archive| all_records(archive).iter().map(|it| it.offset()).collect::<Vec<_>>();
    let members = records.each_ref().map(gzip);
    assert_eq!(offsets(members.concat()), [0, members[0].len() as u64]);
    assert_eq!(offsets(gzip(records.concat())), [0, records[0].len() as u64]);
}

#[test]
fn members_may_be_empty_padded_or_split_anywhere() {
    let archive = [response("", "a"), response("", "b")].concat();
    let members = archive.chunks(7).flat_map(|piece| [gzip(piece), gzip(""), vec![0; 3]].concat());
    assert_eq!(outcomes(members.collect::<Vec<_>>()), [page("a"), page("b")]);
}

#[test]
fn a_record_may_hold_what_looks_like_a_record() {
    let inner = String::from_utf8(response("", "inner")).unwrap();
    assert_eq!(outcomes(response("", &inner)), [page(&inner)]);
    let crawl = record("resource", "Content-Type: application/warc\r\n", inner.repeat(100_000));
    let archive = [crawl, response("", "b")].concat();
    assert_eq!(Reader::new().read(&*archive).map(crate::outcome).collect::<Vec<_>>(), [page("b")]);
}

#[test]
fn bare_line_feeds_will_do() {
    let one = "WARC/1.0\nWARC-Type: resource\nContent-Type: text/html\nContent-Length: 1\n\na\n\n";
    assert_eq!(outcomes(one.repeat(2)), [page("a"), page("a")]);
}

#[test]
fn a_record_has_its_date_and_both_blocks_of_headers() {
    let head = "HTTP/1.1 200 OK\r\nSet-Cookie: a\r\nset-cookie: b,\r\n c\r\nContent-Type: text/html; x=y\r\n\r\n";
    let [found] = &*all_records(record("response", "WARC-Date: 2024-05-01T09:30:00Z\r\n", head))
    else {
        panic!()
    };
    let pair = |(name, value): (&str, &str)| (name.to_owned(), value.to_owned());
    let own = [("Set-Cookie", "a"), ("set-cookie", "b, c"), ("Content-Type", "text/html; x=y")];
    assert_eq!(found.headers(), own.map(pair));
    assert_eq!(found.outer_headers()[0], pair(("WARC-Type", "response")));
    assert_eq!(found.date(), Some("2024-05-01T09:30:00Z"));
}

#[test]
fn the_content_type_is_read_as_a_browser_reads_it() {
    let cases = [
        ("text/plain;charset=gbk, text/html", "text/html", None),
        ("text/html;charset=gbk;a=b, text/html;x=y", "text/html", Some("gbk")),
        (
            "text/html;charset=gbk\r\nContent-Type: x/x\r\nContent-Type: text/html",
            "text/html",
            None,
        ),
        ("text/html, cannot-parse, */*,", "text/html", None),
        ("text/html;x=\",text/plain\";charset=gbk", "text/html", Some("gbk")),
        ("text/html;charset=gbk;charset=koi8-r", "text/html", Some("gbk")),
        ("text/html (comment)", "text/html", None),
        ("Application/Unknown", "text/plain", None),
        ("html", "text/plain", None),
    ];
    for (value, media_type, charset) in cases {
        let block = format!("HTTP/1.1 200 OK\r\nContent-Type: {value}\r\n\r\n<svg>");
        let [found] = &*all_records(record("response", "", block)) else { panic!() };
        assert_eq!((found.media_type(), found.charset()), (media_type, charset), "{value}");
    }
}

#[test]
fn a_compressed_body_gives_what_came_before_its_cut() {
    let mut random = fastrand::Rng::with_seed(1);
    let text: String = std::iter::repeat_with(|| random.alphanumeric()).take(300_000).collect();
    let zipped = zstd(&text);
    let found = outcomes(response("Content-Encoding: zstd\r\n", &zipped[..zipped.len() - 9]));
    assert_eq!(found, [page(&text[..256 << 10]), Err((ErrorKind::Truncated, 0))]);
    let found = outcomes(response("Content-Encoding: br\r\n", &BROTLI[..BROTLI.len() - 2]));
    let [Ok(start), Err((ErrorKind::Truncated, 0))] = &*found else { panic!("{found:?}") };
    assert!(!start.is_empty() && SOUP.starts_with(start));
}

#[test]
fn records_are_chosen_by_their_status() {
    let with = |status| {
        record(
            "response",
            "",
            format!("HTTP/1.1 {status}\r\nContent-Type: text/html\r\n\r\n{status}"),
        )
    };
    let resource = record("resource", "Content-Type: text/html\r\n", "file");
    let archive = [with(200), with(301), resource, with(404)].concat();
    let chosen =
        |list: &str| outcomes_with(&Reader::new().statuses(list.parse().unwrap()), &archive);
    assert_eq!(chosen("200"), [page("200"), page("file")]);
    assert_eq!(chosen("3XX, 400-404"), [page("301"), page("404")]);
    for list in ["", "20", "2x", "ok", "404-400", "200,"] {
        assert!(list.parse::<tureen_archive::Statuses>().is_err(), "{list}");
    }
}

#[test]
fn a_crawlers_own_notes_are_not_text() {
    let note = |url| {
        record("resource", &format!("WARC-Target-URI: {url}\r\nContent-Type: text/plain\r\n"), "x")
    };
    let archive = ["metadata://gnu.org/wget.log", "urn:X-wpull:log", "ftp://a.example/x"].map(note);
    let kinds: Vec<_> = all_records(archive.concat()).iter().map(|it| it.kind()).collect();
    assert_eq!(kinds, [Kind::Other, Kind::Other, Kind::Text]);
}
