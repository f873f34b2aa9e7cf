use std::io::Write;

use serde_json::json;

use crate::{Folder, Ran, pipe, tureen};

const TEXT: &str = "é Ann@A.test, logo@2x.png\r\nwww.a.test ftp://a.test Ann@a.test";

#[test]
fn flags_choose_what_is_printed() {
    for (flags, expected) in [
        (&[][..], "Ann@a.test\nhttp://www.a.test/\n"),
        (&["--urls", "--scheme", "ftp"], "http://www.a.test/\nftp://a.test/\n"),
        (&["--emails", "--all", "--any-tld"], "Ann@a.test\nlogo@2x.png\nAnn@a.test\n"),
    ] {
        let ran = pipe(TEXT, &[&["extract"], flags].concat());
        assert_eq!((ran.status, &*ran.out), (0, expected));
    }
    assert_eq!(pipe("logo@2x.png", &["extract", "--explain"]).status, 1);
    assert_eq!(pipe(TEXT, &["extract", "--scheme", "f p"]).status, 2);
}

#[test]
fn explain_adds_drops_and_totals() {
    let expected = "\
Ann@a.test
dropped (unknown-tld) at -:1:15: logo@2x.png
http://www.a.test/
dropped (scheme) at -:2:12: ftp://a.test

kept 2 (url 1, email 1), dropped 2
      1 scheme: the scheme is not allowed
      1 unknown-tld: there is no such top-level domain
";
    assert_eq!(pipe(TEXT, &["extract", "--explain"]).out, expected);
    let ran = pipe(TEXT, &["extract", "--explain", "--json"]);
    let dropped = json!({
        "path": "-", "start": 15, "end": 26, "line": 1, "column": 15, "kind": "email",
        "text": "logo@2x.png", "value": null, "kept": false, "reason": "unknown-tld",
    });
    assert_eq!((ran.rows().len(), &ran.rows()[1]), (4, &dropped));
    assert!(ran.err.contains("dropped 2"));
}

#[test]
fn the_name_or_the_flag_makes_it_html() {
    let page = "<!-- a@b.test -->\n<b>c</b>&#64;d.test";
    let folder = Folder::with(&[("a.HTM", page), ("a.txt", page)]);
    assert_eq!(folder.run(&["extract", "a.txt"]).out, "a@b.test\n");
    assert_eq!(pipe(page, &["extract", "--html"]).out, "c@d.test\n");
    let row = &folder.run(&["extract", "--json", "a.HTM"]).rows()[0];
    assert_eq!([&row["start"], &row["end"], &row["line"], &row["column"]], [21, 37, 2, 4]);
}

#[test]
fn each_comes_once_from_a_folder_whatever_the_jobs() {
    let folder = Folder::with(&[("logo.png", "png@a.test")]);
    for n in 10..60 {
        let name = format!("{n}.{}", ["html", "txt", "md"][n % 3]);
        folder.write(&name, format!("{} {n}@a.test {}@a.test", "x ".repeat(n % 7 * 9000), n + 1));
    }
    let expected: String = (10..=60).map(|n| format!("{n}@a.test\n")).collect();
    assert_eq!(folder.run(&["extract", "-j1", "."]).out, expected);
    let [one, many] = ["-j1", "-j4"].map(|jobs| folder.run(&["extract", "--json", jobs, "."]).out);
    assert_eq!(one, many);
    let ran = folder.run(&["extract", "missing", "10.txt"]);
    assert_eq!((ran.status, &*ran.out), (2, "10@a.test\n11@a.test\n"));
}

#[test]
fn text_has_no_size_limit_and_any_encoding() {
    let folder = Folder::with(&[]);
    folder.write("latin.txt", b"caf\xE9 https://a.test/\xE9");
    let ran = folder.run(&["extract", "--max-size", "9", "--encoding", "latin1", "latin.txt"]);
    assert_eq!((ran.status, &*ran.out), (0, "https://a.test/%C3%A9\n"));
    let utf16: Vec<u8> = "\u{FEFF}a@b.test".encode_utf16().flat_map(u16::to_be_bytes).collect();
    let row = &Ran::of(tureen(&["extract", "--json"]).write_stdin(utf16)).rows()[0];
    assert_eq!([&row["start"], &row["end"], &row["column"]], [2, 18, 1]);
}

#[test]
fn compressed_text_is_read_as_far_as_it_is_whole() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(b"to a@b.test\n").unwrap();
    let gzip = gzip.finish().unwrap();
    let folder = Folder::with(&[]);
    folder.write("app.log.gz", &gzip);
    assert_eq!(folder.run(&["extract", "."]).out, "a@b.test\n");
    let ran = Ran::of(tureen(&["extract"]).write_stdin(&gzip[..gzip.len() - 4]));
    assert_eq!((ran.status, &*ran.out), (2, "a@b.test\n"));
}

#[test]
fn a_mail_is_decoded_but_a_pasted_message_is_text() {
    let pasted = "From: a@b.test\nDate: today\n\nSee https://c.test/\n";
    assert_eq!(pipe(pasted, &["extract"]).out, "a@b.test\nhttps://c.test/\n");
    let mail = "MIME-Version: 1.0\nContent-Type: text/plain\n\
        Content-Transfer-Encoding: quoted-printable\n\n<https://c.te=\nst/?d=3D1&copy> <e@f.test>\n";
    let expected = "https://c.test/?d=1&copy\ne@f.test\n";
    assert_eq!(pipe(mail, &["extract"]).out, expected);
    assert_eq!(Folder::with(&[("a.eml", mail)]).run(&["extract", "."]).out, expected);
}

#[test]
fn headers_give_the_senders_and_recipients_of_each_message_once() {
    let mailbox = "From x Mon Mar  4 09:00:00 2024\n\
        FROM: =?utf-8?Q?=C5=BBurek?= <a@a.test>\nTo: b@a.test,c@a.test,\n\t\"Soup, hot\" <d@a.test>\n\
        Message-ID: <id@a.test>\nContent-Type: multipart/mixed; boundary=b\n\n\
        --b\nTo: part@a.test\n\ne@a.test\n\
        --b\nContent-Type: message/rfc822\n\nResent-To: f@a.test\n\nHello\n\
        --b\n\nBye\n--b--\n\n\
        From x Mon Mar  4 09:00:00 2024\nCc: g@a.test\nContent-Type: image/png\n\nPNG\n";
    for mailbox in [mailbox.to_owned(), mailbox.replace('\n', "\r\n")] {
        assert_eq!(pipe(&mailbox, &["extract"]).out, "e@a.test\n");
        let rows = pipe(&mailbox, &["extract", "--headers", "--all", "--json"]).rows();
        let found =
            rows.iter().map(|it| format!("{} {}", it["value"], it["record"]).replace('"', ""));
        assert_eq!(
            Vec::from_iter(found),
            [
                "a@a.test message-1/headers-1",
                "b@a.test message-1/headers-1",
                "c@a.test message-1/headers-1",
                "d@a.test message-1/headers-1",
                "e@a.test message-1/part-1",
                "f@a.test message-1/headers-2",
                "g@a.test message-2/headers-1",
            ]
        );
    }
}
