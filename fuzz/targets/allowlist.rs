//! What an allowlist passes names an allowed origin in all three readings, and passes again
//! unchanged. URLs are only parsed.
//!
//! The input is a URL, then optionally a base and one more origin, with a 0xFF byte before each.

#![no_main]

use std::net::Ipv6Addr;
use std::sync::LazyLock;

use tureen::address::{Allowlist, Readings, Url};

const ORIGINS: [&str; 7] = [
    "https://shop.example",
    "https://*.test",
    "http://*.shop.example:8080",
    "https://bücher.example",
    "http://192.0.2.7",
    "https://[2001:db8::1]",
    "app://shop.example",
];

static USUAL: LazyLock<Allowlist> = LazyLock::new(|| Allowlist::new(ORIGINS).unwrap());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let fields: Vec<_> =
        input.splitn(3, |&byte| byte == 0xFF).map(String::from_utf8_lossy).collect();
    let given = &*fields[0];
    let base = fields.get(1).and_then(|base| Url::parse(base).ok());
    let own = fields.get(2).and_then(|origin| Some((&**origin, Allowlist::new([origin]).ok()?)));
    let (origins, allowlist) = match &own {
        Some((origin, allowlist)) => (std::slice::from_ref(origin), allowlist),
        None => (&ORIGINS[..], &*USUAL),
    };
    let (readings, verdict) = match &base {
        Some(base) => {
            (Readings::with_base(given, base), allowlist.clone().base(base.clone()).check(given))
        }
        None => (Readings::new(given), allowlist.check(given)),
    };
    assert!(!readings.differences().is_empty() || readings.agree(), "a dispute has no reason");
    let Ok(allowed) = verdict else { return };

    let url = allowed.as_url();
    let origin = Origin::of(url);
    // An origin ends before its slash, so blanks there are trailing ones, which a parser trims.
    let listed = |it: &str| Origin::of(&Url::parse(it.strip_suffix('/').unwrap_or(it)).unwrap());
    assert!(origins.iter().any(|it| listed(it).covers(&origin)), "{url}");
    assert_eq!((url.username(), url.password(), url.fragment()), ("", None, None));
    assert_eq!(allowlist.check(allowed.as_str()).as_ref(), Ok(&allowed), "{url}");
    assert_eq!(origins_in(&Readings::new(allowed.as_str()), None), [&origin; 3].map(Clone::clone));

    assert!(!given.contains(|c: char| c == '\\' || c.is_control()));
    assert_eq!(origins_in(&readings, base.as_ref()), [&origin; 3].map(Clone::clone));
});

#[derive(Clone, Debug, PartialEq)]
struct Origin {
    scheme: String,
    host: String,
    port: Option<u16>,
}

impl Origin {
    /// Maps a host only as whoever connects to it would: nothing is unescaped or read as a number.
    fn new(scheme: &str, host: &str, port: Option<u16>) -> Origin {
        let scheme = scheme.to_ascii_lowercase();
        let host = match host.trim_matches(['[', ']']).parse::<Ipv6Addr>() {
            Ok(address) => address.to_string(),
            Err(_) if host.is_ascii() => host.to_ascii_lowercase(),
            Err(_) => idna::domain_to_ascii(host).unwrap(),
        };
        let default_port = match &*scheme {
            "http" | "ws" => Some(80),
            "https" | "wss" => Some(443),
            "ftp" => Some(21),
            _ => None,
        };
        Origin { scheme, host, port: port.or(default_port) }
    }

    fn of(url: &Url) -> Origin {
        Origin::new(url.scheme(), url.host().unwrap(), url.port())
    }

    fn covers(&self, other: &Origin) -> bool {
        let has_host = match self.host.strip_prefix('*') {
            Some(suffix) => other.host.strip_suffix(suffix).is_some_and(|it| !it.is_empty()),
            None => self.host == other.host,
        };
        has_host && (&self.scheme, self.port) == (&other.scheme, other.port)
    }
}

/// By RFC 3986, a browser and Python.
fn origins_in(readings: &Readings<'_>, base: Option<&Url>) -> [Origin; 3] {
    let resolve = |scheme: Option<&str>, host: Option<&str>, port| match host {
        Some(host) => Origin::new(scheme.or(base.map(Url::scheme)).unwrap(), host, port),
        None => {
            assert_eq!(scheme, None, "a scheme with no host");
            Origin::of(base.unwrap())
        }
    };
    let (rfc, python) = (readings.rfc3986(), readings.urlsplit().unwrap());
    let (host, port) = rfc.authority().map(host_and_port).unzip();
    let python_scheme = Some(python.scheme()).filter(|scheme| !scheme.is_empty());
    [
        resolve(rfc.scheme(), host, port.flatten()),
        Origin::of(readings.whatwg().unwrap()),
        resolve(python_scheme, python.host(), python.port().unwrap()),
    ]
}

fn host_and_port(authority: &str) -> (&str, Option<u16>) {
    let end = authority.find(']').map(|at| at + 1).or(authority.find(':'));
    match authority.split_at(end.unwrap_or(authority.len())) {
        (host, "" | ":") => (host, None),
        (host, port) => (host, Some(port.strip_prefix(':').unwrap().parse().unwrap())),
    }
}
