//! `NAME=SELECTOR[@ATTRIBUTE]`: what to scrape from each match.

use tureen_core::Selector;

use crate::Error;

/// One named value of a record.
#[derive(Debug)]
pub struct Field {
    name: String,
    is_list: bool,
    /// Tried in turn, until one has a value.
    pub(super) sources: Vec<Source>,
}

#[derive(Debug)]
pub(super) struct Source {
    /// `None` stands for the match itself.
    pub selector: Option<Selector>,
    pub part: Part,
}

/// What is read of an element.
#[derive(Debug)]
pub(super) enum Part {
    Text,
    OwnText,
    Attribute(String),
    InnerHtml,
    OuterHtml,
}

impl Field {
    /// Reads definitions of the form `NAME=SELECTOR` or `NAME=SELECTOR@ATTRIBUTE`.
    ///
    /// The selector is relative to the match, and without one the match itself is read. `NAME[]`
    /// makes a list. A repeated name is a fallback for the earlier one.
    ///
    /// | ending | reads |
    /// | --- | --- |
    /// | none | the text that a reader sees |
    /// | `@href` or `::attr(href)` | that attribute |
    /// | `::text` | the element's [own text](tureen_core::Node::own_text) |
    /// | `::text` alone or after a space | the text that a reader sees |
    /// | `::html`, `::outer-html` | its content, or the whole element, as written |
    ///
    /// # Errors
    ///
    /// If a definition or its selector is not valid.
    pub fn parse_all(definitions: &[impl AsRef<str>]) -> Result<Vec<Field>, Error> {
        let mut fields: Vec<Field> = Vec::new();
        for definition in definitions {
            let field = Field::parse(definition.as_ref())?;
            match fields.iter_mut().find(|earlier| earlier.name == field.name) {
                Some(earlier) if earlier.is_list == field.is_list => {
                    earlier.sources.extend(field.sources)
                }
                Some(_) => {
                    let name = field.name;
                    return Err(Error::Invalid(format!(
                        "the field {name:?} is both a list and one value"
                    )));
                }
                None => fields.push(field),
            }
        }
        Ok(fields)
    }

    /// The name, without any `[]`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it takes every element that has a value, rather than the first.
    pub fn is_list(&self) -> bool {
        self.is_list
    }

    fn parse(definition: &str) -> Result<Field, Error> {
        let (written, rest) = definition.split_once('=').unwrap_or_default();
        let list_name = written.trim_end().strip_suffix("[]");
        let (name, is_list) = (list_name.unwrap_or(written), list_name.is_some());
        if !is_name(name) {
            return Err(Error::Invalid(format!(
                "the field {definition:?} needs the form NAME=SELECTOR or NAME=SELECTOR@ATTRIBUTE"
            )));
        }
        let (selector, part) = split_off_part(rest.trim());
        let parse = || {
            Selector::parse_relative(selector)
                .map_err(|it| Error::Selector(selector.to_owned(), it))
        };
        let selector = (!selector.is_empty()).then(parse).transpose()?;
        let sources = vec![Source { selector, part }];
        Ok(Field { name: name.trim().to_owned(), is_list, sources })
    }
}

fn is_name(name: &str) -> bool {
    !name.trim().is_empty() && !name.contains(['[', ']', '(', ')'])
}

/// Parts a selector from the ending that says what to read of its matches.
fn split_off_part(text: &str) -> (&str, Part) {
    let attribute = |name: &str| Part::Attribute(name.trim().trim_matches(['"', '\'']).to_owned());
    let (selector, ending) = text.rsplit_once("::").unwrap_or((text, ""));
    let named = ending.strip_prefix("attr(").and_then(|it| it.strip_suffix(')'));
    let part = match (ending, named) {
        // In parsel, a space before `::text` takes in the text of the descendants.
        ("text", _) if selector.is_empty() || selector.ends_with(' ') => Part::Text,
        ("text", _) => Part::OwnText,
        ("html", _) => Part::InnerHtml,
        ("outer-html", _) => Part::OuterHtml,
        (_, Some(name)) if is_name(name) => attribute(name),
        // An `@` may also stand in the selector, as in `a[href*="@"]` or `.\@md`.
        _ => match text.rsplit_once('@') {
            Some((selector, name)) if is_name(name) && !selector.ends_with('\\') => {
                return (selector.trim(), attribute(name));
            }
            _ => return (text, Part::Text),
        },
    };
    (selector.trim(), part)
}
