//! Pairing the statements that open blocks with those that close them.
//!
//! Invariant: only statements that pair up get the role of opening, branching or closing, so those
//! always nest. The others are plain statements, and may be faults.

use std::collections::HashMap;

use super::lexer::indentation_at;
use super::{Piece, Role};
use crate::probe;
use crate::source::Span;

/// A kind of block.
#[derive(Clone, Copy)]
pub(super) struct Block<'t> {
    /// The same for the opener and the closer. Where `end` closes anything, all have one name.
    pub name: &'t str,
    /// Whether the language needs both ends. Otherwise it is a block only if both are there.
    pub is_known: bool,
}

impl<'t> Block<'t> {
    pub fn known(name: &'t str) -> Block<'t> {
        Block { name, is_known: true }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Step<'t> {
    Open(Block<'t>),
    /// `else` or the like, in the innermost block.
    Branch,
    Close(Block<'t>),
}

pub(super) struct Event<'t> {
    pub piece: usize,
    pub step: Step<'t>,
}

/// Statements that the engine would refuse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BlockFault {
    /// `{% if a %}` with no `{% endif %}`.
    Unclosed(Span),
    /// `{% endif %}` with no `{% if a %}`.
    Stray(Span),
    /// `{% if a %}{% for b in c %}{% endif %}{% endfor %}`, where `inner` is the `for`.
    Crossed { closer: Span, inner: Span },
}

/// What is known of the blocks of one name.
#[derive(Default)]
struct Counts {
    open: isize,
    /// The closers ahead, less the openers ahead.
    spare_closers: isize,
    /// How many of those closers come late, for a block that was crossed.
    late: isize,
}

struct OpenBlock<'t> {
    block: Block<'t>,
    opener: usize,
    branches: Vec<usize>,
}

struct Pairer<'p, 't> {
    text: &'t str,
    pieces: &'p mut [Piece],
    counts: HashMap<&'t str, Counts>,
    open: Vec<OpenBlock<'t>>,
    faults: Vec<BlockFault>,
}

/// Gives the pieces their roles.
pub(super) fn pair(text: &str, pieces: &mut [Piece], events: Vec<Event<'_>>) -> Vec<BlockFault> {
    let events = without_lone_unknowns(events);
    let (counts, open, faults) = Default::default();
    let mut pairer = Pairer { text, pieces, counts, open, faults };
    for event in &events {
        match event.step {
            Step::Open(block) => pairer.counts(block).spare_closers -= 1,
            Step::Close(block) => pairer.counts(block).spare_closers += 1,
            Step::Branch => {}
        }
    }
    for Event { piece, step } in events {
        probe::step();
        match step {
            Step::Open(block) => pairer.open(block, piece),
            Step::Branch => pairer.branch(piece),
            Step::Close(block) => pairer.close(block, piece),
        }
    }
    while let Some(unclosed) = pairer.pop() {
        pairer.report_unclosed(&unclosed);
    }
    for piece in pairer.pieces {
        piece.role = match (piece.closes, piece.opens) {
            (0, 0) => piece.role,
            (0, _) => Role::Opens,
            (_, 0) => Role::Closes,
            _ => Role::Branches,
        };
    }
    pairer.faults
}

/// An extension can make any tag a block: it is one if an end tag answers it.
fn without_lone_unknowns(mut events: Vec<Event<'_>>) -> Vec<Event<'_>> {
    let mut unanswered: HashMap<&str, Vec<usize>> = HashMap::new();
    let mut is_kept = vec![true; events.len()];
    for (index, event) in events.iter().enumerate() {
        match event.step {
            Step::Open(block) => {
                is_kept[index] = block.is_known;
                unanswered.entry(block.name).or_default().push(index);
            }
            Step::Close(block) => match unanswered.get_mut(block.name).and_then(Vec::pop) {
                Some(opener) => is_kept[opener] = true,
                None => is_kept[index] = block.is_known,
            },
            Step::Branch => {}
        }
    }
    let mut is_kept = is_kept.into_iter();
    events.retain(|_| is_kept.next() == Some(true));
    events
}

impl<'t> Pairer<'_, 't> {
    fn counts(&mut self, block: Block<'t>) -> &mut Counts {
        self.counts.entry(block.name).or_default()
    }

    fn open(&mut self, block: Block<'t>, opener: usize) {
        let counts = self.counts(block);
        counts.open += 1;
        counts.spare_closers += 1;
        self.open.push(OpenBlock { block, opener, branches: Vec::new() });
    }

    fn branch(&mut self, piece: usize) {
        if let Some(innermost) = self.open.last_mut() {
            innermost.branches.push(piece);
        }
    }

    fn pop(&mut self) -> Option<OpenBlock<'t>> {
        let innermost = self.open.pop()?;
        self.counts(innermost.block).open -= 1;
        Some(innermost)
    }

    fn report_unclosed(&mut self, open: &OpenBlock<'t>) {
        if open.block.is_known {
            self.faults.push(BlockFault::Unclosed(self.pieces[open.opener].span));
        }
    }

    fn close(&mut self, block: Block<'t>, closer: usize) {
        let span = self.pieces[closer].span;
        let counts = self.counts(block);
        counts.spare_closers -= 1;
        if counts.late > 0 {
            counts.late -= 1;
            return;
        }
        if counts.open == 0 {
            return self.faults.extend(block.is_known.then_some(BlockFault::Stray(span)));
        }
        while let Some(inner) = self.pop() {
            let counts = self.counts(inner.block);
            let has_later_closer = counts.spare_closers - counts.late > counts.open;
            if inner.block.name == block.name {
                let is_one_short = counts.open > counts.spare_closers.max(0);
                if !(is_one_short && self.stands_further_out(closer, inner.opener)) {
                    return self.join(inner, closer);
                }
                self.report_unclosed(&inner);
            } else if has_later_closer {
                counts.late += 1;
                let fault =
                    BlockFault::Crossed { closer: span, inner: self.pieces[inner.opener].span };
                self.faults.extend((block.is_known && inner.block.is_known).then_some(fault));
            } else {
                self.report_unclosed(&inner);
            }
        }
    }

    /// Whether the layout shows that the closer is that of a block around the opener.
    fn stands_further_out(&self, closer: usize, opener: usize) -> bool {
        let [closer, opener] = [closer, opener]
            .map(|piece| indentation_at(self.text, self.pieces[piece].span.start as usize));
        closer.zip(opener).is_some_and(|(closer, opener)| closer < opener)
    }

    fn join(&mut self, open: OpenBlock<'t>, closer: usize) {
        self.pieces[open.opener].opens += 1;
        self.pieces[closer].closes += 1;
        for branch in open.branches {
            self.pieces[branch].opens += 1;
            self.pieces[branch].closes += 1;
        }
    }
}
