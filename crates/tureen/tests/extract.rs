//! Links and addresses in a page.

use tureen::Document;
use tureen::address::Extractor;

/// Each candidate's value or reason, and its source.
fn finds(page: &str) -> Vec<(String, &str)> {
    let finds = Document::parse(page).unwrap().extract_candidates(&Extractor::new());
    let verdicts = finds.iter().map(|it| it.value().or(it.reason().map(|it| it.code())).unwrap());
    verdicts.map(String::from).zip(finds.iter().map(|it| &page[it.span()])).collect()
}

fn check(page: &str, expected: &[(&str, &str)]) {
    let expected: Vec<_> = expected.iter().map(|&(value, source)| (value.into(), source)).collect();
    assert_eq!(finds(page), expected, "{page}");
}

#[test]
fn references_and_inline_tags_are_read_through() {
    // This reference is as long as the two characters that it gives.
    assert_eq!(finds("&ngE;a@b.test")[0].1, "&ngE;a@b.test");
    check("x\r\n&#97;nn&commat;a.tes&#116;&gt;", &[("ann@a.test", "&#97;nn&commat;a.tes&#116;")]);
    check("<b>ann</b><!---->@<wbr>a.test</i>.", &[("ann@a.test", "ann</b><!---->@<wbr>a.test")]);
    check("www.a.test/?b&amp;c&nbsp;d", &[("http://www.a.test/?b&c", "www.a.test/?b&amp;c")]);
    check("a@<i hidden>x</i>b.test", &[("a@b.test", "a@<i hidden>x</i>b.test")]);
}

#[test]
fn blocks_and_breaks_part_words() {
    for page in [
        "<p>to</p>a@b.test<div>x</div>",
        "to<br>a@b.test<img>x",
        "<table><td>to<td>a@b.test<td>x",
        "<select><button><selectedcontent></button><option>a@b.test<option>x</select>",
        "<details><summary>to</summary>a@b.test</details>x",
    ] {
        check(page, &[("a@b.test", "a@b.test")]);
    }
}

#[test]
fn what_no_reader_sees_is_left_out() {
    let page = "<title>a@b.test</title><style>@import 'https://a.test'</style><!-- c@d.test -->\
        <script>'e@f.test'</script><img src=https://a.test/b alt=g@h.test>\
        <template><a href=https://a.test>i@j.test</a></template><a href=/k@l.test>";
    check(page, &[]);
}

#[test]
fn link_targets_come_in_source_order() {
    check(
        "a@b.test <a href=' https://a.test/?b&amp;c&copy=1 '>www.c.test</a>\
         <area href='mailto:d&#64;e.test,f@g?subject=h'><a href=https://i@j.test>",
        &[
            ("a@b.test", "a@b.test"),
            ("https://a.test/?b&c&copy=1", "https://a.test/?b&amp;c&copy=1"),
            ("http://www.c.test/", "www.c.test"),
            ("d@e.test", "d&#64;e.test"),
            ("no-dot", "f@g"),
            ("userinfo", "https://i@j.test"),
        ],
    );
    check("<p><a href=https://a.test>x<p>y<p>z", &[("https://a.test/", "https://a.test")]);
}

#[test]
fn moved_text_keeps_its_place() {
    check(
        "<table><td>a@b.test</td>c@d.test",
        &[("a@b.test", "a@b.test"), ("c@d.test", "c@d.test")],
    );
}

#[test]
fn spans_count_the_bytes_of_the_file() {
    let page = b"<meta charset=latin1>\xE9\xE9 a@b.test <a href=mailto:a@B.test>";
    let finds = Document::parse_bytes(&page[..]).unwrap().extract(&Extractor::new());
    assert_eq!(finds.iter().map(|it| &page[it.span()]).collect::<Vec<_>>(), [b"a@b.test"]);
}

#[test]
fn links_and_superscripts_part_words() {
    for page in [
        "<span>Email</span><a href=/x>a@b.test</a>now",
        "to<a href=/x></a>a@b.test<a href=/y>Next</a>",
        "<sup>1</sup>a@b.test<sup>2</sup>",
    ] {
        check(page, &[("a@b.test", "a@b.test")]);
    }
    check("a<a name=x>@b.test</a>", &[("a@b.test", "a<a name=x>@b.test")]);
    check("a<sup hidden>1</sup>@b.test", &[("a@b.test", "a<sup hidden>1</sup>@b.test")]);
}

#[test]
fn a_shortened_target_is_no_second_link() {
    let url = "https://www.a.test/long/page";
    for text in ["https://www.a.test/lo...", "see www.a.test/<b>lo</b>…", "http://a.test/l...age"]
    {
        check(&format!("é<a href={url}>{text}</a>"), &[(url, url)]);
    }
    let other = "https://b.test/lo";
    check(&format!("<a href={url}>{other}...</a>"), &[(url, url), (other, other)]);
}
