//! What a run found, counted by rule: the summary, and `--statistics`.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use tureen::check::{Diagnostic, Rule, Severity};

use crate::json::Object;
use crate::outcome::counted;

/// A code and the name of a severity. Overrides can give one rule both severities.
type Kind = (&'static str, &'static str);

#[derive(Clone, Copy, Default)]
struct Counts {
    diagnostics: usize,
    pages: usize,
    fixable: usize,
}

#[derive(Default)]
pub struct Tally(Mutex<BTreeMap<Kind, Counts>>);

impl Tally {
    /// Adds the diagnostics of one page. This tries out their fixes.
    pub fn add(&self, found: &[Diagnostic]) {
        let is_fixable = |it: &Diagnostic| it.fix().is_some_and(|fix| fix.is_sure());
        let found = found.iter().map(|it| ((it.code(), it.severity().name()), is_fixable(it)));
        // The trial is slow, so it comes before the lock.
        let (found, mut seen) = (Vec::from_iter(found), BTreeSet::new());
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for (kind, is_fixable) in found {
            let counts = all.entry(kind).or_default();
            counts.diagnostics += 1;
            counts.pages += usize::from(seen.insert(kind));
            counts.fixable += usize::from(is_fixable);
        }
    }

    /// The commonest first.
    fn rows(&self) -> Vec<(Kind, Counts)> {
        let mut rows =
            Vec::from_iter(self.0.lock().unwrap_or_else(PoisonError::into_inner).clone());
        rows.sort_by_key(|(_, counts)| Reverse(counts.diagnostics));
        rows
    }

    /// `2 errors and 1 warning; --fix mends 1`, unless nothing was found.
    pub fn summary(&self) -> Option<String> {
        let rows = self.rows();
        let totals = [Severity::Error, Severity::Warning].into_iter().filter_map(|severity| {
            let own = rows.iter().filter(|((_, name), _)| *name == severity.name());
            let count: usize = own.map(|(_, counts)| counts.diagnostics).sum();
            (count > 0).then(|| counted(count, severity.name()))
        });
        let mut summary = Vec::from_iter(totals).join(" and ");
        if let fixable @ 1.. = rows.iter().map(|(_, counts)| counts.fixable).sum::<usize>() {
            summary += &format!("; --fix mends {fixable}");
        }
        (!summary.is_empty()).then_some(summary)
    }

    pub fn print_table(&self, mut out: impl Write) -> io::Result<()> {
        let rows = self.rows();
        let Some((_, most)) = rows.first() else { return Ok(()) };
        let width = most.diagnostics.to_string().len().max("count".len());
        writeln!(out, "{:>width$}  {:>width$}  fixable  severity  code", "count", "pages")?;
        for ((code, severity), Counts { diagnostics, pages, fixable }) in rows {
            writeln!(
                out,
                "{diagnostics:width$}  {pages:width$}  {fixable:7}  {severity:8}  {code}"
            )?;
        }
        out.flush()
    }

    pub fn print_json(&self, mut out: impl Write) -> io::Result<()> {
        for ((code, severity), counts) in self.rows() {
            let mut row = Object::start(&mut out)?;
            row.text("code", code)?;
            row.text("severity", severity)?;
            row.text("summary", Rule::from_code(code).map(Rule::summary))?;
            row.number("count", counts.diagnostics)?;
            row.number("pages", counts.pages)?;
            row.number("fixable", counts.fixable)?;
            row.end_line()?;
        }
        out.flush()
    }
}
