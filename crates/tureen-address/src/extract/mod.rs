//! Finding links and addresses in text.
//!
//! Stage one is loose: `trigger` finds `://`, `www.` and `@`, and `link` and `address` grow each
//! into a candidate. Stage two, `judge`, lets the real parsers decide.
//!
//! Invariant: no rule looks across whitespace, more than `scanner::BEHIND` bytes back or more than
//! `scanner::AHEAD` bytes on; only `quotes` and `syntax` remember more. That is why a stream gives the same
//! finds as the whole text.

mod address;
mod characters;
mod colours;
mod find;
mod judge;
mod link;
mod locator;
mod quotes;
mod runs;
mod scanner;
mod stream;
mod syntax;
mod tld;
mod trigger;

#[cfg(test)]
mod tests;

use std::io::Read;
use std::iter::FusedIterator;

use encoding_rs::{Encoding, UTF_8};

use self::colours::Shown;
pub use self::find::{Find, Kind, Seen};
use self::scanner::Scanner;
pub use self::stream::{Located, Stream};
pub use self::syntax::Syntax;
use crate::url::{SKIPPED, is_scheme, is_trimmed};
use crate::{Mailto, SettingError};

const WEB_SCHEMES: [&str; 2] = ["http", "https"];

/// Finds links and email addresses in text.
///
/// ```
/// use tureen_address::{Extractor, Reason};
///
/// let text = "Get logo@2x.png from ftp://files.example/logos.";
/// let extractor = Extractor::new().scheme("ftp")?;
/// let finds: Vec<_> = extractor.candidates(text).collect();
/// assert_eq!(finds[0].reason(), Some(Reason::UnknownTld));
/// assert_eq!(finds[1].value(), Some("ftp://files.example/logos"));
/// # Ok::<(), tureen_address::SettingError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Extractor {
    more_schemes: Vec<String>,
    any_tld: bool,
    syntax: Syntax,
    encoding: &'static Encoding,
}

impl Default for Extractor {
    fn default() -> Extractor {
        Extractor::new()
    }
}

impl Extractor {
    /// Keeps `http` and `https` links, and addresses with a real or reserved top-level domain.
    pub fn new() -> Extractor {
        Extractor {
            more_schemes: Vec::new(),
            any_tld: false,
            syntax: Syntax::Text,
            encoding: UTF_8,
        }
    }

    /// Also keeps links with this scheme, such as `ftp`. They still need `://` and a host.
    pub fn scheme(mut self, scheme: &str) -> Result<Extractor, SettingError> {
        let name = scheme.trim_end_matches([':', '/']);
        if !is_scheme(name) || name.len() > link::MAX_SCHEME {
            return Err(SettingError::new("scheme", scheme, "give a name such as ftp"));
        }
        self.more_schemes.push(name.to_owned());
        Ok(self)
    }

    /// Keeps addresses whatever their top-level domain. They still need a dot.
    #[must_use]
    pub fn any_tld(self, any_tld: bool) -> Extractor {
        Extractor { any_tld, ..self }
    }

    /// Reads text by the rules of a format, such as CSV, where a comma ends a link.
    #[must_use]
    pub fn syntax(self, syntax: Syntax) -> Extractor {
        Extractor { syntax, ..self }
    }

    /// The encoding in which [`Extractor::stream`] reads input that has no byte-order mark, by a
    /// label such as `latin1`. The default is UTF-8.
    pub fn encoding(self, label: &str) -> Result<Extractor, SettingError> {
        let encoding = Encoding::for_label_no_replacement(label.as_bytes())
            .ok_or_else(|| SettingError::new("encoding", label, "no encoding has this label"))?;
        Ok(Extractor { encoding, ..self })
    }

    /// The links and addresses that are kept, each once, in order.
    pub fn extract(&self, text: &str) -> Vec<Find> {
        let mut seen = Seen::new();
        self.candidates(text).filter(|find| find.is_kept() && seen.insert(find)).collect()
    }

    /// Every candidate, in order, with the repeats and the dropped ones.
    pub fn candidates<'a>(&'a self, text: &'a str) -> Candidates<'a> {
        Candidates { extractor: self, text, shown: Shown::of(text), scanner: Scanner::default() }
    }

    /// Like [`Extractor::candidates`], for input of any size, in bounded memory. Spans count the
    /// input's bytes, whatever its encoding.
    pub fn stream<R: Read>(&self, reader: R) -> Stream<R> {
        Stream::new(self.clone(), reader)
    }

    /// The candidates in a string that is one URL as a whole, such as an `href`: the link itself,
    /// or the recipients of a `mailto:`. A relative URL has none, nor has one like `tel:`.
    #[doc(hidden)]
    pub fn candidates_in_url(&self, url: &str) -> Vec<Find> {
        if let Some(mailto) = Mailto::parse(url) {
            let recipients = mailto.recipients().iter();
            return recipients
                .map(|it| Find::new(Kind::Email, url, it.span(), self.judge_address(it.as_str())))
                .collect();
        }
        let start = url.len() - url.trim_start_matches(is_trimmed).len();
        let written = url.trim_matches(is_trimmed);
        let link = written.replace(SKIPPED, "");
        match link.split_once(':').filter(|(scheme, _)| is_scheme(scheme)) {
            Some((scheme, rest)) if rest.starts_with("//") || self.wants(scheme) => {
                let span = start..start + written.len();
                vec![Find::new(Kind::Url, url, span, self.judge_link(&link))]
            }
            _ => Vec::new(),
        }
    }

    fn schemes(&self) -> impl Iterator<Item = &str> {
        WEB_SCHEMES.into_iter().chain(self.more_schemes.iter().map(String::as_str))
    }

    fn wants(&self, scheme: &str) -> bool {
        self.schemes().any(|wanted| wanted.eq_ignore_ascii_case(scheme))
    }
}

/// The candidates in a text. See [`Extractor::candidates`].
#[derive(Clone, Debug)]
pub struct Candidates<'a> {
    extractor: &'a Extractor,
    text: &'a str,
    shown: Shown,
    scanner: Scanner,
}

impl Iterator for Candidates<'_> {
    type Item = Find;

    fn next(&mut self) -> Option<Find> {
        let shown = self.shown.text(self.text);
        let find = self.scanner.next(self.extractor, shown, shown.len())?;
        Some(self.shown.as_written(self.text, find))
    }
}

impl FusedIterator for Candidates<'_> {}
