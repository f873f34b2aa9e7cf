//! What every command shares: files, folders, jobs and exit codes.

use std::io::Read;
use std::process::{Command, Stdio};

use crate::{Folder, Ran, pipe, shared, tureen};

#[test]
fn folders_give_their_html_files_in_order() {
    let folder = Folder::with(&[
        ("site/b.HTM", "b"),
        ("site/a/é x.xhtml", "a"),
        ("site/c.html", "c"),
        ("site/d.php", "d"),
        ("site/.hidden.html", "hidden"),
        ("site/built/e.html", "ignored"),
        ("site/.gitignore", "built/\n"),
    ]);
    assert_eq!(folder.run(&["text", "site"]).out, "a\nb\nc\n");
    assert_eq!(folder.run(&["text", "site", "--glob", "*.php"]).out, "d\n");
    assert_eq!(folder.run(&["text", "site", "--glob", "*.html"]).out, "c\n");
    assert_eq!(folder.run(&["text", "site", "--glob", "!a"]).out, "b\nc\n");
    assert_eq!(folder.run(&["text", "site/d.php", "site/built/e.html"]).out, "d\nignored\n");
    assert!(folder.run(&["text", "site", "--glob", "*.erb"]).err.contains("no files"));
}

#[test]
fn output_is_in_order_whatever_the_number_of_jobs() {
    let folder = Folder::with(&[]);
    let mut expected = String::new();
    for n in 0..40 {
        let page = format!("<p>{n}").repeat(if n % 13 == 1 { 400_000 } else { 1 });
        folder.write(&format!("{n:02}.html"), &page);
        expected += &page;
    }
    for jobs in ["1", "2", "7"] {
        assert!(folder.run(&["dump", ".", "--jobs", jobs]).out == expected, "{jobs} jobs");
    }
}

#[test]
fn a_bad_file_gets_one_line_and_the_others_go_on() {
    let folder = Folder::with(&[("a.html", "a"), ("big.html", "0123456789"), ("c.html", "c")]);
    let ran = folder.run(&["text", "--max-size", "9", "a.html", "gone.html", "big.html", "c.html"]);
    assert_eq!((ran.status, &*ran.out), (2, "a\nc\n"));
    let [missing, large] = *ran.err.lines().collect::<Vec<_>>() else { panic!("{}", ran.err) };
    assert!(missing.starts_with("tureen: gone.html: "));
    assert!(large.contains("big.html") && large.contains("limit of 9 bytes"));
    assert_eq!(pipe("0123456789", &["text", "--max-size", "9"]).status, 2);
}

#[test]
fn a_huge_file_is_refused_by_its_length() {
    let folder = Folder::with(&[]);
    std::fs::File::create(folder.path("huge.html")).unwrap().set_len(1 << 40).unwrap();
    assert!(folder.run(&["text", "huge.html"]).err.contains("size limit"));
}

#[test]
fn bad_options_exit_with_2_and_name_the_fault() {
    for (option, fault) in [("--encoding=utf-9", "utf-9"), ("--fragment=<p>", "<p>"), ("-j0", "0")]
    {
        let ran = Ran::of(&mut tureen(&["text", option]));
        assert!(ran.status == 2 && ran.err.contains(fault), "{}", ran.err);
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let page = "<p>soup".repeat(100_000);
    let folder = Folder::with(&[("a.html", &page), ("b.html", &page), ("c.html", &page)]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_tureen"));
    command.args(["tokens", "-j2"]).arg(folder.path("."));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn a_page_reads_the_same_however_it_was_saved() {
    let page = "<!doctype html>\n<p class=a>café\ncrème</p>\n";
    let utf16 = format!("\u{FEFF}{page}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let folder = Folder::with(&[]);
    let versions: [Vec<u8>; 4] = [
        format!("\u{FEFF}{page}").into(),
        page.replace('\n', "\r\n").replace("<p class", "<P CLASS").into(),
        page.trim_end().replace('\n', "\r").into(),
        utf16,
    ];
    for bytes in versions {
        folder.write("page.html", &bytes);
        assert_eq!(folder.run(&["select", "p.a", "-t", "page.html"]).out, "café crème\n");
        assert_eq!(folder.run(&["select", "p", "--json", "page.html"]).rows()[0]["line"], 2);
        tureen(&["dump"]).write_stdin(bytes.clone()).assert().success().stdout(bytes);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_real_page_is_read() {
    let ran = Ran::of(tureen(&["select", "a[href]", "--count"]).arg(shared("corpus/pages")));
    assert_eq!((ran.status, ran.out.lines().count(), &*ran.err), (0, 193, ""));
}
