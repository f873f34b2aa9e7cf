//! What the commands that change documents do with the result: print, write, copy, diff or check it.

mod signals;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use tureen::project::report::LeftAloneReport;
use tureen::project::system::io;
use tureen::project::{Loader, diff_text, update_file, write_file_diff};
use tureen::{Document, Edited, Rewritten};

use crate::input::{Inputs, Page, Purpose};
use crate::json::Object;
use crate::out_dir::OutDir;
use crate::outcome::{Failure, Result, Totals, counted};
use crate::pipeline::Output;

/// What a command made of a page.
pub enum Changed {
    /// All that was asked for is done.
    Edited(Document),
    /// The same, but for what its warnings say.
    WithWarnings(Edited),
    /// Some places may have been left alone.
    Rewritten(Rewritten),
}

impl Changed {
    pub fn document(&self) -> &Document {
        match self {
            Changed::Edited(document) => document,
            Changed::WithWarnings(edited) => edited.document(),
            Changed::Rewritten(rewritten) => rewritten.document(),
        }
    }

    fn gave_up(&self) -> bool {
        matches!(self, Changed::Rewritten(rewritten) if rewritten.gave_up())
    }
}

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

    /// Write each page into this folder, changed or not, and leave the inputs as they are
    #[arg(long, value_name = "DIR", conflicts_with_all = ["write", "check"])]
    out_dir: Option<PathBuf>,

    /// The folder of `--out-dir`, once the run has started.
    #[arg(skip)]
    copies: OnceLock<OutDir>,

    #[arg(skip)]
    written: AtomicUsize,
}

impl Rewrite {
    /// Whether none of the flags is given, so that the new document is printed.
    pub fn prints(&self) -> bool {
        !(self.saves() || self.diff || self.check)
    }

    /// Whether the new document goes into a file: the page's own, or one in another folder.
    fn saves(&self) -> bool {
        self.write || self.out_dir.is_some()
    }

    pub fn writes(&self) -> bool {
        self.write
    }

    /// Whether nothing is printed, so that standard output is free.
    pub fn only_writes(&self) -> bool {
        self.saves() && !self.diff
    }

    /// Whether a change makes the exit status 1.
    pub fn checks(&self) -> bool {
        self.check
    }

    /// Runs `change` on each file, and returns the exit status.
    pub fn run(
        &self,
        inputs: &Inputs,
        loader: &Loader,
        change: impl Fn(&Page<'_>, &mut Output<'_>) -> Result<Changed> + Sync,
    ) -> Result<u8> {
        self.check_usage(inputs)?;
        let unfinished = AtomicUsize::new(0);
        let totals = self.each_file(inputs, loader, |page, out| {
            let changed = change(page, out)?;
            unfinished.fetch_add(changed.gave_up().into(), Relaxed);
            self.deliver(page, &changed, inputs.json, out)
        })?;
        let (differing, unfinished) = (totals.found, unfinished.into_inner());
        if self.check && !inputs.json && !totals.is_cut_short {
            summarize(differing, "would change; --write does it");
            summarize(unfinished, "cannot be finished; mend the places that were left alone");
        }
        Ok(totals.status(!self.check || differing + unfinished == 0))
    }

    /// Runs `work` on each file; it is to call [`Rewrite::deliver`]. Archives and compressed files
    /// are skipped in folders, and refused if they are named.
    pub fn each_file(
        &self,
        inputs: &Inputs,
        loader: &Loader,
        work: impl Fn(&Page<'_>, &mut Output<'_>) -> Result<bool> + Sync,
    ) -> Result<Totals> {
        if let Some(folder) = &self.out_dir {
            let copies = OutDir::new(folder, inputs, Purpose::WriteCopies)?.apart_from_inputs()?;
            let copies = self.copies.get_or_init(|| copies);
            let totals = inputs.each_page_for(Purpose::WriteCopies, loader, work)?;
            if !inputs.json {
                let count = counted(copies.count(), "file");
                _ = writeln!(io::stderr(), "{count} written to {}", folder.display());
            }
            return Ok(totals);
        }
        if !self.write {
            let purpose = if self.prints() { Purpose::PrintChanged } else { Purpose::Compare };
            return inputs.each_page_for(purpose, loader, work);
        }
        let totals = signals::deferring(|| inputs.each_page_for(Purpose::Write, loader, work));
        let written = self.written.load(Relaxed);
        if !inputs.json && (totals.is_ok() || written > 0) {
            _ = writeln!(io::stderr(), "{} changed", counted(written, "file"));
        }
        totals
    }

    pub fn check_usage(&self, inputs: &Inputs) -> Result {
        if self.prints() && inputs.may_be_several() && !inputs.json {
            return Err(Failure::new(
                "for several files, add --write, --diff or --check, or --out-dir",
            ));
        }
        Ok(())
    }

    /// Does with the result what the flags say, and tells whether it differs from the page.
    pub fn deliver(
        &self,
        page: &Page<'_>,
        changed: &Changed,
        json: bool,
        out: &mut Output<'_>,
    ) -> Result<bool> {
        let new = changed.document();
        let differs = page.document.as_bytes() != new.as_bytes();
        if self.write {
            let no_file = || Failure::new("--write needs a file; without it the result is printed");
            let path = page.path().ok_or_else(no_file)?;
            if differs {
                let update = || update_file(path, page.document.as_bytes(), new.as_bytes());
                signals::uninterrupted(update)
                    .map_err(|error| Failure::new(format!("not written: {error}")))?;
                self.written.fetch_add(1, Relaxed);
            }
        }
        let copy = self.copies.get().map(|it| it.write(page, new.as_bytes())).transpose()?;
        if let Some(left) = self.left_alone(page, changed) {
            for warning in left.warnings() {
                out.note(page.name(), format!("warning: {warning}"));
            }
        }
        // A name that is not UTF-8 must come out as it is, for `patch` and `xargs`.
        let name = page.path().unwrap_or(Path::new(page.name()));
        if json {
            self.print_row(page, changed, differs, copy.as_deref(), out)?;
        } else if self.prints() {
            out.write_all(new.as_bytes())?;
        } else if self.diff && differs {
            write_file_diff(name, &page.document, new, out)?;
        } else if self.check && !self.diff && (differs || changed.gave_up()) {
            out.write_all(&[name.as_os_str().as_encoded_bytes(), b"\n"].concat())?;
        }
        Ok(differs)
    }

    /// The places are those in the text that the user has afterwards.
    fn left_alone<'a>(
        &self,
        page: &'a Page<'_>,
        changed: &'a Changed,
    ) -> Option<LeftAloneReport<'a>> {
        let Changed::Rewritten(rewritten) = changed else { return None };
        Some(match self.saves() || self.prints() {
            true => LeftAloneReport::in_result(rewritten),
            false => LeftAloneReport::in_input(rewritten, &page.document),
        })
    }

    fn print_row(
        &self,
        page: &Page<'_>,
        changed: &Changed,
        differs: bool,
        copy: Option<&Path>,
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        let mut row = Object::about(page, out)?;
        row.boolean("changed", differs)?;
        if let Some(copy) = copy {
            row.text("file", &*copy.to_string_lossy())?;
        }
        if self.prints() {
            row.text("html", changed.document().source())?;
        } else if self.diff {
            row.text("diff", &*diff_text(page.name(), &page.document, changed.document()))?;
        }
        if let Some(left) = self.left_alone(page, changed) {
            row.boolean("gave_up", changed.gave_up())?;
            row.objects("left_alone", left.places(), |object, (span, reason)| {
                object.position(left.document(), Some(span))?;
                object.text("message", &*reason.to_string())
            })?;
        }
        if let Changed::WithWarnings(edited) = changed
            && !edited.warnings().is_empty()
        {
            row.objects("warnings", edited.warnings(), |object, warning| {
                object.position(&page.document, Some(warning.span()))?;
                object.text("message", &*warning.to_string())
            })?;
        }
        row.end_line()
    }
}

fn summarize(count: usize, what: &str) {
    if count > 0 {
        _ = writeln!(io::stderr(), "{} {what}", counted(count, "file"));
    }
}
