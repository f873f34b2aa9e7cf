use std::net::Ipv6Addr;

use tureen_address::{Allowlist, Readings, Reason, Url};

use crate::{cases, list, mangled_url, reported, text, texts};

fn allowlist(setup: &serde_json::Value) -> Allowlist {
    let allowlist = Allowlist::new(texts(&setup["allow"])).unwrap();
    match setup["base"].as_str() {
        Some(base) => allowlist.base(base.parse().unwrap()),
        None => allowlist,
    }
}

#[test]
fn images_and_redirects() {
    for file in ["url-allow", "url-redirect"].map(cases) {
        for case in list(&file["cases"]) {
            let result = allowlist(&file).check(text(&case["url"])).ok();
            assert_eq!(result.as_ref().map(|url| url.as_str()), case["result"].as_str(), "{case}");
        }
    }
}

#[test]
fn reported_faults() {
    for case in reported("url") {
        let (input, expected) = (text(&case["input"]), &case["expected"]);
        let result = allowlist(&case["given"]).check(input);
        assert_eq!(result.is_ok(), expected["allowed"], "{case}");
        if let Some(base) = case["given"]["base"].as_str() {
            let resolved = Url::parse(base).unwrap().join(input).unwrap();
            assert_eq!(resolved.as_str(), expected["resolved"]);
            assert!(result.iter().all(|url| url.as_url() == &resolved));
        } else {
            let readings = Readings::new(input);
            assert_eq!(readings.whatwg().unwrap().host(), expected["whatwg_host"].as_str());
            assert_eq!(
                readings.urlsplit().unwrap().host(),
                expected["python_urlsplit_host"].as_str()
            );
        }
    }
}

const ORIGINS: [&str; 7] = [
    "https://*.shop.example",
    "https://shop.example:443/",
    "https://Bücher.example:8443",
    "https://*.test",
    "http://127.0.0.1",
    "https://[::1]",
    "app://shop.example",
];

#[test]
fn reasons() {
    let allowlist = Allowlist::new(ORIGINS).unwrap();
    for (url, expected) in [
        ("https://a.b.shop.example/a b", Ok("https://a.b.shop.example/a%20b")),
        ("https://BÜCHER.example:8443", Ok("https://xn--bcher-kva.example:8443/")),
        ("https://[0::1]/@x", Ok("https://[::1]/@x")),
        ("app://shop.example/done", Ok("app://shop.example/done")),
        (r"https://shop.example/a\b", Err(Reason::Backslash)),
        ("https://shop.example/\u{85}", Err(Reason::ControlCharacter)),
        ("https://@shop.example/", Err(Reason::Userinfo)),
        ("https:ann@shop.example/", Err(Reason::Userinfo)),
        (" https://shop.example/", Err(Reason::Ambiguous)),
        ("https:shop.example", Err(Reason::Ambiguous)),
        ("https:///shop.example", Err(Reason::Ambiguous)),
        ("https://%73hop.example/", Err(Reason::Ambiguous)),
        ("https://shop。example/", Err(Reason::Ambiguous)),
        ("https://ｓhop.example/", Err(Reason::Ambiguous)),
        ("https://faß.shop.example/", Err(Reason::Ambiguous)),
        ("https://pay.test;.shop.example/", Err(Reason::Ambiguous)),
        ("https://.shop.example/", Err(Reason::Ambiguous)),
        ("http://127.1/", Err(Reason::Ambiguous)),
        ("/cart", Err(Reason::InvalidUrl)),
        ("https://shop.example:x/", Err(Reason::BadPort)),
        ("data:,x", Err(Reason::Scheme)),
        ("http://shop.example/", Err(Reason::Scheme)),
        ("https://myshop.example/", Err(Reason::Host)),
        ("https://shop.example./", Err(Reason::Host)),
        ("https://test/", Err(Reason::Host)),
        ("https://bücher.example/", Err(Reason::Port)),
    ] {
        assert_eq!(
            allowlist.check(url).map(|it| it.to_string()),
            expected.map(String::from),
            "{url}"
        );
    }
}

#[test]
fn only_origins_can_be_listed() {
    #[rustfmt::skip]
    let bad = [
        "", "shop.example", "shop.example:443", "https://", "https://*", "https://*.", "https://a*.test",
        "https://a.*.test", "https://*.1.2.3", "https://a.test/img", "https://a.test?x",
        "https://u@a.test", "https://a.test:x", "https://a.test,b.test", "file:///",
    ];
    for origin in bad {
        assert!(Allowlist::new([origin]).is_err(), "{origin}");
    }
}

/// Written apart from the crate's own comparison, so that it checks something.
fn ascii_form(host: &str) -> String {
    match host.trim_matches(['[', ']']).parse::<Ipv6Addr>() {
        Ok(address) => address.to_string(),
        Err(_) => idna::domain_to_ascii(host).unwrap(),
    }
}

/// The hosts that RFC 3986 and Python find.
fn written_hosts(url: &str) -> [Option<String>; 2] {
    let readings = Readings::new(url);
    let rfc = readings.rfc3986().authority().map(|authority| match authority.find(']') {
        Some(end) => &authority[..=end],
        None => authority.split(':').next().unwrap(),
    });
    [rfc, readings.urlsplit().unwrap().host()].map(|host| host.map(ascii_form))
}

#[test]
fn whatever_passes_has_one_host_in_all_three_readings() {
    let alone = Allowlist::new(ORIGINS).unwrap();
    let on_page = alone.clone().base("https://shop.example/a/b".parse().unwrap());
    let mut random = fastrand::Rng::with_seed(3);
    let mut passed = 0;
    for _ in 0..200_000 {
        let input = mangled_url(&mut random);
        for (allowlist, has_base) in [(&alone, false), (&on_page, true)] {
            let Ok(url) = allowlist.check(&input) else { continue };
            let host = ascii_form(url.as_url().host().unwrap());
            let both = [Some(host.clone()), Some(host.clone())];
            let given = written_hosts(&input);
            let is_relative = has_base && given == [None, None] && host == "shop.example";
            assert!(given == both || is_relative, "{input:?}");
            assert_eq!(written_hosts(url.as_str()), both, "{input:?}");
            assert_eq!(alone.check(url.as_str()).as_ref(), Ok(&url), "{input:?}");
            passed += 1;
        }
    }
    assert!(passed > 10_000, "{passed}");
}

#[test]
fn a_backslash_does_not_come_in_through_the_base() {
    let base = r"https://shop.example/?a\b".parse().unwrap();
    let allowlist = Allowlist::new(ORIGINS).unwrap().base(base);
    assert_eq!(allowlist.check("#top"), Err(Reason::Backslash));
    assert_eq!(allowlist.check("?c").unwrap().as_str(), "https://shop.example/?c");
}
