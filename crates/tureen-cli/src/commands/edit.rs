//! `tureen edit`

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tureen::project::read_edits;
use tureen::project::report::describe_warning;
use tureen::{Codemod, EditAction, NameError, Node, Renames, Selector};

use super::parse_selector;
use crate::input::Inputs;
use crate::outcome::{Failure, Result};
use crate::rewrite::{Changed, Rewrite};

/// Change the elements that match a selector, and no other byte
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tureen edit 'img:not([loading])' --set-attr loading=lazy --write site/\n  \
    tureen edit '*' --rename-class 'ml-*=ms-*' --diff site/\n  \
    tureen edit --edits bootstrap-5.toml --write site/"
)]
pub struct Edit {
    /// A CSS selector; with --edits there is none
    #[arg(required_unless_present = "edits")]
    selector: Option<OsString>,

    /// Match in the tree as its author wrote it, which suits templates and snippets
    #[arg(long)]
    as_written: bool,

    /// Make the edits that can be made, and report the others; the status is then 2
    #[arg(long)]
    skip_refused: bool,

    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    changes: Changes,

    #[command(flatten)]
    rewrite: Rewrite,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Changes")]
#[group(required = true, multiple = true)]
struct Changes {
    /// Set an attribute; NAME alone sets it to the empty string
    #[arg(long, value_name = "NAME=VALUE")]
    set_attr: Vec<String>,

    /// Set an attribute from the element; SOURCE is text, slug or @ATTRIBUTE, as in id=slug
    #[arg(long, value_name = "NAME=SOURCE")]
    set_attr_from: Vec<String>,

    /// Rename an attribute in its place; a * in OLD is carried to NEW
    #[arg(long, value_name = "OLD=NEW")]
    rename_attr: Vec<String>,

    /// Rename a class in its place; a * in OLD is carried to NEW
    #[arg(long, value_name = "OLD=NEW", allow_hyphen_values = true)]
    rename_class: Vec<String>,

    /// Remove an attribute
    #[arg(long, value_name = "NAME")]
    remove_attr: Vec<String>,

    /// Add a class
    #[arg(long, value_name = "CLASS", allow_hyphen_values = true)]
    add_class: Vec<String>,

    /// Remove a class
    #[arg(long, value_name = "CLASS", allow_hyphen_values = true)]
    remove_class: Vec<String>,

    /// Give the element another name
    #[arg(long, value_name = "TAG")]
    rename: Option<String>,

    /// Replace the content with text
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "set_inner")]
    set_text: Option<String>,

    /// Replace the content with markup
    #[arg(long, value_name = "HTML", allow_hyphen_values = true)]
    set_inner: Option<String>,

    /// Replace the element
    #[arg(long, value_name = "HTML", allow_hyphen_values = true, conflicts_with = "remove")]
    replace_with: Option<String>,

    /// Insert before the element
    #[arg(long, value_name = "HTML", allow_hyphen_values = true)]
    before: Vec<String>,

    /// Insert after the element
    #[arg(long, value_name = "HTML", allow_hyphen_values = true)]
    after: Vec<String>,

    /// Insert before the first child
    #[arg(long, value_name = "HTML", allow_hyphen_values = true)]
    prepend: Vec<String>,

    /// Insert after the last child
    #[arg(long, value_name = "HTML", allow_hyphen_values = true)]
    append: Vec<String>,

    /// Put the element inside this markup, such as '<div class="frame"></div>'
    #[arg(long, value_name = "HTML")]
    wrap: Vec<String>,

    /// Remove the element's tags and keep its content
    #[arg(long)]
    unwrap: bool,

    /// Remove the element and its content
    #[arg(long)]
    remove: bool,

    /// Run the edits of a TOML file in one pass, in place of a selector and the flags above
    #[arg(long, value_name = "FILE")]
    edits: Option<PathBuf>,
}

impl Edit {
    pub fn run(mut self) -> Result<u8> {
        let Some(file) = &self.changes.edits else { return self.run_flags() };
        if !self.changes.actions()?.is_empty() {
            return Err(Failure::new("--edits takes no other changes; put them into the file"));
        }
        // There is no selector, so what stands in its place is the first path.
        if let Some(path) = self.selector.take() {
            self.inputs.put_first(path.into());
        }
        Ok(self.run_codemod(&read_edits(file)?, None)?.status)
    }

    fn run_flags(&self) -> Result<u8> {
        let text = self.selector.as_deref().and_then(OsStr::to_str);
        let text = text.ok_or_else(|| Failure::new("the selector is not UTF-8"))?;
        let (selector, actions) = (parse_selector(text)?, self.changes.actions()?);
        let outcome = match &actions[..] {
            [EditAction::RenameNames(renames)] if text.trim() == "*" => {
                self.run_codemod(&Codemod::new().everywhere(renames.clone()), None)?
            }
            _ => {
                let codemod = Codemod::new().edit(selector.clone(), actions);
                self.run_codemod(&codemod.template_contents(false), Some(&selector))?
            }
        };
        if !outcome.has_matched && outcome.status != 2 {
            let hint = if outcome.has_warned {
                "; markup inside template syntax, as in {{ \"<b>\" }}, is not matched"
            } else if self.as_written {
                ""
            } else {
                "; for the content of <template>, or a tag that a browser drops, try --as-written"
            };
            let selector = text.escape_debug();
            _ = writeln!(std::io::stderr(), "tureen: warning: no element matches {selector}{hint}");
        }
        Ok(outcome.status)
    }

    /// `outside_templates` is the selector of a codemod that leaves the content of `template` alone.
    fn run_codemod(
        &self,
        codemod: &Codemod,
        outside_templates: Option<&Selector>,
    ) -> Result<Outcome> {
        let loader = self.inputs.loader_as_written(self.as_written)?;
        let [has_matched, has_warned, has_skipped] = [(); 3].map(|()| AtomicBool::new(false));
        let status = self.rewrite.run(&self.inputs, &loader, |page, out| {
            let document = page.document.for_editing()?;
            let mut contents = document.nodes().filter_map(Node::template_contents);
            if outside_templates
                .is_some_and(|it| contents.any(|root| root.select_one(it).is_some()))
            {
                out.note(page.name(), "warning: matches inside <template> need --as-written");
            }
            let edited = match self.skip_refused {
                true => codemod.apply_skipping(&document),
                false => codemod.apply(&document).map_err(Failure::new)?,
            };
            has_matched.fetch_or(edited.matches() > 0, Relaxed);
            has_warned.fetch_or(!edited.warnings().is_empty(), Relaxed);
            has_skipped.fetch_or(!edited.refused().is_empty(), Relaxed);
            for refusal in edited.refused() {
                out.note(page.name(), refusal);
            }
            for warning in edited.warnings() {
                out.note(page.name(), format!("warning: {}", describe_warning(&document, warning)));
            }
            Ok(Changed::WithWarnings(edited))
        })?;
        Ok(Outcome {
            status: if has_skipped.into_inner() { 2 } else { status },
            has_matched: has_matched.into_inner(),
            has_warned: has_warned.into_inner(),
        })
    }
}

struct Outcome {
    status: u8,
    has_matched: bool,
    has_warned: bool,
}

impl Changes {
    /// Removals come before additions.
    fn actions(&self) -> Result<Vec<EditAction>> {
        if self.add_class.iter().chain(&self.remove_class).any(|class| class.starts_with('.')) {
            _ = writeln!(
                std::io::stderr(),
                "tureen: warning: the dot is taken as part of the class"
            );
        }
        let mut actions = Vec::from_iter(self.renames()?.map(EditAction::RenameNames));
        actions.extend(self.remove_attr.iter().cloned().map(EditAction::RemoveAttribute));
        for assignment in &self.set_attr {
            let (name, value) = assignment.split_once('=').unwrap_or((assignment, ""));
            actions.push(EditAction::SetAttribute(name.into(), value.into()));
        }
        for pair in &self.set_attr_from {
            let action = |name: &str, source: &str| {
                Ok(EditAction::SetAttributeFrom(name.into(), source.parse()?))
            };
            actions.push(with_pair("--set-attr-from", pair, action)?);
        }
        let mut add = |texts: &[String], action: fn(String) -> EditAction| {
            actions.extend(texts.iter().cloned().map(action));
        };
        add(&self.remove_class, EditAction::RemoveClass);
        add(&self.add_class, EditAction::AddClass);
        add(self.rename.as_slice(), EditAction::Rename);
        add(self.set_text.as_slice(), EditAction::SetText);
        add(self.set_inner.as_slice(), EditAction::SetInnerHtml);
        add(self.replace_with.as_slice(), EditAction::Replace);
        add(&self.before, EditAction::InsertBefore);
        add(&self.after, EditAction::InsertAfter);
        add(&self.prepend, EditAction::Prepend);
        add(&self.append, EditAction::Append);
        add(&self.wrap, EditAction::Wrap);
        actions.extend(self.unwrap.then_some(EditAction::Unwrap));
        actions.extend(self.remove.then_some(EditAction::Remove));
        Ok(actions)
    }

    fn renames(&self) -> Result<Option<Renames>> {
        let mut renames = Renames::new();
        for pair in &self.rename_attr {
            renames = with_pair("--rename-attr", pair, |old, new| renames.attribute(old, new))?;
        }
        for pair in &self.rename_class {
            renames = with_pair("--rename-class", pair, |old, new| renames.class(old, new))?;
        }
        Ok((self.rename_attr.len() + self.rename_class.len() > 0).then_some(renames))
    }
}

/// Hands on the two sides of a flag's `A=B`, and names the flag in any error.
fn with_pair<T>(
    flag: &str,
    pair: &str,
    take: impl FnOnce(&str, &str) -> std::result::Result<T, NameError>,
) -> Result<T> {
    let failure = |cause: &dyn Display| Failure::new(format!("{flag} {pair:?}: {cause}"));
    let (first, second) =
        pair.split_once('=').ok_or_else(|| failure(&"give two names, with = between them"))?;
    take(first, second).map_err(|error| failure(&error))
}
