use serde_json::json;

use crate::pipe;

#[test]
fn inspect_marks_and_explains_differences() {
    let ran = pipe("", &["url", "inspect", r"https://pay.test\@shop.example/cart"]);
    let expected = r"https://pay.test\@shop.example/cart
             rfc3986                 whatwg               urlsplit
  scheme     https                   https                https
  authority  pay.test\@shop.example
* username                                                pay.test\
* host                               pay.test             shop.example
* path       /cart                   /@shop.example/cart  /cart
* username, host, path: a browser reads a backslash as a slash; the others keep it as text
whatwg and urlsplit disagree on the host
";
    assert_eq!((ran.status, &*ran.out), (1, expected));
    assert_eq!(
        pipe(" https://BÜCHER.example \r\n\nmailto:a@b.test", &["url", "inspect"]).status,
        0
    );
}

#[test]
fn a_parser_that_fails_is_null() {
    let rows = pipe("http://a.test:99999/b\nhttp://[a/", &["url", "inspect", "--json"]).rows();
    let urlsplit = json!({
        "scheme": "http", "username": null, "host": "a.test", "port": null, "path": "/b",
        "query": "", "fragment": "",
    });
    assert_eq!((&rows[0]["whatwg"], &rows[0]["urlsplit"]), (&json!(null), &urlsplit));
    assert_eq!((&rows[1]["urlsplit"], &rows[1]["agree"]), (&json!(null), &json!(false)));
    assert_eq!(rows[1]["rfc3986"]["authority"], "[a");
}

#[test]
fn allow_prints_the_url_or_the_reason() {
    let allow = ["url", "allow", "--allow", "https://a.test", "--allow", "https://*.b.test"];
    let ran = pipe("https://C.b.test:443/d#e\n", &allow);
    assert_eq!((ran.status, &*ran.out), (0, "https://c.b.test/d\n"));
    let ran = pipe("https://b.test/", &allow);
    assert!(ran.status == 1 && ran.out.starts_with("refused (host)"), "{}", ran.out);

    let ran =
        pipe("", &[&allow[..], &["--json", "--base", "https://a.test/x", "y", "/\t/z"]].concat());
    let expected = [
        json!({ "input": "y", "allowed": true, "url": "https://a.test/y", "reason": null }),
        json!({ "input": "/\t/z", "allowed": false, "url": null, "reason": "control-character" }),
    ];
    assert_eq!((ran.status, ran.rows()), (1, expected.into()));
}

#[test]
fn bad_usage_is_not_a_refusal() {
    for (arguments, message) in [
        (&["https://a.test"][..], "--allow"),
        (&["--allow", "a.test", "https://a.test"], "invalid origin"),
        (&["--allow", "https://a.test", "--base", "/x", "y"], "must be absolute"),
    ] {
        let ran = pipe("", &[&["url", "allow"], arguments].concat());
        assert!(ran.status == 2 && ran.err.contains(message), "{}", ran.err);
    }
}
