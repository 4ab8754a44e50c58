//! Counting pairs on all of rayon's threads.

use alloc::{vec, vec::Vec};

use rayon::prelude::*;

use super::tally;
use crate::ranking::crosstab::Cell;
use crate::text::corpus::{PackedToken, parallel::shares};
use crate::text::{Counts, Tokenizer};

impl Counts {
    /// [`push_text`](Self::push_text) on all of rayon's threads, with the same result. It holds
    /// four bytes for each token of `text`, so give it a stream in pieces of 10 MB or so.
    pub fn par_push_text(&mut self, text: &str, tokenizer: &Tokenizer) {
        self.note_tokenizer(tokenizer);
        self.batch.par_push_text(text, tokenizer);
        if self.is_full() {
            self.add_up(adjacent(self.batch.tokens(), self.vocabulary_size()));
        }
    }
}

/// [`tally::adjacent`]: threads bucket a stretch of tokens each, and then add up a range of words.
pub(crate) fn adjacent(tokens: &[PackedToken], words: usize) -> Vec<Cell> {
    let count = shares(tokens.len());
    let bucket = |share: usize| {
        let [start, end] = [share, share + 1]
            .map(|share| (share * tokens.len().div_ceil(count)).min(tokens.len()));
        tally::followers(&tokens[start.saturating_sub(1)..end], words)
    };
    let followers: Vec<_> = (0..count).into_par_iter().map(bucket).collect();

    let work = |first: u32| -> usize { followers.iter().map(|part| part[first].len()).sum() };
    // Twice as many ranges as threads, because a rare word's tokens cost more than a frequent one's.
    let each = tokens.len() / (2 * count) + 1;
    let (mut cuts, mut done) = (vec![0], 0);
    for first in 0..words as u32 {
        if done >= each * cuts.len() {
            cuts.push(first);
        }
        done += work(first);
    }
    cuts.push(words as u32);

    let add_up = |range: &[u32]| tally::of_buckets(range[0]..range[1], words, &followers);
    let parts: Vec<_> = cuts.par_windows(2).map(add_up).collect();
    let mut pairs = Vec::with_capacity(parts.iter().map(Vec::len).sum());
    parts.into_iter().for_each(|part| pairs.par_extend(part));
    pairs
}
