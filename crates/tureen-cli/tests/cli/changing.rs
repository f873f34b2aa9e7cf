//! `edit`, `scrub` and `fmt`, the ways to deliver their result, and `tureen.toml`.

use std::fs;

use serde_json::json;

use crate::{Folder, pipe};

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path(name)).unwrap()
}

#[test]
fn a_class_that_is_given_with_a_dot_gets_a_warning() {
    let ran = pipe("<b class=a>", &["edit", "b", "--remove-class", ".a"]);
    assert!(ran.out == "<b class=a>" && ran.err.contains("the dot"), "{}", ran.err);
}

#[test]
fn each_flag_of_edit_makes_its_change() {
    for (flags, after) in [
        (
            &["--set-attr", "id=a=b", "--set-attr", "hidden"][..],
            "<b class=a id=\"a=b\" hidden=\"\">x</b>",
        ),
        (&["--remove-attr", "class"], "<b>x</b>"),
        (&["--add-class", "c", "--remove-class", "a"], "<b class=c>x</b>"),
        (&["--rename", "i"], "<i class=a>x</i>"),
        (&["--set-text", "-<i>"], "<b class=a>-&lt;i&gt;</b>"),
        (&["--set-inner", "<br>"], "<b class=a><br></b>"),
        (&["--replace-with", "<br>"], "<br>"),
        (
            &["--before", "1", "--prepend", "2", "--append", "3", "--after", "4"],
            "1<b class=a>2x3</b>4",
        ),
        (&["--wrap", "<p></p>"], "<p><b class=a>x</b></p>"),
        (&["--unwrap"], "x"),
        (&["--remove"], ""),
    ] {
        let ran = pipe("<b class=a>x</b>", &[&["edit", "b"], flags].concat());
        assert_eq!((ran.status, &*ran.out, &*ran.err), (0, after, ""), "{flags:?}");
    }
}

#[test]
fn no_match_is_a_warning_and_no_change_is_bad_usage() {
    let ran = pipe("<p>", &["edit", "b", "--remove"]);
    assert_eq!((ran.status, &*ran.out), (0, "<p>"));
    assert!(ran.err.contains("warning: no element matches b"), "{}", ran.err);
    assert_eq!(pipe("<p>", &["edit", "p"]).status, 2);
    assert_eq!(pipe("<p>", &["edit", "p", "--remove", "--write"]).status, 2);
}

#[test]
fn a_refused_file_is_left_and_the_others_are_written() {
    let folder = Folder::with(&[("a.html", "<p class=x></p>"), ("b.html", "<div class=x></div>")]);
    let arguments = ["edit", ".x", "--append", "<hr>", "."];
    let ran = folder.run(&arguments);
    assert!(ran.status == 2 && ran.err.contains("--write, --diff or --check"), "{}", ran.err);

    let ran = folder.run(&[&arguments[..], &["--write"]].concat());
    assert!(ran.status == 2 && ran.err.contains("a.html: cannot edit <p> at 1:1"), "{}", ran.err);
    assert_eq!(read(&folder, "a.html"), "<p class=x></p>");
    assert_eq!(read(&folder, "b.html"), "<div class=x><hr></div>");
}

#[test]
fn diff_check_and_json_leave_the_files_alone() {
    let folder = Folder::with(&[("a.html", "<P>\nx"), ("b.html", "<p>")]);
    let diff =
        "--- a.html\n+++ a.html\n@@ -1,2 +1,2 @@\n-<P>\n+<p>\n x\n\\ No newline at end of file\n";
    let ran = folder.run(&["scrub", "--diff", "a.html", "b.html"]);
    assert_eq!((ran.status, &*ran.out), (0, diff));
    let ran = folder.run(&["scrub", "--check", "a.html", "b.html"]);
    assert_eq!((ran.status, &*ran.out), (1, "a.html\n"));
    assert_eq!(folder.run(&["scrub", "--check", "b.html"]).status, 0);
    let rows = folder.run(&["scrub", "--json", "a.html"]).rows();
    let row = json!({
        "path": "a.html", "changed": true, "html": "<p>\nx", "gave_up": false, "left_alone": []
    });
    assert_eq!(rows, [row]);
    assert_eq!(read(&folder, "a.html"), "<P>\nx");
}

#[test]
fn a_diff_has_the_bytes_of_the_file() {
    let folder = Folder::with(&[]);
    folder.write("a b.html", b"<P>\xE9\r");
    let mut command = crate::tureen(&["scrub", "--diff", "a b.html"]);
    let printed = command.current_dir(folder.path("")).output().unwrap().stdout;
    let unended = &b"\xE9\r\n\\ No newline at end of file\n"[..];
    let header = &b"--- a b.html\t\n+++ a b.html\t\n@@ -1 +1 @@\n"[..];
    assert_eq!(printed, [header, b"-<P>", unended, b"+<p>", unended].concat());
}

#[cfg(unix)]
#[test]
fn writing_keeps_links_and_permissions_and_skips_unchanged_files() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    let folder = Folder::with(&[("real.txt", "<P>"), ("same.html", "<p>")]);
    symlink("real.txt", folder.path("link.html")).unwrap();
    fs::set_permissions(folder.path("real.txt"), fs::Permissions::from_mode(0o751)).unwrap();
    let inode = || fs::metadata(folder.path("same.html")).unwrap().ino();
    let before = inode();

    assert_eq!(folder.run(&["scrub", "--write", "."]).status, 0);
    assert_eq!(read(&folder, "real.txt"), "<p>");
    assert!(folder.path("link.html").is_symlink());
    assert_eq!(fs::metadata(folder.path("real.txt")).unwrap().mode() & 0o777, 0o751);
    assert_eq!(inode(), before);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_the_old_file() {
    let page = "<P>soup".repeat(2000);
    let folder = Folder::with(&[("a.html", &page)]);
    // A limit on the size of files stands in for a full disk, and unless it is trapped, for a kill.
    for trap in ["trap '' XFSZ", ":"] {
        let script = format!("{trap}; ulimit -f 4; exec \"$0\" scrub --write a.html");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_tureen")]).current_dir(folder.path(""));
        assert!(!shell.output().unwrap().status.success());
        assert_eq!(read(&folder, "a.html"), page);
    }
}

#[test]
fn xhtml_is_known_by_its_name() {
    let folder = Folder::with(&[("a.XHTML", "<p id='a'><br /></p><p></p>")]);
    assert_eq!(folder.run(&["scrub", "--minify", "a.XHTML"]).out, "<p id='a'><br/></p><p></p>");
    folder.write("b.xhtml", "<script/><a/>");
    assert_eq!(folder.run(&["edit", "a", "--set-text", "x", "b.xhtml"]).out, "<script/><a>x</a>");
}

#[test]
fn the_nearest_settings_apply_and_flags_win() {
    let folder = Folder::with(&[
        ("tureen.toml", "\u{FEFF}[fmt]\r\nindent = 4\r\n[scrub]\r\nclose-tags = true\r\n"),
        ("a/page.html", "<ul><li>x</ul>"),
        ("b/tureen.toml", "[fmt]\ntabs = true"),
        ("b/page.html", "<ul><li>x</ul>"),
        ("c/tureen.toml", "[fmt]\n\nwidht = 80"),
        ("c/page.html", ""),
    ]);
    assert_eq!(folder.run(&["fmt", "a/page.html"]).out, "<ul>\n    <li>x\n</ul>\n");
    assert_eq!(folder.run(&["fmt", "--indent", "1", "a/page.html"]).out, "<ul>\n <li>x\n</ul>\n");
    assert_eq!(folder.run(&["fmt", "b/page.html"]).out, "<ul>\n\t<li>x\n</ul>\n");
    assert_eq!(folder.run(&["scrub", "a/page.html"]).out, "<ul><li>x</li></ul>");
    assert_eq!(folder.run(&["scrub", "--close-tags=false", "a/page.html"]).out, "<ul><li>x</ul>");

    let ran = folder.run(&["fmt", "c/page.html"]);
    assert!(
        ran.status == 2 && ran.err.contains("tureen.toml:3: unknown field `widht`"),
        "{}",
        ran.err
    );
}

#[test]
fn a_refusal_cannot_drive_the_terminal() {
    let folder =
        Folder::with(&[("a\u{202e}.html", "<p><x\x1b[2J\u{9b}>Leek</x\x1b[2J\u{9b}></p>")]);
    let ran = folder.run(&["edit", "p > *", "--append", "<div></div>", "--check", "."]);
    assert_eq!(ran.status, 2);
    assert!(ran.err.contains(r"a\u{202e}.html"), "{}", ran.err);
    assert!(!ran.err.contains(['\x1b', '\u{9b}', '\u{202e}']), "{:?}", ran.err);
}

#[test]
fn what_a_change_leaves_behind_is_named() {
    let page = "<a href=http://old.test/a><a href=//old.test.org>\n<img data-src=//OLD.test/b>";
    let err = pipe(page, &["links", "--rewrite", "http://old.test/", "https://new.test/"]).err;
    assert_eq!(err, "tureen: -: warning: old.test is still named in a URL on line 2\n");
    let err = pipe(page, &["links", "--rewrite", "/olld/", "/new/"]).err;
    assert_eq!(err, "tureen: warning: no link starts with /olld/\n");
    let err = pipe("<img><template><img></template>", &["edit", "img", "--remove"]).err;
    assert_eq!(err, "tureen: -: warning: matches inside <template> need --as-written\n");
}

#[test]
fn formatting_tells_where_a_lost_end_tag_belonged() {
    let folder = Folder::with(&[("a.html", "<div>\n  <div>\n    <p>a</p>\n  <p>b</p>\n</div>\n")]);
    assert_eq!(folder.run(&["fmt", "--check", "."]).err, "1 file would change; --write does it\n");
    let err = folder.run(&["fmt", "--write", "a.html"]).err;
    assert!(
        err.ends_with(
            "line 2: this <div> is never closed; add </div> after line 3\n1 file changed\n"
        ),
        "{err}"
    );
}
