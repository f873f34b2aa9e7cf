//! The properties of the checker that need step counts or tag soup.

use super::{Checker, Severity};
use crate::Document;
use crate::tests::growth::{TRAPS, assert_linear};
use crate::tests::soup::soups;

const OWN_TRAPS: [&str; 30] = [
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
            }
            checker.fix(&document).unwrap();
        });
    }
}

#[test]
fn on_soup_spans_are_sound_and_messages_are_harmless() {
    #[rustfmt::skip]
    const SLIPS: [&str; 26] = [
        "{{é}}", "{% if é %}", "{% else %}", "{% endif %}", "<?php é ?>", "\n  ", "\n", "\r", "\"",
        "'", "=", "<", "/", ">", "é", "\0", "-- >", "<div>", "</div>", "</dvi>", "<script>", "&#",
        " href=//é\\@", " id=a", "<!-- tureen-ignore -->", "\u{FEFF}",
    ];
    let mut random = fastrand::Rng::with_seed(11);
    for mut html in soups(11, 3000) {
        for _ in 0..random.usize(..12) {
            let at = html.floor_char_boundary(random.usize(..=html.len()));
            html.insert_str(at, SLIPS[random.usize(..SLIPS.len())]);
        }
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
            checker.fix(&document).unwrap();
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
