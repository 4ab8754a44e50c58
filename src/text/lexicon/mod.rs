//! What is a word? The kinds of word, the vocabulary that numbers them, and lists of words.

pub mod stop_words;
pub(crate) mod vocabulary;
mod word;
pub(crate) mod word_list;

pub use word::{AsWord, Word};
