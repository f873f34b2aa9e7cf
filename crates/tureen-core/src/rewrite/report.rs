//! Repeating passes until a document no longer changes, and saying what they left alone.

use std::fmt;
use std::ops::Range;

use super::retry::Applied;
use super::splice::Splices;
use crate::reading::Reading;
use crate::source::Span;
use crate::{Document, Error};

/// One pass can open the way for another, but never for long.
const MOST_ROUNDS: usize = 7;

/// A formatted or scrubbed document, with the places that had to stay as they were.
///
/// ```
/// let document = tureen::Document::parse("<ul><li>Leek</ul>")?;
/// let rewritten = tureen::Formatter::new().format_with_report(&document)?;
/// for place in rewritten.left_alone() {
///     eprintln!("{}: {place}", document.position(place.span().start));
/// }
/// assert!(!rewritten.gave_up());
/// assert_eq!(rewritten.document().source(), "<ul>\n  <li>Leek\n</ul>\n");
/// # Ok::<(), tureen::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rewritten {
    document: Document,
    left: Vec<LeftAlone>,
}

impl Rewritten {
    /// The new document.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Takes the new document.
    pub fn into_document(self) -> Document {
        self.document
    }

    /// The places where a change was due and was not made, in source order. What is always
    /// copied, such as a `pre` or template syntax, is not among them.
    pub fn left_alone(&self) -> &[LeftAlone] {
        &self.left
    }

    /// Whether a part was left that may well need changes, and could take them.
    pub fn gave_up(&self) -> bool {
        self.left.iter().any(LeftAlone::gave_up)
    }
}

/// A place that a rewrite left as it was. It displays as the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeftAlone {
    span: Range<usize>,
    span_in_result: Range<usize>,
    reason: Reason,
    /// The name of the attribute that is the cause, if it is fit for a message.
    attribute: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    WouldChange,
    TooManyPlaces,
    NeverSettles,
    Encoding,
    Limit,
    UnknownComment,
    LacksQuote { name: Span },
    LacksBracket,
    // The rest are for a block of CSS or JSON.
    BadCss,
    BadJson,
    TemplateSyntax,
    OtherLanguage,
    HoldsMarkup,
    NeverClosed,
    Boilerplate,
    Hashed,
    Selected,
}

impl Reason {
    /// A name is the author's text, so one that is long or could drive a terminal is not given.
    fn attribute(self, source: &str) -> Option<&str> {
        const LONGEST: usize = 60;
        let Reason::LacksQuote { name } = self else { return None };
        let is_plain =
            |it: &&str| it.len() <= LONGEST && it.bytes().all(|it| it.is_ascii_graphic());
        source.get(name.range()).filter(is_plain)
    }
}

impl LeftAlone {
    /// Whether work that is wanted is left undone from here on, and not only this one place.
    pub fn gave_up(&self) -> bool {
        matches!(
            self.reason,
            Reason::TooManyPlaces | Reason::NeverSettles | Reason::Encoding | Reason::Limit
        )
    }

    /// The place in the input.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The same place in the new document.
    pub fn span_in_result(&self) -> Range<usize> {
        self.span_in_result.clone()
    }
}

impl fmt::Display for LeftAlone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.reason {
            Reason::WouldChange => "left as it is, since a change here would change the page",
            Reason::TooManyPlaces => {
                "gave up from here on, after too many places that cannot be changed; mend the \
                 markup first"
            }
            Reason::NeverSettles => "gave up on the file, since each run would change it again",
            Reason::Encoding => {
                "gave up from here on, since the result would not be read as the same text; \
                 convert the file to UTF-8, or declare its encoding at its top"
            }
            Reason::Limit => {
                "gave up from here on, since the result would pass a limit of the parser; look \
                 for formatting tags that are never closed"
            }
            Reason::UnknownComment => {
                "this comment spares nothing; write tureen-fmt-ignore, alone or with -start, -end \
                 or -file"
            }
            Reason::LacksQuote { .. } => {
                let of_name = |name| format!("the value of `{name}`");
                let value = self.attribute.as_ref().map_or("a value".to_owned(), of_name);
                return write!(
                    f,
                    "this tag is left as it is, since {value} lacks its closing quote"
                );
            }
            Reason::LacksBracket => "this tag is left as it is, since it lacks its `>`",
            Reason::BadCss => "the CSS is left as it is, since it has a syntax error here",
            Reason::BadJson => "the JSON is left as it is, since it has a syntax error here",
            Reason::TemplateSyntax => "this code is left as it is, since it has template syntax",
            Reason::OtherLanguage => "this style is left as it is, since its language is not CSS",
            Reason::HoldsMarkup => {
                "this code is left as it is, since a < or & in it is markup in SVG and XML"
            }
            Reason::NeverClosed => "this code is left as it is, since its element has no end tag",
            Reason::Boilerplate => "this style is left as it is, since AMP prescribes its text",
            Reason::Hashed => {
                "this code is left as it is, since the page's Content Security Policy has its hash"
            }
            Reason::Selected => {
                "this style is left as it is, since a [style] selector of the page may read its text"
            }
        })
    }
}

/// Runs the passes in turn until none changes anything, so that a second run would not either.
///
/// `head_start` may do the work of several at once, before the first of them.
pub(crate) fn settle<Pass: Copy>(
    original: &Document,
    passes: &[Pass],
    read: impl Fn(&Document) -> Result<Reading<'_>, Error>,
    head_start: impl FnOnce(&Reading<'_>) -> Option<(Document, Splices)>,
    run: impl Fn(Pass, &Reading<'_>) -> Result<Applied, Error>,
) -> Result<Rewritten, Error> {
    let (mut latest, mut history, mut head_start) = (None, Vec::new(), Some(head_start));
    let mut turns = 0..MOST_ROUNDS * passes.len();
    while turns.len() >= passes.len() {
        let page = read(latest.as_ref().unwrap_or(original))?;
        let mut change = head_start.take().and_then(|run| run(&page));
        let (mut left, mut is_final) = (vec![Vec::new(); passes.len()], false);
        for turn in turns.by_ref().take(if change.is_some() { 0 } else { passes.len() }) {
            let applied = run(passes[turn % passes.len()], &page)?;
            is_final = applied.is_final && applied.left.is_empty() && passes.len() == 1;
            (change, left[turn % passes.len()]) = (applied.change, applied.left);
            if change.is_some() {
                break;
            }
        }
        drop(page);
        let is_settled = change.is_none() || is_final;
        if let Some((document, splices)) = change {
            latest = Some(document);
            history.push(splices);
        }
        // Only a round that changes nothing can both settle and leave something alone, so the
        // spans are those of the result.
        if is_settled {
            let document = latest.unwrap_or_else(|| original.clone());
            return Ok(report(original, document, &history, left.concat()));
        }
    }
    let everything = (Span::new(0, original.source().len()), Reason::NeverSettles);
    Ok(report(original, original.clone(), &[], vec![everything]))
}

fn report(
    original: &Document,
    document: Document,
    history: &[Splices],
    mut left: Vec<(Span, Reason)>,
) -> Rewritten {
    left.sort_by_key(|(span, _)| span.start);
    // Several tries, or several passes, may have withdrawn parts of one place.
    left.dedup_by(|(span, reason), (earlier, earlier_reason)| {
        let is_same_place = reason == earlier_reason
            && (span.start <= earlier.end || *reason == Reason::TooManyPlaces);
        if is_same_place {
            earlier.end = earlier.end.max(span.end);
        }
        is_same_place
    });
    let in_original =
        |offset| history.iter().rev().fold(offset, |offset, splices| splices.offset_before(offset));
    let place = |(span, reason): (Span, Reason)| LeftAlone {
        span: original
            .source
            .file_range(Span { start: in_original(span.start), end: in_original(span.end) }),
        span_in_result: document.source.file_range(span),
        reason,
        attribute: reason.attribute(document.source()).map(str::to_owned),
    };
    let left = left.into_iter().map(place).collect();
    Rewritten { document, left }
}
