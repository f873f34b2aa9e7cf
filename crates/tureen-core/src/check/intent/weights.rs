//! The weights of evidence that [`scores`](super::scores) adds up, and the margins by which
//! [`blame`](super::blame) decides.
//!
//! They were set by trial. `crates/tureen/tests/check_seeded.rs` measures any change to them. The
//! [`ranking`](super::ranking) is trained on the scores, so a change also needs a new training.

// That an end tag belongs to a start tag.

/// Both are on one line, or each starts a line at the same indentation.
pub const ALIGNED: i32 = 40;
/// The end tag lines up with the line in the middle of which the start tag stands.
pub const END_ALIGNED_WITH_LINE: i32 = 24;
/// The end tag follows other content, on a line that is indented no less.
pub const END_AFTER_CONTENT: i32 = 16;
/// Each starts a line, and their indentations differ by one column.
pub const END_NEARLY_ALIGNED: i32 = 8;
/// The start tag is in the middle of a line, so its indentation says little.
pub const END_OF_INLINE_START: i32 = 4;
/// A comment names the element: `</div><!-- /.card -->`.
pub const END_NAMED_BY_COMMENT: i32 = 48;

// That an item is a child of an element.

/// It starts a line, and is indented no further than the element.
pub const CHILD_NOT_INDENTED: i32 = -8;
/// The same for a comment, a script or an included snippet, which often ignore indentation.
pub const CARELESS_CHILD_NOT_INDENTED: i32 = -4;
/// It has the element's name and class: `<div class=card><div class=card>`.
pub const CHILD_LOOKS_ALIKE: i32 = -8;
/// HTML never has it there: `<tr><p>`.
pub const CHILD_NEVER_FITS: i32 = -120;
/// HTML seldom has it there: `<span><div>`.
pub const CHILD_RARELY_FITS: i32 = -16;
/// The most that the names of all children count, either way.
pub const MOST_FOR_CHILD_NAMES: i32 = 8 * ALIGNED;

// That an item is the first child of an element.

/// It starts a line, and is indented further.
pub const FIRST_CHILD_INDENTED: i32 = 16;
/// It is in the middle of a line.
pub const FIRST_CHILD_INLINE: i32 = 4;

// That an item is the next sibling of another.

/// Each starts a line at the same indentation.
pub const SIBLING_ALIGNED: i32 = 16;
/// Both start on one line.
pub const SIBLING_ON_SAME_LINE: i32 = 12;
/// It lines up with the line in the middle of which the other stands.
pub const SIBLING_ALIGNED_WITH_LINE: i32 = 8;
/// It is in the middle of a later line.
pub const SIBLING_INLINE: i32 = 4;
/// Both have the same name and class.
pub const SIBLING_LOOKS_ALIKE: i32 = 12;

// That an element's layout can be trusted.

/// It starts a line, one step in from its parent.
pub const TIDY_ELEMENT: i32 = 20;
/// It has an attribute on a line of its own that is not indented.
pub const CARELESS_ELEMENT: i32 = -ALIGNED;

// Margins between the best candidate and another.

/// Up to this, the two cannot be told apart.
pub const TIE: i32 = 12;
/// The same for two on one line, where there is no layout and the other evidence is only a hint.
pub const TIE_WITHIN_LINE: i32 = ALIGNED;
/// Beyond this, the best is clear enough for a fix.
pub const CLEAR_LEAD: i32 = 2 * TIE;
/// Beyond this, a reading is not worth ranking.
pub const HOPELESS: i32 = 4 * ALIGNED;
/// Where the scores alone decide, a lead of this much makes a reading e times as likely. A lead
/// of more than a [`TIE`] is then [`LIKELY`].
pub const PER_LOG_ODDS: f32 = TIE as f32 / 3.85;

// Probabilities that the ranking gives to an element.

/// Below this, it is called a guess.
pub const LIKELY: f32 = 0.98;
/// From this on, another element is mentioned beside a guess.
pub const WORTH_MENTIONING: f32 = 0.02;
