//! The sets of elements that the parser and the default stylesheet name, as bits.

use std::ops::BitOr;

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) struct Traits(u32);

impl Traits {
    pub const NONE: Traits = Traits(0);

    // Tree construction
    pub const SPECIAL: Traits = Traits(1 << 0);
    /// Ends the search of "has an element in scope".
    pub const BOUNDS_SCOPE: Traits = Traits(1 << 1);
    pub const FORMATTING: Traits = Traits(1 << 2);
    /// Has no content and no end tag. Includes the obsolete elements that parse this way.
    pub const VOID: Traits = Traits(1 << 3);
    pub const HEADING: Traits = Traits(1 << 4);
    /// Its start tag closes a `p` and does nothing else unusual.
    pub const GROUPING: Traits = Traits(1 << 5);
    /// Closed by "generate implied end tags".
    pub const IMPLIED_END: Traits = Traits(1 << 6);
    pub const TABLE_PART: Traits = Traits(1 << 7);
    /// Follows the rules of "in head" wherever it stands.
    pub const HEAD_CONTENT: Traits = Traits(1 << 8);
    /// Its text is neither decoded when parsed nor escaped when serialized.
    pub const RAW_TEXT: Traits = Traits(1 << 9);
    /// Its start tag ends the SVG or MathML around it.
    pub const LEAVES_FOREIGN: Traits = Traits(1 << 10);
    pub const FOREIGN: Traits = Traits(1 << 11);
    pub const TEXT_INTEGRATION_POINT: Traits = Traits(1 << 12);
    pub const HTML_INTEGRATION_POINT: Traits = Traits(1 << 13);
    /// Ends the search that `li`, `dd` and `dt` make for an earlier item.
    pub const BOUNDS_ITEMS: Traits = Traits(1 << 14);
    /// Decides the outcome of "reset the insertion mode appropriately".
    pub const SETS_MODE: Traits = Traits(1 << 15);
    /// "In body" does more for its start tag, or its end tag, than the fast path knows of.
    pub const OWN_START_RULE: Traits = Traits(1 << 16);
    pub const OWN_END_RULE: Traits = Traits(1 << 17);

    // The default stylesheet
    pub const BLOCK: Traits = Traits(1 << 18);
    pub const HIDDEN: Traits = Traits(1 << 19);
    pub const PREFORMATTED: Traits = Traits(1 << 20);
    /// Shows something other than its children.
    pub const REPLACED: Traits = Traits(1 << 21);
    pub const INLINE_BLOCK: Traits = Traits(1 << 22);

    /// HTML has no element of this name. It is known for the sake of SVG or MathML.
    pub const NOT_HTML: Traits = Traits(1 << 23);

    #[inline(always)]
    pub const fn or(self, other: Traits) -> Traits {
        Traits(self.0 | other.0)
    }

    /// Whether any of `traits` is present.
    #[inline(always)]
    pub const fn has(self, traits: Traits) -> bool {
        self.0 & traits.0 != 0
    }
}

impl BitOr for Traits {
    type Output = Traits;

    #[inline(always)]
    fn bitor(self, other: Traits) -> Traits {
        self.or(other)
    }
}
