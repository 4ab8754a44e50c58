//! From a text to its ranked words.

use alloc::{vec, vec::Vec};

use super::candidates::Rule;
use super::settings::Centrality;
use super::{Keyphrase, Keywords, Teleport, TextRank};
use super::{document::Document, graph::Links, phrases::Phrasing};
use crate::error::require;
use crate::text::Corpus;
use crate::{Result, math};

impl TextRank {
    /// Ranks the words of raw text.
    ///
    /// # Errors
    ///
    /// - [`Error::OutOfRange`](crate::Error::OutOfRange) if the window is below 2 or the longest phrase has no words.
    /// - [`Error::TooLarge`](crate::Error::TooLarge) if more pairs share a window than 2²⁴ plus 32 for each token, which
    ///   takes a window above 33 and very long sentences.
    /// - Those of [`PageRank::solve`](crate::PageRank::solve), for the damping and the tolerance.
    ///
    /// # Complexity
    ///
    /// O(p log p) for the p pairs that share a window, and one PageRank.
    pub fn rank<'t>(&self, text: &'t str) -> Result<Keywords<'t>> {
        let corpus = Corpus::with_spans(text, &self.tokenizer);
        self.rank_corpus(Some(text), corpus, &self.rule)
    }

    /// Ranks your own tokens, which are taken as they are: `Tide` and `tide` are two words.
    ///
    /// ```
    /// use collocate::TextRank;
    ///
    /// let sentences = ["net sales rose", "net income fell"].map(|line| line.split(' '));
    /// let keywords = TextRank::classic().damping(0.5).rank_sentences(sentences)?;
    /// assert_eq!(keywords.word("net").map(|net| net.strength), Some(2.0));
    /// # Ok::<(), collocate::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`rank`](Self::rank).
    pub fn rank_sentences(
        &self,
        sentences: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>,
    ) -> Result<Keywords<'static>> {
        let sentences = sentences.into_iter();
        let tagged = sentences.map(|sentence| sentence.into_iter().map(|word| (word, true)));
        self.rank_corpus(None, Corpus::with_marks(tagged), &self.rule)
    }

    /// Ranks your own tokens, each with whether it is a candidate; nouns and adjectives are the
    /// usual choice. The tags take the place of the English rules.
    ///
    /// ```
    /// use collocate::TextRank;
    ///
    /// let tagged = [("glacier", "NN"), ("meltwater", "NN"), ("feeds", "VBZ"), ("rivers", "NNS")];
    /// let sentence = tagged.map(|(word, tag)| (word, tag.starts_with("NN")));
    /// let keywords = TextRank::new().rank_tagged([sentence])?;
    /// assert_eq!(keywords.phrases(1)[0].text, "glacier meltwater");
    /// # Ok::<(), collocate::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`rank`](Self::rank).
    pub fn rank_tagged<S: AsRef<str>>(
        &self,
        sentences: impl IntoIterator<Item: IntoIterator<Item = (S, bool)>>,
    ) -> Result<Keywords<'static>> {
        let rule = match &self.rule {
            Rule::English => &Rule::Any,
            rule => rule,
        };
        self.rank_corpus(None, Corpus::with_marks(sentences), rule)
    }

    /// The `k` best phrases of raw text: [`rank`](Self::rank), then [`Keywords::phrases`].
    ///
    /// # Errors
    ///
    /// Those of [`rank`](Self::rank).
    pub fn phrases(&self, text: &str, k: usize) -> Result<Vec<Keyphrase>> {
        Ok(self.rank(text)?.phrases(k))
    }

    /// The [`phrases`](Self::phrases) of each of `texts`, found on rayon's threads.
    ///
    /// ```
    /// let texts = ["A brass lantern.", "The copper kettle."];
    /// let found = collocate::TextRank::new().par_phrases(&texts, 10)?;
    /// assert_eq!(found[1][0].text, "copper kettle");
    /// # Ok::<(), collocate::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`rank`](Self::rank), for the first text that has one.
    #[cfg(feature = "rayon")]
    pub fn par_phrases(
        &self,
        texts: &[impl AsRef<str> + Sync],
        k: usize,
    ) -> Result<Vec<Vec<Keyphrase>>> {
        use rayon::prelude::*;

        // Collecting straight into a `Result` would give whichever error came first in time.
        let results: Vec<_> = texts
            .par_iter()
            .map(|text| self.phrases(text.as_ref(), k))
            .collect();
        results.into_iter().collect()
    }

    fn rank_corpus<'t>(
        &self,
        source: Option<&'t str>,
        corpus: Corpus,
        rule: &Rule,
    ) -> Result<Keywords<'t>> {
        require(
            self.window >= 2,
            "the window",
            self.window as f64,
            "at least 2",
        )?;
        require(
            self.max_phrase_words >= 1,
            "the most words in a phrase",
            self.max_phrase_words as f64,
            "at least 1",
        )?;
        let admitted = self.stops.admitted(rule, &corpus);
        let document = Document::new(source, corpus, admitted);
        let links = Links::new(&document, self.window, self.weights)?;
        let scores = self.node_scores(&document, &links)?;
        let phrasing = Phrasing {
            max_words: self.max_phrase_words,
            is_english: matches!(rule, Rule::English),
        };
        Ok(Keywords::new(document, links, scores, phrasing))
    }

    fn node_scores(&self, document: &Document<'_>, links: &Links) -> Result<Vec<f64>> {
        let strengths = links.graph.strengths();
        if self.centrality == Centrality::Strength {
            let volume: f64 = strengths.iter().sum();
            return Ok(strengths.iter().map(|strength| strength / volume).collect());
        }
        let solver = self.solver.clone();
        let solver = match self.teleport {
            _ if strengths.is_empty() => solver,
            Teleport::Uniform => solver,
            Teleport::Strength => solver.teleport(strengths),
            Teleport::Position => solver.teleport(position_weights(document, links)),
        };
        let ranks = solver.solve(&links.graph)?;
        let error = ranks.error_bound();
        let mut scores = ranks.into_scores();
        level_ties(&mut scores, error);
        Ok(scores)
    }
}

fn position_weights(document: &Document<'_>, links: &Links) -> Vec<f64> {
    let mut weights = vec![0.0; links.words.len()];
    for sentence in document.sentences() {
        let weight = 1.0 / math::sqrt(sentence[0].sentence as f64);
        for node in sentence
            .iter()
            .filter_map(|word| links.node(word.id as usize))
        {
            weights[node] += weight;
        }
    }
    weights
}

/// Gives their mean to scores that are within `error` of each other, so that the solver's noise
/// does not order words whose true ranks are equal.
fn level_ties(scores: &mut [f64], error: f64) {
    /// Keeps a loose tolerance from levelling the small scores of a large graph.
    const WIDEST_RELATIVE_TIE: f64 = 1e-6;

    // The bits of a number that is not negative sort as it does.
    let mut sorted: Vec<_> = scores
        .iter()
        .map(|score| score.to_bits())
        .zip(0_usize..)
        .collect();
    sorted.sort_unstable_by_key(|&(bits, _)| bits);
    let mut rest = sorted.as_slice();
    while let [(least, _), others @ ..] = rest {
        let least = f64::from_bits(*least);
        let most = (least + error.min(least * WIDEST_RELATIVE_TIE)).to_bits();
        let tied;
        (tied, rest) = rest.split_at(1 + others.iter().take_while(|other| other.0 <= most).count());
        let excess: f64 = tied.iter().map(|&(_, node)| scores[node] - least).sum();
        for &(_, node) in tied {
            scores[node] = least + excess / tied.len() as f64;
        }
    }
}
