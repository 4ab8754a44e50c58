//! A list of words, matched however they were spelt.

use alloc::string::String;
use core::fmt;

use crate::text::lexicon::vocabulary::Vocabulary;
use crate::text::tokenizer::lower_normal_form;
use crate::text::{AsWord, Word};

/// A set of words in which case, accents' encoding and the apostrophe of elision do not count.
pub(crate) struct WordList<W: Word + ?Sized = str> {
    spellings: Vocabulary,
    /// The words that have no spelling.
    ids: Vocabulary<W>,
}

impl<W: Word + ?Sized> WordList<W> {
    pub(crate) fn insert(&mut self, word: &W) {
        match word.text() {
            Some(text) => self.intern(text),
            None => self.ids.intern(word) as usize,
        };
    }

    /// Inserts a spelling, and returns its number in order of first insertion.
    pub(super) fn intern(&mut self, text: &str) -> usize {
        let mut buffer = String::new();
        let normal = lower_normal_form(text, &mut buffer);
        self.spellings.intern(key(normal)) as usize
    }

    /// The number of a spelling that is already in lower case and normal form.
    #[inline]
    pub(super) fn id(&self, normal: &str) -> Option<usize> {
        self.spellings.id(key(normal)).map(|id| id as usize)
    }

    #[inline]
    pub(crate) fn contains(&self, word: &W, buffer: &mut String) -> bool {
        match word.text() {
            Some(text) => {
                self.spellings.len() > 0 && self.id(lower_normal_form(text, buffer)).is_some()
            }
            None => self.ids.id(word).is_some(),
        }
    }
}

/// Lists spell an elided word as `l` or as `l'`.
#[inline]
fn key(word: &str) -> &str {
    word.strip_suffix('\'').unwrap_or(word)
}

impl<T: AsWord> FromIterator<T> for WordList<T::Word> {
    fn from_iter<I: IntoIterator<Item = T>>(words: I) -> Self {
        let mut list = Self::default();
        words
            .into_iter()
            .for_each(|word| list.insert(word.as_word()));
        list
    }
}

impl<W: Word + ?Sized> Default for WordList<W> {
    fn default() -> Self {
        Self {
            spellings: Vocabulary::new(),
            ids: Vocabulary::new(),
        }
    }
}

impl<W: Word + ?Sized> Clone for WordList<W> {
    fn clone(&self) -> Self {
        Self {
            spellings: self.spellings.clone(),
            ids: self.ids.clone(),
        }
    }
}

impl<W: Word + ?Sized> fmt::Debug for WordList<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set()
            .entries(self.spellings.iter())
            .entries(self.ids.iter())
            .finish()
    }
}
