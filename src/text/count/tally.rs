//! Counting pairs of ids without hashing them: bucket by the first, and count each bucket's
//! seconds in an array.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use crate::ranking::crosstab::Cell;
use crate::text::corpus::PackedToken;
use crate::util::buckets::Buckets;

/// Counts by id, which are emptied in time proportional to the ids seen.
pub(crate) struct Counter {
    counts: Vec<u64>,
    seen: Vec<u32>,
    distinct: usize,
}

impl Counter {
    pub(crate) fn new(ids: usize) -> Self {
        Self {
            counts: vec![0; ids],
            seen: vec![0; ids + 1],
            distinct: 0,
        }
    }

    /// Adds a positive `count`.
    #[inline(always)]
    pub(crate) fn add(&mut self, id: u32, count: u64) {
        // Always writing the id spares a branch that would be mispredicted.
        let total = &mut self.counts[id as usize];
        self.seen[self.distinct] = id;
        self.distinct += usize::from(*total == 0);
        *total += count;
    }

    pub(crate) fn count(&self, id: u32) -> u64 {
        self.counts[id as usize]
    }

    pub(crate) fn total(&self) -> u64 {
        self.seen[..self.distinct]
            .iter()
            .map(|&id| self.count(id))
            .sum()
    }

    /// Takes out each id with its count, in order of first appearance. The caller must use all.
    #[inline]
    pub(crate) fn drain(&mut self) -> impl Iterator<Item = (u32, u64)> {
        let seen = &self.seen[..core::mem::take(&mut self.distinct)];
        seen.iter()
            .map(|&id| (id, core::mem::take(&mut self.counts[id as usize])))
    }
}

/// The pairs whose first id is in `firsts`, in order of that id. `fill_row(first, counter)` counts
/// the seconds, which are below `ids`.
#[inline]
pub(crate) fn tally(
    firsts: Range<u32>,
    ids: usize,
    mut fill_row: impl FnMut(u32, &mut Counter),
) -> Vec<Cell> {
    let (mut pairs, mut counter) = (Vec::new(), Counter::new(ids));
    for first in firsts {
        fill_row(first, &mut counter);
        pairs.extend(counter.drain().map(|(second, count)| Cell {
            row: first,
            col: second,
            count,
        }));
    }
    pairs
}

/// The words that directly follow each of `words` ids.
pub(crate) fn followers(tokens: &[PackedToken], words: usize) -> Buckets<u32> {
    // A spare bucket takes the pairs across a boundary, which is cheaper than a branch.
    let pair = |two: &[PackedToken]| {
        let first =
            core::hint::select_unpredictable(two[1].continues_run(), two[0].id(), words as u32);
        (first, two[1].id())
    };
    Buckets::new(words + 1, tokens.windows(2).map(pair))
}

/// Pairs with counts, grouped by their first ids, which are below `words`.
pub(crate) fn by_first(pairs: &[Cell], words: usize) -> Buckets<(u32, u64)> {
    Buckets::new(
        words,
        pairs.iter().map(|pair| (pair.row, (pair.col, pair.count))),
    )
}

/// The sum of the pairs in `followers` and in `counted`, for the first ids in `firsts`.
pub(crate) fn add_up(
    firsts: Range<u32>,
    words: usize,
    followers: &[Buckets<u32>],
    counted: &Buckets<(u32, u64)>,
) -> Vec<Cell> {
    tally(firsts, words, |first, counter| {
        counted[first]
            .iter()
            .for_each(|&(second, count)| counter.add(second, count));
        for followers in followers {
            followers[first]
                .iter()
                .for_each(|&second| counter.add(second, 1));
        }
    })
}

/// Each distinct one of `pairs`, whose ids are below `ids`, with its count.
pub(crate) fn of_pairs(ids: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Vec<Cell> {
    let seconds = Buckets::new(ids, pairs);
    tally(0..ids as u32, ids, |first, counter| {
        seconds[first]
            .iter()
            .for_each(|&second| counter.add(second, 1));
    })
}

/// Each distinct pair among the adjacent `tokens` and the `counted` pairs, with its whole count.
pub(crate) fn adjacent(tokens: &[PackedToken], counted: &[Cell], words: usize) -> Vec<Cell> {
    add_up(
        0..words as u32,
        words,
        &[followers(tokens, words)],
        &by_first(counted, words),
    )
}
