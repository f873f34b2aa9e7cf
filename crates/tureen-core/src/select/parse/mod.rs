//! The grammar of selectors, on the tokens of `cssparser`.
//!
//! <https://drafts.csswg.org/selectors-4/#grammar>

mod pseudo;
mod values;

use cssparser::{ParseError, ParseErrorKind, Parser, Token};

use self::values::Item;
use super::ast::{
    AttributeTest, Axis, Case, Compound, Condition, Counts, List, Operator, Part, Reach,
};
use super::{Selector, SelectorError};

/// Matching recurses once for each level and each combinator, so both are limited.
const MAX_NESTING: usize = 32;
pub(super) const MAX_CHAIN: usize = 256;

/// The attributes whose values HTML compares without regard to case.
#[rustfmt::skip]
const CASELESS_VALUES: &[&str] = &[
    "accept", "accept-charset", "align", "alink", "axis", "bgcolor", "charset", "checked", "clear",
    "codetype", "color", "compact", "declare", "defer", "dir", "direction", "disabled", "enctype",
    "face", "frame", "hreflang", "http-equiv", "lang", "language", "link", "media", "method",
    "multiple", "nohref", "noresize", "noshade", "nowrap", "readonly", "rel", "rev", "rules",
    "scope", "scrolling", "selected", "shape", "target", "text", "type", "valign", "valuetype",
    "vlink",
];

type Parsed<T> = Result<T, SelectorError>;

/// Compound selectors, each but the first with the combinator before it.
type Chain = (Compound, Vec<(Axis, Compound)>);

pub(super) fn parse(source: &str, is_relative: bool) -> Parsed<Selector> {
    let mut grammar = Grammar::default();
    let members = grammar.separated(&mut Parser::new(source), |this, input| {
        let leading = if is_relative { combinator(input) } else { None };
        let is_beside = matches!(leading, Some(Axis::Previous | Axis::Earlier));
        let chain = this.chain(input)?;
        Ok((this.join(leading, chain), if is_beside { Reach::Later } else { Reach::Inside }))
    })?;
    let (list, reaches) = members.into_iter().unzip();
    Ok(Selector { source: source.to_owned(), variant: 0, list, reaches, counts: grammar.counts })
}

pub(super) fn parse_values(source: &str) -> Parsed<(Vec<Item>, Counts)> {
    let mut grammar = Grammar { takes_values: true, ..Grammar::default() };
    let items = grammar.items(&mut Parser::new(source))?;
    Ok((items, grammar.counts))
}

#[derive(Default)]
struct Grammar {
    counts: Counts,
    nesting: usize,
    /// The combinators of the outermost selector that is being read, nested ones included.
    chain: usize,
    /// Whether `::text` and `::attr()` may end the outermost selectors.
    takes_values: bool,
    /// What the selector that is being read gives.
    part: Part,
    in_has: bool,
    after_pseudo_element: bool,
}

fn offset(input: &Parser<'_>) -> usize {
    input.position().byte_index()
}

fn error<T>(start: usize, input: &Parser<'_>, message: impl Into<String>) -> Parsed<T> {
    Err(SelectorError { message: message.into(), span: start..offset(input).max(start) })
}

/// An error at the next token.
fn expected<T>(what: &str, input: &mut Parser<'_>) -> Parsed<T> {
    let start = input.position();
    let found = match input.next_including_whitespace() {
        Ok(Token::WhiteSpace(_)) => "a space".to_owned(),
        Ok(_) => format!("`{}`", input.slice_from(start)),
        Err(_) => "nothing".to_owned(),
    };
    error(start.byte_index(), input, format!("expected {what}, found {found}"))
}

/// Takes the next token, which may be whitespace, if `accept` makes something of it.
fn take<'i, T>(input: &mut Parser<'i>, accept: impl FnOnce(&Token<'i>) -> Option<T>) -> Option<T> {
    input.try_parse(|input| input.next_including_whitespace().ok().and_then(accept).ok_or(())).ok()
}

fn take_token(input: &mut Parser<'_>, wanted: &Token<'_>) -> bool {
    take(input, |token| (token == wanted).then_some(())).is_some()
}

fn take_name(input: &mut Parser<'_>) -> Option<String> {
    take(input, |token| if let Token::Ident(name) = token { Some(name.to_string()) } else { None })
}

/// A name or a quoted string.
fn take_value(input: &mut Parser<'_>) -> Option<String> {
    input.skip_whitespace();
    take(input, |token| match token {
        Token::Ident(value) | Token::QuotedString(value) => Some(value.to_string()),
        _ => None,
    })
}

/// Reads the inside of the brackets or parentheses that were just opened.
fn inside<'i, T>(
    input: &mut Parser<'i>,
    read: impl FnOnce(&mut Parser<'i>) -> Parsed<T>,
) -> Parsed<T> {
    let start = offset(input);
    let result = input.parse_nested_block(|input| {
        let read_all = read(input).and_then(|value| {
            input.skip_whitespace();
            if input.is_exhausted() { Ok(value) } else { expected("a closing bracket", input) }
        });
        read_all.map_err(ParseError::<SelectorError>::custom)
    });
    result.or_else(|failure| match failure.kind {
        ParseErrorKind::Custom(error) => Err(error),
        ParseErrorKind::Basic(_) => error(start, input, "this cannot be read"),
    })
}

/// A name or `*`, and the namespace written before it.
struct QualifiedName {
    /// `None` for `*`.
    name: Option<String>,
    prefix: Prefix,
}

#[derive(PartialEq)]
enum Prefix {
    Absent,
    /// `*|`
    Any,
    /// `|`
    Empty,
}

fn qualified_name(input: &mut Parser<'_>) -> Parsed<Option<QualifiedName>> {
    let start = offset(input);
    let part = |input: &mut Parser<'_>| {
        take_name(input).map(Some).or_else(|| take_token(input, &Token::Delim('*')).then_some(None))
    };
    let first = part(input);
    if !take_token(input, &Token::Delim('|')) {
        return Ok(first.map(|name| QualifiedName { name, prefix: Prefix::Absent }));
    }
    let prefix = match first {
        Some(Some(_)) => {
            return error(start, input, "namespace prefixes are not declared; use `*|`");
        }
        Some(None) => Prefix::Any,
        None => Prefix::Empty,
    };
    match part(input) {
        Some(name) => Ok(Some(QualifiedName { name, prefix })),
        None => expected("a name after `|`", input),
    }
}

impl Grammar {
    fn slot(&mut self) -> usize {
        self.counts.slots += 1;
        self.counts.slots - 1
    }

    fn list(&mut self, input: &mut Parser<'_>) -> Parsed<List> {
        self.separated(input, |this, input| {
            let chain = this.chain(input)?;
            Ok(this.join(None, chain))
        })
    }

    /// The conditions on the subject. With `leading`, the chain starts on that axis from `:scope`.
    fn join(&mut self, leading: Option<Axis>, (mut first, rest): Chain) -> Compound {
        if let Some(axis) = leading {
            first = self.relate(first, axis, vec![Condition::Scope]);
        }
        rest.into_iter().fold(first, |left, (axis, right)| self.relate(right, axis, left))
    }

    /// The argument of `:has()`.
    fn relative_list(&mut self, input: &mut Parser<'_>) -> Parsed<List> {
        self.separated(input, |this, input| {
            let leading = combinator(input).unwrap_or(Axis::Ancestor);
            let (first, rest) = this.chain(input)?;
            let steps = std::iter::once((leading, first)).chain(rest).rev();
            Ok(steps.fold(Compound::new(), |further, (axis, mut compound)| {
                compound.extend(further);
                this.relate(Compound::new(), axis.reversed(), compound)
            }))
        })
    }

    fn relate(&mut self, mut subject: Compound, axis: Axis, other: Compound) -> Compound {
        subject.push(Condition::Related { axis, other, slot: self.slot() });
        subject
    }

    fn separated<T>(
        &mut self,
        input: &mut Parser<'_>,
        item: impl Fn(&mut Self, &mut Parser<'_>) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut list = Vec::new();
        loop {
            if self.nesting == 0 {
                (self.chain, self.after_pseudo_element) = (0, false);
            }
            input.skip_whitespace();
            list.push(item(self, input)?);
            if !take_token(input, &Token::Comma) {
                return Ok(list);
            }
        }
    }

    fn chain(&mut self, input: &mut Parser<'_>) -> Parsed<Chain> {
        let first = self.compound(input)?;
        let mut rest = Vec::new();
        loop {
            let start = offset(input);
            let spaced =
                take(input, |it| matches!(it, Token::WhiteSpace(_)).then_some(())).is_some();
            input.skip_whitespace();
            let before = input.state();
            if input.is_exhausted() || take_token(input, &Token::Comma) {
                input.reset(&before);
                return Ok((first, rest));
            }
            let Some(axis) = combinator(input).or(spaced.then_some(Axis::Ancestor)) else {
                return expected("a combinator or a comma", input);
            };
            self.chain += 1;
            if self.chain >= MAX_CHAIN {
                return error(start, input, format!("the limit is {MAX_CHAIN} compound selectors"));
            }
            if self.after_pseudo_element {
                return error(start, input, "a pseudo-element must come last");
            }
            rest.push((axis, self.compound(input)?));
        }
    }

    fn compound(&mut self, input: &mut Parser<'_>) -> Parsed<Compound> {
        let start = offset(input);
        let mut compound = Compound::new();
        if let Some(QualifiedName { name, prefix }) = qualified_name(input)? {
            if let Some(name) = name {
                compound.push(Condition::Type(self.counts.names.len()));
                self.counts.names.push((name.to_ascii_lowercase(), name.to_string()));
            }
            // Every element of an HTML document has a namespace.
            compound.extend((prefix == Prefix::Empty).then_some(Condition::Never));
        }
        while let Some(condition) = self.subclass(input)? {
            compound.push(condition);
            if self.part != Part::Element {
                break;
            }
        }
        if offset(input) == start {
            return expected("a selector", input);
        }
        compound.sort_by_key(Condition::cost);
        Ok(compound)
    }

    /// An id, a class, an attribute test or a pseudo-class.
    fn subclass(&mut self, input: &mut Parser<'_>) -> Parsed<Option<Condition>> {
        let (start, before) = (offset(input), input.state());
        let word = |name: &str, operator, value: String| {
            let case = Case::InQuirksMode;
            Condition::Attribute(AttributeTest {
                operator,
                value,
                case,
                ..AttributeTest::exists(name)
            })
        };
        Ok(Some(match input.next_including_whitespace().ok().cloned() {
            Some(Token::IDHash(id)) => word("id", Operator::Equals, id.to_string()),
            Some(Token::Hash(id)) => {
                return error(start, input, format!("`#` needs a name; write [id=\"{id}\"]"));
            }
            Some(Token::Delim('.')) => match take_name(input) {
                Some(class) => word("class", Operator::HasWord, class),
                None => return expected("a class name", input),
            },
            Some(Token::Number { .. } | Token::Dimension { .. })
                if input.slice_from(before.position()).starts_with('.') =>
            {
                let class = &input.slice_from(before.position())[1..];
                return error(
                    start,
                    input,
                    format!("`.` needs a name; write [class~=\"{class}\"]"),
                );
            }
            Some(Token::Delim('&')) => Condition::Scope,
            Some(Token::SquareBracketBlock) => Condition::Attribute(inside(input, attribute_test)?),
            Some(Token::Colon) => self.pseudo(input, start)?,
            _ => {
                input.reset(&before);
                return Ok(None);
            }
        }))
    }
}

fn combinator(input: &mut Parser<'_>) -> Option<Axis> {
    let axis = take(input, |token| match token {
        Token::Delim('>') => Some(Axis::Parent),
        Token::Delim('+') => Some(Axis::Previous),
        Token::Delim('~') => Some(Axis::Earlier),
        _ => None,
    });
    axis.inspect(|_| input.skip_whitespace())
}

fn attribute_test(input: &mut Parser<'_>) -> Parsed<AttributeTest> {
    input.skip_whitespace();
    let before = input.state();
    let Some(QualifiedName { name: Some(name), prefix }) = qualified_name(input)? else {
        input.reset(&before);
        return expected("an attribute name", input);
    };
    let name = name.to_ascii_lowercase();
    let case = if CASELESS_VALUES.contains(&&*name) { Case::OnHtmlElements } else { Case::Never };
    let any_namespace = prefix == Prefix::Any;
    let mut test = AttributeTest { any_namespace, case, ..AttributeTest::exists(&name) };
    input.skip_whitespace();
    if input.is_exhausted() {
        return Ok(test);
    }
    let operator = take(input, |token| match token {
        Token::Delim('=') => Some(Operator::Equals),
        Token::IncludeMatch => Some(Operator::HasWord),
        Token::DashMatch => Some(Operator::DashPrefix),
        Token::PrefixMatch => Some(Operator::Prefix),
        Token::SuffixMatch => Some(Operator::Suffix),
        Token::SubstringMatch => Some(Operator::Substring),
        _ => None,
    });
    test.operator =
        operator.map_or_else(|| expected("`]` or an operator such as `=`", input), Ok)?;
    test.value = take_value(input).map_or_else(|| expected("a value in quotes", input), Ok)?;
    input.skip_whitespace();
    let flag = take(input, |token| match token {
        Token::Ident(flag) if flag.eq_ignore_ascii_case("i") => Some(Case::Always),
        Token::Ident(flag) if flag.eq_ignore_ascii_case("s") => Some(Case::Never),
        _ => None,
    });
    test.case = flag.unwrap_or(case);
    input.skip_whitespace();
    if input.is_exhausted() { Ok(test) } else { expected("`]` (is the value in quotes?)", input) }
}
