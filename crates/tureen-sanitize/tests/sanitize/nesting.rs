//! Markup that is unsafe only because of where it stands.

use tureen::Document;
use tureen::sanitize::{Policy, Preset, Sanitizer};

use crate::{check, from_json};

#[test]
fn a_select_hides_no_tags_from_older_parsers() {
    let policy = from_json(r#"{"comments": true}"#);
    for name in ["style", "xmp", "noembed", "noframes"] {
        let raw = format!("<{name}></select><img src=x onerror=a></{name}>");
        for (open, close) in [
            ("", ""),
            ("<svg><desc>", "</desc></svg>"),
            ("<math><mi>", "</mi></math>"),
            ("<template>", "</template>"),
        ] {
            let select = |inner| format!("<select>{open}{inner}{close}</select>");
            check(&policy, &[(&select(&*raw), &select(""))]);
        }
        let options = Sanitizer::new(&policy).fragment("optgroup").unwrap();
        assert_eq!(options.sanitize(&raw).unwrap().html(), "");
    }
    let harmless = "<select><style>a>b{}</style><!--c--></select><style><</style><!--<-->";
    check(
        &policy,
        &[
            (harmless, harmless),
            (
                "<select><svg><textarea><!--</textarea><img onerror=a>-->",
                "<select><svg><textarea></textarea></svg></select>",
            ),
        ],
    );
}

#[test]
fn an_item_cannot_close_the_item_of_the_page() {
    let policy = Policy::preset(Preset::Rich);
    for item in ["li", "dd", "dt"] {
        let html = format!("<ul></ul><dl></dl><div><div><{item}>a</{item}></div></div><h1>b</h1>");
        let clean = policy.sanitize(&html).unwrap();
        let page = Document::parse(format!("<div><div><{item}>{clean}")).unwrap();
        let heading = page.nodes().find(|node| node.name() == "h1").unwrap();
        assert_eq!(heading.parent().unwrap().name(), item, "{clean}");
    }
    let lists = "<ol><li><ul></ul></li><li>a</li></ol><dl><div><dt>b</dt><dd>c</dd></div></dl>";
    check(policy, &[(lists, lists), ("<li>a<li>b", "a\nb"), ("<menu><li>a", "a")]);
    let items = Sanitizer::new(policy).fragment("UL").unwrap();
    assert_eq!(items.sanitize("<li>a<dd>b").unwrap().html(), "<li>a\nb</li>");
}
