use tureen::content::{Chunk, Markdown};
use tureen::{Document, Parser};

fn chunks_of(document: &Document, size: usize) -> Vec<Chunk> {
    Markdown::of(document.root()).chunks(size.try_into().unwrap())
}

/// Each chunk's Markdown and source.
#[track_caller]
fn check(page: &str, size: usize, expected: &[(&str, &str)]) {
    let chunks = chunks_of(&Document::parse(page).unwrap(), size);
    assert_eq!(
        chunks.iter().map(|it| (it.markdown(), &page[it.span()])).collect::<Vec<_>>(),
        expected
    );
}

#[test]
fn a_heading_starts_a_chunk_and_joins_the_path() {
    let page = "z<h1>A</h1><h2>B <i>b</i></h2>one<h3>C</h3>two<h2>D</h2><h2>E</h2>three";
    let chunks = chunks_of(&Document::parse(page).unwrap(), 1000);
    let found: Vec<_> = chunks.iter().map(|it| (it.markdown(), it.headings().join("/"))).collect();
    let expected = [
        ("z", ""),
        ("# A\n\n## B *b*\n\none", "A/B b"),
        ("### C\n\ntwo", "A/B b/C"),
        ("## D", "A/D"),
        ("## E\n\nthree", "A/E"),
    ];
    assert_eq!(found, expected.map(|(markdown, path)| (markdown, path.to_owned())));
}

#[test]
fn blocks_that_fit_stay_whole() {
    let (first, second) = ("<p>Leek and potato.</p>", "<pre>boil\nserve</pre>");
    let expected = [("Leek and potato.", first), ("```\nboil\nserve\n```", second)];
    check(&format!("{first}\n{second}"), 30, &expected);
}

#[test]
fn a_paragraph_is_cut_between_sentences_and_keeps_its_styles() {
    let expected = [
        ("**Boil leek & kale.**", "Boil  leek &amp; kale."),
        ("**Add salt** to it.", "Add salt</b> to it."),
    ];
    check("<p><b>Boil  leek &amp; kale.\r\nAdd salt</b> to it.", 26, &expected);
}

#[test]
fn a_stray_tag_does_not_shift_a_cut() {
    check(
        "Boil</span> it. Add salt.",
        10,
        &[("Boil it.", "Boil</span> it."), ("Add salt.", "Add salt.")],
    );
}

#[test]
fn a_chunk_within_a_list_has_its_markers() {
    let expected = [("3. leek", "leek"), ("3. - potato", "<ul><li>potato</ul>")];
    check("<ol start=3><li>leek<ul><li>potato</ul></ol>", 12, &expected);
}

#[test]
fn code_is_cut_between_lines_and_fenced_again() {
    let expected =
        [("```c\nint a;\nint b;\n```", "int a;\nint b;"), ("```c\nint c;\n```", "int c;")];
    check("<pre class=lang-c>int a;\nint b;\nint c;</pre>", 24, &expected);
}

#[test]
fn a_table_is_cut_between_rows_and_repeats_its_header() {
    let rows = ["<tr><th>a<th>b</tr><tr><td>1<td>2</tr>", "<tr><td>3<td>4</tr>"];
    let expected = [
        ("| a | b |\n| --- | --- |\n| 1 | 2 |", rows[0]),
        ("| a | b |\n| --- | --- |\n| 3 | 4 |", rows[1]),
    ];
    check(&format!("<table>{}</table>", rows.concat()), 40, &expected);
}

#[test]
fn spans_count_the_bytes_of_the_file() {
    let page = b"<p>\xe9t\xe9 \xe0 N\xeemes. D\xe9j\xe0 fini.";
    let document = Parser::new().encoding("latin1").unwrap().parse_bytes(page.to_vec()).unwrap();
    let chunks = chunks_of(&document, 14);
    let sources: Vec<_> = chunks.iter().map(|it| &page[it.span()]).collect();
    assert_eq!(sources, [&b"\xe9t\xe9 \xe0 N\xeemes."[..], b"D\xe9j\xe0 fini."]);
}
