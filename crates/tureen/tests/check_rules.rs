//! Each rule's explanation is true, and the manual's list of rules is made from it.
//!
//! `UPDATE_SNAPSHOTS=1 cargo test -p tureen --test check_rules -- --include-ignored` rewrites
//! `docs/rules.md`.

use std::fmt::{self, Write};
use std::path::Path;

use tureen::Document;
use tureen::check::{Checker, Group, Rule};

/// The codes that an example gets. In it, `‹01›` stands for that byte.
fn codes(checker: &Checker, example: &str) -> Vec<&'static str> {
    let document = if example.contains('‹') {
        let parts = example.split(['‹', '›']).enumerate().map(|(index, part)| match index % 2 {
            0 => part.as_bytes().to_vec(),
            _ => vec![u8::from_str_radix(part, 16).unwrap()],
        });
        Document::parse_bytes(parts.collect::<Vec<_>>().concat())
    } else {
        Document::parse(example)
    };
    checker.check(&document.unwrap()).iter().map(|it| it.code()).collect()
}

fn assert_none(wrong: impl Iterator<Item = String>) {
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn every_rule_is_explained() {
    let lacks_text = |rule: &&Rule| {
        let lacks_wcag = !rule.act().is_empty() && rule.wcag().is_empty();
        [rule.reason(), rule.bad_example(), rule.good_example()].contains(&"") || lacks_wcag
    };
    assert_none(Rule::all().iter().filter(lacks_text).map(|rule| rule.code().to_owned()));
}

#[test]
fn a_bad_example_is_reported_by_its_rule_and_by_no_default_rule() {
    assert_none(Rule::all().iter().filter_map(|&rule| {
        let found = codes(&Checker::new().enable(rule), rule.bad_example());
        let is_right = !found.is_empty() && found.iter().all(|&code| code == rule.code());
        (!is_right).then(|| format!("the bad example of {rule:?} gets {found:?}"))
    }));
}

#[test]
fn a_good_example_is_reported_by_no_rule() {
    let checker = Rule::all().iter().copied().fold(Checker::new(), Checker::enable);
    assert_none(Rule::all().iter().filter_map(|rule| {
        let found = codes(&checker, rule.good_example());
        (!found.is_empty()).then(|| format!("the good example of {rule:?} gets {found:?}"))
    }));
}

const INTRODUCTION: &str = "\
# Rules

<!-- Generated from the rules' declarations by crates/tureen/tests/check_rules.rs. -->

Look up a code that [`tureen check`](checks.md) printed. `tureen check --explain CODE` shows the same
text. Where the HTML Standard names a parse error, that is its code. In the examples, `‹01›` stands
for that byte.
";

/// Keeps Markdown from taking a `<` outside code for a tag.
fn as_markdown(prose: &str) -> String {
    let parts = prose.split('`').enumerate().map(|(index, part)| match index % 2 {
        0 => part.replace('<', "\\<").replace('*', "\\*"),
        _ => part.to_owned(),
    });
    parts.collect::<Vec<_>>().join("`")
}

fn write_rule(page: &mut String, rule: Rule) -> fmt::Result {
    let state = if rule.is_default() { "on" } else { "off" };
    writeln!(page, "\n### `{}`\n", rule.code())?;
    write!(
        page,
        "**{}**: {}. It is {state} by default.",
        rule.severity(),
        as_markdown(rule.summary())
    )?;
    if !rule.wcag().is_empty() {
        write!(page, " WCAG {}.", rule.wcag().join(", "))?;
    }
    if !rule.act().is_empty() {
        write!(page, " ACT {}.", rule.act().join(", "))?;
    }
    writeln!(page, "\n\n{}\n", as_markdown(rule.reason()))?;
    let (bad, good) = (rule.bad_example().trim_end(), rule.good_example().trim_end());
    writeln!(page, "```html\n<!-- bad -->\n{bad}\n\n<!-- good -->\n{good}\n```")
}

fn list_of_rules() -> Result<String, fmt::Error> {
    let mut page =
        format!("{INTRODUCTION}\n| group | rules | on by default |\n| --- | ---: | ---: |\n");
    for group in Group::all() {
        let (all, on) = (group.rules().count(), group.rules().filter(|it| it.is_default()).count());
        writeln!(page, "| [`{group}`](#{group}) | {all} | {on} |")?;
    }
    for group in Group::all() {
        writeln!(page, "\n## `{group}`")?;
        group.rules().try_for_each(|rule| write_rule(&mut page, rule))?;
    }
    Ok(page)
}

#[test]
#[ignore = "about the manual, which is not part of the crate"]
fn the_manuals_list_of_rules_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/rules.md");
    let page = list_of_rules().unwrap();
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    let written = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    assert!(written == page, "docs/rules.md is out of date: run this with UPDATE_SNAPSHOTS=1");
}
