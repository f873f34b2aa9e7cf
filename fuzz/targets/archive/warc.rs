//! Writes a crawl, reads it, damages one record, and reads it again.

use std::ops::Range;

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use tureen_archive::{ErrorKind, Format, Reader};

use crate::{Outcome, Page, body, contains, encode, read};

#[derive(Clone, Copy, PartialEq)]
enum Packing {
    Plain,
    MemberForEach,
    OneMember,
}

pub fn check(input: &mut Unstructured<'_>, chunking: u8) -> Result<()> {
    let packing = *input.choose(&[Packing::Plain, Packing::MemberForEach, Packing::OneMember])?;
    let level = *input.choose(&[0, 1, 6])?;
    let [limit, victim, place, removed]: [u8; 4] = input.arbitrary()?;
    let (drops_the_rest, inserted): (bool, _) = (input.arbitrary()?, body(input)?);

    let (mut archive, mut pages, mut sizes) = (Vec::new(), Vec::new(), Vec::new());
    for number in 0..input.int_in_range(1..=4)? {
        let (name, url) = (format!("urn:page:{number}"), format!("https://shop.test/{number}"));
        let page = Page { body: body(input)?, name, url, offset: archive.len() };
        let (record, stored_size) = write(&page, input.arbitrary()?);
        archive.extend(match packing {
            Packing::MemberForEach => encode::gzip(&record, level),
            _ => record,
        });
        sizes.push(stored_size.max(page.body.len()));
        pages.push(page);
    }
    if packing == Packing::OneMember {
        archive = encode::gzip(&archive, level);
    }

    let whole = read(&Reader::new(), &archive, chunking);
    assert_eq!(whole.len(), pages.len());
    pages.iter().zip(&whole).for_each(|(page, outcome)| page.assert_is(outcome));
    check_limit(&archive, &whole, &sizes, usize::from(limit));

    // Beside damage, a record inside a body cannot be told from a real one, and only so many
    // false starts of a member are tried.
    let bodies = || pages.iter().map(|page| page.body).chain([inserted]);
    let false_starts = bodies().flat_map(|it| it.windows(3)).filter(|it| it == b"\x1F\x8B\x08");
    if bodies().any(|it| contains(it, b"WARC/")) || false_starts.count() > 10 {
        return Ok(());
    }
    let victim = usize::from(victim) % pages.len();
    let span = match packing {
        Packing::OneMember => 0..archive.len(),
        _ => pages[victim].offset..pages.get(victim + 1).map_or(archive.len(), |it| it.offset),
    };
    let start = span.start + span.len() * usize::from(place) / 256;
    if drops_the_rest {
        let outcomes = read(&Reader::new().format(Format::Warc), &archive[..start], chunking);
        check_cut(&outcomes, &whole, packing, victim, span, start);
    } else {
        archive.splice(start..span.end.min(start + usize::from(removed)), inserted.iter().copied());
        let outcomes = read(&Reader::new().format(Format::Warc), &archive, chunking);
        // The first bytes say how all of a file is packed, so no gzip is looked for after these.
        if matches!(archive[..], [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..])
        {
            assert!(outcomes.iter().any(Outcome::is_err), "{outcomes:?}");
        } else {
            check_damage(&outcomes, &whole, packing, victim);
        }
    }
    Ok(())
}

/// The record, and the size of its body as it is stored.
fn write(page: &Page<'_>, coding: u8) -> (Vec<u8>, usize) {
    let (fields, body) = match coding % 8 {
        1 => ("Transfer-Encoding: chunked\r\n", encode::chunks(page.body)),
        2 => ("Content-Encoding: gzip\r\n", encode::gzip(page.body, 1)),
        3 => ("Content-Encoding: deflate\r\n", encode::zlib(page.body)),
        4 => ("Content-Encoding: deflate\r\n", encode::deflate(page.body)),
        5 => (
            "Content-Encoding: zstd\r\nTransfer-Encoding: chunked\r\n",
            encode::chunks(&encode::zstd(page.body)),
        ),
        _ => ("", page.body.to_vec()),
    };
    let http = format!("HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n{fields}\r\n");
    let (Page { name, url, .. }, length) = (page, http.len() + body.len());
    let head = format!(
        "WARC/1.1\r\nWARC-Type: response\r\nWARC-Record-ID: <{name}>\r\nWARC-Target-URI: {url}\r\n\
         Content-Length: {length}\r\n\r\n"
    );
    ([head.as_bytes(), http.as_bytes(), &body, b"\r\n\r\n"].concat(), body.len())
}

fn check_limit(archive: &[u8], whole: &[Outcome], sizes: &[usize], limit: usize) {
    let limited: Vec<_> = Reader::new().max_size(limit).read(archive).collect();
    assert_eq!(limited.len(), whole.len());
    for ((limited, whole), &size) in limited.iter().zip(whole).zip(sizes) {
        if size <= limit {
            assert_eq!(limited, whole);
        } else {
            assert_eq!(limited.as_ref().unwrap_err().kind(), ErrorKind::TooLarge);
        }
    }
}

fn check_cut(
    outcomes: &[Outcome],
    whole: &[Outcome],
    packing: Packing,
    victim: usize,
    span: Range<usize>,
    length: usize,
) {
    let kept = outcomes.iter().take_while(|outcome| outcome.is_ok()).count();
    assert_eq!(outcomes[..kept], whole[..kept]);
    assert!(packing == Packing::OneMember || kept >= victim, "{outcomes:?}");
    let is_between_records =
        length == span.start || packing == Packing::Plain && span.end - length <= "\r\n\r\n".len();
    assert_eq!(outcomes.len() - kept, usize::from(!is_between_records), "{outcomes:?}");
}

fn check_damage(outcomes: &[Outcome], whole: &[Outcome], packing: Packing, victim: usize) {
    if packing == Packing::OneMember {
        assert!(outcomes == whole || outcomes.is_empty() || outcomes.iter().any(Outcome::is_err));
        return;
    }
    assert_eq!(outcomes[..victim], whole[..victim]);
    // Without a checksum, damage can make another valid record, even one that covers the next.
    // A last member that never reaches its checksum cannot be told from a file that was cut.
    let is_cut = matches!(outcomes.last(), Some(Err(it)) if it.kind() == ErrorKind::Truncated);
    if packing == Packing::Plain || is_cut && victim + 1 == whole.len() {
        return;
    }
    let content = |outcomes: &[Outcome]| -> Vec<_> {
        outcomes.iter().flatten().map(|it| (it.name().to_owned(), it.data().to_vec())).collect()
    };
    let (found, mut expected) = (content(outcomes), content(whole));
    if found.len() != expected.len() {
        expected.remove(victim);
    }
    assert_eq!(found, expected, "{outcomes:?}");
}
