//! Word and pair counts of a stream, without the stream.

use alloc::vec::Vec;
use core::fmt;

use crate::Result;
use crate::ranking::crosstab::Cell;
use crate::text::corpus::{PackedToken, count_ids, for_each_in_sentence};
use crate::text::count::frequencies::add_to_total;
use crate::text::count::tally;
use crate::text::lexicon::vocabulary::in_places;
use crate::text::{AsWord, Corpus, Frequencies, FrequencyList, Gap, Tokenizer, Word};

/// The fewest tokens that are worth counting at once.
const LEAST_BATCH: usize = 1 << 20;

/// Exact word and bigram counts of any amount of text, in memory that follows the distinct pairs.
///
/// Nothing is pruned. The tables are those of a [`Corpus`] of the same text, and counts from
/// separate shards [`merge`](Self::merge) to those of the whole.
///
/// ```
/// use collocate::{Counts, score::Frequency};
///
/// let (mut counts, mut shard) = (Counts::new(), Counts::new());
/// counts.push_sentence(["red", "fox", "runs"]);
/// shard.push_sentence(["old", "red", "fox"]);
/// counts.merge(&shard)?;
///
/// let best = counts.bigrams().top(1, Frequency)[0];
/// assert_eq!((best.key, best.score), (("red", "fox"), 2.0));
/// # Ok::<(), collocate::Error>(())
/// ```
pub struct Counts<W: Word + ?Sized = str> {
    /// Every word so far, and the tokens that are not yet in `words` and `pairs`.
    pub(crate) batch: Corpus<W>,
    /// Counts by id. Words newer than the last batch have none yet.
    pub(crate) words: Vec<u64>,
    /// A pair may be here more than once.
    pub(crate) pairs: Vec<Cell>,
    /// The sum of `words`.
    pub(crate) counted: u64,
    /// How long `batch` and `pairs` may grow together before they are added up.
    capacity: usize,
}

impl Counts {
    /// Counts raw text, starting a new sentence. Cut a stream into pieces at
    /// [`Tokenizer::last_break`], and no pair is lost between them.
    pub fn push_text(&mut self, text: &str, tokenizer: &Tokenizer) {
        tokenizer.for_each(text, |token| self.push(token.word, token.gap));
    }
}

impl<W: Word + ?Sized> Counts<W> {
    /// No counts. The first tokens that you add decide whether they are of strings or of ids.
    pub fn new() -> Self {
        Self {
            batch: Corpus::new(),
            words: Vec::new(),
            pairs: Vec::new(),
            counted: 0,
            capacity: LEAST_BATCH,
        }
    }

    /// Counts one sentence. The tokens are taken as they are.
    pub fn push_sentence(&mut self, tokens: impl IntoIterator<Item: AsWord<Word = W>>) {
        for_each_in_sentence(tokens, |word, gap| self.push(word, gap));
    }

    #[inline(always)]
    fn push(&mut self, word: &W, gap: Gap) {
        self.batch.push(word, gap);
        self.add_up_if_full(tally::adjacent);
    }

    #[inline(always)]
    pub(crate) fn add_up_if_full(
        &mut self,
        count_pairs: fn(&[PackedToken], &[Cell], usize) -> Vec<Cell>,
    ) {
        if self.batch.len() + self.pairs.len() >= self.capacity {
            self.add_up(count_pairs);
        }
    }

    #[cold]
    fn add_up(&mut self, count_pairs: fn(&[PackedToken], &[Cell], usize) -> Vec<Cell>) {
        self.pairs = count_pairs(self.batch.tokens(), &self.pairs, self.vocabulary_size());
        // The last token stays, to pair with the next.
        let done = self.batch.len().saturating_sub(1);
        self.words = self.word_counts(done);
        self.counted += done as u64;
        self.batch.keep_last_token();
        // A batch larger than what is kept makes the cost of adding up constant for each token.
        self.capacity = LEAST_BATCH + 3 * (self.pairs.len() + self.words.len());
    }

    /// Each id's count, up to the `tokens` first of the batch.
    pub(crate) fn word_counts(&self, tokens: usize) -> Vec<u64> {
        let mut counts = count_ids(&self.batch.tokens()[..tokens], self.vocabulary_size());
        counts
            .iter_mut()
            .zip(&self.words)
            .for_each(|(count, earlier)| *count += earlier);
        counts
    }

    /// Each distinct pair with its count.
    pub(crate) fn pair_counts(&self) -> Vec<Cell> {
        tally::adjacent(self.batch.tokens(), &self.pairs, self.vocabulary_size())
    }

    /// The words in increasing order with their counts, and the pairs of their places likewise.
    pub(crate) fn in_order(&self) -> (Vec<(&W, u64)>, Vec<Cell>) {
        let (words, places) = self.batch.vocabulary().sorted();
        let counts = in_places(self.word_counts(self.batch.len()), &places);
        let mut pairs: Vec<_> = self
            .pair_counts()
            .into_iter()
            .map(|pair| pair.renumbered(&places))
            .collect();
        pairs.sort_unstable_by_key(|pair| pair.place());
        (words.into_iter().zip(counts).collect(), pairs)
    }

    /// Adds the counts of `other`, whatever its vocabulary.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`](crate::Error::TooLarge) if the tokens would number more than 2⁶². Nothing
    /// changes then.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        add_to_total(self.total(), other.total())?;
        let ids = self.batch.intern_all(&other.batch);
        self.words.resize(self.vocabulary_size(), 0);
        for (&id, count) in ids.iter().zip(other.word_counts(other.batch.len())) {
            self.words[id as usize] += count;
        }
        self.counted += other.total();
        self.pairs.extend(
            other
                .pair_counts()
                .into_iter()
                .map(|pair| pair.renumbered(&ids)),
        );
        self.add_up_if_full(tally::adjacent);
        Ok(())
    }

    /// The number of tokens counted.
    pub fn total(&self) -> u64 {
        self.counted + self.batch.len() as u64
    }

    /// The number of distinct words.
    pub fn vocabulary_size(&self) -> usize {
        self.batch.vocabulary_size()
    }

    /// Each word's count, out of the number of tokens.
    pub fn frequencies(&self) -> FrequencyList<&W> {
        FrequencyList::by_id(
            self.batch.vocabulary(),
            self.word_counts(self.batch.len()),
            self.total(),
        )
    }
}

impl<W: Word + ?Sized> Frequencies for Counts<W> {
    type Word = W;

    fn frequencies(&self) -> FrequencyList<&W> {
        Counts::frequencies(self)
    }
}

impl<W: Word + ?Sized> From<Corpus<W>> for Counts<W> {
    fn from(corpus: Corpus<W>) -> Self {
        let mut counts = Self {
            batch: corpus,
            ..Self::new()
        };
        counts.add_up(tally::adjacent);
        counts
    }
}

/// Counts are equal if each word and each pair has the same count, however they were gathered.
impl<W: Word + ?Sized> PartialEq for Counts<W> {
    fn eq(&self, other: &Self) -> bool {
        self.in_order() == other.in_order()
    }
}

impl<W: Word + ?Sized> Eq for Counts<W> {}

impl<W: Word + ?Sized> Default for Counts<W> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W: Word + ?Sized> Clone for Counts<W> {
    fn clone(&self) -> Self {
        Self {
            batch: self.batch.clone(),
            words: self.words.clone(),
            pairs: self.pairs.clone(),
            ..*self
        }
    }
}

impl<W: Word + ?Sized> fmt::Debug for Counts<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Counts")
            .field("tokens", &self.total())
            .field("words", &self.vocabulary_size())
            .finish()
    }
}
