//! MHTML, EML and mbox.

use tureen_archive::{ErrorKind, Kind, Reader, Record};

use crate::{all_records, gzip, outcomes, outcomes_with, page};

const HTML: &str = "Content-Type: text/html\n";
const POSTMARK: &str = "From a@example.com Mon Jan  1 00:00:00 2024\n";

fn multipart(subtype: &str, boundary: &str, parts: &[&str]) -> String {
    let parts: String = parts.iter().map(|part| format!("--{boundary}\n{part}\n")).collect();
    format!(
        "Content-Type: multipart/{subtype};\n boundary=\"{boundary}\"\n\npreamble\n{parts}--{boundary}--\n"
    )
}

fn encoded(transfer: &str, body: &str) -> String {
    format!("MIME-Version: 1.0\n{HTML}Content-Transfer-Encoding: {transfer}\n\n{body}")
}

fn names(archive: &str) -> Vec<String> {
    all_records(archive).iter().map(|record| record.name().to_owned()).collect()
}

#[test]
fn transfer_encodings_are_undone_despite_stray_bytes() {
    let cases = [
        ("quoted-printable", "<a hr=\nef=3D'caf=c3=A9'>= \r\nx=", "<a href='café'>x"),
        ("Quoted-Printable", "a == b, c=d, é = 1 =A=3D", "a == b, c=d, é = 1 =A="),
        ("BASE64", "PHA+c2\r\n91cA==\r\n", "<p>soup"),
        ("base64 (sic)", "PHA+!c291cA==\n-- \nfooter", "<p>soup"),
        ("base64", "PHA+c291cA==\n\nSent\nby the list", "<p>soup"),
        ("base64", "PHA+c291\n____\nSoup list\n", "<p>sou"),
        ("base64", "PHA+c291\n\nSent by the list\n", "<p>sou"),
        ("base64", "PHA=\nPnM=\nb3U=\n", "<p>sou"),
        ("8-bit", "a=3D", "a=3D"),
    ];
    for (transfer, body, expected) in cases {
        assert_eq!(outcomes(encoded(transfer, body)), [page(expected)], "{body}");
    }
}

#[test]
fn the_charset_is_reported_and_not_applied() {
    let message = encoded("quoted-printable", "caf=E9");
    let [bare] = &*all_records(&message) else { panic!() };
    assert_eq!((bare.charset(), bare.data()), (None, &b"caf\xE9"[..]));
    let [declared] = &*all_records(message.replace("html", "html; charset=latin1")) else {
        panic!()
    };
    assert_eq!((declared.charset(), declared.data()), (Some("latin1"), &b"caf\xE9"[..]));
}

#[test]
fn a_boundary_is_a_whole_line() {
    let inner = multipart("alternative", "b-inner", &["\nplain", &format!("{HTML}\n--bg: x --b")]);
    let message = multipart("mixed", "b", &[&inner, &format!("{HTML}\nlast\n")]);
    assert_eq!(outcomes(&message), [page("--bg: x --b"), page("last\n")]);
    assert_eq!(outcomes(message.replace('\n', "\r\n")), [page("--bg: x --b"), page("last\r\n")]);
    assert_eq!(outcomes(gzip(message.replace("--b\nC", "--b \t\nC"))).len(), 2);
    let records = all_records(&message);
    assert_eq!((records[0].kind(), records[0].data()), (Kind::Text, &b"plain"[..]));
    assert_eq!(&message[records[2].offset() as usize..], format!("{HTML}\nlast\n\n--b--\n"));
}

#[test]
fn attached_messages_and_pages_are_read() {
    let inner = multipart("mixed", "b", &[&format!("{HTML}\nattached")]);
    let message = multipart(
        "mixed",
        "b",
        &[
            &format!("Content-Type: message/rfc822\n\nSubject: x\n{inner}"),
            &multipart("digest", "d", &[&format!("\n{HTML}\ndigested")]),
            "Content-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\n\
            Q29udGVudC1UeXBlOiB0ZXh0L2h0bWwKCmVuY29kZWQ=",
            "Content-Type: application/octet-stream; name=A.HTM\n\nnamed",
        ],
    );
    assert_eq!(outcomes(&message), ["attached", "digested", "encoded", "named"].map(page));
    assert_eq!(names(&message), ["part-1", "part-2", "part-3/part-1", "part-4"]);
}

#[test]
fn addresses_are_made_absolute() {
    let at = |location: &str| format!("Content-Location: {location}\n{HTML}\n");
    let parts = [
        &*at("http://b.example/a\n b"),
        &at("frames/1.html"),
        &at("=?utf-8?Q?http://c.example/caf=C3=A9?="),
        &format!("Content-Base: http://d.example/x/\n{}", at("y")),
        &format!("{HTML}\n"),
    ];
    let saved =
        format!("Content-Location: http://a.example/m/\n{}", multipart("related", "b", &parts));
    let records = all_records(saved);
    assert_eq!(
        records.iter().flat_map(Record::url).collect::<Vec<_>>(),
        [
            "http://b.example/ab",
            "http://a.example/m/frames/1.html",
            "http://c.example/café",
            "http://d.example/x/y",
            "http://a.example/m/",
        ]
    );
}

#[test]
fn a_mailbox_is_split_and_unquoted() {
    let body = ">From a\n>>From b\n> From c\n\nFrom 9:30 on\nwe eat\n";
    let second = multipart("alternative", "b", &["\nplain", &format!("{HTML}\nsecond")]);
    let mailbox =
        format!("{POSTMARK}{HTML}\n{body}\n{POSTMARK}{second}\nFrom -\n{HTML}\nthird\n\n");
    let first = "From a\n>From b\n> From c\n\nFrom 9:30 on\nwe eat\n";
    assert_eq!(outcomes(&mailbox), [first, "second", "third\n"].map(page));
    assert_eq!(outcomes(mailbox.replace('\n', "\r\n"))[2], page("third\r\n"));
    assert_eq!(names(&mailbox)[2..], ["message-2/part-2", "message-3/part-1"]);
    assert_eq!(outcomes(encoded("7bit", body)), [page(body)]);
}

#[test]
fn a_cut_part_is_kept_and_reported_and_the_mailbox_goes_on() {
    let message = multipart("mixed", "b", &[&format!("{HTML}\nfirst")]).replace("--b--\n", "");
    let mailbox = format!("{POSTMARK}{message}\n{POSTMARK}{HTML}\nsecond");
    let cut = Err((ErrorKind::Truncated, mailbox.find(HTML).unwrap()));
    assert_eq!(outcomes(&mailbox), [page("first\n"), cut, page("second")]);
}

#[test]
fn a_missing_end_after_an_image_matters_only_in_a_saved_page() {
    let image = "Content-Type: image/png\n\nx";
    let mail = multipart("related", "b", &[&format!("{HTML}\na"), image]).replace("--b--\n", "");
    assert_eq!(outcomes(&mail), [page("a")]);
    let saved = format!("Content-Location: http://a.example/\n{mail}");
    assert_eq!(
        outcomes(&saved),
        [page("a"), Err((ErrorKind::Truncated, saved.find(image).unwrap()))]
    );
}

#[test]
fn a_boundary_that_never_occurs_is_an_error() {
    let message = multipart("mixed", "b", &[&format!("{HTML}\na")]).replace("\"b\"", "c");
    assert_eq!(outcomes(message), [Err((ErrorKind::Corrupt, 0))]);
}

#[test]
fn the_size_limit_is_for_each_part() {
    let parts = [&*encoded("7bit", "12345"), &encoded("quoted-printable", "=31=32=33=34")];
    let message = multipart("mixed", "b", &parts);
    let refusal = Err((ErrorKind::TooLarge, message.find("MIME").unwrap()));
    assert_eq!(
        outcomes_with(&Reader::new().max_size(4), message.as_bytes()),
        [refusal, page("1234")]
    );
}

#[test]
fn nesting_needs_no_stack() {
    let attached = "Content-Type: message/rfc822\n\n".repeat(50_000);
    assert_eq!(outcomes(format!("MIME-Version: 1.0\n{attached}{HTML}\na")), [page("a")]);
    let encoded = "Content-Type: message/rfc822\nContent-Transfer-Encoding: quoted-printable\n\n";
    let message = format!("MIME-Version: 1.0\n{}", encoded.repeat(100));
    assert_eq!(outcomes(message), [Err((ErrorKind::Unsupported, 0))]);
}

#[test]
fn flowed_text_is_unwrapped() {
    let text = |parameters: &str, body: &str| {
        let message =
            format!("MIME-Version: 1.0\nContent-Type: text/plain; {parameters}\n\n{body}");
        String::from_utf8(all_records(message)[0].data().to_vec()).unwrap()
    };
    for (body, expected) in [
        ("see  \r\nhttps://a.test/lo \r\nng\r\nbye \r\n", "see https://a.test/long\r\nbye\r\n"),
        ("> lo \n> ng \n>> deeper\n From \n-- \nAnn", "> long\n>> deeper\nFrom\n-- \nAnn"),
        ("\x1B$BF|\x1B(B \n\x1B$BK\\\x1B(B", "\x1B$BF|\x1B$BK\\\x1B(B"),
    ] {
        assert_eq!(text("Format=Flowed; DelSp=\"Yes\"", body), expected);
        assert_eq!(text("format=flowed", body), body);
    }
}

#[test]
fn calendars_and_contacts_are_unfolded() {
    let text = |kind: &str, body: &str| {
        let message = format!("MIME-Version: 1.0\nContent-Type: text/{kind}\n\n{body}");
        String::from_utf8(all_records(message)[0].data().to_vec()).unwrap()
    };
    let folded = "ATTENDEE:mailto:ann.\r\n smith@a.\n\ttest\r\nEND";
    assert_eq!(text("calendar", folded), "ATTENDEE:mailto:ann.smith@a.test\r\nEND");
    assert_eq!(text("plain", folded), folded);
    let old = "BEGIN:VCARD\nVERSION:2.1\nNOTE:write to\n ann@a.test";
    assert_eq!(text("x-vcard", old), old);
}

#[test]
fn a_code_page_gets_its_web_name() {
    let message = encoded("8bit", "a").replace("html", "html; charset=CP932");
    assert_eq!(all_records(message)[0].charset(), Some("Shift_JIS"));
}

#[test]
fn a_multipart_without_a_boundary_is_an_error() {
    let bad = "Content-Type: multipart/related\n\nlost";
    assert_eq!(outcomes(format!("MIME-Version: 1.0\n{bad}")), [Err((ErrorKind::Corrupt, 0))]);
    let message = multipart("mixed", "b", &[bad, &format!("{HTML}\na")]);
    let error = Err((ErrorKind::Corrupt, message.find(bad).unwrap()));
    assert_eq!(outcomes(&message), [error, page("a")]);
}

#[test]
fn lone_carriage_returns_are_named() {
    let reader = Reader::new().format(tureen_archive::Format::Mime);
    let error = reader.read(&b"Content-Type: text/html\r\r<p>a\r"[..]).next().unwrap().unwrap_err();
    assert!(error.message().contains("lone CR"), "{error}");
}

#[test]
fn a_part_knows_its_message() {
    let inner = format!("Subject: inner\nDate: 2 Jan 2023 10:00:00 GMT\n{HTML}\nb");
    let parts = [&*format!("Content-Type: message/rfc822\n\n{inner}"), &format!("{HTML}\na")];
    let head = "Subject: =?utf-8?q?caf=C3=A9?=\nDate: Mon, 1 Jan 2024 09:30:00 +0100\n";
    let [inner, outer] = &*all_records(format!("{head}{}", multipart("mixed", "b", &parts))) else {
        panic!()
    };
    assert_eq!(
        (&*inner.outer_headers()[0].1, inner.date()),
        ("inner", Some("2023-01-02T10:00:00Z"))
    );
    assert_eq!(outer.outer_headers()[0].1, "café");
    assert_eq!(outer.date(), Some("2024-01-01T09:30:00+01:00"));
    assert_eq!(outer.headers(), [("Content-Type".to_owned(), "text/html".to_owned())]);
}

#[test]
fn a_separator_is_told_from_prose() {
    let separators = [
        "From ",
        "From - Mon Jan  1 09:30:00 2024",
        "From a@b.example",
        "From ???@??? Mon Jan 1 9:30 2024",
    ];
    for line in separators {
        let mailbox = format!("{line}\n{HTML}\na\n{line}\n{HTML}\nb\n");
        assert_eq!(outcomes(format!("\u{FEFF}\n{mailbox}")), [page("a\n"), page("b\n")], "{line}");
    }
    for prose in ["From the chef\nDate: today", "From 9:30:00 on\nwe serve", "From 9:30\nNote: hot"]
    {
        let body = format!("a\n\n{prose}\n");
        assert_eq!(outcomes(format!("{POSTMARK}{HTML}\n{body}")), [page(&body)]);
    }
}

#[test]
fn encodings_that_only_mail_has_are_mended_or_refused() {
    let read = |charset: &str, body: &str| {
        outcomes(format!("MIME-Version: 1.0\nContent-Type: text/html; charset={charset}\n\n{body}"))
    };
    assert_eq!(read("UTF-7", "1 +- 1 a+AF8-b +ZeVnLIqe. +2D3cTQ"), [page("1 + 1 a_b 日本語. 👍")]);
    let joined = "\x1B$BF|\x1B(B\x1B$BK\\\x1B(B";
    for label in ["iso-2022-jp", "cp50221", "us-ascii"] {
        assert_eq!(read(label, joined), [page("\x1B$BF|\x1B$BK\\\x1B(B")]);
    }
    let refused = [Err((ErrorKind::Unsupported, 0))];
    assert_eq!(read("iso-2022-kr", "\x1B$)C\x0E0!\x0F"), refused);
    assert_eq!(read("iso-2022-jp-2", "\x1B$(C0!\x1B(B"), refused);
    assert_eq!(read("iso-2022-kr", "plain"), [page("plain")]);
}

#[test]
fn line_breaks_that_chromium_puts_into_utf16_are_taken_out() {
    let saved = |body| outcomes(encoded("quoted-printable", body));
    assert_eq!(saved("<=00\r\n=00a=00"), [page("<\0\n\0a\0")]);
    assert_eq!(saved("=00<=00\r\n=00a"), [page("\0<\0\n\0a")]);
    assert_eq!(saved("<=00\r\nN"), [page("<\0\nN"), Err((ErrorKind::Corrupt, 0))]);
}
