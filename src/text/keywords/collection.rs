//! How many documents of a collection have each phrase.

use alloc::{string::String, sync::Arc, vec::Vec};
use core::fmt;

use super::runs::{Run, Runs};
use super::variants::push_stem;
use super::{TextRank, document::Document};
use crate::Result;
use crate::text::Corpus;
use crate::text::lexicon::vocabulary::Vocabulary;

/// The phrases that a collection's documents share, which say little about any one of them.
///
/// [`TextRank::learn_collection`] makes it and [`TextRank::collection`] uses it. Clones share their
/// data, and the feature `serde` stores it.
///
/// ```
/// use collocate::{Corpus, TextRank};
///
/// let page = |topic: &str| format!("Acme Software Licence. This page is about {topic}.");
/// let manual = Corpus::from_documents((0..200).map(|n| page(&format!("part{n}"))));
/// let (ranker, text) = (TextRank::new(), page("tidal turbines"));
/// assert_eq!(ranker.phrases(&text, 1)?[0].text, "Acme Software Licence");
///
/// let collection = ranker.learn_collection(&manual)?;
/// assert_eq!(ranker.collection(collection).phrases(&text, 1)?[0].text, "tidal turbines");
/// # Ok::<(), collocate::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias = "idf", alias = "document_frequency")]
pub struct Collection(Arc<Shared>);

struct Shared {
    documents: u64,
    /// The stems of each phrase that two or more documents have, in sorted order.
    phrases: Vocabulary,
    /// How many documents have each of them.
    counts: Vec<u64>,
}

impl TextRank {
    /// Counts the documents of `corpus` that have each phrase. Learn with the stemmer and the stop
    /// words that you will rank with.
    ///
    /// # Errors
    ///
    /// Those of [`phrases`](Self::phrases).
    pub fn learn_collection(&self, corpus: &Corpus) -> Result<Collection> {
        let document = self.read_corpus(corpus)?;
        let ends: Vec<usize> = corpus
            .tokens()
            .document_ranges()
            .map(|range| range.end)
            .collect();
        let owner = |run: &Run| ends.partition_point(|&end| end <= run.tokens().start);
        let mut shared = Vec::new();
        for runs in Runs::new(&document, &self.phrasing).phrases() {
            let count = runs.chunk_by(|a, b| owner(a) == owner(b)).count() as u64;
            if count > 1 {
                let mut key = String::new();
                write_key(&document, runs[0], &mut key);
                shared.push((key, count));
            }
        }
        shared.sort_unstable();
        Ok(Collection::new(ends.len() as u64, shared))
    }
}

impl Collection {
    fn new(documents: u64, shared: Vec<(String, u64)>) -> Self {
        let (mut phrases, mut counts) = (Vocabulary::with_capacity(shared.len()), Vec::new());
        for (key, count) in shared {
            phrases.intern(key.as_str());
            counts.resize(phrases.len(), count);
        }
        Self(Arc::new(Shared {
            documents,
            phrases,
            counts,
        }))
    }

    /// The number of documents that it was learnt from.
    pub fn document_count(&self) -> u64 {
        self.0.documents
    }

    /// The share of the documents that have the phrase, not counting the one that is being ranked.
    pub(super) fn share(&self, document: &Document<'_>, run: Run, key: &mut String) -> f64 {
        /// Counted as lacking every phrase, since a handful of documents may share their subject.
        const PRIOR_DOCUMENTS: f64 = 20.0;

        write_key(document, run, key);
        let others = self
            .0
            .phrases
            .id(key)
            .map_or(0, |id| self.0.counts[id as usize] - 1);
        others as f64 / (self.0.documents as f64 + PRIOR_DOCUMENTS)
    }
}

fn write_key(document: &Document<'_>, run: Run, key: &mut String) {
    key.clear();
    run.tokens()
        .for_each(|at| push_stem(key, document.stem(at), document.gap(at)));
}

impl fmt::Debug for Collection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Collection")
            .field("documents", &self.0.documents)
            .field("phrases", &self.0.counts.len())
            .finish()
    }
}

#[cfg(feature = "serde")]
mod stored {
    use alloc::{string::String, vec::Vec};

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};

    use super::Collection;
    use crate::stored::envelope::Format;

    const FORMAT: Format = Format::new("Collection", 1);

    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Content<K> {
        documents: u64,
        phrases: Vec<(K, u64)>,
    }

    impl Serialize for Collection {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let (documents, counts) = (self.0.documents, self.0.counts.iter().copied());
            let phrases = self.0.phrases.iter().zip(counts).collect();
            FORMAT.write(&Content { documents, phrases }, serializer)
        }
    }

    impl<'de> Deserialize<'de> for Collection {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Content::<String> { documents, phrases } = FORMAT.read(deserializer)?;
            if let Some((key, n)) = phrases.iter().find(|(_, n)| !(2..=documents).contains(n)) {
                return Err(D::Error::custom(format_args!(
                    "the phrase {key:?} is in {n} documents, but must be in 2 to {documents}"
                )));
            }
            if let Some([_, (key, _)]) = phrases.windows(2).find(|two| two[0].0 >= two[1].0) {
                return Err(D::Error::custom(format_args!(
                    "the phrase {key:?} is repeated or out of order"
                )));
            }
            Ok(Self::new(documents, phrases))
        }
    }
}
