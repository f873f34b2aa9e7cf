//! Nothing that an editor sends ends the server.

use super::*;

fn error_codes(messages: &[Value]) -> Vec<i64> {
    messages.iter().filter_map(|it| it["error"]["code"].as_i64()).collect()
}

#[test]
fn a_bad_message_gets_an_error_and_the_next_an_answer() {
    let mut editor = Editor::new();
    editor.open("a.html", "<p>");
    let (here, gone) = (json!({"uri": editor.uri}), json!({"uri": "file:///gone.html"}));
    let cases: [(Vec<u8>, &[i64]); 15] = [
        (frame("{not json"), &[-32700]),
        (frame(""), &[-32700]),
        (frame("[".repeat(100_000)), &[-32700]),
        (frame("[1]"), &[-32600]),
        (frame(r#"{"id": 1.5, "method": "shutdown"}"#), &[-32600]),
        (frame(r#"{"id": 9, "result": null}"#), &[]),
        (b"Content-Length: many\r\n\r\n{}".to_vec(), &[-32700]),
        (b"Content-Length: 99999999999999\r\n\r\n".to_vec(), &[-32700]),
        (b"Content-Length: 2\r\n\r\n{\"a\": 1}".to_vec(), &[-32700]),
        (b"\xFF noise\n".to_vec(), &[]),
        (request(1, "textDocument/soup", json!({})), &[-32601]),
        (request(1, "textDocument/hover", json!({"textDocument": here, "position": 3})), &[-32602]),
        (request(1, "textDocument/foldingRange", json!({"textDocument": gone})), &[-32602]),
        (request(1, "test/panic", json!([])), &[-32603]),
        (request(1, "initialize", json!({})), &[-32600]),
    ];
    for (bad, expected) in cases {
        let good = request(2, "textDocument/documentSymbol", json!({"textDocument": here}));
        let answers = editor.send(&[&bad[..], &good].concat());
        assert_eq!(error_codes(&answers), expected, "{}", String::from_utf8_lossy(&bad));
        assert_eq!(answers.last().unwrap()["result"][0]["name"], "p");
    }
}

/// The reason for having a reader of our own.
#[test]
fn the_library_s_reader_loses_its_way_after_a_wrong_length() {
    let bytes =
        [b"Content-Length: 2\r\n\r\n{\"a\": 1}", &request(2, "shutdown", Value::Null)[..]].concat();
    let mut input = &bytes[..];
    assert!((0..4).all(|_| !matches!(Message::read(&mut input), Ok(Some(_)))));
}

#[test]
fn a_change_that_cannot_be_read_is_logged_and_changes_nothing() {
    let mut editor = Editor::new();
    editor.open("a.html", "<p>");
    for changes in [json!(5), json!([{"range": {"start": -1}, "text": "<b>"}])] {
        let [logged] = &editor.send(&editor.change(2, changes))[..] else { panic!() };
        assert_eq!(logged["method"], "window/logMessage");
        assert_eq!(editor.result("documentSymbol", json!({}))[0]["name"], "p");
    }
    editor.uri += "x";
    let logged = editor.send(&editor.change(2, json!([{"text": ""}])));
    assert!(logged[0]["params"]["message"].as_str().unwrap().ends_with("is not open"));
}

#[test]
fn a_position_out_of_range_is_the_nearest_end() {
    let mut editor = Editor::new();
    editor.open("a.html", "<b>😀\r\n<i>");
    let changes = json!([
        {"range": range([0, 99, 0, 99]), "text": "</b>"},
        {"range": range([u32::MAX, 0, 9, u32::MAX]), "text": "</i>"},
        {"range": range([0, 4, 0, 4]), "text": "x"},
    ]);
    editor.send(&editor.change(2, changes));
    assert_eq!(editor.codes(), [""; 0]);
    assert_eq!(editor.at("linkedEditingRange", 0, 1)["ranges"][1], range([0, 8, 0, 9]));
    assert_eq!(editor.at("completion", 99, 99)["items"], json!([]));
}

#[test]
fn what_is_not_unicode_keeps_its_column() {
    let mut editor = Editor::new();
    editor.open("a.html", "");
    let start = format!(
        r#"{{"method": "textDocument/didChange", "params": {{"textDocument": {{"uri": "{}", "version": 2}}, "contentChanges": [{{"text": ""#,
        editor.uri
    );
    editor.send(&frame(
        [start.as_bytes(), b"\xE9\\ud83d \\ud83d\\ude00\\\\ud83d</b>\"}]}}"].concat(),
    ));
    assert_eq!(editor.diagnostics[0]["range"], range([0, 11, 0, 15]));
}

#[test]
fn a_request_that_is_cancelled_while_it_waits_is_not_worked_on() {
    let mut editor = Editor::new();
    let bytes =
        [request(1, "test/panic", json!({})), notification("$/cancelRequest", json!({"id": 1}))];
    assert_eq!(error_codes(&editor.send(&bytes.concat())), [-32800]);
}

#[test]
fn the_lifecycle_is_the_protocol_s() {
    let mut editor = Editor::unstarted(Choices::default());
    assert_eq!(editor.ask("shutdown", Value::Null)["error"]["code"], -32002);
    editor.ask("initialize", Value::Null);
    assert_eq!(editor.ask("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(editor.ask("textDocument/hover", json!({}))["error"]["code"], -32600);

    let (start, exit) = (request(1, "initialize", json!({})), notification("exit", Value::Null));
    let serve = |messages: &[&[u8]]| {
        crate::serve(io::Cursor::new(messages.concat()), io::sink(), Choices::default())
    };
    assert!(serve(&[&start, &request(2, "shutdown", Value::Null), &exit]).unwrap());
    assert!(!serve(&[&start, &exit]).unwrap());
    assert!(!serve(&[&start, b"Content-Length: 50\r\n\r\n{"]).unwrap());
}
