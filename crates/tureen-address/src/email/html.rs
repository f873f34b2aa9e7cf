//! The HTML Standard's "valid email address".
//!
//! <https://html.spec.whatwg.org/multipage/input.html#valid-e-mail-address>

use super::cursor::{Alphabet, Cursor, Result, is_atom_character};
use super::error::Place;
use super::{Address, host_name};

pub(super) fn parse(text: &str) -> Result<Address> {
    let mut cursor = Cursor::new(text)?;
    // Unlike the RFCs, this rule takes dots anywhere before the `@`.
    let local_part = cursor.take_while(|c| c == '.' || is_atom_character(c));
    if local_part.is_empty() {
        return Err(cursor.missing_word(Place::LocalPart, None));
    }
    cursor.expect_at_sign()?;
    let domain = host_name::read(&mut cursor, Alphabet::Ascii)?;
    cursor.expect_end()?;
    Ok(Address::from_parts(local_part, domain))
}
