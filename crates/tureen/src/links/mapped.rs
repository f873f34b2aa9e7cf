//! Text that knows the way back to the source, through any layers of escapes.
//!
//! ```text
//! source     url(&quot;\61.png&quot;)
//! layer 1    url("\61.png")              character references
//! layer 2    a.png                       CSS escapes
//! ```

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use crate::source::Span;
use crate::tokenizer::Run;

/// Two offsets that stand for the same place. From one mark to the next, text is either copied
/// or is all that one escape gives.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub written: usize,
    pub decoded: usize,
}

struct Layer {
    marks: Vec<Mark>,
    below: Trail,
}

/// Takes an offset in some text to one in the source. The default is the source's own.
#[derive(Clone, Default)]
pub(super) struct Trail {
    shift: usize,
    layer: Option<Arc<Layer>>,
}

impl Trail {
    fn shifted(&self, by: usize) -> Trail {
        Trail { shift: self.shift + by, layer: self.layer.clone() }
    }

    /// The trail of a text that was decoded from this one.
    fn decoded(&self, marks: Vec<Mark>) -> Trail {
        Trail { shift: 0, layer: Some(Arc::new(Layer { marks, below: self.clone() })) }
    }

    /// Source that decodes to nothing is left out at both ends.
    fn span(&self, range: Range<usize>) -> Span {
        let start = self.locate(range.start, false);
        Span::new(start, self.locate(range.end, true).max(start))
    }

    pub fn start_of(&self, span: Span) -> u32 {
        self.span(span.range()).start
    }

    fn locate(&self, mut at: usize, is_end: bool) -> usize {
        let mut trail = self;
        while let Some(layer) = &trail.layer {
            at += trail.shift;
            let first = layer.marks.partition_point(|mark| mark.decoded < at);
            let mark = match layer.marks.get(first) {
                Some(mark) if is_end && mark.decoded == at => mark,
                _ => &layer.marks[layer.marks.partition_point(|mark| mark.decoded <= at) - 1],
            };
            at = mark.written + (at - mark.decoded);
            trail = &layer.below;
        }
        at + trail.shift
    }
}

#[derive(Clone)]
pub(super) struct Mapped<'d> {
    pub text: Cow<'d, str>,
    pub trail: Trail,
}

impl<'d> Mapped<'d> {
    /// Decodes a part of `source`, whose own trail is `root`.
    #[inline]
    pub fn of_run(source: &'d str, root: &Trail, run: Run) -> Mapped<'d> {
        let written = run.span.of(source);
        if crate::scan::contains_any(written.as_bytes(), *b"&\r\0") {
            return Mapped::of_runs(source, root, [run]);
        }
        Mapped { text: written.into(), trail: root.shifted(run.span.start as usize) }
    }

    pub fn of_runs(source: &str, root: &Trail, runs: impl IntoIterator<Item = Run>) -> Mapped<'d> {
        let (mut text, mut marks) = (String::new(), Vec::new());
        for run in runs {
            let start = run.span.start as usize;
            let mut mark = |read, decoded| marks.push(Mark { written: start + read, decoded });
            text.reserve(run.span.len());
            mark(0, text.len());
            run.decoding.append_mapped(run.span.of(source), &mut text, &mut mark);
            mark(run.span.len(), text.len());
        }
        Mapped { text: text.into(), trail: root.decoded(marks) }
    }

    /// What this text gives when its own escapes are read. The first mark must be at the start.
    pub fn decoded(&self, text: String, marks: Vec<Mark>) -> Mapped<'d> {
        Mapped { text: text.into(), trail: self.trail.decoded(marks) }
    }

    pub fn slice(&self, range: Range<usize>) -> Mapped<'d> {
        let trail = self.trail.shifted(range.start);
        match &self.text {
            Cow::Borrowed(text) => Mapped { text: text[range].into(), trail },
            Cow::Owned(text) => Mapped { text: text[range].to_owned().into(), trail },
        }
    }

    /// Without the spaces and controls that the URL parser takes from both ends.
    #[inline]
    pub fn trimmed(self) -> Mapped<'d> {
        let bytes = self.text.as_bytes();
        let end = bytes.iter().rposition(|&byte| byte > b' ').map_or(0, |last| last + 1);
        let start = bytes[..end].iter().position(|&byte| byte > b' ').unwrap_or(0);
        if end - start == bytes.len() { self } else { self.slice(start..end) }
    }

    pub fn into_owned(self) -> Mapped<'static> {
        Mapped { text: self.text.into_owned().into(), trail: self.trail }
    }

    /// Where a part of the text is written.
    pub fn span_of(&self, range: Range<usize>) -> Span {
        self.trail.span(range)
    }
}
