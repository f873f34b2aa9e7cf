//! XPath 1.0 on a page that tureen has parsed, with source positions.
//!
//! ```
//! use tureen::Document;
//! use tureen::xpath::XPath;
//!
//! let page = "<dl><dt>Soup<dd><a href='/leek'>Leek</a><dt>Price<dd>4.50</dl>";
//! let document = Document::parse(page)?;
//!
//! let links = XPath::parse("//dt[. = 'Soup']/following-sibling::dd[1]/a/@href")?;
//! let link = links.select(document.root())?[0];
//! assert_eq!(link.value(), "/leek");
//! assert_eq!(&page[link.span().unwrap()], "/leek");
//!
//! let price = XPath::parse("//dd[2] * 2")?.evaluate(document.root())?;
//! assert_eq!(price.number(), 9.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The answers are those of a browser's `document.evaluate`, but a plain name also matches SVG and
//! MathML elements, and `lang()` also reads the `lang` attribute.
//!
//! Besides the standard's functions there are `has-class`, `ends-with`, `lower-case`, `upper-case`,
//! `matches`, `string-join`, `re:test`, `re:replace`, `set:difference` and `set:intersection`.

#![warn(missing_docs, missing_debug_implementations)]

// An expression goes through three stages. `syntax` reads it, `plan` rewrites it into a form that
// is cheap to run, and `evaluate` runs that on a document.
mod error;
mod evaluate;
mod function;
mod names;
mod number;
mod pattern;
mod plan;
mod syntax;
mod tbody;
mod value;

#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use tureen_core::Node;

pub use error::XPathError;
pub use value::{Item, Value, Variables};

use error::Result;
use evaluate::{Evaluator, Tuning};
use pattern::Patterns;
use plan::Plan;
use syntax::Syntax;

/// An expression that is ready to run on any number of documents and threads. It is cheap to clone.
#[derive(Clone)]
pub struct XPath {
    parsed: Arc<Parsed>,
    max_steps: Option<u64>,
}

struct Parsed {
    text: String,
    namespaces: Vec<(String, String)>,
    syntax: Syntax,
    /// `None` if there are variables, as the plan depends on their values.
    plan: Option<Plan>,
    patterns: Patterns,
}

impl XPath {
    /// Reads an expression, which may nest 64 levels deep.
    ///
    /// The prefixes `html`, `xhtml`, `svg`, `math` and `mathml` choose a namespace. Any other is
    /// part of the name, as in `o:p` or `@xlink:href`.
    pub fn parse(text: &str) -> Result<XPath> {
        XPath::parse_with_namespaces(text, &[])
    }

    /// Like [`XPath::parse`], with more prefixes, each beside the URI that it stands for.
    pub fn parse_with_namespaces(text: &str, namespaces: &[(&str, &str)]) -> Result<XPath> {
        let shown = |error: XPathError| error.in_expression(text);
        let (syntax, has_variables) = syntax::parse(text, namespaces).map_err(shown)?;
        let patterns = Patterns::default();
        let plan = (!has_variables).then(|| Plan::new(&syntax, &Variables::new(), &patterns));
        let parsed = Parsed {
            text: text.to_owned(),
            namespaces: namespaces.iter().map(|&(name, uri)| (name.into(), uri.into())).collect(),
            plan: plan.transpose().map_err(shown)?,
            syntax,
            patterns,
        };
        Ok(XPath { parsed: Arc::new(parsed), max_steps: None })
    }

    /// Sets how much work one evaluation may take before it fails. A step is about one visit to a
    /// node. The default is 100,000,000 and 16 more for each byte of the document.
    #[must_use]
    pub fn max_steps(self, steps: u64) -> XPath {
        XPath { max_steps: Some(steps), ..self }
    }

    /// The nodes and attributes that the expression finds from `context`, in tree order. It is an
    /// error if it gives a string, a number or a boolean.
    pub fn select<'d>(&self, context: Node<'d>) -> Result<Vec<Item<'d>>> {
        match self.evaluate(context)? {
            Value::Nodes(items) => Ok(items),
            other => {
                let error = plan::not_nodes(other.kind(), &self.parsed.syntax);
                Err(error.in_expression(&self.parsed.text))
            }
        }
    }

    /// The value of the expression, with `context` as `.`. For a whole page, pass its root.
    pub fn evaluate<'d>(&self, context: Node<'d>) -> Result<Value<'d>> {
        self.evaluate_with(context, &Variables::new())
    }

    /// Like [`XPath::evaluate`], with a value for each `$name`.
    pub fn evaluate_with<'d>(
        &self,
        context: Node<'d>,
        variables: &Variables<'d>,
    ) -> Result<Value<'d>> {
        let tuning = Tuning::new(context.document(), self.max_steps);
        Ok(self.run(context, variables, tuning)?.0)
    }

    /// Gives the value, and the steps that it took.
    fn run<'d>(
        &self,
        context: Node<'d>,
        variables: &Variables<'d>,
        tuning: Tuning,
    ) -> Result<(Value<'d>, u64)> {
        let Parsed { text, syntax, plan, patterns, .. } = &*self.parsed;
        let run = |plan: &Plan| Evaluator::run(plan, context, variables, patterns, tuning);
        let outcome = match plan {
            Some(plan) => run(plan),
            None => Plan::new(syntax, variables, patterns).and_then(|plan| run(&plan)),
        };
        outcome.map_err(|error| error.in_expression(text))
    }
}

impl FromStr for XPath {
    type Err = XPathError;

    fn from_str(text: &str) -> Result<XPath> {
        XPath::parse(text)
    }
}

/// The expression as it was written.
impl fmt::Display for XPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.parsed.text)
    }
}

impl fmt::Debug for XPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("XPath").field(&self.parsed.text).finish()
    }
}
