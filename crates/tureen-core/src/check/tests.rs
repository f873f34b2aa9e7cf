//! The properties of the checker that need step counts or tag soup.

use super::{Checker, Diagnostic, Fix, Rule, Severity};
use crate::Document;
use crate::probe::{Route, with_route};
use crate::tests::growth::{TRAPS, assert_linear};
use crate::tests::soup::soups;

const OWN_TRAPS: [&str; 32] = [
    "*<div>\n",
    "*<div>\n  <div class=card>\n    <p>x</p>\n</div>\n",
    "*<div>|*</div></div>",
    "*<div></div></div>\n",
    "*<div>|*<span>|*</div>",
    "*<b>|*<i>|*</b>|*</i>",
    "*<b><i>x</b></i>",
    "*<li><div>|*</div>",
    "*<p><div></div></p>",
    "*<p>|*</p>",
    "*<table>|*</div>",
    "*<a ",
    "*<a href=\"x>y</a>",
    "*<!-- x -- >",
    "*<!-- <!-- -->",
    "*<script>\n",
    "*<script/>x",
    "*<title>x",
    "*<script><!--<script></script>",
    "*< a",
    "*&x;\u{1}",
    "*<p id=a>",
    "*<x#>",
    "<p|* a=1|>",
    "<p|* id=a|>|*<div>",
    "*{% if a %}<div>|*{% endif %}",
    "*{% if a %}<div>{% else %}<p>{% endif %}",
    "*<!-- tureen-ignore -->|*<font>",
    "*<a href=//x:#y>",
    "*<svg><g>|*</svg>",
    "*<p><dvi>a</div></p>",
    "*<p><dvi>a</div></p>&copy b",
];

#[test]
fn checking_and_fixing_are_linear() {
    for pattern in TRAPS.iter().chain(&OWN_TRAPS) {
        assert_linear(pattern, "check", |html| {
            let document = Document::parse(html).unwrap();
            let checker = Checker::new().strict(true);
            for found in checker.check(&document) {
                crate::probe::steps(found.message().len() + found.related().len());
                document.position(found.span().start);
                found.fix().map(Fix::is_sure);
            }
            // `fix` makes up to `FIX_PASSES` of these, and a larger page may need more of them.
            let survey = super::fixing::Survey::of(&checker, &document);
            super::fixing::apply(&checker, &document, &survey).unwrap();
        });
    }
}

/// Tag soup with typing mistakes and template syntax put in at random.
fn soups_with_typos(seed: u64, count: usize) -> impl Iterator<Item = String> {
    #[rustfmt::skip]
    const TYPOS: [&str; 34] = [
        "{{é}}", "{% if é %}", "{% else %}", "{% endif %}", "<?php é ?>", "\n  ", "\n", "\r", "\"",
        "'", "=", "<", "/", ">", "é", "\0", "-- >", "<div>", "</div>", "</dvi>", "<script>", "&#",
        " href=//é\\@", " id=a", "<!-- tureen-ignore -->", "\u{FEFF}", "<dvi>", "<i/>", "&copy ",
        " a=“b”", " a=b=c", "{", "}}", "</ p>",
    ];
    let mut random = fastrand::Rng::with_seed(seed);
    soups(seed, count).map(move |mut html| {
        for _ in 0..random.usize(..12) {
            let at = html.floor_char_boundary(random.usize(..=html.len()));
            html.insert_str(at, TYPOS[random.usize(..TYPOS.len())]);
        }
        html
    })
}

#[test]
fn sure_fixes_are_applied_come_to_an_end_and_never_add_errors() {
    let errors =
        |all: &[Diagnostic]| all.iter().filter(|it| it.severity() == Severity::Error).count();
    let mut changed = 0;
    for (html, round) in soups_with_typos(12, 3000).zip(0..) {
        let checker = Checker::new().strict(round % 3 == 1).xml(round % 3 == 2);
        let mut document = Document::parse(&*html).unwrap();
        for run in 0.. {
            assert!(run < 16, "fixes never end: {html:?}");
            let (found, fixed) = (checker.check(&document), checker.fix(&document).unwrap());
            let has_sure_fix = found.iter().filter_map(Diagnostic::fix).any(Fix::is_sure);
            assert_eq!(fixed.source() != document.source(), has_sure_fix, "{html:?}");
            assert!(errors(&checker.check(&fixed)) <= errors(&found), "{html:?}");
            if !has_sure_fix {
                break;
            }
            (document, changed) = (fixed, changed + 1);
        }
    }
    assert!(changed > 1000, "{changed}");
}

#[test]
fn fast_paths_agree_with_their_twins() {
    #[rustfmt::skip]
    const IN_TAGS: [&str; 24] = [
        " id=a", " ID=\"a\"", " href=/", " href='/a b'", " src=\"//a--b.c\"", " a\"b", " data-a<b=\"\"",
        " data-long-name'=1", " a\0", "/", " /", "\n  class=\"a\"", " :alt=a", " autofocus", "\0",
        " style='colr:a'", " style='COLR /**/ :a'", " style='a:b;<!--colr:a'", " style='.colr:a'",
        " style='co\0lor:a;h1:b'", " hidden", " tabindex=0", " role=list", " alt=\"&copy\"",
    ];
    let checker = Rule::all().iter().copied().fold(Checker::new(), Checker::enable);
    let mut random = fastrand::Rng::with_seed(13);
    for html in soups(13, 700).chain(soups_with_typos(13, 700)) {
        let vary = |part: &str| match (part.strip_suffix('>'), random.u8(..6)) {
            (Some(tag), 0 | 1) => format!("{tag}{}>", IN_TAGS[random.usize(..IN_TAGS.len())]),
            (_, 2) => format!("{part}\r\n{}", " ".repeat(random.usize(..80))),
            _ => part.to_owned(),
        };
        let html: String = html.split_inclusive('>').map(vary).collect();
        let document = Document::parse(&*html).unwrap();
        let check = || format!("{:?}", checker.check(&document));
        assert_eq!(check(), with_route(Route::Plain, check), "{html:?}");
    }
}

#[test]
fn on_soup_spans_are_sound_and_messages_are_harmless() {
    for html in soups_with_typos(11, 3000) {
        let document = Document::parse(&*html).unwrap();
        for checker in [Checker::new(), Checker::new().strict(true), Checker::new().xml(true)] {
            for found in checker.check(&document) {
                let related = found.related().iter().map(|label| label.span());
                for span in related.chain([found.span()]).chain(found.fix().map(|it| it.span())) {
                    assert!(html.get(span).is_some(), "{html:?}: {found:?}");
                }
                let words = [found.message(), found.help().unwrap_or_default()].concat();
                assert!(!words.contains(char::is_control), "{html:?}: {found:?}");
            }
        }
    }
}

/// The standard is the judge of what is a parse error. Our own rules go beyond it.
#[test]
fn what_the_standard_parses_without_error_has_no_broken_markup() {
    #[rustfmt::skip]
    const PARTS: [&str; 40] = [
        "<div>", "</div>", "<p>", "</p>", "<ul>", "</ul>", "<li>", "</li>", "<table>", "</table>",
        "<tr>", "</tr>", "<td>", "</td>", "<tbody>", "</tbody>", "<b>", "</b>", "x", " ", "<br/>",
        "<dl>", "</dl>", "<dd>", "<dt>", "<select>", "</select>", "<option>", "<optgroup>",
        "<svg><path/></svg>", "<button>", "</button>", "<template>", "</template>", "<caption>",
        "<col>", "</colgroup>", "</body>", "</head>", "<hr>",
    ];
    let (mut random, mut valid) = (fastrand::Rng::with_seed(3), 0);
    for _ in 0..20_000 {
        // Grown one part at a time, taking only those that can still become a valid page.
        let mut html = String::from("<!doctype html>");
        for _ in 0..16 {
            let longer = [&html, PARTS[random.usize(..PARTS.len())]].concat();
            let errors = Document::parse(&*longer).unwrap().errors();
            if errors.iter().all(|it| it.code() == "unclosed-element") {
                html = longer;
            }
        }
        let document = Document::parse(&*html).unwrap();
        if document.errors().is_empty() {
            let found = Checker::new().check(&document);
            assert!(found.iter().all(|it| it.severity() != Severity::Error), "{html}: {found:?}");
            valid += 1;
        }
    }
    assert!(valid > 500, "{valid}");
}
