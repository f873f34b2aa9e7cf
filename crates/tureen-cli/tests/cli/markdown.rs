//! `tureen markdown` and `tureen table`

use serde_json::json;

use crate::{Folder, pipe};

const TABLE: &str = "<table><caption>Soups</caption><tr><th>Soup<th>Code\n\
    <tr><td>Miso<br>red<sup>1</sup><td rowspan=2>-007<tr><td>=Pho</table>";

fn crawl(url: &str, page: &str) -> String {
    format!(
        "WARC/1.1\r\nWARC-Type: resource\r\nWARC-Target-URI: {url}\r\nContent-Type: text/html\r\n\
         Content-Length: {}\r\n\r\n{page}\r\n\r\n",
        page.len()
    )
}

#[test]
fn markdown_of_a_part() {
    let page = "<nav>Home</nav><main><a href=a>Pho</a><sup>1</sup> <b hidden>hot</b></main>";
    let part = ["markdown", "--select=main", "--without=sup", "--base=https://a.example/b/"];
    assert_eq!(pipe(page, &part).out, "[Pho](https://a.example/b/a)\n");
    assert_eq!(pipe(page, &["markdown", "--hidden", "--without=a,sup"]).out, "Home\n\n**hot**\n");
    assert_eq!(pipe(page, &["markdown", "--select=aside"]).status, 1);
    let empty = pipe("", &["markdown"]);
    assert_eq!((empty.status, &*empty.out), (0, ""));
}

#[test]
fn chunks_have_their_place() {
    let page = "<h1>Pho</h1>\n<p>Serve hot.</p>\n<p>Add lime.</p>";
    let rows = pipe(page, &["markdown", "--chunks=20", "--json"]).rows();
    let fields = ["markdown", "headings", "start", "end", "line"].map(|it| &rows[1][it]);
    assert_eq!(json!(fields), json!(["Add lime.", ["Pho"], 31, 47, 3]));
    let plain = "<!-- -:1:1 -->\n# Pho\n\nServe hot.\n\n<!-- -:3:1 -->\nAdd lime.\n\n";
    assert_eq!(pipe(page, &["markdown", "--chunks=20"]).out, plain);
    assert_eq!(pipe(page, &["markdown", "--chunks=0"]).status, 2);
}

#[test]
fn out_dir_mirrors_the_inputs() {
    let record = crawl("https://a.example/../b?c", "<a href=d>e</a>");
    let folder = Folder::with(&[("in/a.html", "a"), ("in/b/a.html", "b"), ("in/c.warc", &record)]);
    let ran = folder.run(&["markdown", "--out-dir=out", "in"]);
    assert_eq!((ran.status, &*ran.out), (0, ""));
    let written = ["out/a.md", "out/b/a.md", "out/c/0-a-example-b-c.md"];
    let texts = written.map(|it| std::fs::read_to_string(folder.path(it)).unwrap());
    assert_eq!(texts, ["a\n", "b\n", "[e](https://a.example/d)\n"]);
}

#[test]
fn out_dir_loses_nothing() {
    let folder = Folder::with(&[("a.html", "1"), ("a.htm", "2"), ("b.md", "<b>3</b>")]);
    let ran = folder.run(&["markdown", "-j1", "--out-dir=.", "a.html", "a.htm", "b.md"]);
    assert_eq!((ran.status, ran.err.lines().count()), (2, 2));
    let texts = ["a.md", "b.md"].map(|it| std::fs::read_to_string(folder.path(it)).unwrap());
    assert_eq!(texts, ["1\n", "<b>3</b>"]);
}

#[test]
fn tables_in_each_format() {
    let out = |flags: &[&str]| pipe(TABLE, &[&["table", "--without=sup"], flags].concat()).out;
    assert_eq!(out(&[]), "Soup\tCode\nMiso red\t-007\n=Pho\t-007\n");
    assert_eq!(out(&["--csv"]), "Soup,Code\n\"Miso\nred\",-007\n'=Pho,-007\n");
    assert!(out(&["--csv", "--raw-cells"]).ends_with("\n=Pho,-007\n"));
    assert!(out(&["--records"]).ends_with("}\n{\"Soup\":\"=Pho\",\"Code\":\"-007\"}\n"));
    let expected = json!({
        "path": "-", "start": 0, "end": TABLE.len(), "line": 1, "column": 1,
        "caption": "Soups", "header_rows": 1,
        "rows": [["Soup", "Code"], ["Miso\nred¹", "-007"], ["=Pho", "-007"]],
    });
    assert_eq!(pipe(TABLE, &["table", "--json"]).rows(), [expected]);
    assert_eq!(pipe(TABLE, &["table", "--select=div"]).status, 1);
}

#[test]
fn tables_of_several_pages_name_their_page() {
    let ran =
        pipe(&crawl("https://a.example/", "<table><td>a</table><table><td>b"), &["table", "--csv"]);
    assert_eq!(ran.out, "https://a.example/,a\n\nhttps://a.example/,b\n\n");
}

#[test]
fn a_table_past_the_limit_is_named_and_the_others_are_printed() {
    let ran = pipe("\n<table><td colspan=1000 rowspan=65534></table><table><td>a", &["table"]);
    assert_eq!((ran.status, &*ran.out), (2, "a\n"));
    assert!(ran.err.starts_with("tureen: -:2:1: the table is too large"), "{}", ran.err);
}

#[test]
fn a_crawl_becomes_chunks_with_title_date_and_offsets() {
    let prose = "Sweat the leeks in butter until they are soft, then add the stock.";
    let page = format!(
        "<title>Leek soup</title><meta property=article:published_time content=2026-01-02>\
         <nav><a href=/>Home</a> <a href=/s>Soups</a></nav><p>{prose}</p><footer>© Us</footer>"
    );
    let (crawl, start) = (crawl("https://a.example/", &page), page.find("<p>").unwrap());
    for more in [&[][..], &["--chunks=100"]] {
        let rows = pipe(&crawl, &[&["markdown", "--main", "--json"], more].concat()).rows();
        let fields = ["record_url", "title", "date", "markdown", "start"].map(|it| &rows[0][it]);
        assert_eq!(
            json!(fields),
            json!(["https://a.example/", "Leek soup", "2026-01-02", prose, start])
        );
    }
    let expected = format!("---\ntitle: \"Leek soup\"\ndate: \"2026-01-02\"\n---\n\n{prose}\n");
    assert_eq!(pipe(&page, &["markdown", "--main", "--front-matter"]).out, expected);
}
