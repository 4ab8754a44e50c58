//! From a text to its ranked words.

use alloc::{borrow::Cow, vec, vec::Vec};

use super::graph::{self, Candidate, Links};
use super::settings::Centrality;
use super::{Keyphrase, Keywords, Teleport, TextRank};
use super::{candidates::Rule, document::Document, phrases::Scoring, runs::Runs};
use crate::error::require;
use crate::text::Corpus;
use crate::{Graph, Result, math};

impl TextRank {
    /// Ranks the words of raw text.
    ///
    /// # Errors
    ///
    /// - [`Error::OutOfRange`](crate::Error::OutOfRange) if the window is below 2, or the most words in a
    ///   phrase are 0 or fewer than the least.
    /// - [`Error::TooLarge`](crate::Error::TooLarge) if more pairs share a window than 2²⁴ plus 32 for each token, which
    ///   takes a window above 33 and very long sentences, or if there are 2³² tokens.
    /// - Those of [`PageRank::solve`](crate::PageRank::solve), for the damping and the tolerance.
    ///
    /// # Complexity
    ///
    /// O(p log p) for the p pairs that share a window, and one PageRank.
    pub fn rank<'t>(&self, text: &'t str) -> Result<Keywords<'t>> {
        self.rank_document(self.read_text(text)?)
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
        let corpus = Cow::Owned(Corpus::with_marks(tagged));
        self.rank_document(self.read(None, corpus, &self.rule)?)
    }

    /// Ranks your own tokens, each with whether it is a candidate; nouns and adjectives are the
    /// usual choice. The tags take the place of the function words and the guesses at verbs.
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
            Rule::NotFunctionWord => &Rule::Tagged,
            rule => rule,
        };
        self.rank_document(self.read(None, Cow::Owned(Corpus::with_marks(sentences)), rule)?)
    }

    /// The `k` best phrases of raw text. They are those of [`rank`](Self::rank) and then
    /// [`Keywords::phrases`], found faster, since only [`classic`](Self::classic) needs a graph.
    ///
    /// # Errors
    ///
    /// Those of [`rank`](Self::rank).
    pub fn phrases(&self, text: &str, k: usize) -> Result<Vec<Keyphrase>> {
        if self.phrasing.scoring == Scoring::WordRanks {
            return Ok(self.rank(text)?.phrases(k));
        }
        let document = self.read_text(text)?;
        Ok(Runs::new(&document, &self.phrasing).keyphrases(self.phrasing.collection.as_ref(), k))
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

    fn read_text<'t>(&self, text: &'t str) -> Result<Document<'t>> {
        let corpus = Corpus::with_spans(text, &self.tokenizer);
        self.read(Some(text), Cow::Owned(corpus), &self.rule)
    }

    pub(super) fn read_corpus<'t>(&self, corpus: &'t Corpus) -> Result<Document<'t>> {
        self.read(None, Cow::Borrowed(corpus), &self.rule)
    }

    /// Checks every setting, even those of a graph that may not be built, and describes the text.
    fn read<'t>(
        &self,
        source: Option<&'t str>,
        corpus: Cow<'t, Corpus>,
        rule: &Rule,
    ) -> Result<Document<'t>> {
        let (least, most) = (self.phrasing.min_words, self.phrasing.max_words);
        require(
            self.window >= 2,
            "the window",
            self.window as f64,
            "at least 2",
        )?;
        require(
            most >= 1,
            "the most words in a phrase",
            most as f64,
            "at least 1",
        )?;
        require(
            least <= most,
            "the least words in a phrase",
            least as f64,
            "at most `max_phrase_words`",
        )?;
        if self.centrality == Centrality::PageRank {
            self.solver
                .solve(&Graph::undirected(0, &[] as &[(u32, u32, f64)])?)?;
        }
        Document::new(source, corpus, self, rule)
    }

    fn rank_document<'t>(&self, document: Document<'t>) -> Result<Keywords<'t>> {
        let candidates = graph::candidates(&document);
        let links = Links::new(&document, &candidates, self.window, self.weights)?;
        let scores = self.node_scores(&candidates, &links)?;
        Ok(Keywords::new(
            document,
            &candidates,
            links,
            scores,
            self.phrasing.clone(),
        ))
    }

    fn node_scores(&self, candidates: &[Candidate], links: &Links) -> Result<Vec<f64>> {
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
            Teleport::Position => solver.teleport(position_weights(candidates, links)),
        };
        let ranks = solver.solve(&links.graph)?;
        let error = ranks.error_bound();
        let mut scores = ranks.into_scores();
        level_ties(&mut scores, error);
        Ok(scores)
    }
}

fn position_weights(candidates: &[Candidate], links: &Links) -> Vec<f64> {
    let mut weights = vec![0.0; links.words.len()];
    for sentence in graph::sentences(candidates) {
        let weight = 1.0 / math::sqrt(sentence[0].sentence.into());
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
