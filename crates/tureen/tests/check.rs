//! The checker, through its public API.

use std::path::Path;

use tureen::check::{Checker, Diagnostic, Fix, Group, Rule, Severity};
use tureen::{Document, Parser};

fn check(html: &str) -> Vec<Diagnostic> {
    Checker::new().check(&Document::parse(html).unwrap())
}

fn fixed(checker: &Checker, html: &str) -> String {
    checker.fix(&Document::parse(html).unwrap()).unwrap().source().to_owned()
}

/// Each case has one mistake, and `^` stands where it must be reported.
fn assert_one(code: &str, cases: &[&str]) {
    let wrong = cases.iter().filter_map(|case| {
        let found = check(&case.replace('^', ""));
        let places: Vec<_> = found.iter().map(|it| (it.code(), it.span().start)).collect();
        (places != [(code, case.find('^').unwrap())]).then(|| format!("{case:?}: {places:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

fn assert_clean(cases: &[&str]) {
    let wrong = cases.iter().filter_map(|case| Some(format!("{case:?}: {}", check(case).first()?)));
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn faults_reported_in_other_checkers() {
    let only = |body: &str| {
        let html = format!("<!doctype html><html lang=\"en\"><title>t</title>\n{body}");
        let [found] = &check(&html)[..] else { panic!("{body}") };
        let spans = found.related().iter().map(|it| it.span()).chain([found.span()]);
        (found.clone(), spans.map(|span| html[span].to_owned()).collect::<Vec<_>>())
    };
    let (found, places) = only("<p>You need:\n<ol><li>water</li></ol>\n</p>");
    assert_eq!(found.message(), "the <ol> on line 3 already closed the <p> from line 2");
    assert_eq!(places, ["<p>", "<ol>", "</p>"]);

    let (found, _) = only("<nav lang=\"en\"title=\"Menu\">\nsoups\n</nav>");
    assert_eq!((found.code(), found.line()), ("missing-whitespace-between-attributes", 2));

    let (found, places) = only("<svg><rect width=4 height=4/></svg>");
    assert_eq!(found.message(), "the slash is part of the value \"4/\", so rect is still open");
    assert_eq!(places, ["height=4/"]);
}

#[test]
fn a_missing_end_tag_is_blamed_on_the_element_that_lost_it() {
    assert_one(
        "unclosed-element",
        &[
            "<div>\n  ^<div>\n    <p>a</p>\n  <div>\n    b\n  </div>\n</div>",
            "<div>\r\n\t<div>\r\n\t\t^<DIV>a\r\n\t\t<div>b</div>\r\n\t</div>\r\n</div>",
            "<div id=a>\n<div id=b>\n^<div id=c>\nx\n</div><!-- #b -->\n</div><!-- #a -->",
            "<div class=list>^<div class=card>a<div class=card>b</div></div>",
            "<ul>\n  <li>a\n    ^<ul>\n      <li>b</li>\n  </li>\n  <li>c</li>\n</ul>",
            "<div>\n  ^<table>\n    <tr><td>a</td></tr>\n  <p>b</p>\n</div>",
            "<nav>\n  ^<a href=a>a\n  <a href=b>b</a>\n</nav>",
            "<div>\n  ^<h2>a\n  <h3>b</h3>\n</div>",
            "<div>\n  ^<form>\n    <input>\n  <form>\n    <input>\n  </form>\n</div>",
            "<p>^<svg><path/><b>a</b></p>",
            "<ul><li>^<b>a<li>b</ul>",
            "<!doctype html><head>^<title>a\n<meta charset=utf-8></head><body><p>b</p></body>",
            "<div>^<script src=a.js>\n<p>a</p></div>\n<script>b()</script>",
            "<div>\n^<style>\na { color: red }\n<p>a</p>\n</div>",
            "<form>^<textarea>a\n<button>b</button></form>",
            "{% block a %}\n<div>\n  ^<div>\n    {{ b }}\n</div>\n{% endblock %}",
            "<ul>{% for a in b %}<li>^<span>{{ a }}</li>{% endfor %}</ul>",
            "<div>{% if a %}<b>a</b>{% else %}^<i>b{% endif %}</div>",
        ],
    );
}

#[test]
fn several_mistakes_are_each_found() {
    let card = "  <div class=card>\n    <div class=body>\n      a\n  </div>\n";
    let html = format!("<div>\n{}</div>\n</span>", card.repeat(5));
    let lines: Vec<_> = check(&html).iter().map(Diagnostic::line).collect();
    assert_eq!(lines, [3, 7, 11, 15, 19, 23]);
}

#[test]
fn what_a_page_repeats_shows_the_lost_end_tag_where_nothing_is_indented() {
    let card = "<div class=card>\n<div class=photo>\n<img src=a>\n</div>\n\
        <div class=text>\n<p>Leek</p>\n</div>\n</div>\n";
    let broken = card.replacen("</div>\n", "", 1);
    let html = format!("<div class=menu>\n{}{broken}{}</div>", card.repeat(3), card.repeat(3));
    let lines: Vec<_> = check(&html).iter().map(Diagnostic::line).collect();
    assert_eq!(lines, [1 + 3 * 8 + 2]);
}

#[test]
fn a_guess_says_so_and_is_not_applied() {
    let html = "<div><div><div>a</div></div>";
    let [found] = &check(html)[..] else { panic!() };
    assert!(found.is_guess() && found.message().contains("guess") && !found.related().is_empty());
    assert_eq!(fixed(&Checker::new(), html), html);
}

#[test]
fn one_cause_gives_one_diagnostic() {
    assert_one(
        "stray-end-tag",
        &[
            "<div>\n  <div>\n    a\n    ^</div>\n  </div>\n  <p>b</p>\n</div>",
            "<div><section>a^</div></section></div>",
            "<table><tr><td>a^</div></td></tr></table>",
            "<input>^</input>",
            "<!doctype html><body></body>^</body>",
            "<ul><li>a</li>^</li></ul>",
        ],
    );
    assert_one(
        "misnested-tag",
        &[
            "<b><i><u>a^</b></i></u>",
            "<p><b>a^</p><p>b</b></p>",
            "<div><div><span>a^</div></span></div>",
            "<div><section><div>a^</section></div></div>",
        ],
    );
    assert_one(
        "mismatched-end-tag",
        &[
            "<div><div>a^</dvi></div>",
            "<h1>a^</h2>",
            "<ul><li>a<li>b^</ol>",
            "^<dvi>a</div>",
            "<ul><li>a^</il><li>b</li></ul>",
            "<div><span>a^</div></div>",
            "<p><b>a^<b> b</p>",
            "<p><a href=a>b^<a/> c</p>",
            "<div>\n  <p>a</p>\n^<div>\n",
            "<title>a^<title><p>b",
        ],
    );
    assert_one("already-closed", &["<p><span><div>a</div></span>^</p>", "<p>a<p>b</p>^</p>"]);
    assert_one("missing-whitespace-between-attributes", &["<a^href=\"//a/b\">c</a>"]);
    assert_one("misplaced-element", &["<!doctype html><head>^<img><link></head><body>"]);
    assert_one("unclosed-tag", &["<div>a^</div\n<p>b</p>", "^<div<p>a</p></div>"]);
    assert_one("unclosed-quote", &["<a ^href=\"a class=\"b\">c</a>", "<p><a ^href='a>b</a></p>"]);
    assert_one("invalid-first-character-of-tag-name", &["<div>a^</ div>", "<div>a^< /div>"]);
    assert_one("malformed-comment-end", &["<div><!-- a ^-><p>b</p></div><!-- c -->"]);
    assert_one("misplaced-in-table", &["<table>^<form><tr><td>a</td></tr></form></table>"]);
    assert_one("misplaced-element", &["<div>^<tr><td>a</td></tr><tr><td>b</td></tr></div>"]);
    let slash = "non-void-html-element-start-tag-with-trailing-solidus";
    assert_one(slash, &["<div>^<div/></div>", "^<div/>a</div>", "^<script src=a /><p>b</p>"]);
}

#[test]
fn valid_html_raises_no_alarm() {
    assert_clean(&[
        "",
        "<!doctype html><title>a</title><p>b<p>c<ul><li>d<li><p>e</ul><dl><dt>f<dd>g</dl>",
        "<!doctype html></head><p>a</body></html><!-- b -->",
        "<table><caption>a<col><thead><tr><th>b<tbody><tr><td><table><tr><td>c</tbody></table></table>",
        "<select><optgroup><option>a<optgroup><option>b<hr></select><ruby>a<rt>b<rp>c</ruby>",
        "<br/><svg><title/><a/><![CDATA[<]]><foreignObject><p>a</p></foreignObject><a/></svg>",
        "<math><mi>a</mi><mspace/></math><my-soup></my-soup><path d=''/>",
        "<tr><td>a</td></tr>",
        "<!-- tureen-ignore missing-doctype --><html><p><table><tr><td>a</table></p></html>",
        "<template><td id=a></td></template><p id=a>",
        "<a href=/a/>b</a><a href='?a=1&copy=2'>a & b</a><a href='mailto:?subject=a'>c</a>",
        "<script>document.write('<div><script src=a><\\/script>')</script><!-- a -> b -->",
        "<title>The <title> element</title><textarea><textarea></textarea>",
        "<p><button><div>a</div></button></p><a href=a><table><tr><td><b>b</b></table></a>",
        "<!doctype html><head><noscript><img src=a></noscript></head>",
    ]);
}

#[test]
fn templates_mail_and_xhtml_raise_no_alarm() {
    assert_clean(&[
        "{% if a<b %}<div class=a id=c>{% else %}<div class=b id=c>{% endif %}a</div>",
        "{% if a %}<a href=\"{% url \"x\" %}\">{% endif %}b{% if a %}</a>{% endif %}",
        "{{#if a}}<a>{{else}}<span>{{/if}}b{{#unless a}}</span>{{else}}</a>{{/unless}}",
        "<div>{{ range .A }}{{ if .B }}</div><div>{{ end }}{{ end }}</div>",
        "<% if a %><b><% else %><b><% end %><%= a < b %></b>",
        "<table><?php foreach ($a->b as $c): ?><tr><td><?= $c ?></td></tr><?php endforeach ?></table>",
        "<?php echo '<div>'; ?>a</div>",
        "<h{{ n }}>a</h{{n}}><{{ tag }} id={{ a }}>b</{{ tag }}>&#{{ a }};",
        "<input {% if a %}class=a{% else %}class=b{% endif %} value=\"a\"{{ b }}>",
        "<p id=\"{{ a }}\"><p id=\"{{ a }}\"><a href=\"http://{{ a }}:{{ b }}\">c</a>",
        "<!doctype html><html><head><?php head() ?></head><body><div id=page>",
        "</div><?php foot() ?></body></html>",
        "{% include 'top.html' %}<html><body></body></html>",
        "<!--[if mso]><table><tr><td><![endif]--><p><o:p></o:p><!--[if mso]></table><![endif]-->",
        "<!--[if !mso]><!-- --><p>a</p><!--<![endif]--><![if !vml]><v:fill/><![endif]>",
        "<a href=\"mailto:*|EMAIL|*\">a</a><a href=\"http://${host}:${port}/\">b</a>",
        "<?xml version=\"1.0\"?><html><script src='a'/><div/><br></br><![CDATA[a]]></html>",
    ]);
}

#[test]
fn sure_fixes_are_applied_and_nothing_else_changes() {
    let cases = [
        ("<div>\r\n\t<DIV>\r\n\t\ta\r\n</div>", "<div>\r\n\t<DIV>\r\n\t\ta\r\n\t</DIV>\r\n</div>"),
        ("<div>\n  <h2>a\n  <p>b</p>\n</div>", "<div>\n  <h2>a</h2>\n  <p>b</p>\n</div>"),
        ("<p>a</p>\n</span>\n<p>b", "<p>a</p>\n<p>b"),
        ("<b><i>a</b></i><div>b</dvi><h1>c</h2>", "<b><i>a</i></b><div>b</div><h1>c</h1>"),
        ("<i class='a' /><!-- b -- >&copy c", "<i class='a'></i><!-- b -->&copy; c"),
        ("<p a='1'b=?c=d a='1'>1 < 2", "<p a='1' b=\"?c=d\">1 &lt; 2"),
        ("<svg><g x=4/></svg>", "<svg><g x=4 /></svg>"),
    ];
    for (broken, mended) in cases {
        assert_eq!(fixed(&Checker::new(), broken), mended);
        assert_eq!(check(mended), []);
    }
    for unsure in ["<p>a <b>b c</p>", "&am</x>p;", "<html>", "<p a=1 a=2>", "?a=1&copy=2"] {
        assert_eq!(fixed(&Checker::new(), unsure), unsure);
    }
}

#[test]
fn spans_and_fixes_are_in_the_files_own_encoding() {
    let utf16 =
        |text: &str| -> Vec<u8> { text.encode_utf16().flat_map(u16::to_le_bytes).collect() };
    let document = Document::parse_bytes(utf16("\u{FEFF}<p>ż<i/>")).unwrap();
    assert_eq!(Checker::new().check(&document)[0].span(), 10..18);
    assert_eq!(Checker::new().fix(&document).unwrap().as_bytes(), utf16("\u{FEFF}<p>ż<i></i>"));

    let stateful =
        Parser::new().encoding("iso-2022-jp").unwrap().parse_bytes(b"\x1B$B$9\x1B(B<i/>").unwrap();
    assert_eq!(Checker::new().fix(&stateful).unwrap().as_bytes(), b"\x1B$B$9\x1B(B<i></i>");
}

#[test]
fn strict_wants_every_end_tag() {
    let strict = Checker::new().strict(true);
    assert_eq!(
        fixed(&strict, "<ul><li><p>a<li>b</ul><br>"),
        "<ul><li><p>a</p></li><li>b</li></ul><br>"
    );
    let error = Document::parse("<p>a</p>\n<p>b").unwrap().as_written_strict().unwrap_err();
    assert_eq!((error.code(), error.line()), ("unclosed-element", 2));
    let tree = Document::parse("<tr><td>a<br/></td></tr>").unwrap().as_written_strict().unwrap();
    assert_eq!(tree.root().children().next().unwrap().name(), "tr");
}

#[test]
fn rules_can_be_silenced() {
    assert_clean(&[
        "<!-- tureen-ignore obsolete-element -- for Outlook --><center><font>a</font></center>",
        "{# tureen-ignore #}\n<div/>",
        "<!-- tureen-disable stray-end-tag, duplicate-id --><p id=a></b><p id=a>",
    ]);
    assert_one(
        "obsolete-element",
        &[
            "<!-- tureen-ignore --><tt>a</tt>^<tt>b</tt>",
            "<!-- tureen-ignore duplicate-id -->^<tt>a</tt>",
            "<!-- tureen-disable --><tt>a</tt><!-- tureen-enable -->^<tt>b</tt>",
        ],
    );
    let lenient = Checker::new().ignore(Rule::from_code("stray-end-tag").unwrap());
    assert_eq!(fixed(&lenient, "</b><i/>"), "</b><i></i>");
}

/// The Nu checker finds the same broken markup, but gives up on the receipt before its line 502.
#[test]
#[ignore = "needs ../shared"]
fn the_errors_in_authored_files_are_the_known_ones() {
    const DOCTYPE: &str = "missing-whitespace-between-doctype-public-and-system-identifiers";
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus/authored");
    let mut errors = Vec::new();
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        let document = Document::parse_bytes(std::fs::read(entry.path()).unwrap()).unwrap();
        let name = entry.file_name().display().to_string();
        let found = Checker::new().xml(name.ends_with(".xhtml")).check(&document);
        let found = found.iter().filter(|it| it.severity() == Severity::Error);
        errors.extend(found.map(|it| format!("{name}:{} {}", it.line(), it.code())));
    }
    errors.sort();
    let known = [
        "email-receipt.html:502 duplicate-attribute",
        &format!("javadoc-allclasses-frame.html:1 {DOCTYPE}"),
        &format!("javadoc-help-doc.html:1 {DOCTYPE}"),
        &format!("javadoc-unclosed-doctype-quote.html:1 {DOCTYPE}"),
        "static-with-mistakes.html:17 unclosed-element",
        "static-with-mistakes.html:19 misnested-tag",
        "static-with-mistakes.html:21 unclosed-quote",
    ];
    assert_eq!(errors, known);
}

#[test]
fn a_less_than_sign_in_prose_is_one_mistake() {
    assert_one("unclosed-tag", &["<p>for i^<n do</p>", "<p>if a^<b then c</p>"]);
    assert_one("unclosed-element", &["<p>List^<String> x</p>", "<p>mail ^<ann@x.org> now</p>"]);
    assert!(check("<p>for i<n do</p>")[0].help().unwrap().contains("&lt;"));
}

#[test]
fn what_has_another_reading_is_not_fixed() {
    for html in [
        "<p>for i<n do</p>",
        "  </main>\n</div>\n<footer>{{ y }}</footer>",
        "<?php /* header */ ?>\n<div class=\"wrap\">\n  <h1>x</h1>",
        "</div>\n<footer>x</footer>\n</body>\n</html>",
        "div class=\"a\">x</div>",
    ] {
        assert!(!check(html).is_empty(), "{html}");
        assert_eq!(fixed(&Checker::new(), html), html);
    }
}

#[test]
fn a_comment_block_of_a_template_is_opaque() {
    assert_clean(&["{% comment %}\nUse <form> here {{ a }}</div>\n{% endcomment %}"]);
    assert!(!check("<h1><h1><h1>x<h1>").is_empty());
}

#[test]
fn a_fix_never_repeats_a_garbled_name() {
    assert_eq!(fixed(&Checker::new(), "<p\u{15}/>a"), "<p\u{15}/>a");
}

#[test]
fn curly_quotes_are_straightened() {
    let pasted = "<p class=“a b” title=‘it’s’>“c”</p>";
    assert_one("curly-quotes", &["<p class=^“a b” id=c>", "<p title=^”a>"]);
    assert_eq!(fixed(&Checker::new(), pasted), "<p class=\"a b\" title=\"it’s\">“c”</p>");
    assert_clean(&["<p title=\"“a”\">"]);
}

#[test]
fn nothing_is_fixed_in_what_an_unclosed_script_takes_in() {
    let html = "<script>a()\n<p>b</p></div>";
    assert_eq!(fixed(&Checker::new(), html), html);
    assert_eq!(fixed(&Checker::new(), "<script>a();<script>"), "<script>a();</script>");
}

#[test]
fn no_end_tag_is_put_into_markup_that_never_ends() {
    for html in ["<li>a<!b", "<li><![CDATA[{{ a }}>", "<li>a<!doctype b [>"] {
        assert_eq!(fixed(&Checker::new().xml(true), html), html);
    }
}

/// With its name mended, the `div` would end the paragraph and leave `</p>` over.
const HARMFUL: &str = "<p><dvi>a</div></p>\n";

fn sure_fixes(checker: &Checker, html: &str) -> usize {
    let found = checker.check(&Document::parse(html).unwrap());
    found.iter().filter_map(Diagnostic::fix).filter(|fix| fix.is_sure()).count()
}

#[test]
fn a_fix_that_causes_an_error_is_withdrawn_and_the_others_apply() {
    let checker = Checker::new();
    for copies in [1, 300] {
        let html = format!("<i/>\n{HARMFUL}&copy b\n").repeat(copies);
        let mended = format!("<i></i>\n{HARMFUL}&copy; b\n").repeat(copies);
        assert_eq!(sure_fixes(&checker, &html), 2 * copies);
        assert_eq!(fixed(&checker, &html), mended);
        assert_eq!((check(&mended).len(), sure_fixes(&checker, &mended)), (copies, 0));
    }
    let lenient = checker.ignore(Rule::from_code("already-closed").unwrap());
    assert_eq!((fixed(&lenient, HARMFUL).as_str(), sure_fixes(&lenient, HARMFUL)), (HARMFUL, 0));
}

#[test]
fn a_fix_that_would_make_template_syntax_is_withdrawn() {
    let html = "<p>{{ a }</b>} &copy b";
    assert_eq!(fixed(&Checker::new(), html), "<p>{{ a }</b>} &copy; b");
}

#[test]
fn a_fix_may_uncover_an_older_error_but_never_raises_the_count() {
    assert_eq!(fixed(&Checker::new(), "<p a=“1” b c b=2>"), "<p a=\"1\" b c b=2>");
    assert_eq!(fixed(&Checker::new(), "<p a=“1” b b=2 b=3>"), "<p a=“1” b b=2 b=3>");
    assert_eq!(fixed(&Checker::new(), "<table><b>a</table>"), "<table><b>a</b></table>");
}

#[test]
fn a_fix_of_several_edits_is_also_one_replacement() {
    let found = check("<b><i>a</b> </i>");
    let fix: &Fix = found[0].fix().unwrap();
    let edits: Vec<_> = fix.edits().iter().map(|it| (it.span(), it.replacement())).collect();
    assert_eq!(edits, [(7..11, "</i>"), (12..16, "</b>")]);
    assert_eq!((fix.span(), fix.replacement()), (7..16, "</i> </b>"));
}

#[test]
fn the_rules_on_by_default_are_those_of_the_first_release() {
    let defaults: Vec<_> = Rule::all().iter().copied().filter(|rule| rule.is_default()).collect();
    assert_eq!(defaults, Rule::all()[..76]);
    assert!(defaults.iter().all(|rule| Some(rule.group()) == Group::from_name("markup")));
}

#[test]
fn fine_urls_outside_href_raise_no_alarm() {
    assert_clean(&[
        "<img srcset='data:image/png;base64,AA== 1x, a,b.png 2x, //a.example/b 3x' src=''>",
        "<p style='background: url(\"data:image/svg+xml,<svg/>\"); mask: url(#a)'>",
        "<a ping='/a https://b.example/' data-src='https://[' href=a>b</a>",
        "<meta property=og:image content='${image}'><img srcset='http://{{ a }}:{{ b }} 2x'>",
    ]);
}
