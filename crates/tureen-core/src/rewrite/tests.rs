use super::splice::Splices;
use super::*;
use crate::reading::Reading;
use crate::source::Span;
use crate::{Case, Document, Formatter, Parser, Scrubber};

/// A pass that replaces each `from` with `to`, whatever that does to the page.
fn replacing((from, to): (&str, &str), page: &Reading<'_>) -> Result<Applied, crate::Error> {
    let mut splices = Splices::default();
    for (at, _) in page.text().match_indices(from) {
        splices.replace(Span::new(at, at + from.len()), to, 0);
    }
    apply(page, splices, MayChange::Nothing)
}

fn replace(html: &str, passes: &[(&str, &str)]) -> Rewritten {
    settle(
        &Document::parse(html).unwrap(),
        passes,
        |it| Reading::new(it, false),
        |_| None,
        replacing,
    )
    .unwrap()
}

#[test]
fn a_withdrawn_change_is_reported_at_its_place_before_and_after() {
    let html = "<p  a>é</p><p  b>one  two</p><p  c>";
    let rewritten = replace(html, &[("  ", " ")]);
    assert_eq!(rewritten.document().source(), "<p a>é</p><p b>one  two</p><p c>");
    let [place] = rewritten.left_alone() else { panic!("{:?}", rewritten.left_alone()) };
    assert_eq!((place.span(), place.span_in_result()), (21..23, 19..21));
    assert!(!rewritten.gave_up());
}

#[test]
fn too_many_unsafe_places_are_given_up_on_aloud() {
    let html = "<p  a>one  two</p>".repeat(600);
    let rewritten = replace(&html, &[("  ", " ")]);
    let last = rewritten.left_alone().last().unwrap();
    assert!(rewritten.gave_up() && last.to_string().starts_with("gave up"));
    assert_eq!(&html[last.span().end..], "two</p>");
    assert_eq!(rewritten.document().root().text_content(), "one  two".repeat(600));
}

#[test]
fn passes_that_undo_each_other_leave_the_file_as_it_was() {
    let rewritten = replace("<p a='b'>", &[("='b'", "=b"), ("=b", "='b'")]);
    assert_eq!(rewritten.document().source(), "<p a='b'>");
    assert!(rewritten.gave_up());
}

#[test]
fn a_file_that_would_be_read_in_another_encoding_is_given_up_on() {
    // With its first comment gone, the second `meta` comes within reach of the encoding prescan.
    let html = format!("<!--{}--><script>'<meta charset=koi8-r>'</script>é", "a".repeat(1024));
    let document = Document::parse_bytes(html.as_bytes()).unwrap();
    let rewritten = Scrubber::new().strip_comments(true).scrub_with_report(&document).unwrap();
    assert_eq!(rewritten.document().source(), html);
    assert!(rewritten.gave_up() && rewritten.left_alone()[0].to_string().contains("encoding"));
}

const PIXEL: &str = "<!doctype html><html><head><noscript><img src=a></noscript><title>b</title>";

#[test]
fn a_head_with_an_image_in_a_noscript_is_laid_out_as_written() {
    let document = Document::parse(format!("{PIXEL}</head><body><p>c</p></body></html>")).unwrap();
    let rewritten = Formatter::new().format_with_report(&document).unwrap();
    assert_eq!(
        rewritten.document().source(),
        "<!doctype html>\n<html>\n  <head>\n    <noscript><img src=a></noscript>\n    \
         <title>b</title>\n  </head>\n  <body>\n    <p>c</p>\n  </body>\n</html>\n"
    );
    assert!(rewritten.left_alone().is_empty());
}

#[test]
fn no_space_comes_after_an_image_that_shows_with_scripts_off() {
    let html = format!("{PIXEL}</head><body>c</body></html>");
    for parser in [Parser::new(), Parser::new().scripting(true)] {
        let formatted = Formatter::new().format(&parser.parse(&*html).unwrap()).unwrap();
        let source = formatted.source();
        assert!(source.contains("</noscript><title>b</title></head><body>c"), "{source}");
    }
}

#[test]
fn a_head_with_an_image_in_a_noscript_gets_its_end_tag() {
    let document = Document::parse(format!("{PIXEL}<body><p>c")).unwrap();
    let rewritten =
        Scrubber::new().case(Case::Upper).close_tags(true).scrub_with_report(&document).unwrap();
    assert_eq!(
        rewritten.document().source(),
        "<!doctype html><HTML><HEAD><NOSCRIPT><IMG SRC=\"a\"></NOSCRIPT><TITLE>b</TITLE></HEAD>\
         <BODY><P>c</P></BODY></HTML>"
    );
}

#[test]
fn a_minified_tree_may_lack_only_the_named_comments_and_hidden_whitespace() {
    let is_same = |old: &str, new: &str| {
        let (old, new) = (Document::parse(old).unwrap(), Document::parse(new).unwrap());
        let gone = Vec::from_iter(old.source().match_indices("<!--gone").map(|it| it.0 as u32));
        let tolerance = Tolerance::Minified(&crate::whitespace::Spacing::new(&old), &gone);
        first_difference(&old, &new, tolerance).is_none()
    };
    assert!(is_same("<p> a <!--gone--> b <!--gone--></p>", "<p>a b"));
    assert!(is_same("<pre>a\r\n<!--gone-->b</pre>", "<pre>a\nb</pre>"));
    for (old, new) in [
        ("<p>a <!--gone--> b", "<p>ab"),
        ("<p>a<!--gone--> <b>c</b>", "<p>a<b>c</b>"),
        ("<p>a<!--kept-->", "<p>a"),
        ("<p>&am<!--gone-->p;", "<p>&amp;"),
        ("<pre><!--gone-->\na</pre>", "<pre>\na</pre>"),
        ("<pre>a  b</pre>", "<pre>a b</pre>"),
        ("<p a='b c'>", "<p a=b c>"),
    ] {
        assert!(!is_same(old, new), "{old:?}");
    }
}
