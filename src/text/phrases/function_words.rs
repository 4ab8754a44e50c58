//! Telling function words from content words when the caller gives no list.
//!
//! The thresholds were set by reading the phrases of an English, a French and a Russian novel.

use alloc::{vec, vec::Vec};

use super::units::Role;
use crate::text::{Corpus, Word, count::tally, stop_words};

/// English prose is about half stop words, and other languages under a tenth.
const LEAST_ENGLISH_SHARE: f64 = 0.2;
/// A function word is at least one token in this many.
const RAREST: u64 = 1_500;
/// A frequent word of no more letters than this is a function word, whatever its company.
const SHORT: usize = 2;
/// A frequent word that is next to one partner at least once in this many is part of a name.
const FAITHFUL: u64 = 3;

/// The role of each word of `corpus`.
pub(super) fn guess<W: Word + ?Sized>(corpus: &Corpus<W>) -> Vec<Role> {
    let counts = corpus.word_counts();
    let roles: Vec<Role> = corpus
        .vocabulary()
        .iter()
        .map(|word| word.text().map_or(Role::Content, in_english))
        .collect();
    let listed = counts
        .iter()
        .zip(&roles)
        .filter(|&(_, &role)| role != Role::Content);
    if listed.map(|(&count, _)| count as f64).sum::<f64>()
        >= LEAST_ENGLISH_SHARE * corpus.len() as f64
    {
        roles
    } else {
        in_any_language(corpus, &counts, &roles)
    }
}

fn in_english(word: &str) -> Role {
    if word.eq_ignore_ascii_case("of") || word.eq_ignore_ascii_case("the") {
        Role::Connector
    } else if stop_words::is_english(word) {
        Role::Stop
    } else {
        Role::Content
    }
}

/// Function words are frequent, and either short or found next to all sorts of words.
fn in_any_language<W: Word + ?Sized>(
    corpus: &Corpus<W>,
    counts: &[u64],
    listed: &[Role],
) -> Vec<Role> {
    let mut with_partner = vec![0; counts.len()];
    for pair in tally::adjacent(corpus.tokens(), &[], counts.len()) {
        for id in [pair.row, pair.col] {
            with_partner[id as usize] = pair.count.max(with_partner[id as usize]);
        }
    }
    let role = |(id, word): (usize, &W)| {
        let is_frequent = counts[id] * RAREST >= corpus.len() as u64;
        let is_short = word.text().is_some_and(is_short);
        let is_faithful = with_partner[id] * FAITHFUL >= counts[id];
        match listed[id] {
            Role::Content if is_frequent && (is_short || !is_faithful) => Role::Stop,
            role => role,
        }
    };
    corpus.vocabulary().iter().enumerate().map(role).collect()
}

/// Most Chinese words have two characters, so length tells nothing in a script without case.
fn is_short(word: &str) -> bool {
    let mut letters = word.chars().filter(|c| c.is_alphabetic());
    letters.clone().nth(SHORT).is_none() && letters.all(|c| c.is_lowercase() || c.is_uppercase())
}
