//! Globs and `.gitignore`.

use std::process::Command;

use super::empty_files;
use crate::Folder;

#[test]
fn a_glob_spells_the_path_from_the_folder_or_as_it_is_printed() {
    let folder = empty_files("site/a.html site/vendor/v.html");
    for glob in ["!vendor/**", "!site/vendor/**", "!./site/vendor", "!SITE/*/v.html", "site/*.html"]
    {
        for path in ["site", "./site/"] {
            assert_eq!(
                folder.taken(&format!("--glob {glob} {path}")),
                "site/a.html",
                "{glob} {path}"
            );
        }
    }
    let site = folder.path("site").canonicalize().unwrap().display().to_string();
    for glob in ["!site/vendor/**", &format!("!{site}/vendor/**")] {
        assert_eq!(folder.taken(&format!("--glob {glob} {site}")), format!("{site}/a.html"));
    }
    assert_eq!(folder.taken("--glob */*.html site"), "site/vendor/v.html");
    assert_eq!(folder.taken("--glob !**/site/** site"), "site/a.html site/vendor/v.html");
    assert_eq!(folder.taken("--glob *.html --glob !site/** --glob a.* site"), "site/a.html");
}

#[test]
fn the_files_that_git_ignores_are_skipped_and_no_others() {
    let names = "a.html a{b.html m.gen.html m.{gen,tmp}.html [x.html z.html 7.html back\\.html \
        #c.html !d.html out/a.html out/keep.html deep/out/a.html deep/top.html top.html \
        deep/er/a.html deep/er/b.html local.html caf\u{E9}.html";
    let folder = empty_files(names);
    let git = |arguments: &str| {
        let mut git = Command::new("git");
        let output = git.args(arguments.split(' ')).current_dir(folder.path("")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    git("init -q");
    folder.write(".git/info/exclude", "local.html\n");
    folder.write("deep/.gitignore", "er/*\n!b.html\n");
    for patterns in [
        &b"a{b*\n*.{gen,tmp}.html\n}\n"[..],
        b"[x.html\n[z-a]q.html\nback\\\n[[:digit:]].html\n\\{\n",
        b"\xEF\xBB\xBFz.html\r\n\\#c.html  \r\n\\!d.html\r\n# caf\xE9\r\n/top.html",
        b"out/\n!out/keep.html\ncaf\xE9.html\n",
        b"/out/*\n!keep.html\n!local.html\n**/er/b.html\n",
    ] {
        folder.write(".gitignore", patterns);
        for path in [".", "deep"] {
            let listed = git(&format!("ls-files -z --others --exclude-standard {path}"));
            let mut wanted: Vec<_> =
                listed.split('\0').filter(|it| it.ends_with(".html")).collect();
            let taken = folder.taken(path);
            let mut taken: Vec<_> = taken.split_whitespace().collect();
            wanted.sort_unstable();
            taken.sort_unstable();
            assert_eq!(taken, wanted, "{}", patterns.escape_ascii());
        }
    }
}

#[test]
fn the_rules_of_git_stop_at_the_edge_of_a_repository() {
    let folder =
        empty_files("site/a.html site/inner/.git/HEAD site/inner/a.html site/inner/b.html");
    folder.write(".gitignore", "a.html");
    assert_eq!(folder.taken("site"), "site/a.html site/inner/a.html site/inner/b.html");
    folder.write(".git", "gitdir: .store/worktrees/one\n");
    folder.write(".store/worktrees/one/commondir", "../..\n");
    folder.write(".store/info/exclude", "c.html\n");
    folder.write("site/c.html", "");
    assert_eq!(folder.taken("site"), "site/inner/a.html site/inner/b.html");
}

#[test]
fn a_mailbox_of_thunderbird_is_known_by_its_index_and_nothing_packed_is_rewritten() {
    let mailbox = "From \nContent-Type: text/html\n\n<P>Leek\n";
    let folder = Folder::with(&[("Inbox", mailbox), ("Inbox.msf", ""), ("Notes", mailbox)]);
    assert_eq!(folder.line("text .").out, "Leek\n");
    // A Zstandard frame with one block that is stored as it is.
    folder.write("a.html.ZST", b"\x28\xB5\x2F\xFD\x20\x07\x39\x00\x00<P>Miso");
    assert_eq!(folder.line("text .").out, "Leek\nMiso\n");
    assert!(folder.line("scrub -w .").err.contains("no files to read here"));
    assert_eq!(folder.line("scrub -w a.html.ZST").status, 2);
}

#[test]
fn the_records_of_a_crawl_are_chosen_by_status() {
    let records = [200, 301, 404].map(|status| {
        let response = format!("HTTP/1.1 {status} X\r\nContent-Type: text/html\r\n\r\n{status}");
        let length = response.len();
        format!(
            "WARC/1.0\r\nWARC-Type: response\r\nContent-Length: {length}\r\n\r\n{response}\r\n\r\n"
        )
    });
    let folder = Folder::with(&[("a.warc", &records.concat())]);
    assert_eq!(folder.line("text a.warc --status 2xx --status 400-404").out, "200\n404\n");
    assert!(folder.line("text a.warc --status 500").err.contains("--status may have left"));
    let ran = folder.line("text a.warc --status ok");
    assert!(ran.status == 2 && ran.err.contains("no HTTP status"), "{}", ran.err);
}
