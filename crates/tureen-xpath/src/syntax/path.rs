//! The grammar of paths.

use super::cursor::{Name, starts_name};
use super::expression::Parser;
use super::{Axis, Form, Start, Step, Syntax, Test};
use crate::error::{Result, XPathError};
use crate::names::namespace_of_prefix;

pub(super) const NODE_TYPES: [&str; 4] = ["node", "text", "comment", "processing-instruction"];

const AXES: [(&str, Axis); 13] = [
    ("ancestor", Axis::Ancestor),
    ("ancestor-or-self", Axis::AncestorOrSelf),
    ("attribute", Axis::Attribute),
    ("child", Axis::Child),
    ("descendant", Axis::Descendant),
    ("descendant-or-self", Axis::DescendantOrSelf),
    ("following", Axis::Following),
    ("following-sibling", Axis::FollowingSibling),
    ("namespace", Axis::Namespace),
    ("parent", Axis::Parent),
    ("preceding", Axis::Preceding),
    ("preceding-sibling", Axis::PrecedingSibling),
    ("self", Axis::Itself),
];

impl Parser<'_> {
    /// A path, or a primary expression with the predicates and steps that follow it.
    pub fn path(&mut self) -> Result<Syntax> {
        let offset = self.cursor.at;
        let mut steps = Vec::new();
        let start = if let Some(primary) = self.primary()? {
            let filtered = self.filtered(primary)?;
            if !self.cursor.rest().starts_with('/') {
                return Ok(filtered);
            }
            Start::Nodes(Box::new(filtered))
        } else if self.cursor.rest().starts_with('/') {
            Start::Root
        } else if self.is_at_step() {
            steps.push(self.step()?);
            Start::Context
        } else {
            return Err(self.cursor.expected("an expression"));
        };
        loop {
            let offset = self.cursor.at;
            if self.cursor.eat("//") {
                let (axis, test) = (Axis::DescendantOrSelf, Test::Node);
                steps.push(Step { axis, test, predicates: Vec::new(), offset });
            } else if !self.cursor.eat("/")
                || (matches!(start, Start::Root) && steps.is_empty() && !self.is_at_step())
            {
                break;
            }
            steps.push(self.step()?);
        }
        Ok(self.finish(Form::Path(start, steps), offset))
    }

    fn filtered(&mut self, primary: Syntax) -> Result<Syntax> {
        let (start, predicates) = (primary.span.start, self.predicates()?);
        if predicates.is_empty() {
            return Ok(primary);
        }
        Ok(self.finish(Form::Filter(Box::new(primary), predicates), start))
    }

    fn is_at_step(&self) -> bool {
        self.cursor.rest().starts_with(|next| matches!(next, '.' | '@' | '*') || starts_name(next))
    }

    fn step(&mut self) -> Result<Step> {
        let offset = self.cursor.at;
        let (axis, test) = self.axis_and_test()?;
        Ok(Step { axis, test, predicates: self.predicates()?, offset })
    }

    fn axis_and_test(&mut self) -> Result<(Axis, Test)> {
        let start = self.cursor.at;
        if let Some(axis) = self.cursor.eat_one_of(&[("..", Axis::Parent), (".", Axis::Itself)]) {
            if self.cursor.rest().starts_with('[') {
                let message = "`.` and `..` take no predicate; write `self::*` or `parent::*`";
                return Err(XPathError::new(message, self.cursor.span_from(start)));
            }
            return Ok((axis, Test::Node));
        }
        let axis = self.axis()?;
        Ok((axis, self.test(axis)?))
    }

    fn axis(&mut self) -> Result<Axis> {
        if self.cursor.eat("@") {
            return Ok(Axis::Attribute);
        }
        let mut ahead = self.cursor;
        let (name, span) = (ahead.name(), ahead.span_from(self.cursor.at));
        let Some(name) = name.filter(|_| ahead.eat("::")).map(Name::joined) else {
            return Ok(Axis::Child);
        };
        self.cursor = ahead;
        let axis = AXES.iter().find(|&&(known, _)| known == name).map(|&(_, axis)| axis);
        axis.ok_or_else(|| {
            let advice = match () {
                _ if ahead.eat("text") => "; for the text, write `/text()`",
                _ if ahead.eat("attr") => "; for an attribute, write `/@name`",
                _ => "",
            };
            XPathError::new(format!("there is no axis `{name}`{advice}"), span)
        })
    }

    fn test(&mut self, axis: Axis) -> Result<Test> {
        let start = self.cursor.at;
        if self.cursor.eat("*") {
            return Ok(Test::AnyName(None));
        }
        if let Some(name) = self.function_name() {
            let message = format!("a function cannot be a step; write {}(path)", name.joined());
            return Err(XPathError::new(message, self.cursor.span_from(start)));
        }
        let name = self.cursor.name().ok_or_else(|| self.cursor.expected("a name or `*`"))?;
        if self.cursor.rest().starts_with('(') {
            return self.node_type(name.local);
        }
        let name = self.with_usual_prefix(name, &self.cursor.span_from(start))?;
        let namespace =
            name.prefix.filter(|_| axis != Axis::Attribute).and_then(namespace_of_prefix);
        Ok(match (name.prefix, namespace, name.local) {
            (_, Some(_), "*") => Test::AnyName(namespace),
            (_, Some(_), local) => Test::Name(namespace, local.to_ascii_lowercase()),
            (Some(prefix), None, "*") => Test::Prefix(prefix.to_ascii_lowercase()),
            _ => Test::Name(None, name.joined().to_ascii_lowercase()),
        })
    }

    fn node_type(&mut self, name: &str) -> Result<Test> {
        self.cursor.eat("(");
        let test = match name {
            "node" => Test::Node,
            "text" => Test::Text,
            "comment" => Test::Comment,
            _ => Test::ProcessingInstruction(self.cursor.literal()?.map(str::to_owned)),
        };
        if self.cursor.eat(")") { Ok(test) } else { Err(self.cursor.expected("`)`")) }
    }

    fn predicates(&mut self) -> Result<Vec<Syntax>> {
        let mut predicates = Vec::new();
        loop {
            let opened = self.cursor.at;
            if !self.cursor.eat("[") {
                return Ok(predicates);
            }
            predicates.push(self.inner()?);
            self.cursor.close("]", opened)?;
        }
    }
}
