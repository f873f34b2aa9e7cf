//! The public API, on folders that the tests make. The command line's tests cover the rest.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;
use tureen_core::{Case, Dialect, Document};
use tureen_project::site::{OldHost, broken_links};
use tureen_project::{
    Error, FileKind, Finder, FormatSettings, Loader, ScrubSettings, Settings, SettingsFinder,
    update_file,
};

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    folder
}

#[test]
fn a_finder_takes_the_kinds_that_it_is_asked_for() {
    let site =
        folder(&["a.HTML", "b.html.gz", "c.warc", "d.md", "e.css", ".f.html"].map(|it| (it, "")));
    let names = |finder: Finder| -> Vec<_> {
        let paths = finder.walk(site.path()).unwrap().map(Result::unwrap);
        paths.map(|path| path.file_name().unwrap().to_owned()).collect()
    };
    assert_eq!(names(Finder::new()), ["a.HTML", "b.html.gz", "c.warc"]);
    assert_eq!(names(Finder::new().packed(false).text(true)), ["a.HTML", "d.md"]);
    assert_eq!(names(Finder::new().globs(["*.css"])), ["e.css"]);
    assert_eq!(FileKind::of("e.CSS.gz"), Some(FileKind::StyleSheet));
}

#[test]
fn a_name_decides_how_a_buffer_is_parsed() {
    let parse = |name: &str| {
        Loader::default().parse_file(Path::new(name), b"<title/><b>Leek</b>".into()).unwrap()
    };
    assert_eq!((parse("a.xhtml").dialect(), &*parse("a.xhtml").text()), (Dialect::Xhtml, "Leek"));
    assert_eq!((parse("a.html").dialect(), &*parse("a.html").text()), (Dialect::Html, ""));
    assert!(parse("a.css").root().descendants().all(|node| !node.is_element()));
}

#[test]
fn a_loader_refuses_what_is_no_page_or_too_large() {
    let site = folder(&[("a.html", "<p>Leek"), ("b.eml", "MIME-Version: 1.0\n\nLeek")]);
    let large = Loader::default().max_size(3).open(&site.path().join("a.html"));
    assert!(matches!(large, Err(Error::Parse(tureen_core::Error::TooLarge { .. }))));
    let archive = Loader::default().open(&site.path().join("b.eml"));
    assert_eq!(archive.unwrap_err().to_string(), "it is an archive, not one page");
}

#[test]
fn every_key_of_the_first_version_is_read() {
    let text = "\u{FEFF}[fmt]\r\nwidth = 80\r\nindent = 4\ntabs = true\nwhitespace = 'strict'\n\
        [scrub]\ncase = 'upper'\nquotes = 'minimal'\ntidy-tags = false\nclose-tags = true\n\
        collapse-whitespace = true\nstrip-comments = true\nline-ends = 'crlf'\nminify = false\n\
        [check]\nstrict = true\nignore = [' stray-end-tag']\ndeny-warnings = true\n";
    let site = folder(&[("tureen.toml", text), ("deep/er/a.html", "")]);
    let settings = SettingsFinder::new().for_file(&site.path().join("deep/er/new.html")).unwrap();
    assert!(settings.path().unwrap().ends_with("tureen.toml"));

    let page = Document::parse("<ul><li id='a'>x<!-- c --></ul>\n").unwrap();
    let scrubbed = settings.scrub.scrubber().scrub(&page).unwrap();
    assert_eq!(scrubbed.source().trim_end(), "<UL><LI ID=a>x</LI></UL>");
    let found = settings.check.checker().check(&Document::parse("<p>a</b>").unwrap());
    assert_eq!(found.len(), 1);
    assert_ne!(found[0].code(), "stray-end-tag");

    let mut flags = FormatSettings::default();
    assert_eq!(settings.fmt.overlaid(&flags).tabs, Some(true));
    flags.indent = Some(3);
    let fmt = settings.fmt.overlaid(&flags);
    assert_eq!((fmt.indent, fmt.tabs, fmt.width.map(usize::from)), (Some(3), None, Some(80)));

    let mut flags = ScrubSettings::default();
    assert_eq!(settings.scrub.overlaid(&flags).case, Some(Case::Upper));
    flags.minify = Some(true);
    assert_eq!(settings.scrub.overlaid(&flags).case, None);
}

#[test]
fn a_bad_setting_is_named_with_its_line() {
    for (text, wanted) in [
        ("[scrub]\ncase = 'title'", ":2: the value must be one of 'lower', 'upper', 'keep'"),
        ("[check]\nignore = [\n'nothing']", "no rule is called \"nothing\""),
        ("\npath = 'a'", ":2: unknown field `path`"),
    ] {
        let site = folder(&[("tureen.toml", text)]);
        let error = Settings::read(&site.path().join("tureen.toml")).unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn broken_links_are_found_in_pages_templates_and_xhtml() {
    let index = r#"<a href=gone></a><a href=b.xhtml#here></a><a href=b.xhtml#there></a>
        <a href="{% url "menu" %}"></a><a href="{{ cut"></a>"#;
    let site =
        folder(&[("index.html", index), ("b.xhtml", "<html><script/><p id='here'/></html>")]);
    let mut found = Vec::new();
    broken_links(site.path(), None, |_, _, broken| {
        found.push(format!("{} {}", broken.url(), broken.reason().code()));
    })
    .unwrap();
    assert_eq!(found, ["gone missing-file", "b.xhtml#there missing-fragment"]);
}

#[test]
fn an_old_host_is_found_on_its_line_whatever_the_line_ends_and_the_encoding() {
    let host = OldHost::of_move("http://old.test/", "https://new.test/").unwrap();
    for end in ["\n", "\r\n", "\r"] {
        let text = format!("<meta charset=latin1>{end}\u{E9}\u{E9}{end}//OLD.test/ //old.tests/");
        let page = Document::parse_bytes(Vec::from_iter(text.chars().map(|it| it as u8))).unwrap();
        let places: Vec<_> = host.mentions(&page).iter().map(ToString::to_string).collect();
        assert_eq!(places, ["3:3"], "{end:?}");
    }
}

/// The error for a key or a value that is not known lists those that are.
#[test]
fn the_schema_has_every_key_and_every_choice() {
    let schema: Value = serde_json::from_str(include_str!("../tureen.schema.json")).unwrap();
    let offered = |text: String, quote: char| -> BTreeSet<String> {
        let site = folder(&[("tureen.toml", &text)]);
        let error = Settings::read(&site.path().join("tureen.toml")).unwrap_err().to_string();
        error.split(quote).skip(1).step_by(2).filter(|it| *it != "zzz").map(Into::into).collect()
    };
    let mut due = vec![(String::new(), &schema)];
    while let Some((start, rule)) = due.pop() {
        let rule = rule["$ref"].as_str().map_or(rule, |path| schema.pointer(&path[1..]).unwrap());
        if let Some(keys) = rule["properties"].as_object() {
            let table = if start.ends_with('\n') || start.is_empty() { start } else { start + "." };
            assert_eq!(offered(format!("{table}zzz = 1"), '`'), keys.keys().cloned().collect());
            due.extend(keys.iter().map(|(key, rule)| (format!("{table}{key}"), rule)));
        } else if let Some(choices) = rule["enum"].as_array() {
            let choices = choices.iter().map(|it| it.as_str().unwrap().to_owned());
            assert_eq!(offered(format!("{start} = 'zzz'"), '\''), choices.collect());
        } else if rule["items"]["type"] == "object" {
            due.push((format!("[[{start}]]\n"), &rule["items"]));
        }
    }
}

#[test]
fn a_file_is_updated_only_while_it_is_as_it_was_read() {
    let site = folder(&[("a.html", "leek")]);
    let path = site.path().join("a.html");
    for old in ["lee", "leeks", "leak", ""] {
        let outcome = update_file(&path, old.as_bytes(), b"miso");
        assert!(matches!(outcome, Err(Error::ChangedMeanwhile)), "{old}");
    }
    update_file(&path, b"leek", b"miso").unwrap();
    assert_eq!(std::fs::read(&path).unwrap(), b"miso");
    assert_eq!(site.path().read_dir().unwrap().count(), 1);
}
