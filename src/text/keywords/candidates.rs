//! Which words may be keywords.

use alloc::{string::String, sync::Arc, vec::Vec};
use core::{cmp::Reverse, fmt};

use crate::text::Corpus;
use crate::text::{lexicon::word_list::WordList, stop_words};

/// The test that a word must pass, before any stop list of the caller's.
#[derive(Clone)]
pub(super) enum Rule {
    /// It has a letter and is not an English stop word.
    English,
    HasLetter,
    Any,
    Custom(Arc<dyn Fn(&str) -> bool + Send + Sync>),
}

impl Rule {
    #[inline]
    fn admits(&self, word: &str) -> bool {
        let has_letter = || word.chars().any(char::is_alphabetic);
        match self {
            Self::English => !stop_words::is_english(word) & has_letter(),
            Self::HasLetter => has_letter(),
            Self::Any => true,
            Self::Custom(admits) => admits(word),
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::English => "English",
            Self::HasLetter => "HasLetter",
            Self::Any => "Any",
            Self::Custom(_) => "Custom",
        })
    }
}

/// The words that the caller has stopped.
#[derive(Clone, Debug, Default)]
pub(super) struct Stops {
    listed: WordList,
    pub(super) most_frequent: usize,
}

impl Stops {
    pub(super) fn extend(&mut self, words: impl IntoIterator<Item: AsRef<str>>) {
        for word in words {
            self.listed.insert(word.as_ref());
        }
    }

    /// Whether each word of `corpus` passes `rule` and is not stopped.
    pub(super) fn admitted(&self, rule: &Rule, corpus: &Corpus) -> Vec<bool> {
        let mut buffer = String::new();
        let words = corpus.vocabulary().iter();
        let mut admitted: Vec<bool> = words
            .map(|word| rule.admits(word) & !self.listed.contains(word, &mut buffer))
            .collect();
        if self.most_frequent > 0 {
            for &id in by_frequency(corpus).iter().take(self.most_frequent) {
                admitted[id] = false;
            }
        }
        admitted
    }
}

/// The word ids, most frequent first, and then in order of first appearance.
fn by_frequency(corpus: &Corpus) -> Vec<usize> {
    let counts = corpus.word_counts();
    let mut ids: Vec<usize> = (0..counts.len()).collect();
    ids.sort_by_key(|&id| Reverse(counts[id]));
    ids
}
