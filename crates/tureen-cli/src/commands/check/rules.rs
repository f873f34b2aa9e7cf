//! `--list-rules` and `--explain`.

use std::io::{self, Write};

use tureen::check::Rule;
use tureen::project::report::explanation;

use crate::json::Object;

pub fn list(as_json: bool, out: &mut impl Write) -> io::Result<()> {
    Rule::all().iter().try_for_each(|&rule| match as_json {
        true => print_json(rule, out),
        false => writeln!(out, "{}\t{}\t{}", rule.code(), rule.severity(), rule.summary()),
    })
}

pub fn explain(rules: &[Rule], as_json: bool, out: &mut impl Write) -> io::Result<()> {
    rules.iter().enumerate().try_for_each(|(index, &rule)| match as_json {
        true => print_json(rule, out),
        false => write!(out, "{}{}", if index == 0 { "" } else { "\n\n" }, explanation(rule)),
    })
}

fn print_json(rule: Rule, out: &mut impl Write) -> io::Result<()> {
    let mut row = Object::start(out)?;
    row.text("code", rule.code())?;
    row.text("severity", rule.severity().name())?;
    row.text("summary", rule.summary())?;
    row.text("group", rule.group().name())?;
    row.boolean("default", rule.is_default())?;
    serde_json::to_writer(row.key("act")?, rule.act())?;
    serde_json::to_writer(row.key("wcag")?, rule.wcag())?;
    row.text("reason", rule.reason())?;
    row.text("bad", rule.bad_example())?;
    row.text("good", rule.good_example())?;
    row.end_line()
}
