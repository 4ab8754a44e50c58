//! What a way of making tables must provide.

/// A way of making keyed tables, such as counting bigrams. Only this crate implements it; bring
/// tables of your own with [`Tables::new`](super::Tables::new).
pub trait Source: sealed::Entries {
    /// What a table is about: a word, a pair, an n-gram.
    type Key;

    #[doc(hidden)]
    fn key(&self, entry: &Self::Entry) -> Self::Key;
}

/// A [`Source`] whose tables the exact test is valid for, and that knows its family.
#[diagnostic::on_unimplemented(
    message = "these tables can be ranked, but the exact test is not valid for them",
    note = "one token stands in several window pairs, so their counts are not hypergeometric"
)]
pub trait Testable: Source {
    #[doc(hidden)]
    fn family_size(&self) -> u128;
}

/// A [`Testable`] source whose family can be weighted by its margins.
pub trait Weighable: Testable {
    /// The sum of row × column over the whole family, or more.
    #[doc(hidden)]
    fn mass(&self) -> f64;
}

pub(crate) mod sealed {
    use crate::{Table2x2, util::order::sort_key};

    pub trait Entries {
        /// The least that must be kept for each key.
        type Entry: Copy + Send + Sync;

        /// Whether the rows are a target and a reference, so that both directions matter.
        const COMPARES_CORPORA: bool = false;

        /// How many tables each entry has.
        #[inline]
        fn splits(&self) -> usize {
            1
        }

        fn table(&self, entry: &Self::Entry, split: usize) -> Table2x2;

        /// The entry's place among the keys, which breaks ties.
        fn place(&self, entry: &Self::Entry) -> u64;

        /// The count that `min_count` looks at.
        fn count(&self, entry: &Self::Entry) -> u64;

        /// The entry's table of least `merit`, which is not computed if there is only one.
        #[inline]
        fn weakest_table(&self, entry: &Self::Entry, merit: impl Fn(&Table2x2) -> f64) -> Table2x2 {
            match self.splits() {
                1 => self.table(entry, 0),
                _ => self.weakest(entry, merit).0,
            }
        }

        /// The entry's table of least `merit`, and that merit.
        #[inline]
        fn weakest(
            &self,
            entry: &Self::Entry,
            merit: impl Fn(&Table2x2) -> f64,
        ) -> (Table2x2, f64) {
            let judge = |split| {
                let table = self.table(entry, split);
                (table, merit(&table))
            };
            let weaker = |x: (Table2x2, f64), y: (Table2x2, f64)| {
                if sort_key(y.1) < sort_key(x.1) { y } else { x }
            };
            (1..self.splits()).map(judge).fold(judge(0), weaker)
        }
    }
}
