//! A file of edits, in TOML.
//!
//! Invariant: a file that a release accepted keeps its meaning. A change to that takes a new
//! `version`.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::ops::Range;
use std::path::Path;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use toml::Spanned;
use tureen_core::{Codemod, Document, EditAction, EditErrorKind, Renames, Selector};

use crate::Error;
use crate::toml_text::{Fault, read_toml};

const VERSION: i64 = 1;

/// Reads a file of edits, as `tureen edit --edits` does.
///
/// ```toml
/// version = 1
///
/// [[edit]]
/// rename-class = { "ml-*" = "ms-*" }
///
/// [[edit]]
/// select = "h2:not([id])"
/// set-attr-from = { id = "slug" }
/// ```
///
/// # Errors
///
/// If it cannot be read or is not valid. The message has its path and the line.
pub fn read_edits(path: &Path) -> Result<Codemod, Error> {
    read_toml(path, |text| {
        check_version(text)?;
        let File { edit: edits, .. } = toml::from_str(text)?;
        if edits.is_empty() {
            return Err(Fault::new(0..0, "there is no [[edit]]"));
        }
        edits.into_iter().try_fold(Codemod::new(), |codemod, edit| {
            let place = edit.span();
            edit.into_inner().add_to(codemod, place)
        })
    })
}

/// This comes first, as a later version may have keys that this one would call mistakes.
fn check_version(text: &str) -> Result<(), Fault> {
    #[derive(Deserialize)]
    struct Start {
        version: Option<Spanned<i64>>,
    }
    match toml::from_str::<Start>(text)?.version {
        Some(version) if *version.get_ref() == VERSION => Ok(()),
        Some(version) => Err(Fault::new(
            version.span(),
            format!("this tureen reads version {VERSION}, not {}", version.get_ref()),
        )),
        None => Err(Fault::new(0..0, format!("a file of edits starts with `version = {VERSION}`"))),
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: i64,
    #[serde(default)]
    edit: Vec<Spanned<Edit>>,
}

type Pairs = BTreeMap<Spanned<String>, String>;
type Text = Option<Spanned<String>>;

/// One `[[edit]]`. Most keys are flags of `tureen edit`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Edit {
    select: Text,
    rename_attr: Pairs,
    rename_class: Pairs,
    remove_attr: Option<Spanned<Texts>>,
    set_attr: Pairs,
    set_attr_from: Pairs,
    remove_class: Option<Spanned<Texts>>,
    add_class: Option<Spanned<Texts>>,
    rename: Text,
    set_text: Text,
    set_inner: Text,
    replace_with: Text,
    before: Text,
    after: Text,
    prepend: Text,
    append: Text,
    wrap: Text,
    unwrap: bool,
    unwrap_plain: bool,
    remove: bool,
    warn: Text,
}

/// One string, or a list of them.
struct Texts(Vec<String>);

impl<'de> Deserialize<'de> for Texts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Texts, D::Error> {
        deserializer.deserialize_any(Texts(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Texts {
    type Value = Texts;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string or a list of strings")
    }

    fn visit_str<E>(self, text: &str) -> Result<Texts, E> {
        Ok(Texts(vec![text.to_owned()]))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Texts, A::Error> {
        while let Some(text) = list.next_element()? {
            self.0.push(text);
        }
        Ok(self)
    }
}

/// Each with the place of its name, in the order in which they are written.
fn in_order(pairs: Pairs) -> Vec<(Range<usize>, String, String)> {
    let mut all =
        Vec::from_iter(pairs.into_iter().map(|(key, value)| (key.span(), key.into_inner(), value)));
    all.sort_by_key(|(place, ..)| place.start);
    all
}

fn at<E: Display>(place: Range<usize>) -> impl FnOnce(E) -> Fault {
    |cause| Fault::new(place, cause)
}

type Placed = (Range<usize>, EditAction);

impl Edit {
    fn add_to(mut self, codemod: Codemod, place: Range<usize>) -> Result<Codemod, Fault> {
        let (select, renames) = (self.select.take(), self.take_renames()?);
        let others = self.other_actions(&place)?;
        check_names(&others)?;
        match (select, renames, others.first()) {
            (_, None, None) => Err(Fault::new(place, "this edit changes nothing")),
            (None, Some(renames), None) => Ok(codemod.everywhere(renames)),
            (None, _, Some((place, _))) => Err(Fault::new(
                place.clone(),
                "this needs a `select`; only rename-attr and rename-class go without one",
            )),
            (Some(select), renames, _) => {
                let selector = Selector::parse(select.get_ref()).map_err(|error| {
                    Fault::new(select.span(), Error::Selector(select.get_ref().clone(), error))
                })?;
                let others = others.into_iter().map(|(_, action)| action);
                Ok(codemod
                    .edit(selector, renames.map(EditAction::RenameNames).into_iter().chain(others)))
            }
        }
    }

    fn take_renames(&mut self) -> Result<Option<Renames>, Fault> {
        if self.rename_attr.is_empty() && self.rename_class.is_empty() {
            return Ok(None);
        }
        let mut renames = Renames::new();
        for (place, old, new) in in_order(std::mem::take(&mut self.rename_attr)) {
            renames = renames.attribute(&old, &new).map_err(at(place))?;
        }
        for (place, old, new) in in_order(std::mem::take(&mut self.rename_class)) {
            renames = renames.class(&old, &new).map_err(at(place))?;
        }
        Ok(Some(renames))
    }

    /// Removals come before additions, as on the command line.
    fn other_actions(self, whole: &Range<usize>) -> Result<Vec<Placed>, Fault> {
        let each = |texts: Option<Spanned<Texts>>, action: fn(String) -> EditAction| {
            texts.into_iter().flat_map(move |texts| {
                let place = texts.span();
                texts.into_inner().0.into_iter().map(move |text| (place.clone(), action(text)))
            })
        };
        let mut actions = Vec::from_iter(each(self.remove_attr, EditAction::RemoveAttribute));
        for (place, name, value) in in_order(self.set_attr) {
            actions.push((place, EditAction::SetAttribute(name, value)));
        }
        for (place, name, source) in in_order(self.set_attr_from) {
            let source = source.parse().map_err(at(place.clone()))?;
            actions.push((place, EditAction::SetAttributeFrom(name, source)));
        }
        actions.extend(each(self.remove_class, EditAction::RemoveClass));
        actions.extend(each(self.add_class, EditAction::AddClass));
        let mut add = |text: Text, action: fn(String) -> EditAction| {
            actions.extend(text.map(|text| (text.span(), action(text.into_inner()))));
        };
        add(self.rename, EditAction::Rename);
        add(self.set_text, EditAction::SetText);
        add(self.set_inner, EditAction::SetInnerHtml);
        add(self.replace_with, EditAction::Replace);
        add(self.before, EditAction::InsertBefore);
        add(self.after, EditAction::InsertAfter);
        add(self.prepend, EditAction::Prepend);
        add(self.append, EditAction::Append);
        add(self.wrap, EditAction::Wrap);
        add(self.warn, EditAction::Warn);
        actions.extend(self.unwrap.then(|| (whole.clone(), EditAction::Unwrap)));
        actions.extend(self.unwrap_plain.then(|| (whole.clone(), EditAction::UnwrapPlain)));
        actions.extend(self.remove.then(|| (whole.clone(), EditAction::Remove)));
        Ok(actions)
    }
}

/// Tries each action on a small page, so that a name that no page could take is found here, where
/// its line is known.
fn check_names(actions: &[Placed]) -> Result<(), Fault> {
    let (Ok(page), Ok(selector)) = (Document::parse("<div></div>"), Selector::parse("div")) else {
        return Ok(());
    };
    for (place, action) in actions {
        if let Err(error) = Codemod::new().edit(selector.clone(), [action.clone()]).apply(&page)
            && error.kind() == EditErrorKind::InvalidName
        {
            return Err(Fault::new(place.clone(), error.reason()));
        }
    }
    Ok(())
}
