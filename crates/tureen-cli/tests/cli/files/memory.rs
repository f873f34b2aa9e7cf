//! A page that needs more memory than there is fails alone.

use std::io::Write;

use crate::{Folder, Ran};

/// Each `<p>` opens all the formatting elements again, so a byte costs about a hundred.
fn costly(paragraphs: usize) -> String {
    format!("<p><b><i><u><s><tt><em><big>{}", "<P>x".repeat(paragraphs))
}

fn with_little_memory(folder: &Folder, arguments: &str) -> Ran {
    with_megabytes(50, folder, arguments)
}

/// With about this much to spare beside the program, whatever the size of this build.
fn with_megabytes(spare: usize, folder: &Folder, arguments: &str) -> Ran {
    let program = env!("CARGO_BIN_EXE_tureen");
    let run = |limit: usize, arguments: &str| {
        let script = format!("ulimit -v {}; exec \"$0\" {arguments}", limit << 10);
        let mut shell = assert_cmd::Command::new("sh");
        shell.args(["-c", &script, program]).current_dir(folder.path(""));
        shell
    };
    let to_start = (10..).step_by(10).find(|&limit| run(limit, "--version").ok().is_ok()).unwrap();
    Ran::of(&mut run(to_start + spare, arguments))
}

#[test]
fn the_run_goes_on_after_a_page_that_does_not_fit() {
    let folder =
        Folder::with(&[("a.html", "<P>a"), ("b.html", &costly(140_000)), ("c.html", "<P>c")]);
    for (arguments, out) in [("text -j1 .", "a\nc\n"), ("text -j2 .", "a\nc\n"), ("scrub -w .", "")]
    {
        let ran = with_little_memory(&folder, arguments);
        assert_eq!((ran.status, &*ran.out), (2, out), "{arguments}: {}", ran.err);
        assert!(ran.err.starts_with("tureen: ./b.html: it needs more memory than"), "{}", ran.err);
    }
    assert_eq!(folder.text_of("c.html"), "<p>c");
}

#[test]
fn a_page_in_doubt_that_fits_is_changed_once() {
    let page = "<p>x".repeat(30_000);
    let folder = Folder::with(&[("a.html", &format!("<a href=/x></a>{page}"))]);
    let ran = with_little_memory(&folder, "links --rewrite / /blog/ -w a.html");
    assert_eq!((ran.status, &*ran.err), (0, "1 file changed\n"));
    assert!(folder.text_of("a.html") == format!("<a href=/blog/x></a>{page}"));
}

#[test]
fn records_and_pages_too_large_to_read_fail_alone_too() {
    let message = |page: &str| {
        format!("From a Mon Jan  1 00:00:00 2024\nContent-Type: text/html\n\n{page}\n\n")
    };
    let folder = Folder::with(&[("a.mbox", &(message(&costly(140_000)) + &message("Leek")))]);
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zipped.write_all(&[b'x'; 1 << 20]).unwrap();
    folder.write("b.html.gz", zipped.finish().unwrap().repeat(200));
    std::fs::File::create(folder.path("c.html")).unwrap().set_len(200 << 20).unwrap();
    folder.write("d.html", "Miso");
    // Buffers double, so whether one just fits depends on the exact limit.
    for spare in (10..=58).step_by(4) {
        let ran = with_megabytes(spare, &folder, "text -j1 .");
        let refused = ran.err.matches("it needs more memory").count();
        assert_eq!((ran.status, &*ran.out, refused), (2, "Leek\nMiso\n", 3), "{}", ran.err);
    }
}
