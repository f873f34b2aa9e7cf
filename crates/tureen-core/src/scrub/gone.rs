//! The tokens that one pass removes, for the passes that are planned along with it.

use crate::rewrite::splice::Splices;
use crate::{Document, Node, NodeKind, probe};

/// By default there are none.
#[derive(Default)]
pub(super) struct Gone {
    tokens: Vec<bool>,
    /// How many of the splices have been looked at.
    seen: usize,
}

impl Gone {
    /// Adds the tokens that the splices since the last call remove whole.
    pub fn update(&mut self, document: &Document, splices: &Splices) {
        let (tape, mut last) = (&document.tree.tape, 0);
        self.tokens.resize(tape.tokens.len(), false);
        for splice in &splices.list[self.seen..] {
            let token = tape.token_after(&mut last, splice.span.start);
            self.tokens[token as usize] |=
                tape.span(token) == splice.span && splices.text_of(splice).is_empty();
        }
        self.seen = splices.list.len();
    }

    #[inline]
    pub fn has_token(&self, token: u32) -> bool {
        self.tokens.get(token as usize).is_some_and(|&is_gone| is_gone)
    }

    /// The first token after this one that stays.
    pub fn token_after(&self, token: u32) -> u32 {
        let later = self.tokens.get(token as usize + 1..).unwrap_or_default();
        let skipped = later.iter().take_while(|&&is_gone| is_gone).count();
        probe::steps(skipped);
        token + 1 + skipped as u32
    }

    /// The first node that stays, of `start` and those that `next` leads to.
    pub fn first_kept<'d>(
        &self,
        start: Option<Node<'d>>,
        next: impl Fn(Node<'d>) -> Option<Node<'d>>,
    ) -> Option<Node<'d>> {
        std::iter::successors(start, |&node| next(node)).find(|&node| !self.has_node(node))
    }

    fn has_node(&self, node: Node<'_>) -> bool {
        probe::step();
        let tape = &node.document.tree.tape;
        match node.kind() {
            _ if self.tokens.is_empty() => false,
            NodeKind::Comment => self.has_token(node.record().open),
            NodeKind::Text => node.runs().all(|run| self.has_token(tape.token_at(run.span.start))),
            _ => false,
        }
    }
}
