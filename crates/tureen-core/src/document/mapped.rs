//! Decoded text that knows its way back to the source, through any layers of escapes.
//!
//! ```text
//! source     url(&quot;\61.png&quot;)
//! layer 1    url("\61.png")              character references
//! layer 2    a.png                       CSS escapes
//! ```
//!
//! Each layer is a list of parts. A part is either copied, so that an offset inside it has its own
//! place below, or is all that one escape gives, and then maps only as a whole.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use crate::source::Span;
use crate::tokenizer::Run;

struct Part {
    /// Never empty: what decodes to nothing has no part.
    decoded: Range<usize>,
    written: Span,
    is_copied: bool,
}

struct Layer {
    parts: Vec<Part>,
    /// Where the end of the decoded text stands.
    written_end: usize,
    below: SourceMap,
}

impl Layer {
    fn start_below(&self, at: usize) -> usize {
        let Some(part) = self.parts.get(self.parts.partition_point(|it| it.decoded.end <= at))
        else {
            return self.written_end;
        };
        let before = if part.is_copied { at.saturating_sub(part.decoded.start) } else { 0 };
        part.written.start as usize + before
    }

    fn end_below(&self, at: usize) -> usize {
        let earlier = &self.parts[..self.parts.partition_point(|it| it.decoded.start < at)];
        let Some(part) = earlier.last() else { return self.start_below(at) };
        let after = if part.is_copied { part.decoded.end.saturating_sub(at) } else { 0 };
        part.written.end as usize - after
    }
}

/// Takes an offset in some text to one in the source. The default is the source's own map.
#[derive(Clone, Default)]
pub(crate) struct SourceMap {
    /// Where the text starts in the top layer, or in the source if there is no layer.
    shift: usize,
    layer: Option<Arc<Layer>>,
}

impl SourceMap {
    fn shifted(&self, by: usize) -> SourceMap {
        SourceMap { shift: self.shift + by, layer: self.layer.clone() }
    }

    /// Where a range of the text is written. Source that decodes to nothing is left out at both
    /// ends, and an escape is never cut.
    #[inline]
    pub fn span_of(&self, range: Range<usize>) -> Span {
        let start = self.locate(range.start, Layer::start_below);
        let end = if range.is_empty() { start } else { self.locate(range.end, Layer::end_below) };
        Span::new(start, end.max(start))
    }

    #[inline]
    fn locate(&self, mut at: usize, go_below: impl Fn(&Layer, usize) -> usize) -> usize {
        let mut map = self;
        while let Some(layer) = &map.layer {
            at = go_below(layer, at + map.shift);
            map = &layer.below;
        }
        at + map.shift
    }
}

/// Some text, and where each part of it is written.
#[derive(Clone)]
pub(crate) struct Mapped<'d> {
    pub text: Cow<'d, str>,
    pub map: SourceMap,
}

impl<'d> Mapped<'d> {
    /// A text that is its own source.
    pub fn plain(text: &'d str) -> Mapped<'d> {
        Mapped { text: text.into(), map: SourceMap::default() }
    }

    /// Decodes a part of `source`, whose own map is `below`. Text with no escape is not copied.
    #[inline]
    pub fn of_run(source: &'d str, below: &SourceMap, run: Run) -> Mapped<'d> {
        let written = run.span.of(source);
        if run.decoding.may_change(written) {
            return Mapped::of_runs(source, below, [run]);
        }
        Mapped { text: written.into(), map: below.shifted(run.span.start as usize) }
    }

    /// Decodes several parts of `source` into one text.
    pub fn of_runs(
        source: &str,
        below: &SourceMap,
        runs: impl IntoIterator<Item = Run>,
    ) -> Mapped<'d> {
        let mut builder = MappedBuilder::default();
        runs.into_iter().for_each(|run| builder.push_run(source, run));
        builder.finish(below)
    }

    pub fn slice(&self, range: Range<usize>) -> Mapped<'d> {
        let map = self.map.shifted(range.start);
        match &self.text {
            Cow::Borrowed(text) => Mapped { text: text[range].into(), map },
            Cow::Owned(text) => Mapped { text: text[range].to_owned().into(), map },
        }
    }

    pub fn into_owned(self) -> Mapped<'static> {
        Mapped { text: self.text.into_owned().into(), map: self.map }
    }

    /// Where the whole text is written.
    pub fn span(&self) -> Span {
        self.span_of(0..self.text.len())
    }

    /// See [`SourceMap::span_of`].
    pub fn span_of(&self, range: Range<usize>) -> Span {
        self.map.span_of(range)
    }
}

/// Puts a [`Mapped`] together, from left to right.
#[derive(Default)]
pub(crate) struct MappedBuilder {
    text: String,
    parts: Vec<Part>,
    written_end: usize,
}

impl MappedBuilder {
    /// The text so far.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Where the source of the last thing that was pushed ends.
    pub fn written_end(&self) -> usize {
        self.written_end
    }

    /// Adds text that stands nowhere in the source, such as a line break between two blocks.
    pub fn push_unwritten(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Adds `text`, which is written just so at the offset `start`.
    pub fn push_copied(&mut self, text: &str, start: usize) {
        self.push_part(text, start..start + text.len(), true);
    }

    /// Adds `text`, which is all that the escape at `written` gives.
    pub fn push_escape(&mut self, text: &str, written: Range<usize>) {
        self.push_part(text, written, false);
    }

    fn push_part(&mut self, text: &str, written: Range<usize>, is_copied: bool) {
        let decoded = self.text.len()..self.text.len() + text.len();
        self.text.push_str(text);
        self.written_end = written.end;
        record(&mut self.parts, decoded, written, is_copied);
    }

    /// Adds what a part of `source` decodes to.
    pub fn push_run(&mut self, source: &str, run: Run) {
        let (start, parts) = (run.span.start as usize, &mut self.parts);
        let (mut written, mut decoded, mut is_copied) = (start, self.text.len(), true);
        // The decoder calls this before and after each escape, so the two kinds of part alternate.
        let mut end_part = |read: usize, decoded_end: usize| {
            let ends_crlf = is_copied
                && start < written
                && decoded < decoded_end
                && source.as_bytes()[written - 1..].starts_with(b"\r\n");
            // The decoder drops the CR and copies the LF, but an edit must take both or neither.
            if ends_crlf {
                record(parts, decoded..decoded + 1, written - 1..written + 1, false);
                (written, decoded) = (written + 1, decoded + 1);
            }
            record(parts, decoded..decoded_end, written..start + read, is_copied);
            (written, decoded, is_copied) = (start + read, decoded_end, !is_copied);
        };
        self.text.reserve(run.span.len());
        run.decoding.append_mapped(run.span.of(source), &mut self.text, &mut end_part);
        end_part(run.span.len(), self.text.len());
        self.written_end = run.span.end as usize;
    }

    /// The finished text. `below` is the map of the text that the offsets were counted in.
    pub fn finish(self, below: &SourceMap) -> Mapped<'static> {
        let MappedBuilder { text, parts, written_end } = self;
        let layer = Some(Arc::new(Layer { parts, written_end, below: below.clone() }));
        Mapped { text: text.into(), map: SourceMap { shift: 0, layer } }
    }
}

#[inline]
fn record(parts: &mut Vec<Part>, decoded: Range<usize>, written: Range<usize>, is_copied: bool) {
    if !decoded.is_empty() {
        parts.push(Part { decoded, written: Span::new(written.start, written.end), is_copied });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tokenizer::Decoding;

    fn written<'s>(source: &'s str, wanted: &str) -> &'s str {
        let mut builder = MappedBuilder::default();
        builder.push_unwritten("|");
        builder
            .push_run(source, Run { span: Span::new(0, source.len()), decoding: Decoding::Data });
        builder.push_unwritten("|");
        let mapped = builder.finish(&SourceMap::default());
        let start = mapped.text.find(wanted).unwrap();
        mapped.span_of(start..start + wanted.len()).of(source)
    }

    #[test]
    fn copied_text_maps_exactly_and_an_escape_as_a_whole() {
        assert_eq!(written("ab&amp;cd", "b&c"), "b&amp;c");
        assert_eq!(written("a&nvlt;b", "<"), "&nvlt;");
        assert_eq!(written("a&nvlt;b", "\u{20D2}b"), "&nvlt;b");
        assert_eq!(written("a\r\nb\r\n\r\n", "\nb\n"), "\r\nb\r\n");
        assert_eq!(written("a\0b\0c", "b"), "b");
        assert_eq!(written("ab", "|ab|"), "ab");
    }
}
