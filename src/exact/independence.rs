//! The tests that turn a table into a p-value.

use core::f64::consts::LN_2;

use super::{Alternative, outcome::Outcome};
use crate::{
    PValue, Table2x2, math,
    table::{Cells, Integer},
};

/// A test of independence, for [`Table2x2::test`] and
/// [`Hypergeometric::rejection_region`](super::Hypergeometric::rejection_region).
///
/// Only `Fisher` never rejects more often than its level. On rare words the χ² tests can do so
/// by orders of magnitude, and no correction for multiple tests mends that.
///
/// A χ² test refers its statistic to χ²₁ if it is two-sided. Otherwise it refers the square root,
/// negative where a is below E, to the standard normal law.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Test {
    /// Fisher's exact test: see [`Table2x2::fisher`].
    Fisher,
    /// Fisher's test with the observed table counted half: P(A > a) + ½P(a) for `Greater`, which
    /// is ½ if the margins allow one table only. Two-sided, it is twice the smaller side.
    MidP,
    /// Pearson's X² = Σ (O − E)²/E.
    X2,
    /// X² with Yates' correction, which moves each cell ½ toward its expectation, but not past it.
    YatesX2,
    /// The likelihood ratio G² = 2 Σ O ln(O/E).
    G2,
    /// G² divided by Williams' q = 1 + (N/R₁ + N/R₂ − 1)(N/C₁ + N/C₂ − 1)/6N.
    WilliamsG2,
}

impl<C: Integer> Table2x2<C> {
    /// The p-value of `test`.
    ///
    /// ```
    /// use collocate::{Alternative, Table2x2, Test};
    ///
    /// let table = Table2x2::from_cells([[100, 900], [5, 995]])?;
    /// assert_eq!(table.test(Test::X2, Alternative::TwoSided).to_string(), "1.659e-21");
    ///
    /// let tea = Table2x2::from_cells([[3, 1], [1, 3]])?;
    /// assert!((tea.test(Test::MidP, Alternative::Greater).to_f64() - 9.0 / 70.0).abs() < 1e-15);
    /// # Ok::<(), collocate::Error>(())
    /// ```
    pub fn test(&self, test: Test, alternative: Alternative) -> PValue {
        let outcome = Outcome::from(self);
        let chi2 = |statistic| outcome.ln_chi2(statistic, alternative);
        PValue::saturating(match test {
            Test::Fisher => return self.fisher(alternative),
            Test::MidP => outcome.ln_mid_p(alternative),
            Test::X2 => chi2(Cells::x2),
            Test::YatesX2 => chi2(Cells::x2_yates),
            Test::G2 => chi2(Cells::g2),
            Test::WilliamsG2 => chi2(Cells::g2_williams),
        })
    }
}

impl Alternative {
    /// ln p for a standard normal statistic z, given z² with the sign of z.
    pub(super) fn ln_normal_p(self, signed_square: f64) -> f64 {
        match self {
            Self::Greater => math::ln_normal_tail(signed_square),
            Self::Less => math::ln_normal_tail(-signed_square),
            Self::TwoSided => math::ln_chi2_tail(signed_square.abs()),
        }
    }
}

impl Outcome {
    fn ln_chi2(self, statistic: fn(&Cells) -> f64, alternative: Alternative) -> f64 {
        if self.is_only_one() {
            return 0.0;
        }
        let table = self.real();
        alternative.ln_normal_p(table.signed(statistic(&table)))
    }

    fn ln_mid_p(self, alternative: Alternative) -> f64 {
        // The two sides sum to 1. Compute the tail that leads away from E, which is the smaller.
        let (outward, side) = if self.real().determinant > 0.0 {
            (self, Alternative::Greater)
        } else {
            (self.flip(), Alternative::Less)
        };
        let tail = outward.mass().times(outward.tail_ratio(1.0) - 0.5);
        match alternative {
            Alternative::TwoSided => LN_2 + tail.ln().min(tail.ln_complement()),
            _ if alternative == side => tail.ln(),
            _ => tail.ln_complement(),
        }
    }
}
