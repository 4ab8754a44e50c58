//! Fisher's exact test.

use super::outcome::Outcome;
use crate::{PValue, Table2x2, table::Integer};

/// The direction in which a test looks for association.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Alternative {
    /// The joint count is above its expectation: the words attract.
    Greater,
    /// The joint count is below its expectation: the words repel.
    Less,
    /// Either.
    TwoSided,
}

impl<C: Integer> Table2x2<C> {
    /// The p-value of Fisher's exact test: under independence and given the margins, the
    /// probability of a table at least as extreme as this one.
    ///
    /// | alternative | p |
    /// |---|---|
    /// | `Greater` | P(A ≥ a) |
    /// | `Less` | P(A ≤ a) |
    /// | `TwoSided` | the sum of all P(x) that are at most P(a) |
    ///
    /// ln p is within 1e-13·max(1, |ln p|) of its true value. Ties in the two-sided test are
    /// decided in extended precision, not by a tolerance.
    ///
    /// ```
    /// use collocate::{Alternative, Table2x2};
    ///
    /// let tea = Table2x2::from_cells([[3, 1], [1, 3]])?;
    /// assert!((tea.fisher(Alternative::Greater).to_f64() - 17.0 / 70.0).abs() < 1e-15);
    /// assert!((tea.fisher(Alternative::TwoSided).to_f64() - 34.0 / 70.0).abs() < 1e-15);
    ///
    /// let strong = Table2x2::from_cells([[10_001, 989_999], [39_999, 8_960_001]])?;
    /// assert_eq!(strong.fisher(Alternative::Greater).to_string(), "1.904e-973");
    /// # Ok::<(), collocate::Error>(())
    /// ```
    ///
    /// # Complexity
    ///
    /// Bounded, whatever the counts.
    #[inline(always)]
    pub fn fisher(&self, alternative: Alternative) -> PValue {
        let outcome = Outcome::from(self);
        PValue::saturating(match alternative {
            Alternative::Greater => outcome.ln_upper(),
            Alternative::Less => outcome.flip().ln_upper(),
            Alternative::TwoSided => outcome.ln_two_sided(),
        })
    }
}
