//! What a family's test must provide, and the test of families in which chance moves tokens.

use crate::{Alternative, PValue, Table2x2, exact, math};

/// What a test found for one entry.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Evidence {
    /// The table to show with the finding.
    pub table: Table2x2,
    pub p: PValue,
    /// For a test by documents, how many of each row's documents hold the key.
    pub documents: Option<[u64; 2]>,
}

impl Evidence {
    /// The evidence of an entry that was not tested, whose p-value is 1.
    pub(crate) fn none(table: Table2x2) -> Self {
        Self {
            table,
            p: PValue::ONE,
            documents: None,
        }
    }
}

/// A test, ready to run on the entries `E` of one family.
pub trait Test<E> {
    /// A number that is at most ln p and is cheap to compute. It rules out most entries.
    fn ln_p_lower_bound(&self, entry: &E) -> f64;

    fn evidence(&self, entry: &E) -> Evidence;
}

/// The exact test that conditions on both margins. An entry with several tables has the largest
/// of their p-values.
pub(crate) struct ExactTest<T> {
    pub alternative: Alternative,
    /// How many tables each entry has.
    pub splits: usize,
    /// Gives an entry's table for one split.
    pub table: T,
}

impl<E, T: Fn(&E, usize) -> Table2x2> Test<E> for ExactTest<T> {
    #[inline(always)]
    fn ln_p_lower_bound(&self, entry: &E) -> f64 {
        let table = (self.table)(entry, 0);
        if table.joint() == 1 && self.alternative == Alternative::Greater {
            // Most pairs are seen once, and P(A ≥ 1) ≥ E²/E[A²] ≥ E/(1 + E).
            let margins = table.margins();
            let product = margins.row as f64 * margins.col as f64;
            -math::ln_upper_bound(1.0 + margins.total as f64 / product)
        } else {
            // A tail is at least its first term.
            exact::ln_mass_lower_bound(&table)
        }
    }

    #[inline]
    fn evidence(&self, entry: &E) -> Evidence {
        let of_split = |split| {
            let table = (self.table)(entry, split);
            let p = table.fisher(self.alternative);
            Evidence {
                p,
                ..Evidence::none(table)
            }
        };
        let weaker = |x: Evidence, y: Evidence| if y.p > x.p { y } else { x };
        (1..self.splits).map(of_split).fold(of_split(0), weaker)
    }
}

/// The [`ExactTest`] of the tables that `source` ranks.
pub(crate) fn exact_test<S: super::Entries>(
    source: &S,
    alternative: Alternative,
) -> impl Test<S::Entry> {
    ExactTest {
        alternative,
        splits: source.splits(),
        table: |entry: &S::Entry, split| source.table(entry, split),
    }
}
