//! `--dialect`, `--templates`, and the languages that are not supported.

use super::empty_files;
use crate::Folder;

const RAZOR: &str = "@model Menu\n<P>@Model.Name</P>";

#[test]
fn templates_are_counted_until_they_are_asked_for() {
    let folder = empty_files("v/a.html v/b.html.erb v/c.vue v/d.js.erb v/e.png");
    let note = "tureen: note: left out 2 templates, such as v/b.html.erb; --templates takes them\n";
    assert_eq!(folder.line("text v").err, note);
    assert!(folder.line("check v").err.starts_with(note));
    assert_eq!(folder.taken("v"), "v/a.html");
    assert_eq!(folder.taken("--templates v"), "v/a.html v/b.html.erb v/c.vue");
    for decided in ["--templates", "--templates=false", "--glob *.html", "--glob !*.{erb,vue}"] {
        assert_eq!(folder.line(&format!("text {decided} v")).err, "", "{decided}");
    }
    folder.write("tureen.toml", "templates = true");
    assert_eq!(folder.taken("v"), "v/a.html v/b.html.erb v/c.vue");
    assert_eq!(folder.taken("--templates=false v"), "v/a.html");
}

#[test]
fn the_flag_wins_over_the_setting_and_that_over_the_name() {
    let page = "<title/><b>Leek</b>";
    let folder = Folder::with(&[("a.html", page), ("b.xhtml", page), ("c.css", "a{top:url(x)}")]);
    let counts = |flags| folder.line(&format!("select b -c a.html b.xhtml{flags}")).out;
    assert_eq!(counts(""), "a.html:0\nb.xhtml:1\n");
    assert_eq!(counts(" --dialect XHTML"), "a.html:1\nb.xhtml:1\n");
    folder.write("tureen.toml", "dialect = 'html'");
    assert_eq!(counts(""), "a.html:0\nb.xhtml:0\n");
    assert_eq!(counts(" --dialect xhtml"), "a.html:1\nb.xhtml:1\n");
    assert_eq!(folder.line("links --dialect xhtml c.css").out, "x\n");

    let ran = folder.line("text --dialect razor a.html");
    assert!(ran.status == 2 && ran.err.contains("'svelte'"), "{}", ran.err);
}

#[test]
fn a_named_file_in_an_unsupported_language_is_refused() {
    let folder = Folder::with(&[("a.cshtml", "<P>"), ("b.html", RAZOR)]);
    for name in ["a.cshtml", "b.html"] {
        for command in
            ["fmt", "scrub -w", "check", "check --fix", "edit p --remove", "links --rewrite / /a/"]
        {
            let ran = folder.line(&format!("{command} {name}"));
            assert_eq!((ran.status, &*ran.out), (2, ""), "{command} {name}");
            assert!(ran.err.contains(&format!("{name}: it is Razor")), "{}", ran.err);
        }
        for command in ["text", "links", "links --broken", "scrub --dialect html"] {
            assert_eq!(folder.line(&format!("{command} {name}")).status, 0, "{command} {name}");
        }
    }
    assert_eq!(folder.text_of("b.html"), RAZOR);
}

#[test]
fn a_file_that_is_no_markup_is_not_rewritten_as_if_it_were() {
    let others = [
        ("robots.txt", "a\nb < c\n"),
        ("a.JS", "// a\nb()\n"),
        ("a.md", "<img src=a>\n\n- b\n- c\n"),
        ("a.png", "a\nb\n"),
    ];
    let folder = Folder::with(&others);
    for (name, content) in others {
        for command in ["fmt -w", "scrub --minify -w", "check --fix -w"] {
            let ran = folder.line(&format!("{command} {name}"));
            assert!(ran.status == 2 && ran.err.contains("--dialect"), "{command} {name}");
            assert_eq!(folder.text_of(name), content);
        }
        assert_eq!(folder.line(&format!("fmt --dialect html {name}")).status, 0);
    }
    assert_eq!(folder.line("edit img --add-class b a.md").status, 0);
    folder.write("saved.txt", "\n<P>a");
    assert_eq!(folder.line("scrub saved.txt").out, "\n<p>a");
    folder.write("tureen.toml", "dialect = 'jinja'");
    assert_eq!(folder.line("scrub robots.txt").status, 0);
}

#[test]
fn a_compressed_file_is_not_taken_for_the_page_that_it_is_named_as() {
    let (folder, bytes) = (Folder::with(&[]), b"\x1F\x8B\x08  a\n\n b");
    folder.write("a.html", bytes);
    for command in ["fmt -w .", "text a.html"] {
        let ran = folder.line(command);
        assert!(ran.status == 2 && ran.err.contains("compressed"), "{}", ran.err);
    }
    assert_eq!(std::fs::read(folder.path("a.html")).unwrap(), bytes);
}

#[test]
fn in_a_folder_it_is_skipped_with_a_note() {
    let folder =
        Folder::with(&[("a.cshtml", "<P>"), ("b.html", RAZOR), ("c.html", "<P>"), ("d.jsx", "")]);
    let ran = folder.line("scrub -w --templates .");
    let notes = "tureen: ./b.html: note: skipped, as it is Razor, which is not supported\n\
        tureen: note: skipped 2 files in a language that is not supported: JSX, Razor\n\
        1 file changed\n";
    assert_eq!((ran.status, &*ran.err), (0, notes));
    assert_eq!(folder.line("scrub -w --glob *.cshtml .").status, 0);
    assert_eq!(
        ["a.cshtml", "b.html", "c.html"].map(|it| folder.text_of(it)),
        ["<P>", RAZOR, "<p>"]
    );
}
