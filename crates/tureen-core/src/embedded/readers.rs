//! The parts of a page that depend on the very text of a block, and not only on its meaning.

use std::collections::HashSet;

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use sha2::{Digest, Sha256, Sha384, Sha512};

use super::blocks::{Block, Language};
use crate::Document;
use crate::css::outline::Form;
use crate::css::{Kind, Tokens};
use crate::spec::Name;

/// The hashes in the page's Content Security Policy. A block that has one is allowed by it alone.
///
/// <https://www.w3.org/TR/CSP3/#match-element-to-source-list>
pub(super) struct Hashes(HashSet<String>);

impl Hashes {
    pub fn of(document: &Document) -> Hashes {
        let nodes = (0..document.node_count() as u32).map(|id| document.at(id));
        let policies = nodes
            .filter(|it| it.is_element() && it.record().name == Name::META)
            .filter(|it| it.attribute_is("http-equiv", "content-security-policy"))
            .filter_map(|it| it.attribute("content"));
        let mut hashes = HashSet::new();
        for policy in policies {
            let sources = policy.split('\'').filter_map(|source| source.split_once('-'));
            let found = sources.filter(|(name, _)| name.to_ascii_lowercase().starts_with("sha"));
            // A hash may be written in either alphabet of Base64.
            let normal =
                |hash: &str| hash.trim_end_matches('=').replace('-', "+").replace('_', "/");
            hashes.extend(found.map(|(_, hash)| normal(hash)));
        }
        Hashes(hashes)
    }

    pub fn cover(&self, text: &str) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let parsed = text.replace("\r\n", "\n").replace('\r', "\n").replace('\0', "\u{FFFD}");
        let is_listed = |digest: &[u8]| self.0.contains(&BASE64_STANDARD_NO_PAD.encode(digest));
        is_listed(&Sha256::digest(&parsed))
            || is_listed(&Sha384::digest(&parsed))
            || is_listed(&Sha512::digest(&parsed))
    }
}

/// With more selectors than this, any attribute is taken to be matched, so that time stays linear.
const MOST_SELECTORS: usize = 64;

/// The selectors of the page's own sheets that read a `style` attribute: `[style*="margin: 0"]`.
pub(super) struct StyleSelectors {
    /// The text that each looks for, and whether it may stand anywhere in the value.
    sought: HashSet<(String, bool)>,
}

impl StyleSelectors {
    pub fn of(text: &str, blocks: &[Block<'_>]) -> StyleSelectors {
        let sheets = blocks.iter().filter(|it| it.language == Language::Css(Form::Sheet));
        let (mut sought, mut end) = (HashSet::new(), 0);
        for sheet in sheets {
            // In SVG, a `style` can hold another.
            if sheet.content.start >= end {
                sought.extend(sought_in(sheet.code.of(text)));
                end = sheet.content.end;
            }
        }
        StyleSelectors { sought }
    }

    /// Whether a selector may match one of the two values and not the other.
    pub fn tell_apart(&self, old: &str, new: &str) -> bool {
        let differs = |(sought, is_anywhere): &(String, bool)| {
            let [in_old, in_new] = [old, new].map(|value| {
                let in_any_case = value.to_ascii_lowercase().contains(&sought.to_ascii_lowercase());
                (value.contains(sought), in_any_case)
            });
            if *is_anywhere { in_old != in_new } else { in_old.1 || in_new.1 }
        };
        self.sought.len() > MOST_SELECTORS || self.sought.iter().any(differs)
    }
}

fn sought_in(css: &str) -> Vec<(String, bool)> {
    let (mut tokens, mut all) = (Tokens::new(css), Vec::new());
    while tokens.any(|it| it.kind == Kind::Symbol(b'[')) {
        let mut inside = std::iter::from_fn(|| tokens.next_solid());
        if !inside.next().is_some_and(|it| it.value(css).eq_ignore_ascii_case("style")) {
            continue;
        }
        let Some(operator) = inside.next().filter(|it| it.kind != Kind::Symbol(b']')) else {
            continue;
        };
        let value = inside.find(|it| it.kind != Kind::Symbol(b'='));
        all.extend(value.map(|it| (it.value(css).into(), operator.kind == Kind::Symbol(b'*'))));
    }
    all
}
