use serde_json::{Value, json};
use tureen::Document;
use tureen::content::{Item, Metadata};

fn values(items: &[Item<'_>]) -> Value {
    items.iter().map(|item| item.value().clone()).collect()
}

/// The items of these scripts, and how many scripts could not be read.
fn json_ld(scripts: &[&str]) -> (Value, usize) {
    let script =
        |text| format!("<script type='Application/LD+JSON; charset=utf-8'>{text}</script>");
    let document = Document::parse(scripts.iter().map(script).collect::<String>()).unwrap();
    let found = Metadata::of(&document);
    (values(found.json_ld()), found.unread().len())
}

fn microdata(source: &str) -> (Value, usize) {
    let document = Document::parse(source).unwrap();
    let found = Metadata::of(&document);
    (values(found.microdata()), found.unread().len())
}

#[test]
fn sloppy_json_is_read() {
    let scripts = [
        r#"{"a": "x//y", "b": [1, 2]}"#,
        "//<![CDATA[\n{\"a\": \"x//y\", \"b\": [1, 2]}\n//]]>",
        r#"/*<![CDATA[*/{"a": "x//y", "b": [1, 2]}/*]]>*/"#,
        r#"<!-- {"a": "x//y", /* note */ "b": [1, 2,],}; -->"#,
        "{\"a\": \"x//y\" // note\n \"b\": [1, 2]}}",
        "{&quot;a&quot;: &quot;x//y&quot;, &quot;b&quot;: [1, 2]}",
    ];
    for script in scripts {
        assert_eq!(json_ld(&[script]), (json!([{"a": "x//y", "b": [1, 2]}]), 0), "{script}");
    }
    let strings = "{\"a\": \"one\ntwo\t\\'s \\d, ]\", \"b\": \"a \"hot\" soup\"}";
    assert_eq!(json_ld(&[strings]).0, json!([{"a": "one\ntwo\t's \\d, ]", "b": "a \"hot\" soup"}]));
}

#[test]
fn a_bad_script_is_reported_and_loses_no_other() {
    let deep = "[".repeat(100_000);
    let found = json_ld(&[r#"{"a": 1}{"b": 2}"#, r#"{"c": oops}"#, &deep, "", r#"{"d": 4}"#]);
    assert_eq!(found, (json!([{"a": 1}, {"b": 2}, {"d": 4}]), 2));
}

#[test]
fn graphs_are_flattened_and_keep_their_context() {
    let script = r#"[{"@context": "c", "@graph": [{"a": 1}, {"@graph": [{"b": 2}]}]}, {"d": 3}]"#;
    let wanted = json!([{"a": 1, "@context": "c"}, {"b": 2, "@context": "c"}, {"d": 3}]);
    assert_eq!(json_ld(&[script]).0, wanted);
}

#[test]
fn microdata_has_the_standards_form() {
    let source = "<div itemscope itemtype=https://schema.org/Recipe itemref=far>
        <h1 itemprop='name headline'>Leek  soup</h1><img itemprop=image src=a.png>
        <p itemprop=author itemscope><b itemprop=name>Eliza Acton</b></div>
        <time id=far itemprop=datePublished datetime=1845-01-01>Long ago</time>";
    let wanted = json!([{"type": ["https://schema.org/Recipe"], "properties": {
        "name": ["Leek soup"], "headline": ["Leek soup"], "image": ["a.png"],
        "author": [{"properties": {"name": ["Eliza Acton"]}}], "datePublished": ["1845-01-01"],
    }}]);
    assert_eq!(microdata(source), (wanted, 0));
    let document = Document::parse(source).unwrap();
    let found = Metadata::of(&document);
    assert!(found.microdata()[0].has_type("recipe") && !found.microdata()[0].has_type("Thing"));
    assert_eq!(found.authors()[0].value(), "Eliza Acton");
}

#[test]
fn microdata_stops_at_its_limits_and_says_so() {
    let deep = "<div itemprop=a itemscope>".repeat(5_000);
    let repeating = "<div itemprop=a>soup ".repeat(5_000);
    let doubling = "<div itemprop='a b c' itemscope>".repeat(30);
    for inside in [deep, repeating, doubling] {
        let (items, unread) = microdata(&format!("<div itemscope>{inside}"));
        assert_eq!(unread, 1);
        assert!(items.to_string().len() < 100 * inside.len());
    }
    let circle = "<div itemscope itemref=a></div><p id=a itemprop=x itemscope itemref=a>";
    assert_eq!(microdata(circle), (json!([{"properties": {"x": [{"properties": {}}]}}]), 0));
}

#[test]
fn open_graph_has_first_values_and_lists_of_tags() {
    let source = "<meta property=og:image content=a><meta name=og:image content=b>
        <meta property=article:tag content=soup><meta name=viewport content=c>";
    let document = Document::parse(source).unwrap();
    let found = Metadata::of(&document);
    assert_eq!(found.open_graph_object(), json!({"og:image": "a", "article:tag": ["soup"]}));
    assert_eq!(found.open_graph().count(), 3);
}
