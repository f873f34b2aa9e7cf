//! `tureen edit`

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use tureen::{Content, Editor, Node};

use super::parse_selector;
use crate::input::Inputs;
use crate::outcome::{Failure, Result};
use crate::rewrite::Rewrite;

/// Change the elements that match a selector, and no other byte
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tureen edit 'img:not([loading])' --set-attr loading=lazy --write site/"
)]
pub struct Edit {
    /// A CSS selector
    selector: String,

    /// Match in the tree as its author wrote it, which suits templates and snippets
    #[arg(long)]
    as_written: bool,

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
}

impl Edit {
    pub fn run(self) -> Result<u8> {
        let selector = parse_selector(&self.selector)?;
        let parser = self.inputs.parser()?.as_written(self.as_written);
        let templates = parse_selector("template")?;
        let has_matched = AtomicBool::new(false);
        let status = self.rewrite.run(&self.inputs, &parser, |page, out| {
            // To XML, `<script/>` is empty.
            let written = page.is_xml().then(|| page.document.as_written());
            let document = written.as_ref().unwrap_or(&page.document);
            let template = document.as_template()?;
            let document = template.as_ref().unwrap_or(document);
            let mut editor = document.edit();
            for element in document.select(&selector) {
                has_matched.store(true, Ordering::Relaxed);
                self.changes.queue(element, &mut editor);
            }
            let mut contents = document.select(&templates).filter_map(Node::template_contents);
            if contents.any(|it| it.select_one(&selector).is_some()) {
                out.note(page.name(), "warning: matches inside <template> need --as-written");
            }
            editor.apply().map_err(Failure::new)
        })?;
        if !has_matched.into_inner() && status != 2 {
            _ = writeln!(
                std::io::stderr(),
                "tureen: warning: no element matches {}{}",
                self.selector.escape_debug(),
                if self.as_written {
                    ""
                } else {
                    "; for rows outside a table or the content of <template>, try --as-written"
                }
            );
        }
        Ok(status)
    }
}

impl Changes {
    fn queue<'d>(&self, element: Node<'d>, editor: &mut Editor<'d>) {
        for name in &self.remove_attr {
            editor.remove_attribute(element, name);
        }
        for assignment in &self.set_attr {
            let (name, value) = assignment.split_once('=').unwrap_or((assignment, ""));
            editor.set_attribute(element, name, value);
        }
        self.remove_class.iter().for_each(|class| _ = editor.remove_class(element, class));
        self.add_class.iter().for_each(|class| _ = editor.add_class(element, class));
        self.rename.iter().for_each(|name| _ = editor.rename(element, name));
        self.set_text.iter().for_each(|text| _ = editor.set_text(element, text));
        self.set_inner.iter().for_each(|html| _ = editor.set_inner_html(element, html));
        self.replace_with.iter().for_each(|it| _ = editor.replace(element, Content::Html(it)));
        self.before.iter().for_each(|it| _ = editor.insert_before(element, Content::Html(it)));
        self.after.iter().for_each(|it| _ = editor.insert_after(element, Content::Html(it)));
        self.prepend.iter().for_each(|it| _ = editor.prepend(element, Content::Html(it)));
        self.append.iter().for_each(|it| _ = editor.append(element, Content::Html(it)));
        self.wrap.iter().for_each(|html| _ = editor.wrap(element, html));
        if self.unwrap {
            editor.unwrap(element);
        }
        if self.remove {
            editor.remove(element);
        }
    }
}
