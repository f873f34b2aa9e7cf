//! Planning operators and calls, whose operands are planned already.

use super::{Expression, Operation, Planner, Search};
use crate::error::Result;
use crate::function::Function;
use crate::syntax::{self, Comparison, Form, Syntax};
use crate::value::Kind;

/// The attribute that gives the context node its language.
const LANGUAGE: &str =
    "ancestor-or-self::*[@xml:lang or @lang][1]/@*[name() = 'xml:lang' or name() = 'lang']";

impl Planner<'_, '_> {
    pub(super) fn operation(
        &mut self,
        syntax: &Syntax,
        mut operands: Vec<Expression>,
    ) -> Result<Expression> {
        let operation = match &syntax.form {
            Form::Number(number) => Operation::Number(*number),
            Form::Literal(text) => Operation::String(text.clone()),
            Form::Variable(name) => self.variable(name, &syntax.span)?,
            Form::Or(_) => return Ok(self.logic(Operation::Or, operands)),
            Form::And(_) => return Ok(self.logic(Operation::And, operands)),
            Form::Compare(comparisons, _) => {
                // In `a = b = c` only `a = b` can have nodes on the left.
                let others = operands.split_off(2);
                let first = self.comparison(comparisons[0], operands);
                if others.is_empty() {
                    return Ok(first);
                }
                operands = std::iter::once(first).chain(others).collect();
                Operation::Compare(comparisons[1..].to_vec())
            }
            Form::Arithmetic(operators, _) => Operation::Arithmetic(operators.clone()),
            Form::Negate(_) => Operation::Negate,
            Form::Union(_) => Operation::Union,
            Form::Call(function, written) => return self.call(*function, operands, written),
            Form::Filter(..) | Form::Path(..) => unreachable!("these have predicates to plan"),
        };
        Ok(Expression::new(operation, operands))
    }

    pub(super) fn logic(&mut self, operation: Operation, operands: Vec<Expression>) -> Expression {
        Expression::new(operation, operands.into_iter().map(|it| self.truth(it)).collect())
    }

    /// `boolean(expression)`
    pub(super) fn truth(&mut self, expression: Expression) -> Expression {
        let operand = match expression.operation {
            _ if expression.kind == Kind::Boolean => return expression,
            Operation::Union => return self.logic(Operation::Or, expression.operands),
            _ => self.as_single_steps(expression),
        };
        Expression::new(Operation::Call(Function::Boolean), vec![operand])
    }

    /// Compares two operands.
    pub(super) fn comparison(
        &mut self,
        mut comparison: Comparison,
        mut sides: Vec<Expression>,
    ) -> Expression {
        // Nodes go to the left, constants to the right, and `position()` before `last()`.
        let rank = |side: &Expression| {
            (side.kind == Kind::Nodes, !side.is_constant(), side.is_call(Function::Position))
        };
        if rank(&sides[0]) < rank(&sides[1]) {
            sides.swap(0, 1);
            comparison = comparison.swapped();
        }
        if sides[0].kind == Kind::Nodes && sides[1].kind == Kind::Boolean {
            return self.logic(Operation::Compare(vec![comparison]), sides);
        }
        let is_relative_path =
            matches!(sides[0].operation, Operation::Path(_)) && sides[0].uses_node;
        if !is_relative_path || !sides[1].is_constant() {
            return Expression::new(Operation::Compare(vec![comparison]), sides);
        }
        // `path = 'x'` is `boolean(path[. = 'x'])`.
        let path = std::mem::replace(&mut sides[0], Expression::leaf(Operation::Context));
        let test = Expression::new(Operation::Compare(vec![comparison]), sides);
        let tested = self.with_predicate(path, test);
        self.truth(tested)
    }

    fn call(
        &mut self,
        function: Function,
        mut operands: Vec<Expression>,
        written: &[Syntax],
    ) -> Result<Expression> {
        match function {
            Function::True => return Ok(Expression::leaf(Operation::Boolean(true))),
            Function::False => return Ok(Expression::leaf(Operation::Boolean(false))),
            Function::Boolean => return Ok(self.truth(operands.remove(0))),
            Function::Not => return Ok(self.logic(Operation::Call(function), operands)),
            Function::Matches | Function::RegexTest | Function::RegexReplace => {
                return self.search(operands, written);
            }
            Function::HasClass => {
                operands.insert(0, Expression::leaf(Operation::Attribute("class".to_owned())));
            }
            Function::Lang => operands.insert(0, self.plan(&syntax::parse(LANGUAGE, &[])?.0)?),
            _ if operands.is_empty() && function.arguments().contains(&1) => {
                operands.push(Expression::leaf(Operation::Context));
            }
            _ => {}
        }
        Ok(Expression::new(Operation::Call(function), operands))
    }

    fn search(&mut self, mut operands: Vec<Expression>, written: &[Syntax]) -> Result<Expression> {
        let span = written[1].span.start..written.get(2).unwrap_or(&written[1]).span.end;
        if operands.len() == 2 {
            operands.push(Expression::leaf(Operation::String(String::new())));
        }
        let regex = match (&operands[1].operation, &operands[2].operation) {
            (Operation::String(pattern), Operation::String(flags)) => {
                Some(self.patterns.get(pattern, flags, &span)?.0)
            }
            _ => None,
        };
        Ok(Expression::new(Operation::Search(Search { regex, span }), operands))
    }
}
