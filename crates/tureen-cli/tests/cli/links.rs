//! `tureen links`

use serde_json::{Value, json};

use crate::{Folder, Ran, pipe, shared, tureen};

fn field(ran: &Ran, name: &str) -> Vec<String> {
    ran.rows().iter().map(|row| row[name].as_str().unwrap().to_owned()).collect()
}

#[test]
fn urls_are_resolved_if_there_is_a_base() {
    let html = "<a href='a?b&amp;c'>Leek</a>\n<style>@import '/s.css'</style><a href='x\x1B\ny'>";
    assert_eq!(pipe(html, &["links"]).out, "a?b&c\n/s.css\nx%1By\n");
    let rows = pipe(html, &["links", "--json", "--base", "https://h.test/d/p"]).rows();
    let first = json!({"path": "-", "start": 9, "end": 18, "line": 1, "column": 10, "text": "Leek",
        "url": "https://h.test/d/a?b&c", "raw": "a?b&amp;c", "element": "a", "attribute": "href"});
    assert_eq!(rows[0], first);
    assert_eq!(
        (&rows[1]["url"], &rows[1]["attribute"]),
        (&json!("https://h.test/s.css"), &Value::Null)
    );
}

#[test]
fn the_base_of_a_folder_gives_each_page_its_address() {
    let folder =
        Folder::with(&[("site/a #1/p.html", "<a href=''>"), ("site/q.html", "<a href=x>")]);
    for base in ["https://h.test/d", "https://h.test/d/", "https://h.test/d/index.html"] {
        let ran = folder.run(&["links", "--base", base, "site"]);
        assert_eq!(ran.out, "https://h.test/d/a%20%231/p.html\nhttps://h.test/d/x\n");
    }
}

#[test]
fn bad_usage_is_explained() {
    for (arguments, words) in [
        (&["links", "--base", "h.test"][..], "absolute"),
        (&["links", "--write"], "--rewrite"),
        (&["links", "--rewrite", "http://a.test/", "https://b.test"], "with a slash"),
        (&["links", "--rewrite", "http://a.test", "/"], "with a slash"),
        (&["links", "--broken"], "--root"),
        (&["links", "--broken", "--root", "no-such"], "no such folder"),
        (&["links", "--broken", "--rewrite", "a", "b"], "cannot be used"),
    ] {
        let ran = pipe("", arguments);
        assert!(ran.status == 2 && ran.err.contains(words), "{arguments:?}: {}", ran.err);
    }
}

fn site_with(links: &[&str]) -> Folder {
    let page: String = links.iter().map(|url| format!("<a id=own href='{url}'></a>\n")).collect();
    Folder::with(&[
        ("site/d/page.html", &page),
        ("site/index.html", "<h1 id=é><a name=old></a><p name=no><template><i id=t><a href=#t>"),
        ("site/a b/index.htm", "<p id='1%20'>"),
        ("site/empty/.keep", ""),
        ("site/i.svg", "<svg><g id=pot>"),
        ("site/m.pdf", ""),
        ("secret.html", ""),
    ])
}

#[test]
fn what_a_server_would_serve_is_not_broken() {
    let links = "|#|#TOP|#own|?q#own|/|..|../../..|/index.html?x#%C3%A9|/#é|/#old|/a%20b|../a b/#1%20|\
        /d//page.html|/i.svg#pot|/m.pdf#page=2|/empty/.keep|/#:~:text=x|#!/route|//h.test/no|mailto:a@h.test";
    let ran = site_with(&links.split('|').collect::<Vec<_>>()).run(&["links", "--broken", "site"]);
    assert_eq!((ran.status, &*ran.out, &*ran.err), (0, "", ""));
}

#[test]
fn missing_files_and_fragments_are_listed() {
    let files =
        ["index.html", "/empty/", "/m.pdf/", "../../secret.html", "/..%2Fsecret.html", "/%00"];
    let fragments = ["#Own", "/#no", "/#t", "/i.svg#pan"];
    let folder = site_with(&[&files[..], &fragments].concat());
    let ran = folder.run(&["links", "--broken", "--json", "site"]);
    assert_eq!(field(&ran, "url"), [&files[..], &fragments].concat());
    assert_eq!(
        field(&ran, "reason"),
        [&["missing-file"; 6][..], &["missing-fragment"; 4]].concat()
    );
    let ran = folder.run(&["links", "--broken", "--root", "site", "site/d/page.html"]);
    assert_eq!((ran.status, ran.out.lines().count()), (1, 10));
    assert!(
        ran.out.starts_with("site/d/page.html:1:17: index.html (no such file)\n"),
        "{}",
        ran.out
    );
}

#[test]
fn a_base_makes_absolute_urls_local() {
    let folder =
        site_with(&["https://h.test/s/m.pdf", "/s", "http://h.test/s/no", "/s/#x", "/soup"]);
    let ran = folder.run(&["links", "--broken", "--json", "--base", "https://h.test/s", "site"]);
    assert_eq!(field(&ran, "url"), ["http://h.test/s/no", "https://h.test/s/#x"]);
}

#[test]
#[cfg(unix)]
fn symbolic_links_do_not_lead_out_of_the_site() {
    let folder = site_with(&["/up/secret.html#x", "/same/m.pdf"]);
    std::os::unix::fs::symlink("..", folder.path("site/up")).unwrap();
    std::os::unix::fs::symlink(".", folder.path("site/same")).unwrap();
    let ran = folder.run(&["links", "--broken", "--json", "site"]);
    assert_eq!(field(&ran, "reason"), ["outside-folder"]);
}

#[test]
fn a_site_is_moved() {
    let old = "<IMG srcset='/o/a 1x,\r\n/o/b 2x' style=background:url(/o/c)>/o/\r\n";
    let folder = Folder::with(&[("a.html", old), ("b.html", "<a href=/other>")]);
    let run = |more: &[&str]| folder.run(&[&["links", "--rewrite", "/o/", "/n/"], more].concat());
    let new = old.replacen("/o/", "/n/", 3);
    assert_eq!(run(&["a.html"]).out, new);
    assert!(run(&["--diff", "."]).out.contains("+<IMG srcset='/n/a"));
    let checked = run(&["--check", "a.html", "b.html"]);
    assert_eq!((checked.status, &*checked.out), (1, "a.html\n"));
    assert_eq!((run(&["--write", "."]).status, run(&["--check", "."]).status), (0, 0));
    assert_eq!(std::fs::read_to_string(folder.path("a.html")).unwrap(), new);
}

#[test]
fn a_record_is_its_own_base() {
    let mhtml = "MIME-Version: 1.0\nContent-Type: text/html\nContent-Location: http://r.test/d/\n\n<a href=x>";
    assert_eq!(pipe(mhtml, &["links", "--base", "https://h.test/"]).out, "http://r.test/d/x\n");
}

#[test]
#[ignore = "needs ../shared"]
fn real_archives_give_absolute_links() {
    let ran = Ran::of(tureen(&["links", "--json"]).arg(shared("corpus/archives")));
    assert_eq!((ran.status, &*ran.err), (0, ""));
    let urls = field(&ran, "url");
    for known in
        ["http://www.iana.org/domains/example", "http://msindwan.bitbucket.org/css/design.css"]
    {
        assert!(urls.iter().any(|url| url == known), "{known}");
    }
    for row in ran.rows().iter().filter(|row| row["record_url"].is_string()) {
        assert!(tureen::address::Url::parse(row["url"].as_str().unwrap()).is_ok(), "{row}");
    }
}

#[test]
fn a_style_sheet_is_listed_checked_and_moved() {
    let sheet = "@import 'old/a.css';\r\n/* </style><img src=no> */ @media print{#a{top:url( ../old/b.png )}}";
    let folder = Folder::with(&[("site/css/s.CSS", sheet), ("site/old/b.png", "")]);
    assert_eq!(folder.run(&["links", "site/css/s.CSS"]).out, "old/a.css\n../old/b.png\n");
    let broken = folder.run(&["links", "--broken", "--glob", "*.{html,css}", "site"]);
    assert_eq!(broken.out, "site/css/s.CSS:1:10: old/a.css (no such file)\n");
    let moved = folder.run(&["links", "--rewrite", "../old/", "/new (1)/", "site/css/s.CSS"]);
    assert_eq!(moved.out, sheet.replace("../old/", r"/new\ \(1\)/"));
}

#[test]
fn the_urls_of_a_template_are_not_broken() {
    let folder = site_with(&["{{ next }}", "{% url \"menu\" %}", "<?= $a ?>", "/<%= b %>", "{c}"]);
    let ran = folder.run(&["links", "--broken", "--json", "site"]);
    assert_eq!(field(&ran, "raw"), ["{c}"]);
}
