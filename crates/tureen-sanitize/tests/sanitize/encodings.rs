use tureen::sanitize::{Policy, Preset, Sanitizer};

use crate::{from_json, rich};

#[test]
fn a_snippet_does_not_choose_its_encoding() {
    let sanitizer = Sanitizer::new(Policy::preset(Preset::Rich));
    let clean = |bytes: &[u8]| sanitizer.sanitize_bytes(bytes, None).unwrap().into_html();
    for declaration in [
        "<meta charset=iso-2022-kr>",
        "<meta charset=iso-2022-jp>",
        "<meta http-equiv=content-type content='text/html;charset=koi8-r'>",
        "<?xml version='1.0' encoding='big5'?>",
    ] {
        assert_eq!(clean(format!("{declaration}café").as_bytes()), "café", "{declaration}");
    }
    assert_eq!(clean(b"caf\xE9<meta charset=iso-2022-kr>"), "café");
    assert_eq!(clean(b"<meta charset=koi8-r>\xD3\xD5\xD0"), "суп");
}

#[test]
fn a_page_declares_the_encoding_that_it_is_written_in() {
    let curated = rich().allow_elements(["meta"]).allow_attributes("meta", ["*"]);
    for policy in [from_json("{}"), curated.build().unwrap()] {
        let sanitizer = Sanitizer::new(&policy).document();
        for (meta, expected) in [
            ("charset=windows-1252", r#"charset="utf-8""#),
            ("charset=UTF-8", r#"charset="UTF-8""#),
            (
                "content='text/html;CHARSET=latin1' http-equiv=Content-Type",
                r#"content="text/html; charset=utf-8" http-equiv="Content-Type""#,
            ),
            ("name=a content=charset=latin1", r#"name="a" content="charset=latin1""#),
        ] {
            let page = format!("<meta {meta}>caf&eacute;");
            let expected = format!("<html><head><meta {expected}></head><body>café</body></html>");
            assert_eq!(sanitizer.sanitize(&page).unwrap().html(), expected);
            assert_eq!(sanitizer.sanitize_bytes(page.as_bytes(), None).unwrap().html(), expected);
            // The output has no byte-order mark to overrule the `meta`.
            let marked = format!("\u{FEFF}{page}");
            let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
            for bytes in [marked.into_bytes(), utf16] {
                assert_eq!(sanitizer.sanitize_bytes(&bytes, None).unwrap().html(), expected);
            }
        }
    }
}
