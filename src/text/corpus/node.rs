//! The ways to name the word or phrase whose collocates are wanted.

use alloc::{format, string::String, vec::Vec};

use crate::text::{AsWord, Corpus, Word};
use crate::{Error, Result};

/// The most words in a node, which bounds the work for each hit.
const MAX_WORDS: usize = 32;

/// A word or phrase to look up in a corpus of words `W`.
///
/// A string is read as the corpus's text was, so `"White Whale"` finds *white whale*; in a corpus
/// of your own tokens it is split at spaces. An array, slice or vector of tokens is taken as it is.
pub trait Node<W: Word + ?Sized> {
    /// Calls `find` with the node's words.
    #[doc(hidden)]
    fn with_words<T>(&self, corpus: &Corpus<W>, find: impl FnOnce(&[&W]) -> T) -> T;
}

impl Node<str> for str {
    fn with_words<T>(&self, corpus: &Corpus, find: impl FnOnce(&[&str]) -> T) -> T {
        let words = match corpus.tokenizer() {
            Some(tokenizer) => tokenizer.words(self),
            None => self.split_whitespace().map(String::from).collect(),
        };
        // A phrase model may have made the words one.
        let joined = words.join(" ");
        match corpus.vocabulary.id(&joined) {
            Some(_) => find(&[&joined]),
            None => words.with_words(corpus, find),
        }
    }
}

impl<A: AsWord> Node<A::Word> for [A] {
    fn with_words<T>(&self, _: &Corpus<A::Word>, find: impl FnOnce(&[&A::Word]) -> T) -> T {
        find(
            &self
                .iter()
                .take(MAX_WORDS + 1)
                .map(A::as_word)
                .collect::<Vec<_>>(),
        )
    }
}

macro_rules! borrowed_nodes {
    ($([$($generics:tt)*] $node:ty => $borrowed:ty, $word:ty;)*) => {$(
        impl<$($generics)*> Node<$word> for $node {
            fn with_words<T>(&self, corpus: &Corpus<$word>, find: impl FnOnce(&[&$word]) -> T) -> T {
                <$borrowed>::with_words(self, corpus, find)
            }
        }
    )*};
}

borrowed_nodes! {
    [] String => str, str;
    [A: AsWord] Vec<A> => [A], A::Word;
    [A: AsWord, const N: usize] [A; N] => [A], A::Word;
    [W: Word + ?Sized, N: Node<W> + ?Sized] &N => N, W;
}

/// What `find` makes of the ids of `node`, or the error of a node that is not in `corpus`.
pub(crate) fn look_up<W: Word + ?Sized, T>(
    node: &impl Node<W>,
    corpus: &Corpus<W>,
    find: impl FnOnce(&[u32]) -> Option<T>,
) -> Result<T> {
    node.with_words(corpus, |words| {
        let refuse = |problem| Error::InvalidPhrase {
            phrase: format!("{words:?}"),
            problem,
        };
        if !(1..=MAX_WORDS).contains(&words.len()) {
            return Err(refuse("needs from 1 to 32 words"));
        }
        let ids: Option<Vec<u32>> = words
            .iter()
            .map(|word| corpus.vocabulary.id(word))
            .collect();
        ids.and_then(|ids| find(&ids))
            .ok_or_else(|| refuse("does not occur in the corpus"))
    })
}
