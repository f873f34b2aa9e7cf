//! Each line of a table is a piece of markup and the codes that this family gives it.

use super::RULES;
use crate::check::Checker;
use crate::{Dialect, Document, Parser, probe};

fn checker() -> Checker {
    RULES.iter().copied().fold(Checker::new(), Checker::enable)
}

fn codes(checker: &Checker, dialect: Dialect, html: &str) -> Vec<&'static str> {
    let found = checker.check(&Parser::new().dialect(dialect).parse(html).unwrap());
    let codes = found.iter().map(|it| it.code());
    codes.filter(|&code| RULES.iter().any(|rule| rule.code() == code)).collect()
}

/// `@` in the markup stands for each value in turn. Values are parted by ` | `.
#[track_caller]
fn values(markup: &str, code: &str, valid: &str, invalid: &str) {
    let found = |value| codes(&checker(), Dialect::Html, &markup.replace('@', value));
    for value in valid.split(" | ") {
        assert_eq!(found(value), [""; 0], "{value:?} in {markup}");
    }
    for value in invalid.split(" | ") {
        assert_eq!(found(value), [code], "{value:?} in {markup}");
    }
}

#[test]
fn numbers_have_no_plus_sign_space_or_unit() {
    const CODE: &str = "invalid-attribute-value";
    values("<ol start='@'></ol>", CODE, "0 | -3 | 007", " | +1 | 1.0 | 1  | - | ٣");
    values("<td colspan='@'>", CODE, "1 | 1000", "0 | 1001 | 99999999999 | 2px");
    values(
        "<input type=number min='@'>",
        CODE,
        "1 | -.5 | 1e3 | 1.5E-2",
        "1. | +1 | e3 | 1e | NaN",
    );
    values("<meter min=1 max=5 @></meter>", CODE, "value=1", "value=0 | value=2 low=4 high=3");
}

#[test]
fn dates_follow_the_calendar() {
    values("<template><time>@</time></template>", "invalid-date", " | 2025", "soon");
    values(
        "<time datetime='@'></time>",
        "invalid-date",
        "2024-02-29 | 2000-02-29 | 2020-W53 | 2015-W53 | --02-29 | 23:59:59.999 | Z | -0800 | 2025 \
         | 2025-01-31 18:30+05:45 | P1DT2H3.5S | PT30M | 1w 2d 3.25S",
        "1900-02-29 | 2021-W53 | 2025-1-31 | 24:00 | 12:00:00.1234 | 0000 | 25 | P | PT | P1DT | P1Y \
         | -00:00 | PT1S2M | 1h 2h | 1.5h | 2025-01-31t18:30 | é | 1é",
    );
}

#[test]
fn urls_are_written_with_escapes() {
    values(
        "<a href='@'></a>",
        "nonconforming-url",
        " |  /a  | ?a=b&amp;c#d?e | /é%20 | //[::1]:80/ | http://10.0.0.1/ | tel:+1-555 | data:,a \
         | javascript:go('a b') | %PUBLIC_URL%/a b"
            .replace('\'', "&apos;")
            .as_str(),
        "/a b | /a&#32;b | /100% | #a#b | /a\\b | /a[0] | http:/a | http://u@a.example/ \
         | http://0x7f.1/ | file:a | data:a | data:;base64,! | //a..b/ | /\u{FFFE}",
    );
}

#[test]
fn language_tags_are_registered() {
    values(
        "<p lang='@'></p>",
        "invalid-language-tag",
        " | EN-gb | zh-yue-Hant-HK | es-419 | de-CH-1996 | x-a | en-u-co-phonebk-x-a | qaa | i-default",
        "e | english | en- | en_GB | en-UK | en-yue | de-1996-1996 | en-u | en-GB-Latn | é | x",
    );
}

#[test]
fn media_queries_and_sizes_follow_css() {
    values(
        "<style media='@'></style>",
        "invalid-media-query",
        " | not print, (color) | (20em < width <= 40em) | ((hover) or (not (pointer: fine))) \
         | (aspect-ratio: 16 / 9) | (-webkit-min-device-pixel-ratio: 2) | (width > calc(1px + (2em)))",
        "tv | screen, | (width: 4) | (widht: 4px) | screen and (color) or (hover) | (color \
         | (color) and (grid) or (hover) | (orientation: wide) | (min-width > 1px) | only (color)",
    );
    values(
        "<img alt srcset='a 1w' sizes='@'>",
        "invalid-image-source",
        "0 | 1e1EM | (width > 1px) 2px, min(1px, 2vw)",
        " | auto | 50% | -1px | 1px, 2px | var(--a) | screen 1px",
    );
    values(
        "<img alt srcset='@'>",
        "invalid-image-source",
        "a,b | a, b 2x | a 1.5x,b 2x",
        " | a, | a 1x, b | a 0x | a 1x 2x | a b.png 2x | a 1w, b 2x",
    );
}

#[test]
fn patterns_are_read_under_the_v_flag() {
    values(
        "<input pattern='@'>",
        "invalid-pattern",
        r"[a-z\-]{2,}? | (?<a>b)\k<a>|(?=c) | [\p{L}--[a-z]] | [^] | \u{1F372}\/",
        r"[a-z-] | [(] | a** | a{2,1} | a{ | (a | a) | [z-a] | \- | [\w-.] | (?=a)* | [..]",
    );
}

#[test]
fn an_item_reaches_each_property_once() {
    values(
        "<body><p itemscope itemref=a></p>@",
        "invalid-microdata",
        "<p id=a><b itemprop=x></b></p><p itemscope itemref=a></p> \
         | <p id=a itemprop=x itemscope itemref=b></p><p id=b itemprop=y></p> \
         | <p id=a></p><template><b itemprop=x></b></template>",
        " | <p id=a></p><b itemprop=x></b> \
         | <p id=a itemscope itemref=b><b id=b></b></p> \
         | <p id=a><b itemprop=x itemscope itemref=a></b></p> \
         | <p id=a itemprop=x itemscope itemref=b></p><p id=b itemprop=y itemscope itemref=a></p>",
    );
}

#[test]
fn a_script_with_a_source_holds_only_comments() {
    let markup = "<script src=a>@</script>";
    values(markup, "ignored-script-text", " | // a\r\n/* b */ ", "a | /* a | // a\nb | é | /");
}

#[test]
fn one_cause_gives_one_diagnostic() {
    for html in [
        "<input type=checkbox size=0>",
        "<input type=chekbox checked>",
        "<link rel=icon herf=a>",
        "<meta name=a value=b>",
        "<script type=text/plain src=a async defer></script>",
    ] {
        assert_eq!(codes(&checker(), Dialect::Html, html).len(), 1, "{html}");
    }
}

#[test]
fn only_what_is_wrong_however_a_template_is_filled_in_is_reported() {
    for (dialect, html, expected) in [
        (Dialect::Django, "<input type='{{ kind }}' checked width='{{ a }}'>", None),
        (Dialect::Django, "<img src=a {% if a %}alt='b'{% endif %}>", None),
        (Dialect::Django, "<img {{ attributes }}>", None),
        (Dialect::Jinja, "{% if a %}<img src='a'{% else %}<img src='b'{% endif %} alt=c>", None),
        (Dialect::Django, "<img src='{{ a }}'>", Some("missing-attribute")),
        (Dialect::Django, "<p {% if a %} dir=up {% endif %}></p>", Some("invalid-attribute-value")),
        (Dialect::Django, "<time>{{ day }}</time><b itemprop=name></b>", None),
        (Dialect::Blade, "<x-button kind=a /><a wire:click.prevent=go></a>", None),
        (
            Dialect::Vue,
            "<template><img :src=a :alt=b ref=c></template><style lang=scss scoped></style>",
            None,
        ),
        (Dialect::Svelte, "<input bind:value on:input={go} {type} min=a>", None),
        (Dialect::Angular, "<a mat-button color=warn routerLink=/ target=_top></a>", None),
        (Dialect::Angular, "<a herf=/ (click)=go()></a>", Some("unknown-attribute")),
        (Dialect::Html, "<p hx-on:click=a x-data @click.away=b :class=c _=d></p>", None),
    ] {
        assert_eq!(codes(&checker(), dialect, html), Vec::from_iter(expected), "{html}");
    }
}

#[test]
fn nothing_is_said_of_bad_quoting_or_of_what_a_script_fills_in() {
    for (dialect, html, expected) in [
        (Dialect::Html, "<p><a href=\"/a class=\"b\">x</a>", &[][..]),
        (Dialect::Html, "<a title=“a b”>x</a>", &[]),
        (Dialect::Html, "<template><img alt></template>", &[]),
        (Dialect::Html, "<template></template><img alt>", &["missing-attribute"]),
        (Dialect::Svelte, "<textarea value={a}></textarea><select value={a}></select>", &[]),
        (Dialect::Html, "<select value=a></select>", &["unknown-attribute"]),
    ] {
        assert_eq!(codes(&checker(), dialect, html), expected, "{html}");
    }
}

#[test]
fn a_pattern_allows_the_users_own_attributes() {
    let html = "<p UP-target=a align=left my-big-id=b></p>";
    let count = |pattern| codes(&checker().allow_attribute(pattern), Dialect::Html, html).len();
    assert_eq!(
        ["up", "Up-*", "align", "m*-*-id", "my-big*big-id", "*"].map(count),
        [3, 2, 2, 2, 3, 0]
    );
}

#[test]
fn only_a_sure_near_miss_is_fixed() {
    let fixed =
        |html: &str| checker().fix(&Document::parse(html).unwrap()).unwrap().source().to_owned();
    assert_eq!(fixed("<a herf='/a'></a><input type=txet>"), "<a href='/a'></a><input type=text>");
    assert_eq!(fixed("<script type='text/javascript' src=a></script>"), "<script src=a></script>");
    for html in ["<img alt src=a src2=b>", "<a href=a herf=b></a>", "<input type=test>"] {
        assert_eq!(fixed(html), html);
    }
}

#[test]
fn any_value_is_judged_without_a_panic_and_a_fix_leaves_no_more_errors() {
    #[rustfmt::skip]
    const BITS: [&str; 36] = ["é", "🍲", " ", ",", ";", ":", "/", "//", "(", ")", "[", "]", "\\", "%",
        "#", "-", "+", ".", "0", "12", "2025", "e", "x", "w", "px", "T", "P", "min-", "device-",
        "calc(", "and", "http:", "data:", "en", "&quot;", "url="];
    const MARKUP: &str = "<a href='@' type='@' lang='@' rel='@' itemtype='@' itemscope></a>\
        <img alt srcset='@' sizes='@' width='@'><time datetime='@'>@</time><style media='@'>@</style>\
        <input pattern='@' autocomplete='@' style='@'><area shape=poly coords='@'>\
        <meta http-equiv=refresh content='@'><meta http-equiv=content-security-policy content='img-src @'>";
    let (mut random, checker) = (fastrand::Rng::with_seed(17), checker());
    let errors = |document: &Document| checker.check(document).len();
    for _ in 0..300 {
        let value: String =
            (0..random.usize(1..6)).map(|_| BITS[random.usize(..BITS.len())]).collect();
        let document = Document::parse(MARKUP.replace('@', &value)).unwrap();
        assert!(errors(&checker.fix(&document).unwrap()) <= errors(&document), "{value}");
    }
}

#[test]
fn work_grows_with_the_page() {
    let shapes: [fn(usize) -> String; 6] = [
        |n| format!("<figure>{}</figure>", "<img src=a>".repeat(n)),
        |n| {
            format!(
                "<picture>{}<img {}></picture>",
                "<source srcset='a 1w'>".repeat(n),
                "a ".repeat(n)
            )
        },
        |n| format!("<input {}>", "xml:lang=a type=b herf=c align=d checked ".repeat(n)),
        |n| format!("<p {}>", (0..n).map(|it| format!("titl{it}=a ")).collect::<String>()),
        |n| format!("<body>{}", "<b id=b itemprop=a itemscope itemref=b>".repeat(n)),
        |n| format!("<img {}>", "{% if a %} alt=b {% endif %} ".repeat(n)),
    ];
    for (number, shape) in shapes.iter().enumerate() {
        let steps = |n| {
            let document = Document::parse(shape(n)).unwrap();
            probe::count_steps(|| _ = checker().check(&document))
        };
        let (few, many) = (steps(200), steps(2000));
        assert!(many < 15 * few, "shape {number}: {few} steps, then {many}");
    }
}
