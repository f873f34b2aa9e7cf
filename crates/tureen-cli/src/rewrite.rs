//! What the commands that change documents do with the result: print, write, diff or check it.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use atomic_write_file::AtomicWriteFile;
use similar::TextDiff;
use tureen::{Document, Parser};

use crate::input::{Inputs, Page};
use crate::json::Object;
use crate::outcome::{Failure, Result};
use crate::pipeline::Output;

/// After this, the diff is still right, but may not be the shortest.
const DIFF_PATIENCE: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
#[command(next_help_heading = "Result")]
pub struct Rewrite {
    /// Replace the files that change, each in one step
    #[arg(short, long)]
    write: bool,

    /// Print a unified diff
    #[arg(long)]
    diff: bool,

    /// List the files that would change, and exit with 1 if there are any
    #[arg(long, conflicts_with = "write")]
    check: bool,
}

impl Rewrite {
    /// Whether none of the flags is given, so that the new document is printed.
    pub fn prints(&self) -> bool {
        !(self.write || self.diff || self.check)
    }

    pub fn writes(&self) -> bool {
        self.write
    }

    /// Whether nothing is printed, so that standard output is free.
    pub fn only_writes(&self) -> bool {
        self.write && !self.diff
    }

    /// Whether a change makes the exit status 1.
    pub fn checks(&self) -> bool {
        self.check
    }

    /// Runs `change` on each file, and returns the exit status.
    pub fn run(
        &self,
        inputs: &Inputs,
        parser: &Parser,
        change: impl Fn(&Page<'_>, &mut Output<'_>) -> Result<Document> + Sync,
    ) -> Result<u8> {
        self.check_usage(inputs)?;
        let totals = inputs.each_file(parser, |page, out| {
            let changed = change(page, out)?;
            self.deliver(page, &changed, inputs.json, out)
        })?;
        if self.check && totals.found > 0 && !inputs.json {
            let files = if totals.found == 1 { "file" } else { "files" };
            _ = writeln!(io::stderr(), "{} {files} would change; --write does it", totals.found);
        }
        Ok(totals.status(!self.check || totals.found == 0))
    }

    pub fn check_usage(&self, inputs: &Inputs) -> Result {
        if self.prints() && inputs.may_be_several() && !inputs.json {
            return Err(Failure::new("for several files, add --write, --diff or --check"));
        }
        Ok(())
    }

    /// Does with `new` what the flags say, and tells whether it differs from the page.
    pub fn deliver(
        &self,
        page: &Page<'_>,
        new: &Document,
        json: bool,
        out: &mut Output<'_>,
    ) -> Result<bool> {
        let differs = page.document.as_bytes() != new.as_bytes();
        if self.write {
            let no_file = || Failure::new("--write needs a file; without it the result is printed");
            let path = page.path().ok_or_else(no_file)?;
            if differs {
                replace(path, new.as_bytes()).map_err(|error| {
                    Failure::new(format!("not written: {}", Failure::from_system(&error)))
                })?;
            }
        }
        if json {
            self.print_row(page, new, differs, out)?;
        } else if self.prints() {
            out.write_all(new.as_bytes())?;
        } else if self.diff && differs {
            diff(page, new, new.encoding().starts_with("UTF-16"), out)?;
        } else if self.check && differs {
            out.line(page.name())?;
        }
        Ok(differs)
    }

    fn print_row(
        &self,
        page: &Page<'_>,
        new: &Document,
        differs: bool,
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        let mut row = Object::about(page, out)?;
        write!(row.key("changed")?, "{differs}")?;
        if self.prints() {
            row.text("html", new.source())?;
        } else if self.diff {
            let mut text = Vec::new();
            diff(page, new, true, &mut text)?;
            row.text("diff", &*String::from_utf8_lossy(&text))?;
        }
        row.end_line()
    }
}

/// A full disk or a kill leaves the file whole, old or new.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // The rename would replace a symbolic link, and would pass over a file's own permissions.
    let path = path.canonicalize()?;
    std::fs::File::options().append(true).open(&path)?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// A diff of the files' own bytes applies with `patch`; one of their text is UTF-8.
fn diff(page: &Page<'_>, new: &Document, of_text: bool, mut out: impl Write) -> io::Result<()> {
    let [old, new] = [&page.document, new].map(|document| {
        let bytes = if of_text { document.source().as_bytes() } else { document.as_bytes() };
        bytes.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>()
    });
    let diff = TextDiff::configure().timeout(DIFF_PATIENCE).diff_slices(&old, &new);
    // The tab tells `patch` where a name with a space ends.
    let name = format!("{}{}", page.name(), if page.name().contains(' ') { "\t" } else { "" });
    writeln!(out, "--- {name}\n+++ {name}")?;
    // The library's own writer would replace the bytes that are not UTF-8.
    for hunk in diff.unified_diff().iter_hunks() {
        writeln!(out, "{}", hunk.header())?;
        for change in hunk.iter_changes() {
            write!(out, "{}", change.tag())?;
            out.write_all(change.value())?;
            if !change.value().ends_with(b"\n") {
                out.write_all(b"\n\\ No newline at end of file\n")?;
            }
        }
    }
    Ok(())
}
