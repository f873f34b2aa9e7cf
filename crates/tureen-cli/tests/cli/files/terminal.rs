//! A page cannot drive the terminal that it is printed on.

use std::fs::File;
use std::io::Read;
use std::process::{Command, Stdio};

use crate::{Folder, commands};

/// `§` stands for the control characters.
const PAGE: &str = "<!doctype §><title>§</title><meta name=description content='§'><!--§-->\
    <p id='§' a§=1>§ &#27;[2J a§@shop.example http://shop.example/§</p><p id='§'><x§></y§>\
    <a href='§'>§</a><a href='#§'></a><a href='http://a§'></a><table><tr><td>§</table><div>";

/// What a command needs beside the page, and its other ways to print.
fn ways_to_run(command: &str) -> &'static [&'static str] {
    match command {
        "select" => &["p", "p -t", "p -a id", "p --serialize", "p --field a=@id"],
        "find" => &["shop"],
        "xpath" => &["//p", "//@id"],
        "links" => &[
            "",
            "--broken",
            "--broken --format=github",
            "--broken --format=sarif",
            "--rewrite a b",
        ],
        "edit" => &["title --remove", "title --remove --diff"],
        "fmt" | "scrub" => &["", "--diff", "--check"],
        "check" => &["", "--fix", "--format=short", "--format=github", "--format=sarif"],
        "tree" => &["", "--html5lib"],
        "extract" => &["", "--all", "--explain"],
        "help" | "completions" | "init" | "url" | "email" | "server" => &[],
        _ => &[""],
    }
}

/// All that reaches the terminal, from both streams.
fn on_terminal(folder: &Folder, arguments: &str) -> String {
    let terminal = nix::pty::openpty(None, None).unwrap();
    let mut child = Command::new(env!("CARGO_BIN_EXE_tureen"))
        .args(arguments.split_whitespace())
        .current_dir(folder.path(""))
        .env("NO_COLOR", "1")
        .stdin(Stdio::null())
        .stdout(terminal.slave.try_clone().unwrap())
        .stderr(terminal.slave)
        .spawn()
        .unwrap();
    let mut shown = Vec::new();
    // Reading a terminal ends with an error.
    _ = File::from(terminal.master).read_to_end(&mut shown);
    let shown = String::from_utf8(shown).unwrap().replace("\r\n", "\n");
    assert!(matches!(child.wait().unwrap().code(), Some(0 | 1)), "{arguments:?}: {shown:?}");
    shown
}

#[test]
fn no_command_prints_a_control_character_on_a_terminal() {
    let name = "a\x1B\u{9B}.html";
    let folder = Folder::with(&[(name, &PAGE.replace('§', "\x1B]0;x\x07\u{9B}\x08\x7F"))]);
    for command in &commands() {
        for way in ways_to_run(command) {
            let is_format = way.contains("--format") || *way == "--html5lib";
            for json in if is_format { &[""][..] } else { &["", "--json"] } {
                let arguments = format!("{command} {way} {json} {name}");
                let shown = on_terminal(&folder, &arguments);
                let can_drive = |it: char| it.is_control() && it != '\n' && it != '\t';
                assert!(!shown.contains(can_drive), "{arguments:?}: {shown:?}");
            }
        }
    }
}

#[test]
fn a_pipe_gets_the_characters_and_a_terminal_their_names_and_our_colours() {
    let folder = Folder::with(&[("a.html", "<p>&#27;[2J</i>")]);
    assert_eq!(folder.line("text a.html").out, "\x1B[2J\n");
    assert_eq!(on_terminal(&folder, "text a.html"), "\\u001b[2J\n");
    assert!(on_terminal(&folder, "check --color always a.html").starts_with("\x1B["));
}
