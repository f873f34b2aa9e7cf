//! Writes a saved page or a mailbox, reads it, cuts it short, and reads it again.

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use tureen_archive::{ErrorKind, Reader};

use crate::{Page, body, contains, encode, read};

const DELIMITER: &[u8] = b"\r\n--soup";

pub fn check(input: &mut Unstructured<'_>, chunking: u8) -> Result<()> {
    let (is_mailbox, victim, place): (bool, u8, u8) = input.arbitrary()?;
    let (mut archive, mut pages, mut ends) = (Vec::new(), Vec::new(), Vec::new());
    for message in 1..=if is_mailbox { 2 } else { 1 } {
        if is_mailbox {
            archive.extend(b"From ann@shop.test Mon Jan  1 00:00:00 2024\r\n");
        }
        archive.extend(b"Content-Type: multipart/related; boundary=soup\r\n");
        for part in 1..=input.int_in_range(1..=3)? {
            archive.extend([DELIMITER, b"\r\n"].concat());
            let folder = if is_mailbox { format!("message-{message}/") } else { String::new() };
            let name = format!("{folder}part-{part}");
            let url = format!("https://shop.test/{name}");
            let page = Page { body: body(input)?, name, url, offset: archive.len() };
            let part = write(&page, input.arbitrary()?);
            archive.extend(if is_mailbox { quote(&part) } else { part });
            pages.push(page);
            ends.push(archive.len());
        }
        archive.extend([DELIMITER, b"--\r\n\r\n"].concat());
    }

    let whole = read(&Reader::new(), &archive, chunking);
    assert_eq!(whole.len(), pages.len());
    pages.iter().zip(&whole).for_each(|(page, outcome)| page.assert_is(outcome));

    let victim = usize::from(victim) % pages.len();
    let start = pages[victim].offset;
    let length = start + (ends[victim] - start) * usize::from(place) / 256;
    let cut = read(&Reader::new(), &archive[..length], chunking);
    assert_eq!(cut[..victim], whole[..victim]);
    let error = cut.last().unwrap().as_ref().unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::Truncated, start as u64));
    Ok(())
}

fn write(page: &Page<'_>, encoding: u8) -> Vec<u8> {
    let (encoding, body) = match encoding % 3 {
        _ if contains(page.body, b"--soup") => ("base64", encode::base64(page.body)),
        0 => ("binary", page.body.to_vec()),
        1 => ("quoted-printable", encode::quoted_printable(page.body)),
        _ => ("base64", encode::base64(page.body)),
    };
    let head = format!(
        "Content-Type: text/html; charset=utf-8\r\nContent-Location: {}\r\n\
         Content-Transfer-Encoding: {encoding}\r\n\r\n",
        page.url
    );
    [head.as_bytes(), &body].concat()
}

/// As the `mboxrd` format does.
fn quote(part: &[u8]) -> Vec<u8> {
    let mut quoted = Vec::new();
    for line in part.split_inclusive(|&byte| byte == b'\n') {
        let depth = line.iter().take_while(|&&byte| byte == b'>').count();
        quoted.extend(line[depth..].starts_with(b"From ").then_some(b'>'));
        quoted.extend(line);
    }
    quoted
}
