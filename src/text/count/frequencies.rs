//! Words with their counts and a total: all that keyness needs of a corpus.

use alloc::{format, string::String, vec::Vec};
use core::borrow::Borrow;

use crate::text::lexicon::vocabulary::{Vocabulary, in_places};
use crate::text::{AsWord, Corpus, Tokenizer, Word};
use crate::{Error, Result, error::exceeds};

/// The largest total that may be given. Two fit in one table, with room for any tokens pushed later.
const MAX_TOTAL: u64 = 1 << 62;

const TOTAL: &str = "the list's total";

/// `total` + `count`, if that is a total that a list may have.
pub(crate) fn add_to_total(total: u64, count: u64) -> Result<u64> {
    total
        .checked_add(count)
        .filter(|&sum| sum <= MAX_TOTAL)
        .ok_or(Error::TooLarge {
            name: "the sum of the counts",
            size: u128::from(total) + u128::from(count),
            limit: MAX_TOTAL.into(),
        })
}

/// Anything that knows how often each word occurs: a [`Corpus`], [`Counts`](crate::Counts) or a
/// [`FrequencyList`].
pub trait Frequencies {
    /// The kind of word.
    type Word: Word + ?Sized;

    /// Each word's count, and the total.
    fn frequencies(&self) -> FrequencyList<&Self::Word>;
}

/// Words `K` with their counts, and the size of the corpus that they came from.
///
/// Words match as they are spelt, so a list in mixed case needs [`normalized`](Self::normalized).
/// A word that the list lacks counts as 0, unless it is [`cut_off_below`](Self::cut_off_below) some
/// count.
///
/// ```
/// use collocate::{Corpus, FrequencyList, score::SignedG2};
///
/// let reference = FrequencyList::new([("the", 60_000), ("whale", 2)], 1_000_000)?;
/// let target = Corpus::from_text("The whale, the whale!");
/// assert_eq!(target.keyness(&reference).top(1, SignedG2)[0].key, "whale");
/// # Ok::<(), collocate::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FrequencyList<K> {
    /// In increasing order of word, with no repeat and no zero.
    pub(crate) counts: Vec<(K, u64)>,
    total: u64,
    /// The most that an unlisted word may count.
    most_unlisted: u64,
}

impl<K: AsWord> FrequencyList<K> {
    /// The `(word, count)` rows of a corpus of `total` tokens, in any order. Repeats add up.
    ///
    /// # Errors
    ///
    /// [`Error::ImpossibleTable`] if the counts sum to more than `total`, and [`Error::TooLarge`] if
    /// they or it pass 2⁶².
    pub fn new(
        counts: impl IntoIterator<Item = (K, impl Borrow<u64>)>,
        total: u64,
    ) -> Result<Self> {
        let list = Self::merged(counts, total)?;
        list.unlisted_tokens()?;
        Ok(list)
    }

    /// The `(word, count)` rows of **all** a corpus's words, whose sum is its size.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if the counts sum to more than 2⁶².
    pub fn from_counts(counts: impl IntoIterator<Item = (K, impl Borrow<u64>)>) -> Result<Self> {
        let list = Self::merged(counts, 0)?;
        Ok(Self {
            total: list.sum(),
            ..list
        })
    }

    /// The `(word, documents that hold it)` rows of a corpus of `total` documents, for
    /// text-dispersion keyness.
    ///
    /// # Errors
    ///
    /// [`Error::ImpossibleTable`] if a count is more than `total`, and [`Error::TooLarge`] if the
    /// counts or it pass 2⁶².
    pub fn of_documents(
        counts: impl IntoIterator<Item = (K, impl Borrow<u64>)>,
        total: u64,
    ) -> Result<Self> {
        let list = Self::merged(counts, total)?;
        match list.counts.iter().find(|&&(_, count)| count > total) {
            Some((word, count)) => Err(exceeds(
                "a word's count",
                format!("{count} for {:?}", word.as_word()),
                TOTAL,
                total,
            )),
            None => Ok(list),
        }
    }

    fn merged(counts: impl IntoIterator<Item = (K, impl Borrow<u64>)>, total: u64) -> Result<Self> {
        add_to_total(0, total)?;
        let mut counts: Vec<_> = counts
            .into_iter()
            .map(|(word, count)| (word, *count.borrow()))
            .filter(|&(_, count)| count > 0)
            .collect();
        counts
            .iter()
            .try_fold(0, |sum, &(_, count)| add_to_total(sum, count))?;
        counts.sort_unstable_by(|x, y| x.0.as_word().cmp(y.0.as_word()));
        counts.dedup_by(|repeat, kept| {
            let is_repeat = repeat.0.as_word() == kept.0.as_word();
            kept.1 += if is_repeat { repeat.1 } else { 0 };
            is_repeat
        });
        Ok(Self {
            counts,
            total,
            most_unlisted: 0,
        })
    }

    /// The count of `word`.
    pub fn count(&self, word: &K::Word) -> u64 {
        let place = self
            .counts
            .binary_search_by(|(listed, _)| listed.as_word().cmp(word));
        place.map_or(0, |place| self.counts[place].1)
    }
}

impl<K: AsWord<Word = str>> FrequencyList<K> {
    /// The list as `tokenizer` would spell it, to match a corpus of raw text. "The" and "the" add
    /// up, an entry of several words counts for each, and one with no word is dropped.
    ///
    /// ```
    /// use collocate::{FrequencyList, Tokenizer};
    ///
    /// let list = FrequencyList::from_counts([("I", 7), ("The", 2), ("the", 30), ("don’t", 1)])?;
    /// let list = list.normalized(&Tokenizer::new())?;
    /// assert_eq!(["i", "the", "don't"].map(|word| list.count(word)), [7, 32, 1]);
    /// # Ok::<(), collocate::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`new`](Self::new). It is for counts of tokens: those of
    /// [documents](Self::of_documents) cannot be added.
    pub fn normalized(&self, tokenizer: &Tokenizer) -> Result<FrequencyList<String>> {
        let spell = |(word, count): &(K, u64)| {
            tokenizer
                .words(word.as_word())
                .into_iter()
                .zip(core::iter::repeat(*count))
        };
        let list = FrequencyList::from_counts(self.counts.iter().flat_map(spell))?;
        let unlisted = self.unlisted_tokens()?;
        Ok(FrequencyList {
            total: add_to_total(list.total, unlisted)?,
            most_unlisted: self.most_unlisted,
            ..list
        })
    }
}

impl<K> FrequencyList<K> {
    /// Says that words seen fewer than `min_count` times were left out. Keyness then gives such a
    /// word the count below that which tells least against it, so that 10 against 9 does not pass
    /// for 10 against 0.
    #[must_use]
    pub fn cut_off_below(mut self, min_count: u64) -> Self {
        self.most_unlisted = min_count.saturating_sub(1);
        self
    }

    /// The count of an unlisted word that another corpus has `count` times in `total`.
    pub(crate) fn unlisted(&self, count: u64, total: u64) -> u64 {
        if self.most_unlisted == 0 {
            return 0;
        }
        let at_same_rate = (u128::from(count) * u128::from(self.total) + u128::from(total / 2))
            / u128::from(total);
        self.most_unlisted.min(at_same_rate as u64)
    }

    /// What is left of the total without the listed counts.
    fn unlisted_tokens(&self) -> Result<u64> {
        let sum = self.sum();
        self.total
            .checked_sub(sum)
            .ok_or_else(|| exceeds("the sum of the counts", sum, TOTAL, self.total))
    }

    fn sum(&self) -> u64 {
        self.counts.iter().map(|&(_, count)| count).sum()
    }

    /// The size of the corpus.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// The words and their counts, in increasing order of word.
    pub fn as_slice(&self) -> &[(K, u64)] {
        &self.counts
    }
}

impl<'a, W: Word + ?Sized> FrequencyList<&'a W> {
    /// The list of `counts` by id.
    pub(crate) fn by_id(vocabulary: &'a Vocabulary<W>, counts: Vec<u64>, total: u64) -> Self {
        let (words, places) = vocabulary.sorted();
        let counts = words.into_iter().zip(in_places(counts, &places)).collect();
        Self {
            counts,
            total,
            most_unlisted: 0,
        }
    }
}

impl<K: AsWord> Frequencies for FrequencyList<K> {
    type Word = K::Word;

    fn frequencies(&self) -> FrequencyList<&K::Word> {
        let counts = self
            .counts
            .iter()
            .map(|(word, count)| (word.as_word(), *count));
        FrequencyList {
            counts: counts.collect(),
            total: self.total,
            most_unlisted: self.most_unlisted,
        }
    }
}

impl<W: Word + ?Sized> Corpus<W> {
    /// Each word's count, out of the number of tokens.
    pub fn frequencies(&self) -> FrequencyList<&W> {
        FrequencyList::by_id(self.vocabulary(), self.word_counts(), self.len() as u64)
    }
}

impl<W: Word + ?Sized> Frequencies for Corpus<W> {
    type Word = W;

    fn frequencies(&self) -> FrequencyList<&W> {
        Corpus::frequencies(self)
    }
}
