//! The public API, on our own cases and on the public suites. The results in `cases/` are
//! model-labelled.

mod allowlist;
mod email;
mod extract;
mod readings;
mod suites;

use std::path::Path;

use serde_json::Value;

fn read_json(path: &str) -> Value {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

fn cases(name: &str) -> Value {
    read_json(&format!("tests/address/cases/{name}.json"))
}

/// The faults that users have reported in other tools, in one area.
fn reported(area: &str) -> Vec<Value> {
    let all = cases("reported");
    let chosen: Vec<_> = list(&all).iter().filter(|case| case["area"] == area).cloned().collect();
    assert!(!chosen.is_empty());
    chosen
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn texts(value: &Value) -> Vec<&str> {
    list(value).iter().map(text).collect()
}

/// A URL that is mostly in order, with a few awkward pieces put in at random places.
fn mangled_url(random: &mut fastrand::Rng) -> String {
    #[rustfmt::skip]
    const SKELETON: &[&[&str]] = &[
        &["https:", "https:", "HTTPS:", "http:", "app:", "file:", ""],
        &["//", "//", "//", "//", "/", ""],
        &["shop.example", "img.shop.example", "BÜCHER.example", "pay.test", "127.0.0.1", "[::1]",
          "[0:0::1]", "0x7f.1", "[v1.x]", "[fe80::1%Eth0]", "[::ffff:1.2.3.4]", "ΟΔΟΣ", ""],
        &["", "", "", ":443", ":8443", ":", ":65536"],
        &["", "/", "/a/../b", "/a?q=1#top", "?q", "#f"],
    ];
    #[rustfmt::skip]
    const AWKWARD: &[&str] = &[
        "/", "//", "\\", "@", ":", "?", "#", "[", "]", ".", "..", " ", "\t", "\n", "\0", "%", "%2e",
        "%41", "0", "+", "a.", "A", ";", "*", "ß", "é", "İ", "。", "／", "＠", "℀", "ｓ", "\u{AD}",
        "\u{200D}", "\u{A0}", "\u{212A}", "xn--", "pay.test", "shop.example",
    ];
    let mut url: String = SKELETON.iter().map(|it| it[random.usize(..it.len())]).collect();
    for _ in 0..random.usize(..4) {
        let at = url.floor_char_boundary(random.usize(..=url.len()));
        url.insert_str(at, AWKWARD[random.usize(..AWKWARD.len())]);
    }
    url
}
