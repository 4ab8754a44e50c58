//! Ranking a whole list by classes of equal tables.
//!
//! Two thirds of a corpus's tables repeat, since most pairs are rare and many words share a margin.
//! So each class is scored and sorted once, and counting sorts put the entries in order.

use alloc::{vec, vec::Vec};
use core::cmp::Reverse;

use super::{Hit, Source, Tables};
use crate::util::{buckets::Buckets, order::sort_key};
use crate::{Margins, Table2x2};

/// Tables with a larger joint count than this seldom repeat, so each is a class of its own.
const LARGEST_JOINT: usize = 2;
/// So do tables with a margin as large as this.
const MARGIN_LIMIT: usize = 1 << 18;

/// Numbers the distinct tables, by looking up a joint count and two margins in an array.
struct Classes {
    tables: Vec<Table2x2>,
    /// One more than each margin's number, which is given in order of first appearance.
    margins: Vec<u16>,
    distinct_margins: usize,
    /// The most margins that have a number.
    side: usize,
    /// One more than the class at each row margin, joint count and column margin.
    classes: Vec<u32>,
    total: u64,
}

impl Classes {
    /// For `count` tables, most of which have this `total`.
    fn new(count: usize, total: u64) -> Self {
        let side = count.isqrt() + 32;
        Self {
            tables: Vec::with_capacity(count / 2),
            margins: vec![0; total.min(MARGIN_LIMIT as u64) as usize],
            distinct_margins: 0,
            side,
            classes: vec![0; LARGEST_JOINT * side * side],
            total,
        }
    }

    #[inline(always)]
    fn number_of_margin(&mut self, margin: u64) -> Option<usize> {
        let number = self.margins.get_mut(usize::try_from(margin).ok()?)?;
        if *number == 0 && self.distinct_margins < self.side {
            self.distinct_margins += 1;
            *number = self.distinct_margins as u16;
        }
        usize::from(*number).checked_sub(1)
    }

    #[inline(always)]
    fn index_of(&mut self, table: &Table2x2) -> Option<usize> {
        let (Margins { row, col, total }, joint) = (table.margins(), table.joint().wrapping_sub(1));
        if joint >= LARGEST_JOINT as u64 || total != self.total {
            return None;
        }
        let (row, col) = (self.number_of_margin(row)?, self.number_of_margin(col)?);
        Some((row * LARGEST_JOINT + joint as usize) * self.side + col)
    }

    #[inline(always)]
    fn class_of(&mut self, table: Table2x2) -> u32 {
        let next = self.tables.len() as u32;
        if let Some(index) = self.index_of(&table) {
            if let Some(known) = self.classes[index].checked_sub(1) {
                return known;
            }
            self.classes[index] = next + 1;
        }
        self.tables.push(table);
        next
    }
}

impl<S: Source> Tables<S> {
    /// The first `k` of [`top`](Self::top), found by ordering every entry. The source must have one
    /// table for each entry, rank by score alone and count by the joint count, and the list must
    /// not be empty.
    pub(super) fn whole_list(
        &self,
        k: usize,
        score: impl Fn(&Table2x2) -> f64,
    ) -> Vec<Hit<S::Key>> {
        let table = |entry| self.source.table(entry, 0);
        let mut classes = Classes::new(self.len(), table(&self.entries[0]).margins().total);
        let class_of: Vec<u32> = self
            .entries
            .iter()
            .map(|entry| classes.class_of(table(entry)))
            .collect();
        let tables = classes.tables;
        let scores: Vec<f64> = tables.iter().map(score).collect();

        // Classes that tie in score and count share a rank, so that their entries mix by key.
        let mut order: Vec<_> = scores
            .iter()
            .map(|&score| !sort_key(score))
            .zip(0_u32..)
            .collect();
        order.sort_unstable_by_key(|&(key, _)| key);
        let (mut ranks, mut rank) = (vec![0; tables.len()], 0);
        let count = |&(_, class): &(u64, u32)| Reverse(tables[class as usize].joint());
        for tied in order.chunk_by_mut(|x, y| x.0 == y.0) {
            tied.sort_unstable_by_key(count);
            for equal in tied.chunk_by(|x, y| count(x) == count(y)) {
                equal
                    .iter()
                    .for_each(|&(_, class)| ranks[class as usize] = rank);
                rank += 1;
            }
        }

        let by_key = self.in_order_of_keys(&class_of);
        let by_rank = by_key
            .iter()
            .map(|&(index, class)| (ranks[class as usize], (index, class)));
        let ranked = Buckets::new(rank as usize, by_rank).items;
        let hit = |&(index, class): &(u32, u32)| Hit {
            key: self.source.key(&self.entries[index as usize]),
            table: tables[class as usize],
            score: scores[class as usize],
        };
        ranked.iter().take(k).map(hit).collect()
    }

    /// Each entry's index and class, sorted by the low half of its place and then by the high half.
    fn in_order_of_keys(&self, class_of: &[u32]) -> Vec<(u32, u32)> {
        let places = self.entries.iter().map(|entry| self.source.place(entry));
        let items = (0..).zip(class_of.iter().copied());
        if places.clone().is_sorted() {
            return items.collect();
        }
        let bits = places.clone().fold(0, |bits, place| bits | place);
        let halves = places
            .zip(items)
            .map(|(place, item)| (place as u32, ((place >> 32) as u32, item)));
        let by_low = Buckets::new(bits as u32 as usize + 1, halves).items;
        Buckets::new((bits >> 32) as usize + 1, by_low.iter().copied()).items
    }
}
