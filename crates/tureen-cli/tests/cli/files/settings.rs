//! The keys of `tureen.toml` that are about files, and the flags that go with them.

use super::empty_files;
use crate::{Folder, Ran, tureen};

const LIST: &str = "<ul><li>x</ul>";

fn indent(ran: Ran) -> String {
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran.out.lines().nth(1).unwrap().replace("<li>x", "")
}

fn piped(folder: &Folder, input: &str, arguments: &str) -> Ran {
    let mut command = tureen(&arguments.split(' ').collect::<Vec<_>>());
    Ran::of(command.current_dir(folder.path("")).write_stdin(input))
}

#[test]
fn a_bad_file_of_settings_is_reported_once() {
    let folder = Folder::with(&[("a.html", "a"), ("b/b.html", "b"), ("c.html", "c")]);
    for (settings, cause) in [("[fmt]\nwidht = 1", "widht"), ("[fmt]\nindent = 99", "99")] {
        folder.write("tureen.toml", settings);
        for paths in [".", "a.html b c.html"] {
            let ran = folder.line(&format!("fmt --check -j3 {paths}"));
            assert_eq!((ran.status, &*ran.out, ran.err.lines().count()), (2, "", 1), "{}", ran.err);
            assert!(ran.err.contains(cause) && ran.err.contains("tureen.toml"), "{}", ran.err);
        }
    }
    folder.write("tureen.toml", "exclude = ['[']");
    assert_eq!(folder.line("edit p --remove -w .").status, 2);
    let ran = folder.line("text .");
    assert_eq!((ran.status, &*ran.out, ran.err.lines().count()), (0, "a\nb\nc\n", 1));
    assert!(ran.err.contains("warning") && ran.err.contains("tureen.toml:1: "), "{}", ran.err);
}

#[test]
fn include_and_exclude_choose_among_the_files_of_a_folder() {
    let folder = empty_files("a.html v/b.html v/c.tpl v/d.png v/old/e.html v/f.min.html");
    for (settings, taken) in [
        ("exclude = ['old', '*.MIN.html']", "a.html v/b.html"),
        ("exclude = ['./v/*', '!v/b.html']", "a.html v/b.html"),
        ("include = ['v/**']\nexclude = ['v/old/']", "v/b.html v/f.min.html"),
        ("include = ['v/old', '*.{tpl,txt}']", "v/c.tpl v/old/e.html"),
    ] {
        folder.write("tureen.toml", settings);
        assert_eq!(folder.taken("."), taken, "{settings}");
        assert_eq!(folder.taken("v"), taken.replace("a.html ", ""), "{settings}");
    }
    assert_eq!(folder.taken("--glob a.* ."), "a.html");
}

#[test]
fn a_named_file_is_excluded_only_by_force() {
    let folder = Folder::with(&[
        ("tureen.toml", "exclude = ['old/']"),
        ("old/a.html", "<P>"),
        ("b.html", ""),
    ]);
    assert_eq!(folder.taken("old/a.html old b.html"), "old/a.html old/a.html b.html");
    assert_eq!(folder.taken("--force-exclude old/a.html old b.html"), "b.html");
    let ran = folder.line("scrub --check --force-exclude old/a.html");
    assert_eq!((ran.status, &*ran.out, &*ran.err), (0, "", ""));
    // An editor would empty its buffer if nothing came back.
    assert_eq!(folder.line("scrub --force-exclude old/a.html").out, "<P>");
    assert_eq!(
        piped(&folder, "<B>", "scrub --force-exclude --stdin-filename old/new/c.html").out,
        "<B>"
    );
    assert_eq!(piped(&folder, "<B>", "scrub --force-exclude --stdin-filename c.html").out, "<b>");
}

#[test]
fn force_excludes_what_a_walk_does_not_reach() {
    let folder = Folder::with(&[
        ("tureen.toml", "exclude = ['vendor', 'b.html']"),
        ("own/tureen.toml", "exclude = ['c.html']"),
        ("own/b.html", ""),
        ("own/c.html", ""),
        ("vendor/kit/tureen.toml", ""),
        ("vendor/kit/a.html", ""),
        ("vendor/kit/inner/tureen.toml", ""),
        ("vendor/kit/inner/a.html", ""),
    ]);
    let all = "own/b.html own/c.html vendor/kit/a.html vendor/kit/inner/a.html";
    assert_eq!(folder.taken("."), "own/b.html");
    assert_eq!(folder.taken(&format!("--force-exclude {all}")), "own/b.html");
    // Whoever works inside the excluded folder means its files.
    let mut inside = crate::tureen(&["text", "--json", "--force-exclude", "a.html"]);
    assert_eq!(Ran::of(inside.current_dir(folder.path("vendor/kit"))).rows().len(), 1);
}

#[test]
fn overrides_apply_in_order_and_flags_win() {
    let settings = "[fmt]\nindent = 1\n\
        [[overrides]]\nfiles = ['mail']\nfmt.indent = 3\ncheck.ignore = ['stray-end-tag']\n\
        [[overrides]]\nfiles = ['b.*']\ndialect = 'html'\n[overrides.fmt]\ntabs = true";
    let folder = Folder::with(&[
        ("tureen.toml", settings),
        ("a.html", LIST),
        ("mail/a.html", LIST),
        ("mail/b.pug", LIST),
    ]);
    let indents = ["a.html", "mail/a.html", "mail/b.pug", "mail/b.pug --indent 4"];
    assert_eq!(
        indents.map(|it| indent(folder.line(&format!("fmt {it}")))),
        [" ", "   ", "\t", "    "]
    );
    let check = |name| piped(&folder, "</i>", &format!("check --stdin-filename {name}")).status;
    assert_eq!((check("a.html"), check("mail/a.html")), (1, 0));
}

#[test]
fn standard_input_takes_its_dialect_settings_and_messages_from_its_name() {
    let folder = Folder::with(&[("v/tureen.toml", "fmt.indent = 5"), ("v/a.html", "on disk")]);
    assert_eq!(indent(piped(&folder, LIST, "fmt --stdin-filename v/not/yet.html")), "     ");
    assert_eq!(piped(&folder, "<title/>x", "text --stdin-filename a.xhtml").out, "x\n");
    assert!(
        piped(&folder, "</i>", "check --format short --stdin-filename v/a.html")
            .out
            .starts_with("v/a.html:1:1")
    );
    assert_eq!(piped(&folder, "<P>", "fmt --stdin-filename a.jsx").status, 2);
    assert_eq!(piped(&folder, "<P>", "scrub -w --stdin-filename v/a.html").status, 2);
    assert_eq!(folder.text_of("v/a.html"), "on disk");
}

#[test]
fn a_named_file_of_settings_stands_in_for_the_nearest() {
    let chosen = "exclude = ['v/b.html']\nfmt.indent = 3";
    let folder = Folder::with(&[
        ("ci/x.toml", chosen),
        ("v/tureen.toml", "bad"),
        ("v/a.html", LIST),
        ("v/b.html", ""),
    ]);
    assert_eq!(indent(folder.line("fmt --config ci/x.toml v/a.html")), "   ");
    assert_eq!(folder.taken("--config ci/x.toml v"), "v/a.html");
    let ran = folder.line("text --config gone.toml v");
    assert!(ran.status == 2 && ran.err.starts_with("tureen: gone.toml: "), "{}", ran.err);
}

#[test]
fn editorconfig_supplies_what_the_settings_leave_unsaid() {
    let folder = Folder::with(&[
        (".editorconfig", "[*]\nmax_line_length = 4"),
        (
            "p/.editorconfig",
            "\u{FEFF}root = true\r\n[*]\r\nindent_size = 3\r\nno pair\r\n[tabs/*.{htm,html}]\r\nIndent_Style = Tab\r\n",
        ),
        ("p/wide/.editorconfig", "[*.html]\nindent_size = 99\nmax_line_length = 12"),
        ("p/a.html", LIST),
        ("p/tabs/a.html", LIST),
        ("p/wide/a.html", LIST),
        ("p/wide/b.html", "<p>leek and potato soup</p>"),
    ]);
    let indents =
        || ["a", "tabs/a", "wide/a"].map(|it| indent(folder.line(&format!("fmt p/{it}.html"))));
    assert_eq!(indents(), ["   ", "\t", "  "]);
    assert_eq!(
        folder.line("fmt p/wide/b.html").out,
        folder.line("fmt --width 12 p/wide/b.html").out
    );
    assert_ne!(
        folder.line("fmt p/wide/b.html").out,
        folder.line("fmt --width 99 p/wide/b.html").out
    );
    folder.write("p/tureen.toml", "fmt.indent = 1");
    assert_eq!(indents(), [" ", " ", " "]);
    folder.write("p/tureen.toml", "editorconfig = false");
    assert_eq!(indents(), ["  ", "  ", "  "]);
}

#[test]
fn a_broken_header_in_editorconfig_takes_its_section_with_it() {
    let config = "root = true\n[*]\nindent_size=4\n[*.{md,yml}\nindent_size=8";
    let folder = Folder::with(&[(".editorconfig", config), ("a.html", LIST)]);
    assert_eq!(indent(folder.line("fmt a.html")), "    ");
}

#[test]
fn init_writes_what_it_sees_and_overwrites_nothing() {
    let folder = Folder::with(&[
        ("views/a.html.erb", "<ul>\r\n    <li>\r\n        <b>x</b>\r\n    </li>\r\n</ul>\r\n"),
        ("static/vendor/b.html", "<p>\n\t<b>\n\t\t<i>\n\t\t\t</u>"),
        ("public/index.html", "<a href=/about>About</a>"),
        ("public/about.html", ""),
    ]);
    let keys = |text: &str| {
        Vec::from_iter(text.lines().filter(|it| !it.is_empty() && !it.starts_with('#'))).join("; ")
    };
    let statuses = || ["check .", "links --broken public"].map(|it| folder.line(it).status);
    assert_eq!(statuses(), [1, 1]);
    assert_eq!(folder.line("init").status, 0);
    let wanted = "templates = true; exclude = [\"vendor\"]; [fmt]; indent = 4; [check]; enable = [\"all\"]; [links]; clean-urls = true";
    assert_eq!(keys(&folder.text_of("tureen.toml")), wanted);
    assert_eq!(statuses(), [0, 0]);

    folder.write(".editorconfig", "[*]\nindent_style = tab");
    assert!(!folder.line("init --print").out.contains("[fmt]"));
    assert_eq!((folder.line("init").status, folder.line("init gone").status), (2, 2));
    assert_eq!(keys(&folder.text_of("tureen.toml")), wanted);
}

#[test]
fn init_suggests_a_check_that_reaches_the_pages() {
    let advice = |files: &[&str]| {
        let folder = Folder::with(&[(".gitignore", "_site\n_build")]);
        files.iter().for_each(|name| folder.write(name, ""));
        folder.line("init").err.split_once("; ").unwrap().1.trim_end().to_owned()
    };
    assert_eq!(advice(&["public/index.html"]), "next, try `tureen check .`");
    assert_eq!(advice(&["_site/index.html"]), "next, try `tureen check ./_site`");
    assert_eq!(advice(&["_site/index.html", "a.html"]), "next, try `tureen check . ./_site`");
    let sphinx = "docs/_build/html/index.html";
    assert_eq!(advice(&[sphinx]), "next, try `tureen check ./docs/_build/html`");
    assert!(advice(&["_site/a.html"]).starts_with("no pages were found"));
}
