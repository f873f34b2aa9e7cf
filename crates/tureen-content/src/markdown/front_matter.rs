//! A page's metadata as the YAML that starts a Markdown file.

use std::fmt::Write;

use crate::Metadata;

impl Metadata<'_> {
    /// Puts the fields that the page has before some Markdown, as YAML between two lines of `---`.
    ///
    /// ```
    /// let document = tureen::Document::parse("<html lang=vi><title>Pho</title>")?;
    /// let text = tureen::content::Metadata::of(&document).with_front_matter("Serve hot.");
    /// assert_eq!(text, "---\ntitle: \"Pho\"\nlanguage: \"vi\"\n---\n\nServe hot.");
    /// # Ok::<(), tureen::Error>(())
    /// ```
    pub fn with_front_matter(&self, markdown: &str) -> String {
        let mut yaml = String::new();
        for (name, field) in self.fields() {
            if let Some(field) = field {
                _ = writeln!(yaml, "{name}: {}", quoted(field.value()));
            }
            if name == "title" && !self.authors().is_empty() {
                let names: Vec<_> = self.authors().iter().map(|it| quoted(it.value())).collect();
                _ = writeln!(yaml, "authors: [{}]", names.join(", "));
            }
        }
        let gap = if markdown.is_empty() { "" } else { "\n\n" };
        format!("---\n{yaml}---{gap}{markdown}")
    }
}

/// A YAML string. A renderer that knows no front matter reads it as Markdown, so what would make
/// a tag or a link there is escaped too.
fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        let is_unsafe = character.is_control()
            || matches!(
                character,
                '<' | '\u{2028}' | '\u{2029}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}'
            )
            || character == '(' && quoted.ends_with(']');
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            _ if is_unsafe => _ = write!(quoted, "\\u{:04X}", u32::from(character)),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}
