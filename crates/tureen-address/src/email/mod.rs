//! Four rules for what an email address is, with a parser for each.

mod cursor;
mod error;
mod host_name;
mod html;
mod mailto;
mod message;
mod smtp;

use std::fmt;
use std::str::FromStr;

pub use self::error::AddressError;
pub use self::mailto::{Mailto, Recipient};
pub(crate) use self::smtp::MAX_ADDRESS;
use crate::SettingError;

/// A definition of "email address". The standards differ, so none is right for every use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// What `<input type=email>` accepts: ASCII, with no quotes and no comments.
    #[default]
    Html,
    /// The `addr-spec` of a message header, with comments, folding and the obsolete forms.
    Rfc5322,
    /// The mailbox that SMTP delivers to, with its length limits.
    Rfc5321,
    /// The SMTP mailbox with UTF-8.
    Rfc6531,
}

impl Rule {
    /// Every rule.
    pub const ALL: &[Rule] = &[Rule::Html, Rule::Rfc5322, Rule::Rfc5321, Rule::Rfc6531];

    /// A stable name, such as `rfc5322`, which [`str::parse`] reads back.
    pub fn name(self) -> &'static str {
        match self {
            Rule::Html => "html",
            Rule::Rfc5322 => "rfc5322",
            Rule::Rfc5321 => "rfc5321",
            Rule::Rfc6531 => "rfc6531",
        }
    }
}

impl FromStr for Rule {
    type Err = SettingError;

    fn from_str(name: &str) -> Result<Rule, SettingError> {
        let rule = Rule::ALL.iter().find(|rule| rule.name().eq_ignore_ascii_case(name));
        let choices = "the rules are html, rfc5322, rfc5321 and rfc6531";
        rule.copied().ok_or_else(|| SettingError::new("rule", name, choices))
    }
}

/// An address that has passed a [`Rule`], in normal form: the domain in lower case and the local
/// part as written, without comments or folding.
///
/// Passing is about shape. Only a confirmation message shows that a mailbox exists.
///
/// ```
/// use tureen_address::{Address, Rule};
///
/// let address = Address::parse("Ravi(sales)@Example.COM", Rule::Rfc5322)?;
/// assert_eq!(address.as_str(), "Ravi@example.com");
///
/// let error = Address::parse("ravi..k@example.com", Rule::Rfc5321).unwrap_err();
/// assert_eq!((error.code(), error.offset()), ("misplaced-dot", 5));
/// # Ok::<(), tureen_address::AddressError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    normal: String,
    at_sign: usize,
}

impl Address {
    /// Checks the whole of `text`. Nothing is trimmed first.
    pub fn parse(text: &str, rule: Rule) -> Result<Address, AddressError> {
        match rule {
            Rule::Html => html::parse(text),
            Rule::Rfc5322 => message::parse(text),
            Rule::Rfc5321 => smtp::parse(text, cursor::Alphabet::Ascii),
            Rule::Rfc6531 => smtp::parse(text, cursor::Alphabet::Unicode),
        }
    }

    fn from_parts(local_part: &str, domain: &str) -> Address {
        let mut normal = String::with_capacity(local_part.len() + 1 + domain.len());
        normal.push_str(local_part);
        normal.push('@');
        // Letter by letter, as IDNA does: a final sigma would name another domain.
        normal.extend(domain.chars().flat_map(char::to_lowercase));
        Address { normal, at_sign: local_part.len() }
    }

    /// What stands before the `@`, with its quotes if it has any.
    pub fn local_part(&self) -> &str {
        &self.normal[..self.at_sign]
    }

    /// What stands after the `@`, with its brackets if it is a literal.
    pub fn domain(&self) -> &str {
        &self.normal[self.at_sign + 1..]
    }

    /// The normal form.
    pub fn as_str(&self) -> &str {
        &self.normal
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.normal)
    }
}

impl From<Address> for String {
    fn from(address: Address) -> String {
        address.normal
    }
}
