//! The grammar of operators and calls, from the loosest binding to the tightest.

use std::ops::Range;

use super::cursor::{Cursor, Name};
use super::path::NODE_TYPES;
use super::{Comparison, Form, Operator, Syntax};
use crate::error::{Result, XPathError};
use crate::function::Function;
use crate::names::usual_prefix;

/// How deeply brackets, calls and minus signs may nest.
const DEEPEST: usize = 64;

/// Also tells whether the expression has variables.
pub(crate) fn parse(text: &str, namespaces: &[(&str, &str)]) -> Result<(Syntax, bool)> {
    let mut parser =
        Parser { cursor: Cursor::new(text), namespaces, depth: 0, has_variables: false };
    let syntax = parser.or()?;
    if !parser.cursor.rest().is_empty() {
        return Err(parser.cursor.expected("an operator or the end"));
    }
    Ok((syntax, parser.has_variables))
}

pub(super) struct Parser<'t> {
    pub cursor: Cursor<'t>,
    namespaces: &'t [(&'t str, &'t str)],
    depth: usize,
    has_variables: bool,
}

type Rule<'t> = fn(&mut Parser<'t>) -> Result<Syntax>;

impl<'t> Parser<'t> {
    pub fn finish(&self, form: Form, start: usize) -> Syntax {
        Syntax { form, span: self.cursor.span_from(start) }
    }

    /// Reads by `rule`, one level deeper.
    fn nested(&mut self, rule: Rule<'t>) -> Result<Syntax> {
        if self.depth == DEEPEST {
            return Err(too_deep(self.cursor.at));
        }
        self.depth += 1;
        let syntax = rule(self);
        self.depth -= 1;
        syntax
    }

    /// An expression inside brackets.
    pub fn inner(&mut self) -> Result<Syntax> {
        self.nested(Parser::or)
    }

    /// Operands with these operators between them. One that stands alone is given as it is.
    fn chain<T: Copy>(
        &mut self,
        operand: Rule<'t>,
        tokens: &[(&str, T)],
        form: fn(Vec<T>, Vec<Syntax>) -> Form,
    ) -> Result<Syntax> {
        let start = self.cursor.at;
        let (mut operators, mut operands) = (Vec::new(), vec![operand(self)?]);
        while !["==", "||"].iter().any(|habit| self.cursor.rest().starts_with(habit))
            && let Some(operator) = self.cursor.eat_one_of(tokens)
        {
            operators.push(operator);
            operands.push(operand(self)?);
        }
        if operators.is_empty() {
            return Ok(operands.remove(0));
        }
        Ok(self.finish(form(operators, operands), start))
    }

    fn or(&mut self) -> Result<Syntax> {
        self.chain(Parser::and, &[("or", ())], |_, operands| Form::Or(operands))
    }

    fn and(&mut self) -> Result<Syntax> {
        self.chain(Parser::equality, &[("and", ())], |_, operands| Form::And(operands))
    }

    fn equality(&mut self) -> Result<Syntax> {
        let tokens = [("=", Comparison::Equal), ("!=", Comparison::NotEqual)];
        self.chain(Parser::relation, &tokens, Form::Compare)
    }

    fn relation(&mut self) -> Result<Syntax> {
        use Comparison::*;
        let tokens = [("<=", LessOrEqual), ("<", Less), (">=", GreaterOrEqual), (">", Greater)];
        self.chain(Parser::sum, &tokens, Form::Compare)
    }

    fn sum(&mut self) -> Result<Syntax> {
        let tokens = [("+", Operator::Add), ("-", Operator::Subtract)];
        self.chain(Parser::product, &tokens, Form::Arithmetic)
    }

    fn product(&mut self) -> Result<Syntax> {
        use Operator::*;
        let tokens = [("*", Multiply), ("div", Divide), ("mod", Remainder)];
        self.chain(Parser::negation, &tokens, Form::Arithmetic)
    }

    fn negation(&mut self) -> Result<Syntax> {
        let start = self.cursor.at;
        if !self.cursor.eat("-") {
            return self.chain(Parser::path, &[("|", ())], |_, operands| Form::Union(operands));
        }
        let operand = self.nested(Parser::negation)?;
        Ok(self.finish(Form::Negate(Box::new(operand)), start))
    }

    /// A number, a string, a variable, a call or a group, if one is next.
    pub fn primary(&mut self) -> Result<Option<Syntax>> {
        let start = self.cursor.at;
        let form = if self.cursor.eat("(") {
            let inner = self.inner()?;
            self.cursor.close(")", start)?;
            inner.form
        } else if let Some(number) = self.cursor.number() {
            Form::Number(number)
        } else if let Some(text) = self.cursor.literal()? {
            Form::Literal(text.to_owned())
        } else if self.cursor.eat("$") {
            let name =
                self.cursor.name().ok_or_else(|| self.cursor.expected("a variable's name"))?;
            self.has_variables = true;
            Form::Variable(name.joined())
        } else if let Some(name) = self.function_name() {
            self.call(name, start)?
        } else {
            return Ok(None);
        };
        Ok(Some(self.finish(form, start)))
    }

    /// Takes a name if a call starts with it.
    pub fn function_name(&mut self) -> Option<Name<'t>> {
        let mut ahead = self.cursor;
        let name = ahead.name().filter(|_| ahead.rest().starts_with('('))?;
        if name.prefix.is_none() && NODE_TYPES.contains(&name.local) {
            return None;
        }
        self.cursor = ahead;
        Some(name)
    }

    fn call(&mut self, name: Name<'t>, start: usize) -> Result<Form> {
        let function = self.function(name, self.cursor.span_from(start))?;
        let opened = self.cursor.at;
        self.cursor.eat("(");
        let mut arguments = Vec::new();
        if !self.cursor.rest().is_empty() && !self.cursor.rest().starts_with(')') {
            arguments.push(self.inner()?);
            while self.cursor.eat(",") {
                arguments.push(self.inner()?);
            }
        }
        self.cursor.close(")", opened)?;
        if !function.arguments().contains(&arguments.len()) {
            let (name, wanted) = (name.joined(), function.describe_arguments());
            let message = format!("{name}() takes {wanted}, not {}", arguments.len());
            return Err(XPathError::new(message, self.cursor.span_from(start)));
        }
        Ok(Form::Call(function, arguments))
    }

    fn function(&self, name: Name<'t>, span: Range<usize>) -> Result<Function> {
        let usual = self.with_usual_prefix(name, &span)?.joined();
        Function::named(&usual).ok_or_else(|| {
            let mended = usual.replace('_', "-").to_ascii_lowercase();
            let advice = Function::named(&mended).map(|_| format!("; it is spelled {mended}()"));
            let message = format!("there is no function {}()", name.joined());
            XPathError::new(message + &advice.unwrap_or_default(), span)
        })
    }

    /// Changes a prefix that the caller has bound to the one that we know its URI by.
    pub fn with_usual_prefix(&self, name: Name<'t>, span: &Range<usize>) -> Result<Name<'t>> {
        let bound = self.namespaces.iter().find(|&&(prefix, _)| Some(prefix) == name.prefix);
        let Some((_, uri)) = bound else { return Ok(name) };
        let prefix = usual_prefix(uri).ok_or_else(|| {
            let advice = "write the name as the page does, and do not bind its prefix";
            XPathError::new(format!("HTML has no namespace {uri:?}; {advice}"), span.clone())
        })?;
        Ok(Name { prefix: Some(prefix), ..name })
    }
}

impl Name<'_> {
    pub fn joined(self) -> String {
        self.prefix
            .map_or_else(|| self.local.to_owned(), |prefix| format!("{prefix}:{}", self.local))
    }
}

fn too_deep(at: usize) -> XPathError {
    XPathError::limit(format!("an expression may nest {DEEPEST} levels deep"), Some(at..at))
}
