//! Selecting the highest scores without sorting everything.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::{Source, Tables};
use crate::util::order::sort_key;
use crate::{Direction, Score, Table2x2};

/// One line of a ranking.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Hit<K> {
    /// The word, pair or n-gram.
    pub key: K,
    /// Its counts. For an n-gram, those of its weakest split.
    pub table: Table2x2,
    /// The table's score.
    pub score: f64,
}

impl<K> Hit<K> {
    /// The same hit under another key, such as an owned one that outlives the corpus.
    pub fn map_key<L>(self, convert: impl FnOnce(K) -> L) -> Hit<L> {
        Hit {
            key: convert(self.key),
            table: self.table,
            score: self.score,
        }
    }
}

/// An entry that may yet place.
#[derive(Clone, Copy)]
struct Contender<E> {
    merit: f64,
    entry: E,
}

/// Which entries one round of selection looks at.
type Tier = fn(&Table2x2) -> bool;

/// The best `k`, where over-used words come before all others if `S` compares corpora.
fn by_tier<S: Source>(
    k: usize,
    select: impl Fn(usize, Tier) -> Vec<Contender<S::Entry>>,
) -> Vec<Contender<S::Entry>> {
    if !S::COMPARES_CORPORA {
        return select(k, |_| true);
    }
    let mut best = select(k, |table| table.direction() == Direction::Over);
    best.extend(select(k - best.len(), |table| {
        table.direction() != Direction::Over
    }));
    best
}

impl<S: Source> Tables<S> {
    /// The `k` tables that score highest, best first; all of them if there are fewer.
    ///
    /// Equal scores rank by count, highest first, and then by key: words in the order of their
    /// code points, ids by value, and listed tables as they were given. NaN ranks last.
    ///
    /// A keyness ranking lists every over-used word before any other, whatever the score says.
    ///
    /// # Complexity
    ///
    /// O(n + k log k) time and O(k) memory, for n tables.
    pub fn top(&self, k: usize, score: impl Score) -> Vec<Hit<S::Key>> {
        let best = by_tier::<S>(k, |k, tier| self.select(&self.entries, k, &score, tier));
        best.into_iter().map(|one| self.hit(one, &score)).collect()
    }

    /// [`top`](Self::top) on all of rayon's threads, with the same result.
    #[cfg(feature = "rayon")]
    pub fn par_top(&self, k: usize, score: impl Score + Sync) -> Vec<Hit<S::Key>>
    where
        S: Source<Key: Send> + Sync,
    {
        use rayon::prelude::*;
        let part = self.len().div_ceil(rayon::current_num_threads()).max(1);
        let best = by_tier::<S>(k, |k, tier| {
            let select = |part| self.select(part, k, &score, tier);
            let mut best = Vec::new();
            for part in self
                .entries
                .par_chunks(part)
                .map(select)
                .collect::<Vec<_>>()
            {
                best.par_extend(part);
            }
            // The stable sort merges the sorted parts in linear time.
            best.par_sort_by_key(|contender| self.standing(contender));
            best.truncate(k);
            best
        });
        best.into_par_iter()
            .map(|one| self.hit(one, &score))
            .collect()
    }

    #[inline]
    fn hit(
        &self,
        Contender { merit, entry }: Contender<S::Entry>,
        score: &impl Score,
    ) -> Hit<S::Key> {
        let table = self
            .source
            .weakest_table(&entry, |table| score.score(&self.oriented(table)));
        let score = if self.is_reversed() {
            score.score(&table)
        } else {
            merit
        };
        Hit {
            key: self.source.key(&entry),
            table,
            score,
        }
    }

    /// The best `k` of `entries` in `tier`, in order.
    fn select(
        &self,
        entries: &[S::Entry],
        k: usize,
        score: &impl Score,
        tier: Tier,
    ) -> Vec<Contender<S::Entry>> {
        let mut best = Vec::new();
        if k == 0 {
            return best;
        }
        // The merit of the k-th best so far; a NaN here rules nothing out.
        let mut floor = f64::NAN;
        for &entry in entries {
            let table = self.source.table(&entry, 0);
            let hopeless = !floor.is_nan() && score.is_below(&self.oriented(&table), floor);
            if hopeless || (S::COMPARES_CORPORA && !tier(&table)) {
                continue;
            }
            let (_, merit) = self
                .source
                .weakest(&entry, |table| score.score(&self.oriented(table)));
            if merit < floor {
                continue;
            }
            best.push(Contender { merit, entry });
            if best.len() / 2 >= k {
                floor = best
                    .select_nth_unstable_by_key(k - 1, |one| self.standing(one))
                    .1
                    .merit;
                best.truncate(k);
            }
        }
        self.sort(&mut best, |one| (one.merit, one.entry));
        best.truncate(k);
        best
    }

    /// Sorts by merit, highest first, and then by the order of ties.
    pub(super) fn sort<T>(&self, items: &mut [T], merit_and_entry: impl Fn(&T) -> (f64, S::Entry)) {
        // Two cheap sorts beat one whose every comparison looks up counts and places.
        let key = |item: &T| Reverse(sort_key(merit_and_entry(item).0));
        items.sort_unstable_by_key(key);
        for tied in items
            .chunk_by_mut(|x, y| key(x) == key(y))
            .filter(|tied| tied.len() > 1)
        {
            tied.sort_unstable_by_key(|item| self.tie_break(&merit_and_entry(item).1));
        }
    }

    #[inline]
    fn standing(&self, contender: &Contender<S::Entry>) -> impl Ord + use<S> {
        (
            Reverse(sort_key(contender.merit)),
            self.tie_break(&contender.entry),
        )
    }

    #[inline]
    fn tie_break(&self, entry: &S::Entry) -> (Reverse<u64>, u64) {
        (Reverse(self.source.count(entry)), self.source.place(entry))
    }

    #[inline]
    fn is_reversed(&self) -> bool {
        S::COMPARES_CORPORA && self.is_reversed
    }

    #[inline]
    fn oriented(&self, table: &Table2x2) -> Table2x2 {
        if self.is_reversed() {
            table.swap_rows()
        } else {
            *table
        }
    }
}
