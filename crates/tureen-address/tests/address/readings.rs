use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tureen_address::{Part, Readings, Url};

use crate::{cases, list, mangled_url, text};

#[test]
fn hosts() {
    for case in list(&cases("url-readings")) {
        let readings = Readings::new(text(&case["url"]));
        let found = json!({
            "url": case["url"],
            "rfc3986_authority": readings.rfc3986().authority(),
            "whatwg_host": readings.whatwg().unwrap().host(),
            "urlsplit_host": readings.urlsplit().unwrap().host(),
            "agree": readings.agree(),
        });
        assert_eq!(&found, case);
    }
}

#[test]
fn differences_say_why() {
    for (url, agree, part, why) in [
        (r"https://a.test\@b.test/", false, Part::Host, "backslash"),
        ("https:a.test", false, Part::Host, "slashes"),
        ("https:///a.test", false, Part::Host, "slashes"),
        ("http://0x7f.1/", false, Part::Host, "IPv4"),
        ("http://%61.test/", false, Part::Host, "escapes"),
        ("http://a.test ", false, Part::Host, "trims"),
        ("file://localhost/x", false, Part::Host, "no host"),
        ("http://a.test:99999/", false, Part::Whole, "port"),
        ("http://[a.test]/", false, Part::Whole, "Python refuses"),
        ("/cart", false, Part::Whole, "relative"),
        ("http://[0:0::1]/", true, Part::Host, "same host"),
        ("http://faß.test/", true, Part::Host, "idna"),
        ("http://a.\ttest/", true, Part::Host, "tabs"),
        ("HTTP://a.test/", true, Part::Scheme, "case"),
        ("http://a.test:80/", true, Part::Port, "default"),
        ("http://a.test/a/%2E./b", true, Part::Path, "segments"),
        ("mailto:a@b.test?x=é", true, Part::Query, "percent-encodes"),
    ] {
        let readings = Readings::new(url);
        let differences = readings.differences();
        assert_eq!(readings.agree(), agree, "{url}");
        let is_explained =
            differences.iter().any(|it| it.part() == part && it.to_string().contains(why));
        assert!(is_explained, "{url}: {differences:?}");
    }
    assert_eq!(Readings::new("https://a.test:8443/b?c#d").differences(), []);
}

#[test]
fn every_disagreement_is_explained() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..50_000 {
        let url = mangled_url(&mut random);
        let readings = Readings::new(&url);
        let differences = readings.differences();
        let is_explained =
            differences.iter().any(|it| matches!(it.part(), Part::Whole | Part::Host));
        assert!(readings.agree() || is_explained, "{url:?}");
    }
}

#[test]
fn links_on_a_page() {
    let base = Url::parse("https://shop.example/a/b").unwrap();
    for (link, resolved, agree) in [
        ("c?d", "https://shop.example/a/c?d", true),
        (r"c\d", "https://shop.example/a/c/d", true),
        ("//pay.test", "https://pay.test/", true),
        ("tel:1", "tel:1", true),
        (" /\n//pay.test/x", "https://pay.test/x", false),
        (r"//\pay.test", "https://pay.test/", false),
        (r"/\pay.test", "https://pay.test/", false),
    ] {
        let readings = Readings::with_base(link, &base);
        assert_eq!((readings.whatwg().unwrap().as_str(), readings.agree()), (resolved, agree));
        assert_eq!(readings.differences().is_empty(), agree, "{link}");
    }
    assert!(Url::parse("c").unwrap_err().is_relative());
    assert!(!base.join("//a b/").unwrap_err().is_relative());
}

/// Reads a JSON list of URLs, and gives the split of RFC 3986's expression and of `urlsplit`.
const ORACLE: &str = r#"
import json, re, sys, urllib.parse

# Later releases also check what stands around brackets. The docs state the difference.
if hasattr(urllib.parse, "_check_bracketed_netloc"):
    urllib.parse._check_bracketed_netloc = lambda netloc: urllib.parse._check_bracketed_host(
        netloc.partition("[")[2].partition("]")[0])

def python(url):
    try:
        it = urllib.parse.urlsplit(url)
    except ValueError:
        return None
    try:
        port = it.port
    except ValueError:
        port = "bad"
    return [it.scheme, it.username, it.hostname, port, it.path, it.query, it.fragment]

RFC = re.compile(r"(([^:/?#]+):)?(//([^/?#]*))?([^?#]*)(\?([^#]*))?(#(.*))?", re.S)
json.dump([[RFC.match(url).group(2, 4, 5, 7, 9), python(url)]
           for url in json.load(sys.stdin.buffer)], sys.stdout)
"#;

fn splits(url: &str) -> Value {
    let readings = Readings::new(url);
    let rfc = readings.rfc3986();
    let python = readings.urlsplit().ok().map(|it| {
        let port = it.port().map_or(json!("bad"), |port| json!(port));
        json!([it.scheme(), it.username(), it.host(), port, it.path(), it.query(), it.fragment()])
    });
    json!([[rfc.scheme(), rfc.authority(), rfc.path(), rfc.query(), rfc.fragment()], python])
}

#[test]
#[ignore = "needs python3, 3.11.4 or later"]
fn the_splits_equal_those_of_python() {
    let mut random = fastrand::Rng::with_seed(2);
    let urls: Vec<_> = (0..100_000).map(|_| mangled_url(&mut random)).collect();
    let mut python = Command::new("python3");
    python.args(["-c", ORACLE]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut python = python.spawn().unwrap();
    python.stdin.take().unwrap().write_all(json!(urls).to_string().as_bytes()).unwrap();
    let expected: Value =
        serde_json::from_slice(&python.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(list(&expected).len(), urls.len());
    for (url, expected) in urls.iter().zip(list(&expected)) {
        assert_eq!(&splits(url), expected, "{url:?}");
    }
}

#[test]
fn only_a_file_url_keeps_its_drive_letter() {
    let base = tureen_address::Url::parse("https://a.test/d:/x").unwrap();
    let cases = [
        ("//b.test/c:/../leek", "https://b.test/leek"),
        ("../leek?c:/..", "https://a.test/leek?c:/.."),
        ("/a/C|/%2e%2E/e:/leek", "https://a.test/a/e:/leek"),
        ("leek", "https://a.test/d:/leek"),
        ("https://b.test/c:\\..\\leek", "https://b.test/leek"),
        ("file:///c:/../leek", "file:///c:/leek"),
    ];
    for (reference, url) in cases {
        assert_eq!(base.join(reference).unwrap().as_str(), url);
    }
}
