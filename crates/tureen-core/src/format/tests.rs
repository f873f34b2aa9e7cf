use super::*;
use crate::probe::{Route, with_route};
use crate::tests::growth::{TRAPS, assert_linear};
use crate::tests::soup::soups;
use crate::tests::{corpus, elements};

/// Formats a document, and checks the properties that hold for every one.
fn format_safely(formatter: &Formatter, name: &str, document: &Document) -> Document {
    let once = formatter.format(document).unwrap();
    let plainly = with_route(Route::Plain, || formatter.format(document).unwrap());
    assert!(once.as_bytes() == plainly.as_bytes(), "{name}: the fast paths differ");
    let twice = formatter.format(&once).unwrap();
    let unstable = once
        .source()
        .split_inclusive('\n')
        .zip(twice.source().split_inclusive('\n'))
        .find(|(a, b)| a != b);
    assert!(once.as_bytes() == twice.as_bytes(), "{name}: second pass: {unstable:?}");
    let [before, after] =
        [document, &once].map(|it| Reading::new(it, formatter.xml).unwrap().masked);
    assert!(elements(&before) == elements(&after), "{name}: tree");
    assert!(before.text() == after.text(), "{name}: text");
    let without_whitespace =
        |it: &Document| it.source().split_ascii_whitespace().collect::<String>();
    assert!(
        without_whitespace(document) == without_whitespace(&once),
        "{name}: more than whitespace changed"
    );
    once
}

#[track_caller]
fn check(formatter: &Formatter, before: &str, after: &str) {
    assert_eq!(format_safely(formatter, before, &Document::parse(before).unwrap()).source(), after);
}

#[test]
fn each_case_has_its_expected_layout() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format");
    let inputs = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = inputs.filter(|path| path.extension().unwrap() == "html").collect();
    assert!(!inputs.is_empty());
    for input in inputs {
        let [before, after] =
            [&input, &input.with_extension("out")].map(|it| std::fs::read_to_string(it).unwrap());
        check(&Formatter::new().width(60), &before, &after);
        // A file of CRLF keeps them.
        if before.trim_end().contains('\n') {
            check(
                &Formatter::new().width(60),
                &before.replace('\n', "\r\n"),
                &after.replace('\n', "\r\n"),
            );
        }
    }
}

#[test]
fn faults_that_users_have_reported_in_other_formatters() {
    let width = |columns| Formatter::new().width(columns);
    let code = "<code><b>ladle</b>(<i>size</i>,<i>count</i>);</code>";
    check(&width(20), &format!("<p>{code}</p>"), &format!("<p>\n  {code}\n</p>\n"));

    let opening = "<!--[if gte mso 12]><table width=\"480\"><tr><td><![endif]-->";
    let closing = "<!--[if gte mso 12]></td></tr></table><![endif]-->";
    let laid_out = format!("<div>\n  {opening}\n  <p>Hi</p>{closing}\n</div>\n");
    check(&width(30), &format!("<div>{opening}<p>Hi</p>{closing}</div>"), &laid_out);

    let top = "{% extends \"pot.html\" %}\n{% load spoons %}\n{% block main_course %}\n";
    let [before, after] =
        ["", "  "].map(|indent| format!("{top}{indent}<p>Ready</p>\n{{% endblock %}}\n"));
    check(&width(52), &before, &after);

    let laid_out = "<ul>\n  <li><i class=\"icon-pot\"></i></li>\n  <li></li>\n</ul>\n";
    check(&width(80), "<ul><li><i class=\"icon-pot\"></i></li><li></li></ul>", laid_out);
}

#[test]
fn options_set_the_indentation_and_what_may_change() {
    let page = "<div><p>a</p> <p> b  c </p></div>";
    check(&Formatter::new().indent(4), page, "<div>\n    <p>a</p>\n    <p>b c</p>\n</div>\n");
    check(&Formatter::new().tabs(true), page, "<div>\n\t<p>a</p>\n\t<p>b c</p>\n</div>\n");
    check(
        &Formatter::new().whitespace(Whitespace::Strict),
        page,
        "<div><p>a</p>\n  <p> b c </p></div>",
    );
    check(
        &Formatter::new().xml(true),
        "<div><div/><p><![CDATA[a  >  b]]></p></div>",
        "<div>\n  <div/>\n  <p><![CDATA[a  >  b]]></p>\n</div>\n",
    );
    check(&Formatter::new(), " \n", "");
    check(&Formatter::new(), "\u{FEFF}\n<p>a", "\u{FEFF}<p>a\n");
}

#[test]
fn what_a_template_engine_reads_is_kept() {
    let front_matter = "---\ntitle:  a\nlayout: b\n---\n";
    check(
        &Formatter::new(),
        &format!("{front_matter}<p> a</p>"),
        &format!("{front_matter}<p>a</p>\n"),
    );
    // PHP swallows a newline after `?>`.
    check(
        &Formatter::new().width(9),
        "<p><?= $a ?> <?= $b ?></p>",
        "<p>\n  <?= $a ?> <?= $b ?>\n</p>\n",
    );
}

#[test]
fn code_in_the_blocks_of_a_template_is_kept() {
    for block in [
        "<%= javascript_tag do %>\n  // set up\n  init();\n<% end %>",
        "{% highlight python %}\ndef a():\n    return 1\n{% endhighlight %}",
        "{% block extra_js %}\n$('#a').html('<p>x   y</p>');\n{% endblock %}",
        "{# tureen-fmt-ignore #}\n  {% mine %}a\n   b{% endmine %}",
        "<!-- tureen-fmt-ignore -->\n  {% mine %}a\n   b{% endmine %}",
    ] {
        let formatted = format!("<div>\n  {block}\n</div>\n");
        check(&Formatter::new(), &format!("<div>\n{block}\n</div>"), &formatted);
    }
    let markup = "{% block js %}\n  <script></script>\n{% endblock %}\n";
    check(&Formatter::new(), &markup.replace("  ", ""), markup);
}

#[test]
fn whitespace_that_would_change_the_tree_is_not_added() {
    let page = "<div><p><b>x</p><p>y</p></b></div><hr>";
    let formatted = format_safely(&Formatter::new(), page, &Document::parse(page).unwrap());
    assert!(formatted.source().starts_with("<div>\n  <p>"), "{}", formatted.source());
    assert!(formatted.source().contains("</p><p>y"), "{}", formatted.source());
}

#[test]
fn a_tag_that_lacks_a_quote_or_its_bracket_is_copied_and_reported() {
    let of_href = "the value of `href` lacks its closing quote";
    for (tag, lack) in [
        (r#"<a href="/soup class="leek and ale" id="b">"#, of_href),
        ("<a href='/soup title = ' leek and ale'>", of_href),
        (r#"<a href="/soup src="a?b=c" id="d e">"#, of_href),
        (r#"<a href="/soup>Top</a> <input id="q r" type="search">"#, of_href),
        (r#"<a href="/soup>She said "leek and ale"<br>"#, of_href),
        (r#"<a id="b" title="soup class="leek and ale">"#, "`title` lacks its closing quote"),
        ("<a b\u{202E}='/soup title='leek and ale'>", "a value lacks its closing quote"),
        (r#"<a href="/soup" Leek and ale<br>"#, "its `>`"),
    ] {
        let page = format!("<ul><li>a</li></ul>{tag}\n");
        check(&Formatter::new().width(20), &page, &format!("<ul>\n  <li>a</li>\n</ul>\n{tag}\n"));
        let rewritten =
            Formatter::new().width(20).format_with_report(&Document::parse(&*page).unwrap());
        let [place] = rewritten.as_ref().unwrap().left_alone() else { panic!("{tag}") };
        assert_eq!(&page[place.span()], tag);
        assert!(place.to_string().ends_with(lack) && !place.gave_up(), "{tag}: {place}");
    }
    check(
        &Formatter::new().width(20),
        r#"<a href="?a=" title="b > c" id="d"class="e">"#,
        "<a\n  href=\"?a=\"\n  title=\"b > c\"\n  id=\"d\"\n  class=\"e\">",
    );
}

#[test]
fn a_sound_tag_is_not_taken_for_one_that_lacks_a_quote() {
    for tag in [
        r#"<div   x-show="count > 0"{% if a %} hidden{% endif %} class="b">"#,
        r#"<div   data-action="click->menu#open"<%= " hidden" if a %>>"#,
        r#"<div   class="[&>li]:mt-2"id=menu>"#,
        r#"<div   data-to="/p?q=" onclick=go('x')>"#,
    ] {
        let document = Document::parse(format!("{tag}x</div>")).unwrap();
        let rewritten = Formatter::new().format_with_report(&document).unwrap();
        assert!(rewritten.left_alone().is_empty(), "{tag}");
        assert!(!rewritten.document().source().contains("<div   "), "{tag}");
    }
}

#[test]
fn prose_is_wrapped_alike_word_by_word_and_many_words_at_once() {
    let words = ["a", "leek", "minestrone-and-more", "é", "&amp;", "&#8203;", "<b>", "</b>", "<p>"];
    let mut random = fastrand::Rng::with_seed(52);
    for _ in 0..1000 {
        let mut html = String::new();
        for _ in 0..random.usize(..60) {
            let variety = if random.u8(..4) == 0 { words.len() } else { 3 };
            html += words[random.usize(..variety)];
            html += ["", "  ", "\n", " \n"].get(random.usize(..20)).unwrap_or(&" ");
        }
        let formatter = Formatter::new().width(random.usize(..60));
        format_safely(&formatter, &html, &Document::parse(&*html).unwrap());
    }
}

#[test]
fn a_zero_width_space_is_known_in_every_spelling() {
    for space in ["&#8203", "&#x0200b;", "&NegativeThinSpace;"] {
        let html = format!("<p>Leek{space} soup <i>and</i> {space} more</p>");
        format_safely(&Formatter::new().width(4), space, &Document::parse(html).unwrap());
    }
}

#[test]
fn an_ignored_element_with_no_end_tag_settles() {
    let html = "<table><!-- tureen-fmt-ignore --><td>a<tr><td>b</table>";
    format_safely(&Formatter::new(), html, &Document::parse(html).unwrap());
}

#[test]
fn odd_neighbours_keep_their_text_and_settle() {
    for html in [
        "<table>\u{200B}<tr><td>a</td></tr><i> leek and potato soup</i></table>",
        "\u{200B}\0<b> minestrone-and-more-besides</b>",
        "<div>leek and potato<i>x</i aaaaaaaaaa b/>soup and ale<a",
        "{% if a %}<math><mtd>b<math><mi>c</mi></math></mtd></math>{% endif %}",
        "<p><i <% >a</i><div><i % >b</i><div>c",
    ] {
        format_safely(&Formatter::new().width(20), html, &Document::parse(html).unwrap());
    }
}

#[test]
fn a_template_whose_blocks_cross_its_elements_settles() {
    let html = "{{ if .A }}<div>a{{ end }}</div>";
    format_safely(&Formatter::new(), html, &Document::parse(html).unwrap());
}

#[test]
fn soup_keeps_its_text_and_settles() {
    let formatters = [
        Formatter::new(),
        Formatter::new().width(24),
        Formatter::new().width(40).whitespace(Whitespace::Strict),
    ];
    for (html, formatter) in soups(51, 6000).zip(formatters.iter().cycle()) {
        format_safely(formatter, &format!("{html:?}"), &Document::parse(&*html).unwrap());
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_corpus_keeps_its_text_and_settles() {
    for (name, bytes) in corpus() {
        let document = Document::parse_bytes(bytes).unwrap();
        let formatted = format_safely(&Formatter::new(), &name, &document);
        format_safely(&Formatter::new().width(60).tabs(true), &name, &formatted);
        assert!(!Formatter::new().format_with_report(&document).unwrap().gave_up(), "{name}");
    }
}

#[test]
fn formatting_is_linear() {
    let own = [
        "*word ",
        "*<b>a</b>",
        "*{% if a %}\n|*{% endif %}\n",
        "*{% if a %}<div>|*{% endif %}",
        "<p|* a#=1|>",
        "<style>.z{display:inline}</style><p><b class='|*a |'>|*<p>x",
    ];
    for pattern in TRAPS.iter().take(20).chain(&own) {
        assert_linear(pattern, "fmt", |html| {
            let formatted = Formatter::new().format(&Document::parse(html).unwrap()).unwrap();
            crate::probe::steps(formatted.source().len() / 8);
        });
    }
}

#[test]
fn simple_widths_are_those_of_the_full_tables() {
    for character in '\0'..='\u{FFFF}' {
        if let Some(width) = super::atoms::simple_width(character) {
            let twice = format!("{character}{character}");
            assert_eq!(unicode_width::UnicodeWidthStr::width(&*twice), 2 * width, "{character:?}");
        }
    }
}
