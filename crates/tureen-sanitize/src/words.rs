//! Keeps `<p>Leek</p><p>Miso</p>` from becoming one word when its tags go.

use tureen_core::Node;
use tureen_core::render::ElementName;

#[derive(Default)]
pub(crate) struct Words<'d> {
    last_text: Option<Node<'d>>,
    /// Whether a block's tag has been written since the last text.
    has_boundary: bool,
    /// Whether one has been left out since then.
    lost_boundary: bool,
}

impl<'d> Words<'d> {
    /// Takes note of a start tag or an end tag.
    #[inline(always)]
    pub fn pass_tag(&mut self, name: ElementName, is_written: bool) {
        let is_boundary = name.parts_text();
        self.has_boundary |= is_boundary & is_written;
        self.lost_boundary |= is_boundary & !is_written;
    }

    /// Takes note of the next text, and tells whether a line end is needed before it.
    #[inline(always)]
    pub fn would_join(&mut self, text: Node<'d>) -> bool {
        let before = std::mem::replace(self, Words { last_text: Some(text), ..Words::default() });
        before.lost_boundary & !before.has_boundary
            && before.last_text.is_some_and(|last| words_meet(last, text))
    }
}

fn words_meet(first: Node<'_>, second: Node<'_>) -> bool {
    let is_word = |byte: Option<&u8>| byte.is_some_and(|it| !it.is_ascii_whitespace());
    is_word(second.data().unwrap_or_default().as_bytes().first())
        && is_word(first.data().unwrap_or_default().as_bytes().last())
}
