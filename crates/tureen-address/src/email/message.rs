//! The `addr-spec` of RFC 5322 (sections 3.2 and 3.4.1), with the obsolete forms of section 4.
//!
//! The obsolete forms contain the modern ones, so only they are parsed: each side is words with
//! dots between, and comments and folding space may stand around any word.

use super::Address;
use super::cursor::{Cursor, Result, is_atom_character};
use super::error::{Fault, Place};

pub(super) fn parse(text: &str) -> Result<Address> {
    let mut cursor = Cursor::new(text)?;
    let local_part = words(&mut cursor, Place::LocalPart)?;
    cursor.expect_at_sign()?;
    skip_comments_and_space(&mut cursor)?;
    let domain = match cursor.peek() {
        Some('[') => enclosed(&mut cursor, ['[', ']'], Place::Literal)?,
        _ => words(&mut cursor, Place::Domain)?,
    };
    skip_comments_and_space(&mut cursor)?;
    cursor.expect_end()?;
    Ok(Address::from_parts(&local_part, &domain))
}

fn words(cursor: &mut Cursor<'_>, place: Place) -> Result<String> {
    let mut joined = String::new();
    cursor.dotted(place, |cursor| {
        skip_comments_and_space(cursor)?;
        if !joined.is_empty() {
            joined.push('.');
        }
        let length = joined.len();
        if place == Place::LocalPart && cursor.peek() == Some('"') {
            joined += &enclosed(cursor, ['"', '"'], Place::QuotedString)?;
        } else {
            joined += cursor.take_while(is_atom_character);
        }
        skip_comments_and_space(cursor)?;
        Ok(joined.len() > length)
    })?;
    Ok(joined)
}

/// A quoted string or a domain literal, as written but unfolded.
fn enclosed(cursor: &mut Cursor<'_>, [open, close]: [char; 2], place: Place) -> Result<String> {
    let start = cursor.at;
    cursor.eat(open);
    let mut unfolded = String::from(open);
    loop {
        skip_fold(cursor)?;
        let from = cursor.at;
        if cursor.eat(close) {
            unfolded.push(close);
            return Ok(unfolded);
        }
        if cursor.peek() == Some(open) || !eat_content(cursor) {
            return Err(cursor.stuck_in(place, start));
        }
        unfolded += cursor.since(from);
    }
}

/// Comments nest, which takes a count and no recursion.
fn skip_comments_and_space(cursor: &mut Cursor<'_>) -> Result {
    let (mut depth, mut outermost) = (0_usize, cursor.at);
    loop {
        skip_fold(cursor)?;
        if depth == 0 {
            outermost = cursor.at;
        }
        if cursor.eat('(') {
            depth += 1;
        } else if depth == 0 {
            if !cursor.eat_if(|c| c == ' ' || c == '\t') {
                return Ok(());
            }
        } else if cursor.eat(')') {
            depth -= 1;
        } else if !eat_content(cursor) {
            return Err(cursor.stuck_in(Place::Comment, outermost));
        }
    }
}

/// Steps over a CRLF, up to the space that must follow it.
fn skip_fold(cursor: &mut Cursor<'_>) -> Result {
    match cursor.rest().as_bytes() {
        [b'\r', b'\n', b' ' | b'\t', ..] => cursor.at += 2,
        [b'\r' | b'\n', ..] => return Err(Fault::BadFold.at(cursor.at)),
        _ => {}
    }
    Ok(())
}

/// One character or quoted pair. With the obsolete forms, only NUL needs the backslash.
fn eat_content(cursor: &mut Cursor<'_>) -> bool {
    let is_escaped = cursor.eat('\\');
    cursor.eat_if(|c| c.is_ascii() && (is_escaped || c != '\0'))
}
