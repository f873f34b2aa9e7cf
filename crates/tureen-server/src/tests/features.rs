//! Each request, as far as the protocol has a part in it.

use super::*;
use crate::text::{Encoding, Positions, Text};

#[test]
fn positions_count_utf16_unless_utf8_is_offered() {
    for (offered, chosen, column) in
        [(json!(["utf-32"]), "utf-16", 3), (json!(["utf-16", "utf-8"]), "utf-8", 6)]
    {
        let mut editor = Editor::with(json!({"general": {"positionEncodings": offered}}));
        assert_eq!(editor.offer["capabilities"]["positionEncoding"], chosen);
        editor.open("a.html", "<meta charset=koi8-r>\r\n\u{2028}\r😀é</b>");
        assert_eq!(editor.diagnostics[0]["range"], range([2, column, 2, column + 4]));
        editor.send(
            &editor.change(2, json!([{"range": range([2, column, 2, column]), "text": "<b>"}])),
        );
        assert_eq!(editor.codes(), [""; 0]);
    }
}

#[test]
fn changes_keep_the_text_in_step_with_the_editor() {
    let mut random = fastrand::Rng::with_seed(1);
    let parts = ["a", "é", "😀", "\n", "\r", "\r\n", "\u{FEFF}", "\u{85}"];
    let (mut plain, mut text) = (String::new(), Text::new("", Encoding::Utf16));
    for _ in 0..600 {
        let is_place = |at: usize| {
            plain.is_char_boundary(at)
                && !(plain[..at].ends_with('\r') && plain[at..].starts_with('\n'))
        };
        let start = (random.usize(..=plain.len())..).find(|&it| is_place(it)).unwrap();
        let end = (plain.len().min(start + random.usize(..4))..).find(|&it| is_place(it)).unwrap();
        let new: String = (0..random.usize(..5)).map(|_| random.choice(parts).unwrap()).collect();
        let document = &tureen::Document::parse(&plain).unwrap();
        let range = Positions { document, encoding: Encoding::Utf16 }.range(start..end);
        assert_eq!(offset(&plain, &json!(range.end)), end);
        text.replace(Some(range), &new);
        plain.replace_range(start..end, &new);
    }
    assert_eq!(text.to_flat(), plain);
}

#[test]
fn keystrokes_that_wait_are_checked_once() {
    let mut editor = Editor::new();
    editor.open("a.html", "");
    let key = |(at, key): (usize, char)| {
        let at = at as u32;
        editor.change(at as i32 + 2, json!([{"range": range([0, at, 0, at]), "text": key}]))
    };
    let typed: Vec<_> = "<div><b>soup</div>".char_indices().flat_map(key).collect();
    let [published] = &editor.send(&typed)[..] else { panic!() };
    assert_eq!(
        (&published["params"]["version"], editor.codes()),
        (&json!(19), vec!["unclosed-element"])
    );

    editor
        .send(&notification("textDocument/didClose", json!({"textDocument": {"uri": editor.uri}})));
    assert_eq!(editor.codes(), [""; 0]);
}

#[test]
fn an_editor_that_only_pulls_is_pushed_nothing() {
    let both = Editor::with(json!({"textDocument": {"diagnostic": {}, "publishDiagnostics": {}}}));
    assert!(both.offer["capabilities"]["diagnosticProvider"].is_null());
    let refreshes = json!({"diagnostics": {"refreshSupport": true}});
    let mut editor =
        Editor::with(json!({"textDocument": {"diagnostic": {}}, "workspace": refreshes}));
    assert!(editor.offer["capabilities"]["diagnosticProvider"].is_object());
    editor.open("a.html", "</b>");
    assert_eq!(editor.codes(), [""; 0]);
    assert_eq!(editor.result("diagnostic", json!({}))["items"][0]["code"], "stray-end-tag");
    editor.save("tureen.toml", "");
    let sent =
        editor.send(&notification("workspace/didChangeWatchedFiles", json!({"changes": []})));
    assert_eq!(sent[0]["method"], "workspace/diagnostic/refresh");
}

#[test]
fn actions_fix_and_silence() {
    let page = "<div>\r\n  <div class=é>\r\n    <p>&copy 2026</p>\r\n</div>\r\n";
    let mut editor = Editor::new();
    editor.open("a.html", page);
    let mut actions = |context: Value| {
        let found =
            editor.result("codeAction", json!({"range": range([1, 3, 1, 3]), "context": context}));
        let outcome = |it: &Value| {
            (it["title"].to_string(), applied(page, &it["edit"]["changes"][&editor.uri]))
        };
        found.as_array().unwrap().iter().map(outcome).collect::<Vec<_>>()
    };
    let closed = page.replace("</p>", "</p>\r\n  </div>");
    let [fix, here, in_file] = &actions(json!({"diagnostics": [], "triggerKind": 2}))[..] else {
        panic!()
    };
    assert_eq!((&*fix.0, &fix.1), ("\"Fix: add </div> after line 3\"", &closed));
    assert_eq!(
        here.1,
        page.replace("<div c", "<!-- tureen-ignore unclosed-element -->\r\n  <div c")
    );
    assert_eq!(in_file.1, format!("<!-- tureen-disable unclosed-element -->\r\n{page}"));

    let [all] = &actions(json!({"diagnostics": [], "only": ["source.fixAll"]}))[..] else {
        panic!()
    };
    assert_eq!(all.1, closed.replace("&copy", "&copy;"));
    assert_eq!(actions(json!({"diagnostics": []})).len(), 4);
    assert_eq!(actions(json!({"diagnostics": [], "only": ["source.fix", "refactor"]})), []);
}

#[test]
fn formatting_changes_only_whitespace_and_only_in_the_range() {
    for line_end in ["\n", "\r\n", "\r"] {
        let page =
            "<ul>\n<li>😀</li>\n<li>b</li><li>c</li>\n<li>d</li>\n</ul>\n".replace('\n', line_end);
        let mut editor = Editor::new();
        editor.open("a.html", &page);
        let edits = editor.format();
        let whole = "<ul>\n  <li>😀</li>\n  <li>b</li>\n  <li>c</li>\n  <li>d</li>\n</ul>\n";
        assert_eq!(applied(&page, &edits), whole.replace('\n', line_end));
        assert_eq!(edits[0], json!({"range": range([1, 0, 1, 0]), "newText": "  "}));

        let options = json!({"tabSize": 2, "insertSpaces": true});
        let edits = editor
            .result("rangeFormatting", json!({"range": range([2, 3, 3, 0]), "options": options}));
        let part = "<ul>\n<li>😀</li>\n  <li>b</li>\n  <li>c</li>\n<li>d</li>\n</ul>\n";
        assert_eq!(applied(&page, &edits), part.replace('\n', line_end));
        assert_eq!(editor.shown, [""; 0]);
    }
}

#[test]
fn formatting_tells_where_a_lost_end_tag_belonged() {
    let mut editor = Editor::new();
    editor.open("a.html", "<div>\n  <div>\n    <p>a</p>\n</div>\n");
    editor.format();
    assert!(editor.shown[0].contains("line 2, before formatting"), "{:?}", editor.shown);
}

#[test]
fn formatting_spares_a_tag_that_lacks_its_quote() {
    let long = "x".repeat(90);
    let broken = format!("<a href=\"/{long}>Top</a> <input id=\"q\" type=\"search\">");
    let (page, mut editor) = (format!("<ul><li>a</li></ul>\n{broken}\n"), Editor::new());
    editor.open("a.html", &page);
    assert_eq!(applied(&page, &editor.format()), format!("<ul>\n  <li>a</li>\n</ul>\n{broken}\n"));
    let warning = "line 2: this tag is left as it is, since the value of `href` lacks";
    assert!(editor.shown[0].contains(warning), "{:?}", editor.shown);
}

#[test]
fn a_byte_order_mark_in_the_text_takes_a_column() {
    let mut editor = Editor::new();
    editor.open("a.html", "\u{FEFF}</b>");
    assert_eq!(editor.diagnostics[0]["range"], range([0, 1, 0, 5]));
}

#[test]
fn tags_are_matched_linked_and_renamed() {
    let mut editor = Editor::new();
    editor.open("a.html", "😀<b>\n</b>");
    let names = json!([range([0, 3, 0, 4]), range([1, 2, 1, 3])]);
    assert_eq!(editor.at("linkedEditingRange", 0, 4)["ranges"], names);
    assert_eq!(editor.at("documentHighlight", 1, 2)[0]["range"], names[0]);
    assert_eq!(editor.at("prepareRename", 1, 2), names[1]);
    let edit = editor.result("rename", json!({"position": position(0, 3), "newName": "em"}));
    assert_eq!(applied("😀<b>\n</b>", &edit["changes"][&editor.uri]), "😀<em>\n</em>");
    let parameters =
        json!({"textDocument": {"uri": editor.uri}, "position": position(0, 3), "newName": "<"});
    assert_eq!(editor.ask("textDocument/rename", parameters)["error"]["code"], -32803);
}

#[test]
fn renaming_an_id_warns_of_a_link_by_the_file_s_own_name() {
    for (url, warnings) in [("a.html#x", 1), ("b.html#x", 0)] {
        let mut editor = Editor::new();
        editor.open("a.html", &format!("<a id=x href={url}>b</a>"));
        editor.result("rename", json!({"position": position(0, 6), "newName": "y"}));
        assert_eq!(editor.shown.iter().filter(|it| it.contains(url)).count(), warnings);
    }
}

#[test]
fn deep_pages_give_answers_that_an_editor_can_read() {
    let nested = json!({"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}});
    let mut editor = Editor::with(json!({"textDocument": nested}));
    editor.open("a.html", &["<div>\n".repeat(500), "</div>\n".repeat(500)].concat());
    assert_eq!(
        editor.result("documentSymbol", json!({})).to_string().matches("\"div\"").count(),
        500
    );
    assert_eq!(
        editor.result("foldingRange", json!({}))[1],
        json!({"startLine": 1, "endLine": 997})
    );
    let steps = editor.result("selectionRange", json!({"positions": [position(499, 2)]}));
    assert_eq!(steps[0]["parent"]["range"], range([499, 0, 499, 5]));

    editor.open("b.html", "<ul><li>a<li>b</ul><p>");
    let symbols = editor.result("documentSymbol", json!({}));
    assert_eq!(
        (&symbols[0]["children"][1]["range"], &symbols[1]["name"]),
        (&range([0, 9, 0, 14]), &json!("p"))
    );
    let mut flat = Editor::new();
    flat.open("b.html", "<ul><li>a<li>b</ul><p>");
    assert_eq!(flat.result("documentSymbol", json!({}))[2]["containerName"], "ul");
}

#[test]
fn links_lead_to_the_web_and_to_files_that_exist() {
    let mut editor = Editor::new();
    editor.save("tureen.toml", "");
    for name in ["site/a b.png", "site/index.html", "site/blog/index.html"] {
        editor.save(name, "");
    }
    let urls = [
        "../a%20b.png?v=1",
        "/blog/",
        "gone.html",
        "//example.com/a",
        "javascript:a()",
        "#top",
        "/",
    ];
    editor.open("site/blog/post.html", &urls.map(|url| format!("<a href='{url}'></a>\n")).concat());
    let links = editor.result("documentLink", json!({}));
    let targets: Vec<_> =
        links.as_array().unwrap().iter().map(|it| it["target"].as_str().unwrap()).collect();
    let [image, blog, front] =
        ["site/a b.png", "site/blog/index.html", "site/index.html"].map(|it| editor.uri_of(it));
    assert_eq!(targets, [&image, &blog, "https://example.com/a", &front]);
    assert_eq!(links[1]["range"], range([1, 9, 1, 15]));

    editor.save(
        "tureen.toml",
        "[links]\nroot = 'site'\nbase = 'https://shop.example/docs/'\nclean-urls = true",
    );
    editor.open("site/b.html", "<a href='https://shop.example/docs/blog/index'></a>");
    assert_eq!(editor.result("documentLink", json!({}))[0]["target"], blog);
}

#[test]
fn definition_leads_to_ids_here_and_in_other_files() {
    let mut editor = Editor::new();
    editor.save("b.html", "\u{FEFF}é<p id=x>");
    editor.open("a.html", "<label for=n></label>\n<a href=b.html#x></a>\n<input id=n>");
    let (a, b) = (editor.uri.clone(), editor.uri_of("b.html"));
    assert_eq!(editor.at("definition", 0, 11), json!([{"uri": a, "range": range([2, 10, 2, 11])}]));
    assert_eq!(editor.at("definition", 1, 9), json!([{"uri": b, "range": range([0, 7, 0, 8])}]));
    let parameters = json!({"position": position(2, 10), "context": {"includeDeclaration": false}});
    assert_eq!(
        editor.result("references", parameters),
        json!([{"uri": a, "range": range([0, 11, 0, 12])}])
    );

    editor.open("b.html", "\n<p id=x>");
    editor.uri = a;
    assert_eq!(editor.at("definition", 1, 9)[0]["range"], range([1, 6, 1, 7]));
}

#[test]
fn hover_explains_the_rule_that_reports_a_place() {
    let mut editor =
        Editor::with(json!({"textDocument": {"hover": {"contentFormat": ["markdown"]}}}));
    editor.open("a.html", "<div>soup");
    let contents = editor.at("hover", 0, 2)["contents"].take();
    let text = contents["value"].as_str().unwrap();
    assert!(
        contents["kind"] == "markdown"
            && text.starts_with("`<div>`")
            && text.contains("**unclosed-element**")
    );
    assert_eq!(editor.at("hover", 0, 7), Value::Null);
}
