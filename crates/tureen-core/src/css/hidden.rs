//! Elements that their own `style` attribute hides.

use super::{Declaration, Kind, Tokens, declarations};
use crate::Node;

impl Node<'_> {
    /// Whether the element's `style` attribute says `display: none`. Style sheets are not read.
    ///
    /// ```
    /// let document = tureen::Document::parse("<p style='DISPLAY: none'>Sold out<p>Miso")?;
    /// let hidden = document.nodes().filter(|node| node.is_hidden_by_style()).collect();
    /// assert_eq!(document.without_nodes(&hidden).text(document.root()), "Miso");
    /// # Ok::<(), tureen::Error>(())
    /// ```
    pub fn is_hidden_by_style(self) -> bool {
        let Some(style) = self.attribute("style") else { return false };
        let displays =
            declarations(&style).filter(|it| it.property.eq_ignore_ascii_case("display"));
        // Of several that are equally important, this gives the last, which is the one that counts.
        let winner = displays.filter(|it| !it.value.trim().is_empty()).max_by_key(is_important);
        winner.and_then(|it| it.keyword()).is_some_and(|it| it.eq_ignore_ascii_case("none"))
    }
}

fn is_important(declaration: &Declaration<'_>) -> bool {
    let mut tokens = Tokens::new(declaration.value);
    std::iter::from_fn(|| tokens.next_solid()).any(|token| token.kind == Kind::Symbol(b'!'))
}
