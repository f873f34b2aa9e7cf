//! Markup that would make the output quadratic, or overflow a stack that recursed on it.

use tureen::Document;
use tureen::content::{Markdown, tables};

/// `start`, then `part` many times. A `%` in `start` stands for a long word.
const SHAPES: [(&str, &str); 23] = [
    ("", "<blockquote>a"),
    ("", "<ul><li>a"),
    ("", "<ol start=999999999><li>a<br>b"),
    ("", "<em>a<strong>b"),
    ("", "<dl><dt><details><summary>a"),
    ("", "<table><tr><td>"),
    ("", "<table><tr><th>a<th>"),
    ("", "<table><td colspan=1000 rowspan=999>a<td>b</table>"),
    ("<table><tr>", "<th rowspan=0>a"),
    ("<table><tr><th rowspan=0>%<th>a", "<tr><td>b"),
    ("<table><td>", "1<sup>"),
    ("<math>", "<mfrac><mn>1</mn>"),
    ("<a href=%>", "<div>a</div>"),
    ("<base href=https://a.example/%/>", "<a href=b>c</a>"),
    ("<h1>%</h1>", "<h2>a</h2>b"),
    ("<a href=%>", "a "),
    ("<div class=%>", "<pre>a</pre>"),
    ("<pre>", "`"),
    ("<code>", "` "),
    ("", "*a_[`$&lt;"),
    ("", "http://a<b>c</b>"),
    ("", "a<br>"),
    ("", "あ"),
];

/// The bytes of Markdown, of chunks and of cells for each byte of the page.
fn output_for_each_byte(start: &str, part: &str, count: usize) -> [usize; 3] {
    let page = start.replace('%', &"x".repeat(count)) + &part.repeat(count);
    let document = Document::parse(&*page).unwrap();
    let markdown = Markdown::of(document.root());
    let chunks = markdown.chunks(100.try_into().unwrap());
    assert!(chunks.iter().all(|it| it.markdown().chars().count() <= 100), "{start}{part}");
    let in_chunks = chunks.iter().map(|it| it.markdown().len() + it.headings().concat().len());
    let slots = tables(document.root()).into_iter().flatten().map(|it| it.width() * it.height());
    [markdown.write().len(), in_chunks.sum(), slots.sum()].map(|it| it / page.len())
}

#[test]
fn output_grows_as_the_page_does() {
    for (start, part) in SHAPES {
        let [small, large] = [1500, 6000].map(|count| output_for_each_byte(start, part, count));
        let is_linear = small.iter().zip(large).all(|(&small, large)| large <= small + 1);
        assert!(is_linear, "{start}{part}: {small:?}, then {large:?}");
    }
}
