//! All the filters of one search.

use std::fmt::Write;

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::Argument;
use super::rule::{Rule, any};
use crate::node::Node;

/// The attributes that BeautifulSoup reads as lists of words, and on which elements. Where none
/// is named, it is all.
const WORD_LISTS: [(&str, &[&str]); 10] = [
    ("class", &[]),
    ("accesskey", &[]),
    ("dropzone", &[]),
    ("rel", &["a", "area", "link"]),
    ("rev", &["a", "link"]),
    ("headers", &["td", "th"]),
    ("accept-charset", &["form"]),
    ("archive", &["object"]),
    ("sandbox", &["iframe"]),
    ("for", &["output"]),
];

pub struct Wanted<'py> {
    py: Python<'py>,
    name: Option<Vec<Rule<'py>>>,
    attributes: Vec<(String, Vec<Rule<'py>>)>,
    string: Option<Vec<Rule<'py>>>,
}

impl<'py> Wanted<'py> {
    pub fn new(
        py: Python<'py>,
        name: Argument<'_, 'py>,
        attrs: Argument<'_, 'py>,
        string: Argument<'_, 'py>,
        keywords: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Wanted<'py>> {
        let (name, string) =
            (name.map(Rule::list).transpose()?, string.map(Rule::list).transpose()?);
        let mut wanted = Wanted { py, name, attributes: Vec::new(), string };
        if let Some(attrs) = attrs {
            match attrs.cast::<PyDict>() {
                Ok(attrs) => {
                    attrs.iter().try_for_each(|(key, it)| wanted.add(key.extract()?, &it))?
                }
                Err(_) => wanted.add("class", attrs)?,
            }
        }
        for (key, filter) in keywords.into_iter().flatten() {
            match key.extract()? {
                "class_" => wanted.add("class", &filter)?,
                // The name that `string` had before BeautifulSoup 4.4.
                "text" if wanted.string.is_none() => {
                    wanted.string = (!filter.is_none()).then(|| Rule::list(&filter)).transpose()?;
                }
                name => wanted.add(name, &filter)?,
            }
        }
        Ok(wanted)
    }

    fn add(&mut self, attribute: &str, filter: &Bound<'py, PyAny>) -> PyResult<()> {
        self.attributes.push((attribute.to_ascii_lowercase(), Rule::list(filter)?));
        Ok(())
    }

    pub fn py(&self) -> Python<'py> {
        self.py
    }

    fn seeks_text(&self) -> bool {
        self.string.is_some() && self.name.is_none() && self.attributes.is_empty()
    }

    /// A selector that every wanted element matches, with `prefix` before each of its members.
    pub fn selector(&self, prefix: &str) -> Option<String> {
        if self.seeks_text() {
            return None;
        }
        let tests: String = self.attributes.iter().filter_map(attribute_test).collect();
        let escaped_name = |rule: &Rule<'_>| match rule {
            Rule::Equals(name) if !name.is_empty() => Some(escaped(name)),
            _ => None,
        };
        let names: Option<Vec<_>> = self.name.iter().flatten().map(escaped_name).collect();
        let names = names.filter(|it| !it.is_empty()).unwrap_or_else(|| vec!["*".to_owned()]);
        Some(
            names.iter().map(|name| format!("{prefix}{name}{tests}")).collect::<Vec<_>>().join(","),
        )
    }

    pub fn accepts(&self, candidate: &Node) -> PyResult<bool> {
        let node = candidate.inner();
        if node.is_element() == self.seeks_text() {
            return Ok(false);
        }
        let accepts_name = |rule: &Rule<'py>| match rule {
            Rule::Equals(name) => Ok(name.eq_ignore_ascii_case(node.name())),
            Rule::Function(function) => function.call1((candidate.copy(self.py),))?.is_truthy(),
            _ => rule.accepts(Some(node.name())),
        };
        if let Some(rules) = &self.name
            && !any(rules, accepts_name)?
        {
            return Ok(false);
        }
        if any(&self.attributes, |(name, rules)| Ok(!accepts_attribute(node, name, rules)?))? {
            return Ok(false);
        }
        let Some(rules) = &self.string else { return Ok(true) };
        node.only_string().map_or(Ok(false), |text| any(rules, |rule| rule.accepts(Some(&text))))
    }
}

/// A list of words passes if one word does, or all of them with a space between each.
fn accepts_attribute(element: tureen::Node<'_>, name: &str, rules: &[Rule<'_>]) -> PyResult<bool> {
    let accepts = |value: Option<&str>| any(rules, |rule| rule.accepts(value));
    let is_list = WORD_LISTS
        .iter()
        .any(|(it, on)| *it == name && (on.is_empty() || on.contains(&element.name())));
    match element.attribute(name) {
        Some(value) if is_list => {
            let words: Vec<_> = value.split_ascii_whitespace().collect();
            Ok(any(&words, |word| accepts(Some(word)))?
                || words.len() != 1 && accepts(Some(&words.join(" ")))?)
        }
        value => accepts(value.as_deref()),
    }
}

/// A part of a selector that the attribute passes if it passes the rules.
fn attribute_test((name, rules): &(String, Vec<Rule<'_>>)) -> Option<String> {
    // A selector does not find `xlink:href` and the like by their full names.
    if name.is_empty() || name.contains(':') || name == "xmlns" {
        return None;
    }
    let (is_list, name) = (WORD_LISTS.iter().any(|(it, _)| it == name), escaped(name));
    let test = |rule: &Rule<'_>| match rule {
        Rule::Equals(value) if is_list => {
            let has_word = |word| format!("[{name}~={}]", escaped(word));
            Some(value.split_ascii_whitespace().map(has_word).collect::<String>())
        }
        Rule::Equals(value) => Some(format!("[{name}=\"{}\"]", escaped(value))),
        Rule::Present(true) | Rule::Pattern(_) => Some(format!("[{name}]")),
        Rule::Present(false) => Some(format!(":not([{name}])")),
        Rule::Function(_) => None,
    };
    let tests = rules.iter().map(|rule| test(rule).filter(|it| !it.is_empty()));
    let mut tests: Vec<String> = tests.collect::<Option<_>>()?;
    if tests.len() == 1 { tests.pop() } else { Some(format!(":is({})", tests.join(","))) }
}

/// For a name or a string in CSS.
fn escaped(text: &str) -> String {
    let mut css = String::new();
    for character in text.chars() {
        match character.is_ascii_alphabetic() || !character.is_ascii() {
            true => css.push(character),
            false => _ = write!(css, "\\{:x} ", u32::from(character)),
        }
    }
    css
}
