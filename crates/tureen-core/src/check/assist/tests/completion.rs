//! Completion and hover.

use super::super::*;
use super::at;

fn labels(page: &str) -> Vec<String> {
    let (document, cursor) = at(page);
    completions(&document, cursor).all.into_iter().map(|it| it.label).collect()
}

/// The page after the completion with this label is taken.
fn completed(page: &str, label: &str) -> String {
    let (document, cursor) = at(page);
    let Completions { span, all } = completions(&document, cursor);
    let chosen =
        all.iter().find(|it| it.label == label).unwrap_or_else(|| panic!("{page}: {all:?}"));
    let text = [label, chosen.suffix.0, chosen.suffix.1].concat();
    Change::apply(&[Change { span, text }], document.source())
}

#[test]
fn the_end_tag_is_that_of_the_innermost_open_element() {
    for (page, expected) in [
        ("<div><span>a</|", &["/span"][..]),
        ("<div>\n  <My-Card>a</|\n</div>", &["/My-Card"]),
        ("<div><b>a</b><br></d|", &["/div"]),
        ("<ul><li><p>a</|", &["/p", "/li", "/ul"]),
        ("<div><script>a < b</|", &["/script"]),
        ("<p>{% if a %}<b>{{ x }}</|{% endif %}</p>", &["/b"]),
        ("<div><span class=a>|</div>", &["</span"]),
        ("<div><span>|</span></div>", &[]),
        ("<div>\n  <span>lost\n  <p>a</p>\n</|", &["/div"]),
        ("<div>\n  <nav>\n    <p>a</p>\n  </|\n</div>", &["/nav"]),
        ("a</|", &[]),
    ] {
        assert_eq!(labels(page), expected, "{page}");
    }
    assert_eq!(completed("<div><b>a</|</div>", "/b"), "<div><b>a</b></div>");
    assert_eq!(completed("<section>a</s|ec>", "/section"), "<section>a</section>");
    assert_eq!(completed("<section>a<|", "/section"), "<section>a</section>");
}

#[test]
fn nothing_is_offered_where_no_markup_is_typed() {
    for page in [
        "<p>so|up</p>",
        "<p>a < |b</p>",
        "<p><!-- <| --></p>",
        "<script>if (a <|b) {}</script>",
        "<textarea><p |</textarea>",
        "<p {% if | %}>",
        "<p title='<|'>",
        "<p class='a'|>",
        "<p></p |>",
        "|",
    ] {
        assert_eq!(labels(page), [""; 0], "{page}");
    }
}

#[test]
fn ids_are_those_that_the_attribute_may_name() {
    let page = "<input id=a><p id=b><datalist id=c></datalist><a name=d></a><i id='{{ e }}'></i>";
    let labels = |tag: &str| labels(&format!("{tag}\n{page}"));
    assert_eq!(labels("<input list=\"|"), ["c"]);
    assert_eq!(labels("<a href='#|'>"), ["#a", "#b", "#c", "#d"]);
    assert_eq!(labels("<p aria-describedby='b |'>"), ["a", "c"]);
    assert_eq!(completed("<a href='#x|y'></a><p id=top>", "#top"), "<a href='#top'></a><p id=top>");
}

fn hovered(page: &str) -> Option<String> {
    let (document, cursor) = at(page);
    hover(&document, cursor).map(|it| it.markdown)
}

#[test]
fn hover_tells_of_elements_and_rules() {
    assert_eq!(hovered("<P>a</|P>").unwrap(), "`<p>`: A paragraph.");
    assert_eq!(hovered("<t|t>").unwrap(), "`<tt>` is obsolete: use `<code>`, `<kbd>` or CSS.");
    assert!(
        hovered("<!-- tureen-ignore dupl|icate-id -->").unwrap().starts_with("**duplicate-id**")
    );
    for page in ["<p>so|up", "<!-- dupl|icate-id -->", "<my-|card>", "<svg><ti|tle>"] {
        assert_eq!(hovered(page), None, "{page}");
    }
}

/// Asserts that each name is offered, and that each name after a `!` is not.
fn assert_offers(cases: &[(&str, &str)]) {
    for (page, names) in cases {
        let labels = labels(page);
        for name in names.split(' ') {
            let is_offered = labels.iter().any(|it| it == name.trim_start_matches('!'));
            assert_eq!(is_offered, !name.starts_with('!'), "{name} in {page}: {labels:?}");
        }
    }
}

#[test]
fn elements_are_those_that_may_stand_there() {
    assert_eq!(labels("<ul><|</ul>"), ["li", "script", "template"]);
    assert_offers(&[
        ("<p>a<|</p>", "span svg !div !li !font !area !/p"),
        ("<div><p>a<|</div>", "span div /p !li"),
        ("<ul><li>a<l|\n</ul>", "li div !td"),
        ("<ul><li>a<|</li></ul>", "div !li"),
        ("<div><a href=a><|</a></div>", "div !a !button"),
        ("<span><a href=a><|</a></span>", "b !div"),
        ("<button><|", "span !input !meta"),
        ("<div itemscope><|", "meta"),
        ("<div>\n  <span>lost\n  <|\n</div>", "div"),
        ("<div>\n  <span>open\n    <|\n</div>", "b !div"),
        ("<ul>\n<li>a</li>\n<|", "li !div"),
        ("{% if a %}<form>{% else %}<|{% endif %}</form>", "form"),
        ("{% if a %}<ol>{% else %}<ul><|{% endif %}", "li !div"),
        ("{% if a %}<form>{% else %}<form>{% endif %}<|</form>", "div !form"),
        ("<form><div><|", "input !form"),
        ("<table><tr><td>a<|</table>", "td tr tbody p !caption"),
        ("<table><|<thead></thead></table>", "caption colgroup !thead !tbody !div"),
        ("<details><summary>a</summary><|</details>", "p !summary"),
        ("<details><su|mmary>a</summary></details>", "summary"),
        ("<html><head><title>a</title><|</head></html>", "meta link !title !div !body"),
        ("<html><head></head><|</html>", "body !head !div"),
        ("{% block a %}<|{% endblock %}", "li td div html"),
        ("<ul>{% for a in b %}<|{% endfor %}</ul>", "li !div"),
        ("<div>\n  <a href=\"x>y</a>\n  <select><|\n</div>", "option optgroup !p"),
        ("<svg><|</svg>", "path linearGradient !stop !div"),
        ("<svg><foreignObject><|", "div !path"),
        ("<math><mtable><|", "mtr !mi"),
    ]);
    assert_eq!(completed("<div><sp|x class=a></div>", "span"), "<div><span class=a></div>");
}

#[test]
fn attributes_are_those_that_the_element_takes_and_lacks() {
    assert_offers(&[
        ("<a id=a |>", "href class onclick !id !src !charset"),
        ("<a id=a i|d=b>", "href !id"),
        ("<a hr|ef=a>", "href"),
        ("<div><IMG |\n<p class=a>b</p></div>", "alt class !href"),
        ("<input | type=checkbox>", "checked !maxlength !type"),
        ("<button |>", "role aria-pressed aria-label !aria-checked"),
        ("<div role=checkbox |>", "aria-checked !aria-pressed !role"),
        ("<meta |>", "charset !role !aria-label"),
        ("<input |", "checked maxlength type"),
        ("{% if a %}<ol>{% else %}<ol |>{% endif %}</ol>", "reversed"),
        ("<p title='{{ a > b }}' |>", "lang !title"),
    ]);
    assert_eq!(completed("<a hr|>", "href"), "<a href=\"\">");
    assert_eq!(completed("<a hr|ef='a'>", "href"), "<a href='a'>");
    assert_eq!(completed("<input req|", "required"), "<input required");
}

#[test]
fn values_are_the_attribute_s_keywords() {
    assert_eq!(labels("<img loading=\"|\n<p class=\"a\">"), ["lazy", "eager"]);
    assert_offers(&[
        ("<ul role='|'>", "menu tablist !button"),
        ("<p aria-live='|'>", "polite !true"),
        ("<input TYPE=|>", "email !module"),
        ("<script type='|'></script>", "module !email"),
        ("<a rel='noopener |'>", "nofollow !noopener !stylesheet"),
        ("<input type='text |'>", "!email"),
        ("<label for='|'></label><input id=a><p id=b><input id=c type=hidden>", "a !b !c"),
    ]);
    assert_eq!(
        completed("<input type=\"ch|ex\" id=a>", "checkbox"),
        "<input type=\"checkbox\" id=a>"
    );
}

#[test]
fn hover_tells_of_attributes() {
    let scope = "`scope`: The cells that this header is for.\n\nValues: `row`, `col`, `rowgroup`, `colgroup`";
    assert_eq!(hovered("<th SCO|PE=row>").unwrap(), scope);
    assert_eq!(
        hovered("<ol ty|pe=a>").unwrap().lines().next(),
        Some("`type`: The kind of numbering.")
    );
    assert!(hovered("<p data-so|up>").unwrap().starts_with("`data-*`"));
    assert_eq!(hovered("<p hr|ef>"), None);
}

#[test]
fn everything_that_is_offered_is_described() {
    let mut undescribed = std::collections::BTreeSet::new();
    for element in completions(&Document::parse("<").unwrap(), 1).all {
        let page = format!("<{} ", element.label);
        let attributes = completions(&Document::parse(&page).unwrap(), page.len()).all;
        let all = attributes.into_iter().chain([element]);
        undescribed.extend(all.filter(|it| it.description.is_none()).map(|it| it.label));
    }
    assert!(undescribed.is_empty(), "{undescribed:?}");
}

/// The checker is the judge: at any place that it likes, it has nothing against what is offered.
#[test]
fn no_element_that_is_offered_is_reported_as_out_of_place() {
    const ABOUT_ITSELF: [&str; 5] =
        ["missing-attribute", "missing-child", "missing-text", "invalid-date", "table-gap"];
    let places = [
        "<p>|</p>",
        "<ul>|</ul>",
        "<button>|</button>",
        "<div><a href=a>|</a></div>",
        "<dl>|</dl>",
        "<table>|</table>",
        "<select>|</select>",
        "<address>|</address>",
        "<video>|</video>",
        "<svg>|</svg>",
    ];
    let checker = crate::check::Group::Conformance
        .rules()
        .fold(crate::check::Checker::new(), crate::check::Checker::enable);
    let mut reported = Vec::new();
    for place in places {
        for name in labels(&place.replace('|', "<|")) {
            let is_void = crate::spec::ElementName::known(crate::Namespace::Html, &name)
                .is_some_and(|it| it.is_void());
            let element = if is_void { format!("<{name}>") } else { format!("<{name}></{name}>") };
            let found = checker.check(&Document::parse(place.replace('|', &element)).unwrap());
            // The element is bare, and may well lack an attribute or a child.
            let of_place = found.iter().filter(|it| !ABOUT_ITSELF.contains(&it.code()));
            reported.extend(of_place.map(|it| (it.code(), format!("{name} in {place}"))));
        }
    }
    assert_eq!(reported, []);
}
