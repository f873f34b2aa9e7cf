//! In the pages here, `|` is the cursor, and `[` `]` mark the spans of an answer.

use super::*;
use crate::check::{Checker, Rule};
use crate::tests::growth::assert_linear;
use crate::tests::soup::soups;

mod completion;

fn at(page: &str) -> (Document, usize) {
    (Document::parse(page.replacen('|', "", 1)).unwrap(), page.find('|').unwrap())
}

fn marked(document: &Document, spans: impl IntoIterator<Item = Range<usize>>) -> String {
    let mark = |span: Range<usize>| Change {
        text: format!("[{}]", &document.source()[span.clone()]),
        span,
    };
    Change::apply(&spans.into_iter().map(mark).collect::<Vec<_>>(), document.source())
}

#[test]
fn matching_tags_are_those_that_were_meant() {
    for (page, expected) in [
        ("<d|iv><div></div></div>", "<[div]><div></div></[div]>"),
        ("<div><b>|</b></div>", "<div><[b]></[b]></div>"),
        ("<b><i>a</b></|i>", "<b><[i]>a</b></[i]>"),
        ("<div|>a</dvi>", "<[div]>a</[dvi]>"),
        ("<br|>", "<[br]>"),
        ("<p cl|ass=a></p>", "<p class=a></p>"),
        ("<div|>\n  <div>\n    a\n</div>", "<[div]>\n  <div>\n    a\n</[div]>"),
        ("<a href=\"x>a</a> <a| href=\"y\">b</a>", "<a href=\"x>a</a> <[a] href=\"y\">b</[a]>"),
        (
            "{% if a %}{% if b %}{% endif %}{% el|se %}{% endif %}",
            "[{% if a %}]{% if b %}{% endif %}[{% else %}][{% endif %}]",
        ),
        ("<p id=a><label for=|a>", "<p id=[a]><label for=[a]>"),
    ] {
        let (document, cursor) = at(page);
        assert_eq!(marked(&document, matching(&document, cursor)), expected);
    }
}

const BRANCHED: &str = "{% if a %}<d|iv class=a>{% else %}<div>{% endif %}x</div>";

#[test]
fn only_equal_names_that_are_the_whole_pair_are_linked() {
    let linked = |page| {
        let (document, cursor) = at(page);
        linked_names(&document, cursor).map(|names| marked(&document, names))
    };
    assert_eq!(linked("<my-card|>a</my-card>").unwrap(), "<[my-card]>a</[my-card]>");
    assert_eq!(
        linked("{% if a %}<b|>{% endif %}x{% if a %}</b>{% endif %}").unwrap().matches('[').count(),
        2
    );
    for page in
        ["<div|>a</dvi>", "<DIV|>a</div>", "<ul><li|>a</ul>", "<h|{{ n }}>a</h{{ n }}>", BRANCHED]
    {
        assert_eq!(linked(page), None, "{page}");
    }
}

fn renamed(page: &str, new: &str) -> Result<(String, Option<String>), String> {
    let (document, cursor) = at(page);
    rename(&document, cursor, new)
        .map(|it| (Change::apply(&it.changes, document.source()), it.warning))
}

#[test]
fn an_element_is_renamed_in_both_tags() {
    assert_eq!(renamed("<div a>x</d|vi>", "nav").unwrap().0, "<nav a>x</nav>");
    assert!(renamed(BRANCHED, "nav").unwrap_err().contains("several branches"));
    assert!(renamed("<b|></b>", "a b").unwrap_err().contains("only letters"));
    assert!(renamed("<b|></b>", "1a").unwrap_err().contains("starts with a letter"));
    assert!(renamed("<b>te|xt</b>", "a").unwrap_err().contains("only an element or an id"));
    let (document, cursor) = at("<b>x</b|>");
    assert_eq!(renamed_span(&document, cursor), Ok(6..7));
}

#[test]
fn an_id_is_renamed_with_its_references() {
    let page = "<p id=caf|é><a href='#caf%C3%A9' title=café aria-owns='x\r\ncafé cafés'></a>\
        <svg><use href=#café fill='url(#café)'/></svg><i data-bs-target=#café data-x=café></i>\
        <a href=b.html#café></a><label for='café{{ n }}'>";
    let expected = "<p id=tea><a href='#tea' title=café aria-owns='x\r\ntea cafés'></a>\
        <svg><use href=#tea fill='url(#tea)'/></svg><i data-bs-target=#tea data-x=café></i>\
        <a href=b.html#café></a><label for='café{{ n }}'>";
    assert_eq!(renamed(page, "tea"), Ok((expected.into(), None)));
    assert_eq!(renamed("<p id=|a>\n<p id=b>", "b").unwrap_err(), "line 2 already has the id b");
    let warning = renamed("<p id=|a><style>#ab {}\n#a {}</style>", "b").unwrap().1;
    assert!(warning.unwrap().contains("line 2"));
}

#[test]
fn a_reference_finds_its_target_in_every_branch() {
    let (document, cursor) =
        at("<a href=|#x></a>{% if a %}<div id=x>{% else %}<div id='x'>{% endif %}</div>");
    let targets = mentions(&document, cursor).into_iter().filter(|it| it.is_target);
    assert_eq!(
        marked(&document, targets.map(|it| it.span)),
        "<a href=#x></a>{% if a %}<div id=[x]>{% else %}<div id='[x]'>{% endif %}</div>"
    );
    assert_eq!(anchor(&Document::parse("<a name='a b'>").unwrap(), "a%20b"), Some(9..12));
}

#[test]
fn urls_are_found_past_a_mistake_and_not_in_template_syntax() {
    let page = "<base href=/b/><!-- x -- ><img srcset='a.png, b&amp;.png 2x'><a href='{{ u }}'></a>\
        <style>p { background: url( 'c.png' ) }</style>";
    let found = urls(&Document::parse(page).unwrap());
    let all: Vec<_> = found.all.iter().map(|(span, url)| (&page[span.clone()], &**url)).collect();
    assert_eq!(all, [("a.png", "a.png"), ("b&amp;.png", "b&.png"), ("c.png", "c.png")]);
    assert_eq!(found.base.unwrap(), "/b/");
}

#[test]
fn the_outline_is_that_of_the_tree_that_was_meant() {
    let page = "<main id=top class='a {{ b }} c'>\n  <div>\n    <h1>Leek &amp; <b>{{ x }}</b></h1>\n  <p>a</p>\n</main>";
    let line =
        |it: Symbol| format!("{}{} {}", " ".repeat(it.depth), it.name, it.text.unwrap_or_default());
    let lines: Vec<_> = symbols(&Document::parse(page).unwrap()).into_iter().map(line).collect();
    assert_eq!(lines, ["main#top.a.c ", " div ", "  h1 Leek & {{ x }}", "   b ", " p "]);
}

#[test]
fn elements_comments_regions_and_branches_fold() {
    let page = "<!-- #region -->\n<ul>\n  <li>a\n    b\n</ul>\n<!-- #endregion -->\n<!--\n-->\n\
        {% if a %}\nx\n{% else %}\ny\n{% endif %}\n<script>\na\n</script>";
    for line_end in ["\n", "\r\n", "\r"] {
        let found = folds(&Document::parse(page.replace('\n', line_end)).unwrap());
        let found: Vec<_> = found.iter().map(|it| (it.first_line, it.last_line, it.kind)).collect();
        use FoldKind::{Code, Comment, Region};
        let expected = [
            (1, 6, Region),
            (2, 4, Code),
            (3, 4, Code),
            (7, 8, Comment),
            (9, 10, Code),
            (11, 12, Code),
            (14, 15, Code),
        ];
        assert_eq!(found, expected);
    }
}

#[test]
fn a_selection_grows_outwards() {
    let (document, cursor) = at("<p> {% if a %}<b class='x y|z'>c</b>{% endif %}! </p>\n");
    let spans = selections(&document, &[cursor]).remove(0);
    let texts: Vec<_> = spans.into_iter().map(|it| &document.source()[it]).collect();
    let block = "{% if a %}<b class='x yz'>c</b>{% endif %}";
    let (content, p) = (format!("{block}!"), format!("<p> {block}! </p>"));
    let inner = ["yz", "x yz", "class='x yz'", "<b class='x yz'>", "<b class='x yz'>c</b>"];
    assert_eq!(texts, [&inner[..], &[block, &content, &p, document.source()]].concat());
}

fn all_rules() -> Checker {
    Rule::all().iter().copied().fold(Checker::new(), Checker::enable)
}

fn silenced(page: &str, pick: fn(Silencers) -> Option<Change>) -> String {
    let document = Document::parse(page).unwrap();
    let found = Checker::new().check(&document);
    Change::apply(&[pick(silencers(&document, &[&found[0]]).remove(0)).unwrap()], page)
}

#[test]
fn a_silencing_comment_adds_no_whitespace_that_shows() {
    let comment = "<!-- tureen-ignore obsolete-element -->";
    let here = |page| silenced(page, |it| it.here).replace(comment, "#");
    assert_eq!(here("<p>\r\n\t<tt>a</tt>"), "<p>\r\n\t#\r\n\t<tt>a</tt>");
    assert_eq!(here("<p>a<tt>b</tt>"), "<p>a#<tt>b</tt>");
    assert_eq!(here("<pre>a\n <tt>b</tt></pre>"), "<pre>a\n #<tt>b</tt></pre>");
    let message = "<p>{% blocktrans %}<tt>b</tt>{% endblocktrans %}</p>";
    assert_eq!(here(message), format!("#\n{message}"));
    assert_eq!(
        silenced("---\na: b\n---\n<!doctype html>\n<p><tt>a</tt>", |it| it.in_file),
        "---\na: b\n---\n<!doctype html>\n<!-- tureen-disable obsolete-element -->\n<p><tt>a</tt>"
    );
}

#[test]
fn a_template_that_extends_another_is_silenced_by_its_own_comment() {
    let page = "{% extends \"b\" %}\n{% block a %}<tt>c</tt>{% endblock %}";
    let after = silenced(page, |it| it.in_file);
    assert_eq!(after, page.replace('\n', "\n{# tureen-disable obsolete-element #}\n"));
    assert!(Checker::new().check(&Document::parse(after).unwrap()).is_empty());
}

#[test]
fn a_reference_that_a_rename_cannot_reach_is_warned_of() {
    for (tag, is_warned) in [
        ("<label for='{% if x %}a{% endif %}'>", true),
        ("<a href='{% if x %}#a{% endif %}'>", true),
        ("<svg><set begin='0s; a.end'/></svg>", true),
        ("<label for='{% if a %}ab{% endif %}' title='{% if x %}a{% endif %}'>", false),
    ] {
        let warning = renamed(&format!("<p id=|a>\n{tag}"), "b").unwrap().1;
        assert_eq!(warning.is_some_and(|it| it.contains("line 2")), is_warned, "{tag}");
    }
}

#[test]
fn every_rule_can_be_silenced_in_its_fixture() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../tureen/tests/fixtures/check");
    let (checker, mut failures) = (all_rules(), Vec::new());
    for rule in Rule::all() {
        let page = std::fs::read(format!("{folder}/{}.html", rule.code())).unwrap();
        let page = String::from_utf8_lossy(&page).into_owned();
        let of_rule = |page: &str| {
            let found = checker.check(&Document::parse(page).unwrap());
            found.into_iter().filter(|it| it.code() == rule.code()).collect::<Vec<_>>()
        };
        let (found, document) = (of_rule(&page), Document::parse(&page).unwrap());
        for ways in silencers(&document, &Vec::from_iter(&found)) {
            let left = |change| of_rule(&Change::apply(&[change], &page)).len();
            let works_here = ways.here.is_none_or(|change| left(change) < found.len());
            if !works_here || ways.in_file.is_none_or(|change| left(change) >= found.len()) {
                failures.push(rule.code());
            }
        }
    }
    assert_eq!(failures, [""; 0]);
}

#[test]
fn every_answer_is_well_formed_at_every_place_in_soup() {
    let holds = |outer: &Range<usize>, inner: &Range<usize>| {
        outer.start <= inner.start && inner.end <= outer.end
    };
    for (number, soup) in soups(41, 40).enumerate() {
        let document = Document::parse(&soup).unwrap();
        let mut open: Vec<Range<usize>> = Vec::new();
        for symbol in symbols(&document) {
            open.truncate(symbol.depth);
            assert!(holds(&symbol.span, &symbol.name_span) && !symbol.name.is_empty(), "{soup:?}");
            assert!(open.last().is_none_or(|outer| holds(outer, &symbol.span)), "{soup:?}");
            open.push(symbol.span);
        }
        folds(&document);
        urls(&document).all.into_iter().for_each(|(span, _)| assert!(soup.get(span).is_some()));
        silencers(&document, &Vec::from_iter(&Checker::new().check(&document)));
        for cursor in (number % 11..=soup.len()).step_by(11).filter(|&it| soup.is_char_boundary(it))
        {
            let span = completions(&document, cursor).span;
            assert!(
                holds(&span, &(cursor..cursor)) && !soup[span].contains(['\r', '\n']),
                "{soup:?}"
            );
            let steps = selections(&document, &[cursor]).remove(0);
            assert!(steps.windows(2).all(|it| holds(&it[1], &it[0])), "{soup:?}");
            marked(&document, matching(&document, cursor));
            marked(&document, hover(&document, cursor).map(|it| it.span));
            _ = rename(&document, cursor, "a").map(|it| Change::apply(&it.changes, &soup));
        }
    }
}

#[test]
fn answers_are_linear() {
    for pattern in ["*<h1 id=a>\n", "<p|* for=a|>", "*{% if a %}<div>|*{% endif %}"] {
        assert_linear(pattern, "assist", |html| {
            let document = Document::parse(html).unwrap();
            let cursor = document.source().len() - 1;
            let names = symbols(&document).into_iter().map(|it| it.name.len());
            crate::probe::steps(names.sum::<usize>() + folds(&document).len());
            crate::probe::steps(selections(&document, &[cursor])[0].len());
            completions(&document, cursor);
            matching(&document, 9);
            urls(&document);
        });
    }
}
