//! The functions, by the type that they give. The plan has filled in arguments that were left out.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use regex::Regex;

use super::nodes::Union;
use super::{BYTES_WRITTEN, Evaluator, Focus, once, strings};
use crate::error::Result;
use crate::function::Function;
use crate::names;
use crate::number::{self, is_space};
use crate::plan::{Expression, Search};
use crate::value::{Item, Kind};

/// The steps that compiling a regular expression counts for.
const COMPILING: usize = 20_000;

impl<'d> Evaluator<'_, 'd> {
    pub(super) fn boolean_call(
        &self,
        function: Function,
        arguments: &[Expression],
        focus: &Focus<'d>,
    ) -> Result<bool> {
        let string = |index: usize| self.string(&arguments[index], focus);
        match function {
            Function::Boolean => self.boolean(&arguments[0], focus),
            Function::Not => Ok(!self.boolean(&arguments[0], focus)?),
            Function::Contains => Ok(string(0)?.contains(&*string(1)?)),
            Function::StartsWith => Ok(string(0)?.starts_with(&*string(1)?)),
            Function::EndsWith => Ok(string(0)?.ends_with(&*string(1)?)),
            Function::Lang => Ok(strings::is_language(&string(0)?, &string(1)?)),
            Function::HasClass => {
                for index in 1..arguments.len() {
                    if !strings::has_word(&string(0)?, &string(index)?) {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
            _ => unreachable!("{function:?} gives no boolean, or has an operation of its own"),
        }
    }

    pub(super) fn number_call(
        &self,
        function: Function,
        arguments: &[Expression],
        focus: &Focus<'d>,
    ) -> Result<f64> {
        let number = || self.number(&arguments[0], focus);
        match function {
            Function::Position => Ok(focus.position as f64),
            Function::Last => Ok(focus.size as f64),
            Function::Count => Ok(self.count(&arguments[0], focus)? as f64),
            Function::StringLength => Ok(self.string(&arguments[0], focus)?.chars().count() as f64),
            Function::Number => number(),
            Function::Floor => number().map(f64::floor),
            Function::Ceiling => number().map(f64::ceil),
            Function::Round => number().map(number::round),
            Function::Sum => {
                self.nodes(&arguments[0], focus)?.iter().try_fold(0.0, |sum, &item| {
                    Ok(sum + self.parse_number(&self.string_value(item)?)?)
                })
            }
            _ => unreachable!("{function:?} gives no number"),
        }
    }

    pub(super) fn string_call<'e>(
        &'e self,
        function: Function,
        arguments: &'e [Expression],
        focus: &Focus<'d>,
    ) -> Result<Cow<'e, str>> {
        let first = || self.first(&arguments[0], focus);
        Ok(match function {
            Function::Concat => self.concat(arguments, focus)?.into(),
            Function::StringJoin => self.join(arguments, focus)?.into(),
            Function::Name => first()?.map(names::name).unwrap_or_default(),
            Function::LocalName => first()?.map(names::local_name).unwrap_or_default(),
            Function::NamespaceUri => first()?.map_or("", names::namespace_uri).into(),
            _ => self.transform(
                function,
                self.string(&arguments[0], focus)?,
                &arguments[1..],
                focus,
            )?,
        })
    }

    /// The functions that make one string of another. `others` are the arguments after that one.
    fn transform<'t>(
        &self,
        function: Function,
        text: Cow<'t, str>,
        others: &[Expression],
        focus: &Focus<'d>,
    ) -> Result<Cow<'t, str>> {
        let string = |index: usize| self.string(&others[index], focus);
        let part = match function {
            Function::String => return Ok(text),
            Function::SubstringBefore => 0..text.find(&*string(0)?).unwrap_or(0),
            Function::SubstringAfter => {
                let mark = string(0)?;
                text.find(&*mark).map_or(0..0, |at| at + mark.len()..text.len())
            }
            Function::Substring => {
                let length = others.get(1).map(|it| self.number(it, focus)).transpose()?;
                strings::substring(&text, self.number(&others[0], focus)?, length)
            }
            _ => {
                self.spend(text.len() / BYTES_WRITTEN)?;
                return Ok(match function {
                    Function::NormalizeSpace => strings::normalize_space(text),
                    Function::Translate => {
                        strings::translate(&text, &string(0)?, &string(1)?).into()
                    }
                    Function::LowerCase => text.to_lowercase().into(),
                    Function::UpperCase => text.to_uppercase().into(),
                    _ => unreachable!("{function:?} gives no string"),
                });
            }
        };
        Ok(strings::slice(text, part))
    }

    fn append(&self, joined: &mut String, text: &str) -> Result<()> {
        self.spend(text.len() / BYTES_WRITTEN)?;
        joined.push_str(text);
        Ok(())
    }

    fn concat(&self, arguments: &[Expression], focus: &Focus<'d>) -> Result<String> {
        // Room for the usual `concat(' ', @class, ' ')`.
        let mut joined = String::with_capacity(64);
        for argument in arguments {
            self.append(&mut joined, &self.string(argument, focus)?)?;
        }
        Ok(joined)
    }

    /// Hands over the value of each node, or the string of anything else.
    fn for_each_string(
        &self,
        expression: &Expression,
        focus: &Focus<'d>,
        mut take: impl FnMut(&str) -> Result<()>,
    ) -> Result<()> {
        if expression.kind != Kind::Nodes {
            return take(&self.string(expression, focus)?);
        }
        self.nodes(expression, focus)?.iter().try_for_each(|&item| take(&self.string_value(item)?))
    }

    fn join(&self, arguments: &[Expression], focus: &Focus<'d>) -> Result<String> {
        let separator = arguments.get(1).map(|it| self.string(it, focus)).transpose()?;
        let (mut joined, mut before) = (String::new(), "");
        self.for_each_string(&arguments[0], focus, |text| {
            self.append(&mut joined, before)?;
            before = separator.as_deref().unwrap_or("");
            self.append(&mut joined, text)
        })?;
        Ok(joined)
    }

    pub(super) fn nodes_call(
        &self,
        function: Function,
        arguments: &[Expression],
        focus: &Focus<'d>,
    ) -> Result<Vec<Item<'d>>> {
        if function == Function::Id {
            return self.elements_with_ids(&arguments[0], focus);
        }
        let mut items = self.nodes(&arguments[0], focus)?.into_owned();
        let others = self.nodes(&arguments[1], focus)?;
        let is_shared =
            |item: &Item<'d>| others.binary_search_by_key(&item.order(), Item::order).is_ok();
        items.retain(|item| is_shared(item) == (function == Function::Intersection));
        Ok(items)
    }

    fn elements_with_ids(&self, lists: &Expression, focus: &Focus<'d>) -> Result<Vec<Item<'d>>> {
        let elements = once(&self.ids, || {
            self.spend(self.root().index_range().len())?;
            let mut elements = HashMap::new();
            for node in self.root().descendants() {
                if let Some(id) = node.attribute("id") {
                    elements.entry(id).or_insert(node);
                }
            }
            Ok(elements)
        })?;
        let mut union = Union::default();
        self.for_each_string(lists, focus, |list| {
            let ids = list.split(is_space).filter(|id| !id.is_empty());
            ids.filter_map(|id| elements.get(id)).for_each(|&node| union.add(&[node.into()]));
            self.spend(list.len() / BYTES_WRITTEN)
        })?;
        Ok(union.finish())
    }

    fn regex<'s>(
        &self,
        search: &'s Search,
        arguments: &[Expression],
        focus: &Focus<'d>,
    ) -> Result<Cow<'s, Arc<Regex>>> {
        if let Some(regex) = &search.regex {
            return Ok(Cow::Borrowed(regex));
        }
        let (pattern, flags) =
            (self.string(&arguments[1], focus)?, self.string(&arguments[2], focus)?);
        let (regex, is_new) = self.patterns.get(&pattern, &flags, &search.span)?;
        self.spend(if is_new { COMPILING + pattern.len() } else { 1 })?;
        Ok(Cow::Owned(regex))
    }

    /// `matches` and `re:test`
    pub(super) fn is_match(
        &self,
        search: &Search,
        arguments: &[Expression],
        focus: &Focus<'d>,
    ) -> Result<bool> {
        Ok(self.regex(search, arguments, focus)?.is_match(&self.string(&arguments[0], focus)?))
    }

    /// `re:replace(text, pattern, flags, replacement)`
    pub(super) fn replace(
        &self,
        search: &Search,
        arguments: &[Expression],
        focus: &Focus<'d>,
    ) -> Result<String> {
        let regex = self.regex(search, arguments, focus)?;
        let string = |index: usize| self.string(&arguments[index], focus);
        let (text, replacement) = (string(0)?, string(3)?);
        let most = if string(2)?.contains('g') { usize::MAX } else { 1 };
        let (mut result, mut copied) = (String::new(), 0);
        for groups in regex.captures_iter(&text).take(most) {
            self.spend(1 + replacement.len())?;
            let whole = groups.get_match();
            self.append(&mut result, &text[copied..whole.start()])?;
            strings::expand(&replacement, &groups)
                .try_for_each(|it| self.append(&mut result, it))?;
            copied = whole.end();
        }
        self.append(&mut result, &text[copied..])?;
        Ok(result)
    }
}
