//! `[verbatim]`: what `fmt` and `scrub` both leave as it is.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

/// The template blocks and the classes whose whitespace counts in a project.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct VerbatimSettings {
    /// See [`Formatter::verbatim_blocks`](tureen_core::Formatter::verbatim_blocks).
    pub blocks: Vec<String>,
    /// See [`Formatter::verbatim_classes`](tureen_core::Formatter::verbatim_classes).
    #[serde(deserialize_with = "classes")]
    pub classes: Vec<String>,
}

impl VerbatimSettings {
    /// The blocks and the classes of both.
    pub(super) fn joined(&self, more: &VerbatimSettings) -> VerbatimSettings {
        VerbatimSettings {
            blocks: [&self.blocks[..], &more.blocks].concat(),
            classes: [&self.classes[..], &more.classes].concat(),
        }
    }
}

/// A selector in place of a class would match nothing, and the whitespace would be lost unseen.
fn classes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let classes = Vec::<String>::deserialize(deserializer)?;
    let is_no_class =
        |it: &&String| it.is_empty() || it.starts_with('.') || it.contains([' ', '*']);
    match classes.iter().find(is_no_class) {
        Some(bad) => Err(D::Error::custom(format_args!(
            "{bad:?} is not the name of one class; write it as in the class attribute"
        ))),
        None => Ok(classes),
    }
}
