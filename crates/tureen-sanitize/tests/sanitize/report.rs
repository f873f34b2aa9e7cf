use tureen::sanitize::{Disallowed, Policy, Preset, Sanitizer};

use crate::rich;

fn listed(policy: &Policy, html: &str) -> Vec<String> {
    let clean = Sanitizer::new(policy).report(true).sanitize(html).unwrap();
    assert_eq!(clean.html(), policy.sanitize(html).unwrap());
    let lines = clean.removals().iter().map(|it| {
        let source = it.span().map_or("-", |span| &html[span]);
        format!("{} {} {}: {source}", it.kind().name(), it.name(), it.reason().code())
    });
    lines.collect()
}

#[test]
fn each_removal_has_its_reason_and_place() {
    let policy = rich()
        .allow_classes("*", ["a"])
        .allow_attributes("*", ["style"])
        .force_attribute("a", "rel", "ugc");
    let html = "<body onload=a><x-y><script>b</script></x-y><!--c-->\
                <a ONCLICK=d id=e href=tel:1 rel=me class='a b' style='top:0;color:red'>";
    assert_eq!(
        listed(&policy.build().unwrap(), html),
        [
            "tags body misplaced: <body onload=a>",
            "tags x-y not-allowed: <x-y>",
            "element script unsafe: <script>b</script>",
            "comment  not-allowed: <!--c-->",
            "attribute onclick unsafe: ONCLICK=d",
            "attribute id not-allowed: id=e",
            "attribute href scheme: href=tel:1",
            "attribute rel forced: rel=me",
            "class b not-allowed: class='a b'",
            "declaration top not-allowed: style='top:0;color:red'",
        ]
    );
}

#[test]
fn clean_input_and_copies_of_a_tag_add_nothing() {
    let policy = Policy::preset(Preset::Rich);
    assert_eq!(listed(policy, "<table><tr><td><a href=/>a"), [""; 0]);
    assert_eq!(listed(policy, "<p><b id=a>b<p>c"), ["attribute id not-allowed: id=a"]);
}

#[test]
fn an_unfinished_tag_is_listed() {
    let escaping = rich().disallowed(Disallowed::Escape).build().unwrap();
    for policy in [Policy::preset(Preset::Rich), &escaping] {
        assert_eq!(
            listed(policy, "<td></><x>if a<B then c"),
            ["tags td misplaced: <td>", "tags x not-allowed: <x>", "tags b misplaced: <B then c"]
        );
    }
}

#[test]
fn spans_index_the_bytes_that_were_given() {
    let sanitizer = Sanitizer::new(Policy::preset(Preset::Rich)).report(true);
    let clean = sanitizer.sanitize_bytes(b"\xE9\r\n<b \x1Bid=a>", Some("latin1")).unwrap();
    let removal = &clean.removals()[0];
    assert_eq!((clean.html(), removal.span()), ("é\n<b></b>", Some(6..11)));
    assert_eq!(removal.position().map(|it| (it.line(), it.column())), Some((2, 4)));
    assert_eq!(removal.to_string(), r#"the attribute "\u{1b}id" of <b>: it is not allowed"#);
}
