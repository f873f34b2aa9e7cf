use fastrand::Rng;

use crate::tests::growth::assert_linear;
use crate::{Case, Dialect, Document, Formatter, Parser, Quotes, Rewritten, Scrubber};

fn minifier() -> Scrubber {
    let plain = Scrubber::new().case(Case::Keep).quotes(Quotes::Keep).tidy_tags(false);
    plain.minify_css(true).minify_json(true)
}

fn formatter() -> Formatter {
    Formatter::new().format_css(true).format_json(true)
}

/// The result, which a second run must not change.
#[track_caller]
fn settled(
    html: &str,
    rewrite: impl Fn(&Document) -> Result<Rewritten, crate::Error>,
) -> Rewritten {
    let once = rewrite(&Document::parse(html).unwrap()).unwrap();
    assert!(!once.gave_up(), "{html:?}");
    let twice = rewrite(once.document()).unwrap();
    assert_eq!(once.document().source(), twice.document().source(), "second run on {html:?}");
    once
}

#[track_caller]
fn minified(html: &str) -> String {
    let result = settled(html, |it| minifier().scrub_with_report(it));
    assert_eq!(result.left_alone(), [], "{html:?}");
    result.document().source().into()
}

#[track_caller]
fn formatted(formatter: &Formatter, html: &str) -> String {
    let result = settled(html, |it| formatter.format_with_report(it));
    assert_eq!(result.left_alone(), [], "{html:?}");
    result.document().source().into()
}

fn sheet(css: &str) -> String {
    format!("<style>{css}</style>")
}

fn script(json: &str) -> String {
    format!("<script type=\"application/json\">{json}</script>")
}

#[test]
fn minifying_drops_only_the_whitespace_that_means_nothing() {
    for (before, after) in [
        (" a , b > c ~ d  e { color : red ;; top : 0 ; } /* x */ ", "a,b>c~d e{color:red;top:0}"),
        ("a :hover , a:not( b , c ) [d] { }", "a :hover,a:not(b,c) [d]{}"),
        ("a ~ = b , c ~= d{}", "a~ = b,c~= d{}"),
        ("a:nth-child( 2n + 1 ) , [a ~ = b] + c{}", "a:nth-child( 2n + 1 ),[a ~ = b]+c{}"),
        ("a{b : calc( 1px + 2px / 3 ) 1 / * ! important}", "a{b:calc(1px + 2px/3) 1/ *!important}"),
        (
            "@media screen and ( a : 1 ) , print { b { c : d } }",
            "@media screen and (a:1),print{b{c:d}}",
        ),
        (
            "@supports selector(a :b) { } @page :first { }",
            "@supports selector(a :b){}@page :first{}",
        ),
        (
            "@import url( a ) ; @layer a , b ; a { @apply b ; }",
            "@import url( a );@layer a,b;a{@apply b;}",
        ),
        ("a { color: red; & > b :c { top: 0; } left: 0; }", "a{color:red;&>b :c{top:0}left:0}"),
        ("a { content: ' ; } /* ' ; b: 1/* x */px }", "a{content:' ; } /* ';b:1/**/px}"),
        (
            ".a\\31  b , .a\\31 b , .a\\31/* x */ b , .a\\  { }",
            ".a\\31  b,.a\\31 b,.a\\31  b,.a\\ {}",
        ),
        ("u + a , a { b: < /style > }", "u +a,a{b:< /style >}"),
        ("<!--\na { b: c }\n-->", "<!--a{b:c}-->"),
        (" /* nothing */ ", ""),
    ] {
        assert_eq!(minified(&sheet(before)), sheet(after));
    }
}

#[test]
fn custom_properties_hacks_and_marked_comments_survive() {
    for (before, after) in [
        (
            "a { --a : 1 ,  2 /* b */ 3 ; --b: ; --c: { d : e ; } ; }",
            "a{--a:1 ,  2 /* b */ 3;--b: ;--c:{ d : e ; }}",
        ),
        ("a { --a: ; b: var(--a, ); --b: }", "a{--a: ;b:var(--a, );--b: }"),
        (
            "a { *zoom: 1; _top: 0; color: red\\9 ; top: 0 !ie }",
            "a{*zoom:1;_top:0;color:red\\9;top:0 !ie}",
        ),
        ("a { filter: progid:A.B(c=1, d='#e') ; }", "a{filter:progid:A.B(c=1, d='#e')}"),
        ("html >/**/ body { } /*\\*/ a { } /* b */ /* c */", "html>/**/body{}/*\\*/a{}/* b */"),
        ("@container style(--a: b, c) { }", "@container style(--a: b, c){}"),
        ("/*! MIT */ a { /*@editable*/ b: c }", "/*! MIT */a{/*@editable*/b:c}"),
    ] {
        assert_eq!(minified(&sheet(before)), sheet(after));
    }
}

#[test]
fn attributes_keep_their_references() {
    assert_eq!(
        minified("<p STYLE=' font : 1px &quot;a  b&quot; , c ;\r\n top: 0; '><b style=' ; '>"),
        "<p STYLE='font:1px &quot;a  b&quot;,c;top:0'><b style=''>"
    );
    assert_eq!(
        formatted(&formatter(), "<p style='a:b;;c :d,e!important;'><b style=a:b>c</b>"),
        "<p style='a: b; c: d, e !important;'><b style=\"a: b\">c</b>\n"
    );
    let font = Document::parse("<p style=\"font: 1px &quot;a&quot;;\">").unwrap();
    let shortest = Scrubber::minify().minify_css(true).scrub(&font).unwrap();
    assert_eq!(shortest.source(), "<p style='font:1px \"a\"'>");
    let lines = "<p style=\"\n  a: b;\n  c: d;\n\">e</p>\n";
    assert!(
        formatted(&formatter(), &lines.replace(": ", ":")).contains("\"\n  a: b;\n  c: d;\n\"")
    );
}

#[test]
fn svg_and_xhtml_are_changed_inside_their_cdata() {
    let svg = |css| format!("<svg><style><![CDATA[{css}]]></style></svg>");
    assert_eq!(minified(&svg(" a > b { c: '&' } ")), svg("a>b{c:'&'}"));
    let xhtml = |css| format!("<html><style>/*<![CDATA[*/{css}/*]]>*/</style></html>");
    let document = Parser::new().dialect(Dialect::Xhtml).parse(xhtml("\na { b: c }\n")).unwrap();
    assert_eq!(minifier().scrub(&document).unwrap().source(), xhtml("a{b:c}"));
}

#[test]
fn a_template_gains_no_syntax() {
    assert_eq!(minified(&sheet("@media a { #b { c: d } }")), sheet("@media a{ #b{c:d}}"));
    assert_eq!(minified(&sheet("a {;#b { c: d } }")), sheet("a{ #b{c:d}}"));
}

#[test]
fn a_component_can_still_add_to_its_style() {
    let page = "<Card style=\"a: b;\"></Card><p style=\"a: b;\"></p>";
    let document = Parser::new().dialect(Dialect::Svelte).parse(page).unwrap();
    let minified = minifier().scrub(&document).unwrap();
    assert_eq!(minified.source(), "<Card style=\"a:b;\"></Card><p style=\"a:b\"></p>");
}

#[test]
fn a_sheet_is_laid_out_at_the_depth_of_its_element() {
    let css = "/* a\n   b */@media(a:1){b>c,d{e:f,g;/* h */\n\n\ni:\n'j'\n'k'}}l{}";
    assert_eq!(
        formatted(&formatter(), &format!("<div><p>a</p>{}</div>", sheet(&format!("\n{css}")))),
        "<div>\n  <p>a</p>\n  <style>\n    /* a\n       b */\n    @media(a: 1) {\n      b > c,\n      \
         d {\n        e: f, g; /* h */\n\n        i:\n          'j'\n          'k';\n      }\n    }\n    \
         l {\n    }\n  </style>\n</div>\n"
    );
    assert_eq!(
        formatted(&formatter().tabs(true).width(20), "<style>a{b:cccc,dddd,eeee,f}</style>\r\n"),
        "<style>\r\n\ta {\r\n\t\tb: cccc, dddd,\r\n\t\t\teeee, f;\r\n\t}\r\n</style>\r\n"
    );
}

#[test]
fn json_keeps_its_numbers_escapes_and_keys() {
    let json = r#"{"b":1.0E+2,"a":[-0,"<\/script> \u00e9"],"a":[{},[]],"c":12345678901234567890}"#;
    let laid_out = formatted(&formatter(), &script(json));
    let lines = [
        "",
        "  {",
        r#"    "b": 1.0E+2,"#,
        r#"    "a": [-0, "<\/script> \u00e9"],"#,
        r#"    "a": ["#,
        "      {},",
        "      []",
        "    ],",
        r#"    "c": 12345678901234567890"#,
        "  }",
        "",
    ];
    assert_eq!(laid_out, script(&lines.join("\n")) + "\n");
    assert_eq!(minified(&laid_out), script(json) + "\n");
    for kind in ["importmap", "speculationrules", " Application/LD+JSON; charset=utf-8"] {
        let page = |json| format!("<script type='{kind}'>{json}</script><script>[ 1 ]</script>");
        assert_eq!(minified(&page("{ }")), page("{}"));
    }
}

#[test]
fn what_cannot_be_changed_is_copied_and_reported_at_its_place() {
    // The hash is that of `a { b: c }`, from `openssl dgst -sha256 -binary | base64`.
    let policy = "<meta http-equiv=Content-Security-Policy content=\"style-src 'sha256-QOG1bNummUdN8ru48JSfiQvU3BhjIqrKYbGcSs1G+Y8='\">";
    let hashed = format!("{policy}{}", sheet("a { b: c }"));
    for (html, place, reason) in [
        (&*sheet("a { b: c } d { e: f"), "d {", "syntax error"),
        (&sheet("a { b c }"), "b c", "syntax error"),
        (&sheet("\n// old\n.a { b:c }"), "// old", "syntax error"),
        (&sheet("@media a // b\n{ }"), "// b", "syntax error"),
        (&sheet("a { } ; b { }"), "; b", "syntax error"),
        (&sheet("a { b: 'c\n }"), "'c", "syntax error"),
        (&sheet("a { b: (c] }"), "]", "syntax error"),
        (&sheet("a { } /* b"), "/* b", "syntax error"),
        (&sheet("a { b: {{ c }} }"), "a {", "template syntax"),
        ("<p style='a: {{ b }} ;'>", "a:", "template syntax"),
        ("<p style='a : b; c=d'>", "c=d", "syntax error"),
        ("<style lang=scss>a { }</style>", "a { }", "not CSS"),
        ("<style type=text/less>a { }</style>", "a { }", "not CSS"),
        ("<style amp-boilerplate>a { }</style>", "a { }", "AMP"),
        ("<svg><style>a &gt; b { }</style></svg>", "a &", "markup"),
        (&script("{ \"a\": 1, }"), "}", "syntax error"),
        (&script("[ 01 ]"), "1 ]", "syntax error"),
        (&script("[ \"a\nb\" ]"), "\"a", "syntax error"),
        (&script("[ {{ a }} ]"), "[ {", "template syntax"),
        (&hashed, "a { b", "Security Policy"),
    ] {
        let page = format!("{html}<i style='x :y'>");
        let minified = settled(&page, |it| minifier().scrub_with_report(it));
        assert_eq!(minified.document().source(), format!("{html}<i style='x:y'>"));
        for result in [minified, settled(&page, |it| formatter().format_with_report(it))] {
            let [left] = result.left_alone() else { panic!("{html}: {:?}", result.left_alone()) };
            assert!(page[left.span()].starts_with(place), "{html}: {:?}", &page[left.span()]);
            assert!(left.to_string().contains(reason), "{html}: {left}");
        }
    }
    assert_eq!(minified(&(hashed.replace("b: c", "b: d"))), format!("{policy}{}", sheet("a{b:d}")));
}

#[test]
fn an_attribute_that_a_selector_reads_stays() {
    let page = "<style>[style*='top: 0']{}</style><p style='top: 0'><p style='top: 1px'>";
    let result = settled(page, |it| minifier().scrub_with_report(it));
    assert_eq!(result.document().source(), page.replace("top: 1px", "top:1px"));
    assert_eq!(&page[result.left_alone()[0].span()], "top: 0");
}

#[test]
fn a_style_that_an_option_shows_stays() {
    let css = sheet("a {  b: c }");
    let page = format!("<select><option>Leek<b>{css}</b></select>");
    for result in [
        settled(&page, |it| formatter().format_with_report(it)),
        settled(&page, |it| minifier().scrub_with_report(it)),
    ] {
        assert!(result.document().source().contains(&css), "{}", result.document().source());
        assert_eq!(result.left_alone().len(), 1);
    }
}

#[test]
fn no_space_makes_an_end_tag() {
    let page = "<style>a{b:c}</style{d:e}</style>";
    let result = settled(page, |it| formatter().format_with_report(it));
    assert_eq!((result.document().source().trim_end(), result.left_alone().len()), (page, 1));
}

#[test]
fn ignored_and_verbatim_blocks_stay() {
    let ignored = "<!-- tureen-fmt-ignore -->\n<style>a{b:c}</style>\n";
    assert_eq!(formatted(&formatter(), ignored), ignored);
    for comment in ["prettier-ignore", "tureen-fmt-ignore: aligned"] {
        let page = sheet(&format!("/* {comment} */ .a   {{ b:c }}")) + "\n";
        assert_eq!(formatted(&formatter(), &page), page);
    }
    let tag = "<!-- prettier-ignore-attribute -->\n<p   style=\"a:b\">";
    assert_eq!(
        formatted(&formatter(), &format!("{tag}<b style=\"a:b\">c</b></p>\n")),
        format!("{tag}<b style=\"a: b\">c</b></p>\n")
    );
    let raw = "<p>{% raw %}<style>a { b: c }</style>{% endraw %}";
    assert_eq!(minified(raw), raw);
}

#[test]
fn bytes_that_are_no_text_are_copied() {
    let page = |css: &[u8]| [b"<meta charset=utf-8><style>", css, b"</style>"].concat();
    let document = Document::parse_bytes(page(b"a { b: '\xFF' }")).unwrap();
    assert_eq!(minifier().scrub(&document).unwrap().as_bytes(), page(b"a{b:'\xFF'}"));
}

#[test]
fn optional_tags_can_be_kept() {
    let page = Document::parse("<html><body>\n<p class=\"a\">b</p>\n</body></html>").unwrap();
    let kept = Scrubber::minify().keep_optional_tags(true).scrub(&page).unwrap();
    assert_eq!(kept.source(), "<html><body><p class=a>b</p></body></html>");
}

/// Well-formed statements of tokens that tempt a wrong join, with any blanks between them.
fn css_soup(rng: &mut Rng, is_sheet: bool) -> String {
    #[rustfmt::skip]
    const WORDS: [&str; 26] = [
        "a", "u", "--", "1", "1e", "-2px", ".", "#b", "*", "/", "+", "-", ">", "~", ",", ",", ":",
        "<", "!", "important", "'c d'", "e\\9", "f\\ ", "url(g)", "é", "%",
    ];
    #[rustfmt::skip]
    const BLANKS: [&str; 12] =
        ["", "", "", " ", " ", " ", "\n", "\n\n  ", "/* x */", " /*! y\n z */ ", "/**/", "\n/*\n*/\n"];
    fn words(rng: &mut Rng, parts: &mut Vec<&str>) {
        for _ in 0..rng.usize(1..5) {
            let word = WORDS[rng.usize(..WORDS.len())];
            match rng.usize(..12) {
                0 => parts.extend(["h(", word, ")"]),
                1 => parts.extend(["[", word, "]"]),
                2 => parts.extend(["(", "i", ":", word, ")"]),
                _ => parts.push(word),
            }
        }
    }
    let mut parts = Vec::new();
    if is_sheet {
        parts.push(["j ", "@media "][rng.usize(..2)]);
        words(rng, &mut parts);
        parts.push("{");
    }
    for _ in 0..rng.usize(..3) {
        parts.extend([["k", "--l", "*m"][rng.usize(..3)], ":"]);
        if rng.usize(..8) > 0 {
            words(rng, &mut parts);
        }
        parts.push([";", ";", ";;", ""][rng.usize(..4)]);
    }
    parts.extend(is_sheet.then_some("}"));
    parts.iter().flat_map(|part| [part, BLANKS[rng.usize(..BLANKS.len())]]).collect()
}

/// The tokens that are neither blank nor a semicolon, as another tokenizer reads them.
fn solid_tokens(parser: &mut cssparser::Parser<'_>, all: &mut Vec<String>) {
    use cssparser::Token::*;
    while let Ok(token) = parser.next().cloned() {
        all.extend((token != Semicolon).then(|| format!("{token:?}")));
        if matches!(token, Function(_) | ParenthesisBlock | SquareBracketBlock | CurlyBracketBlock)
        {
            let read = |inner: &mut cssparser::Parser<'_>| {
                solid_tokens(inner, all);
                Ok::<_, cssparser::ParseError<()>>(())
            };
            parser.parse_nested_block(read).unwrap();
        }
    }
}

#[test]
fn soup_keeps_its_tokens_and_settles() {
    let tokens_of = |document: &Document| {
        let holder = document.select_one(&"style, p".parse().unwrap()).unwrap();
        let css = holder.attribute("style").unwrap_or_else(|| holder.text_content());
        let mut all = Vec::new();
        solid_tokens(&mut cssparser::Parser::new(&css), &mut all);
        all
    };
    let (mut rng, mut changed) = (Rng::with_seed(1), 0);
    for round in 0..1500 {
        let css = css_soup(&mut rng, round % 3 > 0);
        let html = if round % 3 > 0 { sheet(&css) } else { format!("<p style=\"{css}\">") };
        let html = if round % 5 == 0 { html.replace('\n', "\r\n") } else { html };
        let formatter = formatter().width(rng.usize(10..40)).indent(rng.usize(..3));
        let expected = tokens_of(&Document::parse(&*html).unwrap());
        for result in [
            settled(&html, |it| minifier().scrub_with_report(it)),
            settled(&html, |it| formatter.format_with_report(it)),
        ] {
            assert_eq!(tokens_of(result.document()), expected, "{html:?}");
            // The comparison of tokens is a net, into which nothing should fall.
            let is_net = |it: &crate::LeftAlone| it.to_string().contains("would change the page");
            assert!(!result.left_alone().iter().any(is_net), "{html:?}");
            changed += usize::from(result.left_alone().is_empty());
        }
    }
    assert!(changed > 2000, "only {changed} were well-formed");
}

#[test]
fn json_is_judged_as_serde_judges_it() {
    const PARTS: [&str; 18] = [
        "{", "}", "[", "]", "[", "]", ",", ",", ":", "\"a\":", "\"\\n\"", "\"\\x\"", "0", "-1",
        ".5", "e2", "null", " ",
    ];
    let (mut rng, mut valid) = (Rng::with_seed(1), 0);
    for _ in 0..100_000 {
        let json: String = (0..rng.usize(..7)).map(|_| PARTS[rng.usize(..PARTS.len())]).collect();
        let verdict = serde_json::from_str::<serde_json::Value>(&json);
        if !verdict.as_ref().is_err_and(|it| it.to_string().contains("out of range")) {
            assert_eq!(super::json::tokens(&json).is_ok(), verdict.is_ok(), "{json}");
            valid += usize::from(verdict.is_ok());
        }
    }
    assert!(valid > 1000);
}

#[test]
fn work_is_linear() {
    for pattern in [
        "<style>|*a{ |*} |</style>",
        "<style>a{b:|*c( |*) |}</style>",
        "<style>a{b:|*c#, |d}</style>",
        "<style>|*/*! a */ |</style>",
        "*<style>a { b: c }</style>",
        "<style>|*[style*=a#]{}|</style>|*<p style='a: b'>",
        "<svg>|*<style> a{} ",
        "<script type=importmap>|*[ |*] |</script>",
    ] {
        assert_linear(pattern, "styles", |html| {
            let document = Document::parse(html).unwrap();
            minifier().scrub(&document).unwrap();
            formatter().format(&document).unwrap();
        });
    }
}
