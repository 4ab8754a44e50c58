//! Tokenizing and counting on all of rayon's threads.

use alloc::{vec, vec::Vec};

use rayon::prelude::*;

use crate::Tables;
use crate::text::corpus::Slot;
use crate::text::count::tally::{self, Pair};
use crate::text::{Bigrams, Corpus, Counts, Tokenizer, Word};

/// Less text than this, in bytes, or fewer tokens, is not worth a thread.
const LEAST_SHARE: usize = 1 << 16;

fn shares(size: usize) -> usize {
    rayon::current_num_threads().min(size / LEAST_SHARE).max(1)
}

impl Corpus {
    /// [`from_text`](Self::from_text) on all of rayon's threads, with the same result.
    pub fn par_from_text(text: &str) -> Self {
        let mut corpus = Self::new();
        corpus.par_push_text(text, &Tokenizer::new());
        corpus
    }

    /// [`push_text`](Self::push_text) on all of rayon's threads, with the same result.
    pub fn par_push_text(&mut self, text: &str, tokenizer: &Tokenizer) {
        let (mut first, mut later) = (text, Vec::new());
        let count = shares(text.len());
        for share in (1..count).rev() {
            let end = (0..=first.len().min(text.len() / count * share))
                .rfind(|&end| first.is_char_boundary(end));
            let Some(cut) = end.and_then(|end| tokenizer.last_break(&first[..end])) else {
                break;
            };
            later.insert(0, &first[cut..]);
            first = &first[..cut];
        }
        let read = |piece| {
            let mut corpus = Self::new();
            corpus.push_text(piece, tokenizer);
            corpus
        };
        let ((), later): ((), Vec<Self>) = rayon::join(
            || self.push_text(first, tokenizer),
            || later.into_par_iter().map(read).collect(),
        );
        // Taking the pieces in order numbers the words as one thread would.
        for piece in later {
            let ids = self.vocabulary.absorb(&piece.vocabulary);
            self.slots.par_extend(
                piece
                    .slots
                    .par_iter()
                    .map(|slot| slot.with_id(ids[slot.id() as usize])),
            );
        }
    }
}

impl<W: Word + ?Sized> Corpus<W> {
    /// [`bigrams`](Self::bigrams) on all of rayon's threads, with the same result.
    pub fn par_bigrams(&self) -> Bigrams<'_, W> {
        self.par_bigrams_with(&[])
    }

    fn par_bigrams_with(&self, counted: &[Pair]) -> Bigrams<'_, W> {
        let count = || adjacent(&self.slots, counted, self.vocabulary_size());
        let (pairs, words) = rayon::join(count, || self.vocabulary.sorted());
        Tables::from_pairs(words, pairs)
    }
}

impl Counts {
    /// [`push_text`](Self::push_text) on all of rayon's threads, with the same result. It holds
    /// four bytes for each token of `text`, so give it a stream in pieces of 10 MB or so.
    pub fn par_push_text(&mut self, text: &str, tokenizer: &Tokenizer) {
        self.batch.par_push_text(text, tokenizer);
        self.add_up_if_full(adjacent);
    }
}

impl<W: Word + ?Sized> Counts<W> {
    /// [`bigrams`](Self::bigrams) on all of rayon's threads, with the same result.
    pub fn par_bigrams(&self) -> Bigrams<'_, W> {
        self.batch.par_bigrams_with(&self.pairs)
    }
}

/// [`tally::adjacent`]: threads bucket a stretch of tokens each, and then add up a range of words.
fn adjacent(slots: &[Slot], counted: &[Pair], words: usize) -> Vec<Pair> {
    let count = shares(slots.len() + counted.len());
    let bucket = |share: usize| {
        let [start, end] =
            [share, share + 1].map(|share| (share * slots.len().div_ceil(count)).min(slots.len()));
        tally::followers(&slots[start.saturating_sub(1)..end], words)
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
    let each = (slots.len() + counted.items.len()) / (2 * count) + 1;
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
