//! Learning a phrase model from a corpus.

use alloc::{boxed::Box, string::String, vec::Vec};
use core::{cmp::Reverse, fmt};

use super::units::{Role, Units};
use super::{MAX_WORDS, Overlap, Phrases, Trie, function_words};
use crate::error::require;
use crate::score::{Npmi, SignedG2};
use crate::text::lexicon::word_list::WordList;
use crate::text::{AsWord, Corpus, Word, sources::Adjacent, sources::Pairs};
use crate::util::order::sort_key;
use crate::{Correction, Result, Score, Tables};

/// The least NPMI of a phrase learnt by significance. In a large corpus any slight attraction is
/// significant.
const LEAST_NPMI: f64 = 0.4;

/// What makes a pair of units a phrase.
enum Rule {
    Significant(Correction, f64),
    Score(Box<dyn Score + Send + Sync>, f64),
    Word2Phrase(f64),
}

/// Learns [`Phrases`] from a corpus.
///
/// Each pass joins pairs of neighbours, which may be phrases from an earlier pass and may have up
/// to two connectors between them. By default there are two passes, and a pair joins if:
///
/// - it occurs at least 3 times;
/// - it is significant, by weighted Benjamini–Hochberg at 0.05 over all candidate pairs;
/// - its [`Npmi`] is at least 0.4, since in a large corpus any slight attraction is significant;
/// - neither side is a function word. In English those are the
///   [stop words](crate::stop_words), and *of* and *the* are connectors. In other languages they
///   are guessed: the frequent words that are very short or have no regular partner.
///
/// ```
/// use collocate::{Corpus, PhraseLearner};
///
/// let text = "The Bank of England met. It was wet in New York. New York is big. \
///             Ask the Bank of England. It was late.";
/// let model = PhraseLearner::new().learn(&Corpus::from_text(&text.repeat(5)))?;
/// let tokens = ["it", "was", "the", "bank", "of", "england"];
/// assert_eq!(model.join(&tokens, "_"), ["it", "was", "the", "bank_of_england"]);
/// # Ok::<(), collocate::Error>(())
/// ```
#[must_use]
pub struct PhraseLearner<W: Word + ?Sized = str> {
    rule: Rule,
    min_count: u64,
    passes: usize,
    overlap: Overlap,
    connectors: Option<WordList<W>>,
    stop_words: Option<WordList<W>>,
}

impl<W: Word + ?Sized> PhraseLearner<W> {
    /// A learner with the defaults above.
    pub fn new() -> Self {
        Self {
            rule: Rule::Significant(Correction::BenjaminiHochberg, 0.05),
            min_count: 3,
            passes: 2,
            overlap: Overlap::StrongestFirst,
            connectors: None,
            stop_words: None,
        }
    }

    /// The defaults of gensim's `Phrases`: [word2phrase's score](Self::by_word2phrase) above 10, a
    /// minimum count of 5, one pass from left to right, and no stop word or connector.
    pub fn gensim() -> Self {
        let none = || Some(WordList::default());
        let learner = Self {
            connectors: none(),
            stop_words: none(),
            ..Self::new()
        };
        learner
            .by_word2phrase(10.0)
            .min_count(5)
            .passes(1)
            .overlap(Overlap::LeftToRight)
    }

    /// Joins the pairs that are significant, with the family weighted by its margins, and whose
    /// NPMI is at least 0.4. A phrase's score is its signed G².
    pub fn by_significance(mut self, correction: Correction, level: f64) -> Self {
        self.rule = Rule::Significant(correction, level);
        self
    }

    /// Joins the pairs whose `score` is above `threshold`.
    pub fn by_score(mut self, score: impl Score + Send + Sync + 'static, threshold: f64) -> Self {
        self.rule = Rule::Score(Box::new(score), threshold);
        self
    }

    /// Joins the pairs whose word2phrase score is above `threshold`. As gensim has it, that is
    /// (a − minimum count)/(f₁f₂) times the number of distinct words and pairs, where f₁ and f₂
    /// count the two words anywhere. So a pair seen just the minimum number of times scores 0.
    pub fn by_word2phrase(mut self, threshold: f64) -> Self {
        self.rule = Rule::Word2Phrase(threshold);
        self
    }

    /// Sets how often a pair must occur.
    pub fn min_count(mut self, count: u64) -> Self {
        self.min_count = count;
        self
    }

    /// Sets the most passes to make, from 1 to 32. Learning stops early once a pass finds nothing.
    pub fn passes(mut self, passes: usize) -> Self {
        self.passes = passes;
        self
    }

    /// Sets which of two overlapping phrases wins, between passes and in the model.
    pub fn overlap(mut self, overlap: Overlap) -> Self {
        self.overlap = overlap;
        self
    }

    /// Sets the words that may stand inside a phrase, but neither begin nor end one.
    pub fn connectors(mut self, words: impl IntoIterator<Item: AsWord<Word = W>>) -> Self {
        self.connectors = Some(words.into_iter().collect());
        self
    }

    /// Sets the words that stand in no phrase, unless they are connectors too. In both lists case
    /// does not count, and `l` matches the elided `l'`.
    pub fn stop_words(mut self, words: impl IntoIterator<Item: AsWord<Word = W>>) -> Self {
        self.stop_words = Some(words.into_iter().collect());
        self
    }

    /// Learns the phrases of `corpus`. None spans punctuation.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`](crate::Error::OutOfRange) for a bad number of passes, level or threshold, and
    /// [`Error::CannotWeight`](crate::Error::CannotWeight) for a correction that cannot be weighted.
    pub fn learn(&self, corpus: &Corpus<W>) -> Result<Phrases<W>> {
        require(
            (1..=MAX_WORDS).contains(&self.passes),
            "the number of passes",
            self.passes as f64,
            "from 1 to 32",
        )?;
        if let Rule::Score(_, threshold) | Rule::Word2Phrase(threshold) = self.rule {
            require(!threshold.is_nan(), "the threshold", threshold, "a number")?;
        }
        let roles = self.roles(corpus);
        let mut known = Trie::default();
        known.overlap = self.overlap;
        for _ in 0..self.passes {
            let (units, pairs) = Units::pair_up(corpus, &roles, &known);
            let spell = |((first, second), score)| {
                ([units.words(first), units.words(second)].concat(), score)
            };
            let found: Vec<_> = self.choose(&units, pairs)?.into_iter().map(spell).collect();
            let before = known.phrases.len();
            for (ids, score) in found.into_iter().filter(|(ids, _)| ids.len() <= MAX_WORDS) {
                known.insert(ids, score);
            }
            if known.phrases.len() == before {
                break;
            }
        }
        let spell = |(ids, score): (Vec<u32>, f64)| {
            (
                ids.iter().map(|&id| corpus.vocabulary().word(id)).collect(),
                score,
            )
        };
        let mut list: Vec<(Vec<&W>, f64)> = known.phrases.into_iter().map(spell).collect();
        list.sort_unstable_by(|x, y| {
            (Reverse(sort_key(x.1)), &x.0).cmp(&(Reverse(sort_key(y.1)), &y.0))
        });
        Ok(Phrases::from_list(list)?.with_overlap(self.overlap))
    }

    fn roles(&self, corpus: &Corpus<W>) -> Vec<Role> {
        let guessed = match (&self.connectors, &self.stop_words) {
            (Some(_), Some(_)) => Vec::new(),
            _ => function_words::guess(corpus),
        };
        let mut buffer = String::new();
        let role = |(id, word): (usize, &W)| {
            let mut is_in = |list: &Option<WordList<W>>| {
                list.as_ref().map(|list| list.contains(word, &mut buffer))
            };
            if is_in(&self.connectors).unwrap_or_else(|| guessed[id] == Role::Connector) {
                Role::Connector
            } else if is_in(&self.stop_words).unwrap_or_else(|| guessed[id] != Role::Content) {
                Role::Stop
            } else {
                Role::Content
            }
        };
        corpus.vocabulary().iter().enumerate().map(role).collect()
    }

    /// The pairs that join, with their scores.
    fn choose(
        &self,
        units: &Units,
        pairs: Tables<Pairs<u32, Adjacent<'_>>>,
    ) -> Result<Vec<((u32, u32), f64)>> {
        let distinct_pairs = pairs.len();
        let pairs = pairs
            .min_count(self.min_count)
            .filter_words(|id| units.role(id) == Role::Content);
        let above = |threshold: f64| move |scored: &((u32, u32), f64)| scored.1 > threshold;
        Ok(match &self.rule {
            Rule::Significant(correction, level) => {
                let found = pairs
                    .weighted_by_margins()
                    .significant(*correction, *level)?;
                let strong = found
                    .iter()
                    .filter(|one| one.table.score(Npmi) >= LEAST_NPMI);
                strong
                    .map(|one| (one.key, one.table.score(SignedG2)))
                    .collect()
            }
            Rule::Score(score, threshold) => pairs
                .iter()
                .map(|(key, table)| (key, score.score(&table)))
                .filter(above(*threshold))
                .collect(),
            Rule::Word2Phrase(threshold) => {
                let scale = (units.distinct() + distinct_pairs) as f64;
                let score = |(first, second), joint: u64| {
                    (joint - self.min_count) as f64
                        / (units.count(first) as f64 * units.count(second) as f64)
                        * scale
                };
                pairs
                    .iter()
                    .map(|(key, table)| (key, score(key, table.joint())))
                    .filter(above(*threshold))
                    .collect()
            }
        })
    }
}

impl<W: Word + ?Sized> Default for PhraseLearner<W> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W: Word + ?Sized> fmt::Debug for PhraseLearner<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PhraseLearner")
            .field("min_count", &self.min_count)
            .field("passes", &self.passes)
            .field("overlap", &self.overlap)
            .finish_non_exhaustive()
    }
}
