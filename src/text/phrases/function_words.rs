//! Which words may not begin or end a phrase: those of the caller's lists, or of the text's language.

use alloc::{string::String, vec::Vec};

use crate::text::Word;
use crate::text::lexicon::{vocabulary::Vocabulary, word_list::WordList};
use crate::text::stop_words::{Evidence, Language, Listing};

/// The part that a word can play in a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Content,
    /// Inside a phrase only.
    Connector,
    /// In no phrase.
    Stop,
    /// A connector in some language, while the language of the text is not yet known.
    PossibleConnector,
}

/// What the caller has set. The text decides the rest.
pub(super) struct FunctionWords<W: Word + ?Sized> {
    pub language: Option<Language>,
    pub connectors: Option<WordList<W>>,
    pub stop_words: Option<WordList<W>>,
}

impl<W: Word + ?Sized> FunctionWords<W> {
    /// The role of each word, given the count of each.
    pub fn roles(&self, words: &Vocabulary<W>, counts: impl Iterator<Item = u64>) -> Vec<Role> {
        let needs_language = self.connectors.is_none() || self.stop_words.is_none();
        let mut evidence = Evidence::default();
        let look_up = |(word, count): (&W, u64)| match word.text() {
            Some(text) if needs_language => evidence.add(text, count),
            _ => Listing::default(),
        };
        let listings: Vec<Listing> = words.iter().zip(counts).map(look_up).collect();
        let language = self.language.or_else(|| evidence.language());

        let mut buffer = String::new();
        let role = |(word, listing): (&W, Listing)| {
            let mut is_in =
                |list: &Option<WordList<W>>, is_listed: fn(Listing, Language) -> bool| match list {
                    Some(list) => list.contains(word, &mut buffer),
                    None => language.is_some_and(|language| is_listed(listing, language)),
                };
            if is_in(&self.connectors, Listing::is_connector) {
                Role::Connector
            } else if is_in(&self.stop_words, Listing::is_stop_word) {
                Role::Stop
            } else {
                Role::Content
            }
        };
        words.iter().zip(listings).map(role).collect()
    }

    /// How to count `word` before the whole text has been seen, so that any of its
    /// [`roles`](Self::roles) can be applied afterwards.
    pub fn provisional_role(&self, word: &W) -> Role {
        let is_possible = match &self.connectors {
            Some(list) => list.contains(word, &mut String::new()),
            None => word.text().map(Listing::of).is_some_and(|listing| {
                (Language::ALL.iter()).any(|&language| listing.is_connector(language))
            }),
        };
        if is_possible {
            Role::PossibleConnector
        } else {
            Role::Content
        }
    }
}
