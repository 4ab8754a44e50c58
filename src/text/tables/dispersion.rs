//! How evenly each word is spread over the documents of a corpus.

use alloc::{collections::BTreeMap, vec};

use crate::math;
use crate::text::count::tally::Counter;
use crate::text::lexicon::vocabulary::in_places;
use crate::text::{Corpus, FrequencyList, Word};

/// How evenly a word is spread over a corpus's n documents. Empty documents do not count.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Dispersion {
    /// How often the word occurs.
    pub count: u64,
    /// The number of documents that hold it.
    pub range: u64,
    /// Gries's deviation of proportions, ½ Σ |share of the word's hits − share of the tokens| over
    /// the documents. It is 0 for an even spread, and approaches 1 for a word in one small document.
    pub dp: f64,
    /// DP over its largest possible value, 1 − the smallest document's share. It runs from 0 to 1,
    /// and is NaN for a single document.
    pub dp_norm: f64,
    /// Juilland's D, 1 − (σ/μ)/√(n − 1), for the mean and the population standard deviation of the
    /// word's rate in each document. It is 1 for an even spread, 0 for a word in one document, and
    /// NaN if that is the only document.
    pub juilland_d: f64,
}

/// What one pass over the documents that hold a word gathers.
#[derive(Clone, Copy, Default)]
struct Spread {
    range: u64,
    /// Σ max(0, hits·tokens − size·count), which is DP times count·tokens.
    surplus: u128,
    /// Welford's running mean of the rates, and their sum of squared deviations.
    mean: f64,
    squares: f64,
}

impl<W: Word + ?Sized> Corpus<W> {
    /// Every word's [`Dispersion`] over the documents.
    ///
    /// ```
    /// let corpus = collocate::Corpus::from_documents(["the whale", "the ship"]);
    /// let dispersion = corpus.dispersion();
    /// assert_eq!((dispersion["the"].dp, dispersion["whale"].dp), (0.0, 0.5));
    /// ```
    pub fn dispersion(&self) -> BTreeMap<&W, Dispersion> {
        let (counts, tokens) = (self.word_counts(), self.len() as u128);
        let mut spreads = vec![Spread::default(); counts.len()];
        self.for_each_word_of_each_document(|id, hits, size| {
            let spread = &mut spreads[id];
            spread.range += 1;
            spread.surplus +=
                (u128::from(hits) * tokens).saturating_sub(size as u128 * u128::from(counts[id]));
            let rate = hits as f64 / size as f64;
            let step = rate - spread.mean;
            spread.mean += step / spread.range as f64;
            spread.squares += step * (rate - spread.mean);
        });

        let sizes = self
            .tokens()
            .documents()
            .map(<[_]>::len)
            .filter(|&size| size > 0);
        let documents = sizes.clone().count() as f64;
        let outside_smallest = (self.len() - sizes.min().unwrap_or(0)) as f64;
        let finish = |(spread, count): (Spread, u64)| {
            let Spread {
                range,
                surplus,
                mean,
                squares,
            } = spread;
            // (σ/μ)², once the documents that lack the word join those that hold it.
            let holders = range as f64;
            let variation =
                (documents * squares / (holders * mean * mean) + (documents - holders)) / holders;
            Dispersion {
                count,
                range,
                dp: surplus as f64 / (count as f64 * tokens as f64),
                dp_norm: surplus as f64 / (count as f64 * outside_smallest),
                juilland_d: 1.0 - math::sqrt(variation / (documents - 1.0)),
            }
        };
        let (words, places) = self.vocabulary().sorted();
        let by_id = spreads.into_iter().zip(counts).map(finish).collect();
        words.into_iter().zip(in_places(by_id, &places)).collect()
    }

    /// The number of documents that hold each word, out of those that are not empty. Keyness can
    /// compare the list only with another list of documents.
    pub fn document_frequencies(&self) -> FrequencyList<&W> {
        let mut ranges = vec![0; self.vocabulary().len()];
        self.for_each_word_of_each_document(|id, _, _| ranges[id] += 1);
        let documents = self.tokens().documents();
        let total = documents.filter(|tokens| !tokens.is_empty()).count() as u64;
        let list = FrequencyList::by_id(self.vocabulary(), ranges, total);
        list.counting_documents(total).read_by(self.tokenizer())
    }

    /// Calls `visit(id, hits in the document, size of the document)`.
    fn for_each_word_of_each_document(&self, mut visit: impl FnMut(usize, u64, usize)) {
        let mut counter = Counter::new(self.vocabulary().len());
        for document in self.tokens().documents() {
            document.iter().for_each(|token| counter.add(token.id(), 1));
            counter
                .drain()
                .for_each(|(id, hits)| visit(id as usize, hits, document.len()));
        }
    }
}
