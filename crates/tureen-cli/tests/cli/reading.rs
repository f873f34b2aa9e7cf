//! `tokens`, `tree` and `text`.

use serde_json::{Value, json};

use crate::pipe;

#[test]
fn tokens_have_kinds_names_and_positions() {
    let rows =
        pipe("\u{FEFF}<!doctype html><P>é\n</p><!--c--><?pi?><a", &["tokens", "--json"]).rows();
    let fields =
        |row: &Value| json!([row["kind"], row["name"], row["start"], row["line"], row["column"]]);
    assert_eq!(
        rows.iter().map(fields).collect::<Value>(),
        json!([
            ["bom", null, 0, 1, 1],
            ["doctype", "html", 3, 1, 1],
            ["start-tag", "p", 18, 1, 16],
            ["text", null, 21, 1, 19],
            ["end-tag", "p", 24, 2, 1],
            ["comment", null, 28, 2, 5],
            ["processing-instruction", "pi", 36, 2, 13],
            ["unfinished", null, 42, 2, 19],
        ])
    );
}

#[test]
fn the_outline_marks_what_the_parser_supplied() {
    assert_eq!(
        pipe("<p><b id=a>1<p>2", &["tree", "--fragment"]).out,
        "p\n  b id=\"a\"\n    \"1\"\np\n  b id=\"a\" (cloned)\n    \"2\"\n"
    );
    assert!(pipe("", &["tree"]).out.starts_with("html (implied)\n"));
}

#[test]
fn quoted_text_keeps_its_combining_marks_and_escapes_controls() {
    let (text, quoted) = ("ต้มยำ हिन्दी it's\t\x1B", r#""ต้มยำ हिन्दी it's\t\u{1b}""#);
    assert_eq!(pipe(text, &["tree", "--fragment"]).out, format!("{quoted}\n"));
    assert_eq!(pipe(text, &["tokens"]).out, format!("1:1\ttext\t{quoted}\n"));
}

#[test]
fn the_as_written_tree_as_json() {
    let html = "<P id=\"a\"><img><!-- note --></p><o:p/>x</b>";
    assert_eq!(
        pipe(html, &["tree", "--as-written", "--json"]).rows(),
        [json!([
            {"tag": "p", "attributes": {"id": "a"}, "start": 0, "end": 32, "children": [
                {"tag": "img", "attributes": {}, "start": 10, "end": 15, "children": []},
                {"comment": " note ", "start": 15, "end": 28},
            ]},
            {"tag": "o:p", "attributes": {}, "start": 32, "end": 38, "children": []},
            {"text": "x", "start": 38, "end": 39},
            {"end_tag": "b", "start": 39, "end": 43},
        ])]
    );
}

#[test]
fn a_tree_for_html5lib_has_namespaces_and_follows_the_options() {
    let html = "<td><noscript><b></noscript><svg xlink:href=a>";
    let expected = "| <td>\n|   <noscript>\n|     \"<b>\"\n|   <svg svg>\n|     xlink href=\"a\"\n";
    assert_eq!(pipe(html, &["tree", "--html5lib", "--fragment=tr", "--scripting"]).out, expected);
}

#[test]
fn deep_trees_print_in_linear_space_or_are_refused() {
    let html = "<section>".repeat(60_000);
    assert!(pipe(&html, &["dump"]).out == html);
    for arguments in [&["tree"][..], &["tree", "--json"]] {
        let ran = pipe(&html, arguments);
        assert!(ran.status == 0 && (html.len()..html.len() * 20).contains(&ran.out.len()));
    }
    let ran = pipe(&html, &["tree", "--html5lib"]);
    assert!(ran.status == 2 && ran.err.contains("limit"));
}

#[test]
fn text_separates_blocks_and_joins_inline_elements() {
    let html = "<div>on<b>io</b>n</div><div>stock<br>cube</div>";
    assert_eq!(pipe(html, &["text"]).out, "onion\nstock\ncube\n");
    let rows = pipe(html, &["text", "--json", "--without", "b"]).rows();
    assert_eq!(rows, [json!({"path": "-", "text": "onn\nstock\ncube"})]);
}
