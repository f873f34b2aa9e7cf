//! `text --main` and `meta`.

use serde_json::json;

use crate::{Folder, pipe};

const PAGE: &str = r#"<html lang=en><title>Leek soup | The Kitchen</title>
<meta name=author content="Eliza Acton"><meta property=og:image content=leek.png>
<script type=application/ld+json>{"@type": "Recipe", "datePublished": "2024-03-03",}</script>
<nav><a href=/>Home</a> <a href=/soups>Soups</a></nav>
<article><p>Sweat the leeks in butter until they are soft, then add the stock and the potatoes.
<p class=tip>Let it all simmer for twenty minutes, and season it well before you serve it.</article>
<footer>© The Kitchen</footer>"#;

#[test]
fn main_text_leaves_out_clutter_and_what_is_named() {
    let all = pipe(PAGE, &["text", "--main"]).out;
    assert!(all.starts_with("Sweat") && all.ends_with("serve it.\n"), "{all}");
    let rows = pipe(PAGE, &["text", "--main", "--without", ".tip", "--json"]).rows();
    assert_eq!(rows[0]["text"], all.lines().next().unwrap());
}

#[test]
fn meta_prints_the_fields_that_have_a_value() {
    let ran = pipe(PAGE, &["meta"]);
    let wanted =
        "title: Leek soup\nauthor: Eliza Acton\ndate: 2024-03-03\nlanguage: en\nimage: leek.png\n";
    assert_eq!((ran.status, &*ran.out, &*ran.err), (0, wanted, ""));
}

#[test]
fn meta_json_has_nulls_and_sources() {
    let row = &pipe(PAGE, &["meta", "--json"]).rows()[0];
    assert_eq!(
        (&row["authors"], row.get("modified")),
        (&json!(["Eliza Acton"]), Some(&json!(null)))
    );
    assert_eq!(row["json_ld"][0]["@type"], "Recipe");
    assert_eq!(row["open_graph"], json!({"og:image": "leek.png"}));
    let start = PAGE.find("Eliza").unwrap();
    let place = json!([{"start": start, "end": start + 11, "line": 2, "column": 28}]);
    assert_eq!(row["sources"]["authors"], place);
    assert_eq!(row["sources"]["date"]["line"], 3);
}

#[test]
fn meta_resolves_urls_against_the_base() {
    let folder = Folder::with(&[("site/soups/leek.html", PAGE)]);
    let rows = folder.run(&["meta", "--json", "--base", "https://kitchen.example/", "site"]).rows();
    assert_eq!(rows[0]["image"], "https://kitchen.example/soups/leek.png");
}

#[test]
fn meta_filters_by_type() {
    let ran = pipe(PAGE, &["meta", "--type", "Recipe"]);
    assert_eq!(ran.rows(), [json!({"@type": "Recipe", "datePublished": "2024-03-03"})]);
    let none = pipe(PAGE, &["meta", "--type", "Product"]);
    assert_eq!((ran.status, none.status, &*none.out), (0, 1, ""));

    let product = json!({"@type": "Product", "isRelatedTo": {"@type": "Product"}});
    let page = json!({"@type": "WebPage", "mainEntity": [product]});
    let nested = format!("<script type=application/ld+json>{page}</script>");
    assert_eq!(pipe(&nested, &["meta", "--type", "Product"]).rows(), [product]);
}

#[test]
fn meta_names_a_script_that_it_cannot_read() {
    let ran = pipe("\n<script type=application/ld+json>{oops}</script>", &["meta", "--json"]);
    assert!(ran.err.contains(":2:1: this JSON-LD cannot be read"), "{}", ran.err);
    assert_eq!(ran.rows()[0]["unread"][0]["line"], 2);
}
