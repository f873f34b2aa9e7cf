//! The help, the completions and the man pages.

use std::collections::BTreeSet;

use crate::{Folder, commands, pipe};

#[test]
fn the_help_lists_each_command_once_with_an_example() {
    let script = pipe("", &["completions", "bash"]).out;
    let cases = script.lines().filter_map(|line| line.trim().strip_prefix("tureen,"));
    let completed: BTreeSet<_> = cases.filter_map(|case| case.strip_suffix(')')).collect();
    let mut listed = commands();
    listed.sort();
    assert_eq!(listed, Vec::from_iter(completed.into_iter().filter(|&name| name != "man")));
    assert!(listed.contains(&"fmt".into()), "{listed:?}");
    for command in listed.iter().filter(|&command| command != "help") {
        assert!(pipe("", &[command, "--help"]).out.contains("\nExample"), "{command}");
    }
}

#[test]
fn the_commands_stand_under_their_jobs() {
    let help = pipe("", &["--help"]).out;
    let job_of = |command: &str| {
        let group = help.split("\n\n").find(|it| it.contains(&format!("\n  {command} "))).unwrap();
        group.lines().next().unwrap()
    };
    assert_eq!(
        ["markdown", "fmt", "links", "url", "tokens", "help"].map(job_of),
        [
            "Get data out of pages:",
            "Change pages:",
            "Check pages and their links:",
            "Find and judge addresses:",
            "See how a page is parsed:",
            "Set up:"
        ]
    );
    assert_eq!([pipe("", &["-h"]).out, pipe("", &["help"]).out], [&*help; 2]);
    let bare = pipe("", &[]);
    assert_eq!((bare.status, bare.err), (2, help));
    assert!(pipe("", &["url", "--help"]).out.contains("Commands:\n  inspect "));
}

#[test]
fn another_tool_s_name_for_a_job_gets_a_tip() {
    for (name, ours) in [("format", "'fmt'"), ("lint", "'check'"), ("minify", "'scrub --minify'")] {
        let ran = pipe("", &[name, "page.html"]);
        assert!(ran.status == 2 && ran.err.contains(ours), "{}", ran.err);
    }
}

#[test]
fn each_command_gets_a_man_page() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run(&["man", "pages"]).status, 0);
    let page = |name: &str| std::fs::read_to_string(folder.path("pages").join(name)).unwrap();
    assert!(page("tureen.1").contains("tureen\\-select(1)"));
    assert!(page("tureen-fmt.1").contains("\\-\\-width"));
}
