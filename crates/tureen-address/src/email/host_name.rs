//! A domain made of host name labels, as the HTML rule and SMTP want it.

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};
use idna::uts46::{AsciiDenyList, DnsLength, Hyphens, Uts46};

use super::cursor::{Alphabet, Cursor, Result, check_length};
use super::error::{Fault, Place};

const MAX_LABEL: usize = 63;

pub(super) fn read<'t>(cursor: &mut Cursor<'t>, alphabet: Alphabet) -> Result<&'t str> {
    cursor.dotted(Place::Domain, |cursor| {
        let start = cursor.at;
        let label =
            cursor.take_while(|c| c.is_ascii_alphanumeric() || c == '-' || alphabet.adds(c));
        check_label(label, start).map(|()| !label.is_empty())
    })
}

fn check_label(label: &str, start: usize) -> Result {
    if label.starts_with('-') {
        Err(Fault::Hyphen.at(start))
    } else if label.ends_with('-') {
        Err(Fault::Hyphen.at(start + label.len() - 1))
    } else if label.is_ascii() {
        check_length(label, start, Place::Label, MAX_LABEL)
    } else {
        check_international_label(label, start)
    }
}

/// A U-label, or what becomes one in lower case and NFC. Its limit is on the `xn--` form.
fn check_international_label(label: &str, start: usize) -> Result {
    if let Some((at, c)) = label.char_indices().find(|&(_, c)| !is_label_character(c)) {
        return Err(Fault::Character(c, Place::Domain).at(start + at));
    }
    let (deny, hyphens) = (AsciiDenyList::STD3, Hyphens::Check);
    match Uts46::new().to_ascii(label.as_bytes(), deny, hyphens, DnsLength::Ignore) {
        Ok(ascii) if ascii.len() > MAX_LABEL => {
            Err(Fault::TooLong { place: Place::Label, octets: ascii.len(), limit: MAX_LABEL }
                .at(start))
        }
        Ok(ascii) if ascii.starts_with("xn--") => Ok(()),
        _ => Err(Fault::BadInternationalLabel.at(start)),
    }
}

/// Browsers take symbols and emoji in a host, but IDNA2008, which mail follows, does not.
fn is_label_character(c: char) -> bool {
    /// The joiners, and the few signs that RFC 5892 lets in by name.
    const EXCEPTIONS: &str =
        "-\u{B7}\u{375}\u{5F3}\u{5F4}\u{6FD}\u{6FE}\u{F0B}\u{200C}\u{200D}\u{3007}\u{30FB}";
    let category = CodePointMapData::<GeneralCategory>::new().get(c);
    GeneralCategoryGroup::Letter.union(GeneralCategoryGroup::Mark).contains(category)
        || category == GeneralCategory::DecimalNumber
        || EXCEPTIONS.contains(c)
}
