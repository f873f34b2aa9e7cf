use tureen_address::{Address, Mailto, Rule};

use crate::{cases, list, reported, text};

#[test]
fn verdicts() {
    let own = cases("email");
    let reported = reported("email");
    let own = list(&own).iter().map(|case| (&case["address"], case));
    for (address, expected) in own.chain(reported.iter().map(|it| (&it["input"], &it["expected"])))
    {
        for &rule in Rule::ALL {
            let verdict = Address::parse(text(address), rule);
            if let Some(is_valid) = expected[rule.name()].as_bool() {
                assert_eq!(verdict.is_ok(), is_valid, "{address} {rule:?}");
                if let Some(why) = expected["why"].as_str() {
                    assert_eq!(verdict.unwrap_err().to_string(), why);
                }
            }
        }
    }
}

#[test]
fn a_refusal_has_a_code_and_an_offset() {
    for (address, rule, code, offset) in [
        ("", Rule::Html, "empty", 0),
        ("@a.test", Rule::Html, "empty", 0),
        ("ann@", Rule::Rfc5322, "empty", 4),
        ("ann", Rule::Html, "no-at-sign", 3),
        ("ann@@a.test", Rule::Html, "second-at-sign", 4),
        ("ann@a.test\n", Rule::Html, "unexpected-character", 10),
        ("ann lee@a.test", Rule::Rfc5322, "unexpected-character", 4),
        ("zoë@a.test", Rule::Rfc5321, "unexpected-character", 2),
        ("\"a\\ë\"@a.test", Rule::Rfc6531, "unexpected-character", 3),
        ("ann@i♥.test", Rule::Rfc6531, "unexpected-character", 5),
        ("ann@a。test", Rule::Rfc6531, "unexpected-character", 5),
        ("ann@\u{301}a.test", Rule::Rfc6531, "bad-international-label", 4),
        ("ann@ａ.test", Rule::Rfc6531, "bad-international-label", 4),
        ("ann.@a.test", Rule::Rfc5321, "misplaced-dot", 3),
        ("ann@a..test", Rule::Html, "misplaced-dot", 6),
        ("ann@a-.test", Rule::Html, "misplaced-hyphen", 5),
        ("ann(a (b)@a.test", Rule::Rfc5322, "unclosed", 3),
        ("ann\r\n@a.test", Rule::Rfc5322, "bad-fold", 3),
        ("ann@[1.2.3.+4]", Rule::Rfc5321, "bad-literal", 4),
        (&format!("{}@a.test", "a".repeat(65)), Rule::Rfc5321, "too-long", 64),
        (&format!("a@{}.test", "a".repeat(64)), Rule::Html, "too-long", 65),
    ] {
        let error = Address::parse(address, rule).unwrap_err();
        assert_eq!((error.code(), error.offset()), (code, offset), "{address:?}: {error}");
    }
}

#[test]
fn the_normal_form_lowers_only_the_domain() {
    for (address, rule, local_part, domain) in [
        ("Ann.Lee@Shop.TEST", Rule::Html, "Ann.Lee", "shop.test"),
        (" (hi) Ann . \"L@\r\n e\" @ Shop (x) . Test", Rule::Rfc5322, "Ann.\"L@ e\"", "shop.test"),
        ("Zoë@BÜCHER.example", Rule::Rfc6531, "Zoë", "bücher.example"),
        ("a@[001.2.3.4]", Rule::Rfc5321, "a", "[001.2.3.4]"),
    ] {
        let parsed = Address::parse(address, rule).unwrap();
        assert_eq!((parsed.local_part(), parsed.domain()), (local_part, domain));
        assert_eq!(Address::parse(parsed.as_str(), rule).unwrap(), parsed);
    }
}

#[test]
fn a_label_is_measured_in_its_ascii_form() {
    let passes = |count| Address::parse(&format!("a@{}.test", "é".repeat(count)), Rule::Rfc6531);
    assert!(passes(57).is_ok() && passes(58).is_err());
}

#[test]
fn comments_nest_to_any_depth() {
    let address = format!("a{}{}@b.test", "(".repeat(1_000_000), ")".repeat(1_000_000));
    assert_eq!(Address::parse(&address, Rule::Rfc5322).unwrap().as_str(), "a@b.test");
}

#[test]
fn an_smtp_mailbox_passes_the_wider_rules() {
    let pieces =
        ["a", "b", "a", ".", "\"", "\\", " ", "(", ")", "-", "@", "[1.2.3.4]", "é", "\r\n"];
    let mut random = fastrand::Rng::with_seed(1);
    let mut mailboxes = 0;
    for _ in 0..100_000 {
        let mut side = || (0..random.usize(1..5)).map(|_| pieces[random.usize(..14)]).collect();
        let address = [side(), side()].map(|side: String| side).join("@");
        if let Ok(mailbox) = Address::parse(&address, Rule::Rfc5321) {
            assert_eq!(Address::parse(&address, Rule::Rfc5322).as_ref(), Ok(&mailbox));
            assert_eq!(Address::parse(&address, Rule::Rfc6531), Ok(mailbox));
            mailboxes += 1;
        }
    }
    assert!(mailboxes > 500, "{mailboxes}");
}

#[test]
fn mailto_recipients() {
    let url =
        " MAILTO:a%2Bb@x.test, %22c,d%22@x.test;Eve%20<é@x.test>?subject=f@x.test&BCC=g@x.test#h";
    let mailto = Mailto::parse(url).unwrap();
    let found: Vec<_> =
        mailto.recipients().iter().map(|it| (it.as_str(), &url[it.span()])).collect();
    let expected = [
        ("a+b@x.test", "a%2Bb@x.test"),
        ("\"c,d\"@x.test", "%22c,d%22@x.test"),
        ("é@x.test", "Eve%20<é@x.test>"),
        ("g@x.test", "g@x.test"),
    ];
    assert_eq!(found, expected);
    assert_eq!(Mailto::parse("mailto:?subject=Look").unwrap().recipients(), []);
    assert_eq!(Mailto::parse("tel:1"), None);
}
