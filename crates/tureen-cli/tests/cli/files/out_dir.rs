//! `--out-dir` on the commands that change files.

use crate::Folder;

const PAGE: &str = "<P><a href=/a onclick=b>c</a></b>";

#[test]
fn every_changing_command_mirrors_its_inputs_and_leaves_them() {
    for command in
        ["edit a --add-class x", "fmt", "scrub", "check --fix", "links --rewrite /a /z", "sanitize"]
    {
        let files = [("in/a.html", PAGE), ("in/b/a.htm", "<p>same</p>\n"), ("in/c.png", "")];
        let folder = Folder::with(&files);
        let printed = folder.line(&format!("{command} in/a.html")).out;
        // The second run replaces what the first wrote.
        for _ in 0..2 {
            let ran = folder.line(&format!("{command} --out-dir out in"));
            assert_eq!(ran.status, 0, "{command}: {}", ran.err);
            assert!(!ran.out.contains("same"), "{command}: {}", ran.out);
        }
        assert!(printed != PAGE && folder.text_of("out/a.html") == printed, "{command}");
        assert_eq!(folder.text_of("out/b/a.htm"), "<p>same</p>\n", "{command}");
        assert_eq!(folder.text_of("in/a.html"), PAGE);
        assert!(!folder.path("out/c.png").exists());
    }
}

#[test]
fn no_input_is_overwritten() {
    let folder = Folder::with(&[("in/a.html", PAGE), ("in/b/a.html", "<P>mine")]);
    for line in ["scrub --out-dir in in", "scrub --out-dir in/b in", "sanitize --out-dir in/b in"] {
        let ran = folder.line(line);
        assert!(ran.status == 2 && ran.err.contains("a.html is an input"), "{line}: {}", ran.err);
        assert_eq!(folder.text_of("in/a.html"), PAGE);
        assert_eq!(folder.text_of("in/b/a.html"), "<P>mine");
    }
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link() {
    let folder = Folder::with(&[("in/a.html", PAGE), ("in/b.html", PAGE), ("out/c", "")]);
    std::os::unix::fs::symlink("../in/a.html", folder.path("out/a.html")).unwrap();
    std::fs::hard_link(folder.path("in/b.html"), folder.path("out/b.html")).unwrap();
    let ran = folder.line("scrub --out-dir out in");
    assert!(ran.status == 2 && ran.err.contains("out/a.html is an input"), "{}", ran.err);
    assert_eq!([folder.text_of("in/a.html"), folder.text_of("in/b.html")], [PAGE; 2]);
    assert!(folder.text_of("out/b.html").starts_with("<p>"));
}

#[test]
fn files_of_one_name_stay_apart_or_are_told_of() {
    let folder = Folder::with(&[("a/x.html", "1"), ("b/x.html", "2")]);
    let ran = folder.line("scrub --json --out-dir out a b");
    assert_eq!([folder.text_of("out/a/x.html"), folder.text_of("out/b/x.html")], ["1", "2"]);
    assert!(ran.rows()[1]["file"].as_str().unwrap().ends_with("x.html"));

    let ran = folder.line("scrub -j1 --out-dir out --stdin-filename x.html a/x.html -");
    assert!(ran.status == 2 && ran.err.contains("the result of another page"), "{}", ran.err);
    assert_eq!(folder.text_of("out/x.html"), "1");
}

#[test]
fn it_goes_with_neither_write_nor_check() {
    let folder = Folder::with(&[("a.html", PAGE)]);
    for line in ["fmt --write", "fmt --check", "check", "links"] {
        assert_eq!(folder.line(&format!("{line} --out-dir out a.html")).status, 2, "{line}");
        assert!(!folder.path("out").exists());
    }
}

#[test]
fn an_earlier_result_among_the_inputs_stops_the_run_before_it_writes() {
    let folder = Folder::with(&[("a.html", PAGE)]);
    assert_eq!([(); 2].map(|()| folder.line("fmt --out-dir dist .").status), [0, 2]);
    assert_eq!(folder.line("fmt --out-dir dist --glob !dist .").status, 0);
    assert!(!folder.path("dist/dist").exists());
}
