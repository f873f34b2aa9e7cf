//! The trained model, and the text format that `tools/content/train.py` writes it in.
//!
//! ```text
//! word sidebar -0.62          a word of class names, and its weight
//! forest                      starts the first forest, and then the second
//! tree 0:17:40 1:3:0 = -0.2 0.1 0.3
//! ```
//!
//! A tree starts as leaf 0. Its nth split `leaf:column:limit` moves the blocks of that leaf whose
//! value in that column is above the limit to the new leaf n. The leaves' values follow the `=`.

use std::ops::AddAssign;
use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64, u32x16};

use super::marks::{MARKS, Marks};
use super::table::{LANES, Table};
use crate::words::{QuickMap, Word, each_word};

pub(super) const TEXT: &str = include_str!("model.txt");

pub(super) static MODEL: LazyLock<Model> =
    LazyLock::new(|| Model::parse(TEXT).expect("the built-in model is well formed"));

const MOST_LEAVES: usize = 32;

/// A vocabulary and up to two forests.
pub struct Model {
    pub(super) vocabulary: Vocabulary,
    pub(super) forests: Vec<Forest>,
}

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Model").field("forests", &self.forests.len()).finish_non_exhaustive()
    }
}

impl Model {
    /// `None` if the text is not in the format.
    pub fn parse(text: &str) -> Option<Model> {
        let mut model = Model { vocabulary: Vocabulary::of_marks(), forests: Vec::new() };
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            match line.split_once(' ').unwrap_or((line, "")) {
                ("word", rest) => {
                    let (word, weight) = rest.split_once(' ')?;
                    let meaning = model.vocabulary.0.entry(Word::new(word)).or_default();
                    (meaning.sum, meaning.words) = (weight.parse().ok()?, 1);
                }
                ("forest", _) => model.forests.push(Forest(Vec::new())),
                ("tree", rest) => model.forests.last_mut()?.0.push(Tree::parse(rest)?),
                _ => return None,
            }
        }
        Some(model)
    }
}

pub(super) struct Vocabulary(QuickMap<Word, Meaning>);

/// What some words say about an element.
#[derive(Clone, Copy, Default)]
pub(super) struct Meaning {
    pub marks: Marks,
    sum: f32,
    /// How many of the words have a weight.
    words: u32,
}

impl Meaning {
    /// A long list of classes says little more than a short one.
    pub fn weight(&self) -> f32 {
        self.sum / (self.words.max(1) as f32).sqrt()
    }
}

impl AddAssign for Meaning {
    #[inline]
    fn add_assign(&mut self, other: Meaning) {
        self.marks.add(other.marks);
        self.sum += other.sum;
        self.words += other.words;
    }
}

/// The word for an element's name. The prefix tells `<header>` from `class=header`.
pub(super) fn word_of_element(name: &str) -> Word {
    let spelled_digit = |it: u8| if it.is_ascii_digit() { it - b'0' + b'a' } else { it };
    let letters = name.bytes().map(spelled_digit).filter(u8::is_ascii_alphabetic).take(10);
    letters.fold(Word::new("zz"), Word::followed_by)
}

impl Vocabulary {
    fn of_marks() -> Vocabulary {
        let mut meanings = QuickMap::<Word, Meaning>::default();
        for &(mark, words) in MARKS {
            for word in words.split_ascii_whitespace() {
                meanings.entry(Word::new(word)).or_default().marks.add(Marks::of(&[mark]));
            }
        }
        Vocabulary(meanings)
    }

    pub fn meaning_of_element(&self, name: &str) -> Meaning {
        self.0.get(&word_of_element(name)).copied().unwrap_or_default()
    }

    /// The meaning of a class attribute, an id or the like.
    pub fn meaning_of_name(&self, name: &str) -> Meaning {
        let mut meaning = Meaning::default();
        each_word(name, |word| {
            if let Some(&known) = self.0.get(&word) {
                meaning += known;
            }
        });
        meaning
    }
}

/// Trees whose values add up to the log-odds that a block is content.
pub(super) struct Forest(Vec<Tree>);

struct Tree {
    splits: Vec<Split>,
    values: [f32; MOST_LEAVES],
}

/// The leaf and the limit are bytes, each held four times over: a CPU fills a vector from four
/// bytes of memory at no cost, and not from one.
struct Split {
    leaf: u32,
    column: u16,
    limit: u32,
}

impl Tree {
    fn parse(text: &str) -> Option<Tree> {
        let (splits, values) = text.split_once('=')?;
        let split = |text: &str| {
            let mut numbers = text.split(':');
            let (leaf, column, limit) = (numbers.next()?, numbers.next()?, numbers.next()?);
            let repeated = |byte: &str| Some(u32::from_ne_bytes([byte.parse().ok()?; 4]));
            let (leaf, limit) = (repeated(leaf)?, repeated(limit)?);
            Some(Split { leaf, column: column.parse().ok()?, limit })
        };
        let splits = splits.split_ascii_whitespace().map(split).collect::<Option<_>>()?;
        let mut tree = Tree { splits, values: [0.0; MOST_LEAVES] };
        for (index, value) in values.split_ascii_whitespace().enumerate() {
            *tree.values.get_mut(index)? = value.parse().ok()?;
        }
        Some(tree)
    }

    /// Every split is tried on every block at once, which is several times faster than following
    /// each block down the tree.
    #[inline(always)]
    fn leaves<S: Simd>(&self, simd: S, columns: &[[u8; LANES]]) -> [u8; LANES] {
        let (mut leaves, mut new_leaf) = (u8x64::splat(simd, 0), u8x64::splat(simd, 0));
        for split in &self.splits {
            let values = u8x64::from_slice(simd, &columns[usize::from(split.column)]);
            new_leaf += 1;
            let leaf: u8x64<S> = u32x16::splat(simd, split.leaf).bitcast();
            let limit: u8x64<S> = u32x16::splat(simd, split.limit).bitcast();
            leaves = (leaves.simd_eq(leaf) & values.simd_gt(limit)).select(new_leaf, leaves);
        }
        leaves.into()
    }
}

impl Forest {
    /// For each block, the probability that it is content.
    pub fn scores(&self, table: &Table) -> Vec<f32> {
        let (mut sums, mut columns) =
            (vec![[0.0; LANES]; table.rows().div_ceil(LANES)], Vec::new());
        for (batch, sums) in sums.iter_mut().enumerate() {
            columns.clear();
            columns.extend(table.lanes(batch));
            dispatch!(Level::new(), simd => self.add_values(simd, &columns, sums));
        }
        sums.as_flattened()[..table.rows()]
            .iter()
            .map(|sum: &f32| 1.0 / (1.0 + (-sum).exp()))
            .collect()
    }

    #[inline(always)]
    fn add_values<S: Simd>(&self, simd: S, columns: &[[u8; LANES]], sums: &mut [f32; LANES]) {
        for tree in &self.0 {
            let leaves = tree.leaves(simd, columns);
            for lane in 0..LANES {
                sums[lane] += tree.values[usize::from(leaves[lane]) % MOST_LEAVES];
            }
        }
    }
}
