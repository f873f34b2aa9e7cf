//! Replaying a batch of edits that JavaScript has recorded.

use serde::Deserialize;
use serde_json::{Value, json};
use tureen::project::report::describe_warning;
use tureen::{Content, Editor, Node, Renames};
use wasm_bindgen::prelude::*;

use crate::change::Changed;
use crate::failure::{Failure, Result};
use crate::options;
use crate::page::Page;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Edit {
    SetAttribute(String, String),
    SetAttributeFrom(String, String),
    RenameAttribute(String, String),
    RenameClass(String, String),
    RemoveAttribute(String),
    AddClass(String),
    RemoveClass(String),
    Rename(String),
    SetText(String),
    SetInnerHtml(String),
    Wrap(String),
    InsertBefore(Inserted),
    InsertAfter(Inserted),
    Prepend(Inserted),
    Append(Inserted),
    Replace(Inserted),
    Unwrap,
    Remove,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Inserted {
    Text(String),
    Html(String),
    Copy(usize),
    Move(usize),
}

#[wasm_bindgen]
impl Page {
    /// `edits` is a list of pairs: the nodes, and what to do to each. With `skips`, an edit that is
    /// refused is noted in the result, and is no error.
    pub fn edit(&self, edits: &str, skips: bool) -> Result<Changed> {
        let mut editor = self.understood()?.edit();
        for (nodes, edit) in options::read::<Vec<(Vec<usize>, Edit)>>(edits)? {
            for node in nodes {
                self.queue(&mut editor, self.node(node), &edit)?;
            }
        }
        let (edited, refused) =
            if skips { editor.apply_skipping() } else { (editor.apply()?, Vec::new()) };
        let refused = refused.into_iter().map(|error| Failure::from(error).into_json());
        let left_alone = editor.warnings();
        let places = left_alone
            .iter()
            .map(|it| self.placed(it.span(), json!({ "message": it.to_string() })));
        let warnings = left_alone.iter().map(|it| describe_warning(&self.document, it));
        let notes = json!({
            "refused": Value::from_iter(refused),
            "places": Value::from_iter(places),
            "warnings": Value::from_iter(warnings),
        });
        Ok(Changed::with_notes(&edited, notes))
    }
}

impl Page {
    fn queue<'d>(&'d self, editor: &mut Editor<'d>, node: Node<'d>, edit: &Edit) -> Result<()> {
        match edit {
            Edit::SetAttribute(name, value) => editor.set_attribute(node, name, value),
            Edit::SetAttributeFrom(name, source) => {
                editor.set_attribute_from(node, name, source.parse().map_err(Failure::bad_option)?)
            }
            Edit::RenameAttribute(old, new) => {
                let renames = Renames::new().attribute(old, new).map_err(Failure::bad_option)?;
                editor.rename_names(node, &renames)
            }
            Edit::RenameClass(old, new) => {
                let renames = Renames::new().class(old, new).map_err(Failure::bad_option)?;
                editor.rename_names(node, &renames)
            }
            Edit::RemoveAttribute(name) => editor.remove_attribute(node, name),
            Edit::AddClass(name) => editor.add_class(node, name),
            Edit::RemoveClass(name) => editor.remove_class(node, name),
            Edit::Rename(name) => editor.rename(node, name),
            Edit::SetText(text) => editor.set_text(node, text),
            Edit::SetInnerHtml(html) => editor.set_inner_html(node, html),
            Edit::Wrap(html) => editor.wrap(node, html),
            Edit::InsertBefore(it) => editor.insert_before(node, self.content(it)),
            Edit::InsertAfter(it) => editor.insert_after(node, self.content(it)),
            Edit::Prepend(it) => editor.prepend(node, self.content(it)),
            Edit::Append(it) => editor.append(node, self.content(it)),
            Edit::Replace(it) => editor.replace(node, self.content(it)),
            Edit::Unwrap => editor.unwrap(node),
            Edit::Remove => editor.remove(node),
        };
        Ok(())
    }

    fn content<'a>(&'a self, inserted: &'a Inserted) -> Content<'a> {
        match inserted {
            Inserted::Text(text) => Content::Text(text),
            Inserted::Html(html) => Content::Html(html),
            Inserted::Copy(node) => Content::Copy(self.node(*node)),
            Inserted::Move(node) => Content::Move(self.node(*node)),
        }
    }
}
