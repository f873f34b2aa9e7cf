//! Every command that reads pages, on every kind of input.
//!
//! `cases/table.txt` has a line for each cell: the command, its status, its output and its
//! messages. After adding a command or an input, run this test with `UPDATE_TABLE=1`, and judge
//! each line that changes before you commit it.

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::{Folder, Ran};

const COMMANDS: [&str; 23] = [
    "text",
    "text --main",
    "meta",
    "markdown",
    "table",
    "select a,td,noscript>img",
    "find a@b.test",
    "xpath //td|//a/@href",
    "links",
    "links --broken",
    "extract --html",
    "tree",
    "tokens",
    "dump",
    "check --format short",
    "check --fix --check --format short",
    "edit a,td --add-class hot",
    "edit noscript,script --remove",
    "links --rewrite /m /n",
    "fmt --width 40",
    "scrub --close-tags",
    "scrub --minify",
    "sanitize",
];

/// These judge or print values, and read no pages.
const OTHER_COMMANDS: [&str; 6] = ["email", "url", "init", "server", "completions", "help"];

/// As HTML, its `<script/>` would take in all the rest.
const XHTML: &str = "<html xmlns='http://www.w3.org/1999/xhtml'><head><title>T</title>\
    <script src='/m.js'/></head><body><p><a href='/m'>a@b.test</a><br/></p></body></html>\n";

fn inputs() -> Vec<(&'static str, Vec<u8>)> {
    let page = |head: &str| {
        format!(
            "<!doctype html><html><head>{head}<title>T</title></head>\
             <body><P><a href='/m'>a@b.test</a></body></html>\n"
        )
    };
    let declared = format!("<?xml version='1.0'?>\n{XHTML}");
    let response = format!("HTTP/1.1 200 OK\r\nContent-Type: application/xhtml+xml\r\n\r\n{XHTML}");
    let crawl = format!(
        "WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: https://b.test/\r\n\
         Content-Length: {}\r\n\r\n{response}\r\n\r\n",
        response.len()
    );
    let mut zipped = GzEncoder::new(Vec::new(), Compression::fast());
    zipped.write_all(XHTML.as_bytes()).unwrap();
    vec![
        ("page.html", page("").into()),
        ("noscript.html", page("<noscript><IMG src='/m.gif' alt=''></noscript>").into()),
        ("flow.html", "<ul><LI><a href='/m'>a@b.test</a></ul>\n".into()),
        ("rows.html", "<tr><TD><a href='/m'>a@b.test</a><td>2</tr>\n".into()),
        ("named.xhtml", XHTML.into()),
        ("named.xhtml.gz", zipped.finish().unwrap()),
        ("served.warc", crawl.into()),
        ("declared.html", declared.clone().into()),
        ("declared-late.html", format!("\n{declared}").into()),
        ("values.html", "<P><a href=\"/m/{{ id|or:\"X\" }}\">{{ A<B }}</a></P>\n".into()),
        (
            "logic.html",
            "{% if a %}<A href=\"{% url \"m\" %}\">{% else %}<a href='/m'>{% endif %}x</a>\n"
                .into(),
        ),
        ("sheet.css", "a > b { background: url(/m.png) } /* <A href='/x'> */\n".into()),
    ]
}

#[test]
fn every_command_on_every_kind_of_input() {
    let mut table = String::new();
    for (name, bytes) in inputs() {
        let folder = Folder::with(&[]);
        folder.write(name, bytes);
        writeln!(table, "# {name}").unwrap();
        for command in COMMANDS {
            let arguments: Vec<_> = command.split(' ').chain([name]).collect();
            let Ran { status, out, err } = folder.run(&arguments);
            let cell = format!("{command} => {status} [{out}] [{err}]");
            writeln!(table, "{}", cell.replace('\n', "¶").replace('\t', " ")).unwrap();
        }
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/cases/table.txt");
    if std::env::var_os("UPDATE_TABLE").is_some() {
        std::fs::write(&path, &table).unwrap();
    }
    let stored = std::fs::read_to_string(path).unwrap();
    let mut input = "";
    for (found, expected) in table.lines().zip(stored.lines()) {
        input = found.strip_prefix("# ").unwrap_or(input);
        assert_eq!(found, expected, "{input}");
    }
    assert_eq!(table.lines().count(), stored.lines().count());
}

#[test]
fn the_table_has_every_command() {
    for name in crate::commands().iter().filter(|name| !OTHER_COMMANDS.contains(&name.as_str())) {
        assert!(COMMANDS.iter().any(|it| it.split(' ').next() == Some(name)), "{name}");
    }
}
