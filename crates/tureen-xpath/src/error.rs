//! What can be wrong with an expression, and where.

use std::fmt;
use std::ops::Range;

pub(crate) type Result<T> = std::result::Result<T, XPathError>;

/// An expression is not valid, or passes a limit. It prints with the fault underlined.
///
/// ```
/// let error = tureen::xpath::XPath::parse("//a[@rel == 'next']").unwrap_err();
/// assert_eq!(error.span(), 9..11);
/// assert_eq!(error.to_string(), "XPath compares with one `=`\n  //a[@rel == 'next']\n           ^^");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct XPathError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    message: String,
    /// `None` is the whole expression.
    span: Option<Range<usize>>,
    expression: String,
    is_limit: bool,
}

impl XPathError {
    #[cold]
    pub(crate) fn new(message: impl Into<String>, span: Range<usize>) -> XPathError {
        let (message, expression) = (message.into(), String::new());
        XPathError(Box::new(Details { message, span: Some(span), expression, is_limit: false }))
    }

    #[cold]
    pub(crate) fn limit(message: String, span: Option<Range<usize>>) -> XPathError {
        XPathError(Box::new(Details { message, span, expression: String::new(), is_limit: true }))
    }

    pub(crate) fn in_expression(mut self, text: &str) -> XPathError {
        self.0.expression = text.to_owned();
        self
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The bytes of the expression that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.0.span.clone().unwrap_or(0..self.0.expression.len())
    }

    /// Whether the expression nests too deeply or takes too many steps.
    pub fn is_limit(&self) -> bool {
        self.0.is_limit
    }
}

impl fmt::Display for XPathError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { message, span, expression, .. } = &*self.0;
        f.write_str(message)?;
        let Some(span) = span else { return Ok(()) };
        let indent = " ".repeat(expression[..span.start].chars().count());
        let carets = "^".repeat(expression[span.clone()].chars().count().max(1));
        write!(f, "\n  {}\n  {indent}{carets}", expression.replace(char::is_control, " "))
    }
}

impl std::error::Error for XPathError {}
