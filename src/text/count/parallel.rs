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
        self.batch.par_push_text(text, tokenizer);
        self.add_up_if_full(adjacent);
    }
}

/// [`tally::adjacent`]: threads bucket a stretch of tokens each, and then add up a range of words.
pub(crate) fn adjacent(tokens: &[PackedToken], counted: &[Cell], words: usize) -> Vec<Cell> {
    let count = shares(tokens.len() + counted.len());
    let bucket = |share: usize| {
        let [start, end] = [share, share + 1]
            .map(|share| (share * tokens.len().div_ceil(count)).min(tokens.len()));
        tally::followers(&tokens[start.saturating_sub(1)..end], words)
    };
    let (followers, counted): (Vec<_>, _) = rayon::join(
        || (0..count).into_par_iter().map(bucket).collect(),
        || tally::by_first(counted, words),
    );

    let work = |first: u32| {
        counted[first].len()
            + followers
                .iter()
                .map(|buckets| buckets[first].len())
                .sum::<usize>()
    };
    // Twice as many ranges as threads, because a rare word's tokens cost more than a frequent one's.
    let each = (tokens.len() + counted.items.len()) / (2 * count) + 1;
    let (mut cuts, mut done) = (vec![0], 0);
    for first in 0..words as u32 {
        if done >= each * cuts.len() {
            cuts.push(first);
        }
        done += work(first);
    }
    cuts.push(words as u32);

    let add_up = |range: &[u32]| tally::add_up(range[0]..range[1], words, &followers, &counted);
    let parts: Vec<_> = cuts.par_windows(2).map(add_up).collect();
    let mut pairs = Vec::with_capacity(parts.iter().map(Vec::len).sum());
    parts.into_iter().for_each(|part| pairs.par_extend(part));
    pairs
}
