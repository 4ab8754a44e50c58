//! Which sequences act as one word? A phrase model learns them, and finds them in a sentence.

mod function_words;
mod learner;
mod openings;
#[cfg(feature = "serde")]
mod stored;
mod trie;
mod units;

use alloc::{borrow::Cow, format, string::String, vec, vec::Vec};
use core::{fmt, ops::Range};

pub use learner::PhraseLearner;
use openings::Openings;
use trie::Trie;

use crate::text::corpus::PackedToken;
use crate::text::lexicon::vocabulary::Vocabulary;
use crate::text::{AsWord, Corpus, Word};
use crate::{Error, Result};

/// The most words in a phrase. It bounds the work for each token.
const MAX_WORDS: usize = 32;

/// Which of two overlapping phrases wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Overlap {
    /// The one with the higher score, so that "in san" cannot break "san diego". A phrase that
    /// holds the whole of a stronger one still forms.
    #[default]
    StrongestFirst,
    /// The one that starts first, and of those the longest, as in gensim.
    LeftToRight,
}

/// Sequences of words to treat as one, each with a score.
///
/// Learn one with [`PhraseLearner`], or build it from a list. A model never changes, and threads
/// can share it. It matches words, never joined strings, so a token such as `ice_cream` is not
/// confused with the phrase.
///
/// ```
/// use collocate::Phrases;
///
/// let model = Phrases::from_list([(vec!["in", "san"], 9.0), (vec!["san", "diego"], 80.0)])?;
/// let tokens = ["back", "in", "san", "diego"];
/// assert_eq!(model.spans(&tokens), [2..4]);
/// assert_eq!(model.join(&tokens, "_"), ["back", "in", "san_diego"]);
/// # Ok::<(), collocate::Error>(())
/// ```
pub struct Phrases<W: Word + ?Sized = str> {
    vocabulary: Vocabulary<W>,
    trie: Trie,
    openings: Openings,
}

impl<W: Word + ?Sized> Phrases<W> {
    /// The model of `(words, score)` rows, such as [`iter`](Self::iter) gives. A phrase that is
    /// listed twice keeps its first score, and an infinite score becomes the nearest finite one.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidPhrase`] for a phrase of under 2 or over 32 words, or whose score is NaN.
    pub fn from_list(
        phrases: impl IntoIterator<Item = (impl IntoIterator<Item: AsWord<Word = W>>, f64)>,
    ) -> Result<Self> {
        let (mut vocabulary, mut trie) = (Vocabulary::<W>::new(), Trie::default());
        for (words, score) in phrases {
            let words = words.into_iter().take(MAX_WORDS + 1);
            let ids: Vec<u32> = words
                .map(|word| vocabulary.intern(word.as_word()))
                .collect();
            let problem = match ids.len() {
                0 | 1 => "needs at least 2 words",
                2..=MAX_WORDS if score.is_nan() => "has the score NaN",
                2..=MAX_WORDS => {
                    trie.insert(ids, score);
                    continue;
                }
                _ => "has more than 32 words",
            };
            return Err(Error::InvalidPhrase {
                phrase: format!("{:?}", words_of(&vocabulary, &ids)),
                problem,
            });
        }
        let openings = Openings::new(&trie.phrases, |id| {
            vocabulary.fingerprint(vocabulary.word(id))
        });
        Ok(Self {
            vocabulary,
            trie,
            openings,
        })
    }

    /// Sets which of two overlapping phrases wins.
    #[must_use]
    pub fn with_overlap(mut self, overlap: Overlap) -> Self {
        self.trie.overlap = overlap;
        self
    }

    /// Which of two overlapping phrases wins.
    pub fn overlap(&self) -> Overlap {
        self.trie.overlap
    }

    /// The number of phrases.
    pub fn len(&self) -> usize {
        self.trie.phrases.len()
    }

    /// Whether the model has no phrase.
    pub fn is_empty(&self) -> bool {
        self.trie.phrases.is_empty()
    }

    /// Each phrase's words and score: strongest first if the model was learnt, or else as listed.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Vec<&W>, f64)> {
        self.trie
            .phrases
            .iter()
            .map(|(ids, score)| (words_of(&self.vocabulary, ids), *score))
    }

    /// Where the phrases are in one sentence, in order and without overlap.
    #[inline]
    pub fn spans(&self, tokens: &[impl AsWord<Word = W>]) -> Vec<Range<usize>> {
        let fingerprints = tokens
            .iter()
            .map(|token| self.vocabulary.fingerprint(token.as_word()));
        self.trie
            .spans(tokens, self.openings.find(fingerprints), |token| {
                self.vocabulary.id(token.as_word())
            })
    }
}

impl Phrases {
    /// The tokens of one sentence, with each phrase's words joined by `separator`.
    pub fn join<'t>(
        &self,
        tokens: &'t [impl AsWord<Word = str>],
        separator: &str,
    ) -> Vec<Cow<'t, str>> {
        let mut joined = Vec::with_capacity(tokens.len());
        for_each_unit(tokens, self.spans(tokens), |unit| {
            joined.push(match unit {
                [token] => Cow::Borrowed(token.as_word()),
                _ => Cow::Owned(join(unit.iter().map(AsWord::as_word), separator)),
            });
        });
        joined
    }

    /// `corpus` with each phrase as one word, joined by `separator`, for keyness or collocates
    /// that treat "new york" as a unit. No phrase spans punctuation. A space is the one separator
    /// that no word from the [`Tokenizer`](crate::Tokenizer) holds.
    pub fn apply(&self, corpus: &Corpus, separator: &str) -> Corpus {
        let fingerprints: Vec<u64> = corpus
            .vocabulary()
            .iter()
            .map(|word| self.vocabulary.fingerprint(word))
            .collect();
        let ids: Vec<_> = corpus
            .vocabulary()
            .iter()
            .map(|word| self.vocabulary.id(word))
            .collect();
        let mut new_ids = vec![None; fingerprints.len()];
        let word = |token: &PackedToken| corpus.vocabulary().word(token.id());
        let mut merged = Corpus::read_like(corpus);
        for document in corpus.tokens().documents() {
            for run in document.chunk_by(|_, next| next.continues_run()) {
                let starts = self
                    .openings
                    .find(run.iter().map(|token| fingerprints[token.id() as usize]));
                let spans = self
                    .trie
                    .spans(run, starts, |token| ids[token.id() as usize]);
                for_each_unit(run, spans, |unit| {
                    let id = match unit {
                        [token] => *new_ids[token.id() as usize]
                            .get_or_insert_with(|| merged.intern(word(token))),
                        _ => merged.intern(&join(unit.iter().map(word), separator)),
                    };
                    merged.push_token(unit[0].with_id(id));
                });
            }
            merged.end_document();
        }
        merged
    }
}

fn words_of<'v, W: Word + ?Sized>(vocabulary: &'v Vocabulary<W>, ids: &[u32]) -> Vec<&'v W> {
    ids.iter().map(|&id| vocabulary.word(id)).collect()
}

fn join<'w>(words: impl Iterator<Item = &'w str> + Clone, separator: &str) -> String {
    let mut joined =
        String::with_capacity(words.clone().map(|word| word.len() + separator.len()).sum());
    words.for_each(|word| joined.extend([word, separator]));
    joined.truncate(joined.len() - separator.len());
    joined
}

/// Calls `visit` on each phrase among `tokens`, and on each token outside them.
#[inline]
fn for_each_unit<'t, T>(tokens: &'t [T], spans: Vec<Range<usize>>, mut visit: impl FnMut(&'t [T])) {
    let mut done = 0;
    for span in spans {
        tokens[done..span.start].chunks(1).for_each(&mut visit);
        done = span.end;
        visit(&tokens[span]);
    }
    tokens[done..].chunks(1).for_each(visit);
}

impl<W: Word + ?Sized> Clone for Phrases<W> {
    fn clone(&self) -> Self {
        Self {
            vocabulary: self.vocabulary.clone(),
            trie: self.trie.clone(),
            openings: self.openings.clone(),
        }
    }
}

impl<W: Word + ?Sized> fmt::Debug for Phrases<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Phrases")
            .field("len", &self.len())
            .field("overlap", &self.overlap())
            .finish()
    }
}
