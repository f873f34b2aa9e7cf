//! The `Mailbox` of RFC 5321 (sections 4.1.2, 4.1.3 and 4.5.3.1), and of RFC 6531 (section 3.3).

use super::cursor::{Alphabet, Cursor, Result, check_length, is_atom_character};
use super::error::{Fault, Place};
use super::{Address, host_name};

const MAX_LOCAL_PART: usize = 64;
/// A path holds 256 octets, two of which are its angle brackets.
pub(crate) const MAX_ADDRESS: usize = 254;

pub(super) fn parse(text: &str, alphabet: Alphabet) -> Result<Address> {
    let mut cursor = Cursor::new(text)?;
    let local_part = match cursor.eat('"') {
        true => quoted_string(&mut cursor, alphabet)?,
        false => cursor.dotted(Place::LocalPart, |cursor| {
            Ok(!cursor.take_while(|c| is_atom_character(c) || alphabet.adds(c)).is_empty())
        })?,
    };
    cursor.expect_at_sign()?;
    check_length(local_part, 0, Place::LocalPart, MAX_LOCAL_PART)?;
    let domain = match cursor.peek() {
        Some('[') => address_literal(&mut cursor)?,
        _ => host_name::read(&mut cursor, alphabet)?,
    };
    cursor.expect_end()?;
    check_length(text, 0, Place::Address, MAX_ADDRESS)?;
    Ok(Address::from_parts(local_part, domain))
}

fn quoted_string<'t>(cursor: &mut Cursor<'t>, alphabet: Alphabet) -> Result<&'t str> {
    while !cursor.eat('"') {
        let is_escaped = cursor.eat('\\');
        if !cursor.eat_if(|c| matches!(c, ' '..='~') || !is_escaped && alphabet.adds(c)) {
            return Err(cursor.stuck_in(Place::QuotedString, 0));
        }
    }
    Ok(cursor.since(0))
}

/// The grammar has room for other tags, but only registered ones, and `IPv6` is the only one.
fn address_literal<'t>(cursor: &mut Cursor<'t>) -> Result<&'t str> {
    let start = cursor.at;
    cursor.eat('[');
    let content = cursor.take_while(|c| c != ']');
    if !cursor.eat(']') {
        return Err(Fault::Unclosed(Place::Literal).at(start));
    }
    let is_valid = match content.split_once(':') {
        Some((tag, address)) => tag.eq_ignore_ascii_case("IPv6") && is_ipv6(address),
        None => is_ipv4(content),
    };
    if is_valid { Ok(cursor.since(start)) } else { Err(Fault::BadLiteral.at(start)) }
}

/// Unlike the standard library's parser, SMTP takes leading zeros.
fn is_ipv4(text: &str) -> bool {
    let is_octet = |it: &str| it.len() <= 3 && !it.starts_with('+') && it.parse::<u8>().is_ok();
    text.split('.').count() == 4 && text.split('.').all(is_octet)
}

/// Unlike other notations, SMTP's wants `::` to stand for at least two groups.
fn is_ipv6(text: &str) -> bool {
    if let Some((groups, ipv4)) = text.rsplit_once(':').filter(|(_, last)| last.contains('.')) {
        return is_ipv4(ipv4) && is_ipv6(&format!("{groups}:0:0"));
    }
    match text.split_once("::") {
        Some((head, tail)) => {
            count_groups(head).zip(count_groups(tail)).is_some_and(|(head, tail)| head + tail <= 6)
        }
        None => count_groups(text) == Some(8),
    }
}

fn count_groups(text: &str) -> Option<usize> {
    if text.is_empty() {
        return Some(0);
    }
    let is_group =
        |it: &str| matches!(it.len(), 1..=4) && it.bytes().all(|b| b.is_ascii_hexdigit());
    text.split(':').try_fold(0, |count, group| is_group(group).then_some(count + 1))
}
