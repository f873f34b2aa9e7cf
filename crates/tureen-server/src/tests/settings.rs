//! The server has the command line's settings, and follows them as they change.

use super::*;

impl Editor {
    fn look_at_settings(&mut self) {
        self.send(&notification("workspace/didChangeWatchedFiles", json!({"changes": []})));
    }
}

#[test]
fn settings_are_followed_as_they_come_change_and_go() {
    let mut editor = Editor::new();
    editor.open("new folder/a.html", "<ul><li><tt>a</tt></ul>");
    assert_eq!(editor.codes(), ["obsolete-element"]);
    for (settings, expected) in [
        ("[check]\nignore = ['obsolete-element']", &[][..]),
        (
            "[[overrides]]\nfiles = ['a.html']\ncheck.strict = true",
            &["unclosed-element", "obsolete-element"],
        ),
        ("[[overrides]]\nfiles = ['b.html']\ncheck.strict = true", &["obsolete-element"]),
        ("exclude = ['new folder']", &[]),
    ] {
        editor.save("tureen.toml", settings);
        editor.look_at_settings();
        assert_eq!(editor.codes(), expected, "{settings}");
    }
    assert_eq!(editor.format(), Value::Null);
    assert_eq!(editor.shown, ["tureen: not formatted: the settings exclude it"]);

    std::fs::remove_file(editor.folder.path().join("tureen.toml")).unwrap();
    editor.save(".editorconfig", "[*]\nindent_style = tab");
    assert_eq!(editor.format()[0]["newText"], "\n\t");
    assert_eq!(editor.codes(), ["obsolete-element"]);
}

#[test]
fn bad_settings_are_shown_once_and_keep_files_from_being_changed() {
    let mut editor = Editor::new();
    editor.save("tureen.toml", "[fmt]\nwdith = 3");
    editor.open("a.html", "");
    editor.open("b.html", "<ul><li>a</b></ul>");
    let [shown] = &editor.shown[..] else { panic!("{:?}", editor.shown) };
    assert!(shown.contains("tureen.toml:2:") && shown.contains("wdith"), "{shown}");
    assert_eq!(editor.codes(), ["stray-end-tag"]);
    assert_eq!(editor.format(), Value::Null);
    assert!(editor.shown[1].contains("not formatted") && editor.shown[1].contains("wdith"));

    editor.save("tureen.toml", "[fmt]\nindent = 3");
    assert_eq!(editor.format()[0]["newText"], "\n   ");
}

#[test]
fn the_dialect_comes_from_the_name_the_settings_or_the_flag() {
    let mut editor = Editor::new();
    editor.open("a.html", "<div/>");
    assert_eq!(editor.codes().len(), 1);
    editor.open("a.vue", "<div/>");
    assert_eq!(editor.codes(), [""; 0]);
    editor.save("tureen.toml", "dialect = 'xhtml'");
    editor.open("untitled:Untitled-1", "<div/><tt/>");
    assert_eq!(editor.codes(), ["obsolete-element"]);

    editor.save("other.toml", "[check]\nignore = ['obsolete-element']");
    let config = Some(editor.folder.path().join("other.toml"));
    let mut chosen = Editor::unstarted(Choices { config, dialect: Some(tureen::Dialect::Vue) });
    chosen.ask("initialize", json!({}));
    chosen.open("a.html", "<div/><tt/></b>");
    assert_eq!(chosen.codes(), ["stray-end-tag"]);
}

#[test]
fn a_language_that_is_not_supported_is_told_once_and_left_alone() {
    let mut editor = Editor::new();
    editor.open("a.cshtml", "<div>");
    editor.send(&editor.change(2, json!([{"text": "<ul><li>"}])));
    assert_eq!((editor.codes().len(), editor.shown.len()), (0, 1));
    assert!(editor.shown[0].contains("is not checked") && editor.shown[0].contains("Razor"));
    assert_eq!(editor.format(), Value::Null);
}

#[test]
fn severities_and_the_baseline_are_honoured() {
    let mut editor = Editor::new();
    editor.save(
        "tureen.toml",
        "[check]\nbaseline = 'known.json'\nseverity.obsolete-element = 'error'",
    );
    editor.open("a.html", "<tt>a</tt>");
    assert_eq!(editor.diagnostics[0]["severity"], 1);
    assert!(editor.shown[0].contains("known.json") && editor.shown[0].ends_with("hides nothing"));

    let known = json!({"version": 1, "files": {"a.html": {"obsolete-element": {"<tt>": 1}}}});
    editor.save("known.json", known.to_string());
    editor.look_at_settings();
    assert_eq!(editor.codes(), [""; 0]);
    editor.send(&editor.change(2, json!([{"text": "\n\n<tt>a</tt></b>"}])));
    assert_eq!(editor.codes(), ["stray-end-tag"]);
}
