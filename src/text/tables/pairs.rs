//! Tables of word pairs with positional margins.

use alloc::{vec, vec::Vec};
use core::marker::PhantomData;

use crate::ranking::{Source, Tables, Testable, Weighable, sealed::Entries};
use crate::text::count::tally::{self, Pair};
use crate::text::{Corpus, Word};
use crate::{Margins, Score, Table2x2};

/// The tables of adjacent words, keyed by `(first, second)`.
pub type Bigrams<'a, W = str> = Tables<Pairs<&'a W, Adjacent>>;

/// Marks [`Pairs`] of adjacent words, which can be tested.
#[derive(Clone, Copy, Debug)]
pub struct Adjacent;

/// The [`Source`] of pair tables, for words `K` paired in the manner `How`.
#[derive(Clone, Debug)]
pub struct Pairs<K, How> {
    /// In increasing order. The entries' ids are places in this list.
    pub(crate) words: Vec<K>,
    pub(crate) firsts: Side,
    pub(crate) seconds: Side,
    pub(crate) total: u64,
    /// The family's size, where the words here are not all that there are.
    pub(crate) stated_family: Option<u128>,
    /// Whether each entry stands for its mirror image too.
    is_symmetric: bool,
    how: PhantomData<How>,
}

/// The margins of one position. A word that is no candidate there has the margin 0.
#[derive(Clone, Debug)]
pub(crate) struct Side {
    pub(crate) margins: Vec<u64>,
    pub(crate) sum: u64,
}

impl Side {
    fn candidates(&self) -> u128 {
        self.margins.iter().filter(|&&margin| margin > 0).count() as u128
    }

    fn keep(&mut self, mut keep: impl FnMut(usize) -> bool) {
        for (place, margin) in self.margins.iter_mut().enumerate() {
            if *margin > 0 && !keep(place) {
                self.sum -= core::mem::take(margin);
            }
        }
    }
}

/// Scores as a sparse matrix, such as a PPMI matrix.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SparseScores<K> {
    /// The word of each row, which is also that of the column with the same number.
    pub words: Vec<K>,
    /// `(row, column, score)`, in order of row and then column.
    pub entries: Vec<(usize, usize, f64)>,
}

impl<W: Word + ?Sized> Corpus<W> {
    /// A table for each pair of words that stand side by side with no punctuation between them.
    ///
    /// The margins are positional: the row counts the pairs that begin with the first word, and the
    /// column those that end with the second. The family is every distinct first word with every
    /// distinct second word.
    ///
    /// ```
    /// use collocate::Corpus;
    ///
    /// let corpus = Corpus::from_text("ha ha ho ha");
    /// let (_, table) = corpus.bigrams().iter().find(|(key, _)| *key == ("ha", "ha")).unwrap();
    /// assert_eq!(table.cells(), [[1, 1], [1, 0]]);
    /// assert_eq!(corpus.bigrams().family_size(), 4);
    /// ```
    pub fn bigrams(&self) -> Bigrams<'_, W> {
        let pairs = tally::adjacent(&self.slots, &[], self.vocabulary.len());
        Tables::from_pairs(self.vocabulary.sorted(), pairs)
    }
}

impl<K: Copy> Tables<Pairs<K, Adjacent>> {
    /// [`filter_words`](Self::filter_words) for the first word only.
    pub fn filter_first(self, mut keep: impl FnMut(K) -> bool) -> Self {
        self.filter_sides(|_, word| keep(word), |_, _| true)
    }

    /// [`filter_words`](Self::filter_words) for the second word only.
    pub fn filter_second(self, mut keep: impl FnMut(K) -> bool) -> Self {
        self.filter_sides(|_, _| true, |_, word| keep(word))
    }
}

impl<K: Copy, How> Tables<Pairs<K, How>> {
    /// The tables of `pairs`, given the sorted words and each id's place among them.
    pub(crate) fn from_pairs((words, places): (Vec<K>, Vec<u32>), mut pairs: Vec<Pair>) -> Self {
        let (mut rows, mut cols) = (vec![0; words.len()], vec![0; words.len()]);
        for pair in &mut pairs {
            *pair = pair.renumbered(&places);
            rows[pair.first as usize] += pair.count;
            cols[pair.second as usize] += pair.count;
        }
        let total = rows.iter().sum();
        let [firsts, seconds] = [rows, cols].map(|margins| Side {
            margins,
            sum: total,
        });
        Self::from_source(
            Pairs {
                words,
                firsts,
                seconds,
                total,
                stated_family: None,
                is_symmetric: false,
                how: PhantomData,
            },
            pairs,
        )
    }

    /// Lists each pair of a symmetric matrix once, with its words in order.
    pub(crate) fn upper_triangle(mut self) -> Self {
        self.source.is_symmetric = true;
        self.entries.retain(|pair| pair.first <= pair.second);
        self
    }

    /// Keeps the pairs whose words both pass `keep`, and shrinks the family to match.
    ///
    /// The margins stay as they were, and a dropped word never makes its neighbours a pair. `keep`
    /// must judge the word itself, not the pairs that it was seen in.
    ///
    /// ```
    /// use collocate::{Corpus, stop_words};
    ///
    /// let corpus = Corpus::from_text("salt and pepper, black pepper");
    /// let pairs = corpus.bigrams().filter_words(|word| !stop_words::is_english(word));
    /// assert!(pairs.iter().map(|(key, _)| key).eq([("black", "pepper")]));
    /// ```
    pub fn filter_words(self, keep: impl FnMut(K) -> bool) -> Self {
        let kept: Vec<bool> = self.source.words.iter().copied().map(keep).collect();
        self.filter_sides(|place, _| kept[place], |place, _| kept[place])
    }

    fn filter_sides(
        mut self,
        mut first: impl FnMut(usize, K) -> bool,
        mut second: impl FnMut(usize, K) -> bool,
    ) -> Self {
        let Pairs {
            words,
            firsts,
            seconds,
            ..
        } = &mut self.source;
        firsts.keep(|place| first(place, words[place]));
        seconds.keep(|place| second(place, words[place]));
        self.entries.retain(|pair| {
            (firsts.margins[pair.first as usize] > 0) & (seconds.margins[pair.second as usize] > 0)
        });
        self
    }

    /// The listed pairs' scores as a sparse matrix over the whole vocabulary, without its zeros.
    /// An unordered pair fills both of its cells.
    ///
    /// ```
    /// use collocate::{Corpus, score::Ppmi};
    ///
    /// let corpus = Corpus::from_text("Cats purr. Dogs bark.");
    /// let matrix = corpus.pairs_within(5)?.to_sparse(Ppmi);
    /// assert_eq!(matrix.words, ["bark", "cats", "dogs", "purr"]);
    /// assert_eq!(matrix.entries, [(1, 3, 2f64.ln()), (2, 0, 2f64.ln())]);
    /// # Ok::<(), collocate::Error>(())
    /// ```
    pub fn to_sparse(&self, score: impl Score) -> SparseScores<K> {
        let mut cells = Vec::new();
        let mut add = |row: u32, col: u32, table: Table2x2| {
            let score = score.score(&table);
            if score != 0.0 {
                cells.push((row as usize, col as usize, score));
            }
        };
        for pair in &self.entries {
            let table = self.source.table(pair, 0);
            add(pair.first, pair.second, table);
            if self.source.is_symmetric && pair.first != pair.second {
                add(pair.second, pair.first, table.transpose());
            }
        }
        cells.sort_unstable_by_key(|&(row, col, _)| (row as u64) << 32 | col as u64);
        SparseScores {
            words: self.source.words.clone(),
            entries: cells,
        }
    }
}

impl<K, How> Entries for Pairs<K, How> {
    type Entry = Pair;

    #[inline]
    fn table(&self, pair: &Pair, _: usize) -> Table2x2 {
        let margins = Margins {
            row: self.firsts.margins[pair.first as usize],
            col: self.seconds.margins[pair.second as usize],
            total: self.total,
        };
        Table2x2::counted(pair.count, margins)
    }

    #[inline]
    fn place(&self, pair: &Pair) -> u64 {
        pair.order()
    }

    #[inline]
    fn count(&self, pair: &Pair) -> u64 {
        pair.count
    }
}

impl<K: Copy, How> Source for Pairs<K, How> {
    type Key = (K, K);

    #[inline]
    fn key(&self, pair: &Pair) -> (K, K) {
        (
            self.words[pair.first as usize],
            self.words[pair.second as usize],
        )
    }
}

impl<K: Copy> Testable for Pairs<K, Adjacent> {
    fn family_size(&self) -> u128 {
        self.stated_family
            .unwrap_or_else(|| self.firsts.candidates() * self.seconds.candidates())
    }
}

impl<K: Copy> Weighable for Pairs<K, Adjacent> {
    fn mass(&self) -> f64 {
        self.firsts.sum as f64 * self.seconds.sum as f64
    }
}
