//! `tureen email`

mod patterns;

use std::io::{self, Write};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tureen::address::{Address, AddressError, Rule};

use self::patterns::Patterns;
use super::values::{Printer, judge_each};
use tureen::project::report::printable;

use crate::json::Object;
use crate::outcome::{Result, unless_closed};

/// Check the shape of email addresses by four standards, and say why one fails
#[derive(clap::Args)]
#[command(after_help = "Rules:
  html     what <input type=email> accepts
  rfc5322  an address in a message header, with quotes, comments and obsolete forms
  rfc5321  a mailbox that SMTP delivers to, with its length limits
  rfc6531  the same with UTF-8

A verdict is about shape: only a confirmation message shows that a mailbox exists.

Example:
  tureen email --pattern '\\S+@\\S+' < addresses.txt")]
pub struct Email {
    /// Addresses, exactly as given; one on each line of standard input if none, or for `-`
    #[arg(value_name = "ADDRESS")]
    addresses: Vec<String>,

    /// The rule that sets the exit status, and that patterns are compared with
    #[arg(long, default_value = "html", value_parser = rule_parser())]
    rule: Rule,

    /// Add a column for this regex, matched against the whole address; can be repeated
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    pattern: Vec<String>,

    /// Print one JSON value on each line; totals then go to standard error
    #[arg(long)]
    json: bool,
}

fn rule_parser() -> impl TypedValueParser<Value = Rule> {
    PossibleValuesParser::new(Rule::ALL.iter().map(|rule| rule.name())).try_map(|it| it.parse())
}

/// All that is known about one address.
struct Row<'a> {
    address: &'a str,
    verdicts: Vec<(Rule, std::result::Result<Address, AddressError>)>,
    matches: Vec<bool>,
}

impl Row<'_> {
    fn passes(&self, rule: Rule) -> bool {
        self.verdicts.iter().any(|(it, verdict)| *it == rule && verdict.is_ok())
    }

    /// As `rule` reads it, or else as the first rule that accepts it does.
    fn parsed(&self, rule: Rule) -> Option<&Address> {
        let accepted =
            self.verdicts.iter().filter_map(|(it, verdict)| Some((*it, verdict.as_ref().ok()?)));
        accepted.min_by_key(|(it, _)| *it != rule).map(|(_, address)| address)
    }

    fn refusals(&self) -> impl Iterator<Item = (Rule, &AddressError)> {
        self.verdicts.iter().filter_map(|(rule, verdict)| Some((*rule, verdict.as_ref().err()?)))
    }

    fn explain(&self, error: &AddressError) -> String {
        format!("{error} (column {})", self.address[..error.offset()].chars().count() + 1)
    }
}

impl Email {
    pub fn run(self) -> Result<u8> {
        let mut patterns = Patterns::new(&self.pattern, self.rule)?;
        let mut needs_heading = true;
        let status = judge_each(&self.addresses, |address, out| {
            let verdicts = Rule::ALL.iter().map(|&rule| (rule, Address::parse(address, rule)));
            let row =
                Row { address, verdicts: verdicts.collect(), matches: patterns.test(address)? };
            if self.json {
                self.print_json(&row, out)?;
            } else {
                if std::mem::take(&mut needs_heading) {
                    writeln!(out, "{}  address", patterns.columns().join("  "))?;
                }
                self.print_row(&row, patterns.columns(), out)?;
            }
            patterns.count(&row);
            Ok(row.passes(self.rule))
        })?;
        match self.json {
            _ if self.pattern.is_empty() => {}
            true => _ = patterns.print_totals(&mut io::stderr().lock()),
            false => unless_closed(patterns.print_totals(&mut io::stdout().lock()))?,
        }
        Ok(status)
    }

    fn print_row(&self, row: &Row<'_>, columns: &[String], out: &mut Printer) -> io::Result<()> {
        for (column, is_yes) in columns.iter().zip(patterns::cells(row)) {
            write!(out, "{:1$}  ", if is_yes { "yes" } else { "no" }, column.len())?;
        }
        writeln!(out, "{}", printable(row.address))?;
        if let Some(parsed) = row.parsed(self.rule).filter(|it| it.as_str() != row.address) {
            writeln!(out, "    normal form: {}", printable(parsed.as_str()))?;
        }
        let refusals: Vec<_> = row.refusals().collect();
        for alike in refusals.chunk_by(|(_, one), (_, other)| one == other) {
            let rules: Vec<_> = alike.iter().map(|(rule, _)| rule.name()).collect();
            writeln!(out, "    {}: {}", rules.join(", "), row.explain(alike[0].1))?;
        }
        Ok(())
    }

    fn print_json(&self, row: &Row<'_>, out: &mut Printer) -> io::Result<()> {
        let mut object = Object::start(out)?;
        object.text("address", row.address)?;
        for (rule, verdict) in &row.verdicts {
            object.boolean(rule.name(), verdict.is_ok())?;
        }
        let parsed = row.parsed(self.rule);
        object.text("local_part", parsed.map(Address::local_part))?;
        object.text("domain", parsed.map(Address::domain))?;
        object.text("normal", parsed.map(Address::as_str))?;
        let mut reasons = Object::start(object.key("reasons")?)?;
        row.refusals()
            .try_for_each(|(rule, error)| reasons.text(rule.name(), &*row.explain(error)))?;
        reasons.end()?;
        let mut faults = Object::start(object.key("faults")?)?;
        for (rule, error) in row.refusals() {
            let mut fault = Object::start(faults.key(rule.name())?)?;
            fault.text("code", error.code())?;
            fault.number("offset", error.offset())?;
            fault.end()?;
        }
        faults.end()?;
        if !self.pattern.is_empty() {
            let mut matches = Object::start(object.key("patterns")?)?;
            self.pattern
                .iter()
                .zip(&row.matches)
                .try_for_each(|(it, &yes)| matches.boolean(it, yes))?;
            matches.end()?;
            object.boolean("disagree", patterns::disagree(row, self.rule))?;
        }
        object.end_line()
    }
}
