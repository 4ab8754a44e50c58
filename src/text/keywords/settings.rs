//! What a caller may set.

use alloc::sync::Arc;

use super::candidates::{Rule, Stops};
use super::graph::Weights;
use crate::{PageRank, text::Tokenizer};

/// Ranks the words and phrases of a text by PageRank on its
/// [co-occurrence graph](super::CooccurrenceGraph).
///
/// One value serves any number of texts and threads. Its settings are checked when it ranks.
///
/// ```
/// use collocate::TextRank;
///
/// let phrases = TextRank::new().phrases("We sell apples, ripe pears; plums too.", 10)?;
/// assert!(phrases.iter().map(|phrase| &phrase.text).eq(["ripe pears", "apples", "plums"]));
/// # Ok::<(), collocate::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct TextRank {
    pub(super) tokenizer: Tokenizer,
    pub(super) rule: Rule,
    pub(super) stops: Stops,
    pub(super) window: usize,
    pub(super) weights: Weights,
    pub(super) centrality: Centrality,
    pub(super) solver: PageRank,
    pub(super) teleport: Teleport,
    pub(super) max_phrase_words: usize,
}

/// Where TextRank's surfer jumps to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Teleport {
    /// To every word alike (Definition 7).
    Uniform,
    /// To each word by its strength. The ranks are then the shares of strength, at any damping
    /// (Proposition 7).
    Strength,
    /// To each word by Σ 1/√i over its occurrences, where i = 1, 2, … numbers the sentences. It
    /// favours words that come early and often.
    Position,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Centrality {
    PageRank,
    Strength,
}

impl Default for TextRank {
    fn default() -> Self {
        Self::new()
    }
}

impl TextRank {
    /// The settings that work best on English: a weighted graph with a window of 2, damping 0.5
    /// and [`Teleport::Position`].
    ///
    /// The candidates are the words that hold a letter and are not in
    /// [`stop_words::ENGLISH`](crate::stop_words::ENGLISH). Those that look like verbs or adverbs
    /// where they stand are ranked as words but left out of phrases.
    pub fn new() -> Self {
        Self {
            rule: Rule::English,
            teleport: Teleport::Position,
            ..Self::classic().damping(0.5)
        }
    }

    /// The settings of Proposition 7: a weighted graph with a window of 2, damping 0.85 and
    /// [`Teleport::Uniform`]. Every word is a candidate until you stop it.
    ///
    /// ```
    /// use collocate::TextRank;
    ///
    /// let ranker = TextRank::classic().stop_most_frequent(1).stop_words(["Acme"]);
    /// let keywords = ranker.rank("The Acme mill ships the steel to the Acme yard.")?;
    /// assert!(keywords.graph().words().eq(["mill", "ships", "steel", "to", "yard"]));
    /// # Ok::<(), collocate::Error>(())
    /// ```
    pub fn classic() -> Self {
        Self {
            tokenizer: Tokenizer::new(),
            rule: Rule::Any,
            stops: Stops::default(),
            window: 2,
            weights: Weights::Counts,
            centrality: Centrality::PageRank,
            solver: PageRank::new(),
            teleport: Teleport::Uniform,
            max_phrase_words: 5,
        }
    }

    /// How raw text is split into words.
    pub fn tokenizer(mut self, tokenizer: Tokenizer) -> Self {
        self.tokenizer = tokenizer;
        self
    }

    /// Stops `words`, in any letter case, in place of the English list and its rules for phrases.
    ///
    /// ```
    /// use collocate::TextRank;
    ///
    /// let french = TextRank::new().stop_words(stop_words::get("fr"));
    /// let phrases = french.phrases("L’huile d’olive est dans la cuisine provençale.", 1)?;
    /// assert_eq!(phrases[0].text, "cuisine provençale");
    /// # Ok::<(), collocate::Error>(())
    /// ```
    pub fn stop_words(mut self, words: impl IntoIterator<Item: AsRef<str>>) -> Self {
        if matches!(self.rule, Rule::English) {
            self.rule = Rule::HasLetter;
        }
        self.also_stop(words)
    }

    /// Stops `words`, in any letter case, and keeps the English list if it is in use.
    pub fn also_stop(mut self, words: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.stops.extend(words);
        self
    }

    /// Also stops the `k` most frequent words of each text, counted before any is stopped. Of
    /// equally frequent words, the earliest go first.
    pub fn stop_most_frequent(mut self, k: usize) -> Self {
        self.stops.most_frequent = k;
        self
    }

    /// Takes as candidates the words for which `is_candidate` holds, in place of the English
    /// rules. Words that you stop stay stopped.
    pub fn candidates(
        mut self,
        is_candidate: impl Fn(&str) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.rule = Rule::Custom(Arc::new(is_candidate));
        self
    }

    /// How many consecutive candidates a window holds: 2 joins neighbours only, and `usize::MAX`
    /// all the words of a sentence.
    pub fn window(mut self, words: usize) -> Self {
        self.window = words;
        self
    }

    /// Gives every edge the weight 1, however often its words meet.
    pub fn binary(mut self) -> Self {
        self.weights = Weights::Binary;
        self
    }

    /// Where the surfer jumps to.
    pub fn teleport(mut self, teleport: Teleport) -> Self {
        self.teleport = teleport;
        self
    }

    /// The probability of following an edge; see [`PageRank::damping`].
    pub fn damping(mut self, damping: f64) -> Self {
        self.solver = self.solver.damping(damping);
        self
    }

    /// How closely PageRank is solved; see [`PageRank::tolerance`].
    pub fn tolerance(mut self, tolerance: f64) -> Self {
        self.solver = self.solver.tolerance(tolerance);
        self
    }

    /// Scores each word by its share of the total strength, with no PageRank. On a connected graph
    /// that is TextRank's limit as the damping nears 1 (Proposition 7).
    pub fn by_strength(mut self) -> Self {
        self.centrality = Centrality::Strength;
        self
    }

    /// The most words in a phrase, 5 by default. A longer run of candidates is cut into pieces,
    /// from its end.
    pub fn max_phrase_words(mut self, words: usize) -> Self {
        self.max_phrase_words = words;
        self
    }
}
