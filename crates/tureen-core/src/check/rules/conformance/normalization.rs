//! Text that is not in Unicode's composed form.

use icu_normalizer::ComposingNormalizerBorrowed;

use crate::check::draft::Draft;
use crate::check::intent::{Item, Kind};
use crate::check::rule::declare_rules;
use crate::check::rules::{Context, Family, Report};
use crate::tokenizer::Decoding;

declare_rules! {
    Conformance, off by default;
    Warning "unnormalized-text" as UNNORMALIZED_TEXT: "this text is not in Unicode Normalization Form C" {
        reason: "An accented letter can be written as one character or as several. Keyboards give \
            the composed form, so a search for the word may not find any other.",
        bad: "<p>Pure&#x301;e</p>",
        good: "<p>Pur&eacute;e</p>",
    }
}

/// In UTF-8, every character that normalization changes starts with this byte or a higher one.
const FIRST_COMBINING_BYTE: u8 = 0xCC;

pub struct Normalization;

impl<'t> Family<'t> for Normalization {
    fn new(_: Context<'t>) -> Self {
        Normalization
    }

    #[inline]
    fn item(&mut self, item: Item<'t>, report: &mut Report) {
        if item.kind() == Kind::Text {
            // Without an early exit, this loop runs in vector instructions.
            let may_change = |byte: u8| (byte >= FIRST_COMBINING_BYTE) | (byte == b'#');
            if item.source().bytes().fold(false, |any, byte| any | may_change(byte)) {
                report.extend(unnormalized(item));
            }
        }
    }
}

fn unnormalized(text: Item<'_>) -> Option<Draft> {
    let decoded = Decoding::Attribute.apply(text.source());
    let normalizer = ComposingNormalizerBorrowed::new_nfc();
    let rest = Some(normalizer.split_normalized(&decoded).1).filter(|it| !it.is_empty())?;
    let composed = normalizer.normalize(rest);
    let (written, wanted) = rest.chars().zip(composed.chars()).find(|(a, b)| a != b)?;
    let (written, wanted) = (u32::from(written), u32::from(wanted));
    let help = format!("the composed form has U+{wanted:04X} where this has U+{written:04X}");
    Some(UNNORMALIZED_TEXT.summary_at(text.span()).help(help))
}
