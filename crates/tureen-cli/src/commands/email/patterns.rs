//! The user's own regexes, set beside the rules.

use std::io::{self, Write};

use fancy_regex::Regex;
use tureen::address::Rule;

use super::Row;
use crate::commands::values::shown;
use crate::outcome::{Failure, Result};

pub struct Patterns<'a> {
    sources: &'a [String],
    regexes: Vec<Regex>,
    rule: Rule,
    /// The headings of the rules, then those of the patterns.
    columns: Vec<String>,
    accepted: Vec<usize>,
    total: usize,
    disputed: Vec<String>,
}

/// The verdict for each column.
pub fn cells(row: &Row<'_>) -> impl Iterator<Item = bool> {
    row.verdicts.iter().map(|(_, verdict)| verdict.is_ok()).chain(row.matches.iter().copied())
}

pub fn disagree(row: &Row<'_>, rule: Rule) -> bool {
    row.matches.contains(&!row.passes(rule))
}

impl<'a> Patterns<'a> {
    pub fn new(sources: &'a [String], rule: Rule) -> Result<Patterns<'a>> {
        let regexes = sources.iter().map(|source| compile(source)).collect::<Result<_>>()?;
        let rules = Rule::ALL.iter().map(|rule| rule.name().to_owned());
        let columns: Vec<_> =
            rules.chain((1..=sources.len()).map(|n| format!("pattern{n}"))).collect();
        let accepted = vec![0; columns.len()];
        Ok(Patterns { sources, regexes, rule, columns, accepted, total: 0, disputed: Vec::new() })
    }

    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// A pattern that must backtrack gives up after a fixed number of steps.
    pub fn test(&self, address: &str) -> Result<Vec<bool>> {
        let test = |(regex, source): (&Regex, &String)| {
            let failed = |error| format!("pattern `{source}` gave up on {address:?}: {error}");
            regex.is_match(address).map_err(|error| Failure::new(failed(error)))
        };
        self.regexes.iter().zip(self.sources).map(test).collect()
    }

    pub fn count(&mut self, row: &Row<'_>) {
        self.total += 1;
        self.accepted.iter_mut().zip(cells(row)).for_each(|(sum, yes)| *sum += usize::from(yes));
        if disagree(row, self.rule) {
            self.disputed.push(shown(row.address));
        }
    }

    pub fn print_totals(&self, out: &mut impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        let total = self.total;
        let sources = Rule::ALL.iter().map(|_| String::new());
        let sources = sources.chain(self.sources.iter().map(|source| format!(": {source}")));
        writeln!(out)?;
        for ((column, accepted), source) in self.columns.iter().zip(&self.accepted).zip(sources) {
            writeln!(out, "{column} accepts {accepted} of {total}{source}")?;
        }
        let (rule, count) = (self.rule.name(), self.disputed.len());
        writeln!(out, "\nthe patterns and {rule} disagree on {count} of {total}")?;
        self.disputed.iter().try_for_each(|address| writeln!(out, "    {address}"))?;
        out.flush()
    }
}

/// It is compiled alone first, so that a stray `)` cannot close the group around it.
fn compile(source: &str) -> Result<Regex> {
    // The line break is for a pattern in verbose mode that ends in a comment.
    let anchored = |end| Regex::new(&format!(r"\A(?:{source}{end})\z"));
    Regex::new(source)
        .and_then(|_| anchored("").or_else(|_| anchored("\n")))
        .map_err(|error| Failure::new(format!("invalid pattern `{source}`: {error}")))
}
